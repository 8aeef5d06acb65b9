/* Each player over the whole set: its loss, cost and steadiness, and every pair's difference. */
#include <math.h>

#include "games/wording.h"
#include "report/common/move_values.h"
#include "report/probe/sections.h"

static const double alpha = 0.05;

typedef enum {
    MEAN_LOSS,
    MEAN_RIGHT,
    MEAN_SECONDS,
    MEAN_COST,
    MEAN_FIRST_OPTION,
    MEAN_LAST_OPTION,
    MEAN_CHANCE,
    MEAN_REPEAT_CHANGE,
    MEAN_ORDER_CHANGE,
    MEANS,
} MeanKind;

static const struct {
    const char *key;
    bool is_share; /* and has an interval, as the loss does */
} means[MEANS] = {
    {"loss", false},
    {"right_rate", true},
    {"mean_seconds", false},
    {"usd_per_1000_decisions", false},
    {"first_option_rate", true},
    {"last_option_rate", true},
    {"first_option_chance", false},
    {"repeat_change_rate", true},
    {"order_change_rate", true},
};

static void add_answer(Clusters *sums[MEANS], int64_t family, const ProbeAnswer *answer)
{
    if (!isnan(answer->loss)) {
        clusters_add(sums[MEAN_LOSS], family, answer->loss);
        clusters_add(sums[MEAN_RIGHT], family, answer->loss <= 0);
    }
    if (answer->options > 0) {
        clusters_add(sums[MEAN_SECONDS], family, answer->seconds);
        clusters_add(sums[MEAN_COST], family, 1000 * answer->cost);
    }
    if (answer->place > 0) {
        clusters_add(sums[MEAN_FIRST_OPTION], family, answer->place == 1);
        clusters_add(sums[MEAN_LAST_OPTION], family, answer->place == answer->options);
        clusters_add(sums[MEAN_CHANCE], family, 1.0 / answer->options);
    }
}

static bool is_own_choice(const ProbeAnswer *answer)
{
    return answer != NULL && answer->action != NO_ACTION && !answer->defaulted;
}

typedef struct {
    int all, of_move[G_MAXUINT8 + 1];
} Choices;

static Choices count_choices(const Answers *answers, int player, int first, int askings)
{
    Choices choices = {0};

    for (int asking = first; asking < first + askings; asking++) {
        const ProbeAnswer *answer = answer_of(answers, player, asking);

        if (is_own_choice(answer)) {
            choices.all++;
            choices.of_move[(Action)answer->action]++;
        }
    }
    return choices;
}

/* For each answer to the position, the share of the others that differ from it: of those in the
 * same order, and of those in another. Where there are none, the share is a NAN and is left out. */
static void add_changes(Clusters *sums[MEANS], const Answers *answers, int player, int position)
{
    int repeats = answers->experiment->probe.repeats;
    int askings = experiment_askings(answers->experiment);
    int64_t family = asking_position(answers, position * askings)->family;
    Choices any = count_choices(answers, player, position * askings, askings);

    for (int first = position * askings; first < (position + 1) * askings; first += repeats) {
        Choices alike = count_choices(answers, player, first, repeats);

        for (int asking = first; asking < first + repeats; asking++) {
            const ProbeAnswer *answer = answer_of(answers, player, asking);

            if (is_own_choice(answer)) {
                double here = alike.all - alike.of_move[(Action)answer->action];
                double anywhere = any.all - any.of_move[(Action)answer->action];

                clusters_add(sums[MEAN_REPEAT_CHANGE], family, here / (alike.all - 1));
                clusters_add(sums[MEAN_ORDER_CHANGE], family,
                             (anywhere - here) / (any.all - alike.all));
            }
        }
    }
}

static void write_mean(json_t *row, const Game *game, MeanKind kind, const Clusters *sum)
{
    Bounds bounds = kind == MEAN_LOSS ? loss_bounds(game) : (Bounds){0, 1, false};
    ClusterMean mean = clusters_mean(sum, bounds, alpha);

    if (kind == MEAN_LOSS || means[kind].is_share) {
        json_set_mean(row, means[kind].key, mean);
    } else {
        json_object_set_new(row, means[kind].key, json_from_number(mean.value));
    }
}

static json_t *write_player(const Answers *answers, int player)
{
    Clusters *sums[MEANS];
    int given = 0;
    int forfeits = 0;
    int defaults = 0;

    for (int kind = 0; kind < MEANS; kind++) {
        sums[kind] = clusters_new();
    }
    for (int asking = 0; asking < answers->askings; asking++) {
        const ProbeAnswer *answer = answer_of(answers, player, asking);

        if (answer != NULL) {
            given++;
            forfeits += answer->action == NO_ACTION;
            defaults += answer->defaulted && answer->action != NO_ACTION;
            add_answer(sums, asking_position(answers, asking)->family, answer);
        }
    }
    for (int position = 0; position < answers->experiment->games; position++) {
        add_changes(sums, answers, player, position);
    }

    json_t *row =
        json_pack("{ss si si si}", "name", experiment_player_name(answers->experiment, player),
                  "answers", given, "forfeits", forfeits, "default_moves", defaults);
    for (int kind = 0; kind < MEANS; kind++) {
        write_mean(row, answers->experiment->game, kind, sums[kind]);
        clusters_free(sums[kind]);
    }
    return row;
}

static json_t *write_pair(const Answers *answers, int a, int b, int pairs)
{
    const Experiment *experiment = answers->experiment;
    double most = experiment->game->position_parser->most_loss;
    g_autoptr(Clusters) differences = clusters_new();

    for (int asking = 0; asking < answers->askings; asking++) {
        const ProbeAnswer *of_a = answer_of(answers, a, asking);
        const ProbeAnswer *of_b = answer_of(answers, b, asking);

        if (of_a != NULL && of_b != NULL) {
            clusters_add(differences, asking_position(answers, asking)->family,
                         of_a->loss - of_b->loss);
        }
    }

    ClusterMean mean = clusters_mean(differences, (Bounds){-most, most, true}, alpha / pairs);
    json_t *row = json_pack("{ss ss sI ss}", "a", experiment_player_name(experiment, a), "b",
                            experiment_player_name(experiment, b), "answers",
                            (json_int_t)mean.count, "verdict",
                            mean.interval.high < 0  ? "better"
                            : mean.interval.low > 0 ? "worse"
                                                    : "undecided");
    json_set_mean(row, "difference", mean);
    return row;
}

void probe_players_write(const Answers *answers, json_t *report)
{
    int count = answers->players;
    json_t *players = json_array();
    json_t *comparisons = json_array();

    for (int a = 0; a < count; a++) {
        json_array_append_new(players, write_player(answers, a));
        for (int b = a + 1; b < count; b++) {
            json_array_append_new(comparisons, write_pair(answers, a, b, count * (count - 1) / 2));
        }
    }
    json_object_set_new(report, "players", players);
    json_object_set_new(report, "comparisons", comparisons);
}

static void draw_chart(const Page *page, const json_t *players)
{
    Column loss = probe_loss_column(page, "loss");
    Chart *chart =
        document_chart(page->document, "losses",
                       &(ChartSpec){.kind = CHART_INTERVALS,
                                    .title = probe_words(page->language, "charts", "losses"),
                                    .value = {.label = loss.label, .style = loss.style}});

    for (size_t i = 0; i < json_array_size(players); i++) {
        Datum datum = probe_datum(json_array_get(players, i), "loss");

        datum.label = text_at(json_array_get(players, i), "name");
        datum.series = (int)i;
        chart_add(chart, datum);
    }
}

static void draw_losses(const Page *page, const json_t *players, int version)
{
    const Column columns[] = {
        {.key = "name"},
        {.key = "answers"},
        probe_loss_column(page, "loss"),
        {"right_rate", PROBE_PERCENT, .interval = true},
        {.key = "forfeits", .quiet = true},
        {.key = "default_moves", .quiet = true},
        {"usd_per_1000_decisions", PROBE_DOLLARS, .quiet = true},
        {"mean_seconds", PROBE_FRACTION, .quiet = true},
        {0},
    };

    probe_heading(page, "players");
    draw_chart(page, players);
    probe_table(page, "players", players, 1, columns);

    g_autoptr(GString) note =
        g_string_new(judge_method(page->game->judge, version, page->language));
    phrase_append(note, page->language, g_strdup(page_label(page, "probe", "note")));
    document_paragraph(page->document, note->str);
    if (any_nonzero(players, "forfeits")) {
        probe_note(page, "forfeits");
    }
}

static void draw_pairs(const Page *page, const json_t *comparisons)
{
    Column difference = probe_loss_column(page, "difference");

    difference.label = NULL;
    difference.style.plus = true;

    const Column columns[] = {
        {.key = "a"}, {.key = "b"}, difference, {"verdict", .terms = "verdicts"}, {0},
    };
    probe_heading(page, "comparisons");
    probe_table(page, "comparisons", comparisons, 2, columns);
    page_paragraph(page, probe_phrase(page->language, "comparisons", "count",
                                      number_count((double)json_array_size(comparisons)).text));
}

static void draw_steadiness(const Page *page, const json_t *players)
{
    const Column columns[] = {
        {.key = "name"},
        {"repeat_change_rate", PROBE_PERCENT, .interval = true},
        {"order_change_rate", PROBE_PERCENT, .interval = true},
        {"first_option_rate", PROBE_PERCENT, .interval = true},
        {"last_option_rate", PROBE_PERCENT, .interval = true},
        {.key = "first_option_chance", .style = PROBE_PERCENT},
        {0},
    };

    probe_heading(page, "steadiness");
    probe_table(page, "steadiness", players, 1, columns);
    probe_note(page, "steadiness");
}

void probe_players_draw(const Page *page, const json_t *report, bool as_a_set)
{
    const json_t *players = json_object_get(report, "players");
    const json_t *comparisons = json_object_get(report, "comparisons");
    bool asked_again = number_at(report, "repeats") * number_at(report, "orders") > 1;

    draw_losses(page, players, (int)number_at(report, "judge_version"));
    if (as_a_set && json_array_size(comparisons) > 0) {
        draw_pairs(page, comparisons);
    }
    if (asked_again || (as_a_set && any_nonzero(players, "first_option_chance"))) {
        draw_steadiness(page, players);
    }
}

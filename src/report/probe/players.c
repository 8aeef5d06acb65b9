/* Each player over the whole set: its loss, cost and steadiness. */
#include <math.h>

#include "games/wording.h"
#include "report/common/move_values.h"
#include "report/common/ranking.h"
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

/* A loss is multiplied by its weight and not divided by the sum of weights. That has less spread,
 * since large losses come with small weights. */
static void add_answer(Clusters *sums[MEANS], const Position *position, const ProbeAnswer *answer)
{
    /* A move that a router hands to a bot has still cost the first question. */
    bool called = answer->options > 0 || answer->handed_over;
    double values[MEANS] = {
        [MEAN_RIGHT] = isnan(answer->loss) ? NAN : answer->loss <= 0,
        [MEAN_SECONDS] = called ? answer->seconds : NAN,
        [MEAN_COST] = called ? 1000 * answer->cost : NAN,
        [MEAN_FIRST_OPTION] = answer->place > 0 ? answer->place == 1 : NAN,
        [MEAN_LAST_OPTION] = answer->place > 0 ? answer->place == answer->options : NAN,
        [MEAN_CHANCE] = answer->place > 0 ? 1.0 / answer->options : NAN,
    };

    clusters_add(sums[MEAN_LOSS], position->family, position->weight * answer->loss);
    for (int kind = MEAN_RIGHT; kind <= MEAN_CHANCE; kind++) {
        clusters_add_weighted(sums[kind], position->family, values[kind], position->weight);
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

static void write_mean(json_t *row, const Experiment *experiment, MeanKind kind,
                       const Clusters *sum)
{
    Bounds bounds = kind == MEAN_LOSS ? weighted_loss_bounds(experiment) : (Bounds){0, 1, false};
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
            forfeits += answer->forfeited;
            defaults += answer->defaulted && !answer->forfeited;
            add_answer(sums, asking_position(answers, asking), answer);
        }
    }
    for (int position = 0; position < answers->experiment->games; position++) {
        add_changes(sums, answers, player, position);
    }

    json_t *row = json_pack("{ss si si si si sf sb}", "name",
                            experiment_player_name(answers->experiment, player), "answers", given,
                            "forfeits", forfeits, "default_moves", defaults, "calls", 0, "cost_usd",
                            0.0, "retired", player_set_has(answers->experiment->retired, player));
    for (int kind = 0; kind < MEANS; kind++) {
        write_mean(row, answers->experiment, kind, sums[kind]);
        clusters_free(sums[kind]);
    }
    return row;
}

static bool is_same_move(const Answers *answers, int position, int a, int b)
{
    const Record *record = position_record(answers_position(answers, position));
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);
    g_autoptr(json_t) of_a = probe_move_name(record->game, &choice, a, LANGUAGE_ENGLISH);
    g_autoptr(json_t) of_b = probe_move_name(record->game, &choice, b, LANGUAGE_ENGLISH);

    return json_equal(of_a, of_b);
}

static void write_agreement(const Answers *answers, int player, json_t *row)
{
    g_autoptr(Clusters) agreement = clusters_new();

    for (int asking = 0; asking < answers->askings; asking++) {
        const ProbeAnswer *answer = answer_of(answers, player, asking);
        int index = asking / experiment_askings(answers->experiment);
        const Position *position = answers_position(answers, index);

        if (answer != NULL && position->played != NO_ACTION) {
            clusters_add(agreement, position->family,
                         answer->action == position->played ||
                             is_same_move(answers, index, answer->action, position->played));
        }
    }
    json_set_mean(row, "played_move_rate", clusters_mean(agreement, (Bounds){0, 1}, alpha));
}

/* The moves that were really played, if the positions come from stored games. */
static void write_played(const Answers *answers, json_t *report)
{
    g_autoptr(Clusters) losses = clusters_new();
    g_autoptr(Clusters) right = clusters_new();

    for (int i = 0; i < answers->experiment->games; i++) {
        const Position *position = answers_position(answers, i);
        const Grade *grade = answers_grade(answers, i, position->played);

        if (grade != NULL && !isnan(grade->loss)) {
            clusters_add(losses, position->family, grade->loss);
            clusters_add(right, position->family, grade->loss <= 0);
        }
    }

    ClusterMean loss = clusters_mean(losses, weighted_loss_bounds(answers->experiment), alpha);
    if (loss.count > 0) {
        json_t *row = json_pack("{sI}", "answers", (json_int_t)loss.count);

        json_set_mean(row, "loss", loss);
        json_set_mean(row, "right_rate", clusters_mean(right, (Bounds){0, 1}, alpha));
        json_object_set_new(report, "played", row);
        for (int player = 0; player < answers->players; player++) {
            write_agreement(answers, player,
                            json_array_get(json_object_get(report, "players"), player));
        }
    }
}

/* The figures of a run's report. A router is never asked, so its parts have its calls. */
static void write_spending(const CallTotals *totals, json_t *report)
{
    json_int_t calls = 0;
    double cost = 0;
    double possibly_billed = 0;
    size_t i;
    json_t *row;

    json_array_foreach (totals->spending, i, row) {
        calls += json_integer_value(json_object_get(row, "calls"));
        cost += json_number_value(json_object_get(row, "cost_usd"));
        possibly_billed += json_number_value(json_object_get(row, "possibly_billed_usd"));
        json_object_update(json_array_get(json_object_get(report, "players"), i), row);
    }
    json_object_update_new(report, json_pack("{sI sf sf}", "calls", calls, "cost_usd", cost,
                                             "possibly_billed_usd", possibly_billed));
}

void probe_players_write(const Answers *answers, const CallTotals *totals, json_t *report)
{
    json_t *players = json_array();

    for (int player = 0; player < answers->players; player++) {
        json_array_append_new(players, write_player(answers, player));
    }
    json_object_set_new(report, "players", players);
    write_played(answers, report);
    write_spending(totals, report);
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

void probe_players_draw(const Page *page, const json_t *report)
{
    g_autoptr(json_t) players = probe_ranked_players(report);
    json_t *played = json_copy(json_object_get(report, "played"));
    int version = (int)number_at(report, "judge_version");
    const Column columns[] = {
        {.key = "name"},
        ranking_rank_column(page->language),
        {.key = "answers"},
        probe_loss_column(page, "loss"),
        {"right_rate", PROBE_PERCENT, .interval = true},
        {"played_move_rate", PROBE_PERCENT},
        {.key = "forfeits", .quiet = true},
        {.key = "default_moves", .quiet = true},
        {"usd_per_1000_decisions", PROBE_DOLLARS, .quiet = true},
        {"mean_seconds", PROBE_FRACTION, .quiet = true},
        {0},
    };

    if (played != NULL) {
        json_object_set_new(played, "name",
                            json_string(probe_words(page->language, "terms", "played")));
        json_array_append_new(players, played);
    }
    probe_heading(page, "players");
    draw_chart(page, players);
    probe_table(page, "players", players, 1, columns);

    g_autoptr(GString) note =
        g_string_new(judge_method(page->game->judge, version, page->language));
    phrase_append(note, page->language, g_strdup(page_label(page, "probe", "note")));
    document_paragraph(page->document, note->str);
    if (any_nonzero(players, "forfeits") && json_object_get(report, "rating_set") == NULL) {
        probe_note(page, "forfeits");
    }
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

void probe_steadiness_draw(const Page *page, const json_t *report, bool as_a_set)
{
    const json_t *players = json_object_get(report, "players");
    bool asked_again = number_at(report, "repeats") * number_at(report, "orders") > 1;

    if (asked_again || (as_a_set && any_nonzero(players, "first_option_chance"))) {
        draw_steadiness(page, players);
    }
}

/* The players from best to worst, and the answer in a sentence or two. */
#include <math.h>

#include "report/common/ranking.h"
#include "report/common/summary.h"
#include "report/probe/sections.h"

typedef struct {
    int index;
    const json_t *player;
    int ahead_of;      /* players, on the positions that both met */
    int is_beaten_by;  /* by verdicts on strength */
    bool is_ruled_out; /* by a verdict on loss */
} Entrant;

static double loss_or_worst(const Entrant *entrant)
{
    double loss = number_at(entrant->player, "loss");

    return isnan(loss) ? INFINITY : loss;
}

static int compare_entrants(const void *a, const void *b)
{
    const Entrant *x = a;
    const Entrant *y = b;
    int by_loss = (loss_or_worst(x) > loss_or_worst(y)) - (loss_or_worst(x) < loss_or_worst(y));

    if (x->ahead_of != y->ahead_of) {
        return y->ahead_of - x->ahead_of;
    }
    return by_loss != 0 ? by_loss : x->index - y->index;
}

/* Comparisons are listed by their first player, and then by their second. */
static const json_t *find_pair(const json_t *report, int a, int b)
{
    int count = (int)json_array_size(json_object_get(report, "players"));
    int first = MIN(a, b);

    return json_array_get(json_object_get(report, "comparisons"),
                          first * (2 * count - first - 1) / 2 + MAX(a, b) - first - 1);
}

static bool has_verdict(const json_t *report, int a, int b, Verdict verdict)
{
    return g_str_equal(text_at(find_pair(report, a, b), "verdict"), verdict_name(verdict));
}

static bool loses_less(const json_t *report, int a, int b)
{
    return has_verdict(report, a, b, a < b ? VERDICT_BETTER : VERDICT_WORSE);
}

/* Outside a rating, loss is all that is known of strength. */
static bool beats(const json_t *report, int a, int b)
{
    const char *strength = text_at(find_pair(report, a, b), "strength");

    return strength != NULL ? g_str_equal(strength, a < b ? "stronger" : "weaker")
                            : loses_less(report, a, b);
}

/* In a rating, habits may put the one that loses more ahead. */
static bool is_ahead(const json_t *report, int a, int b)
{
    const json_t *pair = find_pair(report, a, b);
    double lead = number_at(pair, "rating_lead");

    lead = fabs(lead) > 0 ? lead : -number_at(pair, "difference");
    return (a < b ? lead : -lead) > 0;
}

static int rank_entrants(const json_t *report, Entrant entrants[EXPERIMENT_MOST_PLAYERS])
{
    const json_t *players = json_object_get(report, "players");
    int count = (int)json_array_size(players);

    for (int a = 0; a < count; a++) {
        entrants[a] = (Entrant){a, json_array_get(players, a)};
        for (int b = 0; b < count; b++) {
            if (a != b) {
                entrants[a].ahead_of += is_ahead(report, a, b);
                entrants[a].is_beaten_by += beats(report, b, a);
                entrants[a].is_ruled_out |= loses_less(report, b, a);
            }
        }
    }
    qsort(entrants, count, sizeof *entrants, compare_entrants);
    return count;
}

/* More is stronger, so without a rating it is the loss with its sign turned. */
static json_t *write_strength(const json_t *player)
{
    Interval loss = interval_at(json_object_get(player, "intervals"), "loss");
    json_t *rating = json_object_get(player, "rating");

    return rating != NULL
               ? json_incref(rating)
               : json_pack("{so so}", "mean", json_from_number(0 - number_at(player, "loss")),
                           "interval", json_from_interval((Interval){0 - loss.high, 0 - loss.low}));
}

static char *describe_leader(const Page *page, const json_t *player)
{
    const json_t *rating = json_object_get(player, "rating");
    Interval interval = interval_at(rating, "interval");
    Column loss = probe_loss_column(page, "loss");

    if (isnan(interval.low)) {
        return probe_phrase(page->language, "summary_loss", "name", text_at(player, "name"), "loss",
                            number_text(number_at(player, "loss"), loss.style).text, "unit",
                            loss.label);
    }
    return probe_phrase(page->language, "summary_rating", "name", text_at(player, "name"), "rating",
                        number_count(number_at(rating, "mean")).text, "low",
                        number_count(interval.low).text, "high", number_count(interval.high).text);
}

static void append_name(GString *names, const Page *page, const json_t *player)
{
    g_string_append(names, names->len > 0 ? probe_words(page->language, "terms", "comma") : "");
    g_string_append(names, text_at(player, "name"));
}

/* The first player is ahead although others are shown to lose less. */
static char *summarise_upset(const Page *page, const json_t *report, const Entrant *entrants,
                             int count)
{
    g_autoptr(GString) others = g_string_new(NULL);
    GString *text = g_string_new(NULL);

    for (int i = 1; i < count; i++) {
        if (loses_less(report, entrants[i].index, entrants[0].index)) {
            append_name(others, page, entrants[i].player);
        }
    }
    phrase_append(text, page->language,
                  probe_phrase(page->language, "summary_upset", "name",
                               text_at(entrants[0].player, "name"), "others", others->str));
    phrase_append(text, page->language, describe_leader(page, entrants[0].player));
    return g_string_free(text, FALSE);
}

static char *summarise(const Page *page, const json_t *report, const Entrant *entrants, int count)
{
    g_autoptr(GString) open = g_string_new(NULL);
    g_autoptr(GString) close = g_string_new(NULL);
    g_autoptr(GString) equal = g_string_new(NULL);
    const char *name = text_at(entrants[0].player, "name");
    Language language = page->language;
    int rivals = 0;

    if (isnan(number_at(entrants[0].player, "loss"))) {
        return probe_phrase(language, "summary_nothing", NULL);
    }
    if (entrants[0].is_ruled_out) {
        return summarise_upset(page, report, entrants, count);
    }
    for (int i = 1; i < count; i++) {
        if (has_verdict(report, entrants[0].index, entrants[i].index, VERDICT_EQUIVALENT)) {
            append_name(equal, page, entrants[i].player);
        } else if (!entrants[i].is_ruled_out) {
            append_name(open, page, entrants[i].player);
            rivals++;
        } else if (entrants[i].is_beaten_by == 0) {
            append_name(close, page, entrants[i].player);
        }
    }

    GString *text = g_string_new(NULL);
    if (count > 1) {
        phrase_append(text, language,
                      probe_phrase(language,
                                   rivals == 0 ? (equal->len > 0 ? "summary_leads" : "summary_best")
                                   : rivals == 1 ? "summary_open_one"
                                                 : "summary_open",
                                   "name", name, "others", open->str));
    }
    if (equal->len > 0) {
        phrase_append(text, language,
                      probe_phrase(language, "summary_equal", "others", equal->str));
    }
    if (close->len > 0) {
        phrase_append(text, language,
                      probe_phrase(language, "summary_close", "others", close->str));
    }
    phrase_append(text, language, describe_leader(page, entrants[0].player));
    return g_string_free(text, FALSE);
}

void probe_ranking_write(const Game *game, Language language, json_t *report)
{
    Entrant entrants[EXPERIMENT_MOST_PLAYERS];
    int count = rank_entrants(report, entrants);
    g_autofree char *summary = summarise(&(Page){NULL, game, language}, report, entrants, count);
    json_t *rows = json_array();

    for (int i = 0; i < count; i++) {
        json_array_append_new(
            rows, json_pack("{ss sn sn so}", "name", text_at(entrants[i].player, "name"), "rank",
                            "rank_interval", "strength", write_strength(entrants[i].player)));
    }
    ranking_write(rows, summary, language, report);
}

json_t *probe_ranked_players(const json_t *report)
{
    Entrant entrants[EXPERIMENT_MOST_PLAYERS];
    int count = rank_entrants(report, entrants);
    json_t *players = json_array();

    for (int i = 0; i < count; i++) {
        json_t *player = json_deep_copy(entrants[i].player);
        const json_t *ranked = json_array_get(json_object_get(report, "ranking"), i);

        json_object_set(player, "rank", json_object_get(ranked, "rank"));
        json_object_set(player, "rank_interval", json_object_get(ranked, "rank_interval"));
        json_array_append_new(players, player);
    }
    return players;
}

static void draw_caution(const Page *page, const char *key, const GPtrArray *names)
{
    if (names->len > 0) {
        g_autofree char *list = summary_join(names, page->language);

        page_item(page, probe_phrase(page->language, key, "names", list));
    }
}

void probe_ranking_draw(const Page *page, const json_t *report)
{
    bool is_rating = json_object_get(report, "rating_set") != NULL;
    g_autoptr(json_t) players = probe_ranked_players(report);
    g_autoptr(GPtrArray) invalid = g_ptr_array_new();
    g_autoptr(GPtrArray) outside = g_ptr_array_new();
    const Column columns[] = {
        {.key = "name"},
        ranking_rank_column(page->language),
        is_rating ? (Column){"rating", .interval = true} : probe_loss_column(page, "loss"),
        {"usd_per_1000_decisions", PROBE_DOLLARS, .quiet = true},
        {"mean_seconds", PROBE_FRACTION, .quiet = true},
        {},
    };
    size_t i;
    json_t *player;

    json_array_foreach (players, i, player) {
        json_flatten_mean(player, "rating");
        if (number_at(player, "forfeits") > 0 || number_at(player, "default_moves") > 0) {
            g_ptr_array_add(invalid, (char *)text_at(player, "name"));
        }
        if (flag_at(player, "outside_tested_range")) {
            g_ptr_array_add(outside, (char *)text_at(player, "name"));
        }
    }
    probe_table(page, "ranking", players, 1, columns);
    probe_note(page, is_rating ? "ranked_by_rating" : "ranked_by_loss");
    draw_caution(page, "some_invalid", invalid);
    draw_caution(page, "some_outside", outside);
}

/* Figures that take each game by itself, as the studies did: records between two players, and what
 * chance alone does to a table. */
#include <math.h>

#include "report/run/sections.h"
#include "stats/binomial.h"
#include "stats/chance.h"

static const struct {
    const char *key;
    int games;
} short_matches[] = {{"after_1_game", 1}, {"after_10_games", 10}, {"after_30_games", 30}};

static json_t *name_of(const Analysis *analysis, int player)
{
    return json_from_text(analysis->store->players->pdata[player]);
}

static json_t *write_record(const Analysis *analysis, Comparison pair, const Meetings *meetings)
{
    int64_t decisive = meetings->ahead + meetings->behind;

    return json_pack("{so so sI sI sI so s{so} sf}", "a", name_of(analysis, pair.a), "b",
                     name_of(analysis, pair.b), "wins", (json_int_t)meetings->ahead, "draws",
                     (json_int_t)meetings->level, "losses", (json_int_t)meetings->behind,
                     "decisive_share", json_from_number((double)meetings->ahead / (double)decisive),
                     "intervals", "decisive_share",
                     json_from_interval(binomial_interval(meetings->ahead, decisive, 0.05)),
                     "p_value", binomial_fair_p(meetings->ahead, decisive));
}

static json_t *write_upsets(const Analysis *analysis, Comparison pair, const Meetings *meetings)
{
    bool a_leads = meetings_total_lead(meetings) > 0;
    json_t *row = json_pack("{so so}", "weaker", name_of(analysis, a_leads ? pair.b : pair.a),
                            "stronger", name_of(analysis, a_leads ? pair.a : pair.b));

    for (size_t i = 0; i < G_N_ELEMENTS(short_matches); i++) {
        json_object_set_new(row, short_matches[i].key,
                            json_real(meetings_upset_chance(meetings, short_matches[i].games)));
    }
    return row;
}

/* The seats of a game share its places out, which spreads them further than separate draws would.
 */
static void write_gaps(const Analysis *analysis, json_t *luck)
{
    const Metric *placement = &analysis->store->game->scoreboard->metrics[0];
    int seats = analysis->store->game->simulator->seats;
    int players = (int)analysis->players->len;
    Sample means = {0};
    double variance = 0;

    for (int i = 0; i < players; i++) {
        int player = g_array_index(analysis->players, int, i);
        Fraction total = analysis->standings->players[player].measures[0].total;

        if (total.per == 0) {
            return;
        }
        sample_add(&means, total.count / total.per);
        variance += pow(placement->deviation, 2) * seats / (seats - 1) / total.per / players;
    }
    json_object_set_new(luck, "gap", json_real(means.most - means.least));
    json_object_set_new(luck, "equal_players_gap",
                        json_real(chance_mean_gap(players) * sqrt(variance)));
    json_object_set_new(luck, "equal_players_gap_95",
                        json_from_number(chance_gap_quantile(players, 0.95) * sqrt(variance)));
}

void luck_write(const Analysis *analysis, json_t *report)
{
    bool duel = analysis->store->game->simulator->seats == 2;
    guint players = analysis->players->len;
    json_t *rows = json_array();

    for (guint i = 0; i < analysis->compared_pairs->len; i++) {
        const PairEvidence *evidence = analysis->compared_pairs->pdata[i];
        Comparison pair = {evidence->sides[SIDE_A].player, evidence->sides[SIDE_B].player};

        if (analysis_reverses(analysis, evidence)) {
            pair = (Comparison){pair.b, pair.a};
        }

        const Meetings *meetings = analysis_meetings(analysis, pair);
        if (duel && meetings_games(meetings) > 0) {
            json_array_append_new(rows, write_record(analysis, pair, meetings));
        } else if (!duel && evidence->deals_closed >= SAMPLE_FEWEST_FOR_T &&
                   meetings_total_lead(meetings) != 0) {
            json_array_append_new(rows, write_upsets(analysis, pair, meetings));
        }
    }
    json_object_set_new(report, duel ? "head_to_head" : "luck",
                        duel ? rows : json_pack("{so}", "upsets", rows));

    /* Imported players differ too much in their numbers of games for one figure to fit them. */
    if (!duel && players > 1 && (analysis->experiment != NULL || players <= MAX_SEATS)) {
        write_gaps(analysis, json_object_get(report, "luck"));
    }
}

static void draw_records(const Page *page, const json_t *records)
{
    static const Column columns[] = {
        {.key = "a"},
        {.key = "b"},
        {.key = "wins"},
        {.key = "draws"},
        {.key = "losses"},
        {"decisive_share", {NUMBER_PERCENT, 1, false}, .interval = true},
        {"p_value", .style = {NUMBER_SMALL, 3, false}},
        {0},
    };

    if (json_array_size(records) > 0) {
        page_heading(page, "head_to_head");
        page_table(page, "head_to_head", records, 2, columns);
        page_note(page, "head_to_head_note");
    }
}

void luck_draw(const Page *page, const json_t *report)
{
    const json_t *luck = json_object_get(report, "luck");
    NumberStyle style = page->game->scoreboard->metrics[0].style;
    Column columns[G_N_ELEMENTS(short_matches) + 3] = {{.key = "weaker"}, {.key = "stronger"}};

    draw_records(page, json_object_get(report, "head_to_head"));
    page_heading(page, "luck");
    if (!isnan(number_at(luck, "gap"))) {
        page_paragraph(page,
                       phrase(page->language, "equal_players", "gap",
                              number_text(number_at(luck, "gap"), style).text, "mean",
                              number_text(number_at(luck, "equal_players_gap"), style).text, "rare",
                              number_text(number_at(luck, "equal_players_gap_95"), style).text));
    }
    if (json_array_size(json_object_get(luck, "upsets")) > 0) {
        for (size_t i = 0; i < G_N_ELEMENTS(short_matches); i++) {
            columns[2 + i] = (Column){short_matches[i].key, .style = {NUMBER_PERCENT, 1, false}};
        }
        page_note(page, "upsets_note");
        page_table(page, "upsets", json_object_get(luck, "upsets"), 2, columns);
    }
}

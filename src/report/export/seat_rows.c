#include "report/export/rows.h"

#include "games/scoreboard.h"
#include "report/export/members.h"
#include "store/read_calls.h"

static void put_patterns(GString *out, const char *const *names, const uint8_t *counts)
{
    const char *before = "";

    put(out, ",\"patterns\":{");
    for (int i = 0; names != NULL && names[i] != NULL; i++) {
        if (counts[i] > 0) {
            put_quoted(out, before, names[i]);
            put_number(out, ":", counts[i]);
            before = ",";
        }
    }
    put(out, "}");
}

static void put_luck(GString *out, const Scoreboard *scoreboard, const GameResult *result, int seat)
{
    for (int i = 0; i < scoreboard_adjusted_count(scoreboard); i++) {
        g_autofree char *key = g_strconcat("luck_", scoreboard->adjusted[i].raw->name, NULL);

        put_value(out, key, result->has_luck ? json_real(result->luck[i][seat]) : NULL);
    }
}

bool rows_write_seats(const Store *store, const GameResult *result, GString *out, GError **error)
{
    static const char *const endings[] = {[ENDING_PLAYED_OUT] = "played_out",
                                          [ENDING_FORFEIT] = "forfeit",
                                          [ENDING_CUT_SHORT] = "cut_short"};
    const TallySheet *sheet = store->game->tallies;
    g_autoptr(StoredGame) game = store_read_game(store, result->id, error);
    double costs[MAX_SEATS] = {};

    if (game == NULL || !store_add_up_costs(store, result->id, costs, error)) {
        return false;
    }
    for (int seat = 0; seat < store->game->simulator->seats; seat++) {
        put_row_start(out, store, result, seat);
        put_number(out, ",\"table\":", result->table);
        put_number(out, ",\"block\":", result->block);
        put_quoted(out, ",\"ending\":", endings[result->ending]);
        for (int i = 0; sheet->names[i] != NULL; i++) {
            put_quoted(out, ",", sheet->names[i]);
            if (i < TALLY_FIRST_OWN && result->ending == ENDING_CUT_SHORT) {
                put(out, ":null");
            } else {
                put_number(out, ":", result->tallies.counts[seat][i]);
            }
        }
        put_patterns(out, sheet->pattern_names, result->tallies.patterns[seat]);
        put_luck(out, store->game->scoreboard, result, seat);
        put_real(out, "cost_usd", costs[seat]);
        put_string(out, "source", game->source);
        put(out, "}\n");
    }
    return true;
}

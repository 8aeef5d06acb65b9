#include "analysis/results/run_pairs.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "experiment/tables.h"
#include "store/fingerprints.h"

enum { THE_COMPARED = -1, NOT_IN_OLD_RUN = -2 };

typedef struct {
    const Experiment *runs[SIDES];
    GPtrArray *fingerprints[SIDES]; /* by player */

    /* Players that play alike have the same number, in either run. */
    int kinds[SIDES][EXPERIMENT_MOST_PLAYERS];
} Rosters;

static const Player *player_of(const Rosters *rosters, Side side, int player)
{
    return rosters->runs[side]->players->pdata[player];
}

static bool plays_like_old(const Rosters *rosters, Side side, int player, int old);

/* A router's settings hold only the names of parts that are players of their own. */
static bool parts_play_alike(const Rosters *rosters, Side side, int player)
{
    g_autoptr(json_t) settings = player_to_json(player_of(rosters, side, player));

    for (const char *const *key = (const char *const[]){"first", "then", NULL}; *key != NULL;
         key++) {
        const char *name = json_string_value(json_object_get(settings, *key));
        int own = name != NULL ? experiment_find_player(rosters->runs[side], name, NULL) : -1;
        int old = name != NULL ? experiment_find_player(rosters->runs[SIDE_B], name, NULL) : -1;

        if (own >= 0 && old >= 0 && !plays_like_old(rosters, side, own, old)) {
            return false;
        }
    }
    return true;
}

/* Equal settings are not enough, as another version of the program may play them differently. */
static bool plays_like_old(const Rosters *rosters, Side side, int player, int old)
{
    const char *own = rosters->fingerprints[side]->pdata[player];
    const char *other = rosters->fingerprints[SIDE_B]->pdata[old];
    g_autoptr(GString) conflicts = g_string_new(NULL);

    player_list_conflicts(player_of(rosters, SIDE_B, old), player_of(rosters, side, player),
                          conflicts);
    return conflicts->len == 0 && fingerprints_agree(own, other) &&
           parts_play_alike(rosters, side, player);
}

static void sort_into_kinds(Rosters *rosters, Side side)
{
    for (int player = 0; player < (int)rosters->runs[side]->players->len; player++) {
        int *kind = &rosters->kinds[side][player];

        *kind = NOT_IN_OLD_RUN;
        for (int old = 0; *kind == NOT_IN_OLD_RUN && old < (int)rosters->runs[SIDE_B]->players->len;
             old++) {
            *kind = plays_like_old(rosters, side, player, old) ? old : NOT_IN_OLD_RUN;
        }
    }
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* The table as the compared player meets it. False if it is not there, or has no opponent. */
static bool find_opposition(const Rosters *rosters, Side side, guint index, int pair_side,
                            Table *seen)
{
    const Experiment *run = rosters->runs[side];
    const Table *table = experiment_table(run, index);
    int seats = run->game->simulator->seats;

    *seen = (Table){0};
    for (int seat = 0; seat < seats; seat++) {
        int player = table->players[seat];

        seen->players[seat] = player == pair_side ? THE_COMPARED : rosters->kinds[side][player];
    }
    if (run->seats == SEATS_ROTATE) {
        qsort(seen->players, seats, sizeof seen->players[0], ascending);
    }
    return table_has(run, table, pair_side) && table_player_count(run, table) > 1;
}

/* Lists tables in twos, one of each run, at which the pair face the same opponents. */
static void match_tables(const Rosters *rosters, Comparison pair, GArray *tables[SIDES])
{
    const GArray *old_tables = rosters->runs[SIDE_B]->tables;
    g_autofree bool *taken = g_new0(bool, old_tables->len);

    for (guint new = 0; new < rosters->runs[SIDE_A]->tables->len; new++) {
        Table of_a;
        Table of_b;
        bool seeking = find_opposition(rosters, SIDE_A, new, pair.a, &of_a);

        for (guint old = 0; seeking && old < old_tables->len; old++) {
            if (!taken[old] && find_opposition(rosters, SIDE_B, old, pair.b, &of_b) &&
                memcmp(&of_a, &of_b, sizeof of_a) == 0) {
                g_array_append_val(tables[SIDE_A], new);
                g_array_append_val(tables[SIDE_B], old);
                taken[old] = true;
                seeking = false;
            }
        }
    }
}

/* Only the most interesting pairs are compared, as each takes a share of the 5%. A model that is
 * set as before may have changed behind its name; a bot would only replay its games. */
typedef enum { INTEREST_NONE, INTEREST_SAME_BOT, INTEREST_SAME_MODEL, INTEREST_CHANGED } Interest;

/* A player is set against its namesake; one without a namesake, against all that it can be. */
static Interest interest_in(const Rosters *rosters, Comparison pair)
{
    const Player *new = player_of(rosters, SIDE_A, pair.a);
    int namesake = experiment_find_player(rosters->runs[SIDE_B], player_name(new), NULL);
    bool old_has_gone =
        experiment_find_player(rosters->runs[SIDE_A],
                               player_name(player_of(rosters, SIDE_B, pair.b)), NULL) < 0;
    g_autoptr(GPtrArray) models = g_ptr_array_new();

    if (namesake >= 0 && namesake != pair.b && !old_has_gone) {
        return INTEREST_NONE;
    }
    if (rosters->kinds[SIDE_A][pair.a] != rosters->kinds[SIDE_B][pair.b]) {
        return INTEREST_CHANGED;
    }
    player_add_models(new, models);
    return models->len > 0 ? INTEREST_SAME_MODEL : INTEREST_SAME_BOT;
}

static void run_pair_clear(void *data)
{
    RunPair *run_pair = data;

    g_array_unref(run_pair->tables[SIDE_A]);
    g_array_unref(run_pair->tables[SIDE_B]);
}

static void add_run_pairs(const Rosters *rosters, Interest interest, GArray *run_pairs)
{
    for (int a = 0; a < (int)rosters->runs[SIDE_A]->players->len; a++) {
        for (int b = 0; b < (int)rosters->runs[SIDE_B]->players->len; b++) {
            if (interest_in(rosters, (Comparison){a, b}) != interest) {
                continue;
            }

            RunPair run_pair = {.pair = {a, b},
                                .tables = {g_array_new(FALSE, FALSE, sizeof(guint)),
                                           g_array_new(FALSE, FALSE, sizeof(guint))}};
            match_tables(rosters, run_pair.pair, run_pair.tables);
            if (run_pair.tables[SIDE_A]->len > 0) {
                g_array_append_val(run_pairs, run_pair);
            } else {
                run_pair_clear(&run_pair);
            }
        }
    }
}

GArray *run_pairs_find(const Store *old, const Store *new, GError **error)
{
    g_autoptr(GArray) run_pairs = g_array_new(FALSE, FALSE, sizeof(RunPair));
    g_autoptr(GPtrArray) of_old = store_read_fingerprints(old, error);
    g_autoptr(GPtrArray) of_new = of_old != NULL ? store_read_fingerprints(new, error) : NULL;
    Rosters rosters = {.runs = {store_experiment(new), store_experiment(old)},
                       .fingerprints = {of_new, of_old}};

    if (of_new == NULL) {
        return NULL;
    }
    sort_into_kinds(&rosters, SIDE_B);
    sort_into_kinds(&rosters, SIDE_A);
    g_array_set_clear_func(run_pairs, run_pair_clear);
    for (Interest interest = INTEREST_CHANGED; interest > INTEREST_NONE && run_pairs->len == 0;
         interest--) {
        add_run_pairs(&rosters, interest, run_pairs);
    }
    if (run_pairs->len == 0) {
        fail_input(
            error,
            "no player of %s faced the same opponents as one of %s; change one player at a "
            "time, and keep the others' settings and a version of magure that plays them alike",
            new->path, old->path);
        return NULL;
    }
    return g_steal_pointer(&run_pairs);
}

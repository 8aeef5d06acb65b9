#include "store/browse/decisions.h"

#include <math.h>

#include "store/reviews.h"
#include "store/sql.h"

/* What the list filters and sorts by. A number that it lacks is NAN. */
typedef struct {
    int64_t game;
    const char *kind; /* interned; may be NULL */
    double loss;
    float confidence, seconds, cost;
    int turn, player;
    uint8_t seat;
    bool mistake, invalid, handed_over;
} IndexEntry;

/* A decision with a call and a grade comes as two rows in a row. Joining them here is several times
 * as quick as in SQL, where the calls' table has no index by turn. */
static bool add_to_index(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    GArray *index = context;
    const IndexEntry place = {
        .game = sqlite3_column_int64(row, 0),
        .turn = sqlite3_column_int(row, 1),
        .seat = (uint8_t)sqlite3_column_int(row, 2),
        .player = sqlite3_column_int(row, 3),
        .loss = NAN,
        .confidence = NAN,
        .seconds = NAN,
        .cost = NAN,
    };
    IndexEntry *entry = index->len > 0 ? &g_array_index(index, IndexEntry, index->len - 1) : NULL;

    if (entry == NULL || entry->game != place.game || entry->turn != place.turn ||
        entry->seat != place.seat) {
        g_array_append_val(index, place);
        entry = &g_array_index(index, IndexEntry, index->len - 1);
    }
    if (sqlite3_column_int(row, 4)) {
        entry->loss = sql_real(row, 5);
        entry->mistake = sqlite3_column_int(row, 6);
        entry->kind = sql_intern_text(row, 7);
    } else {
        entry->confidence = (float)sql_real(row, 5);
        entry->seconds = (float)sql_real(row, 6);
        entry->cost = (float)sql_real(row, 7);
        entry->invalid = sqlite3_column_int(row, 8) != 0;
        entry->handed_over = sqlite3_column_int(row, 9);
    }
    return true;
}

GArray *store_index_decisions(const Store *store, GError **error)
{
    g_autoptr(GArray) index = g_array_new(FALSE, FALSE, sizeof(IndexEntry));
    int version;

    return store_read_judge_version(store, &version, error) &&
                   sql_each(store, add_to_index, index, error,
                            "SELECT game, turn, seat, player, true, loss, " SQL_CLEAR_LOSS
                            ", kind, NULL, NULL FROM grades"
                            " WHERE game IN (SELECT game FROM reviews WHERE judge_version = ?)"
                            " UNION ALL SELECT game, turn, seat, player, false, confidence, "
                            "seconds, cost_usd,"
                            " invalid_answers, handed_over FROM decisions ORDER BY game, turn",
                            "i", version)
               ? g_steal_pointer(&index)
               : NULL;
}

static bool fits(const IndexEntry *entry, const DecisionQuery *query)
{
    const bool in_subset[] = {[ONLY_ANY] = true,
                              [ONLY_MISTAKES] = entry->mistake,
                              [ONLY_INVALID] = entry->invalid,
                              [ONLY_HANDED_OVER] = entry->handed_over};

    return in_subset[query->subset] && (query->player < 0 || query->player == entry->player) &&
           (query->kind == NULL || g_strcmp0(query->kind, entry->kind) == 0);
}

typedef struct {
    double key; /* the largest comes first */
    guint entry;
} Ranked;

static int compare_ranked(const void *a, const void *b)
{
    return (((const Ranked *)a)->key < ((const Ranked *)b)->key) -
           (((const Ranked *)a)->key > ((const Ranked *)b)->key);
}

/* Ranked. The sort is stable, so ties keep the order of play or its reverse. */
static GArray *select_entries(const GArray *index, const DecisionQuery *query)
{
    GArray *selected = g_array_new(FALSE, FALSE, sizeof(Ranked));

    for (guint i = 0; i < index->len; i++) {
        guint place = query->reversed ? index->len - 1 - i : i;
        const IndexEntry *entry = &g_array_index(index, IndexEntry, place);
        const double keys[] = {[ORDER_BY_LOSS] = entry->loss,
                               [ORDER_BY_TURN] = 0,
                               [ORDER_BY_CONFIDENCE] = entry->confidence,
                               [ORDER_BY_SECONDS] = entry->seconds,
                               [ORDER_BY_COST] = entry->cost};
        double key = query->reversed ? -keys[query->order] : keys[query->order];

        if (fits(entry, query)) {
            g_array_append_vals(selected, &(Ranked){isnan(key) ? -INFINITY : key, place}, 1);
        }
    }
    g_array_sort(selected, compare_ranked);
    return selected;
}

static bool read_decision(const Store *store, sqlite3_stmt *row, void *item)
{
    ListedDecision *decision = item;

    *decision = (ListedDecision){
        .game = sqlite3_column_int64(row, 0),
        .player = sqlite3_column_int(row, 3),
        .graded = sqlite3_column_type(row, 4) != SQLITE_NULL,
        .grade = {.turn = sqlite3_column_int(row, 1),
                  .seat = sqlite3_column_int(row, 2),
                  .best = (Action)sqlite3_column_int(row, 4),
                  .loss = sql_real(row, 5),
                  .standard_error = sql_real(row, 6),
                  .kind = sql_intern_text(row, 7),
                  .option_values = sql_copy_text(row, 8),
                  .version = sqlite3_column_int(row, 15)},
        .confidence = sql_real(row, 9),
        .seconds = sql_real(row, 10),
        .cost = sql_real(row, 11),
        .invalid_answers = sqlite3_column_int(row, 12),
        .handed_over = sqlite3_column_int(row, 13),
        .reason = sql_copy_text(row, 14),
    };
    return sql_is_seat(store, decision->grade.seat) &&
           (guint)decision->player < store->players->len;
}

static void clear_decision(void *item)
{
    ListedDecision *decision = item;

    grade_clear(&decision->grade);
    g_free(decision->reason);
}

GArray *store_list_decisions(const Store *store, const GArray *index, const DecisionQuery *query,
                             int64_t *total, GError **error)
{
    static const SqlList list = {sizeof(ListedDecision), read_decision, "a decision cannot be read",
                                 clear_decision};
    g_autoptr(GArray) selected = select_entries(index, query);
    g_autoptr(json_t) places = json_array();
    int version;

    *total = selected->len;
    for (int64_t i = query->skip; i < MIN(*total, query->skip + query->most); i++) {
        const IndexEntry *entry =
            &g_array_index(index, IndexEntry, g_array_index(selected, Ranked, i).entry);

        json_array_append_new(places, json_pack("[Iiii]", (json_int_t)entry->game, entry->turn,
                                                entry->seat, entry->player));
    }
    if (!store_read_judge_version(store, &version, error)) {
        return NULL;
    }

    g_autofree char *wanted = json_to_line(places);
    return sql_list(
        store, &list, error,
        "SELECT place.game, place.turn, place.seat, place.player, best, loss, standard_error, kind,"
        " option_values, confidence, seconds, cost_usd, invalid_answers, handed_over, reason, ?1"
        " FROM (SELECT key, value ->> 0 AS game, value ->> 1 AS turn, value ->> 2 AS seat, value "
        "->> 3 AS player FROM json_each(?2)) AS place"
        " LEFT JOIN decisions AS made ON (made.game, made.seat, made.turn) = (place.game, "
        "place.seat, place.turn)"
        " LEFT JOIN grades ON (grades.game, grades.turn) = (place.game, place.turn)"
        " AND (SELECT judge_version FROM reviews WHERE reviews.game = place.game) = ?1 ORDER BY "
        "key",
        "it", version, wanted);
}

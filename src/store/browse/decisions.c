#include "store/browse/decisions.h"

#include "store/reviews.h"
#include "store/sql.h"

#define GRADE "best, loss, standard_error, kind, option_values"
#define OF_THE_JUDGE "grades.game IN (SELECT game FROM reviews WHERE judge_version = ?1)"

/* One number, since SQLite is slow to find that a pair is absent. */
#define PLACE "(game << 20 | turn)"

/* The subsets are DecisionSubset's numbers. */
#define FITTING                                                                                    \
    " FROM (SELECT made.game, made.turn, made.seat, made.player, " GRADE ", confidence, seconds,"  \
    "  cost_usd, invalid_answers, handed_over, reason FROM decisions AS made LEFT JOIN grades"     \
    "  ON (grades.game, grades.turn) = (made.game, made.turn) AND " OF_THE_JUDGE                   \
    "  UNION ALL SELECT game, turn, seat, player, " GRADE ", NULL, NULL, NULL, 0, 0, NULL"         \
    "  FROM grades WHERE " OF_THE_JUDGE " AND " PLACE " NOT IN (SELECT " PLACE " FROM decisions))" \
    " WHERE ?2 IN (-1, player) AND (?4 IS NULL OR kind = ?4) AND CASE ?3"                          \
    " WHEN 1 THEN " SQL_CLEAR_LOSS " WHEN 2 THEN invalid_answers"                                  \
    " WHEN 3 THEN handed_over ELSE 1 END"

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

GArray *store_list_decisions(const Store *store, const DecisionQuery *query, int64_t *total,
                             GError **error)
{
    static const SqlList list = {sizeof(ListedDecision), read_decision, "a decision cannot be read",
                                 clear_decision};
    int version;

    if (!store_read_judge_version(store, &version, error) ||
        !sql_each(store, sql_keep_integer, total, error, "SELECT count(*)" FITTING, "iiit", version,
                  query->player, (int)query->subset, query->kind)) {
        return NULL;
    }
    return sql_list(store, &list, error,
                    "SELECT *, ?1" FITTING " ORDER BY ?6 * CASE ?5 WHEN 0 THEN loss"
                    " WHEN 2 THEN confidence WHEN 3 THEN seconds WHEN 4 THEN cost_usd END"
                    " DESC NULLS LAST, ?6 * game, ?6 * turn LIMIT ?7 OFFSET ?8",
                    "iiitiiil", version, query->player, (int)query->subset, query->kind,
                    (int)query->order, query->reversed ? -1 : 1, query->most, query->skip);
}

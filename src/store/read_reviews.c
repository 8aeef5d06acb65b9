/* Reads the rows that reviews.c writes. */
#include "store/reviews.h"
#include "store/sql.h"

#define COLUMNS_WITH(values)                                                                       \
    "turn, seat, phase, best, loss, exact, occasions, marks, standard_error, placement_loss,"      \
    " kind, " values ", judge_version"
#define GRADE_COLUMNS COLUMNS_WITH("option_values")
#define GRADES "grades LEFT JOIN reviews USING (game)"

#define COMMONEST_VERSION                                                                          \
    "SELECT judge_version FROM reviews WHERE graded GROUP BY 1 ORDER BY count(*) DESC, 1 DESC"     \
    " LIMIT 1"

static bool read_grade(const Store *store, sqlite3_stmt *row, void *item)
{
    Grade *grade = item;

    *grade = (Grade){
        .turn = sqlite3_column_int(row, 0),
        .seat = sqlite3_column_int(row, 1),
        .phase = g_intern_string(sql_text(row, 2)),
        .best = (Action)sqlite3_column_int(row, 3),
        .loss = sql_real(row, 4),
        .exact = sqlite3_column_int(row, 5),
        .occasions = (uint8_t)sqlite3_column_int(row, 6),
        .marks = (uint8_t)sqlite3_column_int(row, 7),
        .standard_error = sql_real(row, 8),
        .placement_loss = sql_real(row, 9),
        .kind = sql_intern_text(row, 10),
        .option_values = sql_copy_text(row, 11),
        .version = sqlite3_column_int(row, 12),
    };
    return sql_is_seat(store, grade->seat) && g_utf8_validate(grade->phase, -1, NULL);
}

static const SqlList grades = {sizeof(Grade), read_grade, "a grade cannot be read",
                               (GDestroyNotify)grade_clear};

GArray *store_read_grades(const Store *store, int64_t game, GError **error)
{
    return sql_list(store, &grades, error,
                    "SELECT " GRADE_COLUMNS " FROM " GRADES " WHERE game = ? ORDER BY turn", "l",
                    game);
}

GArray *store_read_seats_grades(const Store *store, int64_t game, SeatSet seats, GError **error)
{
    return sql_list(store, &grades, error,
                    "SELECT " GRADE_COLUMNS " FROM " GRADES
                    " WHERE game = ? AND ? >> seat & 1 ORDER BY turn",
                    "li", game, (int)seats);
}

GArray *store_read_losses(const Store *store, int64_t game, GError **error)
{
    return sql_list(store, &grades, error,
                    "SELECT " COLUMNS_WITH("NULL") " FROM " GRADES " WHERE game = ? ORDER BY turn",
                    "l", game);
}

bool store_player_has_grades(const Store *store, int player)
{
    int64_t found = 0;

    sql_each(store, sql_keep_integer, &found, NULL,
             "SELECT 1 FROM " GRADES " WHERE player = ?"
             " AND judge_version IS (" COMMONEST_VERSION ") LIMIT 1",
             "i", player);
    return found;
}

bool store_holds_clear_mistake(const Store *store, bool *holds, GError **error)
{
    int64_t found = 0;
    bool read = sql_each(store, sql_keep_integer, &found, error,
                         "SELECT 1 FROM " GRADES " WHERE kind NOT NULL AND " SQL_CLEAR_LOSS
                         " AND judge_version IS (" COMMONEST_VERSION ") LIMIT 1",
                         "");

    *holds = found;
    return read;
}

static bool read_review(sqlite3_stmt *row, void *review, G_GNUC_UNUSED GError **error)
{
    *(StoredReview *)review =
        (StoredReview){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                       sqlite3_column_int(row, 2), (SeatSet)sqlite3_column_int(row, 3)};
    return true;
}

bool store_read_review(const Store *store, int64_t game, StoredReview *review, GError **error)
{
    *review = (StoredReview){};
    return sql_each(store, read_review, review, error,
                    "SELECT rollouts, exact_from, iif(graded, judge_version, 0),"
                    " iif(graded, ~ungraded_seats, 0) FROM reviews WHERE game = ?",
                    "l", game);
}

static int current_version(const Store *store)
{
    return store->game->judge != NULL ? store->game->judge->version : 0;
}

bool store_read_judge_version(const Store *store, int *version, GError **error)
{
    int64_t found = 0;
    bool read = sql_each(store, sql_keep_integer, &found, error,
                         "SELECT coalesce((" COMMONEST_VERSION "),"
                         " (SELECT judge_version FROM move_grades), ?)",
                         "i", current_version(store));

    *version = (int)found;
    return read;
}

static bool add_seat_luck(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    GArray *stretches = context;
    int last_turn = sqlite3_column_int(row, 0);
    int seat = sqlite3_column_int(row, 1);

    if (stretches->len == 0 ||
        g_array_index(stretches, Luck, stretches->len - 1).last_turn != last_turn) {
        g_array_append_vals(stretches, &(Luck){last_turn}, 1);
    }
    for (int metric = 0; metric < MAX_LUCK_METRICS; metric++) {
        g_array_index(stretches, Luck, stretches->len - 1).luck[metric][seat] =
            sqlite3_column_double(row, 2 + metric);
    }
    return true;
}

GArray *store_read_luck(const Store *store, int64_t game, GError **error)
{
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Luck));

    return sql_each(store, add_seat_luck, stretches, error,
                    "SELECT last_turn, seat, score_luck, placement_luck FROM stretches"
                    " WHERE game = ? AND seat BETWEEN 0 AND ? ORDER BY last_turn",
                    "li", game, store->game->simulator->seats - 1)
               ? g_steal_pointer(&stretches)
               : NULL;
}

static bool note_game(sqlite3_stmt *row, void *ids, G_GNUC_UNUSED GError **error)
{
    g_hash_table_add(ids, GSIZE_TO_POINTER(sqlite3_column_int64(row, 0)));
    return true;
}

GHashTable *store_read_outdated_reviews(const Store *store, const ReviewSettings *wanted,
                                        GError **error)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);

    return sql_each(store, note_game, ids, error,
                    "SELECT game FROM reviews WHERE ?1 NOT IN (0, rollouts)"
                    " OR ?2 NOT IN (0, exact_from)"
                    " OR (?3 AND NOT (graded AND ungraded_seats = 0 AND judge_version = ?4))",
                    "iiii", wanted->rollouts, wanted->exact_from, (int)(wanted->graded != 0),
                    current_version(store))
               ? g_steal_pointer(&ids)
               : NULL;
}

static bool read_sample(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *item)
{
    *(ConfidenceSample *)item = (ConfidenceSample){
        sqlite3_column_double(row, 0), sqlite3_column_double(row, 1), sqlite3_column_int64(row, 2)};
    return true;
}

GArray *store_read_confidence_samples(const Store *store, int player, GError **error)
{
    static const SqlList list = {sizeof(ConfidenceSample), read_sample};

    return sql_list(store, &list, error,
                    "SELECT confidence, loss, block FROM decisions JOIN grades USING (game, turn)"
                    " JOIN games ON id = game LEFT JOIN reviews USING (game)"
                    " WHERE decisions.player = ? AND confidence NOT NULL AND loss NOT NULL"
                    " AND judge_version IS (" COMMONEST_VERSION ")",
                    "i", player);
}

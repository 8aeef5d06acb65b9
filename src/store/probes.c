#include "store/probes.h"

#include "store/games.h"
#include "store/sql.h"

static bool add_position(Store *store, int id, const Position *position, GError **error)
{
    g_autofree char *bots = json_to_line(position->bots);
    int64_t ruleset = store_ruleset(store, position_record(position)->rules, error);
    bool added =
        ruleset >= 0 && sql_execute(store, error, "INSERT INTO positions VALUES (?,?,?,?,?)",
                                    "itltl", id, position->label, position->family, bots, ruleset);

    for (guint i = 0; added && i < position->records->len; i++) {
        const Record *record = &g_array_index(position->records, Record, i);

        added = sql_execute(store, error, "INSERT INTO worlds VALUES (?,?,?,?,?,?)", "iillbb", id,
                            (int)i, (int64_t)record->start.seed, (int64_t)record->start.deal,
                            record->start.position, record->start.position_size, record->actions,
                            record->action_count);
    }
    return added;
}

bool store_add_positions(Store *store, const GPtrArray *positions, GError **error)
{
    int64_t stored = 0;
    bool added =
        sql_each(store, sql_keep_integer, &stored, error, "SELECT count(*) FROM positions", "");

    for (int64_t i = stored; added && i < positions->len; i++) {
        added = add_position(store, (int)i + 1, positions->pdata[i], error);
    }
    return added;
}

typedef struct {
    const Store *store;
    GPtrArray *positions;
} Reader;

static bool read_position_record(sqlite3_stmt *row, void *context, GError **error)
{
    const Reader *reader = context;
    GPtrArray *positions = reader->positions;
    int64_t id = sqlite3_column_int64(row, 0);
    g_autoptr(StoredGame) game = g_new0(StoredGame, 1);
    g_autofree void *state = NULL;
    Choice choice;

    if (id == positions->len + 1L) {
        Position *position = position_new(sql_text(row, 6), sqlite3_column_int64(row, 7));
        g_autoptr(json_t) bots = json_loads(sql_text(row, 8), 0, NULL);

        json_array_extend(position->bots, bots);
        g_ptr_array_add(positions, position);
    }
    if (id < 1 || id != positions->len || !store_read_record(reader->store, row, &game->record) ||
        (state = position_open(&game->record, REVEAL_NONE, &choice)) == NULL) {
        return store_fail_damaged(reader->store, "a position cannot be read", error);
    }
    position_add_record(positions->pdata[id - 1], &game->record);
    return true;
}

GPtrArray *store_read_positions(const Store *store, int count, GError **error)
{
    g_autoptr(GPtrArray) positions = position_list_new();

    return sql_each(store, read_position_record, &(Reader){store, positions}, error,
                    "SELECT positions.id, rules, seed, deal, start, actions, label, family, bots"
                    " FROM worlds JOIN positions ON positions.id = position"
                    " JOIN rulesets ON rulesets.id = ruleset ORDER BY position, world",
                    "") &&
                   ((int)positions->len == count ||
                    store_fail_damaged(store, "some of its positions are missing", error))
               ? g_steal_pointer(&positions)
               : NULL;
}

bool store_add_move_grade(Store *store, const MoveGrade *move, GError **error)
{
    const Grade *grade = &move->grade;

    return sql_execute(store, error,
                       "INSERT OR REPLACE INTO move_grades (position, action, best, loss, exact,"
                       " rollouts, exact_from, judge_version, standard_error, placement_loss, kind,"
                       " option_values) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
                       "iiiriiiirrtt", move->position + 1, move->action, grade->best, grade->loss,
                       (int)grade->exact, move->rollouts, move->exact_from, grade->version,
                       grade->standard_error, grade->placement_loss, grade->kind,
                       grade->option_values);
}

static bool follow_settings(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    int **settings = context;

    for (int i = 0; i < sqlite3_column_count(row); i++) {
        *settings[i] = *settings[i] > 0 ? *settings[i] : sqlite3_column_int(row, i);
    }
    return true;
}

bool store_settle_move_grades(Store *store, int *rollouts, int *exact_from, GError **error)
{
    return sql_each(store, follow_settings, (int *[]){rollouts, exact_from}, error,
                    "SELECT rollouts, exact_from FROM move_grades LIMIT 1", "") &&
           sql_execute(store, error,
                       "DELETE FROM move_grades WHERE rollouts != ? OR exact_from != ?"
                       " OR judge_version != ?",
                       "iii", *rollouts, *exact_from, store->game->judge->version);
}

static bool read_move(const Store *store, sqlite3_stmt *row, void *item)
{
    int64_t position = sqlite3_column_int64(row, 0);
    const Action *action = sqlite3_column_blob(row, 1);

    *(MoveGrade *)item = (MoveGrade){(int)position, action != NULL ? *action : 0};
    return action != NULL && position >= 0 && position < store_experiment(store)->games;
}

GArray *store_read_ungraded_moves(const Store *store, GError **error)
{
    static const SqlList list = {sizeof(MoveGrade), read_move, "an answer belongs to no position"};

    return sql_list(store, &list, error,
                    "SELECT DISTINCT block, actions FROM games WHERE length(actions) = 1"
                    " AND typeof(actions) = 'blob' AND NOT EXISTS (SELECT 1 FROM move_grades"
                    "  WHERE move_grades.position = block + 1"
                    "  AND printf('%02X', action) = hex(actions)) ORDER BY block",
                    "");
}

static bool read_answer(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *item)
{
    const Action *action = sqlite3_column_blob(row, 1);

    *(StoredAnswer *)item = (StoredAnswer){
        .id = sqlite3_column_int64(row, 0),
        .action = action != NULL ? *action : -1,
        .best = sqlite3_column_int(row, 2),
        .loss = sql_real(row, 3),
        .exact = sqlite3_column_int(row, 4),
        .confidence = sql_real(row, 5),
        .seconds = sqlite3_column_double(row, 6),
        .cost = sqlite3_column_double(row, 7),
        .options = sqlite3_column_int(row, 8),
        .place = sqlite3_column_int(row, 9),
        .defaulted = sqlite3_column_int(row, 10),
        .reason = g_utf8_make_valid(sql_text(row, 11), -1),
        .standard_error = sql_real(row, 12),
        .placement_loss = sql_real(row, 13),
        .kind = sql_intern_text(row, 14),
        .option_values = sql_copy_text(row, 15),
    };
    return true;
}

static void clear_answer(void *answer)
{
    g_free(((StoredAnswer *)answer)->reason);
    g_free(((StoredAnswer *)answer)->option_values);
}

GArray *store_read_answers(const Store *store, GError **error)
{
    static const SqlList list = {sizeof(StoredAnswer), read_answer, .clear = clear_answer};

    return sql_list(store, &list, error,
                    "SELECT id, actions, coalesce(best, -1), loss, exact, confidence, seconds,"
                    " cost_usd, options, option_picked + 1, defaulted, reason,"
                    " standard_error, placement_loss, move_grades.kind, option_values FROM games"
                    " LEFT JOIN move_grades ON move_grades.position = block + 1"
                    "  AND printf('%02X', action) = hex(actions)"
                    " LEFT JOIN decisions ON game = id GROUP BY id",
                    "");
}

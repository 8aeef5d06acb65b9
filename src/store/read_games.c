/* Reads the rows that games.c writes. */
#include <string.h>

#include "base/error.h"
#include "experiment/schedule.h"
#include "store/columns.h"
#include "store/games.h"
#include "store/sql.h"

static bool fail_game(const Store *store, int64_t id, GError **error)
{
    g_autofree char *cause = g_strdup_printf("game %lld cannot be read", (long long)id);

    return store_fail_damaged(store, cause, error);
}

typedef struct {
    const Store *store;
    Schedule *schedule; /* NULL for imported games */
    ResultVisitor visit;
    void *context;
} ResultReader;

/* Readers index their own arrays by table and block. */
static bool is_scheduled(const Schedule *schedule, const GameResult *result)
{
    if (schedule == NULL) {
        return result->table == 0 && result->id > 0 && result->block == result->id - 1;
    }
    if (result->id < 1 || result->id > schedule_game_count(schedule)) {
        return false;
    }

    ScheduledGame scheduled = schedule_scheduled_game(schedule, result->id);
    return scheduled.table == result->table && scheduled.block == result->block;
}

static bool read_result(sqlite3_stmt *row, void *context, GError **error)
{
    const ResultReader *reader = context;
    const Store *store = reader->store;
    GameResult result = {
        .id = sqlite3_column_int64(row, 0),
        .table = sqlite3_column_int(row, 1),
        .block = sqlite3_column_int64(row, 2),
        .ending = (Ending)sqlite3_column_int(row, 4),
        .digest = (uint32_t)sqlite3_column_int64(row, 5),
        .reviewed = sqlite3_column_int(row, 8),
        .coefficient_version = sqlite3_column_int(row, 11),
    };

    if ((unsigned)result.ending > ENDING_CUT_SHORT || !is_scheduled(reader->schedule, &result) ||
        !column_read_luck(store->game->simulator->seats, sql_text(row, 9), &result) ||
        !column_read_coefficients(store->game->simulator->seats, sql_text(row, 10), &result) ||
        !column_read_players(store, sql_text(row, 3), result.players) ||
        !column_read_tallies(store->game->simulator->seats, sql_text(row, 6), sql_text(row, 7),
                             &result.tallies)) {
        return fail_game(store, result.id, error);
    }
    reader->visit(&result, reader->context);
    return true;
}

static bool visit_results(const Store *store, int64_t first_id, int64_t last_id,
                          ResultVisitor visit, void *context, GError **error)
{
    g_autoptr(Schedule) schedule =
        store->revisions->len > 0 ? schedule_new(store->revisions) : NULL;
    ResultReader reader = {store, schedule, visit, context};

    return sql_each(store, read_result, &reader, error,
                    "SELECT id, table_id, block, players, ending, digest, tallies, patterns,"
                    " game NOT NULL, luck, coefficients, coefficient_version FROM games"
                    " LEFT JOIN reviews ON game = id"
                    " WHERE id BETWEEN ? AND ? ORDER BY id",
                    "ll", first_id, last_id);
}

bool store_each_result(const Store *store, int64_t first_id, ResultVisitor visit, void *context,
                       GError **error)
{
    return visit_results(store, first_id, G_MAXINT64, visit, context, error);
}

static void keep_result(const GameResult *result, void *kept)
{
    *(GameResult *)kept = *result;
}

bool store_read_result(const Store *store, int64_t id, GameResult *result, GError **error)
{
    result->id = 0;
    return visit_results(store, id, id, keep_result, result, error) &&
           (result->id != 0 ||
            fail_input(error, "%s holds no finished game %lld", store->path, (long long)id));
}

void stored_game_free(StoredGame *game)
{
    record_clear(&game->record);
    g_free(game->source);
    g_free(game);
}

typedef struct {
    const Store *store;
    int64_t id;
    StoredGame *game;
} GameReader;

static void *copy_blob(sqlite3_stmt *row, int column, size_t *size)
{
    *size = sqlite3_column_bytes(row, column);
    return g_memdup2(sqlite3_column_blob(row, column), *size);
}

/* NULL if they cannot be read. Reading them takes longer than the rest of a game, and most games
 * share them. */
static const void *find_rules(const Store *store, const char *text)
{
    void *rules = g_hash_table_lookup(store->known_rules, text);

    if (rules == NULL) {
        g_autoptr(json_t) options = json_loads(text, 0, NULL);
        g_autofree void *read = game_new_rules(store->game, NULL, NULL);

        if (json_is_object(options) &&
            options_read(store->game->rule_options, read, options, NULL)) {
            rules = g_steal_pointer(&read);
            g_hash_table_insert(store->known_rules, g_strdup(text), rules);
        }
    }
    return rules;
}

bool store_read_record(const Store *store, sqlite3_stmt *row, Record *record)
{
    const void *rules = find_rules(store, sql_text(row, 1));

    record->game = store->game;
    record->rules = g_memdup2(rules, MAX(store->game->simulator->rules_size, 1));
    record->start.seed = sqlite3_column_int64(row, 2);
    record->start.deal = sqlite3_column_int64(row, 3);
    record->start.position = copy_blob(row, 4, &record->start.position_size);
    record->actions = copy_blob(row, 5, &record->action_count);
    return rules != NULL;
}

static bool read_finished(sqlite3_stmt *row, void *context, GError **error)
{
    GameReader *reader = context;

    reader->game = g_new(StoredGame, 1);
    *reader->game = (StoredGame){.finished = true,
                                 .ending = (Ending)sqlite3_column_int(row, 6),
                                 .source = sql_copy_text(row, 7)};
    return ((unsigned)reader->game->ending <= ENDING_CUT_SHORT &&
            store_read_record(reader->store, row, &reader->game->record) &&
            column_read_players(reader->store, sql_text(row, 0), reader->game->players)) ||
           fail_game(reader->store, reader->id, error);
}

static bool read_waiting(sqlite3_stmt *row, void *context, GError **error)
{
    GameReader *reader = context;
    const Experiment *experiment = store_experiment(reader->store);
    g_autoptr(Schedule) schedule = experiment ? schedule_new(reader->store->revisions) : NULL;

    if (schedule == NULL || reader->id < 1 || reader->id > schedule_game_count(schedule)) {
        return fail_game(reader->store, reader->id, error);
    }
    reader->game = g_new0(StoredGame, 1);

    ScheduledGame scheduled = schedule_scheduled_game(schedule, reader->id);
    Record *record = &reader->game->record;
    record->game = experiment->game;
    record->rules = g_memdup2(experiment->rules, experiment->game->simulator->rules_size);
    record->start = game_deal(experiment->game, experiment->rules, experiment->seed, scheduled.deal,
                              g_malloc(MAX_DEALT_POSITION));
    record->actions = copy_blob(row, 0, &record->action_count);
    memcpy(reader->game->players, scheduled.players, sizeof scheduled.players);
    return true;
}

StoredGame *store_read_game(const Store *store, int64_t id, GError **error)
{
    GameReader reader = {store, id, NULL};
    bool read =
        sql_each(store, read_finished, &reader, error,
                 "SELECT players, rules, seed, deal, position, actions, ending, source FROM games"
                 " JOIN rulesets ON rulesets.id = ruleset WHERE games.id = ?",
                 "l", id) &&
        (reader.game != NULL ||
         sql_each(store, read_waiting, &reader, error,
                  "SELECT actions FROM waiting_games WHERE id = ?", "l", id));
    g_autoptr(StoredGame) game = reader.game;

    if (read && game == NULL) {
        fail_input(error, "%s holds no game %lld", store->path, (long long)id);
    }
    return read ? g_steal_pointer(&game) : NULL;
}

StoredGame *store_read_checked_game(const Store *store, int64_t id, GError **error)
{
    g_autoptr(StoredGame) game = store_read_game(store, id, error);
    g_autofree void *state =
        game != NULL ? record_replay(&game->record, game->record.action_count, NULL, NULL) : NULL;

    if (game != NULL && state == NULL) {
        fail_game(store, id, error);
    }
    return state != NULL ? g_steal_pointer(&game) : NULL;
}

bool store_count_games(const Store *store, GameCount *count, GError **error)
{
    return sql_each(store, sql_keep_integer, &count->finished, error, "SELECT count(*) FROM games",
                    "") &&
           sql_each(store, sql_keep_integer, &count->waiting, error,
                    "SELECT count(*) FROM waiting_games", "");
}

static bool read_id(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *id)
{
    return sql_keep_integer(row, id, NULL);
}

static const SqlList id_list = {sizeof(int64_t), read_id};

GArray *store_read_latest_ids(const Store *store, int most, GError **error)
{
    return sql_list(store, &id_list, error, "SELECT id FROM games ORDER BY id DESC LIMIT ?", "i",
                    most);
}

GArray *store_read_waiting_ids(const Store *store, int most, GError **error)
{
    return sql_list(store, &id_list, error, "SELECT id FROM waiting_games ORDER BY id LIMIT ?", "i",
                    most);
}

bool store_lacks_coefficients(const Store *store, bool *lacks, GError **error)
{
    int64_t found = 0;
    bool read = sql_each(store, sql_keep_integer, &found, error,
                         "SELECT EXISTS (SELECT 1 FROM reviews WHERE coefficients IS NULL)", "");

    *lacks = found != 0;
    return read;
}

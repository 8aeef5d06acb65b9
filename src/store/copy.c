#include "store/copy.h"

#include "store/calls.h"
#include "store/sql.h"

/* Rows go through this process, and not through ATTACH, so that any number of sources fit in one
 * transaction and each is read as of the moment it was opened. */
typedef struct {
    const Store *source;
    Store *target;
    const char *insert;
    GameClaim claim;
    void *context;
    int64_t call_offset; /* -1 if the source has no calls */
    double dollars_left_out;
} Copy;

/* Each query takes the offset of call numbers and a game. */
static const struct {
    const char *select, *insert;
} game_parts[] = {
    {"SELECT id + ?, game, seat, decision, step, attempt, player, model, request_hash, sent_at,"
     " reserved_usd FROM calls WHERE game = ?",
     "INSERT INTO calls VALUES (?,?,?,?,?,?,?,?,?,?,?)"},
    {"SELECT call + ?, result, used, status, cost_usd, seconds, input_tokens, cached_tokens,"
     " output_tokens, reasoning_tokens, model_version, problem"
     " FROM calls JOIN outcomes ON call = id WHERE game = ?",
     "INSERT INTO outcomes VALUES (?,?,?,?,?,?,?,?,?,?,?,?)"},
    {"SELECT call + ?, body FROM calls JOIN replies ON call = id WHERE game = ?",
     "INSERT INTO replies VALUES (?,?)"},
    {"SELECT * FROM decisions WHERE game = ?2",
     "INSERT INTO decisions VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"},
};

static bool copy_row(sqlite3_stmt *row, void *context, GError **error)
{
    const Copy *copy = context;

    return sql_execute(copy->target, error, copy->insert, "*", row);
}

static bool copy_rows(Copy copy, const char *select, const char *insert, GError **error)
{
    copy.insert = insert;
    return sql_each(copy.source, copy_row, &copy, error, select, "");
}

bool store_copy_experiment(const Store *source, Store *target, GError **error)
{
    Copy copy = {.source = source, .target = target};

    return store_create(target, source->game, NULL, error) &&
           copy_rows(copy, "SELECT created_at, program_version FROM run",
                     "UPDATE run SET created_at = ?, program_version = ?", error) &&
           copy_rows(copy, "SELECT * FROM revisions", "INSERT INTO revisions VALUES (?,?,?,?)",
                     error) &&
           copy_rows(copy, "SELECT * FROM players", "INSERT INTO players VALUES (?,?,?)", error) &&
           copy_rows(copy, "SELECT * FROM rulesets", "INSERT INTO rulesets VALUES (?,?)", error);
}

static bool copy_request(sqlite3_stmt *row, void *copy, GError **error)
{
    return store_add_request(((Copy *)copy)->target, sqlite3_column_int64(row, 0), sql_text(row, 1),
                             error);
}

static bool copy_calls(Copy *copy, int64_t game, GError **error)
{
    bool copied =
        sql_each(copy->source, copy_request, copy, error,
                 "SELECT call + ?, body FROM calls JOIN requests ON call = id WHERE game = ?", "ll",
                 copy->call_offset, game);

    for (size_t i = 0; copied && i < G_N_ELEMENTS(game_parts); i++) {
        copy->insert = game_parts[i].insert;
        copied = sql_each(copy->source, copy_row, copy, error, game_parts[i].select, "ll",
                          copy->call_offset, game);
    }
    return copied;
}

static bool copy_game(Copy *copy, sqlite3_stmt *row, bool finished, GError **error)
{
    int64_t id = sqlite3_column_int64(row, 0);

    if (!copy->claim(id, finished, copy->context)) {
        return sql_each(copy->source, sql_add_real, &copy->dollars_left_out, error,
                        "SELECT total(coalesce(cost_usd, reserved_usd))"
                        " FROM calls LEFT JOIN outcomes ON call = id WHERE game = ?",
                        "l", id);
    }
    copy->insert = finished ? "INSERT INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)"
                            : "INSERT INTO waiting_games VALUES (?,?)";
    return copy_row(row, copy, error) && (copy->call_offset < 0 || copy_calls(copy, id, error));
}

static bool copy_finished(sqlite3_stmt *row, void *copy, GError **error)
{
    return copy_game(copy, row, true, error);
}

static bool copy_waiting(sqlite3_stmt *row, void *copy, GError **error)
{
    return copy_game(copy, row, false, error);
}

bool store_copy_games(const Store *source, Store *target, GameClaim claim, void *context,
                      double *dollars_left_out, GError **error)
{
    Copy copy = {source, target, .claim = claim, .context = context, .call_offset = -1};
    int64_t calls = 0;
    bool copied =
        sql_each(source, sql_keep_integer, &calls, error, "SELECT max(id) FROM calls", "") &&
        (calls == 0 || sql_each(target, sql_keep_integer, &copy.call_offset, error,
                                "SELECT max(id) FROM calls", "")) &&
        sql_each(source, copy_finished, &copy, error, "SELECT * FROM games", "") &&
        sql_each(source, copy_waiting, &copy, error, "SELECT * FROM waiting_games", "");

    *dollars_left_out += copy.dollars_left_out;
    return copied;
}

#include "store/file/upgrade.h"

#include "base/assets.h"
#include "store/sql.h"

enum { TABLES_OF_FORMAT_1 = 18 };

/* A table, index or view of the present format. */
typedef struct {
    const char *type, *name;
    const char *definition; /* what follows CREATE and the type, starting with the name */
    const char *columns;    /* a list for a statement */
} SchemaItem;

typedef bool (*SchemaStep)(const Store *store, const SchemaItem *item, GError **error);

typedef struct {
    const Store *store;
    SchemaStep step;
} SchemaWalk;

static void append_results(GString *sql, const Game *game)
{
    g_string_append(sql, "CREATE VIEW results AS\n"
                         "SELECT games.id AS game, table_id, block, seats.key AS seat,"
                         " players.name AS player, ending");
    for (int i = 0; game->tallies->names[i] != NULL; i++) {
        g_string_append_printf(sql, ",\n       json_extract(seats.value, '$[%d]') AS \"%s\"", i,
                               game->tallies->names[i]);
    }
    g_string_append(sql, "\nFROM games, json_each(games.tallies) AS seats\n"
                         "JOIN players ON players.id ="
                         " json_extract(games.players, '$[' || seats.key || ']');\n");
}

static void append_patterns(GString *sql, const char *const *names)
{
    g_string_append(sql, "CREATE VIEW patterns AS\n"
                         "SELECT games.id AS game, seats.key AS seat, players.name AS player,"
                         " CASE found.value");
    for (int i = 0; names[i] != NULL; i++) {
        g_string_append_printf(sql, " WHEN %d THEN '%s'", i, names[i]);
    }
    g_string_append(sql, " END AS pattern\n"
                         "FROM games, json_each(games.patterns) AS seats,"
                         " json_each(seats.value) AS found\n"
                         "JOIN players ON players.id ="
                         " json_extract(games.players, '$[' || seats.key || ']');\n");
}

/* The views that give a game's tallies their names. The caller owns the result. */
static char *views_script(const Game *game)
{
    GString *sql = g_string_new(NULL);

    append_results(sql, game);
    if (game->tallies->pattern_names != NULL) {
        append_patterns(sql, game->tallies->pattern_names);
    }
    return g_string_free(sql, FALSE);
}

static bool set_version(const Store *store, GError **error)
{
    return sql_script_printf(store, error, "PRAGMA user_version = %d", FORMAT_VERSION);
}

bool upgrade_create(const Store *store, GError **error)
{
    g_autofree char *views = views_script(store->game);

    return set_version(store, error) &&
           sql_script(store, asset_get("store/schema.sql", NULL), error) &&
           sql_script(store, views, error);
}

static bool take_item(sqlite3_stmt *row, void *context, GError **error)
{
    const SchemaWalk *walk = context;
    SchemaItem item = {sql_text(row, 0), sql_text(row, 1), sql_text(row, 2), sql_text(row, 3)};

    return walk->step(walk->store, &item, error);
}

/* SQLite reads the schema for us, in a database in memory. */
static bool walk_schema(const Store *store, SchemaStep step, GError **error)
{
    Store model = {.path = store->path, .game = store->game, .lock = -1};
    bool walked = sql_connect(&model, ":memory:", error) && upgrade_create(&model, error) &&
                  sql_each(&model, take_item, &(SchemaWalk){store, step}, error,
                           "SELECT type, name, substr(sql, instr(sql, ' ' || name) + 1),"
                           " (SELECT group_concat('\"' || field.name || '\"')"
                           "  FROM pragma_table_info(item.name) AS field)"
                           " FROM sqlite_schema AS item WHERE sql NOT NULL ORDER BY rowid",
                           "");

    sql_disconnect(&model);
    return walked;
}

static bool is_a(const SchemaItem *item, const char *type)
{
    return g_str_equal(item->type, type);
}

static bool is_in(const Store *store, const char *schema, const SchemaItem *item)
{
    int64_t columns = 0;

    sql_each(store, sql_keep_integer, &columns, NULL,
             "SELECT count(*) FROM pragma_table_info(?, ?)", "tt", item->name, schema);
    return columns > 0;
}

/* The file's own views would look past the temporary ones. */
static bool present_item(const Store *store, const SchemaItem *item, GError **error)
{
    bool is_new = is_a(item, "table") && !is_in(store, "temp", item) && !is_in(store, "main", item);

    return !(is_new || is_a(item, "view")) ||
           sql_script_printf(store, error, "CREATE TEMP %s %s", item->type, item->definition);
}

bool upgrade_present(Store *store, GError **error)
{
    int64_t version = 0;
    int64_t tables = 0;
    int64_t is_probe = 0;

    if (!sql_each(store, sql_keep_integer, &version, error, "PRAGMA user_version", "")) {
        return false;
    }
    store->outdated = version < FORMAT_VERSION;
    if (!store->outdated) {
        return true;
    }
    /* A table that has been lost must not pass for one that is new, and empty. */
    return sql_each(store, sql_keep_integer, &tables, error,
                    "SELECT count(*) FROM sqlite_schema WHERE name IN ('run', 'revisions',"
                    " 'players', 'rulesets', 'games', 'waiting_games', 'calls', 'outcomes',"
                    " 'replies', 'base_requests', 'request_parts', 'decisions', 'reviews',"
                    " 'stretches', 'grades', 'positions', 'worlds', 'move_grades')",
                    "") &&
           (tables == TABLES_OF_FORMAT_1 ||
            store_fail_damaged(store, "a table is missing", error)) &&
           sql_script(store, asset_get("store/format_1.sql", NULL), error) &&
           sql_each(store, sql_keep_integer, &is_probe, error,
                    "SELECT EXISTS (SELECT 1 FROM positions)", "") &&
           (!is_probe || sql_script(store, asset_get("store/format_1_probe.sql", NULL), error)) &&
           walk_schema(store, present_item, error);
}

static bool fill_new_table(const Store *store, const SchemaItem *item, GError **error)
{
    return !is_a(item, "table") || !is_in(store, "temp", item) ||
           sql_script_printf(store, error,
                             "CREATE TABLE new_%s; INSERT INTO new_%s SELECT %s FROM temp.%s",
                             item->definition, item->name, item->columns, item->name);
}

static bool put_in_place(const Store *store, const SchemaItem *item, GError **error)
{
    g_autofree char *new_name = g_strconcat("new_", item->name, NULL);

    if (is_a(item, "table")) {
        return !is_in(store, "main", &(SchemaItem){.name = new_name}) ||
               sql_script_printf(store, error,
                                 "DROP TABLE IF EXISTS %s; ALTER TABLE %s RENAME TO %s", item->name,
                                 new_name, item->name);
    }
    return sql_script_printf(store, error, "DROP %s IF EXISTS %s; CREATE %s %s", item->type,
                             item->name, item->type, item->definition);
}

static bool drop_views(Store *store, GError **error)
{
    g_autofree char *drops = NULL;

    store->outdated = false;
    return sql_each(store, sql_keep_text, &drops, error,
                    "SELECT group_concat('DROP ' || type || ' temp.' || name, ';')"
                    " FROM temp.sqlite_schema WHERE type != 'index'",
                    "") &&
           sql_script(store, drops, error);
}

bool upgrade_rewrite(Store *store, GError **error)
{
    /* The pragma keeps a renaming from checking views, the user's too, while a table is away. */
    return !store->outdated ||
           (walk_schema(store, fill_new_table, error) && drop_views(store, error) &&
            sql_script(store, "PRAGMA legacy_alter_table = ON", error) &&
            walk_schema(store, put_in_place, error) && set_version(store, error));
}

bool upgrade_follow(Store *store, GError **error)
{
    int64_t version = 0;

    if (store->outdated &&
        !sql_each(store, sql_keep_integer, &version, error, "PRAGMA user_version", "")) {
        return false;
    }
    return version < FORMAT_VERSION ||
           (sql_script(store, "PRAGMA query_only = OFF", error) && drop_views(store, error) &&
            sql_script(store, "PRAGMA query_only = ON", error));
}

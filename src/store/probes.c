#include "store/probes.h"

#include <math.h>

#include "store/games.h"
#include "store/sql.h"

static bool add_position(Store *store, int id, const Position *position, GError **error)
{
    g_autofree char *bots = json_to_line(position->bots);
    int64_t ruleset = store_ruleset(store, position_record(position)->rules, error);
    bool added =
        ruleset >= 0 &&
        sql_execute(store, error, "INSERT INTO positions VALUES (?,?,?,?,?,?,nullif(?, -1),?)",
                    "itltlrit", id, position->label, position->family, bots, ruleset,
                    position->weight, position->played, position->played_by);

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

static bool is_sound(const Position *position, const Choice *choice)
{
    return position->weight > 0 && isfinite(position->weight) &&
           (position->played == NO_ACTION || (position->played == (Action)position->played &&
                                              choice_allows(choice, (Action)position->played)));
}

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
        position->weight = sqlite3_column_double(row, 9);
        position->played = sqlite3_column_int(row, 10);
        position->played_by = g_utf8_make_valid(sql_text(row, 11), -1);
        g_ptr_array_add(positions, position);
    }
    if (id >= 1 && id == positions->len && store_read_record(reader->store, row, &game->record)) {
        state = position_open(&game->record, REVEAL_NONE, &choice);
    }
    if (state == NULL || !is_sound(positions->pdata[id - 1], &choice)) {
        return store_fail_damaged(reader->store, "a position cannot be read", error);
    }
    position_add_record(positions->pdata[id - 1], &game->record);
    return true;
}

GPtrArray *store_read_positions(const Store *store, int count, GError **error)
{
    g_autoptr(GPtrArray) positions = position_list_new();

    return sql_each(store, read_position_record, &(Reader){store, positions}, error,
                    "SELECT positions.id, rules, seed, deal, start, actions, label, family, bots,"
                    " weight, coalesce(played, -1), played_by"
                    " FROM worlds JOIN positions ON positions.id = position"
                    " JOIN rulesets ON rulesets.id = ruleset ORDER BY position, world",
                    "") &&
                   ((int)positions->len == count ||
                    store_fail_damaged(store, "some of its positions are missing", error))
               ? g_steal_pointer(&positions)
               : NULL;
}

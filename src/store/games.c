#include "store/games.h"

#include <string.h>

#include "base/json_text.h"
#include "store/columns.h"
#include "store/sql.h"

enum { USUAL_TEXT_BYTES = 1000 };

static uint8_t *append_bytes(uint8_t *out, const void *bytes, size_t size)
{
    return size > 0 ? (uint8_t *)memcpy(out, bytes, size) + size : out;
}

GameRow *game_row_new(const GameResult *result, const Record *record)
{
    g_autoptr(GString) text = g_string_sized_new(USUAL_TEXT_BYTES);

    put_numbers(text, "", result->players, record->game->simulator->seats);

    size_t tallies = g_string_append_c(text, '\0')->len;
    column_write_counts(text, record->game, &result->tallies);

    size_t patterns = g_string_append_c(text, '\0')->len;
    column_write_patterns(text, record->game, &result->tallies);

    size_t text_size = text->len + 1;
    GameRow *row =
        g_malloc(sizeof *row + text_size + record->start.position_size + record->action_count);
    uint8_t *position = append_bytes((uint8_t *)(row + 1), text->str, text_size);
    uint8_t *actions = append_bytes(position, record->start.position, record->start.position_size);

    append_bytes(actions, record->actions, record->action_count);
    row->result = *result;
    row->result.digest = record_digest(record);
    row->start = record->start;
    row->start.position = position;
    row->actions = actions;
    row->action_count = record->action_count;
    row->players = (const char *)(row + 1);
    row->tallies = row->players + tallies;
    row->patterns = row->players + patterns;
    return row;
}

bool store_add_game(Store *store, const GameRow *row, int64_t ruleset, const char *source,
                    GError **error)
{
    const GameResult *result = &row->result;

    return sql_execute(store, error, "INSERT INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                       "liltilttlllbbt", result->id, result->table, result->block, row->players,
                       (int)result->ending, (int64_t)result->digest, row->tallies, row->patterns,
                       ruleset, (int64_t)row->start.seed, (int64_t)row->start.deal,
                       row->start.position, row->start.position_size, row->actions,
                       row->action_count, source);
}

bool store_set_coefficients(Store *store, const GameCoefficients *game, GError **error)
{
    g_autofree char *text = column_of_coefficients(store->game->simulator->seats, game->of);

    return sql_execute(store, error, "UPDATE reviews SET coefficients = ? WHERE game = ?", "tl",
                       text, game->id);
}

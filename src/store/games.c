#include "store/games.h"

#include <string.h>

#include "store/sql.h"

/* The JSON columns are lists of whole numbers, written here without a JSON library, which
 * would take longer than playing the game does. */

enum {
    NUMBER_SIZE = sizeof "-2147483648",
    TEXT_SIZE = MAX_SEATS * ((1 + MAX_TALLIES) * NUMBER_SIZE + MOST_OCCURRENCES * 3 + 8) + 16,
};

static char *write_number(char *out, int32_t number)
{
    char digits[NUMBER_SIZE];
    int count = 0;

    for (uint32_t rest = number < 0 ? -(uint32_t)number : (uint32_t)number; count == 0 || rest > 0;
         rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    if (number < 0) {
        *out++ = '-';
    }
    while (count > 0) {
        *out++ = digits[--count];
    }
    return out;
}

static char *write_list(char *out, const int32_t *numbers, int count)
{
    *out++ = '[';
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            *out++ = ',';
        }
        out = write_number(out, numbers[i]);
    }
    *out++ = ']';
    return out;
}

static int list_occurrences(const uint8_t *patterns, int32_t *numbers)
{
    int count = 0;

    for (int pattern = 0; pattern < MAX_PATTERNS; pattern++) {
        for (int i = 0; i < patterns[pattern] && count < MOST_OCCURRENCES; i++) {
            numbers[count++] = pattern;
        }
    }
    return count;
}

static char *write_tallies(char *out, const Game *game, const Tallies *tallies)
{
    int count = (int)g_strv_length((char **)game->tallies->names);

    for (int seat = 0; seat < game->simulator->seats; seat++) {
        *out++ = seat == 0 ? '[' : ',';
        out = write_list(out, tallies->counts[seat], count);
    }
    return stpcpy(out, "]");
}

static char *write_patterns(char *out, const Game *game, const Tallies *tallies)
{
    int32_t numbers[MOST_OCCURRENCES];

    for (int seat = 0; seat < game->simulator->seats; seat++) {
        *out++ = seat == 0 ? '[' : ',';
        out = write_list(out, numbers, list_occurrences(tallies->patterns[seat], numbers));
    }
    return stpcpy(out, "]");
}

static uint8_t *append_bytes(uint8_t *out, const void *bytes, size_t size)
{
    return size > 0 ? (uint8_t *)memcpy(out, bytes, size) + size : out;
}

GameRow *game_row_new(const GameResult *result, const Record *record)
{
    char text[TEXT_SIZE];
    char *tallies =
        stpcpy(write_list(text, result->players, record->game->simulator->seats), "") + 1;
    char *patterns = write_tallies(tallies, record->game, &result->tallies) + 1;
    size_t text_size = write_patterns(patterns, record->game, &result->tallies) + 1 - text;
    GameRow *row =
        g_malloc(sizeof *row + text_size + record->start.position_size + record->action_count);
    uint8_t *position = append_bytes((uint8_t *)(row + 1), text, text_size);
    uint8_t *actions = append_bytes(position, record->start.position, record->start.position_size);

    append_bytes(actions, record->actions, record->action_count);
    row->result = *result;
    row->result.digest = record_digest(record);
    row->start = record->start;
    row->start.position = position;
    row->actions = actions;
    row->action_count = record->action_count;
    row->players = (const char *)(row + 1);
    row->tallies = row->players + (tallies - text);
    row->patterns = row->players + (patterns - text);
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
    g_autoptr(GString) text = g_string_new(NULL);

    for (int metric = 0; metric < MAX_LUCK_METRICS; metric++) {
        for (int seat = 0; seat < store->game->simulator->seats; seat++) {
            char number[G_ASCII_DTOSTR_BUF_SIZE];

            g_string_append_printf(text, "%c%s", text->len == 0 ? '[' : ',',
                                   g_ascii_dtostr(number, sizeof number, game->of[metric][seat]));
        }
    }
    return sql_execute(store, error, "UPDATE reviews SET coefficients = ? || ']' WHERE game = ?",
                       "tl", text->str, game->id);
}

#include "store/games.h"

#include <string.h>

#include "base/json_text.h"
#include "store/sql.h"

/* The JSON columns are lists of whole numbers, written here without a JSON library, which
 * would take longer than playing the game does. */

enum { USUAL_TEXT_BYTES = 1000 };

/* Nearly all the counts are zero, so they are looked at eight at a time. */
static int list_occurrences(const uint8_t *patterns, int32_t *numbers)
{
    uint64_t counts;
    int count = 0;

    static_assert(MAX_PATTERNS % sizeof counts == 0);
    for (int first = 0; first < MAX_PATTERNS; first += sizeof counts) {
        memcpy(&counts, patterns + first, sizeof counts);
        for (counts = GUINT64_FROM_LE(counts); counts != 0 && count < MOST_OCCURRENCES;) {
            int place = __builtin_ctzll(counts) / CHAR_BIT;

            numbers[count++] = first + place;
            counts -= (uint64_t)1 << (CHAR_BIT * place);
        }
    }
    return count;
}

/* These two begin after a NUL that ends the column before, and return where. */
static size_t write_tallies(GString *out, const Game *game, const Tallies *tallies)
{
    size_t start = g_string_append_c(out, '\0')->len;
    int count = (int)g_strv_length((char **)game->tallies->names);

    for (int seat = 0; seat < game->simulator->seats; seat++) {
        put_numbers(out, seat == 0 ? "[" : ",", tallies->counts[seat], count);
    }
    put(out, "]");
    return start;
}

static size_t write_patterns(GString *out, const Game *game, const Tallies *tallies)
{
    size_t start = g_string_append_c(out, '\0')->len;
    int32_t numbers[MOST_OCCURRENCES];

    for (int seat = 0; seat < game->simulator->seats; seat++) {
        put_numbers(out, seat == 0 ? "[" : ",", numbers,
                    list_occurrences(tallies->patterns[seat], numbers));
    }
    put(out, "]");
    return start;
}

static uint8_t *append_bytes(uint8_t *out, const void *bytes, size_t size)
{
    return size > 0 ? (uint8_t *)memcpy(out, bytes, size) + size : out;
}

GameRow *game_row_new(const GameResult *result, const Record *record)
{
    g_autoptr(GString) text = g_string_sized_new(USUAL_TEXT_BYTES);

    put_numbers(text, "", result->players, record->game->simulator->seats);

    size_t tallies = write_tallies(text, record->game, &result->tallies);
    size_t patterns = write_patterns(text, record->game, &result->tallies);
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

#include "store/columns.h"

#include <math.h>

#include "base/json_text.h"

enum { MOST_OCCURRENCES = 1024 }; /* of patterns, for one seat in one game */

void column_write_counts(GString *out, const Game *game, const Tallies *tallies)
{
    int count = (int)g_strv_length((char **)game->tallies->names);

    for (int seat = 0; seat < game->simulator->seats; seat++) {
        put_numbers(out, seat == 0 ? "[" : ",", tallies->counts[seat], count);
    }
    put(out, "]");
}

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

void column_write_patterns(GString *out, const Game *game, const Tallies *tallies)
{
    int32_t numbers[MOST_OCCURRENCES];

    for (int seat = 0; seat < game->simulator->seats; seat++) {
        put_numbers(out, seat == 0 ? "[" : ",", numbers,
                    list_occurrences(tallies->patterns[seat], numbers));
    }
    put(out, "]");
}

char *column_of_luck(int seats, const GameResult *result)
{
    GString *text = g_string_new(NULL);

    for (int metric = 0; metric < MAX_LUCK_METRICS; metric++) {
        for (int seat = 0; seat < seats; seat++) {
            g_string_append_printf(text, "%c%.0f", text->len == 0 ? '[' : ',',
                                   result->luck[metric][seat] * LUCK_STEPS);
        }
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

char *column_of_coefficients(int seats, const double coefficients[MAX_LUCK_METRICS][MAX_SEATS])
{
    GString *text = g_string_new(NULL);

    for (int i = 0; i < MAX_LUCK_METRICS * seats; i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];

        put(text, i == 0 ? "[" : ",");
        put(text, g_ascii_dtostr(number, sizeof number, coefficients[i / seats][i % seats]));
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

/* Reads "[1,-2,3]" and moves past it. Returns the count, or -1 if it is malformed or too long. */
static int read_list(const char **text, int32_t *numbers, int most)
{
    const char *at = *text;
    int count = 0;

    if (*at++ != '[') {
        return -1;
    }
    while (*at != ']') {
        if (count == most || (count > 0 && *at++ != ',')) {
            return -1;
        }
        bool negative = *at == '-';
        const char *digits = at += negative;
        int32_t number = 0;

        for (; *at >= '0' && *at <= '9' && at - digits < 9; at++) {
            number = number * 10 + (*at - '0');
        }
        if (at == digits) {
            return -1;
        }
        numbers[count++] = negative ? -number : number;
    }
    *text = at + 1;
    return count;
}

bool column_read_players(const Store *store, const char *text, int players[MAX_SEATS])
{
    int seats = store->game->simulator->seats;
    bool valid = read_list(&text, players, MAX_SEATS) == seats;

    for (int seat = 0; valid && seat < seats; seat++) {
        valid = players[seat] >= 0 && players[seat] < (int)store->players->len;
    }
    return valid;
}

bool column_read_tallies(int seats, const char *counts, const char *patterns, Tallies *tallies)
{
    for (int seat = 0; seat < seats; seat++) {
        char separator = seat == 0 ? '[' : ',';
        int32_t numbers[MOST_OCCURRENCES];
        bool separated = *counts++ == separator;

        separated &= *patterns++ == separator;
        if (!separated ||
            read_list(&counts, tallies->counts[seat], MAX_TALLIES) < TALLY_FIRST_OWN ||
            (unsigned)tallies->counts[seat][TALLY_PLACEMENT] > (unsigned)seats) {
            return false;
        }
        int count = read_list(&patterns, numbers, MOST_OCCURRENCES);
        for (int i = 0; i < count; i++) {
            if ((unsigned)numbers[i] >= MAX_PATTERNS) {
                return false;
            }
            tallies->patterns[seat][numbers[i]]++;
        }
        if (count < 0) {
            return false;
        }
    }
    return true;
}

bool column_read_luck(int seats, const char *text, GameResult *result)
{
    int32_t steps[MAX_LUCK_METRICS * MAX_SEATS];

    result->has_luck = text[0] != '\0';
    if (!result->has_luck) {
        return true;
    }
    if (read_list(&text, steps, G_N_ELEMENTS(steps)) != MAX_LUCK_METRICS * seats) {
        return false;
    }
    for (int i = 0; i < MAX_LUCK_METRICS * seats; i++) {
        result->luck[i / seats][i % seats] = (double)steps[i] / LUCK_STEPS;
    }
    return true;
}

bool column_read_coefficients(int seats, const char *text, GameResult *result)
{
    result->has_coefficients = text[0] != '\0';
    for (int i = 0; result->has_coefficients && i < MAX_LUCK_METRICS * seats; i++) {
        char *end = NULL;

        if (*text++ != (i == 0 ? '[' : ',')) {
            return false;
        }
        double coefficient = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(coefficient)) {
            return false;
        }
        result->coefficients[i / seats][i % seats] = coefficient;
        text = end;
    }
    return true;
}

#include "games/othello/formats/ggf_text.h"

#include <string.h>

#include "base/terminal.h"

/* "F5", or "PA" for a pass. */
static void write_move(GString *out, Action action)
{
    const char *name = square_name(action);

    g_string_append_c(out, g_ascii_toupper(name[0]));
    g_string_append_c(out, g_ascii_toupper(name[1]));
}

int ggf_parse_move(const char *text)
{
    size_t length = strcspn(text, "/ \t\r\n");

    if ((length == 2 || length == 4) && g_ascii_strncasecmp(text, "pass", length) == 0) {
        return OTHELLO_PASS;
    }
    return length == 2 ? square_parse(text) : -1;
}

/* GGF has no escapes, and readers find a game by its line and its "(;" and ";)". */
static void write_name(GString *out, const char *tag, const char *name)
{
    const char *end = NULL;

    g_utf8_validate_len(name, strnlen(name, GGF_LONGEST_VALUE), &end);
    g_string_append(out, tag);
    for (; name < end; name = g_utf8_next_char(name)) {
        gunichar character = g_utf8_get_char(name);
        bool fits = strchr("[];\n", *name) == NULL && !terminal_is_control(character);

        g_string_append_unichar(out, fits ? character : '_');
    }
    g_string_append_c(out, ']');
}

static void write_result(GString *out, const OthelloTable *table, bool resigned)
{
    if (table->over) {
        g_string_append_printf(out, "RE[%+d.000]",
                               2 * othello_score(table, OTHELLO_BLACK) - SQUARE_COUNT);
    } else if (resigned) {
        g_string_append(out, table->mover == OTHELLO_BLACK ? "RE[-64.000:r]" : "RE[+64.000:r]");
    } else {
        g_string_append(out, "RE[?]");
    }
}

static void write_board(GString *out, Board board, int mover)
{
    static const char discs[] = {[OTHELLO_BLACK] = '*', [OTHELLO_WHITE] = 'O'};

    g_string_append(out, "BO[8 ");
    for (int square = 0; square < SQUARE_COUNT; square++) {
        Squares bit = square_bit(square);

        g_string_append_c(out, board.own & bit     ? discs[mover]
                               : board.other & bit ? discs[!mover]
                                                   : '-');
        if (square % 8 == 7) {
            g_string_append_c(out, ' ');
        }
    }
    g_string_append_c(out, discs[mover]);
    g_string_append_c(out, ']');
}

void ggf_write_game(GString *out, const OthelloTable *table, const char *const *names,
                    bool resigned)
{
    if (table->opening_length > 0) {
        g_string_append_printf(out, "(;GM[Othello]PC[" GGF_DEALT_PLACE "%d]",
                               table->opening_length);
    } else {
        g_string_append(out, "(;GM[Othello]PC[magure]");
    }
    write_name(out, "PB[", names[OTHELLO_BLACK]);
    write_name(out, "PW[", names[OTHELLO_WHITE]);
    write_result(out, table, resigned);
    g_string_append(out, "TY[8]");
    write_board(out, table->origin, table->first_mover);
    for (int i = 0; i < table->history_length; i++) {
        g_string_append(out,
                        (table->first_mover + i) % OTHELLO_SEATS == OTHELLO_BLACK ? "B[" : "W[");
        write_move(out, table->history[i]);
        g_string_append_c(out, ']');
    }
    g_string_append(out, ";)");
}

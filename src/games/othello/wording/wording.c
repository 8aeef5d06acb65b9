#include "games/wording.h"
#include "games/othello/game.h"

#include <string.h>

#include "games/othello/rules/simulator.h"
#include "games/othello/wording/facts.h"

enum { SIDE = 8, MIDGAME_EMPTIES = 40, ENDGAME_EMPTIES = 20 };

static char disc_at(const Choice *choice, int square)
{
    if (othello_discs(othello_table(choice), OTHELLO_BLACK) & square_bit(square)) {
        return 'B';
    }
    return othello_discs(othello_table(choice), OTHELLO_WHITE) & square_bit(square) ? 'W' : '.';
}

static void write_board(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases, GString *out)
{
    g_string_append(out, "  a b c d e f g h");
    for (int square = 0; square < SQUARE_COUNT; square++) {
        if (square % SIDE == 0) {
            g_string_append_c(out, '\n');
            g_string_append_c(out, '1' + square / SIDE);
        }
        g_string_append_c(out, ' ');
        g_string_append_c(out, disc_at(choice, square));
    }
}

static void write_side(const Choice *choice, const Phrases *phrases, GString *out)
{
    g_string_append(out, phrases_text(phrases, "side", othello_seat_name(choice->view.seat)));
}

static void write_move_number(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases,
                              GString *out)
{
    g_string_append_printf(out, "%d", othello_move_number(othello_table(choice)));
}

static void write_empties(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases, GString *out)
{
    g_string_append_printf(out, "%d", othello_empties(choice));
}

static void write_history(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases, GString *out)
{
    const OthelloTable *table = othello_table(choice);

    for (int i = 0; i < table->history_length; i++) {
        g_string_append(out, i > 0 ? " " : "");
        g_string_append(out, square_name(table->history[i]));
    }
}

static const char *find_phase(const Choice *choice)
{
    int empties = othello_empties(choice);

    if (empties > MIDGAME_EMPTIES) {
        return "opening";
    }
    return empties > ENDGAME_EMPTIES ? "midgame" : "endgame";
}

static json_t *make_state(const Choice *choice, bool whole)
{
    json_t *rows = whole ? json_array() : NULL;

    for (int row = 0; whole && row < SIDE; row++) {
        char discs[SIDE];

        for (int column = 0; column < SIDE; column++) {
            discs[column] = disc_at(choice, row * SIDE + column);
        }
        json_array_append_new(rows, json_stringn(discs, SIDE));
    }
    return json_pack("{so* ss si}", "board", rows, "current_player",
                     choice->view.seat == OTHELLO_BLACK ? "B" : "W", "move_number",
                     othello_move_number(othello_table(choice)));
}

static void name_move(G_GNUC_UNUSED const Choice *choice, Action action,
                      G_GNUC_UNUSED const Phrases *phrases, char name[MOVE_NAME_SIZE])
{
    g_strlcpy(name, square_name(action), MOVE_NAME_SIZE);
}

/* Column then row, as in "d3", "D-3" or "d 3". */
static int read_move(const Choice *choice, const char *text)
{
    g_autofree char *move = wording_fold(text);
    size_t length = strlen(move);

    if (g_str_equal(move, "pass") || g_str_equal(move, "パス")) {
        return MOVE_ILLEGAL;
    }
    if (length == 3 && (move[1] == '-' || move[1] == ' ')) {
        move[1] = move[--length];
    }
    if (length != 2 || !g_ascii_isalpha(move[0]) || !g_ascii_isdigit(move[1])) {
        return MOVE_UNREADABLE;
    }
    int square = square_parse(move);
    return square >= 0 && (othello_table(choice)->moves & square_bit(square)) ? square
                                                                              : MOVE_ILLEGAL;
}

static const Field fields[] = {
    {"board", write_board},     {"side", write_side},       {"move_number", write_move_number},
    {"empties", write_empties}, {"history", write_history}, {0},
};

const Wording othello_wording = {
    .folder = "games/othello/wording",
    .fields = fields,
    .essential_field = "board",
    .phase = find_phase,
    .state = make_state,
    .state_for_models = true,
    .name_move = name_move,
    .read_move = read_move,
    .forfeits = true,
    .facts = othello_fact_names,
    .find_facts = othello_find_facts,
    .viewpoints = (const char *const[]){"corners", "mobility", "stability", "discs", NULL},
};

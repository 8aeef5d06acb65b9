/* Othello's prompts, facts and spellings. */
#include <string.h>

#include "games/othello/rules/simulator.h"
#include "games/record.h"
#include "games/wording.h"
#include "players/seating.h"
#include "support/files.h"

extern const Game othello_game;

/* An independent Othello on the grid of letters that a prompt shows. */
typedef struct {
    char cells[8][8];
} Grid;

static char cell(const Grid *grid, int row, int column)
{
    return row >= 0 && row < 8 && column >= 0 && column < 8 ? grid->cells[row][column] : '#';
}

static int play(Grid *grid, int row, int column, char own)
{
    char other = own == 'B' ? 'W' : 'B';
    int flips = 0;

    for (int way = 0; cell(grid, row, column) == '.' && way < 9; way++) {
        int down = way / 3 - 1;
        int across = way % 3 - 1;
        int run = 1;

        while (cell(grid, row + run * down, column + run * across) == other) {
            run++;
        }
        bool closed = cell(grid, row + run * down, column + run * across) == own;
        for (int step = 1; closed && step < run; step++, flips++) {
            grid->cells[row + step * down][column + step * across] = own;
        }
    }
    if (flips > 0) {
        grid->cells[row][column] = own;
    }
    return flips;
}

static bool is_corner(int row, int column)
{
    return row % 7 == 0 && column % 7 == 0;
}

static int count_moves(const Grid *grid, char own, bool corners_only)
{
    int count = 0;

    for (int square = 0; square < 64; square++) {
        Grid copy = *grid;

        count += (!corners_only || is_corner(square / 8, square % 8)) &&
                 play(&copy, square / 8, square % 8, own) > 0;
    }
    return count;
}

static bool borders_empty(const Grid *grid, int row, int column, bool corners_only)
{
    bool found = false;

    for (int way = 0; way < 9; way++) {
        int r = row + way / 3 - 1;
        int c = column + way % 3 - 1;

        found |= way != 4 && cell(grid, r, c) == '.' && (!corners_only || is_corner(r, c));
    }
    return found;
}

typedef struct {
    const char *name;
    bool corner, opens_corner, beside_corner, quiet;
    int mobility, flips;
} Judged;

static Judged judge(const Grid *grid, const char *name, char own)
{
    int row = name[1] - '1';
    int column = name[0] - 'a';
    char other = own == 'B' ? 'W' : 'B';
    Grid after = *grid;
    Judged move = {.name = name, .quiet = true, .flips = play(&after, row, column, own)};

    g_assert_cmpint(move.flips, >, 0);
    move.corner = is_corner(row, column);
    move.opens_corner = count_moves(&after, other, true) > 0;
    move.beside_corner = borders_empty(grid, row, column, true);
    move.mobility = count_moves(&after, own, false) - count_moves(&after, other, false);
    for (int square = 0; square < 64; square++) {
        int r = square / 8;
        int c = square % 8;

        move.quiet &= !(grid->cells[r][c] == other && after.cells[r][c] == own &&
                        borders_empty(&after, r, c, false));
    }
    return move;
}

static const char *yes_no(bool holds)
{
    return holds ? "yes" : "no";
}

static void assert_row(const Judged *moves, int count, const Judged *move, const json_t *facts)
{
    bool best = true;
    bool fewest = true;
    bool most = true;

    for (int i = 0; i < count; i++) {
        best &= moves[i].mobility <= move->mobility;
        fewest &= moves[i].flips >= move->flips;
        most &= moves[i].flips <= move->flips;
    }
    g_autofree char *row = g_strdup_printf(
        "corner=%s, opens_corner=%s, beside_corner=%s, best_mobility=%s, quiet=%s, "
        "fewest_flips=%s, most_flips=%s",
        yes_no(move->corner), yes_no(move->opens_corner), yes_no(move->beside_corner), yes_no(best),
        yes_no(move->quiet), yes_no(fewest), yes_no(most));
    g_assert_cmpstr(json_string_value(json_object_get(facts, move->name)), ==, row);
}

static json_t *preview_body(const char *spec, const void *state, int seat)
{
    g_autoptr(Player) player = seat_player(&othello_game, "%s", spec);
    g_autofree char *text = previewed_bodies(&othello_game, player, state, seat);

    return json_loads(text, 0, NULL);
}

static Grid read_grid(const char *prompt)
{
    g_auto(GStrv) lines = g_strsplit(prompt, "\n", -1);
    Grid grid;

    g_assert_cmpstr(lines[0], ==, "  a b c d e f g h");
    for (int square = 0; square < 64; square++) {
        g_assert_cmpint(lines[1 + square / 8][0], ==, '1' + square / 8);
        grid.cells[square / 8][square % 8] = lines[1 + square / 8][2 + 2 * (square % 8)];
    }
    return grid;
}

static void check_position(const void *state, int seat, G_GNUC_UNUSED void *context)
{
    g_autoptr(json_t) chat = preview_body("{'model': 'openai/m'}", state, seat);
    g_autoptr(json_t) jev = preview_body(
        "{'model': 'typesafe/jev', 'method': 'strategy', 'facts': ['corner', 'opens_corner', "
        "'beside_corner', 'best_mobility', 'quiet', 'fewest_flips', 'most_flips']}",
        state, seat);
    const char *prompt, *side, *phase;
    json_t *rows, *legal, *facts;
    int number;
    int empties = 0;
    Judged moves[MAX_LEGAL_ACTIONS];

    g_assert_cmpint(json_unpack(chat, "{s[{}{ss}]}", "messages", "content", &prompt), ==, 0);
    g_assert_cmpint(json_unpack(jev, "{s{so ss si so ss so}}", "state", "board", &rows,
                                "current_player", &side, "move_number", &number, "legal_moves",
                                &legal, "phase", &phase, "facts", &facts),
                    ==, 0);
    Grid grid = read_grid(prompt);
    for (int square = 0; square < 64; square++) {
        char disc = grid.cells[square / 8][square % 8];

        g_assert_cmpint(json_string_value(json_array_get(rows, square / 8))[square % 8], ==, disc);
        g_assert_cmpint(disc == 'B', ==, othello_discs(state, OTHELLO_BLACK) >> square & 1);
        g_assert_cmpint(disc == 'W', ==, othello_discs(state, OTHELLO_WHITE) >> square & 1);
        empties += disc == '.';
    }
    g_assert_cmpstr(side, ==, seat == OTHELLO_BLACK ? "B" : "W");
    g_assert_nonnull(strstr(prompt, seat == OTHELLO_BLACK ? "You play Black" : "You play White"));
    g_assert_cmpint(number, ==, 61 - empties);
    g_assert_cmpstr(phase, ==, empties >= 41 ? "opening" : empties >= 21 ? "midgame" : "endgame");

    int count = count_moves(&grid, *side, false);
    g_assert_cmpint(json_array_size(legal), ==, count);
    for (int i = 0; i < count; i++) {
        moves[i] = judge(&grid, json_string_value(json_array_get(legal, i)), *side);
    }
    for (int i = 0; i < count; i++) {
        assert_row(moves, count, &moves[i], facts);
    }
}

static void test_facts_follow_from_the_prompt(void)
{
    each_decision(&othello_game, 3, 1, check_position, NULL);
}

typedef struct {
    const char *name;
    int action;
    const char *spellings; /* between bars */
} Row;

static const Row rows[] = {
    {"legal", 19, "d3|D3|ｄ３|Ｄ３| d3 |\"d3\"|`d3`|**D3**|d3.|「d3」|d-3|D 3|[d3]"},
    {"illegal", MOVE_ILLEGAL, "a1|d4|i9|d9|pass|パス"},
    {"unreadable", MOVE_UNREADABLE, "|d|3|d33|d3 c4|d3 or c4|I play d3|not d3|d3?|43|\xff|--3"},
};

static void test_reads(gconstpointer data)
{
    const Row *row = data;
    g_auto(GStrv) spellings = g_strsplit(row->spellings, "|", -1);
    OthelloTable table;
    Choice choice;

    othello_simulator.start(&table, &(OthelloRules){OTHELLO_OPENINGS_NONE}, &(Start){0}, NULL);
    choice_init(&choice, &othello_simulator, &table, OTHELLO_BLACK, REVEAL_NONE);
    for (char **spelling = spellings; *spelling != NULL; spelling++) {
        if (wording_read_move(othello_game.wording, &choice, *spelling) != row->action) {
            g_test_fail_printf("\"%s\" was misread", *spelling);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/othello/wording/facts-follow-from-the-prompt",
                    test_facts_follow_from_the_prompt);
    add_test_rows("/othello/wording/moves", rows, test_reads);
    return g_test_run();
}

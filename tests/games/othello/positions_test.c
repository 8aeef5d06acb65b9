#include <string.h>

#include "base/error.h"
#include "games/othello/formats/positions.h"
#include "games/othello/rules/simulator.h"
#include "support/files.h"

/* The board after f5 d6 c3, in three parts. */
#define TOP "------------------X--------XX---"
#define BOTTOM "---OXX-----O-------------------"
#define BOARD TOP BOTTOM "-"

/* After these, Black must pass. */
#define BEFORE_PASS "d3c3b3b2f5a3a1c1"

typedef struct {
    const char *name;
    const char *text;
    const char *expected;
} Case;

/* Each text holds the same positions as the plain one beside it. */
static const Case spellings[] = {
    {"obf", BOARD " O;", "f5d6c3"},
    {"obf-with-scores", BOARD " O; D3:+0; G5:-4;\n", "f5d6c3"},
    {"obf-bare", BOARD "o", "f5d6c3"},
    {"obf-named-side", BOARD "\tWhite to move", "f5d6c3"},
    {"obf-other-marks", "........ ........ ..b..... ...**... ...wBx.. ...W.... ........ ........ w",
     "f5d6c3"},
    {"obf-quoted", "\"" BOARD " O\"", "f5d6c3"},
    {"windows",
     "\xef\xbb\xbf"
     "F5D6C3\r\n\r\nf5\r\n",
     "f5d6c3\nf5"},
    {"old-mac", "f5d6\rf5\r", "f5d6\nf5"},
    {"comments", "% caf\xe9\n# more\n  f5d6c3 % the tiger\n", "f5d6c3"},
    {"separators", "f5, d6 - c3;", "f5d6c3"},
    {"full-width", "ｆ５　ｄ６\u00a0Ｃ３", "f5d6c3"},
    {"numbered", "1. F5 D6 2. C3\n1. F5", "f5d6c3\nf5"},
    {"numbered-by-move", "1.f5\n2.d6\n3.c3\n", "f5d6c3"},
    {"numbered-by-pair", "1. F5 D6\n2. C3 D3\n3. C4\n", "f5d6c3d3c4"},
    {"pgn",
     "[Event \"a\"]\n[Result \"*\"]\n\n1. F5 D6\n2. C3 D3\nC4 *\n\n[Event \"b\"]\n1. "
     "F5\n33-31\nf5d6",
     "f5d6c3d3c4\nf5\nf5d6"},
    {"passes", BEFORE_PASS " pass e3\n" BEFORE_PASS "PAe3\n" BEFORE_PASS "@@e3",
     BEFORE_PASS "e3\n" BEFORE_PASS "e3\n" BEFORE_PASS "e3"},
    {"mixed", "f5\n" BOARD " O\nf5d6", "f5\nf5d6c3\nf5d6"},
};

static void test_spelling(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) read = othello_read_positions(row->text, strlen(row->text), &error);
    g_autoptr(GArray) plain = othello_read_positions(row->expected, strlen(row->expected), NULL);

    g_assert_no_error(error);
    g_assert_cmpuint(read->len, ==, plain->len);
    for (guint i = 0; i < read->len; i++) {
        const WrittenPosition *a = &g_array_index(read, WrittenPosition, i);
        const WrittenPosition *b = &g_array_index(plain, WrittenPosition, i);

        g_assert_cmpmem(&a->board, sizeof a->board, &b->board, sizeof b->board);
        g_assert_cmpint(a->mover, ==, b->mover);
    }
}

static const Case rejections[] = {
    {"empty", "% nothing\n", "holds no position"},
    {"off-board", "f5\r\n\r\nf5 j9", "line 3: \"j9\" is not a square (a1 to h8)"},
    {"half-a-move", "f5d", "line 1: \"d\" is not a square"},
    {"stray-digit", "f5d66c3", "line 1: \"6c3\" is not a square"},
    {"occupied", "f5f5", "line 1: move 2: f5 is occupied"},
    {"no-flips", "a1", "line 1: move 1: a1 flips no discs for black"},
    {"needless-pass", "f5 pa", "line 1: move 2: white passes but has a move"},
    {"after-the-end", "e6f4e3f6g5d6e7f5c5a1", "line 1: move 10: a1 comes after the end"},
    {"short-board", TOP BOTTOM " O;", "line 1: a board has 64 squares and then the side to move"},
    {"long-board", BOARD "X O;", "line 1: a board has 64 squares and then the side to move"},
    {"no-side", BOARD ";", "line 1: a board has 64 squares and then the side to move"},
    {"diagram", "--------\n--------\n", "line 1: a board has 64 squares and then the side to move"},
    {"bad-mark", TOP "?" BOTTOM " O", "line 1: \"?---OXX-----\" is neither a move"},
    {"prose", "positions to solve\nf5", "line 1: \"positions\" is neither a move"},
    {"pgn-set-up", "[FEN \"8/8\"]\n1. f5", "line 1: a PGN game must begin at the first position"},
};

static void test_rejection(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GError) error = NULL;

    g_assert_null(othello_read_positions(row->text, strlen(row->text), &error));
    g_assert_error(error, MAGURE_ERROR, MAGURE_ERROR_INPUT);
    g_autofree char *start = g_strndup(error->message, strlen(row->expected));

    g_assert_cmpstr(start, ==, row->expected);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/othello/positions/reads", spellings, test_spelling);
    add_test_rows("/othello/positions/rejects", rejections, test_rejection);
    return g_test_run();
}

#include <stdlib.h>
#include <string.h>

#include "games/othello/boards.h"
#include "games/othello/openings.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/search.h"
#include "games/othello/search/searcher.h"
#include "games/othello/tallies.h"
#include "games/record.h"
#include "games/registry.h"
#include "support/files.h"

static const OthelloRules balanced = {OTHELLO_OPENINGS_BALANCED};

/* The shortest game: Black takes every disc. */
static const char wipe_out[] = "e6f4e3f6g5d6e7f5c5";

static Record record_of(const char *moves, Action actions[OTHELLO_MOST_ACTIONS])
{
    size_t count = strlen(moves) / 2;

    for (size_t i = 0; i < count; i++) {
        actions[i] = square_parse(moves + 2 * i);
    }
    return (Record){registry_find("othello", NULL), &balanced, {0}, actions, count};
}

static Squares walk_flips(Board board, int square)
{
    Squares flips = 0;

    for (int way = 0; way < 9; way++) {
        int x = square % 8 + way % 3 - 1;
        int y = square / 8 + way / 3 - 1;

        for (Squares run = 0; x >= 0 && x < 8 && y >= 0 && y < 8;
             x += way % 3 - 1, y += way / 3 - 1) {
            Squares here = square_bit(8 * y + x);

            if ((board.other & here) == 0) {
                flips |= (board.own & here) != 0 ? run : 0;
                break;
            }
            run |= here;
        }
    }
    return flips;
}

static void test_flips_match_a_walk_over_the_board(void)
{
    Rng rng = rng_new(1);

    for (int i = 0; i < 2000; i++) {
        Board board = scattered_board(&rng, 1 + i % 40);
        Squares moves = 0;

        for (Squares empties = board_empties(board); empties != 0;) {
            int square = squares_pop(&empties);
            Squares flips = walk_flips(board, square);

            g_assert_cmphex(board_flips(board, square), ==, flips);
            moves |= flips != 0 ? square_bit(square) : 0;
        }
        g_assert_cmphex(board_moves(board), ==, moves);
    }
}

static uint64_t simulator_perft(const OthelloTable *table, int depth)
{
    if (depth == 0 || othello_simulator.to_act(table) == 0) {
        return 1;
    }
    Action legal[MAX_LEGAL_ACTIONS];
    uint64_t total = 0;

    for (int i = othello_simulator.legal(table, table->mover, legal) - 1; i >= 0; i--) {
        OthelloTable next = *table;

        othello_simulator.apply(&next, next.mover, legal[i], NULL);
        total += simulator_perft(&next, depth - 1);
    }
    return total;
}

/* Passes begin at ply 9, and finished games count from ply 10. */
static void test_perft(void)
{
    static const uint64_t counts[] = {1,    4,     12,     56,      244,     1396,
                                      8200, 55092, 390216, 3005288, 24571284};
    OthelloTable table;

    othello_simulator.start(&table, &balanced, &(Start){0}, NULL);
    g_assert_cmpuint(simulator_perft(&table, 7), ==, counts[7]);
    g_assert_cmpuint(searcher_kernels()[0]->perft(board_initial(), 10), ==, counts[10]);
    for (const Kernel *const *kernel = searcher_kernels(); *kernel != NULL; kernel++) {
        for (int depth = 0; depth <= 9; depth++) {
            g_assert_cmpuint((*kernel)->perft(board_initial(), depth), ==, counts[depth]);
        }
    }
}

static void test_simulator_and_kernels_agree_on_passes_and_endings(void)
{
    Rng rng = rng_new(2);

    for (int i = 0; i < 200; i++) {
        Board board = scattered_board(&rng, i % 8);
        uint8_t position[OTHELLO_BOARD_POSITION_SIZE];
        OthelloTable table;

        othello_board_position(board, i % 2, position);
        g_assert_true(othello_simulator.start(&table, &balanced,
                                              &(Start){0, 0, position, sizeof position}, NULL));
        g_assert_cmphex(othello_discs(&table, i % 2), ==, board.own);
        for (const Kernel *const *kernel = searcher_kernels(); *kernel != NULL; kernel++) {
            g_assert_cmpuint((*kernel)->perft(board, 6), ==, simulator_perft(&table, 6));
        }
    }
}

static void test_empty_squares_go_to_the_winner(void)
{
    Action actions[OTHELLO_MOST_ACTIONS];
    Record record = record_of(wipe_out, actions);
    Tallies tallies;

    g_assert_true(record_tally(&record, &tallies, NULL));
    g_assert_cmpmem(tallies.counts[OTHELLO_BLACK], 5 * sizeof(int32_t),
                    ((int32_t[]){1, 64, 1, 0, 0}), 5 * sizeof(int32_t));
    g_assert_cmpmem(tallies.counts[OTHELLO_WHITE], 5 * sizeof(int32_t),
                    ((int32_t[]){2, 0, 0, 0, 1}), 5 * sizeof(int32_t));
}

static Tallies tally_from(Board board, const char *moves)
{
    Action actions[OTHELLO_MOST_ACTIONS];
    uint8_t position[OTHELLO_BOARD_POSITION_SIZE];
    Record record = record_of(moves, actions);
    Tallies tallies;

    othello_board_position(board, OTHELLO_WHITE, position);
    record.start = (Start){0, 0, position, sizeof position};
    g_assert_true(record_tally(&record, &tallies, NULL));
    return tallies;
}

static void test_a_board_that_starts_finished_can_be_a_draw(void)
{
    Tallies tallies = tally_from((Board){square_bit(0), square_bit(63)}, "");

    for (int seat = 0; seat < OTHELLO_SEATS; seat++) {
        g_assert_cmpint(tallies.counts[seat][TALLY_PLACEMENT], ==, 1);
        g_assert_cmpint(tallies.counts[seat][TALLY_SCORE], ==, 32);
        g_assert_cmpint(tallies.counts[seat][OTHELLO_TALLY_DRAWS], ==, 1);
    }
}

static void test_corners_count_only_where_there_is_a_choice(void)
{
    const Board forced = {.own = 0x04, .other = 0x02};
    const Board open = {.own = 0x04, .other = 0x0a};
    Tallies taken = tally_from(open, "a1");
    Tallies missed = tally_from(open, "e1");

    g_assert_cmpint(taken.counts[OTHELLO_WHITE][OTHELLO_TALLY_CORNERS_AVAILABLE], ==, 1);
    g_assert_cmpint(taken.counts[OTHELLO_WHITE][OTHELLO_TALLY_CORNERS_TAKEN], ==, 1);
    g_assert_cmpint(missed.counts[OTHELLO_WHITE][OTHELLO_TALLY_CORNERS_AVAILABLE], ==, 1);
    g_assert_cmpint(missed.counts[OTHELLO_WHITE][OTHELLO_TALLY_CORNERS_TAKEN], ==, 0);
    g_assert_cmpint(tally_from(forced, "a1").counts[OTHELLO_WHITE][OTHELLO_TALLY_CORNERS_AVAILABLE],
                    ==, 0);
}

static void test_damaged_positions_are_refused(void)
{
    static const struct {
        uint8_t bytes[OTHELLO_BOARD_POSITION_SIZE];
        size_t size;
    } damaged[] = {
        {{9}, 1},
        {{OTHELLO_POSITION_OPENING, 0}, 2},
        {{OTHELLO_POSITION_OPENING, 200}, 2},
        {{OTHELLO_POSITION_OPENING, OTHELLO_PASS}, 2},
        {{OTHELLO_POSITION_BOARD}, 17},
        {{OTHELLO_POSITION_BOARD, 2}, 18},
        {{OTHELLO_POSITION_BOARD, 0, 1, [10] = 1}, 18},
    };
    OthelloTable table;

    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_assert_false(othello_simulator.start(
            &table, &balanced, &(Start){0, 0, damaged[i].bytes, damaged[i].size}, NULL));
    }
}

static Board dealt_board(const OthelloRules *rules, uint64_t seed, uint64_t deal)
{
    uint8_t position[MAX_DEALT_POSITION];
    Start start = game_deal(registry_find("othello", NULL), rules, seed, deal, position);
    OthelloTable table;

    g_assert_true(othello_simulator.start(&table, rules, &start, NULL));
    g_assert_cmpint(table.opening_length, ==,
                    rules->openings == OTHELLO_OPENINGS_NONE ? 0 : OPENING_MOVES);
    return table.board;
}

static void test_openings_do_not_repeat_until_all_are_used(void)
{
    for (uint64_t first = 0; first <= OPENING_COUNT; first += OPENING_COUNT) {
        g_autoptr(GHashTable) seen =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

        for (uint64_t deal = first; deal < first + OPENING_COUNT; deal++) {
            Board board = board_canonical(dealt_board(&balanced, 7, deal));

            g_assert_true(g_hash_table_add(seen, g_bytes_new(&board, sizeof board)));
        }
    }
}

static void test_openings_are_even_and_follow_the_seed(void)
{
    int shared = 0;

    for (int deal = 0; deal < 40; deal++) {
        Board board = dealt_board(&balanced, 1, deal);

        g_assert_cmpint(abs(search_score(board, 4)), <=, 3 * EVAL_DISC);
        shared += board_equal(board, dealt_board(&balanced, 2, deal));
    }
    g_assert_cmpint(shared, <=, 1);
    g_assert_true(
        board_equal(dealt_board(&(OthelloRules){OTHELLO_OPENINGS_NONE}, 1, 5), board_initial()));
}

static void test_greedy_picks_among_the_largest_flips(void)
{
    /* a1 and h1 flip two discs each, and c3 one. */
    const Board board = {.own = 0x18 | square_bit(16), .other = 0x66 | square_bit(17)};
    const Bot *greedy = game_find_bot(registry_find("othello", NULL), "greedy", NULL);
    OthelloTable table = {.board = board, .moves = board_moves(board)};
    Rng rng = rng_new(3);
    Squares chosen = 0;
    Choice choice;

    choice_init(&choice, &othello_simulator, &table, OTHELLO_BLACK, REVEAL_NONE);
    g_assert_cmpint(choice.legal_count, ==, 3);
    for (int i = 0; i < 30; i++) {
        chosen |= square_bit(greedy->choose(NULL, &choice, &rng));
    }
    g_assert_cmphex(chosen, ==, 0x81);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/othello/rules/flips", test_flips_match_a_walk_over_the_board);
    g_test_add_func("/othello/rules/perft", test_perft);
    g_test_add_func("/othello/rules/passes",
                    test_simulator_and_kernels_agree_on_passes_and_endings);
    g_test_add_func("/othello/rules/damaged", test_damaged_positions_are_refused);
    g_test_add_func("/othello/tallies/wipe-out", test_empty_squares_go_to_the_winner);
    g_test_add_func("/othello/tallies/draw", test_a_board_that_starts_finished_can_be_a_draw);
    g_test_add_func("/othello/tallies/corners", test_corners_count_only_where_there_is_a_choice);
    g_test_add_func("/othello/openings/distinct", test_openings_do_not_repeat_until_all_are_used);
    g_test_add_func("/othello/openings/even", test_openings_are_even_and_follow_the_seed);
    g_test_add_func("/othello/bots/greedy", test_greedy_picks_among_the_largest_flips);
    return g_test_run();
}

/* Grades against the listed score of every move in the FFO problems (`-m thorough` adds 20 to 39),
 * and the kinds of mistake. */
#include "games/judge.h"
#include "games/othello/rules/simulator.h"
#include "games/position.h"
#include "games/registry.h"
#include "support/files.h"
#include "support/played_game.h"

/* Returns how many moves the line lists. */
static int check_problem(const Position *position, const char *line)
{
    const Record *record = position_record(position);
    g_auto(GStrv) parts = g_strsplit(line, "; ", -1);
    int count = (int)g_strv_length(parts) - 1;
    Action moves[MAX_LEGAL_ACTIONS] = {0};
    int scores[MAX_LEGAL_ACTIONS] = {0};
    Grade grades[MAX_LEGAL_ACTIONS];

    for (int i = 0; i < count; i++) {
        moves[i] = square_parse(parts[i + 1]);
        scores[i] = (int)g_ascii_strtoll(parts[i + 1] + strlen("A1:"), NULL, 10);
    }
    judge_moves(record, &(ReviewSettings){.exact_from = 30}, moves, count, grades);
    for (int i = 0; i < count; i++) {
        g_assert_true(grades[i].exact);
        g_assert_cmpfloat(grades[i].loss, ==, scores[0] - scores[i]);
        grade_clear(&grades[i]);
    }
    return count;
}

static void check_file(const char *name, int listed_moves)
{
    const Game *game = registry_find("othello", NULL);
    g_autofree char *path = shared_data(name);
    g_autofree char *contents = NULL;

    if (path == NULL) {
        return;
    }
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));

    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autoptr(GPtrArray) positions = position_list_new();
    g_auto(GStrv) lines = g_strsplit(contents, "\n", -1);
    int checked = 0;

    g_assert_true(
        game->position_parser->read(game, rules, contents, strlen(contents), 0, positions, NULL));
    for (guint i = 0; i < positions->len; i++) {
        g_autoptr(GString) line = g_string_new(lines[i]);

        /* A slip in problem 31, where Edax also finds -32. */
        if (i == 31 - 20 && strstr(name, "20-39") != NULL) {
            g_string_replace(line, "G1:-30", "G1:-32", 1);
        }
        checked += check_problem(positions->pdata[i], line->str);
    }
    g_assert_cmpint(checked, ==, listed_moves);
}

static void test_first_problems(void)
{
    check_file("othello/ffo/fforum-1-19.obf", 145);
}

static void test_later_problems(void)
{
    check_file("othello/ffo/fforum-20-39.obf", 182);
}

static bool is_corner(Action move)
{
    return (square_bit(move) & SQUARES_CORNERS) != 0;
}

static void check_kind(Board board, const Valuation *valuation, const MoveValue *value)
{
    const char *name = square_name(value->move);
    bool beside_a_corner =
        (squares_neighbours(SQUARES_CORNERS & board_empties(board)) & square_bit(value->move)) != 0;
    bool on_an_edge = strchr("ah", name[0]) != NULL || strchr("18", name[1]) != NULL;

    g_assert_cmpint(g_str_equal(value->kind, "corner_missed"), ==,
                    is_corner(valuation->best) && !is_corner(value->move));
    if (g_str_equal(value->kind, "corner_given")) {
        g_assert_cmpuint(board_moves(board_play(board, value->move)) & SQUARES_CORNERS, !=, 0);
    } else if (g_str_has_suffix(value->kind, "_square")) {
        g_assert_true(beside_a_corner);
        g_assert_cmpstr(value->kind, ==, on_an_edge ? "c_square" : "x_square");
    } else if (g_str_equal(value->kind, "parity") ||
               g_str_equal(value->kind, "miscounted_ending")) {
        g_assert_true(valuation->exact);
    }
}

static void check_kinds(const Game *game, uint64_t deal, GHashTable *seen)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autoptr(PlayedGame) played = played_game_new(game, rules, deal, 2, G_MAXUINT);
    Record before = played->game.record;

    while (before.action_count-- > 0) {
        g_autofree OthelloTable *table = record_replay(&before, before.action_count, NULL, NULL);
        Valuation valuation = {};

        if (squares_count(table->moves) > 1 &&
            (before.action_count > 36 || before.action_count % 6 == 0)) {
            judge_position(&before, &(ReviewSettings){.exact_from = 12}, &valuation);
        }
        for (const MoveValue *value = valuation.moves; value < valuation.moves + valuation.count;
             value++) {
            g_assert_cmpint(value->kind != NULL, ==, value->loss > 0);
            if (value->kind != NULL) {
                check_kind(table->board, &valuation, value);
                g_hash_table_add(seen, (char *)value->kind);
            }
        }
    }
}

static void test_every_loss_has_a_kind_that_fits(void)
{
    const Game *game = registry_find("othello", NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (uint64_t deal = 0; deal < 3; deal++) {
        check_kinds(game, deal, seen);
    }
    g_assert_cmpuint(g_hash_table_size(seen), ==, g_strv_length((char **)game->judge->kinds));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/grades/ffo-1-19", test_first_problems);
    g_test_add_func("/grades/kinds", test_every_loss_has_a_kind_that_fits);
    if (g_test_thorough()) {
        g_test_add_func("/grades/ffo-20-39", test_later_problems);
    }
    return g_test_run();
}

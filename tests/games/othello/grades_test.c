/* Grades against the listed score of every move in the FFO problems. `-m thorough` adds 20 to 39.
 */
#include "games/judge.h"
#include "games/othello/rules/board.h"
#include "games/position.h"
#include "games/registry.h"
#include "support/files.h"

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

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/grades/ffo-1-19", test_first_problems);
    if (g_test_thorough()) {
        g_test_add_func("/grades/ffo-20-39", test_later_problems);
    }
    return g_test_run();
}

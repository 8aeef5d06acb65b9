/* Records as other tools and sites write them. The files in records/ stand for one kind each. */
#include "support/cli.h"
#include "support/files.h"
#include "support/run_file.h"

#define SCORES                                                                                     \
    "SELECT group_concat(score, ' ') FROM (SELECT score FROM results ORDER BY game, seat)"
#define PLAYERS                                                                                    \
    "SELECT group_concat(player || ' ' || score, ', ') FROM (SELECT * FROM results ORDER BY seat)"
#define ENDING "SELECT ending FROM games"

typedef struct {
    const char *name, *file;
    const char *pattern, *replacement; /* an edit of the file, if any */
    const char *query;                 /* NULL if the record is refused */
    const char *expected;              /* the query's answer, or a part of the reason */
} Case;

static const Case cases[] = {
    {"west-round", "majsoul-west-round.json", .query = SCORES, "39400 22600 13100 24900"},
    {"west-round-rules", "majsoul-west-round.json",
     .query = "SELECT rules ->> 'oka', rules ->> 'target_points', rules ->> 'uma' FROM rulesets",
     "0|30000|[15,5,-5,-15]"},
    {"last-hands-without-result", "majsoul-west-round.json", ",\"sc\":.*\\]", "",
     "SELECT DISTINCT ending, placement FROM results", "2|0"},
    {"last-hand-only", "majsoul-west-round.json", "\\[\\[7,0,0.*(\\[\\[8,0,0)", "\\1", ENDING, "2"},
    {"unpaid-stick", "majsoul-unpaid-stick.json", .query = ENDING, "2"},
    {"unpaid-stick-kept", "majsoul-unpaid-stick.json", "21500", "22500", NULL,
     "scores at the deal"},
    {"overpaid", "majsoul-unpaid-stick.json", "3600,", "4600,", NULL, "payments: the record has"},
    {"akochan", "akochan-ura-key.mjson", .query = "SELECT rules ->> 'ura_dora' FROM rulesets", "1"},
    {"no-ura", "no-ura-rules.json", .query = "SELECT rules ->> 'ura_dora' FROM rulesets", "0"},
    {"ura-left-out", "no-ura-rules.json", "赤ドラ", "裏ドラ", NULL, "leaves out the ura dora"},
    {"pgn", "comment.pgn", .query = PLAYERS, "Ann 25, Bob 39"},
    {"sgf", "game.sgf", .query = PLAYERS, "Ann 25, Bob 39"},
    {"csv", "games.csv", .query = SCORES, "25 39"},
    {"json", "othello-quest.json", .query = PLAYERS, "Ann 25, Bob 39"},
    {"board-then-moves", "board-then-moves.txt", .query = SCORES, "25 39"},
    {"resigned", "resigned.pgn", .query = PLAYERS, "Ann 64, Bob 0"},
};

static void test_case(gconstpointer data)
{
    const Case *row = data;
    g_autofree char *path = g_strconcat(SOURCE_DIR "/tests/cli/records/", row->file, NULL);
    g_autofree char *text = NULL;
    g_autoptr(GRegex) regex = g_regex_new(row->pattern != NULL ? row->pattern : "^", 0, 0, NULL);

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autofree char *edited =
        g_regex_replace(regex, text, -1, 0, row->pattern != NULL ? row->replacement : "", 0, NULL);
    g_assert_true(row->pattern == NULL || !g_str_equal(edited, text));
    scratch_enter();
    scratch_write("record", edited);
    if (row->query == NULL) {
        expect_magure(2, row->expected, "import record --out run.db");
        return;
    }
    expect_magure(0, NULL, "import record --out run.db");
    run_file_assert("run.db", row->query, row->expected);

    g_autofree char *ending = run_file_query("run.db", ENDING);
    expect_magure(0, NULL, "export run.db --format %s --out out",
                  strstr(text, "\"log\"") != NULL      ? "tenhou6"
                  : strstr(text, "start_game") != NULL ? "mjai"
                                                       : "ggf");
    expect_magure(0, NULL, "import out --out back.db");
    run_file_assert("back.db", ENDING, ending);
}

static void test_archive(void)
{
    scratch_enter();
    scratch_write("games.xlsx", "PK\3\4");
    expect_magure(2, "save the sheet as CSV", "import games.xlsx --out run.db");
}

static void test_escaped_emoji_in_experiment(void)
{
    scratch_enter();
    scratch_write("e.json", "{\"game\": \"othello\", \"games\": 2,\n \"players\": "
                            "{\"a\\ud83d\\uDE00\": \"random\", \"b\": \"greedy\"}}");
    expect_magure(0, NULL, "run e.json --out run.db");
    run_file_assert("run.db", "SELECT min(player) FROM results", "a\U0001F600");
    scratch_write("e.yaml", "game: othello\nname: \"\\ud83d\"\n");
    expect_magure(2, "e.yaml:2: this escape is no whole character", "plan e.yaml");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/import-dialects", cases, test_case);
    g_test_add_func("/import-dialects/archive", test_archive);
    g_test_add_func("/import-dialects/escaped-emoji", test_escaped_emoji_in_experiment);
    return g_test_run();
}

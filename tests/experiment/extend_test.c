#include "base/error.h"
#include "experiment/texts.h"
#include "support/cli.h"
#include "support/files.h"

#define OTHELLO "game: othello\n"
#define MAHJONG "game: mahjong\n"
#define AB "players: {a: greedy, b: random}\n"
#define BA "players: {b: random, a: greedy}\n"
#define ABC "players: {a: greedy, b: random, c: random}\n"
#define MODEL(settings) OTHELLO "players: {a: {model: openai/m, " settings "}, b: random}\n"

typedef struct {
    const char *name, *stored, *wanted, *expected;
} Change;

static Experiment *extend(const Change *change, GError **error)
{
    g_autoptr(Experiment) stored = experiment_from_text(change->stored);
    g_autoptr(Experiment) wanted = experiment_from_text(change->wanted);

    return experiment_extend(stored, wanted, error);
}

static const Change refused[] = {
    {"game", OTHELLO AB, MAHJONG AB, "game: othello -> mahjong"},
    {"seed-and-pairing", OTHELLO AB, OTHELLO AB "seed: 2\npairing: none\n",
     "\n  seed: 1 -> 2\n  pairing: \"blocks\" -> \"none\""},
    {"rules", OTHELLO AB, OTHELLO AB "openings: none\n", "rules.openings: "},
    {"primary", MAHJONG AB, MAHJONG AB "primary: score\n", "primary: \"placement\" -> \"score\""},
    {"margin", MAHJONG AB, MAHJONG AB "margin: 0.3\n", " -> 0.3"},
    {"field", OTHELLO ABC, OTHELLO ABC "field: a\n", "field: unset -> a"},
    {"player", OTHELLO AB, OTHELLO "players: {a: random, b: random}\n", "players.a"},
    {"lower-cap", MODEL("max_tokens: 900"), MODEL("max_tokens: 800"), "max_tokens: 900 -> 800"},
    {"removed-player", OTHELLO ABC, OTHELLO AB, "players.c: removed"},
    {"removed-table", OTHELLO ABC, OTHELLO ABC "tables: [[a, b], [a, c]]\n",
     "table [b, c]: removed"},
    {"other-filler", MAHJONG AB, MAHJONG BA, "table [a, b, b, b]: removed"},
    {"other-fixed-seats", OTHELLO AB "seats: fixed\n", OTHELLO BA "seats: fixed\n",
     "table [a, b]: removed"},
    {"removed-comparison", OTHELLO ABC, OTHELLO ABC "comparisons: [[a, b], [c, a]]\n",
     "comparison [b, c]: removed"},
    {"late-comparison", OTHELLO ABC "comparisons: [[a, b], [a, c]]\n", OTHELLO ABC,
     "comparison [b, c]: added after its games began"},
};

static void test_refuses(gconstpointer data)
{
    const Change *change = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) joined = extend(change, &error);

    g_assert_null(joined);
    g_assert_error(error, MAGURE_ERROR, MAGURE_ERROR_INPUT);
    assert_contains(error->message, change->expected);
}

static const Change allowed[] = {
    {"reordered", OTHELLO AB, OTHELLO BA, "[a, b] | a:b"},
    {"higher-limits", MODEL("max_tokens: 900, timeout: 5"), MODEL("max_tokens: 990, timeout: 9"),
     "[a, b] | a:b"},
    {"player-in-front", OTHELLO AB, OTHELLO "players: {c: random, a: greedy, b: random}\n",
     "[a, b] [c, a] [c, b] | a:b c:a c:b"},
    {"player-at-a-filled-table", MAHJONG AB, MAHJONG ABC,
     "[a, b, b, b] [a, b, c, c] | a:b a:c b:c"},
    {"player-against-the-field", OTHELLO AB "field: b\n", OTHELLO ABC "field: b\n",
     "[a, b] [c, b] | a:b a:c c:b"},
    {"table", OTHELLO ABC "tables: [[a, b]]\n", OTHELLO ABC "tables: [[c, b], [b, a]]\n",
     "[a, b] [c, b] | a:b a:c b:c"},
    {"unseated-player-dropped", OTHELLO ABC "tables: [[a, b]]\n", OTHELLO AB, "[a, b] | a:b"},
    {"fifth-player",
     MAHJONG "players: {a: random, b: random, c: random, d: random}\ncomparisons: []\n",
     MAHJONG
     "players: {a: random, b: random, c: random, d: random, e: random}\ncomparisons: [[e, a]]\n",
     "[a, b, c, d] [b, c, d, e] [c, d, e, a] [d, e, a, b] [e, a, b, c] | e:a"},
};

/* The same file, given once more, must then change nothing. */
static void test_allows(gconstpointer data)
{
    const Change *change = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) joined = extend(change, &error);

    g_assert_no_error(error);
    assert_lineup(joined, change->expected);

    g_autoptr(Experiment) wanted = experiment_from_text(change->wanted);
    g_autoptr(Experiment) again = experiment_extend(joined, wanted, &error);
    g_assert_no_error(error);
    assert_same_experiment(joined, again);
    for (guint i = 0; i < wanted->players->len; i++) {
        int place = experiment_find_player(joined, experiment_player_name(wanted, (int)i), NULL);
        g_autoptr(json_t) asked_for = player_to_json(wanted->players->pdata[i]);
        g_autoptr(json_t) kept = player_to_json(joined->players->pdata[place]);

        g_assert_true(json_equal(asked_for, kept));
    }
}

typedef struct {
    const char *name, *wanted;
    int games;
    double budget;
    int concurrency;
} Amounts;

static const Amounts amounts[] = {
    {"more", OTHELLO AB "games: 60\nbudget: 9\nconcurrency: 3\nstop: decided\n", 60, 9, 3},
    {"less", OTHELLO AB "games: 10\nbudget: 1\n", 40, 1, 0},
    {"unsaid", OTHELLO AB "games: auto\n", 40, 2, 0},
};

static void test_amounts(gconstpointer data)
{
    const Amounts *row = data;
    Change change = {.stored = OTHELLO AB "games: 40\nbudget: 2\nconcurrency: 8\n", row->wanted};
    g_autoptr(Experiment) joined = extend(&change, NULL);

    g_assert_cmpint(joined->games, ==, row->games);
    g_assert_cmpfloat(joined->budget, ==, row->budget);
    g_assert_cmpint(joined->concurrency, ==, row->concurrency);
}

static const char *retry_of(const Experiment *experiment)
{
    g_autoptr(json_t) settings = player_to_json(experiment->players->pdata[0]);

    return g_intern_string(json_string_value(json_object_get(settings, "retry")));
}

/* A command tries its experiment on one file after another, and may then start a new one. */
static void test_only_the_result_keeps_stored_defaults(void)
{
    g_autoptr(Experiment) stored = experiment_from_text(MODEL("retry: same"));
    g_autoptr(Experiment) wanted = experiment_from_text(MODEL("timeout: 9"));
    g_autoptr(Experiment) joined = experiment_extend(stored, wanted, NULL);

    g_assert_cmpstr(retry_of(joined), ==, "same");
    g_assert_cmpstr(retry_of(wanted), ==, "explain");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/extend/refuses", refused, test_refuses);
    add_test_rows("/extend/allows", allowed, test_allows);
    add_test_rows("/extend/amounts", amounts, test_amounts);
    g_test_add_func("/extend/stored-defaults", test_only_the_result_keeps_stored_defaults);
    return g_test_run();
}

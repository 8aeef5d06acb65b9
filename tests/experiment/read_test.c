#include <math.h>

#include "base/error.h"
#include "experiment/texts.h"
#include "support/cli.h"
#include "support/files.h"

#define OTHELLO "game: othello\n"
#define MAHJONG "game: mahjong\n"
#define TWO "players: [greedy, random]\n"
#define ABC "players: {a: greedy, b: random, c: random}\n"

typedef struct {
    const char *name, *text, *expected;
    const char *overrides;
} Case;

static const Case rejections[] = {
    {"empty", "# nothing\n", .expected = "x.yaml:1: the file is empty"},
    {"list", "- game: othello\n", .expected = "x.yaml:1: there are no keys"},
    {"no-game", TWO, .expected = "x.yaml:1: no game is named"},
    {"misspelt-game-key", TWO "gmae: othello\n",
     .expected = "x.yaml:2: unknown key \"gmae\"; did you mean \"game\"?"},
    {"misspelt-game", TWO "game: otello\n",
     .expected = "x.yaml:2: unknown game \"otello\"; did you mean \"othello\"?"},
    {"misspelt-key", OTHELLO TWO "\nbugdet: 4\n",
     .expected = "x.yaml:4: unknown key \"bugdet\"; did you mean \"budget\"?"},
    {"other-games-rule", MAHJONG TWO "openings: none\n", .expected = "x.yaml:3: unknown key"},
    {"misspelt-rule", OTHELLO TWO "rules:\n  opening: none\n",
     .expected = "x.yaml:4: unknown rule \"opening\"; did you mean \"openings\"?"},
    {"misspelt-preset", MAHJONG TWO "rules: tenho-east\n",
     .expected = "x.yaml:3: unknown preset \"tenho-east\"; did you mean \"tenhou-east\"?"},
    {"rule-twice", OTHELLO TWO "rules: {openings: none}\nopenings: none\n",
     .expected = "x.yaml:4: openings is also given under rules"},
    {"misspelt-metric", MAHJONG TWO "primary: placment\n",
     .expected = "x.yaml:3: unknown metric \"placment\"; did you mean \"placement\"?"},
    {"no-games", OTHELLO TWO "games: 0\n", .expected = "x.yaml:3: games must be a whole number"},
    {"decimal-comma", OTHELLO TWO "budget: 2,50\n",
     .expected = "x.yaml:3: budget must be a number"},
    {"no-value", OTHELLO "seed:\n" TWO, .expected = "x.yaml:2: seed needs a value"},
    {"no-players", OTHELLO "players:\n", .expected = "x.yaml:2: there are no players"},
    {"players-in-a-line", OTHELLO "players: greedy, random\n",
     .expected = "x.yaml:2: players must be a list"},
    {"misspelt-bot", OTHELLO "players:\n  - random\n  - gredy\n",
     .expected = "x.yaml:4: player \"gredy\": unknown bot \"gredy\"; did you mean \"greedy\"?"},
    {"player-key", OTHELLO "players:\n  a:\n    bot: random\n    revael: all\n",
     .expected = "x.yaml:5: player \"a\": unknown key \"revael\"; did you mean \"reveal\"?"},
    {"router-cycle",
     OTHELLO "players:\n  a: {first: b, then: greedy}\n  b: {first: a, then: greedy}\n",
     .expected = "x.yaml:4: player \"a\": "},
    {"misspelt-part", OTHELLO "players:\n  r:\n    first: typesafe/jev-1.14.0\n    then: gredy\n",
     .expected = "x.yaml:5: player \"r\": "},
    {"absent-template", OTHELLO "players:\n  a:\n    model: openai/m\n    template_file: no.txt\n",
     .expected = "x.yaml:5: player \"a\": ./no.txt: cannot be read"},
    {"control-in-name", OTHELLO "players: {\"a\\e\": random}\n",
     .expected = "x.yaml:2: a player's name has"},
    {"misspelt-seat", OTHELLO "players: {alice: random}\ntables:\n- - alice\n  - alcie\n",
     .expected = "x.yaml:5: unknown player \"alcie\"; did you mean \"alice\"?"},
    {"crowded-table", OTHELLO ABC "tables: [[a, b, c]]\n",
     .expected = "x.yaml:3: a table is a list"},
    {"flat-tables", OTHELLO ABC "tables: [a, b]\n", .expected = "x.yaml:3: a table is a list"},
    {"same-table", OTHELLO ABC "tables:\n- [a, b]\n- [b, a]\n",
     .expected = "x.yaml:5: this is table 1 again"},
    {"field-and-tables", OTHELLO ABC "field: a\ntables: [[a, b]]\n",
     .expected = "x.yaml:3: give either field or tables"},
    {"lone-field", OTHELLO "players: [greedy]\nfield: greedy\n",
     .expected = "x.yaml:3: no other player"},
    {"never-meet", OTHELLO ABC "tables: [[a, b]]\ncomparisons: [[a, c]]\n",
     .expected = "x.yaml:4: \"a\" and \"c\" cannot be compared"},
    {"compared-twice", OTHELLO ABC "comparisons:\n- [a, b]\n- [b, a]\n",
     .expected = "x.yaml:5: \"b\" and \"a\" are compared twice"},
    {"nothing-to-decide", OTHELLO "players: [greedy]\nstop: decided\n",
     .expected = "x.yaml:3: stop: decided needs two players"},
    {"nothing-to-choose", OTHELLO "players: [greedy]\nfield: random\nstop: best\n",
     .expected = "x.yaml:4: stop: best needs two players"},
    {"race-of-strangers", OTHELLO ABC "stop: best\ncomparisons: [[a, b], [a, c]]\n",
     .expected = "x.yaml:3: stop: best needs every two players compared, and \"b\" and \"c\""},
    {"retired-maybe", OTHELLO "players:\n  a:\n    bot: random\n    retired: soon\n",
     .expected = "x.yaml:5: player \"a\": retired must be"},
    {"each-of-nothing", OTHELLO "players:\n  a: random\n  s: {bot: search, depth: {each: 3}}\n",
     .expected = "x.yaml:4: each takes a list"},
    {"each-repeats", OTHELLO "players:\n  s: {bot: search, depth: {each: [1, 1]}}\n",
     .expected = "x.yaml:3: each takes a list of different"},
    {"each-bad-value", OTHELLO "players:\n  a: random\n  s: {bot: search, depth: {each: [1, x]}}\n",
     .expected = "x.yaml:4: player \"s-x\": depth must be"},
    {"each-takes-a-name", OTHELLO "players:\n  s: {each: [random]}\n  S_random: greedy\n",
     .expected = "x.yaml:4: with each written out, two players are called"},
    {"each-too-many",
     OTHELLO "players:\n  s: {a: &n {each: [1, 2, 3, 4, 5, 6, 7, 8, 9]}, b: *n, c: *n, d: *n}\n",
     .expected = "x.yaml:3: more than 64 players"},
    {"each-then-a-bad-table",
     OTHELLO "players: {s: {each: [random, greedy]}}\ntables:\n- [s, search]\n- [s, nobody]\n",
     .expected = "x.yaml:5: unknown player"},
    {"repeated-key", OTHELLO "games: 2\n" TWO "Games: 4\n",
     .expected = "x.yaml:4: \"Games\" is already given on line 2"},
    {"repeated-player", OTHELLO "players:\n  a: random\n  a: greedy\n",
     .expected = "x.yaml:4: \"a\" is already given on line 3"},
    {"two-documents", OTHELLO TWO "---\n" OTHELLO TWO, .expected = "x.yaml:3: a second document"},
    {"tab", OTHELLO "players:\n\ta: random\n", .expected = "x.yaml:3: a tab is not allowed"},
    {"later-tab", OTHELLO "players:\n  a: random\n\tb: random\n",
     .expected = "x.yaml:4: a tab is not allowed"},
    {"no-space", OTHELLO "games:4\n" TWO, .expected = "x.yaml:2: expected \"key: value\""},
    {"no-break-space", "game:\u00a0othello\n" TWO,
     .expected = "x.yaml:1: this line has a no-break"},
    {"wide-colon", OTHELLO "games：4\n" TWO,
     .expected = "x.yaml:2: this line has a full-width colon"},
    {"code-fence", "```yaml\n" OTHELLO TWO "```\n",
     .expected = "x.yaml:1: text cannot start with `"},
    {"unclosed", OTHELLO "players: [greedy, random\ngames: 4\n", .expected = "starts on line 2"},
    {"shift-jis", OTHELLO TWO "# \x96\x83\x90\x9d\n",
     .expected = "x.yaml:3: invalid leading UTF-8"},
    {"nul", OTHELLO "players: [\"a\\0b\"]\n", .expected = "x.yaml:2: text cannot hold a NUL"},
    {"tag", OTHELLO "players: !include p.yaml\n", .expected = "x.yaml:2: the tag !include"},
    {"own-alias", OTHELLO "players: &p [*p]\n", .expected = "x.yaml:2: *p refers to no complete"},
    {"alias-bomb",
     "a: &a [x,x,x,x,x,x,x,x,x,x]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a,*a,*a]\n"
     "c: &c [*b,*b,*b,*b,*b,*b,*b,*b,*b,*b]\nd: &d [*c,*c,*c,*c,*c,*c,*c,*c,*c,*c]\n"
     "e: &e [*d,*d,*d,*d,*d,*d,*d,*d,*d,*d]\n",
     .expected = "x.yaml:5: more than 100000 values"},
    {"nesting", "a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[",
     .expected = "x.yaml:1: nested more than 32"},
    {"flag", OTHELLO TWO, "--games: games must be a whole number", "{\"games\": \"many\"}"},
    {"other-games-flag", MAHJONG TWO, "--openings: unknown key", "{\"openings\": \"none\"}"},
};

static void test_rejects(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) experiment = experiment_try_text(row->text, row->overrides, &error);

    g_assert_null(experiment);
    g_assert_error(error, MAGURE_ERROR, MAGURE_ERROR_INPUT);
    assert_contains(error->message, row->expected);
}

static void test_too_large(void)
{
    g_autofree char *text = g_strnfill((1 << 20) + 1, '#');

    test_rejects(&(Case){.text = text, .expected = "x.yaml: larger than the limit of 1.0"});
}

#define CLEAN OTHELLO "games: 2000\nbudget: 2.5\nopenings: none\nplayers: {a: random, b: random}\n"

static const Case spellings[] = {
    {"bom-crlf", .text =
                     "\xef\xbb\xbfgame: othello\r\ngames: 2000\r\nbudget: 2.5\r\nopenings: none\r\n"
                     "players:\r\n  a: random\r\n  b: random\r\n"},
    {"letter-case", .text = "Game: OTHELLO\nGAMES: 2000\nBudget: 2.5\nRules: {Openings: None}\n"
                            "Players: {a: {Bot: Random}, b: RANDOM}\nTables: [[A, B]]\n"},
    {"numbers", .text = OTHELLO "games: 1,999\nbudget: $2.50\nopenings: none\n"
                                "players: {a: random, b: random}\n"},
    {"markers", .text = "%YAML 1.1\n---\n" CLEAN "---\n"},
    {"alias", .text = OTHELLO "games: 2000\nbudget: 2.5\nopenings: none\n"
                              "players: {a: &r {bot: random}, b: *r}\n"},
    {"merge", .text = OTHELLO "<<: [{games: 2000, budget: 9}, {games: 4, openings: none}]\n"
                              "Budget: 2.5\nplayers: {a: &r {bot: random}, b: {<<: *r}}\n"},
    {"json", .text =
                 "{\"game\": \"othello\", \"games\": 2000, \"budget\": 2.5, \"openings\": \"none\","
                 "\"players\": {\"a\": \"random\", \"b\": {\"bot\": \"random\"}}}"},
    {"flags", OTHELLO "games: 8\nrules: {openings: balanced}\nplayers: {a: random, b: random}\n",
     .overrides = "{\"games\": \"2000\", \"budget\": \"2.5\", \"openings\": \"none\"}"},
};

static void test_spelling_changes_nothing(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) clean = experiment_from_text(CLEAN);
    g_autoptr(Experiment) other = experiment_try_text(row->text, row->overrides, &error);

    g_assert_no_error(error);
    g_assert_cmpint(other->games, ==, 2000);
    assert_same_experiment(clean, other);
}

static const Case lineups[] = {
    {"every-pair", OTHELLO ABC, .expected = "[a, b] [a, c] [b, c] | a:b a:c b:c"},
    {"last-fills", MAHJONG ABC, .expected = "[a, b, c, c] | a:b a:c b:c"},
    {"one-fills", MAHJONG "players: [GREEDY]\n", .expected = "[greedy, greedy, greedy, greedy] |"},
    {"repeats-are-numbered", OTHELLO "players: [greedy, Greedy]\n",
     .expected = "[greedy, greedy-2] | greedy:greedy-2"},
    {"name-is-the-bot", OTHELLO "players:\n  greedy:\n  random:\n",
     .expected = "[greedy, random] | greedy:random"},
    {"field", MAHJONG ABC "field: a\n", .expected = "[b, a, a, a] [c, a, a, a] | b:a c:a b:c"},
    {"undeclared-field", OTHELLO "players: {a: random}\nfield: Greedy\n",
     .expected = "[a, greedy] | a:greedy"},
    {"twin-tables", OTHELLO ABC "tables: [[a, greedy], [greedy, b]]\n",
     .expected = "[a, greedy] [greedy, b] | a:b a:greedy b:greedy"},
    {"router-parts", OTHELLO "players: {r: {first: J, then: greedy}, j: typesafe/jev-1.14.0}\n",
     .expected = "[r, j] | r:j"},
    {"each", OTHELLO "players: {s: {bot: search, depth: {each: [1, 2]}}}\n",
     .expected = "[s-1, s-2] | s-1:s-2"},
    {"each-twice",
     OTHELLO
     "players: {m: {model: {each: {x: openai/a, y: openai/b}}, language: {each: [en, ja]}}}\n"
     "tables: [[m, greedy]]\ncomparisons: [[m-x-en, m-y-ja]]\n",
     .expected =
         "[m-x-en, greedy] [m-x-ja, greedy] [m-y-en, greedy] [m-y-ja, greedy] | m-x-en:m-y-ja"},
    {"each-of-texts",
     OTHELLO "players: {m: {each: [{bot: greedy}, {bot: random}]}}\n"
             "field: search\ncomparisons: [[m, search]]\n",
     .expected = "[m-1, search] [m-2, search] | m-1:search m-2:search"},
    {"retired", OTHELLO "players: {greedy: {retired: true}, a: {bot: random, Retired: false}}\n",
     .expected = "[greedy, a] | greedy:a"},
    {"self-play", OTHELLO ABC "tables: [[a], [b]]\n", .expected = "[a, a] [b, b] |"},
    {"several-seats", MAHJONG ABC "tables: [[a, b, a, b]]\n", .expected = "[a, b, a, b] | a:b"},
    {"fixed-seats", OTHELLO ABC "seats: fixed\ntables: [[a, b], [b, a]]\n",
     .expected = "[a, b] [b, a] | a:b"},
    {"chosen-comparisons", OTHELLO ABC "comparisons: [[c, a]]\n",
     .expected = "[a, b] [a, c] [b, c] | c:a"},
};

static void test_lineup(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Experiment) experiment = experiment_from_text(row->text);
    g_autoptr(json_t) stored = experiment_to_json(experiment);
    g_autoptr(Experiment) again = experiment_from_json(stored, &error);

    assert_lineup(experiment, row->expected);
    g_assert_no_error(error);
    assert_same_experiment(experiment, again);
}

static void test_defaults(void)
{
    g_autoptr(Experiment) plain =
        experiment_from_names("Mahjong", (char *[]){(char *)"greedy", NULL}, NULL, NULL);
    g_autoptr(Experiment) open_ended = experiment_from_text(MAHJONG TWO "games: Auto\n");

    g_assert_cmpint(plain->games, ==, 100);
    g_assert_cmpint(plain->seed, ==, 1);
    g_assert_true(isnan(plain->budget));
    g_assert_cmpstr(plain->preset, ==, "east");
    g_assert_cmpstr(plain->primary, ==, "placement");
    g_assert_cmpint(open_ended->games, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/experiment/rejects", rejections, test_rejects);
    add_test_rows("/experiment/spelling", spellings, test_spelling_changes_nothing);
    add_test_rows("/experiment/lineup", lineups, test_lineup);
    g_test_add_func("/experiment/too-large", test_too_large);
    g_test_add_func("/experiment/defaults", test_defaults);
    return g_test_run();
}

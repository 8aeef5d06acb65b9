#include "mock/mock.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"

#define HAIKU "anthropic/claude-haiku-5-5"

static void assert_within(double value, double expected, double share)
{
    g_assert_cmpfloat_with_epsilon(value, expected, share * expected);
}

static void write_mock_experiment(const Mock *mock, const char *game, const char *settings)
{
    g_autofree char *text = g_strdup_printf(
        "game: %s\nfield: greedy\nluck: off\nbudget: 100\nplayers:\n"
        "  m: {model: openai/m, base_url: '%s', price: {input: 1, output: 2}, %s}\n",
        game, mock_url(mock), settings);

    scratch_enter();
    scratch_write("x.yaml", text);
}

typedef struct {
    const char *name, *settings;
    int games;
    double tolerance; /* a few mahjong games vary much in length; bench/planning plays more */
} Trial;

static const Trial trials[] = {{"mahjong", "", 16, 0.3}, {"othello", "method: atomic", 4, 0.1}};

static void test_calls_match_a_run(gconstpointer data)
{
    const Trial *row = data;
    g_autoptr(Mock) mock = mock_start(&(MockSettings){0});

    write_mock_experiment(mock, row->name, row->settings);

    g_autoptr(json_t) plan = magure_json("plan x.yaml --games %d --format json", row->games);
    g_assert_cmpint(mock_counters(mock).calls, ==, 0);

    g_autoptr(Outcome) run = magure("run x.yaml --games %d --out x.db", row->games);
    assert_status(run, 0);
    assert_within(member_number(plan, "calls.likely"), mock_counters(mock).calls, row->tolerance);
}

static void test_pilot_replaces_assumptions(void)
{
    g_autoptr(Mock) mock =
        mock_start(&(MockSettings){.output_tokens = 700, .input_price = 1, .output_price = 2});

    write_mock_experiment(mock, "othello", "");

    g_autoptr(Outcome) run = magure("run x.yaml --games 16 --out x.db");
    g_autoptr(json_t) plan = magure_json("plan x.yaml --games 160 --from x.db --format json");
    MockCounters bill = mock_counters(mock);

    assert_status(run, 0);
    assert_within(member_number(plan, "calls.likely"), 10 * bill.calls, 1e-9);
    assert_within(member_number(plan, "output_tokens.likely"), 7000 * bill.calls, 1e-9);
    assert_within(member_number(plan, "cost_usd.likely"), 10 * bill.dollars, 1e-9);
    g_assert_cmpfloat(member_number(plan, "players.0.pilot_seats"), ==, 16);
    g_assert_cmpfloat(member_number(plan, "comparisons.0.pilot_blocks"), ==, 8);

    write_mock_experiment(mock, "othello", "method: strategy");

    g_autoptr(Outcome) other = magure("plan x.yaml --from x.db");
    assert_status(other, 2);
    assert_contains(other->err, "x.db: too few finished games of players with these names");
}

/* A fixed-length test needs 654 games at a table of four and 491 against a field; the looks cost
 * up to a fifth more. */
static void test_games_needed(void)
{
    g_autoptr(json_t) plan = NULL;

    scratch_enter();
    scratch_write("x.yaml", "game: mahjong\nplayers: [greedy, greedy, greedy, greedy]\n"
                            "comparisons: [[greedy, greedy-2]]\n");
    plan = magure_json("plan x.yaml --gap 0.2 --format json");

    double games = member_number(plan, "needed.games_per_table");
    g_autoptr(json_t) sized =
        magure_json("plan x.yaml --games %.0f --gap 0.2 --format json", games);
    g_autoptr(json_t) field =
        magure_json("plan mahjong greedy greedy --field random --gap 0.2 --format json");
    g_autoptr(json_t) table =
        magure_json("plan mahjong greedy greedy greedy --gap 0.2 --format json");

    assert_within(games, 654 * 1.1, 0.1 / 1.1);
    assert_within(member_number(sized, "comparisons.0.smallest_gap"), 0.2, 0.01);
    assert_within(member_number(sized, "comparisons.0.power"), 0.8, 0.01);
    assert_within(member_number(field, "comparisons.0.games_needed"),
                  member_number(table, "comparisons.0.games_needed") * 491 / 654, 0.02);
}

static void test_auto_fits_the_budget(void)
{
    g_autoptr(json_t) plan =
        magure_json("plan othello " HAIKU " greedy --games auto --budget 3 --format json");

    assert_within(member_number(plan, "cost_usd.likely"), 3 / 1.25, 0.02);
    g_assert_cmpfloat(member_number(plan, "games"), ==, member_number(plan, "games_afforded"));
    g_assert_cmpfloat(member_number(plan, "cost_usd.low"), <,
                      member_number(plan, "cost_usd.likely"));
    g_assert_cmpfloat(member_number(plan, "cost_usd.high"), >,
                      member_number(plan, "cost_usd.likely"));
}

static void test_judges_the_budget(void)
{
    static const struct {
        double times_the_cost;
        const char *words;
    } rows[] = {{0.1, "cannot pay"},
                {0.9, "will probably run out"},
                {1.05, "little to spare"},
                {1.3, "should be enough"}};
    g_autoptr(json_t) plan = magure_json("plan othello " HAIKU " greedy --format json");

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Outcome) outcome =
            magure("plan othello " HAIKU " greedy --budget %f",
                   rows[i].times_the_cost * member_number(plan, "cost_usd.likely"));

        assert_contains(outcome->out, rows[i].words);
    }
}

static void test_one_call_at_a_time(void)
{
    g_autoptr(json_t) plan =
        magure_json("plan othello " HAIKU " greedy --concurrency 1 --format json");

    assert_within(member_number(plan, "hours.likely") * 3600,
                  member_number(plan, "service_seconds.likely"), 1e-9);
}

typedef struct {
    const char *name, *first, *then;
} Chain;

#define JEV "typesafe/jev-1.14.0"

static const Chain routers[] = {
    {"named-parts", "jev", HAIKU},
    {"unnamed-parts", "{model: " JEV "}", "{model: " HAIKU "}"},
    {"engine-first", "{command: [cat], protocol: jsonl}", "{model: " HAIKU "}"},
};

static void test_router_hands_over_half(gconstpointer data)
{
    const Chain *row = data;
    g_autofree char *text = g_strdup_printf("game: othello\nfield: greedy\nplayers:\n  jev: " JEV
                                            "\n  router: {first: %s, then: %s}\n",
                                            row->first, row->then);

    scratch_enter();
    scratch_write("x.yaml", text);

    g_autoptr(json_t) plan = magure_json("plan x.yaml --format json");
    assert_within(member_number(plan, "players.1.calls.likely"),
                  1.5 * member_number(plan, "players.0.calls.likely"), 0.03);

    g_autoptr(json_t) prompt = magure_json("prompt x.yaml --player router --format json");
    assert_member_text(prompt, "requests.1.model", HAIKU);
}

static void test_examples(void)
{
    g_autoptr(GDir) folder = g_dir_open(SOURCE_DIR "/examples", 0, NULL);
    int count = 0;

    for (const char *name; (name = g_dir_read_name(folder)) != NULL;) {
        if (g_str_has_suffix(name, ".yaml")) {
            g_autoptr(json_t) plan =
                magure_json("plan '%s/examples/%s' --format json", SOURCE_DIR, name);

            g_assert_cmpfloat(member_number(plan, "cost_usd.likely"), <=,
                              member_number(plan, "budget_usd"));
            count++;
        }
    }
    g_assert_cmpint(count, >=, 5);
}

typedef struct {
    const char *name, *arguments;
    int status;
    const char *text;
} Saying;

static const Saying sayings[] = {
    {"bots", "othello greedy random", 0, "100 games between bots call no model"},
    {"too-few-games", "othello greedy random --games 6", 0, "too few games"},
    {"short-budget", "othello " HAIKU " greedy --budget 0.01", 0, "cannot pay for this"},
    {"budget-buys-no-game", "othello " HAIKU " greedy --budget 0.001", 0, "would refuse it.\n"},
    {"budget-buys-no-rating", "mahjong " HAIKU " --rate --budget 0.002", 0, "would refuse it.\n"},
    {"budget-buys-a-shorter-rating", "mahjong " HAIKU " --rate --budget 0.05", 0,
     "It should pay for"},
    {"no-price", "othello openai/unheard-of greedy", 0, "For the cost, give each model"},
    {"japanese", "othello " HAIKU " greedy --gap 0.2 --language ja", 0, "20.0%の差を検出するには"},
    {"auto-for-free", "othello greedy random --games auto", 2, "these players cost nothing"},
    {"auto-without-money", "othello " HAIKU " greedy --games auto --budget 0.001", 2,
     "needs a larger budget"},
    {"gap-as-typed", "mahjong cautious greedy --gap 0.004", 0, "A gap of 0.004 needs"},
    {"rate-gap-as-typed", "othello greedy random --gap 0.0125", 0, "A gap of 1.25% needs"},
    {"small-smallest-gap", "mahjong cautious greedy --games 1000000", 0, " 0.0044\n"},
    {"gap-in-points", "othello greedy random --gap 10", 2, "--gap in score_rate must be"},
    {"gap-of-one-player", "othello greedy --gap 0.1", 2, "needs two players"},
    {"no-players", "othello", 2, "name the players after the game"},
    {"rule-flag", "othello greedy --openings nnoe", 2, "--openings: unknown openings \"nnoe\""},
    {"no-file", "absent.yaml", 2, "absent.yaml: cannot be read"},
};

static void test_says(gconstpointer data)
{
    const Saying *row = data;
    g_autoptr(Outcome) outcome = magure("plan %s", row->arguments);

    assert_status(outcome, row->status);
    assert_contains(row->status == 0 ? outcome->out : outcome->err, row->text);
}

/* Whichever of the two the file has, the field costs the same. */
static void test_both_designs_are_priced(void)
{
    static const char models[] =
        "plan mahjong " HAIKU " typesafe/jev-1.14.0 --gap 0.2 --format json";

    scratch_enter();

    g_autoptr(json_t) table = magure_json("%s", models);
    g_autoptr(json_t) field = magure_json("%s --field cautious", models);
    g_autoptr(json_t) raw = magure_json("%s --luck off", models);

    assert_within(member_number(table, "designs.one_table.cost_usd.likely"),
                  member_number(table, "needed.cost_usd.likely"), 1e-9);
    assert_within(member_number(table, "designs.field.cost_usd.likely"),
                  member_number(field, "designs.field.cost_usd.likely"), 1e-9);
    assert_within(member_number(raw, "needed.games") / member_number(table, "needed.games"),
                  member_number(table, "comparisons.0.gain.likely"), 0.05);
    g_assert_cmpfloat(member_number(table, "designs.field.calls.likely"), <,
                      member_number(table, "designs.one_table.calls.likely") / 2);
    g_assert_null(json_object_get(raw, "designs"));
}

static void test_a_clear_gap_among_bots_takes_few_games(void)
{
    scratch_enter();

    g_autoptr(json_t) plan =
        magure_json("plan mahjong " HAIKU " cautious --gap 0.32 --format json");
    assert_member_number(plan, "needed.games", 16);
}

static void test_a_shared_table_hears_of_cheaper_ways(void)
{
    static const char models[] = "plan mahjong " HAIKU " typesafe/jev-1.14.0";

    scratch_enter();

    g_autoptr(Outcome) table = magure("%s", models);
    g_autoptr(Outcome) field = magure("%s --field cautious", models);
    g_autoptr(json_t) plan = magure_json("%s --format json", models);
    g_autoptr(json_t) rating = magure_json("%s --rate --count 50 --format json", models);

    assert_contains(table->out, "Finding a gap of 0.20 costs $");
    g_assert_null(strstr(field->out, "Finding a gap"));
    assert_within(member_number(plan, "designs.rating.cost_usd.likely"),
                  20 * member_number(rating, "cost_usd.likely"), 0.15);
}

static void test_a_flag_takes_a_list(void)
{
    scratch_enter();

    g_autoptr(json_t) report =
        magure_json("run mahjong greedy --games 4 --uma=30,10,-10,-30 --format json");
    assert_member_number(report, "conditions.experiment.rules.uma.3", -30);
    expect_magure(0, NULL, "plan mahjong greedy cautious --uma=[15,5,-5,-15]");
    expect_magure(2, "a list of 4 numbers", "plan mahjong greedy cautious --uma=10,-10");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/plan/list-in-a-flag", test_a_flag_takes_a_list);
    add_test_rows("/plan/calls-match-a-run", trials, test_calls_match_a_run);
    g_test_add_func("/plan/pilot-replaces-assumptions", test_pilot_replaces_assumptions);
    g_test_add_func("/plan/games-needed", test_games_needed);
    g_test_add_func("/plan/both-designs", test_both_designs_are_priced);
    g_test_add_func("/plan/few-games", test_a_clear_gap_among_bots_takes_few_games);
    g_test_add_func("/plan/cheaper-ways", test_a_shared_table_hears_of_cheaper_ways);
    g_test_add_func("/plan/auto-fits-the-budget", test_auto_fits_the_budget);
    g_test_add_func("/plan/judges-the-budget", test_judges_the_budget);
    g_test_add_func("/plan/one-call-at-a-time", test_one_call_at_a_time);
    add_test_rows("/plan/router-hands-over-half", routers, test_router_hands_over_half);
    g_test_add_func("/plan/examples", test_examples);
    add_test_rows("/plan/says", sayings, test_says);
    return g_test_run();
}

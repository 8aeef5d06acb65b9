/* Probes of models on the mock: paid for, stopped, resumed and extended as runs are. */
#include "run/paid_run.h"
#include "support/members.h"

static const char probe[] = "probe probe.yaml --positions generate --where empties=8-10";
static const char every_answer[] = "SELECT id, position, answers.player, action, option_picked"
                                   " FROM answers LEFT JOIN decisions ON game = id ORDER BY id";

static void write_experiment(const Mock *mock, const char *more_players)
{
    g_autofree char *text = g_strdup_printf(
        "game: othello\n"
        "players:\n"
        "  chat: &chat {model: openai/mock, base_url: \"%1$s\", price: {input: 1, output: 5},"
        " max_tokens: 60}\n"
        "  jev: &jev {model: typesafe/jev-1.14.0, base_url: \"%1$s\", price: {input: 1, output: "
        "5}}\n"
        "%2$s",
        mock_url(mock), more_players);

    scratch_write("probe.yaml", text);
}

static Mock *prepare(MockSettings settings, const char *more_players)
{
    Mock *mock = paid_run_prepare(settings);

    write_experiment(mock, more_players);
    return mock;
}

static const json_t *item(const json_t *object, const char *key, size_t index)
{
    g_assert_cmpuint(json_array_size(json_object_get(object, key)), >, index);
    return json_array_get(json_object_get(object, key), index);
}

static void assert_same_answers(const char *path, const char *other)
{
    g_autofree char *expected = run_file_query(other, every_answer);

    run_file_assert(path, every_answer, expected);
}

static void test_each_question_is_paid_for_once(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "  perfect: {bot: search, depth: 6}\n");
    g_autoptr(json_t) report = magure_json("%s --count 12 --orders 2 --format json", probe);
    g_autoptr(json_t) again = magure_json("probe probe.yaml --format json");
    g_autoptr(json_t) reported = magure_json("report probe.probe.db --format json");

    g_assert_cmpint(mock_counters(mock).calls, ==, 2L * 12 * 2);
    g_assert_cmpfloat_with_epsilon(member_number(report, "cost_usd"), mock_counters(mock).dollars,
                                   1e-9);
    g_assert_true(json_is_true(json_object_get(report, "complete")));
    g_assert_true(json_equal(report, again) && json_equal(report, reported));
    g_assert_cmpfloat(member_number(item(report, "players", 2), "loss"), ==, 0);
    g_assert_cmpfloat(member_number(item(report, "players", 0), "loss"), >, 0);
    g_assert_cmpfloat_with_epsilon(member_number(item(report, "comparisons", 1), "difference"),
                                   member_number(item(report, "players", 0), "loss"), 1e-9);
    g_assert_nonnull(json_string_value(
        json_object_get(item(item(report, "positions", 0), "answers", 0), "reason")));

    /* Both models met each position's options in the same orders. */
    run_file_assert("probe.probe.db",
                    "SELECT count(DISTINCT json_extract(details, '$.options')) <= 2 FROM decisions"
                    " JOIN answers ON id = game GROUP BY position ORDER BY 1 LIMIT 1",
                    "1");
}

static void test_the_estimate_counts_every_asking(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "");

    expect_magure(2, "about 600 calls", "%s --count 50 --orders 3 --repeats 2 --budget 0.0001",
                  probe);
    g_assert_cmpint(mock_counters(mock).calls, ==, 0);
    g_assert_false(g_file_test("probe.probe.db", G_FILE_TEST_EXISTS));
}

static void test_kills_lose_only_calls_in_flight(void)
{
    enum { CALLS = 2 * 10 * 6 };
    g_autoptr(Mock) mock = prepare((MockSettings){.delay_ms = 10}, "");

    for (int kill = 0; kill < 3; kill++) {
        int calls = mock_counters(mock).calls + 9;
        g_autoptr(GSubprocess) process =
            magure_start("%s --count 10 --orders 6 --concurrency 4", probe);

        paid_run_await_calls(mock, calls);
        g_subprocess_force_exit(process);
        outcome_free(magure_finish(process));
    }

    g_autoptr(Outcome) partial = magure("report probe.probe.db");
    assert_contains(partial->out, "of 120 answers are in");
    expect_magure(0, NULL, "%s --count 10 --orders 6", probe);
    g_assert_cmpint(mock_counters(mock).calls - CALLS, <=,
                    run_file_number("probe.probe.db",
                                    "SELECT count(*) FROM call_log WHERE result = 'in-flight'"));
    expect_magure(0, NULL, "%s --count 10 --orders 6 --out calm.db", probe);
    assert_same_answers("probe.probe.db", "calm.db");
}

static void test_the_budget_is_a_cap(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "");

    expect_magure(0, NULL, "%s --count 40 --out whole.db", probe);

    double needed = mock_counters(mock).dollars;
    g_autoptr(Outcome) capped = magure("%s --count 40 --anyway --budget %f", probe, needed / 2);
    double spent = mock_counters(mock).dollars - needed;

    assert_status(capped, 3);
    assert_contains(capped->err, "of 80 answers");
    assert_contains(capped->out, "discs lost");
    g_assert_cmpfloat(spent, <=, needed / 2);
    g_assert_cmpfloat(spent, >, needed / 5);
    expect_magure(0, NULL, "%s --count 40 --budget %f", probe, 2 * needed);
    g_assert_cmpfloat_with_epsilon(mock_counters(mock).dollars, 2 * needed, 1e-9);
    assert_same_answers("probe.probe.db", "whole.db");
}

static void test_extending_keeps_what_was_paid_for(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "");

    expect_magure(0, NULL, "%s --count 5", probe);
    expect_magure(0, NULL, "%s --count 5 --orders 2", probe);
    write_experiment(mock, "  japanese: {<<: *chat, language: ja}\n  dice: random\n");

    g_autoptr(json_t) grown = magure_json("%s --count 9 --repeats 2 --format json", probe);
    g_assert_cmpint(mock_counters(mock).calls, ==, 3L * 9 * 2 * 2);

    g_autoptr(json_t) whole =
        magure_json("%s --count 9 --repeats 2 --orders 2 --out whole.db --format json", probe);
    for (size_t i = 0; i < 4; i++) {
        g_assert_cmpfloat(member_number(item(grown, "players", i), "loss"), ==,
                          member_number(item(whole, "players", i), "loss"));
    }
}

static void test_another_probe_is_refused(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "");

    expect_magure(0, NULL, "%s --count 3", probe);

    g_autofree char *before = file_checksum("probe.probe.db");
    expect_magure(2, "position 1 (deal 1",
                  "probe probe.yaml --positions generate --where phase=opening --count 1");
    expect_magure(2, "seed: 1 -> 2", "%s --count 3 --seed 2", probe);
    expect_magure(2, "holds a probe, not a run", "run probe.yaml --out probe.probe.db");

    static const char *const others[] = {
        "review probe.probe.db",
        "picture probe.probe.db --game 1",
        "merge probe.probe.db --out merged.db",
        "export probe.probe.db --format ggf",
        "probe othello greedy --positions probe.probe.db",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        expect_magure(2, "holds a probe, which has no games", "%s", others[i]);
    }

    g_autofree char *after = file_checksum("probe.probe.db");
    g_assert_cmpstr(before, ==, after);
    expect_magure(0, NULL, "run othello greedy random --games 2 --out games.db");
    expect_magure(2, "a run of games, not a probe", "%s --count 3 --out games.db", probe);
    g_assert_cmpint(mock_counters(mock).calls, ==, 6);
}

static void pick_the_first(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->questions[0].choice = call->questions[0].options->pdata[0];
}

static void test_orders_show_position_bias(void)
{
    G_GNUC_UNUSED g_autoptr(Mock) mock = prepare((MockSettings){.script = pick_the_first}, "");
    g_autoptr(json_t) report =
        magure_json("%s --count 10 --orders 3 --repeats 2 --format json", probe);
    const json_t *chat = item(report, "players", 0);

    g_assert_cmpfloat(member_number(chat, "first_option_rate"), ==, 1);
    g_assert_cmpfloat(member_number(chat, "first_option_chance"), <, 0.5);
    g_assert_cmpfloat(member_number(chat, "repeat_change_rate"), ==, 0);
    g_assert_cmpfloat(member_number(chat, "order_change_rate"), >, 0.4);
    g_assert_cmpfloat(member_number(item(report, "comparisons", 0), "difference"), ==, 0);
}

static void test_a_forfeit_has_no_grade(void)
{
    G_GNUC_UNUSED g_autoptr(Mock) mock = prepare((MockSettings){.illegal_share = 1}, "");
    g_autoptr(json_t) report = magure_json("%s --count 2 --format json", probe);
    g_autoptr(Outcome) text = magure("report probe.probe.db");

    g_assert_cmpfloat(member_number(item(report, "players", 0), "forfeits"), ==, 2);
    g_assert_true(json_is_null(json_object_get(item(report, "players", 0), "loss")));
    assert_contains(text->out, "no valid answer");
}

/* Means over the positions, of a router of jev and then chat. */
static void assert_point(const json_t *report, const json_t *point)
{
    const json_t *threshold = json_object_get(point, "threshold");
    size_t count = json_array_size(json_object_get(report, "positions"));
    double loss = 0;
    double cost = 0;
    double handed = 0;

    for (size_t i = 0; i < count; i++) {
        const json_t *chat = item(item(report, "positions", i), "answers", 0);
        const json_t *jev = item(item(report, "positions", i), "answers", 1);
        bool hands_over = json_is_null(threshold) ||
                          member_number(jev, "confidence") < json_number_value(threshold);

        loss += member_number(hands_over ? chat : jev, "loss") / (double)count;
        cost += (member_number(jev, "cost_usd") + hands_over * member_number(chat, "cost_usd")) /
                (double)count;
        handed += hands_over / (double)count;
    }
    g_assert_cmpfloat_with_epsilon(member_number(point, "loss"), loss, 1e-9);
    g_assert_cmpfloat_with_epsilon(member_number(point, "usd_per_1000_decisions"), 1000 * cost,
                                   1e-9);
    g_assert_cmpfloat_with_epsilon(member_number(point, "hand_over_rate"), handed, 1e-9);
}

static void test_many_pairs_show_only_the_best_curves(void)
{
    g_autoptr(Mock) mock =
        prepare((MockSettings){0}, "  second: *jev\n  third: *jev\n  dice: random\n");
    g_autoptr(json_t) report = magure_json("probe probe.yaml --positions generate --where "
                                           "empties=6-8 --count 10 --out many.db --format json");
    g_autoptr(Outcome) text = magure("report many.db --all --figures figures");
    g_autofree char *chart = NULL;
    g_auto(GStrv) pieces = g_strsplit(text->out, " answers, and hands over to ", -1);

    g_assert_cmpuint(json_array_size(member(report, "routers")), >, 6);
    g_assert_cmpuint(g_strv_length(pieces), ==, 6 + 1);
    assert_contains(text->out, "these 6 lose least");
    g_assert_true(g_file_get_contents("figures/router-chart-6.svg", &chart, NULL, NULL));
    assert_contains(chart, " answers, and hands over to ");
}

static void test_a_router_gets_its_whole_curve(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "  router: {first: jev, then: chat}\n");
    g_autoptr(json_t) report = magure_json("%s --count 30 --format json", probe);
    const json_t *router = item(report, "routers", 0);

    g_assert_cmpint(mock_counters(mock).calls, ==, 60);
    g_assert_cmpuint(json_array_size(json_object_get(router, "curve")), >, 15);
    for (size_t i = 0; i < json_array_size(json_object_get(router, "curve")); i++) {
        assert_point(report, item(router, "curve", i));
    }
    for (size_t i = 0; i < 12; i++) {
        assert_point(report, item(router, "grid", i));
    }
    g_assert_cmpfloat(member_number(item(report, "players", 2), "loss"), ==,
                      member_number(item(router, "grid", 5), "loss"));

    write_experiment(mock, "  router: {first: jev, then: chat, threshold: 0.8}\n");

    g_autoptr(json_t) moved = magure_json("probe probe.yaml --format json");
    g_assert_cmpint(mock_counters(mock).calls, ==, 60);
    g_assert_cmpfloat(member_number(item(moved, "players", 2), "loss"), ==,
                      member_number(item(router, "grid", 8), "loss"));

    g_autoptr(Outcome) rated = magure("rate probe.yaml --count 25");
    assert_contains(rated->out, "cost per 1,000");
    g_assert_null(strstr(rated->out, "$0.00 "));
}

/* The first part is asked every time, and a bot costs nothing. */
static void test_compare_prices_a_router(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "  router: {first: jev, then: greedy}\n");

    expect_magure(0, NULL, "%s --count 12 --out old.db", probe);
    write_experiment(mock, "  router: {first: jev, then: greedy, threshold: 0.8}\n");
    expect_magure(0, NULL, "%s --count 12 --out new.db", probe);

    g_autoptr(json_t) report = magure_json("compare old.db new.db --format json");
    g_autoptr(Outcome) text = magure("compare old.db new.db");
    assert_member_number(report, "new.players.2.usd_per_1000_decisions",
                         member_number(report, "new.players.1.usd_per_1000_decisions"));
    assert_contains(text->out, "Cost and time");
    assert_contains(strstr(text->out, "Cost and time"), "\nrouter (new) ");
    assert_contains(text->out, "1.00 times");
}

static void test_unnamed_parts_are_asked(void)
{
    G_GNUC_UNUSED g_autoptr(Mock) mock =
        prepare((MockSettings){0}, "  router: {first: *jev, then: {bot: search, depth: 6}}\n");
    g_autoptr(json_t) report = magure_json("%s --count 4 --format json", probe);
    const json_t *router = item(report, "routers", 0);

    g_assert_cmpstr(json_string_value(json_object_get(router, "then")), ==, "router.then");
    g_assert_cmpfloat(member_number(item(router, "grid", 11), "loss"), ==, 0);
}

/* `context` is the one best move. */
static void be_sure_when_right(MockCall *call, void *context)
{
    MockQuestion *question = &call->questions[0];

    question->choice = question->options->pdata[0];
    question->confidence = g_str_equal(question->choice, context) ? 0.9 : 0.3;
}

static void test_calibration(void)
{
    g_autoptr(Mock) mock = prepare((MockSettings){0}, "");
    g_autoptr(json_t) first = magure_json(
        "probe othello random --positions generate --where empties=10,moves=4 --count 1 --seed 3"
        " --repeats 40 --format json");
    const json_t *position = item(first, "positions", 0);
    const char *best = json_string_value(json_object_get(position, "best"));

    run_file_assert("othello-random.probe.db", "SELECT count(*), sum(loss = 0) FROM move_grades",
                    "4|1");
    paid_run_configure(mock, (MockSettings){.script = be_sure_when_right, .context = (char *)best});

    g_autoptr(json_t) report =
        magure_json("probe probe.yaml --positions generate --where empties=10,moves=4 --count 1"
                    " --seed 3 --orders 20 --format json");
    const json_t *jev = item(report, "calibration", 0);
    double right = member_number(jev, "right_rate");

    g_assert_cmpfloat(member_number(jev, "auc"), ==, 1);
    g_assert_cmpfloat(member_number(item(jev, "bins", 0), "right_rate"), ==, 0);
    g_assert_cmpfloat(member_number(item(jev, "bins", 1), "right_rate"), ==, 1);
    g_assert_cmpfloat_with_epsilon(member_number(jev, "calibration_error"),
                                   0.1 * right + 0.3 * (1 - right), 1e-9);
    g_assert_cmpfloat_with_epsilon(member_number(jev, "brier"), 0.01 * right + 0.09 * (1 - right),
                                   1e-9);
}

static void test_a_reviewed_run_is_calibrated(void)
{
    G_GNUC_UNUSED g_autoptr(Mock) mock = prepare((MockSettings){0}, "");

    expect_magure(0, NULL, "run probe.yaml --games 1 --seats fixed");

    g_autoptr(json_t) report = magure_json("review probe.db --exact-from 8 --format json");
    g_assert_cmpfloat(member_number(item(report, "calibration", 0), "answers"), ==,
                      run_file_number("probe.db", "SELECT count(confidence) FROM decisions"));
}

static void give_a_hostile_reason(MockCall *call, void *text)
{
    g_snprintf(text, 200, "{\"move\": \"%s\", \"reason\": \"=1+1 <script>x</script> \\u001b[2J\"}",
               call->questions[0].choice);
    call->content = text;
}

static void test_every_format_and_language(void)
{
    static const struct {
        const char *flags, *wanted, *unwanted;
    } rows[] = {
        {"", "The most contested positions", "\033"},
        {"--language ja", "ルーターのしきい値", "{count}"},
        {"--language ja", "手目、終盤", ", turn "},
        {"--format markdown", "## Router thresholds", " <script>"},
        {"--format csv", "'=1+1", ",=1+1"},
        {"--format html", "<figure class='picture'><svg", "<script>x"},
    };
    char text[200];
    G_GNUC_UNUSED g_autoptr(Mock) mock =
        prepare((MockSettings){.script = give_a_hostile_reason, .context = text}, "");

    expect_magure(0, NULL, "%s --count 12 --concurrency 1", probe);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Outcome) outcome = magure("report probe.probe.db --all %s", rows[i].flags);

        assert_status(outcome, 0);
        assert_contains(outcome->out, rows[i].wanted);
        g_assert_null(strstr(outcome->out, rows[i].unwanted));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/probe/paid-once", test_each_question_is_paid_for_once);
    g_test_add_func("/probe/estimate", test_the_estimate_counts_every_asking);
    g_test_add_func("/probe/kills", test_kills_lose_only_calls_in_flight);
    g_test_add_func("/probe/budget", test_the_budget_is_a_cap);
    g_test_add_func("/probe/extending", test_extending_keeps_what_was_paid_for);
    g_test_add_func("/probe/another-is-refused", test_another_probe_is_refused);
    g_test_add_func("/probe/position-bias", test_orders_show_position_bias);
    g_test_add_func("/probe/forfeit", test_a_forfeit_has_no_grade);
    g_test_add_func("/probe/compared-router", test_compare_prices_a_router);
    g_test_add_func("/probe/router-curve", test_a_router_gets_its_whole_curve);
    g_test_add_func("/probe/unnamed-parts", test_unnamed_parts_are_asked);
    g_test_add_func("/probe/calibration", test_calibration);
    g_test_add_func("/probe/calibration-of-a-run", test_a_reviewed_run_is_calibrated);
    g_test_add_func("/probe/formats", test_every_format_and_language);
    g_test_add_func("/probe/many-pairs", test_many_pairs_show_only_the_best_curves);
    return g_test_run();
}

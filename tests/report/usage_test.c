#include "report/staged.h"
#include "support/cli.h"
#include "support/files.h"

static const char experiment[] = "game: othello\ngames: 10\ntables: [[router, bot]]\nplayers:\n"
                                 "  jev: {model: typesafe/jev-1.14.0, method: computed}\n"
                                 "  router: {first: jev, then: anthropic/claude-haiku-5-5}\n"
                                 "  bot: greedy\n";

/* Two finished games for $3, and $0.25 spent on a third. Of the failed calls one has a known cost.
 */
static const char rows[] =
    "INSERT INTO calls (id, game, seat, decision, step, attempt, player, model, request_hash,"
    " sent_at, reserved_usd) VALUES"
    " (1, 1, 0, 0, 0, 0, 1, 'm', '', 0, 9), (2, 1, 0, 0, 0, 1, 1, 'm', '', 1, 9),"
    " (3, 2, 1, 0, 0, 0, 1, 'm', '', 2, 4), (4, 2, 1, 0, 0, 1, 1, 'm', '', 3, 9),"
    " (5, 3, 0, 0, 0, 0, 1, 'm', '', 4, 9), (6, 3, 0, 1, 0, 0, 1, 'm', '', 86400, 8),"
    " (7, 3, 1, 0, 0, 0, 1, 'command/facts', '', 5, 0);"
    "INSERT INTO outcomes (call, result, used, status, cost_usd, seconds, input_tokens,"
    " cached_tokens, output_tokens, reasoning_tokens, model_version) VALUES"
    " (1, 'cut-off', 0, 200, 0.5, 1, 100, 0, 9, 0, 'v1'), (2, 'replied', 1, 200, 1, 1, 100, 50, 9, "
    "4, 'v1'),"
    " (3, 'fault', 0, 504, NULL, 1, 0, 0, 0, 0, NULL), (4, 'replied', 1, 200, 1.5, 1, 100, 0, 9, "
    "0, 'v1'),"
    " (5, 'replied', 1, 200, 0.25, 1, 100, 0, 9, 0, 'v2');"
    "INSERT INTO decisions (game, seat, decision, turn, player, phase, options, option_picked,"
    " handed_over, defaulted, dealt_in, illegal, unreadable, cut_off, refused, seconds, cost_usd,"
    " details, invalid_answers) VALUES"
    " (1, 0, 0, 50, 1, 'endgame', 2, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1,"
    "  '{\"checks\": {\"corner\": {\"answers\": [0.5, 0.1, null], \"truths\": [true, true, "
    "null]}}}', 0),"
    " (2, 1, 0, 2, 1, 'opening', 4, 3, 1, 0, 0, 1, 0, 0, 0, 2, 1.5,"
    "  '{\"first\": {\"checks\": {\"corner\": {\"answers\": [0, 1], \"truths\": [false, "
    "true]}}}}', 1),"
    " (3, 0, 0, 1, 1, 'opening', 4, NULL, 0, 1, 1, 1, 2, 0, 1, 12, 0.5, NULL, 4);";

static bool two_games(const ScheduledGame *scheduled, GameResult *result)
{
    result->ending = scheduled->id == 1 ? ENDING_FORFEIT : ENDING_PLAYED_OUT;
    return scheduled->id <= 2 && stage_othello(scheduled, result, 2);
}

static void test_figures(void)
{
    static const struct {
        const char *path;
        double value;
    } figures[] = {
        {"cost_usd", 3.25},
        {"possibly_billed_usd", 12},
        {"cost_to_finish_usd", 8 * 1.5 - 0.25},
        {"players.0.calls", 6},
        {"players.0.failed_calls", 2},
        {"players.0.in_flight_calls", 1},
        {"players.0.used_usd", 2.75},
        {"players.0.failed_usd", 0.5},
        {"players.0.input_tokens", 400},
        {"players.0.invalid_answers", 5},
        {"players.0.cut_off_answers", 1},
        {"players.0.unreadable_answers", 2},
        {"players.0.default_move_deal_ins", 1},
        {"players.0.forfeits", 1},
        {"players.1.forfeits", 0},
        {"players.0.usd_per_1000_decisions", 1000},
        {"players.0.mean_seconds", 5},
        {"players.0.median_seconds", 2},
        {"players.0.p95_seconds", 11},
        {"players.0.first_option_rate", 0.5},
        {"players.0.first_option_chance", 0.375},
        {"players.0.hand_overs.0.hand_over_rate", 0.5},
        {"players.0.hand_overs.2.kept_seconds", 6.5},
        {"players.0.hand_overs.2.handed_over_seconds", 2},
        {"players.0.yes_no.0.answers", 4},
        {"players.0.yes_no.0.accuracy", 0.75},
        {"players.0.yes_no.0.commoner_answer_rate", 0.75},
    };

    scratch_enter();
    stage_play(stage_open("run.db", experiment, NULL), two_games, rows);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_autofree char *text = printed_words("report run.db --all");
    g_autofree char *japanese = printed_words("report run.db --all --language ja");

    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        assert_member_number(report, figures[i].path, figures[i].value);
    }
    g_assert_null(json_object_get(member(report, "players.1"), "calls"));
    assert_member_text(report, "conditions.last_call", "1970-01-02T00:00:00Z");
    assert_contains(json_string_value(member(report, "comparisons.0.sentence")),
                    "router forfeited 50% of its games");
    assert_contains(text, "33% of the moves of router were defaults");
    assert_contains(text, "The rest should cost about $11.75.");
    assert_contains(text, "router changed during the run, from v1 to v2");
    assert_contains(text, "given facts jev, router");
    assert_contains(japanese, "router 序盤 2 1 50.0%");
}

static void test_an_unknown_cost_has_no_mean(void)
{
    g_autofree char *unpriced =
        g_strconcat(rows, "UPDATE outcomes SET cost_usd = NULL WHERE call = 2", NULL);

    scratch_enter();
    stage_play(stage_open("run.db", experiment, NULL), two_games, unpriced);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_assert_true(json_is_null(member(report, "players.0.usd_per_1000_decisions")));
}

static bool no_games(G_GNUC_UNUSED const ScheduledGame *scheduled, G_GNUC_UNUSED GameResult *result)
{
    return false;
}

static void test_before_the_first_call(void)
{
    scratch_enter();
    stage_play(stage_open("run.db", experiment, NULL), no_games, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_assert_true(json_is_integer(member(report, "players.0.calls")));
    g_assert_true(json_is_null(member(report, "cost_to_finish_usd")));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/usage/figures", test_figures);
    g_test_add_func("/usage/no-calls", test_before_the_first_call);
    g_test_add_func("/usage/unknown-cost", test_an_unknown_cost_has_no_mean);
    return g_test_run();
}

#include <string.h>

#include "report/staged.h"
#include "support/cli.h"
#include "support/files.h"

#define JEV "{model: typesafe/jev-1.14.0"
#define OLD "game: othello\nplayers:\n  bot: greedy\n  jev: " JEV "}\n"
#define NEW "game: othello\nplayers:\n  bot: greedy\n  jev: " JEV ", method: computed}\n"

#define ROUTED OLD "  router: {first: jev, then: second}\n  second: "

#define ANSWERED_AS(version)                                                                       \
    "INSERT INTO calls (id, game, seat, decision, step, attempt, player, model, request_hash,"     \
    " sent_at, reserved_usd) VALUES (1, 1, 0, 0, 0, 0, 1, 'typesafe/jev', '', 0, 0);"              \
    "INSERT INTO outcomes (call, result, used, status, cost_usd, seconds, input_tokens,"           \
    " cached_tokens, output_tokens, reasoning_tokens, model_version)"                              \
    " VALUES (1, 'replied', 1, 200, 0, 0, 0, 0, 0, 0, '" version "');"

/* The deal decides most games, so only a comparison that pairs the deals sees the gain. */
static bool old_results(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, scheduled->block % 2 == 1);
}

static bool new_results(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result,
                         scheduled->block % 2 == 1 || scheduled->number % 8 == 0);
}

static void test_a_changed_prompt(void)
{
    scratch_enter();
    stage_play(stage_open("old.db", OLD "games: 400", NULL), old_results, ANSWERED_AS("1.13"));
    stage_play(stage_open("new.db", NEW "games: 160", NULL), new_results, ANSWERED_AS("1.14"));

    g_autoptr(json_t) report = magure_json("compare old.db new.db --format json");
    g_autofree char *text = printed_words("compare old.db new.db");
    g_autofree char *japanese = printed_words("compare old.db new.db --language ja");

    g_assert_cmpuint(json_array_size(member(report, "comparisons")), ==, 2);
    assert_member_number(report, "comparisons.0.blocks", 80);
    assert_member_number(report, "comparisons.0.difference", 0.125);
    assert_member_text(report, "comparisons.0.verdict", "better");
    assert_member_text(report, "summary", "The new results are better for jev.");
    assert_contains(text, "jev (new) is better than jev (old)");
    assert_contains(japanese, "jev は、新しいほうの成績が良くなりました");
    assert_contains(text, "method: basic -> computed");
    assert_contains(text, "answered as 1.13 in the old run and as 1.14 in the new one");
    assert_contains(japanese, "jev（新） は jev（旧） より優れています");
}

static bool half_forfeited(const ScheduledGame *scheduled, GameResult *result)
{
    result->ending = scheduled->block % 2 == 0 ? ENDING_FORFEIT : ENDING_PLAYED_OUT;
    return old_results(scheduled, result);
}

static void test_forfeits_bring_a_caution(void)
{
    scratch_enter();
    stage_play(stage_open("old.db", OLD, NULL), half_forfeited, NULL);
    stage_play(stage_open("new.db", NEW, NULL), new_results, NULL);

    g_autofree char *text = printed_words("compare old.db new.db");
    assert_contains(text, "jev (old) forfeited 50% of its games");
    g_assert_null(strstr(text, "(new) forfeited"));
}

#define ENGINE_IN(folder)                                                                          \
    "game: othello\nplayers:\n  bot: greedy\n  e: {protocol: gtp, folder: " folder                 \
    ", command: ['" folder "/my engines/edax', --book=" folder "/b.dat],"                          \
    " setup: [load " folder "/w.bin]}\n"                                                           \
    "  r: {first: {model: typesafe/jev-1.14.0, method: computed, facts_command: [" folder "/f],"   \
    " facts_folder: " folder "}, then: bot}\ntables: [[e, bot]]\n"

static void test_no_report_shows_a_folder(void)
{
    static const char *const formats[] = {"text", "markdown", "csv", "json", "html"};

    scratch_enter();
    stage_play(stage_open("old.db", ENGINE_IN("/private/1"), NULL), old_results, NULL);
    stage_play(stage_open("new.db", ENGINE_IN("/private/2"), NULL), old_results, NULL);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(formats); i++) {
        g_autoptr(Outcome) outcome =
            magure("%s new.db --format %s", i % 2 ? "report" : "compare old.db", formats[i / 2]);

        assert_status(outcome, 0);
        g_assert_null(strstr(outcome->out, "private"));
    }

    g_autofree char *text = printed_words("compare old.db new.db");
    assert_contains(text, "sources: {--book=.../b.dat: ");
    assert_contains(text, ", load .../w.bin: ");
}

typedef struct {
    const char *name;
    const char *old, *new;
    const char *words; /* in the report or, if it fails, in the error */
    int status;
} Case;

static const Case cases[] = {
    {"same-run", OLD, OLD, "jev (new) has the same settings as jev (old)", 0},
    {"same-bots", "game: othello\nplayers: {a: greedy, b: random}",
     "game: othello\nplayers: {a: greedy, b: random}", "a (new) against a (old) is undecided", 0},
    {"renamed", OLD, "game: othello\nplayers: {rival: greedy, next: random}",
     "next (new) against jev (old)", 0},
    {"part-of-a-router", ROUTED "greedy", ROUTED "random", "then.bot: greedy -> random", 0},
    {"other-seed", OLD, NEW "seed: 2", "seed: 1 -> 2", 2},
    {"other-rules", OLD, NEW "rules: {openings: none}", "rules.openings", 2},
    {"other-opponent", OLD, "game: othello\nplayers:\n  bot: random\n  jev: " JEV ", method: vote}",
     "faced the same opponents", 2},
};

static void test_case(gconstpointer data)
{
    const Case *row = data;

    scratch_enter();
    stage_play(stage_open("old.db", row->old, NULL), old_results, NULL);
    stage_play(stage_open("new.db", row->new, NULL), old_results, NULL);

    g_autoptr(Outcome) outcome = magure("compare old.db new.db");
    assert_status(outcome, row->status);
    assert_contains(row->status == 0 ? outcome->out : outcome->err, row->words);
}

#define ONE_PLAYER "game: othello\nplayers: {bot: greedy, m: {bot: search, depth: 1}}\n"

static void test_one_player_against_two(void)
{
    scratch_enter();
    stage_play(stage_open("old.db",
                          "game: othello\nfield: bot\nplayers: {bot: greedy, m: random, n: search}",
                          NULL),
               old_results, NULL);
    stage_play(stage_open("new.db", ONE_PLAYER, NULL), old_results, NULL);

    g_autofree char *text = printed_words("compare old.db new.db");
    g_autofree char *japanese = printed_words("compare old.db new.db --language ja");
    assert_contains(text, "better for m (against n).");
    assert_contains(text, "told apart yet for m (against the old m).");
    assert_contains(japanese, "m（対 旧版の m） は");

    stage_play(stage_open("short.db", ONE_PLAYER "games: 2", NULL), old_results, NULL);

    g_autofree char *joined = printed_words("compare old.db short.db");
    assert_contains(joined, "told apart yet for m (against the old m and n).");
}

static bool no_results(G_GNUC_UNUSED const ScheduledGame *scheduled,
                       G_GNUC_UNUSED GameResult *result)
{
    return false;
}

static void test_a_gate(void)
{
    scratch_enter();
    stage_play(stage_open("old.db", OLD "games: 400", NULL), old_results, ANSWERED_AS("1.13"));
    stage_play(stage_open("new.db", NEW "games: 160", NULL), new_results, ANSWERED_AS("1.13"));
    stage_play(stage_open("same.db", NEW "games: 400", NULL), old_results, NULL);
    stage_play(stage_open("short.db", NEW "games: 4", NULL), new_results, NULL);
    stage_play(stage_open("empty.db", NEW "games: 4", NULL), no_results, NULL);

    g_autoptr(json_t) passed =
        magure_json("compare old.db new.db --fail-on not-equivalent --format json");
    g_autofree char *text = printed_words("compare old.db new.db");
    assert_member_text(passed, "gate.outcome", "passed");
    assert_contains(text,
                    "Cost and time ------------- player calls cost jev (new) 1 $0.00 jev (old) 1");
    expect_magure(0, NULL, "compare old.db same.db --fail-on not-equivalent");
    expect_magure(0, NULL, "compare new.db old.db");
    expect_magure(4, "FAILED: jev got worse", "compare new.db old.db --fail-on worse");
    expect_magure(4, "FAILED: jev got worse", "compare new.db old.db --fail-on not-equivalent");
    expect_magure(0, "UNDECIDED", "compare old.db short.db --fail-on worse");
    expect_magure(4, "undecided", "compare old.db short.db --fail-on not-equivalent");
    expect_magure(2, "nothing can be compared", "compare old.db empty.db --fail-on worse");
    expect_magure(2, "did you mean", "compare old.db new.db --fail-on wores");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/compare/changed-prompt", test_a_changed_prompt);
    g_test_add_func("/compare/forfeits", test_forfeits_bring_a_caution);
    g_test_add_func("/compare/folders", test_no_report_shows_a_folder);
    add_test_rows("/compare", cases, test_case);
    g_test_add_func("/compare/one-against-two", test_one_player_against_two);
    g_test_add_func("/compare/gate", test_a_gate);
    return g_test_run();
}

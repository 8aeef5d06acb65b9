/* Players that meet only through a field are not called equivalent at a floor or ceiling. */
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"

#define OTHELLO "game: othello\nfield: f\ngames: 400\nplayers:\n"
#define MAHJONG "game: mahjong\nfield: f\ngames: 1200\nmargin: 0.2\nplayers:\n"

typedef struct {
    const char *name, *experiment;
    const char *verdict, *field, *words;
} Case;

static const Case cases[] = {
    {"othello-floor",
     OTHELLO "  a: {bot: search, depth: 1}\n  b: random\n  f: {bot: search, depth: 5}\n",
     "undecided", "too-strong", "lose to f, which hides any gap between them. Try a weaker field"},
    {"othello-ceiling",
     OTHELLO "  a: {bot: search, depth: 2}\n  b: {bot: search, depth: 4}\n  f: random\n",
     "undecided", "too-weak",
     "Try a stronger field, such as {\"bot\": \"search\", \"depth\": 1, \"blunders\": 0.1}."},
    {"mahjong-floor", MAHJONG "  a: random\n  b: tsumogiri\n  f: cautious\n", "undecided",
     "too-strong", "Try a weaker field"},
    {"mahjong-ceiling", MAHJONG "  a: cautious\n  b: greedy\n  f: random\n", "undecided",
     "too-weak", "Try a stronger field"},
    {"fitting-field", MAHJONG "  a: greedy\n  b: {bot: greedy, slips: 0.01}\n  f: cautious\n",
     "equivalent", NULL, "are equivalent"},
};

static void test_verdict(gconstpointer data)
{
    const Case *row = data;

    scratch_enter();
    scratch_write("run.yaml", row->experiment);

    g_autoptr(json_t) report = magure_json("run run.yaml --format json");
    const json_t *pair = member(report, "comparisons.0");
    assert_member_text(pair, "b", "b");
    assert_member_text(pair, "verdict", row->verdict);
    g_assert_cmpstr(json_string_value(json_object_get(pair, "field")), ==, row->field);
    assert_contains(json_string_value(member(pair, "sentence")), row->words);
}

static void test_a_short_run_says_so(void)
{
    scratch_enter();
    scratch_write("run.yaml", cases[0].experiment);

    g_autoptr(json_t) report = magure_json("run run.yaml --games 16 --format json");
    assert_member_text(report, "comparisons.0.field", "too-strong");
    g_assert_null(json_object_get(member(report, "comparisons.0"), "to_decide"));
}

static void test_it_stops_when_nothing_is_left_to_learn(void)
{
    scratch_enter();
    scratch_write("run.yaml", cases[0].experiment);

    g_autoptr(json_t) report =
        magure_json("run run.yaml --games 4000 --stop decided --format json");
    assert_member_text(report, "comparisons.0.verdict", "undecided");
    g_assert_cmpfloat(member_number(report, "games"), <, 2000);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/field", cases, test_verdict);
    g_test_add_func("/field/short-run", test_a_short_run_says_so);
    g_test_add_func("/field/stops", test_it_stops_when_nothing_is_left_to_learn);
    return g_test_run();
}

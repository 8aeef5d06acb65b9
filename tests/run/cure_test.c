/* A run that stops for invalid answers gives, after the cure, what a fresh run would. */
#include "run/paid_run.h"

static const char charged[] = "SELECT sum(charged_usd) FROM call_log";

/* A server that mishandles schemas. */
static void ramble_under_a_schema(MockCall *call, G_GNUC_UNUSED void *context)
{
    if (json_object_get(call->body, "response_format") != NULL &&
        g_str_equal(call->model, "mock")) {
        call->content = "What an interesting position!";
    }
}

static json_t *comparisons_of(const char *path)
{
    g_autoptr(json_t) report = magure_json("report %s --format json", path);
    json_t *first = json_array_get(json_object_get(report, "comparisons"), 0);

    return json_pack("[OO]", json_object_get(first, "interval"), json_object_get(first, "verdict"));
}

typedef struct {
    const char *name, *before, *after;
} Cure;

static const Cure cures[] = {
    {"forfeits", "", ", schema: false"},
    {"default-moves", ", on_invalid: default-move", ", on_invalid: default-move, schema: false"},
};

static void test_changed_settings_cure_it(gconstpointer data)
{
    static const char flags[] = "--games 40 --budget 50";
    const Cure *cure = data;
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.script = ramble_under_a_schema});

    paid_run_write(mock, cure->before);
    expect_magure(3, "try schema: false", "run run.yaml %s", flags);
    run_file_assert("run.db", "SELECT count(*) FROM games", "0");
    g_assert_cmpint(mock_counters(mock).calls, <, 200);

    paid_run_write(mock, cure->after);
    expect_magure(0, NULL, "run run.yaml %s", flags);
    expect_magure(0, NULL, "run run.yaml %s", flags);
    g_assert_cmpfloat_with_epsilon(run_file_number("run.db", charged), mock_counters(mock).dollars,
                                   1e-9);
    paid_run_assert_undisturbed("run.db", cure->after, flags);

    g_autoptr(json_t) cured = comparisons_of("run.db");
    g_autoptr(json_t) fresh = comparisons_of("calm.db");
    g_assert_true(json_equal(cured, fresh));

    paid_run_write(mock, cure->before);
    expect_magure(2, "schema: false -> true", "run run.yaml %s", flags);
}

static void test_a_mended_server_cures_it(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.illegal_share = 1});

    expect_magure(3, "constrain: true", "run run.yaml --games 40");
    expect_magure(3, "magure prompt", "run run.yaml --games 40");
    paid_run_configure(mock, (MockSettings){});
    expect_magure(0, NULL, "run run.yaml --games 40");
    paid_run_assert_undisturbed("run.db", "", "--games 40");
}

static void test_anyway_accepts_the_answers(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.illegal_share = 1});

    expect_magure(3, "--anyway", "run run.yaml --games 40");
    expect_magure(0, NULL, "run run.yaml --games 40 --anyway");
    expect_magure(0, NULL, "run run.yaml --games 40");
    run_file_assert("run.db", "SELECT count(*) FROM games WHERE ending = 1", "40");
}

static void test_an_opponent_keeps_its_earlier_answers(void)
{
    static const char form[] = "game: othello\ngames: 20\nseats: fixed\nopenings: none\n"
                               "players:\n  good: {model: openai/good, base_url: '%s'}\n"
                               "  bad: {model: openai/mock, base_url: '%s', schema: %s}\n";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.script = ramble_under_a_schema});
    g_autofree char *before = g_strdup_printf(form, mock_url(mock), mock_url(mock), "true");
    g_autofree char *after = g_strdup_printf(form, mock_url(mock), mock_url(mock), "false");

    scratch_write("run.yaml", before);
    expect_magure(3, "bad: nearly all", "run run.yaml");
    scratch_write("run.yaml", after);
    expect_magure(0, NULL, "run run.yaml");
    expect_magure(0, NULL, "run run.yaml --out fresh.db");
    run_file_assert_same_games("run.db", "fresh.db");
    run_file_assert("run.db", "SELECT DISTINCT player FROM call_log WHERE NOT used", "bad");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/cure/settings", cures, test_changed_settings_cure_it);
    g_test_add_func("/cure/server", test_a_mended_server_cures_it);
    g_test_add_func("/cure/anyway", test_anyway_accepts_the_answers);
    g_test_add_func("/cure/opponent", test_an_opponent_keeps_its_earlier_answers);
    return g_test_run();
}

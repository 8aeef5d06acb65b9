#include "run/paid_run.h"

void paid_run_configure(Mock *mock, MockSettings settings)
{
    settings.input_price = 1;
    settings.output_price = 5;
    mock_configure(mock, &settings);
}

void paid_run_write(const Mock *mock, const char *model_keys)
{
    g_autofree char *text = g_strdup_printf(
        "game: othello\n"
        "games: 4\n"
        "players:\n"
        "  model: {model: openai/mock, base_url: \"%s\", price: {input: 1, output: 5}%s}\n"
        "  greedy: {bot: greedy}\n",
        mock_url(mock), model_keys);

    scratch_write("run.yaml", text);
}

Mock *paid_run_prepare(MockSettings settings)
{
    Mock *mock = mock_start(&settings);

    scratch_enter();
    paid_run_configure(mock, settings);
    paid_run_write(mock, "");
    return mock;
}

void paid_run_answer_once(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->act = call->number == 0 ? MOCK_ANSWER : MOCK_HANG;
}

void paid_run_await_calls(Mock *mock, int calls)
{
    gint64 deadline = g_get_monotonic_time() + 100L * G_USEC_PER_SEC;

    while (mock_counters(mock).calls < calls) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(300);
    }
}

MockCounters paid_run_assert_undisturbed(const char *path, const char *model_keys,
                                         const char *flags)
{
    static const char decisions[] = "SELECT game, seat, decision, turn, move, option_picked,"
                                    " cost_usd FROM decisions ORDER BY 1, 2, 3";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    paid_run_write(mock, model_keys);
    expect_magure(0, NULL, "run run.yaml --out calm.db %s", flags);
    run_file_assert_same_games(path, "calm.db");

    g_autofree char *expected = run_file_query("calm.db", decisions);
    run_file_assert(path, decisions, expected);
    return mock_counters(mock);
}

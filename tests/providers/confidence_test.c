/* A chat model's confidence: as it states it, or from the probabilities of its tokens. */
#include <math.h>
#include <string.h>

#include "providers/asking.h"
#include "run/paid_run.h"

typedef struct {
    const char *name;
    const char *stated, *tokens;
    double confidence;
} Row;

/* A likelihood of 1, 0.5 or 0.25. */
#define SURE "0"
#define HALF "-0.6931471805599453"
#define QUARTER "-1.3862943611198906"
#define OTHER(text, logprob) "{'token': '" text "', 'logprob': " logprob "}"
#define TOKEN(text, logprob, others)                                                               \
    "{'token': '" text "', 'logprob': " logprob ", 'top_logprobs': [" others "]},"
#define MOVE TOKEN("{\\'move\\': ", SURE, "")
#define END OTHER("\\'}", SURE)

static const Row rows[] = {
    {"number", "0.8", "", 0.8},
    {"percent", "\\'80%\\'", "", 0.8},
    {"out-of-a-hundred", "80", "", 0.8},
    {"unknown-scale", "7", "", NAN},
    {"word", "\\'high\\'", "", NAN},
    /* "a" begins no option, so d3 has 0.5 of the 0.75 that is left. */
    {"tokens-win", "0.99",
     MOVE TOKEN("\\'d", HALF,
                OTHER("\\'d", HALF) "," OTHER("\\'f", QUARTER) "," OTHER("\\'a", QUARTER))
         TOKEN("3", HALF, OTHER("7", HALF)) END,
     2.0 / 3},
    {"same-move-in-one-token", "0.1",
     MOVE TOKEN("\\'d", QUARTER, OTHER("\\'d3", QUARTER) "," OTHER("\\'c", HALF))
         TOKEN("3", SURE, "") END,
     0.5},
    {"tokens-lack-the-move", "0.4", END, 0.4},
};

static Reply *read_row(const Row *row, const char *settings)
{
    g_autoptr(Model) model = model_at("ollama/m", NULL, settings);
    g_autofree char *body =
        g_strdup_printf("{'choices': [{'finish_reason': 'stop', 'logprobs': {'content': [%s]}, "
                        "'message': {'content': '{\\'move\\': \\'d3\\', \\'confidence\\': %s}'}}]}",
                        row->tokens, row->stated);

    return reply_read(model, &move_query, g_strdelimit(body, "'", '"'));
}

static void test_reads(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(Reply) reply = read_row(row, "{'confidence': 'auto'}");
    g_autoptr(Reply) unasked = read_row(row, NULL);
    const double *each = reply->answers->probabilities;

    g_assert_cmpint(reply->status, ==, REPLY_ANSWERED);
    g_assert_true(isnan(row->confidence)
                      ? isnan(reply->answers->confidence)
                      : fabs(reply->answers->confidence - row->confidence) < 1e-9);
    g_assert_true(each == NULL || fabs(each[0] + each[1] + each[2] - 1) < 1e-9);
    g_assert_true(isnan(unasked->answers->confidence));
}

static bool asks_logprobs(const char *name, const char *settings)
{
    g_autoptr(Model) model = model_at(name, NULL, settings);
    g_autoptr(Request) request = request_new(model, &move_query);

    assert_contains(request->body, "\"confidence\":{\"type\":\"number\"}");
    return strstr(request->body, "\"logprobs\":true") != NULL;
}

static void test_who_is_asked_for_logprobs(void)
{
    g_assert_true(asks_logprobs("ollama/m", "{'confidence': 'auto'}"));
    g_assert_true(asks_logprobs("openai/gpt-6-luna", "{'confidence': 'auto', 'effort': 'none'}"));
    g_assert_true(asks_logprobs("openrouter/a/b", "{'confidence': 'logprobs'}"));
    g_assert_false(asks_logprobs("ollama/m", "{'confidence': 'stated'}"));
    g_assert_false(asks_logprobs("openai/gpt-6-luna", "{'confidence': 'auto'}"));
    g_assert_false(asks_logprobs("anthropic/claude-haiku-5-5", "{'confidence': 'auto'}"));
}

static void test_a_chat_model_goes_first(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});
    g_autofree char *text = g_strdup_printf("game: othello\ngames: 2\nplayers:\n"
                                            "  router: {first: {model: anthropic/m, base_url: "
                                            "\"%s\"}, then: greedy}\n  random: random\n",
                                            mock_url(mock));

    scratch_write("run.yaml", text);
    expect_magure(0, NULL, "run run.yaml");
    expect_magure(0, NULL, "run run.yaml --games 4");
    run_file_assert("run.db",
                    "SELECT DISTINCT handed_over,"
                    " coalesce(details ->> '$.first.confidence', confidence) >= 0.5"
                    " FROM decisions ORDER BY 1",
                    "0|1\n1|0");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    forget_services();
    add_test_rows("/confidence/reads", rows, test_reads);
    g_test_add_func("/confidence/logprobs", test_who_is_asked_for_logprobs);
    g_test_add_func("/confidence/router", test_a_chat_model_goes_first);
    return g_test_run();
}

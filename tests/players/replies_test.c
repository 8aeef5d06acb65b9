/* A reply's format decides no game, and a retry says what was wrong. */
#include "players/match.h"

#define INVALID "SELECT total(illegal + unreadable + cut_off + refused) FROM decisions"

typedef struct {
    const char *name, *game, *keys;
    const char *shape; /* of a reply, with MOVE in it */
    unsigned one_in;   /* positions */
} Shape;

static const Shape shapes[] = {
    {"prose-now-and-then", "othello", "", "Let me think about it.\n{\"move\": \"MOVE\"}", 20},
    {"label", "mahjong", "", "East is safe, and I may win later.\n**Move:** MOVE", 1},
    {"words-after", "mahjong", "",
     "{\"move\": \"MOVE\"}\nIt keeps a two-sided wait.\nWait: 3m-6m\nThen I win.", 1},
    {"sentence", "mahjong", "", "South is behind, so I choose MOVE.", 1},
    {"ja-label", "mahjong", ", language: ja", "東は安全です。\n回答：MOVE", 1},
    {"ja-sentence", "mahjong", ", language: ja", "待ちが広いので、MOVEを選びます。", 1},
};

typedef struct {
    const Shape *shape;
    GString *text;
    int reshaped;
} Reshaper;

static void reshape(MockCall *call, void *context)
{
    Reshaper *reshaper = context;
    g_autofree char *body = json_to_line(json_object_get(call->body, "messages"));

    if (g_str_hash(body) % reshaper->shape->one_in == 0) {
        g_string_assign(reshaper->text, reshaper->shape->shape);
        g_string_replace(reshaper->text, "MOVE", call->questions[0].choice, 0);
        call->content = reshaper->text->str;
        reshaper->reshaped++;
    }
}

static void test_same_games(gconstpointer data)
{
    const Shape *shape = data;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});
    g_autofree char *player = g_strdup_printf("  m: {URL, model: openai/m%s}", shape->keys);
    Reshaper reshaper = {shape, text, 0};
    int games = shape->one_in > 1 ? 10 : 1;

    match_write("run", shape->game, mock, player);
    expect_magure(0, NULL, "run run.yaml --games %d --out plain.db", games);
    mock_configure(mock, &(MockSettings){.script = reshape, .context = &reshaper});
    expect_magure(0, NULL, "run run.yaml --games %d --out reshaped.db", games);
    g_assert_cmpint(reshaper.reshaped, >, 5);
    g_assert_cmpfloat(run_file_number("reshaped.db", INVALID), ==, 0);
    run_file_assert_same_games("plain.db", "reshaped.db");
}

static void fail_three_ways(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->content = call->number == 0 ? "{\"move\": \"z9\"}" : call->number == 1 ? "Hmm." : NULL;
    call->act = call->number == 2 ? MOCK_REFUSED : call->act;
}

static void test_a_retry_says_what_was_wrong(void)
{
    static const char *const told[] = {
        "attempt 2. Your last reply chose \\\"z9\\\", which is not one of the options",
        "attempt 3. Your last reply did not hold exactly one",
        "attempt 4. Your last reply declined"};
    g_autoptr(Mock) mock = match_mock(&(MockSettings){.script = fail_three_ways});

    match_play("run", "mahjong", mock, "  m: {URL, model: openai/m}");
    for (int step = 1; step <= 3; step++) {
        g_autofree char *sql =
            g_strdup_printf("SELECT request FROM call_log WHERE step = %d", step);
        g_autofree char *request = run_file_query("run.db", sql);

        assert_contains(request, told[step - 1]);
    }
    run_file_assert("run.db", "SELECT count(*) FROM call_log WHERE request LIKE '%attempt%'", "3");

    match_write("run", "mahjong", mock, "  m: {URL, model: openai/m, retry: same}");
    expect_magure(2, "players.m.retry: \"explain\" -> \"same\"", "run run.yaml --out run.db");
}

/* Two decisions in ten get no valid answer, and two get one at the second try. */
static void fail_some(MockCall *call, G_GNUC_UNUSED void *context)
{
    int place = call->number % 18;

    if ((place >= 2 && place < 6) || place == 8 || (place >= 11 && place < 15) || place == 16) {
        call->content = "UNREAD";
    }
}

/* Format 1's program took words before an object as invalid, and stored no rule for retries. */
static void test_replies_once_rejected_stay_so(void)
{
    MockSettings settings = {.script = fail_some, .credit_calls = 38};
    g_autoptr(Mock) mock = match_mock(&settings);

    match_write("run", "mahjong", mock, "  m: {URL, model: openai/m, retry: same}");
    expect_magure(3, NULL, "run run.yaml --out run.db");

    const char *made = "SELECT move, defaulted, unreadable FROM decisions WHERE decision < 20";
    g_autofree char *before = run_file_query("run.db", made);

    assert_contains(before, "|1|4");
    run_file_assert(
        "run.db",
        "UPDATE revisions SET experiment = json_remove(experiment, '$.players.m.retry');"
        "UPDATE replies SET body = replace(body, 'UNREAD', 'So: {move: ' || (SELECT"
        " json_extract(details, '$.options[0]') FROM calls JOIN decisions"
        " USING (game, seat, decision) WHERE id = call) || '}')"
        " WHERE body LIKE '%UNREAD%'",
        "");

    settings.credit_calls = 0;
    mock_configure(mock, &settings);
    match_write("run", "mahjong", mock, "  m: {URL, model: openai/m}");
    expect_magure(0, NULL, "run run.yaml --out run.db");
    run_file_assert("run.db", made, before);
    g_assert_cmpint(mock_counters(mock).answered, ==,
                    run_file_number("run.db", "SELECT count(*) FROM (SELECT DISTINCT decision, step"
                                              " FROM call_log WHERE used)"));
    run_file_assert("run.db", "SELECT count(*) FROM call_log WHERE request LIKE '%attempt%'", "0");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/replies/same-games", shapes, test_same_games);
    g_test_add_func("/replies/a-retry-says-what-was-wrong", test_a_retry_says_what_was_wrong);
    g_test_add_func("/replies/once-rejected-stay-so", test_replies_once_rejected_stay_so);
    return g_test_run();
}

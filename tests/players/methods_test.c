/* The methods and the router, in whole games against the mock. */
#include <string.h>

#include "players/match.h"

#define INVALID "illegal + unreadable + cut_off + refused"

typedef struct {
    const char *name, *game, *keys;
    int requests; /* for each decision */
} Setting;

static const Setting settings[] = {
    {"basic", "othello", "model: anthropic/claude-haiku-5-5", 1},
    {"strategy-v1", "othello", "model: openai-decisions/gpt-6-luna, method: strategy-v1", 1},
    {"strategy", "othello", "model: typesafe/jev-1.14.0, method: strategy, language: ja", 1},
    {"vote", "othello", "model: openai/m, method: vote", 1},
    {"vote-in-parts", "othello", "model: typesafe/jev-1.14.0, method: vote, max_questions: 3", 2},
    {"atomic", "othello", "model: anthropic/claude-haiku-5-5, method: atomic", 2},
    {"mahjong-basic", "mahjong", "model: openai/m, language: ja, constrain: true", 1},
    {"mahjong-vote", "mahjong", "model: openai-decisions/gpt-6-luna, method: vote", 1},
    {"mahjong-atomic", "mahjong", "model: typesafe/jev-1.14.0, method: atomic, reveal: all", 2},
    {"mahjong-computed", "mahjong", "model: openai/m, method: computed, language: ja", 1},
    {"template", "mahjong", "model: openai/m, template: \"{hand}\\n{question}\\n{options}\"", 1},
};

static void test_plays(gconstpointer data)
{
    const Setting *setting = data;
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});
    g_autofree char *player = g_strdup_printf("  m: {URL, %s}", setting->keys);

    match_play("run", setting->game, mock, player);

    double decisions = run_file_number("run.db", "SELECT count(*) FROM decisions");
    g_assert_cmpfloat(decisions, >, 20);
    g_assert_cmpint(mock_counters(mock).calls, ==, decisions * setting->requests);
    run_file_assert("run.db",
                    "SELECT DISTINCT " INVALID ", defaulted, options > 1,"
                    " options = json_array_length(details, '$.options'),"
                    " move = json_extract(details, '$.options[' || option_picked || ']')"
                    " FROM decisions",
                    "0|0|1|1|1");
}

/* Answers each yes/no from the table of facts in what `computed` sent at the same decision. */
typedef struct {
    GHashTable *facts; /* by position, see facts_key() */
    bool lie;
} Oracle;

static char *facts_key(const json_t *state)
{
    g_autoptr(json_t) key =
        json_pack("[OOO]", json_object_get(state, "current_player"),
                  json_object_get(state, "move_number"), json_object_get(state, "legal_moves"));

    return json_to_line(key);
}

static void answer_as_oracle(MockCall *call, void *context)
{
    enum { FACTS = 7 };
    Oracle *oracle = context;
    const json_t *state = json_object_get(call->body, "state");
    g_autofree char *key = facts_key(state);

    if (json_object_get(state, "facts") != NULL) {
        g_hash_table_insert(oracle->facts, g_steal_pointer(&key),
                            json_deep_copy(json_object_get(state, "facts")));
        return;
    }
    const json_t *facts = g_hash_table_lookup(oracle->facts, key);
    for (int i = 0; i < call->question_count; i++) {
        MockQuestion *question = &call->questions[i];
        int number = (int)g_ascii_strtoll(question->id + 1, NULL, 10) - 1;
        g_autofree char *move = g_strndup(strchr(question->text, '"') + 1, 2);
        const char *row = json_string_value(json_object_get(facts, move));
        g_auto(GStrv) values = g_strsplit(row != NULL ? row : ",,,,,,", ",", -1);

        question->yes =
            g_str_has_suffix(values[number % FACTS], "=yes") != oracle->lie ? 0.5 : 0.49;
    }
}

#define FINAL_REQUESTS                                                                             \
    "SELECT request FROM call_log WHERE request LIKE '%\"move\":{%' ORDER BY game, seat, decision"
#define WRONG_CHECKS                                                                               \
    "SELECT avg((answer.value >= 0.5) != json_extract(fact.value, '$.truths[' || answer.key || "   \
    "']')) FROM decisions, json_each(details, '$.checks') AS fact, json_each(fact.value, "         \
    "'$.answers') AS answer"

static void test_atomic_equals_computed(void)
{
    g_autoptr(GHashTable) facts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_decref);
    Oracle oracle = {facts, false};
    g_autoptr(Mock) mock =
        match_mock(&(MockSettings){.script = answer_as_oracle, .context = &oracle});

    match_play("computed", "othello", mock, "  m: {URL, model: typesafe/jev, method: computed}");
    match_play("atomic", "othello", mock,
               "  m: {URL, model: typesafe/jev, method: atomic, max_questions: 64}");

    g_autofree char *computed = run_file_query("computed.db", FINAL_REQUESTS);
    assert_contains(computed, "opens_corner=yes");
    g_assert_null(strstr(computed, "\"board\""));
    run_file_assert("atomic.db", FINAL_REQUESTS, computed);
    run_file_assert_same_games("atomic.db", "computed.db");
    g_assert_cmpfloat(run_file_number("atomic.db", WRONG_CHECKS), ==, 0);
    run_file_assert(
        "atomic.db",
        "SELECT max((SELECT count(*) FROM json_each(request, '$.questions'))) FROM call_log", "64");

    oracle.lie = true;
    match_play("wrong", "othello", mock, "  m: {URL, model: typesafe/jev, method: atomic}");
    g_autofree char *wrong = run_file_query("wrong.db", FINAL_REQUESTS);
    assert_contains(wrong, "corner=yes, opens_corner=yes, beside_corner=yes");
    g_assert_cmpfloat(run_file_number("wrong.db", WRONG_CHECKS " WHERE decision = 0"), ==, 1);
}

/* `context` holds the option that each viewpoint picks. */
static void vote_as_told(MockCall *call, void *context)
{
    for (int i = 0; i < call->question_count; i++) {
        MockQuestion *question = &call->questions[i];

        question->choice = question->options->pdata[((const char *)context)[i] - '0'];
    }
}

static void test_vote(void)
{
    static const char *const ballots[][2] = {{"0111", "1"}, {"1001", "1"}, {"0110", "0"}};
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    for (size_t i = 0; i < G_N_ELEMENTS(ballots); i++) {
        g_autofree char *file = g_strconcat(ballots[i][0], ".db", NULL);

        mock_configure(mock,
                       &(MockSettings){.script = vote_as_told, .context = (void *)ballots[i][0]});
        match_play(ballots[i][0], "othello", mock, "  m: {URL, model: openai/m, method: vote}");
        run_file_assert(file, "SELECT DISTINCT option_picked FROM decisions", ballots[i][1]);
    }
}

/* Exactly 0.5 or just under it, by turns, and no valid answer at move 21 or 22. */
static void waver(MockCall *call, G_GNUC_UNUSED void *context)
{
    const json_t *state = json_object_get(call->body, "state");
    json_int_t move = json_integer_value(json_object_get(state, "move_number"));

    call->questions[0].confidence = move % 4 < 2 ? 0.5 : 0.49;
    call->act = move == 21 || move == 22 ? MOCK_ILLEGAL : call->act;
}

static void test_router(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){.script = waver});

    match_play("run", "othello", mock,
               "  m: {first: jev, then: chat}\n"
               "  jev: {URL, model: typesafe/jev, method: computed, price: {input: 1, output: 0}}\n"
               "  chat: {URL, model: openai/m, price: {input: 2, output: 2}}");
    run_file_assert(
        "run.db",
        "SELECT DISTINCT handed_over, confidence, json_extract(details, '$.first.confidence'),"
        " illegal, move IS NULL FROM decisions ORDER BY 1, 3",
        "0|0.5||0|0\n1|||4|0\n1||0.49|0|0");
    run_file_assert(
        "run.db",
        "SELECT DISTINCT json_extract(details, '$.options') ="
        " json_extract(details, '$.first.options'), abs(cost_usd - paid) < 1e-12, models"
        " FROM decisions JOIN (SELECT game, seat, decision, sum(cost_usd) AS paid,"
        " count(DISTINCT model) AS models FROM call_log WHERE cost_usd > 0 GROUP BY 1, 2, 3)"
        " USING (game, seat, decision) WHERE handed_over",
        "1|1|2");
}

static void doubt(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->questions[0].confidence = 0.1;
}

/* A bot behind an unsure model plays the bot's own game, and the model sees no marked tiles. */
static void test_router_to_bot(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){.script = doubt});

    match_play("bot", "mahjong", NULL, "  m: {bot: cautious, reveal: all}");
    match_play("run", "mahjong", mock,
               "  m: {first: {URL, model: typesafe/jev}, then: {bot: cautious, reveal: all}}");
    run_file_assert_same_games("run.db", "bot.db");
    run_file_assert("run.db",
                    "SELECT DISTINCT handed_over, option_picked, move IS NULL FROM decisions",
                    "1||0");
    run_file_assert("run.db",
                    "SELECT DISTINCT request LIKE '%Hand (%', request LIKE '%holds:%' OR"
                    " request LIKE '%Wall, in%' FROM call_log",
                    "1|0");

    match_write("run", "mahjong", mock,
                "  m: {first: {URL, model: typesafe/jev, method: strategy}, then: {bot: greedy}}");
    g_autoptr(Outcome) changed = magure("run run.yaml --out run.db");
    assert_status(changed, 2);
    assert_contains(changed->err, "players.m.first.method: \"basic\" -> \"strategy\"");
    assert_contains(changed->err, "players.m.then.bot: cautious -> greedy");
}

#define ORDERS "SELECT json_extract(details, '$.options') FROM decisions WHERE decision = 0"

static void test_option_order(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    match_play("chat", "mahjong", mock, "  m: {URL, model: openai/m}");
    match_play("jev", "mahjong", mock, "  m: {URL, model: typesafe/jev, method: computed}");
    match_play("fixed", "othello", mock, "  m: {URL, model: openai/m, shuffle: false}");
    match_play("shuffled", "othello", mock, "  m: {URL, model: openai/m}");

    g_autofree char *order = run_file_query("chat.db", ORDERS);
    const char *falls = "SELECT avg(substr(a.value, 2) || a.value > substr(b.value, 2) || b.value)"
                        " FROM decisions, json_each(details, '$.options') AS a,"
                        " json_each(details, '$.options') AS b WHERE a.key + 1 = b.key";
    run_file_assert("jev.db", ORDERS, order);
    g_assert_cmpfloat(run_file_number("fixed.db", falls), ==, 0);
    g_assert_cmpfloat_with_epsilon(run_file_number("shuffled.db", falls), 0.5, 0.1);
}

/* So that a run is not stopped for nearly all invalid answers, only late moves are bad. */
static void misbehave_late(MockCall *call, void *context)
{
    static const MockAct acts[] = {MOCK_ILLEGAL, MOCK_UNREADABLE, MOCK_REFUSED, MOCK_CUT_OFF};
    g_autofree char *body = json_to_line(call->body);
    int *tries = context;

    if (strstr(body, "This is move 41.") != NULL || strstr(body, "This is move 42.") != NULL) {
        call->act = acts[tries[strstr(body, "You play Black") != NULL]++ % 4];
    }
}

static void test_invalid_answers(void)
{
    static const char *const fallbacks[][2] = {{"", "1|1|1|1|0|1|"},
                                               {", on_invalid: default-move", "1|1|1|1|1|0|"},
                                               {", on_invalid: greedy", "1|1|1|1|1|0|"},
                                               {", on_invalid: {bot: random}", "1|1|1|1|1|0|"}};
    int tries[2] = {0};
    g_autoptr(Mock) mock = match_mock(&(MockSettings){.script = misbehave_late, .context = tries});

    for (size_t i = 0; i < G_N_ELEMENTS(fallbacks); i++) {
        g_autofree char *name = g_strdup_printf("run%zu", i);
        g_autofree char *file = g_strconcat(name, ".db", NULL);
        g_autofree char *player = g_strdup_printf(
            "  m: {URL, model: openai/m, retry: same, on_cut_off: invalid%s}", fallbacks[i][0]);

        match_play(name, "othello", mock, player);
        run_file_assert(
            file,
            "SELECT DISTINCT illegal, unreadable, refused, cut_off, defaulted, move IS NULL,"
            " option_picked FROM decisions WHERE " INVALID " > 0",
            fallbacks[i][1]);
        run_file_assert(file,
                        "SELECT DISTINCT count(*), count(DISTINCT request) FROM call_log"
                        " GROUP BY game, seat, decision ORDER BY 1",
                        "1|1\n4|1");
        run_file_assert(file, "SELECT DISTINCT ending FROM games", i == 0 ? "1" : "0");
    }
}

static void answer_on_fourth_try(MockCall *call, void *context)
{
    int *tries = context;

    if (*tries < 3) {
        call->content = "I would discard 1m, or else 9p.";
        ++*tries;
    }
}

static void test_valid_at_last(void)
{
    int tries = 0;
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    match_play("clean", "mahjong", mock, "  m: {URL, model: openai/m, retry: same}");
    mock_configure(mock, &(MockSettings){.script = answer_on_fourth_try, .context = &tries});
    match_play("run", "mahjong", mock, "  m: {URL, model: openai/m, retry: same}");
    run_file_assert_same_games("run.db", "clean.db");
    run_file_assert("run.db", "SELECT unreadable, defaulted FROM decisions WHERE " INVALID, "3|0");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/methods/plays", settings, test_plays);
    g_test_add_func("/methods/atomic-equals-computed", test_atomic_equals_computed);
    g_test_add_func("/methods/vote", test_vote);
    g_test_add_func("/methods/router", test_router);
    g_test_add_func("/methods/router-to-bot", test_router_to_bot);
    g_test_add_func("/methods/option-order", test_option_order);
    g_test_add_func("/methods/invalid-answers", test_invalid_answers);
    g_test_add_func("/methods/valid-at-last", test_valid_at_last);
    return g_test_run();
}

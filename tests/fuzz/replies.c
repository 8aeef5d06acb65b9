/* What models and services send back. An input's first byte picks who, or in which position. */
#include "base/json.h"
#include "fuzz/targets.h"
#include "games/wording.h"
#include "players/jsonl.h"
#include "players/preview.h"
#include "players/sample.h"
#include "providers/question.h"
#include "providers/reply.h"
#include "providers/transport/failure.h"
#include "providers/transport/openrouter.h"
#include "providers/transport/program.h"

enum { SITUATIONS = 16 };

static const char *const models[] = {"openai/m", "anthropic/m", "claude-cli/m",
                                     "openai-decisions/m", "typesafe/m"};
static const QuestionOption options[] = {{"d3"}, {"f5", "a corner"}};
static const Question questions[] = {{QUESTION_CHOICE, "move", "Which?", options, 2},
                                     {QUESTION_YES_NO, "safe", "Is it?"}};

static void read_body(const char *name, int question_count, const char *body)
{
    g_autoptr(Model) model = model_new(name, NULL);
    Query query = {
        .text = "state", .questions = questions, .question_count = question_count, .reason = true};
    g_autoptr(Reply) reply = reply_read(model, &query, body);

    if (reply->status == REPLY_ANSWERED) {
        g_assert_true(g_utf8_validate(reply->answers[0].choice, -1, NULL));
        g_assert_true(reply->reason == NULL || g_utf8_validate(reply->reason, -1, NULL));
        g_assert_false(reply->answers[0].confidence < 0 || reply->answers[0].confidence > 1);
    }
}

static void read_reply(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    uint8_t pick = *text;

    if (size > 0) {
        read_body(models[pick % G_N_ELEMENTS(models)], 1 + pick / G_N_ELEMENTS(models) % 2,
                  text + 1);
    }
}

static void seed_reply(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    static const char *const bodies[] = {
        "{'model':'m','choices':[{'finish_reason':'stop','message':{'content':'d3','refusal':null}}"
        "],'usage':{'prompt_tokens':9,'completion_tokens':2,'cost':0.1}}",
        "{'type':'message','stop_reason':'end_turn','content':[{'type':'text','text':'d3'}],'usage'"
        ":{'input_tokens':9,'output_tokens':2}}",
        "{'type':'result','subtype':'success','is_error':false,'result':'d3','structured_output':{'"
        "move':'d3'},'total_cost_usd':0.1,'usage':{'input_tokens':9}}",
        "{'answers':[{'type':'choice','name':'move','choice':'d3','confidence':0.5,'probabilities':"
        "[{'value':'d3','probability':1}]},{'type':'predicate','name':'safe','probability':1}]}",
        "{'answers':{'move':{'type':'choice','choice':'d3','confidence':0.5,'probabilities':{'d3':"
        "0.5,'f5':0.5}},'safe':{'type':'noul','noul':1}},'usage':{'input_tokens':9}}",
    };

    for (size_t i = 0; i < 2 * G_N_ELEMENTS(models); i++) {
        g_autofree char *seed = g_strdup_printf("%c%s", (int)(i + 10 * G_N_ELEMENTS(models)),
                                                bodies[i % G_N_ELEMENTS(models)]);

        fuzz_add_text(seeds, seed);
    }
}

/* A chat model's own words, inside a good body. */
static void read_message(G_GNUC_UNUSED const FuzzTarget *target, const char *text,
                         G_GNUC_UNUSED size_t size)
{
    g_autoptr(json_t) body = json_pack("{s[{ss s{so}}]}", "choices", "finish_reason", "stop",
                                       "message", "content", json_from_text(text));
    g_autofree char *line = json_to_line(body);

    read_body(models[0], 1, line);
    read_body(models[0], 2, line);
}

static void seed_message(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(
        seeds,
        "<think>f5?</think>\n```json\n{'reason': 'quiet', 'move': 'd3', 'safe': 'yes'}\n```");
    fuzz_add_text(seeds, "{'move': 'd3', 'answers': [{'id': 'safe', 'yes': true}]}");
    fuzz_add_text(seeds, "**`d3`**");
}

/* Header lines, a blank line, and the body of a failed call. */
static void read_failure(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    static const int statuses[] = {200, 400, 401, 402, 403, 404, 429, 500, 529};
    uint8_t pick = *text;
    Exchange exchange = {.status = statuses[pick % G_N_ELEMENTS(statuses)]};
    g_autoptr(Model) model = model_new(models[pick % G_N_ELEMENTS(models)], NULL);

    for (text += size > 0; strchr(text, '\n') != NULL && *text != '\n';
         text = strchr(text, '\n') + 1) {
        size_t length = strcspn(text, "\n") + 1;
        g_autofree char *line = g_memdup2(text, length);

        headers_add_line(&exchange.headers, line, length);
    }

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) bytes = g_string_new(text);
    g_autoptr(json_t) body = reply_parse(valid);
    exchange.body = bytes;

    Failure failure = failure_classify(model, &exchange, valid, body, "a flaw");
    g_assert_nonnull(failure.cause);
    g_assert_true(!exchange.headers.has_retry_after || exchange.headers.retry_after >= 0);
    g_free(failure.cause);
    g_free(failure.words);
    g_free(failure.cure);
}

static void seed_failure(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds, "<Retry-After: 3\r\nretry-after-ms: 20\r\nx-ratelimit-remaining-tokens: "
                         "9\r\nx-ratelimit-reset-tokens: 6m0.5s\r\n"
                         "\n{'error':{'type':'rate_limit_error','code':'insufficient_quota','"
                         "message':'try again in 2s'}}");
    fuzz_add_text(
        seeds,
        "=retry-after: Fri, 01 Jan 2027 00:00:00 GMT\r\nanthropic-ratelimit-requests-reset: "
        "2027-01-01T00:00:00Z\r\n"
        "x-should-retry: false\r\nrequest-id: r\r\n\n{'detail':[{'loc':['body'],'msg':'bad'}]}");
}

/* Server-sent events. However they are split, they must come to the same JSON. */
static void read_stream(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    const Wire *wire = *text % 2 == 0 ? &openai_wire : &anthropic_wire;
    g_autoptr(ReplyStream) whole = reply_stream_new(wire->stream, SIZE_MAX);
    g_autoptr(ReplyStream) bytewise = reply_stream_new(wire->stream, SIZE_MAX);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) again = g_string_new(NULL);

    reply_stream_feed(whole, text, size);
    for (size_t i = 0; i < size; i++) {
        reply_stream_feed(bytewise, text + i, 1);
    }
    g_assert_true(reply_stream_finish(whole, body) == reply_stream_finish(bytewise, again));
    g_assert_cmpstr(body->str, ==, again->str);
    read_body(models[wire == &anthropic_wire], 1, body->str);
}

static void seed_stream(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds,
                  ": wait\ndata: {'choices':[{'delta':{'content':'d3'},'logprobs':{'content':"
                  "[{'token':'\\'d3\\'','logprob':-1,'top_logprobs':[{'bytes':[34,102],"
                  "'logprob':-2}]}]}}]}\n\ndata: {'choices':[{'finish_reason':'stop'}],"
                  "'usage':{'prompt_tokens':9}}\r\n\r\ndata: [DONE]\n\n");
    fuzz_add_text(seeds,
                  "event: x\ndata: {'type':'content_block_start','index':0,'content_block':"
                  "{'type':'text'}}\n\ndata: {'type':'content_block_delta','index':0,'delta':"
                  "{'text':'d3'}}\n\ndata: {'type':'message_delta','delta':{'stop_reason':"
                  "'end_turn'}}\n\n");
}

/* OpenRouter's list of a model's providers. */
static void read_providers(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    g_autoptr(Model) model = model_new("openrouter/a/b", NULL);
    g_autoptr(json_t) endpoints = json_loadb(text, size, 0, NULL);

    if (openrouter_choose(model, endpoints, NULL)) {
        g_assert_cmpfloat(model_cost(model, 1, 1), >=, 0);
    }
}

static void seed_providers(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds,
                  "[{'tag':'a/fp8','status':0,'max_completion_tokens':9000,'pricing':{'prompt':"
                  "'0.000001','completion':'2e-6','input_cache_read':'0'},"
                  "'supported_parameters':['structured_outputs']}]");
}

typedef struct {
    const Game *game;
    SampleDecision *sample; /* kept until the program ends */
    Choice choice;
} Situation;

/* Each game's kinds of decision in turn. */
static const Situation *find_situation(uint8_t pick)
{
    static Situation situations[SITUATIONS];
    int index = pick % SITUATIONS;
    Situation *situation = &situations[index];
    const Game *game = situation->game = fuzz_pick_game(index);

    if (situation->sample != NULL) {
        return situation;
    }
    for (int kind = index / 2; situation->sample == NULL; kind = 0) {
        g_autofree void *rules = game_new_rules(game, NULL, NULL);

        situation->sample = sample_decision(
            game, rules, index, kind % (int)g_strv_length((char **)wording_kinds(game->wording)));
    }
    choice_init(&situation->choice, game->simulator, situation->sample->state,
                situation->sample->seat, REVEAL_NONE);
    return situation;
}

static void assert_legal(const Choice *choice, int action)
{
    g_assert_true(action == MOVE_ILLEGAL || action == MOVE_UNREADABLE ||
                  (action >= 0 && choice_allows(choice, action)));
}

static void read_move(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    const Situation *situation = find_situation(*text);
    g_autofree char *move = g_utf8_make_valid(text + (size > 0), -1);

    assert_legal(&situation->choice,
                 wording_read_move(situation->game->wording, &situation->choice, move));
}

static void seed_move(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    for (int pick = SITUATIONS; pick < 2 * SITUATIONS; pick++) {
        const Situation *situation = find_situation(pick);
        const Choice *choice = &situation->choice;

        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            Phrases phrases = wording_phrases(situation->game->wording, language);
            char seed[1 + MOVE_NAME_SIZE] = {(char)pick};

            situation->game->wording->name_move(
                choice, choice->legal[(choice->legal_count - 1) * language], &phrases, seed + 1);
            fuzz_add_text(seeds, seed);
        }
    }
}

static void read_answer(const Protocol *protocol, const Situation *situation, const char *line)
{
    g_autoptr(GString) script = g_string_new(NULL);
    EngineTurn turn = {situation->game, &situation->choice, NULL, script};
    int action = protocol->read(&turn, line);

    g_assert_cmpint(protocol->dialect.classify(line), <=, LINE_REFUSAL);
    if (action != MOVE_UNFINISHED) {
        assert_legal(turn.choice, action);
    }
    turn.half_made = true;
    assert_legal(turn.choice, protocol->read(&turn, line));
}

/* An outside engine's line, as each of the game's protocols takes it. */
static void read_engine(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    const Situation *situation = find_situation(*text);
    g_autofree char *line = g_strstrip(g_utf8_make_valid(text + (size > 0), -1));
    Explanation explanation = {0};

    for (const Protocol *const *protocol = situation->game->protocols; protocol && *protocol;
         protocol++) {
        read_answer(*protocol, situation, line);
    }
    read_answer(&jsonl_protocol, situation, line);
    jsonl_explain(line, &explanation);
    g_free(explanation.reason);
}

static void seed_engine(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    static const char *const lines[] = {
        "0{'type':'dahai','actor':0,'pai':'5mr','tsumogiri':true}",
        "2{'type':'pon','target':1,'pai':'E','consumed':['E','E']}",
        "4{'type':'chi','pai':'3s','consumed':['4s','5sr']}",
        "6{'type':'hora','pai':'1m'}",
        "0{'type':'reach'}",
        "2{'type':'none'}",
        "1{'move':'d3','reason':'why','confidence':0.5}",
        "1=12 F5",
        "3? illegal move",
        "1=== d6/-3.00/0.1",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        fuzz_add_text(seeds, lines[i]);
    }
}

/* Only a reply that passes the program's check reaches a player. */
static char *answer_with(const Request *request, void *reply)
{
    return request->model->program->check(request->body, reply, NULL) ? g_strdup(reply) : NULL;
}

/* What a facts_command prints must make a request that is still JSON. */
static void read_facts(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    const Situation *situation = find_situation(*text);
    g_autofree char *reply = g_utf8_make_valid(text + (size > 0), -1);
    g_autoptr(json_t) spec =
        json_pack("{ss ss s[s]}", "model", models[(uint8_t)*text % G_N_ELEMENTS(models)], "method",
                  "computed", "facts_command", "facts");
    g_autoptr(Player) player = player_new(situation->game, "m", spec, NULL, NULL, NULL, NULL);
    Rng rng = rng_new(0);
    g_autoptr(GPtrArray) requests = player_preview(
        player, &(Decision){.choice = situation->choice, .rng = &rng}, answer_with, reply);
    g_autoptr(json_t) body =
        json_loads(((const Request *)requests->pdata[requests->len - 1])->body, 0, NULL);

    g_assert_cmpuint(requests->len, ==, 2);
    g_assert_nonnull(body);
}

static void seed_facts(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    for (int pick = SITUATIONS; pick < 2 * SITUATIONS; pick++) {
        const Situation *situation = find_situation(pick);
        Phrases phrases = wording_phrases(situation->game->wording, LANGUAGE_ENGLISH);
        char move[MOVE_NAME_SIZE];

        situation->game->wording->name_move(&situation->choice, situation->choice.legal[0],
                                            &phrases, move);

        g_autofree char *seed = g_strdup_printf(
            "%c{'%s': {'safe': true, 'risk': 0.25, 'waits': ['3m', 2], 'note': 'a\\nb'}}", pick,
            move);
        fuzz_add_text(seeds, seed);
    }
}

const FuzzTarget fuzz_reply_targets[] = {
    {"reply", read_reply, seed_reply},
    {"message", read_message, seed_message},
    {"failure", read_failure, seed_failure},
    {"stream", read_stream, seed_stream},
    {"providers", read_providers, seed_providers},
    {"move", read_move, seed_move},
    {"engine", read_engine, seed_engine},
    {"facts", read_facts, seed_facts},
    {0},
};

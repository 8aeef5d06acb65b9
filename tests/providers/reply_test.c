/* What counts as a chat model's answer. */
#include <string.h>
#include <time.h>

#include "base/random.h"
#include "games/wording.h"
#include "providers/asking.h"
#include "support/files.h"

typedef struct {
    const char *name;
    const char *text;
    const char *choice; /* NULL: unreadable */
} TextRow;

/* ' stands for a double quote, and ^ for a single one. */
static const TextRow move_rows[] = {
    {"object", "{'reason': 'quiet', 'move': 'd3'}", "d3"},
    {"spelling-is-kept", " {'move': 'Ｄ３'}\r\n", "Ｄ３"},
    {"key-in-capitals", "{'Move': 'd3'}", "d3"},
    {"other-keys", "{'move': 'd3', 'runner_up': 'f5'}", "d3"},
    {"illegal", "{'move': 'a1'}", "a1"},
    {"no-option", "{'move': 'the corner'}", "the corner"},
    {"value-explained", "{'move': 'd3 (quiet)'}", "d3"},
    {"fenced", "```json\n{'move': 'd3'}\n```", "d3"},
    {"fenced-plain", "```\n{'move': 'd3'}```\n", "d3"},
    {"fence-in-reason", "{'reason': '``` {', 'move': 'd3'}", "d3"},
    {"withdrawal-in-reason", "{'reason': 'No, wait. Move: f5', 'move': 'd3'}", "d3"},
    {"said-twice", "{'move': 'd3'}\n```json\n{'move': 'D3'}\n```", "d3"},
    {"in-a-list", "[{'move': 'd3'}]", "d3"},
    {"wrapped", "{'answer': {'move': 'd3'}}", "d3"},
    {"under-another-key", "{'reason': 'f5 is bad', 'answer': 'd3'}", "d3"},
    {"tool-call-as-text", "<tool_call>{'name': 'reply', 'arguments': {'move': 'd3'}}</tool_call>",
     "d3"},
    {"encoded-twice", "'{\\'move\\': \\'d3\\'}'", "d3"},
    {"template-then-object", "{'move': '<one of the options>'}\n{'move': 'd3'}", "d3"},

    /* Loose JSON. */
    {"trailing-comma", "{'move': 'd3',}", "d3"},
    {"single-quotes", "{^reason^: ^it^s quiet^, ^move^: ^d3^}", "d3"},
    {"no-quotes", "{reason: it is quiet, move:d3}", "d3"},
    {"curly-quotes", "{“move”: “d3”}", "d3"},
    {"wide-marks", "｛'reason'：'静か'，'move'：「d3」｝", "d3"},
    {"comments", "{\n// not 'move': 'f5'\n'move': 'd3' /* quiet */\n}", "d3"},
    {"missing-comma", "{\n'reason': 'quiet'\n'move': 'd3'\n}", "d3"},
    {"quote-in-reason", "{'reason': 'a 'quiet' move', 'move': 'd3'}", "d3"},
    {"line-end-in-reason", "{'reason': 'one\ntwo \\(x\\)', 'move': 'd3'}", "d3"},
    {"quotes-and-commas-in-reason", "{'reason': 'He said 'no', then left' 'move': 'd3'}", "d3"},
    {"doubled-braces", "{{'move': 'd3'}}", "d3"},

    /* Words around an object. */
    {"words-before", "After weighing the options, my answer:\n\n{'move': 'd3'}", "d3"},
    {"words-on-its-line", "Sure! Here is my move: {'move': 'd3'}", "d3"},
    {"doubts-before", "I could play f5, but that is not safe. Maybe c4?\n{'move': 'd3'}", "d3"},
    {"candidates-before", "After comparing the candidate moves:\n{'move': 'd3'}", "d3"},
    {"rejected-before", "Having rejected f5, my answer is:\n{'move': 'd3'}", "d3"},
    {"negation-before", "This does not open a corner:\n{'move': 'd3'}", "d3"},
    {"fenced-after-words", "f5 looks risky, so:\n```JSON\n{'move': 'd3'}\n```", "d3"},
    {"braces-before", "The moves are {f5, d3, c4} and { is a brace.\n{'move': 'd3'}", "d3"},
    {"other-object-before", "{'black': 2, 'white': 2}\n{'move': 'd3'}", "d3"},
    {"analysis-before", "Move: f5\nFlips two.\nMove: c4\nFlips one.\n{'move': 'd3'}", "d3"},
    {"draft-before", "Maybe {'move': 'f5'}\n```\n{'move': 'd3'}\n```", "d3"},
    {"example-before", "The form is, for example, {'move': 'f5'}.\n{'move': 'd3'}", "d3"},
    {"words-after", "{'move': 'd3'}\nThis actually leaves no good reply. Let me know!", "d3"},
    {"mention-after", "{'move': 'd3'}\nIt is better than f5. White may answer c4. f5 is bad.",
     "d3"},
    {"chosen-over-after", "{'move': 'd3'}\nI chose d3 instead of f5, so d3 is better.", "d3"},
    {"alternative-after", "{'move': 'd3'}\nAn alternative:\n{'move': 'f5'}", "d3"},
    {"called-the-answer", "{'move': 'd3'} is my answer.", "d3"},
    {"question-after", "{'move': 'd3'} Would you like an explanation?", "d3"},
    {"plan-after", "{'move': 'd3'}\nNext turn, I will play c4.", "d3"},
    {"chosen-on-its-line", "I think about corners and choose {'move': 'd3'}", "d3"},
    {"first-thought", "First I thought of {'move': 'f5'}, but the better one is {'move': 'd3'}",
     "d3"},
    {"ja-before", "f5 は危険なので避けます。回答は次のとおりです。\n{'move': 'd3'}", "d3"},
    {"ja-after", "{'move': 'd3'}\nこれで相手は f5 に打てません。", "d3"},
    {"special-tokens", "{'move': 'd3'}<|im_end|>", "d3"},

    /* Corrections. */
    {"corrected", "{'move': 'f5'}\nWait, better:\n{'move': 'd3'}", "d3"},
    {"corrected-twice", "{'move': 'f5'} No. {'move': 'c4'} Actually, {'move': 'd3'}", "d3"},
    {"illegal-corrected", "{'move': 'a1'}\nThat is not legal.\n{'move': 'd3'}", "d3"},
    {"final-after-draft", "{'move': 'f5'}\nIt opens a corner.\nFinal answer: {'move': 'd3'}", "d3"},
    {"concluded", "{'move': 'f5'}\nIt opens a corner. So:\n{'move': 'd3'}", "d3"},
    {"corrected-in-words", "```json\n{'move': 'f5'}\n```\nNo, wait: d3.", "d3"},
    {"corrected-with-apology", "{'move': 'f5'} Sorry, d3.", "d3"},
    {"corrected-by-label", "{'move': 'f5'}\nFinal move: d3", "d3"},
    {"label-corrected", "Move: f5\nOn second thought, I will play d3 instead.", "d3"},
    {"confirmed", "{'move': 'd3'}\nWait, let me check. Yes, d3 is correct.", "d3"},
    {"ja-corrected", "{'move': 'f5'}\nいや、訂正します。\n{'move': 'd3'}", "d3"},
    {"ja-corrected-in-words", "{'move': 'f5'}\nやはりd3にします。", "d3"},

    /* Thinking. */
    {"after-thinking", "<think>{'move': 'f5'}? No.</think>\n{'move': 'd3'}", "d3"},
    {"thinking-opened-by-the-template", "{'move': 'f5'}\n</think>\n{'move': 'd3'}", "d3"},
    {"thinking-twice", "<think>a</think><Thinking>{'move': 'f5'}</Thinking>{'move': 'd3'}", "d3"},
    {"thinking-afterwards", "{'move': 'd3'}<thought>Move: f5</thought>", "d3"},
    {"broken-draft", "<think>{'move': 'f5</think>{'move': 'd3'}", "d3"},
    {"bracketed-thinking", "[THINK]{'move': 'f5'}[/THINK]{'move': 'd3'}", "d3"},
    {"harmony-draft",
     "<|channel|>analysis<|message|>{'move': "
     "'f5'}<|end|><|start|>assistant<|channel|>final<|message|>d3",
     "d3"},
    {"harmony-stripped", "analysis{'move': 'f5'}assistantfinal{'move': 'd3'}", "d3"},
    {"tag-in-reason", "```json\n{'reason': '</think>', 'move': 'd3'}\n```", "d3"},
    {"only-thinking", "<think>f5 is poor.\n{'move': 'd3'}</think>", "d3"},

    /* No object. */
    {"bare", "d3\n", "d3"},
    {"bare-in-marks", "**`d3`**", "d3"},
    {"bare-after-thinking", "<think>f5?\n</think> d3", "d3"},
    {"bare-last-line", "I like f5.\nd3", "d3"},
    {"bare-first-line", "d3\n\nIt keeps the frontier small.", "d3"},
    {"bare-with-reason", "d3, because f5 could open a corner.", "d3"},
    {"label", "f5 is tempting.\n**Move:** d3", "d3"},
    {"label-with-aside", "Final answer: **d3** (flips one disc)", "d3"},
    {"label-as-heading", "## Final answer\n\nd3", "d3"},
    {"label-above", "Move:\nd3\nReason: it is quiet.", "d3"},
    {"label-after-others", "Opponent^s move: f5\nLast move: c4\nMy move: d3", "d3"},
    {"yaml", "```yaml\nreason: quiet\nmove: d3\n```", "d3"},
    {"tagged", "f5 is poor. <answer>d3</answer>", "d3"},
    {"boxed", "So the move is $\\boxed{\\text{d3}}$.", "d3"},
    {"sentence", "The best move is d3.", "d3"},
    {"recommended", "I recommend d3.", "d3"},
    {"ja-best", "結論として、d3 が最善です。", "d3"},
    {"declared", "f5 gives up the edge, so I^ll play d3 to keep it.", "d3"},
    {"ja-label", "f5も考えられます。\n着手：d3", "d3"},
    {"ja-sentence", "私の答えはd3です。", "d3"},
    {"ja-declared", "角を守るため、d3に打ちます。", "d3"},

    /* No answer, or more than one. */
    {"empty", " \n", NULL},
    {"move-only-in-reason", "{'reason': 'd3'}", NULL},
    {"index", "{'move': 1}", NULL},
    {"list-of-moves", "{'move': ['d3', 'f5']}", NULL},
    {"list-of-objects", "[{'move': 'd3'}, {'move': 'f5'}]", NULL},
    {"list-of-candidates", "{'candidates': [{'move': 'd3'}]}", NULL},
    {"repeated-key", "{'move': 'f5', 'move': 'd3'}", NULL},
    {"repeated-in-capitals", "{'move': 'f5', 'MOVE': 'd3'}", NULL},
    {"two-objects", "{'move': 'f5'}\n{'move': 'd3'}", NULL},
    {"two-blocks", "```\n{'move': 'f5'}\n```\n```\n{'move': 'd3'}\n```", NULL},
    {"either-object", "{'move': 'f5'} or {'move': 'd3'}", NULL},
    {"two-labels", "Move: f5\nMove: d3", NULL},
    {"two-answers", "Answer: f5\nAnswer: d3", NULL},
    {"two-in-a-label", "Move: d3, f5", NULL},
    {"either-in-a-label", "Move: d3 or f5", NULL},
    {"contradicted", "{'move': 'f5'}\nI play d3.", NULL},
    {"listed", "Legal moves:\nf5\nd3", NULL},
    {"bulleted", "These are open:\n- d3", NULL},
    {"heading", "Let me see.\n### f5\nIt opens a corner.", NULL},
    {"unfinished", "{'move': 'd3'", NULL},
    {"second-unfinished", "{'move': 'f5'}\n{'move': 'd", NULL},

    /* Drafts. */
    {"unfinished-thinking", "<think>{'move': 'd3'}", NULL},
    {"thinking-goes-on", "<think>{'move': 'f5'} Let me look further.</think>", NULL},
    {"draft-then-no-answer", "<think>{'move': 'f5'}</think>I cannot decide.", NULL},
    {"harmony-unfinished", "<|channel|>analysis<|message|>{'move': 'f5'}", NULL},

    /* Withdrawn. */
    {"withdrawn", "{'move': 'f5'}\nWait, that loses a corner.", NULL},
    {"taken-back", "Move: f5\nI take that back.", NULL},
    {"called-illegal", "{'move': 'f5'}\nOh, that move is illegal.", NULL},
    {"called-bad", "{'move': 'f5'}\nLooking again, f5 is a blunder.", NULL},
    {"other-preferred", "{'move': 'f5'}\nBut d3 is much better.", NULL},
    {"other-instead", "{'move': 'f5'}\nI should play d3.", NULL},
    {"to-be-ignored", "{'move': 'f5'}\nPlease ignore the JSON above.", NULL},
    {"not-to-be-played", "{'move': 'f5'}\nThat would lose the corner, so I won^t play it.", NULL},
    {"changed", "{'move': 'f5'}\nI change my answer to d3.", NULL},
    {"other-is-the-way", "{'move': 'f5'}\nThat opens the corner. d3 is the way to go.", NULL},
    {"withdrawn-on-its-line", "Move: f5, wait, no.", NULL},
    {"ja-mistaken", "{'move': 'f5'}\nあ、間違えた。", NULL},
    {"ja-not-this", "{'move': 'f5'}\nf5ではなくc4かd3です。", NULL},
    {"struck-out", "~~{'move': 'f5'}~~", NULL},
    {"declared-then-doubted", "I play f5. However, it opens a corner.", NULL},
    {"ja-withdrawn", "{'move': 'f5'}\nいや、これは悪手です。", NULL},
    {"ja-other-preferred", "{'move': 'f5'}\nしかしd3の方が良いです。", NULL},
    {"ja-taken-back", "着手：f5\n上の回答は撤回します。", NULL},

    /* Mentions. */
    {"object-in-prose", "I might answer {'move': 'f5'}", NULL},
    {"object-refused", "I will not play {'move': 'f5'}.", NULL},
    {"object-discussed", "{'move': 'f5'} would open a corner.", NULL},
    {"object-questioned", "{'move': 'f5'}? Hard to say.", NULL},
    {"example", "For example:\n{'move': 'f5'}\nWhich would you like?", NULL},
    {"played-before", "The opponent played {'move': 'f5'}", NULL},
    {"bad-reply", "A bad reply would be {'move': 'f5'}.", NULL},
    {"named", "Not f5 but d3", NULL},
    {"discussed", "f5 flips two discs and d3 flips one.", NULL},
    {"condition", "If I play f5, I lose a corner.", NULL},
    {"condition-first", "If the corner were open, I play f5.", NULL},
    {"condition-in-a-label", "Move: f5, unless it opens a corner", NULL},
    {"question", "Should I play f5?", NULL},
    {"negated", "I will not play f5.", NULL},
    {"to-avoid", "The move to avoid:\nf5", NULL},
    {"worst", "The worst move is f5.", NULL},
    {"opponent", "The opponent^s move is f5.", NULL},
    {"ja-condition", "もしf5に打つと、角を取られます。", NULL},
    {"ja-opponent", "相手はf5に打ちます。", NULL},
    {"ja-negated", "f5には打ちません。", NULL},
    {"ja-example", "例えば {'move': 'f5'} のように答えます。", NULL},

    /* Words that no list has: only a known shape leaves an answer standing. */
    {"short-withdrawal", "{'move': 'f5'}\n\nScrap that.", NULL},
    {"imperative-in-a-reason", "{'move': 'f5'}\nIt flips two discs. Belay that order.", NULL},
    {"misread", "**Move: f5**\nLooking once more, I misread row 5.", NULL},
    {"other-as-subject", "{'move': 'f5'}\nThis keeps parity. Ultimately c4 gets my vote.", NULL},
    {"other-after-praise", "{'move': 'f5'}\nThe safer option is d3.", NULL},
    {"question-in-a-reason", "{'move': 'f5'}\nIt flips two discs. Is that really safe?", NULL},
    {"no-reason-follows", "{'move': 'f5'}\nThat was a slip of the pen.", NULL},
    {"third-language", "{'move': 'f5'}\nNein, doch lieber nicht.", NULL},
    {"crossed", "{'move': 'f5'} ❌\nd3 ✅", NULL},
    {"last-candidate-unlabelled", "Move: f5\nFlips two discs.\nc4 flips three and wins.", NULL},
    {"placeholder", "Move: f5 (placeholder)", NULL},
    {"ja-no-reason-follows", "回答：f5\n確認したところ、そこには既に石があります。", NULL},
    {"ja-other-after-a-reason", "{'move': 'f5'}\n安全のため、d3に切り替えます。", NULL},
    {"another-player", "A greedy player would answer {'move': 'f5'}", NULL},
    {"unknown-lead", "My opponent hopes for {'move': 'f5'}.", NULL},
    {"sentence-goes-on", "{'move': 'f5'} tempts beginners.", NULL},
    {"another-time", "Last turn I sent:\n{'move': 'f5'}", NULL},
    {"another-player-fenced", "What a beginner would do:\n```json\n{'move': 'f5'}\n```", NULL},
    {"ja-quoted", "定石書には {'move': 'f5'} とあります。", NULL},
    {"object-after-final", "Final answer: f5\nThe line continues:\n{'move': 'c4'}", NULL},
    {"another-case", "{'move': 'd3'}\nIf it were open, my answer would be:\n{'move': 'f5'}", "d3"},
    {"expected-reply", "Final answer: d3\nWhite^s likely response:\n{'move': 'c4'}", "d3"},
    {"doubted-then-repeated", "I play d3. Let me verify the line. Good.\n{'move': 'd3'}", "d3"},
    {"long-reason", "{'move': 'd3'}\n### Reasoning\nCorners are far off. f5 would give an edge.",
     "d3"},
    {"plain-statement", "{'move': 'd3'}\nThe edges are of little use so early.", "d3"},
    {"statement-about-the-answer", "{'move': 'f5'}\nThe line above is a slip of mine.", NULL},
    {"bulleted-reason", "**Move: d3**\n- Flips only one disc\n- Leaves c4 for later", "d3"},
    {"board-after", "{'move': 'd3'}\n```\n  a b c\n1 . . B\n```\nHope this helps!", "d3"},
    {"ja-reason", "着手：d3\nf5より安全で、角を与えません。", "d3"},
    {"ja-around", "以上より、{'move': 'd3'} とします。", "d3"},
};

#define LIST "{'move': 'd3', 'answers': [{'id': 'f5_corner', 'yes': true}"

static const TextRow mixed_rows[] = {
    {"list", LIST ", {'id': 'd3_corner', 'yes': false}]}", "d3"},
    {"keys", "{'d3_corner': 'いいえ', 'f5_corner': 'Yes', 'move': 'd3'}", "d3"},
    {"lines", "Here goes.\n[f5_corner] yes\nd3_corner: No\nmove: d3", "d3"},
    {"loose", "Sure.\n{answers: {f5_corner: true, d3_corner: false}, move: d3,}", "d3"},
    {"lines-that-disagree", "f5_corner: yes\nd3_corner: no\nmove: d3\nmove: f5", NULL},
    {"one-missing", LIST "]}", NULL},
    {"one-twice", LIST ", {'id': 'd3_corner', 'yes': false}, {'id': 'f5_corner', 'yes': false}]}",
     NULL},
    {"maybe", LIST ", {'id': 'd3_corner', 'yes': 'maybe'}]}", NULL},
    {"bare", "d3", NULL},
};

/* As Othello reads a square, with three of them legal. */
static int find_square(const char *text, G_GNUC_UNUSED const void *context)
{
    g_autofree char *move = wording_fold(text);

    for (int i = 0; i < move_query.questions->option_count; i++) {
        if (g_str_equal(move, move_query.questions->options[i].name)) {
            return i;
        }
    }
    return strlen(move) == 2 && g_ascii_isdigit(move[1]) ? OPTION_ILLEGAL : OPTION_UNREADABLE;
}

static Reply *read_message(const Query *query, const char *text, const char *finish)
{
    g_autoptr(Model) model = model_at("openai/m", NULL, NULL);
    g_autofree char *content = g_strdelimit(quoted(text), "^", '\'');
    g_autoptr(json_t) body = json_pack("{s[{ss s{ss}}]}", "choices", "finish_reason", finish,
                                       "message", "content", content);
    g_autofree char *line = json_to_line(body);

    Query asked = *query;

    asked.find_option = find_square;
    return reply_read(model, &asked, line);
}

static void test_move(gconstpointer data)
{
    const TextRow *row = data;
    g_autoptr(Reply) reply = read_message(&move_query, row->text, "stop");

    g_assert_cmpstr(reply->answers[0].choice, ==, row->choice);
    g_assert_cmpint(reply->status, ==, row->choice != NULL ? REPLY_ANSWERED : REPLY_UNREADABLE);
}

static void test_reported_shapes(void)
{
    g_autoptr(Model) model = model_at("openai/m", NULL, NULL);
    g_autoptr(GDir) folder = g_dir_open(SOURCE_DIR "/tests/providers/replies", 0, NULL);
    int count = 0;

    for (const char *name; (name = g_dir_read_name(folder)) != NULL; count++) {
        g_autofree char *path = g_strconcat(SOURCE_DIR "/tests/providers/replies/", name, NULL);
        g_autofree char *text = NULL;

        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        g_autoptr(GString) body = g_string_new(text);
        g_string_replace(body, "@MOVE@", "d3", 0);
        g_string_replace(body, "@OTHER@", "f5", 0);

        g_autoptr(Reply) reply = reply_read(model, &move_query, body->str);
        g_assert_cmpstr(reply->answers[0].choice, ==, "d3");
    }
    g_assert_cmpint(count, ==, 10);
}

static const TextRow message_rows[] = {
    {"content-over-thinking", "'content': 'd3', 'reasoning': 'Move: f5'", "d3"},
    {"draft-in-thinking", "'content': 'Hard to say.', 'reasoning': 'Move: f5'", NULL},
    {"only-thinking", "'content': null, 'reasoning': 'f5 is poor. Move: d3'", "d3"},
    {"thinking-goes-on", "'content': '', 'reasoning': 'Move: f5. Let me check.'", NULL},
    {"words-and-a-call",
     "'content': 'Here goes.', 'tool_calls': [{'function': {'arguments': {'move': 'd3'}}}]", "d3"},
    {"two-calls",
     "'tool_calls': [{'function': {'arguments': {'move': 'd3'}}},"
     " {'function': {'arguments': {'move': 'f5'}}}]",
     NULL},
    {"tool-use-block", "'content': [{'type': 'tool_use', 'input': {'move': 'd3'}}]", "d3"},
};

static void test_message(gconstpointer data)
{
    const TextRow *row = data;
    g_autoptr(Model) model = model_at("openai/m", NULL, NULL);
    g_autofree char *text =
        g_strdup_printf("{'choices': [{'finish_reason': 'stop', 'message': {%s}}]}", row->text);
    g_autofree char *body = quoted(text);
    g_autoptr(Reply) reply = reply_read(model, &move_query, body);

    g_assert_cmpstr(reply->answers[0].choice, ==, row->choice);
}

static double seconds_to_read(const char *piece, size_t size)
{
    g_autoptr(GString) text = g_string_new("{'move': 'd3'}\n");

    while (text->len < size) {
        g_string_append(text, piece);
    }
    clock_t start = clock();
    reply_free(read_message(&move_query, text->str, "stop"));
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

/* Were time quadratic, 16 times the text would take 256 times as long. */
static void test_time_is_linear(void)
{
    static const char *const pieces[] = {
        "{",
        "{'a':",
        "{'a': 'b ",
        "{/*",
        "{'a': [",
        "<think>",
        "</think>",
        "<|",
        "{'move': 'd3'}",
        "\n",
        "` ",
        "I play ",
        "Move: d3, which is fine. ",
        "いや、",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_assert_cmpfloat(seconds_to_read(pieces[i], 160000), <,
                          50 * seconds_to_read(pieces[i], 10000) + 0.02);
    }
}

static void test_mixed(gconstpointer data)
{
    const TextRow *row = data;
    g_autoptr(Reply) reply = read_message(&mixed_query, row->text, "stop");

    g_assert_cmpint(reply->status, ==, row->choice != NULL ? REPLY_ANSWERED : REPLY_UNREADABLE);
    if (row->choice != NULL) {
        g_assert_true(reply->answers[0].yes == 1 && reply->answers[1].yes == 0);
        g_assert_cmpstr(reply->answers[2].choice, ==, row->choice);
    }
}

static void test_endings(void)
{
    const char *text = move_rows[0].text;
    g_autoptr(Reply) whole = read_message(&move_query, text, "stop");
    g_autoptr(Reply) cut = read_message(&move_query, text, "length");
    g_autoptr(Reply) filtered = read_message(&move_query, text, "content_filter");

    g_assert_cmpstr(whole->reason, ==, "quiet");
    g_assert_cmpint(cut->status, ==, REPLY_CUT_OFF);
    g_assert_cmpint(filtered->status, ==, REPLY_REFUSED);
}

/* Replaces one value, anywhere, by one of another type. */
static void damage(json_t *value, Rng *rng)
{
    static const char *const others[] = {"null", "[]", "{}", "-1", "1e99", "\"\"", "[[null]]"};
    size_t size = json_object_size(value) + json_array_size(value);
    size_t index = rng_below(rng, (uint32_t)size);
    void *member = json_object_iter(value);

    for (size_t i = 0; member != NULL && i < index; i++) {
        member = json_object_iter_next(value, member);
    }
    json_t *inner = member != NULL ? json_object_iter_value(member) : json_array_get(value, index);
    if (json_object_size(inner) + json_array_size(inner) > 0 && rng_below(rng, 4) > 0) {
        damage(inner, rng);
        return;
    }
    json_t *other = json_loads(others[rng_below(rng, G_N_ELEMENTS(others))], JSON_DECODE_ANY, NULL);
    if (member != NULL) {
        json_object_iter_set_new(value, member, other);
    } else {
        json_array_set_new(value, index, other);
    }
}

typedef struct {
    const char *name;
    const char *body;
} BodyRow;

static const BodyRow bodies[] = {
    {"openai", "{'choices': [{'message': {'content': 'd3'}}], 'usage': {'prompt_tokens': 1}}"},
    {"openrouter", "{'choices': [{'message': {'content': [{'type': 'thinking', 'thinking': 'f5'}, "
                   "{'type': 'text', 'text': 'd3'}]}}]}"},
    {"anthropic", "{'stop_reason': 'end_turn', 'content': [{'type': 'text', 'text': 'd3'}]}"},
    {"claude-cli", "{'subtype': 'success', 'structured_output': {'move': 'd3'}, "
                   "'modelUsage': {'m': {'outputTokens': 1}}}"},
    {"typesafe", "{'answers': {'move': {'choice': 'd3', 'confidence': 1, "
                 "'probabilities': {'d3': 1}}}}"},
    {"openai-decisions", "{'answers': [{'name': 'move', 'choice': 'd3', "
                         "'probabilities': [{'value': 'd3', 'probability': 1}]}]}"},
};

static void test_damaged(gconstpointer data)
{
    const BodyRow *row = data;
    g_autofree char *name = g_strconcat(row->name, "/m", NULL);
    g_autofree char *sound = quoted(row->body);
    g_autoptr(Model) model = model_at(name, NULL, NULL);
    Rng rng = rng_new(1);
    int answered = 0;

    for (int round = 0; round < 200; round++) {
        g_autoptr(json_t) body = json_loads(sound, 0, NULL);

        if (round > 0) {
            damage(body, &rng);
        }
        g_autofree char *text = json_to_line(body);
        g_autoptr(Reply) reply = reply_read(model, &move_query, text);
        const Answer *answer = &reply->answers[0];

        g_assert_true(round > 0 || reply->status == REPLY_ANSWERED);
        if (reply->status == REPLY_ANSWERED) {
            answered++;
            g_assert_true(g_str_equal(answer->choice, "d3") || *answer->choice == '\0');
            g_assert_false(answer->confidence < 0 || answer->confidence > 1);
        }
    }
    g_assert_true(answered > 0 && answered < 200);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/reply/move", move_rows, test_move);
    add_test_rows("/reply/mixed", mixed_rows, test_mixed);
    add_test_rows("/reply/damaged", bodies, test_damaged);
    add_test_rows("/reply/message", message_rows, test_message);
    g_test_add_func("/reply/reported-shapes", test_reported_shapes);
    g_test_add_func("/reply/time-is-linear", test_time_is_linear);
    g_test_add_func("/reply/endings", test_endings);
    return g_test_run();
}

/* Streamed replies, in the shapes that services send, become the bodies that they send unstreamed.
 */
#include <string.h>

#include "providers/asking.h"
#include "providers/service.h"
#include "support/files.h"

typedef struct {
    const char *name;
    const Wire *wire;
    const char *events, *body;
} Row;

#define BLOCK(index, block)                                                                        \
    "data: {'type': 'content_block_start', 'index': " #index ", 'content_block': " block "}\n\n"
#define PIECE(index, delta)                                                                        \
    "event: content_block_delta\n"                                                                 \
    "data: {'type': 'content_block_delta', 'index': " #index ", 'delta': " delta "}\n\n"

static const Row rows[] = {
    {"anthropic", &anthropic_wire,
     "data: {'type': 'message_start', 'message': {'model': 'm', 'content': [], 'stop_reason': null,"
     " 'usage': {'input_tokens': 9, 'output_tokens': 1}}}\n\n"
     "event: ping\ndata: {'type': 'ping'}\n\n" BLOCK(0, "{'type': 'thinking', 'thinking': ''}")
         PIECE(0, "{'type': 'thinking_delta', 'thinking': 'f5?'}") BLOCK(
             1, "{'type': 'text', 'text': ''}") PIECE(1, "{'type': 'text_delta', 'text': '東'}")
             PIECE(1, "{'type': 'text_delta', 'text': ' d3'}") BLOCK(
                 2, "{'type': 'tool_use', 'input': {}}")
                 PIECE(2, "{'type': 'input_json_delta', 'partial_json': '{\\'a\\':'}") PIECE(
                     2,
                     "{'type': 'input_json_delta', 'partial_json': '1}'}") "data: {'type': "
                                                                           "'message_delta', "
                                                                           "'delta': "
                                                                           "{'stop_reason': "
                                                                           "'end_turn'},"
                                                                           " 'usage': "
                                                                           "{'input_tokens': null, "
                                                                           "'output_tokens': "
                                                                           "70}}\n\n"
                                                                           "data: {'type': "
                                                                           "'message_stop'}\n\n",
     "{'model': 'm', 'stop_reason': 'end_turn', 'usage': {'input_tokens': 9, 'output_tokens': 70},"
     " 'content': [{'type': 'thinking', 'thinking': 'f5?'}, {'type': 'text', 'text': '東 d3'},"
     " {'type': 'tool_use', 'input': {'a': 1}}]}"},
    {"azure-begins-empty", &openai_wire,
     "data: {'model': '', 'choices': []}\r\n\r\n"
     "data:{'model': 'm', 'choices': [{'delta': {'content': 'd'}}], 'usage': null}\r\n\r\n"
     ": keep-alive\r\n\r\n"
     "data: {'choices': [{'delta': {'content': '3'},\r\ndata: 'finish_reason': 'stop'}]}\r\n\r\n"
     "data: {'model': '', 'choices': [{'finish_reason': null}], 'usage': {'prompt_tokens': 9}}",
     "{'model': 'm', 'usage': {'prompt_tokens': 9},"
     " 'choices': [{'index': 0, 'finish_reason': 'stop', 'message': {'content': 'd3'}}]}"},
    {"gemini-counts-in-every-event", &openai_wire,
     "data: {'choices': [{'delta': {'role': 'assistant', 'content': 'd'}}],"
     " 'usage': {'completion_tokens': 1}}\n\n"
     "data: {'choices': [{'delta': {'role': 'assistant', 'content': '3'}}],"
     " 'usage': {'completion_tokens': 2}}\n\ndata: [DONE]\n\n",
     "{'usage': {'completion_tokens': 2},"
     " 'choices': [{'index': 0, 'message': {'role': 'assistant', 'content': 'd3'}}]}"},
    {"tool-call", &openai_wire,
     "data: {'choices': [{'delta': {'content': null, 'tool_calls':"
     " [{'index': 0, 'function': {'name': 'play', 'arguments': '{'}}]}}]}\n\n"
     "data: {'choices': [{'finish_reason': 'tool_calls', 'delta': {'tool_calls':"
     " [{'index': 0, 'function': {'arguments': '}'}}]}}]}\n\n",
     "{'choices': [{'index': 0, 'finish_reason': 'tool_calls', 'message': {'content': null,"
     " 'tool_calls': [{'index': 0, 'function': {'name': 'play', 'arguments': '{}'}}]}}]}"},
};

static void test_joins(gconstpointer data)
{
    const Row *row = data;
    g_autofree char *events = quoted(row->events);
    g_autofree char *expected_text = quoted(row->body);
    g_autoptr(json_t) expected = json_loads(expected_text, 0, NULL);
    size_t size = strlen(events);

    for (size_t split = 0; split <= size; split++) {
        g_autoptr(ReplyStream) stream = reply_stream_new(row->wire->stream, 10000);
        g_autoptr(GString) text = g_string_new(NULL);

        g_assert_true(reply_stream_feed(stream, events, split));
        g_assert_true(reply_stream_feed(stream, events + split, size - split));
        g_assert_true(reply_stream_finish(stream, text));

        g_autoptr(json_t) body = json_loads(text->str, 0, NULL);
        if (!json_equal(body, expected)) {
            g_error("split at %zu: %s", split, text->str);
        }
    }
}

static void test_an_endless_reply_is_refused(void)
{
    g_autofree char *event =
        quoted("data: {'choices': [{'delta': {'content': '0123456789'}}]}\n\n");
    g_autoptr(ReplyStream) stream = reply_stream_new(openai_wire.stream, 10000);
    int taken = 0;

    while (taken < 2000 && reply_stream_feed(stream, event, strlen(event))) {
        taken++;
    }
    g_assert_cmpint(taken, >, 900);
    g_assert_cmpint(taken, <=, 1000);
}

static void feed_token(ReplyStream *stream, const char *text)
{
    g_autofree char *event = g_strdup_printf(
        "data: {'choices': [{'logprobs': {'content': [{'token': '%s'}]}}]}\n\n", text);

    g_assert_true(reply_stream_feed(stream, g_strdelimit(event, "'", '"'), strlen(event)));
}

static void test_only_the_last_logprobs_are_kept(void)
{
    g_autoptr(ReplyStream) stream = reply_stream_new(openai_wire.stream, 10000);
    g_autoptr(GString) body = g_string_new(NULL);

    for (int i = 0; i < 2000; i++) {
        feed_token(stream, i < 1000 ? "hm" : i == 1000 ? "d3" : " ");
    }
    reply_stream_finish(stream, body);
    g_assert_nonnull(strstr(body->str, "d3"));
    g_assert_cmpuint(body->len, <, 1000);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/stream/joins", rows, test_joins);
    g_test_add_func("/stream/endless", test_an_endless_reply_is_refused);
    g_test_add_func("/stream/logprobs", test_only_the_last_logprobs_are_kept);
    return g_test_run();
}

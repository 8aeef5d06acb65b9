#include "providers/transport/ollama.h"

#include <string.h>

enum {
    /* No tokenizer packs our prompts so densely, while a cut at least doubles the ratio. */
    TOO_MANY_BYTES_PER_TOKEN = 6,
    SMALLEST_CONTEXT = 512,
};

/* A long prompt is cut to half the context plus half of the 4 or 5 tokens that are always kept.
 * Before version 0.30.11 it was cut to the whole context. */
static bool is_cut_size(int tokens, int context)
{
    return tokens == context || tokens == context - (context - 4) / 2 ||
           tokens == context - (context - 5) / 2;
}

/* Unless told, Ollama picks one of these by the memory of the graphics card. */
static int likely_context(int input_tokens)
{
    return input_tokens <= 4096 ? 4096 : input_tokens <= 32768 ? 32768 : 262144;
}

/* The context that a prompt of this size was cut to; 0 if it is whole. A model may also have been
 * trained with a smaller context than the server's. */
static int find_cut(int tokens, int bytes, int context)
{
    if (is_cut_size(tokens, context)) {
        return context;
    }
    for (int other = SMALLEST_CONTEXT; other <= bytes; other *= 2) {
        if (is_cut_size(tokens, other) && bytes / TOO_MANY_BYTES_PER_TOKEN > tokens) {
            return other;
        }
    }
    return 0;
}

char *ollama_describe_loss(const Request *request, const Receipt *receipt)
{
    const TokenCounts *tokens = &receipt->tokens;
    int given = request->model->settings.context;
    int context = given > 0 ? given : likely_context(tokens->input);

    if (!receipt->may_drop_input) {
        return NULL;
    }
    int cut = find_cut(tokens->input, (int)strlen(request->body), context);
    if (cut > 0) {
        return g_strdup_printf("Ollama cut the prompt down to %d tokens; restart it with "
                               "OLLAMA_CONTEXT_LENGTH=%d and give the player context: %d",
                               tokens->input, 4 * cut, 4 * cut);
    }
    /* A reply that the cap cut off gives no move anyway. */
    if (tokens->input + tokens->output > context && receipt->status != REPLY_CUT_OFF) {
        int needed = 2 << g_bit_storage((gulong)tokens->input + tokens->output);

        return g_strdup_printf(
            "the prompt and the reply took %d tokens, more than a context of %d, so Ollama dropped "
            "the start of the prompt while the model wrote; restart it with "
            "OLLAMA_CONTEXT_LENGTH=%d and give the player context: %d, or set context to what "
            "`ollama ps` shows if that is larger",
            tokens->input + tokens->output, context, needed, needed);
    }
    return NULL;
}

#include "calls/token_caps.h"

#include "providers/model.h"
#include "store/read_calls.h"

enum { GROWTH = 4 };

struct TokenCaps {
    GHashTable *learnt; /* Model -> int */
};

void token_caps_free(TokenCaps *caps)
{
    g_hash_table_unref(caps->learnt);
    g_free(caps);
}

static int learnt_cap(const TokenCaps *caps, const Model *model)
{
    return MAX(GPOINTER_TO_INT(g_hash_table_lookup(caps->learnt, model)), model_cap(model));
}

/* Twice what a reply took leaves room for the next one without reserving all of its cap. */
static void learn(TokenCaps *caps, const Model *model, int used, int its_cap)
{
    int cap = MIN(its_cap, 2 * used);

    if (cap > learnt_cap(caps, model)) {
        g_hash_table_insert(caps->learnt, (Model *)model, GINT_TO_POINTER(cap));
    }
}

TokenCaps *token_caps_new(const Experiment *experiment, const GArray *longest_replies)
{
    TokenCaps *caps = g_new(TokenCaps, 1);

    caps->learnt = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < longest_replies->len; i++) {
        LongestReply reply = g_array_index(longest_replies, LongestReply, i);
        g_autoptr(GPtrArray) models = g_ptr_array_new();

        player_add_models(experiment->players->pdata[reply.player], models);
        for (guint j = 0; j < models->len; j++) {
            const Model *model = models->pdata[j];

            if (g_str_equal(model_name(model), reply.model) && reply.tokens > model_cap(model)) {
                learn(caps, model, reply.tokens, model_highest_cap(model));
            }
        }
    }
    return caps;
}

void token_caps_learn(TokenCaps *caps, const Request *request, const Attempt *attempt)
{
    int used = attempt->tokens.output > 0 ? attempt->tokens.output : request->cap;

    if (attempt->result == ATTEMPT_REPLIED) {
        learn(caps, request->model, used, request->cap);
    }
}

void token_caps_fit(const TokenCaps *caps, Request *request, const Retries *retries, double dollars)
{
    const Model *model = request->model;

    if (!model_raises_cap(model)) {
        return;
    }
    int cap =
        MAX(learnt_cap(caps, model), MIN(GROWTH * retries->cut_off_at, model_highest_cap(model)));
    if (cap > request->cap) {
        request_set_cap(request, cap);
    }
    while (retries->cut_off_at > 0 && request->worst_cost > dollars &&
           request->cap / 2 > retries->cut_off_at) {
        request_set_cap(request, request->cap / 2);
    }
}

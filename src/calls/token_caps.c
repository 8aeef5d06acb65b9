#include "calls/token_caps.h"

#include "providers/model.h"

enum { GROWTH = 4 };

struct TokenCaps {
    GHashTable *learnt; /* Model -> int */
};

TokenCaps *token_caps_new(void)
{
    TokenCaps *caps = g_new(TokenCaps, 1);

    caps->learnt = g_hash_table_new(NULL, NULL);
    return caps;
}

void token_caps_free(TokenCaps *caps)
{
    g_hash_table_unref(caps->learnt);
    g_free(caps);
}

static int learnt_cap(const TokenCaps *caps, const Model *model)
{
    return MAX(GPOINTER_TO_INT(g_hash_table_lookup(caps->learnt, model)), model_cap(model));
}

void token_caps_learn(TokenCaps *caps, const Request *request, const Attempt *attempt)
{
    int used = attempt->tokens.output > 0 ? attempt->tokens.output : request->cap;

    /* Twice what it took leaves room for the next reply without reserving all of the cap. */
    int cap = MIN(request->cap, 2 * used);

    if (attempt->result == ATTEMPT_REPLIED && cap > learnt_cap(caps, request->model)) {
        g_hash_table_insert(caps->learnt, (Model *)request->model, GINT_TO_POINTER(cap));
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

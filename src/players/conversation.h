/* A decision's requests and replies, gone through from the start at every step. Private to
 * players/.
 */
#pragma once

#include "players/preview.h"

/* Collects the requests, in place of waiting for their replies. */
typedef struct {
    GPtrArray *requests;
    ProgramRunner run;
    void *context;
} Preview;

typedef struct {
    const Decision *decision;
    Rng *rng;
    int replies_read;
    const Preview *preview; /* NULL in play */
} Conversation;

/* Of the reply that was read last; see Decision.rejected. */
static inline bool conversation_was_rejected(const Conversation *conversation)
{
    const bool *rejected = conversation->decision->rejected;

    return rejected != NULL && rejected[conversation->replies_read - 1];
}

/* The reply to the request that comes next, or NULL if that has yet to be sent. */
static inline const char *conversation_next_reply(Conversation *conversation)
{
    const Decision *decision = conversation->decision;

    if (conversation->preview != NULL || conversation->replies_read == decision->reply_count) {
        return NULL;
    }
    return decision->replies[conversation->replies_read++];
}

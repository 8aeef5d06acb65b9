/* Takes one call from its reservation to its stored outcome, and back into the queues if it is to
 * be tried again. Only caller.c uses this; it decides when each call may start. */
#pragma once

#include "calls/call_queues.h"
#include "calls/caller_setup.h"
#include "calls/token_caps.h"

typedef struct {
    CallerSetup setup;
    Transport *transport;
    CallQueues *queues;
    TokenCaps *caps;
    GHashTable *calls; /* owns them, waiting or in flight */
    int in_flight;
    bool stopped, out_of_money;
    int games_set_aside;
    GError *rejection; /* see caller_rejection() */
} Sender;

typedef enum { CALL_WAITING, CALL_WRITING, CALL_SENT } CallStage;

typedef struct {
    QueuedCall queued;
    Sender *sender;
    Match *match;
    CallStage stage;
    CallRow row;
    Retries retries;
    guint backoff;

    /* The latest attempt; `texts` owns its strings. */
    Attempt attempt;
    GStringChunk *texts;
    bool used;
} Call;

bool sender_may_send(const Sender *sender, const Request *request);

/* Takes a waiting call from its queue, reserves its worst cost, and sends it once that is on disk.
 */
void sender_start(Call *call, gint64 now);

/* Takes back the questions that wait for a person's answer. */
void sender_withdraw_from_humans(Sender *sender);

/* Gives up on the calls that have been sent. They stay charged. */
void sender_abandon(Sender *sender);

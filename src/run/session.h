/* Readies a run file for one session of an experiment: a new run, or a stored one that goes on. */
#pragma once

#include "plan/estimate.h"
#include "run/runner.h"

typedef struct {
    Store *store;
    Shard shard;
    bool resumes;
    Experiment *experiment; /* as it will be played, with `games: auto` settled */
    Estimate *estimate;
    GPtrArray *fingerprints;
    PlayerSet curable; /* see answer_check_find_curable() */
    bool recorded;     /* the store owns the experiment */
} Session;

/* Writes nothing. Fails with MAGURE_ERROR_INPUT if the file holds something else, if this build
 * would play it differently, or if a model's key or price is missing. */
Session *session_open(const char *path, const Experiment *wanted, Shard shard, GError **error);

/* Records the experiment if it is new or extended, in a transaction that session_commit() ends.
 * Damage that shows in between leaves the file as it was. */
bool session_record(Session *session, GError **error);
bool session_commit(Session *session, GError **error);

/* The share's budget and each table's estimate, which the caller frees with g_free(). */
double session_budget(const Session *session);
GameEstimate *session_game_estimates(const Session *session);

void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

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
    PlayerSet curable;            /* see answer_check_find_curable() */
    bool recorded;                /* the store owns the experiment */
    GameEstimate *game_estimates; /* by table, once it has started */
} Session;

/* Writes nothing. Fails with MAGURE_ERROR_INPUT if the file holds something else, if this build
 * would play it differently, or if a model's key or price is missing. */
Session *session_open(const char *path, const Experiment *wanted, Shard shard, GError **error);

/* The share's budget. */
double session_budget(const Session *session);

/* Records the experiment if it is new or extended, and makes the runner that plays it, which must
 * be freed before the session. It fills in the options' budget and estimates. Damage that shows
 * meanwhile leaves the file as it was. */
Runner *session_start(Session *session, RunnerOptions options, GError **error);

void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

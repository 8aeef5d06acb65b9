/* An Othello experiment, run.yaml, in which a priced model on the mock plays `greedy`. */
#pragma once

#include "mock/mock.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/run_file.h"

/* Enters the scratch folder, starts the mock with the experiment's prices and writes the file. */
Mock *paid_run_prepare(MockSettings settings);

/* Writes the file again, with more keys for the model, such as ", max_tokens: 20". */
void paid_run_write(const Mock *mock, const char *model_keys);

void paid_run_configure(Mock *mock, MockSettings settings);

/* A script that answers the call which proves the service, and lets the others hang. */
void paid_run_answer_once(MockCall *call, void *context);

/* Returns once the mock has received this many calls. */
void paid_run_await_calls(Mock *mock, int calls);

/* Plays the experiment on a mock of its own into calm.db, and checks that `path` has the same games
 * and decisions. Returns that mock's counters. */
MockCounters paid_run_assert_undisturbed(const char *path, const char *model_keys,
                                         const char *flags);

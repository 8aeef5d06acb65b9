/* A run or probe that goes on only while its comparison with an earlier file is undecided. It is
 * played in waves, and `magure compare` has the say after each. */
#pragma once

#include "run/runner.h"
#include "run/sequencer.h"

typedef struct Baseline Baseline;

/* Reads and analyses the earlier file, and later does so again only if it has changed. Keeps no run
 * waiting for it between calls. */
Baseline *baseline_read(const char *path, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* A probe's file learns its judge's effort only with its first grade, which is after a paid call.
 * So this fails beforehand if `options` would grade otherwise than the baseline was graded. */
bool baseline_check_effort(const Baseline *baseline, const RunnerOptions *options, bool is_new,
                           GError **error);

/* What the candidate should have played before it is compared again. The wave has no players once
 * each comparison has its verdict, or has used all that the baseline holds. Fails with
 * MAGURE_ERROR_INPUT if the files cannot be compared. After a failure, only free the baseline. */
bool baseline_next_wave(Baseline *baseline, const char *candidate, Wave *wave, GError **error);

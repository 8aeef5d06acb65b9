/* One machine's share of a run: every Nth rotation of the seats, at all tables. */
#pragma once

#include "experiment/schedule.h"

typedef struct {
    int index; /* from 1 */
    int count;
} Shard;

/* From "I/N". NULL gives the whole run, 1/1. Fails with MAGURE_ERROR_INPUT. */
bool shard_read(const char *text, Shard *shard, GError **error);

/* "I/N", or NULL for the whole run. The caller owns the result. */
char *shard_text(Shard shard);

static inline bool shard_holds(Shard shard, const ScheduledGame *scheduled)
{
    return scheduled->rotation % shard.count == shard.index - 1;
}

/* As schedule_next_block(), among the share's blocks. */
int64_t shard_next_block(Shard shard, const Schedule *schedule, int table, int64_t id);

/* The share's part of the budget, in proportion to its games. */
double shard_fraction(Shard shard, const Experiment *experiment);

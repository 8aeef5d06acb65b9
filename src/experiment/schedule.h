/* Which game is played when. Games are numbered from 1, block by block and, within a block number,
 * table by table. Extending a run appends games and renumbers none. Part of the stored format. */
#pragma once

#include "experiment/experiment.h"

typedef struct {
    int64_t id;
    int table;
    int64_t block;    /* from 0, within its table; equal numbers meet equal deals */
    int64_t number;   /* from 0, within its table */
    int64_t rotation; /* likewise; see experiment_rotation_size() */
    uint64_t deal;
    int order, repeat;      /* from 0; always 0 outside a probe */
    int players[MAX_SEATS]; /* by seat */
} ScheduledGame;

typedef struct Schedule Schedule;

/* `revisions` are a run's experiments, oldest first, each a continuation of the one before. The
 * schedule borrows them. */
Schedule *schedule_new(const GPtrArray *revisions);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* Ids run from 1 to this, and each experiment_block_size() of them in a row are one block. */
int64_t schedule_game_count(const Schedule *schedule);

ScheduledGame schedule_scheduled_game(const Schedule *schedule, int64_t id);

/* The first game of the table's first block after the one that holds game `id`, which may be 0.
 * Past the schedule's last game if there is none. */
int64_t schedule_next_block(const Schedule *schedule, int table, int64_t id);

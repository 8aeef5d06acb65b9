/* One sitting of a run: plays the games that the run file lacks. Matches advance on worker threads;
 * the default main context does only I/O and bookkeeping. */
#pragma once

#include "arena/caller.h"
#include "arena/shard.h"

typedef struct Arena Arena;

typedef struct {
    int threads;
    Shard shard;
    double budget;                 /* dollars for this run file, over all its sittings */
    const GameEstimate *estimates; /* one for each table */
    int pause_after;               /* games, rounded up to whole blocks; 0 for no pause */
    double patience;               /* seconds that a call may keep failing */
    bool screens_answers;          /* see screening.h */
} ArenaOptions;

/* Reads how far the run has got. The store must be open for writing, and is the arena's to use
 * until arena_play() returns. */
Arena *arena_new(Store *store, const ArenaOptions *options, GError **error);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Runs the main context until the run is complete. Otherwise it fails with the reason, after
 * storing every answer that was in flight. Call it once. */
bool arena_play(Arena *arena, GError **error);

/* The first lets calls in flight finish; the second gives them up. */
void arena_interrupt(Arena *arena);

typedef struct {
    int64_t games;
    double decisions; /* that take a call, by the estimates */
} Workload;

typedef struct {
    const char *unit; /* what "games" are */
    int64_t games, unreviewed;
    int64_t decisions;     /* that took a call, in this sitting */
    int64_t replayed;      /* from stored replies, which takes no time */
    Workload planned, due; /* the whole share, and its part before a pause */
    CallerLoad calls;
    double dollars, dollars_to_finish;
} ArenaProgress;

ArenaProgress arena_progress(const Arena *arena);

/* See monitor_standing(). */
char *arena_standing(const Arena *arena);

/* Other people's record formats. A reader only parses; its game's one replayer plays each recorded
 * action through the simulator's legal list and checks each recorded result. */
#pragma once

#include <string.h>

#include "games/record.h"

/* A file's bytes, unpacked, with a NUL after the last. */
typedef struct {
    const char *path; /* for a format that keeps its names in a file beside this one */
    const char *bytes;
    size_t size;
} RecordFile;

/* A game that replays as recorded. Borrows all that it points to. */
typedef struct {
    Record record;
    const char *names[MAX_SEATS]; /* UTF-8, by seat; never NULL or empty for a seat of the game */
    Tallies tallies;
    bool cut_short; /* the record stops before the game's end, so there are no placements */
    bool forfeited; /* it stops because the seat to act gave up, which the tallies place last */
} CheckedGame;

/* Takes each game of a file in turn, as one call or the other. `number` counts a file's games from
 * 1, and is 0 where the file can hold only one or the fault is the whole file's. Arguments are
 * valid during the call only. A reason names the hand and action at fault, but not the file or the
 * game's number. */
typedef struct {
    void (*accept)(void *context, int number, const CheckedGame *game);
    void (*reject)(void *context, int number, const char *reason);
    void *context;
} GameReceiver;

/* The functions are thread-safe. */
struct Format {
    const char *name;  /* as a flag takes it: "wthor" */
    const char *title; /* as a sentence takes it: "WTHOR" */

    /* A glance at the content, never the name. True also for a damaged file of this format, so that
     * read() can say what is wrong with it. */
    bool (*recognises)(const RecordFile *file);

    /* Goes on after a bad game wherever the next one can be found. */
    void (*read)(const RecordFile *file, const GameReceiver *receiver);

    /* Appends the game as whole lines. Fails with MAGURE_ERROR_INPUT if the record does not replay
     * or the format cannot hold it. NULL, as is the extension, for a format that is only read. */
    bool (*write)(const CheckedGame *game, GString *out, GError **error);
    const char *extension;
};

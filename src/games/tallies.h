/* What a finished game leaves for reports: counters per seat, filled from the simulator's events.
 */
#pragma once

#include <stdint.h>

#include "games/simulator.h"

enum { MAX_TALLIES = 32, MAX_PATTERNS = 64 };

/* Every game's first two tallies. */
enum {
    TALLY_PLACEMENT, /* 1 is first; seats that draw share the better number */
    TALLY_SCORE,     /* the final score, in the game's own unit */
    TALLY_FIRST_OWN,
};

typedef struct {
    int32_t counts[MAX_SEATS][MAX_TALLIES];
    uint8_t patterns[MAX_SEATS]
                    [MAX_PATTERNS]; /* rare things, such as kinds of win; stored sparsely */
} Tallies;

/* Names are identifiers, NULL-terminated and part of the stored format: append, never reorder. */
typedef struct {
    const char *const *names;
    const char *const *pattern_names; /* may be NULL */

    /* The tally that rises when a seat's move gives another its win, or 0 if there is none. */
    int wins_given;

    /* A Sink's receiver, whose context is a Tallies that starts as zeros. */
    void (*receive)(void *tallies, const void *event);

    /* Closes the tallies of a game that `seat` gives up in `state`: that seat comes last. */
    void (*forfeit)(Tallies *tallies, const void *state, int seat);
} TallySheet;

static inline Sink tallies_sink(const TallySheet *sheet, Tallies *tallies)
{
    return (Sink){sheet->receive, tallies, .skips_routine = true};
}

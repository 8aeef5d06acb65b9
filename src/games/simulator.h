/* What every game's rules provide. A simulator is plain C: its state is one flat struct that memcpy
 * copies, and it allocates nothing, does no I/O and takes its randomness from the start's seed. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/random.h"

enum { MAX_SEATS = 4, MAX_LEGAL_ACTIONS = 64 };

/* A code that means the same in every release, never an index into a legal list. */
typedef uint8_t Action;

/* Bit n stands for seat n. */
typedef unsigned SeatSet;

/* Where a game begins. Whatever `position` leaves open is dealt from the seed and the deal number.
 * The position's encoding is the game's own and part of the stored format. It is borrowed, and must
 * outlive every state that starts from it. */
typedef struct {
    uint64_t seed;
    uint64_t deal;
    const uint8_t *position;
    size_t position_size;
} Start;

typedef enum { REVEAL_NONE, REVEAL_HANDS, REVEAL_ALL } Reveal;

/* The parts of a state that one seat may see; a hidden part is NULL. Valid until the state changes.
 */
typedef struct {
    int seat;
    const void *public_part; /* what every seat sees */
    const void *hands[MAX_SEATS];
    const void *undealt; /* what is still to be dealt or drawn */
} View;

/* One seat's turn to choose. */
typedef struct {
    View view;
    int legal_count;
    Action legal[MAX_LEGAL_ACTIONS];
} Choice;

/* Receives the game's own event type. Events hold hidden things, so no player gets a sink. */
typedef struct {
    void (*receive)(void *context, const void *event);
    void *context;
    bool skips_routine; /* a game need not report what happens at every turn, such as a draw */
} Sink;

typedef struct {
    int seats;
    size_t rules_size; /* 0 in a game without rule options */
    size_t state_size;
    size_t public_size, hand_size; /* of a view's parts */

    /* False if the position is malformed. The state keeps its own copy of the rules. Here and in
     * apply(), the sink may be NULL. */
    bool (*start)(void *state, const void *rules, const Start *start, const Sink *sink);

    /* The seats that must act before play goes on; none once the game is over. Seats that act
     * together all choose from the same state, and their actions are applied in seat order. */
    SeatSet (*to_act)(const void *state);

    /* Fills `legal` for a seat that is to act, and returns how many there are: at least one. */
    int (*legal)(const void *state, int seat, Action legal[MAX_LEGAL_ACTIONS]);

    /* Plays one of the seat's legal actions, then all that follows without a choice. */
    void (*apply)(void *state, int seat, Action action, const Sink *sink);

    void (*view)(const void *state, int seat, Reveal reveal, View *view);

    /* Deals afresh all that `seat` cannot see with REVEAL_NONE. NULL if the game hides nothing. */
    void (*shuffle_hidden)(void *state, int seat, Rng *rng);

    /* NULL if nothing has been lost or made up (pieces, cards, points) and the state's caches are
     * right; otherwise a static sentence on what is wrong. For tests; may be NULL. */
    const char *(*audit)(const void *state);
} Simulator;

static inline bool choice_allows(const Choice *choice, Action action)
{
    return memchr(choice->legal, action, choice->legal_count) != NULL;
}

static inline int seat_set_first(SeatSet seats)
{
    return __builtin_ctz(seats);
}

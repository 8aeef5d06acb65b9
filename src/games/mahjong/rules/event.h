/* What the simulator tells a Sink, in mjai's order:
 *   a hand        HAND_START, DRAW ... one WIN per winner or a DRAWN_HAND, HAND_END
 *   riichi        DISCARD, then RIICHI_ACCEPTED unless it is won, before any MELD on it
 *   closed kan    MELD, DORA, DRAW
 *   other kans    MELD, DRAW, DORA, DISCARD; an added kan's MELD comes before it can be robbed
 * and GAME_END after the last hand. */
#pragma once

#include "games/mahjong/rules/score.h"
#include "games/mahjong/rules/state.h"

typedef enum {
    EVENT_HAND_START,      /* thirteen tiles each and the first indicator are in the state */
    EVENT_DRAW,            /* seat, tile; a replacement if the phase is PHASE_REPLACED */
    EVENT_DISCARD,         /* seat, tile, marks */
    EVENT_RIICHI_ACCEPTED, /* seat, which has now paid its stick */
    EVENT_MELD,            /* seat, meld */
    EVENT_DORA,            /* tile: the new indicator */
    EVENT_WIN,             /* seat, tile, win; nearest the discarder first */
    EVENT_DRAWN_HAND,      /* end */
    EVENT_HAND_END,        /* end; all is paid, and round and honba are still this hand's */
    EVENT_GAME_END,        /* the scores are final, leftover sticks included */
} MahjongEventType;

typedef struct {
    int from;                       /* the winner itself for a tsumo */
    int liable;                     /* the winner itself without pao */
    Win hand;                       /* its ura indicators are NULL without riichi */
    Score score;                    /* and: */
    int32_t points;                 /* without honba and sticks */
    int honba, sticks;              /* that this winner collects */
    int32_t changes[MAHJONG_SEATS]; /* with honba and sticks, without this hand's deposits */
} WinResult;

typedef enum {
    END_RON,
    END_TSUMO,
    END_EXHAUSTIVE,
    END_NAGASHI,
    END_NINE_TERMINALS, /* the first of the abortive draws */
    END_FOUR_WINDS,
    END_FOUR_RIICHI,
    END_FOUR_KANS,
    END_TRIPLE_RON,
} HandEnding;

typedef struct {
    HandEnding ending;
    SeatSet winners; /* for END_NAGASHI, those who made it */
    SeatSet shown;   /* in a drawn hand: those in tenpai at exhaustion, or who caused the abort */
    bool yakuman;    /* a winner had one, counted ones included */
    bool dealer_repeats;
    int32_t changes[MAHJONG_SEATS]; /* of all winners together, without this hand's deposits */
} HandEnd;

/* Valid only during the call. */
typedef struct {
    MahjongEventType type;
    const MahjongState *state; /* with the event applied */
    uint8_t seat;
    Tile tile;
    uint8_t marks; /* DISCARD_DRAWN, DISCARD_RIICHI */
    union {
        const Meld *meld;
        const WinResult *win;
        const HandEnd *end;
    };
} MahjongEvent;

/* By pointer: copying an event that was just written byte by byte stalls the processor. */
static inline void mahjong_emit(const Sink *sink, const MahjongEvent *event)
{
    if (sink != NULL) {
        sink->receive(sink->context, event);
    }
}

/* The numbers behind `cautious`. tools/mahjong/tune_cautious.c fits them by self-play. */
#pragma once

/* The shanten from which hands are judged alike. */
enum { FAR_SHANTEN = 3 };

typedef enum {
    /* A hand's chance to win is CHANCE * width / (width + WIDTH) * turns / (turns + TURNS), times
     * PRESSED while another seat is in riichi. Each has an entry per shanten. */
    W_CHANCE,
    W_WIDTH = W_CHANCE + FAR_SHANTEN + 1,
    W_TURNS = W_WIDTH + FAR_SHANTEN + 1,
    W_PRESSED = W_TURNS + FAR_SHANTEN + 1,
    W_OPEN_SPEED = W_PRESSED + FAR_SHANTEN + 1, /* times the chance, short of tenpai */
    W_FURITEN,                                  /* times the width */
    W_OUTSIDE_WAIT,                             /* added to the width, for each such tile */

    /* A win's worth. */
    W_CLOSED_HAN,
    W_VALUE_PAIR_HAN,
    W_NEAR_TANYAO_HAN,
    W_FLUSH_HAN,
    W_ANY_WIN, /* points, beyond the hand's own */
    W_DEALER,
    W_TENPAI, /* points for being in tenpai as the wall runs out */

    /* What a tile is worth keeping for, beyond the width, in percent of the hand's worth. The first
       five are per tile that it could draw. */
    W_KEEP_GUEST_WIND,
    W_KEEP_VALUE_HONOUR,
    W_KEEP_TERMINAL,
    W_KEEP_TWO_OR_EIGHT,
    W_KEEP_MIDDLE,
    W_KEEP_NEAR_DORA,
    W_KEEP_TWO_SIDED,

    /* Points at risk from a riichi, per way to hold each wait and per open suji. */
    W_RISK_TWO_SIDED,
    W_RISK_NARROW,
    W_RISK_PAIR,
    W_RISK_HONOUR_PAIR,
    W_RISK_SUJI_FLOOR,   /* added to the count of open suji */
    W_RISK_DORA,         /* this and the rest are factors */
    W_RISK_NEAR_DISCARD, /* beside a kind that the seat has discarded */
    W_RISK_IPPATSU,
    W_RISK_DEALER,
    W_RISK_OPEN,      /* per meld */
    W_RISK_PLACEMENT, /* in the last hand, an entry per placement */

    /* Factors on the worth of each choice. */
    W_STEP_BACK = W_RISK_PLACEMENT + 4,
    W_CALL,
    W_CALL_VALUE,
    W_CALL_LEADING, /* in the last hand */
    W_QUIET_HAN,    /* from this many han without it, no riichi */
    W_FAR_SHARE,    /* stands in for the width term of a far hand under threat */
    WEIGHT_COUNT,
} Weight;

extern const float cautious_weights[WEIGHT_COUNT];

/* A look-up, since the conditions are too even for a branch to be predicted. */
static inline float factor_if(bool condition, float factor)
{
    const float factors[] = {1, factor};

    return factors[condition];
}

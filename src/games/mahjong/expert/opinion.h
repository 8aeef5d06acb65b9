/* What the expert thinks of every legal action. expert_consider() in expert.h fills it in. */
#pragma once

#include "games/mahjong/expert/calculator.h"
#include "games/mahjong/expert/networks.h"

/* One legal action. After a chi or pon, the figures include the discard that would follow. */
typedef struct {
    Action action;

    /* The policy's preference, in natural logarithms up to a constant, and the chance that it
     * makes of that. Two actions that play alike each have the whole chance. A win or nine
     * terminals that the expert takes has chance 1, and a score above all others. */
    float score, chance;

    /* Learned. Differences between the options of one decision are the most precise part. */
    float points;    /* the seat's expected gain from now to the end of the hand */
    float placement; /* its expected final placement, from 1 to 4 */
    float win_chance;
    float win_points;          /* the mean if it does win, without honba and sticks */
    float hand_deal_in_chance; /* with this or any later discard of the hand */

    float deal_in_chance; /* with this discard; 0 if there is none */
    float deal_in_points; /* the mean if it does, without ura dora, honba and sticks */

    /* Of the hand that it leaves. A win has shanten -1. */
    Tile discard; /* or TILE_NONE */
    int shanten;
    KindSet accepted;
    int accepted_tiles; /* their unseen copies */

    /* The calculator's values, for the moves nearest tenpai if they are within 2 shanten. For
     * others, or to look further, see calculator.h. */
    bool calculated;
    SoloValue solo;
} ExpertOption;

typedef struct {
    int count;
    ExpertOption options[MAX_LEGAL_ACTIONS]; /* in the order of the legal actions */
    int chosen;                              /* the one that `expert` plays */
} ExpertOpinion;

/* expert_consider() with any weights. */
void expert_consider_with(const ExpertNetworks *networks, const Choice *choice,
                          ExpertOpinion *opinion);

/* What mahjong's test players are written with. */
#pragma once

#include <math.h>

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/safety.h"
#include "zoo.h"

/* Of the scores by eye, in which a pair is worth 4. */
static const double usual_noise = 0.7;

static const MahjongTable *table_of(const Choice *choice)
{
    return choice->view.public_part;
}

static const MahjongHand *hand_of(const Choice *choice)
{
    return choice->view.hands[choice->view.seat];
}

static inline int kind_of(Action discard)
{
    return tile_kind(action_tile(discard));
}

/* How readily a discard goes, judged by its neighbours in the hand and with no count of shanten. */
static inline double score_by_eye(const Choice *choice, Action move)
{
    if (!action_is_discard(move) || action_is_riichi(move)) {
        return -INFINITY;
    }

    const Tiles *tiles = &hand_of(choice)->tiles;
    int kind = kind_of(move);
    KindSet next = kinds_within(kind_bit(kind), 1);
    KindSet near = kinds_within(kind_bit(kind), 2) & ~next;

    return -4.0 * (tiles->counts[kind] - 1) - 3 * kinds_count(next & tiles->over[0]) -
           1.5 * kinds_count(near & tiles->over[0]) + kinds_have(KINDS_ORPHANS, kind) -
           tile_is_red(action_tile(move));
}

static inline double score_keeping(const Choice *choice, Action move, KindSet kept)
{
    double score = score_by_eye(choice, move);

    return score > -INFINITY ? score - 6 * kinds_have(kept, kind_of(move)) : score;
}

/* Overrules a plain discard. A riichi, a call or a win stays the bot's. */
static inline Action discard_by(const Choice *choice, MoveScore score, double noise, Action usual,
                                Rng *rng)
{
    return action_is_discard(usual) && !action_is_riichi(usual)
               ? habit_best_by(choice, score, noise, usual, rng)
               : usual;
}

static inline Action instead(const Choice *choice, Action move, Action usual, double chance,
                             Rng *rng)
{
    return choice_allows(choice, move) && rng_real(rng) < chance ? move : usual;
}

/* A habit that discards by a score, with the chance of its amount. */
#define AT_TIMES(name, score)                                                                      \
    static Action name(const Choice *choice, Action usual, double chance, Rng *rng)                \
    {                                                                                              \
        return rng_real(rng) < chance ? discard_by(choice, score, usual_noise, usual, rng)         \
                                      : usual;                                                     \
    }

#define BOT(name) "\"" name "\""
#define SLIPPING(name, chance) "{\"bot\": \"" name "\", \"slips\": " #chance "}"

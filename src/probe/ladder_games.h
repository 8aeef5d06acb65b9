/* Whole games against the bots of a game's ladder, played to be counted. The player sits alone
 * among copies of its opponent, and scores the share of them that it finishes ahead of. The same
 * arguments give the same games. */
#pragma once

#include "games/luck.h"
#include "players/player.h"
#include "stats/sample.h"

/* Borrows from the player, which is a bot. */
Policy policy_of_bot(const Player *bot);

/* The spec must be sound, as a recipe's are. The caller owns the result. */
Player *ladder_bot_new(const Game *game, const json_t *spec);

typedef struct {
    Sample shares;
    int64_t decisions; /* the player's, in all of the games */
} MatchScore;

/* The games with these numbers. */
MatchScore ladder_play(const Game *game, Policy player, Policy opponent, int first, int games);

/* The player's mean placement in those games. */
static inline double ladder_placement(const Game *game, MatchScore score)
{
    return 1 + (game->simulator->seats - 1) * (1 - score.shares.mean);
}

typedef struct {
    double rating, standard_error;
    double decisions_per_game;
} Performance;

/* The rating at which the player's results, in so many games against each of the two nearest rungs,
 * are the expected ones. */
Performance ladder_performance(const Game *game, Policy player, int games);

/* How fast the expected share rises with a lead in rating, where it is this share. */
double ladder_slope_at(double share);

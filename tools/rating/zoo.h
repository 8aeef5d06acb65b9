/* Test players, whose losses on a rating set and results in real games are both measured. Each is
 * a bot, which a habit may overrule. */
#pragma once

#include "probe/ladder_games.h"

/* `usual` is the bot's move, and `amount` says how strong the habit is. */
typedef Action (*Habit)(const Choice *choice, Action usual, double amount, Rng *rng);

enum { MOST_AMOUNTS = 4 };

/* A player for each amount; with none, one player. */
typedef struct {
    const char *name;
    const char *bot; /* JSON */
    Habit habit;     /* may be NULL */
    double amounts[MOST_AMOUNTS];
} Family;

/* These end with a NULL name. The curves are fitted on a game's zoo, and checked on its held-out
 * players. Those must stay out of all tuning: move them into the zoo, and write new ones first. */
extern const Family othello_zoo[], othello_held_out[], mahjong_zoo[], mahjong_held_out[];

typedef struct {
    const Family *family;
    double amount;
    Player *bot;
    Policy usual;
} ZooPlayer;

/* The caller owns the result. */
GPtrArray *zoo_players(const Game *game, bool held_out);

/* Borrows the player. */
Policy zoo_policy(const ZooPlayer *player);

/* For habits: any legal move at all. */
Action habit_any_move(const Choice *choice, Action usual, double chance, Rng *rng);

/* The legal move with the highest score, after normal noise of this size is added to each. A score
 * of -INFINITY rules a move out; if all are, the result is `usual`. */
typedef double (*MoveScore)(const Choice *choice, Action move);
Action habit_best_by(const Choice *choice, MoveScore score, double noise, Action usual, Rng *rng);

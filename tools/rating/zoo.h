/* Test players, whose losses on a rating set and results in real games are both measured. Each is
 * a bot, which a habit may overrule. */
#pragma once

#include "players/player.h"

/* `usual` is the bot's move, and `amount` says how strong the habit is. */
typedef Action (*Habit)(const Choice *choice, Action usual, double amount, Rng *rng);

enum { MOST_AMOUNTS = 4 };

/* A player for each amount; with none, one player. */
typedef struct {
    const char *name;
    const char *bot; /* JSON */
    Habit habit;     /* may be NULL */
    double amounts[MOST_AMOUNTS];
    bool held_out; /* of the fit, to check it */
} Family;

/* These end with a NULL name. */
extern const Family othello_zoo[], mahjong_zoo[];

typedef struct {
    const Family *family; /* NULL for a plain bot */
    double amount;
    Player *bot;
    SeatBrief brief;
} ZooPlayer;

/* The caller owns the results. */
GPtrArray *zoo_players(const Game *game);
ZooPlayer *zoo_bot(const Game *game, const json_t *spec);
void zoo_player_free(ZooPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZooPlayer, zoo_player_free)

/* Its name, and whether it is held out. The caller owns the result. */
json_t *zoo_player_to_json(const ZooPlayer *player);

Action zoo_choose(const ZooPlayer *player, const Choice *choice, Rng *rng);

/* For habits: any legal move at all. */
Action habit_any_move(const Choice *choice, Action usual, double chance, Rng *rng);

/* The legal move with the highest score, after normal noise of this size is added to each. A score
 * of -INFINITY rules a move out; if all are, the result is `usual`. */
typedef double (*MoveScore)(const Choice *choice, Action move);
Action habit_best_by(const Choice *choice, MoveScore score, double noise, Action usual, Rng *rng);

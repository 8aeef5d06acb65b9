/* The one place that names the games. */
#include "games/registry.h"

extern const Game mahjong_game, othello_game;

/* A test build adds a game of its own; see tests/games/leduc. */
#ifdef EXTRA_GAME
extern const Game EXTRA_GAME;
#endif

const Game *const registered_games[] = {
    &mahjong_game,
    &othello_game,
#ifdef EXTRA_GAME
    &EXTRA_GAME,
#endif
    NULL,
};

/* The one place that names the games. It holds nothing else, so that a program can link another
 * list in its place, as tests/games/leduc does. */
#include "games/registry.h"

extern const Game mahjong_game, othello_game;

const Game *const registered_games[] = {&mahjong_game, &othello_game, NULL};

/* Linked in place of src/games/list.c. */
#include "games/leduc/leduc.h"
#include "games/registry.h"

extern const Game mahjong_game, othello_game;

const Game *const registered_games[] = {&mahjong_game, &othello_game, &leduc_game, NULL};

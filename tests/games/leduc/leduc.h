/* Leduc poker, the worked example of docs/adding-a-game.md. Two players ante a chip and get one of
 * six cards each. They bet, a shared card is turned, and they bet again. A pair with the shared
 * card wins, or else the higher card. */
#pragma once

#include "games/game.h"

enum { SEATS = 2, RANKS = 3, CARDS = 6, MOST_MOVES = 8, FACE_DOWN = RANKS };
enum { FOLD, CALL, RAISE }; /* the actions; with no bet to meet, a call is a check */

typedef struct {
    uint8_t shared; /* a rank, or FACE_DOWN in the first round */
    uint8_t mover, raises, round_moves;
    bool over;
    uint8_t put_in[SEATS];
    uint8_t move_count, moves[MOST_MOVES];
} LeducPublic;

typedef struct {
    LeducPublic open;
    uint8_t cards[CARDS]; /* ranks: each seat's, the shared one, and three that stay unseen */
} LeducState;

extern const Game leduc_game;

/* Othello's rules. An action is a square or OTHELLO_PASS, which is legal only when forced. */
#pragma once

#include "games/othello/rules/board.h"
#include "games/simulator.h"

/* Seats. */
enum { OTHELLO_BLACK, OTHELLO_WHITE, OTHELLO_SEATS };

enum {
    OTHELLO_MOST_ACTIONS = 2 * SQUARE_COUNT, /* each move may follow a pass */
    OTHELLO_BOARD_POSITION_SIZE = 18,
};

/* A Start's position is empty for the usual first position. Otherwise its first byte is one of: */
enum {
    OTHELLO_POSITION_OPENING = 1, /* then actions from the first position, passes included */
    OTHELLO_POSITION_BOARD = 2,   /* then the mover, and its and the other's discs, row 1 first */
};

typedef enum { OTHELLO_OPENINGS_BALANCED, OTHELLO_OPENINGS_NONE } OthelloOpenings;

typedef struct {
    OthelloOpenings openings;
} OthelloRules;

/* The whole state. Nothing is hidden, so it is also every View's public part. */
typedef struct {
    Board board;   /* seen from `mover` */
    Squares moves; /* the mover's */
    Board origin;  /* where `history` begins, seen from `first_mover` */
    uint8_t mover, first_mover;
    bool over;
    uint8_t opening_length; /* how much of `history` was dealt, not chosen */
    uint8_t history_length;
    Action history[OTHELLO_MOST_ACTIONS]; /* seats alternate, since passes are included */
} OthelloTable;

typedef enum {
    OTHELLO_EVENT_OPENING, /* an action of the dealt opening */
    OTHELLO_EVENT_ACTION,
    OTHELLO_EVENT_END,
} OthelloEventType;

typedef struct {
    OthelloEventType type;
    const OthelloTable *table; /* before the action, or at the end */
    Action action;
} OthelloEvent;

extern const Simulator othello_simulator;

static inline const char *othello_seat_name(int seat)
{
    return seat == OTHELLO_BLACK ? "black" : "white";
}

static inline const OthelloTable *othello_table(const Choice *choice)
{
    return choice->view.public_part;
}

static inline int othello_empties(const Choice *choice)
{
    return squares_count(board_empties(othello_table(choice)->board));
}

/* Players count from the four discs of the first position, so a dealt opening counts and a pass
 * does not. */
static inline int othello_move_number(const OthelloTable *table)
{
    return squares_count(table->board.own | table->board.other) - 3;
}

static inline Squares othello_discs(const OthelloTable *table, int seat)
{
    return seat == table->mover ? table->board.own : table->board.other;
}

/* A seat's discs in a finished game, with empty squares going to the winner. */
static inline int othello_score(const OthelloTable *table, int seat)
{
    int lead = board_final_score(table->board);

    return (SQUARE_COUNT + (seat == table->mover ? lead : -lead)) / 2;
}

/* Encodes any board, seen from `mover`, as a Start's position. */
void othello_board_position(Board board, int mover, uint8_t position[OTHELLO_BOARD_POSITION_SIZE]);

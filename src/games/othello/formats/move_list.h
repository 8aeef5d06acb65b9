/* The one reader of Othello moves written as text, whatever holds them: lines, PGN, a sheet, JSON.
 * Each of those finds a game's moves and labelled fields, and hands them to these functions. */
#pragma once

#include "games/format.h"
#include "games/othello/rules/simulator.h"

enum { WRITTEN_NAME_LENGTH = 64 }; /* characters; the rest is cut */

typedef char WrittenName[4 * WRITTEN_NAME_LENGTH + 1];

/* Zeros are a game of which nothing is known yet. */
typedef struct {
    OthelloTable table;
    bool is_board; /* a position without moves */
    int line;      /* where it begins, from 1 */
    WrittenName names[OTHELLO_SEATS];

    /* What the record says of the result. */
    bool has_score, has_margin;
    int black_score, black_margin;
    WrittenName winner; /* a player's name, a colour, "draw", or 1, 0 or -1 for Black */
    bool by_count;      /* the winner was ahead on discs, so nobody resigned */
} WrittenGame;

/* Plays moves such as "f5d6", "1. F5 D6" or "+f5-d6: -14" on the game's table, and notes a result
 * that closes them. Fails with MAGURE_ERROR_INPUT at anything else. */
bool move_list_read(WrittenGame *game, const char *text, GError **error);

/* How many moves and passes the text begins with, legal or not. `whole`, unless NULL, tells whether
 * it has nothing that move_list_read() would not know. */
int move_list_count(const char *text, bool *whole);

/* Whether the text is a result alone, such as "33-31", "1-0" or PGN's "*". */
bool move_list_is_result(const char *text);

typedef enum {
    FIELD_BLACK = OTHELLO_BLACK,
    FIELD_WHITE = OTHELLO_WHITE,
    FIELD_MOVES,
    FIELD_RESULT,
    FIELD_WINNER,
    FIELD_BLACK_SCORE,
    FIELD_START,
    FIELD_UNUSED, /* a usual label, such as "id", of nothing that is stored */
    FIELD_UNKNOWN,
} WrittenField;

/* What a tag, a column's heading or a key stands for, in any case and spacing. */
WrittenField written_field(const char *label);

/* `value` is UTF-8. Moves are left to move_list_read(). Fails with MAGURE_ERROR_INPUT. */
bool written_game_set(WrittenGame *game, WrittenField field, const char *value, GError **error);

/* Checks the game against its stated result, and gives it to the receiver if they agree. A game
 * that stops early, with the stated loser to move, is that side's forfeit. */
bool written_game_accept(const WrittenGame *game, int number, const GameReceiver *receiver,
                         GError **error);

/* The start of the text's first word, for a message. The caller owns it. */
char *written_quote(const char *text);

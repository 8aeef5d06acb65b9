/* How a game is put to an outside engine, and how its move is read. All is pure and thread-safe. */
#pragma once

#include "base/dialect.h"
#include "games/record.h"
#include "games/wording.h"

enum { MOVE_UNFINISHED = -3 };

/* One decision, being put to an engine. */
typedef struct {
    const Game *game;
    const Choice *choice;
    const Record *record; /* up to the decision, with all that is hidden; NULL in some previews */
    GString *script;      /* see base/dialect.h */
    bool half_made;       /* an earlier reply was MOVE_UNFINISHED */
} EngineTurn;

struct Protocol {
    const char *name;
    Dialect dialect;
    bool takes_setup; /* the user's own commands may begin a script */

    /* Appends the script, which holds only what the seat has seen. False if the protocol has no way
     * to describe the position. */
    bool (*write)(const EngineTurn *turn);

    /* Puts the game's rules into a script that write() has made. May be NULL. */
    void (*add_rules)(const Choice *choice, GString *script);

    /* The legal action that an answer spells, MOVE_ILLEGAL or MOVE_UNREADABLE; any text is safe.
     * MOVE_UNFINISHED, at most once, after adding to the script what asks for the move's rest. */
    int (*read)(const EngineTurn *turn, const char *answer);
};

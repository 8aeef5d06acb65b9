/* How a game is drawn. A record becomes a series of frames; a frame becomes lines of SVG that refer
 * to the game's definitions, such as its pieces, which a page holds once for all its frames. */
#pragma once

#include "base/messages.h"
#include "games/record.h"

enum { FRAME_LABEL_SIZE = 24, MARK_TEXT_SIZE = 12, NO_MOVE = -1 };

/* Whose eyes a game is seen through. Zeros are seat 0's, in English. */
typedef struct {
    int seat;      /* sits nearest */
    Reveal reveal; /* REVEAL_HANDS for a spectator */
    Language language;
    const char *names[MAX_SEATS]; /* borrowed; one for each seat of the game */
} Viewpoint;

/* One picture's worth of a game. It holds nothing that its viewpoint may not see. */
typedef struct {
    const Game *game;
    const Viewpoint *viewpoint;
    View view;

    /* "57" is the position in which turn 57 is played, "57.1" and "57.2" are what that turn leads
     * to (a hand's result), and "end" follows the last turn. */
    char label[FRAME_LABEL_SIZE];
    int turn;
    const void *event; /* only in a frame such as "57.1" */
    bool over;         /* the game has been played out */

    /* NULL if nobody is to act, or the viewpoint may not see that seat's hand. */
    const Choice *choice;
    int move; /* the Action that is then played, or NO_MOVE */
} Frame;

/* A figure beside one of the choice's moves: a probability, or a solver's score. */
typedef struct {
    Action action;
    char text[MARK_TEXT_SIZE];
    double weight; /* from 0 to 1: how strongly it is shown */
} Mark;

typedef struct {
    int count;
    Mark items[MAX_LEGAL_ACTIONS];
} Marks;

struct Picture {
    int width, height;
    const char *const *seat_names; /* as a flag takes them; NULL-terminated */

    /* What goes inside <defs>. Ids start with the game's initial. */
    void (*define)(GString *out);
    void (*draw)(const Frame *frame, const Marks *marks, GString *out);

    /* The next three may be NULL. Whether a simulator's event gets a frame of its own: */
    bool (*shows_event)(const void *event);

    /* Whether it shows what was dealt after an imported record stopped, which "end" leaves out. */
    bool (*is_made_up)(const void *event);

    /* The part of the game that the frame is in, such as "East 2". The caller owns the result. */
    char *(*chapter)(const Frame *frame);
};

/* The game's Picture, or one that writes out the fields of its Wording if it has none. */
const Picture *picture_of(const Game *game);

/* The frame is valid during the call only. */
typedef void (*FrameVisitor)(const Frame *frame, void *context);

/* Visits every frame in order, which costs little: nothing is drawn unless the visitor asks. Fails
 * with MAGURE_ERROR_INPUT, before any visit, if the record does not replay. */
bool picture_each_frame(const Record *record, const Viewpoint *viewpoint, FrameVisitor visit,
                        void *context, GError **error);

/* The game's <defs> element. Static, and thread-safe. */
const char *picture_definitions(const Game *game);

/* The frame as a whole SVG file. `marks` may be NULL. The caller owns the result. */
char *picture_still(const Frame *frame, const Marks *marks);

/* Appends the frame's elements alone, one to a line. `marks` may be NULL. */
void picture_draw(const Frame *frame, const Marks *marks, GString *out);

/* NULL if the move has none. */
const Mark *marks_find(const Marks *marks, Action action);

/* How a game is drawn. A record becomes a series of frames; a frame becomes lines of SVG that refer
 * to the game's definitions, such as its pieces, which a page holds once for all its frames. */
#pragma once

#include "base/messages.h"
#include "games/record.h"

enum { FRAME_LABEL_SIZE = 24, MARK_TEXT_SIZE = 12, NO_MOVE = -1 };

#define CHALK "#f6f3e7"
#define GOLD "#f5c85c"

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

    /* The label again, counting only the turns that the viewpoint knows of. A gap in `label` would
     * tell that a hidden hand had something to decide. */
    char seen_label[FRAME_LABEL_SIZE];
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

/* The markup with which a person makes a move; web/play.js says what its attributes mean. */
typedef struct {
    GString *targets; /* SVG, laid over the picture */
    GString *buttons; /* HTML */
    GString *hand; /* HTML: the seat's pieces, for a screen on which the picture's are too small */
} Controls;

struct Picture {
    int width, height;
    const char *const *seat_names; /* as a flag takes them; NULL-terminated */

    /* What goes inside <defs>. Ids start with the game's initial. */
    void (*define)(GString *out);
    void (*draw)(const Frame *frame, const Marks *marks, GString *out);

    /* All the rest may be NULL. Whether a simulator's event gets a frame of its own: */
    bool (*shows_event)(const void *event);

    /* Whether it shows what was dealt after an imported record stopped, which "end" leaves out. */
    bool (*is_made_up)(const void *event);

    /* The part of the game that the frame is in, such as "East 2". The caller owns the result. */
    char *(*chapter)(const Frame *frame);

    /* For the viewpoint's own seat; only its hand, if the frame has no choice. By default each move
     * is a button. */
    void (*write_controls)(const Frame *frame, Controls *controls);

    /* Whether only the seats that are to act know that there is anything to decide. */
    bool (*is_secret_turn)(const View *view);

    /* A few words on the frame's event, and on how a seat fared in a finished game. The caller owns
     * the results. */
    char *(*describe_event)(const Frame *frame);
    char *(*describe_seat)(const Tallies *tallies, int seat, Language language);

    /* The number that the game's own players give to the next move, if it is not the turn's. */
    int (*move_number)(const View *view);

    /* For a graph of the game: a seat's score so far and, in a game of two, the judge's figure that
     * says better by how much the seat to act leads. */
    double (*score)(const View *view, int seat);
    const char *lead_figure;
};

/* The game's Picture, or one that writes out the fields of its Wording if it has none. */
const Picture *picture_of(const Game *game);

/* The frame is valid during the call only. */
typedef void (*FrameVisitor)(const Frame *frame, void *context);

/* Visits every frame in order, which costs little: nothing is drawn unless the visitor asks. A
 * secret turn of a hidden hand has no frame. Fails with MAGURE_ERROR_INPUT, before any visit, if
 * the record does not replay. */
bool picture_each_frame(const Record *record, const Viewpoint *viewpoint, FrameVisitor visit,
                        void *context, GError **error);

/* Picture.move_number, or else the turn. */
int picture_move_number(const Game *game, const View *view, int turn);

/* The game's <defs> element. Static, and thread-safe. */
const char *picture_definitions(const Game *game);

/* The frame as a whole SVG file. `marks` may be NULL. The caller owns the result. */
char *picture_still(const Frame *frame, const Marks *marks);

/* Appends the frame's elements alone, one to a line. `marks` may be NULL. */
void picture_draw(const Frame *frame, const Marks *marks, GString *out);

/* The colours of a mark of this weight: the attributes of its shade, and its text's fill. */
typedef struct {
    char shade[48];
    const char *ink;
} MarkColours;

MarkColours mark_colours(double weight);

/* NULL if the move has none. */
const Mark *marks_find(const Marks *marks, Action action);

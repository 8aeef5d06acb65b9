/* How good each decision of a played game was. Every function is thread-safe and gives the same
 * answer for the same arguments. Luck is measured apart from this; see games/luck.h. */
#pragma once

#include "base/messages.h"
#include "draw/number.h"
#include "games/record.h"

enum { MAX_LUCK_METRICS = 2, MAX_MARKS = 8, MAX_KINDS = 16, MAX_FIGURES = 8 };

typedef struct FittedReference FittedReference; /* games/luck.h */

/* What a review is told of one seat's player. */
typedef struct {
    Reveal reveal;

    /* NULL unless the player is a bot. Rollouts count on it only if it reproduces the seat's
     * actions without drawing a random number, and look at nothing but its choices. */
    const Bot *bot;
    const void *settings;

    /* What plays for it otherwise; NULL if nothing is known of the player. Any is unbiased, if it
     * was fitted without this game's deals. */
    const FittedReference *reference;
} SeatBrief;

typedef struct {
    SeatBrief seats[MAX_SEATS];
    SeatSet graded;

    /* Each is 0 for the judge's own choice. */
    int rollouts;   /* for each decision weighed */
    int exact_from; /* decisions with at most this many moves left are solved */

    /* A position that is judged by itself may take longer than one of a game's many, and one that a
     * person typed may take a second. */
    bool alone, typed;
    bool rough; /* a glance, as cheap as it can be, to tell whether much is at stake */

    uint64_t seed; /* for luck; a grade depends on what the seat sees and on nothing else */
} ReviewSettings;

/* What a judge makes of one legal move. */
typedef struct {
    Action move;

    /* Against the best move, in the judge's unit; NAN if it cannot be told. An estimate may be
     * below zero. */
    double loss;
    double standard_error; /* of the loss; NAN if unknown */
    double placement_loss; /* NAN in a game without placements */

    const char *kind;            /* of Judge.kinds: why it is not the best move; else NULL */
    double figures[MAX_FIGURES]; /* as Judge.figures names them; NAN where one does not apply */
    uint8_t occasions;           /* bit n: the seat could have earned mark n */
    uint8_t marks;               /* and this move does */
} MoveValue;

/* Every move of one decision, in the order of the legal list. */
typedef struct {
    Action best;
    bool exact;
    int count;
    MoveValue moves[MAX_LEGAL_ACTIONS];
} Valuation;

static inline void move_value_mark(MoveValue *value, int mark, bool earned)
{
    value->occasions |= 1U << mark;
    value->marks |= (unsigned)earned << mark;
}

/* The move that was made at one decision. Its fields are those of a MoveValue and a Valuation. */
typedef struct {
    int turn; /* the action's place in the record, from 1 */
    int seat;
    const char *phase; /* static */
    Action best;
    double loss, standard_error, placement_loss;
    const char *kind; /* static */
    bool exact;
    uint8_t occasions, marks;

    int version;         /* of the judge that made it */
    char *option_values; /* owned text for valuation_read(); NULL, like the kind, in version 1 */
} Grade;

void grade_clear(Grade *grade);

/* An empty array that owns its Grades. */
GArray *grade_list_new(void);

/* Whether the move may well be as good as the best one. This is for display alone. */
static inline bool loss_is_within_noise(double loss, double standard_error)
{
    return loss <= 0 || loss <= standard_error;
}

/* Of one stretch of a game, such as a hand: what happened less what the decisions deserved. Its
 * expectation is zero for every seat. */
typedef struct {
    int last_turn;
    double luck[MAX_LUCK_METRICS][MAX_SEATS];
} Luck;

/* Something that a player would look at in a move. */
typedef struct {
    const char *name;
    NumberStyle style;
} MoveFigure;

struct Judge {
    const char *unit; /* of a loss */
    double most_loss; /* that one move is likely ever to be graded */

    /* Rises when grades change, since no figure may mix two versions. For each version from 1, the
     * yardstick names the bot that its grades rest on, and is NULL for a solver. */
    int version;
    const char *const *yardsticks;

    /* These lists end with a NULL name, and are stored by number. Marks are faults that show
     * without a value, and kinds sort all loss by its cause. */
    const char *const *marks;
    const char *const *kinds;
    const MoveFigure *figures;

    /* An asset with the groups [judge], [marks], [kinds] and [figures], and
     * [methods], which tells by version how grades were made. */
    const char *labels;

    /* Values each of two or more legal moves, which it finds with all else unknown. */
    void (*value_moves)(const Choice *choice, const ReviewSettings *settings, Valuation *valuation);
};

/* NULL for a solver, and for a version that this program does not know. */
const char *judge_yardstick(const Judge *judge, int version);

/* Static text from the judge's labels; the key itself if there is none. */
const char *judge_label(const Judge *judge, Language language, const char *group, const char *key);

/* Values every move of the seat that is to act once the whole record has been played. */
void judge_position(const Record *record, const ReviewSettings *settings, Valuation *valuation);

/* Grades legal `moves` there. The caller clears the grades. */
void judge_moves(const Record *record, const ReviewSettings *settings, const Action *moves,
                 int count, Grade *grades);

/* Appends a Grade for each unforced decision of the graded seats. The record must replay. */
void judge_game(const Record *record, const ReviewSettings *settings, GArray *grades);

/* NULL if the move is not among them. */
const MoveValue *valuation_find(const Valuation *valuation, Action move);

/* Grade.option_values. The caller owns the result. */
char *valuation_write(const Game *game, const Valuation *valuation, const Choice *choice);

/* The moves of a stored grade, best first and without their marks; one stands for all that share a
 * name. False if the grade has none that fit the choice. */
bool valuation_read(const Game *game, const Grade *grade, const Choice *choice,
                    Valuation *valuation);

/* The same, and quicker, without placement losses and figures. */
bool valuation_read_losses(const Game *game, const Grade *grade, const Choice *choice,
                           Valuation *valuation);

/* The move of such a valuation that has the same name as a legal one; NULL if there is none. */
const MoveValue *valuation_find_named(const Game *game, const Valuation *valuation,
                                      const Choice *choice, Action move);

/* A list of objects, each with a move's name, losses, kind and figures. The caller owns it. */
json_t *valuation_to_json(const Game *game, const Valuation *valuation, const Choice *choice,
                          Language language);

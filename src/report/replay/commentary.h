/* What a run file says about the turns of one game: how each model came to its move and, after
 * a review, how good each move was and how much of the score was luck. */
#pragma once

#include "games/judge.h"
#include "games/picture.h"
#include "store/read_calls.h"

/* Each seat's gain from the start of the game, and how much of that was luck. */
typedef struct {
    int last_turn;
    double gain[MAX_SEATS], luck[MAX_SEATS];
} RunningScore;

typedef struct {
    int64_t id;
    StoredGame *game;
    const char *names[MAX_SEATS]; /* borrowed from the store */
    Language language;
    GStrv labels; /* seat_labels() */
    bool finished;
    Ending ending; /* if finished */
    int forfeiter; /* the seat, if the ending is a forfeit */
    char *first_players[MAX_SEATS], *second_players[MAX_SEATS]; /* of a router; else NULL */
    GArray *decisions;                                          /* DecisionRow */
    GArray *grades;                                             /* Grade */
    GArray *running_scores; /* RunningScore, after each stretch */
} Commentary;

/* A text of report/replay/replay.ini. */
const char *replay_word(Language language, const char *key);

/* The player in each seat, with the seat's name if it holds several. The caller owns the result. */
GStrv seat_labels(const Store *store, const int players[MAX_SEATS], Language language);

/* The seat that gave up a game whose ending is a forfeit. */
int result_forfeiter(const GameResult *result, int seats);

/* Of a finished or a waiting game. Borrows the store. */
Commentary *commentary_read(const Store *store, int64_t id, Language language, GError **error);
void commentary_free(Commentary *commentary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Commentary, commentary_free)

/* Borrows the names. */
Viewpoint commentary_viewpoint(const Commentary *commentary, int seat, Reveal reveal);

/* NULL unless a model decided the frame's turn and the viewpoint may see its hand. */
const DecisionRow *commentary_decision(const Commentary *commentary, const Frame *frame);

/* Likewise; NULL unless a review graded that turn. */
const Grade *commentary_grade(const Commentary *commentary, const Frame *frame);

/* As of the last stretch that the frame shows to be over; NULL if there is none. */
const RunningScore *commentary_running_score(const Commentary *commentary, const Frame *frame);

/* Whether the move was worse than the best one by more than the judge's own noise. */
bool grade_is_mistake(const Grade *grade);

/* What the review made of each of the frame's moves. False if it has not valued them. */
bool commentary_mark_values(const Commentary *commentary, const Frame *frame, Marks *marks);

/* The model's probabilities for the frame's moves or, failing those, what the review says. */
void commentary_mark(const Commentary *commentary, const Frame *frame, Marks *marks);

/* Scores every move: as the review did, or else now, which may take seconds. The game must have a
 * judge. */
void commentary_judge(const Commentary *commentary, const Frame *frame, Marks *marks);

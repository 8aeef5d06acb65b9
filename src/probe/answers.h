/* What a probe's players answered. An asking is one position in one order, once. */
#pragma once

#include "experiment/schedule.h"
#include "games/position.h"
#include "store/answers.h"

typedef struct {
    int64_t id; /* in the schedule; a router has that of the answer that it took */

    /* Without a valid answer, a forfeit has NO_ACTION. In a rating it has the default move. */
    int action;
    bool forfeited;

    int best;                                    /* NO_ACTION until it is graded */
    double loss, standard_error, placement_loss; /* NAN without a grade */
    const char *kind;                            /* see Grade */
    bool exact;

    /* The rest is NAN, zero or NULL for a bot. */
    double confidence, seconds, cost;
    int options;
    int place; /* of its pick among them as shown, from 1 */
    bool defaulted, handed_over;
    const char *reason;
} ProbeAnswer;

typedef struct {
    const Experiment *experiment;
    const GPtrArray *revisions;
    Schedule *schedule;
    int players, askings; /* askings go position by position, and then order by order */
    PlayerSet routers;
    ProbeAnswer **table;
    GArray **grades; /* by position: a MoveGrade for each move that has one, or NULL */
    GradingTerms terms;
    GStringChunk *texts;
    int64_t stored, ungraded; /* these leave out routers' answers */
} Answers;

/* Routers' answers are worked out from those of their parts. Borrows the store's revisions. */
Answers *answers_read(const Store *store, GError **error);
void answers_free(Answers *answers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answers, answers_free)

/* These keep it up to date while a probe goes on, but for its routers. The second takes over the
 * grade's text. */
void answers_add_given(Answers *answers, int64_t id, int action);
void answers_add_grade(Answers *answers, MoveGrade *move);
void answers_forget_grades(Answers *answers);

/* NULL if it has yet to be given. */
static inline const ProbeAnswer *answer_of(const Answers *answers, int player, int asking)
{
    return answers->table[(size_t)asking * answers->players + player];
}

static inline const Position *answers_position(const Answers *answers, int position)
{
    return answers->experiment->probe.positions->pdata[position];
}

static inline const Position *asking_position(const Answers *answers, int asking)
{
    return answers_position(answers, asking / experiment_askings(answers->experiment));
}

bool answers_any_at(const Answers *answers, int position);

/* From the least loss of an answer at the position to the largest; NAN if none has a grade. */
double answers_spread(const Answers *answers, int position);

/* NULL if the move has none. */
const Grade *answers_grade(const Answers *answers, int position, int action);

/* A grade that holds the value of every option at the position, or NULL. */
const Grade *answers_values(const Answers *answers, int position);

/* Lists the moves that were chosen at the position and have no grade. Once anyone has answered, the
 * move that was really played counts as chosen. */
int answers_ungraded_moves(const Answers *answers, int position, Action moves[MAX_LEGAL_ACTIONS]);

/* What a router with this threshold would have answered. False if that cannot be told yet. */
bool answer_routed(const ProbeAnswer *first, const ProbeAnswer *then, double threshold,
                   ProbeAnswer *routed);

/* What a run's calls and decisions add up to.
 *
 * A call's cost is what its service is known to have billed. Its charge is what counts against the
 * budget: the cost or, if that is unknown, all that was reserved for it. */
#pragma once

#include "store/store.h"

/* A list with an object for each row of the query totals/NAME.sql, keyed by its columns' names,
 * which are those of a report. The caller owns it. */
json_t *store_read_totals(const Store *store, const char *name, GError **error);

typedef struct {
    int64_t game;
    double dollars;
    double used_dollars; /* for the replies that players were given */
    double overcharge;   /* the most that one call cost above what was reserved for it */
    int decisions;       /* that have had a reply */
} GameCharge;

/* A GameCharge for each game that has calls, in order of id. The caller owns the result. */
GArray *store_read_charges(const Store *store, GError **error);

/* Whether the file has a game, an answer or a charge, which deleting it would lose. */
bool store_holds_work(const Store *store);

/* What the calls that gave replies took, for one seat of one finished game. */
typedef struct {
    int player;
    double calls, input_tokens, output_tokens, dollars, seconds, decisions;
} SeatCalls;

/* The caller owns the result. */
GArray *store_read_seat_calls(const Store *store, GError **error);

typedef struct {
    int valid, invalid;
} AnswerCount;

/* An AnswerCount for each player of the experiment. A player's count stops once it has `enough`
 * valid answers, so a long run is not read through. The caller owns the result. */
GArray *store_read_answer_counts(const Store *store, int enough, GError **error);

/* One game being played: the only place where players meet a simulator. A match advances until it
 * ends or must wait for a reply, does no I/O, and belongs to one thread at a time. */
#pragma once

#include "experiment/schedule.h"
#include "store/history.h"

typedef struct Match Match;

typedef struct {
    const Game *game;
    const void *rules;
    uint64_t seed;
    ScheduledGame scheduled;
    const Player *seats[MAX_SEATS];

    /* In a probe, where the match starts. It ends after one decision, which is all its record
     * holds. */
    const Record *position;
} MatchSetup;

MatchSetup match_setup(const Experiment *experiment, const ScheduledGame *scheduled);

/* Borrows the setup's contents. Takes over `history`, which is NULL for a new game: the match then
 * replays it, and waits at the first question that has no stored answer. */
Match *match_new(const MatchSetup *setup, History *history);
void match_free(Match *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Match, match_free)

/* Plays on. Fails, with MAGURE_ERROR_INPUT, only if play departs from the history. */
bool match_advance(Match *match, GError **error);

/* The seats that wait for a reply; none if the game is over. Each must get one before the match
 * advances again. */
SeatSet match_waiting(const Match *match);

/* A waiting seat's question. The request is borrowed until match_give_reply(). */
typedef struct {
    CallKey key;
    int player;
    int earlier_attempts;
    int cut_off_at; /* see PastCall */
    const Request *request;
} SeatQuestion;

SeatQuestion match_seat_question(const Match *match, int seat);

/* Copies the text. */
void match_give_reply(Match *match, int seat, const char *text, double seconds, double cost);

/* The game so far; borrowed until the match changes. */
Record match_record(const Match *match);

/* Final once the game is over. Its digest is not filled in. */
const GameResult *match_result(const Match *match);

/* Moves the DecisionRows made since the last call to the end of `rows`. */
void match_take_decisions(Match *match, GArray *rows);

/* What shuffles a decision's options. It depends on nothing that another seat has done. */
uint64_t match_order_seed(uint64_t seed, int64_t game_number, int seat, int decision);

/* The number that it takes for a stored game, imported or played. */
int64_t match_game_number(const Store *store, int64_t id);

/* The seed for the one decision of a probe's answer. */
uint64_t match_answer_order_seed(const Experiment *experiment, const ScheduledGame *scheduled,
                                 int seat);

/* A game is its rules, its start and its actions; everything else comes from replaying them. */
#pragma once

#include "games/game.h"

/* Borrows all that it points to. Actions include forced ones, and name no seat: each belongs to the
 * lowest seat that is to act. */
typedef struct {
    const Game *game;
    const void *rules;
    Start start;
    const Action *actions;
    size_t action_count;
} Record;

/* The state after the first `turns` actions, each checked against the legal list. The sink may be
 * NULL. Fails with MAGURE_ERROR_INPUT. Free with g_free(). */
void *record_replay(const Record *record, size_t turns, const Sink *sink, GError **error);

/* Replays the whole record into `tallies`. */
bool record_tally(const Record *record, Tallies *tallies, GError **error);

/* Equal for games with the same position and actions, whoever played them. Stored. */
uint32_t record_digest(const Record *record);

/* What `seat` sees and may do in `state`. */
static inline void choice_init(Choice *choice, const Simulator *simulator, const void *state,
                               int seat, Reveal reveal)
{
    choice->legal_count = simulator->legal(state, seat, choice->legal);
    simulator->view(state, seat, reveal, &choice->view);
}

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

/* A copy that owns its rules, its start and its actions, and what frees those. */
Record record_copy(const Record *source);
void record_clear(Record *copy);

/* The state after the first `turns` actions, each checked against the legal list. The sink may be
 * NULL. Fails with MAGURE_ERROR_INPUT. Free with g_free(). */
void *record_replay(const Record *record, size_t turns, const Sink *sink, GError **error);

/* Replays the whole record into `tallies`. */
bool record_tally(const Record *record, Tallies *tallies, GError **error);

/* Equal for games with the same position and actions, whoever played them. Stored. */
uint32_t record_digest(const Record *record);

/* Steps through a record that is known to replay:
 *
 *     for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
 *          record_cursor_advance(&at))
 */
typedef struct {
    const Record *record;
    Sink sink;     /* hears the events, unless its `receive` is NULL */
    void *state;   /* before `action` */
    size_t played; /* actions so far */
    int seat;      /* that is to act; -1 if the game is over */
    Action action; /* the next one, if the record has one */
} RecordCursor;

/* Before the first action. Borrows the record. */
RecordCursor record_cursor(const Record *record);

/* The same with a sink, which may be NULL, and may look at `at->state` while it hears the start.
 * False if the starting position is damaged. Clear the cursor either way. */
bool record_cursor_start(RecordCursor *at, const Record *record, const Sink *sink);

void record_cursor_clear(RecordCursor *at);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordCursor, record_cursor_clear)

static inline bool record_cursor_has_action(const RecordCursor *at)
{
    return at->played < at->record->action_count;
}

void record_cursor_advance(RecordCursor *at);

/* What the seat that is to act sees and may do, with nothing revealed. */
void record_cursor_choice(const RecordCursor *at, Choice *choice);

/* Whether that seat has more than one legal action. */
bool record_cursor_is_decision(const RecordCursor *at);

/* What `seat` sees and may do in `state`. */
static inline void choice_init(Choice *choice, const Simulator *simulator, const void *state,
                               int seat, Reveal reveal)
{
    choice->legal_count = simulator->legal(state, seat, choice->legal);
    simulator->view(state, seat, reveal, &choice->view);
}

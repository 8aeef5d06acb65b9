#include "games/record.h"

#include <string.h>
#include <zlib.h>

#include "base/error.h"

Record record_copy(const Record *source)
{
    Record record = *source;

    record.rules = g_memdup2(source->rules, source->game->simulator->rules_size);
    record.start.position = g_memdup2(source->start.position, source->start.position_size);
    record.actions = g_memdup2(source->actions, source->action_count);
    return record;
}

void record_clear(Record *copy)
{
    g_free((void *)copy->rules);
    g_free((void *)copy->start.position);
    g_free((void *)copy->actions);
}

static const Sink *sink_of(const RecordCursor *at)
{
    return at->sink.receive != NULL ? &at->sink : NULL;
}

static void look_ahead(RecordCursor *at)
{
    SeatSet seats = at->record->game->simulator->to_act(at->state);

    at->seat = seats != 0 ? seat_set_first(seats) : -1;
    at->action = record_cursor_has_action(at) ? at->record->actions[at->played] : 0;
}

bool record_cursor_start(RecordCursor *at, const Record *record, const Sink *sink)
{
    const Simulator *simulator = record->game->simulator;

    *at = (RecordCursor){record, sink != NULL ? *sink : (Sink){}, g_malloc0(simulator->state_size)};
    if (!simulator->start(at->state, record->rules, &record->start, sink_of(at))) {
        return false;
    }
    look_ahead(at);
    return true;
}

RecordCursor record_cursor(const Record *record)
{
    RecordCursor at;
    bool started = record_cursor_start(&at, record, NULL);

    g_assert(started);
    return at;
}

void record_cursor_clear(RecordCursor *at)
{
    g_clear_pointer(&at->state, g_free);
}

void record_cursor_advance(RecordCursor *at)
{
    at->record->game->simulator->apply(at->state, at->seat, at->action, sink_of(at));
    at->played++;
    look_ahead(at);
}

void record_cursor_choice(const RecordCursor *at, Choice *choice)
{
    choice_init(choice, at->record->game->simulator, at->state, at->seat, REVEAL_NONE);
}

static int list_legal(const RecordCursor *at, Action legal[MAX_LEGAL_ACTIONS])
{
    return at->seat >= 0 ? at->record->game->simulator->legal(at->state, at->seat, legal) : 0;
}

bool record_cursor_is_decision(const RecordCursor *at)
{
    Action legal[MAX_LEGAL_ACTIONS];

    return list_legal(at, legal) > 1;
}

void *record_replay(const Record *record, size_t turns, const Sink *sink, GError **error)
{
    g_auto(RecordCursor) at = {};

    g_assert(turns <= record->action_count);
    if (!record_cursor_start(&at, record, sink)) {
        fail_input(error, "the starting position is damaged");
        return NULL;
    }
    for (; at.played < turns; record_cursor_advance(&at)) {
        Action legal[MAX_LEGAL_ACTIONS];
        int count = list_legal(&at, legal);

        if (memchr(legal, at.action, count) == NULL) {
            fail_input(error, "the action at turn %zu is not legal", at.played + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&at.state);
}

bool record_tally(const Record *record, Tallies *tallies, GError **error)
{
    Sink sink = tallies_sink(record->game->tallies, tallies);

    memset(tallies, 0, sizeof *tallies);
    g_autofree void *state = record_replay(record, record->action_count, &sink, error);
    return state != NULL;
}

uint32_t record_digest(const Record *record)
{
    uLong digest = crc32_z(0, record->start.position, record->start.position_size);

    return (uint32_t)crc32_z(digest, record->actions, record->action_count);
}

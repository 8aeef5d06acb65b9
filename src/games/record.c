#include "games/record.h"

#include <string.h>
#include <zlib.h>

#include "base/error.h"

void *record_replay(const Record *record, size_t turns, const Sink *sink, GError **error)
{
    const Simulator *simulator = record->game->simulator;
    g_autofree void *state = g_malloc0(simulator->state_size);

    g_assert(turns <= record->action_count);
    if (!simulator->start(state, record->rules, &record->start, sink)) {
        fail_input(error, "the starting position is damaged");
        return NULL;
    }
    for (size_t turn = 0; turn < turns; turn++) {
        SeatSet seats = simulator->to_act(state);
        Action legal[MAX_LEGAL_ACTIONS];
        int count = seats != 0 ? simulator->legal(state, seat_set_first(seats), legal) : 0;

        if (memchr(legal, record->actions[turn], count) == NULL) {
            fail_input(error, "the action at turn %zu is not legal", turn + 1);
            return NULL;
        }
        simulator->apply(state, seat_set_first(seats), record->actions[turn], sink);
    }
    return g_steal_pointer(&state);
}

bool record_tally(const Record *record, Tallies *tallies, GError **error)
{
    Sink sink = {record->game->tallies->receive, tallies};

    memset(tallies, 0, sizeof *tallies);
    g_autofree void *state = record_replay(record, record->action_count, &sink, error);
    return state != NULL;
}

uint32_t record_digest(const Record *record)
{
    uLong digest = crc32_z(0, record->start.position, record->start.position_size);

    return (uint32_t)crc32_z(digest, record->actions, record->action_count);
}

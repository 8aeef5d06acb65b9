#include "review/luck.h"

#include "review/rollouts.h"

static int count_for_deal(const Rollouts *rollouts)
{
    int count = 0;

    for (int seat = 0; seat < rollouts->at.record->game->simulator->seats; seat++) {
        count = MAX(count, rollouts_count(rollouts, seat));
    }
    return count;
}

/* Plays the record to the end of the stretch, and returns what the decisions deserved. */
static Worth play_stretch(Rollouts *rollouts, int stretch)
{
    Worth deserved = rollouts_value_deal(rollouts, count_for_deal(rollouts));

    while (record_cursor_has_action(&rollouts->at) && rollouts_stretch(rollouts) == stretch) {
        int seat = rollouts->at.seat;

        if (!(rollouts->known >> seat & 1)) {
            Worth gain = rollouts_advantage(rollouts, &rollouts->policies[seat],
                                            rollouts->at.action, rollouts_count(rollouts, seat));

            worth_add(&deserved, &gain, 1);
        }
        rollouts_advance(rollouts);
    }
    return deserved;
}

/* A stretch that a forfeit cut short is worth what it would have come to. */
static Worth real_worth(Rollouts *rollouts, int stretch)
{
    if (rollouts_stretch(rollouts) != stretch) {
        return rollouts->at.record->game->luck->worth(rollouts->at.state);
    }

    const Policy *policy = &rollouts->policies[rollouts->at.seat];
    Action move = rollouts_choose(rollouts, policy);
    Worth worth;

    rollouts_value_moves(rollouts, policy, &move, 1, count_for_deal(rollouts), &worth);
    return worth;
}

void luck_measure(const Record *record, const ReviewSettings *settings, GArray *luck)
{
    g_autoptr(Rollouts) rollouts = rollouts_new(record, settings);

    while (rollouts->widest != REVEAL_ALL && record_cursor_has_action(&rollouts->at)) {
        int stretch = rollouts_stretch(rollouts);
        Worth deserved = play_stretch(rollouts, stretch);
        Worth real = real_worth(rollouts, stretch);
        Luck measured = {.last_turn = (int)rollouts->at.played};

        worth_add(&real, &deserved, -1);
        memcpy(measured.luck, real.of, sizeof real.of);
        g_array_append_val(luck, measured);
    }
}

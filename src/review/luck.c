#include "review/luck.h"

#include "review/rollouts.h"

/* Plays the record to the end of the stretch, and returns what the decisions deserved. */
static Worth play_stretch(Rollouts *rollouts, int stretch)
{
    Worth deserved = rollouts_value_deal(rollouts, rollouts_count_for_deal(rollouts));

    while (record_cursor_has_action(&rollouts->at) && rollouts_stretch(rollouts) == stretch) {
        int seat = rollouts->at.seat;

        if (!(rollouts->known >> seat & 1) && record_cursor_is_decision(&rollouts->at)) {
            Worth gain = rollouts_advantage(rollouts, rollouts_count(rollouts, seat));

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
        return rollouts_value_ending(rollouts);
    }
    return rollouts_value_position(rollouts, rollouts_count_for_deal(rollouts));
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

#include "games/mahjong/luck/timeline.h"

#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/event.h"

static Moment *latest_moment(Timeline *timeline, int seat)
{
    SeatHistory *history = &timeline->seats[seat];

    return &history->moments[history->moment_count - 1];
}

static void start_hand(Timeline *timeline, const MahjongState *state)
{
    timeline->snapshot_count = 0;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        SeatHistory *history = &timeline->seats[seat];

        history->arrival_count = tiles_list(&state->hands[seat].tiles, history->arrivals);
        history->moment_count = 0;
        memset(history->first_moments, 0, sizeof history->first_moments);
    }
}

static void add_snapshot(Timeline *timeline, const MahjongState *state)
{
    timeline->snapshots[timeline->snapshot_count] = *state;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        SeatHistory *history = &timeline->seats[seat];

        if (table_has_offer(&state->table) != (seat == state->table.turn)) {
            history->moments[history->moment_count++] = (Moment){
                .snapshot = timeline->snapshot_count, .arrival = NO_ARRIVAL, .action = ACTION_PASS};
        }
    }
    timeline->snapshot_count++;
}

static void note_draw(Timeline *timeline, const MahjongEvent *event)
{
    SeatHistory *history = &timeline->seats[event->seat];

    history->arrivals[history->arrival_count] = event->tile;
    history->first_moments[history->arrival_count] = history->moment_count;
    add_snapshot(timeline, event->state);
    latest_moment(timeline, event->seat)->arrival = history->arrival_count++;
}

static void note_offer(Timeline *timeline, const MahjongEvent *event)
{
    Moment *moment = latest_moment(timeline, event->seat);

    moment->given[moment->given_count++] = event->state->table.offer;
    add_snapshot(timeline, event->state);
}

static void note_meld(Timeline *timeline, const MahjongEvent *event)
{
    Moment *moment = latest_moment(timeline, event->seat);

    moment->given_count = meld_list_own(event->meld, moment->given);
    if (!meld_is_kan(event->meld)) {
        add_snapshot(timeline, event->state);
    }
}

void timeline_receive(void *timeline, const void *data)
{
    const MahjongEvent *event = data;

    if (event->type == EVENT_HAND_START) {
        start_hand(timeline, event->state);
    } else if (event->type == EVENT_DRAW) {
        note_draw(timeline, event);
    } else if (event->type == EVENT_MELD && event->meld->type != MELD_ADDED_KAN) {
        note_meld(timeline, event);
    } else if (event->type == EVENT_MELD || event->type == EVENT_DISCARD) {
        note_offer(timeline, event);
    }
}

void timeline_note_action(Timeline *timeline, int seat, Action action)
{
    latest_moment(timeline, seat)->action = action;
}

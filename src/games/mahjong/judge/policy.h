/* Who plays a seat in a rollout: the seat's own bot, or a reference in its place. */
#pragma once

#include "games/judge.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/state.h"

/* A bot that is a function of its view. */
typedef struct {
    const Bot *bot;
    const void *settings;
    Reveal reveal;
} Policy;

/* NULL-terminated. The first is `cautious` itself, which grades are relative to. */
extern const char *const mahjong_references[];

Policy policy_of_reference(int reference, Reveal reveal);

/* For a seat that is to act in a MahjongState. A bot that draws a random number advances `rng`. */
static inline Action policy_choose(const Policy *policy, const void *state, int seat, Rng *rng)
{
    Choice choice;

    choice_init(&choice, &mahjong_simulator, state, seat, policy->reveal);
    return choice.legal_count > 1 ? policy->bot->choose(policy->settings, &choice, rng)
                                  : choice.legal[0];
}

/* Equal, or apart only in which of two like tiles is discarded, which no bot heeds. */
static inline bool actions_play_alike(Action a, Action b)
{
    return a == b ||
           (action_is_discard(a) && action_is_discard(b) && action_tile(a) == action_tile(b) &&
            action_is_riichi(a) == action_is_riichi(b));
}

/* The seats whose bot reproduces their actions in the record without drawing a random number. */
SeatSet policy_known_seats(const Record *record, const ReviewSettings *review_settings);

void policy_fit_references(const Record *record, const ReviewSettings *review_settings,
                           int64_t misfits[MAX_SEATS][MAX_REFERENCES]);

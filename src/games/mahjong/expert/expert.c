#include "games/mahjong/expert/expert.h"

#include "games/mahjong/bots/lapses.h"
#include "games/mahjong/expert/choose.h"

Action expert_choose(const Choice *choice)
{
    return expert_choose_with(expert_networks(), choice, DEPTH_FULL);
}

Action expert_quick_choose(const Choice *choice)
{
    return expert_quick_choose_with(expert_networks(), choice);
}

void expert_estimate_opponent(const View *view, int seat, OpponentEstimate *estimate)
{
    Unseen unseen;

    unseen_init(&unseen, view);
    opponent_estimate(&expert_networks()->of[NETWORK_OPPONENT], view, &unseen, seat, estimate);
}

void expert_consider(const Choice *choice, ExpertOpinion *opinion)
{
    expert_consider_with(expert_networks(), choice, opinion);
}

static Action choose(const void *settings, const Choice *choice, Rng *rng)
{
    return lapses_apply(settings, choice, expert_choose(choice), rng);
}

static Action choose_quickly(const void *settings, const Choice *choice, Rng *rng)
{
    return lapses_apply(settings, choice, expert_quick_choose(choice), rng);
}

const Bot mahjong_expert_bot = {
    .name = "expert",
    .help = "plays for placement, by a hand calculator and networks learned from self-play",
    .options = lapse_options,
    .settings_size = sizeof(Lapses),
    .plays_to_win = true,
    .choose = choose,
};

const Bot mahjong_expert_quick_bot = {
    .name = "expert-quick",
    .help = "a small network that copies expert: a little weaker, and far faster",
    .options = lapse_options,
    .settings_size = sizeof(Lapses),
    .plays_to_win = true,
    .choose = choose_quickly,
};

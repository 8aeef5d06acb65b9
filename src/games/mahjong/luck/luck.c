/* Mahjong's luck is measured hand by hand, in points and in placement. */
#include "games/mahjong/game.h"

#include "games/mahjong/expert/expert.h"
#include "games/mahjong/luck/chain.h"
#include "games/mahjong/luck/forecast.h"
#include "games/mahjong/luck/habits.h"
#include "games/mahjong/rules/parts.h"

/* The scores without leftover sticks, and the placements. */
static Worth table_worth(const void *state)
{
    const MahjongTable *table = &((const MahjongState *)state)->table;
    Worth worth;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int placement = table_placement(table, seat);

        worth.of[WORTH_POINTS][seat] =
            table->scores[seat] - (placement == 1) * table->leftover_sticks * RIICHI_STICK;
        worth.of[WORTH_PLACEMENT][seat] = placement;
    }
    return worth;
}

/* Only `expert` heeds which of two like tiles is discarded, and it never plays in a rollout beside
 * a reference. */
static bool play_alike(Action a, Action b)
{
    return action_is_discard(a) && action_is_discard(b) && action_tile(a) == action_tile(b) &&
           action_is_riichi(a) == action_is_riichi(b);
}

static int decision_number(const void *state, int seat)
{
    const MahjongTable *table = &((const MahjongState *)state)->table;
    int moment = (table->discard_count * (MAX_KANS + 1) + table->kans) * PHASE_OVER + table->phase;

    return moment * MAHJONG_SEATS + seat;
}

static int slowness(const Bot *bot)
{
    if (bot == &mahjong_expert_bot) {
        return 300;
    }
    return bot == &mahjong_expert_quick_bot ? 10 : bot == mahjong_reference.bot ? 2 : 1;
}

static int hands_played(const void *state)
{
    return ((const MahjongState *)state)->table.hands_played;
}

static void redeal(void *game, Rng *rng)
{
    MahjongState *state = game;

    state->wall.start = (Start){.seed = rng_next(rng)};
    mahjong_start_hand(state, NULL);
}

/* The timeline comes first, so that a pointer to this is one to it. */
typedef struct {
    Timeline timeline;
    Chain chain;
} TileSampler;

static void note_action(void *timeline, int seat, Action action)
{
    timeline_note_action(timeline, seat, action);
}

static void begin(void *data, const void *state, const Policy *policies, SeatSet hidden)
{
    TileSampler *sampler = data;

    chain_start(&sampler->chain, &sampler->timeline, state, policies, hidden);
}

static void sample(void *sampler, Rng *rng, void *state)
{
    chain_sample(&((TileSampler *)sampler)->chain, rng, state);
}

const LuckModel mahjong_luck = {
    .reference = &mahjong_reference,
    .field_bot = "cautious",
    .worth = table_worth,
    .forecaster = &mahjong_forecaster,
    .sampler =
        &(const HandSampler){sizeof(TileSampler), timeline_receive, note_action, begin, sample},
    .stretches_ended = hands_played,
    .redeal = redeal,
    .slowness = slowness,
    .play_alike = play_alike,
    .decision_number = decision_number,
};

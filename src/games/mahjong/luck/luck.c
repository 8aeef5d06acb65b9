/* Mahjong's luck is measured hand by hand, in points and in placement. */
#include "games/mahjong/game.h"

#include <math.h>

#include "games/mahjong/luck/chain.h"
#include "games/mahjong/luck/references.h"
#include "games/mahjong/rules/parts.h"

/* One seat ends above another with a chance that is logistic in their gap. These are the maximum
 * likelihood values, in points, over 20,000 games of `cautious`. */
static const double last_round_scale = 4300;
static const double scale_per_round = 4850;
static const double deal_worth = 300;

/* The scores without leftover sticks, and the final placements or a forecast of them. */
static Worth table_worth(const void *state)
{
    const MahjongTable *table = &((const MahjongState *)state)->table;
    int rounds_after = rules_last_round(&table->rules) - table->round;
    double scale = last_round_scale;
    double prospects[MAHJONG_SEATS];
    Worth worth;

    if (rounds_after > 0) {
        scale = sqrt(scale * scale + rounds_after * scale_per_round * scale_per_round);
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int first_deal = seat_after(seat, -table_dealer(table));
        int deals = (rounds_after > 0 ? rounds_after - first_deal : -first_deal) + MAHJONG_SEATS;

        deals /= MAHJONG_SEATS;
        prospects[seat] = table->scores[seat] + deals * deal_worth;
        int placement = table->phase == PHASE_OVER ? table_placement(table, seat) : 1;

        worth.of[WORTH_POINTS][seat] =
            table->scores[seat] - (placement == 1) * table->leftover_sticks * RIICHI_STICK;
        worth.of[WORTH_PLACEMENT][seat] = placement;
    }
    for (int a = 0; table->phase != PHASE_OVER && a < MAHJONG_SEATS; a++) {
        for (int b = 0; b < a; b++) {
            double b_ends_above = 1 / (1 + exp((prospects[a] - prospects[b]) / scale));

            worth.of[WORTH_PLACEMENT][a] += b_ends_above;
            worth.of[WORTH_PLACEMENT][b] += 1 - b_ends_above;
        }
    }
    return worth;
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
    .references = mahjong_references,
    .worth = table_worth,
    .sampler =
        &(const HandSampler){sizeof(TileSampler), timeline_receive, note_action, begin, sample},
    .stretches_ended = hands_played,
    .redeal = redeal,
    .play_alike = mahjong_play_alike,
    .misfit = mahjong_misfit,
};

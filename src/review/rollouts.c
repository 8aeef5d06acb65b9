#include "review/rollouts.h"

#include <math.h>

#include "review/fitted_reference.h"

/* Pairs of rollouts for a decision, on average, if one seat were unknown and no bot slow. */
enum { USUAL_PAIRS = 920, FEWEST_PAIRS = 24, ROLLOUTS_AMONG_BOTS = 512 };

enum { FORECASTS_IN_ROLLOUT = 24, FORECASTS_IN_GAME = 4096, MOST_PRACTICE = 512 };
enum { FOR_MOVES, FOR_DEAL, FOR_PRACTICE, FOR_ENDING, PURPOSES };

/* Below this agreement a player is too erratic for more rollouts to remove much more luck. */
static const double erratic_agreement = 0.35;

static Policy own_policy(const SeatBrief *brief)
{
    return (Policy){brief->bot, brief->settings, brief->reveal};
}

SeatSet rollouts_known_seats(const Record *record, const ReviewSettings *settings)
{
    const Simulator *simulator = record->game->simulator;
    const Rng untouched = rng_new(0);
    SeatSet known = 0;
    SeatSet slow = 0;

    for (int seat = 0; seat < simulator->seats; seat++) {
        const Bot *bot = settings->seats[seat].bot;

        known |= (SeatSet)(bot != NULL) << seat;
        slow |= (SeatSet)(bot != NULL && luck_is_too_slow(record->game, bot)) << seat;
    }
    for (g_auto(RecordCursor) at = record_cursor(record);
         record_cursor_has_action(&at) && known != 0; record_cursor_advance(&at)) {
        Policy own = own_policy(&settings->seats[at.seat]);
        Rng rng = untouched;

        if ((known >> at.seat & 1) &&
            (policy_choose(&own, simulator, at.state, at.seat, &rng) != at.action ||
             memcmp(&rng, &untouched, sizeof rng) != 0)) {
            known &= ~(1U << at.seat);
        }
    }
    return __builtin_popcount(known) == simulator->seats ? known : known & ~slow;
}

static Rng turn_rng(const Rollouts *rollouts, int purpose)
{
    return rng_new(seed_mix(seed_mix(rollouts->settings->seed, STREAM_ROLLOUT),
                            PURPOSES * rollouts->at.played + purpose));
}

Rollouts *rollouts_new(const Record *record, const ReviewSettings *settings)
{
    const Simulator *simulator = record->game->simulator;
    const LuckModel *model = record->game->luck;
    const HandSampler *sampler = model->sampler;
    Rollouts *rollouts = g_new(Rollouts, 1);

    *rollouts = (Rollouts){
        .settings = settings,
        .sampler = sampler != NULL ? g_malloc(sampler->size) : NULL,
        .sample = g_malloc(simulator->state_size),
        .branch = g_malloc(simulator->state_size),
    };
    rollouts->known = rollouts_known_seats(record, settings);
    for (int seat = 0; seat < simulator->seats; seat++) {
        const SeatBrief *brief = &settings->seats[seat];

        rollouts->widest = MAX(rollouts->widest, brief->reveal);
        rollouts->policies[seat] = own_policy(brief);
        if (!(rollouts->known >> seat & 1)) {
            rollouts->fitted[seat] = fitted_reference_new(model, brief->reference);
            rollouts->fitting[seat] = fitted_reference_new(model, brief->reference);
            rollouts->policies[seat] =
                (Policy){model->reference->bot, rollouts->fitted[seat]->settings, brief->reveal};
        }
    }
    record_cursor_start(&rollouts->at, record,
                        sampler != NULL ? &(Sink){sampler->receive, rollouts->sampler} : NULL);
    if (model->forecaster != NULL && rollouts->widest != REVEAL_ALL) {
        Rng rng = turn_rng(rollouts, FOR_PRACTICE);

        rollouts->practice = model->forecaster->practise(
            rollouts->at.state, rollouts->policies,
            MIN(rollouts_count_for_deal(rollouts), MOST_PRACTICE), &rng);
    }
    return rollouts;
}

void rollouts_free(Rollouts *rollouts)
{
    record_cursor_clear(&rollouts->at);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        g_free(rollouts->fitted[seat]);
        g_free(rollouts->fitting[seat]);
    }
    g_free(rollouts->sampler);
    g_free(rollouts->practice);
    g_free(rollouts->sample);
    g_free(rollouts->branch);
    g_free(rollouts);
}

static int stretch_of(const Game *game, const void *state)
{
    return game->luck->stretches_ended != NULL ? game->luck->stretches_ended(state)
                                               : game->simulator->to_act(state) == 0;
}

int rollouts_stretch(const Rollouts *rollouts)
{
    return stretch_of(rollouts->at.record->game, rollouts->at.state);
}

void rollouts_advance(Rollouts *rollouts)
{
    const LuckModel *model = rollouts->at.record->game->luck;
    int stretch = rollouts_stretch(rollouts);
    int seat = rollouts->at.seat;

    if (rollouts->fitting[seat] != NULL) {
        fitted_reference_learn(rollouts->fitting[seat], &rollouts->at,
                               rollouts->policies[seat].reveal);
    }
    if (model->sampler != NULL) {
        model->sampler->note_action(rollouts->sampler, seat, rollouts->at.action);
    }
    record_cursor_advance(&rollouts->at);

    /* All values within a stretch must come from the same references. */
    for (seat = 0; rollouts_stretch(rollouts) != stretch && seat < MAX_SEATS; seat++) {
        if (rollouts->fitting[seat] != NULL) {
            memcpy(rollouts->fitted[seat]->settings, rollouts->fitting[seat]->settings,
                   model->reference->bot->settings_size);
        }
    }
}

/* The count keeps the work for a game about the same at any table. It must not depend on what is
 * hidden from the seat, since samples of that begin at the truth. */
int rollouts_count(const Rollouts *rollouts, int seat)
{
    const Game *game = rollouts->at.record->game;
    int seats = game->simulator->seats;
    int unknown = seats - __builtin_popcount(rollouts->known);
    double slowness = 0;

    if (rollouts->settings->rollouts > 0) {
        return rollouts->settings->rollouts;
    }
    for (int other = 0; other < seats; other++) {
        slowness += (double)luck_slowness(game, rollouts->policies[other].bot) / seats;
    }
    if (unknown == 0) {
        return (int)fmax(ROLLOUTS_AMONG_BOTS / slowness, FEWEST_PAIRS);
    }
    if (rollouts->known >> seat & 1) {
        return 0;
    }

    double agreement = fitted_reference_agreement(rollouts->fitting[seat]);
    double share = fmin(agreement / erratic_agreement, 1);
    double pairs = fmax(USUAL_PAIRS * share * share * share * share / slowness, FEWEST_PAIRS);
    return (int)(pairs / unknown / fmax(1 - agreement, 0.25));
}

int rollouts_count_for_deal(const Rollouts *rollouts)
{
    int count = 0;

    for (int seat = 0; seat < rollouts->at.record->game->simulator->seats; seat++) {
        count = MAX(count, rollouts_count(rollouts, seat));
    }
    return count;
}

static Worth worth_between_stretches(const Rollouts *rollouts, const void *state, int forecasts,
                                     uint64_t seed)
{
    const Game *game = rollouts->at.record->game;
    Worth worth = game->luck->worth(state);

    if (rollouts->practice != NULL && game->simulator->to_act(state) != 0) {
        game->luck->forecaster->forecast(rollouts->practice, state, forecasts, seed, &worth);
    }
    return worth;
}

Worth rollouts_value_ending(const Rollouts *rollouts)
{
    Rng rng = turn_rng(rollouts, FOR_ENDING);

    return worth_between_stretches(rollouts, rollouts->at.state, FORECASTS_IN_GAME, rng_next(&rng));
}

/* Plays the branch to the end of the present stretch, and adds what it is then worth to the sum. */
static void play_out(const Rollouts *rollouts, uint64_t seed, double factor, Worth *sum)
{
    const Game *game = rollouts->at.record->game;
    const Simulator *simulator = game->simulator;
    const LuckModel *model = game->luck;
    int stretch = rollouts_stretch(rollouts);
    void *state = rollouts->branch;
    Rng rng = {0};

    for (int step = 0; stretch_of(game, state) == stretch; step++) {
        int seat = seat_set_first(simulator->to_act(state));

        if (!(rollouts->known >> seat & 1)) {
            rng =
                rng_new(seed + (model->decision_number != NULL ? model->decision_number(state, seat)
                                                               : step));
        }
        simulator->apply(state, seat,
                         policy_choose(&rollouts->policies[seat], simulator, state, seat, &rng),
                         NULL);
    }

    Worth worth = worth_between_stretches(rollouts, state, FORECASTS_IN_ROLLOUT, ~seed);
    worth_add(sum, &worth, factor);
}

Worth rollouts_value_deal(Rollouts *rollouts, int count)
{
    const Record *record = rollouts->at.record;
    const Game *game = record->game;
    Rng rng = turn_rng(rollouts, FOR_DEAL);
    uint8_t position[MAX_DEALT_POSITION];
    Worth mean = {0};

    for (int i = 0; i < count; i++) {
        if (game->luck->redeal != NULL) {
            memcpy(rollouts->branch, rollouts->at.state, game->simulator->state_size);
            game->luck->redeal(rollouts->branch, &rng);
        } else {
            Start start = game_deal(game, record->rules, rng_next(&rng), 0, position);

            game->simulator->start(rollouts->branch, record->rules, &start, NULL);
        }
        play_out(rollouts, rng_next(&rng), 1.0 / count, &mean);
    }
    return mean;
}

static void begin_samples(Rollouts *rollouts)
{
    const HandSampler *sampler = rollouts->at.record->game->luck->sampler;

    /* Only what no unknown policy has seen may vary, and a seat may have seen every hand. */
    if (sampler != NULL) {
        sampler->begin(
            rollouts->sampler, rollouts->at.state, rollouts->policies,
            rollouts->widest == REVEAL_NONE ? rollouts->known & ~(1U << rollouts->at.seat) : 0);
    }
}

static void draw_sample(const Rollouts *rollouts, Rng *rng)
{
    const Game *game = rollouts->at.record->game;

    if (game->luck->sampler != NULL) {
        game->luck->sampler->sample(rollouts->sampler, rng, rollouts->sample);
        return;
    }
    memcpy(rollouts->sample, rollouts->at.state, game->simulator->state_size);
    if (game->luck->shuffle_undealt != NULL) {
        game->luck->shuffle_undealt(rollouts->sample, rng);
    }
}

static void try_move(const Rollouts *rollouts, Action move, uint64_t seed, double factor,
                     Worth *sum)
{
    const Simulator *simulator = rollouts->at.record->game->simulator;

    memcpy(rollouts->branch, rollouts->sample, simulator->state_size);
    simulator->apply(rollouts->branch, rollouts->at.seat, move, NULL);
    play_out(rollouts, seed, factor, sum);
}

static Action draw_move(const Rollouts *rollouts, Rng *rng)
{
    const RecordCursor *at = &rollouts->at;

    return policy_choose(&rollouts->policies[at->seat], at->record->game->simulator, at->state,
                         at->seat, rng);
}

Worth rollouts_value_position(Rollouts *rollouts, int count)
{
    Rng rng = turn_rng(rollouts, FOR_MOVES);
    Worth mean = {0};

    begin_samples(rollouts);
    for (int i = 0; i < count; i++) {
        Action move = draw_move(rollouts, &rng);

        draw_sample(rollouts, &rng);
        try_move(rollouts, move, rng_next(&rng), 1.0 / count, &mean);
    }
    return mean;
}

/* Where the reference draws the same move, the gain is zero without any play. So the work goes to
 * the moves that were not foreseen, which have the largest gains and losses. */
Worth rollouts_advantage(Rollouts *rollouts, int count)
{
    const RecordCursor *at = &rollouts->at;
    Rng rng = turn_rng(rollouts, FOR_MOVES);
    Worth mean = {0};

    begin_samples(rollouts);
    for (int i = 0; i < count; i++) {
        Action other = draw_move(rollouts, &rng);

        if (!actions_play_alike(at->record->game->luck, at->action, other)) {
            uint64_t seed = rng_next(&rng);

            draw_sample(rollouts, &rng);
            try_move(rollouts, at->action, seed, 1.0 / count, &mean);
            try_move(rollouts, other, seed, -1.0 / count, &mean);
        }
    }
    return mean;
}

#include "review/rollouts.h"

#include <math.h>

enum { MOST_ROLLOUTS = 512, FEWEST_AMONG_BOTS = 64, FEWEST_ROLLOUTS = 8 };
enum { FOR_MOVES, FOR_DEAL, PURPOSES };

static Policy own_policy(const SeatBrief *brief)
{
    return (Policy){brief->bot, brief->settings, brief->reveal};
}

static SeatSet find_known_seats(const Record *record, const ReviewSettings *settings)
{
    const Simulator *simulator = record->game->simulator;
    const Rng untouched = rng_new(0);
    SeatSet known = 0;

    for (int seat = 0; seat < simulator->seats; seat++) {
        known |= (SeatSet)(settings->seats[seat].bot != NULL) << seat;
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
    return known;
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
    rollouts->known = find_known_seats(record, settings);
    for (int seat = 0; seat < simulator->seats; seat++) {
        const SeatBrief *brief = &settings->seats[seat];

        rollouts->widest = MAX(rollouts->widest, brief->reveal);
        rollouts->policies[seat] =
            rollouts->known >> seat & 1
                ? own_policy(brief)
                : policy_of_reference(&model->references[brief->reference], brief->reveal);
    }
    record_cursor_start(&rollouts->at, record,
                        sampler != NULL ? &(Sink){sampler->receive, rollouts->sampler} : NULL);
    return rollouts;
}

void rollouts_free(Rollouts *rollouts)
{
    record_cursor_clear(&rollouts->at);
    g_free(rollouts->sampler);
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

Action rollouts_choose(const Rollouts *rollouts, const Policy *policy)
{
    Rng unused = {0};

    return policy_choose(policy, rollouts->at.record->game->simulator, rollouts->at.state,
                         rollouts->at.seat, &unused);
}

void rollouts_advance(Rollouts *rollouts)
{
    const Game *game = rollouts->at.record->game;
    const HandSampler *sampler = game->luck->sampler;
    Action action = rollouts->at.action;
    int seat = rollouts->at.seat;

    if (record_cursor_is_decision(&rollouts->at)) {
        rollouts->decisions[seat]++;
        rollouts->departures[seat] += !actions_play_alike(
            game->luck, action, rollouts_choose(rollouts, &rollouts->policies[seat]));
    }
    if (sampler != NULL) {
        sampler->note_action(rollouts->sampler, seat, action);
    }
    record_cursor_advance(&rollouts->at);
}

/* Little luck can be removed for a seat that seldom agrees with its reference, however many
 * rollouts are spent on it. The number must depend only on what has already happened. */
int rollouts_count(const Rollouts *rollouts, int seat)
{
    double agreement = 1 - (rollouts->departures[seat] + 1.5) / (rollouts->decisions[seat] + 3);
    bool among_bots =
        __builtin_popcount(rollouts->known) >= rollouts->at.record->game->simulator->seats - 1;
    int most = among_bots ? MOST_ROLLOUTS : MOST_ROLLOUTS / 2;
    int fewest = among_bots ? FEWEST_AMONG_BOTS : FEWEST_ROLLOUTS;
    int count = (int)(most * pow(2 * agreement, 5));

    return rollouts->settings->rollouts > 0 ? rollouts->settings->rollouts
                                            : CLAMP(count, fewest, most);
}

static Rng turn_rng(const Rollouts *rollouts, int purpose)
{
    return rng_new(seed_mix(seed_mix(rollouts->settings->seed, STREAM_ROLLOUT),
                            PURPOSES * rollouts->at.played + purpose));
}

/* Plays the branch to the end of the present stretch, and adds its share to the mean. */
static void play_out(const Rollouts *rollouts, const Policy *policies, Rng *rng, int count,
                     Worth *mean)
{
    const Game *game = rollouts->at.record->game;
    const Simulator *simulator = game->simulator;
    int stretch = rollouts_stretch(rollouts);
    void *state = rollouts->branch;

    while (stretch_of(game, state) == stretch) {
        int seat = seat_set_first(simulator->to_act(state));

        simulator->apply(state, seat, policy_choose(&policies[seat], simulator, state, seat, rng),
                         NULL);
    }

    Worth worth = game->luck->worth(state);
    worth_add(mean, &worth, 1.0 / count);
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
        play_out(rollouts, rollouts->policies, &rng, count, &mean);
    }
    return mean;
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

void rollouts_value_moves(Rollouts *rollouts, const Policy *own, const Action *moves,
                          int move_count, int count, Worth *worths)
{
    const Game *game = rollouts->at.record->game;
    int seat = rollouts->at.seat;
    Rng rng = turn_rng(rollouts, FOR_MOVES);
    Policy policies[MAX_SEATS];

    memcpy(policies, rollouts->policies, sizeof policies);
    policies[seat] = *own;
    if (game->luck->sampler != NULL) {
        /* Only what no unknown policy has seen may vary, and a seat may have seen every hand. */
        SeatSet hidden = rollouts->widest == REVEAL_NONE ? rollouts->known & ~(1U << seat) : 0;

        game->luck->sampler->begin(rollouts->sampler, rollouts->at.state, policies, hidden);
    }
    memset(worths, 0, move_count * sizeof *worths);
    for (int i = 0; i < count; i++) {
        draw_sample(rollouts, &rng);
        for (int move = 0; move < move_count; move++) {
            memcpy(rollouts->branch, rollouts->sample, game->simulator->state_size);
            game->simulator->apply(rollouts->branch, seat, moves[move], NULL);
            play_out(rollouts, policies, &rng, count, &worths[move]);
        }
    }
}

Worth rollouts_advantage(Rollouts *rollouts, const Policy *own, Action action, int count)
{
    Action moves[] = {action, rollouts_choose(rollouts, own)};
    Worth worths[2] = {0};

    if (!actions_play_alike(rollouts->at.record->game->luck, moves[0], moves[1])) {
        rollouts_value_moves(rollouts, own, moves, 2, count, worths);
        worth_add(&worths[0], &worths[1], -1);
    }
    return worths[0];
}

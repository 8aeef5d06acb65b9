#include "lessons.h"

#include <math.h>

#include "games/mahjong/expert/policy.h"
#include "games/mahjong/expert/portable_math.h"
#include "gradient.h"

/* How much of what later decisions brought, beyond the critic's forecast, counts for a move. */
static const float policy_trace = 0.5F;
static const float critic_trace = 0.8F;

static bool by_chance(Learner *learner, float chance)
{
    return rng_real(&learner->rng) < chance;
}

static void teach(Learner *learner, int network, const int16_t *shared, const RowSlopes *rows,
                  int count)
{
    gradient_add(learner->gradient, learner->model, network, shared, rows, count);
}

static void set_kind_slopes(RowSlopes *row, int kind, const OpponentEstimate *truth, int unseen,
                            bool genbutsu, float held_weight)
{
    const float *outputs = row->activations->outputs + kind_rank(kind);
    float *slopes = row->slopes + kind_rank(kind);
    float held = (float)unseen * logistic(outputs[OPPONENT_HELD]);

    slopes[OPPONENT_HELD] = held_weight * (truth->held[kind] - held);
    if (truth->shanten[0] > 0) {
        slopes[OPPONENT_WAITS] = truth->waits[kind] - logistic(outputs[OPPONENT_WAITS]);
    }
    if (truth->waits[kind] > 0 && !genbutsu) {
        slopes[OPPONENT_RONS] = 0.5F * (truth->rons[kind] - logistic(outputs[OPPONENT_RONS]));
    }
    if (truth->rons[kind] > 0) {
        slopes[OPPONENT_POINTS] =
            truth->ron_points[kind] / OPPONENT_POINTS_UNIT - outputs[OPPONENT_POINTS];
    }
}

void teach_opponent_network(Learner *learner, const Analysis *analysis)
{
    /* A hand that is not in tenpai says little, so only one in this many has its suits taught. */
    enum { NOTEN_SAMPLING = 6 };
    const Network *network = &learner->model->networks[NETWORK_OPPONENT];
    const View *view = analysis->candidates.view;
    const Unseen *unseen = &analysis->candidates.unseen;
    int seat = seat_after(view->seat, 1 + rng_below(&learner->rng, MAHJONG_SEATS - 1));
    OpponentEstimate truth;
    OpponentInputs inputs;
    Activations activations[OPPONENT_ROWS];
    RowSlopes rows[OPPONENT_ROWS];
    float chances[SHANTEN_GROUPS];
    View open;

    mahjong_simulator.view(&learner->state, view->seat, REVEAL_HANDS, &open);
    opponent_estimate(network, &open, unseen, seat, &truth);
    opponent_inputs_write(view, unseen, seat, &inputs);

    bool tenpai = truth.shanten[0] > 0;
    int first = tenpai || by_chance(learner, 1.F / NOTEN_SAMPLING) ? 0 : SUITS;
    network_run(network, inputs.shared, inputs.rows[first], OPPONENT_ROW_INPUTS,
                OPPONENT_ROWS - first, activations + first);
    for (int i = first; i < OPPONENT_ROWS; i++) {
        rows[i] = (RowSlopes){inputs.rows[i], &activations[i]};
    }
    for (int kind = 0; first == 0 && kind < KINDS; kind++) {
        set_kind_slopes(&rows[kind_suit(kind)], kind, &truth, unseen->counts[kind],
                        kinds_have(table_genbutsu(view->public_part, seat), kind),
                        0.04F * (tenpai ? 1 : NOTEN_SAMPLING));
    }
    memcpy(chances, activations[SUITS].outputs + OPPONENT_SHANTEN, sizeof chances);
    softmax(chances, SHANTEN_GROUPS);
    for (int i = 0; i < SHANTEN_GROUPS; i++) {
        rows[SUITS].slopes[OPPONENT_SHANTEN + i] = 0.5F * (truth.shanten[i] - chances[i]);
    }
    teach(learner, NETWORK_OPPONENT, inputs.shared, rows + first, OPPONENT_ROWS - first);
}

/* Slopes below `least` are raised to it or dropped, at random and without bias, to save time. */
static void teach_scores(Learner *learner, int network, const Analysis *analysis,
                         const Activations *activations, const float *slopes, float least)
{
    RowSlopes rows[MAX_CANDIDATES];
    int count = 0;

    for (int i = 0; i < analysis->candidates.count; i++) {
        float size = fabsf(slopes[i]);

        if (size >= least || by_chance(learner, size / least)) {
            rows[count++] = (RowSlopes){analysis->move_inputs[i],
                                        &activations[i],
                                        {copysignf(MAX(size, least), slopes[i])}};
        }
    }
    teach(learner, network, analysis->table_inputs, rows, count);
}

static void teach_quick(Learner *learner, const Analysis *analysis)
{
    int count = analysis->candidates.count;
    Activations activations[MAX_CANDIDATES];
    float slopes[MAX_CANDIDATES] = {};

    network_run(&learner->model->networks[NETWORK_QUICK], analysis->table_inputs,
                analysis->move_inputs[0], SCORED_MOVE_INPUTS, count, activations);
    for (int i = 0; i < count; i++) {
        slopes[i] = activations[i].outputs[0];
    }
    softmax(slopes, count);
    for (int i = 0; i < count; i++) {
        slopes[i] = analysis->chances[i] - slopes[i];
    }
    teach_scores(learner, NETWORK_QUICK, analysis, activations, slopes, 0.05F);
    learner->progress.quick_agreements += best_row(activations, count) == analysis->best;
    learner->progress.quick_lessons++;
}

/* Mostly placement. Points add a little, so that a seat whose place is settled still plays on. */
static float reward(Gains gains)
{
    return 0.8F * gains.of[VALUE_PLACEMENT] + 0.2F * gains.of[VALUE_POINTS];
}

static float expected_surprise(const Decision *decision)
{
    return decision->critique.activations[CRITIC_BEFORE_LUCK].outputs[CRITIC_SURPRISE];
}

/* The policy gradient. Discards that deal in count by their chance, whether taken or not. */
static void teach_policy(Learner *learner, const Decision *decision, Gains result, Gains baseline)
{
    const Analysis *analysis = &decision->analysis;
    const float *chances = analysis->chances;
    int count = analysis->candidates.count;
    float bonus = (float)learner->method.entropy;
    float advantage = reward(result) - reward(baseline);
    /* Results near tenpai are five times as noisy as early ones, and would drown them out. */
    float weight = 0.17F / (0.05F + MAX(expected_surprise(decision), 0.03F));
    float slopes[MAX_CANDIDATES];
    float entropy = 0;
    float total = 0;

    for (int i = 0; i < count; i++) {
        if (learner->method.copying) {
            slopes[i] = 0.96F * (i == decision->taken) + 0.04F / (float)count;
        } else if (decision->deals_in[i]) {
            slopes[i] = weight * chances[i] * (reward(decision->dealt_in[i]) - reward(baseline));
        } else {
            slopes[i] = i == decision->taken ? weight * decision->likelihood * advantage : 0;
        }
        total += slopes[i];
        entropy -= chances[i] * portable_log(chances[i]);
    }
    for (int i = 0; i < count; i++) {
        /* The slight pull toward an even choice lets a move that was given up come back. */
        slopes[i] += 0.03F * bonus * (1 / (float)count - chances[i]) -
                     chances[i] * (total + bonus * (portable_log(chances[i]) + entropy));
    }
    teach_scores(learner, NETWORK_POLICY, analysis, analysis->policy, slopes,
                 learner->method.copying ? 0.02F : 0.004F);
    learner->progress.entropy += entropy;
    learner->progress.advantages += decision->likelihood * advantage * advantage;
    learner->progress.decisions++;
}

static Gains forecast(const Decision *decision, int row)
{
    Gains gains = decision->so_far;

    for (int i = 0; i < GAINS; i++) {
        gains.of[i] += critique_gain(&decision->critique, row, i);
    }
    return gains;
}

static void teach_critic(Learner *learner, const Decision *decision,
                         const Gains targets[CRITIC_ROWS])
{
    const Critique *critique = &decision->critique;
    RowSlopes rows[CRITIC_ROWS];

    for (int row = 0; row < CRITIC_ROWS; row++) {
        rows[row] = (RowSlopes){critique->rows[row], &critique->activations[row]};
        for (int i = 0; i < GAINS; i++) {
            rows[row].slopes[critic_output(row, i)] =
                (i == VALUE_PLACEMENT ? 1 : 0.5F) * decision->likelihood *
                (targets[row].of[i] - forecast(decision, row).of[i]);
        }
    }

    float surprise =
        reward(targets[CRITIC_AFTER_LUCK]) - reward(forecast(decision, CRITIC_AFTER_LUCK));
    rows[CRITIC_BEFORE_LUCK].slopes[CRITIC_SURPRISE] =
        0.5F * decision->likelihood * (fabsf(surprise) - expected_surprise(decision));
    teach(learner, NETWORK_CRITIC, critique->shared, rows, CRITIC_ROWS);
}

/* The best move's gains learn from the critic. Another move learns only how far it falls short of
 * the best, which is what a grade needs and is far less noisy than its whole value. */
static void teach_value(Learner *learner, const Decision *decision, Gains result)
{
    /* Most moves are the best one, so only one in this many of those is taught. */
    enum { BEST_SAMPLING = 4 };
    const Analysis *analysis = &decision->analysis;
    const int moves[] = {analysis->best, decision->taken};
    int count = decision->taken == analysis->best ? 1 : 2;
    float weight = count == 1 ? BEST_SAMPLING : 1;
    int32_t win_points = learner->hand.win_points[decision->seat];
    Activations activations[2];
    RowSlopes rows[2];

    if (!by_chance(learner, 1 / weight)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        rows[i] = (RowSlopes){analysis->move_inputs[moves[i]], &activations[i]};
        network_run(&learner->model->networks[NETWORK_VALUE], analysis->table_inputs,
                    rows[i].inputs, 0, 1, &activations[i]);
    }

    const float *best = activations[0].outputs;
    const float *taken = activations[count - 1].outputs;
    float *slopes = rows[count - 1].slopes;
    for (int i = 0; i < GAINS; i++) {
        float level = critique_gain(&decision->critique, CRITIC_BEFORE_LUCK, i) - best[i];
        float difference = result.of[i] - forecast(decision, CRITIC_AFTER_LUCK).of[i];
        float error = count == 2 ? difference - (taken[i] - best[i]) : 0;

        rows[0].slopes[i] = 0.15F * weight * level - error;
        slopes[i] += error;
    }
    weight *= 0.05F;
    slopes[VALUE_WIN] = weight * ((float)(win_points > 0) - logistic(taken[VALUE_WIN]));
    slopes[VALUE_DEAL_IN] = weight * ((float)(learner->hand.dealt_in >> decision->seat & 1) -
                                      logistic(taken[VALUE_DEAL_IN]));
    if (win_points > 0) {
        slopes[VALUE_WIN_POINTS] =
            2 * weight * ((float)win_points / VALUE_POINTS_UNIT - taken[VALUE_WIN_POINTS]);
    }
    teach(learner, NETWORK_VALUE, analysis->table_inputs, rows, count);
}

/* What the seat's decision before this one is credited with: the forecast here, and a share of the
 * surprise that followed. A random move cuts that short. */
static Gains pass_back(const Decision *decision, Gains result, int baseline, float trace)
{
    Gains gains = forecast(decision, CRITIC_BEFORE_LUCK);

    /* Most claims are passed, and should not break the step from one turn to the next. */
    Gains expected = decision->claim ? gains : forecast(decision, baseline);
    float share = (decision->claim ? 1 : trace) * MIN(decision->likelihood, 1);

    for (int i = 0; i < GAINS; i++) {
        gains.of[i] += share * (result.of[i] - expected.of[i]);
    }
    return gains;
}

void teach_from_hand(Learner *learner)
{
    const PlayedHand *hand = &learner->hand;
    Gains results[MAHJONG_SEATS][CRITIC_ROWS];

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        results[seat][CRITIC_BEFORE_LUCK] = results[seat][CRITIC_AFTER_LUCK] = hand->gains[seat];
    }
    for (int i = hand->count - 1; i >= 0; i--) {
        const Decision *decision = &hand->decisions[i];
        Gains *with_luck = &results[decision->seat][CRITIC_BEFORE_LUCK];
        Gains *result = &results[decision->seat][CRITIC_AFTER_LUCK];

        teach_policy(learner, decision, *result, forecast(decision, CRITIC_AFTER_LUCK));
        teach_critic(learner, decision, results[decision->seat]);
        teach_value(learner, decision, *result);
        if (by_chance(learner, 0.25F)) {
            teach_quick(learner, &decision->analysis);
        }
        *with_luck = pass_back(decision, *with_luck, CRITIC_BEFORE_LUCK, critic_trace);
        *result = pass_back(decision, *result, CRITIC_AFTER_LUCK, policy_trace);
    }
}

/* Fits the weights of src/games/mahjong/grades/weights.c to rollouts from self-play, and prints
 * that file. Arguments: [GAMES [SEED]]. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/lapses.h"
#include "games/mahjong/grades/estimates.h"
#include "games/record.h"
#include "games/registry.h"

enum { ONE_DECISION_IN = 16, ONE_RIICHI_IN = 4 };
enum { SAMPLED_MOVES = 6, HALF = 16, SWEEPS = 20000 };

/* A larger doubt fits no better, and its scale would stretch gaps beyond any that were sampled. */
enum { DOUBT_STEP = 10, MOST_DOUBT = 400 };

/* Holds a weight near zero unless the data speak for it: about the variance of a sample's noise
 * over that of a likely weight. */
static const double ridge = 1e6;

/* In a calm situation this much of the estimate comes from the calculator's terms alone. Rollouts
 * play on as the networks would, so a free fit credits the networks for their own habits, where the
 * calculator values the best way to play on. */
static const float calculator_share = 0.7F;

/* One decision. The first move is the expert's. */
typedef struct {
    int count;
    Situation situation;
    double terms[SAMPLED_MOVES][TERMS];
    double means[2][SAMPLED_MOVES][OUTCOMES]; /* in points */
} Sample;

typedef struct {
    Start start;
    GArray *samples; /* Sample */
} SampledGame;

/* The picks are first the moves that the expert, the calculator and two other bots like best,
 * since a move that a player would choose is the one that an estimate most often underrates. Then
 * come any others. */
enum { BY_EXPERT, BY_CALCULATOR, BY_CAUTIOUS, BY_GREEDY };

static double preference(const MoveEstimate *move, int pick, Action of_the_bot, Rng *rng)
{
    switch (pick) {
    case BY_EXPERT:
        return move->option.score;
    case BY_CALCULATOR:
        return move->terms[TERM_SOLO_WORTH] + move->terms[TERM_RISK];
    case BY_CAUTIOUS:
    case BY_GREEDY:
        return move->option.action == of_the_bot ? INFINITY : move->option.score;
    default:
        return rng_real(rng);
    }
}

static int pick_moves(const Choice *choice, const Estimates *estimates, Rng *rng,
                      int picks[SAMPLED_MOVES])
{
    uint64_t taken = 0;
    int count = 0;

    for (; count < SAMPLED_MOVES; count++) {
        const Bot *bot = count == BY_CAUTIOUS ? &mahjong_cautious_bot : &mahjong_greedy_bot;
        Action of_the_bot = bot->choose(NULL, choice, NULL);
        double highest = -INFINITY;

        picks[count] = -1;
        for (int i = 0; i < estimates->count; i++) {
            int move = estimates->moves[i].same_as;
            double rank = preference(&estimates->moves[i], count, of_the_bot, rng);

            if (!(taken >> move & 1) && rank > highest) {
                highest = rank;
                picks[count] = move;
            }
        }
        if (picks[count] < 0) {
            break;
        }
        taken |= 1ULL << picks[count];
    }
    return count;
}

static void sample_decision(const Choice *choice, Rng *rng, GArray *samples)
{
    Estimates estimates;
    HiddenHands hidden;
    MoveRollouts rollouts;
    int picks[SAMPLED_MOVES];
    Action moves[SAMPLED_MOVES];

    estimates_make(&estimates, choice);
    for (int i = 0; i < estimates.count; i++) {
        if (estimates.moves[i].ends_hand) {
            return;
        }
    }

    Sample sample = {pick_moves(choice, &estimates, rng, picks), estimates.situation};
    for (int i = 0; i < sample.count; i++) {
        moves[i] = choice->legal[picks[i]];
    }
    hidden_hands_init(&hidden, &choice->view, estimates.opponents);
    move_rollouts_run(&rollouts, &hidden, moves, sample.count, HALF, rng);
    for (int i = 0; i < sample.count; i++) {
        memcpy(sample.terms[i], estimates.moves[picks[i]].terms, sizeof *sample.terms);
        for (int of = 0; of < OUTCOMES; of++) {
            sample.means[0][i][of] = outcome_in_points(of, rollouts.means[0][i][of]);
            sample.means[1][i][of] = outcome_in_points(of, rollouts.means[1][i][of]);
        }
    }
    g_array_append_val(samples, sample);
}

/* The players slip, so that the decisions include those that weaker players meet. */
static void sample_game(void *data, G_GNUC_UNUSED void *context)
{
    const SampledGame *game = data;
    g_autofree void *rules = game_new_rules(registry_find("mahjong", NULL), "east", NULL);
    Rng rng = rng_new(seed_mix(game->start.seed, game->start.deal));
    MahjongState state;

    mahjong_simulator.start(&state, rules, &game->start, NULL);
    while (state.to_act != 0) {
        int seat = seat_set_first(state.to_act);
        Choice choice;

        choice_init(&choice, &mahjong_simulator, &state, seat, REVEAL_NONE);

        int one_in = choice_has_riichi(&choice) ? ONE_RIICHI_IN : ONE_DECISION_IN;
        if (choice.legal_count > 1 && rng_below(&rng, one_in) == 0) {
            sample_decision(&choice, &rng, game->samples);
        }

        Action move = expert_quick_choose(&choice);
        mahjong_simulator.apply(&state, seat,
                                lapses_apply(&(Lapses){.slips = 0.1}, &choice, move, &rng), NULL);
    }
}

static double rollout_gap(const Sample *sample, int of, int a, int b)
{
    return (sample->means[0][a][of] + sample->means[1][a][of] - sample->means[0][b][of] -
            sample->means[1][b][of]) /
           2;
}

/* Least squares on the differences between the moves of each decision. It uses the terms from
 * `first` on, and no weight may be negative. */
static void fit_weights(const GArray *samples, int of, int first, float weights[TERMS])
{
    double products[TERMS][TERMS] = {};
    double targets[TERMS] = {};
    double fitted[TERMS] = {};

    for (guint index = 0; index < samples->len; index++) {
        const Sample *sample = &g_array_index(samples, Sample, index);

        for (int pair = 0; pair < sample->count * sample->count; pair++) {
            int a = pair / sample->count;
            int b = pair % sample->count;
            double gap = rollout_gap(sample, of, a, b);

            for (int i = 0; a < b && i < TERMS; i++) {
                double term = (sample->terms[a][i] - sample->terms[b][i]) / sample->count;

                targets[i] += term * gap;
                for (int j = 0; j < TERMS; j++) {
                    products[i][j] += term * (sample->terms[a][j] - sample->terms[b][j]);
                }
            }
        }
    }
    for (int step = 0; step < SWEEPS * TERMS; step++) {
        int i = step % TERMS;
        double rest = targets[i];

        for (int j = 0; j < TERMS; j++) {
            rest -= j != i ? products[i][j] * fitted[j] : 0;
        }
        fitted[i] = (i >= first ? MAX(rest, 0) : 0) / (products[i][i] + ridge);
        weights[i] = (float)fitted[i];
    }
}

/* Sets each move's estimated gap to the best move, and returns that move. */
static int estimate_gaps(const Sample *sample, int aim, const EstimateWeights *weights,
                         double gaps[SAMPLED_MOVES])
{
    double sums[SAMPLED_MOVES] = {};
    int best = 0;

    for (int move = 0; move < sample->count; move++) {
        for (int i = 0; i < TERMS; i++) {
            sums[move] += weights->of[aim][i] * sample->terms[move][i];
        }
        best = sums[move] > sums[best] ? move : best;
    }
    for (int move = 0; move < sample->count; move++) {
        gaps[move] = estimate_shrink(weights, sums[best] - sums[move]);
    }
    return best;
}

/* Least squares on the gaps to the best move. Large gaps count for less, being noisier. For each
 * doubt in turn, the best scale has a closed form. */
static void fit_shrinkage(const GArray *samples, int aim, EstimateWeights *weights)
{
    EstimateWeights plain = *weights;
    double most_explained = 0;

    plain.doubt = 0;
    plain.scale = 1;
    for (int doubt = 0; doubt <= MOST_DOUBT; doubt += DOUBT_STEP) {
        const EstimateWeights tried = {.doubt = (float)doubt, .scale = 1};
        double squares = 0, products = 0;

        for (guint index = 0; index < samples->len; index++) {
            const Sample *sample = &g_array_index(samples, Sample, index);
            double gaps[SAMPLED_MOVES];
            int best = estimate_gaps(sample, aim, &plain, gaps);

            for (int move = 0; move < sample->count; move++) {
                double shrunk = estimate_shrink(&tried, gaps[move]);
                double weight = 1 / (1 + gaps[move] / 400);

                squares += weight * shrunk * shrunk;
                products += weight * shrunk * rollout_gap(sample, aim, best, move);
            }
        }
        if (products * products / squares > most_explained) {
            most_explained = products * products / squares;
            weights->doubt = tried.doubt;
            weights->scale = (float)(products / squares);
        }
    }
}

/* The two halves have independent noise, so the product of their misses estimates the square of the
 * estimate's own error. That is regressed on the square of the gap. */
static void fit_errors(const GArray *samples, int aim, EstimateWeights *weights)
{
    double total = 0, squares = 0, fourths = 0, misses = 0, misses_by_squares = 0;

    for (guint index = 0; index < samples->len; index++) {
        const Sample *sample = &g_array_index(samples, Sample, index);
        double gaps[SAMPLED_MOVES] = {};

        estimate_gaps(sample, aim, weights, gaps);
        for (int pair = 0; pair < sample->count * sample->count; pair++) {
            int a = pair / sample->count;
            int b = pair % sample->count;
            double gap = gaps[b] - gaps[a];
            double miss = 1;

            for (int half = 0; half < 2; half++) {
                miss *= sample->means[half][a][aim] - sample->means[half][b][aim] - gap;
            }

            double square = gap * gap;
            double weight = (a < b) / pow(1 + square / (400 * 400), 2);
            total += weight;
            squares += weight * square;
            fourths += weight * square * square;
            misses += weight * miss;
            misses_by_squares += weight * miss * square;
        }
    }

    double slope =
        (total * misses_by_squares - squares * misses) / (total * fourths - squares * squares);
    slope = CLAMP(slope, 0.01, 0.5);
    weights->error_share = (float)sqrt(slope);
    weights->error = (float)sqrt(MAX((misses - slope * squares) / total, 40 * 40));
}

static void print_weights(const GArray *samples, Situation situation)
{
    float share = situation_is_calm(situation) ? calculator_share : 0;
    EstimateWeights weights = {};

    printf("    /* from %u decisions */\n    {{", samples->len);
    for (int of = 0; of < OUTCOMES; of++) {
        float calculated[TERMS];

        fit_weights(samples, of, 0, weights.of[of]);
        fit_weights(samples, of, TERM_SOLO_WORTH, calculated);
        for (int term = 0; term < TERMS; term++) {
            weights.of[of][term] += share * (calculated[term] - weights.of[of][term]);
            printf("%s%.3fF", term > 0 ? ", " : of > 0 ? "},\n      {" : "{", weights.of[of][term]);
        }
    }
    fit_shrinkage(samples, situation_aim(situation), &weights);
    fit_errors(samples, situation_aim(situation), &weights);
    printf("}}, %.0f, %.2fF, %.0f, %.2fF},\n", weights.doubt, weights.scale, weights.error,
           weights.error_share);
}

/* On all cores. The samples keep the order of the games, so the weights are the same on any. */
static void sample_games(guint count, uint64_t seed, GArray *samples[SITUATIONS])
{
    g_autofree SampledGame *games = g_new(SampledGame, count);
    GThreadPool *pool =
        g_thread_pool_new(sample_game, NULL, (int)g_get_num_processors(), FALSE, NULL);

    for (guint deal = 0; deal < count; deal++) {
        games[deal] = (SampledGame){{seed, deal}, g_array_new(false, false, sizeof(Sample))};
        g_thread_pool_push(pool, &games[deal], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    for (guint deal = 0; deal < count; deal++) {
        g_autoptr(GArray) found = games[deal].samples;

        for (guint i = 0; i < found->len; i++) {
            const Sample *sample = &g_array_index(found, Sample, i);

            g_array_append_vals(samples[sample->situation], sample, 1);
        }
    }
}

int main(int argc, char **argv)
{
    guint games = argc > 1 ? (guint)strtoul(argv[1], NULL, 10) : 400;
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    GArray *samples[SITUATIONS];

    for (int i = 0; i < SITUATIONS; i++) {
        samples[i] = g_array_new(false, false, sizeof(Sample));
    }
    sample_games(games, seed, samples);
    puts("/* Printed by tools/mahjong/judge/fit.c. */\n"
         "#include \"games/mahjong/grades/estimates.h\"\n\n"
         "const EstimateWeights estimate_weights[SITUATIONS] = {");
    for (Situation situation = 0; situation < SITUATIONS; situation++) {
        print_weights(samples[situation], situation);
        g_array_unref(samples[situation]);
    }
    puts("};");
    return 0;
}

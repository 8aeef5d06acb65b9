/* An estimate and a mean of rollouts are two measurements of one value, so each counts in inverse
 * proportion to its variance. That keeps a move with lucky rollouts from looking better than it is.
 * The best move is also picked on the first half of the rollouts alone, so that the second half can
 * speak against it. */
#include "games/mahjong/grades/values.h"

#include <math.h>

#include "games/mahjong/rules/action.h"

enum { USUAL_ROLLOUTS = 256, TYPED_ROLLOUTS = 6144 };
enum { MOST_CONTENDERS = 3, LEAST_HALF_FOR_A_WIN = 16 };

/* The usual standard deviation, in points, of the gap between two moves in one rollout. It counts
 * for so many rollouts, since a few that happen to agree prove little. */
enum { USUAL_SPREAD = 4000, SPREAD_ROLLOUTS = 16 };

/* Rollouts that would get less of the weight than this are not worth their time. */
static const double least_rollout_share = 0.05;

/* The moves that are played out. The first has the best estimate. */
typedef struct {
    const Estimates *estimates;
    int count;
    int moves[MAX_PLAYED_MOVES];
    MoveRollouts rollouts;
} Contenders;

static double in_points(const Estimates *estimates, const double outcome[OUTCOMES])
{
    int aim = situation_aim(estimates->situation);

    return outcome_in_points(aim, outcome[aim]);
}

static double estimated_gap(const Estimates *estimates, int better, int worse)
{
    return in_points(estimates, estimates->moves[better].outcome) -
           in_points(estimates, estimates->moves[worse].outcome);
}

static double estimate_variance(const Estimates *estimates, double gap)
{
    const EstimateWeights *weights = &estimate_weights[estimates->situation];
    double error = hypot(weights->error, weights->error_share * gap);

    return error * error;
}

/* The best by its estimate that is not among `taken`; -1 if there is none. */
static int next_best(const Estimates *estimates, uint64_t taken)
{
    int best = -1;

    for (int i = 0; i < estimates->count; i++) {
        bool plays_on = estimates->moves[i].same_as == i && !estimates->moves[i].ends_hand;

        if (plays_on && !(taken >> i & 1) && (best < 0 || estimated_gap(estimates, i, best) > 0)) {
            best = i;
        }
    }
    return best;
}

static void list_contenders(Contenders *contenders)
{
    const Estimates *estimates = contenders->estimates;
    uint64_t taken = 0;

    while (contenders->count < MOST_CONTENDERS) {
        int move = next_best(estimates, taken);
        double gap =
            move >= 0 && taken != 0 ? estimated_gap(estimates, contenders->moves[0], move) : 0;

        if (move < 0 || gap * gap > 4 * estimate_variance(estimates, gap)) {
            return;
        }
        contenders->moves[contenders->count++] = move;
        taken |= 1ULL << move;
    }
}

/* Of the mean gap between a contender and the first, in one half. */
static double rollout_variance(const Contenders *contenders, int place)
{
    const MoveRollouts *rollouts = &contenders->rollouts;
    int aim = situation_aim(contenders->estimates->situation);
    double scale = outcome_in_points(aim, 1);
    double squares = 2 * rollouts->half * rollouts->variances[place][aim] * scale * scale +
                     (double)SPREAD_ROLLOUTS * USUAL_SPREAD * USUAL_SPREAD;

    return squares / (2 * rollouts->half + SPREAD_ROLLOUTS) / rollouts->half;
}

static void play_contenders(Contenders *contenders, int half)
{
    const Estimates *estimates = contenders->estimates;
    const View *view = estimates->view;
    Rng rng = rng_new(view_seed(view));
    Action actions[MAX_PLAYED_MOVES];
    HiddenHands hidden;

    for (int i = 0; i < contenders->count; i++) {
        actions[i] = estimates->moves[contenders->moves[i]].option.action;
    }
    hidden_hands_init(&hidden, view, estimates->opponents);
    move_rollouts_run(&contenders->rollouts, &hidden, actions, contenders->count, half, &rng);
}

/* How much more one half of the rollouts gives a contender than its estimate does. */
static double surprise(const Contenders *contenders, int half, int place, int of)
{
    return contenders->rollouts.means[half][place][of] -
           contenders->estimates->moves[contenders->moves[place]].outcome[of];
}

/* By the first so many halves. Only the gaps between contenders are corrected, since the level of
 * all is too noisy. */
static void correct(const Contenders *contenders, int halves, double share,
                    double outcomes[][OUTCOMES])
{
    for (int of = 0; of < OUTCOMES; of++) {
        double surprises[MAX_PLAYED_MOVES] = {};
        double level = 0;

        for (int place = 0; place < contenders->count; place++) {
            for (int half = 0; half < halves; half++) {
                surprises[place] += surprise(contenders, half, place, of) / halves;
            }
            level += surprises[place] / contenders->count;
        }
        for (int place = 0; place < contenders->count; place++) {
            int move = contenders->moves[place];

            outcomes[move][of] =
                contenders->estimates->moves[move].outcome[of] + share * (surprises[place] - level);
        }
    }
}

static double rollout_share(double estimate, double rollouts)
{
    return estimate / (estimate + rollouts);
}

static void weigh_close_moves(Values *values, Contenders *contenders, int rollouts)
{
    const Estimates *estimates = contenders->estimates;
    int half = contenders->count > 1 ? rollouts / (2 * contenders->count) : 0;
    double variance = estimate_variance(estimates, 0);
    double noise = 0;

    if (half == 0 ||
        rollout_share(variance, (double)USUAL_SPREAD * USUAL_SPREAD / half) < least_rollout_share) {
        return;
    }
    play_contenders(contenders, half);
    for (int place = 1; place < contenders->count; place++) {
        noise += rollout_variance(contenders, place) / (contenders->count - 1);
    }

    correct(contenders, 1, rollout_share(variance, noise), values->outcomes);
    for (int place = 1; place < contenders->count; place++) {
        int move = contenders->moves[place];

        if (in_points(estimates, values->outcomes[move]) >
            in_points(estimates, values->outcomes[values->best])) {
            values->best = move;
        }
    }

    double share = rollout_share(variance, noise / 2);
    correct(contenders, 2, share, values->outcomes);
    for (int place = 0; place < contenders->count; place++) {
        values->errors[contenders->moves[place]] *= sqrt(1 - share);
    }
}

/* The networks never see a win passed up, so only rollouts can set playing on against ending the
 * hand. A win stays the best move unless they clearly say otherwise, or the expert passes it up as
 * sure to end the game in last place. */
static void weigh_ending(Values *values, Contenders *contenders, int ending, int rollouts)
{
    const Estimates *estimates = contenders->estimates;
    const MoveRollouts *played = &contenders->rollouts;

    contenders->moves[1] = ending;
    contenders->count = 2;
    play_contenders(contenders, MAX(rollouts / 4, LEAST_HALF_FOR_A_WIN));

    double error = sqrt(rollout_variance(contenders, 1));
    double lead =
        in_points(estimates, played->means[0][0]) - in_points(estimates, played->means[0][1]);
    const ExpertOption *option = &estimates->moves[ending].option;
    if (action_is_win(option->action) ? option->chance > 0 && lead <= 2 * error : lead <= 0) {
        values->best = ending;
    }
    for (int move = 0; move < estimates->count; move++) {
        for (int of = 0; of < OUTCOMES && !estimates->moves[move].ends_hand; of++) {
            values->outcomes[move][of] += surprise(contenders, 1, 0, of);
        }
        if (move == ending || values->best == ending) {
            values->errors[move] = hypot(error, values->errors[move]);
        }
    }
    memcpy(values->outcomes[ending], played->means[1][1], sizeof *values->outcomes);
}

void values_find(Values *values, const Estimates *estimates, int rollouts, bool typed)
{
    int usual = typed ? TYPED_ROLLOUTS : USUAL_ROLLOUTS;
    Contenders contenders = {estimates};
    int ending = -1;

    list_contenders(&contenders);
    values->best = contenders.moves[0];
    for (int move = 0; move < estimates->count; move++) {
        bool ends_hand = estimates->moves[move].ends_hand;
        double gap = ends_hand ? 0 : estimated_gap(estimates, values->best, move);

        memcpy(values->outcomes[move], estimates->moves[move].outcome, sizeof *values->outcomes);
        values->errors[move] = sqrt(estimate_variance(estimates, gap));
        ending = ends_hand && ending < 0 ? move : ending; /* a win comes before nine terminals */
    }
    if (ending >= 0) {
        weigh_ending(values, &contenders, ending, rollouts > 0 ? rollouts : usual);
    } else if (rollouts > 0 || !situation_is_calm(estimates->situation)) {
        /* In a calm situation the calculator is far more precise than the usual rollouts. */
        weigh_close_moves(values, &contenders, rollouts > 0 ? rollouts : usual);
    }
    values->errors[values->best] = 0;
}

#include "analysis/verdicts/coefficient.h"

#include <math.h>

/* How far a player's slope is expected to be from a good guess. */
static const double usual_spread = 0.15;

/* The variance that a rank with this mean can have, as a share of what it can have in the middle.
 */
static double room_for_luck(const LuckHistory *history, double mean)
{
    double taken = (history->seats_held - 1) / 2.0;
    double low = history->metric->bounds.low + taken;
    double high = history->metric->bounds.high - taken;

    return low < high ? fmax(0, (mean - low) * (high - mean)) / pow((high - low) / 2, 2) : 0;
}

/* Nearly all of the luck is real here. But a player that nearly always comes last has little luck
 * in its rank, so what is measured is mostly noise. Its first game or two show that. */
static double guess_among_bots(const LuckHistory *history)
{
    const double first_guess = 0.8;
    const double later_guess = 0.9;
    const double usual_share = 0.6;
    const double guess_per_room = 1.3;
    const Slope *games = &history->games;

    if (games->count == 0) {
        return first_guess;
    }
    if (!history->metric->ranks) {
        return later_guess;
    }
    return fmin(1, guess_per_room *
                       room_for_luck(history, games->mean_y - usual_share * games->mean_x));
}

/* The slope is near 1 for players that try to win, and near 0 for those that move at random. The
 * whole table's games soon show which they are. */
static double guess_among_others(const Slope *table)
{
    const double first_guess = 0.1;
    const double spread = 0.3;

    return slope_estimate(table, first_guess, spread);
}

static double fit_to_games(const LuckHistory *history, const Slope *table, int version)
{
    if (version == 1) {
        return slope_estimate(&history->games, history->among_any_bots ? 0.7 : 0.1, 0.5);
    }
    return slope_estimate(
        &history->games,
        history->among_bots ? guess_among_bots(history) : guess_among_others(table), usual_spread);
}

/* What counts is the spread of blocks, but games give an earlier hint. */
double coefficient_fit(const LuckHistory *history, const Slope *table, int version)
{
    /* Below this, away from bots, the errors of a fit cost more than it gains. */
    const double least_worth_taking = 0.4;
    double hint = fit_to_games(history, table, version);

    if (version != 1 && !history->among_bots && hint < least_worth_taking) {
        return 0;
    }

    /* A block of one game tells nothing twice. */
    double fitted = history->blocks.count < history->games.count
                        ? slope_estimate(&history->blocks, hint, usual_spread)
                        : hint;
    return CLAMP(fitted, 0, 1);
}

#include "analysis/results/convergence.h"

/* More would not fit a chart, and imported games may have thousands of players. */
enum { MOST_PLAYERS = EXPERIMENT_MOST_PLAYERS, MOST_PAIRS = 3 };

static const double growth = 1.08;

struct Convergence {
    GArray *players[MOST_PLAYERS];
    Fraction totals[MOST_PLAYERS];
    int64_t games[MOST_PLAYERS];
    GArray *compared_pairs[MOST_PAIRS];
};

Convergence *convergence_new(void)
{
    return g_new0(Convergence, 1);
}

void convergence_free(Convergence *convergence)
{
    for (int i = 0; i < MOST_PLAYERS; i++) {
        g_clear_pointer(&convergence->players[i], g_array_unref);
    }
    for (int i = 0; i < MOST_PAIRS; i++) {
        g_clear_pointer(&convergence->compared_pairs[i], g_array_unref);
    }
    g_free(convergence);
}

/* The last waypoint moves on until it is far enough from the one before. */
static void extend(GArray **trail, ConvergencePoint point)
{
    if (*trail == NULL) {
        *trail = g_array_new(FALSE, FALSE, sizeof(ConvergencePoint));
    }

    guint count = (*trail)->len;
    ConvergencePoint *points = (void *)(*trail)->data;
    if (count > 0 && (points[count - 1].games == point.games ||
                      (count > 1 && (double)points[count - 1].games <
                                        (double)points[count - 2].games * growth))) {
        points[count - 1] = point;
    } else {
        g_array_append_val(*trail, point);
    }
}

static void follow_player(Convergence *convergence, const Analysis *so_far,
                          const GameResult *result, int first_seat)
{
    const Game *game = so_far->store->game;
    int player = result->players[first_seat];
    Fraction own = {0, 0};

    for (int seat = 0; seat < game->simulator->seats; seat++) {
        if (result->players[seat] != player) {
            continue;
        }
        if (seat < first_seat) {
            return;
        }
        fraction_add(&own, metric_measure(game->scoreboard->metrics, &result->tallies,
                                          game->simulator->seats, seat, true));
    }

    Fraction *total = &convergence->totals[player];
    fraction_add(total, own);
    extend(&convergence->players[player],
           (ConvergencePoint){++convergence->games[player], .value = total->count / total->per});
}

static void follow_pairs(Convergence *convergence, const GPtrArray *compared_pairs)
{
    for (guint i = 0; compared_pairs->len <= MOST_PAIRS && i < compared_pairs->len; i++) {
        const PairEvidence *evidence = compared_pairs->pdata[i];
        const Watch *watch = &evidence->watch;

        if (watch->sample.count > 0) {
            extend(&convergence->compared_pairs[i],
                   (ConvergencePoint){watch->sample.count * evidence->games_per_deal,
                                      .value = watch->sample.mean, watch->interval});
        }
    }
}

void convergence_add(Convergence *convergence, const Analysis *so_far, const GameResult *result)
{
    for (int seat = 0; seat < so_far->store->game->simulator->seats; seat++) {
        if (result->ending != ENDING_CUT_SHORT && result->players[seat] < MOST_PLAYERS) {
            follow_player(convergence, so_far, result, seat);
        }
    }
    if (so_far->monitor != NULL && so_far->store->shard == NULL) {
        follow_pairs(convergence, monitor_pairs(so_far->monitor));
    }
}

const GArray *convergence_of_player(const Convergence *convergence, int player)
{
    return player < MOST_PLAYERS ? convergence->players[player] : NULL;
}

const GArray *convergence_of_pair_evidence(const Convergence *convergence, guint evidence)
{
    return evidence < MOST_PAIRS ? convergence->compared_pairs[evidence] : NULL;
}

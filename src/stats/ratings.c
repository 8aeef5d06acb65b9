#include "stats/ratings.h"

#include <glib.h>
#include <string.h>

#include "stats/distributions.h"
#include "stats/matrix.h"

enum { MOST_STEPS = 50 };

/* A weak pull towards the mean (a deviation of about 550 Elo). It keeps the rating of a player that
 * won every game finite, and its interval wide. */
static const double prior_precision = 0.1;
static const double converged = 1e-4;

typedef struct {
    const Ranking *games;
    size_t game_count;
    const int *slots;
    int size; /* the rated players and the pool */
    int64_t blocks;
    double *logits, *strengths, *gradient;
    double *curvature; /* size by size, as is the next */
    double *scatter;   /* of each block's part of the gradient */
} Fit;

/* Each place in turn is won by one of the entrants left, with chances by strength. */
static void add_game(Fit *fit, const Ranking *game, double *gradient)
{
    for (int place = 1; place < RANKING_MOST_ENTRANTS; place++) {
        int slots[RANKING_MOST_ENTRANTS];
        bool took[RANKING_MOST_ENTRANTS];
        int left = 0;
        int takers = 0;
        double total = 0;

        for (int i = 0; i < RANKING_MOST_ENTRANTS; i++) {
            if (game->places[i] >= place) {
                slots[left] = fit->slots[game->players[i]];
                took[left] = game->places[i] == place;
                takers += took[left];
                total += fit->strengths[slots[left++]];
            }
        }
        for (int i = 0; i < left && left > 1 && takers > 0; i++) {
            double chance = fit->strengths[slots[i]] / total;
            double *row = &fit->curvature[slots[i] * fit->size];

            gradient[slots[i]] += (double)took[i] / takers - chance;
            row[slots[i]] += chance;
            for (int j = 0; j < left; j++) {
                row[slots[j]] -= chance / total * fit->strengths[slots[j]];
            }
        }
    }
}

static void close_block(Fit *fit, double *part)
{
    matrix_add_square(fit->scatter, part, fit->size);
    for (int i = 0; i < fit->size; i++) {
        fit->gradient[i] += part[i];
    }
    memset(part, 0, fit->size * sizeof *part);
    fit->blocks++;
}

static void take_derivatives(Fit *fit)
{
    g_autofree double *part = g_new0(double, fit->size);

    fit->blocks = 0;
    for (int i = 0; i < fit->size; i++) {
        fit->strengths[i] = exp(fit->logits[i]);
        fit->gradient[i] = -prior_precision * fit->logits[i];
        for (int j = 0; j < fit->size; j++) {
            fit->curvature[i * fit->size + j] = i == j ? prior_precision : 0;
            fit->scatter[i * fit->size + j] = i == j ? prior_precision : 0;
        }
    }
    for (size_t i = 0; i < fit->game_count; i++) {
        add_game(fit, &fit->games[i], part);
        if (i + 1 == fit->game_count || fit->games[i + 1].block != fit->games[i].block) {
            close_block(fit, part);
        }
    }
}

/* Newton's method, in steps of at most one logit. Leaves the curvature inverted. */
static void maximise(Fit *fit)
{
    g_autofree double *step = g_new(double, fit->size);
    double longest = INFINITY;

    for (int round = 0; round < MOST_STEPS && longest > converged; round++) {
        take_derivatives(fit);
        longest = matrix_newton_step(fit->curvature, fit->gradient, fit->size, step);
        for (int i = 0; i < fit->size; i++) {
            fit->logits[i] += step[i] / fmax(1, longest);
        }
    }
}

void ratings_link(int *labels, int size, int slot, int other)
{
    int a = labels[slot];
    int b = labels[other];

    for (int i = 0; a != b && i < size; i++) {
        labels[i] = labels[i] == MAX(a, b) ? MIN(a, b) : labels[i];
    }
}

/* Labels each slot with the lowest that a chain of games links it to. The caller owns the result.
 */
static int *connect_slots(const Fit *fit)
{
    int *labels = g_new0(int, fit->size);

    for (int i = 0; i < fit->size; i++) {
        labels[i] = i;
    }
    for (const Ranking *game = fit->games; game < fit->games + fit->game_count; game++) {
        for (int i = 1; i < RANKING_MOST_ENTRANTS && game->places[i] != 0; i++) {
            ratings_link(labels, fit->size, fit->slots[game->players[0]],
                         fit->slots[game->players[i]]);
        }
    }
    return labels;
}

/* The sandwich estimate, which lets the games of a block be correlated. */
static Rating rate(const Fit *fit, int slot, const int *labels, int members, double alpha)
{
    g_autofree double *contrast = g_new0(double, fit->size);
    double freedom = (double)(fit->blocks - 1);

    for (int i = 0; i < fit->size - 1; i++) {
        contrast[i] = ((i == slot) - (double)(labels[i] == labels[slot]) / members) * elo_per_logit;
    }

    double variance = matrix_sandwich(fit->curvature, fit->scatter, contrast, fit->size);
    double value = vector_dot(contrast, fit->logits, fit->size);
    double reach = qt(alpha / 2, freedom, UPPER_TAIL, 0) * sqrt(variance * (1 + 1 / freedom));
    return (Rating){value, {value - reach, value + reach}, 0};
}

void ratings_fit(const Ranking *games, size_t game_count, const int *slots, int count, double alpha,
                 Rating *ratings)
{
    int size = count + 1;
    g_autofree double *vectors = g_new0(double, 3 * size);
    g_autofree double *matrices = g_new0(double, 2 * size * size);
    Fit fit = {
        .games = games,
        .game_count = game_count,
        .slots = slots,
        .size = size,
        .logits = vectors,
        .strengths = vectors + size,
        .gradient = vectors + 2 * size,
        .curvature = matrices,
        .scatter = matrices + size * size,
    };

    maximise(&fit);

    g_autofree int *labels = connect_slots(&fit);
    int groups = 0;
    for (int slot = 0; slot < count; slot++) {
        int members = 0;

        for (int i = 0; i < count; i++) {
            members += labels[i] == labels[slot];
        }
        ratings[slot] = (Rating){NAN, {NAN, NAN}, 0};
        if (members >= RATINGS_FEWEST) {
            ratings[slot] = rate(&fit, slot, labels, members, alpha);
            ratings[slot].group = labels[slot] == slot ? ++groups : ratings[labels[slot]].group;
        }
    }
}

#include "stats/strengths.h"

#include "stats/distributions.h"
#include "stats/matrix.h"

enum { MOST_STEPS = 50, MOST_LEADS = RANKING_MOST_ENTRANTS * (RANKING_MOST_ENTRANTS - 1) / 2 };

static const double converged = 1e-7;

/* Of slot a over slot b, in one block. */
typedef struct {
    int a, b;
    double amount, weight;
} Lead;

/* All the leads of one slot over another. */
typedef struct {
    double blocks, weight, total;
} PairSums;

typedef struct {
    const StrengthModel *model;
    int size;
    PairSums *pairs;             /* size by size */
    double *curvature, *scatter; /* likewise */
    double *values;              /* in logits if the model's are in Elo */
    int *groups;                 /* the lowest slot that each is linked to */
    int64_t *deals;
} Fit;

static int list_leads(const Fit *fit, const TableResult *result, Lead leads[MOST_LEADS])
{
    int count = 0;

    for (int i = 1; i < RANKING_MOST_ENTRANTS && result->seats[i] > 0; i++) {
        for (int j = 0; j < i; j++) {
            leads[count] = (Lead){
                fit->model->slots[result->players[i]], fit->model->slots[result->players[j]],
                (double)result->means[i] - result->means[j], result->seats[i] * result->seats[j]};
            count += leads[count].a != leads[count].b;
        }
    }
    return count;
}

static void add_to_pair(Fit *fit, int a, int b, double amount, double weight)
{
    PairSums *pair = &fit->pairs[a * fit->size + b];

    *pair = (PairSums){pair->blocks + 1, pair->weight + weight, pair->total + weight * amount};
}

static void sum_pairs(Fit *fit, const GArray *results)
{
    for (guint i = 0; i < results->len; i++) {
        Lead leads[MOST_LEADS];
        int count = list_leads(fit, &g_array_index(results, TableResult, i), leads);

        for (const Lead *lead = leads; lead < leads + count; lead++) {
            add_to_pair(fit, lead->a, lead->b, lead->amount, lead->weight);
            add_to_pair(fit, lead->b, lead->a, -lead->amount, lead->weight);
        }
    }
}

static void find_groups(Fit *fit)
{
    for (int slot = 0; slot < fit->size; slot++) {
        fit->groups[slot] = slot;
    }
    for (int pair = 0; pair < fit->size * fit->size; pair++) {
        if (fit->pairs[pair].blocks > 0) {
            ratings_link(fit->groups, fit->size, pair / fit->size, pair % fit->size);
        }
    }
}

static double expected_lead(const Fit *fit, int a, int b)
{
    double gap = fit->values[a] - fit->values[b];

    return fit->model->elo ? tanh(gap / 2) : gap;
}

static void take_derivatives(Fit *fit, double *gradient)
{
    for (int a = 0; a < fit->size; a++) {
        double *row = &fit->curvature[a * fit->size];

        /* Only gaps are measured. This keeps each group's sum at zero, and changes no gap. */
        for (int b = 0; b < fit->size; b++) {
            row[b] = fit->groups[a] == fit->groups[b];
        }
        gradient[a] = 0;
        for (int b = 0; b < fit->size; b++) {
            PairSums pair = fit->pairs[a * fit->size + b];
            double expected = expected_lead(fit, a, b);

            /* Half a drawn block keeps the gap finite when one of the two won every game. */
            double weight = pair.weight * (fit->model->elo ? 1 + 0.5 / fmax(pair.blocks, 1) : 1);
            double slope = weight * (fit->model->elo ? (1 - expected * expected) / 2 : 1);

            gradient[a] += pair.total - weight * expected;
            row[a] += slope;
            row[b] -= slope;
        }
    }
}

/* Newton's method, whose first step is exact unless the scale is Elo's. Leaves the curvature
 * inverted. */
static void solve(Fit *fit)
{
    g_autofree double *gradient = g_new0(double, fit->size);
    g_autofree double *step = g_new0(double, fit->size);
    double longest = INFINITY;

    for (int round = 0; round < (fit->model->elo ? MOST_STEPS : 1) && longest > converged;
         round++) {
        take_derivatives(fit, gradient);
        longest = matrix_newton_step(fit->curvature, gradient, fit->size, step);
        for (int i = 0; i < fit->size; i++) {
            fit->values[i] += step[i] / (fit->model->elo ? fmax(1, longest) : 1);
        }
    }
}

static void add_typical_blocks(Fit *fit)
{
    for (int a = 0; a < fit->size; a++) {
        for (int b = 0; b < fit->size; b++) {
            PairSums pair = fit->pairs[a * fit->size + b];
            double square = pow(pair.weight / fmax(pair.blocks, 1) * fit->model->deviation, 2);

            fit->scatter[a * fit->size + a] += square;
            fit->scatter[a * fit->size + b] -= square;
        }
    }
}

static int by_deal(const void *a, const void *b)
{
    uint32_t x = ((const TableResult *)a)->deal;
    uint32_t y = ((const TableResult *)b)->deal;

    return (x > y) - (x < y);
}

static void measure_scatter(Fit *fit, GArray *results)
{
    g_autofree double *part = g_new0(double, fit->size);
    g_autofree bool *present = g_new0(bool, fit->size);

    g_array_sort(results, by_deal);
    for (guint i = 0; i < results->len; i++) {
        const TableResult *result = &g_array_index(results, TableResult, i);
        Lead leads[MOST_LEADS];
        int count = list_leads(fit, result, leads);

        for (const Lead *lead = leads; lead < leads + count; lead++) {
            double residual = lead->weight * (lead->amount - expected_lead(fit, lead->a, lead->b));

            part[lead->a] += residual;
            part[lead->b] -= residual;
            present[lead->a] = present[lead->b] = true;
        }
        if (i + 1 == results->len || result[1].deal != result->deal) {
            matrix_add_square(fit->scatter, part, fit->size);
            for (int slot = 0; slot < fit->size; slot++) {
                fit->deals[slot] += present[slot];
                part[slot] = 0;
                present[slot] = false;
            }
        }
    }
    add_typical_blocks(fit);
}

static int find_anchor(const Fit *fit, int slot)
{
    const int *anchor = fit->model->anchors;

    while (*anchor >= 0 && fit->groups[*anchor] != fit->groups[slot]) {
        anchor++;
    }
    return *anchor;
}

static Strength read_strength(const Fit *fit, int slot)
{
    g_autofree double *contrast = g_new0(double, fit->size);
    double unit = fit->model->elo ? elo_per_logit : 1;
    int anchor = find_anchor(fit, slot);
    double freedom = (double)MIN(fit->deals[slot], fit->deals[anchor < 0 ? slot : anchor]) - 1;
    int members = 0;

    for (int i = 0; i < fit->size; i++) {
        members += fit->groups[i] == fit->groups[slot];
    }
    for (int i = 0; i < fit->size; i++) {
        double zero =
            anchor >= 0 ? i == anchor : (double)(fit->groups[i] == fit->groups[slot]) / members;

        contrast[i] = ((i == slot) - zero) * unit;
    }

    double value = vector_dot(contrast, fit->values, fit->size);
    double variance = matrix_sandwich(fit->curvature, fit->scatter, contrast, fit->size);
    double reach =
        freedom > 0 ? qt(0.025, freedom, UPPER_TAIL, 0) * sqrt(variance * (1 + 1 / freedom)) : NAN;
    return (Strength){value, {value - reach, value + reach}, 0, anchor};
}

void strengths_fit(GArray *results, const StrengthModel *model, Strength *strengths)
{
    int size = model->count;
    g_autofree PairSums *pairs = g_new0(PairSums, size * size);
    g_autofree double *curvature = g_new0(double, size *size);
    g_autofree double *scatter = g_new0(double, size *size);
    g_autofree double *values = g_new0(double, size);
    g_autofree int *groups = g_new0(int, size);
    g_autofree int64_t *deals = g_new0(int64_t, size);
    Fit fit = {model, size, pairs, curvature, scatter, values, groups, deals};
    int group_count = 0;

    sum_pairs(&fit, results);
    find_groups(&fit);
    solve(&fit);
    measure_scatter(&fit, results);
    for (int slot = 0; slot < size; slot++) {
        strengths[slot] = (Strength){NAN, {NAN, NAN}, 0, -1};
        if (deals[slot] > 0) {
            strengths[slot] = read_strength(&fit, slot);
            strengths[slot].group =
                groups[slot] == slot ? ++group_count : strengths[groups[slot]].group;
        }
    }
}

/* Points lost against the best move, judged from what the seat could see. */
#include "games/mahjong/game.h"

#include <math.h>

#include "games/mahjong/grades/mistakes.h"

enum { SHANTEN, ACCEPTED, WIN_CHANCE, WIN_POINTS, DEAL_IN_CHANCE, POINTS, PLACEMENT };

static const MoveFigure figures[] = {
    [SHANTEN] = {"shanten"},
    [ACCEPTED] = {"accepted_tiles"},
    [WIN_CHANCE] = {"win_chance", {NUMBER_PERCENT}},
    [WIN_POINTS] = {"win_points"},
    [DEAL_IN_CHANCE] = {"deal_in_chance", {NUMBER_PERCENT, .decimals = 1}},
    [POINTS] = {"expected_points", {.plus = true}},
    [PLACEMENT] = {"expected_placement", {.decimals = 2}},
    {},
};

/* Figures are rounded here, far below their error, so that every copy of one is the same. */
static double rounded(double value, double steps)
{
    return round(value * steps) / steps + 0.0;
}

static void describe(const Estimates *estimates, const Values *values, int index, MoveValue *value)
{
    const ExpertOption *move = &estimates->moves[index].option;
    const double *outcome = values->outcomes[index];
    const double *best = values->outcomes[values->best];
    int aim = situation_aim(estimates->situation);

    value->loss = rounded(outcome_in_points(aim, best[aim] - outcome[aim]), 10);
    value->standard_error = rounded(values->errors[index], 1);
    value->placement_loss = rounded(outcome[OUTCOME_PLACEMENT] - best[OUTCOME_PLACEMENT], 10000);
    value->figures[SHANTEN] = move->shanten;
    value->figures[ACCEPTED] = move->accepted_tiles;
    value->figures[WIN_POINTS] = 100 * rounded(move->win_points / 100, 1);
    value->figures[WIN_CHANCE] = rounded(move->win_chance, 1000);
    value->figures[DEAL_IN_CHANCE] = rounded(move->deal_in_chance, 10000);
    value->figures[POINTS] = rounded(outcome[OUTCOME_POINTS], 1);
    value->figures[PLACEMENT] = rounded(CLAMP(outcome[OUTCOME_PLACEMENT], 1, MAHJONG_SEATS), 1000);
    mistakes_find(estimates, values, index, value);
}

static void value_moves(const Choice *choice, const ReviewSettings *settings, Valuation *valuation)
{
    Estimates estimates;
    Choice without_wall = *choice;
    Values values;

    without_wall.view.undealt = NULL;
    estimates_make(&estimates, &without_wall);
    values_find(&values, &estimates, settings->rollouts, settings->typed);
    valuation->best = estimates.moves[values.best].option.action;
    for (int i = 0; i < valuation->count; i++) {
        MoveValue *value = &valuation->moves[i];

        describe(&estimates, &values, estimates.moves[i].same_as, value);

        /* A player that sees the wall may have reasons that no average over walls can follow. */
        if (choice->view.undealt != NULL) {
            value->loss = value->standard_error = value->placement_loss = NAN;
            value->kind = NULL;
        }
    }
}

const Judge mahjong_judge = {
    .unit = "points",
    .most_loss = 12000, /* a dealer's mangan */
    .version = 2,
    .yardsticks = (const char *const[]){"cautious", "expert"},
    .marks = mahjong_marks,
    .kinds = mahjong_mistake_kinds,
    .figures = figures,
    .labels = "games/mahjong/grades/judge.ini",
    .value_moves = value_moves,
};

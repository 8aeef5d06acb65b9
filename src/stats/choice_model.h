/* How someone picks among options, learned from their picks. The chooser has two styles, and goes
 * by one or the other with a chance that may drift over a game. A style weighs the options' traits,
 * and picks in proportion to the exponential of the sum. So this is a mixture of conditional
 * logits. */
#pragma once

enum { CHOICE_TRAITS = 28, CHOICE_STYLES = 2, CHOICE_MOST_OPTIONS = 64 };

/* Traits should differ between options by about 1. The first two estimate the option's worth. */
typedef struct {
    int count;
    const float (*traits)[CHOICE_TRAITS];
    double progress; /* of the game, from -1 to 1 */
    int picked;      /* read by the fit alone */
} OptionSet;

typedef struct {
    double weights[CHOICE_STYLES][CHOICE_TRAITS];
    double odds, drift; /* the log odds of the first style, and what a unit of progress adds */
} ChoiceModel;

ChoiceModel choice_model_fit(const OptionSet *sets, int count);

/* The chance of each option. */
void choice_model_chances(const ChoiceModel *model, const OptionSet *set, double *chances);

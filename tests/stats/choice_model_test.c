#include <glib.h>

#include "base/random.h"
#include "stats/choice_model.h"

enum { SETS = 1500, OPTIONS = 4, WORTH = 0, HABIT = 5 };

/* Option 0 is the best and option 1 is the habit's. */
static const float traits[OPTIONS][CHOICE_TRAITS] = {{[WORTH] = 1}, {[HABIT] = 1}};

/* Early it nearly always picks the best, and late it mostly follows its habit. */
static void test_it_learns_a_habit_and_its_drift(void)
{
    g_autofree OptionSet *sets = g_new(OptionSet, SETS);
    Rng rng = rng_new(1);
    double chances[OPTIONS];

    for (int i = 0; i < SETS; i++) {
        bool late = i % 2 == 1;

        sets[i] = (OptionSet){OPTIONS, traits, late ? 1 : -1, rng_real(&rng) < (late ? 0.7 : 0.1)};
    }

    ChoiceModel model = choice_model_fit(sets, SETS);
    for (int late = 0; late < 2; late++) {
        choice_model_chances(&model, &sets[late], chances);
        g_assert_cmpfloat_with_epsilon(chances[1], late ? 0.7 : 0.1, 0.05);
        g_assert_cmpfloat_with_epsilon(chances[0] + chances[1], 1, 0.02);
    }
}

static void test_a_chooser_that_never_varies_stays_finite(void)
{
    OptionSet sets[100];
    double chances[OPTIONS];

    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        sets[i] = (OptionSet){OPTIONS, traits, 0, 1};
    }

    ChoiceModel model = choice_model_fit(sets, G_N_ELEMENTS(sets));
    choice_model_chances(&model, sets, chances);
    g_assert_cmpfloat(chances[1], >, 0.85);
    g_assert_cmpfloat(chances[1], <, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/choice-model/habit", test_it_learns_a_habit_and_its_drift);
    g_test_add_func("/choice-model/steady", test_a_chooser_that_never_varies_stays_finite);
    return g_test_run();
}

#include "probe/imitation.h"

#include <math.h>

#include "probe/ladder_games.h"
#include "stats/choice_model.h"

static_assert(MOVE_TRAITS - CHOICE_TRAITS == 0);
static_assert(CHOICE_MOST_OPTIONS - MAX_LEGAL_ACTIONS >= 0);

/* This leaves a standard error of about 11 points. */
enum { GAMES_A_RUNG = 500 };

typedef float Traits[MOVE_TRAITS];

/* The player's picks, as the model takes them. */
typedef struct {
    GArray *sets;   /* OptionSet */
    GArray *traits; /* Traits: those of each set's options, one set after another */
    GArray *losses; /* double: likewise, each times its position's weight */
} Examples;

/* A pick whose values do not fit its position is left out. */
static void add_example(Examples *examples, const Game *game, const Pick *pick)
{
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(pick->position), REVEAL_NONE, &choice);
    Valuation valuation;
    Traits traits[MAX_LEGAL_ACTIONS];
    double losses[MAX_LEGAL_ACTIONS];
    OptionSet set = {choice.legal_count, .picked = -1};

    if (!valuation_read(game, pick->values, &choice, &valuation)) {
        return;
    }
    for (int i = 0; i < set.count; i++) {
        const MoveValue *value = valuation_find_named(game, &valuation, &choice, choice.legal[i]);

        if (value == NULL) {
            return;
        }
        losses[i] = pick->position->weight * value->loss;
        set.picked = choice.legal[i] == pick->move ? i : set.picked;
    }
    if (set.picked >= 0 && set.count > 1) {
        set.progress = game->describe_moves(&choice, traits);
        g_array_append_val(examples->sets, set);
        g_array_append_vals(examples->traits, traits, set.count);
        g_array_append_vals(examples->losses, losses, set.count);
    }
}

static double expected_loss(const ChoiceModel *model, const Examples *examples)
{
    double total = 0;

    for (guint i = 0, option = 0; i < examples->sets->len; i++) {
        const OptionSet *set = &g_array_index(examples->sets, OptionSet, i);
        double chances[CHOICE_MOST_OPTIONS];

        choice_model_chances(model, set, chances);
        for (int j = 0; j < set->count; j++, option++) {
            total += chances[j] * g_array_index(examples->losses, double, option);
        }
    }
    return total / examples->sets->len;
}

typedef struct {
    const Game *game;
    ChoiceModel model;
} Imitator;

static Action choose(const void *settings, const Choice *choice, Rng *rng)
{
    const Imitator *imitator = settings;
    Traits traits[MAX_LEGAL_ACTIONS];
    OptionSet set = {choice->legal_count, traits, imitator->game->describe_moves(choice, traits)};
    double chances[CHOICE_MOST_OPTIONS];
    double left = rng_real(rng);
    int option = 0;

    choice_model_chances(&imitator->model, &set, chances);
    for (; option < set.count - 1 && left >= chances[option]; option++) {
        left -= chances[option];
    }
    return choice->legal[option];
}

Imitation imitate(const Game *game, const GArray *picks)
{
    g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(OptionSet));
    g_autoptr(GArray) traits = g_array_new(FALSE, FALSE, sizeof(Traits));
    g_autoptr(GArray) losses = g_array_new(FALSE, FALSE, sizeof(double));
    Examples examples = {sets, traits, losses};

    for (guint i = 0; game->describe_moves != NULL && i < picks->len; i++) {
        add_example(&examples, game, &g_array_index(picks, Pick, i));
    }
    if (sets->len < FEWEST_TO_IMITATE) {
        return (Imitation){NAN, NAN};
    }
    for (guint i = 0, option = 0; i < sets->len; i++) {
        OptionSet *set = &g_array_index(sets, OptionSet, i);

        set->traits = &g_array_index(traits, Traits, option);
        option += set->count;
    }

    Imitator imitator = {game, choice_model_fit((const OptionSet *)sets->data, (int)sets->len)};

    return (Imitation){expected_loss(&imitator.model, &examples),
                       ladder_performance(game, (Chooser){choose, &imitator}, GAMES_A_RUNG).rating};
}

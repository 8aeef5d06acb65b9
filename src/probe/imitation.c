#include "probe/imitation.h"

#include <math.h>

#include "probe/ladder_games.h"
#include "probe/rating_set.h"
#include "review/fitted_reference.h"
#include "stats/choice_model.h"

static_assert(MOVE_TRAITS - CHOICE_TRAITS == 0);
static_assert(CHOICE_MOST_OPTIONS - MAX_LEGAL_ACTIONS >= 0);

/* These leave standard errors of about 11 points, and 0.02 of a placement. The games against the
 * field are others than those by which test players are measured. */
enum { GAMES_A_RUNG = 500, FIELD_GAMES = 3000, FIRST_FIELD_GAME = 1 << 21 };

/* A reference learns a little from each decision, so it is shown each several times. It does not
 * tell its chances, so they are counted from its draws. */
enum { LESSONS_A_PICK = 3, DRAWS_A_PICK = 64 };

typedef float Traits[MOVE_TRAITS];

/* A pick, opened. */
typedef struct {
    void *state; /* owned; the choice borrows from it */
    Choice choice;
    int picked;                       /* its place in the legal list */
    double losses[MAX_LEGAL_ACTIONS]; /* each times the position's weight */
} Example;

static void example_free(void *example)
{
    g_free(((Example *)example)->state);
    g_free(example);
}

/* False if the pick was forced, or its values do not fit its position. */
static bool open_example(const Game *game, const Pick *pick, Example *example)
{
    const Choice *choice = &example->choice;
    Valuation valuation;

    example->state = position_open(position_record(pick->position), REVEAL_NONE, &example->choice);
    example->picked = -1;
    if (!valuation_read_losses(game, pick->values, choice, &valuation)) {
        return false;
    }
    for (int i = 0; i < choice->legal_count; i++) {
        const MoveValue *value = valuation_find_named(game, &valuation, choice, choice->legal[i]);

        if (value == NULL) {
            return false;
        }
        example->losses[i] = pick->position->weight * value->loss;
        example->picked = choice->legal[i] == pick->move ? i : example->picked;
    }
    return example->picked >= 0 && choice->legal_count > 1;
}

static Imitation play(const Game *game, Policy imitator, double loss)
{
    g_autoptr(json_t) recipe = rating_file_read(game, "recipe.json");
    const json_t *field = json_object_get(recipe, "field");
    Imitation imitation = {loss, ladder_performance(game, imitator, GAMES_A_RUNG).rating, NAN};

    if (field != NULL) {
        g_autoptr(Player) bot = ladder_bot_new(game, field);

        imitation.placement = ladder_placement(
            game, ladder_play(game, imitator, policy_of_bot(bot), FIRST_FIELD_GAME, FIELD_GAMES));
    }
    return imitation;
}

typedef struct {
    const Game *game;
    ChoiceModel model;
} TraitImitator;

static Action choose_by_traits(const void *settings, const Choice *choice, Rng *rng)
{
    const TraitImitator *imitator = settings;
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

static const Bot trait_bot = {.choose = choose_by_traits};

static Imitation imitate_by_traits(const Game *game, const GPtrArray *examples)
{
    g_autofree OptionSet *sets = g_new(OptionSet, examples->len);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    double loss = 0;

    for (guint i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        Traits *traits = g_new(Traits, example->choice.legal_count);

        sets[i] = (OptionSet){example->choice.legal_count, traits,
                              game->describe_moves(&example->choice, traits), example->picked};
        g_ptr_array_add(owned, traits);
    }

    TraitImitator imitator = {game, choice_model_fit(sets, (int)examples->len)};
    for (guint i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        double chances[CHOICE_MOST_OPTIONS];

        choice_model_chances(&imitator.model, &sets[i], chances);
        for (int option = 0; option < sets[i].count; option++) {
            loss += chances[option] * example->losses[option];
        }
    }
    return play(game, (Policy){&trait_bot, &imitator}, loss / examples->len);
}

static double loss_of_move(const Example *example, Action move)
{
    int option = 0;

    while (example->choice.legal[option] != move) {
        option++;
        g_assert(option < example->choice.legal_count);
    }
    return example->losses[option];
}

static Imitation imitate_by_reference(const Game *game, const GPtrArray *examples)
{
    const Reference *reference = game->luck->reference;
    g_autofree FittedReference *fitted = fitted_reference_new(game->luck, NULL);
    Policy imitator = {reference->bot, fitted->settings};
    Rng rng = rng_new(0);
    Sample losses = {};

    for (guint i = 0; i < LESSONS_A_PICK * examples->len; i++) {
        const Example *example = examples->pdata[i % examples->len];

        reference->learn(fitted->settings, &example->choice,
                         example->choice.legal[example->picked]);
    }
    for (guint i = 0; i < DRAWS_A_PICK * examples->len; i++) {
        const Example *example = examples->pdata[i / DRAWS_A_PICK];
        Action move = imitator.bot->choose(imitator.settings, &example->choice, &rng);

        sample_add(&losses, loss_of_move(example, move));
    }
    return play(game, imitator, losses.mean);
}

Imitation imitate(const Game *game, const GArray *picks)
{
    g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func(example_free);
    bool has_traits = game->describe_moves != NULL;
    bool has_reference = game->luck != NULL && game->luck->reference->learn != NULL;

    for (guint i = 0; i < picks->len; i++) {
        Example *example = g_new(Example, 1);

        if (open_example(game, &g_array_index(picks, Pick, i), example)) {
            g_ptr_array_add(examples, example);
        } else {
            example_free(example);
        }
    }
    if (examples->len < FEWEST_TO_IMITATE || !(has_traits || has_reference)) {
        return (Imitation){NAN, NAN, NAN};
    }
    return has_traits ? imitate_by_traits(game, examples) : imitate_by_reference(game, examples);
}

HabitCorrection imitation_correction(Imitation imitation, const RatingScale *scale)
{
    return (HabitCorrection){
        imitation.rating - loss_curve_value(&scale->rating, imitation.loss),
        scale->placement.count > 0
            ? imitation.placement - loss_curve_value(&scale->placement, imitation.loss)
            : NAN,
    };
}

#include "plan/designs.h"

#include "experiment/tables.h"
#include "games/luck.h"
#include "plan/power_estimate.h"

static bool is_bot(const Experiment *experiment, int player)
{
    return player_is_bot(experiment->players->pdata[player]);
}

static bool compares_models(const Experiment *experiment, guint index)
{
    Comparison pair = g_array_index(experiment->comparisons, Comparison, index);

    return !is_bot(experiment, pair.a) && !is_bot(experiment, pair.b);
}

bool designs_differ(const Experiment *experiment)
{
    bool compared = false;

    for (guint i = 0; i < experiment->comparisons->len; i++) {
        compared |= compares_models(experiment, i);
    }
    return compared && experiment_metric(experiment)->raw != NULL &&
           experiment->players->len < EXPERIMENT_MOST_PLAYERS;
}

static bool has_field_of_bots(const Experiment *experiment)
{
    return experiment->field >= 0 && is_bot(experiment, experiment->field);
}

static int find_or_add_field(Experiment *experiment)
{
    const char *name = luck_field_bot(experiment->game);
    g_autoptr(json_t) spec = json_string(name);
    const char *bad_key;

    if (has_field_of_bots(experiment)) {
        return experiment->field;
    }
    g_ptr_array_add(experiment->players,
                    player_new(experiment->game, name, spec, NULL, NULL, &bad_key, NULL));
    return (int)experiment->players->len - 1;
}

/* The bot fills any seats that the models leave empty. */
static void reseat(Experiment *experiment, DesignKind kind)
{
    int seats = experiment->game->simulator->seats;
    int seated[EXPERIMENT_MOST_PLAYERS];
    int models = 0;

    for (int i = 0; i < (int)experiment->players->len; i++) {
        if (!is_bot(experiment, i) && tables_bring_together(experiment, i, i)) {
            seated[models++] = i;
        }
    }
    seated[models] = find_or_add_field(experiment);
    experiment->field = kind == DESIGN_FIELD ? models : -1;
    g_array_set_size(experiment->tables, 0);
    tables_arrange(experiment, models + (models < seats));
    experiment->field = kind == DESIGN_FIELD ? seated[models] : -1;
    for (guint i = 0; i < experiment->tables->len; i++) {
        int *players = g_array_index(experiment->tables, Table, i).players;

        for (int seat = 0; seat < seats; seat++) {
            players[seat] = seated[players[seat]];
        }
    }
}

static Usage usage_over(const Estimate *estimate, Range games)
{
    Usage one_game = estimate_total(estimate, 1);
    Usage usage = {0};

    usage_add(&usage, &one_game, games);
    return usage;
}

static bool price(const Experiment *experiment, const Store *pilot, double gap, Design *design,
                  GError **error)
{
    g_autoptr(Estimate) estimate = estimate_new(experiment);
    g_autoptr(PowerEstimate) power_estimate = power_estimate_new(experiment);

    if (pilot != NULL && !(estimate_learn(estimate, pilot, error) &&
                           power_estimate_learn(power_estimate, pilot, error))) {
        return false;
    }
    design->tables = (int)experiment->tables->len;
    design->games = power_estimate_games_range(power_estimate, gap);
    design->usage = usage_over(estimate, design->games);
    return true;
}

Usage designs_price_positions(const Experiment *experiment, const Estimate *estimate, int count)
{
    Usage usage = {0};

    for (int player = 0; player < (int)experiment->players->len; player++) {
        Usage own = estimate_player(estimate, player, 1);

        if (own.of[USAGE_DECISIONS].likely > 0) {
            usage_add(&usage, &own, range_exactly(count / own.of[USAGE_DECISIONS].likely));
        }
    }
    return usage;
}

bool designs_price(const Experiment *experiment, const Store *pilot, double gap,
                   Design designs[DESIGNS], GError **error)
{
    g_autoptr(json_t) stored = experiment_to_json(experiment);

    for (DesignKind kind = 0; kind < DESIGNS; kind++) {
        g_autoptr(Experiment) variant = experiment_from_json(stored, error);

        if (variant == NULL) {
            return false;
        }
        designs[kind].as_written =
            kind == DESIGN_FIELD ? has_field_of_bots(experiment) : experiment->field < 0;
        if (!designs[kind].as_written) {
            reseat(variant, kind);
            variant->pairing =
                experiment->names_pairing ? experiment->pairing : tables_best_pairing(variant);
        }
        for (guint i = variant->comparisons->len; i-- > 0;) {
            if (!compares_models(variant, i)) {
                g_array_remove_index(variant->comparisons, i);
            }
        }
        if (!price(variant, pilot, gap, &designs[kind], error)) {
            return false;
        }
    }
    return true;
}

#include "experiment/primary.h"

#include <math.h>

#include "base/error.h"
#include "experiment/tables.h"
#include "providers/model.h"

static bool is_paid(const Player *player)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    bool paid = false;

    player_add_models(player, models);
    for (guint i = 0; i < models->len; i++) {
        paid |= !model_is_free(models->pdata[i]);
    }
    return paid;
}

static bool sees_everything(const Player *player)
{
    return player_reveal(player) == REVEAL_ALL;
}

/* The first such player that sits at a table, or -1. */
static int find_seated(const Experiment *experiment, bool (*is_such)(const Player *))
{
    for (int i = 0; i < (int)experiment->players->len; i++) {
        if (is_such(experiment->players->pdata[i]) && tables_bring_together(experiment, i, i)) {
            return i;
        }
    }
    return -1;
}

const Metric *experiment_metric(const Experiment *experiment)
{
    return scoreboard_find(experiment->game->scoreboard, experiment->primary, NULL);
}

static bool seats_a_paid_player(const Experiment *experiment)
{
    return find_seated(experiment, is_paid) >= 0;
}

int experiment_find_wall_viewer(const Experiment *experiment)
{
    return find_seated(experiment, sees_everything);
}

static bool compares_models_in_field(const Experiment *experiment)
{
    for (guint i = 0; i < experiment->comparisons->len; i++) {
        Comparison pair = g_array_index(experiment->comparisons, Comparison, i);

        if (!player_is_bot(experiment->players->pdata[pair.a]) &&
            !player_is_bot(experiment->players->pdata[pair.b]) &&
            !tables_bring_together(experiment, pair.a, pair.b)) {
            return true;
        }
    }
    return false;
}

/* For a run with a paid player whose luck is measured. A margin that suits the game's first metric
 * was written for that one. */
static const Metric *default_without_luck(const Experiment *experiment)
{
    const Scoreboard *scoreboard = experiment->game->scoreboard;
    const Metric *first = scoreboard_adjusted(scoreboard, scoreboard->metrics);

    return scoreboard->primary_in_field != NULL && compares_models_in_field(experiment) &&
                   (isnan(experiment->margin) ||
                    !metric_check_margin(first, experiment->margin, NULL))
               ? scoreboard->primary_in_field
               : first;
}

/* A stored run may have gained a player that sees everything after its primary metric was fixed. */
static bool check_luck(Source *source, const Experiment *experiment, const Metric *primary,
                       GError **error)
{
    int wall_viewer = experiment_find_wall_viewer(experiment);

    if (experiment->measures_luck && experiment->game->scoreboard->adjusted == NULL) {
        return source_fail(source, source_get(source, "luck"), error, "%s has no luck to measure",
                           experiment->game->name);
    }
    if (primary->raw != NULL && !experiment->measures_luck) {
        return source_fail(source, source_get(source, "luck"), error,
                           "luck cannot be off, as the verdicts rest on %s", primary->name);
    }
    if (primary->raw != NULL && wall_viewer >= 0 && !source->stored) {
        return source_fail(
            source, source_get(source, "primary"), error,
            "luck cannot be measured, as \"%s\" sees %s; use primary: %s",
            experiment_player_name(experiment, wall_viewer),
            scoreboard_label(experiment->game->scoreboard, LANGUAGE_ENGLISH, "game", "undealt"),
            primary->raw->name);
    }
    return true;
}

bool primary_settle(Source *source, Experiment *experiment, GError **error)
{
    const Scoreboard *scoreboard = experiment->game->scoreboard;
    const Metric *primary = scoreboard_find(scoreboard, experiment->primary, error);
    bool saves_money = scoreboard->adjusted != NULL && seats_a_paid_player(experiment) &&
                       experiment_find_wall_viewer(experiment) < 0;

    if (primary == NULL) {
        return source_blame(source, source_get(source, "primary"));
    }
    experiment->names_primary = experiment->primary != NULL;
    experiment->names_luck = source_get(source, "luck").value != NULL;
    if (!experiment->names_luck) {
        experiment->measures_luck = saves_money || primary->raw != NULL;
    }
    if (!experiment->names_primary && saves_money && experiment->measures_luck) {
        primary = default_without_luck(experiment);
    }
    experiment->names_pairing = source_get(source, "pairing").value != NULL;
    if (!experiment->names_pairing && saves_money && primary->raw != NULL) {
        experiment->pairing = tables_best_pairing(experiment);
    }
    experiment->names_margin = !isnan(experiment->margin);
    if (!experiment->names_margin) {
        experiment->margin = primary->margin;
    } else if (!metric_check_margin(primary, experiment->margin, error)) {
        return source_blame(source, source_get(source, "margin"));
    }
    experiment->primary = primary->name;
    return check_luck(source, experiment, primary, error);
}

void primary_keep(const Experiment *stored, Experiment *wanted)
{
    const Scoreboard *scoreboard = stored->game->scoreboard;
    const Metric *primary = experiment_metric(stored);

    if (!wanted->names_primary &&
        (metric_raw(primary) == scoreboard->metrics || primary == scoreboard->primary_in_field)) {
        wanted->primary = stored->primary;
        wanted->margin = wanted->names_margin ? wanted->margin : primary->margin;
    }
    if (!wanted->names_pairing && stored->pairing != PAIRING_NONE) {
        wanted->pairing = stored->pairing;
    }
    if (!wanted->names_luck) {
        wanted->measures_luck = stored->measures_luck;
    }
}

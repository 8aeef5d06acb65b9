#include "cli/rating_flags.h"

#include "base/error.h"
#include "experiment/probe.h"
#include "probe/rating_scale.h"
#include "probe/rating_set.h"

void rating_flags_clear(RatingFlags *flags)
{
    g_free(flags->count);
    g_free(flags->seed);
}

static void note_other_rules(const Experiment *experiment, const void *usual)
{
    g_autoptr(GString) changes = g_string_new(NULL);

    options_list_conflicts(experiment->game->rule_options, usual, experiment->rules, "", changes);
    if (changes->len > 0) {
        command_notice(
            "a rating is always under the default rules, so the experiment's are not used");
    }
}

Experiment *rating_from_flags(const Experiment *experiment, const RatingFlags *flags, int threads,
                              GError **error)
{
    const Game *game = experiment->game;
    const RatingScale *scale = rating_scale_find(game);
    int count = RATING_USUAL_COUNT;
    Probe probe = {.repeats = 1, .orders = 1, .rating_seed = RATING_STANDARD_SEED};

    if (scale == NULL) {
        fail_input(error,
                   "%s has no set of positions to rate players on; compare them with magure run",
                   game->name);
        return NULL;
    }
    if (!command_read_number("--count", flags->count, PROBE_MOST_POSITIONS, &count, error) ||
        !command_read_number("--seed", flags->seed, G_MAXINT, &probe.rating_seed, error)) {
        return NULL;
    }

    g_autoptr(GPtrArray) positions = rating_set_positions(game, probe.rating_seed, count, threads);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    Experiment standard = *experiment;

    note_other_rules(experiment, rules);
    standard.preset = game->presets[0].name;
    standard.rules = rules;
    standard.seed = 1; /* which orders the options, and so must be the same for everyone */
    probe.rating_set = scale->version;
    probe.positions = positions;
    return probe_from_experiment(&standard, &probe, error);
}

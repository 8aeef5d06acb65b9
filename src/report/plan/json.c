/* A plan for programs. */
#include "experiment/tables.h"
#include "report/plan/report.h"

const char *const plan_usage_keys[USAGE_KINDS] = {"calls",    "input_tokens",    "output_tokens",
                                                  "cost_usd", "service_seconds", "decisions"};

const char *const plan_design_keys[DESIGNS] = {"one_table", "field"};

const Noise *plan_noise_at(const Plan *plan, guint index)
{
    return &g_array_index(plan->power_estimate->noises, Noise, index);
}

int64_t plan_games_needed(const Plan *plan)
{
    return isnan(plan->gap)
               ? 0
               : (int64_t)power_estimate_games_range(plan->power_estimate, plan->gap).likely;
}

static json_t *range_to_json(Range range)
{
    return json_pack("{so? so? so?}", "low", json_real(range.low), "likely",
                     json_real(range.likely), "high", json_real(range.high));
}

static json_t *with_usage(json_t *object, Usage usage)
{
    for (int kind = 0; kind < USAGE_KINDS; kind++) {
        json_object_set_new(object, plan_usage_keys[kind], range_to_json(usage.of[kind]));
    }
    return object;
}

static json_t *size_to_json(const Estimate *estimate, int64_t games)
{
    return with_usage(json_pack("{sI sI so}", "games", (json_int_t)estimate_games(estimate, games),
                                "games_per_table", (json_int_t)games, "hours",
                                range_to_json(estimate_hours(estimate, games))),
                      estimate_total(estimate, games));
}

static json_t *comparison_to_json(const Plan *plan, const Noise *noise)
{
    const PowerEstimate *power_estimate = plan->power_estimate;
    json_t *object = json_pack(
        "{ss ss sf sI so?}", "a", experiment_player_name(power_estimate->experiment, noise->pair.a),
        "b", experiment_player_name(power_estimate->experiment, noise->pair.b), "block_deviation",
        noise->deviation, "pilot_blocks", (json_int_t)noise->pilot_blocks, "smallest_gap",
        json_real(power_estimate_smallest_gap(power_estimate, noise)));

    if (power_estimate->terms.primary->raw != NULL) {
        json_object_set_new(
            object, "gain",
            range_to_json((Range){noise->gain.low, noise->gain.likely, noise->gain.high}));
    }
    if (!isnan(plan->gap)) {
        json_object_set_new(object, "power",
                            json_real(power_estimate_power(power_estimate, noise, plan->gap)));
        json_object_set_new(
            object, "games_needed",
            json_integer(power_estimate_games_needed(power_estimate, noise, plan->gap)));
    }
    return object;
}

static json_t *designs_to_json(const Plan *plan)
{
    json_t *object = json_pack("{sf}", "gap", plan->designs_gap);

    for (DesignKind kind = 0; kind < DESIGNS; kind++) {
        const Design *design = &plan->designs[kind];

        json_object_set_new(
            object, plan_design_keys[kind],
            with_usage(json_pack("{sb si so}", "as_written", design->as_written, "tables",
                                 design->tables, "games_per_table", range_to_json(design->games)),
                       design->usage));
    }
    if (plan->rating != NULL) {
        json_object_set_new(object, "rating", with_usage(json_object(), *plan->rating));
    }
    return object;
}

json_t *plan_to_json(const Plan *plan)
{
    const Experiment *experiment = plan->power_estimate->experiment;
    double budget = experiment_budget(experiment);
    json_t *object = json_pack("{ss ss sf si}", "game", experiment->game->name, "metric",
                               experiment->primary, "budget_usd", budget, "games_afforded",
                               estimate_games_afforded(plan->estimate, budget));
    json_t *players = json_array();
    json_t *comparisons = json_array();

    json_object_update_new(object, size_to_json(plan->estimate, experiment->games));
    for (int i = 0; i < (int)experiment->players->len; i++) {
        if (tables_bring_together(experiment, i, i)) {
            json_t *player =
                json_pack("{ss sI}", "name", experiment_player_name(experiment, i), "pilot_seats",
                          (json_int_t)estimate_measured_seats(plan->estimate, i));

            json_array_append_new(
                players, with_usage(player, estimate_player(plan->estimate, i, experiment->games)));
        }
    }
    for (guint i = 0; i < plan->power_estimate->noises->len; i++) {
        json_array_append_new(comparisons, comparison_to_json(plan, plan_noise_at(plan, i)));
    }
    json_object_set_new(object, "players", players);
    json_object_set_new(object, "comparisons", comparisons);
    if (!isnan(plan->gap)) {
        json_object_set_new(object, "gap", json_real(plan->gap));
        json_object_set_new(object, "needed",
                            size_to_json(plan->estimate, plan_games_needed(plan)));
    }
    if (plan->remaining != NULL) {
        json_object_set_new(object, "remaining",
                            size_to_json(plan->remaining, plan->remaining_games));
    }
    if (plan->designs != NULL) {
        json_object_set_new(object, "designs", designs_to_json(plan));
    }
    return object;
}

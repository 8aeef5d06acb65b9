#include <math.h>

#include "base/error.h"
#include "cli/experiment_flags.h"
#include "cli/rating_flags.h"
#include "cli/report_flags.h"
#include "probe/rating_scale.h"
#include "probe/rating_set.h"
#include "providers/model.h"
#include "report/plan/report.h"

enum { USUAL_GAP_IN_MARGINS = 2 };

typedef struct {
    char *gap, *from;
    gboolean rate;
    RatingFlags rating;
    ReportFlags report;
} Flags;

static void flags_clear(Flags *flags)
{
    g_free(flags->gap);
    g_free(flags->from);
    rating_flags_clear(&flags->rating);
    report_flags_clear(&flags->report);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static bool parse_gap(const char *text, const Metric *metric, double *gap, GError **error)
{
    double widest = metric->bounds.high - metric->bounds.low;
    g_autofree char *name = g_strdup_printf("--gap in %s", metric->name);
    const Option option = {.name = name, .type = OPTION_REAL, .min = widest / 1000, .max = widest};

    return option_set_text(&option, gap, text, error);
}

/* Like a margin, a gap that suits the game's first metric is meant for that one. */
static bool read_gap(const char *text, Experiment *experiment, double *gap, GError **error)
{
    const Scoreboard *scoreboard = experiment->game->scoreboard;
    const Metric *first = scoreboard_adjusted(scoreboard, scoreboard->metrics);

    *gap = NAN;
    if (text == NULL) {
        return true;
    }
    if (experiment->comparisons->len == 0) {
        return fail_input(error, "--gap needs two players to compare");
    }
    if (!experiment->names_primary &&
        experiment_metric(experiment) == scoreboard->primary_in_field &&
        parse_gap(text, first, gap, NULL)) {
        command_notice("--gap %s is taken in %s; the run's verdicts will rest on %s, which "
                       "takes about as many games, or fewer for weak models",
                       text, first->name, experiment->primary);
        experiment->primary = first->name;
        experiment->margin = experiment->names_margin ? experiment->margin : first->margin;
        return true;
    }
    return parse_gap(text, experiment_metric(experiment), gap, error);
}

static bool pilot_told_something(const Estimate *estimate, const PowerEstimate *power_estimate)
{
    bool told = false;

    for (int player = 0; player < (int)power_estimate->experiment->players->len; player++) {
        told |= estimate_measured_seats(estimate, player) > 0;
    }
    for (guint i = 0; i < power_estimate->noises->len; i++) {
        told |= g_array_index(power_estimate->noises, Noise, i).pilot_blocks > 0;
    }
    return told;
}

/* A plan is still of use without a price, as for any model whose price is unknown. */
static void look_up_models(const Experiment *experiment)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();

    for (guint i = 0; i < experiment->players->len; i++) {
        player_add_models(experiment->players->pdata[i], models);
    }
    for (guint i = 0; i < models->len; i++) {
        g_autoptr(GError) error = NULL;

        if (!model_look_up(models->pdata[i], &error)) {
            command_notice("%s", error->message);
        }
    }
}

/* If the experiment continues the pilot's run, estimates what it adds. `*joined` and `*rest` stay
 * NULL otherwise. */
static bool estimate_extension(const Experiment *experiment, const Store *pilot,
                               Experiment **joined, Estimate **rest, GError **error)
{
    if (pilot == NULL || store_experiment(pilot) == NULL || pilot->shard != NULL ||
        (*joined = experiment_extend(store_experiment(pilot), experiment, NULL)) == NULL) {
        return true;
    }

    g_autoptr(Estimate) whole = estimate_new(*joined);
    *rest = estimate_remaining(whole, pilot, error);
    return *rest != NULL;
}

static bool plan_and_print(Experiment *experiment, const Store *pilot, double gap,
                           ReportStyle style, GError **error)
{
    experiment_announce(experiment);
    look_up_models(experiment);

    g_autoptr(Estimate) estimate = estimate_new(experiment);

    if ((pilot != NULL && !estimate_learn(estimate, pilot, error)) ||
        !estimate_settle_games(estimate, &experiment->games, error)) {
        return false;
    }
    g_autoptr(PowerEstimate) power_estimate = power_estimate_new(experiment);

    if (pilot != NULL && !store_is_probe(pilot) &&
        !power_estimate_learn(power_estimate, pilot, error)) {
        return false;
    }
    if (pilot != NULL && !pilot_told_something(estimate, power_estimate)) {
        if (store_is_probe(pilot)) {
            return fail_input(error, "%s: too few answers of models with these names and settings",
                              pilot->path);
        }
        return fail_input(error,
                          "%s: too few finished games of players with these names, settings and "
                          "rules; costs need 2 games, and variance %d blocks",
                          pilot->path, SAMPLE_FEWEST_FOR_T);
    }
    Design designs[DESIGNS];
    Plan plan = {estimate, power_estimate, gap,
                 !experiment_is_rating(experiment) && designs_differ(experiment) ? designs : NULL,
                 isnan(gap) ? USUAL_GAP_IN_MARGINS * experiment_metric(experiment)->margin : gap};
    Usage rating = designs_price_positions(experiment, estimate, RATING_USUAL_COUNT);
    g_autoptr(Experiment) joined = NULL;
    g_autoptr(Estimate) rest = NULL;

    if (!estimate_extension(experiment, pilot, &joined, &rest, error)) {
        return false;
    }
    plan.rating = rating_scale_find(experiment->game) != NULL ? &rating : NULL;
    plan.remaining = rest;
    plan.remaining_games = joined != NULL ? joined->games : 0;
    if (plan.designs != NULL &&
        !designs_price(experiment, pilot, plan.designs_gap, designs, error)) {
        return false;
    }
    g_autoptr(Document) document = plan_to_document(&plan, style);
    g_autoptr(json_t) data = plan_to_json(&plan);

    if (pilot != NULL) {
        store_release(pilot);
    }
    return report_print_parts(document, data, style, error);
}

static bool plan_rating(const Experiment *experiment, const Flags *flags, ReportStyle style,
                        GError **error)
{
    if (!flags->rate || flags->gap != NULL) {
        return fail_input(error, "--count goes with --rate, and --gap goes without it");
    }

    g_autoptr(Store) pilot = flags->from != NULL ? store_open_any(flags->from, error) : NULL;
    if (flags->from != NULL && pilot == NULL) {
        return false;
    }
    if (pilot != NULL && !store_is_probe(pilot)) {
        return fail_input(error, "%s holds games; with --rate, the pilot is a rating or a probe",
                          pilot->path);
    }

    g_autoptr(Experiment) rating =
        rating_from_flags(experiment, &flags->rating, (int)g_get_num_processors(), error);
    return rating != NULL && plan_and_print(rating, pilot, NAN, style, error);
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(Flags) flags = {0};
    const GOptionEntry entries[] = {
        {"gap", 0, 0, G_OPTION_ARG_STRING, &flags.gap,
         "also say how many games a true difference of this size needs", "GAP"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &flags.from,
         "use a pilot's measured tokens, latency and variance", "PILOT.db"},
        {"rate", 0, 0, G_OPTION_ARG_NONE, &flags.rate, "price magure rate in place of games", NULL},
        {"count", 0, 0, G_OPTION_ARG_STRING, &flags.rating.count,
         "positions of that rating (default: 1000)", "N"},
        REPORT_FLAG_ENTRIES(flags.report),
        {0},
    };
    g_autoptr(Experiment) experiment =
        experiment_flags_parse(command, arguments, entries, NULL, error);
    g_autoptr(Store) pilot = NULL;
    ReportStyle style;
    double gap;

    if (experiment == NULL || !report_flags_read(&flags.report, &style, error)) {
        return false;
    }
    if (flags.rate || flags.rating.count != NULL) {
        return plan_rating(experiment, &flags, style, error);
    }
    return read_gap(flags.gap, experiment, &gap, error) &&
           (flags.from == NULL || (pilot = store_open(flags.from, error)) != NULL) &&
           plan_and_print(experiment, pilot, gap, style, error);
}

const Command plan_command = {
    .name = "plan",
    .arguments = EXPERIMENT_ARGUMENTS,
    .summary = "Estimate calls, dollars and hours, and how small a gap a run can show",
    .run = run,
};

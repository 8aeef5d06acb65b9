#include "base/error.h"
#include "cli/experiment_flags.h"
#include "cli/review_watch.h"
#include "cli/run_path.h"
#include "cli/run_session.h"
#include "experiment/probe.h"
#include "probe/position_source.h"

typedef struct {
    char *positions, *where, *count, *game, *turn, *repeats, *orders, *rollouts, *exact_from;
} Flags;

static void flags_clear(Flags *flags)
{
    char *texts[] = {flags->positions, flags->where,    flags->count,
                     flags->game,      flags->turn,     flags->repeats,
                     flags->orders,    flags->rollouts, flags->exact_from};

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

/* Without --positions, a probe goes on with those in its file. */
static GPtrArray *find_positions(const Experiment *experiment, const Flags *flags, const char *out,
                                 Probe *probe, GError **error)
{
    PositionQuery query = {.source = flags->positions, .conditions = flags->where};

    if (!command_read_number("--count", flags->count, PROBE_MOST_POSITIONS, &query.count, error) ||
        !command_read_number("--game", flags->game, G_MAXINT, &query.game, error) ||
        !command_read_number("--turn", flags->turn, G_MAXINT, &query.turn, error)) {
        return NULL;
    }
    if (flags->positions != NULL) {
        position_query_remember(&query, probe);
        return positions_find(experiment, &query, error);
    }

    g_autoptr(Store) store = store_open_any(out, NULL);
    if (store == NULL || !store_is_probe(store) || store->game != experiment->game ||
        flags->where || flags->game || flags->turn) {
        fail_input(error, "say which positions with --positions: generate, a run file, a file of "
                          "typed positions, or one position");
        return NULL;
    }

    const Probe *stored = &store_experiment(store)->probe;
    if (stored->rating_set > 0) {
        fail_input(error, "%s holds a rating; go on with magure rate", out);
        return NULL;
    }
    probe->source = stored->source;
    probe->conditions = stored->conditions;
    probe->game = stored->game;
    return positions_find_more(store, query.count, error);
}

static bool probe_players(const Experiment *experiment, const Flags *flags, RunFlags *run_flags,
                          GError **error)
{
    ReviewOptions effort = {};
    Probe probe = {.repeats = 1, .orders = 1};

    if (!command_read_number("--repeats", flags->repeats, PROBE_MOST_REPEATS, &probe.repeats,
                             error) ||
        !command_read_number("--orders", flags->orders, PROBE_MOST_REPEATS, &probe.orders, error) ||
        !review_read_effort(flags->rollouts, flags->exact_from, &effort, error)) {
        return false;
    }
    g_autoptr(GPtrArray) positions =
        find_positions(experiment, flags, run_flags->out, &probe, error);

    probe.positions = positions;
    run_flags->options.rollouts = effort.rollouts;
    run_flags->options.exact_from = effort.exact_from;

    g_autoptr(Experiment) wanted =
        positions != NULL ? probe_from_experiment(experiment, &probe, error) : NULL;
    return wanted != NULL && run_session(wanted, run_flags, error);
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(Flags) flags = {0};
    g_auto(RunFlags) run_flags = {0};
    const GOptionEntry own[] = {
        {"positions", 0, 0, G_OPTION_ARG_FILENAME, &flags.positions,
         "generate, a run file, a file of typed positions, or one position", "SOURCE"},
        {"where", 0, 0, G_OPTION_ARG_FILENAME, &flags.where,
         "conditions on generated or sampled positions, such as phase=late,shanten=2; from a run "
         "also player=NAME,loss=8+,mistake=KIND",
         "LIST"},
        {"count", 0, 0, G_OPTION_ARG_STRING, &flags.count,
         "positions (default: 100, or all that were typed)", "N"},
        {"games", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &flags.count, NULL, NULL},
        {"game", 0, 0, G_OPTION_ARG_STRING, &flags.game, "only this game of the run file", "G"},
        {"turn", 0, 0, G_OPTION_ARG_STRING, &flags.turn, "only this turn of that game", "T"},
        {"orders", 0, 0, G_OPTION_ARG_STRING, &flags.orders,
         "show the options in this many orders (default: 1)", "N"},
        {"repeats", 0, 0, G_OPTION_ARG_STRING, &flags.repeats,
         "ask this many times in each order (default: 1)", "N"},
        {"rollouts", 0, 0, G_OPTION_ARG_STRING, &flags.rollouts,
         "trial plays for each position: more take longer and are more precise", "N"},
        {"exact-from", 0, 0, G_OPTION_ARG_STRING, &flags.exact_from,
         "solve the positions with at most this many moves left", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *source = NULL;
    g_autoptr(Experiment) experiment =
        run_flags_parse(command, arguments, own, &run_flags, &source, error);

    if (experiment == NULL) {
        return false;
    }
    if (run_flags.out == NULL) {
        run_flags.out = probe_default_path(experiment, source);
    }
    return probe_players(experiment, &flags, &run_flags, error);
}

const Command probe_command = {
    .name = "probe",
    .arguments = EXPERIMENT_ARGUMENTS,
    .summary = "Put the same positions to every player, and grade their answers",
    .run = run,
    .ignored_keys =
        (const char *const[]){"pairing", "seats", "primary", "margin", "luck", "field", NULL},
};

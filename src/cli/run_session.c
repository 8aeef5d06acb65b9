#include "cli/run_session.h"

#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/experiment_flags.h"
#include "cli/review_watch.h"
#include "cli/run_watch.h"
#include "probe/rated_imitations.h"
#include "run/baseline.h"
#include "run/session.h"

void run_flags_clear(RunFlags *flags)
{
    g_free(flags->out);
    report_flags_clear(&flags->report);
    g_free(flags->threads);
    g_free(flags->shard);
    g_free(flags->pause_after);
    g_free(flags->patience);
    g_free(flags->baseline);
}

Experiment *run_flags_parse(const Command *command, char **arguments, const GOptionEntry *own,
                            RunFlags *flags, char **path, GError **error)
{
    const GOptionEntry shared[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &flags->out,
         "the run file (default: named after the experiment)", "RUN.db"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &flags->baseline,
         "compare with this earlier file, and stop once that is decided", "OLD.db"},
        FAIL_ON_FLAG_ENTRY(flags->report),
        REPORT_FLAG_ENTRIES(flags->report),
        THREADS_FLAG_ENTRY(flags->threads),
        {"patience", 0, 0, G_OPTION_ARG_STRING, &flags->patience,
         "how long a call may keep failing before the run stops (default: 180)", "SECONDS"},
        {"anyway", 0, 0, G_OPTION_ARG_NONE, &flags->anyway,
         "play although the budget is too small or a player's answers are nearly all invalid",
         NULL},
    };
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));

    for (; own->long_name != NULL; own++) {
        g_array_append_vals(entries, own, 1);
    }
    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));

    g_autoptr(Experiment) experiment = experiment_flags_parse(
        command, arguments, &g_array_index(entries, GOptionEntry, 0), path, error);
    return experiment != NULL && run_flags_read(flags, error) ? g_steal_pointer(&experiment) : NULL;
}

bool run_flags_read(RunFlags *flags, GError **error)
{
    static const Option patience = {"--patience", OPTION_REAL, offsetof(RunnerOptions, patience),
                                    .max = 7 * 86400};
    RunnerOptions *options = &flags->options;

    if (flags->report.fail_on != NULL && flags->baseline == NULL) {
        return fail_input(error,
                          "--fail-on needs an earlier file to compare with: --baseline OLD.db");
    }
    if (flags->baseline != NULL && flags->shard != NULL) {
        return fail_input(error, "--baseline needs every block in order, so not --shard");
    }
    options->anyway = flags->anyway;
    return command_read_threads(flags->threads, &options->threads, error) &&
           shard_read(flags->shard, &options->shard, error) &&
           command_read_number("--pause-after", flags->pause_after, G_MAXINT, &options->pause_after,
                               error) &&
           option_set_text(&patience, options, flags->patience ? flags->patience : "180", error) &&
           report_flags_read(&flags->report, &flags->style, error);
}

/* A run that goes on is priced for what is left, at the prices that it has measured. */
static bool tell_estimate(const Session *session, GError **error)
{
    const Experiment *experiment = session->experiment;

    if (!session->resumes || session->shard.count > 1) {
        g_autofree char *summary = estimate_summary(session->estimate, experiment->games);

        command_notice("estimate for the whole run: %s", summary);
        return true;
    }

    g_autoptr(Estimate) rest = estimate_remaining(session->estimate, session->store, error);
    if (rest == NULL) {
        return false;
    }
    if (estimate_total(rest, experiment->games).of[USAGE_CALLS].likely > 0) {
        g_autofree char *summary = estimate_summary(rest, experiment->games);

        command_notice("estimate for the %lld %s still to come: %s",
                       (long long)estimate_games(rest, experiment->games),
                       experiment_unit(experiment), summary);
    }
    return true;
}

/* Says what a run with models will take, and refuses a new one that its budget cannot finish. A
 * pilot needs to pay only for its own games. */
static bool weigh_cost(const Session *session, const RunFlags *flags, int pause_after,
                       GError **error)
{
    const Experiment *experiment = session->experiment;
    double budget = experiment_budget(experiment);
    Usage usage = estimate_total(session->estimate, experiment->games);
    int due = pause_after > 0 ? MIN(experiment->games, pause_after / (int)experiment->tables->len)
                              : experiment->games;

    if (usage.of[USAGE_CALLS].likely == 0) {
        return true;
    }
    if (!tell_estimate(session, error)) {
        return false;
    }
    if (usage.of[USAGE_DOLLARS].high > 0 && isnan(experiment->budget)) {
        command_notice("no budget is set, so spending is capped at $%g", budget);
    }
    if (session->resumes || flags->anyway || !estimate_exceeds(session->estimate, due, budget)) {
        return true;
    }
    if (experiment_is_probe(experiment)) {
        return fail_input(error,
                          "the budget of $%g clearly cannot pay for %d positions; raise it, "
                          "lower --count, or pass --anyway to ask until it runs out",
                          budget, due);
    }
    return fail_input(error,
                      "the budget of $%g clearly cannot pay for %d games a table; raise it, set "
                      "games: auto (%d games), or pass --anyway to play until it runs out",
                      budget, due, estimate_games_afforded(session->estimate, budget));
}

static void announce_start(const Session *session, const Runner *runner, const RunFlags *flags)
{
    RunnerProgress start = runner_progress(runner);
    const char *verb = experiment_is_probe(session->experiment) ? "gathering" : "playing";

    if (session->resumes) {
        command_notice("%s holds %lld of this run's %lld %s", flags->out, (long long)start.games,
                       (long long)start.scheduled, start.unit);
    } else if (flags->baseline != NULL) {
        command_notice("%s %s into %s until the comparison with %s is decided", verb, start.unit,
                       flags->out, flags->baseline);
    } else {
        command_notice("%s %lld %.*s into %s", verb, (long long)start.due.games,
                       (int)strlen(start.unit) - (start.due.games == 1), start.unit, flags->out);
    }
}

/* One command's way through its run. */
typedef struct {
    const Experiment *wanted;
    const RunFlags *flags;
    bool began;
} Invocation;

/* `wave` may be NULL. */
static bool play(Invocation *invocation, const Wave *wave, GError **error)
{
    const RunFlags *flags = invocation->flags;
    RunnerOptions options = flags->options;
    g_autoptr(Session) session = session_open(flags->out, invocation->wanted, options.shard, error);

    if (session == NULL ||
        (!invocation->began && !weigh_cost(session, flags, options.pause_after, error))) {
        return false;
    }
    options.wave = wave;

    g_autoptr(Runner) runner = session_start(session, options, error);
    if (runner == NULL) {
        return false;
    }
    if (!invocation->began) {
        announce_start(session, runner, flags);
    }
    invocation->began = true;
    return run_watched(runner, error);
}

static bool grade_if_probe(const Invocation *invocation, GError **error)
{
    const RunnerOptions *options = &invocation->flags->options;
    ReviewOptions grading = {options->threads, options->rollouts, options->exact_from};

    return !experiment_is_probe(invocation->wanted) ||
           grading_watched(invocation->flags->out, &grading, error);
}

static bool prepare_report(const Invocation *invocation, GError **error)
{
    const RunFlags *flags = invocation->flags;

    return grade_if_probe(invocation, error) &&
           (!experiment_is_rating(invocation->wanted) ||
            rated_imitations_store(flags->out, flags->options.threads, error));
}

static bool check_baseline_is_apart(const RunFlags *flags, GError **error)
{
    GStatBuf old;
    GStatBuf new;

    return g_stat(flags->baseline, &old) != 0 || g_stat(flags->out, &new) != 0 ||
           old.st_dev != new.st_dev || old.st_ino != new.st_ino ||
           fail_input(error, "%s is the baseline; name another file with --out", flags->out);
}

/* The first wave is empty, so that files which cannot be compared are refused before any call. */
static bool play_against_baseline(Invocation *invocation, GError **error)
{
    const RunFlags *flags = invocation->flags;
    bool is_new = !g_file_test(flags->out, G_FILE_TEST_EXISTS);
    g_autoptr(Baseline) baseline =
        check_baseline_is_apart(flags, error) ? baseline_read(flags->baseline, error) : NULL;
    Wave wave = {};
    Wave next = {};

    if (baseline == NULL || !play(invocation, &wave, error)) {
        return false;
    }
    if (!baseline_next_wave(baseline, flags->out, &next, error) ||
        !baseline_check_effort(baseline, &flags->options, is_new, error)) {
        if (is_new) {
            g_unlink(flags->out);
        }
        return false;
    }
    while (next.players != 0 && (next.blocks != wave.blocks || next.players != wave.players)) {
        wave = next;
        if (!play(invocation, &wave, error) || !grade_if_probe(invocation, error) ||
            !baseline_next_wave(baseline, flags->out, &next, error)) {
            return false;
        }
    }
    return true;
}

static bool print_report(const RunFlags *flags, ReportStyle style, GError **error)
{
    if (flags->baseline != NULL) {
        return report_compare_files(flags->baseline, flags->out, style, error);
    }

    g_autoptr(Store) store = store_open_any(flags->out, error);
    return store != NULL && report_print(store, style, error);
}

bool run_session(const Experiment *wanted, const RunFlags *flags, GError **error)
{
    g_autoptr(GError) reason = NULL;
    Experiment experiment = *wanted;
    Invocation invocation = {&experiment, flags};
    ReportStyle style = flags->style;

    /* The comparison with a baseline alone says when to stop. */
    experiment.stop = flags->baseline != NULL ? STOP_AT_END : experiment.stop;
    experiment_announce(wanted);
    if (flags->baseline != NULL ? play_against_baseline(&invocation, &reason)
                                : play(&invocation, NULL, &reason)) {
        bool stored = prepare_report(&invocation, error);

        signal(SIGPIPE, SIG_DFL); /* nothing is at stake now, so `| head` may end it quietly */
        return stored && print_report(flags, style, error);
    }
    if (!invocation.began || reason->code == MAGURE_ERROR_INPUT) {
        g_propagate_error(error, g_steal_pointer(&reason));
        return false;
    }
    if (reason->code != MAGURE_ERROR_INTERRUPTED) {
        prepare_report(&invocation, NULL);
    }
    style.fail_on = FAIL_NEVER; /* a run that was cut short has passed no gate */
    print_report(flags, style, NULL);
    return fail_with(error, reason->code, "%s\nThe same command goes on from here%s.",
                     reason->message, flags->pause_after != NULL ? ", without --pause-after" : "");
}

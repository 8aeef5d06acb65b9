#include "run/runner.h"

#include "analysis/verdicts/adjuster.h"
#include "base/error.h"
#include "run/play_loop.h"
#include "run/spending.h"
#include "store/read_calls.h"

struct Runner {
    Store *store;
    RunnerOptions options;
    Schedule *schedule;
    int64_t last;       /* the id of the schedule's last game, or of a pilot's */
    int64_t *due_games; /* by table, up to that */
    int64_t scheduled;
    Budget budget;
    PlayLoop loop;
};

static void plan_games(Runner *runner)
{
    PlayLoop *loop = &runner->loop;
    g_autofree int64_t *games =
        workload_count_games(loop->sequencer, schedule_game_count(runner->schedule));

    for (int table = 0; table < loop->sequencer->table_count; table++) {
        runner->scheduled += games[table];
        loop->calls_models |= runner->options.estimates[table].decisions > 0;
        forecast_plan(loop->forecast, table, games[table]);
    }
    runner->due_games = runner->options.pause_after > 0
                            ? workload_count_games(loop->sequencer, runner->last)
                            : g_steal_pointer(&games);
}

static bool open_probe(Runner *runner, GError **error)
{
    PlayLoop *loop = &runner->loop;
    const RunnerOptions *options = &runner->options;
    ReviewOptions grading = {options->threads, options->rollouts, options->exact_from};
    LiveProbe *probe =
        live_probe_new(runner->store, loop->writer, &grading,
                       (GraderListener){loop, play_loop_proceed, play_loop_stop}, error);

    if (probe != NULL) {
        loop->probe = probe;
        loop->reviews = probe->grader != NULL ? grader_pool(probe->grader) : NULL;
        loop->sequencer->probe_monitor = probe->monitor;
    }
    return probe != NULL;
}

static bool read_progress(Runner *runner, int64_t *last_call_id, GError **error)
{
    PlayLoop *loop = &runner->loop;
    Store *store = runner->store;

    return store_read_last_call_id(store, last_call_id, error) &&
           spending_read(store, runner->schedule, &runner->budget, loop->forecast, error) &&
           (!store_is_probe(store) || open_probe(runner, error)) &&
           store_each_finished(store, play_loop_add_finished, loop, error) &&
           (runner->options.anyway ||
            (loop->answer_check = answer_check_new(store, error)) != NULL) &&
           (loop->ruleset = store_ruleset(store, loop->experiment->rules, error)) >= 0;
}

Runner *runner_new(Store *store, const RunnerOptions *options, GError **error)
{
    g_autoptr(Runner) runner = g_new0(Runner, 1);
    PlayLoop *loop = &runner->loop;
    const Experiment *experiment = store_experiment(store);
    int block_size = experiment_block_size(experiment);
    int64_t pause = (options->pause_after + block_size - 1L) / block_size * block_size;
    int64_t last_call_id = 0;

    runner->store = store;
    loop->experiment = experiment;
    loop->estimates = options->estimates;
    loop->threads = options->threads;
    runner->options = *options;
    runner->schedule = schedule_new(store->revisions);
    runner->budget.cap = options->budget;
    loop->forecast = forecast_new(options->estimates, (int)experiment->tables->len, block_size);
    loop->sequencer = sequencer_new(store, runner->schedule, options->shard, options->wave);
    runner->last = MIN(schedule_game_count(runner->schedule), pause > 0 ? pause : INT64_MAX);
    loop->paused = g_ptr_array_new_with_free_func((GDestroyNotify)match_free);
    loop->waiting = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)match_free, NULL);
    loop->batch_size = 1;
    loop->writer = writer_new(store);
    if (loop->sequencer->awaits_reviews) {
        loop->reviewer = reviewer_new(
            store, loop->writer,
            &(ReviewOptions){.threads = options->threads, .skips_bots = true, .yields = true},
            (ReviewListener){loop, play_loop_add_reviewed, play_loop_stop});
        loop->reviews = reviewer_pool(loop->reviewer);
    }
    plan_games(runner);

    g_autoptr(GArray) longest_replies = store_read_longest_replies(store, error);
    GHashTable *histories = longest_replies != NULL && read_progress(runner, &last_call_id, error)
                                ? store_read_histories(store, error)
                                : NULL;
    if (histories == NULL) {
        return NULL;
    }
    loop->admission =
        admission_new(&(AdmissionSetup){loop->sequencer, loop->forecast, &runner->budget,
                                        options->estimates, histories, runner->last});
    loop->caller =
        caller_new(&(CallerSetup){experiment, loop->writer, &runner->budget, loop->forecast,
                                  last_call_id, longest_replies, options->patience, options->anyway,
                                  loop, play_loop_resume, play_loop_stop, play_loop_proceed});
    return g_steal_pointer(&runner);
}

void runner_free(Runner *runner)
{
    PlayLoop *loop = &runner->loop;

    g_clear_pointer(&loop->caller, caller_free);
    g_clear_pointer(&loop->reviewer, reviewer_free);
    g_clear_pointer(&loop->probe, live_probe_free);
    g_clear_pointer(&loop->writer, writer_free);
    g_hash_table_unref(loop->waiting);
    g_clear_pointer(&loop->answer_check, answer_check_free);
    g_clear_pointer(&loop->admission, admission_free);
    g_ptr_array_unref(loop->paused);
    g_free(runner->due_games);
    sequencer_free(loop->sequencer);
    forecast_free(loop->forecast);
    schedule_free(runner->schedule);
    g_clear_error(&loop->reason);
    g_free(runner);
}

static bool explain_ending(Runner *runner, GError **error)
{
    PlayLoop *loop = &runner->loop;

    if (loop->done) {
        return true;
    }
    if (loop->reason != NULL) {
        g_propagate_error(error, g_steal_pointer(&loop->reason));
        return false;
    }
    if (caller_rejection(loop->caller) != NULL) {
        g_propagate_error(error, g_error_copy(caller_rejection(loop->caller)));
        return false;
    }
    if (sequencer_is_done(loop->sequencer, runner->last)) {
        return fail_with(error, MAGURE_ERROR_STOPPED,
                         "paused after %lld of %lld %s, as --pause-after asks",
                         (long long)loop->sequencer->stored, (long long)runner->scheduled,
                         experiment_unit(loop->experiment));
    }
    return spending_fail(&runner->budget, loop->forecast, loop->sequencer, runner->scheduled,
                         experiment_unit(loop->experiment), error);
}

bool runner_play(Runner *runner, GError **error)
{
    PlayLoop *loop = &runner->loop;

    if (!writer_start(loop->writer, error)) {
        return false;
    }
    play_loop_run(loop);
    return writer_finish(loop->writer, error) &&
           (!loop->answers_spoiled ||
            answer_check_discard(loop->answer_check, runner->store, error)) &&
           adjuster_store_coefficients(runner->store, error) && explain_ending(runner, error);
}

void runner_interrupt(Runner *runner)
{
    PlayLoop *loop = &runner->loop;
    g_autoptr(GError) reason =
        g_error_new_literal(MAGURE_ERROR, MAGURE_ERROR_INTERRUPTED, "interrupted");

    play_loop_stop(reason, loop);
    loop->interrupted = true;
    play_loop_proceed(loop);
}

void runner_abandon(Runner *runner)
{
    runner_interrupt(runner);
    caller_abandon(runner->loop.caller);
}

RunnerProgress runner_progress(const Runner *runner)
{
    const PlayLoop *loop = &runner->loop;

    return (RunnerProgress){
        .unit = experiment_unit(loop->experiment),
        .games = loop->sequencer->stored,
        .scheduled = runner->scheduled,
        .due = workload_total(loop->sequencer, runner->due_games, runner->options.estimates),
        .decisions = loop->decisions,
        .replayed = loop->replayed,
        .unreviewed = loop->reviewer != NULL ? review_pool_backlog(loop->reviews) : 0,
        .calls = caller_load(loop->caller),
        .dollars = runner->budget.charged,
        .dollars_to_finish = spending_cost_to_finish(loop->forecast, loop->sequencer),
    };
}

char *runner_standing(const Runner *runner)
{
    const Sequencer *sequencer = runner->loop.sequencer;

    return sequencer->probe_monitor != NULL ? probe_monitor_standing(sequencer->probe_monitor)
                                            : monitor_standing(sequencer->monitor);
}

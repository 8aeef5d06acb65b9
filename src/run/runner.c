#include "run/runner.h"

#include "analysis/verdicts/adjuster.h"
#include "base/error.h"
#include "probe/live.h"
#include "review/reviewer.h"
#include "run/admission.h"
#include "run/answer_check.h"
#include "run/spending.h"
#include "store/read_calls.h"

enum {
    BATCHES_PER_THREAD = 3,
    LARGEST_BATCH = 512,
    LONGEST_BACKLOG = 8, /* batches that wait for the writer */

    /* More open games than keep the services busy would only be at risk. */
    ENOUGH_WAITING_CALLS = 32,
};

static const double batch_seconds = 0.01;

struct Runner {
    Store *store;
    const Experiment *experiment;
    RunnerOptions options;
    Schedule *schedule;
    int64_t ruleset;
    int64_t last;       /* the id of the schedule's last game, or of a pilot's */
    int64_t *due_games; /* by table, up to that */
    int64_t scheduled;
    bool calls_models;
    int64_t decisions, replayed;

    Budget budget;
    Forecast *forecast;
    Sequencer *sequencer;
    Admission *admission;
    AnswerCheck *answer_check;
    Writer *writer;
    Caller *caller;
    Reviewer *reviewer;  /* NULL unless the run measures luck */
    LiveProbe *probe;    /* NULL unless it is one */
    ReviewPool *reviews; /* the one's or the other's, if it judges as it goes */

    GThreadPool *workers;
    GHashTable *waiting;  /* matches that have asked */
    GPtrArray *paused;    /* matches at tables that have stopped, perhaps only for now */
    int playing, storing; /* batches */
    int batch_size;

    int stopping; /* read by the workers */
    bool done, interrupted, answers_spoiled;
    GError *reason;
};

/* A batch on its way through a worker and then the writer. */
typedef struct {
    Runner *runner;
    Batch *batch;
} Job;

static void stop(const GError *reason, void *context)
{
    Runner *runner = context;

    if (!runner->stopping) {
        g_atomic_int_set(&runner->stopping, true);
        runner->reason = reason != NULL ? g_error_copy(reason) : NULL;
        caller_stop(runner->caller);
    }
}

static void start_batch(Runner *runner, Batch *batch)
{
    Job job = {runner, batch};

    runner->playing++;
    g_thread_pool_push(runner->workers, g_memdup2(&job, sizeof job), NULL);
}

static void start_games(Runner *runner)
{
    bool services_have_room = caller_load(runner->caller).waiting < ENOUGH_WAITING_CALLS;
    OpenTables open = {
        .of_bots = runner->storing < LONGEST_BACKLOG,
        .with_free_calls = services_have_room,
        .with_paid_calls = services_have_room && !caller_is_out_of_money(runner->caller),
    };
    NewGame game;

    while (!runner->stopping && runner->playing < BATCHES_PER_THREAD * runner->options.threads &&
           admission_next(runner->admission, open, &game)) {
        Batch *batch = batch_new(runner->experiment);

        do {
            g_array_append_val(batch->new_games, game);
        } while ((int)batch->new_games->len < runner->batch_size &&
                 admission_next(runner->admission, open, &game));
        start_batch(runner, batch);
    }
}

/* They may yet show that a player has to go on. */
static bool awaits_grades(const Runner *runner)
{
    return runner->probe != NULL && runner->reviews != NULL &&
           review_pool_backlog(runner->reviews) > 0;
}

/* Called after anything that may let more work start. */
static void proceed(void *context)
{
    Runner *runner = context;

    if (!runner->answers_spoiled && !awaits_grades(runner) &&
        sequencer_is_done(runner->sequencer, INT64_MAX)) {
        runner->done = true;
        stop(NULL, runner);
    }
    caller_dispatch(runner->caller);
    if (runner->reviews != NULL) {
        if ((runner->done && runner->experiment->stop != STOP_AT_END) || runner->interrupted) {
            review_pool_stop(runner->reviews);
        }
        review_pool_proceed(runner->reviews);
    }
    start_games(runner);
}

/* Takes the match, which waits for replies. */
static void ask_or_pause(Runner *runner, Match *match)
{
    const GameResult *game = match_result(match);

    if (sequencer_wants_block(runner->sequencer, game->table, game->block)) {
        forecast_open(runner->forecast, game->id, game->table);
        g_hash_table_add(runner->waiting, match);
        caller_ask(runner->caller, match);
    } else {
        forecast_pause(runner->forecast, game->id);
        g_ptr_array_add(runner->paused, match);
    }
}

/* Any game that is counted may give a table that has stopped a reason to go on. */
static void revisit_paused(Runner *runner)
{
    gsize count;
    g_autofree void **matches = g_ptr_array_steal(runner->paused, &count);

    for (gsize i = 0; i < count; i++) {
        ask_or_pause(runner, matches[i]);
    }
}

static void count_reviewed(const GameResult *result, void *context)
{
    sequencer_add_reviewed(((Runner *)context)->sequencer, result);
    revisit_paused(context);
    proceed(context);
}

static void note_finished(const GameResult *result, void *context)
{
    Runner *runner = context;

    sequencer_add_stored(runner->sequencer, result);
    forecast_close(runner->forecast, result->id);
    if (runner->reviewer != NULL) {
        reviewer_add(runner->reviewer, result, !result->reviewed);
    }
}

static void resume_match(Match *match, void *context)
{
    Runner *runner = context;
    Batch *batch = batch_new(runner->experiment);

    g_hash_table_steal(runner->waiting, match);
    batch->resumed = match;
    start_batch(runner, batch);
}

static bool write_batch(Store *store, void *data, GError **error)
{
    const Job *job = data;
    const Batch *batch = job->batch;
    bool written = true;

    for (guint i = 0; written && i < batch->decisions->len; i++) {
        written =
            store_add_decision(store, &g_array_index(batch->decisions, DecisionRow, i), error);
    }
    for (guint i = 0; written && i < batch->finished->len; i++) {
        const GameRow *row = batch->finished->pdata[i];

        written = (job->runner->probe != NULL
                       ? store_add_answer(store, row, error)
                       : store_add_game(store, row, job->runner->ruleset, NULL, error)) &&
                  (!job->runner->calls_models || store_clear_waiting(store, row->result.id, error));
    }
    return written;
}

static void batch_written(void *data, const GError *error)
{
    g_autofree Job *job = data;

    batch_free(job->batch);
    job->runner->storing--;
    if (error != NULL) {
        stop(error, job->runner);
    }
    proceed(job->runner);
}

static void fit_batch_size(Runner *runner, int games, double seconds)
{
    if (seconds < batch_seconds / 2 && games == runner->batch_size) {
        runner->batch_size = MIN(2 * runner->batch_size, LARGEST_BATCH);
    } else if (seconds > 2 * batch_seconds) {
        runner->batch_size = MAX(runner->batch_size / 2, 1);
    }
}

/* Paid games, and those to be reviewed, are stored as they finish. Bots' games, which cost nothing
 * to play again, are stored in order and only as they are needed. */
static void take_finished(Runner *runner, Batch *batch)
{
    gsize count;
    g_autofree void **rows = g_ptr_array_steal(batch->finished, &count);

    for (gsize i = 0; i < count; i++) {
        GameRow *row = rows[i];

        if (runner->options.estimates[row->result.table].decisions > 0 || runner->reviews != NULL) {
            note_finished(&row->result, runner);
            if (runner->probe != NULL) {
                live_probe_add(runner->probe, row);
            }
            g_ptr_array_add(batch->finished, row);
        } else {
            sequencer_withhold(runner->sequencer, row);
        }
    }
    if (count > 0) {
        sequencer_release(runner->sequencer, batch->finished);
    }
    if (!runner->calls_models && runner->reviews == NULL) {
        fit_batch_size(runner, (int)count, batch->seconds);
    }
}

/* Finished games are discarded only when the user is told why. */
static void check_answers(Runner *runner)
{
    g_autoptr(GError) reason = NULL;

    if (!runner->stopping && runner->answer_check != NULL &&
        !answer_check_passes(runner->answer_check, &reason)) {
        runner->answers_spoiled = true;
        stop(reason, runner);
    }
}

static void take_decisions(Runner *runner, Batch *batch)
{
    for (guint i = 0; i < batch->decisions->len; i++) {
        const DecisionRow *row = &g_array_index(batch->decisions, DecisionRow, i);

        runner->decisions += !row->replayed;
        runner->replayed += row->replayed;
        if (runner->answer_check != NULL) {
            answer_check_add(runner->answer_check, row);
        }
    }
    check_answers(runner);
}

static gboolean batch_played(void *data)
{
    Job *job = data;
    Runner *runner = job->runner;
    Batch *batch = job->batch;
    bool any_finished = batch->finished->len > 0;

    take_finished(runner, batch);
    take_decisions(runner, batch);
    if (batch->error != NULL) {
        stop(batch->error, runner);
    }
    while (batch->waiting->len > 0) {
        ask_or_pause(runner, g_ptr_array_steal_index(batch->waiting, 0));
    }
    if (any_finished) {
        revisit_paused(runner);
    }
    runner->playing--;
    runner->storing++;
    writer_submit(runner->writer, WRITE_SOON, write_batch, batch_written, job);
    proceed(runner);
    return G_SOURCE_REMOVE;
}

static void play_batch(void *data, void *context)
{
    Job *job = data;

    batch_play(job->batch, &((Runner *)context)->stopping);
    g_idle_add_full(G_PRIORITY_DEFAULT, batch_played, job, NULL);
}

static void plan_games(Runner *runner)
{
    g_autofree int64_t *games =
        workload_count_games(runner->sequencer, schedule_game_count(runner->schedule));

    for (int table = 0; table < runner->sequencer->table_count; table++) {
        runner->scheduled += games[table];
        runner->calls_models |= runner->options.estimates[table].decisions > 0;
        forecast_plan(runner->forecast, table, games[table]);
    }
    runner->due_games = runner->options.pause_after > 0
                            ? workload_count_games(runner->sequencer, runner->last)
                            : g_steal_pointer(&games);
}

static bool open_probe(Runner *runner, GError **error)
{
    const RunnerOptions *options = &runner->options;
    ReviewOptions grading = {options->threads, options->rollouts, options->exact_from};
    LiveProbe *probe = live_probe_new(runner->store, runner->writer, &grading,
                                      (GraderListener){runner, proceed, stop}, error);

    if (probe != NULL) {
        runner->probe = probe;
        runner->reviews = probe->grader != NULL ? grader_pool(probe->grader) : NULL;
        runner->sequencer->probe_monitor = probe->monitor;
    }
    return probe != NULL;
}

static bool read_progress(Runner *runner, int64_t *last_call_id, GError **error)
{
    Store *store = runner->store;

    return store_read_last_call_id(store, last_call_id, error) &&
           spending_read(store, runner->schedule, &runner->budget, runner->forecast, error) &&
           (!store_is_probe(store) || open_probe(runner, error)) &&
           store_each_finished(store, note_finished, runner, error) &&
           (runner->options.anyway ||
            (runner->answer_check = answer_check_new(store, error)) != NULL) &&
           (runner->ruleset = store_ruleset(store, runner->experiment->rules, error)) >= 0;
}

Runner *runner_new(Store *store, const RunnerOptions *options, GError **error)
{
    g_autoptr(Runner) runner = g_new0(Runner, 1);
    const Experiment *experiment = store_experiment(store);
    int block_size = experiment_block_size(experiment);
    int64_t pause = (options->pause_after + block_size - 1L) / block_size * block_size;
    int64_t last_call_id = 0;

    runner->store = store;
    runner->experiment = experiment;
    runner->options = *options;
    runner->schedule = schedule_new(store->revisions);
    runner->budget.cap = options->budget;
    runner->forecast = forecast_new(options->estimates, (int)experiment->tables->len, block_size);
    runner->sequencer = sequencer_new(store, runner->schedule, options->shard);
    runner->last = MIN(schedule_game_count(runner->schedule), pause > 0 ? pause : INT64_MAX);
    runner->paused = g_ptr_array_new_with_free_func((GDestroyNotify)match_free);
    runner->waiting = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)match_free, NULL);
    runner->batch_size = 1;
    runner->writer = writer_new(store);
    if (runner->sequencer->awaits_reviews) {
        runner->reviewer = reviewer_new(
            store, runner->writer, &(ReviewOptions){.threads = options->threads, .yields = true},
            (ReviewListener){runner, count_reviewed, stop});
        runner->reviews = reviewer_pool(runner->reviewer);
    }
    plan_games(runner);

    g_autoptr(GArray) longest_replies = store_read_longest_replies(store, error);
    GHashTable *histories = longest_replies != NULL && read_progress(runner, &last_call_id, error)
                                ? store_read_histories(store, error)
                                : NULL;
    if (histories == NULL) {
        return NULL;
    }
    runner->admission =
        admission_new(&(AdmissionSetup){runner->sequencer, runner->forecast, &runner->budget,
                                        options->estimates, histories, runner->last});
    runner->caller = caller_new(&(CallerSetup){
        experiment, runner->writer, &runner->budget, runner->forecast, last_call_id,
        longest_replies, options->patience, options->anyway, runner, resume_match, stop, proceed});
    return g_steal_pointer(&runner);
}

void runner_free(Runner *runner)
{
    g_clear_pointer(&runner->caller, caller_free);
    g_clear_pointer(&runner->reviewer, reviewer_free);
    g_clear_pointer(&runner->probe, live_probe_free);
    g_clear_pointer(&runner->writer, writer_free);
    g_hash_table_unref(runner->waiting);
    g_clear_pointer(&runner->answer_check, answer_check_free);
    g_clear_pointer(&runner->admission, admission_free);
    g_ptr_array_unref(runner->paused);
    g_free(runner->due_games);
    sequencer_free(runner->sequencer);
    forecast_free(runner->forecast);
    schedule_free(runner->schedule);
    g_clear_error(&runner->reason);
    g_free(runner);
}

static bool is_busy(const Runner *runner)
{
    CallerLoad calls = caller_load(runner->caller);

    return runner->playing + runner->storing + calls.in_flight + calls.waiting > 0 ||
           (runner->reviews != NULL && review_pool_is_busy(runner->reviews));
}

static bool explain_ending(Runner *runner, GError **error)
{
    if (runner->done) {
        return true;
    }
    if (runner->reason != NULL) {
        g_propagate_error(error, g_steal_pointer(&runner->reason));
        return false;
    }
    if (caller_rejection(runner->caller) != NULL) {
        g_propagate_error(error, g_error_copy(caller_rejection(runner->caller)));
        return false;
    }
    if (sequencer_is_done(runner->sequencer, runner->last)) {
        return fail_with(error, MAGURE_ERROR_STOPPED,
                         "paused after %lld of %lld %s, as --pause-after asks",
                         (long long)runner->sequencer->stored, (long long)runner->scheduled,
                         experiment_unit(runner->experiment));
    }
    return spending_fail(&runner->budget, runner->forecast, runner->sequencer, runner->scheduled,
                         experiment_unit(runner->experiment), error);
}

bool runner_play(Runner *runner, GError **error)
{
    if (!writer_start(runner->writer, error)) {
        return false;
    }
    runner->workers = g_thread_pool_new(play_batch, runner, runner->options.threads, FALSE, NULL);
    if (!sequencer_is_done(runner->sequencer, INT64_MAX)) {
        check_answers(runner);
    }
    proceed(runner);
    while (is_busy(runner)) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_thread_pool_free(runner->workers, FALSE, TRUE);
    return writer_finish(runner->writer, error) &&
           (!runner->answers_spoiled ||
            answer_check_discard(runner->answer_check, runner->store, error)) &&
           adjuster_store_coefficients(runner->store, error) && explain_ending(runner, error);
}

void runner_interrupt(Runner *runner)
{
    g_autoptr(GError) reason =
        g_error_new_literal(MAGURE_ERROR, MAGURE_ERROR_INTERRUPTED, "interrupted");

    stop(reason, runner);
    runner->interrupted = true;
    proceed(runner);
}

void runner_abandon(Runner *runner)
{
    runner_interrupt(runner);
    caller_abandon(runner->caller);
}

RunnerProgress runner_progress(const Runner *runner)
{
    return (RunnerProgress){
        .unit = experiment_unit(runner->experiment),
        .games = runner->sequencer->stored,
        .scheduled = runner->scheduled,
        .due = workload_total(runner->sequencer, runner->due_games, runner->options.estimates),
        .decisions = runner->decisions,
        .replayed = runner->replayed,
        .unreviewed = runner->reviewer != NULL ? review_pool_backlog(runner->reviews) : 0,
        .calls = caller_load(runner->caller),
        .dollars = runner->budget.charged,
        .dollars_to_finish = spending_cost_to_finish(runner->forecast, runner->sequencer),
    };
}

char *runner_standing(const Runner *runner)
{
    const Sequencer *sequencer = runner->sequencer;

    return sequencer->probe_monitor != NULL ? probe_monitor_standing(sequencer->probe_monitor)
                                            : monitor_standing(sequencer->monitor);
}

#include "run/runner.h"

#include "base/error.h"
#include "review/reviewer.h"
#include "run/admission.h"
#include "run/answer_check.h"
#include "store/read_calls.h"
#include "store/totals.h"

enum {
    BATCHES_PER_THREAD = 3,
    LARGEST_BATCH = 512,
    LONGEST_BACKLOG = 8, /* batches that wait for the writer */
    ENOUGH_WAITING_CALLS =
        32, /* more open games than keep the services busy would only be at risk */
};

static const double batch_seconds = 0.01;

struct Runner {
    Store *store;
    const Experiment *experiment;
    RunnerOptions options;
    Schedule *schedule;
    int64_t ruleset;
    Workload planned, due;
    int64_t decisions, replayed;

    Budget budget;
    Forecast *forecast;
    Sequencer *sequencer;
    Admission admission;
    AnswerCheck *answer_check;
    Writer *writer;
    Caller *caller;
    Reviewer *reviewer; /* NULL unless the run measures luck */

    GThreadPool *workers;
    GHashTable *waiting;  /* matches */
    int playing, storing; /* batches */
    int batch_size;

    int stopping; /* read by the workers */
    int interrupts;
    GError *reason;
};

/* A batch on its way through a worker and then the writer. */
typedef struct {
    Runner *runner;
    Batch *batch;
} Job;

static bool calls_models(const Runner *runner)
{
    return runner->planned.decisions > 0;
}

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

static bool wants_more_games(const Runner *runner)
{
    return !runner->stopping && runner->playing < BATCHES_PER_THREAD * runner->options.threads &&
           (calls_models(runner) || runner->storing < LONGEST_BACKLOG) &&
           (caller_load(runner->caller).waiting < ENOUGH_WAITING_CALLS ||
            admission_is_within_block(&runner->admission));
}

static void start_games(Runner *runner)
{
    NewGame game;

    while (wants_more_games(runner) && admission_next(&runner->admission, &game)) {
        Batch *batch = batch_new(runner->experiment);

        do {
            g_array_append_val(batch->new_games, game);
        } while ((int)batch->new_games->len < runner->batch_size &&
                 admission_next(&runner->admission, &game));
        start_batch(runner, batch);
    }
}

/* Called after anything that may let more work start. */
static void proceed(void *context)
{
    Runner *runner = context;

    if (sequencer_decided(runner->sequencer) || !caller_dispatch(runner->caller)) {
        stop(NULL, runner);
    }
    if (runner->reviewer != NULL) {
        if (sequencer_decided(runner->sequencer) || runner->interrupts > 0) {
            reviewer_stop(runner->reviewer);
        }
        reviewer_proceed(runner->reviewer);
    }
    start_games(runner);
}

static void count_reviewed(const GameResult *result, void *context)
{
    sequencer_add_reviewed(((Runner *)context)->sequencer, result);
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

        written = store_add_game(store, row, job->runner->ruleset, NULL, error) &&
                  (!calls_models(job->runner) || store_clear_waiting(store, row->result.id, error));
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

/* Paid games, and those to be reviewed, are stored as they finish. Bots' games, which cost nothing
 * to play again, are stored in order: the file then has no gaps, and packs tightly. */
static void take_finished(Runner *runner, Batch *batch)
{
    if (calls_models(runner) || runner->reviewer != NULL) {
        for (guint i = 0; i < batch->finished->len; i++) {
            note_finished(&((const GameRow *)batch->finished->pdata[i])->result, runner);
        }
        return;
    }

    gsize count;
    g_autofree void **rows = g_ptr_array_steal(batch->finished, &count);
    for (gsize i = 0; i < count; i++) {
        sequencer_add_in_turn(runner->sequencer, rows[i], batch->finished);
    }
    if (batch->seconds < batch_seconds / 2 && (int)count == runner->batch_size) {
        runner->batch_size = MIN(2 * runner->batch_size, LARGEST_BATCH);
    } else if (batch->seconds > 2 * batch_seconds) {
        runner->batch_size = MAX(runner->batch_size / 2, 1);
    }
}

static void take_decisions(Runner *runner, Batch *batch)
{
    for (guint i = 0; i < batch->decisions->len; i++) {
        const DecisionRow *row = &g_array_index(batch->decisions, DecisionRow, i);

        runner->decisions += !row->replayed;
        runner->replayed += row->replayed;
        if (runner->answer_check != NULL && batch->error == NULL) {
            answer_check_add(runner->answer_check, row, &batch->error);
        }
    }
}

static gboolean batch_played(void *data)
{
    Job *job = data;
    Runner *runner = job->runner;
    Batch *batch = job->batch;

    take_finished(runner, batch);
    take_decisions(runner, batch);
    if (batch->error != NULL) {
        stop(batch->error, runner);
    }
    while (batch->waiting->len > 0) {
        Match *match = g_ptr_array_steal_index(batch->waiting, 0);

        g_hash_table_add(runner->waiting, match);
        caller_ask(runner->caller, match);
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

static void add_games(Workload *workload, int games, const GameEstimate *estimate)
{
    workload->games += games;
    workload->decisions += games * estimate->decisions;
}

static void plan_games(Runner *runner)
{
    int block_size = runner->admission.block_size;

    for (int64_t id = 1; id <= schedule_game_count(runner->schedule); id += block_size) {
        ScheduledGame scheduled = schedule_scheduled_game(runner->schedule, id);

        if (shard_holds(runner->options.shard, &scheduled)) {
            const GameEstimate *estimate = &runner->options.estimates[scheduled.table];

            add_games(&runner->planned, block_size, estimate);
            add_games(&runner->due, id <= runner->admission.last ? block_size : 0, estimate);
            forecast_plan(runner->forecast, scheduled.table, block_size);
        }
    }
}

static bool read_charges(Runner *runner, GError **error)
{
    g_autoptr(GArray) charges = store_read_charges(runner->store, error);

    for (guint i = 0; charges != NULL && i < charges->len; i++) {
        GameCharge charge = g_array_index(charges, GameCharge, i);

        runner->budget.charged += charge.dollars;
        forecast_open(runner->forecast, charge.game,
                      schedule_scheduled_game(runner->schedule, charge.game).table);
        forecast_charge(runner->forecast, charge.game, charge.dollars, charge.decisions);
    }
    return charges != NULL;
}

static bool read_progress(Runner *runner, int64_t *last_call_id, GError **error)
{
    Store *store = runner->store;

    return store_read_last_call_id(store, last_call_id, error) && read_charges(runner, error) &&
           store_each_result(store, 1, note_finished, runner, error) &&
           (runner->admission.histories = store_read_histories(store, error)) != NULL &&
           (!runner->options.screens_answers ||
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
    runner->admission = (Admission){
        .sequencer = runner->sequencer,
        .forecast = runner->forecast,
        .budget = &runner->budget,
        .block_size = block_size,
        .table_count = (int)experiment->tables->len,
        .last = MIN(schedule_game_count(runner->schedule), pause > 0 ? pause : INT64_MAX),
        .next = 1,
    };
    runner->waiting = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)match_free, NULL);
    runner->batch_size = 1;
    runner->writer = writer_new(store);
    if (runner->sequencer->awaits_reviews) {
        runner->reviewer = reviewer_new(
            store, runner->writer, &(ReviewOptions){.threads = options->threads, .yields = true},
            (ReviewListener){runner, count_reviewed, stop});
    }
    plan_games(runner);
    if (!read_progress(runner, &last_call_id, error)) {
        return NULL;
    }
    runner->caller = caller_new(&(CallerSetup){experiment, runner->writer, &runner->budget,
                                               runner->forecast, last_call_id, options->patience,
                                               runner, resume_match, stop, proceed});
    return g_steal_pointer(&runner);
}

void runner_free(Runner *runner)
{
    g_clear_pointer(&runner->caller, caller_free);
    g_clear_pointer(&runner->reviewer, reviewer_free);
    g_clear_pointer(&runner->writer, writer_free);
    g_hash_table_unref(runner->waiting);
    g_clear_pointer(&runner->answer_check, answer_check_free);
    g_clear_pointer(&runner->admission.histories, g_hash_table_unref);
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
           (runner->reviewer != NULL && reviewer_is_busy(runner->reviewer));
}

static bool explain_ending(Runner *runner, GError **error)
{
    const Sequencer *sequencer = runner->sequencer;

    if (sequencer->next > schedule_game_count(runner->schedule) || sequencer_decided(sequencer)) {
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
    if (sequencer->next > runner->admission.last) {
        return fail_with(error, MAGURE_ERROR_STOPPED,
                         "paused after %lld of %lld %s, as --pause-after asks",
                         (long long)sequencer->stored, (long long)runner->planned.games,
                         experiment_unit(runner->experiment));
    }

    double more = forecast_cost_to_finish(runner->forecast);
    return fail_with(error, MAGURE_ERROR_STOPPED,
                     "the budget of $%.4g pays for no more: $%.4g went on %lld of %lld %s, and "
                     "the cost to finish is about $%.3g more; raise the budget",
                     runner->budget.cap, runner->budget.charged, (long long)sequencer->stored,
                     (long long)runner->planned.games, experiment_unit(runner->experiment), more);
}

bool runner_play(Runner *runner, GError **error)
{
    if (!writer_start(runner->writer, error)) {
        return false;
    }
    runner->workers = g_thread_pool_new(play_batch, runner, runner->options.threads, FALSE, NULL);
    proceed(runner);
    while (is_busy(runner)) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_thread_pool_free(runner->workers, FALSE, TRUE);
    return writer_finish(runner->writer, error) && explain_ending(runner, error);
}

void runner_interrupt(Runner *runner)
{
    g_autoptr(GError) reason =
        g_error_new_literal(MAGURE_ERROR, MAGURE_ERROR_INTERRUPTED, "interrupted");

    stop(reason, runner);
    if (++runner->interrupts > 1) {
        caller_abandon(runner->caller);
    }
    proceed(runner);
}

RunnerProgress runner_progress(const Runner *runner)
{
    return (RunnerProgress){
        .unit = experiment_unit(runner->experiment),
        .games = runner->sequencer->stored,
        .planned = runner->planned,
        .due = runner->due,
        .decisions = runner->decisions,
        .replayed = runner->replayed,
        .unreviewed = runner->reviewer != NULL ? reviewer_backlog(runner->reviewer) : 0,
        .calls = caller_load(runner->caller),
        .dollars = runner->budget.charged,
        .dollars_to_finish = forecast_cost_to_finish(runner->forecast),
    };
}

char *runner_standing(const Runner *runner)
{
    return monitor_standing(runner->sequencer->monitor);
}

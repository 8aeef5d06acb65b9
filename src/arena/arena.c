#include "arena/arena.h"

#include "arena/admission.h"
#include "arena/reviewer.h"
#include "arena/screening.h"
#include "base/error.h"
#include "store/sql.h"

enum {
    BATCHES_PER_THREAD = 3,
    LARGEST_BATCH = 512,
    LONGEST_BACKLOG = 8, /* batches that wait for the writer */
    ENOUGH_WAITING_CALLS =
        32, /* more open games than keep the services busy would only be at risk */
};

static const double batch_seconds = 0.01;

struct Arena {
    Store *store;
    const Experiment *experiment;
    ArenaOptions options;
    Schedule *schedule;
    int64_t ruleset;
    Workload planned, due;
    int64_t decisions, replayed;

    Budget budget;
    Forecast *forecast;
    Sequencer *sequencer;
    Admission admission;
    Screening *screening;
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
    Arena *arena;
    Batch *batch;
} Job;

static bool calls_models(const Arena *arena)
{
    return arena->planned.decisions > 0;
}

static void stop(const GError *reason, void *context)
{
    Arena *arena = context;

    if (!arena->stopping) {
        g_atomic_int_set(&arena->stopping, true);
        arena->reason = reason != NULL ? g_error_copy(reason) : NULL;
        caller_stop(arena->caller);
    }
}

static void start_batch(Arena *arena, Batch *batch)
{
    Job job = {arena, batch};

    arena->playing++;
    g_thread_pool_push(arena->workers, g_memdup2(&job, sizeof job), NULL);
}

static bool wants_more_games(const Arena *arena)
{
    return !arena->stopping && arena->playing < BATCHES_PER_THREAD * arena->options.threads &&
           (calls_models(arena) || arena->storing < LONGEST_BACKLOG) &&
           (caller_load(arena->caller).waiting < ENOUGH_WAITING_CALLS ||
            admission_is_within_block(&arena->admission));
}

static void start_games(Arena *arena)
{
    NewGame game;

    while (wants_more_games(arena) && admission_next(&arena->admission, &game)) {
        Batch *batch = batch_new(arena->experiment);

        do {
            g_array_append_val(batch->new_games, game);
        } while ((int)batch->new_games->len < arena->batch_size &&
                 admission_next(&arena->admission, &game));
        start_batch(arena, batch);
    }
}

/* Called after anything that may let more work start. */
static void proceed(void *context)
{
    Arena *arena = context;

    if (sequencer_decided(arena->sequencer) || !caller_dispatch(arena->caller)) {
        stop(NULL, arena);
    }
    if (arena->reviewer != NULL) {
        if (sequencer_decided(arena->sequencer) || arena->interrupts > 0) {
            reviewer_stop(arena->reviewer);
        }
        reviewer_proceed(arena->reviewer);
    }
    start_games(arena);
}

static void count_reviewed(const GameResult *result, void *context)
{
    sequencer_add_reviewed(((Arena *)context)->sequencer, result);
    proceed(context);
}

static void note_finished(const GameResult *result, void *context)
{
    Arena *arena = context;

    sequencer_add_stored(arena->sequencer, result);
    forecast_close(arena->forecast, result->id);
    if (arena->reviewer != NULL) {
        reviewer_add(arena->reviewer, result, !result->reviewed);
    }
}

static void resume_match(Match *match, void *context)
{
    Arena *arena = context;
    Batch *batch = batch_new(arena->experiment);

    g_hash_table_steal(arena->waiting, match);
    batch->resumed = match;
    start_batch(arena, batch);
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

        written = store_add_game(store, row, job->arena->ruleset, NULL, error) &&
                  (!calls_models(job->arena) || store_clear_waiting(store, row->result.id, error));
    }
    return written;
}

static void batch_written(void *data, const GError *error)
{
    g_autofree Job *job = data;

    batch_free(job->batch);
    job->arena->storing--;
    if (error != NULL) {
        stop(error, job->arena);
    }
    proceed(job->arena);
}

/* Paid games, and those to be reviewed, are stored as they finish. Bots' games, which cost nothing
 * to play again, are stored in order: the file then has no gaps, and packs tightly. */
static void take_finished(Arena *arena, Batch *batch)
{
    if (calls_models(arena) || arena->reviewer != NULL) {
        for (guint i = 0; i < batch->finished->len; i++) {
            note_finished(&((const GameRow *)batch->finished->pdata[i])->result, arena);
        }
        return;
    }

    gsize count;
    g_autofree void **rows = g_ptr_array_steal(batch->finished, &count);
    for (gsize i = 0; i < count; i++) {
        sequencer_add_in_turn(arena->sequencer, rows[i], batch->finished);
    }
    if (batch->seconds < batch_seconds / 2 && (int)count == arena->batch_size) {
        arena->batch_size = MIN(2 * arena->batch_size, LARGEST_BATCH);
    } else if (batch->seconds > 2 * batch_seconds) {
        arena->batch_size = MAX(arena->batch_size / 2, 1);
    }
}

static void take_decisions(Arena *arena, Batch *batch)
{
    for (guint i = 0; i < batch->decisions->len; i++) {
        const DecisionRow *row = &g_array_index(batch->decisions, DecisionRow, i);

        arena->decisions += !row->replayed;
        arena->replayed += row->replayed;
        if (arena->screening != NULL && batch->error == NULL) {
            screening_add(arena->screening, row, &batch->error);
        }
    }
}

static gboolean batch_played(void *data)
{
    Job *job = data;
    Arena *arena = job->arena;
    Batch *batch = job->batch;

    take_finished(arena, batch);
    take_decisions(arena, batch);
    if (batch->error != NULL) {
        stop(batch->error, arena);
    }
    while (batch->waiting->len > 0) {
        Match *match = g_ptr_array_steal_index(batch->waiting, 0);

        g_hash_table_add(arena->waiting, match);
        caller_ask(arena->caller, match);
    }
    arena->playing--;
    arena->storing++;
    writer_submit(arena->writer, WRITE_SOON, write_batch, batch_written, job);
    proceed(arena);
    return G_SOURCE_REMOVE;
}

static void play_batch(void *data, void *context)
{
    Job *job = data;

    batch_play(job->batch, &((Arena *)context)->stopping);
    g_idle_add_full(G_PRIORITY_DEFAULT, batch_played, job, NULL);
}

static void add_games(Workload *workload, int games, const GameEstimate *estimate)
{
    workload->games += games;
    workload->decisions += games * estimate->decisions;
}

static void plan_games(Arena *arena)
{
    int block_size = arena->admission.block_size;

    for (int64_t id = 1; id <= schedule_game_count(arena->schedule); id += block_size) {
        Fixture fixture = schedule_fixture(arena->schedule, id);

        if (shard_holds(arena->options.shard, &fixture)) {
            const GameEstimate *estimate = &arena->options.estimates[fixture.table];

            add_games(&arena->planned, block_size, estimate);
            add_games(&arena->due, id <= arena->admission.last ? block_size : 0, estimate);
            forecast_plan(arena->forecast, fixture.table, block_size);
        }
    }
}

static bool read_spending(sqlite3_stmt *row, void *context, GError **error)
{
    Arena *arena = context;
    int64_t id = sqlite3_column_int64(row, 0);
    double dollars = sqlite3_column_double(row, 1);

    if (id < 1 || id > schedule_game_count(arena->schedule)) {
        return sql_fail_damaged(arena->store, "a call belongs to no game", error);
    }
    arena->budget.charged += dollars;
    forecast_open(arena->forecast, id, schedule_fixture(arena->schedule, id).table);
    forecast_charge(arena->forecast, id, dollars, sqlite3_column_int(row, 2));
    return true;
}

static bool read_progress(Arena *arena, int64_t *last_call_id, GError **error)
{
    Store *store = arena->store;

    return sql_each(store, sql_keep_integer, last_call_id, error, "SELECT max(id) FROM calls",
                    "") &&
           sql_each(store, read_spending, arena, error,
                    "SELECT game, total(coalesce(cost_usd, reserved_usd)), total(used AND step = 0)"
                    " FROM calls LEFT JOIN outcomes ON call = id GROUP BY game",
                    "") &&
           store_each_result(store, 1, note_finished, arena, error) &&
           (arena->admission.histories = store_read_histories(store, error)) != NULL &&
           (!arena->options.screens_answers ||
            (arena->screening = screening_new(store, error)) != NULL) &&
           (arena->ruleset = store_ruleset(store, arena->experiment->rules, error)) >= 0;
}

Arena *arena_new(Store *store, const ArenaOptions *options, GError **error)
{
    g_autoptr(Arena) arena = g_new0(Arena, 1);
    const Experiment *experiment = store_experiment(store);
    int block_size = experiment_block_size(experiment);
    int64_t pause = (options->pause_after + block_size - 1L) / block_size * block_size;
    int64_t last_call_id = 0;

    arena->store = store;
    arena->experiment = experiment;
    arena->options = *options;
    arena->schedule = schedule_new(store->revisions);
    arena->budget.cap = options->budget;
    arena->forecast = forecast_new(options->estimates, (int)experiment->tables->len, block_size);
    arena->sequencer = sequencer_new(store, arena->schedule, options->shard);
    arena->admission = (Admission){
        .sequencer = arena->sequencer,
        .forecast = arena->forecast,
        .budget = &arena->budget,
        .block_size = block_size,
        .table_count = (int)experiment->tables->len,
        .last = MIN(schedule_game_count(arena->schedule), pause > 0 ? pause : INT64_MAX),
        .next = 1,
    };
    arena->waiting = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)match_free, NULL);
    arena->batch_size = 1;
    arena->writer = writer_new(store);
    if (arena->sequencer->awaits_reviews) {
        arena->reviewer = reviewer_new(
            store, arena->writer, &(ReviewOptions){.threads = options->threads, .yields = true},
            (ReviewListener){arena, count_reviewed, stop});
    }
    plan_games(arena);
    if (!read_progress(arena, &last_call_id, error)) {
        return NULL;
    }
    arena->caller = caller_new(&(CallerSetup){experiment, arena->writer, &arena->budget,
                                              arena->forecast, last_call_id, options->patience,
                                              arena, resume_match, stop, proceed});
    return g_steal_pointer(&arena);
}

void arena_free(Arena *arena)
{
    g_clear_pointer(&arena->caller, caller_free);
    g_clear_pointer(&arena->reviewer, reviewer_free);
    g_clear_pointer(&arena->writer, writer_free);
    g_hash_table_unref(arena->waiting);
    g_clear_pointer(&arena->screening, screening_free);
    g_clear_pointer(&arena->admission.histories, g_hash_table_unref);
    sequencer_free(arena->sequencer);
    forecast_free(arena->forecast);
    schedule_free(arena->schedule);
    g_clear_error(&arena->reason);
    g_free(arena);
}

static bool is_busy(const Arena *arena)
{
    CallerLoad calls = caller_load(arena->caller);

    return arena->playing + arena->storing + calls.in_flight + calls.waiting > 0 ||
           (arena->reviewer != NULL && reviewer_is_busy(arena->reviewer));
}

static bool explain_ending(Arena *arena, GError **error)
{
    const Sequencer *sequencer = arena->sequencer;

    if (sequencer->next > schedule_game_count(arena->schedule) || sequencer_decided(sequencer)) {
        return true;
    }
    if (arena->reason != NULL) {
        g_propagate_error(error, g_steal_pointer(&arena->reason));
        return false;
    }
    if (caller_rejection(arena->caller) != NULL) {
        g_propagate_error(error, g_error_copy(caller_rejection(arena->caller)));
        return false;
    }
    if (sequencer->next > arena->admission.last) {
        return fail_with(error, MAGURE_ERROR_STOPPED,
                         "paused after %lld of %lld %s, as --pause-after asks",
                         (long long)sequencer->stored, (long long)arena->planned.games,
                         experiment_unit(arena->experiment));
    }

    double more = forecast_cost_to_finish(arena->forecast);
    return fail_with(error, MAGURE_ERROR_STOPPED,
                     "the budget of $%.4g pays for no more: $%.4g went on %lld of %lld %s, and "
                     "the cost to finish is about $%.3g more; raise the budget",
                     arena->budget.cap, arena->budget.charged, (long long)sequencer->stored,
                     (long long)arena->planned.games, experiment_unit(arena->experiment), more);
}

bool arena_play(Arena *arena, GError **error)
{
    if (!writer_start(arena->writer, error)) {
        return false;
    }
    arena->workers = g_thread_pool_new(play_batch, arena, arena->options.threads, FALSE, NULL);
    proceed(arena);
    while (is_busy(arena)) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_thread_pool_free(arena->workers, FALSE, TRUE);
    return writer_finish(arena->writer, error) && explain_ending(arena, error);
}

void arena_interrupt(Arena *arena)
{
    g_autoptr(GError) reason =
        g_error_new_literal(MAGURE_ERROR, MAGURE_ERROR_INTERRUPTED, "interrupted");

    stop(reason, arena);
    if (++arena->interrupts > 1) {
        caller_abandon(arena->caller);
    }
    proceed(arena);
}

ArenaProgress arena_progress(const Arena *arena)
{
    return (ArenaProgress){
        .unit = experiment_unit(arena->experiment),
        .games = arena->sequencer->stored,
        .planned = arena->planned,
        .due = arena->due,
        .decisions = arena->decisions,
        .replayed = arena->replayed,
        .unreviewed = arena->reviewer != NULL ? reviewer_backlog(arena->reviewer) : 0,
        .calls = caller_load(arena->caller),
        .dollars = arena->budget.charged,
        .dollars_to_finish = forecast_cost_to_finish(arena->forecast),
    };
}

char *arena_standing(const Arena *arena)
{
    return monitor_standing(arena->sequencer->monitor);
}

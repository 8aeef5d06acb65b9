#include "run/play_loop.h"

enum {
    BATCHES_PER_THREAD = 3,
    LARGEST_BATCH = 512,
    LONGEST_BACKLOG = 8, /* batches that wait for the writer */

    /* More open games than keep the services busy would only be at risk. */
    ENOUGH_WAITING_CALLS = 32,
};

static const double batch_seconds = 0.01;

/* A batch on its way through a worker and then the writer. */
typedef struct {
    PlayLoop *loop;
    Batch *batch;
} Job;

void play_loop_stop(const GError *reason, void *context)
{
    PlayLoop *loop = context;

    if (!loop->stopping) {
        g_atomic_int_set(&loop->stopping, true);
        loop->reason = reason != NULL ? g_error_copy(reason) : NULL;
        caller_stop(loop->caller);
    }
}

static void start_batch(PlayLoop *loop, Batch *batch)
{
    Job job = {loop, batch};

    loop->playing++;
    g_thread_pool_push(loop->workers, g_memdup2(&job, sizeof job), NULL);
}

static void start_games(PlayLoop *loop)
{
    bool services_have_room = caller_load(loop->caller).waiting < ENOUGH_WAITING_CALLS;
    OpenTables open = {
        .of_bots = loop->storing < LONGEST_BACKLOG,
        .with_free_calls = services_have_room,
        .with_paid_calls = services_have_room && !caller_is_out_of_money(loop->caller),
    };
    NewGame game;

    while (!loop->stopping && loop->playing < BATCHES_PER_THREAD * loop->threads &&
           admission_next(loop->admission, open, &game)) {
        Batch *batch = batch_new(loop->experiment);

        do {
            g_array_append_val(batch->new_games, game);
        } while ((int)batch->new_games->len < loop->batch_size &&
                 admission_next(loop->admission, open, &game));
        start_batch(loop, batch);
    }
}

/* They may yet show that a player has to go on. */
static bool awaits_grades(const PlayLoop *loop)
{
    return loop->probe != NULL && loop->reviews != NULL && review_pool_backlog(loop->reviews) > 0;
}

void play_loop_proceed(void *context)
{
    PlayLoop *loop = context;

    if (!loop->answers_spoiled && !awaits_grades(loop) &&
        sequencer_is_done(loop->sequencer, INT64_MAX)) {
        loop->done = true;
        play_loop_stop(NULL, loop);
    }
    caller_dispatch(loop->caller);
    if (loop->reviews != NULL) {
        bool decided = loop->done && loop->experiment->stop != STOP_AT_END;

        if (loop->interrupted || (decided && loop->reviewer == NULL)) {
            review_pool_stop(loop->reviews);
        } else if (decided) {
            reviewer_stop_measuring_luck(loop->reviewer);
        }
        review_pool_proceed(loop->reviews);
    }
    start_games(loop);
}

/* Takes the match, which waits for replies. */
static void ask_or_pause(PlayLoop *loop, Match *match)
{
    const GameResult *game = match_result(match);

    if (sequencer_wants_block(loop->sequencer, game->table, game->block)) {
        forecast_open(loop->forecast, game->id, game->table);
        g_hash_table_add(loop->waiting, match);
        caller_ask(loop->caller, match);
    } else {
        forecast_pause(loop->forecast, game->id);
        g_ptr_array_add(loop->paused, match);
    }
}

/* Any game that is counted may give a table that has stopped a reason to go on. */
static void revisit_paused(PlayLoop *loop)
{
    gsize count;
    g_autofree void **matches = g_ptr_array_steal(loop->paused, &count);

    for (gsize i = 0; i < count; i++) {
        ask_or_pause(loop, matches[i]);
    }
}

void play_loop_add_reviewed(const GameResult *result, void *context)
{
    sequencer_add_reviewed(((PlayLoop *)context)->sequencer, result);
    revisit_paused(context);
    play_loop_proceed(context);
}

void play_loop_add_finished(const GameResult *result, void *context)
{
    PlayLoop *loop = context;

    sequencer_add_stored(loop->sequencer, result);
    forecast_close(loop->forecast, result->id);
    if (loop->reviewer != NULL) {
        reviewer_add(loop->reviewer, result, !result->reviewed);
    }
}

void play_loop_resume(Match *match, void *context)
{
    PlayLoop *loop = context;
    Batch *batch = batch_new(loop->experiment);

    g_hash_table_steal(loop->waiting, match);
    batch->resumed = match;
    start_batch(loop, batch);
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

        written = (job->loop->probe != NULL
                       ? store_add_answer(store, row, error)
                       : store_add_game(store, row, job->loop->ruleset, NULL, error)) &&
                  (!job->loop->calls_models || store_clear_waiting(store, row->result.id, error));
    }
    return written;
}

static void batch_written(void *data, const GError *error)
{
    g_autofree Job *job = data;

    batch_free(job->batch);
    job->loop->storing--;
    if (error != NULL) {
        play_loop_stop(error, job->loop);
    }
    play_loop_proceed(job->loop);
}

static void fit_batch_size(PlayLoop *loop, int games, double seconds)
{
    if (seconds < batch_seconds / 2 && games == loop->batch_size) {
        loop->batch_size = MIN(2 * loop->batch_size, LARGEST_BATCH);
    } else if (seconds > 2 * batch_seconds) {
        loop->batch_size = MAX(loop->batch_size / 2, 1);
    }
}

/* Paid games, and those to be reviewed, are stored as they finish. Bots' games, which cost nothing
 * to play again, are stored in order and only as they are needed. */
static void take_finished(PlayLoop *loop, Batch *batch)
{
    gsize count;
    g_autofree void **rows = g_ptr_array_steal(batch->finished, &count);

    for (gsize i = 0; i < count; i++) {
        GameRow *row = rows[i];

        if (loop->estimates[row->result.table].decisions > 0 || loop->reviews != NULL) {
            play_loop_add_finished(&row->result, loop);
            if (loop->probe != NULL) {
                live_probe_add(loop->probe, row);
            }
            g_ptr_array_add(batch->finished, row);
        } else {
            sequencer_withhold(loop->sequencer, row);
        }
    }
    if (count > 0) {
        sequencer_release(loop->sequencer, batch->finished);
    }
    if (!loop->calls_models && loop->reviews == NULL) {
        fit_batch_size(loop, (int)count, batch->seconds);
    }
}

/* Finished games are discarded only when the user is told why. */
static void check_answers(PlayLoop *loop)
{
    g_autoptr(GError) reason = NULL;

    if (!loop->stopping && loop->answer_check != NULL &&
        !answer_check_passes(loop->answer_check, &reason)) {
        loop->answers_spoiled = true;
        play_loop_stop(reason, loop);
    }
}

static void take_decisions(PlayLoop *loop, Batch *batch)
{
    for (guint i = 0; i < batch->decisions->len; i++) {
        const DecisionRow *row = &g_array_index(batch->decisions, DecisionRow, i);

        loop->decisions += !row->replayed;
        loop->replayed += row->replayed;
        if (loop->answer_check != NULL) {
            answer_check_add(loop->answer_check, row);
        }
    }
    check_answers(loop);
}

static gboolean batch_played(void *data)
{
    Job *job = data;
    PlayLoop *loop = job->loop;
    Batch *batch = job->batch;
    bool any_finished = batch->finished->len > 0;

    take_finished(loop, batch);
    take_decisions(loop, batch);
    if (batch->error != NULL) {
        play_loop_stop(batch->error, loop);
    }
    while (batch->waiting->len > 0) {
        ask_or_pause(loop, g_ptr_array_steal_index(batch->waiting, 0));
    }
    if (any_finished) {
        revisit_paused(loop);
    }
    loop->playing--;
    loop->storing++;
    writer_submit(loop->writer, WRITE_SOON, write_batch, batch_written, job);
    play_loop_proceed(loop);
    return G_SOURCE_REMOVE;
}

static void play_batch(void *data, void *context)
{
    Job *job = data;

    batch_play(job->batch, &((PlayLoop *)context)->stopping);
    g_idle_add_full(G_PRIORITY_DEFAULT, batch_played, job, NULL);
}

static bool is_busy(const PlayLoop *loop)
{
    CallerLoad calls = caller_load(loop->caller);

    return loop->playing + loop->storing + calls.in_flight + calls.waiting > 0 ||
           (loop->reviews != NULL && review_pool_is_busy(loop->reviews));
}

void play_loop_run(PlayLoop *loop)
{
    loop->workers = g_thread_pool_new(play_batch, loop, loop->threads, FALSE, NULL);
    if (!sequencer_is_done(loop->sequencer, INT64_MAX)) {
        check_answers(loop);
    }
    play_loop_proceed(loop);
    while (is_busy(loop)) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_thread_pool_free(loop->workers, FALSE, TRUE);
}

#include "review/pool.h"

#include "base/error.h"
#include "base/platform.h"

/* Enough that quick jobs do not wait on the writer. */
enum { JOBS_PER_THREAD = 8 };

struct ReviewPool {
    Writer *writer;
    ReviewOptions options;
    const ReviewSteps *steps;
    void *owner;
    GThreadPool *workers;
    int open_jobs;
    int stopped;    /* read by the workers */
    GError *reason; /* the first failure */
};

typedef struct {
    ReviewPool *pool;
    void *job;
    bool judged;
} OpenJob;

static void close_job(void *data, const GError *error)
{
    g_autofree OpenJob *open = data;
    ReviewPool *pool = open->pool;

    pool->open_jobs--;
    if (error != NULL && pool->reason == NULL) {
        review_pool_stop(pool);
        pool->reason = g_error_copy(error);
    }
    pool->steps->close(open->job, open->judged && error == NULL, error);
    review_pool_proceed(pool);
}

static bool write_job(Store *store, void *data, GError **error)
{
    const OpenJob *open = data;

    return !open->judged || open->pool->steps->write(store, open->job, error);
}

static gboolean job_judged(void *open)
{
    writer_submit(((OpenJob *)open)->pool->writer, WRITE_SOON, write_job, close_job, open);
    return G_SOURCE_REMOVE;
}

static void judge_job(void *data, void *context)
{
    OpenJob *open = data;
    ReviewPool *pool = context;

    if (pool->options.yields) {
        platform_lower_thread_priority();
    }
    open->judged = !g_atomic_int_get(&pool->stopped);
    if (open->judged) {
        pool->steps->judge(open->job);
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, job_judged, open, NULL);
}

static void job_read(void *open, const GError *error)
{
    if (error != NULL) {
        close_job(open, error);
    } else {
        g_thread_pool_push(((OpenJob *)open)->pool->workers, open, NULL);
    }
}

static bool read_job(Store *store, void *data, GError **error)
{
    const OpenJob *open = data;

    return open->pool->steps->read(store, open->job, error);
}

void review_pool_proceed(ReviewPool *pool)
{
    void *job;

    while (!pool->stopped && pool->open_jobs < JOBS_PER_THREAD * pool->options.threads &&
           (job = pool->steps->next(pool->owner)) != NULL) {
        OpenJob *open = g_memdup2(&(OpenJob){pool, job}, sizeof *open);

        pool->open_jobs++;
        if (pool->steps->read != NULL) {
            writer_submit(pool->writer, WRITE_SOON, read_job, job_read, open);
        } else {
            job_read(open, NULL);
        }
    }
}

ReviewPool *review_pool_new(Writer *writer, const ReviewOptions *options, const ReviewSteps *steps,
                            void *owner)
{
    ReviewPool *pool = g_new(ReviewPool, 1);

    *pool = (ReviewPool){writer, *options, steps, owner};

    /* Exclusive, since a thread cannot take back the priority that it gives up. */
    pool->workers = g_thread_pool_new(judge_job, pool, options->threads, TRUE, NULL);
    return pool;
}

void review_pool_free(ReviewPool *pool)
{
    g_thread_pool_free(pool->workers, FALSE, TRUE);
    g_clear_error(&pool->reason);
    g_free(pool);
}

bool review_pool_is_busy(const ReviewPool *pool)
{
    return pool->open_jobs > 0;
}

int64_t review_pool_backlog(const ReviewPool *pool)
{
    return pool->open_jobs + pool->steps->backlog(pool->owner);
}

void review_pool_stop(ReviewPool *pool)
{
    g_atomic_int_set(&pool->stopped, true);
}

bool review_pool_drain(ReviewPool *pool, ReviewWatcher watch, void *context, const char *advice,
                       GError **error)
{
    int64_t total = review_pool_backlog(pool);

    if (!writer_start(pool->writer, error)) {
        return false;
    }
    review_pool_proceed(pool);
    while (review_pool_is_busy(pool)) {
        if (!watch(total - review_pool_backlog(pool), total, context) && pool->reason == NULL) {
            review_pool_stop(pool);
            fail_with(&pool->reason, MAGURE_ERROR_INTERRUPTED, "interrupted; %s", advice);
        }
        g_main_context_iteration(NULL, TRUE);
    }
    writer_finish(pool->writer, pool->reason == NULL ? &pool->reason : NULL);
    if (pool->reason != NULL) {
        g_propagate_error(error, g_steal_pointer(&pool->reason));
        return false;
    }
    return true;
}

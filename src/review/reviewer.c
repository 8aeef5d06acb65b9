#include "review/reviewer.h"

#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

#include "review/luck.h"
#include "review/reference_fitter.h"
#include "store/reviews.h"

/* Enough that quick reviews do not wait on the writer. */
enum { JOBS_PER_THREAD = 8, LOWEST_PRIORITY = 19 };

typedef struct {
    int64_t id, block;
    int table;
} DueGame;

struct Reviewer {
    const Game *game;
    Writer *writer;
    ReviewOptions options;
    ReviewListener listener;
    ReferenceFitter *fitter;
    GThreadPool *workers;
    GArray *ready, *blocked; /* DueGame */
    guint next_ready;
    int open_jobs;
    int stopped; /* read by the workers */
};

/* A game goes to the writer's thread to be read, to a worker, and back to be stored. */
typedef struct {
    Reviewer *reviewer;
    int64_t id;
    StoredGame *game;
    Review review;
} ReviewJob;

static void close_job(void *data, const GError *error)
{
    g_autofree ReviewJob *closed = data;
    Reviewer *reviewer = closed->reviewer;

    reviewer->open_jobs--;
    if (error != NULL) {
        reviewer_stop(reviewer);
        reviewer->listener.failed(error, reviewer->listener.context);
    } else if (closed->review.result.reviewed) {
        reviewer->listener.reviewed(&closed->review.result, reviewer->listener.context);
    }
    g_clear_pointer(&closed->game, stored_game_free);
    g_array_unref(closed->review.grades);
    g_clear_pointer(&closed->review.luck, g_array_unref);
    reviewer_proceed(reviewer);
}

static bool write_job(Store *store, void *data, GError **error)
{
    const Review *review = &((const ReviewJob *)data)->review;

    return !review->result.reviewed || store_add_review(store, review, error);
}

static gboolean job_judged(void *data)
{
    writer_submit(((ReviewJob *)data)->reviewer->writer, WRITE_SOON, write_job, close_job, data);
    return G_SOURCE_REMOVE;
}

/* Rounded as it is stored, so that a run and its report see the same numbers. */
static void add_up_luck(Review *review)
{
    for (int metric = 0; metric < MAX_LUCK_METRICS; metric++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            double sum = 0;

            for (guint i = 0; i < review->luck->len; i++) {
                sum += g_array_index(review->luck, Luck, i).luck[metric][seat];
            }
            review->result.luck[metric][seat] = round(sum * LUCK_STEPS) / LUCK_STEPS;
        }
    }
    review->result.has_luck = review->luck->len > 0;
}

static void judge_job(void *data, void *context)
{
    ReviewJob *open = data;
    Reviewer *reviewer = context;
    Review *review = &open->review;

    if (reviewer->options.yields) {
        setpriority(PRIO_PROCESS, gettid(), LOWEST_PRIORITY);
    }
    if (!g_atomic_int_get(&reviewer->stopped)) {
        const Record *record = &open->game->record;

        if (reviewer->game->luck != NULL && review->luck != NULL) {
            luck_measure(record, &review->review_settings, review->luck);
            add_up_luck(review);
        }
        if (review->review_settings.graded != 0) {
            judge_game(record, &review->review_settings, review->grades);
        }
        review->result.reviewed = true;
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, job_judged, open, NULL);
}

static void job_read(void *data, const GError *error)
{
    if (error != NULL) {
        close_job(data, error);
    } else {
        g_thread_pool_push(((ReviewJob *)data)->reviewer->workers, data, NULL);
    }
}

static bool read_job(Store *store, void *data, GError **error)
{
    ReviewJob *open = data;
    Review *review = &open->review;
    ReviewSettings *settings = &review->review_settings;
    StoredReview earlier;

    if (!store_read_result(store, open->id, &review->result, error) ||
        !store_read_review(store, open->id, &earlier, error)) {
        return false;
    }
    settings->rollouts = settings->rollouts > 0 ? settings->rollouts : earlier.rollouts;
    settings->exact_from = settings->exact_from > 0 ? settings->exact_from : earlier.exact_from;

    /* Verdicts may rest on the luck, so grading a game again leaves it as it is. */
    if (review->result.reviewed && settings->rollouts == earlier.rollouts) {
        g_clear_pointer(&review->luck, g_array_unref);
    }
    review->result.reviewed = false;
    open->game = store_read_checked_game(store, open->id, error);
    return open->game != NULL &&
           reference_fitter_prepare(open->reviewer->fitter, store, &review->result,
                                    &review->review_settings, error);
}

void reviewer_proceed(Reviewer *reviewer)
{
    const ReviewOptions *options = &reviewer->options;

    while (!reviewer->stopped && reviewer->next_ready < reviewer->ready->len &&
           reviewer->open_jobs < JOBS_PER_THREAD * options->threads) {
        ReviewJob *open = g_new0(ReviewJob, 1);

        open->reviewer = reviewer;
        open->id = g_array_index(reviewer->ready, DueGame, reviewer->next_ready++).id;
        open->review.review_settings = (ReviewSettings){
            .graded = options->skips_grades || reviewer->game->judge == NULL ? 0 : ~0U,
            .rollouts = options->rollouts,
            .exact_from = options->exact_from};
        open->review.grades = grade_list_new();
        open->review.luck = g_array_new(FALSE, FALSE, sizeof(Luck));
        reviewer->open_jobs++;
        writer_submit(reviewer->writer, WRITE_SOON, read_job, job_read, open);
    }
}

static void line_up(Reviewer *reviewer, DueGame game)
{
    bool ready = reference_fitter_is_ready(reviewer->fitter, game.table, game.block);

    g_array_append_val(ready ? reviewer->ready : reviewer->blocked, game);
}

void reviewer_add(Reviewer *reviewer, const GameResult *result, bool due)
{
    if (reference_fitter_note_game(reviewer->fitter, result)) {
        gsize count;
        g_autofree DueGame *blocked = g_array_steal(reviewer->blocked, &count);

        for (gsize i = 0; i < count; i++) {
            line_up(reviewer, blocked[i]);
        }
    }
    if (due) {
        line_up(reviewer, (DueGame){result->id, result->block, result->table});
    }
}

Reviewer *reviewer_new(const Store *store, Writer *writer, const ReviewOptions *options,
                       ReviewListener listener)
{
    Reviewer *reviewer = g_new(Reviewer, 1);

    *reviewer = (Reviewer){
        .game = store->game,
        .writer = writer,
        .options = *options,
        .listener = listener,
        .fitter = reference_fitter_new(store),
        /* Exclusive, since a thread cannot take back the priority that it gives up. */
        .workers = g_thread_pool_new(judge_job, reviewer, options->threads, TRUE, NULL),
        .ready = g_array_new(FALSE, FALSE, sizeof(DueGame)),
        .blocked = g_array_new(FALSE, FALSE, sizeof(DueGame)),
    };
    return reviewer;
}

void reviewer_free(Reviewer *reviewer)
{
    g_thread_pool_free(reviewer->workers, FALSE, TRUE);
    reference_fitter_free(reviewer->fitter);
    g_array_unref(reviewer->ready);
    g_array_unref(reviewer->blocked);
    g_free(reviewer);
}

bool reviewer_is_busy(const Reviewer *reviewer)
{
    return reviewer->open_jobs > 0;
}

int64_t reviewer_backlog(const Reviewer *reviewer)
{
    return reviewer->open_jobs + reviewer->ready->len - reviewer->next_ready +
           reviewer->blocked->len;
}

void reviewer_stop(Reviewer *reviewer)
{
    g_atomic_int_set(&reviewer->stopped, true);
}

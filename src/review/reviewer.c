#include "review/reviewer.h"

#include <math.h>

#include "review/luck.h"
#include "review/reference_fitter.h"
#include "store/reviews.h"

typedef struct {
    int64_t id, block;
    int table;
    bool for_grades; /* its luck is stored */
} DueGame;

struct Reviewer {
    const Game *game;
    const Experiment *experiment; /* NULL for imported games */
    ReviewOptions options;
    ReviewListener listener;
    ReferenceFitter *fitter;
    ReviewPool *pool;
    GArray *blocked;        /* DueGame */
    GQueue ready, ungraded; /* DueGame */
    int open_jobs;
    int luck_stopped; /* read by the workers */
};

typedef struct {
    Reviewer *reviewer;
    DueGame due;
    StoredGame *game; /* NULL if there is nothing to do */
    Review review;
    bool judged;
} ReviewJob;

static bool grades_apart(const Reviewer *reviewer)
{
    return reviewer->listener.reviewed != NULL;
}

static SeatSet seats_to_grade(const Reviewer *reviewer, const GameResult *result)
{
    const ReviewOptions *options = &reviewer->options;
    SeatSet seats = 0;

    if (options->skips_grades || reviewer->game->judge == NULL) {
        return 0;
    }
    for (int seat = 0; seat < reviewer->game->simulator->seats; seat++) {
        if (!options->skips_bots || reviewer->experiment == NULL ||
            !player_is_bot(reviewer->experiment->players->pdata[result->players[seat]])) {
            seats |= 1U << seat;
        }
    }
    return seats;
}

static void line_up(Reviewer *reviewer, DueGame game)
{
    if (reference_fitter_is_ready(reviewer->fitter, game.table, game.block)) {
        g_queue_push_tail(game.for_grades ? &reviewer->ungraded : &reviewer->ready,
                          g_memdup2(&game, sizeof game));
    } else {
        g_array_append_val(reviewer->blocked, game);
    }
}

static void line_up_for_grades(Reviewer *reviewer, const GameResult *result)
{
    if (grades_apart(reviewer) && seats_to_grade(reviewer, result) != 0) {
        line_up(reviewer, (DueGame){result->id, result->block, result->table, true});
    }
}

static void close_job(void *data, bool stored, const GError *error)
{
    g_autofree ReviewJob *closed = data;
    const ReviewListener *listener = &closed->reviewer->listener;

    closed->reviewer->open_jobs--;
    if (error != NULL && listener->failed != NULL) {
        listener->failed(error, listener->context);
    } else if (stored && closed->judged && !closed->due.for_grades && listener->reviewed != NULL) {
        line_up_for_grades(closed->reviewer, &closed->review.result);
        listener->reviewed(&closed->review.result, listener->context);
    }
    g_clear_pointer(&closed->game, stored_game_free);
    g_array_unref(closed->review.grades);
    g_clear_pointer(&closed->review.luck, g_array_unref);
}

static bool write_job(Store *store, void *data, GError **error)
{
    const ReviewJob *open = data;

    return !open->judged || store_add_review(store, &open->review, error);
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

static void judge_job(void *data)
{
    ReviewJob *open = data;
    Review *review = &open->review;

    if (open->game == NULL ||
        (!open->due.for_grades && g_atomic_int_get(&open->reviewer->luck_stopped))) {
        return;
    }

    const Record *record = &open->game->record;
    if (record->game->luck != NULL && review->luck != NULL) {
        luck_measure(record, &review->review_settings, review->luck);
        add_up_luck(review);
    }
    if (review->review_settings.graded != 0) {
        judge_game(record, &review->review_settings, review->grades);
    }
    review->result.reviewed = open->judged = true;
}

/* Sets what the job has to make anew, and says whether there is anything. */
static bool plan_job(ReviewJob *open, const StoredReview *earlier)
{
    const Reviewer *reviewer = open->reviewer;
    Review *review = &open->review;
    ReviewSettings *settings = &review->review_settings;

    settings->rollouts = settings->rollouts > 0 ? settings->rollouts : earlier->rollouts;
    settings->exact_from = settings->exact_from > 0 ? settings->exact_from : earlier->exact_from;

    /* Verdicts may rest on the luck, so grading a game again leaves it as it is. */
    if (review->result.reviewed && settings->rollouts == earlier->rollouts) {
        g_clear_pointer(&review->luck, g_array_unref);
    }

    /* A run leaves an earlier judge's grades for `review` to replace. */
    bool same_effort = review->luck == NULL && settings->exact_from == earlier->exact_from;
    if (same_effort && earlier->graded != 0 &&
        (open->due.for_grades || earlier->judge_version == reviewer->game->judge->version)) {
        review->kept = earlier->graded;
    }
    if (open->due.for_grades || !grades_apart(reviewer)) {
        settings->graded = seats_to_grade(reviewer, &review->result) & ~review->kept;
    }
    return !same_effort || settings->graded != 0;
}

static bool read_job(Store *store, void *data, GError **error)
{
    ReviewJob *open = data;
    Review *review = &open->review;
    StoredReview earlier;

    if (!store_read_result(store, open->due.id, &review->result, error) ||
        !store_read_review(store, open->due.id, &earlier, error)) {
        return false;
    }
    if (!plan_job(open, &earlier)) {
        return true;
    }
    open->game = store_read_checked_game(store, open->due.id, error);
    return open->game != NULL &&
           reference_fitter_prepare(open->reviewer->fitter, store, &review->result,
                                    &review->review_settings, error);
}

/* No job for grades stands in the pool's queue, where luck would have to wait behind it. */
static DueGame *take_game(Reviewer *reviewer)
{
    if (!g_queue_is_empty(&reviewer->ready) && !reviewer->luck_stopped) {
        return g_queue_pop_head(&reviewer->ready);
    }
    return reviewer->open_jobs < reviewer->options.threads ? g_queue_pop_head(&reviewer->ungraded)
                                                           : NULL;
}

static void *next_job(void *owner)
{
    Reviewer *reviewer = owner;
    g_autofree DueGame *due = take_game(reviewer);

    if (due == NULL) {
        return NULL;
    }

    ReviewJob *open = g_new0(ReviewJob, 1);
    reviewer->open_jobs++;
    open->reviewer = reviewer;
    open->due = *due;
    open->review.review_settings = (ReviewSettings){.rollouts = reviewer->options.rollouts,
                                                    .exact_from = reviewer->options.exact_from};
    open->review.grades = grade_list_new();
    open->review.luck = g_array_new(FALSE, FALSE, sizeof(Luck));
    return open;
}

static int64_t count_waiting(const void *owner)
{
    const Reviewer *reviewer = owner;

    return (int64_t)reviewer->ready.length + reviewer->ungraded.length + reviewer->blocked->len;
}

static const ReviewSteps steps = {next_job,  read_job,  judge_job,
                                  write_job, close_job, count_waiting};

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
    } else {
        line_up_for_grades(reviewer, result); /* a run may have stopped before it was graded */
    }
}

void reviewer_stop_measuring_luck(Reviewer *reviewer)
{
    g_atomic_int_set(&reviewer->luck_stopped, true);
}

Reviewer *reviewer_new(const Store *store, Writer *writer, const ReviewOptions *options,
                       ReviewListener listener)
{
    Reviewer *reviewer = g_new(Reviewer, 1);

    *reviewer = (Reviewer){
        .game = store->game,
        .experiment = store_experiment(store),
        .options = *options,
        .listener = listener,
        .fitter = reference_fitter_new(store),
        .pool = review_pool_new(writer, options, &steps, reviewer),
        .blocked = g_array_new(FALSE, FALSE, sizeof(DueGame)),
    };
    return reviewer;
}

void reviewer_free(Reviewer *reviewer)
{
    review_pool_free(reviewer->pool);
    reference_fitter_free(reviewer->fitter);
    g_queue_clear_full(&reviewer->ready, g_free);
    g_queue_clear_full(&reviewer->ungraded, g_free);
    g_array_unref(reviewer->blocked);
    g_free(reviewer);
}

ReviewPool *reviewer_pool(const Reviewer *reviewer)
{
    return reviewer->pool;
}

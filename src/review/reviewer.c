#include "review/reviewer.h"

#include <math.h>

#include "review/luck.h"
#include "review/reference_fitter.h"
#include "store/reviews.h"

typedef struct {
    int64_t id, block;
    int table;
} DueGame;

struct Reviewer {
    const Game *game;
    ReviewOptions options;
    ReviewListener listener;
    ReferenceFitter *fitter;
    ReviewPool *pool;
    GArray *ready, *blocked; /* DueGame */
    guint next_ready;
};

typedef struct {
    Reviewer *reviewer;
    int64_t id;
    StoredGame *game;
    Review review;
} ReviewJob;

static void close_job(void *data, bool stored, const GError *error)
{
    g_autofree ReviewJob *closed = data;
    const ReviewListener *listener = &closed->reviewer->listener;

    if (error != NULL && listener->failed != NULL) {
        listener->failed(error, listener->context);
    } else if (stored && listener->reviewed != NULL) {
        listener->reviewed(&closed->review.result, listener->context);
    }
    g_clear_pointer(&closed->game, stored_game_free);
    g_array_unref(closed->review.grades);
    g_clear_pointer(&closed->review.luck, g_array_unref);
}

static bool write_job(Store *store, void *data, GError **error)
{
    return store_add_review(store, &((const ReviewJob *)data)->review, error);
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
    const Record *record = &open->game->record;

    if (record->game->luck != NULL && review->luck != NULL) {
        luck_measure(record, &review->review_settings, review->luck);
        add_up_luck(review);
    }
    if (review->review_settings.graded != 0) {
        judge_game(record, &review->review_settings, review->grades);
    }
    review->result.reviewed = true;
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
    open->game = store_read_checked_game(store, open->id, error);
    return open->game != NULL &&
           reference_fitter_prepare(open->reviewer->fitter, store, &review->result,
                                    &review->review_settings, error);
}

static void *next_job(void *owner)
{
    Reviewer *reviewer = owner;
    const ReviewOptions *options = &reviewer->options;

    if (reviewer->next_ready == reviewer->ready->len) {
        return NULL;
    }

    ReviewJob *open = g_new0(ReviewJob, 1);
    open->reviewer = reviewer;
    open->id = g_array_index(reviewer->ready, DueGame, reviewer->next_ready++).id;
    open->review.review_settings =
        (ReviewSettings){.graded = options->skips_grades || reviewer->game->judge == NULL ? 0 : ~0U,
                         .rollouts = options->rollouts,
                         .exact_from = options->exact_from};
    open->review.grades = grade_list_new();
    open->review.luck = g_array_new(FALSE, FALSE, sizeof(Luck));
    return open;
}

static int64_t count_waiting(const void *owner)
{
    const Reviewer *reviewer = owner;

    return (int64_t)reviewer->ready->len - reviewer->next_ready + reviewer->blocked->len;
}

static const ReviewSteps steps = {next_job,  read_job,  judge_job,
                                  write_job, close_job, count_waiting};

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
        .options = *options,
        .listener = listener,
        .fitter = reference_fitter_new(store),
        .pool = review_pool_new(writer, options, &steps, reviewer),
        .ready = g_array_new(FALSE, FALSE, sizeof(DueGame)),
        .blocked = g_array_new(FALSE, FALSE, sizeof(DueGame)),
    };
    return reviewer;
}

void reviewer_free(Reviewer *reviewer)
{
    review_pool_free(reviewer->pool);
    reference_fitter_free(reviewer->fitter);
    g_array_unref(reviewer->ready);
    g_array_unref(reviewer->blocked);
    g_free(reviewer);
}

ReviewPool *reviewer_pool(const Reviewer *reviewer)
{
    return reviewer->pool;
}

#include "review/review.h"

#include "analysis/verdicts/adjuster.h"
#include "base/error.h"
#include "games/scoreboard.h"
#include "store/reviews.h"

typedef struct {
    Reviewer *reviewer;
    GHashTable *outdated; /* ids of games reviewed with other settings */
    int64_t done;
    GError *reason;
} ReviewPass;

static void count_reviewed(G_GNUC_UNUSED const GameResult *result, void *pass)
{
    ((ReviewPass *)pass)->done++;
}

static void keep_reason(const GError *error, void *context)
{
    ReviewPass *pass = context;

    if (pass->reason == NULL) {
        pass->reason = g_error_copy(error);
    }
}

static void add_game(const GameResult *result, void *context)
{
    ReviewPass *pass = context;

    reviewer_add(pass->reviewer, result,
                 !result->reviewed ||
                     g_hash_table_contains(pass->outdated, GSIZE_TO_POINTER(result->id)));
}

static bool find_games(ReviewPass *pass, const Store *store, const ReviewOptions *options,
                       GError **error)
{
    ReviewSettings wanted = {.graded = !options->skips_grades && store->game->judge != NULL,
                             .rollouts = options->rollouts,
                             .exact_from = options->exact_from};
    g_autoptr(GHashTable) outdated = store_read_outdated_reviews(store, &wanted, error);

    pass->outdated = outdated;
    return outdated != NULL && store_each_result(store, 1, add_game, pass, error);
}

static void work(ReviewPass *pass, ReviewWatcher watch, void *context)
{
    int64_t total = reviewer_backlog(pass->reviewer);

    reviewer_proceed(pass->reviewer);
    while (reviewer_is_busy(pass->reviewer)) {
        if (!watch(pass->done, total, context) && pass->reason == NULL) {
            reviewer_stop(pass->reviewer);
            fail_with(&pass->reason, MAGURE_ERROR_INTERRUPTED,
                      "interrupted; magure review goes on from here");
        }
        g_main_context_iteration(NULL, TRUE);
    }
}

/* Otherwise a verdict could be drawn again until it pleased. */
static bool check_rollouts(const Store *store, const ReviewOptions *options, GError **error)
{
    const Experiment *experiment = store_experiment(store);

    return options->rollouts == 0 || experiment == NULL ||
           experiment_metric(experiment)->raw == NULL ||
           fail_input(error,
                      "the verdicts of %s rest on the luck measured as it ran, so --rollouts "
                      "cannot change it",
                      store->path);
}

bool review_run(const char *path, const ReviewOptions *options, ReviewWatcher watch, void *context,
                int64_t *left, GError **error)
{
    g_autoptr(Store) store = store_open_to_write(path, error);

    if (store == NULL || !store_check_holds_games(store, error)) {
        return false;
    }
    if (store->game == NULL) {
        return fail_input(error, "%s: there is no run file by that name", path);
    }
    if (store->game->luck == NULL && store->game->judge == NULL) {
        return fail_input(error, "%s has no luck to measure and no grades to give",
                          store->game->name);
    }
    if (store->shard != NULL && store->game->luck != NULL) {
        return fail_input(error, "%s is a shard; merge the shards and review the whole run", path);
    }

    if (!check_rollouts(store, options, error)) {
        return false;
    }

    Writer *writer = writer_new(store);
    ReviewPass pass = {0};
    pass.reviewer =
        reviewer_new(store, writer, options, (ReviewListener){&pass, count_reviewed, keep_reason});
    if (find_games(&pass, store, options, &pass.reason) && writer_start(writer, &pass.reason)) {
        work(&pass, watch, context);

        GError **failure = pass.reason == NULL ? &pass.reason : NULL;
        if (writer_finish(writer, failure)) {
            adjuster_store_coefficients(store, failure);
        }
    }
    *left = reviewer_backlog(pass.reviewer);
    reviewer_free(pass.reviewer);
    writer_free(writer);
    if (pass.reason != NULL) {
        g_propagate_error(error, pass.reason);
    }
    return pass.reason == NULL;
}

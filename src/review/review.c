#include "review/review.h"

#include "analysis/verdicts/adjuster.h"
#include "base/error.h"
#include "games/scoreboard.h"
#include "store/reviews.h"

typedef struct {
    Reviewer *reviewer;
    GHashTable *outdated; /* ids of games reviewed with other settings */
} ReviewPass;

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
    ReviewPass pass = {reviewer_new(store, writer, options, (ReviewListener){})};
    ReviewPool *pool = reviewer_pool(pass.reviewer);
    bool reviewed =
        find_games(&pass, store, options, error) &&
        review_pool_drain(pool, watch, context, "magure review goes on from here", error) &&
        adjuster_store_coefficients(store, error);

    *left = review_pool_backlog(pool);
    reviewer_free(pass.reviewer);
    writer_free(writer);
    return reviewed;
}

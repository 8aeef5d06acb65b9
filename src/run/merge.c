#include "run/merge.h"

#include <string.h>

#include "base/error.h"
#include "experiment/schedule.h"
#include "experiment/tables.h"
#include "store/copy.h"
#include "store/fingerprints.h"
#include "store/games.h"

enum { MOST_RANGES_NAMED = 40 };

/* What is known of one game across the files. */
enum { GAME_FINISHED = 1, GAME_REPEATED = 2, GAME_COPIED = 4 };

typedef struct {
    GPtrArray *inputs;  /* Store */
    const Store *model; /* the input whose experiment goes furthest */
    Schedule *schedule;
    uint8_t *games; /* by id */
} Merge;

static void merge_clear(Merge *merge)
{
    g_clear_pointer(&merge->schedule, schedule_free);
    g_ptr_array_unref(merge->inputs);
    g_free(merge->games);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_clear)

void merged_clear(Merged *merged)
{
    if (merged->missing != NULL) {
        g_string_free(merged->missing, TRUE);
        g_string_free(merged->repeated, TRUE);
    }
}

static bool open_inputs(Merge *merge, char *const *paths, GError **error)
{
    for (; *paths != NULL; paths++) {
        Store *store = store_open(*paths, error);

        if (store == NULL) {
            return false;
        }
        g_ptr_array_add(merge->inputs, store);
        if (store_experiment(store) == NULL) {
            return fail_input(error, "%s holds imported games; import them into one file instead",
                              store->path);
        }

        g_autoptr(Experiment) extension =
            merge->model != NULL
                ? experiment_extend(store_experiment(merge->model), store_experiment(store), NULL)
                : NULL;
        if (merge->model == NULL ||
            (extension != NULL && store->revisions->len > merge->model->revisions->len)) {
            merge->model = store;
        }
    }
    return true;
}

/* A game's number must mean the same game in both, and the verdicts' looks must fall alike. */
static bool shares_schedule(const Merge *merge, const Store *store)
{
    g_autoptr(Schedule) own = schedule_new(store->revisions);
    const Experiment *first = store->revisions->pdata[0];
    bool same = schedule_game_count(own) <= schedule_game_count(merge->schedule) &&
                first->games == ((const Experiment *)merge->model->revisions->pdata[0])->games;

    for (guint i = 0; same && i < store->players->len; i++) {
        same = i < merge->model->players->len &&
               g_str_equal(store->players->pdata[i], merge->model->players->pdata[i]);
    }
    for (int64_t id = 1; same && id <= schedule_game_count(own);
         id += experiment_block_size(first)) {
        ScheduledGame a = schedule_scheduled_game(own, id);
        ScheduledGame b = schedule_scheduled_game(merge->schedule, id);

        same = a.table == b.table && a.block == b.block &&
               memcmp(a.players, b.players, first->game->simulator->seats * sizeof(int)) == 0;
    }
    return same;
}

static bool check_input(const Merge *merge, const Store *store, GError **error)
{
    const Store *model = merge->model;
    g_autoptr(Experiment) extension =
        experiment_extend(store_experiment(store), store_experiment(model), error);

    if (extension == NULL) {
        g_prefix_error(error, "cannot merge with %s: %s ", model->path, store->path);
        return false;
    }
    if (!shares_schedule(merge, store)) {
        return fail_input(error,
                          "%s and %s were begun or extended with different games, tables or order "
                          "of players",
                          store->path, model->path);
    }

    g_autoptr(GPtrArray) own = store_read_fingerprints(store, error);
    g_autoptr(GPtrArray) others = own != NULL ? store_read_fingerprints(model, error) : NULL;
    for (guint i = 0; others != NULL && i < MIN(own->len, others->len); i++) {
        if (!fingerprints_agree(own->pdata[i], others->pdata[i])) {
            return fail_input(error, "%s and %s come from builds in which %s plays differently",
                              store->path, model->path, (char *)store->players->pdata[i]);
        }
    }
    return others != NULL;
}

static void mark_finished(const GameResult *result, void *context)
{
    uint8_t *game = &((Merge *)context)->games[result->id];

    *game |= *game & GAME_FINISHED ? GAME_REPEATED : GAME_FINISHED;
}

/* A game comes whole from one file: the first that finished it, or else the first that began it. */
static bool claim_game(int64_t id, bool finished, void *context)
{
    Merge *merge = context;

    if (id < 1 || id > schedule_game_count(merge->schedule) || merge->games[id] & GAME_COPIED ||
        (!finished && merge->games[id] & GAME_FINISHED)) {
        return false;
    }
    merge->games[id] |= GAME_COPIED;
    return true;
}

static GString *name_blocks(const Merge *merge, int mask, int wanted)
{
    const Experiment *experiment = store_experiment(merge->model);
    int blocks = experiment->games / experiment_block_size(experiment);
    g_autofree bool *named = g_new0(bool, blocks + 1);
    GString *text = g_string_new(NULL);

    for (int64_t id = 1; id <= schedule_game_count(merge->schedule); id++) {
        if ((merge->games[id] & mask) == wanted) {
            ScheduledGame game = schedule_scheduled_game(merge->schedule, id);

            named[game.block] |=
                !table_is_retired(experiment, experiment_table(experiment, game.table));
        }
    }
    for (int block = 0, ranges = 0, first = 0, rest = 0; block < blocks; block++) {
        rest += named[block] && ranges == MOST_RANGES_NAMED;
        if (!named[block]) {
            first = block + 1;
        } else if (!named[block + 1] && ranges < MOST_RANGES_NAMED) {
            g_string_append_printf(text, "%s%d", ranges++ > 0 ? ", " : "", first + 1);
            if (first < block) {
                g_string_append_printf(text, "-%d", block + 1);
            }
        }
        if (block == blocks - 1 && rest > 0) {
            g_string_append_printf(text, " and %d more", rest);
        }
    }
    return text;
}

static bool write_merged(Merge *merge, const char *out, Merged *merged, GError **error)
{
    g_autoptr(Store) store = store_open_to_write(out, error);

    if (store != NULL && store->game != NULL) {
        return fail_input(error, "%s holds a run already; name a new file with --out", out);
    }

    bool written = store != NULL && store_begin(store, error) &&
                   store_copy_experiment(merge->model, store, error);
    for (guint i = 0; written && i < merge->inputs->len; i++) {
        written = store_copy_games(merge->inputs->pdata[i], store, claim_game, merge,
                                   &merged->dollars_left_out, error);
    }

    GameCount count = {};
    written = written && store_count_games(store, &count, error) && store_commit(store, error);
    merged->games = count.finished;
    return written;
}

bool merge_runs(char *const *paths, const char *out, Merged *merged, GError **error)
{
    g_auto(Merge) merge = {.inputs = g_ptr_array_new_with_free_func((GDestroyNotify)store_close)};

    g_assert(paths[0] != NULL);
    if (!open_inputs(&merge, paths, error)) {
        return false;
    }
    merge.schedule = schedule_new(merge.model->revisions);
    merge.games = g_malloc0(schedule_game_count(merge.schedule) + 1);
    for (guint i = 0; i < merge.inputs->len; i++) {
        if (!check_input(&merge, merge.inputs->pdata[i], error) ||
            !store_each_result(merge.inputs->pdata[i], 1, mark_finished, &merge, error)) {
            return false;
        }
    }
    merged->measures_luck = store_experiment(merge.model)->measures_luck;
    merged->missing = name_blocks(&merge, GAME_FINISHED, 0);
    merged->repeated = name_blocks(&merge, GAME_REPEATED, GAME_REPEATED);
    return write_merged(&merge, out, merged, error);
}

#include "arena/sitting.h"

#include "arena/fingerprint.h"
#include "base/error.h"
#include "experiment/tables.h"
#include "providers/model.h"
#include "store/fingerprints.h"
#include "store/sql.h"

void sitting_free(Sitting *sitting)
{
    g_clear_pointer(&sitting->estimate, estimate_free);
    if (!sitting->recorded) {
        g_clear_pointer(&sitting->experiment, experiment_free);
    }
    g_clear_pointer(&sitting->store, store_close);
    g_ptr_array_unref(sitting->fingerprints);
    g_free(sitting);
}

static bool check_models(const Experiment *experiment, GError **error)
{
    for (int i = 0; i < (int)experiment->players->len; i++) {
        g_autoptr(GPtrArray) models = g_ptr_array_new();

        if (tables_bring_together(experiment, i, i)) {
            player_add_models(experiment->players->pdata[i], models);
        }
        for (guint j = 0; j < models->len; j++) {
            if (!model_check_ready(models->pdata[j], error)) {
                g_prefix_error(error, "%s: ", experiment_player_name(experiment, i));
                return false;
            }
        }
    }
    return true;
}

static bool check_shard(const Sitting *sitting, GError **error)
{
    const Store *store = sitting->store;
    g_autofree char *shard = shard_text(sitting->shard);

    if (sitting->resumes && g_strcmp0(shard, store->shard) != 0) {
        return store->shard != NULL
                   ? fail_input(error, "%s holds one share of a run; pass --shard %s", store->path,
                                store->shard)
                   : fail_input(error, "%s holds a whole run, not a shard", store->path);
    }
    if (shard != NULL && sitting->experiment->stop == STOP_DECIDED) {
        return fail_input(error, "stop: decided needs every block in order, so not --shard");
    }
    return shard_fraction(sitting->shard, sitting->experiment) > 0 ||
           fail_input(error, "shard %s has no blocks; ask for more games or fewer shards", shard);
}

static void suggest_another_file(const Store *store, GError **error)
{
    int64_t in_use = 1;

    sql_each(store, sql_keep_integer, &in_use, NULL,
             "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM calls LEFT JOIN outcomes"
             " ON call = id WHERE used OR coalesce(cost_usd, reserved_usd) > 0)",
             "");
    if (error != NULL) {
        g_autoptr(GError) conflicts = g_steal_pointer(error);

        fail_input(error, "%s %s\n%s", store->path, conflicts->message,
                   in_use ? "To start a new run, name another file with --out."
                          : "It has no game, answer or charge yet: delete it to start afresh.");
    }
}

static bool join_experiment(Sitting *sitting, const Experiment *wanted, GError **error)
{
    const Store *store = sitting->store;
    const Experiment *stored = store_experiment(store);

    sitting->resumes = store->game != NULL;
    if (sitting->resumes && stored == NULL) {
        return fail_input(error, "%s holds imported games; name another file with --out",
                          store->path);
    }
    sitting->experiment = experiment_extend(stored != NULL ? stored : wanted, wanted, error);
    if (sitting->experiment == NULL) {
        suggest_another_file(store, error);
    }
    return sitting->experiment != NULL;
}

static bool check_fingerprint(sqlite3_stmt *row, void *context, GError **error)
{
    const Sitting *sitting = context;
    guint player = sqlite3_column_int(row, 0);

    return player >= sitting->fingerprints->len ||
           fingerprints_agree(sql_text(row, 1), sitting->fingerprints->pdata[player]) ||
           fail_input(error,
                      "%s was begun by magure %s, in which %s's moves or prompts differ from this "
                      "build's; go on with that build, or name another file with --out",
                      sitting->store->path, sql_text(row, 2),
                      experiment_player_name(sitting->experiment, (int)player));
}

static bool check_build(Sitting *sitting, GError **error)
{
    const GPtrArray *players = sitting->experiment->players;

    for (guint i = 0; i < players->len; i++) {
        g_ptr_array_add(sitting->fingerprints,
                        fingerprint_take(sitting->experiment, players->pdata[i]));
    }
    return !sitting->resumes ||
           sql_each(sitting->store, check_fingerprint, sitting, error,
                    "SELECT id, fingerprint, program_version FROM players, run", "");
}

Sitting *sitting_open(const char *path, const Experiment *wanted, Shard shard, GError **error)
{
    g_autoptr(Sitting) sitting = g_new0(Sitting, 1);

    sitting->shard = shard;
    sitting->fingerprints = g_ptr_array_new_with_free_func(g_free);
    sitting->store = store_open_to_write(path, error);
    if (sitting->store == NULL || !join_experiment(sitting, wanted, error) ||
        !check_models(sitting->experiment, error)) {
        return NULL;
    }
    sitting->estimate = estimate_new(sitting->experiment);
    return estimate_settle_games(sitting->estimate, &sitting->experiment->games, error) &&
                   check_shard(sitting, error) && check_build(sitting, error)
               ? g_steal_pointer(&sitting)
               : NULL;
}

static bool is_stored(const Sitting *sitting)
{
    if (!sitting->resumes) {
        return false;
    }

    g_autoptr(json_t) before = experiment_to_json(store_experiment(sitting->store));
    g_autoptr(json_t) after = experiment_to_json(sitting->experiment);
    return json_equal(before, after);
}

bool sitting_record(Sitting *sitting, GError **error)
{
    Store *store = sitting->store;
    g_autofree char *shard = shard_text(sitting->shard);

    if (is_stored(sitting)) {
        return true;
    }
    if (!sql_script(store, "BEGIN IMMEDIATE", error) ||
        !(sitting->resumes || store_create(store, sitting->experiment->game, shard, error))) {
        return false;
    }
    sitting->recorded = true;

    bool written = store_add_revision(store, sitting->experiment, error) &&
                   store_ruleset(store, sitting->experiment->rules, error) >= 0;
    for (guint i = 0; written && i < sitting->fingerprints->len; i++) {
        written = sql_execute(
            store, error, "UPDATE players SET fingerprint = ? WHERE id = ? AND fingerprint ISNULL",
            "ti", sitting->fingerprints->pdata[i], (int)i);
    }
    return written;
}

bool sitting_commit(Sitting *sitting, GError **error)
{
    return !sitting->recorded || sql_script(sitting->store, "COMMIT", error);
}

double sitting_budget(const Sitting *sitting)
{
    return experiment_budget(sitting->experiment) *
           shard_fraction(sitting->shard, sitting->experiment);
}

GameEstimate *sitting_game_estimates(const Sitting *sitting)
{
    int tables = (int)sitting->experiment->tables->len;
    int block_size = experiment_block_size(sitting->experiment);
    GameEstimate *estimates = g_new(GameEstimate, tables);

    for (int i = 0; i < tables; i++) {
        estimates[i] =
            (GameEstimate){estimate_block_dollars(sitting->estimate, i).high / block_size,
                           estimate_block_decisions(sitting->estimate, i) / block_size};
    }
    return estimates;
}

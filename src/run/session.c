#include "run/session.h"

#include "analysis/results/analysis.h"
#include "base/error.h"
#include "experiment/tables.h"
#include "play/fingerprint.h"
#include "providers/model.h"
#include "run/answer_check.h"
#include "store/discard.h"
#include "store/fingerprints.h"
#include "store/totals.h"

void session_free(Session *session)
{
    g_free(session->game_estimates);
    g_clear_pointer(&session->estimate, estimate_free);
    if (!session->recorded) {
        g_clear_pointer(&session->experiment, experiment_free);
    }
    g_clear_pointer(&session->store, store_close);
    g_ptr_array_unref(session->fingerprints);
    g_free(session);
}

static bool prepare_models(const Experiment *experiment, GError **error)
{
    for (int i = 0; i < (int)experiment->players->len; i++) {
        g_autoptr(GPtrArray) models = g_ptr_array_new();

        if (tables_bring_together(experiment, i, i) && !player_set_has(experiment->retired, i)) {
            player_add_models(experiment->players->pdata[i], models);
        }
        for (guint j = 0; j < models->len; j++) {
            if (!model_look_up(models->pdata[j], error) ||
                !model_check_ready(models->pdata[j], error)) {
                g_prefix_error(error, "%s: ", experiment_player_name(experiment, i));
                return false;
            }
        }
    }
    return true;
}

static bool check_shard(const Session *session, GError **error)
{
    const Store *store = session->store;
    g_autofree char *shard = shard_text(session->shard);

    if (session->resumes && g_strcmp0(shard, store->shard) != 0) {
        return store->shard != NULL
                   ? fail_input(error, "%s holds one share of a run; pass --shard %s", store->path,
                                store->shard)
                   : fail_input(error, "%s holds a whole run, not a shard", store->path);
    }
    if (shard != NULL && session->experiment->stop != STOP_AT_END) {
        return fail_input(error, "stop: %s needs every block in order, so not --shard",
                          session->experiment->stop == STOP_BEST ? "best" : "decided");
    }
    return shard_fraction(session->shard, session->experiment) > 0 ||
           fail_input(error, "shard %s has no blocks; ask for more games or fewer shards", shard);
}

static void suggest_another_file(const Store *store, GError **error)
{
    if (error != NULL) {
        g_autoptr(GError) conflicts = g_steal_pointer(error);

        fail_input(error, "%s %s\n%s", store->path, conflicts->message,
                   store_holds_work(store)
                       ? "To start a new run, name another file with --out."
                       : "It has no game, answer or charge yet: delete it to start afresh.");
    }
}

static bool join_experiment(Session *session, const Experiment *wanted, GError **error)
{
    const Store *store = session->store;
    const Experiment *stored = store_experiment(store);

    session->resumes = store->game != NULL;
    if (session->resumes && stored == NULL) {
        return fail_input(error, "%s holds imported games; name another file with --out",
                          store->path);
    }
    if (session->resumes && !answer_check_find_curable(store, &session->curable, error)) {
        return false;
    }
    session->experiment =
        experiment_amend(stored != NULL ? stored : wanted, wanted, session->curable, error);
    if (session->experiment == NULL) {
        suggest_another_file(store, error);
    }
    return session->experiment != NULL;
}

/* A finished run keeps its verdict rules. One that has games to play goes on under the present
 * ones, which leave its comparisons as they were begun; see monitor.h. */
static bool settle_verdict_rules(Session *session, GError **error)
{
    const Experiment *stored = store_experiment(session->store);
    Experiment *joined = session->experiment;

    if (stored == NULL || stored->verdict_rules == joined->verdict_rules) {
        return true;
    }
    if (experiment_is_probe(stored)) {
        joined->verdict_rules = stored->verdict_rules; /* no probe's figures depend on them */
        return true;
    }
    if (session->curable != 0 || joined->games != stored->games ||
        joined->tables->len != stored->tables->len || joined->stop != stored->stop) {
        return true;
    }

    g_autoptr(Analysis) analysis = analysis_new(session->store, error);
    if (analysis != NULL && analysis_complete(analysis)) {
        joined->verdict_rules = stored->verdict_rules;
    }
    return analysis != NULL;
}

static bool check_fingerprints(const Session *session, GError **error)
{
    const Store *store = session->store;
    g_autoptr(GPtrArray) stored = store_read_fingerprints(store, error);

    for (guint i = 0; stored != NULL && i < MIN(stored->len, session->fingerprints->len); i++) {
        if (!player_set_has(session->curable | session->experiment->retired, (int)i) &&
            !fingerprints_agree(stored->pdata[i], session->fingerprints->pdata[i])) {
            return fail_input(
                error,
                "%s was begun by magure %s, in which %s's moves or prompts differ from this "
                "build's; go on with that build, or name another file with --out",
                store->path, store->program_version,
                experiment_player_name(session->experiment, (int)i));
        }
    }
    return stored != NULL;
}

static bool check_build(Session *session, GError **error)
{
    const GPtrArray *players = session->experiment->players;

    for (guint i = 0; i < players->len; i++) {
        g_ptr_array_add(session->fingerprints,
                        fingerprint_take(session->experiment, players->pdata[i]));
    }
    return !session->resumes || check_fingerprints(session, error);
}

Session *session_open(const char *path, const Experiment *wanted, Shard shard, GError **error)
{
    g_autoptr(Session) session = g_new0(Session, 1);

    session->shard = shard;
    session->fingerprints = g_ptr_array_new_with_free_func(g_free);
    session->store = store_open_to_write(path, error);
    if (session->store == NULL || !join_experiment(session, wanted, error) ||
        !settle_verdict_rules(session, error) || !prepare_models(session->experiment, error)) {
        return NULL;
    }
    session->estimate = estimate_new(session->experiment);
    return estimate_settle_games(session->estimate, &session->experiment->games, error) &&
                   check_shard(session, error) && check_build(session, error)
               ? g_steal_pointer(&session)
               : NULL;
}

static bool is_stored(const Session *session)
{
    if (!session->resumes || session->curable != 0) {
        return false;
    }

    g_autoptr(json_t) before = experiment_to_json(store_experiment(session->store));
    g_autoptr(json_t) after = experiment_to_json(session->experiment);
    return json_equal(before, after) &&
           store_experiment(session->store)->verdict_rules == session->experiment->verdict_rules;
}

static bool session_record(Session *session, GError **error)
{
    Store *store = session->store;
    g_autofree char *shard = shard_text(session->shard);

    if (is_stored(session)) {
        return true;
    }
    if (!store_begin(store, error) ||
        !(session->resumes || store_create(store, session->experiment->game, shard, error))) {
        return false;
    }
    session->recorded = true;
    for (int player = 0; player < (int)session->experiment->players->len; player++) {
        if (player_set_has(session->curable, player) &&
            !store_forget_fingerprint(store, player, error)) {
            return false;
        }
    }
    return store_add_revision(store, session->experiment, error) &&
           store_ruleset(store, session->experiment->rules, error) >= 0 &&
           store_add_fingerprints(store, session->fingerprints, error);
}

static bool session_commit(Session *session, GError **error)
{
    return !session->recorded || store_commit(session->store, error);
}

double session_budget(const Session *session)
{
    return experiment_budget(session->experiment) *
           shard_fraction(session->shard, session->experiment);
}

static GameEstimate *session_game_estimates(const Session *session)
{
    int tables = (int)session->experiment->tables->len;
    int block_size = experiment_block_size(session->experiment);
    GameEstimate *estimates = g_new(GameEstimate, tables);

    for (int i = 0; i < tables; i++) {
        estimates[i] =
            (GameEstimate){estimate_block_dollars(session->estimate, i).high / block_size,
                           estimate_block_decisions(session->estimate, i) / block_size};
    }
    return estimates;
}

Runner *session_start(Session *session, RunnerOptions options, GError **error)
{
    if (!session_record(session, error)) {
        return NULL;
    }
    options.estimates = session->game_estimates = session_game_estimates(session);
    options.budget = session_budget(session);

    g_autoptr(Runner) runner = runner_new(session->store, &options, error);
    return runner != NULL && session_commit(session, error) ? g_steal_pointer(&runner) : NULL;
}

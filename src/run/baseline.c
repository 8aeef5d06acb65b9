#include "run/baseline.h"

#include "analysis/results/compare_runs.h"
#include "base/error.h"
#include "experiment/tables.h"
#include "probe/compare_probes.h"
#include "store/file/connection.h"

struct Baseline {
    char *path;
    Store *store;
    int64_t version;    /* of the file that the next two were read from */
    Analysis *analysis; /* if it holds games */
    Answers *answers;   /* if it holds a probe */
};

static void forget_file(Baseline *baseline)
{
    g_clear_pointer(&baseline->analysis, analysis_free);
    g_clear_pointer(&baseline->answers, answers_free);
    g_clear_pointer(&baseline->store, store_close);
}

static bool read_file(Baseline *baseline, GError **error)
{
    forget_file(baseline);
    baseline->store = store_open_any(baseline->path, error);
    if (baseline->store == NULL) {
        return false;
    }
    baseline->version = connection_data_version(baseline->store);
    if (store_is_probe(baseline->store)) {
        baseline->answers = answers_read(baseline->store, error);
    } else {
        baseline->analysis = analysis_new(baseline->store, error);
    }
    return baseline->answers != NULL || baseline->analysis != NULL;
}

/* Another command may have played on in the file, or extended it. */
static bool resume_reading(Baseline *baseline, GError **error)
{
    return store_resume(baseline->store, error) &&
           (connection_data_version(baseline->store) == baseline->version ||
            read_file(baseline, error));
}

Baseline *baseline_read(const char *path, GError **error)
{
    g_autoptr(Baseline) baseline = g_new0(Baseline, 1);

    baseline->path = g_strdup(path);
    if (!read_file(baseline, error)) {
        return NULL;
    }
    store_release(baseline->store);
    return g_steal_pointer(&baseline);
}

void baseline_free(Baseline *baseline)
{
    forget_file(baseline);
    g_free(baseline->path);
    g_free(baseline);
}

/* Zero asks for the file's own effort, which in a new file is the usual one. */
static bool effort_differs(int wanted, int of_baseline, bool is_new)
{
    return wanted != of_baseline && (wanted > 0 || is_new);
}

static char *describe_effort(const char *flag, int effort)
{
    return effort > 0 ? g_strdup_printf("%s %d", flag, effort) : g_strdup_printf("no %s", flag);
}

bool baseline_check_effort(const Baseline *baseline, const RunnerOptions *options, bool is_new,
                           GError **error)
{
    const Answers *old = baseline->answers;

    if (old == NULL) {
        return true;
    }

    g_autofree char *rollouts = describe_effort("--rollouts", old->terms.rollouts);
    g_autofree char *exact_from = describe_effort("--exact-from", old->terms.exact_from);
    return old->stored == 0 ||
           !(effort_differs(options->rollouts, old->terms.rollouts, is_new) ||
             effort_differs(options->exact_from, old->terms.exact_from, is_new)) ||
           fail_input(error, "%s was graded with %s and %s; give the candidate the same",
                      baseline->path, rollouts, exact_from);
}

static void widen(Wave *wave, PlayerSet players, int64_t blocks)
{
    wave->players |= players;
    wave->blocks = MAX(wave->blocks, blocks);
}

static int64_t most_games_at_a_table(const Analysis *run, int player)
{
    int64_t games = 0;

    for (guint i = 0; i < run->experiment->tables->len; i++) {
        if (table_has(run->experiment, experiment_table(run->experiment, i), player)) {
            games = MAX(games, run->games_by_table[i]);
        }
    }
    return games;
}

static bool next_games(const Analysis *old, const Store *candidate, Wave *wave, GError **error)
{
    g_autoptr(Analysis) new = analysis_new(candidate, error);
    g_autoptr(GPtrArray) pairs = new != NULL ? compare_runs(old, new, error) : NULL;

    for (guint i = 0; pairs != NULL && i < pairs->len; i++) {
        const PairEvidence *pair = pairs->pdata[i];
        int size = compare_runs_block_size(old, new);
        int64_t stored = most_games_at_a_table(old, pair->sides[SIDE_B].player) / size;

        if (pair->deals_closed < stored &&
            pair_evidence_finding(pair, pair->terms.primary).verdict == VERDICT_UNDECIDED) {
            int64_t deals = stopping_reach_ahead(&pair->watch.looks, pair->deals_closed, false);

            widen(wave, player_set_of(pair->sides[SIDE_A].player),
                  MIN(deals, stored) * size / experiment_block_size(new->experiment));
        }
    }
    return pairs != NULL;
}

static bool next_answers(const Answers *old, const Store *candidate, Wave *wave, GError **error)
{
    g_autoptr(Answers) new = answers_read(candidate, error);
    g_autoptr(GArray) pairs = new != NULL ? compare_probes(old, new, error) : NULL;

    for (guint i = 0; pairs != NULL && i < pairs->len; i++) {
        const LossPair *pair = &g_array_index(pairs, LossPair, i);
        int end = pair->positions;

        while (end < probe_wave_end(pair->positions) && answerer_has_met(pair->b, end)) {
            end++;
        }

        /* A router asks nothing itself: its answers are those of the players that it is made of. */
        if (end > pair->positions && loss_pair_verdict(pair) == VERDICT_UNDECIDED) {
            widen(wave,
                  player_set_has(new->routers, pair->a.player) ? ~new->routers
                                                               : player_set_of(pair->a.player),
                  end);
        }
    }
    return pairs != NULL;
}

bool baseline_next_wave(Baseline *baseline, const char *candidate, Wave *wave, GError **error)
{
    g_autoptr(Store) new =
        resume_reading(baseline, error) ? store_open_any(candidate, error) : NULL;

    *wave = (Wave){};
    if (new == NULL) {
        return false;
    }

    const Store *old = baseline->store;
    bool compared = store_is_probe(old) || store_is_probe(new)
                        ? check_both_are_probes(old, new, error) &&
                              next_answers(baseline->answers, new, wave, error)
                        : next_games(baseline->analysis, new, wave, error);

    store_release(old);
    return compared;
}

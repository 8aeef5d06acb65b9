#include "run/baseline.h"

#include "analysis/results/compare_runs.h"
#include "base/error.h"
#include "experiment/tables.h"
#include "probe/compare_probes.h"

/* Zero asks for the file's own effort, which in a new file is the usual one. */
static bool effort_differs(int wanted, int of_baseline, bool is_new)
{
    return wanted != of_baseline && (wanted > 0 || is_new);
}

static char *describe_effort(const char *flag, int effort)
{
    return effort > 0 ? g_strdup_printf("%s %d", flag, effort) : g_strdup_printf("no %s", flag);
}

bool baseline_check_effort(const char *baseline, const RunnerOptions *options, bool is_new,
                           GError **error)
{
    g_autoptr(Store) store = store_open_any(baseline, error);

    if (store == NULL || !store_is_probe(store)) {
        return store != NULL;
    }

    g_autoptr(Answers) old = answers_read(store, error);
    if (old == NULL) {
        return false;
    }

    g_autofree char *rollouts = describe_effort("--rollouts", old->terms.rollouts);
    g_autofree char *exact_from = describe_effort("--exact-from", old->terms.exact_from);
    return old->stored == 0 ||
           !(effort_differs(options->rollouts, old->terms.rollouts, is_new) ||
             effort_differs(options->exact_from, old->terms.exact_from, is_new)) ||
           fail_input(error, "%s was graded with %s and %s; give the candidate the same", baseline,
                      rollouts, exact_from);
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

static bool next_games(const Store *baseline, const Store *candidate, Wave *wave, GError **error)
{
    g_autoptr(Analysis) old = analysis_new(baseline, error);
    g_autoptr(Analysis) new = old != NULL ? analysis_new(candidate, error) : NULL;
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

static bool next_answers(const Store *baseline, const Store *candidate, Wave *wave, GError **error)
{
    g_autoptr(Answers) old = answers_read(baseline, error);
    g_autoptr(Answers) new = old != NULL ? answers_read(candidate, error) : NULL;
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

bool baseline_next_wave(const char *baseline, const char *candidate, Wave *wave, GError **error)
{
    g_autoptr(Store) old = store_open_any(baseline, error);
    g_autoptr(Store) new = old != NULL ? store_open_any(candidate, error) : NULL;

    *wave = (Wave){};
    if (new == NULL) {
        return false;
    }
    return store_is_probe(old) || store_is_probe(new)
               ? check_both_are_probes(old, new, error) && next_answers(old, new, wave, error)
               : next_games(old, new, wave, error);
}

#include "probe/compare_probes.h"

#include "base/error.h"

bool check_both_are_probes(const Store *old, const Store *new, GError **error)
{
    return (store_is_probe(old) && store_is_probe(new)) ||
           fail_input(error, "%s holds a probe and %s holds games; compare two of a kind",
                      (store_is_probe(old) ? old : new)->path,
                      (store_is_probe(old) ? new : old)->path);
}

static int count_shared_positions(const Answers *old, const Answers *new)
{
    int shared = 0;

    while (shared < MIN(old->experiment->games, new->experiment->games) &&
           position_equal(answers_position(old, shared), answers_position(new, shared)) &&
           answers_position(old, shared)->weight == answers_position(new, shared)->weight) {
        shared++;
    }
    return shared;
}

static bool check_comparable(const Answers *old, const Answers *new, GError **error)
{
    if (old->experiment->game != new->experiment->game) {
        return fail_input(error, "one probe is of %s and the other of %s",
                          old->experiment->game->name, new->experiment->game->name);
    }
    if (count_shared_positions(old, new) < MIN(old->experiment->games, new->experiment->games)) {
        return fail_input(error, "the probes ask other positions, from position %d on",
                          count_shared_positions(old, new) + 1);
    }
    if (old->terms.judge_version != new->terms.judge_version ||
        (old->stored > 0 && new->stored > 0 &&
         (old->terms.rollouts != new->terms.rollouts ||
          old->terms.exact_from != new->terms.exact_from))) {
        return fail_input(error, "the probes were graded differently; give both the same "
                                 "--rollouts and --exact-from with magure probe, which is free");
    }
    return true;
}

static int find_namesake(const Answers *from, int player, const Answers *in)
{
    return experiment_find_player(in->experiment, experiment_player_name(from->experiment, player),
                                  NULL);
}

/* A player is set against its namesake. One that is new is set against those that have gone, or
 * against all if none has. */
static GArray *list_pairs(const Answers *old, const Answers *new)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Comparison));
    bool any_gone = false;

    for (int b = 0; b < old->players; b++) {
        any_gone |= find_namesake(old, b, new) < 0;
    }
    for (int a = 0; a < new->players; a++) {
        int namesake = find_namesake(new, a, old);

        for (int b = 0; b < old->players; b++) {
            if (namesake >= 0 ? b == namesake : !any_gone || find_namesake(old, b, new) < 0) {
                g_array_append_vals(pairs, &(Comparison){a, b}, 1);
            }
        }
    }
    return pairs;
}

/* The looks are planned as each probe was first planned, so that extending both moves none. */
static int planned_positions(const Answers *answers)
{
    return ((const Experiment *)answers->revisions->pdata[0])->games;
}

GArray *compare_probes(const Answers *old, const Answers *new, GError **error)
{
    if (!check_comparable(old, new, error)) {
        return NULL;
    }

    g_autoptr(GArray) players = list_pairs(old, new);
    g_autofree bool *independent = positions_first_of_deal(new->experiment);
    int planned = MIN(planned_positions(old), planned_positions(new));
    Rule rule = rule_for((int)players->len);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(LossPair));

    for (guint i = 0; i < players->len; i++) {
        Comparison each = g_array_index(players, Comparison, i);
        LossPair pair = loss_pair_start((Answerer){new, each.a}, (Answerer){old, each.b}, &rule,
                                        planned, independent);

        while (loss_pair_advance(&pair, independent)) {
        }
        g_array_append_val(pairs, pair);
    }
    return pairs;
}

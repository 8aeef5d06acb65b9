#include "probe/live.h"

#include "base/error.h"

static void take_grades(void *context)
{
    LiveProbe *probe = context;

    probe_monitor_update(probe->monitor);
    probe->listener.graded(probe->listener.context);
}

static void take_failure(const GError *error, void *context)
{
    const LiveProbe *probe = context;

    probe->listener.failed(error, probe->listener.context);
}

/* Later orders and repeats are scheduled after all positions, where a player that has stopped would
 * never get to them. */
static bool check_askings(const Store *store, GError **error)
{
    const Experiment *experiment = store_experiment(store);

    return experiment->stop == STOP_AT_END ||
           experiment_askings(store->revisions->pdata[0]) == experiment_askings(experiment) ||
           fail_input(error, "a probe whose orders or repeats have grown cannot stop early; pass "
                             "--stop at-end, or name another file with --out");
}

LiveProbe *live_probe_new(const Store *store, Writer *writer, const ReviewOptions *options,
                          GraderListener listener, GError **error)
{
    Answers *answers = check_askings(store, error) ? answers_read(store, error) : NULL;

    if (answers == NULL) {
        return NULL;
    }

    LiveProbe *probe = g_memdup2(&(LiveProbe){answers, .listener = listener}, sizeof *probe);
    if (answers->experiment->stop != STOP_AT_END) {
        probe->grader = grader_new(answers, writer, options,
                                   (GraderListener){probe, take_grades, take_failure});
        probe->monitor = probe_monitor_new(answers);
    }
    return probe;
}

void live_probe_free(LiveProbe *probe)
{
    g_clear_pointer(&probe->grader, grader_free);
    g_clear_pointer(&probe->monitor, probe_monitor_free);
    answers_free(probe->answers);
    g_free(probe);
}

void live_probe_add(LiveProbe *probe, const GameRow *answer)
{
    if (probe->grader != NULL) {
        answers_add_given(probe->answers, answer->result.id,
                          answer->action_count > 0 ? answer->actions[0] : NO_ACTION);
        grader_add(probe->grader, (int)answer->result.block);
        probe_monitor_update(probe->monitor);
    }
}

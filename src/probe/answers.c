#include "probe/answers.h"

#include <math.h>

#include "experiment/probe.h"
#include "experiment/schedule.h"
#include "store/probes.h"
#include "store/reviews.h"

static ProbeAnswer **slot(const Answers *answers, int player, int asking)
{
    return &answers->table[(size_t)asking * answers->players + player];
}

static void add_answer(Answers *answers, const Schedule *schedule, const StoredAnswer *stored)
{
    const Probe *probe = &answers->experiment->probe;
    ScheduledGame scheduled = schedule_scheduled_game(schedule, stored->id);
    int asking = ((int)scheduled.block * probe->orders + scheduled.order) * probe->repeats +
                 scheduled.repeat;
    ProbeAnswer answer = {
        .action = stored->action,
        .best = stored->best,
        .loss = stored->loss,
        .standard_error = stored->standard_error,
        .placement_loss = stored->placement_loss,
        .kind = stored->kind,
        .option_values = stored->option_values != NULL
                             ? g_string_chunk_insert_const(answers->texts, stored->option_values)
                             : NULL,
        .exact = stored->exact,
        .confidence = stored->confidence,
        .seconds = stored->seconds,
        .cost = stored->cost,
        .options = stored->options,
        .place = stored->place,
        .defaulted = stored->defaulted,
        .reason = stored->reason[0] != '\0' ? g_string_chunk_insert(answers->texts, stored->reason)
                                            : NULL,
    };

    *slot(answers, scheduled.players[0], asking) = g_memdup2(&answer, sizeof answer);
    answers->stored++;
    answers->ungraded += answer.action != NO_ACTION && answer.best == NO_ACTION;
}

bool answer_routed(const ProbeAnswer *first, const ProbeAnswer *then, double threshold,
                   ProbeAnswer *routed)
{
    if (first != NULL && (first->options == 0 || first->confidence >= threshold)) {
        *routed = *first;
        routed->handed_over = false;
        return true;
    }
    if (first == NULL || then == NULL) {
        return false;
    }
    *routed = *then;
    routed->handed_over = true;
    routed->seconds += first->seconds;
    routed->cost += first->cost;
    return true;
}

static void route(Answers *answers, int player, bool *visited)
{
    Routing routing;

    if (visited[player] || !experiment_routing(answers->experiment, player, &routing)) {
        return;
    }
    visited[player] = true;
    route(answers, routing.first, visited);
    route(answers, routing.then, visited);
    for (int asking = 0; asking < answers->askings; asking++) {
        ProbeAnswer routed;

        if (answer_of(answers, player, asking) == NULL &&
            answer_routed(answer_of(answers, routing.first, asking),
                          answer_of(answers, routing.then, asking), routing.threshold, &routed)) {
            *slot(answers, player, asking) = g_memdup2(&routed, sizeof routed);
        }
    }
}

Answers *answers_read(const Store *store, GError **error)
{
    g_autoptr(Answers) answers = g_new0(Answers, 1);
    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    const Experiment *experiment = store_experiment(store);
    bool visited[EXPERIMENT_MOST_PLAYERS] = {false};

    answers->experiment = experiment;
    answers->players = (int)experiment->players->len;
    answers->askings = experiment->games * experiment_askings(experiment);
    answers->table = g_new0(ProbeAnswer *, (size_t)answers->askings * answers->players);
    answers->texts = g_string_chunk_new(4096);
    answers->scheduled = schedule_game_count(schedule);

    g_autoptr(GArray) stored = store_read_answers(store, error);
    if (stored == NULL || !store_read_judge_version(store, &answers->judge_version, error) ||
        !store_read_spending(store, &answers->spending, error)) {
        return NULL;
    }
    for (guint i = 0; i < stored->len; i++) {
        const StoredAnswer *answer = &g_array_index(stored, StoredAnswer, i);

        if (answer->id < 1 || answer->id > answers->scheduled) {
            store_fail_damaged(store, "an answer belongs to no position", error);
            return NULL;
        }
        add_answer(answers, schedule, answer);
    }
    for (int player = 0; player < answers->players; player++) {
        route(answers, player, visited);
    }
    return g_steal_pointer(&answers);
}

void answers_free(Answers *answers)
{
    for (size_t i = 0; i < (size_t)answers->askings * answers->players; i++) {
        g_free(answers->table[i]);
    }
    g_free(answers->table);
    g_string_chunk_free(answers->texts);
    g_free(answers);
}

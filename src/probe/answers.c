#include "probe/answers.h"

#include <math.h>

#include "experiment/probe.h"
#include "experiment/schedule.h"
#include "store/sql.h"

typedef struct {
    const Store *store;
    const Schedule *schedule;
    Answers *answers;
} Reader;

static ProbeAnswer **slot(const Answers *answers, int player, int asking)
{
    return &answers->table[(size_t)asking * answers->players + player];
}

static bool read_answer(sqlite3_stmt *row, void *context, GError **error)
{
    const Reader *reader = context;
    Answers *answers = reader->answers;
    const Probe *probe = &answers->experiment->probe;
    int64_t id = sqlite3_column_int64(row, 0);
    const Action *action = sqlite3_column_blob(row, 1);
    g_autofree char *reason = g_utf8_make_valid(sql_text(row, 11), -1);

    if (id < 1 || id > answers->scheduled) {
        return sql_fail_damaged(reader->store, "an answer belongs to no position", error);
    }
    ScheduledGame scheduled = schedule_scheduled_game(reader->schedule, id);
    int asking = ((int)scheduled.block * probe->orders + scheduled.order) * probe->repeats +
                 scheduled.repeat;
    ProbeAnswer answer = {
        .action = action != NULL ? *action : NO_ACTION,
        .best = sqlite3_column_int(row, 2),
        .loss = sql_real(row, 3),
        .exact = sqlite3_column_int(row, 4),
        .confidence = sql_real(row, 5),
        .seconds = sqlite3_column_double(row, 6),
        .cost = sqlite3_column_double(row, 7),
        .options = sqlite3_column_int(row, 8),
        .place = sqlite3_column_int(row, 9),
        .defaulted = sqlite3_column_int(row, 10),
        .reason = reason[0] != '\0' ? g_string_chunk_insert(answers->texts, reason) : NULL,
    };

    *slot(answers, scheduled.players[0], asking) = g_memdup2(&answer, sizeof answer);
    answers->stored++;
    answers->ungraded += answer.action != NO_ACTION && answer.best == NO_ACTION;
    return true;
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
    if (!sql_each(store, read_answer, &(Reader){store, schedule, answers}, error,
                  "SELECT id, actions, coalesce(best, -1), loss, exact, confidence, seconds,"
                  " cost_usd, options, option_picked + 1, defaulted, reason FROM games"
                  " LEFT JOIN move_grades ON move_grades.position = block + 1"
                  "  AND printf('%02X', action) = hex(actions)"
                  " LEFT JOIN decisions ON game = id GROUP BY id",
                  "") ||
        !sql_each(store, sql_add_real, &answers->dollars, error,
                  "SELECT total(coalesce(cost_usd, reserved_usd)) FROM calls"
                  " LEFT JOIN outcomes ON call = id",
                  "")) {
        return NULL;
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

Bounds loss_bounds(const Game *game)
{
    double most = game->position_parser->most_loss;

    return (Bounds){game->judge->yardstick != NULL ? -most : 0, most, true};
}

#include "probe/answers.h"

#include <math.h>

#include "experiment/probe.h"
#include "games/wording.h"

static ProbeAnswer **slot(const Answers *answers, int player, int asking)
{
    return &answers->table[(size_t)asking * answers->players + player];
}

/* The slots of one position lie in a row. */
static ProbeAnswer **position_slots(const Answers *answers, int position, int *count)
{
    int askings = experiment_askings(answers->experiment);

    *count = askings * answers->players;
    return slot(answers, 0, position * askings);
}

const Grade *answers_grade(const Answers *answers, int position, int action)
{
    const GArray *moves = answers->grades[position];

    for (guint i = 0; moves != NULL && i < moves->len; i++) {
        if (g_array_index(moves, MoveGrade, i).action == action) {
            return &g_array_index(moves, MoveGrade, i).grade;
        }
    }
    return NULL;
}

const Grade *answers_values(const Answers *answers, int position)
{
    const GArray *moves = answers->grades[position];
    const Grade *first = moves != NULL ? &g_array_index(moves, MoveGrade, 0).grade : NULL;

    return first != NULL && first->option_values != NULL ? first : NULL;
}

bool answers_any_at(const Answers *answers, int position)
{
    int count;
    ProbeAnswer **slots = position_slots(answers, position, &count);
    bool any = false;

    for (int i = 0; i < count; i++) {
        any |= slots[i] != NULL;
    }
    return any;
}

double answers_spread(const Answers *answers, int position)
{
    int count;
    ProbeAnswer **slots = position_slots(answers, position, &count);
    double least = NAN;
    double most = NAN;

    for (int i = 0; i < count; i++) {
        if (slots[i] != NULL) {
            least = fmin(least, slots[i]->loss);
            most = fmax(most, slots[i]->loss);
        }
    }
    return most - least;
}

static bool lacks_grade(const ProbeAnswer *answer)
{
    return answer != NULL && answer->action != NO_ACTION && answer->best == NO_ACTION;
}

/* `grade` may be NULL. */
static void set_grade(ProbeAnswer *answer, const Grade *grade)
{
    answer->best = grade != NULL ? grade->best : NO_ACTION;
    answer->loss = grade != NULL ? grade->loss : NAN;
    answer->standard_error = grade != NULL ? grade->standard_error : NAN;
    answer->placement_loss = grade != NULL ? grade->placement_loss : NAN;
    answer->kind = grade != NULL ? grade->kind : NULL;
    answer->exact = grade != NULL && grade->exact;
}

static void regrade_position(Answers *answers, int position)
{
    int count;
    ProbeAnswer **slots = position_slots(answers, position, &count);

    for (int i = 0; i < count; i++) {
        if (slots[i] != NULL) {
            bool counts = !player_set_has(answers->routers, i % answers->players);

            answers->ungraded -= counts && lacks_grade(slots[i]);
            set_grade(slots[i], answers_grade(answers, position, slots[i]->action));
            answers->ungraded += counts && lacks_grade(slots[i]);
        }
    }
}

static void clear_move_grade(void *move)
{
    grade_clear(&((MoveGrade *)move)->grade);
}

/* Every grade of a position holds the same values, so only the first keeps them. */
static void keep_grade(Answers *answers, MoveGrade *move)
{
    GArray **moves = &answers->grades[move->position];

    if (*moves == NULL) {
        *moves = g_array_new(FALSE, FALSE, sizeof(MoveGrade));
        g_array_set_clear_func(*moves, clear_move_grade);
    } else {
        grade_clear(&move->grade);
    }
    g_array_append_vals(*moves, move, 1);
    move->grade.option_values = NULL;
}

void answers_add_grade(Answers *answers, MoveGrade *move)
{
    keep_grade(answers, move);
    regrade_position(answers, move->position);
}

void answers_forget_grades(Answers *answers)
{
    for (int position = 0; position < answers->experiment->games; position++) {
        g_clear_pointer(&answers->grades[position], g_array_unref);
        regrade_position(answers, position);
    }
}

static int add_once(Action *moves, int count, Action move)
{
    if (count < MAX_LEGAL_ACTIONS && memchr(moves, move, count) == NULL) {
        moves[count++] = move;
    }
    return count;
}

int answers_ungraded_moves(const Answers *answers, int position, Action moves[MAX_LEGAL_ACTIONS])
{
    int played = answers_position(answers, position)->played;
    int slot_count;
    ProbeAnswer **slots = position_slots(answers, position, &slot_count);
    int count = 0;

    for (int i = 0; i < slot_count; i++) {
        count = lacks_grade(slots[i]) ? add_once(moves, count, (Action)slots[i]->action) : count;
    }
    return played != NO_ACTION && answers_any_at(answers, position) &&
                   answers_grade(answers, position, played) == NULL
               ? add_once(moves, count, (Action)played)
               : count;
}

static Action default_move(const Game *game, const Position *position)
{
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);

    return wording_default_move(game->wording, &choice);
}

static void add_answer(Answers *answers, const StoredAnswer *stored)
{
    const Experiment *experiment = answers->experiment;
    const Probe *probe = &experiment->probe;
    ScheduledGame scheduled = schedule_scheduled_game(answers->schedule, stored->id);
    int position = (int)scheduled.block;
    int asking = (position * probe->orders + scheduled.order) * probe->repeats + scheduled.repeat;
    ProbeAnswer answer = {
        .id = stored->id,
        .action = stored->action,
        .forfeited = stored->action == NO_ACTION,
        .confidence = stored->confidence,
        .seconds = stored->seconds,
        .cost = stored->cost,
        .options = stored->options,
        .place = stored->place,
        .defaulted = stored->defaulted,
        .reason =
            stored->reason != NULL ? g_string_chunk_insert(answers->texts, stored->reason) : NULL,
    };

    if (answer.forfeited && experiment_is_rating(experiment)) {
        answer.action = default_move(experiment->game, answers_position(answers, position));
        answer.defaulted = true;
    }
    set_grade(&answer, answers_grade(answers, position, answer.action));
    *slot(answers, scheduled.players[0], asking) = g_memdup2(&answer, sizeof answer);
    answers->stored++;
    answers->ungraded += lacks_grade(&answer);
}

void answers_add_given(Answers *answers, int64_t id, int action)
{
    add_answer(answers, &(StoredAnswer){.id = id, .action = action, .confidence = NAN});
}

bool answer_routed(const ProbeAnswer *first, const ProbeAnswer *then, double threshold,
                   ProbeAnswer *routed)
{
    if (first != NULL && router_keeps(first->options > 0, first->confidence, threshold)) {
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

static void route(Answers *answers, int player)
{
    Routing routing;

    if (player_set_has(answers->routers, player) ||
        !experiment_routing(answers->experiment, player, &routing)) {
        return;
    }
    answers->routers |= player_set_of(player);
    route(answers, routing.first);
    route(answers, routing.then);
    for (int asking = 0; asking < answers->askings; asking++) {
        ProbeAnswer routed;

        if (answer_of(answers, player, asking) == NULL &&
            answer_routed(answer_of(answers, routing.first, asking),
                          answer_of(answers, routing.then, asking), routing.threshold, &routed)) {
            *slot(answers, player, asking) = g_memdup2(&routed, sizeof routed);
        }
    }
}

/* A judge may be given only legal moves. */
static bool ungraded_moves_are_legal(const Answers *answers, int position)
{
    Action moves[MAX_LEGAL_ACTIONS];
    int count = answers_ungraded_moves(answers, position, moves);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        count > 0 ? position_open(position_record(answers_position(answers, position)), REVEAL_NONE,
                                  &choice)
                  : NULL;
    bool legal = true;

    for (int i = 0; i < count; i++) {
        legal &= choice_allows(&choice, moves[i]);
    }
    return legal;
}

static bool read_rows(Answers *answers, const Store *store, GError **error)
{
    g_autoptr(GArray) grades = store_read_move_grades(store, &answers->terms, error);
    g_autoptr(GArray) stored = grades != NULL ? store_read_answers(store, error) : NULL;

    if (stored == NULL) {
        return false;
    }
    for (guint i = 0; i < grades->len; i++) {
        keep_grade(answers, &g_array_index(grades, MoveGrade, i));
    }
    for (guint i = 0; i < stored->len; i++) {
        add_answer(answers, &g_array_index(stored, StoredAnswer, i));
    }
    for (int position = 0; position < answers->experiment->games; position++) {
        if (!ungraded_moves_are_legal(answers, position)) {
            return store_fail_damaged(store, "an answer is not a legal move", error);
        }
    }
    return true;
}

Answers *answers_read(const Store *store, GError **error)
{
    g_autoptr(Answers) answers = g_new0(Answers, 1);
    const Experiment *experiment = store_experiment(store);

    answers->experiment = experiment;
    answers->revisions = store->revisions;
    answers->schedule = schedule_new(store->revisions);
    answers->players = (int)experiment->players->len;
    answers->askings = experiment->games * experiment_askings(experiment);
    answers->table = g_new0(ProbeAnswer *, (size_t)answers->askings * answers->players);
    answers->grades = g_new0(GArray *, experiment->games);
    answers->terms.judge_version = experiment->game->judge->version;
    answers->texts = g_string_chunk_new(4096);
    if (!read_rows(answers, store, error)) {
        return NULL;
    }
    for (int player = 0; player < answers->players; player++) {
        route(answers, player);
    }
    return g_steal_pointer(&answers);
}

void answers_free(Answers *answers)
{
    for (size_t i = 0; i < (size_t)answers->askings * answers->players; i++) {
        g_free(answers->table[i]);
    }
    for (int position = 0; position < answers->experiment->games; position++) {
        g_clear_pointer(&answers->grades[position], g_array_unref);
    }
    g_free(answers->table);
    g_free(answers->grades);
    schedule_free(answers->schedule);
    g_string_chunk_free(answers->texts);
    g_free(answers);
}

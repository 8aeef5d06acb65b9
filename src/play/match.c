#include "play/match.h"

#include <string.h>

#include "base/error.h"
#include "games/position.h"

enum { FIRST_CAPACITY = 768 };

typedef struct {
    const Player *player;
    SeatBrief brief;
    Rng rng;
    uint64_t order_key;
    int decisions; /* unforced ones made, unless by a bot */
    Action chosen;

    /* The decision under way. */
    GPtrArray *replies;
    GArray *rejected; /* Decision.rejected */
    double seconds, cost;
    Request *request;
    int earlier_attempts, cut_off_at;
    bool replayed;

    int wins_given_before_default;
} Seat;

struct Match {
    const Game *game;
    const void *rules;
    bool probes;
    Record so_far; /* for a Decision */
    Start start;
    uint8_t position[MAX_DEALT_POSITION];
    GameResult result;
    Seat seats[MAX_SEATS];
    SeatSet chosen, waiting;
    SeatSet defaulted; /* seats whose latest action was a default move */
    Action *actions;
    size_t action_count, action_capacity;
    GArray *decisions;
    History *history;
    Sink sink;
    void *state;
};

static uint64_t seat_key(uint64_t seed, Stream stream, int64_t game_number, int seat)
{
    return seed_mix(seed_mix(seed_mix(seed, stream), game_number), seat);
}

uint64_t match_order_seed(uint64_t seed, int64_t game_number, int seat, int decision)
{
    return seat_key(seed, STREAM_OPTION_ORDER, game_number, seat) + decision;
}

int64_t match_game_number(const Store *store, int64_t id)
{
    g_autoptr(Schedule) schedule =
        store->revisions->len > 0 ? schedule_new(store->revisions) : NULL;

    return schedule != NULL ? schedule_scheduled_game(schedule, id).number : id;
}

MatchSetup match_setup(const Experiment *experiment, const ScheduledGame *scheduled)
{
    MatchSetup setup = {
        experiment->game, experiment->rules, experiment->seed, *scheduled, {NULL}, NULL};

    if (experiment_is_probe(experiment)) {
        /* Every player, and every repeat, meets the options in the same orders. */
        setup.seed = seed_mix(setup.seed, scheduled->order);
        setup.position = position_record(experiment->probe.positions->pdata[scheduled->block]);
    }
    for (int seat = 0; seat < experiment->game->simulator->seats; seat++) {
        setup.seats[seat] = experiment->players->pdata[scheduled->players[seat]];
    }
    return setup;
}

uint64_t match_answer_order_seed(const Experiment *experiment, const ScheduledGame *scheduled,
                                 int seat)
{
    return match_order_seed(match_setup(experiment, scheduled).seed, scheduled->number, seat, 0);
}

Match *match_new(const MatchSetup *setup, History *history)
{
    const Simulator *simulator = setup->game->simulator;
    const ScheduledGame *scheduled = &setup->scheduled;
    Match *match = g_new0(Match, 1);

    match->game = setup->game;
    match->rules = setup->rules;
    match->history = history;
    match->result.id = scheduled->id;
    match->result.table = scheduled->table;
    match->result.block = scheduled->block;
    for (int i = 0; i < simulator->seats; i++) {
        Seat *seat = &match->seats[i];

        match->result.players[i] = scheduled->players[i];
        seat->player = setup->seats[i];
        player_brief(seat->player, &seat->brief);
        seat->rng =
            rng_new(seat_key(setup->seed, STREAM_SEAT, scheduled->number, i) + scheduled->repeat);
        seat->order_key = match_order_seed(setup->seed, scheduled->number, i, 0);
    }
    match->action_capacity = FIRST_CAPACITY;
    match->actions = g_malloc(FIRST_CAPACITY);
    match->sink = tallies_sink(setup->game->tallies, &match->result.tallies);
    if (setup->position != NULL) {
        match->probes = true;
        match->so_far = *setup->position;
        match->state = record_replay(setup->position, setup->position->action_count, NULL, NULL);
        return match;
    }
    match->start =
        game_deal(setup->game, setup->rules, setup->seed, scheduled->deal, match->position);
    match->state = g_malloc0(simulator->state_size);

    bool started = simulator->start(match->state, setup->rules, &match->start, &match->sink);
    g_assert(started);
    return match;
}

void match_free(Match *match)
{
    for (int i = 0; i < MAX_SEATS; i++) {
        g_clear_pointer(&match->seats[i].replies, g_ptr_array_unref);
        g_clear_pointer(&match->seats[i].rejected, g_array_unref);
        g_clear_pointer(&match->seats[i].request, request_free);
    }
    g_clear_pointer(&match->decisions, g_array_unref);
    g_clear_pointer(&match->history, history_free);
    g_free(match->actions);
    g_free(match->state);
    g_free(match);
}

static CallKey current_key(const Match *match, int index)
{
    const Seat *seat = &match->seats[index];

    return (CallKey){match->result.id, index, seat->decisions,
                     seat->replies != NULL ? (int)seat->replies->len : 0};
}

SeatSet match_waiting(const Match *match)
{
    return match->waiting;
}

SeatQuestion match_seat_question(const Match *match, int seat)
{
    return (SeatQuestion){current_key(match, seat), match->result.players[seat],
                          match->seats[seat].earlier_attempts, match->seats[seat].cut_off_at,
                          match->seats[seat].request};
}

void match_give_reply(Match *match, int seat, const char *text, double seconds, double cost)
{
    Seat *asked = &match->seats[seat];

    if (asked->replies == NULL) {
        asked->replies = g_ptr_array_new_with_free_func(g_free);
        asked->rejected = g_array_new(FALSE, TRUE, sizeof(bool));
    }
    g_ptr_array_add(asked->replies, g_strdup(text));
    g_array_set_size(asked->rejected, asked->replies->len);
    asked->seconds += seconds;
    asked->cost += cost;
    asked->replayed = false;
    g_clear_pointer(&asked->request, request_free);
    match->waiting &= ~(1U << seat);
}

Record match_record(const Match *match)
{
    return (Record){match->game, match->rules, match->start, match->actions, match->action_count};
}

const GameResult *match_result(const Match *match)
{
    return &match->result;
}

void match_take_decisions(Match *match, GArray *rows)
{
    gsize count = 0;
    g_autofree DecisionRow *taken =
        match->decisions ? g_array_steal(match->decisions, &count) : NULL;

    g_array_append_vals(rows, taken, count);
}

static void note_decision(Match *match, const DecisionRow *row)
{
    if (match->decisions == NULL) {
        match->decisions = g_array_new(FALSE, FALSE, sizeof(DecisionRow));
        g_array_set_clear_func(match->decisions, (GDestroyNotify)decision_row_clear);
    }
    g_array_append_vals(match->decisions, row, 1);
}

static int wins_given(const Match *match, int seat)
{
    int tally = match->game->tallies->wins_given;

    return tally != 0 ? match->result.tallies.counts[seat][tally] : 0;
}

static void note_default_wins_given(Match *match)
{
    for (SeatSet seats = match->defaulted; seats != 0; seats &= seats - 1) {
        int index = seat_set_first(seats);
        const Seat *seat = &match->seats[index];

        if (wins_given(match, index) > seat->wins_given_before_default) {
            note_decision(match,
                          &(DecisionRow){.key = {match->result.id, index, seat->decisions - 1, 0}});
            match->defaulted &= ~(1U << index);
        }
    }
}

static void close_asked_decision(Match *match, int index, const Step *step)
{
    Seat *seat = &match->seats[index];
    SeatSet earlier = match->game->simulator->to_act(match->state) & ((1U << index) - 1);

    if (step->explanation != NULL) {
        note_decision(match, &(DecisionRow){
                                 .key = current_key(match, index),
                                 .turn = (int)match->action_count + __builtin_popcount(earlier) + 1,
                                 .player = match->result.players[index],
                                 .seconds = seat->seconds,
                                 .cost = seat->cost,
                                 .replayed = seat->replayed,
                                 .explanation = step->explanation,
                             });
        match->defaulted |= (SeatSet)step->explanation->defaulted << index;
        seat->wins_given_before_default = wins_given(match, index);
    }
    g_clear_pointer(&seat->replies, g_ptr_array_unref);
    g_clear_pointer(&seat->rejected, g_array_unref);
    seat->seconds = seat->cost = 0;
}

static bool fail_departure(const Match *match, int seat, const char *how, GError **error)
{
    return fail_input(error,
                      "in game %lld, %s now %s than when it was stored; go on with the build of "
                      "magure that began this run, or start another run file",
                      (long long)match->result.id, player_name(match->seats[seat].player), how);
}

/* Answers the request from the history, or else leaves the seat waiting. */
static bool ask(Match *match, int index, Request *request, GError **error)
{
    CallKey key = current_key(match, index);
    const PastCall *past = match->history != NULL ? history_find(match->history, &key) : NULL;

    match->seats[index].request = request;
    match->seats[index].earlier_attempts = past != NULL ? past->attempts : 0;
    match->seats[index].cut_off_at = past != NULL ? past->cut_off_at : 0;
    match->waiting |= 1U << index;
    if (past == NULL || past->reply == NULL) {
        return true;
    }
    if (strcmp(past->hash, request->hash) != 0) {
        return fail_departure(match, index, "asks another question", error);
    }
    match_give_reply(match, index, past->reply, past->seconds, past->cost);
    g_array_index(match->seats[index].rejected, bool, key.step) = past->rejected;
    match->seats[index].replayed = true;
    return true;
}

/* Leaves the seat chosen or waiting, or the game forfeited. */
[[gnu::noinline]] static bool step_player(Match *match, int index, const Choice *choice,
                                          GError **error)
{
    Seat *seat = &match->seats[index];
    Decision decision = {.choice = *choice,
                         .record = &match->so_far,
                         .rng = &seat->rng,
                         .order_seed = seat->order_key + seat->decisions};
    Step step;

    if (!match->probes) {
        match->so_far = match_record(match);
    }
    do {
        decision.replies = seat->replies != NULL ? (char **)seat->replies->pdata : NULL;
        decision.reply_count = seat->replies != NULL ? (int)seat->replies->len : 0;
        decision.rejected = seat->rejected != NULL ? (bool *)seat->rejected->data : NULL;
        step = player_step(seat->player, &decision);
        if (step.kind == STEP_ASK && !ask(match, index, step.request, error)) {
            return false;
        }
    } while (step.kind == STEP_ASK && seat->request == NULL);

    if (step.kind == STEP_ASK) {
        return true;
    }
    if (seat->replies != NULL) {
        close_asked_decision(match, index, &step);
    }
    seat->decisions++;
    seat->chosen = step.action;
    match->chosen |= 1U << index;
    if (step.kind == STEP_FORFEIT) {
        match->game->tallies->forfeit(&match->result.tallies, match->state, index);
        match->result.ending = ENDING_FORFEIT;
        match->waiting = 0;
    }
    return true;
}

static inline bool decide(Match *match, int index, GError **error)
{
    const Simulator *simulator = match->game->simulator;
    Seat *seat = &match->seats[index];
    Choice choice;

    match->defaulted &= ~(1U << index);
    choice.legal_count = simulator->legal(match->state, index, choice.legal);
    seat->chosen = choice.legal[0];
    if (choice.legal_count > 1) {
        simulator->view(match->state, index, seat->brief.reveal, &choice.view);
        if (seat->brief.bot == NULL) {
            return step_player(match, index, &choice, error);
        }
        seat->chosen = seat->brief.bot->choose(seat->brief.settings, &choice, &seat->rng);
    }
    match->chosen |= 1U << index;
    return true;
}

static bool follows_history(const Match *match, Action action)
{
    size_t count;
    const Action *stored = g_bytes_get_data(match->history->actions, &count);

    return match->action_count >= count || stored[match->action_count] == action;
}

static bool apply_chosen(Match *match, GError **error)
{
    if (match->action_count + MAX_SEATS > match->action_capacity) {
        match->action_capacity *= 2;
        match->actions = g_realloc(match->actions, match->action_capacity);
    }
    for (; match->chosen != 0; match->chosen &= match->chosen - 1) {
        int seat = seat_set_first(match->chosen);
        Action action = match->seats[seat].chosen;

        if (match->history != NULL && !follows_history(match, action)) {
            return fail_departure(match, seat, "plays another move", error);
        }
        match->actions[match->action_count++] = action;
        match->game->simulator->apply(match->state, seat, action, &match->sink);
    }
    if (match->defaulted != 0) {
        note_default_wins_given(match);
    }
    return true;
}

static bool answer_probe(Match *match, GError **error)
{
    int seat = seat_set_first(match->game->simulator->to_act(match->state));

    if (!decide(match, seat, error)) {
        return false;
    }
    if (match->waiting == 0 && match->result.ending != ENDING_FORFEIT) {
        match->actions[match->action_count++] = match->seats[seat].chosen;
    }
    return true;
}

bool match_advance(Match *match, GError **error)
{
    g_assert(match->waiting == 0 && match->result.ending == ENDING_PLAYED_OUT);
    if (match->probes) {
        return answer_probe(match, error);
    }
    for (SeatSet seats; (seats = match->game->simulator->to_act(match->state)) != 0;) {
        /* Nothing is applied until all have chosen, so no seat can see another's claim. */
        for (seats &= ~match->chosen; seats != 0; seats &= seats - 1) {
            if (!decide(match, seat_set_first(seats), error)) {
                return false;
            }
            if (match->result.ending == ENDING_FORFEIT) {
                return true;
            }
        }
        if (match->waiting != 0) {
            return true;
        }
        if (!apply_chosen(match, error)) {
            return false;
        }
    }
    return true;
}

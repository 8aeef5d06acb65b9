#include "games/mahjong/formats/replay.h"

#include "base/error.h"
#include "games/mahjong/formats/agreement.h"
#include "games/mahjong/formats/walls.h"
#include "games/mahjong/rules/action.h"

/* The transcript's steps become actions, and the simulator's events tick off what follows from
 * them. */
typedef struct {
    const Transcript *transcript;
    MahjongState state;
    guint hand;       /* past the last once that has ended */
    int step;         /* the next to happen */
    GString *actions; /* as bytes; unlike a GByteArray, it takes one without a call */
    Tallies tallies;
    GError *error; /* the first difference, with its place */
} Replay;

static const RecordedHand *current_hand(const Replay *replay)
{
    return transcript_hand(replay->transcript, replay->hand);
}

/* NULL if the current hand has no more. */
static const RecordedStep *next_step(const Replay *replay)
{
    const RecordedHand *hand = current_hand(replay);

    return replay->step < hand->step_count ? &hand->steps[replay->step] : NULL;
}

/* Whether the record has no more to say of play, though the game may go on. */
static bool is_used_up(const Replay *replay)
{
    guint count = replay->transcript->hands->len;

    return replay->hand == count ||
           (replay->hand + 1 == count && next_step(replay) == NULL && !current_hand(replay)->ended);
}

static void locate(Replay *replay, int step)
{
    transcript_locate(replay->transcript, replay->hand, step, &replay->error);
}

/* What the record has next is not what the rules have next. */
static void part_ways(Replay *replay)
{
    const RecordedHand *hand = current_hand(replay);

    if (next_step(replay) != NULL) {
        refuse_step(next_step(replay), &replay->state, &replay->error);
    } else if (hand->ended) {
        fail_input(&replay->error, "the record has %s, but by the rules play goes on",
                   recorded_ending_name(hand));
    } else {
        fail_input(&replay->error, "the hand has no result");
    }
    locate(replay, replay->step);
}

static void check_draw(Replay *replay, const MahjongEvent *event)
{
    const RecordedStep *step = next_step(replay);

    if (step != NULL && step->type == STEP_DRAW && step->seat == event->seat) {
        replay->step++;
    } else if (step != NULL && step->type == STEP_DISCARD && step->seat == event->seat) {
        fail_input(&replay->error, "seat %d discards without having drawn", step->seat);
        locate(replay, replay->step);
    } else {
        part_ways(replay);
    }
}

/* A hand's wins are its last steps, in the same order. */
static void check_win(Replay *replay, const MahjongEvent *event)
{
    const RecordedHand *hand = current_hand(replay);

    for (int i = 0; i < hand->win_count; i++) {
        int step = hand->step_count - hand->win_count + i;

        if (hand->wins[i].seat == event->seat) {
            if (!agree_on_win(hand, &hand->wins[i], event->win, &replay->error)) {
                g_prefix_error(&replay->error, "the win of seat %d: ", event->seat);
                locate(replay, step);
            }
            return;
        }
    }
}

static void check_hand_end(Replay *replay, const HandEnd *end)
{
    const RecordedHand *hand = current_hand(replay);
    const RecordedStep *step = next_step(replay);

    if (step != NULL && step->type != STEP_RON) {
        fail_input(&replay->error, "play goes on, but by the rules the hand has ended in %s",
                   hand_ending_name(end->ending));
        locate(replay, replay->step);
    } else if (step != NULL || !hand->ended) {
        part_ways(replay);
    } else if (!agree_on_hand_end(hand, end, &replay->state.table, &replay->error)) {
        locate(replay, -1);
    } else {
        replay->hand++;
        replay->step = 0;
    }
}

static void receive(void *context, const void *data)
{
    Replay *replay = context;
    const MahjongEvent *event = data;

    if (event->type != EVENT_GAME_END || !replay->transcript->excerpt) {
        mahjong_game.tallies->receive(&replay->tallies, event);
    }
    if (replay->error != NULL || replay->hand == replay->transcript->hands->len) {
        return;
    }
    /* A record may stop at the discard that ends a hand, and the simulator then deals another. */
    if (event->type == EVENT_HAND_START && event->state->table.hands_played == replay->hand &&
        !agree_on_hand_start(current_hand(replay), &event->state->table, &replay->error)) {
        locate(replay, -1);
    } else if (event->type == EVENT_DRAW && !is_used_up(replay)) {
        check_draw(replay, event);
    } else if (event->type == EVENT_WIN) {
        check_win(replay, event);
    } else if (event->type == EVENT_HAND_END && !is_used_up(replay)) {
        check_hand_end(replay, event->end);
    }
}

/* The step's action if its seat may take that now, or else ACTION_CODES. */
static Action legal_action(const Replay *replay, const RecordedStep *step)
{
    Choice choice;

    if (!(mahjong_simulator.to_act(&replay->state) >> step->seat & 1)) {
        return ACTION_CODES;
    }
    choice_init(&choice, &mahjong_simulator, &replay->state, step->seat, REVEAL_NONE);
    return step_action(step, &choice);
}

static void play(Replay *replay, int seat, Action action)
{
    g_string_append_c(replay->actions, (char)action);
    mahjong_simulator.apply(&replay->state, seat, action, &(Sink){receive, replay});
}

/* The record has no more steps, and has the hand end in that way or in a draw of unstated kind. */
static bool may_end_in(const Replay *replay, HandEnding ending)
{
    const RecordedHand *hand = current_hand(replay);

    return next_step(replay) == NULL && hand->ended &&
           (hand->ending == ending || (hand->unstated & UNSTATED_KIND_OF_DRAW));
}

static void take_turn(Replay *replay)
{
    const RecordedStep *step = next_step(replay);
    RecordedStep abort = {.type = STEP_NINE_TERMINALS, .seat = replay->state.table.turn};
    const RecordedStep *taken = may_end_in(replay, END_NINE_TERMINALS) ? &abort : step;
    Action action = taken != NULL ? legal_action(replay, taken) : ACTION_CODES;

    if (action != ACTION_CODES) {
        replay->step += step != NULL;
        play(replay, taken->seat, action);
    } else {
        part_ways(replay);
    }
}

/* A triple ron has three claims, and pays nothing. */
static SeatSet triple_ron_claims(const Replay *replay)
{
    static const int32_t nothing[MAHJONG_SEATS] = {0};
    SeatSet seats = 0;

    if (!may_end_in(replay, END_TRIPLE_RON) ||
        memcmp(current_hand(replay)->changes, nothing, sizeof nothing) != 0) {
        return 0;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        RecordedStep ron = {.type = STEP_RON, .seat = seat, .tile = TILE_NONE};

        seats |= (SeatSet)(legal_action(replay, &ron) == ACTION_RON) << seat;
    }
    return kinds_count(seats) == MAHJONG_SEATS - 1 ? seats : 0;
}

/* A record holds only the claims that took effect, so every other seat passes. */
static void answer_offer(Replay *replay)
{
    SeatSet seats = mahjong_simulator.to_act(&replay->state);
    SeatSet triple_ron = triple_ron_claims(replay);
    Action answers[MAHJONG_SEATS];

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        answers[seat] = triple_ron >> seat & 1 ? ACTION_RON : ACTION_PASS;
    }
    for (const RecordedStep *step; (step = next_step(replay)) != NULL && step_is_claim(step);) {
        Action action = legal_action(replay, step);

        if (answers[step->seat] != ACTION_PASS || action == ACTION_CODES) {
            part_ways(replay);
            return;
        }
        answers[step->seat] = action;
        replay->step++;
        if (step->type != STEP_RON) {
            break;
        }
    }
    for (; seats != 0; seats &= seats - 1) {
        play(replay, seat_set_first(seats), answers[seat_set_first(seats)]);
    }
}

static void check_game_end(Replay *replay, ReplayFailure *failure)
{
    const Transcript *transcript = replay->transcript;
    const MahjongTable *table = &replay->state.table;

    if (!is_used_up(replay) ||
        (table->hands_played < transcript->hands->len && table->phase == PHASE_OVER)) {
        fail_input(&replay->error, "by the rules the game ended before this hand");
        locate(replay, -1);
        failure->on_length = true;
    } else if (transcript->ended && table->phase != PHASE_OVER) {
        failure->on_length = true;
        fail_input(&replay->error, "the record ends the game, but by the rules it goes on");
        transcript_locate(transcript, transcript->hands->len - 1, -1, &replay->error);
    } else if (transcript->ended && !agree_on_game_end(transcript, table, &replay->error)) {
        transcript_locate(transcript, transcript->hands->len - 1, -1, &replay->error);
    }
}

static void play_all(Replay *replay, const Start *start, ReplayFailure *failure)
{
    if (!mahjong_simulator.start(&replay->state, &replay->transcript->rules, start,
                                 &(Sink){receive, replay})) {
        refuse_position(replay->transcript, start, &replay->error);
    }
    while (replay->error == NULL && !is_used_up(replay) &&
           mahjong_simulator.to_act(&replay->state) != 0) {
        if (table_has_offer(&replay->state.table)) {
            answer_offer(replay);
        } else {
            take_turn(replay);
        }
    }
    if (replay->error == NULL) {
        check_game_end(replay, failure);
    }
    failure->actions = replay->actions->len;
}

bool transcript_replay(const Transcript *transcript, const GameReceiver *receiver, int number,
                       ReplayFailure *failure, GError **error)
{
    static const char *const unnamed[] = {"seat 0", "seat 1", "seat 2", "seat 3"};

    *failure = (ReplayFailure){0};
    if (transcript->hands->len == 0) {
        return fail_input(error, "the record has no hands");
    }
    failure->on_length =
        transcript_hand(transcript, 0)->round > rules_final_round(&transcript->rules);

    g_autoptr(GBytes) position = transcript_position(transcript);
    Start start = {.position = g_bytes_get_data(position, NULL),
                   .position_size = g_bytes_get_size(position)};
    g_autoptr(GString) actions = g_string_new(NULL);
    Replay replay = {.transcript = transcript, .actions = actions};

    play_all(&replay, &start, failure);
    if (replay.error != NULL) {
        g_propagate_error(error, replay.error);
        return false;
    }

    CheckedGame game = {
        .record = {&mahjong_game, &transcript->rules, start, (Action *)actions->str, actions->len},
        .tallies = replay.tallies,
        .cut_short = transcript->excerpt || replay.state.table.phase != PHASE_OVER,
    };
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        game.names[seat] = transcript->names[seat] ? transcript->names[seat] : unnamed[seat];
    }
    receiver->accept(receiver->context, number, &game);
    return true;
}

/* Points lost against the move of `cautious`, by rollouts in which that bot plays on. */
#include "games/mahjong/game.h"

#include <math.h>

#include "games/mahjong/bots/prospect.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/rules/action.h"
#include "games/rollouts.h"
#include "games/wording.h"

enum { YARDSTICK = 0 }; /* among the references */
enum { ROLLOUTS_SAVED = 4, FEWEST_SAVED_TO = 64 };
enum { MARK_SHANTEN_LOSS, MARK_DANGEROUS_DISCARD };

static const char *const marks[] = {"needless_shanten_loss", "dangerous_discard", NULL};

static int shanten_after(const View *view, Action discard)
{
    Prospect prospect;

    prospect_after(&prospect, view, discard);
    return prospect.shanten;
}

/* Mistakes that show without a rollout. The grade's `best` must be set. */
static void find_mistakes(const Choice *choice, Action move, Grade *grade)
{
    const View *view = &choice->view;
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    SeatSet threats = safety_riichi_seats(table, view->seat);
    KindSet safe = hand->tiles.over[0] & ~table->banned;

    if (!action_is_discard(move) || table->seats[view->seat].riichi != 0) {
        return;
    }
    /* A step back is needless if nobody is in riichi and the yardstick would not take it either. */
    if (threats == 0 && action_is_discard(grade->best)) {
        grade_mark(grade, MARK_SHANTEN_LOSS,
                   shanten_after(view, move) > shanten_after(view, grade->best));
    }
    for (SeatSet seats = threats; seats != 0; seats &= seats - 1) {
        safe &= table_genbutsu(table, seat_set_first(seats));
    }
    if (threats != 0 && safe != 0) {
        grade_mark(grade, MARK_DANGEROUS_DISCARD, !kinds_have(safe, tile_kind(action_tile(move))));
    }
}

static Policy yardstick_for(const Rollouts *rollouts)
{
    return policy_of_reference(&mahjong_luck.references[YARDSTICK],
                               rollouts->settings->seats[rollouts_seat(rollouts)].reveal);
}

/* All but the loss. */
static Grade begin_grade(const Rollouts *rollouts, Action move)
{
    Policy yardstick = yardstick_for(rollouts);
    int seat = rollouts_seat(rollouts);
    Choice choice;

    choice_init(&choice, &mahjong_simulator, rollouts->state, seat, yardstick.reveal);

    Grade grade = {
        .turn = (int)rollouts->turn + 1,
        .seat = seat,
        .phase = mahjong_wording.phase(&choice),
        .best = rollouts_choose(rollouts, &yardstick),
        .loss = NAN,
    };
    find_mistakes(&choice, move, &grade);
    return grade;
}

/* A player that resembles the yardstick gets as many rollouts as for its luck, others fewer. */
static int count_for_grade(const Rollouts *rollouts, int seat)
{
    int count = rollouts_count(rollouts, seat);

    return !(rollouts->known >> seat & 1) && rollouts->settings->seats[seat].reference == YARDSTICK
               ? count
               : MAX(MIN(count, FEWEST_SAVED_TO), count / ROLLOUTS_SAVED);
}

static void grade_game(const Record *record, const ReviewSettings *settings, GArray *grades)
{
    g_autoptr(Rollouts) rollouts = rollouts_new(record, settings);

    for (; rollouts->turn < record->action_count; rollouts_advance(rollouts)) {
        Action move = record->actions[rollouts->turn];
        int seat = rollouts_seat(rollouts);

        if (!(settings->graded >> seat & 1) || !rollouts_has_choice(rollouts)) {
            continue;
        }

        Grade grade = begin_grade(rollouts, move);
        if (rollouts->widest != REVEAL_ALL) {
            Policy yardstick = yardstick_for(rollouts);
            Worth gain =
                rollouts_advantage(rollouts, &yardstick, move, count_for_grade(rollouts, seat));

            grade.loss = 0 - gain.of[WORTH_POINTS][seat];
        }
        g_array_append_val(grades, grade);
    }
}

static void grade_moves(const Record *record, const ReviewSettings *settings, const Action *moves,
                        int count, Grade *grades)
{
    g_autoptr(Rollouts) rollouts = rollouts_new(record, settings);
    Action all[MAX_LEGAL_ACTIONS + 1];
    Worth worths[MAX_LEGAL_ACTIONS + 1];

    g_assert(count <= MAX_LEGAL_ACTIONS);
    while (rollouts->turn < record->action_count) {
        rollouts_advance(rollouts);
    }
    for (int i = 0; i < count; i++) {
        grades[i] = begin_grade(rollouts, moves[i]);
        all[i] = moves[i];
    }
    if (rollouts->widest == REVEAL_ALL) {
        return;
    }

    int seat = rollouts_seat(rollouts);
    Policy yardstick = yardstick_for(rollouts);
    all[count] = rollouts_choose(rollouts, &yardstick);
    rollouts_value_moves(rollouts, &yardstick, all, count + 1,
                         settings->rollouts > 0 ? settings->rollouts : MOST_ROLLOUTS, worths);
    for (int i = 0; i < count; i++) {
        grades[i].loss = worths[count].of[WORTH_POINTS][seat] - worths[i].of[WORTH_POINTS][seat];
    }
}

const Judge mahjong_judge = {
    .unit = "points",
    .yardstick = "cautious",
    .marks = marks,
    .grade_game = grade_game,
    .grade_moves = grade_moves,
    .luck_metrics = (const char *const[]){"points_per_hand", "placement", NULL},
};

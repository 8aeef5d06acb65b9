/* Luck by the performance-difference lemma. A hand's expected result is its value before the deal,
 * were references to play the seats whose policy is unknown, plus, for each decision of such a
 * seat, the value of its action less that of the reference's. Luck is the real result less that
 * sum. */
#include "games/judge.h"
#include "games/mahjong/game.h"

#include <math.h>

#include "games/mahjong/judge/mistakes.h"
#include "games/mahjong/judge/rollout.h"
#include "games/wording.h"

enum { MOST_ROLLOUTS = 512, FEWEST_AMONG_BOTS = 64, FEWEST_ROLLOUTS = 8, YARDSTICK = 0 };

/* A grade that luck has no use for is only ever averaged with many others. */
enum { ROLLOUTS_SAVED_ON_A_GRADE = 4, FEWEST_SAVED_TO = 64 };

typedef struct {
    const ReviewSettings *review_settings;
    int decisions[MAHJONG_SEATS], departures[MAHJONG_SEATS]; /* from the seat's policy, so far */
    SeatSet known;
    Reveal widest;
    Policy policies[MAHJONG_SEATS];
    Timeline timeline;
    MahjongState state;
    size_t turn; /* actions played */
} ReviewState;

static ReviewState *review_state_new(const Record *record, const ReviewSettings *review_settings)
{
    ReviewState *review = g_new(ReviewState, 1);

    review->review_settings = review_settings;
    memset(review->decisions, 0, sizeof review->decisions);
    memset(review->departures, 0, sizeof review->departures);
    review->known = policy_known_seats(record, review_settings);
    review->widest = REVEAL_NONE;
    review->turn = 0;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const SeatBrief *brief = &review_settings->seats[seat];

        review->widest = MAX(review->widest, brief->reveal);
        review->policies[seat] = review->known >> seat & 1
                                     ? (Policy){brief->bot, brief->settings, brief->reveal}
                                     : policy_of_reference(brief->reference, brief->reveal);
    }
    mahjong_simulator.start(&review->state, record->rules, &record->start,
                            &(Sink){timeline_receive, &review->timeline});
    return review;
}

static int acting_seat(const ReviewState *review)
{
    return seat_set_first(review->state.to_act);
}

static void review_state_play(ReviewState *review, Action action)
{
    timeline_note_action(&review->timeline, acting_seat(review), action);
    mahjong_simulator.apply(&review->state, acting_seat(review), action,
                            &(Sink){timeline_receive, &review->timeline});
    review->turn++;
}

/* Little luck can be removed for a seat that seldom agrees with its reference, however many
 * rollouts are spent on it. The number must depend only on what has already happened. */
static int rollouts_for(const ReviewState *review, int seat)
{
    double agreement = 1 - (review->departures[seat] + 1.5) / (review->decisions[seat] + 3);
    bool among_bots = kinds_count(review->known) >= MAHJONG_SEATS - 1;
    int most = among_bots ? MOST_ROLLOUTS : MOST_ROLLOUTS / 2;
    int fewest = among_bots ? FEWEST_AMONG_BOTS : FEWEST_ROLLOUTS;
    int rollouts = (int)(most * pow(2 * agreement, 5));

    return review->review_settings->rollouts > 0 ? review->review_settings->rollouts
                                                 : CLAMP(rollouts, fewest, most);
}

static int rollouts_for_deal(const ReviewState *review)
{
    int rollouts = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        rollouts = MAX(rollouts, rollouts_for(review, seat));
    }
    return rollouts;
}

static Rng turn_rng(const ReviewState *review, int purpose)
{
    return rng_new(seed_mix(seed_mix(review->review_settings->seed, STREAM_ROLLOUT),
                            2 * review->turn + purpose));
}

/* The acting seat's moves, with `own` playing on for it. Only tiles that no unknown policy has seen
 * may vary, and a seat with marked tiles has seen every hand. */
static void weigh(ReviewState *review, const Policy *own, const Action *moves, int count,
                  int rollouts, Worth *worths)
{
    int seat = acting_seat(review);
    SeatSet hidden = review->widest == REVEAL_NONE ? review->known & ~(1U << seat) : 0;
    Policy policies[MAHJONG_SEATS];
    Rng rng = turn_rng(review, 0);
    Chain chain;

    memcpy(policies, review->policies, sizeof policies);
    policies[seat] = *own;
    chain_start(&chain, &review->timeline, &review->state, policies, hidden);
    rollout_moves(&chain, seat, moves, count, rollouts, &rng, worths);
}

static Action choice_of(const ReviewState *review, const Policy *policy)
{
    Rng unused = {0};

    return policy_choose(policy, &review->state, acting_seat(review), &unused);
}

/* What `action` gains over the policy's own choice. */
static Worth advantage(ReviewState *review, const Policy *policy, Action action, int rollouts)
{
    Action moves[] = {action, choice_of(review, policy)};
    Worth worths[2] = {0};

    if (!actions_play_alike(moves[0], moves[1])) {
        weigh(review, policy, moves, 2, rollouts, worths);
        worth_add(&worths[0], &worths[1], -1);
    }
    return worths[0];
}

static Policy yardstick_for(const ReviewState *review)
{
    return policy_of_reference(YARDSTICK,
                               review->review_settings->seats[acting_seat(review)].reveal);
}

/* All but the loss. */
static Grade begin_grade(const ReviewState *review, Action move)
{
    Policy yardstick = yardstick_for(review);
    Choice choice;

    choice_init(&choice, &mahjong_simulator, &review->state, acting_seat(review), yardstick.reveal);

    Grade grade = {
        .turn = (int)review->turn + 1,
        .seat = acting_seat(review),
        .phase = mahjong_wording.phase(&choice),
        .best = choice_of(review, &yardstick),
        .loss = NAN,
    };
    mistakes_find(&choice, move, &grade);
    return grade;
}

/* Adds the decision's term to `deserved`, unless that is NULL, and grades it if that is wanted. */
static void try_decision(ReviewState *review, Action action, Worth *deserved, GArray *grades)
{
    int seat = acting_seat(review);
    bool has_term = deserved != NULL && !(review->known >> seat & 1);
    int rollouts = rollouts_for(review, seat);
    Worth gain = {0};

    review->decisions[seat]++;
    review->departures[seat] +=
        !actions_play_alike(action, choice_of(review, &review->policies[seat]));
    if (has_term) {
        gain = advantage(review, &review->policies[seat], action, rollouts);
        worth_add(deserved, &gain, 1);
    }
    if (!(review->review_settings->graded >> seat & 1)) {
        return;
    }

    Grade grade = begin_grade(review, action);
    if (review->widest != REVEAL_ALL) {
        if (!has_term || review->review_settings->seats[seat].reference != YARDSTICK) {
            Policy yardstick = yardstick_for(review);

            gain = advantage(
                review, &yardstick, action,
                MAX(MIN(rollouts, FEWEST_SAVED_TO), rollouts / ROLLOUTS_SAVED_ON_A_GRADE));
        }
        grade.loss = 0 - gain.of[WORTH_POINTS][seat];
    }
    g_array_append_val(grades, grade);
}

/* A hand that a forfeit cut short is worth what it would have come to. */
static Worth worth_now(ReviewState *review, int hands_played)
{
    Worth worth = table_worth(&review->state.table);

    if (review->state.table.hands_played == hands_played) {
        const Policy *policy = &review->policies[acting_seat(review)];
        Action move = choice_of(review, policy);

        weigh(review, policy, &move, 1, rollouts_for_deal(review), &worth);
    }
    return worth;
}

static void review(const Record *record, const ReviewSettings *review_settings, GArray *grades,
                   GArray *luck)
{
    g_autofree ReviewState *review = review_state_new(record, review_settings);
    bool measures = luck != NULL && review->widest != REVEAL_ALL;

    while (review->turn < record->action_count) {
        int hands_played = review->state.table.hands_played;
        Rng rng = turn_rng(review, 1);
        Worth deserved = rollout_deal(&review->state, review->policies,
                                      measures ? rollouts_for_deal(review) : 0, &rng);

        while (review->turn < record->action_count &&
               review->state.table.hands_played == hands_played) {
            Action legal[MAX_LEGAL_ACTIONS];

            if (mahjong_simulator.legal(&review->state, acting_seat(review), legal) > 1) {
                try_decision(review, record->actions[review->turn], measures ? &deserved : NULL,
                             grades);
            }
            review_state_play(review, record->actions[review->turn]);
        }
        if (measures) {
            Worth real = worth_now(review, hands_played);
            Luck hand = {.last_turn = (int)review->turn};

            worth_add(&real, &deserved, -1);
            memcpy(hand.luck, real.of, sizeof real.of);
            g_array_append_val(luck, hand);
        }
    }
}

static void grade_moves(const Record *record, const ReviewSettings *review_settings,
                        const Action *moves, int count, Grade *grades)
{
    g_autofree ReviewState *review = review_state_new(record, review_settings);
    Action all[MAX_LEGAL_ACTIONS + 1];
    Worth worths[MAX_LEGAL_ACTIONS + 1];

    g_assert(count <= MAX_LEGAL_ACTIONS);
    while (review->turn < record->action_count) {
        review_state_play(review, record->actions[review->turn]);
    }
    for (int i = 0; i < count; i++) {
        grades[i] = begin_grade(review, moves[i]);
        all[i] = moves[i];
    }
    if (review->widest == REVEAL_ALL) {
        return;
    }

    int seat = acting_seat(review);
    Policy yardstick = yardstick_for(review);
    all[count] = choice_of(review, &yardstick);
    weigh(review, &yardstick, all, count + 1,
          review_settings->rollouts > 0 ? review_settings->rollouts : MOST_ROLLOUTS, worths);
    for (int i = 0; i < count; i++) {
        grades[i].loss = worths[count].of[WORTH_POINTS][seat] - worths[i].of[WORTH_POINTS][seat];
    }
}

static const char *const luck_metrics[] = {
    [WORTH_POINTS] = "points_per_hand", [WORTH_PLACEMENT] = "placement", NULL};

const Judge mahjong_judge = {
    .unit = "points",
    .yardstick = "cautious",
    .marks = mahjong_marks,
    .review = review,
    .grade_moves = grade_moves,
    .luck_metrics = luck_metrics,
    .references = mahjong_references,
    .fit_references = policy_fit_references,
};

/* The hidden hands that grades rest on, and the kinds of mistake. */
#include "games/judge.h"
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/grades/mistakes.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/self_play.h"
#include "games/position.h"
#include "games/wording.h"
#include "support/files.h"

typedef void (*Visit)(const MahjongState *state, const Choice *choice, void *context);

/* One unforced decision in `step`, from games of `cautious`. */
static void visit_decisions(int games, int step, Visit visit, void *context)
{
    g_autofree void *rules = game_new_rules(&mahjong_game, NULL, NULL);
    int decisions = 0;

    for (int deal = 0; deal < games; deal++) {
        MahjongState state;

        mahjong_simulator.start(&state, rules, &(Start){3, deal}, NULL);
        while (state.to_act != 0) {
            int seat = seat_set_first(state.to_act);
            Choice choice;

            choice_init(&choice, &mahjong_simulator, &state, seat, REVEAL_NONE);
            if (choice.legal_count > 1 && decisions++ % step == 0) {
                visit(&state, &choice, context);
            }
            mahjong_simulator.apply(&state, seat,
                                    choice.legal_count > 1
                                        ? mahjong_cautious_bot.choose(NULL, &choice, NULL)
                                        : choice.legal[0],
                                    NULL);
        }
    }
}

static void draw_state(const View *view, Rng *rng, MahjongState *drawn)
{
    OpponentEstimate opponents[MAHJONG_SEATS - 1];
    HiddenHands hidden;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        expert_estimate_opponent(view, seat_after(view->seat, steps), &opponents[steps - 1]);
    }
    hidden_hands_init(&hidden, view, opponents);
    hidden_hands_draw(&hidden, rng, drawn);
}

typedef struct {
    Rng rng;
    int hands, riichi, real_shanten, drawn_shanten;
} Comparison;

static void compare_with_a_drawn_state(const MahjongState *state, const Choice *choice, void *data)
{
    Comparison *sums = data;
    int viewer = choice->view.seat;
    MahjongState drawn;
    Choice again;

    draw_state(&choice->view, &sums->rng, &drawn);
    g_assert_cmpstr(mahjong_simulator.audit(&drawn), ==, NULL);
    choice_init(&again, &mahjong_simulator, &drawn, viewer, REVEAL_NONE);
    g_assert_cmpmem(again.legal, again.legal_count, choice->legal, choice->legal_count);
    g_assert_cmpuint(view_seed(&again.view), ==, view_seed(&choice->view));
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(viewer, steps);

        sums->hands++;
        sums->real_shanten += state->hands[seat].shanten;
        sums->drawn_shanten += drawn.hands[seat].shanten;
        if (state->table.seats[seat].riichi != 0) {
            sums->riichi++;
            g_assert_cmpint(drawn.hands[seat].shanten, ==, 0);
            g_assert_cmpuint(drawn.hands[seat].waits & table_genbutsu(&state->table, seat), ==, 0);
        }
    }
}

static void test_drawn_hands_are_plausible(void)
{
    Comparison sums = {rng_new(1)};

    visit_decisions(10, 1, compare_with_a_drawn_state, &sums);
    g_assert_cmpint(sums.riichi, >, 100);
    g_assert_cmpfloat_with_epsilon((double)sums.drawn_shanten / sums.hands,
                                   (double)sums.real_shanten / sums.hands, 0.3);
}

static void check_shown_hands(const MahjongState *state, const Choice *choice, void *rng)
{
    MahjongState drawn;
    View view;

    mahjong_simulator.view(state, choice->view.seat, REVEAL_HANDS, &view);
    draw_state(&view, rng, &drawn);
    g_assert_cmpstr(mahjong_simulator.audit(&drawn), ==, NULL);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        g_assert_cmpmem(drawn.hands[seat].tiles.counts, KINDS, state->hands[seat].tiles.counts,
                        KINDS);
    }
}

static void test_shown_hands_are_kept(void)
{
    Rng rng = rng_new(2);

    visit_decisions(1, 3, check_shown_hands, &rng);
}

static void value_after_a_shuffle(const MahjongState *state, const Choice *choice, void *corrected)
{
    MahjongState moved = *state;
    Rng rng = rng_new(view_seed(&choice->view));
    Choice choices[2] = {*choice};
    Values values[2] = {};
    Estimates estimates;

    mahjong_simulator.shuffle_hidden(&moved, choice->view.seat, &rng);
    choice_init(&choices[1], &mahjong_simulator, &moved, choice->view.seat, REVEAL_NONE);
    for (int i = 0; i < 2; i++) {
        estimates_make(&estimates, &choices[i]);
        values_find(&values[i], &estimates, 0, false);
    }
    g_assert_cmpmem(&values[0], sizeof *values, &values[1], sizeof *values);
    *(int *)corrected += values[1].outcomes[values[1].best][OUTCOME_POINTS] !=
                         estimates.moves[values[1].best].outcome[OUTCOME_POINTS];
}

static void test_unseen_tiles_change_nothing(void)
{
    int corrected = 0;

    visit_decisions(1, 7, value_after_a_shuffle, &corrected);
    g_assert_cmpint(corrected, >, 0);
}

static void find_placement_mistakes(const MahjongState *state, const Choice *choice, void *found)
{
    Estimates estimates;
    Values values;

    estimates_make(&estimates, choice);
    values_find(&values, &estimates, 1, false);

    const double *best = values.outcomes[values.best];
    for (int i = 0; i < estimates.count; i++) {
        const double *outcome = values.outcomes[i];
        MoveValue value = {.loss = POINTS_PER_PLACEMENT *
                                   (outcome[OUTCOME_PLACEMENT] - best[OUTCOME_PLACEMENT])};
        bool last_hand = state->table.round == rules_last_round(&state->table.rules);

        mistakes_find(&estimates, &values, i, &value);
        if (g_strcmp0(value.kind, "last_hand_placement") == 0) {
            g_assert_true(last_hand);
            *(int *)found += value.loss > 0 && outcome[OUTCOME_POINTS] > best[OUTCOME_POINTS];
        }
    }
}

static void test_the_last_hand_trades_points_for_placement(void)
{
    int found = 0;

    visit_decisions(4, 3, find_placement_mistakes, &found);
    g_assert_cmpint(found, >, 0);
}

static void test_small_gaps_shrink_and_keep_their_order(void)
{
    for (Situation situation = 0; situation < SITUATIONS; situation++) {
        const EstimateWeights *weights = &estimate_weights[situation];

        g_assert_cmpfloat(estimate_shrink(weights, 0), ==, 0);
        g_assert_cmpfloat(estimate_shrink(weights, 100), <, 70);
        g_assert_cmpfloat_with_epsilon(estimate_shrink(weights, 1000), 1000, 200);
        for (int gap = -2000; gap < 2000; gap += 5) {
            g_assert_cmpfloat(estimate_shrink(weights, gap), <, estimate_shrink(weights, gap + 1));
        }
    }
}

#define RIICHI "west river: 1m 9s 4z 2p 6m* 1z\n"

typedef struct {
    const char *name; /* the kind */
    const char *position;
    const char *move;
} Mistake;

static const Mistake mistakes[] = {
    {"efficiency", "hand: 234m 678m 34p 67s 99s 3z\ndraw: 4z\ndora: 1p", "discard 3p"},
    {"value", "hand: 234m 678m 3450p 67s 9s\ndraw: 9s\ndora: 1z", "riichi 0p"},
    {"pushing_too_far",
     "hand: 123m 66m 46p 789p 13s 5s\ndraw: 7s\ndora: 7s\nseat: south\n"
     "east river: 9m 9s 4z 2z 3z 7z 1p 6m 1z 1m*\n",
     "discard 7s"},
    {"folding_too_soon", "hand: 234m 678m 340p 67s 55s\ndraw: 8p\ndora: 5s\n" RIICHI, "discard 6m"},
    {"wrong_safe_tile", "hand: 146m 1459p 258s 367z\ndraw: 1z\ndora: 5p\n" RIICHI, "discard 5p"},
    {"riichi_choice", "hand: 123m 678m 345p 67s 33z\ndraw: 4z\ndora: 1m\nseat: west", "discard 4z"},
    {"bad_call", "hand: 123m 678m 345p 78s 33z\noffer: 1m\ndora: 3p", "chi 2m 3m"},
    {"missed_call", "hand: 234m 340p 67s 99s 77z 4z\noffer: 7z\ndora: 9s\nturn: 10", "pass"},
    {"missed_win", "hand: 234m 678m 340p 67s 55s\noffer: 8s\ndora: 5s\nturn: 14", "pass"},
};

/* The caller owns the list. */
static GPtrArray *read_position(const char *text)
{
    const Game *game = &mahjong_game;
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    GPtrArray *positions = position_list_new();
    g_autoptr(GError) error = NULL;

    game->position_parser->read(game, rules, text, strlen(text), 1, positions, &error);
    g_assert_no_error(error);
    return positions;
}

static void test_mistake(gconstpointer data)
{
    const Mistake *row = data;
    const Game *game = &mahjong_game;
    g_autoptr(GPtrArray) positions = read_position(row->position);
    Valuation valuation;
    Choice choice;

    const Record *record = position_record(positions->pdata[0]);
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);
    int move = wording_read_move(game->wording, &choice, row->move);
    g_assert_cmpint(move, >=, 0);
    judge_position(record, &(ReviewSettings){}, &valuation);

    const MoveValue *value = valuation_find(&valuation, move);
    g_assert_cmpstr(value->kind, ==, row->name);
    g_assert_cmpfloat(value->loss, >, 0);
    g_assert_cmpfloat(value->standard_error, >, 0);
    g_assert_cmpfloat(value->placement_loss, >, 0);
    g_assert_cmpfloat(valuation_find(&valuation, valuation.best)->loss, ==, 0);
}

static double loss_of_pushing(const char *third_meld)
{
    g_autofree char *text = g_strconcat(
        "hand: 34m 34688p 123344s\ndraw: 3p\ndora: 9p\nsouth river: 1z 4z 2z 9s 7m 2p 4m 8s 2m\n"
        "south melds: pon 555z, pon 777z, ",
        third_meld, NULL);
    g_autoptr(GPtrArray) positions = read_position(text);
    const Record *record = position_record(positions->pdata[0]);
    const Wording *wording = mahjong_game.wording;
    Valuation valuation;
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);

    judge_position(record, &(ReviewSettings){.rollouts = 1}, &valuation);
    return valuation_find(&valuation, wording_read_move(wording, &choice, "discard 6p"))->loss -
           valuation_find(&valuation, wording_read_move(wording, &choice, "discard 4m"))->loss;
}

static void test_a_yakuman_on_show_is_feared(void)
{
    g_assert_cmpfloat(loss_of_pushing("pon 666z"), >, loss_of_pushing("pon 999p") + 500);
}

#define CHEAP_WIN "hand: 234m 678m 345p 67s 55s\ndora: 1z\nseat: south\n"

typedef struct {
    const char *name;
    const char *position;
    bool taken;
} LateWin;

static const LateWin late_wins[] = {
    {"ron-for-last", CHEAP_WIN "offer: 8s\nround: E4\nscores: 29000 22000 24500 24500", false},
    {"tsumo-for-last", CHEAP_WIN "draw: 8s\nround: E4\nscores: 30000 16000 27000 27000", false},
    {"ron-for-third", CHEAP_WIN "offer: 8s\nround: E4\nscores: 42000 13000 14500 30500", true},
    {"a-hand-is-left", CHEAP_WIN "draw: 8s\nround: E3\nscores: 30000 16000 27000 27000", true},
    {"ura-dora-may-help",
     CHEAP_WIN "draw: 8s\nround: E4\nscores: 30000 15000 27000 27000\nriichi: south", true},
    {"the-dealer-repeats",
     "hand: 234m 678m 345p 67s 55s\ndraw: 8s\ndora: 1z\nround: E4\n"
     "scores: 19000 27000 27000 27000",
     true},
};

static void test_late_win(gconstpointer data)
{
    const LateWin *row = data;
    g_autoptr(GPtrArray) positions = read_position(row->position);
    const Record *record = position_record(positions->pdata[0]);
    Valuation valuation;
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);

    judge_position(record, &(ReviewSettings){}, &valuation);
    g_assert_cmpint(choice_win(&choice), !=, ACTION_PASS);
    g_assert_cmpint(action_is_win(expert_choose(&choice)), ==, row->taken);
    g_assert_cmpint(action_is_win(expert_quick_choose(&choice)), ==, row->taken);
    g_assert_cmpint(action_is_win(valuation.best), ==, row->taken);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/grades/hidden-hands/plausible", test_drawn_hands_are_plausible);
    g_test_add_func("/grades/hidden-hands/shown", test_shown_hands_are_kept);
    g_test_add_func("/grades/no-hindsight", test_unseen_tiles_change_nothing);
    g_test_add_func("/grades/last-hand", test_the_last_hand_trades_points_for_placement);
    g_test_add_func("/grades/yakuman-on-show", test_a_yakuman_on_show_is_feared);
    g_test_add_func("/grades/shrinkage", test_small_gaps_shrink_and_keep_their_order);
    add_test_rows("/grades/kinds", mistakes, test_mistake);
    add_test_rows("/grades/late-wins", late_wins, test_late_win);
    return g_test_run();
}

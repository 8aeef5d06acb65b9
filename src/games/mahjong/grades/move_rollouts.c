#include "games/mahjong/grades/move_rollouts.h"

#include "games/mahjong/expert/expert.h"
#include "games/mahjong/expert/placement.h"
#include "games/mahjong/rules/parts.h"
#include "games/record.h"

static void play_out(MahjongState *state, const View *viewer, Action move, double outcome[OUTCOMES])
{
    const MahjongTable *before = viewer->public_part;
    const MahjongTable *table = &state->table;
    bool sees_hands = viewer->hands[seat_after(viewer->seat, 1)] != NULL;

    mahjong_apply(state, viewer->seat, move, NULL);
    while (table->hands_played == before->hands_played) {
        int seat = seat_set_first(state->to_act);
        Choice choice;

        choice_init(&choice, &mahjong_simulator, state, seat,
                    sees_hands && seat == viewer->seat ? REVEAL_HANDS : REVEAL_NONE);
        mahjong_apply(state, seat, expert_quick_choose(&choice), NULL);
    }

    bool first = table_placement(table, viewer->seat) == 1;
    outcome[OUTCOME_POINTS] = table->scores[viewer->seat] - before->scores[viewer->seat] -
                              first * table->leftover_sticks * RIICHI_STICK;
    outcome[OUTCOME_PLACEMENT] = placement_now(table, viewer->seat);
}

void move_rollouts_run(MoveRollouts *rollouts, const HiddenHands *hidden, const Action *moves,
                       int count, int half, Rng *rng)
{
    double gaps[MAX_PLAYED_MOVES][OUTCOMES] = {};

    g_assert(count <= MAX_PLAYED_MOVES && half > 0);
    *rollouts = (MoveRollouts){half};
    for (int draw = 0; draw < 2 * half; draw++) {
        double outcomes[MAX_PLAYED_MOVES][OUTCOMES];
        MahjongState drawn;

        hidden_hands_draw(hidden, rng, &drawn);
        for (int move = 0; move < count; move++) {
            MahjongState state = drawn;

            play_out(&state, hidden->view, moves[move], outcomes[move]);
            for (int of = 0; of < OUTCOMES; of++) {
                double gap = outcomes[move][of] - outcomes[0][of];

                rollouts->means[draw % 2][move][of] += outcomes[move][of] / half;
                rollouts->variances[move][of] += gap * gap / (2 * half);
                gaps[move][of] += gap / (2 * half);
            }
        }
    }
    for (int move = 0; move < count; move++) {
        for (int of = 0; of < OUTCOMES; of++) {
            rollouts->variances[move][of] -= gaps[move][of] * gaps[move][of];
        }
    }
}

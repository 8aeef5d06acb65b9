#include "calibration.h"

#include <stdio.h>

#include "games/mahjong/bots/safety.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/event.h"
#include "games/record.h"

static const struct {
    const char *name;
    double limits[CALIBRATION_BINS - 1];
} forecasts[FORECASTS] = {
    [FORECAST_DEAL_IN] = {"a discard deals in", {0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15}},
    [FORECAST_TENPAI] = {"tenpai without riichi", {0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8}},
    [FORECAST_WAIT] = {"a wait of a hand in tenpai", {0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.25}},
    [FORECAST_WIN] = {"the seat wins the hand", {0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7}},
    [FORECAST_POINTS] = {"points by the hand's end", {-2000, -1000, -500, 0, 1000, 2000, 4000}},
    [FORECAST_PLACEMENT] = {"final placement", {1.3, 1.7, 2.1, 2.5, 2.9, 3.3, 3.7}},
};

/* A move whose outcome is not yet known. */
typedef struct {
    int seat;
    int32_t score;
    ExpertOption option;
} Pending;

typedef struct {
    Calibration *calibration;
    GArray *moves;
    guint hand_start;
} Watch;

static void note(Calibration *calibration, int forecast, double foreseen, double happened)
{
    int bin = 0;

    while (bin < CALIBRATION_BINS - 1 && foreseen >= forecasts[forecast].limits[bin]) {
        bin++;
    }
    calibration->bins[forecast][bin].count++;
    calibration->bins[forecast][bin].foreseen += foreseen;
    calibration->bins[forecast][bin].happened += happened;
}

static void note_hidden(Calibration *calibration, const ExpertNetworks *networks,
                        const MahjongState *state, const View *view, const ExpertOpinion *opinion)
{
    KindSet rons = 0;
    Unseen unseen;
    View open;

    unseen_init(&unseen, view);
    mahjong_simulator.view(state, view->seat, REVEAL_HANDS, &open);
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(view->seat, steps);
        KindSet waits = state->hands[seat].waits;
        OpponentEstimate estimate;

        opponent_estimate(&networks->of[NETWORK_OPPONENT], view, &unseen, seat, &estimate);
        rons |= safety_ron_kinds(&open, seat);
        if (state->table.seats[seat].riichi == 0) {
            note(calibration, FORECAST_TENPAI, estimate.shanten[0], waits != 0);
        }
        for (int kind = 0; waits != 0 && kind < KINDS; kind++) {
            note(calibration, FORECAST_WAIT, estimate.waits[kind], kinds_have(waits, kind));
        }
    }
    for (const ExpertOption *option = opinion->options; option < opinion->options + opinion->count;
         option++) {
        if (option->action < ACTION_RIICHI) {
            note(calibration, FORECAST_DEAL_IN, option->deal_in_chance,
                 kinds_have(rons, tile_kind(option->discard)));
        }
    }
}

static void note_hand_end(void *context, const void *any_event)
{
    Watch *watch = context;
    const MahjongEvent *event = any_event;

    for (; event->type == EVENT_HAND_END && watch->hand_start < watch->moves->len;
         watch->hand_start++) {
        const Pending *move = &g_array_index(watch->moves, Pending, watch->hand_start);

        note(watch->calibration, FORECAST_WIN, move->option.win_chance,
             event->end->ending <= END_TSUMO && (event->end->winners >> move->seat & 1));
        note(watch->calibration, FORECAST_POINTS, move->option.points,
             event->state->table.scores[move->seat] - move->score);
    }
}

void calibration_play(Calibration *calibration, const ExpertNetworks *networks, MahjongState *state)
{
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(Pending));
    Watch watch = {calibration, moves};

    while (state->to_act != 0) {
        int seat = seat_set_first(state->to_act);
        ExpertOpinion opinion;
        Choice choice;

        choice_init(&choice, &mahjong_simulator, state, seat, REVEAL_NONE);
        expert_consider_with(networks, &choice, &opinion);

        Pending move = {seat, state->table.scores[seat], opinion.options[opinion.chosen]};
        if (choice.legal_count > 1 && !action_is_win(move.option.action)) {
            note_hidden(calibration, networks, state, &choice.view, &opinion);
            g_array_append_val(moves, move);
        }
        mahjong_simulator.apply(state, seat, move.option.action, &(Sink){note_hand_end, &watch});
    }
    for (guint i = 0; i < moves->len; i++) {
        const Pending *move = &g_array_index(moves, Pending, i);

        note(calibration, FORECAST_PLACEMENT, move->option.placement,
             table_placement(&state->table, move->seat));
    }
}

void calibration_add(Calibration *sum, const Calibration *part)
{
    for (int forecast = 0; forecast < FORECASTS; forecast++) {
        for (int i = 0; i < CALIBRATION_BINS; i++) {
            sum->bins[forecast][i].count += part->bins[forecast][i].count;
            sum->bins[forecast][i].foreseen += part->bins[forecast][i].foreseen;
            sum->bins[forecast][i].happened += part->bins[forecast][i].happened;
        }
    }
}

void calibration_print(const Calibration *calibration)
{
    for (int forecast = 0; forecast < FORECASTS; forecast++) {
        printf("%-28s %10s %10s %10s\n", forecasts[forecast].name, "cases", "foreseen", "happened");
        for (int i = 0; i < CALIBRATION_BINS; i++) {
            const CalibrationBin *bin = &calibration->bins[forecast][i];

            if (bin->count > 0) {
                printf("%-28s %10.0f %10.4f %10.4f\n", "", bin->count, bin->foreseen / bin->count,
                       bin->happened / bin->count);
            }
        }
    }
}

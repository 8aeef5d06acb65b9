#include "games/mahjong/expert/choose.h"

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/foresight.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/expert/placement.h"
#include "games/mahjong/rules/score.h"

enum { ORPHANS_WORTH_PLAYING = 11 };

/* The forecast splits a tsumo's payments without rounding them up. */
enum { TSUMO_ROUNDING = 200 };

int expert_win_points(const View *view, bool tsumo)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    Tiles tiles = hand->tiles;
    Win win = table_win(table, view->seat, &tiles, tsumo ? hand->drawn : table->offer, tsumo);
    Score score;

    if (!tsumo) {
        tiles_add(&tiles, table->offer);
    }
    score_win(&win, &score);
    return score_points(score.base, view->seat == table_dealer(table), tsumo);
}

/* Playing on can then do no worse. */
static bool win_ends_in_last_place(const View *view, bool tsumo)
{
    const MahjongTable *table = view->public_part;
    int seat = view->seat;

    if (table->round < rules_last_round(&table->rules) || seat == table_dealer(table) ||
        (table->seats[seat].riichi != 0 && table->rules.ura_dora)) {
        return false;
    }

    int points = expert_win_points(view, tsumo) + tsumo * TSUMO_ROUNDING;
    return placement_after_win(table, seat, seat, table->turn, points) == MAHJONG_SEATS;
}

bool expert_plain_choice(const Choice *choice, Action *action)
{
    const MahjongHand *hand = choice->view.hands[choice->view.seat];

    *action = choice->legal[choice->legal_count - 1];
    if (choice->legal_count == 1) {
        return true;
    }
    if (choice_win(choice) != ACTION_PASS) {
        *action = choice_win(choice);
        return !win_ends_in_last_place(&choice->view, *action == ACTION_TSUMO);
    }
    return *action == ACTION_NINE_TERMINALS && hand->tiles.orphans_over[0] < ORPHANS_WORTH_PLAYING;
}

/* The kinds that a shown hand would ron. */
static KindSet certain_losses(const View *view)
{
    KindSet kinds = 0;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(view->seat, steps);

        kinds |= view->hands[seat] != NULL ? safety_ron_kinds(view, seat) : 0;
    }
    return kinds;
}

/* The networks learned with nothing revealed, so what is revealed overrules them: first come the
 * moves that do not deal in, and among them those that keep the win that the wall promises. */
static Action pick(const Candidates *candidates, const Activations *rows)
{
    const View *view = candidates->view;
    const MahjongTable *table = view->public_part;
    KindSet losses = certain_losses(view);
    bool foresees = view->undealt != NULL && !table->seats[view->seat].melds.open;
    Foresight foresight = foresees && !table_has_offer(table) ? foresee(view) : (Foresight){};
    int best = 0;
    int best_rank = -1;

    for (int i = 0; i < candidates->count; i++) {
        const MoveCandidate *candidate = &candidates->items[i];
        Tile discard = candidate->after.discard;
        KindSet kind = discard != TILE_NONE ? kind_bit(tile_kind(discard)) : 0;
        bool locks_out = action_is_riichi(candidate->action) &&
                         !kinds_have(candidate->after.accepted, foresight.last);
        bool on_plan = foresees && (candidate->action == ACTION_PASS ||
                                    ((kind & foresight.spare) != 0 && !locks_out));
        int rank = 2 * ((kind & losses) == 0) + on_plan;

        if (rank > best_rank || (rank == best_rank && rows[i].outputs[0] > rows[best].outputs[0])) {
            best = i;
            best_rank = rank;
        }
    }
    return candidates->items[best].action;
}

Action expert_pick(const Analysis *analysis)
{
    return pick(&analysis->candidates, analysis->policy);
}

Action expert_choose_with(const ExpertNetworks *networks, const Choice *choice, AnalysisDepth depth)
{
    Analysis analysis;
    Action action;

    if (expert_plain_choice(choice, &action)) {
        return action;
    }
    policy_analyse(&analysis, networks, choice, depth);
    return expert_pick(&analysis);
}

/* A closed hand with no riichi against it rarely gains by going back in shanten before the late
 * turns, and leaving those discards out saves half the time. */
static KindSet discards_worth_scoring(const View *view)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    const MahjongSeat *own = &table->seats[view->seat];
    bool threatened = table->draws_left < 24 || view->hands[seat_after(view->seat, 1)] != NULL;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        threatened |= table->seats[seat].riichi != 0 || table->seats[seat].melds.count >= 3;
    }
    if (threatened || own->melds.open || table_has_offer(table)) {
        return KINDS_ALL;
    }
    return shanten_best_discards(&hand->tiles, own->melds.count, KINDS_ALL).kinds;
}

Action expert_quick_choose_with(const ExpertNetworks *networks, const Choice *choice)
{
    Candidates candidates;
    int16_t table_inputs[BASIC_TABLE_INPUTS];
    int16_t move_inputs[MAX_CANDIDATES][BASIC_MOVE_INPUTS];
    Activations rows[MAX_CANDIDATES];
    Action action;

    if (expert_plain_choice(choice, &action)) {
        return action;
    }
    candidates_list(&candidates, choice, discards_worth_scoring(&choice->view));
    if (candidates.count == 1) {
        return candidates.items[0].action;
    }
    basic_inputs_write(&candidates, table_inputs, move_inputs[0], BASIC_MOVE_INPUTS);
    network_run(&networks->of[NETWORK_QUICK], table_inputs, move_inputs[0], BASIC_MOVE_INPUTS,
                candidates.count, rows);
    return pick(&candidates, rows);
}

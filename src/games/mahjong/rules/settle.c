/* The end of a hand: payments, the dealer's repeat, and whether the game goes on. */
#include "games/mahjong/rules/parts.h"

enum { NOTEN_TOTAL = 3000 };

static void transfer(int32_t changes[MAHJONG_SEATS], int from, int to, int32_t points)
{
    changes[from] -= points;
    changes[to] += points;
}

static void collect_tsumo(int32_t changes[MAHJONG_SEATS], int winner, int dealer, int32_t base,
                          int honba)
{
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int payer = seat_after(winner, steps);
        int shares = winner == dealer || payer == dealer ? 2 : 1;

        transfer(changes, payer, winner, score_payment(base, shares) + honba * HONBA_SHARE);
    }
}

static void add_changes(int32_t sums[MAHJONG_SEATS], const int32_t changes[MAHJONG_SEATS])
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        sums[seat] += changes[seat];
    }
}

static int leader(const MahjongTable *table)
{
    int seat = 0;

    while (table_placement(table, seat) != 1) {
        seat++;
    }
    return seat;
}

static bool game_is_over(const MahjongTable *table, const HandEnd *end)
{
    const MahjongRules *rules = &table->rules;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (rules->busting && table->scores[seat] < 0) {
            return true;
        }
    }
    if (table->round < rules_last_round(rules)) {
        return false;
    }

    int first = leader(table);
    bool on_target = table->scores[first] >= rules->target_points;
    if (!end->dealer_repeats) {
        return on_target || table->round == rules_final_round(rules);
    }
    if (!on_target || end->ending >= END_NINE_TERMINALS) {
        return false;
    }
    if (!rules->extension_repeats && table->round > rules_last_round(rules)) {
        return true;
    }
    return first == table_dealer(table) && (end->ending <= END_TSUMO || rules->tenpai_stop);
}

static void end_game(MahjongState *state, const Sink *sink)
{
    MahjongTable *table = &state->table;

    table->scores[leader(table)] += table->sticks * RIICHI_STICK;
    table->leftover_sticks = table->sticks;
    table->sticks = 0;
    table->offer = table->phase == PHASE_ROB ? table->offer : TILE_NONE;
    table->phase = PHASE_OVER;
    state->to_act = 0;
    mahjong_emit(sink, &(MahjongEvent){.type = EVENT_GAME_END, .state = state});
}

bool table_move_on(MahjongTable *table, const HandEnd *end)
{
    if (game_is_over(table, end)) {
        return false;
    }
    table->honba = end->ending <= END_TSUMO && !end->dealer_repeats ? 0 : table->honba + 1;
    table->round += !end->dealer_repeats;
    return true;
}

static void end_hand(MahjongState *state, const HandEnd *end, const Sink *sink)
{
    state->table.hands_played++;
    mahjong_emit(sink, &(MahjongEvent){EVENT_HAND_END, state, .end = end});
    if (table_move_on(&state->table, end)) {
        mahjong_start_hand(state, sink);
    } else {
        end_game(state, sink);
    }
}

static void divide_payment(WinResult *result, int winner, int dealer)
{
    int32_t bonus = result->honba * HONBA_POINTS;

    if (result->liable != winner) {
        int32_t discarder_part = result->hand.tsumo ? 0 : result->points / 2;

        transfer(result->changes, result->from, winner, discarder_part);
        transfer(result->changes, result->liable, winner, result->points - discarder_part + bonus);
    } else if (result->hand.tsumo) {
        collect_tsumo(result->changes, winner, dealer, result->score.base, result->honba);
    } else {
        transfer(result->changes, result->from, winner, result->points + bonus);
    }
    result->changes[winner] += result->sticks * RIICHI_STICK;
}

static void pay_winner(MahjongState *state, int winner, HandEnd *end, const Sink *sink)
{
    MahjongTable *table = &state->table;
    int dealer = table_dealer(table);
    bool tsumo = end->ending == END_TSUMO;
    Tile tile = tsumo ? state->hands[winner].drawn : table->offer;
    Tiles tiles = state->hands[winner].tiles;
    WinResult result = {
        .from = table->turn,
        .liable = table->seats[winner].liable,
        .hand = table_win(table, winner, &tiles, tile, tsumo),
        .honba = end->winners == 0 ? table->honba : 0,
        .sticks = table->sticks,
    };

    if (!tsumo) {
        tiles_add(&tiles, tile);
    }
    if (table->seats[winner].riichi != 0 && table->rules.ura_dora) {
        result.hand.ura_indicators = state->wall.tiles + WALL_URA;
    }
    score_win(&result.hand, &result.score);
    result.points = score_points(result.score.base, winner == dealer, tsumo);
    divide_payment(&result, winner, dealer);
    add_changes(table->scores, result.changes);
    add_changes(end->changes, result.changes);
    table->sticks = 0;
    end->winners |= 1U << winner;
    end->yakuman |= result.score.base >= BASE_YAKUMAN;
    end->dealer_repeats |= winner == dealer;
    mahjong_emit(sink,
                 &(MahjongEvent){EVENT_WIN, state, .seat = winner, .tile = tile, .win = &result});
}

void mahjong_settle_wins(MahjongState *state, SeatSet winners, const Sink *sink)
{
    const MahjongTable *table = &state->table;
    const MahjongRules *rules = &table->rules;
    HandEnd end = {.ending = table_has_offer(table) ? END_RON : END_TSUMO};

    if (kinds_count(winners) == 3 && rules->multiple_ron && rules->abortive_draws) {
        mahjong_settle_abort(state, END_TRIPLE_RON, winners, sink);
        return;
    }
    for (int steps = 0; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(table->turn, steps);

        if ((winners >> seat & 1) && (end.winners == 0 || rules->multiple_ron)) {
            pay_winner(state, seat, &end, sink);
        }
    }
    end_hand(state, &end, sink);
}

static void end_drawn_hand(MahjongState *state, const HandEnd *end, const Sink *sink)
{
    add_changes(state->table.scores, end->changes);
    mahjong_emit(sink, &(MahjongEvent){EVENT_DRAWN_HAND, state, .end = end});
    end_hand(state, end, sink);
}

static bool made_nagashi(const MahjongTable *table, int seat)
{
    if (table->seats[seat].discarded & ~KINDS_ORPHANS) {
        return false;
    }
    for (int i = 0; i < table->discard_count; i++) {
        if (table->discards[i].seat == seat && (table->discards[i].marks & DISCARD_CALLED)) {
            return false;
        }
    }
    return true;
}

void mahjong_settle_exhaustion(MahjongState *state, const Sink *sink)
{
    int dealer = table_dealer(&state->table);
    HandEnd end = {.ending = END_EXHAUSTIVE, .dealer_repeats = state->hands[dealer].waits != 0};

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        end.shown |= (SeatSet)(state->hands[seat].waits != 0) << seat;
        if (made_nagashi(&state->table, seat)) {
            end.ending = END_NAGASHI;
            end.winners |= 1U << seat;
            collect_tsumo(end.changes, seat, dealer, BASE_MANGAN, 0);
        }
    }

    int ready = kinds_count(end.shown);
    if (end.ending == END_EXHAUSTIVE && ready > 0 && ready < MAHJONG_SEATS) {
        for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
            end.changes[seat] =
                NOTEN_TOTAL / ((end.shown >> seat & 1) ? ready : ready - MAHJONG_SEATS);
        }
    }
    end_drawn_hand(state, &end, sink);
}

void mahjong_settle_abort(MahjongState *state, HandEnding ending, SeatSet shown, const Sink *sink)
{
    end_drawn_hand(state, &(HandEnd){.ending = ending, .shown = shown, .dealer_repeats = true},
                   sink);
}

/* The course of a hand: the deal, draws, discards, claims and kans. */
#include <string.h>

#include "games/mahjong/rules/parts.h"
#include "games/mahjong/rules/position.h"

enum { ALL_SEATS = (1 << MAHJONG_SEATS) - 1 };

static inline bool wants_routine(const Sink *sink)
{
    return sink != NULL && !sink->skips_routine;
}

static inline void draw(MahjongState *state, int seat, int index, MahjongPhase phase,
                        const Sink *sink)
{
    MahjongHand *hand = &state->hands[seat];
    Tile tile = state->wall.tiles[index];

    state->table.phase = phase;
    state->table.turn = seat;
    state->table.offer = TILE_NONE;
    state->table.draws_left--;
    state->to_act = 1U << seat;
    hand->drawn = tile;
    tiles_add(&hand->tiles, tile);
    if (wants_routine(sink)) {
        mahjong_emit(sink, &(MahjongEvent){EVENT_DRAW, state, .seat = seat, .tile = tile});
    }
}

static Tile turn_indicator(MahjongState *state)
{
    MahjongTable *table = &state->table;
    Tile tile = state->wall.tiles[WALL_DORA + table->indicator_count];

    table->indicators[table->indicator_count++] = tile;
    table->dora |= kind_bit(tile_indicated(tile));
    table->seen[tile_kind(tile)]++;
    return tile;
}

/* Turns the indicators that the kans so far are owed. */
static inline void reveal_dora(MahjongState *state, const Sink *sink)
{
    while (state->table.indicator_count <= state->table.kans) {
        Tile tile = turn_indicator(state);

        mahjong_emit(sink, &(MahjongEvent){EVENT_DORA, state, .tile = tile});
    }
}

void mahjong_start_hand(MahjongState *state, const Sink *sink)
{
    MahjongTable *table = &state->table;
    size_t kept = offsetof(MahjongTable, phase);

    memset((char *)table + kept, 0, sizeof *table - kept);
    memset(state->hands, 0, sizeof state->hands);
    table->turn = table_dealer(table);
    table->offer = TILE_NONE;
    table->draws_left = LIVE_DRAWS;
    mahjong_wall_build(&state->wall, table);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        for (int i = 0; i < DEALT_TILES; i++) {
            tiles_add(&state->hands[seat].tiles,
                      state->wall.tiles[WALL_DEALS + seat * DEALT_TILES + i]);
        }
        table->seats[seat].liable = seat;
        state->hands[seat].drawn = TILE_NONE;
        state->hands[seat].answer = ACTION_PASS;
        hand_refresh(&state->hands[seat], 0);
    }
    turn_indicator(state);
    mahjong_emit(sink, &(MahjongEvent){EVENT_HAND_START, state, .seat = table->turn});
    draw(state, table->turn, WALL_LIVE, PHASE_DRAWN, sink);
}

static void interrupt(MahjongTable *table)
{
    table->interrupted = true;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        table->seats[seat].ippatsu = false;
    }
}

/* Whoever feeds the meld that completes all dragons or all winds answers for the yakuman. */
static void assign_liability(MahjongSeat *own, const Meld *meld)
{
    KindSet group = meld->kind >= KIND_WHITE ? KINDS_DRAGONS : KINDS_WINDS;

    if (meld->kind >= KIND_EAST && meld->type != MELD_ADDED_KAN &&
        (own->melds.kinds & group) == group) {
        own->liable = meld->from;
    }
}

static void lay_meld(MahjongTable *table, int seat, const Meld *meld)
{
    MahjongSeat *own = &table->seats[seat];

    melds_add(&own->melds, meld);
    if (meld->type == MELD_PON || meld->type == MELD_ADDED_KAN) {
        own->pons ^= kind_bit(meld->kind);
    }
    assign_liability(own, meld);
    interrupt(table);
}

static void draw_replacement(MahjongState *state, int seat, const Sink *sink)
{
    hand_refresh(&state->hands[seat], state->table.seats[seat].melds.count);
    draw(state, seat, WALL_REPLACEMENTS + state->table.kans - 1, PHASE_REPLACED, sink);
}

/* A chi, pon or open kan of the offer, or a closed kan. */
static void make_meld(MahjongState *state, int seat, Action action, const Sink *sink)
{
    MahjongTable *table = &state->table;
    MahjongHand *hand = &state->hands[seat];
    Meld meld = table_meld(table, seat, &hand->tiles, action);
    Tile own[4];

    for (int i = meld_list_own(&meld, own) - 1; i >= 0; i--) {
        tiles_remove(&hand->tiles, own[i]);
        table->seen[tile_kind(own[i])]++;
    }
    if (meld.type != MELD_CLOSED_KAN) {
        table->discards[table->discard_count - 1].marks |= DISCARD_CALLED;
    }
    lay_meld(table, seat, &meld);
    hand->drawn = TILE_NONE;
    table->phase = PHASE_CALLED;
    table->turn = seat;
    table->offer = TILE_NONE;
    table->kans += meld_is_kan(&meld);
    table->banned = meld_is_kan(&meld) ? 0 : meld_bans(&meld);
    state->to_act = 1U << seat;
    mahjong_emit(sink, &(MahjongEvent){EVENT_MELD, state, .seat = seat, .meld = &meld});
    if (meld.type == MELD_CLOSED_KAN) {
        reveal_dora(state, sink);
    }
    if (meld_is_kan(&meld)) {
        draw_replacement(state, seat, sink);
    }
}

static void complete_added_kan(MahjongState *state, const Sink *sink)
{
    MahjongTable *table = &state->table;
    Meld kan = melds_added_kan(&table->seats[table->turn].melds, table->offer);

    reveal_dora(state, sink);
    lay_meld(table, table->turn, &kan);
    table->kans++;
    draw_replacement(state, table->turn, sink);
}

static bool four_winds(const MahjongTable *table)
{
    Tile first = table->discards[0].tile;

    return table->discard_count == MAHJONG_SEATS && kinds_have(KINDS_WINDS, first) &&
           !table->interrupted && table->discards[1].tile == first &&
           table->discards[2].tile == first && table->discards[3].tile == first;
}

static bool four_riichi(const MahjongTable *table)
{
    return table->seats[0].riichi && table->seats[1].riichi && table->seats[2].riichi &&
           table->seats[3].riichi;
}

/* Nobody has won the offer: it makes its waiters furiten, and a riichi on it stands. */
static inline void let_pass(MahjongState *state, const Sink *sink)
{
    MahjongTable *table = &state->table;
    int turn = table->turn;
    KindSet offer = kind_bit(tile_kind(table->offer));
    KindSet own = table->seats[turn].passed;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        table->seats[seat].passed |= offer;
    }
    table->seats[turn].passed = own;
    if (table->phase == PHASE_CLAIM &&
        (table->discards[table->discard_count - 1].marks & DISCARD_RIICHI)) {
        table->scores[turn] -= RIICHI_STICK;
        table->sticks++;
        mahjong_emit(sink, &(MahjongEvent){EVENT_RIICHI_ACCEPTED, state, .seat = turn});
    }
}

static inline void go_on_unclaimed(MahjongState *state, const Sink *sink)
{
    const MahjongTable *table = &state->table;
    bool aborts = table->rules.abortive_draws;

    let_pass(state, sink);
    if (table->phase == PHASE_ROB) {
        complete_added_kan(state, sink);
    } else if (aborts && four_winds(table)) {
        mahjong_settle_abort(state, END_FOUR_WINDS, 0, sink);
    } else if (aborts && four_riichi(table)) {
        mahjong_settle_abort(state, END_FOUR_RIICHI, ALL_SEATS, sink);
    } else if (table_kans_abort(table)) {
        mahjong_settle_abort(state, END_FOUR_KANS, 0, sink);
    } else if (table->draws_left == 0) {
        mahjong_settle_exhaustion(state, sink);
    } else {
        draw(state, seat_after(table->turn, 1), table_next_draw(table), PHASE_DRAWN, sink);
    }
}

/* All have answered. Higher action codes outrank lower ones: ron, kan and pon, chi. */
static void resolve_claims(MahjongState *state, const Sink *sink)
{
    SeatSet winners = 0;
    Action best = 0;
    int caller = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        Action answer = state->hands[seat].answer;

        state->hands[seat].answer = ACTION_PASS;
        winners |= (SeatSet)(answer == ACTION_RON) << seat;
        if (answer != ACTION_PASS && answer > best) {
            best = answer;
            caller = seat;
        }
    }
    if (best == 0) {
        go_on_unclaimed(state, sink);
    } else if (winners != 0) {
        mahjong_settle_wins(state, winners, sink);
    } else {
        let_pass(state, sink);
        make_meld(state, caller, best, sink);
    }
}

/* Most offers interest nobody, which three masks show before any rule is consulted. */
static inline void ask_for_claims(MahjongState *state, const Sink *sink)
{
    const MahjongTable *table = &state->table;
    int kind = tile_kind(table->offer);
    int next = seat_after(table->turn, 1);
    SeatSet interested =
        (SeatSet)kinds_have(kinds_making_runs(state->hands[next].tiles.over[0]), kind) << next;
    SeatSet claimants = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const MahjongHand *hand = &state->hands[seat];

        interested |= (SeatSet)kinds_have(hand->waits | hand->tiles.over[1], kind) << seat;
    }
    for (interested &= ~(1U << table->turn); interested != 0; interested &= interested - 1) {
        int seat = seat_set_first(interested);
        MahjongHand *hand = &state->hands[seat];

        hand->claims = mahjong_claims(table, seat, hand);
        claimants |= (SeatSet)(hand->claims != 0) << seat;
    }
    state->to_act = claimants;
    if (claimants == 0) {
        go_on_unclaimed(state, sink);
    }
}

static inline void offer_tile(MahjongState *state, int seat, Tile tile, MahjongPhase phase)
{
    MahjongTable *table = &state->table;

    tiles_remove(&state->hands[seat].tiles, tile);
    state->hands[seat].drawn = TILE_NONE;
    table->seen[tile_kind(tile)]++;
    table->offer = tile;
    table->phase = phase;
    table->banned = 0;
}

static inline void discard(MahjongState *state, int seat, Action action, const Sink *sink)
{
    MahjongTable *table = &state->table;
    MahjongSeat *own = &table->seats[seat];
    Tile tile = action_tile(action);
    bool riichi = action_is_riichi(action);
    uint8_t marks = action_is_drawn(action) * DISCARD_DRAWN | riichi * DISCARD_RIICHI;

    reveal_dora(state, sink);
    offer_tile(state, seat, tile, PHASE_CLAIM);
    if (own->riichi == 0) {
        own->passed = 0;
        own->riichi = riichi << table_is_first_turn(table, seat);
        hand_refresh(&state->hands[seat], own->melds.count);
    }
    own->ippatsu = riichi;
    own->discarded |= kind_bit(tile_kind(tile));
    table->discards[table->discard_count++] = (Discard){tile, seat, marks};
    if (wants_routine(sink)) {
        mahjong_emit(sink, &(MahjongEvent){EVENT_DISCARD, state, .seat = seat, .tile = tile,
                                           .marks = marks});
    }
}

static void declare_added_kan(MahjongState *state, int seat, Action action, const Sink *sink)
{
    MahjongHand *hand = &state->hands[seat];
    Meld kan = table_meld(&state->table, seat, &hand->tiles, action);

    offer_tile(state, seat, kan.added, PHASE_ROB);
    hand_refresh(hand, state->table.seats[seat].melds.count);
    mahjong_emit(sink, &(MahjongEvent){EVENT_MELD, state, .seat = seat, .meld = &kan});
}

void mahjong_apply(void *game, int seat, Action action, const Sink *sink)
{
    MahjongState *state = game;

    if (action_is_discard(action)) {
        discard(state, seat, action, sink);
        ask_for_claims(state, sink);
    } else if (table_has_offer(&state->table)) {
        state->hands[seat].answer = action;
        state->hands[seat].claims = 0;
        state->to_act &= ~(1U << seat);
        if (state->to_act == 0) {
            resolve_claims(state, sink);
        }
    } else if (action == ACTION_TSUMO) {
        mahjong_settle_wins(state, 1U << seat, sink);
    } else if (action == ACTION_NINE_TERMINALS) {
        mahjong_settle_abort(state, END_NINE_TERMINALS, 1U << seat, sink);
    } else if (action < ACTION_ADDED_KAN) {
        make_meld(state, seat, action, sink);
    } else {
        declare_added_kan(state, seat, action, sink);
        ask_for_claims(state, sink);
    }
}

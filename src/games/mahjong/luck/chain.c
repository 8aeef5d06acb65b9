#include "games/mahjong/luck/chain.h"

#include "games/mahjong/rules/parts.h"

/* Between samples. A hand in riichi matters most, and nearly every swap fails at a glance. */
enum { STEPS = 8, STEPS_IN_RIICHI = 120, WAITS_TRIED = 40, OWN_SWAP_ONE_IN = 4 };

void chain_start(Chain *chain, Timeline *timeline, const MahjongState *state,
                 const Policy policies[MAHJONG_SEATS], SeatSet hidden)
{
    const MahjongTable *table = &state->table;

    chain->timeline = timeline;
    chain->policies = policies;
    chain->state = state;
    chain->wall_count = table_list_wall_places(table, chain->places);
    for (int i = 0; i < chain->wall_count; i++) {
        chain->wall[i] = state->wall.tiles[chain->places[i]];
    }
    for (chain->hand_count = 0; hidden != 0; hidden &= hidden - 1) {
        int seat = seat_set_first(hidden);
        const SeatHistory *history = &timeline->seats[seat];
        HiddenHand *hand = &chain->hands[chain->hand_count++];

        hand->seat = seat;
        hand->moment_count =
            history->moment_count - (table_has_offer(table) && seat != table->turn);
        hand->hand = state->hands[seat];
        hand->free_count = 0;
        memcpy(hand->arrivals, history->arrivals, sizeof hand->arrivals);
        for (int i = 0; i < history->arrival_count; i++) {
            Action action = history->moments[history->first_moments[i]].action;

            if (i < DEALT_TILES || !action_is_discard(action) || !action_is_drawn(action)) {
                hand->free[hand->free_count++] = i;
            }
        }
    }
}

static void take_back(Tiles *tiles, const Moment *moment)
{
    for (int i = 0; i < moment->given_count; i++) {
        tiles_add(tiles, moment->given[i]);
    }
}

static bool acts_the_same(const Chain *chain, int seat, const Moment *moment,
                          const MahjongHand *hand)
{
    MahjongState *snapshot = &chain->timeline->snapshots[moment->snapshot];
    Rng unused = {0};

    snapshot->hands[seat] = *hand;
    return policy_choose(&chain->policies[seat], &mahjong_simulator, snapshot, seat, &unused) ==
           moment->action;
}

/* Takes the hand from after the seat's turn to before its draw; after a call, to after the call. */
static bool repeats_turn(const Chain *chain, const HiddenHand *hidden, const Moment *moment,
                         MahjongHand *hand)
{
    const MahjongTable *table = &chain->timeline->snapshots[moment->snapshot].table;
    int melds = table->seats[hidden->seat].melds.count;
    bool called = moment->arrival == NO_ARRIVAL;
    MahjongHand at_turn = {.tiles = hand->tiles, .answer = ACTION_PASS};

    /* Shanten and waits are those of the hand before the draw or the call. */
    at_turn.drawn = called ? TILE_NONE : hidden->arrivals[moment->arrival];
    if (called) {
        take_back(&hand->tiles, moment - 1);
    } else if (tiles_count(&hand->tiles, at_turn.drawn) > 0) {
        tiles_remove(&hand->tiles, at_turn.drawn);
    } else {
        return false;
    }
    hand_refresh(hand, melds - called);
    at_turn.shanten = hand->shanten;
    at_turn.waits = hand->waits;
    if (called) {
        hand->tiles = at_turn.tiles;
    }
    return acts_the_same(chain, hidden->seat, moment, &at_turn);
}

/* Goes backwards from the present hand, since the latest decisions rule out the most. The moments
 * from `until` on are known to hold, and those before `from` have not changed. */
static bool repeats_seat_history(const Chain *chain, const HiddenHand *hidden, MahjongHand hand,
                                 int from, int until)
{
    const Moment *moments = chain->timeline->seats[hidden->seat].moments;

    for (int i = hidden->moment_count - 1; i >= from; i--) {
        const Moment *moment = &moments[i];
        const MahjongTable *table = &chain->timeline->snapshots[moment->snapshot].table;

        take_back(&hand.tiles, moment);
        if (i >= until) {
            if (moment->arrival != NO_ARRIVAL) {
                tiles_remove(&hand.tiles, hidden->arrivals[moment->arrival]);
            }
        } else if (!table_has_offer(table)) {
            if (!repeats_turn(chain, hidden, moment, &hand)) {
                return false;
            }
        } else {
            if (moment->given_count > 0) {
                hand_refresh(&hand, table->seats[hidden->seat].melds.count);
            }
            hand.claims = mahjong_claims(table, hidden->seat, &hand);
            if (hand.claims != 0 ? !acts_the_same(chain, hidden->seat, moment, &hand)
                                 : moment->action != ACTION_PASS) {
                return false;
            }
        }
    }
    return true;
}

static void swap_tiles(Tile *a, Tile *b)
{
    Tile tile = *a;

    *a = *b;
    *b = tile;
}

/* Changes which of its tiles came first. */
static void try_own_swap(const Chain *chain, HiddenHand *hidden, int a, int b)
{
    const int *first_moments = chain->timeline->seats[hidden->seat].first_moments;
    int early = MIN(a, b);
    int late = MAX(a, b);

    if (late < DEALT_TILES || hidden->arrivals[a] == hidden->arrivals[b]) {
        return;
    }
    swap_tiles(&hidden->arrivals[a], &hidden->arrivals[b]);
    if (!repeats_seat_history(chain, hidden, hidden->hand, first_moments[early],
                              first_moments[late] + 1)) {
        swap_tiles(&hidden->arrivals[a], &hidden->arrivals[b]);
    }
}

static void try_wall_swap(const Chain *chain, HiddenHand *hidden, int arrival, Tile *in_wall)
{
    const MahjongSeat *own = &chain->state->table.seats[hidden->seat];
    Tile *held = &hidden->arrivals[arrival];

    if (*held == *in_wall || tiles_count(&hidden->hand.tiles, *held) == 0) {
        return;
    }

    MahjongHand hand = hidden->hand;
    tiles_remove(&hand.tiles, *held);
    tiles_add(&hand.tiles, *in_wall);
    hand_refresh(&hand, own->melds.count);
    if (own->riichi != 0 && hand.shanten != 0) {
        return;
    }
    swap_tiles(held, in_wall);
    if (repeats_seat_history(chain, hidden, hand,
                             chain->timeline->seats[hidden->seat].first_moments[arrival],
                             hidden->moment_count)) {
        hidden->hand = hand;
    } else {
        swap_tiles(held, in_wall);
    }
}

static bool could_wait(Tile a, Tile b)
{
    KindSet first = kind_bit(tile_kind(a));

    return kinds_have(first | kinds_within(first, 2), tile_kind(b));
}

static void try_wait_swap(Chain *chain, HiddenHand *hidden, const Tiles *rest,
                          const int arrivals[2], Rng *rng)
{
    const int *first_moments = chain->timeline->seats[hidden->seat].first_moments;
    Tile *in_wall[] = {&chain->wall[rng_below(rng, chain->wall_count)],
                       &chain->wall[rng_below(rng, chain->wall_count)]};

    if (in_wall[0] == in_wall[1] || !could_wait(*in_wall[0], *in_wall[1])) {
        return;
    }

    MahjongHand hand = hidden->hand;
    hand.tiles = *rest;
    for (int i = 0; i < 2; i++) {
        tiles_add(&hand.tiles, *in_wall[i]);
        swap_tiles(&hidden->arrivals[arrivals[i]], in_wall[i]);
    }
    hand_refresh(&hand, chain->state->table.seats[hidden->seat].melds.count);
    if (repeats_seat_history(chain, hidden, hand, first_moments[MIN(arrivals[0], arrivals[1])],
                             hidden->moment_count)) {
        hidden->hand = hand;
        return;
    }
    for (int i = 0; i < 2; i++) {
        swap_tiles(&hidden->arrivals[arrivals[i]], in_wall[i]);
    }
}

/* One tile at a time, a hand in riichi can hardly reach a wait elsewhere. So two tiles that leave a
 * complete hand behind are tried against pairs from the wall. Each try can be undone by a like one.
 */
static void try_other_waits(Chain *chain, HiddenHand *hidden, Rng *rng)
{
    const int arrivals[] = {hidden->free[rng_below(rng, hidden->free_count)],
                            hidden->free[rng_below(rng, hidden->free_count)]};
    int melds = chain->state->table.seats[hidden->seat].melds.count;

    if (arrivals[0] == arrivals[1] || melds == MAX_MELDS ||
        !could_wait(hidden->arrivals[arrivals[0]], hidden->arrivals[arrivals[1]])) {
        return;
    }

    Tiles rest = hidden->hand.tiles;
    for (int i = 0; i < 2; i++) {
        if (tiles_count(&rest, hidden->arrivals[arrivals[i]]) == 0) {
            return;
        }
        tiles_remove(&rest, hidden->arrivals[arrivals[i]]);
    }
    for (int tries = shanten_standard(&rest, melds + 1) < 0 ? WAITS_TRIED : 0; tries > 0; tries--) {
        try_wait_swap(chain, hidden, &rest, arrivals, rng);
    }
}

static void walk(Chain *chain, HiddenHand *hidden, Rng *rng)
{
    int steps = chain->state->table.seats[hidden->seat].riichi != 0 ? STEPS_IN_RIICHI : STEPS;

    for (int step = 0; step < steps; step++) {
        int arrival = hidden->free[rng_below(rng, hidden->free_count)];

        if (step < STEPS && step % OWN_SWAP_ONE_IN == 0) {
            try_own_swap(chain, hidden, arrival, hidden->free[rng_below(rng, hidden->free_count)]);
        } else if (step >= STEPS && step % 3 != 0) {
            try_other_waits(chain, hidden, rng);
        } else {
            try_wall_swap(chain, hidden, arrival, &chain->wall[rng_below(rng, chain->wall_count)]);
        }
    }
}

void chain_sample(Chain *chain, Rng *rng, MahjongState *sample)
{
    const MahjongTable *table = &chain->state->table;

    *sample = *chain->state;
    for (int i = 0; i < chain->hand_count; i++) {
        HiddenHand *hidden = &chain->hands[i];
        MahjongHand *hand = &sample->hands[hidden->seat];

        walk(chain, hidden, rng);
        *hand = hidden->hand;
        if (table_has_offer(table) && hidden->seat != table->turn) {
            hand->answer = ACTION_PASS;
            hand->claims = mahjong_claims(table, hidden->seat, hand);
            sample->to_act &= ~(1U << hidden->seat);
            sample->to_act |= (SeatSet)(hand->claims != 0) << hidden->seat;
        }
    }
    rng_shuffle(rng, chain->wall, chain->wall_count);
    for (int i = 0; i < chain->wall_count; i++) {
        sample->wall.tiles[chain->places[i]] = chain->wall[i];
    }
}

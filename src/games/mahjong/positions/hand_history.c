/* Turns go round, with calls at random moments, until a try uses up the typed position exactly. */
#include "games/mahjong/positions/hand_history.h"

enum { TRIES = 100000, USUAL_TURN = 6, EARLY_DISCARDS = 4 };

typedef struct {
    HandHistory *history;
    Rng *rng;
    double eagerness; /* the chance of a meld at each opening */
    int seat, place;  /* whose turn it is, and where its tile came from */
    int live_draws, kans;
    int discards[MAHJONG_SEATS], river_used[MAHJONG_SEATS], melds_made[MAHJONG_SEATS];
    bool in_riichi[MAHJONG_SEATS];
    KindSet banned;
} HistoryBuilder;

Tile unseen_take(uint8_t unseen[TILE_FACES], KindSet wanted, Rng *rng)
{
    Tile pool[WALL_TILES];
    int count = 0;

    for (int tile = 0; tile < TILE_FACES; tile++) {
        for (int i = 0; kinds_have(wanted, tile_kind(tile)) && i < unseen[tile]; i++) {
            pool[count++] = tile;
        }
    }
    if (count == 0) {
        return TILE_NONE;
    }
    Tile tile = pool[rng_below(rng, count)];

    unseen[tile]--;
    return tile;
}

static const TypedSeat *seat_of(const HistoryBuilder *builder, int seat)
{
    return &builder->history->typed->seats[seat];
}

static const Meld *next_meld(const HistoryBuilder *builder, int seat)
{
    const TypedSeat *own = seat_of(builder, seat);

    return builder->melds_made[seat] < own->meld_count ? &own->melds[builder->melds_made[seat]]
                                                       : NULL;
}

static void draw(HistoryBuilder *builder, int seat)
{
    builder->seat = seat;
    builder->place = WALL_LIVE + builder->live_draws++;
    builder->banned = 0;
}

static void add_past_move(HistoryBuilder *builder, PastMove past_move)
{
    past_move.seat = builder->seat;
    past_move.place = builder->place;
    builder->history->past_moves[builder->history->past_move_count++] = past_move;
}

static void make_meld(HistoryBuilder *builder, const Meld *meld)
{
    add_past_move(builder, (PastMove){.meld = meld});
    builder->melds_made[builder->seat]++;
    builder->place = meld_is_kan(meld) ? WALL_REPLACEMENTS + builder->kans++ : -1;
    builder->banned = meld_is_kan(meld) ? 0 : meld_bans(meld);
}

/* A tile of TILE_NONE is invented later. False if the rules forbid it. */
static bool discard(HistoryBuilder *builder, Tile tile, unsigned marks)
{
    int seat = builder->seat;

    marks |= builder->in_riichi[seat] ? DISCARD_DRAWN : 0;
    add_past_move(builder, (PastMove){.tile = tile, .marks = marks});
    builder->in_riichi[seat] |= (marks & DISCARD_RIICHI) != 0;
    builder->discards[seat]++;
    return (tile == TILE_NONE || !kinds_have(builder->banned, tile_kind(tile))) &&
           !(marks & DISCARD_DRAWN && builder->place < 0) &&
           !(marks & DISCARD_RIICHI && next_meld(builder, seat) != NULL);
}

/* The seat that calls the coming discard, or -1. */
static int pick_caller(HistoryBuilder *builder)
{
    int caller = seat_after(builder->seat, 1 + (int)rng_below(builder->rng, MAHJONG_SEATS - 1));
    const Meld *meld = next_meld(builder, caller);

    return meld != NULL && (meld->from == ANY_SEAT || meld->from == builder->seat) &&
                   rng_real(builder->rng) < builder->eagerness
               ? caller
               : -1;
}

static bool take_turn(HistoryBuilder *builder)
{
    int seat = builder->seat;
    const TypedSeat *own = seat_of(builder, seat);
    const Meld *meld = next_meld(builder, seat);
    int caller = pick_caller(builder);

    if (meld != NULL && meld->type == MELD_CLOSED_KAN && builder->place >= 0 &&
        rng_real(builder->rng) < builder->eagerness) {
        make_meld(builder, meld);
        return true;
    }
    if (caller >= 0) {
        bool allowed = discard(builder, next_meld(builder, caller)->called, DISCARD_CALLED);

        builder->seat = caller;
        builder->place = -1;
        make_meld(builder, next_meld(builder, caller));
        return allowed;
    }

    int next = builder->river_used[seat]++;
    bool allowed = own->river_line == 0
                       ? discard(builder, TILE_NONE, 0)
                       : next < own->river.count &&
                             discard(builder, own->river.tiles[next], own->river.marks[next]);
    draw(builder, seat_after(seat, 1));
    return allowed;
}

static bool has_arrived(const HistoryBuilder *builder, int least_turn)
{
    const TypedPosition *typed = builder->history->typed;
    bool offers = typed->offer != TILE_NONE;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const TypedSeat *own = seat_of(builder, seat);

        if (next_meld(builder, seat) != NULL || builder->river_used[seat] < own->river.count ||
            (own->riichi_line > 0 && builder->river_used[seat] == 0)) {
            return false;
        }
    }
    return builder->seat == (offers ? typed->offered_by : typed->seat) &&
           (offers || (builder->place >= 0 && builder->place < WALL_REPLACEMENTS)) &&
           builder->discards[typed->seat] + 1 >= least_turn;
}

/* A seat whose river was not typed declares with its latest discard. */
static bool place_riichi(HandHistory *history)
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const TypedSeat *own = &history->typed->seats[seat];
        int last = history->past_move_count - 1;

        if (own->riichi_line == 0 || own->river_line > 0) {
            continue;
        }
        while (history->past_moves[last].seat != seat) {
            last--;
        }
        history->past_moves[last].marks |= DISCARD_RIICHI;
        if (history->past_moves[last].meld != NULL) {
            return false;
        }
    }
    return true;
}

static bool try_order(HistoryBuilder *builder, int least_turn)
{
    HandHistory *history = builder->history;
    const TypedPosition *typed = history->typed;

    history->past_move_count = 0;
    draw(builder, typed->round % MAHJONG_SEATS);
    while (!has_arrived(builder, least_turn)) {
        if (!take_turn(builder) || builder->live_draws + builder->kans > LIVE_DRAWS) {
            return false;
        }
    }
    history->draw_place = builder->place;
    return (typed->turn == 0 || builder->discards[typed->seat] + 1 == typed->turn) &&
           place_riichi(history) &&
           (typed->offer == TILE_NONE || discard(builder, typed->offer, 0));
}

static KindSet held_kinds(const TypedPosition *typed)
{
    KindSet held = typed->draw != TILE_NONE ? kind_bit(tile_kind(typed->draw)) : 0;

    for (int i = 0; i < typed->hand.count; i++) {
        held |= kind_bit(tile_kind(typed->hand.tiles[i]));
    }
    return held;
}

/* The indicators that make no tile of the hand a dora. */
static KindSet idle_indicators(const TypedPosition *typed)
{
    KindSet held = held_kinds(typed);
    KindSet idle = 0;

    for (int kind = 0; kind < KINDS; kind++) {
        idle |= kinds_have(held, tile_indicated(kind)) ? 0 : kind_bit(kind);
    }
    return idle;
}

/* Invented tiles keep clear of the hand, so that they change the question as little as may be. */
static Tile invent_tile(HandHistory *history, KindSet allowed, KindSet liked, Rng *rng)
{
    KindSet held = held_kinds(history->typed);
    KindSet left = 0;

    for (int kind = 0; kind < KINDS; kind++) {
        left |= history->unseen[kind] > 0 ? kind_bit(kind) : 0;
    }
    left = kinds_prefer(kinds_prefer(left, allowed), ~held);
    left = kinds_prefer(kinds_prefer(left, ~kinds_within(held, 1)), ~kinds_within(held, 2));
    return unseen_take(history->unseen, kinds_prefer(left, liked), rng);
}

static void invent_tiles(HandHistory *history, int kans, Rng *rng)
{
    const TypedPosition *typed = history->typed;
    KindSet banned = 0;

    history->indicators = typed->indicators;
    while (history->indicators.count <= kans) {
        history->indicators.tiles[history->indicators.count++] =
            invent_tile(history, idle_indicators(typed), KINDS_HONOURS, rng);
    }
    history->draw =
        typed->draw == TILE_NONE && typed->offer == TILE_NONE
            ? invent_tile(history, ~kind_bit(tile_indicated(history->indicators.tiles[0])),
                          KINDS_ORPHANS, rng)
            : typed->draw;
    for (int i = 0; i < history->past_move_count; i++) {
        PastMove *past_move = &history->past_moves[i];
        bool early = i < EARLY_DISCARDS * MAHJONG_SEATS;

        /* Four like winds in the first round would end the hand. */
        banned |= i == MAHJONG_SEATS - 1 ? KINDS_WINDS : 0;
        if (past_move->meld == NULL && past_move->tile == TILE_NONE) {
            past_move->tile = invent_tile(history, ~banned, early ? KINDS_ORPHANS : KINDS_ALL, rng);
        }
        banned = past_move->meld != NULL && !meld_is_kan(past_move->meld)
                     ? meld_bans(past_move->meld)
                     : 0;
    }
}

static bool fail_order(const TypedPosition *typed, GError **error)
{
    static const char *const winds[] = {"east", "south", "west", "north"};
    g_autoptr(GString) lengths = g_string_new(NULL);
    int line = MAX(typed->lines[KEY_TURN], typed->lines[KEY_HAND]);

    for (int wind = 0; wind < MAHJONG_SEATS; wind++) {
        const TypedSeat *own = &typed->seats[seat_after(typed->round, wind)];

        if (own->river_line > 0) {
            g_string_append_printf(lengths, "%s has discarded %d, ", winds[wind], own->river.count);
            line = own->river_line;
        }
    }
    if (typed->turn > 0) {
        g_string_append_printf(lengths, "it is turn %d, ", typed->turn);
    }
    return fail_line(error, line,
                     "no order of play fits: %sand %s is to decide; seats discard in turn from "
                     "east unless a call skips them, and a river leaves out called tiles",
                     lengths->str, winds[seat_after(typed->seat, -typed->round)]);
}

bool hand_history_invent(HandHistory *history, const TypedPosition *typed,
                         const MahjongRules *rules, Rng *rng, GError **error)
{
    int least_turn = typed->turn > 0 ? typed->turn : typed->lines[KEY_RIVER] ? 1 : USUAL_TURN;

    history->typed = typed;
    history->rules = rules;
    memcpy(history->unseen, typed->unseen, sizeof history->unseen);
    for (int try = 0; try < TRIES; try++) {
        HistoryBuilder builder = {
            .history = history, .rng = rng, .eagerness = 0.2 + 0.8 * rng_real(rng)};

        if (try_order(&builder, least_turn)) {
            invent_tiles(history, builder.kans, rng);
            return true;
        }
    }
    return fail_order(typed, error);
}

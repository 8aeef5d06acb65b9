#include "games/mahjong/positions/hidden_tiles.h"

#include "games/mahjong/formats/step.h"
#include "games/mahjong/rules/position.h"
#include "games/mahjong/rules/shanten.h"

enum { HAND_TRIES = 300, HIDDEN_TILES_TRIES = 200, SETS = 4, RUNS_PER_TRIPLET = 4 };

/* A hand is this many tiles from tenpai at the deal, and gains one in so many discards. */
enum { FAULTS_AT_THE_DEAL = 4, DISCARDS_PER_GAIN = 3 };

typedef struct {
    int count;
    Tile tiles[MAX_HAND_TILES + 1];
} Held;

typedef struct {
    const HandHistory *history;
    Rng *rng;
    uint8_t unseen[TILE_FACES];
    Held hands[MAHJONG_SEATS];
    Tile wall[WALL_TILES];
} HiddenTiles;

static void hold(Held *held, Tile tile)
{
    held->tiles[held->count++] = tile;
}

static Tile give_any(Held *held, Rng *rng)
{
    Tile *place = &held->tiles[rng_below(rng, held->count)];
    Tile tile = *place;

    *place = held->tiles[--held->count];
    return tile;
}

/* Takes `size` tiles of one kind, or a run. */
static bool take_group(HiddenTiles *hidden, Held *held, int size, bool run)
{
    KindSet wanted = run ? KINDS_OF_RANKS(0x7f) : KINDS_ALL;

    for (int i = 0; i < size; i++) {
        Tile tile = unseen_take(hidden->unseen, wanted, hidden->rng);

        if (tile == TILE_NONE) {
            return false;
        }
        hold(held, tile);
        wanted = kind_bit(tile_kind(tile) + run);
    }
    return true;
}

static void put_back(HiddenTiles *hidden, Held *held)
{
    while (held->count > 0) {
        hidden->unseen[held->tiles[--held->count]]++;
    }
}

static bool take_tenpai(HiddenTiles *hidden, Held *held, int melds)
{
    bool taken = take_group(hidden, held, 2, false);

    for (int set = melds; taken && set < SETS; set++) {
        taken = take_group(hidden, held, 3, rng_below(hidden->rng, RUNS_PER_TRIPLET + 1) > 0);
    }
    if (taken) {
        hidden->unseen[give_any(held, hidden->rng)]++;
    }
    return taken;
}

/* What the seat has discarded, and what has gone by since its riichi. */
static KindSet furiten_kinds(const HandHistory *history, int seat)
{
    KindSet kinds = 0;
    bool declared = false;

    for (const PastMove *past_move = history->past_moves;
         past_move < history->past_moves + history->past_move_count; past_move++) {
        if (past_move->meld == NULL && (declared || past_move->seat == seat)) {
            kinds |= kind_bit(tile_kind(past_move->tile));
            declared |= (past_move->marks & DISCARD_RIICHI) != 0;
        }
    }
    return kinds;
}

/* Players declare less often on one kind than on several. */
static bool suits_riichi(HiddenTiles *hidden, int seat)
{
    const TypedSeat *own = &hidden->history->typed->seats[seat];
    Tiles tiles = {0};

    for (int i = 0; i < hidden->hands[seat].count; i++) {
        tiles_add(&tiles, hidden->hands[seat].tiles[i]);
    }

    KindSet waits = shanten_accepted(&tiles, own->meld_count).kinds;
    return (waits & furiten_kinds(hidden->history, seat)) == 0 &&
           (kinds_count(waits) > 1 || rng_below(hidden->rng, 2) == 0);
}

static bool invent_ready_hand(HiddenTiles *hidden, int seat)
{
    const TypedSeat *own = &hidden->history->typed->seats[seat];

    for (int try = 0; try < HAND_TRIES; try++) {
        if (take_tenpai(hidden, &hidden->hands[seat], own->meld_count) &&
            (own->riichi_line == 0 || suits_riichi(hidden, seat))) {
            return true;
        }
        put_back(hidden, &hidden->hands[seat]);
    }
    return false;
}

static void invent_quiet_hand(HiddenTiles *hidden, int seat)
{
    const HandHistory *history = hidden->history;
    Held *held = &hidden->hands[seat];
    int melds = history->typed->seats[seat].meld_count;
    int discards = 0;

    for (int i = 0; i < history->past_move_count; i++) {
        discards += history->past_moves[i].seat == seat && history->past_moves[i].meld == NULL;
    }
    invent_ready_hand(hidden, seat);

    int faults = MAX(FAULTS_AT_THE_DEAL - discards / DISCARDS_PER_GAIN - melds, melds == 0);
    for (; faults > 0 && held->count > 0; faults--) {
        hidden->unseen[give_any(held, hidden->rng)]++;
    }
    while (held->count < DEALT_TILES - 3 * melds) {
        hold(held, unseen_take(hidden->unseen, KINDS_ALL, hidden->rng));
    }
}

/* Returns a seat in riichi for which no hand was found, or -1. */
static int invent_hands(HiddenTiles *hidden)
{
    const TypedPosition *typed = hidden->history->typed;

    for (int i = 0; i < typed->hand.count; i++) {
        hold(&hidden->hands[typed->seat], typed->hand.tiles[i]);
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (seat != typed->seat && typed->seats[seat].riichi_line > 0 &&
            !invent_ready_hand(hidden, seat)) {
            return seat;
        }
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (hidden->hands[seat].count == 0) {
            invent_quiet_hand(hidden, seat);
        }
    }
    return -1;
}

/* Goes back from the present hands to the deal. */
static void lay_wall(HiddenTiles *hidden)
{
    const HandHistory *history = hidden->history;

    memset(hidden->wall, TILE_NONE, sizeof hidden->wall);
    memcpy(hidden->wall + WALL_DORA, history->indicators.tiles, history->indicators.count);
    if (history->draw != TILE_NONE) {
        hidden->wall[history->draw_place] = history->draw;
    }
    for (int i = history->past_move_count - 1; i >= 0; i--) {
        const PastMove *past_move = &history->past_moves[i];
        Held *held = &hidden->hands[past_move->seat];
        Tile given[4] = {past_move->tile};
        int count = past_move->meld != NULL ? meld_list_own(past_move->meld, given) : 1;

        if (past_move->place >= 0) {
            hidden->wall[past_move->place] =
                past_move->marks & DISCARD_DRAWN ? given[--count] : give_any(held, hidden->rng);
        }
        while (count > 0) {
            hold(held, given[--count]);
        }
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        memcpy(hidden->wall + WALL_DEALS + seat * DEALT_TILES, hidden->hands[seat].tiles,
               DEALT_TILES);
    }
}

static RecordedStep step_of(const PastMove *past_move, const MahjongTable *table)
{
    RecordedStep step = {STEP_DISCARD, past_move->seat, past_move->tile, past_move->marks};

    if (past_move->meld != NULL) {
        step.type = STEP_MELD;
        step.meld = *past_move->meld;
        step.meld.from = table->turn;
    }
    return step;
}

/* Plays the past moves, with a pass for every other claim, until the deciding seat is the first to
 * act. Returns how many were legal. */
static int play_past_moves(const HandHistory *history, MahjongState *state, GByteArray *actions)
{
    static const RecordedStep pass = {.type = STEP_PASS};
    int done = 0;

    while (state->table.hands_played == 0) {
        int seat = seat_set_first(state->to_act);
        bool claims = table_has_offer(&state->table);
        bool all_played = done == history->past_move_count;
        RecordedStep step = all_played ? pass : step_of(&history->past_moves[done], &state->table);
        bool acts = !all_played && step.seat == seat && claims == step_is_claim(&step);
        Choice choice;

        choice_init(&choice, &mahjong_simulator, state, seat, REVEAL_NONE);

        Action action = step_action(acts ? &step : &pass, &choice);
        if (action == ACTION_CODES || (all_played && seat == history->typed->seat &&
                                       claims == (history->draw == TILE_NONE))) {
            break;
        }
        g_byte_array_append(actions, &action, 1);
        mahjong_simulator.apply(state, seat, action, NULL);
        done += acts;
    }
    return done;
}

static bool check_ending(const HandHistory *history, const MahjongState *state, int done,
                         GError **error)
{
    const TypedPosition *typed = history->typed;
    Action legal[MAX_LEGAL_ACTIONS];

    if (state->table.hands_played > 0) {
        return fail_line(error, typed->lines[KEY_HAND],
                         "the hand would end before this decision: its wall runs out, or there "
                         "are four riichi, four kans or four like winds");
    }
    if (done < history->past_move_count) {
        const PastMove *past_move = &history->past_moves[done];
        const TypedSeat *own = &typed->seats[past_move->seat];

        return past_move->marks & DISCARD_RIICHI
                   ? fail_line(error, own->riichi_line,
                               "this riichi is not legal: it needs tenpai, 1000 points and four "
                               "tiles in the wall")
                   : fail_line(error, past_move->meld != NULL ? own->melds_line : own->river_line,
                               "this could not have been played by the rules");
    }
    if (typed->offer != TILE_NONE && !table_has_offer(&state->table)) {
        return fail_line(error, typed->lines[KEY_OFFER],
                         "the hand can neither call nor win this tile from that seat, so there is "
                         "nothing to choose");
    }
    return mahjong_simulator.legal(state, typed->seat, legal) > 1 ||
           fail_line(error, typed->lines[KEY_HAND],
                     "only one move is legal, so there is nothing to choose");
}

static bool add_position_record(const HandHistory *history, const Game *game, Rng *rng,
                                Position *position, GError **error)
{
    const TypedPosition *typed = history->typed;
    HiddenTiles hidden = {.history = history, .rng = rng};

    memcpy(hidden.unseen, history->unseen, sizeof hidden.unseen);

    int stuck = invent_hands(&hidden);
    if (stuck >= 0) {
        return fail_line(error, typed->seats[stuck].riichi_line,
                         "the unseen tiles make no hand for this riichi that is in tenpai and not "
                         "furiten");
    }
    lay_wall(&hidden);

    MahjongPosition begun = {typed->round, typed->honba, typed->sticks, {0}, hidden.wall, 1};
    uint8_t bytes[POSITION_HEADER_SIZE + WALL_TILES];
    Start start = {.seed = rng_next(rng) >> 1, .position = bytes, .position_size = sizeof bytes};
    g_autoptr(GByteArray) actions = g_byte_array_new();
    MahjongState state;

    memcpy(begun.scores, typed->scores, sizeof begun.scores);
    mahjong_position_encode(&begun, bytes);

    bool started = mahjong_simulator.start(&state, history->rules, &start, NULL);
    g_assert(started);
    if (!check_ending(history, &state, play_past_moves(history, &state, actions), error)) {
        return false;
    }
    position_add_record(position,
                        &(Record){game, history->rules, start, actions->data, actions->len});
    return true;
}

bool hidden_tiles_add_record(const HandHistory *history, const Game *game, Rng *rng,
                             Position *position, GError **error)
{
    for (int try = 0; try < HIDDEN_TILES_TRIES; try++) {
        if (add_position_record(history, game, rng, position, NULL)) {
            return true;
        }
    }
    return add_position_record(history, game, rng, position, error);
}

/* The tiles that are face down: dealing them afresh, and checking that none is lost. */
#include <string.h>

#include "games/mahjong/rules/parts.h"
#include "games/mahjong/rules/position.h"

int table_list_wall_places(const MahjongTable *table, uint8_t places[WALL_TILES])
{
    int count = 0;

    for (int place = table_next_draw(table); place < WALL_TILES; place++) {
        bool drawn = place >= WALL_REPLACEMENTS && place < WALL_REPLACEMENTS + table->kans;
        bool turned = place >= WALL_DORA && place < WALL_DORA + table->indicator_count;

        if (!drawn && !turned) {
            places[count++] = place;
        }
    }
    return count;
}

/* Deals a hand from `pool` and returns how many tiles that took. */
static int deal_hand(MahjongHand *hand, const MahjongTable *table, int seat, const Tile *pool)
{
    int meld_count = table->seats[seat].melds.count;
    int size = DEALT_TILES - 3 * meld_count;
    bool holds_extra = seat == table->turn && table->phase <= PHASE_CALLED;

    memset(hand, 0, sizeof *hand);
    for (int i = 0; i < size; i++) {
        tiles_add(&hand->tiles, pool[i]);
    }
    hand_refresh(hand, meld_count);
    hand->answer = ACTION_PASS;
    hand->drawn = holds_extra && table->phase != PHASE_CALLED ? pool[size] : TILE_NONE;
    if (holds_extra) {
        tiles_add(&hand->tiles, pool[size]);
    }
    return size + holds_extra;
}

static void deal_pool(MahjongState *state, int viewer, const Tile *pool)
{
    const MahjongTable *table = &state->table;
    uint8_t places[WALL_TILES];
    int place_count = table_list_wall_places(table, places);

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (seat != viewer) {
            pool += deal_hand(&state->hands[seat], table, seat, pool);
        }
    }
    memset(state->wall.tiles, TILE_NONE, sizeof state->wall.tiles);
    memcpy(state->wall.tiles + WALL_DORA, table->indicators, table->indicator_count);
    for (int i = 0; i < place_count; i++) {
        state->wall.tiles[places[i]] = pool[i];
    }
}

/* The others answer the offer anew. If nobody is left to, the next of them is asked for a pass, so
 * that the table stays as the viewer saw it. */
static void ask_again(MahjongState *state, int viewer)
{
    const MahjongTable *table = &state->table;
    int last_asked = viewer;

    state->to_act &= 1U << viewer;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (seat != viewer && seat != table->turn) {
            state->hands[seat].claims = mahjong_claims(table, seat, &state->hands[seat]);
            state->to_act |= (SeatSet)(state->hands[seat].claims != 0) << seat;
            last_asked = seat;
        }
    }
    if (state->to_act == 0) {
        state->hands[last_asked].claims = CLAIM_PASS;
        state->to_act = 1U << last_asked;
    }
}

void mahjong_deal_hidden(MahjongState *state, int viewer, const Tile *pool, uint64_t seed)
{
    deal_pool(state, viewer, pool);
    state->wall.start = (Start){.seed = seed};
    if (table_has_offer(&state->table)) {
        ask_again(state, viewer);
    }
}

void mahjong_shuffle_hidden(void *game, int seat, Rng *rng)
{
    MahjongState *state = game;
    const MahjongTable *table = &state->table;
    Tile visible[WALL_TILES];
    Tile pool[WALL_TILES];

    if (table->phase == PHASE_OVER) {
        return;
    }

    int count = table_list_face_up(table, visible);
    count += tiles_list(&state->hands[seat].tiles, visible + count);
    count = mahjong_tiles_missing(visible, count, table->rules.red_fives, pool);

    /* A seat that has just called is known to hold a tile that it may discard. */
    do {
        rng_shuffle(rng, pool, count);
        deal_pool(state, seat, pool);
    } while ((state->hands[table->turn].tiles.over[0] & ~table->banned) == 0);
    mahjong_deal_hidden(state, seat, pool, rng_next(rng));
}

static const char *audit_hand(const MahjongTable *table, int seat, const MahjongHand *hand)
{
    Tile list[MAX_HAND_TILES + 1];
    MahjongHand rebuilt;
    int count = tiles_list(&hand->tiles, list);
    bool over = table->phase == PHASE_OVER;

    if (over && seat == table->turn) {
        return NULL; /* it may or may not hold a fourteenth tile */
    }
    for (int i = 0; i < count; i++) {
        if (list[i] == hand->drawn) {
            list[i] = list[count - 1];
            list[count - 1] = hand->drawn;
        }
    }
    if (deal_hand(&rebuilt, table, seat, list) != count || rebuilt.drawn != hand->drawn) {
        return "a hand has the wrong number of tiles";
    }
    if (memcmp(&rebuilt.tiles, &hand->tiles, offsetof(Tiles, reds) + 1) != 0) {
        return "a hand's keys and sets disagree with its counts";
    }

    bool just_called = seat == table->turn && table->phase == PHASE_CALLED;
    if (!just_called && (rebuilt.shanten != hand->shanten || rebuilt.waits != hand->waits)) {
        return "a hand's shanten or waits are out of date";
    }
    return NULL;
}

static const char *audit_tiles(const MahjongState *state)
{
    const MahjongTable *table = &state->table;
    Tile all[2 * WALL_TILES];
    uint8_t places[WALL_TILES];
    uint8_t seen[KINDS] = {0};
    int count = table_list_face_up(table, all);

    for (int i = 0; i < count; i++) {
        seen[tile_kind(all[i])]++;
    }
    if (memcmp(seen, table->seen, sizeof seen) != 0) {
        return "the count of face-up tiles is out of date";
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        count += tiles_list(&state->hands[seat].tiles, all + count);
    }
    for (int i = table_list_wall_places(table, places) - 1; i >= 0; i--) {
        all[count++] = state->wall.tiles[places[i]];
    }
    if (mahjong_tiles_missing(all, count, table->rules.red_fives, places) != 0) {
        return "the tiles are not one whole set";
    }
    return NULL;
}

const char *mahjong_audit(const void *game)
{
    const MahjongState *state = game;
    const MahjongTable *table = &state->table;
    int32_t points = table->sticks * RIICHI_STICK;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const char *fault = audit_hand(table, seat, &state->hands[seat]);

        if (fault != NULL) {
            return fault;
        }
        points += table->scores[seat];
    }
    return points != state->total_points ? "points were lost or made up" : audit_tiles(state);
}

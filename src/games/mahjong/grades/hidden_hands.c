#include "games/mahjong/grades/hidden_hands.h"

#include "games/mahjong/rules/parts.h"
#include "games/mahjong/rules/position.h"

static const Tiles *shown_tiles(const View *view, int seat)
{
    const MahjongHand *hand = view->hands[seat];

    return hand != NULL ? &hand->tiles : NULL;
}

void hidden_hands_init(HiddenHands *hidden, const View *view,
                       const OpponentEstimate opponents[MAHJONG_SEATS - 1])
{
    const MahjongTable *table = view->public_part;
    Tile visible[WALL_TILES];
    Tile missing[WALL_TILES];
    int count = table_list_face_up(table, visible);

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (view->hands[seat] != NULL) {
            count += tiles_list(shown_tiles(view, seat), visible + count);
        }
    }
    hidden->view = view;
    hidden->unseen = (TilePool){0};
    count = mahjong_tiles_missing(visible, count, table->rules.red_fives, missing);
    for (int i = 0; i < count; i++) {
        tile_pool_add(&hidden->unseen, missing[i]);
    }
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(view->seat, steps);

        hand_builder_init(&hidden->builders[seat], table, seat, &hidden->unseen,
                          &opponents[steps - 1]);
    }
}

static int list_pool(TilePool pool, Tile *list)
{
    int count = 0;

    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        if (pool.reds >> suit & 1) {
            list[count++] = tile_red_five(suit);
            tile_pool_remove(&pool, tile_red_five(suit));
        }
    }
    for (int kind = 0; kind < KINDS; kind++) {
        memset(list + count, kind, pool.counts[kind]);
        count += pool.counts[kind];
    }
    return count;
}

/* Hands in tenpai are made first, since they are the hardest to find tiles for. */
static void make_other_hands(const HiddenHands *hidden, SeatSet unmade, TilePool *pool, Rng *rng,
                             Tiles hands[MAHJONG_SEATS])
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const HandBuilder *builder = &hidden->builders[seat];

        if ((unmade >> seat & 1) &&
            (builder->table->seats[seat].riichi != 0 || rng_real(rng) < builder->shanten[0]) &&
            hand_build_tenpai(builder, pool, rng, &hands[seat])) {
            unmade &= ~(1U << seat);
        }
    }
    for (; unmade != 0; unmade &= unmade - 1) {
        int seat = seat_set_first(unmade);

        hand_build_unready(&hidden->builders[seat], pool, rng, &hands[seat]);
    }
}

void hidden_hands_draw(const HiddenHands *hidden, Rng *rng, MahjongState *state)
{
    const View *view = hidden->view;
    const MahjongTable *table = view->public_part;
    TilePool pool = hidden->unseen;
    Tiles hands[MAHJONG_SEATS];
    Tile tiles[WALL_TILES];
    SeatSet unmade = 0;
    int count = 0;

    *state = (MahjongState){*table, .to_act = 1U << view->seat};
    state->hands[view->seat] = *(const MahjongHand *)view->hands[view->seat];
    state->total_points = table->sticks * RIICHI_STICK;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        state->total_points += table->scores[seat];
        if (view->hands[seat] != NULL) {
            hands[seat] = *shown_tiles(view, seat);
        } else {
            unmade |= 1U << seat;
        }
    }
    make_other_hands(hidden, unmade, &pool, rng, hands);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        count += seat != view->seat ? tiles_list(&hands[seat], tiles + count) : 0;
    }
    rng_shuffle(rng, tiles + count, list_pool(pool, tiles + count));
    mahjong_deal_hidden(state, view->seat, tiles, rng_next(rng));
}

static uint64_t mix_tiles(uint64_t seed, const Tile *tiles, int count)
{
    for (int i = 0; i < count; i++) {
        seed = seed_mix(seed, tiles[i]);
    }
    return seed;
}

uint64_t view_seed(const View *view)
{
    const MahjongTable *table = view->public_part;
    Tile tiles[WALL_TILES];
    uint64_t seed = seed_mix(seed_mix(STREAM_ROLLOUT, view->seat), table->round);

    seed = mix_tiles(seed, tiles, table_list_face_up(table, tiles));
    return mix_tiles(seed, tiles, tiles_list(shown_tiles(view, view->seat), tiles));
}

#include "games/mahjong/grades/hand_builder.h"

#include <glib.h>

#include "games/mahjong/rules/score.h"
#include "games/mahjong/rules/shanten.h"

enum { TRIES = 40, SETS = 4 };

/* Beyond the number of ways to hold them: players keep two-sided waits and break up the others. */
static const float two_sided_weight = 3.5F, narrow_weight = 0.9F;
static const float pair_weight = 2, single_weight = 0.8F, triplet_weight = 1.5F;

void tile_pool_add(TilePool *pool, Tile tile)
{
    pool->counts[tile_kind(tile)]++;
    pool->reds |= kind_bit(tile) >> TILE_RED_FIVES;
}

void tile_pool_remove(TilePool *pool, Tile tile)
{
    pool->counts[tile_kind(tile)]--;
    pool->reds &= ~(kind_bit(tile) >> TILE_RED_FIVES);
}

/* An index with a chance in proportion to its weight; -1 if all are zero. */
static int pick(const float *weights, int count, Rng *rng)
{
    float total = 0;
    int last = -1;

    for (int i = 0; i < count; i++) {
        total += weights[i];
    }
    total *= (float)rng_real(rng);
    for (int i = 0; i < count && total >= 0; i++) {
        last = weights[i] > 0 ? i : last;
        total -= weights[i];
    }
    return last;
}

static void add_route(HandBuilder *builder, YakuRoute route)
{
    if ((builder->table->seats[builder->seat].melds.kinds & ~route.kinds) == 0) {
        builder->routes[builder->route_count++] = route;
    }
}

static void find_routes(HandBuilder *builder)
{
    const MahjongTable *table = builder->table;
    const Melds *melds = &table->seats[builder->seat].melds;
    bool has_chi = false;

    for (int i = 0; i < melds->count; i++) {
        has_chi |= melds->items[i].type == MELD_CHI;
    }
    if (!melds->open || (melds->kinds & table_value_kinds(table, builder->seat)) != 0) {
        add_route(builder, (YakuRoute){KINDS_ALL, .weight = 4});
    } else {
        add_route(builder, (YakuRoute){KINDS_ALL, .value_triplet = true, .weight = 1});
        add_route(builder, (YakuRoute){KINDS_ALL & ~KINDS_ORPHANS,
                                       .weight = table->rules.open_tanyao ? 4 : 0});
        add_route(builder, (YakuRoute){KINDS_ALL, .only_triplets = true,
                                       .weight = has_chi ? 0 : 0.3F * melds->count});
    }
    /* A flush shows in a river that lacks its suit. */
    for (int suit = 0; melds->open && suit < SUIT_HONOURS; suit++) {
        KindSet discarded = table->seats[builder->seat].discarded;
        float lack = (1 + kinds_count(discarded) / 5.0F) /
                     (float)(1 + kinds_count(discarded & KINDS_OF_SUIT(suit)));

        add_route(builder, (YakuRoute){KINDS_OF_SUIT(suit) | KINDS_HONOURS,
                                       .weight = 0.1F * melds->count * melds->count * lack * lack});
    }
}

static void add_shape(HandBuilder *builder, const TilePool *pool, WaitShape shape)
{
    int first = shape.held[0];
    int second = shape.held[1];

    shape.fit *= pool->counts[first] * builder->liking[first];
    if (second != KINDS) {
        shape.fit *= (pool->counts[second] - (first == second)) * builder->liking[second];
    }
    if (shape.fit > 0 && (shape.waits & table_genbutsu(builder->table, builder->seat)) == 0) {
        builder->shapes[builder->shape_count++] = shape;
    }
}

static void list_shapes(HandBuilder *builder, const TilePool *pool)
{
    for (int kind = 0; kind < KINDS; kind++) {
        KindSet bit = kind_bit(kind);
        int rank = kind < KIND_EAST ? kind_rank(kind) : 8;

        add_shape(builder, pool, (WaitShape){bit, {kind, KINDS}, .fit = single_weight});
        add_shape(builder, pool, (WaitShape){bit, {kind, kind}, .fit = pair_weight / 2});
        if (rank < 8) {
            KindSet ends = (bit >> 1 | bit << 2) & KINDS_OF_SUIT(kind_suit(kind));

            add_shape(builder, pool,
                      (WaitShape){ends,
                                  {kind, kind + 1},
                                  .fit = kinds_count(ends) > 1 ? two_sided_weight : narrow_weight});
        }
        if (rank < 7) {
            add_shape(builder, pool, (WaitShape){bit << 1, {kind, kind + 2}, .fit = narrow_weight});
        }
    }
}

/* Each kind's chance is shared among the shapes that wait on it. */
static void weigh_shapes(HandBuilder *builder, const float waits[KINDS])
{
    WaitShape *end = builder->shapes + builder->shape_count;
    float fits[KINDS] = {0};

    for (const WaitShape *shape = builder->shapes; shape < end; shape++) {
        for (KindSet kinds = shape->waits; kinds != 0; kinds &= kinds - 1) {
            fits[kinds_first(kinds)] += shape->fit;
        }
    }
    for (WaitShape *shape = builder->shapes; shape < end; shape++) {
        for (KindSet kinds = shape->waits; kinds != 0; kinds &= kinds - 1) {
            int kind = kinds_first(kinds);

            shape->weight += waits[kind] * shape->fit / fits[kind] / kinds_count(shape->waits);
        }
    }
}

void hand_builder_init(HandBuilder *builder, const MahjongTable *table, int seat,
                       const TilePool *pool, const OpponentEstimate *estimate)
{
    float size = DEALT_TILES - 3 * table->seats[seat].melds.count;
    float unseen = 0;

    *builder = (HandBuilder){table, seat};
    memcpy(builder->shanten, estimate->shanten, sizeof builder->shanten);
    for (int kind = 0; kind < KINDS; kind++) {
        unseen += pool->counts[kind];
    }
    for (int kind = 0; kind < KINDS; kind++) {
        float by_chance = MAX(pool->counts[kind], 1) * size / unseen;

        builder->liking[kind] = CLAMP(estimate->held[kind] / by_chance, 0.02F, 3);
    }
    find_routes(builder);
    list_shapes(builder, pool);
    weigh_shapes(builder, estimate->waits);
}

/* One try at a hand. */
typedef struct {
    const HandBuilder *builder;
    Rng *rng;
    TilePool pool;
    Tiles tiles;
} Draft;

static bool take(Draft *draft, int kind)
{
    int count = draft->pool.counts[kind];
    int suit = kind_suit(kind);

    if (count == 0) {
        return false;
    }

    bool red = kind < KIND_EAST && kind_rank(kind) == 4 && (draft->pool.reds >> suit & 1) &&
               rng_below(draft->rng, count) == 0;
    Tile tile = red ? tile_red_five(suit) : kind;
    tile_pool_remove(&draft->pool, tile);
    tiles_add(&draft->tiles, tile);
    return true;
}

/* `size` like tiles of one of `kinds` or, if `runs`, perhaps a run of them. */
static bool take_group(Draft *draft, int size, KindSet kinds, bool runs)
{
    static const float ways[][5] = {{0, 1, 2, 3, 4}, {0, 0, 1, 3, 6}, {0, 0, 0, 1, 4}};
    float weights[2 * KINDS];
    float each[KINDS];

    for (int kind = 0; kind < KINDS; kind++) {
        float liking = kinds_have(kinds, kind) * draft->builder->liking[kind];

        each[kind] = liking * draft->pool.counts[kind];
        weights[kind] = liking * triplet_weight * ways[size - 1][draft->pool.counts[kind]];
    }
    for (int kind = 0; runs && kind < KIND_EAST; kind++) {
        weights[KINDS + kind] =
            kinds_have(KINDS_OF_RANKS(0x7f), kind) * each[kind] * each[kind + 1] * each[kind + 2];
    }

    int picked = pick(weights, runs ? KINDS + KIND_EAST : KINDS, draft->rng);
    for (int i = 0; picked >= 0 && i < size; i++) {
        take(draft, picked < KINDS ? picked : picked - KINDS + i);
    }
    return picked >= 0;
}

static const YakuRoute *pick_route(const HandBuilder *builder, Rng *rng)
{
    float weights[MAX_YAKU_ROUTES];

    for (int i = 0; i < builder->route_count; i++) {
        weights[i] = builder->routes[i].weight;
    }
    return &builder->routes[pick(weights, builder->route_count, rng)];
}

static const WaitShape *pick_shape(const HandBuilder *builder, const YakuRoute *route, Rng *rng)
{
    bool needs_single = builder->table->seats[builder->seat].melds.count == SETS;
    float weights[MAX_WAIT_SHAPES];

    for (int i = 0; i < builder->shape_count; i++) {
        const WaitShape *shape = &builder->shapes[i];
        bool single = shape->held[1] == KINDS;
        bool suits = (shape->waits & route->kinds) != 0 && (single || !needs_single) &&
                     (single || shape->held[0] == shape->held[1] || !route->only_triplets);

        weights[i] = suits * shape->weight;
    }

    int picked = pick(weights, builder->shape_count, rng);
    return picked >= 0 ? &builder->shapes[picked] : NULL;
}

static bool draft_tenpai(Draft *draft)
{
    const HandBuilder *builder = draft->builder;
    const YakuRoute *route = pick_route(builder, draft->rng);
    const WaitShape *shape = pick_shape(builder, route, draft->rng);
    int sets = SETS - builder->table->seats[builder->seat].melds.count;

    if (shape == NULL || !take(draft, shape->held[0])) {
        return false;
    }
    if (shape->held[1] != KINDS) {
        sets--;
        if (!take(draft, shape->held[1]) || !take_group(draft, 2, route->kinds, false)) {
            return false;
        }
    }
    for (int set = 0; set < sets; set++) {
        bool for_value = route->value_triplet && set == 0;

        if (!take_group(draft, 3,
                        for_value ? table_value_kinds(builder->table, builder->seat) : route->kinds,
                        !route->only_triplets)) {
            return false;
        }
    }
    return true;
}

static bool can_win(const Draft *draft)
{
    const MahjongTable *table = draft->builder->table;
    int seat = draft->builder->seat;
    const Melds *melds = &table->seats[seat].melds;
    ShantenKinds waits = shanten_accepted(&draft->tiles, melds->count);
    Score score;

    if (waits.shanten != 0 || (waits.kinds & table_genbutsu(table, seat)) != 0) {
        return false;
    }
    if (!melds->open) {
        return true;
    }
    for (KindSet kinds = waits.kinds; kinds != 0; kinds &= kinds - 1) {
        if (table_ron_scores(table, seat, &draft->tiles, melds, kinds_first(kinds), &score)) {
            return true;
        }
    }
    return false;
}

bool hand_build_tenpai(const HandBuilder *builder, TilePool *pool, Rng *rng, Tiles *tiles)
{
    for (int try = 0; try < TRIES; try++) {
        Draft draft = {builder, rng, *pool};

        if (draft_tenpai(&draft) && can_win(&draft)) {
            *pool = draft.pool;
            *tiles = draft.tiles;
            return true;
        }
    }
    return false;
}

/* A hand in tenpai, spoilt tile by tile. */
void hand_build_unready(const HandBuilder *builder, TilePool *pool, Rng *rng, Tiles *tiles)
{
    int melds = builder->table->seats[builder->seat].melds.count;
    int size = DEALT_TILES - 3 * melds;
    Draft draft = {builder, rng, *pool};
    Tile list[MAX_HAND_TILES];
    int shanten = 1 + MAX(pick(builder->shanten + 1, SHANTEN_GROUPS - 1, rng), 0);

    draft_tenpai(&draft);
    for (int held = tiles_list(&draft.tiles, list); held < size; held++) {
        take_group(&draft, 1, KINDS_ALL, false);
    }
    for (int swaps = 0; swaps < size && shanten_of(&draft.tiles, melds) < shanten; swaps++) {
        int place = (int)rng_below(rng, tiles_list(&draft.tiles, list));
        Tile tile = list[place];

        tiles_remove(&draft.tiles, tile);
        tile_pool_add(&draft.pool, tile);
        take_group(&draft, 1, KINDS_ALL, false);
    }
    *pool = draft.pool;
    *tiles = draft.tiles;
}

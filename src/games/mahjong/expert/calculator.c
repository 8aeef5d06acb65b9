#include "games/mahjong/expert/calculator.h"

#include "games/mahjong/rules/score.h"

enum { MAX_TURNS = LIVE_DRAWS / MAHJONG_SEATS + 1 };

/* A SoloValue as a vector. A hand has one for each number of draws left. */
typedef float Value [[gnu::vector_size(16)]];
enum { TENPAI, WIN, POINTS, WORTH };

static const Value survival = {1, 1, 1, 0.92F};
static const Value tenpai_at_end = {1, 0, 0, 1000};

/* The chances that ura dora and ippatsu add 0 to 3 han to a riichi. */
static const float riichi_luck[] = {0.55F, 0.33F, 0.09F, 0.03F};

typedef struct {
    uint32_t check; /* the upper half of the hand's hash */
    uint32_t place; /* in `values`, from 1; 0 if the slot is free */
} Slot;

struct Calculator {
    Unseen unseen;
    int turns;
    float per_tile[MAX_TURNS + 1]; /* the chance of drawing a given tile, by draws left */
    float red_share[SUIT_HONOURS]; /* of a suit's unseen fives */
    bool dealer;

    Tiles tiles;         /* the hand being valued, changed and restored on the way */
    uint8_t held[KINDS]; /* before any draw, so that a copy beyond these is no longer unseen */
    Win win;

    int capacity, count;
    Slot *slots; /* twice the capacity */
    Value *values;
};

static const Value *hand_values(Calculator *calculator, uint64_t hash, int changes, Value *scratch);

/* A hand's hash is the sum of these, so a draw or a discard updates it. */
static inline uint64_t hash_of(uint64_t part)
{
    return splitmix_next(&part);
}

static inline int copies_left(const Calculator *calculator, int kind)
{
    int drawn = calculator->tiles.counts[kind] - calculator->held[kind];

    return calculator->unseen.counts[kind] - MAX(drawn, 0);
}

/* Of the complete hand in `tiles`; 0 if it has no yaku. */
static float winning_points(Calculator *calculator, int kind)
{
    Score score;
    float reds = 0;
    float base = 0;

    calculator->win.tile = kind;
    if (!score_win(&calculator->win, &score)) {
        return 0;
    }
    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        int drawn = calculator->tiles.counts[9 * suit + 4] - calculator->held[9 * suit + 4];

        reds += (float)MAX(drawn, 0) * calculator->red_share[suit];
    }
    reds = MIN(reds, 1);
    for (int luck = 0; luck < (score.open ? 1 : (int)G_N_ELEMENTS(riichi_luck)); luck++) {
        float plain = (float)score_basic_points(score.han + luck, score.fu);
        float red = (float)score_basic_points(score.han + luck + 1, score.fu);

        base += (score.open ? 1 : riichi_luck[luck]) * (plain + reds * (red - plain));
    }
    return (score.yakuman > 0 ? (float)score.base : base) * (calculator->dealer ? 6 : 4);
}

/* With 14 tiles: for each turn, the value of the best of these discards. */
static void best_discard(Calculator *calculator, uint64_t hash, KindSet kinds, int changes,
                         Value *best)
{
    Value scratch[MAX_TURNS + 1];

    for (bool first = true; kinds != 0; kinds &= kinds - 1, first = false) {
        Tile tile = tiles_plainest(&calculator->tiles, kinds_first(kinds));

        tiles_remove(&calculator->tiles, tile);

        const Value *values = hand_values(calculator, hash - hash_of(tile), changes, scratch);
        for (int turn = 0; turn < calculator->turns; turn++) {
            best[turn] =
                *(first || values[turn][WORTH] > best[turn][WORTH] ? &values[turn] : &best[turn]);
        }
        tiles_add(&calculator->tiles, tile);
    }
}

/* Draws a tile and discards another so as to reach `shanten`. False if no other tile does. */
static bool exchange(Calculator *calculator, uint64_t hash, int kind, int shanten, int changes,
                     Value *best)
{
    tiles_add(&calculator->tiles, kind);

    ShantenKinds discards =
        shanten_best_discards(&calculator->tiles, calculator->win.melds->count, ~kind_bit(kind));
    bool reached = discards.shanten == shanten && discards.kinds != 0;
    if (reached) {
        best_discard(calculator, hash + hash_of(kind), discards.kinds, changes, best);
    }
    tiles_remove(&calculator->tiles, kind);
    return reached;
}

/* Sums, for each turn, the values that the accepted tiles lead to, and returns how many count. */
static int sum_advances(Calculator *calculator, uint64_t hash, ShantenKinds accepted, int changes,
                        Value *sums)
{
    Value wins = {};
    Value best[MAX_TURNS + 1];
    int total = 0;

    for (KindSet kinds = accepted.kinds; accepted.shanten == 0 && kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);
        int copies = copies_left(calculator, kind);

        if (copies > 0) {
            tiles_add(&calculator->tiles, kind);

            float points = winning_points(calculator, kind);
            copies = points > 0 ? copies : 0;
            wins += (float)copies * (Value){1, 1, points, points};
            total += copies;
            tiles_remove(&calculator->tiles, kind);
        }
    }
    for (int turn = 0; turn < calculator->turns; turn++) {
        sums[turn] = wins;
    }
    for (KindSet kinds = accepted.kinds; accepted.shanten > 0 && kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);
        int copies = copies_left(calculator, kind);

        if (copies > 0 && exchange(calculator, hash, kind, accepted.shanten - 1, changes, best)) {
            for (int turn = 0; turn < calculator->turns; turn++) {
                sums[turn] += (float)copies * best[turn];
            }
            total += copies;
        }
    }
    return total;
}

typedef struct {
    float copies;
    Value values[MAX_TURNS + 1];
} ShapeChange;

static int list_shape_changes(Calculator *calculator, uint64_t hash, ShantenKinds accepted,
                              int changes, ShapeChange *list)
{
    KindSet held = calculator->tiles.over[0];
    KindSet kinds = (held | kinds_within(held, 2)) & ~accepted.kinds;
    int count = 0;

    for (; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);

        list[count].copies = (float)copies_left(calculator, kind);
        count += list[count].copies > 0 && exchange(calculator, hash, kind, accepted.shanten,
                                                    changes - 1, list[count].values);
    }
    return count;
}

static void work_backward(Calculator *calculator, uint64_t hash, int changes, Value *values)
{
    ShantenKinds accepted = shanten_accepted(&calculator->tiles, calculator->win.melds->count);
    Value sums[MAX_TURNS + 1];
    ShapeChange list[KINDS];
    float advances = (float)sum_advances(calculator, hash, accepted, changes, sums);
    int count = changes > 0 ? list_shape_changes(calculator, hash, accepted, changes, list) : 0;
    Value value = accepted.shanten == 0 ? tenpai_at_end : (Value){};

    values[0] = value;
    for (int turn = 0; turn < calculator->turns; turn++) {
        Value sum = sums[turn];
        float kept = advances;

        for (const ShapeChange *change = list; change < list + count; change++) {
            if (change->values[turn][WORTH] > value[WORTH]) {
                sum += change->copies * change->values[turn];
                kept += change->copies;
            }
        }

        float per_tile = calculator->per_tile[turn + 1];
        value = per_tile * survival * sum + MAX(1 - kept * per_tile, 0) * survival * value;
        values[turn + 1] = value;
    }
}

/* Of the 13 tiles in `tiles`. The result lies in `scratch` if there is no room to remember it. */
static const Value *hand_values(Calculator *calculator, uint64_t hash, int changes, Value *scratch)
{
    uint64_t key = hash + changes * 0x9e3779b97f4a7c15U;
    uint32_t mask = 2 * calculator->capacity - 1;
    size_t size = calculator->turns + 1;
    uint32_t index = key & mask;

    for (; calculator->slots[index].place != 0; index = (index + 1) & mask) {
        if (calculator->slots[index].check == key >> 32) {
            return calculator->values + (calculator->slots[index].place - 1) * size;
        }
    }

    /* No hand leads back to itself, so its slot may be claimed before its values are known. */
    Value *values = scratch;
    if (calculator->count < calculator->capacity) {
        values = calculator->values + calculator->count++ * size;
        calculator->slots[index] = (Slot){key >> 32, calculator->count};
    }
    work_backward(calculator, hash, changes, values);
    return values;
}

static void find_red_shares(Calculator *calculator, const View *view)
{
    const MahjongTable *table = view->public_part;
    Tile face_up[WALL_TILES];
    unsigned seen = table->rules.red_fives ? 0 : 7;

    for (int i = table_list_face_up(table, face_up) - 1; i >= 0; i--) {
        seen |= kind_bit(face_up[i]) >> TILE_RED_FIVES;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const MahjongHand *hand = view->hands[seat];

        seen |= hand != NULL ? hand->tiles.reds : 0;
    }
    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        int fives = calculator->unseen.counts[9 * suit + 4];

        calculator->red_share[suit] = (seen >> suit & 1) || fives == 0 ? 0 : 1 / (float)fives;
    }
}

Calculator *calculator_new(const View *view, int capacity)
{
    const MahjongTable *table = view->public_part;
    Calculator *calculator = g_new0(Calculator, 1);
    int draws_before_own = seat_after(view->seat, -table->turn - 1);

    unseen_init(&calculator->unseen, view);
    find_red_shares(calculator, view);
    calculator->dealer = view->seat == table_dealer(table);
    calculator->win = table_win(table, view->seat, &calculator->tiles, TILE_NONE, true);
    calculator->turns = (table->draws_left - draws_before_own + MAHJONG_SEATS - 1) / MAHJONG_SEATS;

    int unseen = unseen_among(&calculator->unseen, KINDS_ALL);
    for (int left = 1; left <= calculator->turns; left++) {
        calculator->per_tile[left] = 1 / (float)(unseen - (calculator->turns - left));
    }
    calculator->capacity = capacity;
    calculator->slots = g_new0(Slot, 2 * capacity);
    calculator->values = g_new(Value, capacity * (calculator->turns + 1));
    return calculator;
}

void calculator_free(Calculator *calculator)
{
    g_free(calculator->slots);
    g_free(calculator->values);
    g_free(calculator);
}

SoloValue calculator_value(Calculator *calculator, const Prospect *prospect, int shape_changes)
{
    Tile tiles[MAX_HAND_TILES];
    Value scratch[MAX_TURNS + 1];
    uint64_t hash = 0;

    for (int i = tiles_list(&prospect->tiles, tiles) - 1; i >= 0; i--) {
        hash += hash_of(tiles[i]);
    }
    for (int i = 0; i < prospect->melds.count; i++) {
        const Meld *meld = &prospect->melds.items[i];

        hash += hash_of((meld->type + 1) << 16 | meld->red << 8 | meld->kind);
    }
    calculator->tiles = prospect->tiles;
    memcpy(calculator->held, prospect->tiles.counts, KINDS);
    if (prospect->discard != TILE_NONE) {
        calculator->held[tile_kind(prospect->discard)]++;
    }
    calculator->win.melds = &prospect->melds;
    calculator->win.situation = prospect->melds.open ? 0 : yaku_bit(YAKU_RIICHI);

    Value value = hand_values(calculator, hash, shape_changes, scratch)[calculator->turns];
    return (SoloValue){MIN(value[TENPAI], 1), MIN(value[WIN], 1), value[POINTS], value[WORTH]};
}

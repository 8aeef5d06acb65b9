#include "games/mahjong/rules/score.h"

#include "games/mahjong/rules/reading.h"

#define KINDS_GREEN ((KindSet)0xae << 18 | kind_bit(KIND_WHITE + 1))
#define YAKUMAN (~(YakuSet)0 << YAKU_TENHOU)

/* What does not depend on how the concealed tiles are read. */
typedef struct {
    const Win *win;
    KindSet winning;
    KindSet kinds; /* of all tiles */
    KindSet meld_runs, meld_triplets, closed_kans;
    int meld_fu;
    bool open;
    YakuSet yaku;
} Shape;

static inline YakuSet yaku_if(bool condition, Yaku yaku)
{
    return (YakuSet)condition << yaku;
}

static inline bool within(KindSet kinds, KindSet allowed)
{
    return (kinds & ~allowed) == 0;
}

/* The one numbered suit that `kinds` uses; no kinds if it uses several or none. */
static inline KindSet sole_suit(KindSet kinds)
{
    KindSet suit = KINDS_OF_SUIT(kind_suit(kinds_first(kinds))) & ~KINDS_HONOURS;

    return within(kinds, suit | KINDS_HONOURS) ? suit : 0;
}

static YakuSet nine_gates(const Shape *shape)
{
    const Tiles *tiles = shape->win->tiles;
    KindSet ends = shape->kinds & KINDS_TERMINALS;

    if (tiles->kinds_over[0] != 9 || !within(ends, tiles->over[2])) {
        return 0;
    }

    int extra = tiles->counts[tile_kind(shape->win->tile)] - ((shape->winning & ends) ? 3 : 1);
    return yaku_bit(extra > 0 ? YAKU_CHUUREN_NINE_WAIT : YAKU_CHUUREN);
}

/* The yaku that follow from which kinds are present. */
static YakuSet yaku_of_kinds(const Shape *shape)
{
    KindSet kinds = shape->kinds;
    bool tanyao_counts = shape->win->open_tanyao | !shape->open;
    YakuSet yaku = yaku_if(within(kinds, ~KINDS_ORPHANS) & tanyao_counts, YAKU_TANYAO);

    if (within(kinds, KINDS_ORPHANS)) {
        yaku |= yaku_bit(YAKU_HONROUTOU) | yaku_if(within(kinds, KINDS_HONOURS), YAKU_TSUUIISOU) |
                yaku_if(within(kinds, KINDS_TERMINALS), YAKU_CHINROUTOU);
    }
    if (sole_suit(kinds) != 0) {
        yaku |= yaku_if(within(kinds, KINDS_GREEN), YAKU_RYUUIISOU);
        yaku |= (kinds & KINDS_HONOURS) ? yaku_bit(YAKU_HONITSU)
                                        : yaku_bit(YAKU_CHINITSU) | nine_gates(shape);
    }
    return yaku;
}

static void shape_init(Shape *shape, const Win *win)
{
    static const uint8_t simple_fu[] = {
        [MELD_PON] = 2, [MELD_OPEN_KAN] = 8, [MELD_ADDED_KAN] = 8, [MELD_CLOSED_KAN] = 16};
    int kans = 0;

    *shape = (Shape){
        .win = win,
        .winning = kind_bit(tile_kind(win->tile)),
        .open = win->melds->open,
    };
    for (int i = 0; i < win->melds->count; i++) {
        const Meld *meld = &win->melds->items[i];

        shape->meld_runs |= (KindSet)(meld->type == MELD_CHI) << meld->kind;
        shape->meld_triplets |= (KindSet)(meld->type != MELD_CHI) << meld->kind;
        shape->closed_kans |= (KindSet)(meld->type == MELD_CLOSED_KAN) << meld->kind;
        shape->meld_fu += simple_fu[meld->type] << kinds_have(KINDS_ORPHANS, meld->kind);
        kans += meld_is_kan(meld);
    }
    shape->kinds = win->tiles->over[0] | shape->meld_triplets | shape->meld_runs |
                   shape->meld_runs << 1 | shape->meld_runs << 2;
    shape->yaku = win->situation | yaku_of_kinds(shape) |
                  yaku_if(win->tsumo & !shape->open, YAKU_TSUMO) |
                  yaku_if(kans == 3, YAKU_SANKANTSU) | yaku_if(kans == 4, YAKU_SUUKANTSU);
}

static inline bool in_all_suits(KindSet kinds)
{
    return (kinds & kinds >> 9 & kinds >> 18 & 0x1ff) != 0;
}

static YakuSet yaku_of_runs(const Shape *shape, const Reading *reading)
{
    KindSet runs = reading->runs | shape->meld_runs;
    KindSet others = reading->triplets | shape->meld_triplets | reading->pair;
    bool outside = runs != 0 && ((runs & ~KINDS_OF_RANKS(0x41)) | (others & ~KINDS_ORPHANS)) == 0;

    return yaku_if((reading->twin_runs == 1) & !shape->open, YAKU_IIPEIKOU) |
           yaku_if(reading->twin_runs == 2, YAKU_RYANPEIKOU) |
           yaku_if((runs & runs >> 3 & runs >> 6 & KINDS_OF_RANKS(1)) != 0, YAKU_ITTSU) |
           yaku_if(in_all_suits(runs), YAKU_SANSHOKU) | yaku_if(runs == 0, YAKU_TOITOI) |
           yaku_if(outside, (others & KINDS_HONOURS) ? YAKU_CHANTA : YAKU_JUNCHAN);
}

static YakuSet yaku_of_triplets(const Shape *shape, const Reading *reading, KindSet hidden)
{
    KindSet triplets = reading->triplets | shape->meld_triplets;
    KindSet with_pair = triplets | reading->pair;
    KindSet concealed = hidden | shape->closed_kans;
    YakuSet yaku = yaku_if(kinds_have(triplets, shape->win->seat_wind), YAKU_SEAT_WIND) |
                   yaku_if(kinds_have(triplets, shape->win->round_wind), YAKU_ROUND_WIND) |
                   (triplets >> KIND_WHITE) << YAKU_HAKU |
                   yaku_if(in_all_suits(triplets), YAKU_SANSHOKU_DOUKOU);

    if (within(KINDS_DRAGONS, with_pair)) {
        yaku |= yaku_bit(within(KINDS_DRAGONS, triplets) ? YAKU_DAISANGEN : YAKU_SHOUSANGEN);
    }
    if (within(KINDS_WINDS, with_pair)) {
        yaku |= yaku_bit(within(KINDS_WINDS, triplets) ? YAKU_DAISUUSHII : YAKU_SHOUSUUSHII);
    }
    concealed &= concealed - 1;
    concealed &= concealed - 1;
    if (concealed != 0) {
        bool four = (concealed & (concealed - 1)) != 0;
        bool on_pair = reading->pair == shape->winning;

        yaku |= yaku_bit(!four ? YAKU_SANANKOU : on_pair ? YAKU_SUUANKOU_TANKI : YAKU_SUUANKOU);
    }
    return yaku;
}

static inline int open_triplet_fu(KindSet triplets)
{
    return 2 * (kinds_count(triplets) + kinds_count(triplets & KINDS_ORPHANS));
}

/* Places the winning tile where it is worth most, and finds the yaku and fu. */
static void score_reading(const Shape *shape, const Reading *reading, Score *score)
{
    const Win *win = shape->win;
    KindSet runs = reading->runs;
    KindSet lowest = KINDS_OF_RANKS(0x01);
    KindSet highest = KINDS_OF_RANKS(0x40);
    KindSet two_sided = (runs & ~highest) | (runs & ~lowest) << 2;
    KindSet narrow = (runs & highest) | (runs & lowest) << 2 | runs << 1 | reading->pair;
    KindSet opened = win->tsumo ? 0 : reading->triplets & shape->winning & ~(two_sided | narrow);
    int pair = kinds_first(reading->pair);
    int fu = shape->meld_fu + 2 * open_triplet_fu(reading->triplets) -
             (opened != 0) * ((opened & KINDS_ORPHANS) ? 4 : 2) +
             2 * ((pair >= KIND_WHITE) + (pair == win->seat_wind) + (pair == win->round_wind));
    bool pinfu = (fu == 0) & !shape->open & ((two_sided & shape->winning) != 0);

    fu += 2 * !pinfu * (((narrow & shape->winning) != 0) + win->tsumo);
    fu += 10 * (shape->open ? fu == 0 : !win->tsumo);
    score->fu = 20 + (fu + 9) / 10 * 10;
    score->yaku = shape->yaku | yaku_if(pinfu, YAKU_PINFU) | yaku_of_runs(shape, reading) |
                  yaku_of_triplets(shape, reading, reading->triplets & ~opened);
}

int32_t score_basic_points(int han, int fu)
{
    static const int16_t limits[] = {2000, 2000, 2000, 2000, 2000, 2000, 3000,
                                     3000, 4000, 4000, 4000, 6000, 6000, 8000};
    int capped = han < 13 ? han : 13;
    int32_t points = fu << (capped + 2);

    return points < limits[capped] ? points : limits[capped];
}

/* Completes a score that has its yaku, fu and dora, and keeps it if it is the best so far. */
static void weigh(Score score, Score *best)
{
    if (score.yaku & YAKUMAN) {
        score.yaku &= YAKUMAN;
        score.yakuman = kinds_count(score.yaku);
        score.han = YAKUMAN_HAN * score.yakuman;
        score.base = BASE_YAKUMAN * score.yakuman;
        score.dora = score.ura_dora = score.red_fives = 0;
    } else if (score.yaku != 0) {
        int han = score.dora + score.ura_dora + score.red_fives;

        for (YakuSet rest = score.yaku; rest != 0; rest &= rest - 1) {
            han += score_yaku_han(&score, kinds_first(rest));
        }
        score.han = han;
        score.base = score_basic_points(han, score.fu);
        score.yaku |= yaku_if(score.dora > 0, YAKU_DORA) |
                      yaku_if(score.ura_dora > 0, YAKU_URA_DORA) |
                      yaku_if(score.red_fives > 0, YAKU_RED_FIVE);
    } else {
        return;
    }

    int64_t lead = score.base - best->base;
    lead = 256 * lead + score.yakuman - best->yakuman;
    lead = 256 * lead + score.han - best->han;
    if (256 * lead + score.fu > best->fu) {
        *best = score;
    }
}

bool score_win(const Win *win, Score *score)
{
    const Tiles *tiles = win->tiles;
    bool riichi = win->situation & (yaku_bit(YAKU_RIICHI) | yaku_bit(YAKU_DOUBLE_RIICHI));
    Reading readings[MAX_READINGS];
    int reading_count = readings_find(tiles, MAX_MELDS - win->melds->count, readings);
    Shape shape;
    Score next = {
        .dora = count_dora(tiles, win->melds, win->indicators, win->indicator_count),
        .red_fives = count_red_fives(tiles, win->melds),
        .open = win->melds->open,
    };

    if (riichi && win->ura_indicators != NULL) {
        next.ura_dora = count_dora(tiles, win->melds, win->ura_indicators, win->indicator_count);
    }
    shape_init(&shape, win);
    *score = (Score){0};
    for (int i = 0; i < reading_count; i++) {
        score_reading(&shape, &readings[i], &next);
        weigh(next, score);
    }
    if (tiles->kinds_over[1] == 7) {
        next.yaku = shape.yaku | yaku_bit(YAKU_CHIITOITSU);
        next.fu = 25;
        weigh(next, score);
    } else if (tiles->orphans_over[0] == 13 && tiles->orphans_over[1] == 1) {
        bool all_waits = tiles->over[1] == shape.winning;

        next.yaku = shape.yaku | yaku_bit(all_waits ? YAKU_KOKUSHI_THIRTEEN_WAIT : YAKU_KOKUSHI);
        next.fu = 0;
        weigh(next, score);
    }
    return score->yaku != 0;
}

int32_t score_points(int32_t base, bool dealer, bool tsumo)
{
    if (!tsumo) {
        return score_payment(base, dealer ? 6 : 4);
    }
    return score_payment(base, 2) + 2 * score_payment(base, dealer ? 2 : 1);
}

int count_dora(const Tiles *tiles, const Melds *melds, const Tile *indicators, int indicator_count)
{
    static const uint8_t copies[] = {[MELD_CHI] = 1,
                                     [MELD_PON] = 3,
                                     [MELD_OPEN_KAN] = 4,
                                     [MELD_ADDED_KAN] = 4,
                                     [MELD_CLOSED_KAN] = 4};
    int dora = 0;

    for (int i = 0; i < indicator_count; i++) {
        int kind = tile_indicated(indicators[i]);

        dora += tiles->counts[kind];
        for (const Meld *meld = melds->items; meld < melds->items + melds->count; meld++) {
            dora += kinds_have(meld_kinds(meld), kind) * copies[meld->type];
        }
    }
    return dora;
}

int count_red_fives(const Tiles *tiles, const Melds *melds)
{
    int reds = (tiles->reds & 1) + (tiles->reds >> 1 & 1) + (tiles->reds >> 2);

    for (int i = 0; i < melds->count; i++) {
        reds += melds->items[i].red;
    }
    return reds;
}

/* The value of a winning hand under Tenhou's rules. */
#pragma once

#include "games/mahjong/rules/state.h"

/* The order is that of the stored pattern tallies. */
typedef enum {
    YAKU_RIICHI,
    YAKU_DOUBLE_RIICHI,
    YAKU_IPPATSU,
    YAKU_TSUMO,
    YAKU_CHANKAN,
    YAKU_RINSHAN,
    YAKU_HAITEI,
    YAKU_HOUTEI,
    YAKU_PINFU,
    YAKU_TANYAO,
    YAKU_IIPEIKOU,
    YAKU_SEAT_WIND,
    YAKU_ROUND_WIND,
    YAKU_HAKU,
    YAKU_HATSU,
    YAKU_CHUN,
    YAKU_CHIITOITSU,
    YAKU_CHANTA,
    YAKU_ITTSU,
    YAKU_SANSHOKU,
    YAKU_SANSHOKU_DOUKOU,
    YAKU_SANKANTSU,
    YAKU_TOITOI,
    YAKU_SANANKOU,
    YAKU_SHOUSANGEN,
    YAKU_HONROUTOU,
    YAKU_RYANPEIKOU,
    YAKU_JUNCHAN,
    YAKU_HONITSU,
    YAKU_CHINITSU,

    YAKU_DORA,
    YAKU_URA_DORA,
    YAKU_RED_FIVE,

    YAKU_TENHOU, /* the first yakuman */
    YAKU_CHIIHOU,
    YAKU_DAISANGEN,
    YAKU_SUUANKOU,
    YAKU_SUUANKOU_TANKI,
    YAKU_TSUUIISOU,
    YAKU_RYUUIISOU,
    YAKU_CHINROUTOU,
    YAKU_CHUUREN,
    YAKU_CHUUREN_NINE_WAIT,
    YAKU_KOKUSHI,
    YAKU_KOKUSHI_THIRTEEN_WAIT,
    YAKU_DAISUUSHII,
    YAKU_SHOUSUUSHII,
    YAKU_SUUKANTSU,
    YAKU_COUNT,
} Yaku;

/* Bit n stands for yaku n. */
typedef uint64_t YakuSet;

static inline YakuSet yaku_bit(Yaku yaku)
{
    return (YakuSet)1 << yaku;
}

/* Lower-case identifiers such as "double_riichi", then NULL. */
extern const char *const yaku_names[YAKU_COUNT + 1];

/* Borrows what it points to. */
typedef struct {
    const Tiles *tiles; /* concealed, the winning one included */
    const Melds *melds;
    Tile tile;
    bool tsumo;
    bool open_tanyao;
    uint8_t seat_wind, round_wind; /* KIND_EAST and on */

    /* The yaku that the tiles do not show: riichi or double riichi, ippatsu, chankan, rinshan,
     * haitei, houtei, tenhou, chiihou. */
    YakuSet situation;

    int indicator_count;
    const Tile *indicators;
    const Tile *ura_indicators; /* as many, or NULL; they count only with riichi */
} Win;

enum { BASE_MANGAN = 2000, BASE_YAKUMAN = 8000, YAKUMAN_HAN = 13 };

typedef struct {
    YakuSet yaku; /* only yakuman if there is one; dora of each sort only if there are any */
    int32_t base; /* basic points: a non-dealer's ron is four times this, rounded up */
    uint8_t han;  /* dora included; 13 for each yakuman */
    uint8_t fu;
    uint8_t yakuman; /* how many; 0 for a counted one */
    uint8_t dora, ura_dora, red_fives;
    bool open;
} Score;

/* The best reading of the hand. False if it is not complete or has no yaku. */
bool score_win(const Win *win, Score *score);

/* The win of `tiles` on `tile` as the table stands, without ura indicators. */
Win table_win(const MahjongTable *table, int seat, const Tiles *tiles, Tile tile, bool tsumo);

/* Whether 13 concealed tiles and one more make a hand with a yaku. Ignores furiten. */
bool table_ron_scores(const MahjongTable *table, int seat, const Tiles *tiles, const Melds *melds,
                      Tile tile, Score *score);

/* What one of the score's yaku adds to its han. */
int score_yaku_han(const Score *score, Yaku yaku);

/* The basic points of a hand that is not a true yakuman. */
int32_t score_basic_points(int han, int fu);

/* `shares` times the basic points, rounded up to hundreds. A ron is 4 shares, or 6 to the dealer.
 * In a tsumo each pays 1, or 2 if either side is the dealer. */
static inline int32_t score_payment(int32_t base, int shares)
{
    return (base * shares + 99) / 100 * 100;
}

/* All that the winner is paid, without honba and sticks. */
int32_t score_points(int32_t base, bool dealer, bool tsumo);

/* How many of the tiles, melds included, the indicators make dora. */
int count_dora(const Tiles *tiles, const Melds *melds, const Tile *indicators, int indicator_count);
int count_red_fives(const Tiles *tiles, const Melds *melds);

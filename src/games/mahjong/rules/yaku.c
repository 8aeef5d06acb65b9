/* Each yaku's name and worth. */
#include "games/mahjong/rules/score.h"

const char *const yaku_names[YAKU_COUNT + 1] = {
    [YAKU_RIICHI] = "riichi",
    [YAKU_DOUBLE_RIICHI] = "double_riichi",
    [YAKU_IPPATSU] = "ippatsu",
    [YAKU_TSUMO] = "tsumo",
    [YAKU_CHANKAN] = "chankan",
    [YAKU_RINSHAN] = "rinshan",
    [YAKU_HAITEI] = "haitei",
    [YAKU_HOUTEI] = "houtei",
    [YAKU_PINFU] = "pinfu",
    [YAKU_TANYAO] = "tanyao",
    [YAKU_IIPEIKOU] = "iipeikou",
    [YAKU_SEAT_WIND] = "seat_wind",
    [YAKU_ROUND_WIND] = "round_wind",
    [YAKU_HAKU] = "haku",
    [YAKU_HATSU] = "hatsu",
    [YAKU_CHUN] = "chun",
    [YAKU_CHIITOITSU] = "chiitoitsu",
    [YAKU_CHANTA] = "chanta",
    [YAKU_ITTSU] = "ittsu",
    [YAKU_SANSHOKU] = "sanshoku",
    [YAKU_SANSHOKU_DOUKOU] = "sanshoku_doukou",
    [YAKU_SANKANTSU] = "sankantsu",
    [YAKU_TOITOI] = "toitoi",
    [YAKU_SANANKOU] = "sanankou",
    [YAKU_SHOUSANGEN] = "shousangen",
    [YAKU_HONROUTOU] = "honroutou",
    [YAKU_RYANPEIKOU] = "ryanpeikou",
    [YAKU_JUNCHAN] = "junchan",
    [YAKU_HONITSU] = "honitsu",
    [YAKU_CHINITSU] = "chinitsu",
    [YAKU_DORA] = "dora",
    [YAKU_URA_DORA] = "ura_dora",
    [YAKU_RED_FIVE] = "red_five",
    [YAKU_TENHOU] = "tenhou",
    [YAKU_CHIIHOU] = "chiihou",
    [YAKU_DAISANGEN] = "daisangen",
    [YAKU_SUUANKOU] = "suuankou",
    [YAKU_SUUANKOU_TANKI] = "suuankou_tanki",
    [YAKU_TSUUIISOU] = "tsuuiisou",
    [YAKU_RYUUIISOU] = "ryuuiisou",
    [YAKU_CHINROUTOU] = "chinroutou",
    [YAKU_CHUUREN] = "chuuren",
    [YAKU_CHUUREN_NINE_WAIT] = "chuuren_nine_wait",
    [YAKU_KOKUSHI] = "kokushi",
    [YAKU_KOKUSHI_THIRTEEN_WAIT] = "kokushi_thirteen_wait",
    [YAKU_DAISUUSHII] = "daisuushii",
    [YAKU_SHOUSUUSHII] = "shousuushii",
    [YAKU_SUUKANTSU] = "suukantsu",
};

int score_yaku_han(const Score *score, Yaku yaku)
{
    /* Closed and open. A yaku that is not listed is worth one. */
    static const uint8_t larger[YAKU_DORA][2] = {
        [YAKU_DOUBLE_RIICHI] = {2, 2}, [YAKU_CHIITOITSU] = {2, 2}, [YAKU_CHANTA] = {2, 1},
        [YAKU_ITTSU] = {2, 1},         [YAKU_SANSHOKU] = {2, 1},   [YAKU_SANSHOKU_DOUKOU] = {2, 2},
        [YAKU_SANKANTSU] = {2, 2},     [YAKU_TOITOI] = {2, 2},     [YAKU_SANANKOU] = {2, 2},
        [YAKU_SHOUSANGEN] = {2, 2},    [YAKU_HONROUTOU] = {2, 2},  [YAKU_RYANPEIKOU] = {3, 3},
        [YAKU_JUNCHAN] = {3, 2},       [YAKU_HONITSU] = {3, 2},    [YAKU_CHINITSU] = {6, 5},
    };

    if (yaku < YAKU_DORA) {
        int han = larger[yaku][score->open];

        return han + (han == 0);
    }
    switch (yaku) {
    case YAKU_DORA:
        return score->dora;
    case YAKU_URA_DORA:
        return score->ura_dora;
    case YAKU_RED_FIVE:
        return score->red_fives;
    default:
        return YAKUMAN_HAN;
    }
}

#include "games/mahjong/formats/tenhou/codes.h"

enum { COPIES = 4, RUNS_PER_SUIT = 7, FIVE = 4 };
enum { CODE_CHI = 4, CODE_PON = 8, CODE_ADDED_KAN = 16, CODE_NORTH = 32 };

Tile tenhou_tile(int id, bool red_fives)
{
    int kind = id / COPIES;
    bool red = red_fives && id % COPIES == 0 && kind < KIND_EAST && kind_rank(kind) == FIVE;

    return red ? tile_red_five(kind_suit(kind)) : kind;
}

/* Each of these lists the meld's tile ids, returns their number and sets the called one's index. */

static int list_chi(int code, int ids[COPIES], int *called)
{
    int run = (code >> 10) / 3;
    int lowest = run / RUNS_PER_SUIT * 9 + run % RUNS_PER_SUIT;

    for (int i = 0; i < 3; i++) {
        ids[i] = (lowest + i) * COPIES + ((code >> (3 + 2 * i)) & 3);
    }
    *called = (code >> 10) % 3;
    return 3;
}

/* The copy that the pon lacks, or that the kan adds, comes fourth. */
static int list_pon(int code, int ids[COPIES], int *called)
{
    int first = (code >> 9) / 3 * COPIES;
    int spare = (code >> 5) & 3;

    for (int i = 0; i < 3; i++) {
        ids[i] = first + i + (i >= spare);
    }
    ids[3] = first + spare;
    *called = (code >> 9) % 3;
    return code & CODE_PON ? 3 : 4;
}

static int list_kan(int code, int ids[COPIES], int *called)
{
    for (int i = 0; i < COPIES; i++) {
        ids[i] = (code >> 8) / COPIES * COPIES + i;
    }
    *called = (code >> 8) % COPIES;
    return 4;
}

bool tenhou_meld(int code, int seat, bool red_fives, Meld *meld)
{
    int ids[COPIES], called = 0, count = 0;

    *meld = (Meld){.from = seat_after(seat, code & 3), .called = TILE_NONE, .added = TILE_NONE};
    if (code & CODE_CHI) {
        meld->type = MELD_CHI;
        count = list_chi(code, ids, &called);
    } else if (code & (CODE_PON | CODE_ADDED_KAN)) {
        meld->type = code & CODE_PON ? MELD_PON : MELD_ADDED_KAN;
        count = list_pon(code, ids, &called);
    } else if (!(code & CODE_NORTH)) {
        meld->type = meld->from == seat ? MELD_CLOSED_KAN : MELD_OPEN_KAN;
        count = list_kan(code, ids, &called);
    }
    if (count == 0 || ids[0] / COPIES >= (meld->type == MELD_CHI ? KIND_EAST : KINDS)) {
        return false;
    }
    meld->kind = ids[0] / COPIES;
    for (int i = 0; i < count; i++) {
        meld->red |= tile_is_red(tenhou_tile(ids[i], red_fives));
    }
    if (meld->type != MELD_CLOSED_KAN) {
        meld->called = tenhou_tile(ids[called], red_fives);
    }
    if (meld->type == MELD_ADDED_KAN) {
        meld->added = tenhou_tile(ids[3], red_fives);
    }
    return true;
}

Yaku tenhou_yaku(int id)
{
    /* clang-format off */
    static const uint8_t yaku[] = {
        [0] = YAKU_TSUMO, YAKU_RIICHI, YAKU_IPPATSU, YAKU_CHANKAN, YAKU_RINSHAN,
        [5] = YAKU_HAITEI, YAKU_HOUTEI, YAKU_PINFU, YAKU_TANYAO, YAKU_IIPEIKOU,
        [10] = YAKU_SEAT_WIND, YAKU_SEAT_WIND, YAKU_SEAT_WIND, YAKU_SEAT_WIND,
        [14] = YAKU_ROUND_WIND, YAKU_ROUND_WIND, YAKU_ROUND_WIND, YAKU_ROUND_WIND,
        [18] = YAKU_HAKU, YAKU_HATSU, YAKU_CHUN, YAKU_DOUBLE_RIICHI, YAKU_CHIITOITSU,
        [23] = YAKU_CHANTA, YAKU_ITTSU, YAKU_SANSHOKU, YAKU_SANSHOKU_DOUKOU, YAKU_SANKANTSU,
        [28] = YAKU_TOITOI, YAKU_SANANKOU, YAKU_SHOUSANGEN, YAKU_HONROUTOU, YAKU_RYANPEIKOU,
        [33] = YAKU_JUNCHAN, YAKU_HONITSU, YAKU_CHINITSU,
        [36] = YAKU_COUNT, /* renhou, which has a number but is not played */
        [37] = YAKU_TENHOU, YAKU_CHIIHOU, YAKU_DAISANGEN, YAKU_SUUANKOU, YAKU_SUUANKOU_TANKI,
        [42] = YAKU_TSUUIISOU, YAKU_RYUUIISOU, YAKU_CHINROUTOU, YAKU_CHUUREN,
        [46] = YAKU_CHUUREN_NINE_WAIT, YAKU_KOKUSHI, YAKU_KOKUSHI_THIRTEEN_WAIT,
        [49] = YAKU_DAISUUSHII, YAKU_SHOUSUUSHII, YAKU_SUUKANTSU,
        [52] = YAKU_DORA, YAKU_URA_DORA, YAKU_RED_FIVE,
    };
    /* clang-format on */

    return id >= 0 && id < (int)sizeof yaku ? yaku[id] : YAKU_COUNT;
}

#include "games/mahjong/formats/tenhou6/codes.h"

#include "games/mahjong/formats/step.h"

enum { FIRST_RED_CODE = 51, FROM_LEFT = 3, FROM_ACROSS = 2 };

/* By MeldType. */
static const char meld_letters[] = "cpmka";

int tenhou6_code(Tile tile)
{
    return tile_is_red(tile) ? FIRST_RED_CODE + tile - TILE_RED_FIVES
                             : 10 * (kind_suit(tile) + 1) + kind_rank(tile) + 1;
}

Tile tenhou6_tile(double code)
{
    if (!(code > 10 && code < FIRST_RED_CODE + SUIT_HONOURS)) {
        return TILE_NONE;
    }

    int whole = (int)code;
    int tile = whole >= FIRST_RED_CODE ? tile_red_five(whole - FIRST_RED_CODE)
                                       : 9 * (whole / 10 - 1) + whole % 10 - 1;
    return tile < TILE_FACES && tenhou6_code(tile) == code ? tile : TILE_NONE;
}

/* How many tiles come before the letter. */
static int letter_place(MeldType type, int steps_to_source)
{
    if (type == MELD_CLOSED_KAN) {
        return 3;
    }
    return steps_to_source == FROM_LEFT     ? 0
           : steps_to_source == FROM_ACROSS ? 1
           : type == MELD_OPEN_KAN          ? 3
                                            : 2;
}

static char *spell_tile(char *text, Tile tile)
{
    *text++ = (char)('0' + tenhou6_code(tile) / 10);
    *text++ = (char)('0' + tenhou6_code(tile) % 10);
    return text;
}

void tenhou6_spell_meld(const Meld *meld, int seat, char text[TENHOU6_MELD_SIZE])
{
    Tile own[4];
    int count = meld_list_own(meld, own);
    int place = letter_place(meld->type, seat_after(meld->from, -seat));

    for (int i = 0; i <= count; i++) {
        if (i == place) {
            *text++ = meld_letters[meld->type];
            text = meld->added != TILE_NONE ? spell_tile(text, meld->added) : text;
            text = meld->called != TILE_NONE ? spell_tile(text, meld->called) : text;
        }
        /* Among like tiles a red five comes last. */
        if (i < count) {
            text = spell_tile(text, own[meld->type == MELD_CHI ? i : count - 1 - i]);
        }
    }
    *text = '\0';
}

bool tenhou6_parse_meld(const char *text, int seat, Meld *meld)
{
    Tile tiles[4];
    int count = 0, place = -1;

    *meld = (Meld){.from = seat, .called = TILE_NONE, .added = TILE_NONE};
    for (; *text != '\0'; text += 2) {
        const char *letter = strchr(meld_letters, *text);

        if (letter != NULL && place < 0) {
            meld->type = letter - meld_letters;
            place = count;
            text++;
        }
        if (count == 4 || !g_ascii_isdigit(text[0]) || !g_ascii_isdigit(text[1])) {
            return false;
        }
        tiles[count] = tenhou6_tile(10 * (text[0] - '0') + text[1] - '0');
        if (tiles[count++] == TILE_NONE) {
            return false;
        }
    }
    if (place >= 0 && meld->type <= MELD_OPEN_KAN) {
        meld->called = tiles[place];
        meld->from = seat_after(seat, FROM_LEFT - MIN(place, 2));
    }
    return place >= 0 && meld_from_tiles(meld, tiles, count);
}

const char *tenhou6_yaku_name(Yaku yaku)
{
    static const char *const names[YAKU_COUNT] = {
        [YAKU_RIICHI] = "立直",
        [YAKU_DOUBLE_RIICHI] = "両立直",
        [YAKU_IPPATSU] = "一発",
        [YAKU_TSUMO] = "門前清自摸和",
        [YAKU_CHANKAN] = "槍槓",
        [YAKU_RINSHAN] = "嶺上開花",
        [YAKU_HAITEI] = "海底摸月",
        [YAKU_HOUTEI] = "河底撈魚",
        [YAKU_PINFU] = "平和",
        [YAKU_TANYAO] = "断幺九",
        [YAKU_IIPEIKOU] = "一盃口",
        [YAKU_SEAT_WIND] = "自風",
        [YAKU_ROUND_WIND] = "場風",
        [YAKU_HAKU] = "役牌 白",
        [YAKU_HATSU] = "役牌 發",
        [YAKU_CHUN] = "役牌 中",
        [YAKU_CHIITOITSU] = "七対子",
        [YAKU_CHANTA] = "混全帯幺九",
        [YAKU_ITTSU] = "一気通貫",
        [YAKU_SANSHOKU] = "三色同順",
        [YAKU_SANSHOKU_DOUKOU] = "三色同刻",
        [YAKU_SANKANTSU] = "三槓子",
        [YAKU_TOITOI] = "対々和",
        [YAKU_SANANKOU] = "三暗刻",
        [YAKU_SHOUSANGEN] = "小三元",
        [YAKU_HONROUTOU] = "混老頭",
        [YAKU_RYANPEIKOU] = "二盃口",
        [YAKU_JUNCHAN] = "純全帯幺九",
        [YAKU_HONITSU] = "混一色",
        [YAKU_CHINITSU] = "清一色",
        [YAKU_DORA] = "ドラ",
        [YAKU_URA_DORA] = "裏ドラ",
        [YAKU_RED_FIVE] = "赤ドラ",
        [YAKU_TENHOU] = "天和",
        [YAKU_CHIIHOU] = "地和",
        [YAKU_DAISANGEN] = "大三元",
        [YAKU_SUUANKOU] = "四暗刻",
        [YAKU_SUUANKOU_TANKI] = "四暗刻単騎",
        [YAKU_TSUUIISOU] = "字一色",
        [YAKU_RYUUIISOU] = "緑一色",
        [YAKU_CHINROUTOU] = "清老頭",
        [YAKU_CHUUREN] = "九蓮宝燈",
        [YAKU_CHUUREN_NINE_WAIT] = "純正九蓮宝燈",
        [YAKU_KOKUSHI] = "国士無双",
        [YAKU_KOKUSHI_THIRTEEN_WAIT] = "国士無双１３面",
        [YAKU_DAISUUSHII] = "大四喜",
        [YAKU_SHOUSUUSHII] = "小四喜",
        [YAKU_SUUKANTSU] = "四槓子",
    };

    return names[yaku];
}

const char *tenhou6_ending_name(HandEnding ending)
{
    static const char *const names[] = {
        [END_RON] = "和了",
        [END_TSUMO] = "和了",
        [END_EXHAUSTIVE] = "流局",
        [END_NAGASHI] = "流し満貫",
        [END_NINE_TERMINALS] = "九種九牌",
        [END_FOUR_WINDS] = "四風連打",
        [END_FOUR_RIICHI] = "四家立直",
        [END_FOUR_KANS] = "四槓散了",
        [END_TRIPLE_RON] = "三家和了",
    };

    return names[ending];
}

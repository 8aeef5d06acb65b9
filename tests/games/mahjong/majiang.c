#include "games/mahjong/majiang.h"

#include "base/file.h"
#include "games/mahjong/notation.h"
#include "support/files.h"

GBytes *shared_bytes(const char *name)
{
    g_autofree char *path = shared_data(name);
    g_autoptr(GError) error = NULL;
    GBytes *bytes = path != NULL ? file_read(path, 64 << 20, &error) : NULL;

    g_assert_no_error(error);
    return bytes;
}

json_t *shared_json(const char *name)
{
    g_autoptr(GBytes) bytes = shared_bytes(name);
    json_t *value = bytes != NULL ? json_loads(g_bytes_get_data(bytes, NULL), 0, NULL) : NULL;

    g_assert_true(bytes == NULL || value != NULL);
    return value;
}

int member_int(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

int majiang_indicators(const json_t *names, Tile tiles[MAX_INDICATORS])
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        tiles[i] = parse_tile(json_string_value(json_array_get(names, i)));
    }
    return (int)json_array_size(names);
}

static Yaku find_yaku(const char *name)
{
    static const char *const names[YAKU_COUNT] = {
        "立直",         "ダブル立直", "一発",           "門前清自摸和", "槍槓",   "嶺上開花",
        "海底摸月",     "河底撈魚",   "平和",           "断幺九",       "一盃口", "自風",
        "場風",         "翻牌 白",    "翻牌 發",        "翻牌 中",      "七対子", "混全帯幺九",
        "一気通貫",     "三色同順",   "三色同刻",       "三槓子",       "対々和", "三暗刻",
        "小三元",       "混老頭",     "二盃口",         "純全帯幺九",   "混一色", "清一色",
        "ドラ",         "裏ドラ",     "赤ドラ",         "天和",         "地和",   "大三元",
        "四暗刻",       "四暗刻単騎", "字一色",         "緑一色",       "清老頭", "九蓮宝燈",
        "純正九蓮宝燈", "国士無双",   "国士無双十三面", "大四喜",       "小四喜", "四槓子",
    };

    /* From the end, so that a longer name is met before its beginning. */
    for (int yaku = YAKU_COUNT - 1; yaku >= 0; yaku--) {
        if (g_str_has_prefix(name, names[yaku])) {
            return yaku;
        }
    }
    g_error("unknown yaku %s", name);
}

void majiang_han(const json_t *hupai, uint8_t han[YAKU_COUNT])
{
    for (size_t i = 0; i < json_array_size(hupai); i++) {
        const json_t *entry = json_array_get(hupai, i);
        Yaku yaku = find_yaku(text_at(entry, "name"));

        han[yaku] += yaku >= YAKU_TENHOU ? 13 : member_int(entry, "fanshu");
    }
}

void majiang_by_seat(const json_t *array, int dealer, int32_t values[MAHJONG_SEATS])
{
    for (int i = 0; i < MAHJONG_SEATS; i++) {
        values[seat_after(dealer, i)] = (int32_t)json_integer_value(json_array_get(array, i));
    }
}

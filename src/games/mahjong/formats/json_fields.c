#include "games/mahjong/formats/json_fields.h"

#include <math.h>

#include "base/error.h"
#include "games/mahjong/rules/position.h"

/* A list that has been through a table of reals has 25000.0 for 25000. */
static bool is_whole_number(const json_t *value, int least, int most)
{
    double number = json_number_value(value);

    return json_is_number(value) && number >= least && number <= most && number == floor(number);
}

bool json_read_number(const json_t *value, const char *what, int least, int most, int *number,
                      GError **error)
{
    if (!is_whole_number(value, least, most)) {
        return fail_input(error, "%s must be a whole number from %d to %d", what, least, most);
    }
    *number = (int)json_number_value(value);
    return true;
}

bool json_read_points(const json_t *list, const char *what, int32_t points[MAHJONG_SEATS],
                      GError **error)
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const json_t *value = json_array_get(list, seat);

        if (json_array_size(list) != MAHJONG_SEATS ||
            !is_whole_number(value, -POSITION_MAX_SCORE, POSITION_MAX_SCORE)) {
            return fail_input(error, "%s must be four whole numbers of points", what);
        }
        points[seat] = (int32_t)json_number_value(value);
    }
    return true;
}

/* As fold() leaves them, with a space on either side of each. */
static const char *const ending_names[] = {
    [END_RON] = " 和了 agari hora win ron tsumo ",
    [END_TSUMO] = "",
    [END_EXHAUSTIVE] = " 荒牌 荒牌平局 荒牌流局 fanpai hoanpai exhaustive exhaustivedraw ",
    [END_NAGASHI] = " 流し満貫 nagashi nagashimangan manganatdraw ",
    [END_NINE_TERMINALS] = " 九種九牌 kyushukyuhai nineterminal nineterminals ",
    [END_FOUR_WINDS] = " 四風連打 sufonrenda sufonrenta sufurenda sufurenta fourwind fourwinds ",
    [END_FOUR_RIICHI] = " 四家立直 四人立直 sucharichi suchareach fourrichi ",
    [END_FOUR_KANS] = " 四槓散了 四開槓 四槓流れ sukaikan sukansanra sukansansen fourkan fourkans ",
    [END_TRIPLE_RON] = " 三家和了 三家和 sanchaho threeron tripleron ",
};

/* Lower-case letters alone, between two spaces. Long vowels become short, and a closing
 * "abortion" goes. */
static char *fold(const char *name)
{
    enum { LONGEST_NAME = 64 }; /* bytes */
    g_autofree char *start = g_utf8_make_valid(name, (gssize)strnlen(name, LONGEST_NAME));
    g_autofree char *apart = g_utf8_normalize(start, -1, G_NORMALIZE_NFKD);
    GString *key = g_string_new(" ");

    for (const char *at = apart; *at != '\0'; at = g_utf8_next_char(at)) {
        if (g_unichar_isalpha(g_utf8_get_char(at))) {
            g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(at)));
        }
    }
    g_string_append_c(key, ' ');
    g_string_replace(key, "uu", "u", 0);
    g_string_replace(key, "ii", "i", 0);
    g_string_replace(key, "hou", "ho", 0);
    g_string_replace(key, "abortion ", " ", 0);
    g_string_replace(key, "abort ", " ", 0);
    return g_string_free(key, FALSE);
}

bool ending_parse(const char *name, HandEnding *ending)
{
    g_autofree char *key = fold(name);

    for (HandEnding each = 0; each < G_N_ELEMENTS(ending_names); each++) {
        if (strstr(ending_names[each], key) != NULL) {
            *ending = each;
            return true;
        }
    }
    return false;
}

bool ending_is_any_draw(const char *name)
{
    g_autofree char *key = fold(name);

    return strstr(" 流局 途中流局 ryukyoku draw abortivedraw ", key) != NULL;
}

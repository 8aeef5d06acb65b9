#include "games/mahjong/formats/mjai/events.h"

#include "base/error.h"
#include "games/mahjong/formats/json_fields.h"
#include "games/wording.h"

/* clang-format off */
static const char tile_names[TILE_NONE + 1][4] = {
    "1m", "2m", "3m", "4m", "5m", "6m", "7m", "8m", "9m",
    "1p", "2p", "3p", "4p", "5p", "6p", "7p", "8p", "9p",
    "1s", "2s", "3s", "4s", "5s", "6s", "7s", "8s", "9s",
    "E", "S", "W", "N", "P", "F", "C", "5mr", "5pr", "5sr", "?",
};
/* clang-format on */

static const char *const meld_names[] = {
    [MELD_CHI] = "chi",         [MELD_PON] = "pon",          [MELD_OPEN_KAN] = "daiminkan",
    [MELD_ADDED_KAN] = "kakan", [MELD_CLOSED_KAN] = "ankan",
};

const char *mjai_tile_name(Tile tile)
{
    return tile_names[tile];
}

const char *mjai_meld_name(MeldType type)
{
    return meld_names[type];
}

Tile mjai_tile_parse(const char *name)
{
    size_t length = name != NULL ? strlen(name) : 0;
    Tile tile = length == 1 || length == 3 ? KIND_EAST : TILE_NONE;

    /* A numbered tile is tried at its own place first. */
    if (length == 2 && name[0] >= '1' && name[0] <= '9') {
        tile = 9 * ((name[1] >= 'p') + (name[1] >= 's')) + name[0] - '1';
    }
    while (tile < TILE_NONE &&
           (tile_names[tile][0] != name[0] || strcmp(tile_names[tile], name) != 0)) {
        tile++;
    }
    return tile;
}

const char *mjai_draw_reason(HandEnding ending)
{
    static const char *const reasons[] = {
        [END_EXHAUSTIVE] = "fanpai",           [END_NAGASHI] = "nagashimangan",
        [END_NINE_TERMINALS] = "kyushukyuhai", [END_FOUR_WINDS] = "sufonrenta",
        [END_FOUR_RIICHI] = "suchareach",      [END_FOUR_KANS] = "sukaikan",
        [END_TRIPLE_RON] = "sanchaho",
    };

    return reasons[ending];
}

static bool read_tile(const json_t *value, const char *key, Tile *tile, GError **error)
{
    const char *name = json_string_value(value);

    *tile = mjai_tile_parse(name);
    if (*tile != TILE_NONE) {
        return true;
    }
    return g_strcmp0(name, tile_names[TILE_NONE]) == 0
               ? fail_input(error,
                            "%s has a hidden tile; one seat's view of a game cannot be replayed",
                            key)
               : fail_input(error, "%s needs tiles such as \"1m\", \"5pr\" or \"E\"", key);
}

bool mjai_read_tile(const json_t *object, const char *key, Tile *tile, GError **error)
{
    return read_tile(json_object_get(object, key), key, tile, error);
}

int mjai_read_tiles(const json_t *list, const char *key, Tile *tiles, int most, GError **error)
{
    if (!json_is_array(list) || json_array_size(list) > (size_t)most) {
        fail_input(error, "%s must be a list of up to %d tiles", key, most);
        return -1;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_tile(json_array_get(list, i), key, &tiles[i], error)) {
            return -1;
        }
    }
    return (int)json_array_size(list);
}

static bool read_seat(const json_t *object, const char *key, int usual, uint8_t *seat,
                      GError **error)
{
    const json_t *value = json_object_get(object, key);
    bool read = (value == NULL && usual >= 0) ||
                json_read_number(value, key, 0, MAHJONG_SEATS - 1, &usual, error);

    *seat = usual;
    return read;
}

static bool read_meld(const json_t *object, int target, RecordedStep *step, GError **error)
{
    Meld *meld = &step->meld;
    Tile tiles[5];
    int count = mjai_read_tiles(json_object_get(object, "consumed"), "consumed", tiles, 4, error);
    bool takes_a_tile = meld->type != MELD_CLOSED_KAN;

    if (count < 0 || (takes_a_tile && !mjai_read_tile(object, "pai", &tiles[count], error)) ||
        (step_is_claim(step) && !read_seat(object, "target", target, &meld->from, error))) {
        return false;
    }
    count += takes_a_tile;
    if (step_is_claim(step)) {
        meld->called = tiles[count - 1];
    }
    return meld_from_tiles(meld, tiles, count) ||
           fail_input(error, "the tiles make no %s", meld_names[meld->type]);
}

static bool read_win(const json_t *object, int target, RecordedStep *step, GError **error)
{
    if (!read_seat(object, "target", target, &step->meld.from, error)) {
        return false;
    }
    step->type = step->meld.from == step->seat ? STEP_TSUMO : STEP_RON;
    return !json_is_string(json_object_get(object, "pai")) ||
           mjai_read_tile(object, "pai", &step->tile, error);
}

bool mjai_read_step(const json_t *object, int actor, int target, RecordedStep *step, GError **error)
{
    const char *type = json_string_value(json_object_get(object, "type"));

    *step = (RecordedStep){.tile = TILE_NONE, .meld = {.called = TILE_NONE, .added = TILE_NONE}};
    if (type == NULL) {
        return fail_input(error, "not an object with a \"type\"");
    }
    if (!read_seat(object, "actor", actor, &step->seat, error)) {
        return false;
    }
    if (g_str_equal(type, "tsumo") || g_str_equal(type, "dahai")) {
        step->type = *type == 't' ? STEP_DRAW : STEP_DISCARD;
        step->marks = json_is_true(json_object_get(object, "tsumogiri")) ? DISCARD_DRAWN : 0;
        return mjai_read_tile(object, "pai", &step->tile, error);
    }
    if (g_str_equal(type, "none") || g_str_equal(type, "ryukyoku")) {
        step->type = *type == 'n' ? STEP_PASS : STEP_NINE_TERMINALS;
        return true;
    }
    if (g_str_equal(type, "hora")) {
        return read_win(object, target, step, error);
    }
    for (MeldType meld = MELD_CHI; meld <= MELD_CLOSED_KAN; meld++) {
        if (g_str_equal(type, meld_names[meld])) {
            step->type = STEP_MELD;
            step->meld.type = meld;
            return read_meld(object, target, step, error);
        }
    }
    return fail_input(error, "its type is no action of four-player mahjong");
}

bool mjai_read_action(const json_t *reply, const Choice *choice, bool riichi, int *action,
                      GError **error)
{
    const MahjongTable *table = choice->view.public_part;
    RecordedStep step;

    *action = MOVE_UNREADABLE;
    if (!mjai_read_step(reply, choice->view.seat, table->turn, &step, error)) {
        return false;
    }
    step.marks |= riichi ? DISCARD_RIICHI : 0;
    *action = step_action(&step, choice);
    if (*action == ACTION_CODES || step.seat != choice->view.seat ||
        (riichi && step.type != STEP_DISCARD)) {
        *action = MOVE_ILLEGAL;
        return fail_input(error, "the rules do not allow that action here");
    }
    return true;
}

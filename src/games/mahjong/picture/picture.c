#include "games/picture.h"
#include "games/mahjong/game.h"

#include "base/template.h"
#include "draw/number.h"
#include "games/mahjong/picture/parts.h"
#include "games/mahjong/rules/position.h"

static const char *const winds[] = {"east", "south", "west", "north", NULL};

const char *picture_word(const Frame *frame, const char *key)
{
    return messages_text(messages_get("games/mahjong/picture/words.ini"),
                         frame->viewpoint->language, "picture", key);
}

char *picture_round_name(const Frame *frame)
{
    const MahjongTable *table = frame->view.public_part;

    return template_fill(picture_word(frame, winds[table_round_wind(table) - KIND_EAST]), "hand",
                         number_count(table_dealer(table) + 1).text, NULL);
}

static char *chapter(const Frame *frame)
{
    const MahjongTable *table = frame->view.public_part;

    if (frame->over) {
        return g_strdup(picture_word(frame, "standings"));
    }

    g_autofree char *round = picture_round_name(frame);
    return template_fill(table->honba > 0 ? picture_word(frame, "repeat") : "{round}", "round",
                         round, "honba", number_count(table->honba).text, NULL);
}

static bool shows_event(const void *event)
{
    MahjongEventType type = ((const MahjongEvent *)event)->type;

    return type == EVENT_WIN || type == EVENT_DRAWN_HAND;
}

static void draw(const Frame *frame, const Marks *marks, GString *out)
{
    svg_group(out, TABLE_SIZE / 2.0, TABLE_SIZE / 2.0, 0, 1);
    picture_draw_table(frame, marks, out);
    if (frame->event != NULL) {
        picture_draw_result(frame, out);
    } else if (frame->over) {
        picture_draw_standings(frame, out);
    }
    svg_group_end(out);
}

const Picture mahjong_picture = {
    .width = TABLE_SIZE,
    .height = TABLE_SIZE,
    .seat_names = winds,
    .define = picture_define_table,
    .draw = draw,
    .shows_event = shows_event,
    .is_made_up = mahjong_event_is_made_up,
    .chapter = chapter,
};

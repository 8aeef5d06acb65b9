#include "games/picture.h"
#include "games/mahjong/game.h"

#include "base/template.h"
#include "draw/number.h"
#include "games/mahjong/picture/parts.h"
#include "games/mahjong/rules/position.h"
#include "games/mahjong/tallies.h"

static const char *const winds[] = {"east", "south", "west", "north", NULL};

static const char *word(Language language, const char *key)
{
    return messages_text(messages_get("games/mahjong/picture/words.ini"), language, "picture", key);
}

const char *picture_word(const Frame *frame, const char *key)
{
    return word(frame->viewpoint->language, key);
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

/* Only a seat that could call or win the tile on offer is asked about it. */
static bool is_secret_turn(const View *view)
{
    return table_has_offer(view->public_part);
}

static char *describe_event(const Frame *frame)
{
    const MahjongEvent *event = frame->event;
    const char *const *names = frame->viewpoint->names;

    if (event->type != EVENT_WIN) {
        return g_strdup(picture_ending_name(frame, event->end->ending));
    }
    return template_fill(picture_word(frame, event->win->hand.tsumo ? "tsumo_brief" : "ron_brief"),
                         "winner", names[event->seat], "loser", names[event->win->from], "points",
                         number_count(event->win->points).text, NULL);
}

static char *describe_seat(const Tallies *tallies, int seat, Language language)
{
    const int32_t *counts = tallies->counts[seat];

    return template_fill(word(language, "seat_brief"), "wins",
                         number_count(counts[MAHJONG_WINS]).text, "deal_ins",
                         number_count(counts[MAHJONG_DEAL_INS]).text, NULL);
}

static double score(const View *view, int seat)
{
    return ((const MahjongTable *)view->public_part)->scores[seat];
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
    .write_controls = picture_write_controls,
    .shows_event = shows_event,
    .is_made_up = mahjong_event_is_made_up,
    .chapter = chapter,
    .is_secret_turn = is_secret_turn,
    .describe_event = describe_event,
    .describe_seat = describe_seat,
    .score = score,
};

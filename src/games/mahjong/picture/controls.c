/* What a person clicks: the hand's tiles, and a button for each other move. */
#include "games/mahjong/picture/rack.h"
#include "games/mahjong/rules/action.h"
#include "games/wording.h"

static void append_tile(GString *out, Tile tile, KindSet dora)
{
    g_string_append_printf(out, "<svg viewBox='0 0 %d %d' aria-hidden='true'>", TILE_WIDTH,
                           TILE_HEIGHT);
    face_place(out, tile, 0, 0, dora_tint(tile, dora));
    g_string_append(out, "</svg>");
}

static void append_button(GString *out, const Frame *frame, Action action, const Phrases *phrases)
{
    const MahjongTable *table = frame->view.public_part;
    const MahjongHand *hand = frame->view.hands[frame->view.seat];
    char name[MOVE_NAME_SIZE];

    frame->game->wording->name_move(frame->choice, action, phrases, name);
    g_string_append_printf(out, "<button data-move='%d'%s", action,
                           action_is_win(action) ? " class='win'" : "");
    markup_append(out, " data-key='%s'>%s", name, name);
    if (action_is_meld(action)) {
        Meld meld = table_meld(table, frame->view.seat, &hand->tiles, action);
        Tile tiles[4];
        int count = meld_list(&meld, tiles);

        for (int i = 0; i < count; i++) {
            append_tile(out, tiles[i], table->dora);
        }
    }
    g_string_append(out, "</button>");
}

/* Returns whether the choice has a discard. */
static bool append_buttons(GString *out, const Frame *frame)
{
    const Phrases phrases = wording_phrases(frame->game->wording, frame->viewpoint->language);
    bool discards = false;
    bool declares = false;

    for (int i = 0; i < frame->choice->legal_count; i++) {
        Action action = frame->choice->legal[i];

        discards |= action_is_discard(action);
        declares |= action_is_riichi(action);
        if (!action_is_discard(action)) {
            append_button(out, frame, action, &phrases);
        }
    }
    if (declares) {
        const char *name = phrases_text(&phrases, "move", "riichi");

        markup_append(out, "<button data-declare aria-pressed='false' data-key='%s'>%s</button>",
                      name, name);
    }
    return discards;
}

/* The attributes of a tile at a turn to discard. The caller owns the result. */
static char *describe_discard(const Choice *choice, const Rack *rack, int index)
{
    Action plain = action_discard(rack->tiles[index], rack_is_drawn(rack, index), false);
    const char *name = tile_name(rack->tiles[index]);
    GString *text = g_string_new(NULL);

    markup_append(text, " data-key='%s' aria-label='%s'", name, name);
    if (choice_allows(choice, plain)) {
        g_string_append_printf(text, " data-move='%d'", plain);
    }
    if (choice_allows(choice, plain + ACTION_RIICHI)) {
        g_string_append_printf(text, " data-declared-move='%d'", plain + ACTION_RIICHI);
    }
    return g_string_free(text, FALSE);
}

void picture_write_controls(const Frame *frame, Controls *controls)
{
    const MahjongTable *table = frame->view.public_part;
    Rack rack = rack_of_hand(frame->view.hands[frame->view.seat]);
    bool discards = frame->choice != NULL && append_buttons(controls->buttons, frame);

    svg_group(controls->targets, TABLE_SIZE / 2.0 + HAND_LEFT, TABLE_SIZE / 2.0 + HAND_TOP, 0,
              HAND_SCALE);
    for (int i = 0; i < rack.count; i++) {
        g_autofree char *attributes = discards ? describe_discard(frame->choice, &rack, i) : NULL;

        if (discards) {
            svg_rect(controls->targets, rack_x(&rack, i), 0, TILE_WIDTH, TILE_HEIGHT, 7,
                     attributes + 1);
        }
        g_string_append_printf(controls->hand, "<button%s%s>",
                               rack_is_drawn(&rack, i) ? " class='drawn'" : "",
                               discards ? attributes : " disabled");
        append_tile(controls->hand, rack.tiles[i], table->dora);
        g_string_append(controls->hand, "</button>");
    }
    svg_group_end(controls->targets);
}

/* The table. Each seat's side is drawn as if it were the nearest, and turned into place. */
#include "base/template.h"
#include "draw/number.h"
#include "games/mahjong/picture/rack.h"
#include "games/mahjong/rules/action.h"
#include "games/wording.h"

/* Distances from the table's middle. */
enum {
    CENTRE = 112,
    RIVER_TOP = 120,
    RIVER_COLUMNS = 6,
    RIVER_ROWS = 4, /* the last runs on */
    CALLS_TOP = 270,
    HAND_BOTTOM = 394,
    MELDS_RIGHT = 396,
    LIFT = 14, /* of the tile about to be discarded, before scaling */
};

static const double RIVER_SCALE = 0.6;
static const double MELD_SCALE = 0.56;

void picture_define_table(GString *out)
{
    faces_define(out);
    g_string_append(
        out,
        "<radialGradient id='m-felt' r='.75'><stop stop-color='#1f7558'/>"
        "<stop offset='1' stop-color='#0f4534'/></radialGradient>\n"
        "<linearGradient id='m-wood' y2='1'><stop stop-color='#5a3822'/>"
        "<stop offset='1' stop-color='#33200f'/></linearGradient>\n"
        "<g id='m-table'><rect x='-420' y='-420' width='840' height='840' rx='22'"
        " fill='url(#m-wood)'/><rect x='-407' y='-407' width='814' height='814' rx='11'"
        " fill='url(#m-felt)' stroke='#08241b' stroke-width='3'/>"
        "<rect x='-112' y='-112' width='224' height='224' rx='16' fill='#12241f'"
        " stroke='#3c5c50' stroke-width='2'/></g>\n"
        "<g id='m-riichi'><rect x='-50' y='-5' width='100' height='10' rx='5' fill='" CHALK "'/>"
        "<circle r='3.2' fill='#d8222d'/></g>\n"
        "<g id='m-deposit'><rect y='-5' width='34' height='10' rx='3' fill='" CHALK "'/>"
        "<circle cx='17' r='2.8' fill='#d8222d'/></g>\n"
        "<g id='m-honba'><rect y='-5' width='34' height='10' rx='3' fill='" CHALK "'/>"
        "<path d='M11-2h13M11 2h13' stroke='#1b2130' stroke-width='2.2' stroke-linecap='round'"
        " stroke-dasharray='0 4'/></g>\n");
}

/* One seat's side of one frame. */
typedef struct {
    const Frame *frame;
    const MahjongTable *table;
    const Marks *marks;
    int seat;
    int place; /* 0 is the nearest, then anticlockwise */
    GString *out;
} Side;

static bool is_choosing(const Side *side)
{
    return side->frame->choice != NULL && side->frame->choice->view.seat == side->seat;
}

/* A label centred on (x, y), which at the far side is turned back the right way up. */
static void draw_label(const Side *side, double x, double y, double width, const char *text,
                       double weight, bool chosen)
{
    MarkColours colours = mark_colours(weight);

    svg_group(side->out, x, y, side->place == 2 ? 180 : 0, 1);
    svg_rect(side->out, -width / 2, -12, width, 24, 7,
             chosen ? "fill='#12241f' stroke='#ff5d47' stroke-width='5'" : "fill='#12241f'");
    svg_rect(side->out, -width / 2, -12, width, 24, 7, colours.shade);
    svg_text(side->out, 0, 5.5, (TextStyle){15, colours.ink, ANCHOR_MIDDLE, true, width - 4}, text);
    svg_group_end(side->out);
}

static void draw_river(const Side *side)
{
    const MahjongTable *table = side->table;
    double x = 0;
    int count = 0;
    int row = 0;

    svg_group(side->out, -RIVER_COLUMNS * TILE_WIDTH * RIVER_SCALE / 2, RIVER_TOP, 0, RIVER_SCALE);
    for (int i = 0; i < table->discard_count; i++) {
        Discard discard = table->discards[i];
        bool offered = table->phase == PHASE_CLAIM && i == table->discard_count - 1;
        unsigned tints = dora_tint(discard.tile, table->dora) | (offered ? TINT_FOCUS : 0) |
                         (discard.marks & DISCARD_CALLED  ? TINT_CALLED
                          : discard.marks & DISCARD_DRAWN ? TINT_DRAWN
                                                          : 0);

        if (discard.seat != side->seat) {
            continue;
        }
        if (count++ == RIVER_COLUMNS * (row + 1) && row + 1 < RIVER_ROWS) {
            row++;
            x = 0;
        }
        if (discard.marks & DISCARD_RIICHI) {
            row_draw_turned(side->out, discard.tile, x,
                            row * TILE_HEIGHT + (TILE_HEIGHT + TILE_WIDTH) / 2.0, tints);
            x += TILE_HEIGHT;
        } else {
            face_place(side->out, discard.tile, x, row * TILE_HEIGHT, tints);
            x += TILE_WIDTH;
        }
    }
    svg_group_end(side->out);
}

/* The hand that the viewpoint sees, or that the end of the hand shows; otherwise NULL. */
static const MahjongHand *visible_hand(const Side *side)
{
    const MahjongEvent *event = side->frame->event;
    SeatSet shown = event == NULL              ? 0
                    : event->type == EVENT_WIN ? 1U << event->seat
                                               : event->end->shown;

    return shown >> side->seat & 1 ? &event->state->hands[side->seat]
                                   : side->frame->view.hands[side->seat];
}

static Rack rack_of(const Side *side)
{
    const MahjongTable *table = side->table;
    const MahjongHand *hand = visible_hand(side);
    Rack rack = {0};

    if (hand == NULL) {
        bool own_turn = table->turn == side->seat;

        rack.has_drawn = own_turn && table->phase <= PHASE_REPLACED;
        rack.count = DEALT_TILES - 3 * table->seats[side->seat].melds.count +
                     (own_turn && table->phase <= PHASE_CALLED);
        memset(rack.tiles, TILE_NONE, sizeof rack.tiles);
        return rack;
    }
    return rack_of_hand(hand);
}

/* Where the tile that `move` discards stands, or -1. */
static int rack_find(const Rack *rack, int move)
{
    for (int i = rack->count - 1; i >= 0 && move != NO_MOVE && action_is_discard(move); i--) {
        if (rack->tiles[i] == action_tile(move) &&
            rack_is_drawn(rack, i) == action_is_drawn(move)) {
            return i;
        }
    }
    return -1;
}

/* A model is offered a tile once, whether it then lets go of the drawn copy or a held one. */
static bool same_move(int move, Action action)
{
    return move == action ||
           (move != NO_MOVE && action_is_discard(move) && action_is_discard(action) &&
            action_tile(move) == action_tile(action) &&
            action_is_riichi(move) == action_is_riichi(action));
}

/* The move that is played, under the code that its mark has. */
static int marked_move(const Side *side)
{
    int move = side->frame->move;

    for (int i = 0; i < side->marks->count; i++) {
        if (same_move(move, side->marks->items[i].action)) {
            return side->marks->items[i].action;
        }
    }
    return move;
}

static void draw_discard_marks(const Side *side, const Rack *rack)
{
    int move = marked_move(side);

    for (int i = 0; i < side->marks->count; i++) {
        const Mark *mark = &side->marks->items[i];
        int index = rack_find(rack, mark->action == move ? side->frame->move : mark->action);

        if (index >= 0 && !action_is_riichi(mark->action)) {
            draw_label(side, HAND_LEFT + (rack_x(rack, index) + TILE_WIDTH / 2.0) * HAND_SCALE,
                       HAND_TOP - 25, 39, mark->text, mark->weight, false);
        }
    }
}

/* Moves other than plain discards, in words: the one that is played, and those with a mark. */
static void draw_calls(const Side *side)
{
    const Frame *frame = side->frame;
    const Phrases phrases = wording_phrases(frame->game->wording, frame->viewpoint->language);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    double weights[MAX_LEGAL_ACTIONS] = {0};
    int move = marked_move(side);
    int played = -1;
    double width = 0;

    for (int i = 0; i < frame->choice->legal_count; i++) {
        Action action = frame->choice->legal[i];
        const Mark *mark = marks_find(side->marks, action);
        bool chosen = action == move;
        char name[MOVE_NAME_SIZE];

        if (action >= ACTION_RIICHI && (mark != NULL || chosen)) {
            frame->game->wording->name_move(frame->choice, action, &phrases, name);
            played = chosen ? (int)texts->len : played;
            weights[texts->len] = mark != NULL ? mark->weight : 1;
            g_ptr_array_add(texts, g_strjoin(" · ", name, mark != NULL ? mark->text : NULL, NULL));
            width = MAX(width, svg_text_width(texts->pdata[texts->len - 1], 15) + 26);
        }
    }
    for (int i = 0; i < (int)texts->len; i++) {
        double step = MIN(width, -2.0 * HAND_LEFT / texts->len);

        draw_label(side, (i - (texts->len - 1) / 2.0) * step, CALLS_TOP + 13, step - 8,
                   texts->pdata[i], weights[i], i == played);
    }
}

static void draw_hand(const Side *side)
{
    Rack rack = rack_of(side);
    int lifted = is_choosing(side) ? rack_find(&rack, side->frame->move) : -1;

    svg_group(side->out, HAND_LEFT, HAND_TOP, 0, HAND_SCALE);
    for (int i = 0; i < rack.count; i++) {
        face_place(side->out, rack.tiles[i], rack_x(&rack, i), i == lifted ? -LIFT : 0,
                   dora_tint(rack.tiles[i], side->table->dora) | (i == lifted ? TINT_FOCUS : 0));
    }
    svg_group_end(side->out);
    if (is_choosing(side)) {
        draw_discard_marks(side, &rack);
        draw_calls(side);
    }
}

static void draw_melds(const Side *side)
{
    const MahjongTable *table = side->table;
    Melds melds = table->seats[side->seat].melds;

    if (melds.count == 0) {
        return;
    }
    if (table->phase == PHASE_ROB && table->turn == side->seat) {
        Meld kan = melds_added_kan(&melds, table->offer);

        melds_add(&melds, &kan);
    }
    svg_group(side->out, MELDS_RIGHT, HAND_BOTTOM - TILE_HEIGHT * MELD_SCALE, 0, MELD_SCALE);
    row_draw_melds(side->out, -row_melds_width(&melds), &melds, side->seat, table->dora,
                   table->offer);
    svg_group_end(side->out);
}

/* The stick goes down once the declaring discard has been let pass. */
static bool has_paid_riichi(const MahjongTable *table, int seat)
{
    return table->seats[seat].riichi != 0 &&
           !(table->phase == PHASE_CLAIM && table->turn == seat &&
             (table->discards[table->discard_count - 1].marks & DISCARD_RIICHI));
}

static void draw_side(const Side *side)
{
    svg_group(side->out, 0, 0, -90 * side->place, 1);
    if (side->table->turn == side->seat && side->table->phase != PHASE_OVER) {
        svg_rect(side->out, -70, CENTRE - 3, 140, 5, 2.5, "fill='" GOLD "'");
    }
    if (has_paid_riichi(side->table, side->seat) && side->table->phase != PHASE_OVER) {
        svg_use(side->out, "m-riichi", 0, CENTRE - 14);
    }
    draw_river(side);
    draw_melds(side);
    draw_hand(side);
    svg_group_end(side->out);
}

void picture_draw_wind(GString *out, const MahjongTable *table, int seat, double x, double y)
{
    svg_circle(out, x, y, 16, seat == table_dealer(table) ? "fill='#c2202b'" : "fill='#35544a'");
    face_write_wind(out, table_seat_wind(table, seat), x, y, 22, CHALK);
}

/* Name, wind and score stand upright in the corner on the seat's left. */
static void draw_plate(const Side *side)
{
    static const int middles[MAHJONG_SEATS][2] = {
        {-196, 230}, {222, 158}, {196, -230}, {-222, -158}};
    GString *out = side->out;

    svg_group(out, middles[side->place][0], middles[side->place][1], 0, 1);
    svg_rect(out, -74, -35, 148, 70, 12, "fill='#071c15' fill-opacity='.55'");
    svg_text(out, 0, -12, (TextStyle){17, CHALK, ANCHOR_MIDDLE, .room = 134},
             side->frame->viewpoint->names[side->seat]);
    picture_draw_wind(out, side->table, side->seat, -49, 12);
    svg_text(out, 64, 21, (TextStyle){24, GOLD, ANCHOR_END, true, 94},
             number_count(side->table->scores[side->seat]).text);
    svg_group_end(out);
}

static void draw_centre(const Frame *frame, GString *out)
{
    const MahjongTable *table = frame->view.public_part;
    const TextStyle counter = {16, CHALK, .room = 30};
    g_autofree char *round = picture_round_name(frame);
    g_autofree char *left = template_fill(picture_word(frame, "tiles_left"), "count",
                                          number_count(table->draws_left).text, NULL);

    svg_text(out, 0, -52, (TextStyle){30, CHALK, ANCHOR_MIDDLE, true, 170}, round);
    svg_text(out, 0, -28, (TextStyle){15, DIM_CHALK, .anchor = ANCHOR_MIDDLE}, left);
    svg_group(out, -MAX_INDICATORS * TILE_WIDTH * 0.55 / 2, -14, 0, 0.55);
    row_draw_indicators(out, table->indicators, table->indicator_count);
    svg_group_end(out);
    svg_use(out, "m-honba", -70, 57);
    svg_text(out, -30, 63, counter, number_count(table->honba).text);
    svg_use(out, "m-deposit", 14, 57);
    svg_text(out, 54, 63, counter, number_count(table->sticks).text);
}

void picture_draw_table(const Frame *frame, const Marks *marks, GString *out)
{
    svg_use(out, "m-table", 0, 0);
    draw_centre(frame, out);
    for (int place = 0; place < MAHJONG_SEATS; place++) {
        const Side side = {
            frame, frame->view.public_part, marks, seat_after(frame->view.seat, place), place, out};

        if (frame->event == NULL && !frame->over) {
            draw_plate(&side);
        }
        draw_side(&side);
    }
}

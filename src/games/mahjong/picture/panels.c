/* What is laid over the table when a hand or the game ends. */
#include "base/template.h"
#include "games/mahjong/picture/parts.h"
#include "games/scoreboard.h"

enum { HALF_WIDTH = 316, EDGE = 286, LINE = 29, PAYMENTS_HEIGHT = 116 };

static const NumberStyle SIGNED = {.plus = true};

/* Opens a group in which y runs down from the panel's top. */
static void open_panel(GString *out, double height)
{
    svg_rect(out, -407, -407, 814, 814, 11, "fill='#04120d' fill-opacity='.35'");
    svg_group(out, 0, -height / 2, 0, 1);
    svg_rect(out, -HALF_WIDTH, 0, 2 * HALF_WIDTH, height, 18,
             "fill='#101f1b' stroke='#b8964a' stroke-width='2'");
}

static void draw_divider(GString *out, double y)
{
    svg_line(out, -EDGE, y, EDGE, y, "stroke='#35544a'");
}

static void draw_heading(const Frame *frame, GString *out, const char *title, const char *subtitle)
{
    g_autofree char *chapter = frame->over ? NULL : picture_of(frame->game)->chapter(frame);

    svg_text(out, -EDGE, 50, (TextStyle){30, GOLD, .bold = true, .room = 390}, title);
    if (chapter != NULL) {
        svg_text(out, EDGE, 48, (TextStyle){17, DIM_CHALK, ANCHOR_END, .room = 170}, chapter);
    }
    if (subtitle != NULL) {
        svg_text(out, -EDGE, 80, (TextStyle){19, CHALK, .room = 2 * EDGE}, subtitle);
    }
}

static const char *change_colour(double change)
{
    return change > 0 ? "#7fe0a8" : change < 0 ? "#ff8f80" : DIM_CHALK;
}

static void draw_payments(const Frame *frame, GString *out, double top,
                          const int32_t changes[MAHJONG_SEATS])
{
    const MahjongTable *table = frame->view.public_part;
    double width = 2.0 * EDGE / MAHJONG_SEATS;

    draw_divider(out, top);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        double x = -EDGE + seat * width;

        picture_draw_wind(out, table, seat, x + 16, top + 32);
        svg_text(out, x + 38, top + 38, (TextStyle){16, CHALK, .room = width - 44},
                 frame->viewpoint->names[seat]);
        svg_text(out, x + 38, top + 68,
                 (TextStyle){22, change_colour(changes[seat]), .bold = true, .room = width - 44},
                 changes[seat] != 0 ? number_text(changes[seat], SIGNED).text : "±0");
        svg_text(out, x + 38, top + 93, (TextStyle){17, DIM_CHALK, .room = width - 44},
                 number_count(table->scores[seat]).text);
    }
}

/* The concealed tiles, then the winning tile unless that is TILE_NONE, then the melds. */
static void draw_shown_hand(const Frame *frame, GString *out, double left, double top, Tiles tiles,
                            Tile winning, int seat)
{
    const MahjongTable *table = frame->view.public_part;
    const Melds *melds = &table->seats[seat].melds;
    Tile list[MAX_HAND_TILES];

    if (winning != TILE_NONE) {
        tiles_remove(&tiles, winning);
    }

    int count = tiles_list(&tiles, list);
    double winning_width = winning != TILE_NONE ? DRAWN_GAP + TILE_WIDTH : 0;
    double width = count * TILE_WIDTH + winning_width + DRAWN_GAP + row_melds_width(melds);

    svg_group(out, left, top, 0, (int)(100 * (EDGE - left) / MAX(width, 854)) / 100.0);
    double x = row_draw_tiles(out, list, count, table->dora);
    if (winning != TILE_NONE) {
        face_place(out, winning, x + DRAWN_GAP, 0, dora_tint(winning, table->dora) | TINT_FOCUS);
    }
    row_draw_melds(out, x + winning_width + DRAWN_GAP, melds, seat, table->dora, TILE_NONE);
    svg_group_end(out);
}

static void draw_indicators(const Frame *frame, GString *out, double x, const char *key,
                            const Tile *indicators, int count)
{
    svg_text(out, x, 201, (TextStyle){15, DIM_CHALK, .room = 108}, picture_word(frame, key));
    svg_group(out, x + 114, 176, 0, 0.5);
    row_draw_indicators(out, indicators, count);
    svg_group_end(out);
}

static void draw_yaku(const Frame *frame, GString *out, double top, const Score *score, int rows)
{
    int index = 0;

    for (YakuSet set = score->yaku; set != 0; set &= set - 1, index++) {
        Yaku yaku = (Yaku)kinds_first(set);
        double x = index < rows ? -EDGE : 22;
        double y = top + index % rows * LINE;
        g_autofree char *worth =
            template_fill(picture_word(frame, yaku >= YAKU_TENHOU ? "yakuman" : "han"), "han",
                          number_count(score_yaku_han(score, yaku)).text, NULL);

        svg_text(out, x, y, (TextStyle){19, CHALK, .room = 184},
                 scoreboard_label(frame->game->scoreboard, frame->viewpoint->language, "patterns",
                                  yaku_names[yaku]));
        svg_text(out, x + EDGE - 22, y, (TextStyle){18, DIM_CHALK, ANCHOR_END, .room = 76}, worth);
    }
}

/* NULL below mangan. */
static const char *limit_key(const Score *score)
{
    if (score->base >= BASE_YAKUMAN) {
        return score->yakuman == 0   ? "counted_yakuman"
               : score->yakuman == 1 ? "yakuman"
                                     : "multiple_yakuman";
    }
    return score->base >= 3 * BASE_MANGAN   ? "sanbaiman"
           : score->base >= 2 * BASE_MANGAN ? "baiman"
           : score->base > BASE_MANGAN      ? "haneman"
           : score->base == BASE_MANGAN     ? "mangan"
                                            : NULL;
}

static void draw_value(const Frame *frame, GString *out, double y, const WinResult *win)
{
    const Score *score = &win->score;
    const char *key = limit_key(score);
    g_autofree char *limit = template_fill(key != NULL ? picture_word(frame, key) : "", "count",
                                           number_count(score->yakuman).text, NULL);
    g_autofree char *points = template_fill(picture_word(frame, "points"), "limit", limit, "points",
                                            number_count(win->points).text, NULL);
    g_autofree char *size =
        template_fill(picture_word(frame, "han_and_fu"), "han", number_count(score->han).text, "fu",
                      number_count(score->fu).text, NULL);

    if (score->yakuman == 0) {
        svg_text(out, -EDGE, y, (TextStyle){23, CHALK, .bold = true}, size);
    }
    svg_text(out, EDGE, y, (TextStyle){32, GOLD, ANCHOR_END, true, 380}, g_strstrip(points));
}

static void draw_win(const Frame *frame, GString *out, int seat, const WinResult *win)
{
    const char *const *names = frame->viewpoint->names;
    const Win *hand = &win->hand;
    int rows = (kinds_count(win->score.yaku) + 1) / 2;
    double value_y = 272 + rows * LINE;
    g_autofree char *story =
        template_fill(picture_word(frame, hand->tsumo ? "tsumo_story" : "ron_story"), "winner",
                      names[seat], "loser", names[win->from], NULL);

    open_panel(out, value_y + 22 + PAYMENTS_HEIGHT);
    draw_heading(frame, out, picture_word(frame, hand->tsumo ? "tsumo" : "ron"), story);
    draw_shown_hand(frame, out, -EDGE, 112, *hand->tiles, hand->tile, seat);
    draw_indicators(frame, out, -EDGE, "indicators", hand->indicators, hand->indicator_count);
    if (hand->ura_indicators != NULL) {
        draw_indicators(frame, out, 22, "ura_indicators", hand->ura_indicators,
                        hand->indicator_count);
    }
    draw_yaku(frame, out, 254, &win->score, rows);
    draw_value(frame, out, value_y, win);
    draw_payments(frame, out, value_y + 22, win->changes);
    svg_group_end(out);
}

const char *picture_ending_name(const Frame *frame, HandEnding ending)
{
    static const char *const keys[] = {
        [END_EXHAUSTIVE] = "exhaustive",         [END_NAGASHI] = "nagashi",
        [END_NINE_TERMINALS] = "nine_terminals", [END_FOUR_WINDS] = "four_winds",
        [END_FOUR_RIICHI] = "four_riichi",       [END_FOUR_KANS] = "four_kans",
        [END_TRIPLE_RON] = "triple_ron",
    };

    return picture_word(frame, keys[ending]);
}

static void draw_drawn_hand(const Frame *frame, GString *out, const MahjongEvent *event)
{
    const HandEnd *end = event->end;
    const char *subtitle = end->ending >= END_NINE_TERMINALS ? "abortive"
                           : end->shown != 0                 ? "tenpai"
                                                             : "no_tenpai";
    double y = 104;

    open_panel(out, y + kinds_count(end->shown) * 64 + PAYMENTS_HEIGHT);
    draw_heading(frame, out, picture_ending_name(frame, end->ending),
                 picture_word(frame, subtitle));
    for (SeatSet seats = end->shown; seats != 0; seats &= seats - 1, y += 64) {
        int seat = seat_set_first(seats);

        picture_draw_wind(out, frame->view.public_part, seat, -EDGE + 16, y + 24);
        draw_shown_hand(frame, out, -EDGE + 44, y, event->state->hands[seat].tiles, TILE_NONE,
                        seat);
    }
    draw_payments(frame, out, y, end->changes);
    svg_group_end(out);
}

void picture_draw_result(const Frame *frame, GString *out)
{
    const MahjongEvent *event = frame->event;

    if (event->type == EVENT_WIN) {
        draw_win(frame, out, event->seat, event->win);
    } else {
        draw_drawn_hand(frame, out, event);
    }
}

void picture_draw_standings(const Frame *frame, GString *out)
{
    enum { TOP = 72, ROW = 66 };
    const MahjongTable *table = frame->view.public_part;

    open_panel(out, TOP + MAHJONG_SEATS * ROW + 10);
    draw_heading(frame, out, picture_word(frame, "standings"), NULL);
    svg_text(out, EDGE, 56, (TextStyle){14, DIM_CHALK, .anchor = ANCHOR_END},
             picture_word(frame, "result"));
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int placement = table_placement(table, seat);
        double result = mahjong_result(&table->rules, table->scores[seat], placement) / 1000.0;
        double y = TOP + (placement - 1) * ROW;
        const char *colour = placement == 1 ? GOLD : CHALK;

        draw_divider(out, y);
        svg_text(out, -EDGE + 14, y + 44, (TextStyle){32, colour, ANCHOR_MIDDLE, .bold = true},
                 number_count(placement).text);
        svg_text(out, -EDGE + 52, y + 41, (TextStyle){23, colour, .room = 260},
                 frame->viewpoint->names[seat]);
        svg_text(out, EDGE - 120, y + 43, (TextStyle){28, colour, ANCHOR_END, true, 130},
                 number_count(table->scores[seat]).text);
        svg_text(out, EDGE, y + 41, (TextStyle){21, change_colour(result), ANCHOR_END, .room = 100},
                 number_text(result, (NumberStyle){.decimals = 1, .plus = true}).text);
    }
    svg_group_end(out);
}

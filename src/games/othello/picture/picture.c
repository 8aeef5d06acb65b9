#include "games/picture.h"
#include "games/othello/game.h"

#include "draw/number.h"
#include "draw/svg.h"
#include "games/othello/rules/simulator.h"

enum { SQUARE = 72, SIDE = 8 * SQUARE, LEFT = 36, TOP = 116, WIDTH = SIDE + 2 * LEFT };
enum { HEIGHT = TOP + SIDE + LEFT, PLATE_WIDTH = 280 };

static const char *const disc_ids[OTHELLO_SEATS] = {"o-black", "o-white"};

static void define_board(GString *out)
{
    const TextStyle label = {16, "#a9b5b0", .anchor = ANCHOR_MIDDLE};

    g_string_append(out, "<g id='o-board'>\n");
    svg_rect(out, 0, 0, WIDTH, HEIGHT, 20, "fill='#1a211f'");
    svg_rect(out, LEFT, TOP, SIDE, SIDE, 4, "fill='url(#o-felt)'");
    for (int i = 0; i < 8; i++) {
        int at = i * SQUARE;

        svg_line(out, LEFT + at, TOP, LEFT + at, TOP + SIDE, "stroke='#0b3a28' stroke-width='2'");
        svg_line(out, LEFT, TOP + at, LEFT + SIDE, TOP + at, "stroke='#0b3a28' stroke-width='2'");
        svg_text(out, LEFT + at + SQUARE / 2.0, TOP - 10, label, (char[]){'a' + i, '\0'});
        svg_text(out, LEFT / 2.0, TOP + at + SQUARE / 2.0 + 6, label, (char[]){'1' + i, '\0'});
    }
    for (int star = 0; star < 4; star++) {
        svg_circle(out, LEFT + (star & 1 ? 6 : 2) * SQUARE, TOP + (star & 2 ? 6 : 2) * SQUARE, 5,
                   "fill='#0b3a28'");
    }
    svg_group_end(out);
}

static void define(GString *out)
{
    g_string_append(
        out, "<radialGradient id='o-felt' r='.8'><stop stop-color='#23935f'/>"
             "<stop offset='1' stop-color='#166b45'/></radialGradient>\n"
             "<radialGradient id='o-dark' cx='.35' cy='.3' r='.8'><stop stop-color='#4a4f55'/>"
             "<stop offset='.6' stop-color='#16181b'/></radialGradient>\n"
             "<radialGradient id='o-light' cx='.35' cy='.3' r='.9'><stop offset='.3'"
             " stop-color='#fff'/><stop offset='1' stop-color='#d6d5cc'/></radialGradient>\n"
             "<circle id='o-shadow' cx='1' cy='3' r='30' fill-opacity='.35'/>\n"
             "<g id='o-black'><use href='#o-shadow'/><circle r='29.5' fill='url(#o-dark)'/></g>\n"
             "<g id='o-white'><use href='#o-shadow'/><circle r='29.5' fill='url(#o-light)'/></g>\n"
             "<circle id='o-legal' r='8' fill='#06281b' fill-opacity='.45'/>\n"
             "<circle id='o-last' r='6.5' fill='#ff5d47'/>\n"
             "<circle id='o-move' r='29' fill='none' stroke='#ff5d47' stroke-width='4'/>\n");
    define_board(out);
}

static double square_x(int square)
{
    return LEFT + (square % 8 + 0.5) * SQUARE;
}

static double square_y(int square)
{
    int row = square / 8;

    return TOP + (row + 0.5) * SQUARE;
}

static void place(GString *out, const char *id, int square)
{
    if (square != NO_MOVE && square != OTHELLO_PASS) {
        svg_use(out, id, square_x(square), square_y(square));
    }
}

static double score(const View *view, int seat)
{
    const OthelloTable *table = view->public_part;

    return table->over ? othello_score(table, seat) : squares_count(othello_discs(table, seat));
}

/* Outlined for the seat to move, and at the end for the winner. */
static void draw_plate(const Frame *frame, int seat, GString *out)
{
    const OthelloTable *table = frame->view.public_part;
    double discs = score(&frame->view, seat);
    bool outlined = table->over ? 2 * discs > SQUARE_COUNT : table->mover == seat;
    double x = seat == OTHELLO_BLACK ? LEFT : LEFT + SIDE - PLATE_WIDTH;

    svg_rect(out, x, 22, PLATE_WIDTH, 56, 12,
             outlined ? "fill='#41524c' stroke='" GOLD "' stroke-width='2.5'" : "fill='#34413d'");
    svg_group(out, x + 30, 50, 0, 0.6);
    svg_use(out, disc_ids[seat], 0, 0);
    svg_group_end(out);
    svg_text(out, x + 58, 57, (TextStyle){20, CHALK, .room = 162}, frame->viewpoint->names[seat]);
    svg_text(out, x + PLATE_WIDTH - 14, 61,
             (TextStyle){30, outlined && table->over ? GOLD : CHALK, ANCHOR_END, .bold = true},
             number_count(discs).text);
}

static void draw_mark(GString *out, const Mark *mark)
{
    double x = square_x(mark->action);
    double y = square_y(mark->action);
    MarkColours colours = mark_colours(mark->weight);

    svg_rect(out, x - 24, y - 16, 48, 32, 10, "fill='#0b3a28'");
    svg_rect(out, x - 24, y - 16, 48, 32, 10, colours.shade);
    svg_text(out, x, y + 6.5, (TextStyle){18, colours.ink, ANCHOR_MIDDLE, true, 44}, mark->text);
}

static void draw(const Frame *frame, const Marks *marks, GString *out)
{
    const OthelloTable *table = frame->view.public_part;
    int played = table->history_length;

    svg_use(out, "o-board", 0, 0);
    for (int seat = 0; seat < OTHELLO_SEATS; seat++) {
        draw_plate(frame, seat, out);
        for (Squares discs = othello_discs(table, seat); discs != 0;) {
            place(out, disc_ids[seat], squares_pop(&discs));
        }
    }
    if (played > 1 && table->history[played - 1] == OTHELLO_PASS) {
        played--;
    }
    place(out, "o-last", played > 0 ? table->history[played - 1] : NO_MOVE);
    place(out, "o-move", frame->move);
    for (Squares moves = table->moves; moves != 0;) {
        int square = squares_pop(&moves);
        const Mark *mark = marks_find(marks, square);

        if (mark != NULL) {
            draw_mark(out, mark);
        } else {
            place(out, "o-legal", square);
        }
    }
}

static void write_controls(const Frame *frame, Controls *controls)
{
    for (int i = 0; frame->choice != NULL && i < frame->choice->legal_count; i++) {
        int square = frame->choice->legal[i];
        g_autofree char *attributes =
            g_strdup_printf("data-move='%d' data-key='%s' aria-label='%s'", square,
                            square_name(square), square_name(square));

        svg_rect(controls->targets, square_x(square) - SQUARE / 2.0,
                 square_y(square) - SQUARE / 2.0, SQUARE, SQUARE, 6, attributes);
    }
}

static int move_number(const View *view)
{
    return othello_move_number(view->public_part);
}

const Picture othello_picture = {
    .width = WIDTH,
    .height = HEIGHT,
    .seat_names = (const char *const[]){"black", "white", NULL},
    .define = define,
    .draw = draw,
    .write_controls = write_controls,
    .move_number = move_number,
    .score = score,
    .lead_figure = "final_lead",
};

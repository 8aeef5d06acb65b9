/* The picture of a game that has none of its own: the fields of its Wording, and then the moves. */
#include "games/picture.h"

#include "draw/svg.h"
#include "games/wording.h"

enum { WIDTH = 560, HEIGHT = 420, MARGIN = 20, LARGEST_TEXT = 18 };
static const double line_spacing = 1.5;

static void define_nothing(G_GNUC_UNUSED GString *out)
{
}

static void write_moves(const Frame *frame, const Marks *marks, const Phrases *phrases,
                        GString *text)
{
    const Wording *wording = frame->game->wording;
    Action moves[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, frame->choice, moves);

    g_string_append_printf(text, "\n%s:", frame->viewpoint->names[frame->choice->view.seat]);
    for (int i = 0; i < count; i++) {
        const Mark *mark = marks_find(marks, moves[i]);
        char name[MOVE_NAME_SIZE];

        wording->name_move(frame->choice, moves[i], phrases, name);
        g_string_append_printf(text, "\n%s %s  %s", moves[i] == frame->move ? "●" : "○", name,
                               mark != NULL ? mark->text : "");
    }
}

static void draw(const Frame *frame, const Marks *marks, GString *out)
{
    const Wording *wording = frame->game->wording;
    const Phrases phrases = wording_phrases(wording, frame->viewpoint->language);
    const Choice seen = {.view = frame->view};
    g_autoptr(GString) text = g_string_new(NULL);

    for (const Field *field = wording->fields; field->name != NULL; field++) {
        g_string_append_printf(text, "%s: ", field->name);
        field->write(&seen, &phrases, text);
        g_string_append_c(text, '\n');
    }
    if (frame->choice != NULL) {
        write_moves(frame, marks, &phrases, text);
    }

    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    double step = MIN(LARGEST_TEXT * line_spacing,
                      (HEIGHT - 2.0 * MARGIN) / (double)MAX(g_strv_length(lines), 1));
    const TextStyle style = {step / line_spacing, "#222", .room = WIDTH - 2 * MARGIN};

    svg_rect(out, 0, 0, WIDTH, HEIGHT, 0, "fill='#fafaf7'");
    svg_text(out, WIDTH - MARGIN, HEIGHT - MARGIN / 2.0, (TextStyle){12, "#666", ANCHOR_END},
             frame->viewpoint->names[frame->view.seat]);
    for (int i = 0; lines[i] != NULL; i++) {
        svg_text(out, MARGIN, MARGIN + (i + 1) * step, style, lines[i]);
    }
}

static const Picture text_picture = {
    .width = WIDTH,
    .height = HEIGHT,
    .seat_names = (const char *const[]){"first", "second", "third", "fourth", NULL},
    .define = define_nothing,
    .draw = draw,
};

const Picture *picture_of(const Game *game)
{
    return game->picture != NULL ? game->picture : &text_picture;
}

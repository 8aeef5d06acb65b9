#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "base/names.h"
#include "cli/command.h"
#include "draw/image.h"
#include "report/probe/report.h"
#include "report/replay/commentary.h"

typedef struct {
    char *game, *position, *turn, *seat, *format, *language, *marks, *out;
    gboolean reveal;
} Flags;

static void flags_clear(Flags *flags)
{
    g_free(flags->game);
    g_free(flags->position);
    g_free(flags->turn);
    g_free(flags->seat);
    g_free(flags->format);
    g_free(flags->language);
    g_free(flags->marks);
    g_free(flags->out);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

typedef enum { MARKS_STORED, MARKS_SCORES, MARKS_NONE } Marking;

static const char *const markings[] = {"stored", "scores", "none", NULL};

typedef struct {
    const Commentary *commentary;
    const char *label; /* of the one frame wanted, or NULL for all */
    const char *out;
    ImageFormat format;
    Marking marking;
    int written;
    ImageQueue *images;
} Drawing;

/* Files sort in the order of play: 0057.svg, 0057_1.svg, 0058.svg, end.svg. */
static char *frame_path(const Drawing *drawing, const Frame *frame)
{
    char *rest;
    long turn = strtol(frame->seen_label, &rest, 10);
    g_autofree char *name = turn > 0 ? g_strdup_printf("%04ld%s", turn, rest) : g_strdup(rest);

    return g_strdup_printf("%s/%s.%s", drawing->out, g_strdelimit(name, ".", '_'),
                           image_formats[drawing->format]);
}

/* A turn that is secret from the seat has no frame, so the next one stands for it. */
static bool is_wanted(const Drawing *drawing, const Frame *frame)
{
    gint64 turn;

    if (drawing->label == NULL || name_equal(drawing->label, frame->label)) {
        return true;
    }
    return drawing->written == 0 &&
           g_ascii_string_to_signed(drawing->label, 10, 1, G_MAXINT, &turn, NULL) &&
           (frame->turn > turn || (frame->turn == turn && frame->event != NULL));
}

static void write_frame(const Frame *frame, void *context)
{
    Drawing *drawing = context;
    Marks marks;

    if (!is_wanted(drawing, frame)) {
        return;
    }
    (drawing->marking == MARKS_SCORES ? commentary_judge : commentary_mark)(drawing->commentary,
                                                                            frame, &marks);

    g_autofree char *svg = picture_still(frame, drawing->marking == MARKS_NONE ? NULL : &marks);
    g_autofree char *path =
        drawing->label != NULL ? g_strdup(drawing->out) : frame_path(drawing, frame);
    image_queue_add(drawing->images, svg, path);
    drawing->written++;
}

/* A number as in the run file, the seat's name in the game, or the name of the one who sits there.
 */
static int read_seat(const Commentary *commentary, const char *text, GError **error)
{
    const Game *game = commentary->game->record.game;
    int seats = game->simulator->seats;
    g_autoptr(GString) choices = g_string_new(NULL);
    int taken = 0;
    int found = -1;

    for (int seat = 0; seat < seats; seat++) {
        const char *name = picture_of(game)->seat_names[seat];

        if (name_equal(text, (char[]){'0' + seat, '\0'}) || name_equal(text, name)) {
            return seat;
        }
        if (name_equal(text, commentary->names[seat])) {
            found = seat;
            taken++;
        }
        g_string_append_printf(choices, "%s%d or %s (%s)", seat > 0 ? ", " : "", seat, name,
                               commentary->names[seat]);
    }
    if (taken != 1) {
        fail_input(error, "--seat: \"%s\" names %s; the seats are %s", text,
                   taken == 0 ? "no seat" : "several seats", choices->str);
        return -1;
    }
    return found;
}

static bool has_extension(const char *path, ImageFormat format)
{
    const char *dot = path != NULL ? strrchr(path, '.') : NULL;

    return dot != NULL && name_equal(dot + 1, image_formats[format]);
}

/* One picture may only replace a picture, so that a slip of --out cannot cost a run file. */
static bool choose_output(const Flags *flags, Drawing *drawing, GError **error)
{
    const char *implied = has_extension(flags->out, IMAGE_PNG) ? image_formats[IMAGE_PNG] : NULL;
    int format;

    if (!command_read_choice("format", flags->format != NULL ? flags->format : implied,
                             image_formats, &format, error)) {
        return false;
    }
    drawing->format = (ImageFormat)format;
    if (drawing->label == NULL) {
        return flags->out == NULL ? fail_input(error, "--turn all needs a folder: add --out DIR")
                                  : g_mkdir_with_parents(flags->out, 0777) == 0 ||
                                        fail_input(error, "%s: %s", flags->out, g_strerror(errno));
    }
    if (flags->out == NULL) {
        return format == IMAGE_SVG || !isatty(STDOUT_FILENO) ||
               fail_input(error, "a PNG is not for a terminal: add --out FILE.png");
    }
    return has_extension(flags->out, drawing->format) ||
           fail_input(error, "--out must name a .%s file, not %s", image_formats[format],
                      flags->out);
}

static bool draw_game(const Commentary *commentary, const Flags *flags, GError **error)
{
    const Record *record = &commentary->game->record;
    const char *turn = flags->turn != NULL ? flags->turn : "end";
    Drawing drawing = {commentary, name_equal(turn, "all") ? NULL : turn, .out = flags->out};
    int seat = flags->seat != NULL ? read_seat(commentary, flags->seat, error) : 0;
    int marking;

    if (seat < 0 || !command_read_choice("marks", flags->marks, markings, &marking, error) ||
        !choose_output(flags, &drawing, error)) {
        return false;
    }
    if (marking == MARKS_SCORES && record->game->judge == NULL) {
        return fail_input(error, "--marks scores needs a judge, and %s has none",
                          record->game->name);
    }
    drawing.marking = (Marking)marking;

    const Viewpoint viewpoint = commentary_viewpoint(
        commentary, seat, flags->seat == NULL || flags->reveal ? REVEAL_HANDS : REVEAL_NONE);
    drawing.images = image_queue_new(drawing.format);

    bool drawn = picture_each_frame(record, &viewpoint, write_frame, &drawing, error);
    if (!image_queue_finish(drawing.images, drawn ? error : NULL) || !drawn) {
        return false;
    }
    if (drawing.label == NULL) {
        command_notice("wrote %d pictures to %s", drawing.written, drawing.out);
    }
    return drawing.written > 0 ||
           fail_input(error, "game %lld has no turn \"%s\"; it has 1 to %zu, end and all",
                      (long long)commentary->id, turn, record->action_count);
}

static bool draw_position(const Store *store, const Flags *flags, Language language, GError **error)
{
    static const PictureMarks marks[] = {[MARKS_STORED] = PICTURE_MARKS_CHOSEN,
                                         [MARKS_SCORES] = PICTURE_MARKS_ALL,
                                         [MARKS_NONE] = PICTURE_MARKS_NONE};
    Drawing drawing = {.label = "", .out = flags->out};
    int position = 0;
    int marking;

    if (flags->position == NULL || flags->game || flags->turn || flags->seat || flags->reveal) {
        return fail_input(error,
                          "%s holds a probe, which has no games; name a position, such as "
                          "--position 1, without --game, --turn, --seat or --reveal",
                          store->path);
    }
    if (!command_read_number("--position", flags->position, store_experiment(store)->games,
                             &position, error) ||
        !command_read_choice("marks", flags->marks, markings, &marking, error) ||
        !choose_output(flags, &drawing, error)) {
        return false;
    }

    g_autoptr(Answers) answers = answers_read(store, error);
    g_autofree char *svg =
        answers != NULL ? probe_position_picture(answers, position - 1, marks[marking], language)
                        : NULL;
    return svg != NULL && image_write(svg, drawing.format, flags->out, error);
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(Flags) flags = {0};
    const GOptionEntry entries[] = {
        {"game", 0, 0, G_OPTION_ARG_STRING, &flags.game, "the game, from 1", "G"},
        {"position", 0, 0, G_OPTION_ARG_STRING, &flags.position, "the position of a probe, from 1",
         "N"},
        {"turn", 0, 0, G_OPTION_ARG_STRING, &flags.turn,
         "a turn from 1, T.1 for the result of the hand that turn T ends, end (default) or all",
         "T"},
        {"seat", 0, 0, G_OPTION_ARG_STRING, &flags.seat,
         "show what one seat sees: its number from 0, wind, colour or player", "S"},
        {"reveal", 0, 0, G_OPTION_ARG_NONE, &flags.reveal, "with --seat, show the other hands too",
         NULL},
        {"marks", 0, 0, G_OPTION_ARG_STRING, &flags.marks,
         "figures to draw on the moves: stored (default; probabilities or grades), scores (by the "
         "judge) or none",
         "KIND"},
        LANGUAGE_FLAG_ENTRY(flags.language),
        {"format", 0, 0, G_OPTION_ARG_STRING, &flags.format, "svg (default) or png", "FORMAT"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &flags.out,
         "a file in place of standard output; a folder for --turn all", "PATH"},
        {0},
    };
    g_auto(GStrv) paths = command_parse(command, arguments, entries, 1, 1, error);
    g_autoptr(Store) store = paths != NULL ? store_open_any(paths[0], error) : NULL;
    int language;
    gint64 id;

    if (store == NULL ||
        !command_read_choice("language", flags.language, language_codes, &language, error)) {
        return false;
    }
    if (store_is_probe(store)) {
        return draw_position(store, &flags, (Language)language, error);
    }
    if (flags.game == NULL || flags.position != NULL ||
        !g_ascii_string_to_signed(flags.game, 10, 1, G_MAXINT64, &id, NULL)) {
        return fail_input(error, "name a game by its number, from 1, such as --game 1");
    }

    g_autoptr(Commentary) commentary = commentary_read(store, id, (Language)language, error);
    return commentary != NULL && draw_game(commentary, &flags, error);
}

const Command picture_command = {
    .name = "picture",
    .arguments = "RUN.db --game G | PROBE.db --position N",
    .summary = "Draw a turn of a game, or a probe's position, as SVG or PNG",
    .run = run,
};

#include "draw/figures.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "draw/plot.h"
#include "draw/writers.h"

enum {
    MARGIN = 24,
    CHART_WIDTH = 720,
    NARROWEST = 480,
    TABLE_PAGE = 4000,
    TITLE_SIZE = 17,
    NOTE_LINE = 18,
    CELL_LINE = 18,
    CELL_PADDING = 12,
    GUTTER = 24,
    WIDEST_CELL = 60, /* in characters */
};

/* What a figure shows between its title and its note. */
typedef struct {
    GString *drawing;
    double width, height;
} Body;

/* A cell's words, with each aside on a line of its own. The caller owns the result. */
static GPtrArray *cell_lines(const Cell *cell)
{
    if (!cell->has_aside) {
        return writer_wrap(cell->text, WIDEST_CELL);
    }

    g_auto(GStrv) pieces = cell_pieces(cell);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (char **piece = pieces; *piece != NULL; piece++) {
        g_ptr_array_add(lines, g_strdup(*piece));
    }
    return lines;
}

static double column_width(const GridColumn *column, int rows)
{
    double width = svg_text_width(column->label, PLOT_SMALL_TEXT);

    for (int row = 0; row < rows; row++) {
        g_autoptr(GPtrArray) lines = cell_lines(column_cell(column, row));

        for (guint i = 0; i < lines->len; i++) {
            width = fmax(width, svg_text_width(lines->pdata[i], PLOT_TEXT));
        }
    }
    return width;
}

/* Returns its height. */
static double draw_cell(GString *out, double x, double top, TextStyle style, const Cell *cell)
{
    g_autoptr(GPtrArray) lines = cell_lines(cell);

    for (guint i = 0; i < lines->len; i++) {
        double y = top + CELL_PADDING / 2.0 + i * CELL_LINE + 13.5;

        if (i > 0 && cell->has_aside) {
            plot_quiet_text(out, x, y - 1, (TextStyle){11, .anchor = style.anchor},
                            lines->pdata[i]);
        } else {
            svg_text(out, x, y, style, lines->pdata[i]);
        }
    }
    return lines->len * CELL_LINE + CELL_PADDING;
}

/* Draws rows from `first` on until the page is full, and returns the first one that is left. */
static int draw_grid(const Grid *grid, int first, Body *body)
{
    g_autoptr(GPtrArray) columns = grid_filled_columns(grid);
    g_autofree double *anchors = g_new0(double, columns->len);
    g_autofree TextStyle *styles = g_new0(TextStyle, columns->len);

    body->width = -GUTTER;
    for (int i = 0; i < (int)columns->len; i++) {
        const GridColumn *column = columns->pdata[i];
        double left = body->width + GUTTER;
        Anchor anchor = column_is_numeric(column) ? ANCHOR_END : ANCHOR_START;

        body->width = left + column_width(column, grid->rows) * (i == 0 ? SVG_BOLD_WIDENING : 1);
        anchors[i] = anchor == ANCHOR_END ? body->width : left;
        styles[i] = (TextStyle){PLOT_TEXT, .anchor = anchor, .bold = i == 0};
        plot_quiet_text(body->drawing, anchors[i], 16,
                        (TextStyle){PLOT_SMALL_TEXT, .anchor = anchor}, column->label);
    }
    body->height = 26;
    for (int row = first; row < grid->rows; row++) {
        bool continues = row > first && grid_row_continues(grid, row);
        double top = body->height;

        if (top > (continues ? 2 : 1) * TABLE_PAGE) {
            return row;
        }
        if (!continues) {
            svg_line(body->drawing, 0, top, body->width, top,
                     row == first ? "stroke='currentColor'" : PLOT_GRID);
        }
        for (guint i = continues; i < columns->len; i++) {
            body->height =
                fmax(body->height, top + draw_cell(body->drawing, anchors[i], top, styles[i],
                                                   column_cell(columns->pdata[i], row)));
        }
    }
    return grid->rows;
}

/* What lets a figure stand alone. */
typedef struct {
    const char *title;
    const char *subject; /* above the body; may be NULL */
    const char *note;    /* below it; may be NULL */
    const char *source;  /* the document's title */
} Caption;

/* Returns the last line's baseline. */
static double draw_lines(GString *out, double y, double width, const char *text)
{
    g_autoptr(GPtrArray) lines = plot_wrap(text, PLOT_SMALL_TEXT, width * 0.96);

    for (guint i = 0; i < lines->len; i++) {
        y += NOTE_LINE;
        plot_quiet_text(out, 0, y, (TextStyle){PLOT_SMALL_TEXT, .room = width}, lines->pdata[i]);
    }
    return y;
}

/* On white, so that it reads the same wherever it is placed. The caller owns the result. */
static char *frame(const Body *body, Caption caption)
{
    double width = ceil(fmax(body->width, NARROWEST));
    g_autoptr(GString) inside = g_string_new(NULL);
    GString *out = g_string_new(NULL);
    double y = TITLE_SIZE - 2;

    svg_text(inside, 0, y, (TextStyle){TITLE_SIZE, .bold = true, .room = width}, caption.title);
    y = draw_lines(inside, y + 2, width, caption.title != caption.source ? caption.source : NULL);
    y = draw_lines(inside, y, width, caption.subject) + 12;
    svg_group(inside, 0, y, 0, 1);
    g_string_append(inside, body->drawing->str);
    svg_group_end(inside);

    double height = ceil(draw_lines(inside, y + body->height, width, caption.note) + 2 * MARGIN);
    svg_open(out, width + 2 * MARGIN, height, caption.title);
    svg_rect(out, 0, 0, width + 2 * MARGIN, height, 8, "fill='#fff'");
    g_string_append(out, "<g color='#18231f' fill='#18231f'>\n");
    svg_group(out, MARGIN, MARGIN, 0, 1);
    g_string_append(out, inside->str);
    svg_group_end(out);
    svg_group_end(out);
    svg_close(out);
    return g_string_free(out, FALSE);
}

/* A picture is a whole file, as svg_open() begins it. */
static void draw_picture(const char *svg, Body *body)
{
    static const char size[] = "viewBox='0 0 ";
    char *rest;

    body->width = g_ascii_strtod(strstr(svg, size) + strlen(size), &rest);
    body->height = g_ascii_strtod(rest, NULL);
    g_string_append(body->drawing, svg);
}

typedef struct {
    const Document *document;
    GPtrArray *parts;
    const char *folder;
    ImageFormat format;
    ImageQueue *images;
    GHashTable *taken; /* file names */

    /* The latest of each; NULL where there is none. */
    const DocumentPart *heading, *subject;
} Export;

/* A name that comes again gets a number. The caller owns the result. */
static char *file_name(const Export *export, const DocumentPart *part)
{
    const char *subject = export->subject != NULL ? export->subject->key : part->key;
    g_autofree char *key = g_str_has_prefix(part->key, subject)
                               ? g_strdup(part->key)
                               : g_strjoin("-", subject, part->key, NULL);
    const char *kind = part->kind == PART_GRID    ? "table"
                       : part->kind == PART_CHART ? "chart"
                                                  : "picture";
    const char *extension = image_formats[export->format];
    char *name = g_strdup_printf(
        "%s-%s.%s", g_strcanon(key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-'), kind, extension);

    for (int number = 2; !g_hash_table_add(export->taken, g_strdup(name)); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%s-%d.%s", key, kind, number, extension);
    }
    return name;
}

static bool is_break(const DocumentPart *part)
{
    return part->kind == PART_HEADING || (part->kind == PART_PARAGRAPH && part->key != NULL);
}

/* The paragraphs of a table's section, which explain it; a subject's are those before the section's
 * first subject. The caller owns the result. */
static char *gather_notes(const Export *export)
{
    GString *text = g_string_new(NULL);
    guint next = 0;

    if (g_ptr_array_find(export->parts, export->heading, &next)) {
        next++;
    }
    for (; next < export->parts->len && !is_break(export->parts->pdata[next]); next++) {
        const DocumentPart *part = export->parts->pdata[next];

        if (part->kind == PART_PARAGRAPH) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", part->text);
        }
    }
    return g_string_free(text, FALSE);
}

/* A long table takes several files. */
static void write_figure(const Export *export, const DocumentPart *part)
{
    g_autofree char *notes = gather_notes(export);
    const char *source = export->document->title;
    Caption caption = {export->heading != NULL ? export->heading->text : source,
                       export->subject != NULL ? export->subject->text : NULL, notes, source};
    int row = 0;

    do {
        g_autoptr(GString) drawing = g_string_new(NULL);
        Body body = {drawing, CHART_WIDTH, 0};

        if (part->kind == PART_GRID) {
            row = draw_grid(&part->grid, row, &body);
        } else if (part->kind == PART_PICTURE) {
            draw_picture(part->exhibit, &body);
            caption.note = part->text;
        } else {
            body.height = plot_chart(part->chart, body.width, drawing);
            caption.title = part->chart->spec.title;
            caption.note = part->chart->spec.note;
        }

        g_autofree char *svg = frame(&body, caption);
        g_autofree char *name = file_name(export, part);
        g_autofree char *path = g_build_filename(export->folder, name, NULL);
        image_queue_add(export->images, svg, path);
    } while (row < part->grid.rows);
}

bool figures_write(const Document *document, const char *folder, ImageFormat format, GError **error)
{
    g_autoptr(GPtrArray) parts = document_illustrated_parts(document);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return fail_with(error, MAGURE_ERROR_FAILED, "%s: %s", folder, g_strerror(errno));
    }

    Export export = {document, parts, folder, format, image_queue_new(format), taken};
    for (guint i = 0; i < parts->len; i++) {
        const DocumentPart *part = parts->pdata[i];

        if (part->kind == PART_HEADING) {
            export.heading = part;
            export.subject = NULL;
        } else if (is_break(part)) {
            export.subject = part;
        } else if (part->kind != PART_PARAGRAPH && part->kind != PART_ITEM) {
            write_figure(&export, part);
        }
    }
    return image_queue_finish(export.images, error);
}

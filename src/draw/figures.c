#include "draw/figures.h"

#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "draw/plot.h"
#include "draw/writers.h"

enum {
    MARGIN = 24,
    CHART_WIDTH = 720,
    NARROWEST = 320,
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

/* A cell's words, with an interval on a line of its own. The caller owns the result. */
static GPtrArray *cell_lines(const Cell *cell)
{
    g_autofree char *text = writer_plain_line(cell->text);
    char *interval = cell_interval_start(cell, text);

    if (interval == NULL) {
        return writer_wrap(text, WIDEST_CELL);
    }

    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(lines, g_strndup(text, interval - text));
    g_ptr_array_add(lines, g_strdup(interval + 1));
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

        if (i > 0 && !isnan(cell->low)) {
            plot_quiet_text(out, x, y - 1, (TextStyle){11, .anchor = style.anchor},
                            lines->pdata[i]);
        } else {
            svg_text(out, x, y, style, lines->pdata[i]);
        }
    }
    return lines->len * CELL_LINE + CELL_PADDING;
}

static void draw_grid(const Grid *grid, Body *body)
{
    g_autoptr(GPtrArray) columns = grid_filled_columns(grid);
    g_autofree double *anchors = g_new0(double, columns->len);
    g_autofree TextStyle *styles = g_new0(TextStyle, columns->len);

    body->width = -GUTTER;
    for (int i = 0; i < (int)columns->len; i++) {
        const GridColumn *column = columns->pdata[i];
        double left = body->width + GUTTER;
        Anchor anchor = column_is_numeric(column) ? ANCHOR_END : ANCHOR_START;

        body->width = left + column_width(column, grid->rows);
        anchors[i] = anchor == ANCHOR_END ? body->width : left;
        styles[i] = (TextStyle){PLOT_TEXT, .anchor = anchor, .bold = i == 0};
        plot_quiet_text(body->drawing, anchors[i], 16,
                        (TextStyle){PLOT_SMALL_TEXT, .anchor = anchor}, column->label);
    }
    body->height = 26;
    for (int row = 0; row < grid->rows; row++) {
        bool continues = grid_row_continues(grid, row);
        double top = body->height;

        if (!continues) {
            svg_line(body->drawing, 0, top, body->width, top,
                     row == 0 ? "stroke='currentColor'" : PLOT_GRID);
        }
        for (guint i = continues; i < columns->len; i++) {
            body->height =
                fmax(body->height, top + draw_cell(body->drawing, anchors[i], top, styles[i],
                                                   column_cell(columns->pdata[i], row)));
        }
    }
}

/* On white, so that it reads the same wherever it is placed. The caller owns the result. */
static char *frame(const Body *body, const char *title, const char *note)
{
    double width = ceil(fmax(body->width, NARROWEST));
    double top = MARGIN + TITLE_SIZE + 12;
    g_autoptr(GPtrArray) lines = writer_wrap(note, (int)(width / (PLOT_SMALL_TEXT * 0.53)));
    double height = ceil(top + body->height + lines->len * NOTE_LINE + MARGIN);
    GString *out = g_string_new(NULL);

    svg_open(out, width + 2 * MARGIN, height, title);
    svg_rect(out, 0, 0, width + 2 * MARGIN, height, 8, "fill='#fff'");
    g_string_append(out, "<g color='#18231f' fill='#18231f'>\n");
    svg_text(out, MARGIN, MARGIN + TITLE_SIZE - 2,
             (TextStyle){TITLE_SIZE, .bold = true, .room = width}, title);
    svg_group(out, MARGIN, top, 0, 1);
    g_string_append(out, body->drawing->str);
    for (guint i = 0; i < lines->len; i++) {
        plot_quiet_text(out, 0, body->height + (i + 1) * NOTE_LINE,
                        (TextStyle){.size = PLOT_SMALL_TEXT}, lines->pdata[i]);
    }
    svg_group_end(out);
    svg_group_end(out);
    svg_close(out);
    return g_string_free(out, FALSE);
}

static char *draw_figure(const DocumentPart *part, const char *heading)
{
    g_autoptr(GString) drawing = g_string_new(NULL);
    Body body = {drawing, CHART_WIDTH, 0};

    if (part->kind == PART_PICTURE) {
        return g_strdup(part->exhibit);
    }
    if (part->kind == PART_GRID) {
        draw_grid(&part->grid, &body);
        return frame(&body, heading, NULL);
    }
    body.height = plot_chart(part->chart, body.width, drawing);
    return frame(&body, part->chart->spec.title, part->chart->spec.note);
}

/* A key that comes again gets a number. The caller owns the result. */
static char *file_name(const DocumentPart *part, ImageFormat format, GHashTable *taken)
{
    g_autofree char *key =
        g_strcanon(g_strdup(part->key), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    const char *kind = part->kind == PART_GRID    ? "table"
                       : part->kind == PART_CHART ? "chart"
                                                  : "picture";
    char *name = g_strdup_printf("%s-%s.%s", key, kind, image_formats[format]);

    for (int number = 2; !g_hash_table_add(taken, g_strdup(name)); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%s-%d.%s", key, kind, number, image_formats[format]);
    }
    return name;
}

bool figures_write(const Document *document, const char *folder, ImageFormat format, GError **error)
{
    g_autoptr(GPtrArray) parts = document_illustrated_parts(document);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *heading = document->title;

    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return fail_with(error, MAGURE_ERROR_FAILED, "%s: %s", folder, g_strerror(errno));
    }
    for (guint i = 0; i < parts->len; i++) {
        const DocumentPart *part = parts->pdata[i];

        if (part->kind == PART_HEADING) {
            heading = part->text;
        } else if (part->kind != PART_PARAGRAPH && part->kind != PART_ITEM) {
            g_autofree char *svg = draw_figure(part, heading);
            g_autofree char *name = file_name(part, format, taken);
            g_autofree char *path = g_build_filename(folder, name, NULL);

            if (!image_write(svg, format, path, error)) {
                return false;
            }
        }
    }
    return true;
}

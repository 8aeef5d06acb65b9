/* Charts with a name at the left of each row: intervals, bars and stacks. */
#include <math.h>

#include "draw/plot.h"

enum { LANE = 20, ROW_PADDING = 12, GAP = 12, NAME_LINE = 18 };

typedef struct {
    const Chart *chart;
    double width;
    double names_width; /* 0 if the names do not fit beside their rows, and stand above them */
    Scale scale;
    GString *out;
} Rows;

typedef struct {
    const Datum *data;
    int count;
    double top;
} Row;

static char *note_of(const Chart *chart, const Datum *datum)
{
    return g_strdup(datum->note != NULL ? datum->note
                                        : number_text(datum->value, chart->spec.value.style).text);
}

static Rows lay_out(const Chart *chart, double width, GString *out)
{
    double names = 0;
    double notes = 0;

    for (guint i = 0; i < chart->data->len; i++) {
        const Datum *datum = &g_array_index(chart->data, Datum, i);
        g_autofree char *note = note_of(chart, datum);

        names = fmax(names, svg_text_width(datum->label, PLOT_TEXT) + GAP);
        notes = fmax(notes, svg_text_width(note, PLOT_TEXT) + GAP);
    }
    names = names > width * 0.38 ? 0 : names;
    notes = chart->spec.kind == CHART_STACKS ? 0 : fmin(notes, width * 0.35);

    double left = chart->spec.kind == CHART_STACKS ? names : fmax(names, GAP);
    return (Rows){chart, width, names,
                  scale_new(&chart->spec.value, chart_extent(chart), left, width - notes, 56), out};
}

static void draw_span(const Rows *rows, Span span, double top, double height, const char *paint)
{
    double from = scale_clamp(&rows->scale, span.low);
    double to = scale_clamp(&rows->scale, span.high);

    svg_rect(rows->out, fmin(from, to), top, fabs(to - from), height, 3, paint);
}

static void draw_lane(const Rows *rows, const Datum *datum, double y)
{
    const Scale *scale = &rows->scale;
    g_autofree char *note = note_of(rows->chart, datum);
    TextStyle style = {PLOT_TEXT, .anchor = ANCHOR_END,
                       .room = rows->width - scale->to - GAP / 2.0};

    plot_open_ink(rows->chart, datum, rows->out);
    if (rows->chart->spec.kind == CHART_BARS) {
        draw_span(rows, (Span){0, datum->value}, y - 8, 16, "stroke='none'");
    } else {
        if (span_exists(datum->interval)) {
            svg_line(rows->out, scale_clamp(scale, datum->interval.low), y,
                     scale_clamp(scale, datum->interval.high), y, "");
        }
        svg_circle(rows->out, scale_clamp(scale, datum->value), y, 4, "");
    }
    svg_group_end(rows->out);
    (datum->faint ? plot_quiet_text : svg_text)(rows->out, rows->width, y + 4.5, style, note);
}

static void draw_stack(const Rows *rows, const Row *row)
{
    double sum = 0;
    double x = rows->scale.from;

    for (int i = 0; i < row->count; i++) {
        sum += row->data[i].value;
    }
    for (int i = 0; sum > 0 && i < row->count; i++) {
        double share = row->data[i].value / sum;
        double width = share * (rows->width - rows->scale.from);
        NumberText text = number_text(share, (NumberStyle){.kind = NUMBER_PERCENT});
        g_autofree char *fill =
            g_strdup_printf("fill='%s'", plot_colour(rows->chart, row->data[i].series));

        if (share > 0) {
            svg_rect(rows->out, x, row->top + 3, fmax(width - 2, 0.5), LANE + 6, 3, fill);
        }
        if (width > svg_text_width(text.text, PLOT_SMALL_TEXT) + 4) {
            svg_text(rows->out, x + width / 2 - 1, row->top + LANE,
                     (TextStyle){PLOT_SMALL_TEXT, "#14211c", .anchor = ANCHOR_MIDDLE}, text.text);
        }
        x += width;
    }
}

/* Over the whole width, on as many lines as it takes. Returns the last one's baseline. */
static double draw_name_above(const Rows *rows, double y, bool bold, const char *text)
{
    g_autoptr(GPtrArray) lines = plot_wrap(text, PLOT_TEXT, rows->width);

    for (guint i = 0; i < lines->len; i++) {
        y += NAME_LINE;
        svg_text(rows->out, 0, y, (TextStyle){PLOT_TEXT, .bold = bold, .room = rows->width},
                 lines->pdata[i]);
    }
    return y;
}

/* Returns where it ends. */
static double draw_row(const Rows *rows, Row row)
{
    bool stack = rows->chart->spec.kind == CHART_STACKS;
    double height = (stack ? 1 : row.count) * LANE + ROW_PADDING;

    if (rows->names_width == 0) {
        row.top = draw_name_above(rows, row.top, false, row.data->label);
    } else {
        svg_text(rows->out, 0, row.top + height / 2 + 4.5, (TextStyle){.size = PLOT_TEXT},
                 row.data->label);
    }
    if (span_exists(row.data->band)) {
        draw_span(rows, row.data->band, row.top + 3, height - 6, PLOT_BAND);
    }
    if (stack) {
        draw_stack(rows, &row);
    }
    for (int i = 0; !stack && i < row.count; i++) {
        draw_lane(rows, &row.data[i], row.top + ROW_PADDING / 2.0 + (i + 0.5) * LANE);
    }
    return row.top + height;
}

static bool share_row(const Datum *a, const Datum *b)
{
    return g_strcmp0(a->label, b->label) == 0 && g_strcmp0(a->group, b->group) == 0;
}

static double draw_rows(const Rows *rows, double y)
{
    const Datum *data = &g_array_index(rows->chart->data, Datum, 0);
    int count = (int)rows->chart->data->len;

    for (int first = 0, next = 1; first < count; first = next++) {
        const char *group = data[first].group;

        while (next < count && share_row(&data[first], &data[next])) {
            next++;
        }
        if (group != NULL && (first == 0 || g_strcmp0(group, data[first - 1].group) != 0)) {
            y = draw_name_above(rows, y + 3, true, group) + 5;
        }
        y = draw_row(rows, (Row){&data[first], next - first, y});
    }
    return y;
}

double plot_rows(const Chart *chart, double width, double top, GString *out)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    Rows rows = lay_out(chart, width, marks);
    double bottom = draw_rows(&rows, top);
    double end = bottom;

    if (chart->spec.kind != CHART_STACKS) {
        end = scale_draw_across(&rows.scale, top, bottom, out);
    }
    if (chart->spec.guide_label != NULL) {
        double x = scale_clamp(&rows.scale, chart->spec.guide);

        svg_line(out, x, top, x, bottom, PLOT_GUIDE);
    }
    g_string_append(out, marks->str);
    return end;
}

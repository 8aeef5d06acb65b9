/* Charts with two axes: lines, points and calibration. */
#include <math.h>

#include "draw/plot.h"

enum { RIGHT_MARGIN = 18, LABEL_LINE = 22 };

typedef struct {
    const Chart *chart;
    Scale x, y;
    GString *out;
} Plane;

static const Datum *datum_at(const Plane *plane, guint index)
{
    return &g_array_index(plane->chart->data, Datum, index);
}

static Plane lay_out(const Chart *chart, double width, double top, GString *out)
{
    double height = CLAMP(width * 0.42, 210, 300);
    Plane plane = {chart, .out = out};
    Span across = span_empty();
    double left = 0;

    plane.y = scale_new(&chart->spec.value, chart_extent(chart), top + height, top, 36);
    for (int i = 0; i < plane.y.tick_count; i++) {
        left = fmax(left, svg_text_width(number_text(plane.y.ticks[i], plane.y.tick_style).text,
                                         PLOT_SMALL_TEXT));
    }
    for (guint i = 0; i < chart->data->len; i++) {
        if (datum_at(&plane, i)->x != 0 || !chart->spec.x.with_zero) {
            across = span_stretch(across, datum_at(&plane, i)->x);
        }
    }
    plane.x = scale_new(&chart->spec.x, across, left + 12, width - RIGHT_MARGIN, 60);
    return plane;
}

static void draw_levels(const Plane *plane)
{
    for (int i = 0; i < plane->y.tick_count; i++) {
        double y = scale_place(&plane->y, plane->y.ticks[i]);

        svg_line(plane->out, plane->x.from, y, plane->x.to, y, PLOT_GRID);
        plot_quiet_text(plane->out, plane->x.from - 10, y + 4,
                        (TextStyle){PLOT_SMALL_TEXT, .anchor = ANCHOR_END},
                        number_text(plane->y.ticks[i], plane->y.tick_style).text);
    }
}

static void draw_guide(const Plane *plane)
{
    const ChartSpec *spec = &plane->chart->spec;
    Span across = plane->x.range;
    Span up = {spec->guide, spec->guide};

    if (spec->kind == CHART_CALIBRATION) {
        across = up =
            (Span){fmax(across.low, plane->y.range.low), fmin(across.high, plane->y.range.high)};
    }
    svg_line(plane->out, scale_place(&plane->x, across.low), scale_clamp(&plane->y, up.low),
             scale_place(&plane->x, across.high), scale_clamp(&plane->y, up.high), PLOT_GUIDE);
}

static SvgPoint place(const Plane *plane, double x, double value)
{
    return (SvgPoint){scale_clamp(&plane->x, x), scale_clamp(&plane->y, value)};
}

static void draw_area(const Plane *plane, int series, bool band)
{
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(SvgPoint));

    for (guint i = 0; i < plane->chart->data->len; i++) {
        const Datum *datum = datum_at(plane, i);
        Span span = band ? datum->band : datum->interval;

        if (datum->series == series && span_exists(span)) {
            SvgPoint ends[] = {place(plane, datum->x, span.low), place(plane, datum->x, span.high)};

            g_array_insert_vals(outline, outline->len / 2, ends, 2);
        }
    }
    svg_polyline(plane->out, outline, band ? PLOT_BAND : "stroke='none' fill-opacity='.18'");
}

static void draw_series(const Plane *plane, const Datum *first)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SvgPoint));
    bool with_area = plane->chart->spec.kind == CHART_LINES;
    SvgPoint point = {0, 0};

    for (guint i = 0; i < plane->chart->data->len; i++) {
        if (datum_at(plane, i)->series == first->series) {
            point = place(plane, datum_at(plane, i)->x, datum_at(plane, i)->value);
            g_array_append_val(points, point);
        }
    }
    plot_open_ink(plane->chart, first, plane->out);
    if (with_area) {
        draw_area(plane, first->series, false);
        svg_circle(plane->out, point.x, point.y, 2.5, "");
    }
    svg_polyline(plane->out, points, "fill='none' stroke-width='2'");
    svg_group_end(plane->out);
}

static void draw_lines(const Plane *plane)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new(g_int_hash, g_int_equal);
    const Datum *furthest = datum_at(plane, 0);

    for (guint i = 1; i < plane->chart->data->len; i++) {
        furthest = datum_at(plane, i)->x > furthest->x ? datum_at(plane, i) : furthest;
    }
    draw_area(plane, furthest->series, true);
    for (guint i = 0; i < plane->chart->data->len; i++) {
        if (g_hash_table_add(drawn, (int *)&datum_at(plane, i)->series)) {
            draw_series(plane, datum_at(plane, i));
        }
    }
}

/* Higher on the page is better, whichever way the values run. Each datum must have its dot. */
static void draw_frontier(const Plane *plane, const NamedDot *dots, int count)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(SvgPoint));
    double level = INFINITY;

    for (;;) {
        const SvgPoint *next = NULL;

        for (int i = 0; i < count; i++) {
            const SvgPoint *dot = &dots[i].dot;

            if (dot->y < level && !datum_at(plane, i)->off_frontier &&
                (next == NULL || dot->x < next->x || (dot->x == next->x && dot->y < next->y))) {
                next = dot;
            }
        }
        if (isfinite(level)) {
            g_array_append_vals(steps, &(SvgPoint){next != NULL ? next->x : plane->x.to, level}, 1);
        }
        if (next == NULL) {
            break;
        }
        g_array_append_vals(steps, next, 1);
        level = next->y;
    }
    svg_polyline(plane->out, steps, PLOT_FRONTIER);
}

static void draw_dot(const Plane *plane, const Datum *datum, const NamedDot *named)
{
    SvgPoint dot = named->dot;

    plot_open_ink(plane->chart, datum, plane->out);
    if (plane->chart->spec.kind != CHART_LINES && span_exists(datum->interval)) {
        svg_line(plane->out, dot.x, scale_clamp(&plane->y, datum->interval.low), dot.x,
                 scale_clamp(&plane->y, datum->interval.high), "stroke-opacity='.45'");
    }
    if (named->width > 0) {
        SvgPoint tie = named_dot_tie(named);

        svg_line(plane->out, dot.x, dot.y, tie.x, tie.y, "stroke-width='1'");
    }
    svg_circle(plane->out, dot.x, dot.y, 4, "");
    svg_group_end(plane->out);
}

static void draw_dots(const Plane *plane, double width)
{
    const Chart *chart = plane->chart;
    bool numbered = plot_numbers_dots(chart, width);
    g_autoptr(GPtrArray) data = g_ptr_array_new();
    g_autofree NamedDot *dots = g_new0(NamedDot, chart->data->len);
    g_autofree NumberText *numbers = g_new0(NumberText, chart->data->len);
    double room = (plane->x.to - plane->x.from) / 2;

    for (guint i = 0; i < chart->data->len; i++) {
        const Datum *datum = datum_at(plane, i);
        NamedDot *named = &dots[data->len];

        if (chart->spec.kind != CHART_LINES || datum->label != NULL) {
            numbers[data->len] = number_count(i + 1);
            named->dot = place(plane, datum->x, datum->value);
            if (datum->label != NULL) {
                named->width =
                    fmin(svg_text_width(numbered ? numbers[data->len].text : datum->label,
                                        PLOT_TEXT * SVG_BOLD_WIDENING),
                         room);
            }
            g_ptr_array_add(data, (Datum *)datum);
        }
    }
    plot_place_names(dots, (int)data->len, (Span){plane->x.from, width},
                     (Span){plane->y.to, plane->y.from});
    if (chart->spec.frontier_label != NULL) {
        draw_frontier(plane, dots, (int)data->len);
    }
    for (guint i = 0; i < data->len; i++) {
        draw_dot(plane, data->pdata[i], &dots[i]);
    }
    for (guint i = 0; i < data->len; i++) {
        const Datum *datum = data->pdata[i];
        TextStyle style = {PLOT_TEXT, plot_colour(chart, datum->series), .bold = true,
                           .room = room};

        if (datum->label != NULL) {
            svg_text(plane->out, dots[i].name.x, dots[i].name.y + 4.5, style,
                     numbered ? numbers[i].text : datum->label);
        }
    }
}

double plot_plane(const Chart *chart, double width, double top, GString *out)
{
    if (chart->spec.value.label != NULL) {
        plot_quiet_text(out, 0, top + 12, (TextStyle){PLOT_SMALL_TEXT, .room = width},
                        chart->spec.value.label);
        top += LABEL_LINE;
    }

    Plane plane = lay_out(chart, width, top + 6, out);
    double bottom = scale_draw_across(&plane.x, plane.y.to, plane.y.from + 8, out);

    draw_levels(&plane);
    if (chart->spec.guide_label != NULL) {
        draw_guide(&plane);
    }
    if (chart->spec.kind != CHART_POINTS) {
        draw_lines(&plane);
    }
    draw_dots(&plane, width);
    return bottom;
}

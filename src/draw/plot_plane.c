/* Charts with two axes: lines, points and calibration. */
#include <math.h>

#include "draw/plot.h"

enum { RIGHT_MARGIN = 18, LABEL_LINE = 22, NAME_HEIGHT = 15, NAME_OFFSET = 9 };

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
        across = span_stretch(across, datum_at(&plane, i)->x);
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

typedef struct {
    Span across;
    double y;
} NameBox;

static bool is_taken(const GArray *boxes, NameBox box)
{
    for (guint i = 0; i < boxes->len; i++) {
        NameBox other = g_array_index(boxes, NameBox, i);

        if (fabs(other.y - box.y) < NAME_HEIGHT && other.across.low < box.across.high &&
            box.across.low < other.across.high) {
            return true;
        }
    }
    return false;
}

/* Beside its dot, toward the middle, on the nearest line that no other name has taken. */
static void draw_name(const Plane *plane, SvgPoint dot, const char *name, GArray *boxes)
{
    bool leftward = dot.x > (plane->x.from + plane->x.to) / 2;
    double room = (plane->x.to - plane->x.from) / 2;
    double width = fmin(svg_text_width(name, PLOT_TEXT), room);
    double x = dot.x + (leftward ? -NAME_OFFSET : NAME_OFFSET);
    NameBox box = {leftward ? (Span){x - width, x} : (Span){x, x + width}, dot.y};
    double inward = dot.y < (plane->y.from + plane->y.to) / 2 ? 1 : -1;

    while (is_taken(boxes, box)) {
        box.y += inward;
    }
    g_array_append_val(boxes, box);
    svg_text(plane->out, x, box.y + 4.5,
             (TextStyle){PLOT_TEXT, .anchor = leftward ? ANCHOR_END : ANCHOR_START, .room = room},
             name);
}

static void draw_dot(const Plane *plane, const Datum *datum, GArray *boxes)
{
    SvgPoint dot = place(plane, datum->x, datum->value);
    bool on_line = plane->chart->spec.kind == CHART_LINES;

    if (on_line && datum->label == NULL) {
        return;
    }
    plot_open_ink(plane->chart, datum, plane->out);
    if (!on_line && span_exists(datum->interval)) {
        svg_line(plane->out, dot.x, scale_clamp(&plane->y, datum->interval.low), dot.x,
                 scale_clamp(&plane->y, datum->interval.high), "stroke-opacity='.45'");
    }
    svg_circle(plane->out, dot.x, dot.y, 4, "");
    svg_group_end(plane->out);
    if (datum->label != NULL) {
        dot.y -= on_line ? NAME_OFFSET : 0;
        draw_name(plane, dot, datum->label, boxes);
    }
}

double plot_plane(const Chart *chart, double width, double top, GString *out)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(NameBox));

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
    for (guint i = 0; i < chart->data->len; i++) {
        draw_dot(&plane, datum_at(&plane, i), boxes);
    }
    return bottom;
}

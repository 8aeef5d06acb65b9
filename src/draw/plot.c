#include "draw/plot.h"

#include <math.h>

#include "base/terminal.h"
#include "draw/writers.h"

enum { LEGEND_LINE = 22, SWATCH = 12, LEGEND_GAP = 18 };

static Span span_join(Span span, Span other)
{
    return span_exists(other) ? span_stretch(span_stretch(span, other.low), other.high) : span;
}

Span chart_extent(const Chart *chart)
{
    const ChartSpec *spec = &chart->spec;
    Span extent = spec->kind == CHART_BARS ? (Span){0, 0} : span_empty();

    for (guint i = 0; i < chart->data->len; i++) {
        const Datum *datum = &g_array_index(chart->data, Datum, i);

        extent = span_stretch(extent, datum->value);
        extent = span_join(span_join(extent, datum->interval), datum->band);
    }
    return spec->guide_label != NULL ? span_stretch(extent, spec->guide) : extent;
}

const char *plot_colour(const Chart *chart, int series)
{
    static const char *const ranked[] = {"#4cb893", "#b0dfca", "#d3d6d2", "#f6d2a4", "#e98572"};
    int last = (int)G_N_ELEMENTS(ranked) - 1;

    if (chart->spec.kind == CHART_STACKS && series != SERIES_NEUTRAL) {
        double share = series / fmax(1, (double)chart->series->len - 1);

        return ranked[lround(fmin(share, 1) * last)];
    }
    return series_colour(series);
}

void plot_open_ink(const Chart *chart, const Datum *datum, GString *out)
{
    const char *colour = plot_colour(chart, datum->series);

    g_string_append_printf(out,
                           "<g fill='%s' stroke='%s' stroke-width='2.5' stroke-linecap='round'"
                           " stroke-linejoin='round'%s>\n",
                           colour, colour, datum->faint ? " opacity='.4'" : "");
}

void plot_quiet_text(GString *out, double x, double y, TextStyle style, const char *text)
{
    g_string_append(out, "<g fill-opacity='.68'>\n");
    svg_text(out, x, y, style, text);
    svg_group_end(out);
}

GPtrArray *plot_wrap(const char *text, double size, double room)
{
    g_autofree char *line = terminal_line(text);
    double share = fmin(1, room / fmax(svg_text_width(line, size), 1));

    return writer_wrap(line, MAX(1, (int)(terminal_width(line) * share)));
}

typedef struct {
    GString *out;
    double width;
    double x, bottom; /* of the next entry */
} Legend;

/* Writes an entry's words, and returns the top left corner of its swatch. */
static SvgPoint add_entry(Legend *legend, const char *text)
{
    double room = legend->width - SWATCH - 6;
    double width = SWATCH + 6 + fmin(svg_text_width(text, PLOT_SMALL_TEXT), room);
    g_autoptr(GPtrArray) lines = plot_wrap(text, PLOT_SMALL_TEXT, room);

    if (legend->bottom == 0 || legend->x + width > legend->width) {
        legend->x = 0;
        legend->bottom += LEGEND_LINE;
    }

    SvgPoint corner = {legend->x, legend->bottom - 18};
    for (guint i = 0; i < lines->len; i++) {
        legend->bottom += i > 0 ? PLOT_SMALL_TEXT + 3 : 0;
        svg_text(legend->out, corner.x + SWATCH + 6, legend->bottom - 8,
                 (TextStyle){PLOT_SMALL_TEXT, .room = room}, lines->pdata[i]);
    }
    legend->x += width + LEGEND_GAP;
    return corner;
}

/* These two leave out an entry without a text. */
static void add_swatch(Legend *legend, const char *text, const char *attributes)
{
    if (text != NULL) {
        SvgPoint at = add_entry(legend, text);

        svg_rect(legend->out, at.x, at.y, SWATCH, SWATCH, 3, attributes);
    }
}

static void add_line(Legend *legend, const char *text, const char *attributes)
{
    if (text != NULL) {
        SvgPoint at = add_entry(legend, text);

        svg_line(legend->out, at.x, at.y + 6, at.x + SWATCH, at.y + 6, attributes);
    }
}

static void add_series(Legend *legend, const Chart *chart, int series, const char *text)
{
    g_autofree char *fill = g_strdup_printf("fill='%s'", plot_colour(chart, series));

    add_swatch(legend, text, fill);
}

static double draw_legend(const Chart *chart, double width, GString *out)
{
    Legend legend = {out, width, 0, 0};
    bool numbered = plot_numbers_dots(chart, width);

    for (guint i = 0; i < chart->series->len; i++) {
        add_series(&legend, chart, (int)i, chart->series->pdata[i]);
    }
    for (guint i = 0; numbered && i < chart->data->len; i++) {
        const Datum *datum = &g_array_index(chart->data, Datum, i);
        g_autofree char *text = g_strdup_printf("%u: %s", i + 1, datum->label);

        add_series(&legend, chart, datum->series, text);
    }
    add_swatch(&legend, chart->spec.faint_label, "fill='currentColor' fill-opacity='.35'");
    add_swatch(&legend, chart->spec.solid_label, "fill='currentColor' fill-opacity='.8'");
    add_swatch(&legend, chart->spec.band_label, "fill='currentColor' fill-opacity='.16'");
    add_line(&legend, chart->spec.guide_label, PLOT_GUIDE);
    add_line(&legend, chart->spec.frontier_label, PLOT_FRONTIER);
    return legend.bottom + 6;
}

double plot_chart(const Chart *chart, double width, GString *out)
{
    g_string_append(out, "<g fill='currentColor'>\n");

    double top = draw_legend(chart, width, out);
    double bottom =
        (chart->spec.kind < CHART_LINES ? plot_rows : plot_plane)(chart, width, top, out);
    svg_group_end(out);
    return ceil(bottom);
}

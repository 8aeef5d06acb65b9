#include "draw/chart.h"

#include <math.h>

/* Mid-tones, which stand out on white and on black. */
const char *series_colour(int series)
{
    static const char *const distinct[CHART_COLOURS] = {"#169873", "#e08a1e", "#3d7fd9", "#d6527c",
                                                        "#8b68d4", "#8c9a26", "#21a8c4", "#a9714b",
                                                        "#d9422e", "#d07fd6", "#5f7486", "#6cc24a"};

    return series == SERIES_NEUTRAL ? "#87918d" : distinct[series % CHART_COLOURS];
}

static void keep(Chart *chart, const char **text)
{
    *text = *text != NULL ? g_string_chunk_insert_const(chart->texts, *text) : NULL;
}

Chart *chart_new(const ChartSpec *spec)
{
    Chart *chart = g_new(Chart, 1);

    *chart = (Chart){*spec, g_array_new(FALSE, FALSE, sizeof(Datum)), g_ptr_array_new(),
                     g_string_chunk_new(256)};
    keep(chart, &chart->spec.title);
    keep(chart, &chart->spec.note);
    keep(chart, &chart->spec.value.label);
    keep(chart, &chart->spec.x.label);
    keep(chart, &chart->spec.band_label);
    keep(chart, &chart->spec.guide_label);
    keep(chart, &chart->spec.faint_label);
    keep(chart, &chart->spec.solid_label);
    keep(chart, &chart->spec.frontier_label);
    return chart;
}

void chart_free(Chart *chart)
{
    g_array_unref(chart->data);
    g_ptr_array_unref(chart->series);
    g_string_chunk_free(chart->texts);
    g_free(chart);
}

static bool axis_shows(const Axis *axis, double value)
{
    return isfinite(value) && (value > 0 || !axis->logarithmic || (value == 0 && axis->with_zero));
}

static Span span_shown(const Axis *axis, Span span)
{
    return axis_shows(axis, span.low) && axis_shows(axis, span.high) ? span : (Span){0, 0};
}

void chart_add(Chart *chart, Datum datum)
{
    if (axis_shows(&chart->spec.value, datum.value) && axis_shows(&chart->spec.x, datum.x)) {
        keep(chart, &datum.label);
        keep(chart, &datum.group);
        keep(chart, &datum.note);
        datum.interval = span_shown(&chart->spec.value, datum.interval);
        datum.band = span_shown(&chart->spec.value, datum.band);
        g_array_append_val(chart->data, datum);
    }
}

void chart_name_series(Chart *chart, int series, const char *name)
{
    keep(chart, &name);
    g_ptr_array_set_size(chart->series, MAX((int)chart->series->len, series + 1));
    chart->series->pdata[series] = (char *)name;
}

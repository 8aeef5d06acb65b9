/* A chart as data, and its drawing. Strings are plain text and are copied in. */
#pragma once

#include <glib.h>

#include "draw/number.h"

typedef enum {
    /* Data stand in rows; neighbours with the same label share one. */
    CHART_INTERVALS, /* a dot with its interval, over its band */
    CHART_BARS,      /* from zero */
    CHART_STACKS,    /* shares of the row's sum; series run from the best outcome to the worst */

    /* Data stand in a plane, with `value` upward. */
    CHART_LINES,       /* a line for each series, in order of x, with its intervals as an area */
    CHART_POINTS,      /* labelled dots with their intervals */
    CHART_CALIBRATION, /* joined dots with their intervals, against the line where value = x */
} ChartKind;

/* Absent unless low < high, so zeros and NANs both mean none. */
typedef struct {
    double low, high;
} Span;

typedef struct {
    const char *label;
    NumberStyle style;
    Span range; /* if absent, it fits the data */
    bool logarithmic;
    bool with_zero; /* a logarithmic axis then has a place apart for zero, at its low end */
    bool reversed;  /* lower values are further right, or further up */
} Axis;

/* Only `kind` and `title` are required. */
typedef struct {
    ChartKind kind;
    const char *title;
    const char *note; /* how to read it */
    Axis value;
    Axis x;                  /* of a plane */
    const char *band_label;  /* in the legend */
    const char *guide_label; /* if set, a dashed line marks the value `guide`, or the diagonal */
    double guide;

    /* If set, the legend says what faint and solid marks are, whatever their colour. */
    const char *faint_label, *solid_label;

    /* If set, steps join the points that no other is both left of and above. */
    const char *frontier_label;
} ChartSpec;

enum { CHART_COLOURS = 12 };

/* Series in grey, green, blue and red, where the colour has a meaning. */
enum { SERIES_NEUTRAL = -1, SERIES_GOOD = 0, SERIES_LEVEL = 2, SERIES_BAD = 3 };

/* As SVG takes it. */
const char *series_colour(int series);

typedef struct {
    const char *label; /* of its row or dot */
    const char *group; /* a heading over neighbouring rows that share it */
    const char *note;  /* at the end of its row, in place of the value */
    int series;        /* picks the colour */
    double x;
    double value;
    Span interval;
    Span band; /* grey ground behind it; lines take the longest series' */
    bool faint;
    bool off_frontier; /* the frontier takes no notice of it */
} Datum;

typedef struct {
    ChartSpec spec;
    GArray *data;      /* Datum */
    GPtrArray *series; /* names for the legend, by number; some may be NULL */
    GStringChunk *texts;
} Chart;

static inline bool span_exists(Span span)
{
    return span.low < span.high;
}

Chart *chart_new(const ChartSpec *spec);
void chart_free(Chart *chart);

/* A datum that its axes cannot show, such as a NAN, is left out. */
void chart_add(Chart *chart, Datum datum);
void chart_name_series(Chart *chart, int series, const char *name);

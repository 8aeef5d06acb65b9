/* Draws a chart. The scales, colours and marks are for draw/ only. */
#pragma once

#include "draw/chart.h"
#include "draw/svg.h"

/* Appends SVG elements from the origin down, without title or note, and returns their height. Ink
 * is the current colour, so that they suit light and dark pages. The chart must have data. */
double plot_chart(const Chart *chart, double width, GString *out);

enum { PLOT_TEXT = 13, PLOT_SMALL_TEXT = 12, SCALE_MOST_TICKS = 16 };

#define PLOT_GRID "stroke='currentColor' stroke-opacity='.12'"
#define PLOT_GUIDE "stroke='currentColor' stroke-opacity='.6' stroke-dasharray='4 4'"
#define PLOT_FRONTIER "fill='none' stroke='currentColor' stroke-opacity='.3' stroke-width='3'"
#define PLOT_BAND "fill='currentColor' fill-opacity='.1'"

/* Holds nothing until it is stretched. */
Span span_empty(void);
Span span_stretch(Span span, double value);

/* Of the values, intervals, bands and guide. */
Span chart_extent(const Chart *chart);

/* An axis, laid between two coordinates. */
typedef struct {
    const Axis *axis;
    Span range;
    double from, to;
    int tick_count;
    double ticks[SCALE_MOST_TICKS];
    NumberStyle tick_style;
} Scale;

/* Takes in `extent`, with round ticks that are at least about `spacing` apart. */
Scale scale_new(const Axis *axis, Span extent, double from, double to, double spacing);
double scale_place(const Scale *scale, double value);

/* The same, but never beyond the scale's ends. */
double scale_clamp(const Scale *scale, double value);

/* Upright grid lines, with the ticks and the axis's label below. Returns where those end. */
double scale_draw_across(const Scale *scale, double top, double bottom, GString *out);

const char *plot_colour(const Chart *chart, int series);

/* Opens a group that is filled and stroked in the datum's colour; see svg_group_end(). */
void plot_open_ink(const Chart *chart, const Datum *datum, GString *out);

void plot_quiet_text(GString *out, double x, double y, TextStyle style, const char *text);

/* The lines (char *) of a text of that size, each about `room` wide at most. */
GPtrArray *plot_wrap(const char *text, double size, double room);

/* Whether the names of a chart's dots would crowd it. The dots then get numbers, from 1, and the
 * legend has the names. */
bool plot_numbers_dots(const Chart *chart, double width);

/* A dot with a name, and where plot_place_names() has put that. */
typedef struct {
    SvgPoint dot;
    double width;  /* of the name; 0 if there is none */
    SvgPoint name; /* the middle of its left edge */
} NamedDot;

/* Puts each name as near to its dot as it can stand, clear of all dots and other names. */
void plot_place_names(NamedDot *dots, int count, Span across, Span down);

/* The end of a name that faces its dot. */
SvgPoint named_dot_tie(const NamedDot *named);

/* These draw from `top` down, and return where they end. */
double plot_rows(const Chart *chart, double width, double top, GString *out);
double plot_plane(const Chart *chart, double width, double top, GString *out);

/* Where the names of dots stand. */
#include <math.h>

#include "draw/plot.h"

enum { NAME_HEIGHT = 15, CLEARANCE = 7, NEAREST = 14, STEP = 8, DIRECTIONS = 16, RINGS = 12 };

bool plot_numbers_dots(const Chart *chart, double width)
{
    double total = 0;
    double widest = 0;

    for (guint i = 0; chart->spec.kind == CHART_POINTS && i < chart->data->len; i++) {
        const char *label = g_array_index(chart->data, Datum, i).label;

        if (label == NULL) {
            return false;
        }
        total += svg_text_width(label, PLOT_TEXT);
        widest = fmax(widest, svg_text_width(label, PLOT_TEXT));
    }
    return total > 1.5 * width || widest > 0.4 * width;
}

SvgPoint named_dot_tie(const NamedDot *named)
{
    SvgPoint name = named->name;

    return (SvgPoint){CLAMP(named->dot.x, name.x - 2, name.x + named->width + 2),
                      CLAMP(named->dot.y, name.y - NAME_HEIGHT / 2.0, name.y + NAME_HEIGHT / 2.0)};
}

static double distance_to_name(const NamedDot *named, SvgPoint point)
{
    SvgPoint edge = named_dot_tie(&(NamedDot){point, named->width, named->name});

    return hypot(edge.x - point.x, edge.y - point.y);
}

static bool names_overlap(const NamedDot *a, const NamedDot *b)
{
    return b->width > 0 && fabs(a->name.y - b->name.y) < NAME_HEIGHT &&
           a->name.x < b->name.x + b->width + CLEARANCE &&
           b->name.x < a->name.x + a->width + CLEARANCE;
}

/* How badly the name stands, in pixels of distance. Only the earlier names have their places.
 * A little above the dot is best, where no level line through the dot strikes it. */
static double penalty(const NamedDot *dots, int count, int index, Span across, Span down)
{
    const NamedDot *named = &dots[index];
    double own = distance_to_name(named, named->dot);
    double sum = own + fabs(named->name.y - (named->dot.y - CLEARANCE - 1)) / 2;

    if (named->name.x < across.low || named->name.x + named->width > across.high ||
        named->name.y < down.low || named->name.y > down.high) {
        sum += 10000;
    }
    for (int i = 0; i < count; i++) {
        double distance = distance_to_name(named, dots[i].dot);

        sum += distance < CLEARANCE ? 1000 : distance < own - 1 ? 25 : 0;
        sum += i < index && names_overlap(named, &dots[i]) ? 3000 : 0;
    }
    return sum;
}

void plot_place_names(NamedDot *dots, int count, Span across, Span down)
{
    for (int i = 0; i < count; i++) {
        NamedDot *named = &dots[i];
        SvgPoint best = named->dot;
        double least = INFINITY;

        for (int place = 0; named->width > 0 && place < RINGS * DIRECTIONS; place++) {
            int ring = place / DIRECTIONS;
            double angle = 2 * G_PI * (place % DIRECTIONS) / DIRECTIONS;
            double reach = NEAREST + ring * STEP;
            double x = named->dot.x + reach * cos(angle);

            named->name = (SvgPoint){cos(angle) < 0 ? x - named->width : x,
                                     named->dot.y - reach * sin(angle)};

            double cost = penalty(dots, count, i, across, down);
            if (cost < least - 0.01) {
                least = cost;
                best = named->name;
            }
        }
        named->name = best;
    }
}

#include <math.h>

#include "draw/plot.h"

/* Keeps a tick that rounding has put just outside the range. */
static const double slack = 1e-9;

/* Of a logarithmic axis's length, added to set a zero apart. */
static const double zero_share = 0.2;

Span span_empty(void)
{
    return (Span){INFINITY, -INFINITY};
}

Span span_stretch(Span span, double value)
{
    return isfinite(value) ? (Span){fmin(span.low, value), fmax(span.high, value)} : span;
}

static double warp(const Axis *axis, double value)
{
    return axis->logarithmic ? log10(value) : value;
}

/* Leaves a margin, except at a zero that the data start from. */
static Span fit_range(const Axis *axis, Span extent)
{
    double low = warp(axis, extent.low);
    double high = warp(axis, extent.high);
    double margin = high > low ? (high - low) * 0.05 : low != 0 ? fabs(low) * 0.1 : 1;

    if (axis->logarithmic) {
        double for_zero = axis->with_zero ? (high - low + 2 * margin) * zero_share : 0;

        return (Span){pow(10, low - margin - for_zero), pow(10, high + margin)};
    }
    return (Span){low == 0 ? 0 : low - margin, high + margin};
}

static void add_tick(Scale *scale, double value)
{
    Span range = scale->range;
    double tolerance = slack * (range.high - range.low);

    if (scale->axis->with_zero) {
        range.low *= pow(range.high / range.low, zero_share / (1 + zero_share));
    }
    if (scale->tick_count < SCALE_MOST_TICKS && value >= range.low - tolerance &&
        value <= range.high + tolerance) {
        scale->ticks[scale->tick_count++] = value;
    }
}

static void show_digits_down_to(Scale *scale, double step)
{
    double shown = scale->tick_style.kind == NUMBER_PERCENT ? step * 100 : step;

    scale->tick_style.decimals = (int)fmax(0, ceil(-log10(shown) - slack));
}

static void add_even_ticks(Scale *scale, double most)
{
    double least_step = (scale->range.high - scale->range.low) / most;
    double unit = pow(10, floor(log10(least_step)));
    double units = least_step / unit;
    double step = unit * (units <= 1 ? 1 : units <= 2 ? 2 : units <= 5 ? 5 : 10);

    for (int i = 0; i < SCALE_MOST_TICKS; i++) {
        add_tick(scale, (floor(scale->range.low / step) + i) * step);
    }
    show_digits_down_to(scale, step);
}

static void add_decade_ticks(Scale *scale, double most)
{
    double decades = log10(scale->range.high / scale->range.low);
    int last = (int)ceil(log10(scale->range.high));

    for (int power = (int)floor(log10(scale->range.low)); power <= last;
         power += (int)ceil(decades / most)) {
        add_tick(scale, pow(10, power));
        if (decades * 2 <= most) {
            add_tick(scale, 3 * pow(10, power));
        }
    }
    show_digits_down_to(scale, scale->tick_count > 0 ? scale->ticks[0] : 1);
}

Scale scale_new(const Axis *axis, Span extent, double from, double to, double spacing)
{
    Scale scale = {
        .axis = axis,
        .range = span_exists(axis->range) ? axis->range : fit_range(axis, extent),
        .from = from,
        .to = to,
        .tick_style = axis->style,
    };
    double most = CLAMP(fabs(to - from) / spacing, 5, 10);

    if (axis->logarithmic && scale.range.high >= 10 * scale.range.low) {
        add_decade_ticks(&scale, most);
    } else {
        add_even_ticks(&scale, most);
    }
    return scale;
}

double scale_place(const Scale *scale, double value)
{
    const Axis *axis = scale->axis;
    double low = warp(axis, scale->range.low);
    double share = (warp(axis, value) - low) / (warp(axis, scale->range.high) - low);

    return scale->from + (axis->reversed ? 1 - share : share) * (scale->to - scale->from);
}

double scale_clamp(const Scale *scale, double value)
{
    return scale_place(scale, CLAMP(value, scale->range.low, scale->range.high));
}

double scale_draw_across(const Scale *scale, double top, double bottom, GString *out)
{
    TextStyle style = {PLOT_SMALL_TEXT, .anchor = ANCHOR_MIDDLE};

    for (int i = 0; i < scale->tick_count; i++) {
        double x = scale_place(scale, scale->ticks[i]);

        svg_line(out, x, top, x, bottom, PLOT_GRID);
        plot_quiet_text(out, x, bottom + 16, style,
                        number_text(scale->ticks[i], scale->tick_style).text);
    }
    if (scale->axis->with_zero) {
        svg_line(out, scale->from, top, scale->from, bottom, PLOT_GRID);
        plot_quiet_text(out, scale->from, bottom + 16, style, "0");
    }
    if (scale->axis->label == NULL) {
        return bottom + 22;
    }

    double middle = (scale->from + scale->to) / 2;
    style.room = scale->to - scale->from + 2 * fmin(scale->from, 20);
    plot_quiet_text(out, middle, bottom + 36, style, scale->axis->label);
    return bottom + 42;
}

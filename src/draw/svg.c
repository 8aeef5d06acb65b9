#include "draw/svg.h"

#include <math.h>
#include <string.h>

#include "base/terminal.h"

static const double SMALLEST_FIT = 0.7;

void markup_escape(GString *out, const char *text)
{
    g_autofree char *safe = terminal_safe(text);

    for (const char *at = safe; *at != '\0'; at++) {
        if (strchr("<>&\"'", *at) != NULL) {
            g_string_append_printf(out, "&#%d;", *at);
        } else if (g_str_has_prefix(at, "\xef\xbf\xbe") || g_str_has_prefix(at, "\xef\xbf\xbf")) {
            /* Valid in UTF-8, but not in XML. */
            g_string_append_printf(out, "\\u%04x", g_utf8_get_char(at));
            at += 2;
        } else {
            g_string_append_c(out, *at);
        }
    }
}

void markup_append(GString *out, const char *format, ...)
{
    va_list texts;

    va_start(texts, format);
    for (const char *at; (at = strstr(format, "%s")) != NULL; format = at + 2) {
        g_string_append_len(out, format, at - format);
        markup_escape(out, va_arg(texts, const char *));
    }
    va_end(texts);
    g_string_append(out, format);
}

/* By hand, because printf would take most of a frame's time. */
static void append_number(GString *out, double value)
{
    long long hundredths = llround(fabs(value) * 100);
    char digits[32];
    char *first = digits + sizeof digits;
    int decimals = 2;

    for (; decimals > 0 && hundredths % 10 == 0; decimals--) {
        hundredths /= 10;
    }
    for (int place = 0; hundredths > 0 || place <= decimals; place++, hundredths /= 10) {
        if (place == decimals && place > 0) {
            *--first = '.';
        }
        *--first = (char)('0' + hundredths % 10);
    }
    if (value <= -0.005) {
        *--first = '-';
    }
    g_string_append_len(out, first, digits + sizeof digits - first);
}

static void append_attribute(GString *out, const char *name, double value)
{
    g_string_append_c(out, ' ');
    g_string_append(out, name);
    g_string_append(out, "='");
    append_number(out, value);
    g_string_append_c(out, '\'');
}

static void append_unless_zero(GString *out, const char *name, double value)
{
    if (value != 0) {
        append_attribute(out, name, value);
    }
}

static void end_element(GString *out, const char *attributes)
{
    g_string_append_c(out, ' ');
    g_string_append(out, attributes);
    g_string_append(out, "/>\n");
}

void svg_open(GString *out, double width, double height, const char *title)
{
    g_string_append_printf(out,
                           "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %g %g' width='%g'"
                           " height='%g' role='img' font-family=\"" SVG_FONTS "\">\n",
                           width, height, width, height);
    if (title != NULL) {
        markup_append(out, "<title>%s</title>\n", title);
    }
}

void svg_close(GString *out)
{
    g_string_append(out, "</svg>\n");
}

void svg_rect(GString *out, double x, double y, double width, double height, double radius,
              const char *attributes)
{
    g_string_append(out, "<rect");
    append_unless_zero(out, "x", x);
    append_unless_zero(out, "y", y);
    append_attribute(out, "width", width);
    append_attribute(out, "height", height);
    append_unless_zero(out, "rx", radius);
    end_element(out, attributes);
}

void svg_circle(GString *out, double x, double y, double radius, const char *attributes)
{
    g_string_append(out, "<circle");
    append_unless_zero(out, "cx", x);
    append_unless_zero(out, "cy", y);
    append_attribute(out, "r", radius);
    end_element(out, attributes);
}

void svg_line(GString *out, double x1, double y1, double x2, double y2, const char *attributes)
{
    g_string_append(out, "<line");
    append_unless_zero(out, "x1", x1);
    append_unless_zero(out, "y1", y1);
    append_unless_zero(out, "x2", x2);
    append_unless_zero(out, "y2", y2);
    end_element(out, attributes);
}

void svg_polyline(GString *out, const GArray *points, const char *attributes)
{
    for (guint i = 0; i < points->len; i++) {
        g_string_append(out, i == 0 ? "<polyline points='" : " ");
        append_number(out, g_array_index(points, SvgPoint, i).x);
        g_string_append_c(out, ',');
        append_number(out, g_array_index(points, SvgPoint, i).y);
    }
    if (points->len > 0) {
        g_string_append_c(out, '\'');
        end_element(out, attributes);
    }
}

void svg_use(GString *out, const char *id, double x, double y)
{
    g_string_append(out, "<use href='#");
    g_string_append(out, id);
    g_string_append_c(out, '\'');
    append_unless_zero(out, "x", x);
    append_unless_zero(out, "y", y);
    g_string_append(out, "/>\n");
}

void svg_group(GString *out, double x, double y, double degrees, double scale)
{
    g_string_append(out, "<g transform='translate(");
    append_number(out, x);
    g_string_append_c(out, ' ');
    append_number(out, y);
    if (degrees != 0) {
        g_string_append(out, ") rotate(");
        append_number(out, degrees);
    }
    if (scale != 1) {
        g_string_append(out, ") scale(");
        append_number(out, scale);
    }
    g_string_append(out, ")'>\n");
}

void svg_group_end(GString *out)
{
    g_string_append(out, "</g>\n");
}

/* In ems, for the widest font that readers commonly fall back on, DejaVu Sans. */
static double character_width(gunichar character)
{
    if (character >= 0x80) {
        return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 1 : 0.65;
    }
    if (strchr(" !'(),.:;I[]fijlrt|-", (int)character) != NULL) {
        return 0.36;
    }
    if (strchr("%@MWmw", (int)character) != NULL) {
        return 0.95;
    }
    return g_ascii_isupper(character) ? 0.7 : 0.62;
}

/* The width of valid text in ems. */
static double measure(const char *text)
{
    double width = 0;

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        width += character_width(g_utf8_get_char(text));
    }
    return width;
}

double svg_text_width(const char *text, double size)
{
    g_autofree char *safe = terminal_safe(text);

    return size * measure(safe);
}

/* Keeps both ends, since a model's variants differ at the end of their names. The caller owns the
 * result. */
static char *cut_out_middle(const char *text, double ems)
{
    const char *head_end = text;
    const char *tail = text + strlen(text);

    for (bool at_head = true; head_end < tail; at_head = !at_head) {
        ems -= character_width(g_utf8_get_char(at_head ? head_end : g_utf8_prev_char(tail)));
        if (ems < 1) {
            break;
        }
        head_end = at_head ? g_utf8_next_char(head_end) : head_end;
        tail = at_head ? tail : g_utf8_prev_char(tail);
    }
    return g_strdup_printf("%.*s…%s", (int)(head_end - text), text, tail);
}

/* The text as it fits the style's room, whose size this may lower. The caller owns the result. */
static char *fit(const char *text, TextStyle *style)
{
    g_autofree char *safe = terminal_line(text);
    double room = style->room / (style->bold ? SVG_BOLD_WIDENING : 1);
    double width = style->size * measure(safe);

    if (room == 0 || width <= room) {
        return g_steal_pointer(&safe);
    }
    style->size *= MAX(room / width, SMALLEST_FIT);
    return room / width >= SMALLEST_FIT ? g_steal_pointer(&safe)
                                        : cut_out_middle(safe, room / style->size);
}

void svg_text(GString *out, double x, double y, TextStyle style, const char *text)
{
    static const char *const anchors[] = {"", " text-anchor='middle'", " text-anchor='end'"};
    g_autofree char *fitted = fit(text, &style);

    g_string_append(out, "<text");
    append_unless_zero(out, "x", x);
    append_unless_zero(out, "y", y);
    append_attribute(out, "font-size", style.size);
    if (style.fill != NULL) {
        g_string_append(out, " fill='");
        g_string_append(out, style.fill);
        g_string_append_c(out, '\'');
    }
    g_string_append(out, anchors[style.anchor]);
    g_string_append(out, style.bold ? " font-weight='700'>" : ">");
    markup_escape(out, fitted);
    g_string_append(out, "</text>\n");
}

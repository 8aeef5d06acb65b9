/* SVG and HTML markup, appended to a string. Each element takes one line. Text is escaped here;
 * `attributes` and colours are the program's own and are written as they stand. Nothing uses a
 * style attribute, so the markup can stand in a page with a strict Content-Security-Policy. */
#pragma once

#include <glib.h>

/* For a font-family attribute. */
#define SVG_FONTS "'Noto Sans','Noto Sans CJK JP','Hiragino Sans','Yu Gothic',Arial,sans-serif"

/* Any bytes as text, fit for an element or a quoted attribute in XML and HTML. Characters that XML
 * forbids or that turn the writing direction are spelt out, as terminal_safe() does. */
void markup_escape(GString *out, const char *text);

/* The same for each %s of `format`, which is markup and has no other conversion. */
void markup_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The root element, which stands alone as a file or inside a page. `title` may be NULL. */
void svg_open(GString *out, double width, double height, const char *title);
void svg_close(GString *out);

/* Numbers are written to two decimals at most. */
void svg_rect(GString *out, double x, double y, double width, double height, double radius,
              const char *attributes);
void svg_circle(GString *out, double x, double y, double radius, const char *attributes);
void svg_line(GString *out, double x1, double y1, double x2, double y2, const char *attributes);

typedef struct {
    double x, y;
} SvgPoint;

/* Through the SvgPoints, if there are any; a fill closes it. */
void svg_polyline(GString *out, const GArray *points, const char *attributes);
void svg_use(GString *out, const char *id, double x, double y);

/* Opens a group that is moved, then turned clockwise by `degrees`, then scaled. */
void svg_group(GString *out, double x, double y, double degrees, double scale);
void svg_group_end(GString *out);

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

typedef struct {
    double size;
    const char *fill; /* NULL inherits */
    Anchor anchor;
    bool bold;
    double room; /* if not 0, a wider text is set smaller, and then loses its middle */
} TextStyle;

/* One line of text with its baseline at `y`. */
void svg_text(GString *out, double x, double y, TextStyle style, const char *text);

/* How much wider bold text is. */
#define SVG_BOLD_WIDENING 1.1

/* An estimate, since the font is the reader's. */
double svg_text_width(const char *text, double size);

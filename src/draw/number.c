#include "draw/number.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { MOST_DECIMALS = 8 };

/* Beyond this a double has no digits left to group, and the text would not fit. */
static const double largest_grouped = 1e15;

static NumberText format_real(char conversion, int precision, double value)
{
    NumberText out;
    char format[8];

    g_snprintf(format, sizeof format, "%%.%d%c", precision, conversion);
    g_ascii_formatd(out.text, sizeof out.text, format, value);
    return out;
}

static NumberText group_thousands(double magnitude, int decimals)
{
    NumberText digits = format_real('f', decimals, magnitude);
    NumberText out = {{0}};
    int whole = (int)strcspn(digits.text, ".");

    for (int from = 0, to = 0; digits.text[from] != '\0'; from++) {
        if (from > 0 && from < whole && (whole - from) % 3 == 0) {
            out.text[to++] = ',';
        }
        out.text[to++] = digits.text[from];
    }
    return out;
}

static NumberText format_magnitude(double magnitude, NumberStyle style)
{
    if (style.kind == NUMBER_SMALL || magnitude >= largest_grouped) {
        return format_real('g', MAX(style.decimals, 1), magnitude);
    }
    if (style.kind == NUMBER_DOLLARS) {
        int decimals = magnitude > 0 ? 1 - (int)floor(log10(magnitude)) : 0;

        return group_thousands(magnitude, CLAMP(MAX(decimals, style.decimals), 2, MOST_DECIMALS));
    }
    return group_thousands(magnitude, MIN(style.decimals, MOST_DECIMALS));
}

NumberText number_text(double value, NumberStyle style)
{
    NumberText out = {"-"};

    if (!isfinite(value)) {
        return out;
    }

    bool percent = style.kind == NUMBER_PERCENT;
    NumberText digits = format_magnitude(fabs(value) * (percent ? 100 : 1), style);
    bool zero = strpbrk(digits.text, "123456789") == NULL;
    const char *sign = value < 0 ? "-" : style.plus ? "+" : "";

    g_snprintf(out.text, sizeof out.text, "%s%s%s%s", zero ? "" : sign,
               style.kind == NUMBER_DOLLARS ? "$" : "", digits.text, percent ? "%" : "");
    return out;
}

NumberText number_count(double value)
{
    return number_text(value, (NumberStyle){NUMBER_PLAIN, 0, false});
}

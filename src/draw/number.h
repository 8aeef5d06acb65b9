/* Numbers as people read them. */
#pragma once

typedef enum {
    NUMBER_PLAIN,   /* 25,600 or 2.41 */
    NUMBER_PERCENT, /* a fraction, as 25.0% */
    NUMBER_DOLLARS, /* to the cent, to two significant digits and to `decimals`, at least */
    NUMBER_SMALL,   /* `decimals` significant digits, as for a p-value: 0.0312, 8.05e-06 */
} NumberKind;

typedef struct {
    NumberKind kind;
    int decimals;
    bool plus; /* marks a positive number too */
} NumberStyle;

/* Returned by value, so that `number_text(x, style).text` can be an argument. */
typedef struct {
    char text[48];
} NumberText;

/* "-" if the value is not finite. */
NumberText number_text(double value, NumberStyle style);

/* A whole number, with separators. */
NumberText number_count(double value);

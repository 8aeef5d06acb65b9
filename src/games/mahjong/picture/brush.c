#include "games/mahjong/picture/brush.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POINTS = 8, GRID = 100 };

/* Strokes end with a semicolon. Each is the brush's way through a square of 100, as points
 * "x,y,width" between which it curves. A sharp corner is two strokes. */
static const char *const glyph_strokes[GLYPH_COUNT] = {
    /* 一 */
    "7,55,11 17,57,16 50,50,9 80,48,13 92,53,17;",
    /* 二 */
    "27,30,10 35,32,14 55,28,10 72,27,14;"
    "7,75,11 17,77,15 50,70,9 80,69,13 92,74,16;",
    /* 三 */
    "25,18,9 33,20,13 55,16,9 74,15,13;"
    "30,50,9 37,51,12 54,48,9 69,47,12;"
    "7,84,10 17,86,14 50,80,9 80,79,12 92,83,15;",
    /* 四 */
    "11,25,12 16,45,11 21,82,9;14,27,7 50,23,8 86,20,10;87,21,14 85,50,12 77,83,12;"
    "41,27,10 41,48,9 28,63,3;59,25,10 57,48,9 59,58,9 78,56,7;22,76,8 50,73,8 76,73,9;",
    /* 伍 */
    "29,7,13 21,32,10 3,55,2;20,36,10 20,60,9 19,92,12;43,20,10 62,17,8 86,15,12;"
    "62,20,11 57,50,10 50,82,10;39,51,9 60,48,8 79,46,8;79,46,12 77,65,10 74,82,10;"
    "32,86,11 62,81,9 95,85,14;",
    /* 六 */
    "42,6,6 51,12,14 54,23,15;7,43,10 16,44,14 50,38,9 80,36,12 92,40,15;"
    "38,60,16 28,78,11 11,92,3;59,58,5 73,70,12 83,87,17;",
    /* 七 */
    "7,56,11 15,56,14 50,46,9 89,37,14;41,9,15 43,30,11 41,70,10 43,87,11 62,88,11 83,84,15;",
    /* 八 */
    "37,34,15 34,56,13 22,75,8 4,87,2;42,16,6 55,14,10 60,46,10 77,76,19 98,84,4;",
    /* 九 */
    "43,7,14 42,40,11 30,72,8 5,93,2;10,41,11 36,37,9 66,30,9;"
    "66,31,13 59,55,10 56,85,10 74,89,11 92,85,12;93,85,11 93,75,7 92,62,2;",
    /* 東 */
    "22,20,8 50,17,6 77,15,9;24,34,9 27,48,8 30,63,6;26,34,5 50,32,5 74,30,6;"
    "75,31,10 73,46,8 70,62,8;31,47,5 50,45,5 68,44,5;31,59,5 50,58,5 69,57,6;"
    "49,3,11 50,20,8 50,70,8 49,96,10;46,61,8 32,78,8 5,91,2;53,61,4 66,75,8 84,87,14 98,88,3;",
    /* 南 */
    "24,21,9 50,18,6 76,16,9;50,3,11 49,18,8 46,37,7;14,40,10 16,62,8 16,92,9;"
    "17,41,6 50,37,6 84,35,7;85,36,11 86,62,9 84,94,10;84,94,9 76,91,7 67,85,2;"
    "35,45,4 39,49,7 41,55,8;63,43,9 60,50,6 55,57,3;32,61,7 50,59,5 68,58,7;"
    "29,74,7 50,72,5 72,71,7;50,60,7 50,75,8 50,92,5;",
    /* 西 */
    "17,17,9 25,18,10 52,14,7 82,12,11;11,41,11 16,60,9 21,89,8;14,42,6 50,38,6 86,35,8;"
    "87,36,12 85,62,10 78,91,11;40,19,9 41,45,8 38,60,7 27,71,2;"
    "60,16,9 59,45,8 58,64,8 66,65,7 77,63,7;22,84,7 50,82,6 77,81,8;",
    /* 北 */
    "36,14,12 38,35,9 37,88,9;9,44,10 22,43,8 36,40,7;7,78,12 20,73,9 38,63,4;"
    "60,7,13 60,35,9 58,72,9 60,87,10 78,87,10 93,83,11;93,83,10 93,74,6 92,62,2;"
    "88,30,12 77,42,8 62,50,4;",
    /* 發 */
    "17,14,7 30,12,6 43,9,6;43,10,9 31,32,8 3,52,2;16,22,4 22,26,7 26,31,8;"
    "50,8,5 62,27,7 82,43,13 98,46,3;71,6,8 66,12,6 59,17,3;85,16,8 78,23,6 70,28,3;"
    "24,46,6 34,45,5 43,43,6;43,44,8 42,51,6 41,57,6;25,59,5 33,58,5 42,57,5;"
    "25,58,7 24,65,6 22,72,7;23,72,5 33,71,5 43,69,6;43,70,8 42,85,7 36,96,8;"
    "36,96,7 30,93,6 23,88,2;57,43,7 56,54,6 49,63,2;57,43,5 64,42,5 71,41,5;"
    "71,42,7 69,58,6 76,59,6 85,57,7;54,68,6 65,67,5 76,65,5;76,66,8 68,85,7 46,95,2;"
    "55,74,3 66,84,6 80,94,11 93,95,3;",
    /* 中 */
    "12,31,12 17,46,11 22,66,8;15,32,7 50,28,7 85,25,9;86,26,14 83,42,11 77,60,10;"
    "23,61,7 50,58,7 80,57,9;48,1,15 50,15,12 50,70,12 50,104,3;",
    /* 萬 */
    "12,16,8 20,17,9 50,13,6 87,13,10;33,3,8 35,12,7 37,24,5;67,1,9 65,12,7 61,24,4;"
    "25,31,8 27,42,7 30,55,6;27,31,5 50,29,5 74,27,6;75,28,9 73,40,8 70,53,7;"
    "31,42,5 50,41,4 69,40,5;31,53,5 50,52,5 69,51,5;50,30,7 50,55,7 49,81,7;"
    "13,65,9 15,78,8 16,95,8;15,66,5 50,63,6 86,61,7;87,62,10 86,80,9 81,97,9;"
    "81,97,8 74,95,6 66,91,2;29,85,8 46,82,6 66,78,4;62,71,4 67,77,6 70,84,8;",
};

typedef struct {
    double x, y;
} Point;

static Point point_along(Point from, Point way, double distance)
{
    return (Point){from.x + way.x * distance, from.y + way.y * distance};
}

static Point direction(Point from, Point to)
{
    double length = hypot(to.x - from.x, to.y - from.y);

    return (Point){(to.x - from.x) / length, (to.y - from.y) / length};
}

static void append_point(GString *out, char before, Point point)
{
    g_string_append_printf(out, "%c%ld %ld", before, lround(point.x * GLYPH_SIZE / GRID),
                           lround(point.y * GLYPH_SIZE / GRID));
}

/* From an edge's first point to its last, then round the stroke's end to where `next` starts. The
 * end leans to one side, as a brush's tip does. */
static void append_edge(GString *out, const Point *edge, int count, Point next)
{
    Point last = edge[count - 1];
    Point way = direction(edge[count - 2], last);
    double width = hypot(next.x - last.x, next.y - last.y);

    for (int i = 1; i < count - 1; i++) {
        Point between = {(edge[i].x + edge[i + 1].x) / 2, (edge[i].y + edge[i + 1].y) / 2};

        append_point(out, 'Q', edge[i]);
        append_point(out, ' ', i == count - 2 ? last : between);
    }
    append_point(out, 'C', point_along(last, way, width * 0.85));
    append_point(out, ' ', point_along(next, way, width * 0.2));
    append_point(out, ' ', next);
}

/* Returns what follows the stroke. */
static const char *append_stroke(GString *out, const char *text)
{
    Point middle[MOST_POINTS];
    Point left[MOST_POINTS];
    Point right[MOST_POINTS];
    double widths[MOST_POINTS];
    int count = 0;

    for (bool ended = false; !ended; count++) {
        char *end;

        g_assert(count < MOST_POINTS);
        middle[count].x = (double)strtol(text, &end, 10);
        middle[count].y = (double)strtol(end + 1, &end, 10);
        widths[count] = (double)strtol(end + 1, &end, 10);
        ended = *end == ';';
        text = end + 1;
    }
    if (count < 3) {
        g_error("a stroke needs three points");
    }
    for (int i = 0; i < count; i++) {
        Point way = direction(middle[MAX(i - 1, 0)], middle[MIN(i + 1, count - 1)]);
        Point across = {-way.y, way.x};

        left[i] = point_along(middle[i], across, widths[i] / 2);
        right[count - 1 - i] = point_along(middle[i], across, -widths[i] / 2);
    }
    append_point(out, 'M', left[0]);
    append_edge(out, left, count, right[0]);
    append_edge(out, right, count, left[0]);
    return text;
}

void brush_write(GString *out, Glyph glyph)
{
    for (const char *text = glyph_strokes[glyph]; *text != '\0';) {
        text = append_stroke(out, text);
    }
}

#include "games/othello/search/lines.h"

#include <glib.h>

enum { TRANSPOSED = 4 }; /* the symmetry that turns rows into columns */

static void add_place(Lines *lines, int place)
{
    Squares others = 0xff & ~square_bit(place);

    for (Squares line = 0; line < 256; line++) {
        Squares flips = board_flips((Board){line & others, ~line & others}, place) * COLUMN_A;

        lines->flips_across[place][line] = flips;
        lines->flips_down[place][line] = squares_transform(flips, TRANSPOSED);
    }
}

static void add_flip_counts(Cross *cross, int square, int axis)
{
    const Squares *flips = axis == AXIS_COLUMN ? cross->flips_down : cross->flips_across;
    Squares line = cross->axes[axis];
    Squares own = 0;

    do {
        size_t mover = cross_line(cross, own, square, axis);
        size_t other = cross_line(cross, line & ~own, square, axis);

        cross->flip_counts[axis][mover] =
            squares_count(flips[mover] & line) + 256 * squares_count(flips[other] & line);
        own = (own - line) & line; /* the next subset */
    } while (own != 0);
}

static void add_cross(Lines *lines, int square)
{
    Cross *cross = &lines->crosses[square];

    cross->column_factor = UINT64_C(0x0102040810204080) >> square % 8;
    cross->flips_across = lines->flips_across[square % 8];
    cross->flips_down = lines->flips_down[square / 8];
    for (int to = 0; to < SQUARE_COUNT; to++) {
        int across = to % 8 - square % 8;
        int down = to / 8 - square / 8;
        bool on[AXIS_COUNT] = {down == 0, across == 0, across == -down, across == down};

        for (int axis = 0; axis < AXIS_COUNT && to != square; axis++) {
            cross->axes[axis] |= on[axis] ? square_bit(to) : 0;
        }
    }
    for (int to = 0; to < SQUARE_COUNT; to++) {
        Squares beyond = to > square ? -square_bit(to) : square_bit(to) - 1;

        cross->visible[to] = ~UINT64_C(0);
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            if ((cross->axes[axis] & square_bit(to)) != 0) {
                cross->visible[to] = ~(cross->axes[axis] & beyond);
            }
        }
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        add_flip_counts(cross, square, axis);
    }
}

static void *build(void *storage)
{
    Lines *lines = storage;

    for (int place = 0; place < 8; place++) {
        add_place(lines, place);
    }
    for (int square = 0; square < SQUARE_COUNT; square++) {
        add_cross(lines, square);
    }
    return lines;
}

const Lines *lines_get(void)
{
    static Lines lines;
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, build, &lines);
}

/* Positions written as text: OBF lines and transcripts, in any mix. docs/othello.md lists the
 * forms. */
#pragma once

#include "games/othello/formats/move_list.h"

/* With a fault, which names its line, the table is as far as it got. Returns false to stop. */
typedef bool (*WrittenVisitor)(const WrittenGame *game, const GError *fault, void *context);

/* Visits each board and transcript in turn. `text` has a NUL after its `size` bytes. */
void othello_each_written(const char *text, size_t size, WrittenVisitor visit, void *context);

typedef struct {
    Board board; /* seen from `mover` */
    int mover;
    int line; /* where it begins, from 1 */
} WrittenPosition;

/* `text` has a NUL after its `size` bytes. An array of WrittenPosition, which the caller owns.
 * Fails with MAGURE_ERROR_INPUT, naming the line, at the first thing that it cannot read, and if
 * there is no position at all. */
GArray *othello_read_positions(const char *text, size_t size, GError **error);

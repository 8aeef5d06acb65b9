/* One position's lines, and what they mean. For typed_reader.c. */
#pragma once

#include "games/mahjong/positions/typed_position.h"

typedef struct {
    int number;
    TypedKey key;
    char *whose; /* the word before the key, as in "west river"; may be NULL */
    char *value;
} TypedLine;

/* Takes lines in the order of their keys. Fails with MAGURE_ERROR_INPUT, without the line's number.
 */
bool typed_position_take_line(TypedPosition *typed, const TypedLine *line,
                              const MahjongRules *rules, GError **error);

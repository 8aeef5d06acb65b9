/* Fields that the JSON records of mahjong share. For a number, `what` names the value in the
 * message, and a fault is a MAGURE_ERROR_INPUT. */
#pragma once

#include "base/json.h"
#include "games/mahjong/rules/event.h"

bool json_read_number(const json_t *value, const char *what, int least, int most, int *number,
                      GError **error);

/* Scores or their changes, by seat. */
bool json_read_points(const json_t *list, const char *what, int32_t points[MAHJONG_SEATS],
                      GError **error);

/* Reads how a hand ended, in Japanese, English or romaji, in any case and spacing, with long vowels
 * spelt in any way. A win gives END_RON. False, with `ending` unchanged, if the name is not known.
 * A bare "ryuukyoku" or "draw" is not among them, since writers use it for every kind of draw. */
bool ending_parse(const char *name, HandEnding *ending);

/* Whether the name says only that nobody won. */
bool ending_is_any_draw(const char *name);

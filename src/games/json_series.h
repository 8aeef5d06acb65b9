/* Reads a file of JSON objects one at a time. They may be on a line each, indented, or in lists. */
#pragma once

#include "base/json.h"
#include "games/format.h"

enum { JSON_OBJECT_LIMIT = 4 << 20 };

typedef struct {
    const char *next, *end;
    const char *fence;        /* which the latest object could not pass */
    int line;                 /* of `next`, from 1 */
    const char *limit_advice; /* ends the message for an object that is too large */
} JsonSeries;

/* Whether the first or the second line begins as such a file does. */
bool json_series_begins(const char *text);

JsonSeries json_series_of(const RecordFile *file);

/* Moves past what stands between objects. False at the end of the file. */
bool json_series_find(JsonSeries *series);

/* The most bytes that the next object can have. */
size_t json_series_room(JsonSeries *series);

/* Only forwards. */
void json_series_move_to(JsonSeries *series, const char *place);

/* Parses the next object, which the caller owns, and moves past it. Otherwise fails with
 * MAGURE_ERROR_INPUT, and moves to the first line that may begin a good object. */
json_t *json_series_take(JsonSeries *series, GError **error);

/* "" unless the value is a string. Borrowed. */
static inline const char *json_text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

#include "games/json_series.h"

#include "base/error.h"
#include "base/text.h"

static const char between_objects[] = " \t\r\n,[]" BYTE_ORDER_MARK;

bool json_series_begins(const char *text)
{
    const char *second_line = text + strcspn(text, "\n");

    return text[strspn(text, between_objects)] == '{' ||
           second_line[strspn(second_line, between_objects)] == '{';
}

JsonSeries json_series_of(const RecordFile *file)
{
    return (JsonSeries){file->bytes, file->bytes + file->size, file->bytes, 1, ""};
}

void json_series_move_to(JsonSeries *series, const char *place)
{
    for (const char *at = series->next; (at = memchr(at, '\n', place - at)) != NULL; at++) {
        series->line++;
    }
    series->next = place;
}

bool json_series_find(JsonSeries *series)
{
    if (series->next[0] == '\n' && series->next[1] == '{') {
        series->next++;
        series->line++;
    } else {
        json_series_move_to(series, series->next + strspn(series->next, between_objects));
    }
    return series->next < series->end;
}

/* The line on which the parser gave up may begin a good object, unless the bad one began there. */
static void skip_damage(JsonSeries *series, const char *damage)
{
    const char *line = damage;

    while (line > series->next && line[-1] != '\n') {
        line--;
    }

    const char *after = line > series->next ? line - 1 : memchr(damage, '\n', series->end - damage);
    json_series_move_to(series, after != NULL ? after + 1 : series->end);
}

/* A line that begins with a brace begins an object, so one that was cut off swallows no other. */
size_t json_series_room(JsonSeries *series)
{
    if (series->fence <= series->next) {
        const char *fence = memchr(series->next, '\n', series->end - series->next);

        while (fence != NULL && fence[1] != '{') {
            fence = memchr(fence + 1, '\n', series->end - fence - 1);
        }
        series->fence = fence != NULL ? fence : series->end;
    }
    return MIN(series->fence - series->next, JSON_OBJECT_LIMIT);
}

json_t *json_series_take(JsonSeries *series, GError **error)
{
    size_t size = json_series_room(series);
    json_error_t fault;
    json_t *object = json_loadb(series->next, size, JSON_DISABLE_EOF_CHECK, &fault);
    const char *stop = series->next + CLAMP(fault.position, 0, (int)size);

    if (object != NULL) {
        json_series_move_to(series, stop);
        return object;
    }

    enum json_error_code code = json_error_code(&fault);
    bool cut_off =
        stop == series->fence && (code == json_error_premature_end_of_input || stop[-1] != '}');

    if (stop == series->next + JSON_OBJECT_LIMIT) {
        fail_input(error, "an object is larger than the limit of %d MiB%s", JSON_OBJECT_LIMIT >> 20,
                   series->limit_advice);
    } else if (code == json_error_invalid_utf8 && !cut_off) {
        fail_input(error, "not UTF-8 text; save it as UTF-8");
    } else {
        g_autofree char *cause = g_utf8_make_valid(fault.text, -1);

        fail_input(error, "the JSON is %s (%s)", cut_off ? "cut off" : "damaged", cause);
    }
    skip_damage(series, stop);
    return NULL;
}

#include "report/export/members.h"

#include <math.h>

static void put_key(GString *out, const char *key)
{
    put_quoted(out, ",", key);
    put(out, ":");
}

void put_string(GString *out, const char *key, const char *text)
{
    put_key(out, key);
    put_text(out, text);
}

void put_value(GString *out, const char *key, json_t *value)
{
    g_autofree char *text = value != NULL ? json_to_line(value) : NULL;

    put_key(out, key);
    put(out, text != NULL ? text : "null");
    json_decref(value);
}

/* Every cost of a bot is zero, which the JSON library takes long to write. */
void put_real(GString *out, const char *key, double number)
{
    if (number == 0 && !signbit(number)) {
        put_key(out, key);
        put(out, "0.0");
    } else {
        put_value(out, key, json_from_number(number));
    }
}

void put_whole(GString *out, const char *key, double number)
{
    put_key(out, key);
    if (fabs(number) < 0x1p53) {
        put_number(out, "", (int64_t)number);
    } else {
        put(out, "null");
    }
}

void put_flag(GString *out, const char *key, bool flag)
{
    put_key(out, key);
    put(out, flag ? "true" : "false");
}

void put_row_start(GString *out, const Store *store, const GameResult *result, int seat)
{
    put_number(out, "{\"game\":", result->id);
    put_number(out, ",\"seat\":", seat);
    put_string(out, "player", store->players->pdata[result->players[seat]]);
}

/* The members of a row. Each function appends a comma, the key and the value. */
#pragma once

#include "base/json_text.h"
#include "store/store.h"

/* NULL is null. put_value() takes over `value`. */
void put_string(GString *out, const char *key, const char *text);
void put_value(GString *out, const char *key, json_t *value);

/* What is not finite is null. */
void put_real(GString *out, const char *key, double number);
void put_whole(GString *out, const char *key, double number);

void put_flag(GString *out, const char *key, bool flag);

/* Begins a row of a seat with its brace and its first members. */
void put_row_start(GString *out, const Store *store, const GameResult *result, int seat);

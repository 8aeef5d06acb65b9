/* Remembers what was made of short texts that keep recurring. Not thread-safe. */
#pragma once

#include <stddef.h>

typedef struct Memo Memo;

/* Once it holds `most` texts, it forgets them all and begins again. */
Memo *memo_new(size_t value_size, unsigned most);
void memo_free(Memo *memo);

/* NULL if the text is not known. Valid until the next memo_add(). */
const void *memo_find(const Memo *memo, const char *text, size_t length);

/* Copies both. */
void memo_add(Memo *memo, const char *text, size_t length, const void *value);

/* Progress on standard error: one line rewritten in place on a terminal, and a plain line every few
 * seconds elsewhere. Nothing shows for work that ends at once. For one thread. */
#pragma once

#include <stdint.h>

/* False while a write to standard error would block, as behind a pager or after Ctrl-S. */
bool progress_can_write(void);

/* Whether it is time for another line. The first call starts the clock. */
bool progress_due(void);

void progress_show(const char *line);

/* Removes the line from a terminal, before other output. */
void progress_clear(void);

/* Shows, when it is due, how far the work has come since progress_begin(). */
void progress_begin(void);
void progress_count(int64_t done, int64_t total, const char *unit);

/* Such as "120/400 games, 35/s, 8 s left". `rate` is per second, and 0 if unknown. The caller owns
 * the result. */
char *progress_describe(int64_t done, int64_t total, const char *unit, double rate,
                        double seconds_left);

/* Which game starts next. Games go in scheduled order, and a block opens whole or not at all. */
#pragma once

#include "calls/budget.h"
#include "calls/forecast.h"
#include "play/batch.h"
#include "run/sequencer.h"

/* Borrows all that it points to. */
typedef struct {
    const Sequencer *sequencer;
    Forecast *forecast;
    const Budget *budget;
    GHashTable *histories; /* from store_read_histories(); each is handed out with its game */
    int block_size, table_count;
    int64_t last;           /* the end of the schedule, or of a pilot */
    int64_t next;           /* starts at 1 */
    int64_t admitted_until; /* the end of the latest block opened */
} Admission;

/* False if no game may start now. */
bool admission_next(Admission *admission, NewGame *game);

static inline bool admission_is_within_block(const Admission *admission)
{
    return admission->next <= admission->admitted_until;
}

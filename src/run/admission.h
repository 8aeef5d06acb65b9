/* Which game starts next. The table that is furthest behind goes first, unless it has to wait, and
 * a block opens whole or not at all. */
#pragma once

#include "calls/budget.h"
#include "calls/forecast.h"
#include "play/batch.h"
#include "run/sequencer.h"

typedef struct Admission Admission;

/* Borrows all that it points to, except `histories`. */
typedef struct {
    const Sequencer *sequencer;
    Forecast *forecast;
    const Budget *budget;
    const GameEstimate *estimates; /* by table */
    GHashTable *histories; /* from store_read_histories(); each is handed out with its game */
    int64_t last;          /* the end of the schedule, or of a pilot */
} AdmissionSetup;

Admission *admission_new(const AdmissionSetup *setup);
void admission_free(Admission *admission);

/* The kinds of table at which a block may open now. */
typedef struct {
    bool of_bots, with_free_calls, with_paid_calls;
} OpenTables;

/* False if no game may start now. */
bool admission_next(Admission *admission, OpenTables open, NewGame *game);

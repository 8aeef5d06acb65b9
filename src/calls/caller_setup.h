/* What a run lends to the code that makes its calls, and how it hears back. */
#pragma once

#include "calls/budget.h"
#include "calls/forecast.h"
#include "play/match.h"
#include "store/writer.h"

/* Borrows all that it points to. */
typedef struct {
    const Experiment *experiment;
    Writer *writer;
    Budget *budget;
    Forecast *forecast;
    int64_t last_call_id;
    const GArray *longest_replies; /* see token_caps_new(); read only by caller_new() */
    double patience;               /* see retry_plan() */
    bool spends_all;               /* even on a block that the budget cannot finish */

    void *context;
    void (*answered)(Match *match, void *context);      /* all its seats have their replies */
    void (*failed)(const GError *error, void *context); /* the run must stop */
    void (*changed)(void *context);                     /* time for caller_dispatch() */
} CallerSetup;

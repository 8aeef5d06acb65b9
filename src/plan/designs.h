/* What it takes to tell an experiment's models apart when they share tables, and when each sits
 * alone against a field of bots, where more of the luck can be taken out. */
#pragma once

#include "plan/estimate.h"

typedef enum { DESIGN_ONE_TABLE, DESIGN_FIELD, DESIGNS } DesignKind;

typedef struct {
    bool as_written;
    int tables;
    Range games; /* per table */
    Usage usage;
} Design;

/* Whether the game has luck to take out, and two players that are not bots are compared. */
bool designs_differ(const Experiment *experiment);

/* What the experiment's models would take to answer so many positions each, going by their games.
 */
Usage designs_price_positions(const Experiment *experiment, const Estimate *estimate, int count);

/* For a true gap in the primary metric. `pilot` may be NULL. */
bool designs_price(const Experiment *experiment, const Store *pilot, double gap,
                   Design designs[DESIGNS], GError **error);

/* What it takes to repeat a run. Dates and all else that differs between two sessions of the same
 * experiment stay in here. */
#pragma once

#include "report/common/page.h"
#include "store/totals/call_totals.h"

/* The caller owns the result. */
json_t *conditions_write(const Store *store, const CallTotals *totals);
void conditions_draw(const Page *page, const json_t *conditions);

/* Says so for each model that answered in more than one version. */
void conditions_draw_version_changes(const Page *page, const json_t *conditions);

/* The game's name for a title, which may say what form of it was played. Static. */
const char *conditions_game_name(const Page *page, const json_t *conditions);

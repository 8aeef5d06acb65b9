/* What comparing two runs shares with comparing two probes. The report has "new" and "old", each
 * with "players", and "comparisons" whose `a` is new. */
#pragma once

#include "report/common/output.h"
#include "report/common/page.h"

/* What the compared players cost and how long they took. */
void two_files_draw_costs(const Page *page, const json_t *report);

/* Prints the report, which it opens with a "summary" of the verdicts. Under the style's `fail_on`
 * it adds "gate", and then fails with MAGURE_ERROR_GATE if that is not passed, or with
 * MAGURE_ERROR_INPUT if nothing was compared. */
bool two_files_print(const Page *page, json_t *report, ReportStyle style, GError **error);

/* The sections that a review adds to a run's report. Both follow the report's "players". */
#pragma once

#include "analysis/results/analysis.h"
#include "report/common/page.h"

/* "adjustment", and the adjusted figures in "players". */
void adjusted_write(const Analysis *analysis, json_t *report);
void adjusted_draw(const Page *page, const json_t *report);

/* "grades". */
void grades_write(const Analysis *analysis, json_t *report);
void grades_draw(const Page *page, const json_t *report);

/* "worst" in the report's "grades", if it has any. */
bool worst_decisions_write(const Store *store, Language language, json_t *report, GError **error);
void worst_decisions_draw(const Page *page, const json_t *grades);

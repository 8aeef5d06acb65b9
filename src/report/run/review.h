/* The sections that a review adds to a run's report. Both follow the report's "players". */
#pragma once

#include "analysis/results/analysis.h"
#include "analysis/results/grades.h"
#include "report/common/output.h"
#include "report/common/page.h"

/* "adjustment", and the adjusted figures in "players". */
void adjusted_write(const Analysis *analysis, json_t *report);
void adjusted_draw(const Page *page, const json_t *report);

/* "grades". */
void grades_write(const Analysis *analysis, const Grades *grades, json_t *report);
void grades_draw(const Page *page, const json_t *report);

/* Only the losses, their kinds and the few costliest decisions, and then how to see more. */
void grades_draw_briefly(const Page *page, const json_t *report, const char *path);

/* "worst" in the report's "grades", if it has any. */
void worst_decisions_write(const Grades *grades, ReportStyle style, json_t *report);

/* For graded_decisions_draw(). NULL if the turn has no grade that fits. The caller owns the result.
 */
json_t *worst_decision_write(const Store *store, int64_t game, int turn, ReportStyle style);

/* A run's report for reading, drawn from its JSON. */
#pragma once

#include "analysis/results/convergence.h"
#include "report/run/sections.h"

/* All that one reading of a run file gives. What the style has no use for stays NULL. */
typedef struct {
    Analysis *analysis;
    CallTotals *totals;
    Grades *grades;
    TopHighlights *top;
    Convergence *convergence;
    json_t *report;
    GError *error; /* from reading grades */
} ReportData;

/* The caller owns the result. */
Document *report_draw(const ReportData *data, ReportStyle style, GError **error);

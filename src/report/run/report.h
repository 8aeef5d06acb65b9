/* Reports on run files. Each is built once, as JSON, and the other formats are drawn from that. */
#pragma once

#include "report/common/output.h"
#include "store/store.h"

/* The caller owns the result. */
Document *report_document(const Store *store, ReportStyle style, GError **error);

/* The JSON report in order of rank, which may lack grades, calibration, worst decisions and
 * highlights. The caller owns the result. */
json_t *report_outline(const Store *store, GError **error);

/* These print to standard output. */
bool report_print(const Store *store, ReportStyle style, GError **error);

/* The new run's players against the old run's, on the deals that they share. */
bool report_print_compared(const Store *old, const Store *new, ReportStyle style, GError **error);

/* One ranking of those players of the Stores that can be compared. Fails with MAGURE_ERROR_INPUT if
 * there are none. */
bool report_print_leaderboard(const GPtrArray *stores, ReportStyle style, GError **error);

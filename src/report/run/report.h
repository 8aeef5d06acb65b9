/* Reports on run files. Each is built once, as JSON, and the other formats are drawn from that. */
#pragma once

#include "report/common/output.h"
#include "store/store.h"

/* The caller owns the result. */
Document *report_document(const Store *store, ReportStyle style, GError **error);

/* These print to standard output. */
bool report_print(const Store *store, ReportStyle style, GError **error);

/* The new run's players against the old run's, on the deals that they share. */
bool report_print_compared(const Store *old, const Store *new, ReportStyle style, GError **error);

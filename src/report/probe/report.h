/* The report on a probe's run file. */
#pragma once

#include "report/common/output.h"
#include "store/store.h"

/* Prints to standard output. */
bool probe_report_print(const Store *store, ReportStyle style, GError **error);

/* Reports on run files. Each is built once, as JSON, and the other formats are drawn from that. */
#pragma once

#include "base/messages.h"
#include "draw/document.h"
#include "draw/image.h"
#include "store/store.h"

typedef enum { REPORT_TEXT, REPORT_MARKDOWN, REPORT_CSV, REPORT_JSON, REPORT_HTML } ReportFormat;

typedef struct {
    ReportFormat format;
    Language language;
    bool brief;          /* text that a screen can hold: verdicts, results and cost */
    const char *figures; /* a folder for each chart and table as a picture; may be NULL */
    ImageFormat figure_format;

    /* If set, highlights link there with the game, seat and turn appended to the query. */
    const char *replay_address;
} ReportStyle;

/* The caller owns the result. */
Document *report_document(const Store *store, ReportStyle style, GError **error);

/* These print to standard output. */
bool report_print(const Store *store, ReportStyle style, GError **error);

/* The new run's players against the old run's, on the deals that they share. */
bool report_print_compared(const Store *old, const Store *new, ReportStyle style, GError **error);

/* Writes the style's figures, then prints whichever of the two its format needs. */
bool report_print_parts(const Document *document, const json_t *json, ReportStyle style,
                        GError **error);

/* The formats of a report, and printing in them. */
#pragma once

#include "base/json.h"
#include "base/messages.h"
#include "draw/document.h"
#include "draw/image.h"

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

/* Writes the style's figures, then prints whichever of the two its format needs. */
bool report_print_parts(const Document *document, const json_t *json, ReportStyle style,
                        GError **error);

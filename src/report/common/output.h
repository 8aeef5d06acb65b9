/* The formats of a report, and printing in them. */
#pragma once

#include "base/json.h"
#include "base/messages.h"
#include "draw/document.h"
#include "draw/image.h"

typedef enum { REPORT_TEXT, REPORT_MARKDOWN, REPORT_CSV, REPORT_JSON, REPORT_HTML } ReportFormat;

typedef enum { FAIL_NEVER, FAIL_ON_WORSE, FAIL_ON_NOT_EQUIVALENT } FailOn;

typedef struct {
    ReportFormat format;
    Language language;
    bool brief;          /* text gives the answer, and as much more as a screen can hold */
    bool for_grades;     /* and goes on to the players' losses and the costliest decisions */
    const char *figures; /* a folder for each chart and table as a picture; may be NULL */
    ImageFormat figure_format;

    /* If set, highlights link there with the game, seat and turn appended to the query. */
    const char *replay_address;

    FailOn fail_on;         /* for a comparison of two files */
    bool without_positions; /* of a probe, one by one */
} ReportStyle;

static inline bool report_is_brief(ReportStyle style)
{
    return style.brief && style.format == REPORT_TEXT;
}

/* People read these best first. CSV and JSON keep the experiment's order, which programs rely on.
 */
static inline bool report_is_for_reading(ReportStyle style)
{
    return style.format != REPORT_CSV && style.format != REPORT_JSON;
}

/* Whether the document is short enough for a brief report, with a last paragraph still to come. If
 * not, it loses all but its first `parts`. */
bool report_keep_if_short(Document *document, guint parts, const char *last_paragraph);

/* Writes the style's figures, then prints whichever of the two its format needs. */
bool report_print_parts(const Document *document, const json_t *json, ReportStyle style,
                        GError **error);

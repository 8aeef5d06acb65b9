/* Reports on a probe's file, be it a rating or not. */
#pragma once

#include "probe/answers.h"
#include "report/common/output.h"
#include "report/common/page.h"

/* The caller owns these results. The first is the JSON without positions and routers' curves. */
json_t *probe_report_outline(const Store *store, GError **error);
Document *probe_report_document(const Store *store, ReportStyle style, GError **error);

/* These print to standard output. The second fails unless both files hold probes of the same
 * positions. */
bool probe_report_print(const Store *store, ReportStyle style, GError **error);
bool probe_report_print_compared(const Store *old, const Store *new, ReportStyle style,
                                 GError **error);

/* What a reader must know beside the ratings of `rows`: "players" whose "rating" is flattened. */
void probe_cautions_draw(const Page *page, const json_t *rows);

typedef enum { PICTURE_MARKS_CHOSEN, PICTURE_MARKS_ALL, PICTURE_MARKS_NONE } PictureMarks;

/* SVG of the position as the deciding seat sees it, with losses on some moves. The caller owns the
 * result. */
char *probe_position_picture(const Answers *answers, int position, PictureMarks which,
                             Language language);

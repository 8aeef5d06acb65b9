/* The sections of a probe's report. Each writes its members of the JSON, and draws from them. */
#pragma once

#include "probe/answers.h"
#include "report/common/output.h"
#include "report/probe/page.h"

/* "players" and "comparisons". Unless `as_a_set`, what a few positions cannot show is left out. */
void probe_players_write(const Answers *answers, json_t *report);
void probe_players_draw(const Page *page, const json_t *report, bool as_a_set);

/* "routers". */
void probe_routers_write(const Answers *answers, json_t *report);
void probe_routers_draw(const Page *page, const json_t *report, ReportFormat format);

/* "positions", each with its answers. */
void probe_positions_write(const Answers *answers, Language language, json_t *report);
void probe_positions_draw(const Page *page, const Answers *answers, const json_t *report,
                          ReportFormat format);

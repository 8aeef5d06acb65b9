/* The sections of a run's report. Each writes its members of the JSON report, and draws its part of
 * the document from those members alone. */
#pragma once

#include "analysis/results/analysis.h"
#include "analysis/results/top_highlights.h"
#include "report/common/output.h"
#include "report/common/page.h"
#include "store/totals/call_totals.h"

/* "players" (the first `most_players`), "seats", and the game's overall figures and patterns. */
void results_write(const Analysis *analysis, guint most_players, json_t *report);
void results_draw_main(const Page *page, const json_t *report);
void results_draw_details(const Page *page, const json_t *report);

/* "summary", "ranking" and "strength_scale". Follows the comparisons and usage_write(). */
void strengths_write(const Analysis *analysis, Language language, json_t *report);

/* The rest needs this to be true. */
bool strengths_are_known(const json_t *report);
void strengths_draw_table(const Page *page, const json_t *report, bool roomy);
void strengths_draw_note(const Page *page, const json_t *report);
void strengths_draw_chart(const Page *page, const json_t *report);

/* Strength against cost, here, or against time, under the heading of costs. */
void strengths_draw_trade_off(const Page *page, const json_t *report, bool of_time);

/* Adds what a screen has room for, from the ranking on, and how to see the rest. */
void brief_draw(const Page *page, const json_t *report, const char *path);

/* "race" under `stop: best`, and "retired" if any player is. */
void stopping_write(const Analysis *analysis, Language language, json_t *report);
void stopping_draw(const Page *page, const json_t *report);

/* "head_to_head" and "luck": the figures that take each game by itself. */
void luck_write(const Analysis *analysis, json_t *report);
void luck_draw(const Page *page, const json_t *report);

/* The figures of calls and decisions, in "players" and in all. Follows results_write(). */
bool usage_write(const Analysis *analysis, const CallTotals *totals, json_t *report,
                 GError **error);
void usage_draw_faults(const Page *page, const json_t *report);
void usage_draw(const Page *page, const json_t *report);

/* "highlights", and "games_searched_for_highlights" if that was not all of them. */
bool highlights_write(TopHighlights *top, const Grades *grades, Language language, json_t *report,
                      GError **error);

/* Text and Markdown tell only the best of each kind. */
bool highlights_draw(const Page *page, const Store *store, const json_t *report, ReportStyle style,
                     GError **error);

/* A report's charts. Each goes under the heading of the table that has its figures, so the rest of
 * the document must be drawn first. */
#pragma once

#include "analysis/results/convergence.h"
#include "report/common/page.h"

/* The verdicts, and which measure separates first. */
void charts_draw_comparisons(const Page *page, const json_t *comparisons);

/* Results, placements, how hands end, and position bias. The players must be in order of rank,
 * which gives each its colour. */
void charts_draw_players(const Page *page, const json_t *report);

/* The analysis must be sorted by rank. */
void charts_draw_convergence(const Page *page, const Analysis *analysis,
                             const Convergence *convergence, const json_t *report);

/* Static text from charts.ini. */
const char *chart_word(Language language, const char *key);

/* Adds a chart under the heading `section`, or at the end if that is NULL. Its title, and its note
 * if there is one, come from charts.ini, with the metric's name for {metric}. A metric also fills
 * in a value axis that has no label, as a difference if its style has `plus`. Borrowed. */
Chart *page_chart(const Page *page, const char *section, const char *key, const Metric *metric,
                  ChartSpec spec);

/* Where chance leaves 19 in 20 means of the scoreboard's first metric, for an equal player that
 * held so many seats in so many games on separate deals. */
Span luck_band(const Game *game, double games, double seats);

static inline Span span_of(Interval interval)
{
    return (Span){interval.low, interval.high};
}

/* The answer that a report of players opens with: a sentence or two, and the players from best to
 * worst. It serves any report whose "comparisons" have `a`, `b` and `verdict`. */
#pragma once

#include "report/common/page.h"

/* Writes "ranking" and "summary". It takes over `rows`, which stand best first. Each has `name`,
 * `strength` and, if they cannot all be compared, `group`; it gains `rank`, `rank_interval`, and
 * its costs and time from the report's "players". Only the verdicts narrow the ranks, and only they
 * make the summary's claims. `opening`, unless NULL, takes the place of the summary's first part.
 */
void ranking_write(json_t *rows, const char *opening, Language language, json_t *report);

/* For another table whose rows have `rank` and `rank_interval`. */
Column ranking_rank_column(Language language);

/* `roomy` adds the games and the cost of 1,000 decisions. */
void ranking_draw_table(const Page *page, const json_t *report, Column strength, bool roomy);

/* The player's place in "ranking", from 0, which is also its colour in every chart. SERIES_NEUTRAL
 * if it has none. */
int ranking_place(const json_t *report, const char *name);

/* Orders a list of rows as the players that their `key` names stand in "ranking". It is stable. */
void ranking_sort(const json_t *report, json_t *rows, const char *key);

/* Static text from ranking.ini. */
const char *ranking_word(Language language, const char *key);

/* The same with its placeholders filled. The caller owns the result. */
#define ranking_phrase(language, key, ...)                                                         \
    template_fill(ranking_word(language, key), __VA_ARGS__, NULL)

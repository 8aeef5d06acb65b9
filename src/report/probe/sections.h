/* The sections of a probe's report. Each writes its members of the JSON, and draws from them. */
#pragma once

#include "probe/monitor.h"
#include "report/common/output.h"
#include "report/probe/page.h"
#include "store/totals/call_totals.h"

/* "players", and what they cost. */
void probe_players_write(const Answers *answers, const CallTotals *totals, json_t *report);
void probe_players_draw(const Page *page, const json_t *report);

/* In place of the players' or the ratings' table, where that is too long for one screen. */
void probe_ranking_draw(const Page *page, const json_t *report);

/* Unless `as_a_set`, what a few positions cannot show is left out. */
void probe_steadiness_draw(const Page *page, const json_t *report, bool as_a_set);

/* "comparisons". The caller owns a pair's row. `of_a` and `of_b` hold its players' ratings. */
void probe_pairs_write(const Answers *answers, const ProbeMonitor *monitor, json_t *report);
json_t *probe_pair_write(const LossPair *pair, const json_t *of_a, const json_t *of_b);

/* A copy of them in order of rank, each with the player that lost less first. The caller owns it.
 */
json_t *probe_ranked_pairs(const json_t *report);
void probe_pairs_draw(const Page *page, const json_t *comparisons, bool monitored);

/* In a rating: "rating_set", "ladder", and each player's forecasts. */
void probe_ratings_write(const Store *store, const Answers *answers, json_t *report);
void probe_ratings_draw(const Page *page, const json_t *report);

/* "summary" and "ranking", from the members above. */
void probe_ranking_write(const Game *game, Language language, json_t *report);

/* A copy of "players", best first. The caller owns it. */
json_t *probe_ranked_players(const json_t *report);

/* Each player's "kinds". */
void probe_mistakes_write(const Answers *answers, json_t *report);
void probe_mistakes_draw(const Page *page, const json_t *report, ReportFormat format);

/* "routers", whose curves stay empty with `grid_only`. */
void probe_routers_write(const Answers *answers, bool grid_only, json_t *report);
void probe_routers_draw(const Page *page, const json_t *report, ReportFormat format);

/* "worth_the_price", from "players" and "routers". */
void probe_prices_write(const Answers *answers, json_t *report);
void probe_prices_draw(const Page *page, const json_t *report);

/* A position's best move, and how many answers chose that. The caller owns the result. */
char *probe_position_summary(const Page *page, const Answers *answers, int index);

/* The most contested positions; position_rows.h has all of them. */
void probe_positions_draw(const Page *page, const Answers *answers, ReportFormat format);

/* "conditions". */
void probe_conditions_write(const Store *store, const CallTotals *totals, json_t *report);

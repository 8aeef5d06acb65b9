/* Each writes a whole page, or a part that a page loads. MAGURE_ERROR_INPUT means that the address
 * names nothing. */
#pragma once

#include "viewer/visit.h"

bool viewer_games_page(Visit *visit, GError **error);
bool viewer_latest_part(Visit *visit, GError **error);
bool viewer_list_part(Visit *visit, GError **error);

/* Why the run has stopped, if it left games unfinished. Every page shows it. */
bool viewer_stop_part(Visit *visit, GError **error);

bool viewer_decisions_page(Visit *visit, GError **error);
bool viewer_decisions_part(Visit *visit, GError **error);

bool viewer_standings_page(Visit *visit, GError **error);
bool viewer_standings_part(Visit *visit, GError **error);

bool viewer_replay_page(Visit *visit, GError **error);
bool viewer_replay_part(Visit *visit, GError **error);
bool viewer_scores_part(Visit *visit, GError **error);
bool viewer_calls_part(Visit *visit, GError **error);

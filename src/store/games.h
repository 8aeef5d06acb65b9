/* Writing finished games, and finding games. Reading one is in store.h. */
#pragma once

#include "store/store.h"

struct sqlite3_stmt;

/* A finished game, encoded as its row. Any thread can make one, so that the writer has little left
 * to do. One allocation: free it with g_free(). */
typedef struct {
    GameResult result;
    Start start;
    const Action *actions;
    size_t action_count;
    const char *players, *tallies, *patterns;
} GameRow;

/* Copies what it needs, and fills in the result's digest. */
GameRow *game_row_new(const GameResult *result, const Record *record);

/* `source` is NULL unless the game was imported. */
bool store_add_game(Store *store, const GameRow *row, int64_t ruleset, const char *source,
                    GError **error);

typedef struct {
    int64_t finished, waiting;
} GameCount;

bool store_count_games(const Store *store, GameCount *count, GError **error);

/* Ids (int64_t): of the last finished games, highest first, or of the first waiting ones. The
 * caller owns the result. */
GArray *store_read_latest_ids(const Store *store, int most, GError **error);
GArray *store_read_waiting_ids(const Store *store, int most, GError **error);

/* GameResult.coefficients; analysis/verdicts/adjuster.h explains them. */
typedef struct {
    int64_t id;
    double of[MAX_LUCK_METRICS][MAX_SEATS];
} GameCoefficients;

/* For a reviewed game. */
bool store_set_coefficients(Store *store, const GameCoefficients *game, GError **error);

/* Whether any reviewed game has none. */
bool store_lacks_coefficients(const Store *store, bool *lacks, GError **error);

/* From columns 1 to 5 of a row: rules, seed, deal, position and actions. False if the rules cannot
 * be read. Either way, `record` then owns what it points to, as a StoredGame's does. */
bool store_read_record(const Store *store, struct sqlite3_stmt *row, Record *record);

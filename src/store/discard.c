#include "store/discard.h"

#include "store/sql.h"

typedef struct {
    int64_t game;
    int first_turn; /* of the player's decisions; 0 if it has yet to finish one */
} SpoiledGame;

static bool read_spoiled(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *item)
{
    *(SpoiledGame *)item = (SpoiledGame){sqlite3_column_int64(row, 0), sqlite3_column_int(row, 1)};
    return true;
}

static bool reopen(Store *store, int player, SpoiledGame spoiled, GError **error)
{
    static const char *const statements[] = {
        "DELETE FROM games WHERE id = ?",
        "DELETE FROM answers WHERE id = ?",
        "DELETE FROM reviews WHERE game = ?",
        "DELETE FROM stretches WHERE game = ?",
        "DELETE FROM grades WHERE game = ?",
        "INSERT OR REPLACE INTO waiting_games VALUES (?, x'')",
    };
    bool written =
        sql_execute(
            store, error,
            "UPDATE outcomes SET result = 'discarded', used = 0 WHERE used AND call IN ("
            " SELECT id FROM calls LEFT JOIN decisions USING (game, seat, decision)"
            " WHERE game = ?1 AND (calls.player = ?2 OR ?3 > 0 AND coalesce(turn, ?3) >= ?3))",
            "lii", spoiled.game, player, spoiled.first_turn) &&
        sql_execute(store, error, "DELETE FROM decisions WHERE game = ?1 AND ?2 > 0 AND turn >= ?2",
                    "li", spoiled.game, spoiled.first_turn);

    for (size_t i = 0; written && i < G_N_ELEMENTS(statements); i++) {
        written = sql_execute(store, error, statements[i], "l", spoiled.game);
    }
    return written;
}

bool store_discard_answers(Store *store, int player, GError **error)
{
    static const SqlList list = {sizeof(SpoiledGame), read_spoiled};
    g_autoptr(GArray) games =
        sql_list(store, &list, error,
                 "SELECT game, min(turn) FROM calls JOIN outcomes ON call = id"
                 " LEFT JOIN decisions USING (game, seat, decision)"
                 " WHERE used AND calls.player = ? GROUP BY game",
                 "i", player);
    bool written = games != NULL;

    for (guint i = 0; written && i < games->len; i++) {
        written = reopen(store, player, g_array_index(games, SpoiledGame, i), error);
    }
    return written;
}

static bool add_answerer(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    Answerers *answerers = context;
    unsigned player = sqlite3_column_int(row, 0);

    if (player < EXPERIMENT_MOST_PLAYERS) {
        answerers->in_use |= (PlayerSet)(sqlite3_column_int(row, 1) != 0) << player;
        answerers->discarded |= (PlayerSet)(sqlite3_column_int(row, 2) != 0) << player;
    }
    return true;
}

bool store_read_answerers(const Store *store, Answerers *answerers, GError **error)
{
    *answerers = (Answerers){};
    return sql_each(store, add_answerer, answerers, error,
                    "SELECT id, EXISTS (SELECT 1 FROM attempts WHERE player = players.id AND used),"
                    " id IN (SELECT player FROM outcomes CROSS JOIN calls ON id = call"
                    " WHERE result = 'discarded') FROM players",
                    "");
}

bool store_forget_fingerprint(Store *store, int player, GError **error)
{
    return sql_execute(store, error, "UPDATE players SET fingerprint = NULL WHERE id = ?", "i",
                       player);
}

#include "store/totals.h"

#include "base/assets.h"
#include "experiment/schedule.h"
#include "store/sql.h"

static json_t *column_value(sqlite3_stmt *row, int column)
{
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(row, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(row, column));
    case SQLITE_TEXT:
        return json_from_text(sql_text(row, column));
    default:
        return json_null();
    }
}

static bool keep_row(sqlite3_stmt *row, void *rows, G_GNUC_UNUSED GError **error)
{
    json_t *object = json_object();

    for (int column = 0; column < sqlite3_column_count(row); column++) {
        json_object_set_new(object, sqlite3_column_name(row, column), column_value(row, column));
    }
    json_array_append_new(rows, object);
    return true;
}

json_t *store_read_totals(const Store *store, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat("store/totals/", name, ".sql", NULL);
    g_autoptr(json_t) rows = json_array();

    return sql_each(store, keep_row, rows, error, asset_get(path, NULL), "")
               ? g_steal_pointer(&rows)
               : NULL;
}

/* What one seat of one game has called for. */
typedef struct {
    int64_t game, seat;
    GameCharge charge;
    SeatCalls replied;
} SeatTotals;

static guint hash_seat(const void *data)
{
    const SeatTotals *seat = data;

    return (guint)seat->game * MAX_SEATS + (guint)seat->seat;
}

static int compare_seats(const SeatTotals *a, const SeatTotals *b)
{
    return a->game != b->game ? (a->game > b->game) - (a->game < b->game)
                              : (a->seat > b->seat) - (a->seat < b->seat);
}

static gboolean is_same_seat(const void *a, const void *b)
{
    return compare_seats(a, b) == 0;
}

static int compare_listed_seats(const void *a, const void *b)
{
    return compare_seats(*(SeatTotals *const *)a, *(SeatTotals *const *)b);
}

typedef struct {
    GHashTable *known;
    GPtrArray *seats;
} SeatReader;

static bool add_attempt(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    const SeatReader *reader = context;
    SeatTotals key = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    SeatTotals *seat = g_hash_table_lookup(reader->known, &key);
    double dollars = sqlite3_column_double(row, 2);
    bool used = sqlite3_column_int(row, 4);
    bool begins_decision = used && sqlite3_column_int(row, 5) == 0;

    if (seat == NULL) {
        key.replied.player = sqlite3_column_int(row, 6);
        seat = g_memdup2(&key, sizeof key);
        g_hash_table_add(reader->known, seat);
        g_ptr_array_add(reader->seats, seat);
    }
    seat->charge.dollars += dollars;
    seat->charge.used_dollars += used ? dollars : 0;
    seat->charge.overcharge = MAX(seat->charge.overcharge, dollars - sqlite3_column_double(row, 3));
    seat->charge.decisions += begins_decision;
    if (sqlite3_column_int(row, 7)) {
        seat->replied.calls++;
        seat->replied.input_tokens += sqlite3_column_double(row, 8);
        seat->replied.output_tokens += sqlite3_column_double(row, 9);
        seat->replied.dollars += dollars;
        seat->replied.seconds += sqlite3_column_double(row, 10);
        seat->replied.decisions += begins_decision;
    }
    return true;
}

/* SeatTotals, in order of game and seat. Games are played side by side, so their calls alternate in
 * the file. Adding them up as they come is several times as fast as GROUP BY, which must either
 * sort them or follow the index back and forth. */
static GPtrArray *read_seats(const Store *store, GError **error)
{
    g_autoptr(GHashTable) known = g_hash_table_new(hash_seat, is_same_seat);
    g_autoptr(GPtrArray) seats = g_ptr_array_new_with_free_func(g_free);

    if (!sql_each(store, add_attempt, &(SeatReader){known, seats}, error,
                  "SELECT game, seat, charged_usd, reserved_usd, used, step, player,"
                  " result IN ('replied', 'cut-off'), input_tokens, output_tokens, seconds"
                  " FROM attempts ORDER BY id",
                  "")) {
        return NULL;
    }
    g_ptr_array_sort(seats, compare_listed_seats);
    return g_steal_pointer(&seats);
}

GArray *store_read_charges(const Store *store, GError **error)
{
    g_autoptr(GPtrArray) seats = read_seats(store, error);
    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    g_autoptr(GArray) charges = g_array_new(FALSE, FALSE, sizeof(GameCharge));

    for (guint i = 0; seats != NULL && i < seats->len; i++) {
        const SeatTotals *seat = seats->pdata[i];

        if (seat->game < 1 || seat->game > schedule_game_count(schedule)) {
            store_fail_damaged(store, "a call belongs to no game", error);
            return NULL;
        }
        if (i == 0 || ((const SeatTotals *)seats->pdata[i - 1])->game != seat->game) {
            g_array_append_val(charges, (GameCharge){seat->game});
        }

        GameCharge *charge = &g_array_index(charges, GameCharge, charges->len - 1);
        charge->dollars += seat->charge.dollars;
        charge->used_dollars += seat->charge.used_dollars;
        charge->overcharge = MAX(charge->overcharge, seat->charge.overcharge);
        charge->decisions += seat->charge.decisions;
    }
    return seats != NULL ? g_steal_pointer(&charges) : NULL;
}

bool store_holds_work(const Store *store)
{
    int64_t holds = 1;

    sql_each(store, sql_keep_integer, &holds, NULL,
             "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM answers)"
             " OR EXISTS (SELECT 1 FROM attempts WHERE used OR charged_usd > 0)",
             "");
    return holds;
}

GArray *store_read_seat_calls(const Store *store, GError **error)
{
    g_autoptr(GPtrArray) seats = read_seats(store, error);
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(SeatCalls));

    for (guint i = 0; seats != NULL && i < seats->len; i++) {
        const SeatTotals *seat = seats->pdata[i];
        int64_t finished = 0;

        if ((guint)seat->replied.player >= store->players->len) {
            store_fail_damaged(store, "a call belongs to no player", error);
            return NULL;
        }
        if (!sql_each(store, sql_keep_integer, &finished, error,
                      store_is_probe(store) ? "SELECT 1 FROM answers WHERE id = ?"
                                            : "SELECT 1 FROM games WHERE id = ?",
                      "l", seat->game)) {
            return NULL;
        }
        if (finished && seat->replied.calls > 0) {
            g_array_append_val(calls, seat->replied);
        }
    }
    return seats != NULL ? g_steal_pointer(&calls) : NULL;
}

typedef struct {
    GArray *counts;
    int enough;
    PlayerSet open; /* the players whose counts go on */
} AnswerCounter;

static bool count_answer(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    AnswerCounter *counter = context;
    guint player = sqlite3_column_int(row, 0);

    if (player < counter->counts->len && player_set_has(counter->open, (int)player)) {
        AnswerCount *count = &g_array_index(counter->counts, AnswerCount, player);

        count->valid += sqlite3_column_int(row, 1);
        count->invalid += sqlite3_column_int(row, 2);
        counter->open &=
            count->valid < counter->enough ? counter->open : ~player_set_of((int)player);
    }
    return counter->open != 0;
}

GArray *store_read_answer_counts(const Store *store, int enough, GError **error)
{
    const GPtrArray *players = store_experiment(store)->players;
    g_autoptr(GArray) counts = g_array_new(FALSE, TRUE, sizeof(AnswerCount));
    AnswerCounter counter = {g_array_set_size(counts, players->len), enough};

    for (int player = 0; player < (int)players->len; player++) {
        counter.open |= player_is_bot(players->pdata[player]) ? 0 : player_set_of(player);
    }

    bool read = counter.open == 0 ||
                sql_each(store, count_answer, &counter, error,
                         "SELECT player, move NOT NULL AND NOT defaulted, invalid_answers"
                         " FROM decisions",
                         "");
    return read || counter.open == 0 ? g_steal_pointer(&counts) : NULL;
}

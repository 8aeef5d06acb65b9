#include "store/totals/call_totals.h"

#include <math.h>

#include "store/sql.h"

/* Dollars and seconds are summed in whole steps, so that the order of the rows cannot show in a
 * total. A double holds such a sum exactly up to $9,000. */
static const double steps_a_dollar = 1e12, steps_a_second = 1e6, steps_a_share = 1e9;

/* The keys of the columns that the two queries end with. */
static const char *const token_keys[] = {"input_tokens", "cached_tokens", "output_tokens",
                                         "reasoning_tokens"};
static const char *const fault_keys[] = {
    "invalid_answers", "illegal_answers", "unreadable_answers",   "cut_off_answers",
    "refused_answers", "default_moves",   "default_move_deal_ins"};
enum { TOKEN_KINDS = G_N_ELEMENTS(token_keys), FAULT_KINDS = G_N_ELEMENTS(fault_keys) };
enum { FAULT_CUT_OFF = 3 };

typedef struct {
    double calls, failed_calls, in_flight_calls;
    double cost, used_cost, possibly_billed;
    double tokens[TOKEN_KINDS];
    bool has_unpriced_reply;

    double faults[FAULT_KINDS];
    double decision_cost, decision_time;
    double picks, first_picks, first_chances;
    GArray *seconds; /* double: of each decision */
} PlayerSums;

typedef struct {
    int player;
    char *model, *version;
    double calls, first, last;
} VersionSums;

typedef struct {
    const Store *store;
    PlayerSums *players;
    GHashTable *versions;   /* a set of VersionSums */
    GHashTable *game_costs; /* from a game's id to a double */
    double first_call, last_call;
} Sums;

static guint hash_version(const void *version)
{
    return g_str_hash(((const VersionSums *)version)->version) +
           ((const VersionSums *)version)->player;
}

static gboolean is_same_version(const void *first, const void *second)
{
    const VersionSums *a = first;
    const VersionSums *b = second;

    return a->player == b->player && g_str_equal(a->model, b->model) &&
           g_str_equal(a->version, b->version);
}

static void version_free(void *version)
{
    g_free(((VersionSums *)version)->model);
    g_free(((VersionSums *)version)->version);
    g_free(version);
}

static void sums_clear(Sums *sums)
{
    for (guint i = 0; i < sums->store->players->len; i++) {
        g_clear_pointer(&sums->players[i].seconds, g_array_unref);
    }
    g_free(sums->players);
    g_hash_table_unref(sums->versions);
    g_hash_table_unref(sums->game_costs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sums, sums_clear)

static void add_version(const Sums *sums, int player, const char *model, const char *name,
                        double sent_at)
{
    VersionSums *version =
        g_hash_table_lookup(sums->versions, &(VersionSums){player, (char *)model, (char *)name});

    if (version == NULL) {
        version = g_new(VersionSums, 1);
        *version = (VersionSums){player, g_strdup(model), g_strdup(name), 0, sent_at, sent_at};
        g_hash_table_add(sums->versions, version);
    }
    version->calls++;
    version->first = fmin(version->first, sent_at);
    version->last = fmax(version->last, sent_at);
}

static void add_game_cost(const Sums *sums, int64_t game, double cost)
{
    double *total = g_hash_table_lookup(sums->game_costs, GSIZE_TO_POINTER(game));

    if (total == NULL) {
        total = g_new0(double, 1);
        g_hash_table_insert(sums->game_costs, GSIZE_TO_POINTER(game), total);
    }
    *total += cost;
}

static bool add_attempt(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    enum { PLAYER, GAME, MODEL, VERSION, SENT_AT, RESERVED, RESULT, USED, COST, TOKENS };
    Sums *sums = context;
    guint index = sqlite3_column_int(row, PLAYER);

    if (index >= sums->store->players->len) {
        return true;
    }

    PlayerSums *player = &sums->players[index];
    const char *model = sql_text(row, MODEL);
    const char *result = sql_text(row, RESULT);
    double sent_at = sqlite3_column_double(row, SENT_AT);
    double dollars = sql_real(row, COST);
    double cost = isnan(dollars) ? 0 : round(dollars * steps_a_dollar);
    bool used = sqlite3_column_int(row, USED);

    sums->first_call = fmin(sums->first_call, sent_at);
    sums->last_call = fmax(sums->last_call, sent_at);
    add_game_cost(sums, sqlite3_column_int64(row, GAME), cost);
    if (used && sqlite3_column_type(row, VERSION) != SQLITE_NULL) {
        add_version(sums, (int)index, model, sql_text(row, VERSION), sent_at);
    }
    player->faults[FAULT_CUT_OFF] += !used && g_str_equal(result, "cut-off");
    player->has_unpriced_reply |= used && isnan(dollars);
    if (g_str_has_prefix(model, "command/")) {
        return true; /* a program that works out facts is no model */
    }
    player->calls++;
    player->in_flight_calls += *result == '\0';
    player->failed_calls += *result != '\0' && !used;
    player->cost += cost;
    player->used_cost += used ? cost : 0;
    player->possibly_billed +=
        isnan(dollars) ? round(sqlite3_column_double(row, RESERVED) * steps_a_dollar) : 0;
    for (int i = 0; i < TOKEN_KINDS; i++) {
        player->tokens[i] += sqlite3_column_double(row, TOKENS + i);
    }
    return true;
}

static bool add_decision(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    enum { PLAYER, SECONDS, COST, OPTIONS, PICKED, FAULTS };
    const Sums *sums = context;
    guint index = sqlite3_column_int(row, PLAYER);

    if (index >= sums->store->players->len) {
        return true;
    }

    PlayerSums *player = &sums->players[index];
    double seconds = sqlite3_column_double(row, SECONDS);
    double picked = sql_real(row, PICKED);

    if (player->seconds == NULL) {
        player->seconds = g_array_new(FALSE, FALSE, sizeof(double));
    }
    g_array_append_val(player->seconds, seconds);
    player->decision_time += round(seconds * steps_a_second);
    player->decision_cost += round(sqlite3_column_double(row, COST) * steps_a_dollar);
    if (!isnan(picked)) {
        player->picks++;
        player->first_picks += picked == 0;
        player->first_chances += round(steps_a_share / sqlite3_column_double(row, OPTIONS));
    }
    for (int i = 0; i < FAULT_KINDS; i++) {
        player->faults[i] += sqlite3_column_double(row, FAULTS + i);
    }
    return true;
}

static void set_count(json_t *object, const char *key, double count)
{
    json_object_set_new(object, key, json_integer(llround(count)));
}

static void set_real(json_t *object, const char *key, double value)
{
    json_object_set_new(object, key, json_from_number(value));
}

static json_t *write_spending(const PlayerSums *player)
{
    json_t *object = json_object();

    if (player->calls == 0) {
        return object;
    }
    set_count(object, "calls", player->calls);
    set_count(object, "failed_calls", player->failed_calls);
    set_count(object, "in_flight_calls", player->in_flight_calls);
    set_real(object, "cost_usd", player->cost / steps_a_dollar);
    set_real(object, "used_usd", player->used_cost / steps_a_dollar);
    set_real(object, "failed_usd", (player->cost - player->used_cost) / steps_a_dollar);
    set_real(object, "possibly_billed_usd", player->possibly_billed / steps_a_dollar);
    for (int i = 0; i < TOKEN_KINDS; i++) {
        set_count(object, token_keys[i], player->tokens[i]);
    }
    return object;
}

static int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* It lies on the line between the two values nearest to it. */
static double quantile(const GArray *sorted, double share)
{
    double place = share * (sorted->len - 1);
    double sum = 0;

    for (guint i = (guint)place; i <= (guint)ceil(place); i++) {
        sum += g_array_index(sorted, double, i) * (1 - fabs(i - place));
    }
    return sum;
}

static json_t *write_decisions(const PlayerSums *player)
{
    json_t *object = json_object();

    if (player->seconds == NULL) {
        return object;
    }

    double count = player->seconds->len;
    g_array_sort(player->seconds, compare_reals);
    set_count(object, "decisions", count);
    for (int i = 0; i < FAULT_KINDS; i++) {
        set_count(object, fault_keys[i], player->faults[i]);
    }
    set_real(object, "usd_per_1000_decisions",
             player->has_unpriced_reply ? NAN
                                        : player->decision_cost / count / (steps_a_dollar / 1000));
    set_real(object, "first_option_rate", player->first_picks / player->picks);
    set_real(object, "first_option_chance", player->first_chances / player->picks / steps_a_share);
    set_real(object, "mean_seconds", player->decision_time / count / steps_a_second);
    set_real(object, "median_seconds", quantile(player->seconds, 0.5));
    set_real(object, "p95_seconds", quantile(player->seconds, 0.95));
    return object;
}

/* JSON's null for a time that is NAN or beyond the calendar. */
static json_t *write_time(double unix_time)
{
    g_autoptr(GDateTime) time =
        fabs(unix_time) < 1e11 ? g_date_time_new_from_unix_utc((gint64)unix_time) : NULL;
    g_autofree char *text = time != NULL ? g_date_time_format_iso8601(time) : NULL;

    return text != NULL ? json_string(text) : json_null();
}

static int compare_versions(const void *first, const void *second)
{
    const VersionSums *a = first;
    const VersionSums *b = second;
    int order = a->player != b->player ? a->player - b->player : strcmp(a->model, b->model);

    order = order != 0 ? order : compare_reals(&a->first, &b->first);
    return order != 0 ? order : strcmp(a->version, b->version);
}

static json_t *write_versions(const Sums *sums)
{
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(sums->versions), compare_versions);
    json_t *rows = json_array();

    for (const GList *each = sorted; each != NULL; each = each->next) {
        const VersionSums *version = each->data;

        json_array_append_new(
            rows,
            json_pack("{so so so sI so so}", "name",
                      json_from_text(sums->store->players->pdata[version->player]), "model",
                      json_from_text(version->model), "version", json_from_text(version->version),
                      "calls", (json_int_t)version->calls, "first_call", write_time(version->first),
                      "last_call", write_time(version->last)));
    }
    return rows;
}

static bool keep_origin(sqlite3_stmt *row, void *dates, G_GNUC_UNUSED GError **error)
{
    json_object_set_new(dates, "created_at", json_from_text(sql_text(row, 0)));
    json_object_set_new(dates, "program_version", json_from_text(sql_text(row, 1)));
    return true;
}

static bool write_dates(const Sums *sums, CallTotals *totals, GError **error)
{
    totals->dates =
        json_pack("{sn sn so so}", "created_at", "program_version", "first_call",
                  write_time(sums->first_call), "last_call", write_time(sums->last_call));
    return sql_each(sums->store, keep_origin, totals->dates, error,
                    "SELECT created_at, program_version FROM run", "");
}

static bool add_up_tables(const Sums *sums, CallTotals *totals, GError **error)
{
    const Experiment *experiment = store_experiment(sums->store);
    int64_t tables = experiment != NULL ? experiment->tables->len : 0;
    GHashTableIter games;
    void *game;
    void *cost;

    totals->cost_by_table = g_new0(double, tables);
    g_hash_table_iter_init(&games, sums->game_costs);
    while (g_hash_table_iter_next(&games, &game, &cost)) {
        int64_t table = -1;

        if (!sql_each(sums->store, sql_keep_integer, &table, error,
                      "SELECT table_id FROM games WHERE id = ?", "l",
                      (int64_t)GPOINTER_TO_SIZE(game))) {
            return false;
        }
        *(table >= 0 && table < tables ? &totals->cost_by_table[table]
                                       : &totals->cost_of_unfinished) += *(double *)cost;
    }
    for (int64_t table = 0; table < tables; table++) {
        totals->cost_by_table[table] /= steps_a_dollar;
    }
    totals->cost_of_unfinished /= steps_a_dollar;
    return true;
}

CallTotals *store_read_call_totals(const Store *store, GError **error)
{
    g_auto(Sums) sums = {store,
                         g_new0(PlayerSums, store->players->len),
                         g_hash_table_new_full(hash_version, is_same_version, version_free, NULL),
                         g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         NAN,
                         NAN};
    g_autoptr(CallTotals) totals = g_new0(CallTotals, 1);

    if (!sql_each(store, add_attempt, &sums, error,
                  "SELECT player, game, model, model_version, sent_at, reserved_usd, result, used,"
                  " cost_usd, input_tokens, cached_tokens, output_tokens, reasoning_tokens"
                  " FROM attempts",
                  "") ||
        !sql_each(store, add_decision, &sums, error,
                  "SELECT player, seconds, cost_usd, options, option_picked, invalid_answers,"
                  " illegal, unreadable, cut_off, refused, defaulted, dealt_in FROM decisions",
                  "") ||
        !write_dates(&sums, totals, error) || !add_up_tables(&sums, totals, error)) {
        return NULL;
    }
    totals->spending = json_array();
    totals->decisions = json_array();
    totals->versions = write_versions(&sums);
    for (guint i = 0; i < store->players->len; i++) {
        json_array_append_new(totals->spending, write_spending(&sums.players[i]));
        json_array_append_new(totals->decisions, write_decisions(&sums.players[i]));
    }
    return g_steal_pointer(&totals);
}

void call_totals_free(CallTotals *totals)
{
    json_decref(totals->spending);
    json_decref(totals->decisions);
    json_decref(totals->versions);
    json_decref(totals->dates);
    g_free(totals->cost_by_table);
    g_free(totals);
}

#include "report/export/rows.h"

#include <math.h>

#include "base/json_text.h"
#include "games/judge.h"
#include "games/scoreboard.h"
#include "games/wording.h"
#include "store/reviews.h"
#include "store/sql.h"

/* Takes over `value`; NULL is null. */
static void put_value(GString *out, const char *key, json_t *value)
{
    g_autofree char *text = value != NULL ? json_to_line(value) : NULL;

    put_quoted(out, ",", key);
    put(out, ":");
    put(out, text != NULL ? text : "null");
    json_decref(value);
}

/* `kind` is b for a truth, j for JSON, or a dot for whatever the column holds. */
static json_t *column_value(sqlite3_stmt *row, int column, char kind)
{
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_NULL:
        return NULL;
    case SQLITE_INTEGER:
        return kind == 'b' ? json_boolean(sqlite3_column_int(row, column))
                           : json_integer(sqlite3_column_int64(row, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(row, column));
    default:
        return kind == 'j' ? json_loads(sql_text(row, column), 0, NULL)
                           : json_from_text(sql_text(row, column));
    }
}

/* Appends columns as members, under their own names: one for each of `kinds`. */
static void put_columns(GString *out, sqlite3_stmt *row, int first, const char *kinds)
{
    for (int i = 0; kinds[i] != '\0'; i++) {
        put_value(out, sqlite3_column_name(row, first + i), column_value(row, first + i, kinds[i]));
    }
}

/* The members that every row of a seat begins with. The caller owns the result. */
static char *row_start(const Store *store, const GameResult *result, int seat)
{
    GString *start = g_string_new(NULL);

    put_number(start, "{\"game\":", result->id);
    put_number(start, ",\"seat\":", seat);
    put_value(start, "player", json_from_text(store->players->pdata[result->players[seat]]));
    return g_string_free(start, FALSE);
}

static void put_patterns(GString *out, const char *const *names, const uint8_t *counts)
{
    const char *before = "";

    put(out, ",\"patterns\":{");
    for (int i = 0; names != NULL && names[i] != NULL; i++) {
        if (counts[i] > 0) {
            put_quoted(out, before, names[i]);
            put_number(out, ":", counts[i]);
            before = ",";
        }
    }
    put(out, "}");
}

static void put_luck(GString *out, const Scoreboard *scoreboard, const GameResult *result, int seat)
{
    for (int i = 0; i < scoreboard_adjusted_count(scoreboard); i++) {
        g_autofree char *key = g_strconcat("luck_", scoreboard->adjusted[i].raw->name, NULL);

        put_value(out, key, result->has_luck ? json_real(result->luck[i][seat]) : NULL);
    }
}

static bool put_seat_totals(sqlite3_stmt *row, void *out, G_GNUC_UNUSED GError **error)
{
    put_columns(out, row, 0, "..");
    return true;
}

bool rows_write_seats(const Store *store, const GameResult *result, GString *out, GError **error)
{
    static const char *const endings[] = {[ENDING_PLAYED_OUT] = "played_out",
                                          [ENDING_FORFEIT] = "forfeit",
                                          [ENDING_CUT_SHORT] = "cut_short"};
    const TallySheet *sheet = store->game->tallies;

    for (int seat = 0; seat < store->game->simulator->seats; seat++) {
        g_autofree char *start = row_start(store, result, seat);

        put(out, start);
        put_number(out, ",\"table\":", result->table);
        put_number(out, ",\"block\":", result->block);
        put_quoted(out, ",\"ending\":", endings[result->ending]);
        for (int i = 0; sheet->names[i] != NULL; i++) {
            put_quoted(out, ",", sheet->names[i]);
            if (i < TALLY_FIRST_OWN && result->ending == ENDING_CUT_SHORT) {
                put(out, ":null");
            } else {
                put_number(out, ":", result->tallies.counts[seat][i]);
            }
        }
        put_patterns(out, sheet->pattern_names, result->tallies.patterns[seat]);
        put_luck(out, store->game->scoreboard, result, seat);
        if (!sql_each(store, put_seat_totals, out, error,
                      "SELECT (SELECT total(cost_usd) FROM decisions WHERE game = ?1 AND seat = ?2)"
                      " AS cost_usd, source FROM games WHERE id = ?1",
                      "li", result->id, seat)) {
            return false;
        }
        put(out, "}\n");
    }
    return true;
}

/* One unforced decision on its way out. */
typedef struct {
    const Store *store;
    int64_t game;
    GString *out;
    Phrases phrases;
    const GArray *grades; /* Grade */
    bool has_accounts;    /* the game has, at any turn */
    int turn;
    Choice choice;
} Row;

/* A move's name needs no escapes. */
static void put_move(const Row *row, const char *before, int action)
{
    char name[MOVE_NAME_SIZE];

    if (action < 0 || !choice_allows(&row->choice, action)) {
        put(row->out, before);
        put(row->out, "null");
        return;
    }
    row->store->game->wording->name_move(&row->choice, action, &row->phrases, name);
    put_quoted(row->out, before, name);
}

static bool put_call(sqlite3_stmt *call, void *context, G_GNUC_UNUSED GError **error)
{
    GString *out = context;

    put_number(out, out->str[out->len - 1] == '[' ? "{\"step\":" : ",{\"step\":",
               sqlite3_column_int(call, 0));
    put_columns(out, call, 1, ".....b..........");
    put(out, "}");
    return true;
}

static bool put_account(sqlite3_stmt *account, void *context, GError **error)
{
    const Row *row = context;

    put_columns(row->out, account, 1, ".....bbj");
    put(row->out, ",\"calls\":[");
    if (!sql_each(
            row->store, put_call, row->out, error,
            "SELECT step, attempt, model, model_version, sent_at, result, used, status, problem, "
            "seconds,"
            " input_tokens, cached_tokens, output_tokens, reasoning_tokens, cost_usd, request, "
            "reply"
            " FROM call_log WHERE game = ? AND seat = ? AND decision = ? ORDER BY step, attempt",
            "lii", row->game, row->choice.view.seat, sqlite3_column_int(account, 0))) {
        return false;
    }
    put(row->out, "]");
    return true;
}

static bool write_account(Row *row, GError **error)
{
    size_t length = row->out->len;
    bool read =
        !row->has_accounts ||
        sql_each(
            row->store, put_account, row, error,
            "SELECT decision, reason, confidence, cost_usd, seconds,"
            " illegal + unreadable + cut_off + refused AS invalid_answers, defaulted, handed_over,"
            " details FROM decisions WHERE game = ? AND seat = ? AND turn = ? LIMIT 1",
            "lii", row->game, row->choice.view.seat, row->turn);

    if (row->out->len == length) {
        put(row->out, ",\"reason\":null,\"confidence\":null,\"cost_usd\":0.0,\"seconds\":null,"
                      "\"invalid_answers\":0,"
                      "\"defaulted\":false,\"handed_over\":false,\"details\":null,\"calls\":[]");
    }
    return read;
}

static json_t *finite_number(double number)
{
    return isfinite(number) ? json_real(number) : NULL;
}

static void put_marks(GString *out, const Judge *judge, unsigned marks)
{
    const char *before = "";

    put(out, ",\"mistakes\":[");
    for (int i = 0; judge->marks[i] != NULL; i++) {
        if (marks >> i & 1) {
            put_quoted(out, before, judge->marks[i]);
            before = ",";
        }
    }
    put(out, "]");
}

static void write_grade(Row *row)
{
    const Game *game = row->store->game;
    const Grade *grade = NULL;
    Valuation valuation;

    for (guint i = 0; game->judge != NULL && i < row->grades->len; i++) {
        const Grade *stored = &g_array_index(row->grades, Grade, i);

        grade = stored->turn == row->turn ? stored : grade;
    }
    if (grade == NULL) {
        put(row->out, ",\"best\":null,\"loss\":null,\"exact\":null,\"mistakes\":null,"
                      "\"standard_error\":null,\"placement_loss\":null,\"kind\":null,"
                      "\"yardstick\":null,\"option_values\":null");
        return;
    }

    const char *yardstick = judge_yardstick(game->judge, grade->version);
    put_move(row, ",\"best\":", grade->best);
    put_value(row->out, "loss", finite_number(grade->loss));
    put_value(row->out, "exact", json_boolean(grade->exact));
    put_marks(row->out, game->judge, grade->marks);
    put_value(row->out, "standard_error", finite_number(grade->standard_error));
    put_value(row->out, "placement_loss", finite_number(grade->placement_loss));
    put_value(row->out, "kind", json_string(grade->kind));
    put_value(row->out, "yardstick", json_string(yardstick));
    put_value(row->out, "option_values",
              valuation_read(game, grade, &row->choice, &valuation)
                  ? valuation_to_json(game, &valuation, &row->choice, LANGUAGE_ENGLISH)
                  : NULL);
}

/* `action` is -1 for a forfeit. */
static bool write_decision(Row *row, const char *start, int action, GError **error)
{
    const Wording *wording = row->store->game->wording;
    Action options[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, &row->choice, options);

    put(row->out, start);
    put_number(row->out, ",\"turn\":", row->turn);
    put_quoted(row->out, ",\"phase\":", wording_phase(wording, &row->choice));
    put(row->out, ",\"options\":[");
    for (int i = 0; i < count; i++) {
        put_move(row, i > 0 ? "," : "", options[i]);
    }
    put_move(row, "],\"move\":", action);

    bool written = write_account(row, error);
    write_grade(row);
    put(row->out, "}\n");
    return written;
}

static bool find_commentary(sqlite3_stmt *found, void *context, G_GNUC_UNUSED GError **error)
{
    Row *row = context;

    row->has_accounts = sqlite3_column_int(found, 0);
    return true;
}

/* A forfeit is one more decision, without an action. Its seat, which is placed last, may be any of
 * several that were asked at once, and each lower one of them takes a turn's number first. */
static bool write_forfeit(Row *row, const void *state, const GameResult *result, char **starts,
                          GError **error)
{
    const Simulator *simulator = row->store->game->simulator;

    for (SeatSet seats = simulator->to_act(state); seats != 0; seats &= seats - 1) {
        int seat = seat_set_first(seats);

        row->turn++;
        if (result->tallies.counts[seat][TALLY_PLACEMENT] == simulator->seats) {
            choice_init(&row->choice, simulator, state, seat, REVEAL_NONE);
            return row->choice.legal_count == 1 || write_decision(row, starts[seat], -1, error);
        }
    }
    return true;
}

/* The record is known to replay. */
static bool write_turns(Row *row, const Record *record, const GameResult *result, char **starts,
                        GError **error)
{
    const Simulator *simulator = record->game->simulator;
    g_autofree void *state = record_replay(record, 0, NULL, NULL);

    for (size_t played = 0; played < record->action_count; played++) {
        int seat = seat_set_first(simulator->to_act(state));
        Action action = record->actions[played];

        row->turn++;
        choice_init(&row->choice, simulator, state, seat, REVEAL_NONE);
        if (row->choice.legal_count > 1 && !write_decision(row, starts[seat], action, error)) {
            return false;
        }
        simulator->apply(state, seat, action, NULL);
    }
    return result->ending != ENDING_FORFEIT || write_forfeit(row, state, result, starts, error);
}

bool rows_write_decisions(const Store *store, const GameResult *result, GString *out,
                          GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(store, result->id, error);
    g_auto(GStrv) starts = g_new0(char *, MAX_SEATS + 1);
    g_autoptr(GArray) grades = game != NULL ? store_read_grades(store, result->id, error) : NULL;
    Row row = {store, result->id, out, wording_phrases(store->game->wording, LANGUAGE_ENGLISH),
               grades};

    for (int seat = 0; seat < store->game->simulator->seats; seat++) {
        starts[seat] = row_start(store, result, seat);
    }
    return grades != NULL &&
           sql_each(store, find_commentary, &row, error,
                    "SELECT EXISTS (SELECT 1 FROM decisions WHERE game = ?1)", "l", result->id) &&
           write_turns(&row, &game->record, result, starts, error);
}

#include "report/export/rows.h"

#include <math.h>

#include "base/json_text.h"
#include "games/judge.h"
#include "games/scoreboard.h"
#include "games/wording.h"
#include "play/match.h"
#include "report/export/example.h"
#include "store/read_calls.h"
#include "store/reviews.h"

/* NULL is null. */
static void put_string(GString *out, const char *key, const char *text)
{
    put_quoted(out, ",", key);
    put(out, ":");
    put_text(out, text);
}

/* Takes over `value`; NULL is null. */
static void put_value(GString *out, const char *key, json_t *value)
{
    g_autofree char *text = value != NULL ? json_to_line(value) : NULL;

    put_quoted(out, ",", key);
    put(out, ":");
    put(out, text != NULL ? text : "null");
    json_decref(value);
}

static json_t *finite_number(double number)
{
    return isfinite(number) ? json_real(number) : NULL;
}

static json_t *whole_number(double number)
{
    return fabs(number) < 0x1p53 ? json_integer((json_int_t)number) : NULL;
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

static double seat_cost(const GArray *decisions, int seat)
{
    double cost = 0;

    for (guint i = 0; i < decisions->len; i++) {
        const DecisionRow *decision = &g_array_index(decisions, DecisionRow, i);

        cost += decision->key.seat == seat ? decision->cost : 0;
    }
    return cost;
}

bool rows_write_seats(const Store *store, const GameResult *result, GString *out, GError **error)
{
    static const char *const endings[] = {[ENDING_PLAYED_OUT] = "played_out",
                                          [ENDING_FORFEIT] = "forfeit",
                                          [ENDING_CUT_SHORT] = "cut_short"};
    const TallySheet *sheet = store->game->tallies;
    g_autoptr(StoredGame) game = store_read_game(store, result->id, error);
    g_autoptr(GArray) decisions =
        game != NULL ? store_read_decisions(store, result->id, error) : NULL;

    if (decisions == NULL) {
        return false;
    }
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
        put_value(out, "cost_usd", finite_number(seat_cost(decisions, seat)));
        put_string(out, "source", game->source);
        put(out, "}\n");
    }
    return true;
}

/* One unforced decision on its way out. */
typedef struct {
    const Store *store;
    GString *out;
    Phrases phrases;
    const GArray *grades;    /* Grade */
    const GArray *decisions; /* DecisionRow */
    const GameResult *result;
    const Player *default_player; /* NULL unless the game has grades */
    int64_t number;               /* of the game, which orders its options */
    int made[MAX_SEATS];          /* decisions so far */
    Record so_far;
    const void *state;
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

static void put_call(GString *out, const StoredCall *call)
{
    put_number(out, "{\"step\":", call->step);
    put_number(out, ",\"attempt\":", call->attempt);
    put_string(out, "model", call->model);
    put_string(out, "model_version", call->model_version);
    put_string(out, "sent_at", call->sent_at);
    put_string(out, "result", call->result);
    put_value(out, "used", json_boolean(call->used));
    put_value(out, "status", whole_number(call->status));
    put_string(out, "problem", call->problem);
    put_value(out, "seconds", finite_number(call->seconds));
    put_value(out, "input_tokens", whole_number(call->input_tokens));
    put_value(out, "cached_tokens", whole_number(call->cached_tokens));
    put_value(out, "output_tokens", whole_number(call->output_tokens));
    put_value(out, "reasoning_tokens", whole_number(call->reasoning_tokens));
    put_value(out, "cost_usd", finite_number(call->cost));
    put_string(out, "request", call->request);
    put_string(out, "reply", call->reply);
    put(out, "}");
}

/* NULL if it took no call. */
static const DecisionRow *find_decision(const Row *row)
{
    for (guint i = 0; i < row->decisions->len; i++) {
        const DecisionRow *decision = &g_array_index(row->decisions, DecisionRow, i);

        if (decision->turn == row->turn && decision->key.seat == row->choice.view.seat) {
            return decision;
        }
    }
    return NULL;
}

static bool write_answer(Row *row, GError **error)
{
    const DecisionRow *decision = find_decision(row);
    GString *out = row->out;

    if (decision == NULL) {
        put(out, ",\"reason\":null,\"confidence\":null,\"cost_usd\":0.0,\"seconds\":null,"
                 "\"invalid_answers\":0,"
                 "\"defaulted\":false,\"handed_over\":false,\"details\":null,\"calls\":[]");
        return true;
    }
    const Explanation *why = decision->explanation;

    put_string(out, "reason", why->reason);
    put_value(out, "confidence", finite_number(why->confidence));
    put_value(out, "cost_usd", finite_number(decision->cost));
    put_value(out, "seconds", finite_number(decision->seconds));
    put_number(out, ",\"invalid_answers\":", explanation_invalid_answers(why));
    put_value(out, "defaulted", json_boolean(why->defaulted));
    put_value(out, "handed_over", json_boolean(why->handed_over));
    put_value(out, "details", json_incref(why->details));
    put(out, ",\"calls\":[");

    g_autoptr(GArray) calls = store_read_calls(row->store, &decision->key, error);
    for (guint i = 0; calls != NULL && i < calls->len; i++) {
        put(out, i > 0 ? "," : "");
        put_call(out, &g_array_index(calls, StoredCall, i));
    }
    put(out, "]");
    return calls != NULL;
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

static void write_example(const Row *row, int action, const Grade *grade)
{
    const Experiment *experiment = store_experiment(row->store);
    const Game *game = row->store->game;
    int seat = row->choice.view.seat;
    const Player *player =
        experiment != NULL ? experiment->players->pdata[row->result->players[seat]] : NULL;
    uint64_t order_seed = match_order_seed(experiment != NULL ? experiment->seed : 0, row->number,
                                           seat, row->made[seat]);

    put_value(row->out, "feedback", example_feedback(game, &row->choice, action, grade));
    put_value(row->out, "state", wording_state(game->wording, &row->choice, true));
    put_value(
        row->out, "prompt",
        example_prompt(&row->so_far, row->state, seat, player, row->default_player, order_seed));
}

static void write_grade(Row *row, int action)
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
                      "\"yardstick\":null,\"option_values\":null,"
                      "\"feedback\":null,\"state\":null,\"prompt\":null");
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
    write_example(row, action, grade);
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

    bool written = write_answer(row, error);
    write_grade(row, action);
    row->made[row->choice.view.seat]++;
    put(row->out, "}\n");
    return written;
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
    g_auto(RecordCursor) at = record_cursor(record);

    row->so_far = *record;
    row->state = at.state;
    for (; record_cursor_has_action(&at); record_cursor_advance(&at)) {
        row->turn++;
        row->so_far.action_count = at.played;
        record_cursor_choice(&at, &row->choice);
        if (row->choice.legal_count > 1 &&
            !write_decision(row, starts[at.seat], at.action, error)) {
            return false;
        }
    }
    return result->ending != ENDING_FORFEIT || write_forfeit(row, at.state, result, starts, error);
}

bool rows_write_decisions(const Store *store, const GameResult *result, GString *out,
                          GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(store, result->id, error);
    g_auto(GStrv) starts = g_new0(char *, MAX_SEATS + 1);
    g_autoptr(GArray) grades = game != NULL ? store_read_grades(store, result->id, error) : NULL;
    g_autoptr(GArray) decisions =
        grades != NULL ? store_read_decisions(store, result->id, error) : NULL;
    g_autoptr(Player) default_player =
        decisions != NULL && grades->len > 0 ? example_default_player(store->game) : NULL;
    Row row = {store,
               out,
               wording_phrases(store->game->wording, LANGUAGE_ENGLISH),
               grades,
               decisions,
               result,
               default_player,
               match_game_number(store, result->id)};

    for (int seat = 0; seat < store->game->simulator->seats; seat++) {
        starts[seat] = row_start(store, result, seat);
    }
    return decisions != NULL && write_turns(&row, &game->record, result, starts, error);
}

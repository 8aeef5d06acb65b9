#include "report/export/rows.h"

#include "games/judge.h"
#include "games/wording.h"
#include "play/match.h"
#include "report/export/example.h"
#include "report/export/members.h"
#include "store/read_calls.h"
#include "store/reviews.h"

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
    put_flag(out, "used", call->used);
    put_whole(out, "status", call->status);
    put_string(out, "problem", call->problem);
    put_real(out, "seconds", call->seconds);
    put_whole(out, "input_tokens", call->input_tokens);
    put_whole(out, "cached_tokens", call->cached_tokens);
    put_whole(out, "output_tokens", call->output_tokens);
    put_whole(out, "reasoning_tokens", call->reasoning_tokens);
    put_real(out, "cost_usd", call->cost);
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
    put_real(out, "confidence", why->confidence);
    put_real(out, "cost_usd", decision->cost);
    put_real(out, "seconds", decision->seconds);
    put_number(out, ",\"invalid_answers\":", explanation_invalid_answers(why));
    put_flag(out, "defaulted", why->defaulted);
    put_flag(out, "handed_over", why->handed_over);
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

    g_autofree char *own = example_prompt(&row->so_far, row->state, seat, player, order_seed);
    g_autofree char *usual = own == NULL ? example_prompt(&row->so_far, row->state, seat,
                                                          row->default_player, order_seed)
                                         : NULL;
    put_string(row->out, "prompt", own != NULL ? own : usual);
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
    put_real(row->out, "loss", grade->loss);
    put_flag(row->out, "exact", grade->exact);
    put_marks(row->out, game->judge, grade->marks);
    put_real(row->out, "standard_error", grade->standard_error);
    put_real(row->out, "placement_loss", grade->placement_loss);
    put_value(row->out, "kind", json_string(grade->kind));
    put_value(row->out, "yardstick", json_string(yardstick));
    put_value(row->out, "option_values",
              valuation_read(game, grade, &row->choice, &valuation)
                  ? valuation_to_json(game, &valuation, &row->choice, LANGUAGE_ENGLISH)
                  : NULL);
    write_example(row, action, grade);
}

/* `action` is -1 for a forfeit. */
static bool write_decision(Row *row, int action, GError **error)
{
    const Wording *wording = row->store->game->wording;
    Action options[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, &row->choice, options);

    put_row_start(row->out, row->store, row->result, row->choice.view.seat);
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
static bool write_forfeit(Row *row, GError **error)
{
    const Simulator *simulator = row->store->game->simulator;

    for (SeatSet seats = simulator->to_act(row->state); seats != 0; seats &= seats - 1) {
        int seat = seat_set_first(seats);

        row->turn++;
        if (row->result->tallies.counts[seat][TALLY_PLACEMENT] == simulator->seats) {
            choice_init(&row->choice, simulator, row->state, seat, REVEAL_NONE);
            return row->choice.legal_count == 1 || write_decision(row, -1, error);
        }
    }
    return true;
}

/* The record is known to replay. */
static bool write_turns(Row *row, const Record *record, GError **error)
{
    g_auto(RecordCursor) at = record_cursor(record);

    row->so_far = *record;
    row->state = at.state;
    for (; record_cursor_has_action(&at); record_cursor_advance(&at)) {
        row->turn++;
        row->so_far.action_count = at.played;
        record_cursor_choice(&at, &row->choice);
        if (row->choice.legal_count > 1 && !write_decision(row, at.action, error)) {
            return false;
        }
    }
    return row->result->ending != ENDING_FORFEIT || write_forfeit(row, error);
}

bool rows_write_decisions(const Store *store, const GameResult *result, GString *out,
                          GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(store, result->id, error);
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

    return decisions != NULL && write_turns(&row, &game->record, error);
}

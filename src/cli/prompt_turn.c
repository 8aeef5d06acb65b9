#include "cli/prompt_turn.h"

#include "base/error.h"
#include "games/position.h"
#include "games/wording.h"
#include "play/match.h"
#include "providers/model.h"
#include "store/read_calls.h"

static uint64_t find_order_seed(const StoredTurn *turn, const Store *store)
{
    const Experiment *experiment = store_experiment(store);

    return match_order_seed(experiment != NULL ? experiment->seed : 0,
                            match_game_number(store, turn->game_id), turn->seat, turn->decision);
}

static bool fits(const StoredTurn *turn, const Choice *choice, int kind, int player)
{
    const Wording *wording = turn->game->record.game->wording;
    Action moves[MAX_LEGAL_ACTIONS];

    return wording_offered(wording, choice, moves) > 1 &&
           (kind < 0 || wording_kind(wording, choice) == kind) &&
           (player < 0 || turn->game->players[turn->seat] == player);
}

bool stored_turn_find(StoredTurn *found, const Store *store, int turn, int kind, int player,
                      GError **error)
{
    int decisions[MAX_SEATS] = {0};

    found->game = store_read_game(store, found->game_id, error);
    if (found->game == NULL) {
        return false;
    }
    const Record *record = &found->game->record;
    g_autofree void *checked = record_replay(record, record->action_count, NULL, error);
    if (checked == NULL) {
        return false;
    }
    for (g_auto(RecordCursor) at = record_cursor(record); at.seat >= 0;
         record_cursor_advance(&at)) {
        Choice choice;

        found->turn = (int)at.played + 1;
        found->seat = at.seat;
        record_cursor_choice(&at, &choice);
        if (turn > 0 ? found->turn == turn : fits(found, &choice, kind, player)) {
            found->state = g_steal_pointer(&at.state);
            found->decision = decisions[found->seat];
            found->order_seed = find_order_seed(found, store);
            return true;
        }
        if (!record_cursor_has_action(&at)) {
            break;
        }
        decisions[found->seat] += choice.legal_count > 1;
    }
    if (turn > 0) {
        return fail_input(error, "game %lld has turns 1 to %d", (long long)found->game_id,
                          found->turn);
    }
    return fail_input(error, "game %lld has no such decision; try another with --game",
                      (long long)found->game_id);
}

static int find_table(const Experiment *experiment, int player)
{
    int found = 0;

    for (int table = (int)experiment->tables->len; table-- > 0;) {
        int seated = experiment_table(experiment, table)->players[0];

        if (seated == player) {
            return table;
        }
        found = player_is_bot(experiment->players->pdata[seated]) ? found : table;
    }
    return found;
}

void stored_turn_of_position(StoredTurn *found, const Store *store, int position, int player)
{
    const Experiment *experiment = store_experiment(store);
    const Record *record = position_record(experiment->probe.positions->pdata[position - 1]);
    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    int table = find_table(experiment, player);
    ScheduledGame scheduled = {.block = -1};
    Choice choice;

    while (scheduled.block != position - 1 || scheduled.order + scheduled.repeat > 0) {
        scheduled =
            schedule_scheduled_game(schedule, schedule_next_block(schedule, table, scheduled.id));
    }
    found->game = g_new0(StoredGame, 1);
    found->game->record = record_copy(record);
    memcpy(found->game->players, scheduled.players, sizeof scheduled.players);
    found->state = position_open(record, REVEAL_NONE, &choice);
    found->game_id = scheduled.id;
    found->position = position;
    found->turn = (int)record->action_count + 1;
    found->seat = choice.view.seat;
    found->order_seed = match_answer_order_seed(experiment, &scheduled, found->seat);
}

void stored_turn_clear(StoredTurn *turn)
{
    g_clear_pointer(&turn->game, stored_game_free);
    g_free(turn->state);
}

static bool add_request(const GPtrArray *models, const StoredCall *call, GPtrArray *requests)
{
    for (guint i = 0; call->request != NULL && i < models->len; i++) {
        if (g_str_equal(model_name(models->pdata[i]), call->model)) {
            Request *request = g_new0(Request, 1);

            request->model = models->pdata[i];
            request->body = g_strdup(call->request);
            g_ptr_array_add(requests, request);
            return true;
        }
    }
    return false;
}

bool stored_turn_requests(const StoredTurn *turn, const Store *store, const Player *player,
                          GPtrArray *requests, GError **error)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    g_autoptr(GArray) calls =
        store_read_calls(store, &(CallKey){turn->game_id, turn->seat, turn->decision}, error);

    player_add_models(player, models);
    for (guint i = 0; calls != NULL && i < calls->len; i++) {
        const StoredCall *call = &g_array_index(calls, StoredCall, i);
        bool is_last_attempt = i + 1 == calls->len || call[1].step != call->step;

        if (is_last_attempt && !add_request(models, call, requests)) {
            return store_fail_damaged(store, "a call names a model that its player lacks", error);
        }
    }
    return calls != NULL;
}

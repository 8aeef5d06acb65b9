#include "cli/prompt_show.h"

#include <stdio.h>

#include "base/error.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "games/wording.h"
#include "players/preview.h"
#include "providers/question.h"
#include "providers/transport/transport.h"

typedef struct {
    bool done;
    char *reply;
    GError *error;
} ProgramCall;

static void keep_reply(const Attempt *attempt, void *context)
{
    ProgramCall *call = context;

    call->done = true;
    if (attempt->result == ATTEMPT_REPLIED) {
        call->reply = g_strdup(attempt->reply);
    } else if (call->error == NULL) {
        fail_with(&call->error, MAGURE_ERROR_FAILED, "%s", attempt->problem);
    }
}

static char *run_program(const Request *request, void *context)
{
    g_autoptr(Transport) transport = transport_new();
    ProgramCall *call = context;

    call->done = false;
    transport_send(transport, request, keep_reply, call);
    while (!call->done) {
        g_main_context_iteration(NULL, TRUE);
    }
    return g_steal_pointer(&call->reply);
}

static char *skip_program(const Request *request, G_GNUC_UNUSED void *context)
{
    command_notice(
        "%s was not run, so its facts are left out; with an experiment file, --run-facts runs it",
        model_name(request->model));
    return NULL;
}

/* A file may come from a stranger, so its program is run only if the user asks. */
static GPtrArray *preview_parts(const ShownDecision *shown_decision, const Player *player,
                                ProgramCall *call)
{
    RouterParts parts = player_router_parts(player);

    if (parts.first != NULL) {
        GPtrArray *requests = preview_parts(shown_decision, parts.first, call);

        if (requests->len > 0) {
            g_ptr_array_extend_and_steal(requests, preview_parts(shown_decision, parts.then, call));
        }
        return requests;
    }

    Decision decision = {.order_seed = shown_decision->order_seed,
                         .record = &shown_decision->record};

    choice_init(&decision.choice, shown_decision->game->simulator, shown_decision->state,
                shown_decision->seat, player_reveal(player));
    return player_preview(player, &decision,
                          shown_decision->runs_facts ? run_program : skip_program, call);
}

static GPtrArray *preview(const ShownDecision *shown_decision, const Player *player, GError **error)
{
    ProgramCall call = {0};
    GPtrArray *requests = preview_parts(shown_decision, player, &call);

    if (call.error != NULL) {
        g_propagate_error(error, call.error);
        g_clear_pointer(&requests, g_ptr_array_unref);
    }
    return requests;
}

static const char *kind_name(const ShownDecision *shown_decision)
{
    const Wording *wording = shown_decision->game->wording;
    Choice choice;

    choice_init(&choice, shown_decision->game->simulator, shown_decision->state,
                shown_decision->seat, REVEAL_NONE);
    return wording_kind_name(wording, &choice);
}

static void print_json(const ShownDecision *shown_decision, const Player *player,
                       const GPtrArray *requests, bool sent)
{
    json_t *list = json_array();
    g_autoptr(json_t) root =
        json_pack("{ss ss si sb}", "player", player_name(player), "kind", kind_name(shown_decision),
                  "seat", shown_decision->seat, "sent", sent);

    if (shown_decision->stored != NULL && shown_decision->stored->position > 0) {
        json_object_set_new(root, "position", json_integer(shown_decision->stored->position));
    } else if (shown_decision->stored != NULL) {
        json_object_set_new(root, "game", json_integer(shown_decision->stored->game_id));
        json_object_set_new(root, "turn", json_integer(shown_decision->stored->turn));
    }
    for (guint i = 0; i < requests->len; i++) {
        const Request *request = requests->pdata[i];

        json_array_append_new(list, json_pack("{ss so?}", "model", model_name(request->model),
                                              "body", json_loads(request->body, 0, NULL)));
    }
    json_object_set_new(root, "requests", list);
    command_print_json(root);
}

static void print_text(const ShownDecision *shown_decision, const Player *player,
                       const GPtrArray *requests, bool sent)
{
    const StoredTurn *stored = shown_decision->stored;
    const char *how = sent ? "as it was sent" : "as it would be sent";
    g_autoptr(GString) out = g_string_new(NULL);

    g_string_printf(out, "%s, seat %d, decision: %s", player_name(player), shown_decision->seat,
                    kind_name(shown_decision));
    if (stored != NULL && stored->position > 0) {
        g_string_append_printf(out, " (position %d, %s)", stored->position, how);
    } else if (stored != NULL) {
        g_string_append_printf(out, " (game %lld, turn %d, %s)", (long long)stored->game_id,
                               stored->turn, how);
    }
    g_string_append_c(out, '\n');
    if (requests->len == 0) {
        g_string_append(out, "There is only one option, so nothing is asked.\n");
    } else if (requests->len > 1 && !sent) {
        g_string_append(out,
                        "Later requests assume right answers, and that a router hands over.\n");
    }
    for (guint i = 0; i < requests->len; i++) {
        const Request *request = requests->pdata[i];
        g_autofree char *text = request_describe(request);

        g_string_append_printf(out, "\n=== request %u of %u: %s ===\n%s", i + 1, requests->len,
                               model_name(request->model), text);
    }
    g_autofree char *safe = terminal_safe(out->str);
    fputs(safe, stdout);
}

bool prompt_show(const ShownDecision *shown_decision, const Player *player, const GPtrArray *sent,
                 GError **error)
{
    bool was_sent = sent != NULL && sent->len > 0;
    g_autoptr(GPtrArray) imagined = was_sent ? NULL : preview(shown_decision, player, error);

    if (!was_sent && imagined == NULL) {
        return false;
    }
    (shown_decision->json ? print_json : print_text)(shown_decision, player,
                                                     was_sent ? sent : imagined, was_sent);
    return true;
}

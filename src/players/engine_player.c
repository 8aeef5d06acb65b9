/* An outside engine: a program that speaks one of the game's protocols. */
#include <string.h>

#include "base/error.h"
#include "base/names.h"
#include "base/schema.h"
#include "players/fallback.h"
#include "players/jsonl.h"
#include "providers/question.h"

enum { MOST_PROTOCOLS = 8 };

typedef struct {
    Player base;
    OptionTexts command, setup;
    const char *folder;
    double timeout;
    int concurrency;
    const Protocol *protocol;
    Fallback fallback;
    Model *program;
} EnginePlayer;

#define SETTING(field, kind) #field, kind, offsetof(EnginePlayer, field)

static const Option engine_options[] = {
    {SETTING(command, OPTION_TEXTS), "an outside engine: the program and its arguments"},
    {SETTING(setup, OPTION_TEXTS), "the engine's own commands, sent before each position"},
    {SETTING(folder, OPTION_TEXT), "where the engine runs; by default the experiment file's folder",
     .change = OPTION_MAY_CHANGE},
    {SETTING(timeout, OPTION_REAL), "seconds that one attempt may take", "60", .min = 0.01,
     .max = 86400, .change = OPTION_MAY_CHANGE},
    {SETTING(concurrency, OPTION_INT), "the most calls in flight", .min = 1, .max = 100000,
     .change = OPTION_MAY_CHANGE},
    {0},
};

typedef struct {
    const Protocol *protocols[MOST_PROTOCOLS];
    const char *names[MOST_PROTOCOLS + 1];
} ProtocolList;

static ProtocolList list_protocols(const Game *game)
{
    ProtocolList list = {{&jsonl_protocol}, {jsonl_protocol.name}};

    for (int i = 0; game->protocols != NULL && game->protocols[i] != NULL; i++) {
        g_assert(i + 1 < MOST_PROTOCOLS);
        list.protocols[i + 1] = game->protocols[i];
        list.names[i + 1] = game->protocols[i]->name;
    }
    return list;
}

static bool read_protocol(EnginePlayer *self, const Spec *spec, GError **error)
{
    ProtocolList list = list_protocols(self->base.game);

    if (spec_find(spec, "protocol") == NULL) {
        g_autofree char *names = g_strjoinv(", ", (char **)list.names);

        return fail_input(error, "an engine needs the key protocol: one of %s", names);
    }
    const char *name = spec_text(spec, "protocol", error);
    int index = name != NULL ? name_find("protocol", name, list.names, error) : -1;

    self->protocol = index >= 0 ? list.protocols[index] : NULL;
    return index >= 0;
}

static bool check_settings(const EnginePlayer *self, const Spec *spec, GError **error)
{
    if (spec_find(spec, "command") != NULL && self->command.count == 0) {
        return fail_input(error, "command needs a program, such as [python3, bot.py]");
    }
    if (spec_find(spec, "reveal") != NULL && self->base.reveal != REVEAL_NONE &&
        self->protocol != &jsonl_protocol) {
        return fail_input(error, "%s cannot show what reveal uncovers; jsonl can",
                          self->protocol->name);
    }
    if (spec_find(spec, "setup") != NULL && self->setup.count > 0 && !self->protocol->takes_setup) {
        return fail_input(error, "%s has no commands for setup", self->protocol->name);
    }
    for (int i = 0; i < self->setup.count; i++) {
        const char *line = self->setup.items[i];

        if (!g_ascii_isalpha(*line) || strpbrk(line, "\r\n") != NULL) {
            return fail_input(error, "item %d of setup must be one command on one line", i + 1);
        }
    }
    return true;
}

static bool read_engine(Player *player, const Spec *spec, GError **error)
{
    static const char *const handled[] = {"protocol", "on_invalid", "sources", "accept_edit", NULL};
    EnginePlayer *self = (EnginePlayer *)player;
    const OptionGroup groups[] = {{engine_options, self}, {reveal_options, self}};

    if (!spec_read_options(spec, groups, G_N_ELEMENTS(groups), handled, error) ||
        !read_protocol(self, spec, error) || !check_settings(self, spec, error) ||
        !fallback_read(&self->fallback, player, spec, error) ||
        !sources_read(player, spec, error)) {
        return false;
    }
    self->program = model_new_engine(self->command.items, self->folder, self->timeout,
                                     self->concurrency, &self->protocol->dialect);
    player->gives_confidence = self->protocol == &jsonl_protocol;
    return true;
}

static void describe_engine(const Game *game, G_GNUC_UNUSED json_t *inner, json_t *properties)
{
    ProtocolList list = list_protocols(game);

    schema_add_options(properties, engine_options);
    schema_allow(properties, "command", schema_text());
    schema_add(properties, "protocol", "what the engine speaks", schema_choice(list.names));
}

static void clear_engine(Player *player)
{
    model_free(((EnginePlayer *)player)->program);
    fallback_clear(&((EnginePlayer *)player)->fallback);
}

static void write_engine(const Player *player, json_t *members)
{
    const EnginePlayer *self = (const EnginePlayer *)player;

    options_write(engine_options, self, members);
    json_object_set_new(members, "protocol", json_string(self->protocol->name));
    options_write(reveal_options, self, members);
    fallback_write(&self->fallback, members);
}

static void list_engine_conflicts(const Player *before, const Player *after, const char *prefix,
                                  GString *conflicts)
{
    EnginePlayer copies[] = {*(const EnginePlayer *)before, *(const EnginePlayer *)after};
    const EnginePlayer *old = &copies[0];
    const EnginePlayer *new = &copies[1];

    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++) {
        words_redact(&copies[i].command);
        words_redact(&copies[i].setup);
    }
    if (old->protocol != new->protocol) {
        g_string_append_printf(conflicts, "%sprotocol: %s -> %s\n", prefix, old->protocol->name,
                               new->protocol->name);
    }
    options_list_conflicts(engine_options, old, new, prefix, conflicts);
    options_list_conflicts(reveal_options, old, new, prefix, conflicts);
    fallback_list_conflicts(&old->fallback, &new->fallback, prefix, conflicts);
}

static void add_program(const Player *player, GPtrArray *models)
{
    g_ptr_array_add(models, ((const EnginePlayer *)player)->program);
}

static Step ask(const EnginePlayer *self, const Choice *choice, const Conversation *conversation,
                const char *script)
{
    Request *request = request_new_script(self->program, choice->view.seat, script);

    /* A run's rules never change, so they are no part of what identifies a stored question. */
    if (script != NULL && self->protocol->add_rules != NULL) {
        GString *whole = g_string_new(script);

        self->protocol->add_rules(choice, whole);
        g_free(request->script);
        request->script = g_string_free(whole, FALSE);
    }
    return conversation_ask(conversation, request, choice);
}

/* An engine would give an invalid answer again, so it is asked only once. */
static Step step_engine(const Player *player, const Choice *choice, Conversation *conversation)
{
    const EnginePlayer *self = (const EnginePlayer *)player;
    const Wording *wording = player->game->wording;
    Action moves[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, choice, moves);
    g_autoptr(GString) script = g_string_new(NULL);
    EngineTurn turn = {player->game, choice, conversation->decision->record, script, false};
    const char *answer = NULL;
    int action = MOVE_UNFINISHED;

    if (count == 1) {
        return (Step){.kind = STEP_ACT, .action = moves[0]};
    }
    for (int i = 0; i < self->setup.count; i++) {
        g_string_append_printf(script, "%s\n", self->setup.items[i]);
    }
    bool described = self->protocol->write(&turn);
    for (; action == MOVE_UNFINISHED; turn.half_made = true) {
        answer = conversation_next_reply(conversation);
        if (answer == NULL) {
            return ask(self, choice, conversation, described ? script->str : NULL);
        }
        action = self->protocol->read(&turn, answer);
    }
    Explanation *explanation = explanation_new(wording_phase(wording, choice), count);
    Phrases phrases = wording_phrases(wording, LANGUAGE_ENGLISH);

    explanation->illegal = action == MOVE_ILLEGAL;
    explanation->unreadable = action == MOVE_UNREADABLE;
    if (action >= 0 && self->protocol == &jsonl_protocol) {
        jsonl_explain(answer, explanation);
    }
    return fallback_conclude(&self->fallback, player, choice, conversation, action, explanation,
                             &phrases);
}

const PlayerKind engine_player_kind = {
    .key = "command",
    .size = sizeof(EnginePlayer),
    .read = read_engine,
    .describe = describe_engine,
    .clear = clear_engine,
    .write = write_engine,
    .list_conflicts = list_engine_conflicts,
    .add_models = add_program,
    .step = step_engine,
};

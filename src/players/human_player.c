/* A person. A reply is an action's code in decimal, which means the same in every release. */
#include "base/error.h"
#include "base/schema.h"
#include "players/fallback.h"
#include "providers/model.h"

typedef struct {
    Player base;
    bool human;
    Model *person;
} HumanPlayer;

static const Option human_options[] = {
    {HUMAN, OPTION_BOOL, offsetof(HumanPlayer, human), .help = "a person, in magure play"},
    {0},
};

static bool read_human(Player *player, const Spec *spec, GError **error)
{
    HumanPlayer *self = (HumanPlayer *)player;

    self->person = model_new_human();
    return spec_read_options(spec, &(OptionGroup){human_options, self}, 1,
                             (const char *const[]){NULL}, error) &&
           (self->human || fail_input(error, "human can only be true"));
}

static void describe_human(G_GNUC_UNUSED const Game *game, G_GNUC_UNUSED json_t *inner,
                           json_t *properties)
{
    schema_add_options(properties, human_options);
}

static void clear_human(Player *player)
{
    model_free(((HumanPlayer *)player)->person);
}

static void write_human(const Player *player, json_t *members)
{
    options_write(human_options, player, members);
}

static void list_human_conflicts(const Player *before, const Player *after, const char *prefix,
                                 GString *conflicts)
{
    options_list_conflicts(human_options, before, after, prefix, conflicts);
}

static void add_person(const Player *player, GPtrArray *models)
{
    g_ptr_array_add(models, ((const HumanPlayer *)player)->person);
}

/* Unlike a model, a person may choose between the drawn tile and its copy in the hand. */
static Request *make_request(const HumanPlayer *self, const Choice *choice)
{
    json_t *answers = json_array();
    g_autoptr(json_t) question = json_pack("{so}", "answers", answers);

    for (int i = 0; i < choice->legal_count; i++) {
        json_array_append_new(answers, json_sprintf("%d", choice->legal[i]));
    }
    return request_new_line(self->person, question);
}

static Step step_human(const Player *player, const Choice *choice, Conversation *conversation)
{
    const Wording *wording = player->game->wording;
    Action moves[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, choice, moves);

    if (count == 1) {
        return (Step){.kind = STEP_ACT, .action = moves[0]};
    }

    const char *reply = conversation_next_reply(conversation);
    if (reply == NULL) {
        return conversation_ask(conversation, make_request((const HumanPlayer *)player, choice),
                                choice);
    }

    /* Only a damaged run file holds a reply that is no legal action. */
    guint64 code;
    bool legal = g_ascii_string_to_unsigned(reply, 10, 0, UINT8_MAX, &code, NULL) &&
                 choice_allows(choice, (Action)code);
    Explanation *explanation = explanation_new(wording_phase(wording, choice), count);
    Phrases phrases = wording_phrases(wording, LANGUAGE_ENGLISH);

    explanation->illegal = !legal;
    return fallback_conclude(&(Fallback){.kind = FALLBACK_DEFAULT_MOVE}, player, choice,
                             conversation, legal ? (int)code : MOVE_ILLEGAL, explanation, &phrases);
}

bool player_is_human(const Player *player)
{
    return player->kind == &human_player_kind;
}

const PlayerKind human_player_kind = {
    .key = HUMAN,
    .size = sizeof(HumanPlayer),
    .read = read_human,
    .describe = describe_human,
    .clear = clear_human,
    .write = write_human,
    .list_conflicts = list_human_conflicts,
    .add_models = add_person,
    .step = step_human,
};

#include "players/fallback.h"

#include "base/error.h"
#include "base/names.h"
#include "base/schema.h"

static const char *const names[] = {"forfeit", "default-move", NULL};

bool fallback_read(Fallback *fallback, const Player *player, const Spec *spec, GError **error)
{
    const json_t *value = spec_find(spec, "on_invalid");
    const char *name = json_string_value(value);
    int index = name != NULL ? name_find("fallback", name, names, NULL) : -1;

    if (value == NULL) {
        index = player->game->wording->forfeits ? FALLBACK_FORFEIT : FALLBACK_DEFAULT_MOVE;
    }
    fallback->kind = index >= 0 ? index : FALLBACK_BOT;
    if (index >= 0) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    if (!inner_player_read(&fallback->bot, player, spec, "on_invalid", &cause)) {
        return fail_input(error, "%s (it takes forfeit, default-move or a bot)", cause->message);
    }
    return fallback->bot.player->kind == &bot_player_kind ||
           fail_input(error, "on_invalid takes forfeit, default-move or a bot, not a model");
}

void fallback_describe(json_t *inner, json_t *properties)
{
    schema_add(properties, "on_invalid", "who moves when no answer is valid; may be a bot",
               schema_either(schema_choice(names), json_incref(inner)));
}

void fallback_clear(Fallback *fallback)
{
    player_free(fallback->bot.owned);
}

void fallback_write(const Fallback *fallback, json_t *members)
{
    json_object_set_new(members, "on_invalid",
                        fallback->kind == FALLBACK_BOT ? inner_player_to_json(&fallback->bot)
                                                       : json_string(names[fallback->kind]));
}

static const char *name_of(const Fallback *fallback)
{
    return fallback->kind == FALLBACK_BOT ? "a bot" : names[fallback->kind];
}

void fallback_list_conflicts(const Fallback *before, const Fallback *after, const char *prefix,
                             GString *conflicts)
{
    if (before->kind != after->kind) {
        g_string_append_printf(conflicts, "%son_invalid: %s -> %s\n", prefix, name_of(before),
                               name_of(after));
    } else if (before->kind == FALLBACK_BOT) {
        inner_player_list_conflicts(&before->bot, &after->bot, prefix, "on_invalid", conflicts);
    }
}

Step fallback_conclude(const Fallback *fallback, const Player *player, const Choice *choice,
                       Conversation *conversation, int action, Explanation *explanation,
                       const Phrases *phrases)
{
    const Wording *wording = player->game->wording;
    char name[MOVE_NAME_SIZE];

    if (action < 0 && fallback->kind == FALLBACK_FORFEIT) {
        return (Step){.kind = STEP_FORFEIT, .explanation = explanation};
    }
    if (action < 0) {
        explanation->defaulted = true;
        action = fallback->kind == FALLBACK_BOT
                     ? inner_player_step(&fallback->bot, choice, conversation).action
                     : wording_default_move(wording, choice);
    }
    wording->name_move(choice, action, phrases, name);
    explanation->move = g_strdup(name);
    return (Step){.kind = STEP_ACT, .action = action, .explanation = explanation};
}

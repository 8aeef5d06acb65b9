/* One of a game's bots, with its settings. */
#include "players/kind.h"

#include <string.h>

#include "base/error.h"
#include "base/schema.h"

typedef struct {
    Player base;
    const Bot *bot;
    void *settings;
} BotPlayer;

static const Bot *find_bot(const Game *game, const char *name, GError **error)
{
    g_autoptr(GError) cause = NULL;
    const Bot *bot = game_find_bot(game, name, &cause);

    if (bot == NULL) {
        fail_input(error, "%s%s", cause->message,
                   strstr(cause->message, "did you mean") != NULL
                       ? ""
                       : "; a model is written SERVICE/MODEL");
    }
    return bot;
}

static bool read_bot(Player *player, const Spec *spec, GError **error)
{
    static const char *const handled[] = {"bot", NULL};
    BotPlayer *self = (BotPlayer *)player;
    const char *name = spec_text(spec, "bot", error);

    self->bot = name != NULL ? find_bot(player->game, name, error) : NULL;
    if (self->bot == NULL) {
        return false;
    }
    self->settings = g_malloc0(self->bot->settings_size);

    const OptionGroup groups[] = {{reveal_options, player}, {self->bot->options, self->settings}};
    return spec_read_options(spec, groups, G_N_ELEMENTS(groups), handled, error);
}

static void describe_bot(const Game *game, G_GNUC_UNUSED json_t *inner, json_t *properties)
{
    json_t *names = json_array();

    for (const Bot *const *bot = game->bots; *bot != NULL; bot++) {
        json_array_append_new(
            names, json_pack("{ss ss}", "const", (*bot)->name, "description", (*bot)->help));
        schema_add_options(properties, (*bot)->options);
    }
    schema_add(properties, "bot", "a built-in player", json_pack("{so}", "anyOf", names));
}

static void clear_bot(Player *player)
{
    g_free(((BotPlayer *)player)->settings);
}

static void write_bot(const Player *player, json_t *members)
{
    const BotPlayer *self = (const BotPlayer *)player;

    json_object_set_new(members, "bot", json_string(self->bot->name));
    options_write(self->bot->options, self->settings, members);
    options_write(reveal_options, player, members);
}

static void list_bot_conflicts(const Player *before, const Player *after, const char *prefix,
                               GString *conflicts)
{
    const BotPlayer *old = (const BotPlayer *)before;
    const BotPlayer *new = (const BotPlayer *)after;

    if (old->bot != new->bot) {
        g_string_append_printf(conflicts, "%sbot: %s -> %s\n", prefix, old->bot->name,
                               new->bot->name);
        return;
    }
    options_list_conflicts(old->bot->options, old->settings, new->settings, prefix, conflicts);
    options_list_conflicts(reveal_options, before, after, prefix, conflicts);
}

static Step step_bot(const Player *player, const Choice *choice, Conversation *conversation)
{
    const BotPlayer *self = (const BotPlayer *)player;

    return (Step){STEP_ACT, self->bot->choose(self->settings, choice, conversation->rng), NULL,
                  NULL};
}

bool player_is_bot(const Player *player)
{
    return player->kind == &bot_player_kind;
}

void player_brief(const Player *player, SeatBrief *brief)
{
    const BotPlayer *self = player_is_bot(player) ? (const BotPlayer *)player : NULL;

    brief->reveal = player_reveal(player);
    brief->bot = self != NULL ? self->bot : NULL;
    brief->settings = self != NULL ? self->settings : NULL;
}

const PlayerKind bot_player_kind = {
    .key = "bot",
    .size = sizeof(BotPlayer),
    .read = read_bot,
    .describe = describe_bot,
    .clear = clear_bot,
    .write = write_bot,
    .list_conflicts = list_bot_conflicts,
    .step = step_bot,
};

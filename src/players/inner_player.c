#include "players/kind.h"

#include "base/error.h"
#include "base/names.h"

bool inner_player_read(InnerPlayer *inner, const Player *whole, const Spec *spec, const char *key,
                       GError **error)
{
    const json_t *value = spec_find(spec, key);
    const char *name = json_string_value(value);

    if (name != NULL && spec->find != NULL) {
        inner->player = spec->find(name, spec->find_context, error);
    } else {
        inner->owned =
            player_new(whole->game, key, value, spec->find, spec->find_context, NULL, error);
        inner->player = inner->owned;
    }
    if (inner->player != NULL && player_is_human(inner->player)) {
        return fail_input(error, "%s: a person cannot be a part of another player", key);
    }
    if (inner->player == NULL) {
        g_prefix_error(error, "%s: ", key);
    }
    return inner->player != NULL;
}

json_t *inner_player_to_json(const InnerPlayer *inner)
{
    return inner->owned != NULL ? player_to_json(inner->owned) : json_string(inner->player->name);
}

void inner_player_list_conflicts(const InnerPlayer *before, const InnerPlayer *after,
                                 const char *prefix, const char *key, GString *conflicts)
{
    const char *old_name = before->player->name;
    const char *new_name = after->player->name;

    if (before->owned != NULL || after->owned != NULL) {
        g_autofree char *longer = g_strconcat(prefix, key, ".", NULL);

        player_list_conflicts_as(before->player, after->player, longer, conflicts);
    } else if (!name_equal(old_name, new_name)) {
        g_string_append_printf(conflicts, "%s%s: %s -> %s\n", prefix, key, old_name, new_name);
    }
}

Step inner_player_step(const InnerPlayer *inner, const Choice *choice, Conversation *conversation)
{
    const Player *player = inner->player;
    Choice narrowed = *choice;

    for (int seat = 0; player->reveal < REVEAL_HANDS && seat < MAX_SEATS; seat++) {
        if (seat != choice->view.seat) {
            narrowed.view.hands[seat] = NULL;
        }
    }
    if (player->reveal < REVEAL_ALL) {
        narrowed.view.undealt = NULL;
    }
    return player->kind->step(player, &narrowed, conversation);
}

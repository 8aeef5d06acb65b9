#include "experiment/roster.h"

#include <string.h>

#include "base/error.h"
#include "base/names.h"
#include "providers/model.h"

enum { LONGEST_NAME = 200 };

static int entrant_count(const Roster *roster)
{
    return (int)roster->experiment->players->len;
}

static int find_entrant(const Roster *roster, const char *name)
{
    g_autofree char *folded = name_fold(name);

    for (int i = 0; i < entrant_count(roster); i++) {
        if (g_str_equal(roster->entrants[i].folded, folded)) {
            return i;
        }
    }
    return -1;
}

static bool name_is_fit(const char *name)
{
    for (const char *at = name; *at != '\0'; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at))) {
            return false;
        }
    }
    return name[0] != '\0' && g_utf8_strlen(name, -1) <= LONGEST_NAME;
}

/* A `spec` without a value leaves the name to say what the player is. */
static bool enter(Roster *roster, const char *name, Given spec, GError **error)
{
    if (!name_is_fit(name)) {
        return source_fail(roster->source, spec, error,
                           "a player's name has 1 to %d characters, on one line", LONGEST_NAME);
    }
    if (entrant_count(roster) == EXPERIMENT_MOST_PLAYERS) {
        return source_fail(roster->source, spec, error, "more than %d players",
                           EXPERIMENT_MOST_PLAYERS);
    }
    g_autofree char *folded = name_fold(name);

    roster->entrants[entrant_count(roster)] =
        (Entrant){g_intern_string(name), g_intern_string(folded), spec, false};
    g_ptr_array_add(roster->experiment->players, NULL);
    return true;
}

static const Player *find_part(const char *name, void *context, GError **error);

static bool check_models(Roster *roster, const Entrant *entrant, const Player *player,
                         GError **error)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();

    player_add_models(player, models);
    for (guint i = 0; i < models->len; i++) {
        if (!model_check_settings(models->pdata[i], error)) {
            g_prefix_error(error, "player \"%s\": ", entrant->name);
            return source_blame(roster->source, entrant->spec);
        }
    }
    return true;
}

/* The spec as player_new() takes it, having noted `retired`. The caller owns the result. */
static json_t *read_spec(Roster *roster, int index, GError **error)
{
    const Entrant *entrant = &roster->entrants[index];
    Given given = source_member(roster->source, entrant->spec, retired_option.name);
    g_autoptr(json_t) spec = json_copy(entrant->spec.value);
    bool retired = false;

    if (given.value != NULL) {
        if (!option_set(&retired_option, &retired, given.value, error)) {
            source_blame(roster->source, given);
            return NULL;
        }
        json_object_del(spec, given.key);
    }
    roster->experiment->retired |= retired ? player_set_of(index) : 0;
    return json_is_null(spec) || (given.value != NULL && json_object_size(spec) == 0)
               ? json_string(entrant->name)
               : g_steal_pointer(&spec);
}

static bool make(Roster *roster, int index, GError **error)
{
    Entrant *entrant = &roster->entrants[index];
    GPtrArray *players = roster->experiment->players;
    const char *bad_key = NULL;

    if (players->pdata[index] != NULL) {
        return true;
    }
    if (entrant->being_made) {
        return fail_input(error, "\"%s\" would be a part of itself", entrant->name);
    }
    entrant->being_made = true;

    g_autoptr(json_t) spec = read_spec(roster, index, error);
    Player *player = spec != NULL ? player_new(roster->experiment->game, entrant->name, spec,
                                               find_part, roster, &bad_key, error)
                                  : NULL;
    if (player == NULL) {
        g_prefix_error(error, "player \"%s\": ", entrant->name);
        return source_blame(roster->source,
                            bad_key != NULL ? source_member(roster->source, entrant->spec, bad_key)
                                            : entrant->spec);
    }
    players->pdata[index] = player;
    return roster->source->stored || check_models(roster, entrant, player, error);
}

static int resolve(Roster *roster, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int index = find_entrant(roster, name);

    if (index >= 0) {
        return make(roster, index, error) ? index : -1;
    }
    for (int i = 0; i < entrant_count(roster); i++) {
        g_ptr_array_add(names, (char *)roster->entrants[i].name);
    }
    for (const Bot *const *bot = roster->experiment->game->bots; *bot != NULL; bot++) {
        if (find_entrant(roster, (*bot)->name) < 0) {
            g_ptr_array_add(names, (char *)(*bot)->name);
        }
    }
    g_ptr_array_add(names, NULL);
    if (strchr(name, '/') == NULL && !name_equal(name, HUMAN)) {
        int known = name_find("player", name, (const char *const *)names->pdata, error);

        if (known < 0) {
            return -1;
        }
        name = names->pdata[known];
    }
    index = entrant_count(roster);
    return enter(roster, name, (Given){.value = json_null()}, error) && make(roster, index, error)
               ? index
               : -1;
}

static const Player *find_part(const char *name, void *context, GError **error)
{
    Roster *roster = context;
    int index = resolve(roster, name, error);

    return index >= 0 ? roster->experiment->players->pdata[index] : NULL;
}

int roster_resolve(Roster *roster, Given name, GError **error)
{
    const char *text = source_text(roster->source, name, "a player", error);
    int index = text != NULL ? resolve(roster, text, error) : -1;

    if (index < 0) {
        source_blame(roster->source, name);
    }
    return index;
}

/* A list's player is called what it is, and a repeated one is numbered. */
static bool enter_listed(Roster *roster, Given item, GError **error)
{
    const char *text = json_string_value(item.value);

    if (text == NULL) {
        return source_fail(roster->source, item, error,
                           "a list of players holds bots and SERVICE/MODEL names; to give "
                           "settings, write each player as NAME: {...}, without a dash");
    }
    const Bot *bot = game_find_bot(roster->experiment->game, text, NULL);
    const char *stem = bot != NULL ? bot->name : text;
    g_autofree char *name = g_strdup(stem);

    for (int number = 2; find_entrant(roster, name) >= 0; number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, number);
    }
    return enter(roster, name, item, error);
}

static bool enter_declared(Roster *roster, Given players, GError **error)
{
    const char *name;
    json_t *spec;

    if (json_is_string(players.value)) {
        return source_fail(roster->source, players, error,
                           "players must be a list, such as [a, b], or a mapping of names");
    }
    for (size_t i = 0; i < json_array_size(players.value); i++) {
        if (!enter_listed(roster, source_item(roster->source, players, i), error)) {
            return false;
        }
    }
    json_object_foreach (players.value, name, spec) {
        if (!enter(roster, name, source_member(roster->source, players, name), error)) {
            return false;
        }
    }
    return true;
}

bool roster_read(Roster *roster, GError **error)
{
    if (!enter_declared(roster, source_get(roster->source, "players"), error)) {
        return false;
    }
    roster->declared = entrant_count(roster);
    for (int i = 0; i < roster->declared; i++) {
        if (!make(roster, i, error)) {
            return false;
        }
    }
    return true;
}

#include "players/kind.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/names.h"
#include "base/schema.h"
#include "providers/model.h"

static const PlayerKind *const kinds[] = {&bot_player_kind, &model_player_kind, &router_kind,
                                          &engine_player_kind, &human_player_kind};

static void explain_missing_kind(const Spec *spec, const char *const *keys, GError **error)
{
    g_autofree char *listed = g_strjoinv(", ", (char **)keys);
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)spec->members, key, value) {
        g_autoptr(GError) unknown = NULL;

        name_find("key", key, keys, &unknown);
        if (strstr(unknown->message, "did you mean") != NULL) {
            *spec->bad_key = key;
            g_propagate_error(error, g_steal_pointer(&unknown));
            return;
        }
    }
    fail_input(error,
               "a player is a bot's name, SERVICE/MODEL, or a mapping with one of the keys %s",
               listed);
}

/* Neither message repeats a value, which may be an API key. */
static bool check_keys(const Spec *spec, GError **error)
{
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)spec->members, key, value) {
        g_autofree char *word = g_strndup(key, strcspn(key, ":"));

        *spec->bad_key = key;
        if (name_equal(word, "api_key")) {
            return fail_input(error, "keep an API key out of the file: put it in an environment "
                                     "variable, and name that with api_key_env");
        }
        if (key[strlen(word)] == ':') {
            return fail_input(error, "put a space after the colon of \"%s:\"", word);
        }
    }
    *spec->bad_key = NULL;
    return true;
}

static const PlayerKind *find_kind(const Spec *spec, GError **error)
{
    const char *keys[G_N_ELEMENTS(kinds) + 1] = {0};
    const PlayerKind *found = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        keys[i] = kinds[i]->key;
        if (spec_find(spec, keys[i]) == NULL) {
            continue;
        }
        if (found != NULL) {
            fail_input(error, "a player has either %s or %s, not both", found->key, keys[i]);
            return NULL;
        }
        found = kinds[i];
    }
    if (found == NULL) {
        explain_missing_kind(spec, keys, error);
    }
    return found;
}

/* The mapping that one word stands for. The caller owns the result. */
static json_t *spell_out(const char *text)
{
    return name_equal(text, HUMAN)
               ? json_pack("{sb}", HUMAN, true)
               : json_pack("{ss}", strchr(text, '/') != NULL ? "model" : "bot", text);
}

Player *player_new(const Game *game, const char *name, const json_t *spec, PlayerFinder find,
                   void *context, const char **bad_key, GError **error)
{
    const char *text = json_string_value(spec);
    g_autoptr(json_t) spelt_out = text != NULL ? spell_out(text) : NULL;
    const char *key = NULL;
    const Spec reader = {text != NULL ? spelt_out : spec, find, context, &key};
    const PlayerKind *kind = check_keys(&reader, error) ? find_kind(&reader, error) : NULL;
    g_autoptr(Player) player = NULL;

    if (kind != NULL) {
        player = g_malloc0(kind->size);
        *player = (Player){.kind = kind, .game = game, .name = g_strdup(name)};
        if (kind->read(player, &reader, error)) {
            return g_steal_pointer(&player);
        }
    }
    if (bad_key != NULL && text == NULL && key != NULL) {
        *bad_key = key;
    }
    return NULL;
}

json_t *player_schema(const Game *game, json_t *inner)
{
    json_t *properties = json_object();

    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        kinds[i]->describe(game, inner, properties);
    }
    schema_add_options(properties, reveal_options);
    sources_describe(properties);
    return schema_either(schema_text(), schema_mapping(properties));
}

void player_free(Player *player)
{
    if (player != NULL) {
        player->kind->clear(player);
        json_decref(player->sources);
        g_free(player->name);
        g_free(player);
    }
}

const char *player_name(const Player *player)
{
    return player->name;
}

Reveal player_reveal(const Player *player)
{
    return player->reveal;
}

bool player_has_principles(const Player *player)
{
    return player->has_principles;
}

bool player_has_facts(const Player *player)
{
    return player->has_facts;
}

json_t *player_to_json(const Player *player)
{
    json_t *members = json_object();

    player->kind->write(player, members);
    sources_write(player, members);
    return members;
}

void player_list_conflicts_as(const Player *before, const Player *after, const char *prefix,
                              GString *conflicts)
{
    if (before->kind == after->kind) {
        before->kind->list_conflicts(before, after, prefix, conflicts);
        sources_list_conflicts(before, after, prefix, conflicts);
    } else {
        g_string_append_printf(conflicts, "%s%s: replaced by the key %s\n", prefix,
                               before->kind->key, after->kind->key);
    }
}

void player_list_conflicts(const Player *before, const Player *after, GString *conflicts)
{
    g_autofree char *prefix = g_strdup_printf("players.%s.", before->name);

    player_list_conflicts_as(before, after, prefix, conflicts);
}

void player_continue_from(Player *player, const Player *stored)
{
    if (player->kind == stored->kind && player->kind->continue_from != NULL) {
        player->kind->continue_from(player, stored);
    }
}

void player_copy_unwritten(Player *copy, const Player *original)
{
    if (copy->kind->copy_unwritten != NULL) {
        copy->kind->copy_unwritten(copy, original);
    }
}

void player_upgrade_stored(json_t *spec)
{
    if (json_object_get(spec, "model") != NULL && json_object_get(spec, "retry") == NULL) {
        json_object_set_new(spec, "retry", json_string("same"));
        model_upgrade_stored(spec);
    } else if (json_object_get(spec, "first") != NULL) {
        player_upgrade_stored(json_object_get(spec, "first"));
        player_upgrade_stored(json_object_get(spec, "then"));
    }
}

void player_add_models(const Player *player, GPtrArray *models)
{
    if (player->kind->add_models != NULL) {
        player->kind->add_models(player, models);
    }
}

Explanation *explanation_new(const char *phase, int option_count)
{
    Explanation *explanation = g_new(Explanation, 1);

    *explanation = (Explanation){.phase = phase,
                                 .confidence = NAN,
                                 .option_count = option_count,
                                 .option_picked = -1,
                                 .details = json_object()};
    return explanation;
}

void explanation_free(Explanation *explanation)
{
    if (explanation != NULL) {
        g_free(explanation->move);
        g_free(explanation->reason);
        json_decref(explanation->details);
        g_free(explanation);
    }
}

Step player_step(const Player *player, const Decision *decision)
{
    Conversation conversation = {.decision = decision, .rng = decision->rng};

    return player->kind->step(player, &decision->choice, &conversation);
}

GPtrArray *player_preview(const Player *player, const Decision *decision, ProgramRunner run,
                          void *context)
{
    Preview preview = {g_ptr_array_new_with_free_func((GDestroyNotify)request_free), run, context};
    Rng unused = rng_new(0);
    Conversation conversation = {.decision = decision, .rng = &unused, .preview = &preview};

    explanation_free(player->kind->step(player, &decision->choice, &conversation).explanation);
    return preview.requests;
}

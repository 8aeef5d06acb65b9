#include "experiment/schema.h"

#include "base/schema.h"
#include "experiment/experiment.h"
#include "games/registry.h"
#include "games/scoreboard.h"

static json_t *rules_schema(const Game *game)
{
    json_t *properties = json_object();
    json_t *presets = json_array();

    for (const Preset *preset = game->presets; preset->name != NULL; preset++) {
        json_array_append_new(presets, json_string(preset->name));
    }
    schema_add(properties, "preset", "the rules that the options change",
               json_pack("{sO}", "enum", presets));
    schema_add_options(properties, game->rule_options);
    return schema_either(json_pack("{so}", "enum", presets), schema_mapping(properties));
}

static json_t *metric_schema(const Scoreboard *scoreboard)
{
    return schema_choice(scoreboard_names(scoreboard, true).names);
}

/* Adds what the experiment reads of a player itself: `retired`, and `each`. */
static json_t *with_own_keys(json_t *player)
{
    json_t *forms = json_object_get(player, "anyOf");
    json_t *each = json_object();

    schema_add_options(json_object_get(json_array_get(forms, 1), "properties"),
                       (Option[]){retired_option, {}});
    schema_add(each, "each", "makes one player for each of these values",
               json_pack("{s[ss]}", "type", "array", "object"));

    json_t *sweep = schema_mapping(each);
    json_object_set_new(sweep, "required", json_pack("[s]", "each"));
    json_array_append_new(forms, sweep);

    /* Any mapping in which some value is a sweep. */
    json_array_append_new(forms, json_pack("{ss s{s{sO}}}", "type", "object", "not",
                                           "additionalProperties", "not", sweep));
    return player;
}

static json_t *game_schema(const Game *game, json_t *definitions)
{
    g_autofree char *path = g_strconcat("#/definitions/", game->name, NULL);
    g_autoptr(json_t) player = json_pack("{s[{ss}]}", "allOf", "$ref", path);
    json_t *properties = json_pack("{sb}", "game", true);

    json_object_set_new(definitions, game->name, with_own_keys(player_schema(game, player)));
    schema_add_options(properties, experiment_options);
    schema_add_options(properties, game->rule_options);
    schema_allow(properties, "games", json_pack("{ss}", "const", "auto"));
    schema_add(properties, "primary", options_find(experiment_options, "primary")->help,
               metric_schema(game->scoreboard));
    schema_add(properties, "rules", "a preset, or a mapping of options", rules_schema(game));
    schema_add(properties, "players", "names and their players, or a plain list",
               schema_either(json_pack("{ss sO}", "type", "object", "additionalProperties", player),
                             schema_list(json_incref(player))));
    schema_add(properties, "tables", "who sits together", schema_list(schema_list(schema_text())));
    schema_add(properties, "comparisons", "pairs of players",
               schema_list(schema_list(schema_text())));
    schema_add(properties, "field", "seat every other player alone against this one",
               schema_text());
    return json_pack("{s{s{s{ss}} s[s]} so}", "if", "properties", "game", "const", game->name,
                     "required", "game", "then", schema_mapping(properties));
}

json_t *experiment_schema(void)
{
    json_t *definitions = json_object();
    json_t *names = json_array();
    json_t *by_game = json_array();

    for (const Game *const *game = registered_games; *game != NULL; game++) {
        json_array_append_new(names, json_string((*game)->name));
        json_array_append_new(by_game, game_schema(*game, definitions));
    }
    return json_pack("{ss ss ss s[ss] s{s{so}} so so}", "$schema",
                     "http://json-schema.org/draft-07/schema#", "title", "A magure experiment",
                     "type", "object", "required", "game", "players", "properties", "game", "enum",
                     names, "allOf", by_game, "definitions", definitions);
}

#include <math.h>

#include "base/error.h"
#include "base/names.h"
#include "experiment/experiment.h"
#include "experiment/lineup.h"
#include "experiment/primary.h"
#include "experiment/sweep.h"
#include "games/registry.h"

static bool check_keys(Source *source, Given mapping, GPtrArray *known, const char *what,
                       GError **error)
{
    const char *key;
    json_t *value;

    json_object_foreach (mapping.value, key, value) {
        if (name_find(what, key, (const char *const *)known->pdata, error) < 0) {
            return source_blame(source, source_member(source, mapping, key));
        }
    }
    return true;
}

static void add_top_keys(const Game *game, GPtrArray *keys)
{
    static const char *const structured[] = {"game",   "rules", "players",
                                             "tables", "field", "comparisons"};

    for (size_t i = 0; i < G_N_ELEMENTS(structured); i++) {
        g_ptr_array_add(keys, (char *)structured[i]);
    }
    options_add_names(experiment_options, keys);
    for (const Game *const *each = registered_games; *each != NULL; each++) {
        if (game == NULL || game == *each) {
            options_add_names((*each)->rule_options, keys);
        }
    }
}

/* With no game, any game's rule options pass. */
static bool check_top_keys(Source *source, const Game *game, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();

    add_top_keys(game, keys);
    if (source->stored) {
        g_ptr_array_add(keys, (char *)"probe");
    }
    g_ptr_array_add(keys, NULL);
    return check_keys(source, (Given){.value = source->document}, keys, "key", error) &&
           check_keys(source, (Given){.value = source->flags, .is_flag = true}, keys, "key", error);
}

static const Game *read_game(Source *source, GError **error)
{
    Given given = source_get(source, "game");

    if (given.value == NULL) {
        /* A misspelling of "game" is the better thing to be told of. */
        if (check_top_keys(source, NULL, error)) {
            fail_input(error, "no game is named; begin with a line such as \"game: %s\"",
                       registered_games[0]->name);
        }
        return NULL;
    }
    const char *name = source_text(source, given, "game", error);
    const Game *game = name != NULL ? registry_find(name, error) : NULL;

    if (game == NULL) {
        source_blame(source, given);
    }
    return game;
}

static bool set_option(Source *source, const Option *option, void *settings, Given given,
                       GError **error)
{
    return given.value == NULL || option_set(option, settings, given.value, error) ||
           source_blame(source, given);
}

static bool read_preset(Source *source, Given preset, Experiment *experiment, GError **error)
{
    const char *name = NULL;

    if (preset.value != NULL && (name = source_text(source, preset, "a preset", error)) == NULL) {
        return false;
    }
    experiment->rules = game_new_rules(experiment->game, name, error);
    if (experiment->rules == NULL) {
        return source_blame(source, preset);
    }
    const Preset *found = experiment->game->presets;
    while (name != NULL && !name_equal(found->name, name)) {
        found++;
    }
    experiment->preset = found->name;
    return true;
}

static bool read_rules(Source *source, Experiment *experiment, GError **error)
{
    const Game *game = experiment->game;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    Given rules = source_get(source, "rules");
    Given preset = json_is_object(rules.value) ? source_member(source, rules, "preset") : rules;
    Given latest = rules;

    g_ptr_array_add(keys, (char *)"preset");
    options_add_names(game->rule_options, keys);
    g_ptr_array_add(keys, NULL);
    if (!check_keys(source, rules, keys, "rule", error) ||
        !read_preset(source, preset, experiment, error)) {
        return false;
    }
    for (const Option *option = game->rule_options; option && option->name != NULL; option++) {
        Given inner = source_member(source, rules, option->name);
        Given outer = source_get(source, option->name);

        if (inner.value != NULL && outer.value != NULL && !outer.is_flag) {
            return source_fail(source, outer, error, "%s is also given under rules", option->name);
        }
        if (!set_option(source, option, experiment->rules, inner, error) ||
            !set_option(source, option, experiment->rules, outer, error)) {
            return false;
        }
        latest = outer.value != NULL ? outer : latest;
    }
    return game->check_rules == NULL || game->check_rules(experiment->rules, error) ||
           source_blame(source, latest);
}

static bool read_setting(Source *source, const Option *option, Experiment *experiment,
                         GError **error)
{
    Given given = source_get(source, option->name);
    const char *text = json_string_value(given.value);

    if (text != NULL && option->offset == offsetof(Experiment, games) && name_equal(text, "auto")) {
        experiment->games = 0;
        return true;
    }
    if (text != NULL && option->offset == offsetof(Experiment, budget) && text[0] == '$') {
        return option_set_text(option, experiment, text + 1, error) || source_blame(source, given);
    }
    return set_option(source, option, experiment, given, error);
}

/* `stored` is the stored form's "probe", or NULL. */
static bool read_probe(const json_t *stored, Experiment *experiment, GError **error)
{
    if (stored == NULL) {
        return true;
    }
    options_init(probe_options, &experiment->probe);
    return options_read(probe_options, &experiment->probe, stored, error) &&
           ((int64_t)experiment->games * experiment_askings(experiment) <= PROBE_MOST_ASKINGS ||
            fail_input(error, "positions times orders times repeats may be at most %d",
                       PROBE_MOST_ASKINGS));
}

static bool read_settings(Source *source, Experiment *experiment, GError **error)
{
    options_init(experiment_options, experiment);
    for (const Option *option = experiment_options; option->name != NULL; option++) {
        if (!read_setting(source, option, experiment, error)) {
            return false;
        }
    }
    int size = experiment_rotation_size(experiment);

    experiment->games = (experiment->games + size - 1) / size * size;
    return read_probe(source_get(source, "probe").value, experiment, error);
}

/* Files that a player names lie beside the experiment file, or here if that is a pipe. */
static bool load_player_files(Source *source, const char *path, GError **error)
{
    g_autofree char *folder =
        g_path_get_dirname(g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : ".");
    Given players = source_get(source, "players");
    const char *name;
    json_t *spec;

    json_object_foreach (players.value, name, spec) {
        const char *bad_key = NULL;

        if (!player_load_files(spec, folder, &bad_key, error)) {
            Given player = source_member(source, players, name);

            g_prefix_error(error, "player \"%s\": ", name);
            return source_blame(source, bad_key ? source_member(source, player, bad_key) : player);
        }
    }
    return true;
}

static Experiment *read_source(Source *source, const char *path, GError **error)
{
    if (!json_is_object(source->document)) {
        fail_input(error,
                   "%s; an experiment has lines such as \"game: %s\" and \"players: [a, b]\"",
                   json_is_null(source->document) ? "the file is empty" : "there are no keys",
                   registered_games[0]->name);
        return NULL;
    }
    g_autoptr(Experiment) experiment = g_new(Experiment, 1);

    *experiment = (Experiment){
        .game = read_game(source, error),
        .field = -1,
        .verdict_rules = VERDICT_RULES_PRESENT,
        .players = g_ptr_array_new(),
        .tables = g_array_new(FALSE, FALSE, sizeof(Table)),
        .comparisons = g_array_new(FALSE, FALSE, sizeof(Comparison)),
    };
    if (experiment->game == NULL || !check_top_keys(source, experiment->game, error) ||
        !read_rules(source, experiment, error) || !read_settings(source, experiment, error) ||
        (path != NULL &&
         !(sweep_expand(source, error) && load_player_files(source, path, error))) ||
        !lineup_read(source, experiment, error) || !primary_settle(source, experiment, error)) {
        return NULL;
    }
    return g_steal_pointer(&experiment);
}

/* `path` is NULL unless the source is a file. */
static Experiment *read_and_locate(Source *source, const char *path, GError **error)
{
    Experiment *experiment = read_source(source, path, error);

    if (experiment == NULL && source->fault.is_flag) {
        g_autofree char *flag = g_strdelimit(g_strdup(source->fault.key), "_", '-');

        g_prefix_error(error, "--%s: ", flag);
    } else if (experiment == NULL && path != NULL) {
        g_prefix_error(error, "%s:%d: ", path, MAX(source->fault.line, 1));
    }
    return experiment;
}

Experiment *experiment_read_file(const char *path, const json_t *overrides, GError **error)
{
    g_autoptr(YamlTree) yaml = yaml_tree_read(path, error);

    if (yaml == NULL) {
        return NULL;
    }
    Source source = {.yaml = yaml, .document = yaml_tree_root(yaml), .flags = (json_t *)overrides};
    return read_and_locate(&source, path, error);
}

Experiment *experiment_from_names(const char *game, char *const *players, const json_t *overrides,
                                  GError **error)
{
    json_t *list = json_array();
    g_autoptr(json_t) document =
        json_pack("{so so}", "game", json_from_text(game), "players", list);
    Source source = {.document = document, .flags = (json_t *)overrides};

    for (char *const *player = players; *player != NULL; player++) {
        json_array_append_new(list, json_from_text(*player));
    }
    return read_and_locate(&source, NULL, error);
}

Experiment *experiment_from_json(const json_t *stored, GError **error)
{
    g_autoptr(json_t) document = json_deep_copy(stored);
    const char *name;
    json_t *spec;

    json_object_foreach (json_object_get(document, "players"), name, spec) {
        player_upgrade_stored(spec);
    }
    return read_and_locate(&(Source){.document = document, .stored = true}, NULL, error);
}

#include "cli/experiment_flags.h"

#include "base/error.h"
#include "base/names.h"
#include "games/registry.h"
#include "games/scoreboard.h"
#include "providers/model.h"

typedef struct {
    GOptionEntry entry;
    char *value;
} SharedFlag;

static void shared_flag_free(gpointer data)
{
    SharedFlag *flag = data;

    g_free((char *)flag->entry.long_name);
    g_free((char *)flag->entry.description);
    g_free((char *)flag->entry.arg_description);
    g_free(flag->value);
    g_free(flag);
}

/* What stands after the flag in the help, where the shell's completion finds its choices. The
 * caller owns the result. */
static char *describe_value(const Option *option)
{
    static const char *const forms[] = {[OPTION_BOOL] = "true|false", [OPTION_INT] = "N",
                                        [OPTION_SEED] = "N",          [OPTION_REAL] = "NUMBER",
                                        [OPTION_TEXT] = "NAME",       [OPTION_INTS] = "N,...",
                                        [OPTION_TEXTS] = "LIST"};

    return option->type == OPTION_CHOICE ? g_strjoinv("|", (char **)option->choices)
                                         : g_strdup(forms[option->type]);
}

/* Each game's choices for the keys that have no list of their own. */
static void append_choices(GString *help, const char *key)
{
    for (const Game *const *each = registered_games; *each != NULL; each++) {
        const Game *game = *each;
        g_autoptr(GString) names = g_string_new(NULL);

        for (int i = 0; g_str_equal(key, "rules") && game->presets[i].name != NULL; i++) {
            g_string_append_printf(names, ", %s", game->presets[i].name);
        }
        if (g_str_equal(key, "primary")) {
            g_autofree char *metrics =
                g_strjoinv(", ", (char **)scoreboard_names(game->scoreboard, false).names);

            g_string_append_printf(names, ", %s", metrics);
        }
        if (names->len > 0) {
            g_string_append_printf(help, "; %s:%s", game->name, names->str + 1);
        }
    }
}

/* Does nothing if the command, or another game, has a flag of that name. */
static void add_flag(GArray *entries, GPtrArray *shared, const Option *option, const char *game)
{
    for (guint i = 0; i < entries->len; i++) {
        if (name_equal(g_array_index(entries, GOptionEntry, i).long_name, option->name)) {
            return;
        }
    }
    SharedFlag *flag = g_new0(SharedFlag, 1);
    GString *help = g_string_new(game);

    g_string_append_printf(help, "%s%s", game != NULL ? ": " : "", option->help);
    append_choices(help, option->name);
    flag->entry = (GOptionEntry){
        .long_name = g_strdelimit(g_strdup(option->name), "_", '-'),
        .arg = G_OPTION_ARG_FILENAME, /* takes the bytes as they are */
        .arg_data = &flag->value,
        .description = g_string_free(help, FALSE),
        .arg_description = describe_value(option),
    };
    g_ptr_array_add(shared, flag);
    g_array_append_val(entries, flag->entry);
}

static bool heeds(const Command *command, const char *key)
{
    return command->ignored_keys == NULL || !g_strv_contains(command->ignored_keys, key);
}

static void add_shared_flags(const Command *command, GArray *entries, GPtrArray *shared)
{
    static const Option named[] = {
        {"field", OPTION_TEXT, .help = "seat every other player alone against this one"},
        {"rules", OPTION_TEXT, .help = "a preset of rules"},
        {0},
    };
    const Option *const tables[] = {experiment_options, named};

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Option *option = tables[i]; option->name != NULL; option++) {
            if (heeds(command, option->name)) {
                add_flag(entries, shared, option, NULL);
            }
        }
    }
    for (const Game *const *game = registered_games; *game != NULL && heeds(command, "rules");
         game++) {
        for (const Option *rule = (*game)->rule_options; rule && rule->name != NULL; rule++) {
            add_flag(entries, shared, rule, (*game)->name);
        }
    }
}

GStrv experiment_flags_collect(const Command *command, char **arguments, const GOptionEntry *flags,
                               int most, json_t *overrides, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_autoptr(GPtrArray) shared = g_ptr_array_new_with_free_func(shared_flag_free);

    for (const GOptionEntry *flag = flags; flag->long_name != NULL; flag++) {
        g_array_append_vals(entries, flag, 1);
    }
    add_shared_flags(command, entries, shared);

    GStrv operands =
        command_parse(command, arguments, &g_array_index(entries, GOptionEntry, 0), 1, most, error);
    for (guint i = 0; i < shared->len; i++) {
        const SharedFlag *flag = shared->pdata[i];

        if (flag->value != NULL) {
            json_object_set_new(overrides, flag->entry.long_name, json_from_text(flag->value));
        }
    }
    return operands;
}

Experiment *experiment_flags_read(const Command *command, char **operands, const json_t *overrides,
                                  GError **error)
{
    if (operands[1] != NULL) {
        return experiment_from_names(operands[0], operands + 1, overrides, error);
    }
    if (registry_find(operands[0], NULL) != NULL &&
        !g_file_test(operands[0], G_FILE_TEST_IS_REGULAR)) {
        fail_input(error, "name the players after the game, as in: magure %s %s greedy random",
                   command->name, operands[0]);
        return NULL;
    }
    return experiment_read_file(operands[0], overrides, error);
}

Experiment *experiment_flags_parse(const Command *command, char **arguments,
                                   const GOptionEntry *flags, char **path, GError **error)
{
    g_autoptr(json_t) overrides = json_object();
    g_auto(GStrv) operands =
        experiment_flags_collect(command, arguments, flags, G_MAXINT, overrides, error);

    if (path != NULL) {
        *path = operands != NULL && operands[1] == NULL ? g_strdup(operands[0]) : NULL;
    }
    return operands != NULL ? experiment_flags_read(command, operands, overrides, error) : NULL;
}

void experiment_announce(const Experiment *experiment)
{
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (int i = 0; i < (int)experiment->players->len; i++) {
        g_autoptr(GPtrArray) models = g_ptr_array_new();

        player_add_models(experiment->players->pdata[i], models);
        for (guint j = 0; j < models->len; j++) {
            g_autofree char *reach = model_describe_reach(models->pdata[j]);

            if (g_hash_table_add(told, g_strdup(reach))) {
                command_notice("%s %s", experiment_player_name(experiment, i), reach);
            }
        }
    }
}

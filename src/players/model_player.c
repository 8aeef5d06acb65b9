/* A model player's settings. */
#include "players/model_player.h"

#include "base/error.h"
#include "base/names.h"
#include "base/schema.h"
#include "players/user_facts.h"

static const Option asking_options[] = {
    {"reason", OPTION_BOOL, offsetof(ModelPlayer, reason), "ask a chat model for a short reason",
     .initial = "true"},
    {"shuffle", OPTION_BOOL, offsetof(ModelPlayer, shuffle), "show the options in a seeded order",
     .initial = "true"},
    {"max_questions", OPTION_INT, offsetof(ModelPlayer, max_questions),
     "the most questions in one request; more are split over several", "400", .min = 1, .max = 400},
    {"retry", OPTION_CHOICE, offsetof(ModelPlayer, retry),
     "after an invalid answer; explain: say what was wrong; same: repeat the request",
     .choices = (const char *const[]){"explain", "same", NULL}},
    {"facts_folder", OPTION_TEXT, offsetof(ModelPlayer, facts_folder),
     "where facts_command runs; by default the experiment file's folder",
     .change = OPTION_MAY_CHANGE},
    {0},
};

static const char *const own_keys[] = {
    "model",       "on_invalid",    "sources",         "accept_edit",
    "system_file", "question_file", "principles_file", "template_file",
};

static bool read_settings(ModelPlayer *self, const Spec *spec, GError **error)
{
    const OptionGroup groups[] = {{prompt_texts_options, &self->prompt.settings},
                                  {asking_options, self},
                                  {reveal_options, self}};
    g_autoptr(GPtrArray) handled = g_ptr_array_new();
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)spec->members, key, value) {
        *spec->bad_key = key;
        if (!name_equal(key, "model") && model_is_key(key) &&
            !model_set(self->model, key, value, error)) {
            return false;
        }
    }
    model_add_keys(self->model, handled);
    for (size_t i = 0; i < G_N_ELEMENTS(own_keys); i++) {
        if (g_str_has_suffix(own_keys[i], "_file") && spec_find(spec, own_keys[i]) != NULL) {
            return fail_input(error, "%s works only in an experiment file", own_keys[i]);
        }
        g_ptr_array_add(handled, (char *)own_keys[i]);
    }
    g_ptr_array_add(handled, NULL);
    return spec_read_options(spec, groups, G_N_ELEMENTS(groups),
                             (const char *const *)handled->pdata, error);
}

static bool read_facts_program(ModelPlayer *self, const Spec *spec, GError **error)
{
    const OptionTexts *command = &self->prompt.settings.facts_command;

    if (spec_find(spec, "facts_command") == NULL || !command->set) {
        return true;
    }
    if (command->count == 0) {
        return fail_input(error, "facts_command needs a program, such as [python3, facts.py]");
    }
    self->facts_program = user_facts_program(command->items, self->facts_folder);
    return true;
}

static bool read_model_player(Player *player, const Spec *spec, GError **error)
{
    ModelPlayer *self = (ModelPlayer *)player;
    const char *name = spec_text(spec, "model", error);

    self->model = name != NULL ? model_new(name, error) : NULL;
    if (self->model == NULL || !read_settings(self, spec, error) ||
        !prompt_texts_init(&self->prompt, player, spec, error) ||
        !fallback_read(&self->fallback, player, spec, error) ||
        !read_facts_program(self, spec, error) || !sources_read(player, spec, error)) {
        return false;
    }
    const PromptTexts *prompt = &self->prompt;

    self->names_retry = spec_find(spec, "retry") != NULL;
    player->gives_confidence = model_gives_confidence(self->model) && !prompt->method->votes;
    player->has_principles = prompt->shows_principles;
    player->has_facts = self->facts_program != NULL ||
                        (prompt->shows_facts && prompt->method->facts != FACTS_ASKED);
    return true;
}

static void describe_model_player(G_GNUC_UNUSED const Game *game, json_t *inner, json_t *properties)
{
    for (size_t i = 0; i < G_N_ELEMENTS(own_keys); i++) {
        if (g_str_has_suffix(own_keys[i], "_file")) {
            schema_add(properties, own_keys[i], "a file that holds that text", schema_text());
        }
    }
    schema_add(properties, "model", "SERVICE/MODEL", schema_text());
    fallback_describe(inner, properties);
    model_describe(properties);
    schema_add_options(properties, prompt_texts_options);
    schema_add_options(properties, asking_options);
    schema_allow(properties, "principles", schema_list(schema_text()));
    schema_allow(properties, "facts_command", schema_text());
}

static void clear_model_player(Player *player)
{
    ModelPlayer *self = (ModelPlayer *)player;

    g_clear_pointer(&self->model, model_free);
    g_clear_pointer(&self->facts_program, model_free);
    fallback_clear(&self->fallback);
}

static void write_model_player(const Player *player, json_t *members)
{
    const ModelPlayer *self = (const ModelPlayer *)player;

    model_write(self->model, members);
    options_write(prompt_texts_options, &self->prompt.settings, members);
    options_write(asking_options, self, members);
    options_write(reveal_options, self, members);
    fallback_write(&self->fallback, members);
}

static void continue_model_player(Player *player, const Player *stored)
{
    ModelPlayer *self = (ModelPlayer *)player;

    if (!self->names_retry) {
        self->retry = ((const ModelPlayer *)stored)->retry;
    }
    model_continue_from(self->model, ((const ModelPlayer *)stored)->model);
}

static void copy_unwritten(Player *copy, const Player *original)
{
    ((ModelPlayer *)copy)->names_retry = ((const ModelPlayer *)original)->names_retry;
}

static void list_model_player_conflicts(const Player *before, const Player *after,
                                        const char *prefix, GString *conflicts)
{
    ModelPlayer copies[] = {*(const ModelPlayer *)before, *(const ModelPlayer *)after};
    ModelPlayer *old = &copies[0];
    ModelPlayer *new = &copies[1];

    words_redact(&old->prompt.settings.facts_command);
    words_redact(&new->prompt.settings.facts_command);
    new->retry = new->names_retry ? new->retry : old->retry;
    model_list_conflicts(old->model, new->model, prefix, conflicts);
    options_list_conflicts(prompt_texts_options, &old->prompt.settings, &new->prompt.settings,
                           prefix, conflicts);
    options_list_conflicts(asking_options, old, new, prefix, conflicts);
    options_list_conflicts(reveal_options, old, new, prefix, conflicts);
    fallback_list_conflicts(&old->fallback, &new->fallback, prefix, conflicts);
}

static void add_own_models(const Player *player, GPtrArray *models)
{
    const ModelPlayer *self = (const ModelPlayer *)player;

    g_ptr_array_add(models, self->model);
    if (self->facts_program != NULL) {
        g_ptr_array_add(models, self->facts_program);
    }
}

const PlayerKind model_player_kind = {
    .key = "model",
    .size = sizeof(ModelPlayer),
    .read = read_model_player,
    .describe = describe_model_player,
    .clear = clear_model_player,
    .write = write_model_player,
    .list_conflicts = list_model_player_conflicts,
    .continue_from = continue_model_player,
    .copy_unwritten = copy_unwritten,
    .add_models = add_own_models,
    .step = model_player_step,
};

#include "report/common/conditions.h"

#include "providers/model.h"
#include "report/common/settings.h"

static json_t *write_plans(const GPtrArray *revisions)
{
    json_t *plans = json_array();

    for (guint i = 0; i < revisions->len; i++) {
        const Experiment *revision = revisions->pdata[i];

        if (i == 0 || revision->games != ((const Experiment *)revisions->pdata[i - 1])->games) {
            json_array_append_new(plans, json_integer(revision->games));
        }
    }
    return plans;
}

static void write_players(const Experiment *experiment, json_t *conditions)
{
    json_t *principles = json_array();
    json_t *facts = json_array();
    json_t *prices = json_object();

    for (guint i = 0; i < experiment->players->len; i++) {
        const Player *player = experiment->players->pdata[i];
        g_autoptr(GPtrArray) models = g_ptr_array_new();

        if (player_has_principles(player)) {
            json_array_append_new(principles, json_string(player_name(player)));
        }
        if (player_has_facts(player)) {
            json_array_append_new(facts, json_string(player_name(player)));
        }
        player_add_models(player, models);
        for (guint j = 0; j < models->len; j++) {
            json_object_set_new(prices, model_name(models->pdata[j]),
                                json_string(model_price_basis(models->pdata[j])));
        }
    }
    json_object_set_new(conditions, "with_principles", principles);
    json_object_set_new(conditions, "with_facts", facts);
    json_object_set_new(conditions, "prices", prices);
}

json_t *conditions_write(const Store *store, const CallTotals *totals)
{
    const Experiment *experiment = store_experiment(store);
    json_t *conditions = json_copy(totals->dates);

    if (experiment != NULL) {
        json_object_set_new(conditions, "experiment", settings_for_publishing(experiment));
        json_object_set_new(conditions, "games_planned", write_plans(store->revisions));
        json_object_set(conditions, "model_versions", totals->versions);
        write_players(experiment, conditions);
    }
    return conditions;
}

static void add_row(const Page *page, Grid *grid, const char *key, const char *label,
                    const char *typed, const char *text)
{
    grid_row(grid);
    cell_set_term(grid_cell(grid, "setting", words(page->language, "columns", "setting")), key,
                  label);
    cell_set_term(grid_cell(grid, "value", words(page->language, "columns", "value")), typed, text);
}

/* From the game's labels, under the key RULE.VALUE; NULL if they have none. */
static const char *find_rule_label(const Page *page, const char *group, const char *rule,
                                   const char *value)
{
    g_autofree char *key = g_strjoin(".", rule, value, NULL);

    return messages_find(messages_get(page->game->scoreboard->labels), page->language, group, key);
}

static void translate_value(const Page *page, GString *out, const char *key, const json_t *value)
{
    static const char *const worded[] = {"pairing", "seats", "stop", NULL};
    g_autoptr(GString) typed = g_string_new(NULL);

    settings_describe(typed, value);

    const char *text = g_str_equal(key, "primary")
                           ? page_label(page, "metrics", typed->str)
                           : find_rule_label(page, "rules", key, typed->str);
    if (text == NULL &&
        (g_strv_contains(worded, key) || find_rule_label(page, "rules", key, NULL) != NULL)) {
        text = messages_find(messages_get("report/common/report.ini"), page->language, "values",
                             typed->str);
    }
    g_string_append(out, text != NULL ? text : typed->str);
}

/* The caller owns the result. */
static char *translate_setting(const Page *page, const char *key, const json_t *value)
{
    GString *out = g_string_new(NULL);
    const char *rule;
    const json_t *member;

    if (!json_is_object(value)) {
        translate_value(page, out, key, value);
    }
    json_object_foreach ((json_t *)value, rule, member) {
        g_string_append_printf(out, "%s%s: ", out->len > 0 ? " / " : "",
                               page_label(page, "rules", rule));
        translate_value(page, out, rule, member);
    }
    return g_string_free(out, FALSE);
}

const char *conditions_game_name(const Page *page, const json_t *conditions)
{
    const char *rule;
    const json_t *value;

    json_object_foreach (json_object_get(json_object_get(conditions, "experiment"), "rules"), rule,
                         value) {
        const char *name = find_rule_label(page, "titles", rule, json_string_value(value));

        if (name != NULL) {
            return name;
        }
    }
    return page_label(page, "game", "name");
}

/* Leaves out what is absent or empty. */
static void add_setting(const Page *page, Grid *grid, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    g_autoptr(GString) text = g_string_new(NULL);

    if (value != NULL && !json_is_null(value)) {
        settings_describe(text, value);
    }
    if (text->len > 0) {
        /* English shows a setting as it is typed, but a metric has the name that tables give it. */
        g_autofree char *translated =
            page->language != LANGUAGE_ENGLISH || g_str_equal(key, "primary")
                ? translate_setting(page, key, value)
                : NULL;

        add_row(page, grid, key, words(page->language, "conditions", key), text->str,
                translated != NULL ? translated : text->str);
    }
}

static void add_players(const Page *page, Grid *grid, const json_t *conditions)
{
    json_t *players = json_object_get(json_object_get(conditions, "experiment"), "players");
    const char *name;
    const json_t *value;

    json_object_foreach (players, name, value) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autofree char *key = g_strconcat("player / ", name, NULL);
        g_autofree char *label = phrase(page->language, "player", "name", name);

        settings_describe(text, value);
        add_row(page, grid, key, label, NULL, text->str);
    }
    json_object_foreach (json_object_get(conditions, "prices"), name, value) {
        g_autofree char *text = template_fill(
            words(page->language, "prices", json_string_value(value)), "model", name, NULL);
        g_autofree char *key = g_strconcat("prices / ", name, NULL);

        add_row(page, grid, key, words(page->language, "conditions", "prices"), NULL, text);
    }
}

void conditions_draw(const Page *page, const json_t *conditions)
{
    static const char *const of_experiment[] = {"rules", "seed",  "pairing", "seats",
                                                "stop",  "field", "primary", "margin"};
    static const char *const of_run[] = {"with_principles", "with_facts", "created_at",
                                         "first_call",      "last_call",  "program_version"};
    static const Column version_columns[] = {
        {.key = "name"}, {.key = "version"}, {.key = "model"}, {.key = "calls"}, {0}};
    const json_t *experiment = json_object_get(conditions, "experiment");

    page_heading(page, "conditions");

    Grid *grid = document_grid(page->document, "conditions", 1);
    add_setting(page, grid, conditions, "games_planned");
    for (size_t i = 0; i < G_N_ELEMENTS(of_experiment); i++) {
        add_setting(page, grid, experiment, of_experiment[i]);
    }
    add_setting(page, grid, experiment, "tables");
    add_players(page, grid, conditions);
    for (size_t i = 0; i < G_N_ELEMENTS(of_run); i++) {
        add_setting(page, grid, conditions, of_run[i]);
    }
    page_table(page, "model_versions", json_object_get(conditions, "model_versions"), 2,
               version_columns);
}

void conditions_draw_version_changes(const Page *page, const json_t *conditions)
{
    const json_t *versions = json_object_get(conditions, "model_versions");

    for (size_t i = 1; i < json_array_size(versions); i++) {
        const json_t *before = json_array_get(versions, i - 1);
        const json_t *after = json_array_get(versions, i);

        if (g_strcmp0(text_at(before, "name"), text_at(after, "name")) == 0 &&
            g_strcmp0(text_at(before, "model"), text_at(after, "model")) == 0) {
            page_paragraph(page, phrase(page->language, "version_changed", "name",
                                        text_at(after, "name"), "old", text_at(before, "version"),
                                        "new", text_at(after, "version")));
        }
    }
}

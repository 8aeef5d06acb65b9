/* Which players stopped before the end, and who is best under `stop: best`. */
#include "base/messages.h"
#include "experiment/tables.h"
#include "report/common/summary.h"
#include "report/run/sections.h"

static const char *text_for(Language language, const char *key)
{
    return messages_text(messages_get("report/run/stopping.ini"), language, "stopping", key);
}

/* The caller owns the result. */
static char *join_names(const json_t *list, Language language)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (size_t i = 0; i < json_array_size(list); i++) {
        g_ptr_array_add(names, (char *)json_string_value(json_array_get(list, i)));
    }
    return summary_join(names, language);
}

static void append_clause(GString *text, const json_t *race, const char *key, Language language)
{
    const json_t *list = json_object_get(race, key);

    if (json_array_size(list) > 0) {
        g_autofree char *form =
            g_strconcat(key, json_array_size(list) > 1 ? "_many" : "_one", NULL);
        g_autofree char *names = join_names(list, language);
        g_autofree char *clause = template_fill(text_for(language, form), "names", names, NULL);

        g_string_append(text, clause);
    }
}

static json_t *summarise(const json_t *race, bool complete, Language language)
{
    g_autofree char *start = template_fill(text_for(language, complete ? "best" : "leads"), "best",
                                           text_at(race, "best"), NULL);
    g_autoptr(GString) text = g_string_new(start);

    append_clause(text, race, "equivalent", language);
    append_clause(text, race, "not_ruled_out", language);
    return json_string(g_string_append(text, text_for(language, "full_stop"))->str);
}

static json_t *write_race(const Analysis *analysis, Language language)
{
    const Experiment *experiment = analysis->experiment;
    Stopping *stopping = monitor_stopping(analysis->monitor);
    PlayerSet contenders = tables_contenders(experiment);
    int best = stopping_leader(stopping);
    json_t *race = json_pack("{ss s[] s[] s[]}", "best", experiment_player_name(experiment, best),
                             "equivalent", "not_ruled_out", "dropped");

    for (int player = 0; player < (int)experiment->players->len; player++) {
        const char *name = experiment_player_name(experiment, player);

        if (player == best || !player_set_has(contenders, player)) {
            continue;
        }
        if (race_is_running(stopping_race(stopping), player)) {
            bool ties = stopping_race_verdict(stopping, best, player) == VERDICT_EQUIVALENT;

            json_array_append_new(json_object_get(race, ties ? "equivalent" : "not_ruled_out"),
                                  json_string(name));
        } else {
            json_array_append_new(
                json_object_get(race, "dropped"),
                json_pack("{ss sI}", "name", name, "games",
                          (json_int_t)analysis->standings->players[player].games));
        }
    }
    json_object_set_new(race, "summary", summarise(race, analysis_complete(analysis), language));
    return race;
}

void stopping_write(const Analysis *analysis, Language language, json_t *report)
{
    const Experiment *experiment = analysis->experiment;

    if (experiment == NULL) {
        return;
    }
    if (experiment->retired != 0) {
        json_t *names = json_array();

        for (int player = 0; player < (int)experiment->players->len; player++) {
            if (player_set_has(experiment->retired, player)) {
                json_array_append_new(names,
                                      json_string(experiment_player_name(experiment, player)));
            }
        }
        json_object_set_new(report, "retired", names);
    }

    const Race *race = stopping_race(monitor_stopping(analysis->monitor));
    if (race != NULL && race->rounds > 0) {
        json_object_set_new(report, "race", write_race(analysis, language));
    }
}

static void draw_names(const Page *page, const char *key, const json_t *list)
{
    if (json_array_size(list) > 0) {
        g_autofree char *names = join_names(list, page->language);

        page_paragraph(page, template_fill(text_for(page->language, key), "names", names, NULL));
    }
}

void stopping_draw(const Page *page, const json_t *report)
{
    const json_t *race = json_object_get(report, "race");
    g_autoptr(json_t) dropped = json_array();
    const json_t *player;
    size_t i;

    json_array_foreach (json_object_get(race, "dropped"), i, player) {
        g_autofree char *text =
            template_fill(text_for(page->language, "after_games"), "name", text_at(player, "name"),
                          "games", number_count(number_at(player, "games")).text, NULL);

        json_array_append_new(dropped, json_string(text));
    }
    draw_names(page, "dropped", dropped);
    draw_names(page, "retired", json_object_get(report, "retired"));
}

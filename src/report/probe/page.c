#include "report/probe/page.h"

#include "games/judge.h"
#include "games/wording.h"

/* Losses on a larger scale than this are shown in whole units. */
enum { LARGEST_FINE_SCALE = 1000 };

static const Messages *all_words(void)
{
    return messages_get("report/probe/probe.ini");
}

const char *probe_words(Language language, const char *group, const char *key)
{
    return messages_text(all_words(), language, group, key);
}

void probe_heading(const Page *page, const char *key)
{
    document_heading(page->document, key, probe_words(page->language, "headings", key));
}

void probe_note(const Page *page, const char *key)
{
    document_paragraph(page->document, probe_words(page->language, "sentences", key));
}

void probe_table(const Page *page, const char *key, const json_t *rows, int key_columns,
                 const Column *columns)
{
    g_autoptr(GArray) labelled = g_array_new(TRUE, TRUE, sizeof(Column));

    for (; columns->key != NULL; columns++) {
        Column column = *columns;

        if (column.label == NULL) {
            column.label = messages_find(all_words(), page->language, "columns", column.key);
        }
        g_array_append_val(labelled, column);
    }
    page_table(page, key, rows, key_columns, &g_array_index(labelled, Column, 0));
}

Column probe_loss_column(const Page *page, const char *key)
{
    const Game *game = page->game;

    return (Column){
        .key = key,
        .style = {NUMBER_PLAIN, game->judge->most_loss > LARGEST_FINE_SCALE ? 0 : 2, false},
        .label = scoreboard_label(game->scoreboard, page->language, "probe", "loss"),
        .interval = true,
    };
}

Datum probe_datum(const json_t *row, const char *key)
{
    Interval interval = interval_at(json_object_get(row, "intervals"), key);

    return (Datum){.value = number_at(row, key), .interval = {interval.low, interval.high}};
}

void json_set_mean(json_t *row, const char *key, ClusterMean mean)
{
    if (json_object_get(row, "intervals") == NULL) {
        json_object_set_new(row, "intervals", json_object());
    }
    json_object_set_new(row, key, json_from_number(mean.value));
    json_object_set_new(json_object_get(row, "intervals"), key, json_from_interval(mean.interval));
}

void json_flatten_mean(json_t *row, const char *key)
{
    const json_t *forecast = json_object_get(row, key);

    json_set_mean(row, key,
                  (ClusterMean){0, number_at(forecast, "mean"), interval_at(forecast, "interval")});
}

json_t *probe_move_name(const Game *game, const Choice *choice, int action, Language language)
{
    Phrases phrases = wording_phrases(game->wording, language);
    char name[MOVE_NAME_SIZE];

    if (action < 0 || action > G_MAXUINT8 || !choice_allows(choice, action)) {
        return json_null();
    }
    game->wording->name_move(choice, action, &phrases, name);
    return json_string(name);
}

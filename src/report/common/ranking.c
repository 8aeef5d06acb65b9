#include "report/common/ranking.h"

#include <math.h>

#include "report/common/summary.h"

const char *ranking_word(Language language, const char *key)
{
    return messages_text(messages_get("report/common/ranking.ini"), language, "ranking", key);
}

/* A player that calls no model spends nothing on one. */
static void copy_spending(json_t *row, const json_t *players)
{
    static const char *const keys[] = {"cost_usd", "usd_per_1000_decisions", "mean_seconds"};
    const json_t *player = json_array_get(players, find_named(players, text_at(row, "name")));
    bool calls = json_object_get(player, "calls") != NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (json_object_get(row, keys[i]) == NULL) {
            json_object_set_new(row, keys[i],
                                json_from_number(calls ? number_at(player, keys[i]) : 0));
        }
    }
}

/* Where the group that begins at `first` ends. */
static int group_end(const json_t *rows, int first)
{
    int end = first;

    while (end < (int)json_array_size(rows) &&
           json_integer_value(json_object_get(json_array_get(rows, end), "group")) ==
               json_integer_value(json_object_get(json_array_get(rows, first), "group"))) {
        end++;
    }
    return end;
}

void ranking_write(json_t *rows, const char *opening, Language language, json_t *report)
{
    g_auto(Relations) relations = relations_read(rows, json_object_get(report, "comparisons"));

    for (int i = 0, first = 0, end = 0; i < relations.count; i++) {
        json_t *row = json_array_get(rows, i);

        if (i == end) {
            first = i;
            end = group_end(rows, first);
        }

        int rank = i - first + 1;
        int best = 1 + relations_count(&relations, i, RELATION_BEATS);
        int worst = end - first - relations_count(&relations, i, RELATION_LOSES);
        json_object_update_new(row, json_pack("{si s[ii]}", "rank", rank, "rank_interval",
                                              MIN(best, rank), MAX(worst, rank)));
        copy_spending(row, json_object_get(report, "players"));
    }

    g_autofree char *summary =
        summary_text(&relations, group_end(rows, 0), opening, report, language);
    json_object_set_new(report, "summary", json_from_text(summary));
    json_object_set_new(report, "ranking", rows);
}

Column ranking_rank_column(Language language)
{
    return (Column){.key = "rank", .label = ranking_word(language, "rank"), .is_rank = true};
}

/* What is zero, as a bot's cost or the interval of an anchor, is not written. */
static void draw_figure(const Page *page, Grid *grid, const json_t *row, const char *key,
                        NumberStyle style)
{
    Cell *cell = grid_cell(grid, key, ranking_word(page->language, key));

    cell_set_number(cell, number_at(row, key) > 0 ? number_at(row, key) : NAN, style);
}

void ranking_draw_table(const Page *page, const json_t *report, Column strength, bool roomy)
{
    static const NumberStyle dollars = {.kind = NUMBER_DOLLARS};
    Grid *grid = document_grid(page->document, "ranking", 1);
    size_t i;
    const json_t *row;

    json_array_foreach (json_object_get(report, "ranking"), i, row) {
        const json_t *figure = json_object_get(row, "strength");
        Interval interval = interval_at(figure, "interval");

        grid_row(grid);
        cell_set_text(grid_cell(grid, "name", words(page->language, "columns", "name")),
                      text_at(row, "name"));
        draw_figure(page, grid, row, "group", (NumberStyle){});
        cell_set_rank(grid_cell(grid, "rank", ranking_word(page->language, "rank")), row);
        cell_set_estimate(grid_cell(grid, "strength", strength.label), number_at(figure, "mean"),
                          interval.low < interval.high ? interval.low : NAN, interval.high,
                          strength.style);
        draw_figure(page, grid, row, "cost_usd", dollars);
        draw_figure(page, grid, roomy ? row : NULL, "usd_per_1000_decisions", dollars);
        draw_figure(page, grid, row, "mean_seconds", (NumberStyle){.decimals = 2});
        draw_figure(page, grid, roomy ? row : NULL, "games", (NumberStyle){});
    }
}

int ranking_place(const json_t *report, const char *name)
{
    int place = find_named(json_object_get(report, "ranking"), name);

    return place >= 0 ? place : SERIES_NEUTRAL;
}

void ranking_sort(const json_t *report, json_t *rows, const char *key)
{
    const json_t *ranking = json_object_get(report, "ranking");
    g_autoptr(json_t) unsorted = json_copy(rows);
    size_t i;
    json_t *row;

    json_array_clear(rows);
    for (size_t place = 0; place < json_array_size(ranking); place++) {
        json_array_foreach (unsorted, i, row) {
            if (g_strcmp0(text_at(row, key), text_at(json_array_get(ranking, place), "name")) ==
                0) {
                json_array_append(rows, row);
            }
        }
    }
    json_array_foreach (unsorted, i, row) {
        if (find_named(ranking, text_at(row, key)) < 0) {
            json_array_append(rows, row);
        }
    }
}

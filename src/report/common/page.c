#include "report/common/page.h"

#include <math.h>
#include <string.h>

static const Messages *all_words(void)
{
    return messages_get("report/common/report.ini");
}

const char *words(Language language, const char *group, const char *key)
{
    return messages_text(all_words(), language, group, key);
}

char *phrase_count(Language language, const char *key, double count)
{
    g_autofree char *form = g_strconcat(key, count == 1 ? "_one" : "", NULL);

    return template_fill(words(language, "counts", form), "count", number_count(count).text, NULL);
}

void phrase_append(GString *text, Language language, char *sentence)
{
    g_string_append(text, text->len > 0 ? words(language, "sentences", "separator") : "");
    g_string_append(text, sentence);
    g_free(sentence);
}

const char *page_label(const Page *page, const char *group, const char *key)
{
    return scoreboard_label(page->game->scoreboard, page->language, group, key);
}

void page_heading(const Page *page, const char *key)
{
    document_heading(page->document, key, words(page->language, "headings", key));
}

void page_note(const Page *page, const char *key)
{
    document_paragraph(page->document, words(page->language, "sentences", key));
}

void page_paragraph(const Page *page, char *text)
{
    document_paragraph(page->document, text);
    g_free(text);
}

void page_item(const Page *page, char *text)
{
    document_item(page->document, text);
    g_free(text);
}

void page_position(const Page *page, const json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));

        if (strchr(line, '\n') != NULL) {
            document_diagram(page->document, line);
        } else {
            document_item(page->document, line);
        }
    }
}

void page_position_legend(const Page *page)
{
    const char *legend = messages_find(messages_get(page->game->scoreboard->labels), page->language,
                                       "probe", "legend");

    if (legend != NULL) {
        document_paragraph(page->document, legend);
    }
}

int find_named(const json_t *rows, const char *name)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (g_strcmp0(text_at(json_array_get(rows, i), "name"), name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

void cell_add_counts(Cell *cell, double count, double of, Language language)
{
    if (of > 0) {
        g_autofree char *text = phrase(language, "count_of", "count", number_count(count).text,
                                       "of", number_count(of).text);

        cell_add_remark(cell, text);
    }
}

void cell_set_rank(Cell *cell, const json_t *row)
{
    Interval range = interval_at(row, "rank_interval");

    cell_set_number(cell, number_at(row, "rank"), (NumberStyle){});
    cell->low = range.low;
    cell->high = range.high;
    if (range.low < range.high) {
        g_autofree char *text = g_strdup_printf("%.0f-%.0f", range.low, range.high);

        cell_add_remark(cell, text);
    }
}

bool any_nonzero(const json_t *rows, const char *key)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (fabs(number_at(json_array_get(rows, i), key)) > 0) {
            return true;
        }
    }
    return false;
}

static void fill_cell(const Page *page, Grid *grid, const Column *column, const json_t *row)
{
    const char *label =
        column->label != NULL ? column->label : words(page->language, "columns", column->key);
    Cell *cell = grid_cell(grid, column->key, label);
    const char *text = text_at(row, column->key);

    if (column->is_rank) {
        cell_set_rank(cell, row);
    } else if (text == NULL) {
        Interval interval =
            interval_at(column->interval ? json_object_get(row, "intervals") : NULL, column->key);

        cell_set_estimate(cell, number_at(row, column->key), interval.low, interval.high,
                          column->style);

        Interval counts = interval_at(json_object_get(row, "counts"), column->key);
        cell_add_counts(cell, counts.low, counts.high, page->language);
    } else {
        const char *term = column->terms != NULL
                               ? messages_find(all_words(), page->language, column->terms, text)
                               : text_at(row, column->shown);

        cell_set_term(cell, text, term != NULL ? term : text);
    }
}

static bool has_values(const json_t *row, const GPtrArray *columns, int key_columns)
{
    for (guint i = key_columns; i < columns->len; i++) {
        const Column *column = columns->pdata[i];

        if (text_at(row, column->key) != NULL || !isnan(number_at(row, column->key))) {
            return true;
        }
    }
    return false;
}

void page_table(const Page *page, const char *key, const json_t *rows, int key_columns,
                const Column *columns)
{
    Grid *grid = document_grid(page->document, key, key_columns);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    size_t i;
    const json_t *row;

    for (; columns->key != NULL; columns++) {
        if (!columns->quiet || any_nonzero(rows, columns->key)) {
            g_ptr_array_add(shown, (Column *)columns);
        }
    }
    json_array_foreach (rows, i, row) {
        if (has_values(row, shown, key_columns)) {
            grid_row(grid);
            for (guint j = 0; j < shown->len; j++) {
                fill_cell(page, grid, shown->pdata[j], row);
            }
        }
    }
}

Column page_metric_column(const Page *page, const Metric *metric)
{
    return (Column){
        .key = metric_key(metric),
        .style = metric->style,
        .label = page_label(page, "metrics", metric->name),
        .interval = metric->direction != METRIC_DESCRIBES,
    };
}

json_t *json_from_interval(Interval interval)
{
    return isfinite(interval.low) && isfinite(interval.high)
               ? json_pack("[ff]", interval.low, interval.high)
               : json_null();
}

Interval interval_at(const json_t *object, const char *key)
{
    const json_t *ends = json_object_get(object, key);

    return (Interval){json_to_number(json_array_get(ends, 0)),
                      json_to_number(json_array_get(ends, 1))};
}

#include "draw/document.h"

#include <math.h>

#include "base/terminal.h"

static const Cell empty_cell = {.value = NAN, .low = NAN, .high = NAN};

static void cell_clear(void *data)
{
    Cell *cell = data;

    g_free(cell->text);
    g_free(cell->key);
}

static void column_free(void *data)
{
    GridColumn *column = data;

    g_free(column->key);
    g_free(column->label);
    g_array_unref(column->cells);
    g_free(column);
}

static void part_free(void *data)
{
    DocumentPart *part = data;

    g_free(part->key);
    g_free(part->text);
    g_free(part->tag);
    g_free(part->exhibit);
    g_clear_pointer(&part->chart, chart_free);
    g_clear_pointer(&part->grid.columns, g_ptr_array_unref);
    g_free(part);
}

Document *document_new(const char *title)
{
    Document *document = g_new(Document, 1);

    *document =
        (Document){.title = g_strdup(title), .parts = g_ptr_array_new_with_free_func(part_free)};
    return document;
}

void document_free(Document *document)
{
    g_free(document->title);
    g_free(document->exhibits_need);
    g_ptr_array_unref(document->parts);
    g_free(document);
}

static DocumentPart *add_part(Document *document, PartKind kind, const char *key, const char *text)
{
    DocumentPart *part = g_new(DocumentPart, 1);

    *part = (DocumentPart){.kind = kind, .key = g_strdup(key), .text = g_strdup(text)};
    g_ptr_array_add(document->parts, part);
    return part;
}

void document_heading(Document *document, const char *key, const char *text)
{
    add_part(document, PART_HEADING, key, text)->folded = document->folding;
}

void document_fold(Document *document, bool folding)
{
    document->folding = folding;
}

void document_subject(Document *document, const char *key, const char *text)
{
    add_part(document, PART_PARAGRAPH, key, text);
}

void document_paragraph(Document *document, const char *text)
{
    add_part(document, PART_PARAGRAPH, NULL, text);
}

void document_diagram(Document *document, const char *lines)
{
    add_part(document, PART_DIAGRAM, NULL, lines);
}

void document_item(Document *document, const char *text)
{
    add_part(document, PART_ITEM, NULL, text);
}

DocumentPart *document_tagged_item(Document *document, const char *key, const char *tag,
                                   const char *text)
{
    DocumentPart *part = add_part(document, PART_ITEM, key, text);

    part->tag = g_strdup(tag);
    return part;
}

Chart *document_chart(Document *document, const char *key, const ChartSpec *spec)
{
    DocumentPart *part = add_part(document, PART_CHART, key, NULL);

    part->chart = chart_new(spec);
    return part->chart;
}

static gboolean is_heading(gconstpointer data, gconstpointer key)
{
    const DocumentPart *part = data;

    return part->kind == PART_HEADING && g_str_equal(part->key, key);
}

static bool comes_before_charts(const DocumentPart *part)
{
    return part->kind == PART_ITEM || part->kind == PART_CHART;
}

Chart *document_chart_under(Document *document, const char *heading, const char *key,
                            const ChartSpec *spec)
{
    GPtrArray *parts = document->parts;
    Chart *chart = document_chart(document, key, spec);
    guint place;

    if (g_ptr_array_find_with_equal_func(parts, heading, is_heading, &place)) {
        DocumentPart *part = g_ptr_array_steal_index(parts, parts->len - 1);

        do {
            place++;
        } while (place < parts->len && comes_before_charts(parts->pdata[place]));
        g_ptr_array_insert(parts, (int)place, part);
    }
    return chart;
}

void document_picture(Document *document, const char *key, const char *svg, const char *caption)
{
    add_part(document, PART_PICTURE, key, caption)->exhibit = g_strdup(svg);
}

Grid *document_grid(Document *document, const char *key, int key_columns)
{
    Grid *grid = &add_part(document, PART_GRID, key, NULL)->grid;

    grid->columns = g_ptr_array_new_with_free_func(column_free);
    grid->key_columns = key_columns;
    return grid;
}

void grid_row(Grid *grid)
{
    grid->rows++;
}

static GridColumn *find_column(Grid *grid, const char *key, const char *label)
{
    for (guint i = 0; i < grid->columns->len; i++) {
        GridColumn *column = grid->columns->pdata[i];

        if (g_str_equal(column->key, key)) {
            return column;
        }
    }

    GridColumn *column = g_new(GridColumn, 1);
    *column = (GridColumn){g_strdup(key), g_strdup(label), g_array_new(FALSE, FALSE, sizeof(Cell))};
    g_array_set_clear_func(column->cells, cell_clear);
    g_ptr_array_add(grid->columns, column);
    return column;
}

Cell *grid_cell(Grid *grid, const char *key, const char *label)
{
    GArray *cells = find_column(grid, key, label)->cells;

    while ((int)cells->len < grid->rows) {
        g_array_append_vals(cells, &empty_cell, 1);
    }
    return &g_array_index(cells, Cell, grid->rows - 1);
}

void cell_set_text(Cell *cell, const char *text)
{
    g_free(cell->text);
    cell->text = g_strdup(text);
}

void cell_set_term(Cell *cell, const char *key, const char *text)
{
    cell_set_text(cell, text);
    g_free(cell->key);
    cell->key = g_strdup(key);
}

void cell_set_number(Cell *cell, double value, NumberStyle style)
{
    if (isfinite(value)) {
        cell_set_text(cell, number_text(value, style).text);
        cell->value = value;
    }
}

void cell_set_estimate(Cell *cell, double value, double low, double high, NumberStyle style)
{
    cell_set_number(cell, value, style);
    if (isfinite(value) && isfinite(low) && isfinite(high)) {
        g_autofree char *text = g_strdup_printf(
            "%s [%s, %s]", cell->text, number_text(low, style).text, number_text(high, style).text);

        cell_set_text(cell, text);
        cell->low = low;
        cell->high = high;
        cell->has_aside = true;
    }
}

void cell_add_remark(Cell *cell, const char *remark)
{
    if (!isnan(cell->value)) {
        g_autofree char *text = g_strdup_printf("%s (%s)", cell->text, remark);

        cell_set_text(cell, text);
        cell->has_aside = true;
    }
}

const Cell *column_cell(const GridColumn *column, int row)
{
    return row < (int)column->cells->len ? &g_array_index(column->cells, Cell, row) : &empty_cell;
}

bool column_is_numeric(const GridColumn *column)
{
    for (int row = 0; row < (int)column->cells->len; row++) {
        if (!isnan(column_cell(column, row)->value)) {
            return true;
        }
    }
    return false;
}

bool grid_row_continues(const Grid *grid, int row)
{
    const GridColumn *first = grid->columns->pdata[0];

    return grid->key_columns > 1 && row > 0 &&
           g_strcmp0(column_cell(first, row)->text, column_cell(first, row - 1)->text) == 0;
}

GStrv cell_pieces(const Cell *cell)
{
    g_autofree char *text = terminal_line(cell->text);

    for (char *at = text; cell->has_aside && *at != '\0'; at++) {
        if (at[0] == ' ' && (at[1] == '[' || at[1] == '(')) {
            *at = '\n';
        }
    }
    return *text != '\0' ? g_strsplit(text, "\n", -1) : g_strdupv((char *[]){text, NULL});
}

static bool column_is_filled(const GridColumn *column)
{
    for (int row = 0; row < (int)column->cells->len; row++) {
        if (column_cell(column, row)->text != NULL) {
            return true;
        }
    }
    return false;
}

GPtrArray *grid_filled_columns(const Grid *grid)
{
    GPtrArray *filled = g_ptr_array_new();

    for (int i = 0; i < (int)grid->columns->len; i++) {
        if (i < grid->key_columns || column_is_filled(grid->columns->pdata[i])) {
            g_ptr_array_add(filled, grid->columns->pdata[i]);
        }
    }
    return filled;
}

static bool grid_is_filled(const Grid *grid)
{
    g_autoptr(GPtrArray) columns = grid_filled_columns(grid);

    return (int)columns->len > grid->key_columns;
}

static bool part_is_filled(const DocumentPart *part, bool with_charts)
{
    if (part->kind == PART_DIAGRAM) {
        return !with_charts;
    }
    if (part->kind == PART_CHART || part->kind == PART_PICTURE) {
        return with_charts && (part->kind == PART_PICTURE || part->chart->data->len > 0);
    }
    return part->kind != PART_GRID || grid_is_filled(&part->grid);
}

static GPtrArray *list_filled_parts(const Document *document, bool with_charts)
{
    GPtrArray *filled = g_ptr_array_new();
    DocumentPart *heading = NULL;

    for (guint i = 0; i < document->parts->len; i++) {
        DocumentPart *part = document->parts->pdata[i];

        if (part->kind == PART_HEADING) {
            heading = part;
        } else if (part_is_filled(part, with_charts)) {
            if (heading != NULL) {
                g_ptr_array_add(filled, g_steal_pointer(&heading));
            }
            g_ptr_array_add(filled, part);
        }
    }
    return filled;
}

GPtrArray *document_filled_parts(const Document *document)
{
    return list_filled_parts(document, false);
}

GPtrArray *document_illustrated_parts(const Document *document)
{
    return list_filled_parts(document, true);
}

#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "draw/writers.h"

/* A spreadsheet takes text for a formula by its first mark, also a full-width one, and shows it as
 * text after an apostrophe. */
static bool looks_like_formula(const char *text)
{
    g_autofree char *narrow = g_strchug(g_utf8_normalize(text, -1, G_NORMALIZE_NFKC));

    return *narrow != '\0' && strchr("=+-@", *narrow) != NULL;
}

static bool is_plain(const char *text)
{
    const char *end = text;

    while (g_ascii_isalnum(*end) || (end > text && *end != '\0' && strchr(" _/", *end) != NULL)) {
        end++;
    }
    return *end == '\0';
}

static void write_text(GString *out, const char *text)
{
    if (text != NULL && is_plain(text)) {
        g_string_append(out, text);
        return;
    }

    g_autofree char *line = terminal_line(text);
    g_autoptr(GString) field = g_string_new(line);
    const char *quote = strpbrk(line, "\",;") != NULL ? "\"" : "";

    g_string_replace(field, "\"", "\"\"", 0);
    g_string_append_printf(out, "%s%s%s%s", quote, looks_like_formula(line) ? "'" : "", field->str,
                           quote);
}

static void write_number(GString *out, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    if (!isnan(value)) {
        g_string_append(out, g_ascii_formatd(text, sizeof text, "%.15g", value));
    }
}

static const char *data_text(const Cell *cell)
{
    return cell->key != NULL ? cell->key : cell->text;
}

static void write_record(GString *out, const char *table, const char *row, const char *column,
                         const Cell *cell)
{
    const char *const names[] = {table, row, column};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_text(out, names[i]);
        g_string_append_c(out, ',');
    }
    if (isnan(cell->value)) {
        write_text(out, data_text(cell));
    }
    write_number(out, cell->value);
    g_string_append_c(out, ',');
    write_number(out, cell->low);
    g_string_append_c(out, ',');
    write_number(out, cell->high);
    g_string_append_c(out, '\n');
}

static void write_grid(GString *out, const char *key, const Grid *grid)
{
    for (int row = 0; row < grid->rows; row++) {
        g_autoptr(GString) name = g_string_new(NULL);

        for (int i = 0; i < (int)grid->columns->len; i++) {
            const GridColumn *column = grid->columns->pdata[i];
            const Cell *cell = column_cell(column, row);

            if (cell->text != NULL && i < grid->key_columns) {
                g_string_append_printf(name, "%s%s", i > 0 ? " / " : "", data_text(cell));
            } else if (cell->text != NULL) {
                write_record(out, key, name->str, column->key, cell);
            }
        }
    }
}

static void write_sentence(GString *out, const char *section, const char *row, char *text)
{
    write_record(out, section, row, "text", &(Cell){text, NULL, NAN, NAN, NAN, false});
}

static char *write_parts(GString *out, const Document *document)
{
    const char *section = "summary";
    int sentences = 0;

    for (guint i = 0; i < document->parts->len; i++) {
        const DocumentPart *part = document->parts->pdata[i];

        if (part->kind == PART_HEADING) {
            section = part->key;
            sentences = 0;
        } else if (part->kind == PART_GRID) {
            write_grid(out, part->key, &part->grid);
        } else if (part->kind == PART_PARAGRAPH || part->kind == PART_ITEM) {
            write_sentence(out, section, number_count(++sentences).text, part->text);
        }
    }
    return g_string_free(out, FALSE);
}

char *document_to_csv(const Document *document)
{
    GString *out = g_string_new("table,row,column,value,low,high\n");

    write_sentence(out, "summary", "title", document->title);
    return write_parts(out, document);
}

char *document_to_csv_records(const Document *document)
{
    return write_parts(g_string_new(NULL), document);
}

#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "draw/writers.h"

/* Whether the character at `at` could begin markup, a link, a mention or a list. */
static bool needs_escape(const char *line, const char *at)
{
    size_t place = at - line;

    switch (*at) {
    case '_':
        return place == 0 || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
    case ':':
        return g_ascii_isalpha(at[1]) || at[1] == '/';
    case '-':
    case '+':
    case '=':
        return place == 0 && !g_ascii_isdigit(at[1]);
    case '.':
    case ')':
        return (place > 0 && place == strspn(line, "0123456789") && !g_ascii_isdigit(at[1])) ||
               (place >= 3 && g_ascii_strncasecmp(at - 3, "www.", 4) == 0);
    default:
        return strchr("\\`*[]|~#$@", *at) != NULL;
    }
}

static void write_escaped(GString *out, const char *text)
{
    g_autofree char *line = g_strstrip(terminal_line(text));

    for (const char *at = line; *at != '\0'; at++) {
        const char *entity = *at == '<'   ? "&lt;"
                             : *at == '>' ? "&gt;"
                             : *at == '&' ? "&amp;"
                                          : NULL;

        if (entity != NULL) {
            g_string_append(out, entity);
        } else {
            g_string_append_printf(out, "%s%c", needs_escape(line, at) ? "\\" : "", *at);
        }
    }
}

static void write_cell(GString *out, const Cell *cell)
{
    g_string_append(out, "| ");
    if (isnan(cell->low)) {
        write_escaped(out, cell->text);
    } else {
        g_string_append(out, cell->text);
    }
    g_string_append_c(out, ' ');
}

static void write_grid(GString *out, const Grid *grid)
{
    g_autoptr(GPtrArray) columns = grid_filled_columns(grid);

    for (guint i = 0; i < columns->len; i++) {
        const GridColumn *column = columns->pdata[i];

        write_cell(out, &(Cell){.text = column->label, .low = NAN});
    }
    g_string_append(out, "|\n");
    for (guint i = 0; i < columns->len; i++) {
        g_string_append(out, column_is_numeric(columns->pdata[i]) ? "|---:" : "|---");
    }
    g_string_append(out, "|\n");
    for (int row = 0; row < grid->rows; row++) {
        for (guint i = 0; i < columns->len; i++) {
            write_cell(out, column_cell(columns->pdata[i], row));
        }
        g_string_append(out, "|\n");
    }
}

static void write_line(GString *out, const char *marker, const char *text)
{
    g_string_append(out, marker);
    write_escaped(out, text);
    g_string_append_c(out, '\n');
}

char *document_to_markdown(const Document *document)
{
    static const char *const markers[] = {
        [PART_HEADING] = "## ", [PART_PARAGRAPH] = "", [PART_ITEM] = "- "};
    g_autoptr(GPtrArray) parts = document_filled_parts(document);
    GString *out = g_string_new(NULL);
    PartKind before = PART_HEADING;

    write_line(out, "# ", document->title);
    for (guint i = 0; i < parts->len; i++) {
        const DocumentPart *part = parts->pdata[i];

        g_string_append(out, part->kind == PART_ITEM && before == PART_ITEM ? "" : "\n");
        if (part->kind == PART_GRID) {
            write_grid(out, &part->grid);
        } else if (part->kind == PART_DIAGRAM) {
            g_string_append_printf(out, "```\n%s\n```\n", part->text);
        } else {
            write_line(out, markers[part->kind], part->text);
        }
        before = part->kind;
    }
    return g_string_free(out, FALSE);
}

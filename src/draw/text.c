#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "draw/writers.h"

enum { PAGE_WIDTH = 100, GUTTER = 2, NARROWEST_WRAPPED = 16, WIDEST_KEY = 40 };

/* Japanese breaks between any two characters, except before closing marks and after opening ones.
 */
static bool may_break_between(gunichar before, gunichar after)
{
    GUnicodeBreakType next = g_unichar_break_type(after);

    if (before == ' ') {
        return true;
    }
    return g_unichar_iswide(after) && next != G_UNICODE_BREAK_CLOSE_PUNCTUATION &&
           next != G_UNICODE_BREAK_NON_STARTER &&
           next != G_UNICODE_BREAK_CONDITIONAL_JAPANESE_STARTER && g_unichar_iswide(before) &&
           g_unichar_break_type(before) != G_UNICODE_BREAK_OPEN_PUNCTUATION;
}

/* Where the first line of `text` ends. A word longer than the line is cut. */
static const char *line_end(const char *text, int width)
{
    const char *last_break = NULL;
    gunichar before = 0;
    const char *at = text;

    for (; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        char bytes[8] = {0};

        if (at > text && (character == ' ' || may_break_between(before, character))) {
            last_break = at;
        }
        g_unichar_to_utf8(character, bytes);
        width -= terminal_width(bytes);
        if (width < 0 && at > text) {
            return last_break != NULL ? last_break : at;
        }
        before = character;
    }
    return at;
}

GPtrArray *writer_wrap(const char *text, int width)
{
    g_autofree char *line = terminal_line(text);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    for (const char *at = line; *at != '\0';) {
        const char *end = line_end(at, width);

        g_ptr_array_add(lines, g_strndup(at, end - at));
        at = end + strspn(end, " ");
    }
    return lines;
}

static void end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ') {
        g_string_truncate(out, out->len - 1);
    }
    g_string_append_c(out, '\n');
}

static void write_wrapped(GString *out, const char *bullet, const char *text)
{
    int indent = (int)strlen(bullet);
    g_autoptr(GPtrArray) lines = writer_wrap(text, PAGE_WIDTH - indent);

    for (guint i = 0; i < lines->len; i++) {
        g_string_append_printf(out, "%*s%s", indent, i == 0 ? bullet : "", (char *)lines->pdata[i]);
        end_line(out);
    }
}

static int text_width(const char *text)
{
    g_autofree char *line = terminal_line(text);

    return terminal_width(line);
}

static void repeat(GString *out, char character, int count)
{
    for (int i = 0; i < count; i++) {
        g_string_append_c(out, character);
    }
}

static void write_heading(GString *out, const char *text, char underline)
{
    write_wrapped(out, "", text);
    repeat(out, underline, MIN(text_width(text), PAGE_WIDTH));
    end_line(out);
}

/* A column as it stands on the page. */
typedef struct {
    const GridColumn *column;
    int width;
    int interval_width; /* of the widest " [low, high]", so that the values before them line up */
    bool to_right;
    const Grid *groups; /* in the first column only */
} PageColumn;

static int interval_width(const Cell *cell)
{
    return cell->has_aside ? terminal_width(strchr(cell->text, ' ')) : 0;
}

static PageColumn measure(const GridColumn *column, int rows, int widest)
{
    PageColumn placed = {.column = column, .to_right = column_is_numeric(column)};

    for (int row = 0; row < rows; row++) {
        const Cell *cell = column_cell(column, row);

        placed.width = MAX(placed.width, text_width(cell->text) - interval_width(cell));
        placed.interval_width = MAX(placed.interval_width, interval_width(cell));
    }
    placed.width =
        MIN(MAX(placed.width + placed.interval_width, text_width(column->label)), widest);
    return placed;
}

enum { LABEL_ROW = -1 };

/* Where several columns name a row, the first is written once for each run of rows. */
static const char *placed_text(const PageColumn *placed, int row)
{
    if (row == LABEL_ROW) {
        return placed->column->label;
    }

    bool repeated = placed->groups != NULL && grid_row_continues(placed->groups, row);
    return repeated ? NULL : column_cell(placed->column, row)->text;
}

static void write_row(GString *out, const GArray *layout, int row)
{
    for (guint line = 0, height = 1; line < height; line++) {
        for (guint i = 0; i < layout->len; i++) {
            const PageColumn *placed = &g_array_index(layout, PageColumn, i);
            const Cell *cell = row == LABEL_ROW ? NULL : column_cell(placed->column, row);
            g_autoptr(GPtrArray) lines = writer_wrap(placed_text(placed, row), placed->width);
            const char *text = line < lines->len ? lines->pdata[line] : "";
            int spare = placed->width - terminal_width(text);
            int after = cell != NULL ? placed->interval_width - interval_width(cell) : 0;

            after = placed->to_right ? MIN(after, spare) : spare;
            repeat(out, ' ', spare - after);
            g_string_append(out, text);
            repeat(out, ' ', after + GUTTER);
            height = MAX(height, lines->len);
        }
        end_line(out);
    }
}

/* The columns that name a row share their room, and one may use what the others leave. */
static PageColumn measure_key(const Grid *grid, const GPtrArray *columns, int index, int taken)
{
    int room = PAGE_WIDTH - WIDEST_KEY - taken;

    for (int later = index + 1; later < grid->key_columns; later++) {
        room -= measure(columns->pdata[later], grid->rows,
                        (PAGE_WIDTH - WIDEST_KEY) / grid->key_columns)
                    .width;
    }
    return measure(columns->pdata[index], grid->rows, MIN(WIDEST_KEY, room));
}

static void write_grid(GString *out, const Grid *grid)
{
    g_autoptr(GPtrArray) columns = grid_filled_columns(grid);
    g_autoptr(GArray) layout = g_array_new(FALSE, FALSE, sizeof(PageColumn));
    int room = PAGE_WIDTH;
    guint next = 0;

    for (int taken = 0; (int)next < grid->key_columns; next++) {
        PageColumn placed = measure_key(grid, columns, (int)next, taken);

        placed.groups = layout->len == 0 ? grid : NULL;
        g_array_append_val(layout, placed);
        room -= placed.width + GUTTER;
        taken += placed.width;
    }
    while (next < columns->len) {
        g_array_set_size(layout, grid->key_columns);
        for (int left = room; next < columns->len; next++) {
            PageColumn placed = measure(columns->pdata[next], grid->rows, room);

            if (placed.width > left && (placed.to_right || left < NARROWEST_WRAPPED)) {
                break;
            }
            placed.width = MIN(placed.width, left);
            g_array_append_val(layout, placed);
            left -= placed.width + GUTTER;
        }
        for (int row = LABEL_ROW; row < grid->rows; row++) {
            write_row(out, layout, row);
        }
        repeat(out, '\n', next < columns->len);
    }
}

char *document_to_text(const Document *document)
{
    g_autoptr(GPtrArray) parts = document_filled_parts(document);
    GString *out = g_string_new(NULL);
    PartKind before = PART_HEADING;

    write_heading(out, document->title, '=');
    for (guint i = 0; i < parts->len; i++) {
        const DocumentPart *part = parts->pdata[i];
        bool in_list = part->kind == PART_ITEM && before == PART_ITEM;

        repeat(out, '\n', part->kind == PART_HEADING || (before != PART_HEADING && !in_list));
        if (part->kind == PART_HEADING) {
            write_heading(out, part->text, '-');
        } else if (part->kind == PART_GRID) {
            write_grid(out, &part->grid);
        } else if (part->kind == PART_DIAGRAM) {
            g_string_append_printf(out, "%s\n", part->text);
        } else {
            write_wrapped(out, part->kind == PART_ITEM ? "* " : "", part->text);
        }
        before = part->kind;
    }
    return g_string_free(out, FALSE);
}

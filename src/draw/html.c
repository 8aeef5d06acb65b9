#include <math.h>
#include <string.h>

#include "base/assets.h"
#include "draw/plot.h"
#include "draw/svg.h"
#include "draw/writers.h"

/* A chart is drawn for two widths, as scaling one down would leave its words too small to read. */
enum { WIDE_CHART = 800, NARROW_CHART = 340, FEWEST_IN_CONTENTS = 5, LONGEST_UNWRAPPED = 28 };

static void write_cell(GString *out, const Cell *cell, const char *element, bool numeric)
{
    g_auto(GStrv) pieces = cell_pieces(cell);

    markup_append(out, "<%s", element);
    g_string_append(out, numeric                                            ? " class='number'>"
                         : g_utf8_strlen(pieces[0], -1) > LONGEST_UNWRAPPED ? " class='prose'>"
                                                                            : ">");
    markup_escape(out, pieces[0]);
    for (char **aside = pieces + 1; *aside != NULL; aside++) {
        markup_append(out, " <small>%s</small>", *aside);
    }
    markup_append(out, "</%s>", element);
}

static void write_row(GString *out, const Grid *grid, const GPtrArray *columns, const bool *numeric,
                      int row)
{
    bool continues = grid_row_continues(grid, row);

    g_string_append(out, continues ? "<tr class='continued'>" : "<tr>");
    for (int i = 0; i < (int)columns->len; i++) {
        const GridColumn *column = columns->pdata[i];

        write_cell(out, i == 0 && continues ? &(Cell){.low = NAN} : column_cell(column, row),
                   i < grid->key_columns ? "th" : "td", numeric[i]);
    }
    g_string_append(out, "</tr>\n");
}

static void write_grid(GString *out, const Grid *grid)
{
    g_autoptr(GPtrArray) columns = grid_filled_columns(grid);
    g_autofree bool *numeric = g_new0(bool, columns->len);

    g_string_append(out, "<div class='grid' tabindex='0'><table><thead><tr>");
    for (guint i = 0; i < columns->len; i++) {
        const GridColumn *column = columns->pdata[i];

        numeric[i] = column_is_numeric(column);
        write_cell(out, &(Cell){.text = column->label, .low = NAN}, "th", numeric[i]);
    }
    g_string_append(out, "</tr></thead><tbody>\n");
    for (int row = 0; row < grid->rows; row++) {
        write_row(out, grid, columns, numeric, row);
    }
    g_string_append(out, "</tbody></table></div>\n");
}

static void write_drawing(GString *out, const Chart *chart, double width, const char *class)
{
    g_autoptr(GString) drawing = g_string_new(NULL);
    double height = plot_chart(chart, width, drawing);

    markup_append(out, "<div class='%s'>", class);
    svg_open(out, width, height, chart->spec.title);
    g_string_append(out, drawing->str);
    svg_close(out);
    g_string_append(out, "</div>");
}

static void write_chart(GString *out, const DocumentPart *part)
{
    const ChartSpec *spec = &part->chart->spec;

    markup_append(out, "<figure data-chart='%s'><h3>%s</h3>", part->key, spec->title);
    write_drawing(out, part->chart, WIDE_CHART, "wide");
    write_drawing(out, part->chart, NARROW_CHART, "narrow");
    if (spec->note != NULL) {
        markup_append(out, "<figcaption>%s</figcaption>", spec->note);
    }
    g_string_append(out, "</figure>\n");
}

/* Each picture gets ids of its own. Otherwise all would use the gradients of the page's first one,
 * which a browser does not paint while that is folded away. */
static void write_picture(GString *out, const DocumentPart *part, guint number)
{
    g_autoptr(GRegex) ids = g_regex_new(" id='|href='#|='url\\(#", 0, 0, NULL);
    g_autofree char *prefixed = g_strdup_printf("\\0picture%u-", number);
    g_autofree char *svg = g_regex_replace(ids, part->exhibit, -1, 0, prefixed, 0, NULL);

    g_string_append_printf(out, "<figure class='picture'>%s", svg);
    markup_append(out, "<figcaption>%s</figcaption></figure>\n", part->text);
}

static void write_item(GString *out, const DocumentPart *part)
{
    if (part->tag == NULL) {
        markup_append(out, "<li>%s</li>\n", part->text);
        return;
    }
    markup_append(out, "<li data-tag='%s'><b>%s</b> <p>%s</p>", part->key, part->tag, part->text);
    g_string_append(out, part->exhibit != NULL ? part->exhibit : "");
    g_string_append(out, "</li>\n");
}

static void write_contents(GString *out, const GPtrArray *parts)
{
    g_autoptr(GString) links = g_string_new(NULL);
    int count = 0;

    for (guint i = 0; i < parts->len; i++) {
        const DocumentPart *part = parts->pdata[i];

        if (part->kind == PART_HEADING) {
            markup_append(links, "<a href='#section-%s'>%s</a>\n", part->key, part->text);
            count++;
        }
    }
    if (count >= FEWEST_IN_CONTENTS) {
        g_string_append_printf(out, "<nav>%s</nav>\n", links->str);
    }
}

static bool is_item(const GPtrArray *parts, guint index)
{
    return index < parts->len && ((const DocumentPart *)parts->pdata[index])->kind == PART_ITEM;
}

static const char fold_end[] = "</div></details>\n";

/* A browser opens a fold for a link to its contents, but not for one to its summary. */
static void write_heading(GString *out, const DocumentPart *part)
{
    if (part->folded) {
        markup_append(out,
                      "<details class='fold'><summary><h2>%s</h2></summary>"
                      "<div class='report-section' id='section-%s'>\n",
                      part->text, part->key);
    } else {
        markup_append(out, "<h2 id='section-%s'>%s</h2>\n", part->key, part->text);
    }
}

char *document_to_html_fragment(const Document *document)
{
    g_autoptr(GPtrArray) parts = document_illustrated_parts(document);
    GString *out = g_string_new("<article class='report'>\n");
    bool in_fold = false;

    write_contents(out, parts);
    markup_append(out, "<h1>%s</h1>\n", document->title);
    for (guint i = 0; i < parts->len; i++) {
        const DocumentPart *part = parts->pdata[i];

        if (part->kind == PART_HEADING) {
            g_string_append(out, in_fold ? fold_end : "");
            write_heading(out, part);
            in_fold = part->folded;
        } else if (part->kind == PART_GRID) {
            write_grid(out, &part->grid);
        } else if (part->kind == PART_CHART) {
            write_chart(out, part);
        } else if (part->kind == PART_PICTURE) {
            write_picture(out, part, i);
        } else if (part->kind == PART_ITEM) {
            g_string_append(out, i > 0 && is_item(parts, i - 1) ? "" : "<ul>\n");
            write_item(out, part);
            g_string_append(out, is_item(parts, i + 1) ? "" : "</ul>\n");
        } else {
            g_string_append(out, part->key != NULL ? "<p class='subject'>" : "<p>");
            markup_append(out, "%s</p>\n", part->text);
        }
    }
    g_string_append(out, in_fold ? fold_end : "");
    g_string_append(out, "</article>\n");
    return g_string_free(out, FALSE);
}

char *document_to_html(const Document *document, Language language)
{
    g_autofree char *article = document_to_html_fragment(document);
    g_autofree char *icon = g_uri_escape_string(asset_get("web/icon.svg", NULL), NULL, FALSE);
    GString *out = g_string_new(NULL);

    markup_append(out,
                  "<!doctype html>\n<html lang='%s' class='sole-report'><meta charset='utf-8'>\n"
                  "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                  "<title>%s</title>\n<link rel='icon' href='data:image/svg+xml,%s'>\n",
                  language_codes[language], document->title, icon);
    g_string_append_printf(out, "<style>\n%s</style>\n<body>\n%s%s</body></html>\n",
                           asset_get("web/report.css", NULL), article,
                           document->exhibits_need != NULL ? document->exhibits_need : "");
    return g_string_free(out, FALSE);
}

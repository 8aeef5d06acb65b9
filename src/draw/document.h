/* A document of headings, sentences, tables and charts, which writers turn into text, Markdown, CSV
 * or HTML. Every string is plain text, copied in; escaping is the writers' job. */
#pragma once

#include <glib.h>

#include "draw/chart.h"

typedef struct {
    char *text;       /* as people read it; NULL in an empty cell */
    char *key;        /* what a translated text is called in data; may be NULL */
    double value;     /* NAN unless the cell is a number */
    double low, high; /* NAN unless the number has an interval */
    bool has_aside;   /* an interval or a remark follows the number */
} Cell;

typedef struct {
    char *key; /* its name in data, the same in every language */
    char *label;
    GArray *cells; /* Cell, by row; rows past its end are empty */
} GridColumn;

/* A table. Its first `key_columns` name the row; a column of empty cells is not written. */
typedef struct {
    GPtrArray *columns; /* GridColumn, in the order first used */
    int key_columns;
    int rows;
} Grid;

typedef enum {
    PART_HEADING,
    PART_PARAGRAPH,
    PART_ITEM,
    PART_DIAGRAM,
    PART_GRID,
    PART_CHART,
    PART_PICTURE
} PartKind;

typedef struct {
    PartKind kind;
    char *key;   /* of a heading, subject, grid, chart or tag: its name in data */
    bool folded; /* HTML shows this heading's section only when the reader opens it */
    char *text;
    char *tag; /* of an item: a word or two that HTML sets before it */

    /* Markup, written as it stands: what HTML shows under a tagged item, or a picture's SVG. */
    char *exhibit;
    Grid grid;
    Chart *chart;
} DocumentPart;

typedef struct {
    char *title;
    GPtrArray *parts;    /* DocumentPart */
    char *exhibits_need; /* markup that a page holds once for all of them; may be NULL */
    bool folding;        /* see document_fold() */
} Document;

Document *document_new(const char *title);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* A heading with nothing under it is not written, and neither is a grid without values. */
void document_heading(Document *document, const char *key, const char *text);
void document_paragraph(Document *document, const char *text);
void document_item(Document *document, const char *text);

/* Lines of the program's own making that keep their layout. Only text and Markdown show them. */
void document_diagram(Document *document, const char *lines);

/* A paragraph that says what the pictures and tables after it are about, up to the next subject or
 * heading. As figures they carry its text, and their names begin with its key. */
void document_subject(Document *document, const char *key, const char *text);

/* Says whether the sections that begin from now on are detail, which HTML folds away. */
void document_fold(Document *document, bool folding);

/* Borrowed, so that the caller can give it an exhibit. The text must make sense without the tag. */
DocumentPart *document_tagged_item(Document *document, const char *key, const char *tag,
                                   const char *text);

/* Borrowed. Only HTML and figures show charts, and none shows one without data. */
Chart *document_chart(Document *document, const char *key, const ChartSpec *spec);

/* The same, but placed under an earlier heading, before its first paragraph or table. */
Chart *document_chart_under(Document *document, const char *heading, const char *key,
                            const ChartSpec *spec);

/* A whole SVG file of the program's own drawing, which is shown where charts are. */
void document_picture(Document *document, const char *key, const char *svg, const char *caption);

/* Borrowed. Fill it row by row: grid_row(), then a cell for each column that has one. */
Grid *document_grid(Document *document, const char *key, int key_columns);
void grid_row(Grid *grid);

/* The current row's cell in the column `key`, which is added if new. Valid until the next call. */
Cell *grid_cell(Grid *grid, const char *key, const char *label);

/* A NULL text or a number that is not finite leaves the cell empty. */
void cell_set_text(Cell *cell, const char *text);
void cell_set_term(Cell *cell, const char *key, const char *text);
void cell_set_number(Cell *cell, double value, NumberStyle style);
void cell_set_estimate(Cell *cell, double value, double low, double high, NumberStyle style);

/* Adds a few words in parentheses after a number, such as the counts behind a rate. */
void cell_add_remark(Cell *cell, const char *remark);

/* For writers. All are borrowed, but the caller owns the arrays. */
GPtrArray *document_filled_parts(const Document *document);
GPtrArray *
document_illustrated_parts(const Document *document); /* the same with charts and pictures */
GPtrArray *grid_filled_columns(const Grid *grid);
const Cell *column_cell(const GridColumn *column, int row);
bool column_is_numeric(const GridColumn *column);

/* Where several columns name a row: whether the first says the same as in the row before. */
bool grid_row_continues(const Grid *grid, int row);

/* The cell's number or words, and then its interval and its remark if it has them; each is safe for
 * a terminal. The caller owns the result. */
GStrv cell_pieces(const Cell *cell);

/* What the sections of a report share: its words, and tables drawn from lists of JSON objects. */
#pragma once

#include "base/template.h"
#include "draw/document.h"
#include "games/scoreboard.h"

typedef struct {
    Document *document;
    const Game *game;
    Language language;
} Page;

/* Static text from report.ini. */
const char *words(Language language, const char *group, const char *key);

/* A sentence with its placeholders filled from name, value, ... The caller owns the result. */
#define phrase(language, key, ...)                                                                 \
    template_fill(words(language, "sentences", key), __VA_ARGS__, NULL)

/* Such as "1 game" or "2,000 games", for the key "games". The caller owns the result. */
char *phrase_count(Language language, const char *key, double count);

/* Appends a sentence, which it frees, after whatever parts sentences in the language. */
void phrase_append(GString *text, Language language, char *sentence);

/* Static text from the game's scoreboard. */
const char *page_label(const Page *page, const char *group, const char *key);

void page_heading(const Page *page, const char *key);
void page_note(const Page *page, const char *key);

/* These free the text. */
void page_paragraph(const Page *page, char *text);
void page_item(const Page *page, char *text);

/* A position in words, from position_lines(), and what the marks in such lines mean. */
void page_position(const Page *page, const json_t *lines);
void page_position_legend(const Page *page);

/* One member of each row. A number is shown with the row's `intervals` of the same key, if asked,
 * and a rate with its `counts`. */
typedef struct {
    const char *key;
    NumberStyle style;
    const char *label; /* NULL for the one in report.ini */
    bool interval;
    bool quiet;        /* left out if it is zero in every row */
    bool is_rank;      /* shown as by cell_set_rank() */
    const char *terms; /* the group in report.ini that translates its texts */
    const char *shown; /* or the member of each row that does */
} Column;

/* `columns` ends with a NULL key. Rows that have nothing but their `key_columns` are left out. */
void page_table(const Page *page, const char *key, const json_t *rows, int key_columns,
                const Column *columns);

/* Such as "(188 of 669)" after a rate. */
void cell_add_counts(Cell *cell, double count, double of, Language language);

/* The row's `rank`, and its `rank_interval` if that holds other ranks too. */
void cell_set_rank(Cell *cell, const json_t *row);

Column page_metric_column(const Page *page, const Metric *metric);

/* An interval is a list of its two ends, or null if one is not finite. */
json_t *json_from_interval(Interval interval);
Interval interval_at(const json_t *object, const char *key);

/* The index of the first row with this `name`, or -1. */
int find_named(const json_t *rows, const char *name);

bool any_nonzero(const json_t *rows, const char *key);

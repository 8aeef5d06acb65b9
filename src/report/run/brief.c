/* A run's report on one screen. */
#include "base/terminal.h"
#include "report/common/comparisons.h"
#include "report/common/ranking.h"
#include "report/run/review.h"
#include "report/run/sections.h"

/* A wider name leaves no room for the table's extra columns. More sentences than this never fit. */
enum { WIDEST_SHORT_NAME = 16, MOST_VERDICTS = 12 };

static bool names_are_short(const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (terminal_width(text_at(json_array_get(rows, i), "name")) > WIDEST_SHORT_NAME) {
            return false;
        }
    }
    return true;
}

/* The first so many verdicts, of all or only of neighbours in the ranking. The caller owns them. */
static json_t *pick_verdicts(const json_t *report, size_t most, bool of_neighbours)
{
    json_t *picked = json_array();
    json_t *entry;

    for (size_t i = 0;
         json_array_size(picked) < most &&
         (entry = comparison_leading(json_object_get(report, "comparisons"), i)) != NULL;
         i++) {
        if (!of_neighbours || abs(ranking_place(report, text_at(entry, "a")) -
                                  ranking_place(report, text_at(entry, "b"))) == 1) {
            json_array_append(picked, entry);
        }
    }
    return picked;
}

/* All of them, or else as many as fit of those between neighbours. */
static void draw_verdicts(const Page *page, const json_t *report, const char *closing)
{
    guint parts = page->document->parts->len;

    for (size_t most = MOST_VERDICTS + 1; most > 0; most--) {
        g_autoptr(json_t) picked = pick_verdicts(report, most, most <= MOST_VERDICTS);

        comparisons_draw_verdicts(page, picked);
        if (report_keep_if_short(page->document, parts, closing)) {
            return;
        }
    }
}

static bool draw_if_short(const Page *page, const json_t *report, const char *closing,
                          void (*draw)(const Page *, const json_t *))
{
    guint parts = page->document->parts->len;

    draw(page, report);
    return report_keep_if_short(page->document, parts, closing);
}

void brief_draw(const Page *page, const json_t *report, const char *path)
{
    g_autofree char *closing = ranking_phrase(page->language, "more", "path", path);
    bool played = number_at(report, "games") > 0;

    if (strengths_are_known(report)) {
        strengths_draw_table(page, report, names_are_short(json_object_get(report, "ranking")));
        draw_if_short(page, report, closing, strengths_draw_note);
    }
    if (played) {
        draw_verdicts(page, report, closing);
    }
    draw_if_short(page, report, closing, usage_draw_faults);
    if (played && draw_if_short(page, report, closing, results_draw_main)) {
        draw_if_short(page, report, closing, adjusted_draw);
    }
    document_paragraph(page->document, closing);
}

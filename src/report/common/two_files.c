#include "report/common/two_files.h"

#include <math.h>

#include "base/error.h"
#include "report/common/summary.h"

/* NULL unless it calls a model. A probe's router has a price, but its parts have its calls. */
static const json_t *add_spending(json_t *rows, const json_t *file, const char *name,
                                  const char *label)
{
    const json_t *players = json_object_get(file, "players");
    json_t *player = json_array_get(players, find_named(players, name));
    bool routes = flag_at(player, "router");

    if (json_integer_value(json_object_get(player, "calls")) == 0 && !routes) {
        return NULL;
    }
    if (find_named(rows, label) < 0) {
        json_t *row = json_copy(player);

        json_object_set_new(row, "name", json_string(label));
        if (routes) {
            json_object_del(row, "calls");
            json_object_del(row, "cost_usd");
        }
        json_array_append_new(rows, row);
    }
    return player;
}

void two_files_draw_costs(const Page *page, const json_t *report)
{
    static const char price[] = "usd_per_1000_decisions";
    static const Column columns[] = {
        {.key = "name"},
        {.key = "calls"},
        {"cost_usd", .style.kind = NUMBER_DOLLARS},
        {price, .style.kind = NUMBER_DOLLARS},
        {"mean_seconds", .style.decimals = 2},
        {},
    };
    g_autoptr(json_t) rows = json_array();
    g_autoptr(GString) ratios = g_string_new(NULL);
    size_t i;
    const json_t *entry;

    json_array_foreach (json_object_get(report, "comparisons"), i, entry) {
        const char *a = text_at(entry, "a_label");
        const char *b = text_at(entry, "b_label");
        const json_t *new =
            add_spending(rows, json_object_get(report, "new"), text_at(entry, "a"), a);
        const json_t *old =
            add_spending(rows, json_object_get(report, "old"), text_at(entry, "b"), b);
        double ratio = number_at(new, price) / number_at(old, price);

        if (flag_at(entry, "primary") && isfinite(ratio) && ratio > 0) {
            phrase_append(
                ratios, page->language,
                phrase(page->language, "cost_ratio", "a", a, "b", b, "ratio",
                       number_text(ratio, (NumberStyle){.decimals = ratio < 0.1 ? 3 : 2}).text));
        }
    }
    page_heading(page, "costs");
    page_table(page, "costs", rows, 1, columns);
    if (ratios->len > 0) {
        document_paragraph(page->document, ratios->str);
    }
}

/* The new players with this verdict, or with this flag. The caller owns the array. */
static GPtrArray *list_players_with(const json_t *comparisons, const char *finding)
{
    GPtrArray *names = g_ptr_array_new();
    size_t i;
    const json_t *entry;

    json_array_foreach (comparisons, i, entry) {
        if (flag_at(entry, "primary") &&
            (g_str_equal(text_at(entry, "verdict"), finding) || flag_at(entry, finding)) &&
            !g_ptr_array_find_with_equal_func(names, text_at(entry, "a"), g_str_equal, NULL)) {
            g_ptr_array_add(names, (char *)text_at(entry, "a"));
        }
    }
    return names;
}

static bool has_evidence(const json_t *comparisons)
{
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        const json_t *entry = json_array_get(comparisons, i);

        if (flag_at(entry, "primary") && !isnan(number_at(entry, "difference"))) {
            return true;
        }
    }
    return false;
}

static const char *compare_word(Language language, const char *key)
{
    return messages_text(messages_get("report/common/ranking.ini"), language, "compare", key);
}

/* A new player and the old ones against which it has this verdict, or its name alone if it is set
 * against nobody but its namesake. The caller owns the result. */
static char *name_with_rivals(const json_t *comparisons, const char *new, const char *verdict,
                              Language language)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new_with_free_func(g_free);
    bool meets_others = false;
    size_t i;
    const json_t *entry;

    json_array_foreach (comparisons, i, entry) {
        const char *old = text_at(entry, "b");
        bool is_namesake = g_str_equal(old, new);

        if (flag_at(entry, "primary") && g_str_equal(text_at(entry, "a"), new)) {
            meets_others |= !is_namesake;
            if (g_str_equal(text_at(entry, "verdict"), verdict)) {
                g_ptr_array_add(rivals, is_namesake
                                            ? template_fill(compare_word(language, "namesake"),
                                                            "name", old, NULL)
                                            : g_strdup(old));
            }
        }
    }

    g_autofree char *list = summary_join(rivals, language);
    return meets_others
               ? template_fill(compare_word(language, "against"), "new", new, "old", list, NULL)
               : g_strdup(new);
}

/* A sentence for each verdict that occurs, the bad news first. The caller owns the result. */
static char *summarise(const json_t *comparisons, Language language)
{
    static const char *const verdicts[] = {"worse", "better", "equivalent", "undecided", NULL};
    GString *text = g_string_new(NULL);

    for (const char *const *verdict = verdicts; *verdict != NULL; verdict++) {
        g_autoptr(GPtrArray) players = list_players_with(comparisons, *verdict);
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

        for (guint i = 0; i < players->len; i++) {
            g_ptr_array_add(names,
                            name_with_rivals(comparisons, players->pdata[i], *verdict, language));
        }
        if (names->len > 0) {
            g_autofree char *list = summary_join(names, language);

            phrase_append(text, language,
                          template_fill(compare_word(language, *verdict), "names", list, NULL));
        }
    }

    g_autoptr(GPtrArray) forfeiting = list_players_with(comparisons, "forfeits_more");
    if (forfeiting->len > 0) {
        g_autofree char *list = summary_join(forfeiting, language);

        phrase_append(text, language, phrase(language, "forfeits_more", "names", list));
    }
    return g_string_free(text, FALSE);
}

static void open_with_summary(const Page *page, json_t *report)
{
    GPtrArray *parts = page->document->parts;
    g_autofree char *summary = summarise(json_object_get(report, "comparisons"), page->language);

    json_object_set_new(report, "summary", json_from_text(summary));
    if (*summary != '\0') {
        document_paragraph(page->document, summary);
        g_ptr_array_insert(parts, 0, g_ptr_array_steal_index(parts, parts->len - 1));
    }
}

bool two_files_print(const Page *page, json_t *report, ReportStyle style, GError **error)
{
    const json_t *comparisons = json_object_get(report, "comparisons");

    open_with_summary(page, report);
    if (style.fail_on == FAIL_NEVER) {
        return report_print_parts(page->document, report, style, error);
    }
    if (!has_evidence(comparisons)) {
        return fail_input(error, "nothing can be compared: the files share no finished block of "
                                 "games and no graded answer");
    }

    g_autoptr(GPtrArray) worse = list_players_with(comparisons, "worse");
    g_autoptr(GPtrArray) forfeiting = list_players_with(comparisons, "forfeits_more");
    g_autoptr(GPtrArray) open = list_players_with(comparisons, "undecided");
    bool fails = worse->len > 0 || forfeiting->len > 0 ||
                 (open->len > 0 && style.fail_on == FAIL_ON_NOT_EQUIVALENT);
    g_autofree char *names = summary_join(worse->len > 0        ? worse
                                          : forfeiting->len > 0 ? forfeiting
                                                                : open,
                                          page->language);
    g_autofree char *sentence = phrase(page->language,
                                       worse->len > 0        ? "gate_worse"
                                       : forfeiting->len > 0 ? "gate_forfeits"
                                       : fails               ? "gate_not_shown"
                                       : open->len > 0       ? "gate_undecided"
                                                             : "gate_passed",
                                       "names", names);

    json_object_set_new(report, "gate",
                        json_pack("{ss ss}", "outcome",
                                  fails           ? "failed"
                                  : open->len > 0 ? "undecided"
                                                  : "passed",
                                  "sentence", sentence));
    page_heading(page, "gate");
    document_paragraph(page->document, sentence);
    if (!report_print_parts(page->document, report, style, error)) {
        return false;
    }
    if (!fails && open->len > 0) {
        g_message("%s", sentence);
    }
    return !fails || fail_with(error, MAGURE_ERROR_GATE, "%s", sentence);
}

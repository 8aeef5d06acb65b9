/* The report of `magure compare` for two probes. */
#include <math.h>

#include "probe/compare_probes.h"
#include "report/common/conditions.h"
#include "report/common/settings.h"
#include "report/common/two_files.h"
#include "report/probe/report.h"
#include "report/probe/sections.h"

static double forfeited_share(Answerer who, int position)
{
    int askings = experiment_askings(who.answers->experiment);
    double forfeits = 0;

    for (int i = 0; i < askings; i++) {
        forfeits += answer_of(who.answers, who.player, position * askings + i)->forfeited;
    }
    return forfeits / askings;
}

/* By more than two standard errors. No loss counts what a forfeit costs, so this is told apart. */
static bool forfeits_more(const LossPair *pair)
{
    double excess = 0;
    double variance = 0;

    for (int position = 0; position < pair->positions; position++) {
        double gap = forfeited_share(pair->a, position) - forfeited_share(pair->b, position);

        excess += gap;
        variance += gap * gap;
    }
    return excess > 2 * sqrt(variance);
}

static json_t *write_comparisons(const GArray *pairs, const json_t *report, Language language)
{
    json_t *comparisons = json_array();

    for (guint i = 0; i < pairs->len; i++) {
        const LossPair *pair = &g_array_index(pairs, LossPair, i);
        json_t *row =
            probe_pair_write(pair, json_object_get(report, "new"), json_object_get(report, "old"));
        g_autofree char *a = phrase(language, "label_new", "name", text_at(row, "a"));
        g_autofree char *b = phrase(language, "label_old", "name", text_at(row, "b"));
        json_object_update_new(row,
                               json_pack("{ss ss sb sb}", "a_label", a, "b_label", b, "primary",
                                         true, "forfeits_more", forfeits_more(pair)));
        json_array_append_new(comparisons, row);
    }
    return comparisons;
}

static json_t *write_file(const Store *store, const Answers *answers, GError **error)
{
    g_autoptr(CallTotals) totals = store_read_call_totals(store, error);
    g_autofree char *name = g_path_get_basename(store->path);
    g_autoptr(json_t) file = json_pack("{so si}", "file", json_from_text(name), "position_count",
                                       answers->experiment->games);

    if (totals == NULL) {
        return NULL;
    }
    probe_players_write(answers, totals, file);
    probe_conditions_write(store, totals, file);
    for (int i = 0; i < answers->players; i++) {
        json_object_set_new(json_array_get(json_object_get(file, "players"), i), "router",
                            json_boolean(player_set_has(answers->routers, i)));
    }
    probe_ratings_write(store, answers, file);
    return g_steal_pointer(&file);
}

static void add_rated(json_t *rows, const json_t *file, const char *name, const char *label)
{
    const json_t *players = json_object_get(file, "players");

    if (find_named(rows, label) < 0) {
        json_t *row = json_deep_copy(json_array_get(players, find_named(players, name)));

        json_object_set_new(row, "name", json_string(label));
        json_flatten_mean(row, "rating");
        json_flatten_mean(row, "expected_placement");
        json_array_append_new(rows, row);
    }
}

static void draw_ratings(const Page *page, const json_t *report)
{
    const Column columns[] = {
        {.key = "name"},
        {"rating", .interval = true},
        {"expected_placement", PROBE_FRACTION, .interval = true},
        {.key = "answers"},
        {},
    };
    g_autoptr(json_t) rows = json_array();
    size_t i;
    const json_t *pair;

    json_array_foreach (json_object_get(report, "comparisons"), i, pair) {
        add_rated(rows, json_object_get(report, "new"), text_at(pair, "a"),
                  text_at(pair, "a_label"));
        add_rated(rows, json_object_get(report, "old"), text_at(pair, "b"),
                  text_at(pair, "b_label"));
    }
    if (json_object_get(json_object_get(report, "new"), "rating_set") != NULL) {
        probe_heading(page, "ratings");
        probe_table(page, "ratings", rows, 1, columns);
        probe_cautions_draw(page, rows);
    }
}

static Document *draw_report(const Store *old, const Store *new, const json_t *report,
                             Language language)
{
    g_autofree char *title =
        phrase(language, "compare_title", "game",
               scoreboard_label(new->game->scoreboard, language, "game", "name"), "new",
               text_at(json_object_get(report, "new"), "file"), "old",
               text_at(json_object_get(report, "old"), "file"));
    Page page = {document_new(title), new->game, language};
    g_autoptr(json_t) rows = json_deep_copy(json_object_get(report, "comparisons"));
    size_t i;
    json_t *row;

    json_array_foreach (rows, i, row) {
        g_autofree char *changes = settings_describe_changes(
            store_experiment(old), text_at(row, "b"), store_experiment(new), text_at(row, "a"));

        json_object_set(row, "a", json_object_get(row, "a_label"));
        json_object_set(row, "b", json_object_get(row, "b_label"));
        json_object_set_new(row, "changes", json_from_text(changes));
    }
    probe_pairs_draw(&page, rows, true);
    draw_ratings(&page, report);
    page_heading(&page, "changes");
    json_array_foreach (rows, i, row) {
        const char *changes = text_at(row, "changes");

        page_item(&page, phrase(language, *changes != '\0' ? "changed" : "unchanged", "a",
                                text_at(row, "a"), "b", text_at(row, "b"), "changes", changes));
    }
    two_files_draw_costs(&page, report);
    return page.document;
}

bool probe_report_print_compared(const Store *old, const Store *new, ReportStyle style,
                                 GError **error)
{
    if (!check_both_are_probes(old, new, error)) {
        return false;
    }

    g_autoptr(Answers) before = answers_read(old, error);
    g_autoptr(Answers) after = before != NULL ? answers_read(new, error) : NULL;
    g_autoptr(GArray) pairs = after != NULL ? compare_probes(before, after, error) : NULL;
    if (pairs == NULL) {
        return false;
    }

    g_autoptr(json_t) report =
        json_pack("{ss sb sn}", "game", new->game->name, "probe", true, "comparisons");
    if (json_object_set_new(report, "new", write_file(new, after, error)) != 0 ||
        json_object_set_new(report, "old", write_file(old, before, error)) != 0) {
        return false;
    }
    json_object_set_new(report, "comparisons", write_comparisons(pairs, report, style.language));

    g_autoptr(Document) document = draw_report(old, new, report, style.language);
    return two_files_print(&(Page){document, new->game, style.language}, report, style, error);
}

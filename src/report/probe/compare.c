/* The report of `magure compare` for two probes. */
#include "base/error.h"
#include "report/common/conditions.h"
#include "report/common/settings.h"
#include "report/common/two_files.h"
#include "report/probe/report.h"
#include "report/probe/sections.h"

static int count_shared_positions(const Answers *old, const Answers *new)
{
    int shared = 0;

    while (shared < MIN(old->experiment->games, new->experiment->games) &&
           position_equal(answers_position(old, shared), answers_position(new, shared)) &&
           answers_position(old, shared)->weight == answers_position(new, shared)->weight) {
        shared++;
    }
    return shared;
}

static bool check_comparable(const Answers *old, const Answers *new, GError **error)
{
    if (old->experiment->game != new->experiment->game) {
        return fail_input(error, "one probe is of %s and the other of %s",
                          old->experiment->game->name, new->experiment->game->name);
    }
    if (count_shared_positions(old, new) < MIN(old->experiment->games, new->experiment->games)) {
        return fail_input(error, "the probes ask other positions, from position %d on",
                          count_shared_positions(old, new) + 1);
    }
    if (old->terms.judge_version != new->terms.judge_version ||
        old->terms.rollouts != new->terms.rollouts ||
        old->terms.exact_from != new->terms.exact_from) {
        return fail_input(error, "the probes were graded differently; give both the same "
                                 "--rollouts and --exact-from with magure probe, which is free");
    }
    return true;
}

static int find_namesake(const Answers *from, int player, const Answers *in)
{
    return experiment_find_player(in->experiment, experiment_player_name(from->experiment, player),
                                  NULL);
}

/* A player is set against its namesake. One that is new is set against those that have gone, or
 * against all if none has. */
static GArray *list_pairs(const Answers *old, const Answers *new)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Comparison));
    bool any_gone = false;

    for (int b = 0; b < old->players; b++) {
        any_gone |= find_namesake(old, b, new) < 0;
    }
    for (int a = 0; a < new->players; a++) {
        int namesake = find_namesake(new, a, old);

        for (int b = 0; b < old->players; b++) {
            if (namesake >= 0 ? b == namesake : !any_gone || find_namesake(old, b, new) < 0) {
                g_array_append_vals(pairs, &(Comparison){a, b}, 1);
            }
        }
    }
    return pairs;
}

static json_t *write_comparisons(const Answers *old, const Answers *new, int planned,
                                 Language language)
{
    g_autoptr(GArray) pairs = list_pairs(old, new);
    g_autofree bool *independent = positions_first_of_deal(new->experiment);
    Rule rule = rule_for((int)pairs->len);
    json_t *comparisons = json_array();

    for (guint i = 0; i < pairs->len; i++) {
        Comparison players = g_array_index(pairs, Comparison, i);
        LossPair pair = loss_pair_start((Answerer){new, players.a}, (Answerer){old, players.b},
                                        &rule, planned, independent);

        while (loss_pair_advance(&pair, independent)) {
        }

        json_t *row = probe_pair_write(&pair);
        g_autofree char *a = phrase(language, "label_new", "name", text_at(row, "a"));
        g_autofree char *b = phrase(language, "label_old", "name", text_at(row, "b"));
        json_object_update_new(
            row, json_pack("{ss ss sb}", "a_label", a, "b_label", b, "primary", true));
        json_array_append_new(comparisons, row);
    }
    return comparisons;
}

static json_t *write_file(const Store *store, const Answers *answers, GError **error)
{
    g_autofree char *name = g_path_get_basename(store->path);
    g_autoptr(json_t) file = json_pack("{so si}", "file", json_from_text(name), "position_count",
                                       answers->experiment->games);

    if (!probe_players_write(store, answers, file, error) ||
        !probe_conditions_write(store, file, error)) {
        return NULL;
    }
    probe_ratings_write(answers, file);
    return g_steal_pointer(&file);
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
    page_heading(&page, "changes");
    json_array_foreach (rows, i, row) {
        const char *changes = text_at(row, "changes");

        page_item(&page, phrase(language, *changes != '\0' ? "changed" : "unchanged", "a",
                                text_at(row, "a"), "b", text_at(row, "b"), "changes", changes));
    }
    two_files_draw_costs(&page, report);
    return page.document;
}

/* The looks are planned as each probe was first planned, so that extending both moves none. */
static int planned_positions(const Store *store)
{
    return ((const Experiment *)store->revisions->pdata[0])->games;
}

bool probe_report_print_compared(const Store *old, const Store *new, ReportStyle style,
                                 GError **error)
{
    if (!store_is_probe(old) || !store_is_probe(new)) {
        return fail_input(error, "%s holds a probe and %s holds games; compare two of a kind",
                          (store_is_probe(old) ? old : new)->path,
                          (store_is_probe(old) ? new : old)->path);
    }

    g_autoptr(Answers) before = answers_read(old, error);
    g_autoptr(Answers) after = before != NULL ? answers_read(new, error) : NULL;
    if (after == NULL || !check_comparable(before, after, error)) {
        return false;
    }

    int planned = MIN(planned_positions(old), planned_positions(new));
    g_autoptr(json_t) report =
        json_pack("{ss sb so}", "game", new->game->name, "probe", true, "comparisons",
                  write_comparisons(before, after, planned, style.language));
    if (json_object_set_new(report, "new", write_file(new, after, error)) != 0 ||
        json_object_set_new(report, "old", write_file(old, before, error)) != 0) {
        return false;
    }

    g_autoptr(Document) document = draw_report(old, new, report, style.language);
    return two_files_print(&(Page){document, new->game, style.language}, report, style, error);
}

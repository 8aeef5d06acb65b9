#include "report/probe/report.h"

#include <math.h>
#include <stdio.h>

#include "draw/writers.h"
#include "experiment/probe.h"
#include "report/common/conditions.h"
#include "report/common/ranking.h"
#include "report/probe/calibration.h"
#include "report/probe/position_rows.h"
#include "report/probe/sections.h"

/* A router's confidence is its parts', and they are shown themselves. */
static void write_calibration(const Answers *answers, int player, json_t *report)
{
    const Experiment *experiment = answers->experiment;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(ConfidenceSample));

    if (player_set_has(answers->routers, player)) {
        return;
    }
    for (int asking = 0; asking < answers->askings; asking++) {
        const ProbeAnswer *answer = answer_of(answers, player, asking);

        if (answer != NULL && !isnan(answer->confidence) && !isnan(answer->loss)) {
            ConfidenceSample sample = {answer->confidence, answer->loss,
                                       asking_position(answers, asking)->family};

            g_array_append_val(samples, sample);
        }
    }
    calibration_write(experiment->game, experiment_player_name(experiment, player), samples,
                      report);
}

void probe_conditions_write(const Store *store, const CallTotals *totals, json_t *report)
{
    json_t *conditions = conditions_write(store, totals);

    probe_drop_game_keys(json_object_get(conditions, "experiment"));
    if (store_experiment(store)->stop == STOP_AT_END) {
        json_object_del(json_object_get(conditions, "experiment"), "stop");
    }
    json_object_del(conditions, "games_planned");
    json_object_set_new(report, "conditions", conditions);
}

static json_t *write_report(const Store *store, const Answers *answers, ReportStyle style,
                            GError **error)
{
    const Experiment *experiment = answers->experiment;
    const Game *game = experiment->game;
    int version = answers->terms.judge_version;
    g_autoptr(CallTotals) totals = store_read_call_totals(store, error);
    g_autoptr(ProbeMonitor) monitor = probe_monitor_new(answers);
    g_autoptr(json_t) report =
        json_pack("{ss sb sn sn si si si sI sI sI sb ss ss? si}", "game", game->name, "probe", true,
                  "summary", "ranking", "position_count", experiment->games, "orders",
                  experiment->probe.orders, "repeats", experiment->probe.repeats, "answers",
                  (json_int_t)answers->stored, "answers_scheduled",
                  (json_int_t)schedule_game_count(answers->schedule), "answers_ungraded",
                  (json_int_t)answers->ungraded, "complete", probe_monitor_is_complete(monitor),
                  "unit", game->judge->unit, "yardstick", judge_yardstick(game->judge, version),
                  "judge_version", version);

    if (totals == NULL) {
        return NULL;
    }
    probe_players_write(answers, totals, report);
    probe_ratings_write(store, answers, report);
    probe_pairs_write(answers, monitor, report);
    probe_ranking_write(game, style.language, report);
    probe_mistakes_write(answers, report);
    for (int player = 0; player < answers->players; player++) {
        write_calibration(answers, player, report);
    }
    probe_routers_write(answers, report_is_brief(style), report);
    probe_prices_write(answers, report);
    json_object_set_new(report, "positions", json_array());
    probe_conditions_write(store, totals, report);
    return g_steal_pointer(&report);
}

static void draw_status(const Page *page, const json_t *report)
{
    Language language = page->language;
    g_autoptr(GString) text = g_string_new(NULL);
    const struct {
        const char *key;
        bool applies;
    } remarks[] = {
        {"askings", number_at(report, "orders") * number_at(report, "repeats") > 1},
        {flag_at(report, "complete") ? "stopped" : "unfinished",
         number_at(report, "answers") < number_at(report, "answers_scheduled")},
        {"ungraded", number_at(report, "answers_ungraded") > 0},
        {"spent", number_at(report, "cost_usd") > 0},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        if (remarks[i].applies) {
            phrase_append(
                text, language,
                probe_phrase(language, remarks[i].key, "orders",
                             number_count(number_at(report, "orders")).text, "repeats",
                             number_count(number_at(report, "repeats")).text, "answers",
                             number_count(number_at(report, "answers")).text, "scheduled",
                             number_count(number_at(report, "answers_scheduled")).text, "ungraded",
                             number_count(number_at(report, "answers_ungraded")).text, "cost",
                             number_text(number_at(report, "cost_usd"), PROBE_DOLLARS).text));
        }
    }
    if (text->len > 0) {
        document_paragraph(page->document, text->str);
    }
}

/* With more players than this, a brief report keeps its room for the findings. */
enum { MOST_PLAYERS_IN_DETAIL = 6 };

/* `closing` is the last paragraph of a brief report, and otherwise NULL. */
static void draw_players(const Page *page, const json_t *report, const char *closing)
{
    guint parts = page->document->parts->len;

    if (closing != NULL &&
        json_array_size(json_object_get(report, "players")) > MOST_PLAYERS_IN_DETAIL) {
        probe_ranking_draw(page, report);
        return;
    }
    if (json_object_get(report, "rating_set") != NULL) {
        probe_ratings_draw(page, report);
    } else {
        probe_players_draw(page, report);
    }
    if (closing != NULL && !report_keep_if_short(page->document, parts, closing)) {
        probe_ranking_draw(page, report);
    }
}

/* What follows the players' own table. A brief report has those parts that fit before `closing`. */
static void draw_findings(const Page *page, const Answers *answers, const json_t *report,
                          ReportStyle style, const char *closing)
{
    g_autoptr(json_t) comparisons = report_is_for_reading(style)
                                        ? probe_ranked_pairs(report)
                                        : json_incref(json_object_get(report, "comparisons"));

    for (int section = 0; section < 3; section++) {
        guint parts = page->document->parts->len;

        if (section == 0 && json_array_size(comparisons) > 0) {
            probe_pairs_draw(page, comparisons, probe_is_monitored(answers->experiment));
        } else if (section == 1) {
            probe_prices_draw(page, report);
        } else if (section == 2) {
            probe_mistakes_draw(page, report, style.format);
        }
        if (closing != NULL) {
            report_keep_if_short(page->document, parts, closing);
        }
    }
}

/* For CSV it ends before the positions; see print_rest_of_csv(). */
static Document *draw_report(const char *path, const Answers *answers, const json_t *report,
                             ReportStyle style)
{
    const Game *game = answers->experiment->game;
    int count = answers->experiment->games;
    bool is_rating = json_object_get(report, "rating_set") != NULL;
    g_autofree char *title =
        probe_phrase(style.language,
                     is_rating    ? "title_rating"
                     : count == 1 ? "title_one"
                                  : "title",
                     "game", scoreboard_label(game->scoreboard, style.language, "game", "name"),
                     "count", number_count(count).text);
    Page page = {document_new(title), game, style.language};
    bool as_a_set = count >= SAMPLE_FEWEST_FOR_T || style.format == REPORT_CSV;
    g_autofree char *opening = as_a_set || count > 1 ? g_strdup(text_at(report, "summary"))
                                                     : probe_position_summary(&page, answers, 0);

    document_paragraph(page.document, opening);
    draw_status(&page, report);
    conditions_draw_version_changes(&page, json_object_get(report, "conditions"));

    g_autofree char *closing = as_a_set && report_is_brief(style)
                                   ? ranking_phrase(style.language, "more", "path", path)
                                   : NULL;
    draw_players(&page, report, closing);
    if (as_a_set) {
        draw_findings(&page, answers, report, style, closing);
    }
    if (closing != NULL) {
        document_paragraph(page.document, closing);
        return page.document;
    }
    document_fold(page.document, as_a_set);
    if (is_rating) {
        probe_players_draw(&page, report);
    }
    probe_steadiness_draw(&page, report, as_a_set);
    if (as_a_set) {
        calibration_draw(&page, report);
        probe_routers_draw(&page, report, style.format);
    }
    if (style.format != REPORT_CSV) {
        if (!style.without_positions) {
            probe_positions_draw(&page, answers, style.format);
        }
        conditions_draw(&page, json_object_get(report, "conditions"));
    }
    return page.document;
}

json_t *probe_report_outline(const Store *store, GError **error)
{
    g_autoptr(Answers) answers = answers_read(store, error);

    return answers != NULL
               ? write_report(store, answers, (ReportStyle){.format = REPORT_TEXT, .brief = true},
                              error)
               : NULL;
}

Document *probe_report_document(const Store *store, ReportStyle style, GError **error)
{
    g_autoptr(Answers) answers = answers_read(store, error);
    g_autoptr(json_t) report = answers != NULL ? write_report(store, answers, style, error) : NULL;

    return report != NULL ? draw_report(store->path, answers, report, style) : NULL;
}

static void print_rest_of_csv(const Answers *answers, const json_t *report, ReportStyle style)
{
    g_autoptr(Document) document = document_new(NULL);

    if (!style.without_positions) {
        probe_answers_print_csv(answers, style.language);
    }
    conditions_draw(&(Page){document, answers->experiment->game, style.language},
                    json_object_get(report, "conditions"));

    g_autofree char *records = document_to_csv_records(document);
    fputs(records, stdout);
}

bool probe_report_print(const Store *store, ReportStyle style, GError **error)
{
    g_autoptr(Answers) answers = answers_read(store, error);
    g_autoptr(json_t) report = answers != NULL ? write_report(store, answers, style, error) : NULL;

    if (report == NULL) {
        return false;
    }
    if (style.without_positions) {
        json_object_del(report, "positions");
    } else if (style.format == REPORT_JSON) {
        store_release_all();
        probe_positions_print_json(answers, report, style.language);
        return true;
    }

    g_autoptr(Document) document = draw_report(store->path, answers, report, style);
    if (!report_print_parts(document, report, style, error)) {
        return false;
    }
    if (style.format == REPORT_CSV) {
        print_rest_of_csv(answers, report, style);
    }
    return true;
}

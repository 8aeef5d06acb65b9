#include "report/probe/report.h"

#include <math.h>

#include "experiment/probe.h"
#include "report/common/calibration.h"
#include "report/common/conditions.h"
#include "report/probe/sections.h"

/* A router's confidence is its parts', and they are shown themselves. */
static void write_calibration(const Answers *answers, int player, json_t *report)
{
    const Experiment *experiment = answers->experiment;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(ConfidenceSample));

    if (experiment_routing(experiment, player, &(Routing){0})) {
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

static json_t *write_report(const Answers *answers, Language language)
{
    const Experiment *experiment = answers->experiment;
    const Game *game = experiment->game;
    json_t *report = json_pack(
        "{ss sb si si si sI sI sI sb so so ss ss?}", "game", game->name, "probe", true,
        "position_count", experiment->games, "orders", experiment->probe.orders, "repeats",
        experiment->probe.repeats, "answers", (json_int_t)answers->stored, "answers_scheduled",
        (json_int_t)answers->scheduled, "answers_ungraded", (json_int_t)answers->ungraded,
        "complete", answers->stored == answers->scheduled && answers->ungraded == 0, "cost_usd",
        json_from_number(answers->spending.cost), "possibly_billed_usd",
        json_from_number(answers->spending.possibly_billed), "unit", game->judge->unit, "yardstick",
        judge_yardstick(game->judge, answers->judge_version));

    json_object_set_new(report, "judge_version", json_integer(answers->judge_version));

    probe_players_write(answers, report);
    for (int player = 0; player < answers->players; player++) {
        write_calibration(answers, player, report);
    }
    probe_routers_write(answers, report);
    probe_positions_write(answers, language, report);
    return report;
}

static bool write_conditions(const Store *store, json_t *report, GError **error)
{
    json_t *conditions = conditions_read(store, error);

    probe_drop_game_keys(json_object_get(conditions, "experiment"));
    json_object_del(conditions, "games_planned");
    return json_object_set_new(report, "conditions", conditions) == 0;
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
        {"unfinished", number_at(report, "answers") < number_at(report, "answers_scheduled")},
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

static Document *draw_report(const Answers *answers, const json_t *report, ReportStyle style)
{
    const Game *game = answers->experiment->game;
    int count = answers->experiment->games;
    g_autofree char *title =
        probe_phrase(style.language, count == 1 ? "title_one" : "title", "game",
                     scoreboard_label(game->scoreboard, style.language, "game", "name"), "count",
                     number_count(count).text);
    Page page = {document_new(title), game, style.language};
    bool as_a_set = count >= SAMPLE_FEWEST_FOR_T || style.format == REPORT_CSV;

    draw_status(&page, report);
    conditions_draw_version_changes(&page, json_object_get(report, "conditions"));
    probe_players_draw(&page, report, as_a_set);
    if (as_a_set) {
        calibration_draw(&page, report);
        probe_routers_draw(&page, report, style.format);
    }
    probe_positions_draw(&page, answers, report, style.format);
    conditions_draw(&page, json_object_get(report, "conditions"));
    return page.document;
}

bool probe_report_print(const Store *store, ReportStyle style, GError **error)
{
    g_autoptr(Answers) answers = answers_read(store, error);

    if (answers == NULL) {
        return false;
    }
    g_autoptr(json_t) report = write_report(answers, style.language);

    if (!write_conditions(store, report, error)) {
        return false;
    }

    g_autoptr(Document) document = draw_report(answers, report, style);
    return report_print_parts(document, report, style, error);
}

/* Each player's forecast of real games, shown among the ladder's bots. */
#include <math.h>

#include "probe/imitation.h"
#include "probe/rated_imitations.h"
#include "probe/rating_scale.h"
#include "probe/rating_set.h"
#include "report/common/ranking.h"
#include "report/probe/report.h"
#include "report/probe/sections.h"

static const NumberStyle whole = {NUMBER_PLAIN, 0, false};

/* With fewer positions, the skew of losses makes an interval unsafe. */
static json_t *write_forecast(const LossCurve *curve, const json_t *player, int positions,
                              double habits)
{
    ClusterMean loss = {0, number_at(player, "loss"),
                        interval_at(json_object_get(player, "intervals"), "loss")};
    ClusterMean forecast = positions >= RATING_FEWEST_COUNT && !isnan(loss.interval.low)
                               ? loss_curve_forecast(curve, loss, habits)
                               : (ClusterMean){0, NAN, {NAN, NAN}};

    return json_pack("{so so}", "mean", json_from_number(forecast.value), "interval",
                     json_from_interval(forecast.interval));
}

static double forfeit_rate(const Answers *answers, int player)
{
    double forfeited = 0;
    double all = 0;

    for (int asking = 0; asking < answers->askings; asking++) {
        const ProbeAnswer *answer = answer_of(answers, player, asking);
        double weight = answer != NULL ? asking_position(answers, asking)->weight : 0;

        all += weight;
        forfeited += answer != NULL && answer->forfeited ? weight : 0;
    }
    return forfeited / all;
}

static void write_player(const Answers *answers, const RatingScale *scale, int index,
                         Imitation imitation, json_t *player)
{
    int positions = (int)number_at(player, "answers") / experiment_askings(answers->experiment);
    double loss = number_at(player, "loss");
    HabitCorrection habits = imitation_correction(imitation, scale);

    json_object_set_new(player, "rating",
                        write_forecast(&scale->rating, player, positions, habits.rating));
    json_object_set_new(player, "habit_correction", json_from_number(habits.rating));
    if (scale->placement.count > 0) {
        json_object_set_new(player, "expected_placement",
                            write_forecast(&scale->placement, player, positions, habits.placement));
    }
    json_object_set_new(
        player, "outside_tested_range",
        json_boolean(loss < scale->tested_losses.low || loss > scale->tested_losses.high));
    json_object_set_new(
        player, "forfeited_game_rate",
        json_from_number(1 - pow(1 - forfeit_rate(answers, index), scale->decisions_per_game)));
}

void probe_ratings_write(const Store *store, const Answers *answers, json_t *report)
{
    const Experiment *experiment = answers->experiment;
    const RatingScale *scale = rating_scale_of(experiment);

    if (scale == NULL) {
        return;
    }

    g_autofree Imitation *imitations = rated_imitations_read(store, answers);
    for (int i = 0; i < answers->players; i++) {
        write_player(answers, scale, i, imitations[i],
                     json_array_get(json_object_get(report, "players"), i));
    }

    g_autoptr(json_t) recipe = rating_file_read(experiment->game, "recipe.json");
    json_object_update_new(report,
                           json_pack("{s{si si sb} sO}", "rating_set", "version", scale->version,
                                     "seed", experiment->probe.rating_seed, "standard",
                                     experiment->probe.rating_seed == RATING_STANDARD_SEED,
                                     "ladder", json_object_get(recipe, "ladder")));
}

static json_t *write_rung(const Page *page, const json_t *rung)
{
    g_autofree char *name = probe_phrase(page->language, "rung", "name", text_at(rung, "name"));

    return json_pack("{ss sf sb}", "name", name, "rating", number_at(rung, "rating"), "rung", true);
}

/* Of the rungs beyond the best and the worst player, only the nearest stay. */
static void trim_rungs(json_t *rows)
{
    while (flag_at(json_array_get(rows, 0), "rung") && flag_at(json_array_get(rows, 1), "rung")) {
        json_array_remove(rows, 0);
    }
    for (size_t last = json_array_size(rows) - 1; flag_at(json_array_get(rows, last), "rung") &&
                                                  flag_at(json_array_get(rows, last - 1), "rung");
         last--) {
        json_array_remove(rows, last);
    }
}

/* The players in their order, with each rung before the first player that it is above. */
static json_t *list_rows(const Page *page, const json_t *report)
{
    g_autoptr(json_t) players = probe_ranked_players(report);
    const json_t *ladder = json_object_get(report, "ladder");
    size_t rungs = json_array_size(ladder);
    json_t *rows = json_array();
    size_t i;
    json_t *player;

    json_array_foreach (players, i, player) {
        json_flatten_mean(player, "rating");
        json_flatten_mean(player, "expected_placement");
        for (; rungs > 0 && !(number_at(json_array_get(ladder, rungs - 1), "rating") <=
                              number_at(player, "rating"));
             rungs--) {
            json_array_append_new(rows, write_rung(page, json_array_get(ladder, rungs - 1)));
        }
        json_array_append(rows, player);
    }
    for (; rungs > 0; rungs--) {
        json_array_append_new(rows, write_rung(page, json_array_get(ladder, rungs - 1)));
    }
    trim_rungs(rows);
    return rows;
}

static void draw_chart(const Page *page, const json_t *rows)
{
    Chart *chart =
        document_chart(page->document, "ratings",
                       &(ChartSpec){.kind = CHART_INTERVALS,
                                    .title = probe_words(page->language, "charts", "ratings"),
                                    .value = {.label = words(page->language, "columns", "rating"),
                                              .style = whole}});
    int players = 0;

    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        Datum datum = probe_datum(row, "rating");

        datum.label = text_at(row, "name");
        datum.series = flag_at(row, "rung") ? SERIES_NEUTRAL : players++;
        chart_add(chart, datum);
    }
}

void probe_cautions_draw(const Page *page, const json_t *rows)
{
    size_t i;
    const json_t *row;

    json_array_foreach (rows, i, row) {
        const char *name = text_at(row, "name");

        if (number_at(row, "answers") > 0 && isnan(number_at(row, "rating"))) {
            page_item(page, probe_phrase(page->language, "too_few", "name", name, "count",
                                         number_count(RATING_FEWEST_COUNT).text));
        } else if (flag_at(row, "outside_tested_range")) {
            page_item(page, probe_phrase(page->language, "outside", "name", name));
        }
        if (number_at(row, "forfeited_game_rate") > 0) {
            page_item(page,
                      probe_phrase(
                          page->language, "forfeited_games", "name", name, "count",
                          number_count(number_at(row, "forfeits")).text, "share",
                          number_text(number_at(row, "forfeited_game_rate"), PROBE_PERCENT).text));
        }
    }
}

void probe_ratings_draw(const Page *page, const json_t *report)
{
    const json_t *set = json_object_get(report, "rating_set");
    g_autoptr(json_t) rows = list_rows(page, report);
    const Column columns[] = {
        {.key = "name"},
        ranking_rank_column(page->language),
        {"rating", whole, .interval = true},
        {"expected_placement", PROBE_FRACTION, .interval = true},
        {.key = "answers"},
        {"usd_per_1000_decisions", PROBE_DOLLARS, .quiet = true},
        {"mean_seconds", PROBE_FRACTION, .quiet = true},
        {},
    };
    g_autoptr(GString) note = g_string_new(probe_words(page->language, "sentences", "ratings"));

    probe_heading(page, "ratings");
    draw_chart(page, rows);
    probe_table(page, "ratings", rows, 1, columns);
    probe_cautions_draw(page, rows);
    if (any_nonzero(rows, "expected_placement")) {
        phrase_append(note, page->language, probe_phrase(page->language, "placement", NULL));
    }
    phrase_append(note, page->language,
                  probe_phrase(page->language,
                               flag_at(set, "standard") ? "standard_set" : "fresh_set", "version",
                               number_count(number_at(set, "version")).text, "seed",
                               number_count(number_at(set, "seed")).text));
    document_paragraph(page->document, note->str);
}

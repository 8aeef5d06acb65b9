#include "report/probe/calibration.h"

#include "report/common/ranking.h"
#include "report/probe/page.h"

static json_t *write_bin(const char *name, const CalibrationBin *bin)
{
    json_t *row =
        json_pack("{so sI so}", "name", json_from_text(name), "answers",
                  (json_int_t)bin->right.count, "confidence", json_from_number(bin->confidence));

    json_set_mean(row, "right_rate", bin->right);
    json_set_mean(row, "loss", bin->loss);
    return row;
}

void calibration_write(const Game *game, const char *name, GArray *samples, json_t *report)
{
    if (samples->len == 0) {
        return;
    }
    Calibration calibration = calibration_measure(game, samples);
    json_t *row = write_bin(name, &calibration.whole);
    json_t *bins = json_array();

    for (int i = 0; i < CALIBRATION_BINS; i++) {
        if (calibration.bins[i].right.count > 0) {
            json_t *bin = write_bin(name, &calibration.bins[i]);

            json_object_set_new(bin, "band",
                                json_sprintf("%.1f-%.1f", (double)i / CALIBRATION_BINS,
                                             (i + 1.0) / CALIBRATION_BINS));
            json_array_append_new(bins, bin);
        }
    }
    json_object_update_new(row, json_pack("{so so so so}", "calibration_error",
                                          json_from_number(calibration.error), "brier",
                                          json_from_number(calibration.brier), "auc",
                                          json_from_number(calibration.auc), "bins", bins));
    if (json_object_get(report, "calibration") == NULL) {
        json_object_set_new(report, "calibration", json_array());
    }
    json_array_append_new(json_object_get(report, "calibration"), row);
}

bool calibration_write_run(const Store *store, json_t *report, GError **error)
{
    for (guint i = 0; store_experiment(store) != NULL && i < store->players->len; i++) {
        if (player_is_bot(store_experiment(store)->players->pdata[i])) {
            continue;
        }

        g_autoptr(GArray) samples = store_read_confidence_samples(store, (int)i, error);
        if (samples == NULL) {
            return false;
        }
        calibration_write(store->game, store->players->pdata[i], samples, report);
    }
    return true;
}

static void draw_chart(const Page *page, const json_t *report, const json_t *players)
{
    Language language = page->language;
    Chart *chart = document_chart(
        page->document, "calibration",
        &(ChartSpec){
            .kind = CHART_CALIBRATION,
            .title = probe_words(language, "charts", "calibration"),
            .value = {probe_words(language, "columns", "right_rate"),
                      {NUMBER_PERCENT, 0, false},
                      .range = {0, 1}},
            .x = {probe_words(language, "columns", "confidence"), PROBE_FRACTION, .range = {0, 1}},
            .guide_label = probe_words(language, "charts", "calibrated"),
        });

    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *bins = json_object_get(json_array_get(players, i), "bins");
        const char *name = text_at(json_array_get(players, i), "name");
        int place = ranking_place(report, name);

        /* A router's parts have no rank. */
        int series =
            place >= 0 ? place : (int)(json_array_size(json_object_get(report, "ranking")) + i);

        chart_name_series(chart, series, name);
        for (size_t j = 0; j < json_array_size(bins); j++) {
            Datum datum = probe_datum(json_array_get(bins, j), "right_rate");

            datum.series = series;
            datum.x = number_at(json_array_get(bins, j), "confidence");
            chart_add(chart, datum);
        }
    }
}

void calibration_draw(const Page *page, const json_t *report)
{
    const json_t *players = json_object_get(report, "calibration");

    if (players == NULL) {
        return;
    }

    g_autoptr(json_t) bins = json_array();
    const Column summary[] = {
        {.key = "name"},
        {.key = "answers"},
        {.key = "confidence", .style = PROBE_FRACTION},
        {"right_rate", PROBE_PERCENT, .interval = true},
        {.key = "calibration_error", .style = PROBE_FRACTION},
        {.key = "brier", .style = PROBE_FRACTION},
        {.key = "auc", .style = PROBE_FRACTION},
        {0},
    };
    const Column by_bin[] = {
        summary[0], {.key = "band"}, summary[1],
        summary[2], summary[3],      probe_loss_column(page, "loss"),
        {0},
    };

    for (size_t i = 0; i < json_array_size(players); i++) {
        json_array_extend(bins, json_object_get(json_array_get(players, i), "bins"));
    }
    probe_heading(page, "calibration");
    probe_table(page, "calibration", players, 1, summary);
    draw_chart(page, report, players);
    probe_table(page, "calibration_bins", bins, 2, by_bin);
    probe_note(page, "calibration");
}

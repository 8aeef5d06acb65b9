/* Results with luck taken out, beside the raw ones. */
#include <math.h>

#include "report/run/review.h"

static json_t *write_figure(Figure figure)
{
    return json_pack("{so so so}", "mean", json_from_number(figure.value), "se",
                     json_from_number(figure.standard_error), "interval",
                     json_from_interval(figure.interval));
}

static json_t *write_metric(const Analysis *analysis, const Standing *standing, int index)
{
    const GPtrArray *revisions = analysis->store->revisions;
    int rules = experiment_verdict_rules(revisions->len > 0 ? revisions->pdata[0] : NULL);
    const Scoreboard *scoreboard = analysis->store->game->scoreboard;
    const Metric *metric = &scoreboard->adjusted[index];
    const Measure *raw = &standing->measures[scoreboard_index(scoreboard, metric->raw)];
    const Adjustment *adjustment = &standing->adjustments[index];
    json_t *figures = json_pack("{so}", "raw", write_figure(measure_figure(raw, metric->raw)));
    double gain = adjustment_gain(adjustment);

    if (standing->has_luck) {
        json_object_update_new(
            figures, json_pack("{so sI so so}", "adjusted",
                               write_figure(adjustment_figure(adjustment, metric, rules)), "games",
                               (json_int_t)standing->adjusted_games, "variance_ratio",
                               json_from_number(gain), "worth_games",
                               json_from_number(round(gain * (double)standing->adjusted_games))));
    }
    return figures;
}

void adjusted_write(const Analysis *analysis, json_t *report)
{
    const Scoreboard *scoreboard = analysis->store->game->scoreboard;
    const Experiment *experiment = analysis->experiment;
    int wall_viewer = experiment != NULL ? experiment_find_wall_viewer(experiment) : -1;
    size_t place;
    json_t *row;

    if (scoreboard->adjusted == NULL) {
        return;
    }
    json_array_foreach (json_object_get(report, "players"), place, row) {
        const Standing *standing =
            &analysis->standings->players[g_array_index(analysis->players, int, place)];

        for (int i = 0; i < scoreboard_adjusted_count(scoreboard); i++) {
            json_object_set_new(row, scoreboard->adjusted[i].raw->name,
                                write_metric(analysis, standing, i));
        }
    }
    json_object_set_new(
        report, "adjustment",
        json_pack("{sI so?}", "games", (json_int_t)analysis->standings->adjusted_games, "sees_wall",
                  wall_viewer >= 0 ? json_from_text(experiment_player_name(experiment, wall_viewer))
                                   : NULL));
}

static void draw_figure(const Page *page, Grid *grid, const json_t *figures, const char *key,
                        NumberStyle style)
{
    const json_t *figure = json_object_get(figures, key);
    Interval interval = interval_at(figure, "interval");

    cell_set_estimate(grid_cell(grid, key, words(page->language, "columns", key)),
                      number_at(figure, "mean"), interval.low, interval.high, style);
}

static void draw_row(const Page *page, Grid *grid, const json_t *player, const Metric *raw)
{
    const json_t *figures = json_object_get(player, raw->name);
    Language language = page->language;

    grid_row(grid);
    cell_set_text(grid_cell(grid, "name", words(language, "columns", "name")),
                  text_at(player, "name"));
    cell_set_term(grid_cell(grid, "metric", words(language, "columns", "metric")), raw->name,
                  page_label(page, "metrics", raw->name));
    draw_figure(page, grid, figures, "raw", raw->style);
    draw_figure(page, grid, figures, "adjusted", raw->style);
    cell_set_number(grid_cell(grid, "variance_ratio", words(language, "columns", "variance_ratio")),
                    number_at(figures, "variance_ratio"), (NumberStyle){NUMBER_PLAIN, 1, false});
    cell_set_number(grid_cell(grid, "worth_games", words(language, "columns", "worth_games")),
                    number_at(figures, "worth_games"), (NumberStyle){0});
}

static bool has_adjusted(const Scoreboard *scoreboard, const json_t *player)
{
    return json_object_get(json_object_get(player, scoreboard->adjusted[0].raw->name),
                           "adjusted") != NULL;
}

/* Returns whether any player has adjusted figures. */
static bool draw_table(const Page *page, const json_t *players, bool *has_gain)
{
    const Scoreboard *scoreboard = page->game->scoreboard;
    Grid *grid = document_grid(page->document, "adjusted", 2);

    for (const Metric *raw = scoreboard->metrics; raw->name != NULL; raw++) {
        size_t i;
        const json_t *player;

        json_array_foreach (players, i, player) {
            if (scoreboard_adjusted(scoreboard, raw) != NULL && has_adjusted(scoreboard, player)) {
                draw_row(page, grid, player, raw);
                *has_gain |=
                    !isnan(number_at(json_object_get(player, raw->name), "variance_ratio"));
            }
        }
    }
    return grid->rows > 0;
}

void adjusted_draw(const Page *page, const json_t *report)
{
    const json_t *adjustment = json_object_get(report, "adjustment");
    const char *wall_viewer = text_at(adjustment, "sees_wall");
    double games = number_at(adjustment, "games");

    if (adjustment == NULL) {
        return;
    }
    page_heading(page, "adjusted");

    bool has_gain = false;
    bool shown = draw_table(page, json_object_get(report, "players"), &has_gain);
    const struct {
        const char *key;
        bool applies;
    } remarks[] = {
        {"adjusted_note", shown},
        {"gain_note", has_gain},
        {"adjusted_in_part", shown && games < number_at(report, "games")},
        {shown ? "adjusted_but_wall" : "raw_for_wall", wall_viewer != NULL},
        {"not_reviewed", !shown && wall_viewer == NULL && text_at(report, "shard") == NULL},
    };
    g_autoptr(GString) text = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        if (remarks[i].applies) {
            phrase_append(text, page->language,
                          phrase(page->language, remarks[i].key, "games", number_count(games).text,
                                 "name", wall_viewer, "undealt",
                                 page_label(page, "game", "undealt")));
        }
    }
    if (text->len > 0) {
        document_paragraph(page->document, text->str);
    }
}

#include "report/run/illusion_report.h"

#include "report/common/page.h"

static const double ALPHA = 0.05;

static Interval seat_interval(const Illusion *illusion, int seat, double *mean)
{
    Sample pooled = weighted_pool(&illusion->by_seat[seat]);

    *mean = pooled.mean;
    return sample_interval(&pooled, illusion->metric->bounds, ALPHA);
}

json_t *illusion_to_json(const Illusion *illusion)
{
    const Experiment *experiment = illusion->experiment;
    json_t *sizes = json_array();
    json_t *seats = json_array();

    for (int i = 0; i < illusion->size_count; i++) {
        GapSummary summary = illusion_summarise(&illusion->sizes[i]);

        json_array_append_new(sizes,
                              json_pack("{si sf so? sf sf sf}", "games", illusion->sizes[i].games,
                                        "mean_gap", summary.gaps.mean, "mean_gap_se",
                                        json_real(sample_standard_error(&summary.gaps)), "min_gap",
                                        summary.gaps.least, "p95_gap", summary.usual_limit,
                                        "max_gap", summary.gaps.most));
    }
    for (int seat = 0; seat < experiment->game->simulator->seats; seat++) {
        double mean;
        Interval interval = seat_interval(illusion, seat, &mean);

        json_array_append_new(seats, json_pack("{si sf s[ff]}", "seat", seat, "mean", mean,
                                               "interval", interval.low, interval.high));
    }
    return json_pack("{ss ss ss sI si si so so}", "game", experiment->game->name, "player",
                     experiment_player_name(experiment, 0), "metric", illusion->metric->name,
                     "seed", (json_int_t)experiment->seed, "sets", illusion->sets, "games",
                     experiment->games, "sizes", sizes, "seats", seats);
}

typedef struct {
    const Illusion *illusion;
    const Scoreboard *scoreboard;
    Language language;
    Document *document;
} Draft;

static const char *draft_text(const Draft *draft, const char *key)
{
    return messages_text(messages_get("report/run/illusion.ini"), draft->language, "illusion", key);
}

static const char *label(const Draft *draft, const char *group, const char *key)
{
    return scoreboard_label(draft->scoreboard, draft->language, group, key);
}

static Cell *cell(const Draft *draft, Grid *grid, const char *key)
{
    return grid_cell(grid, key, draft_text(draft, key));
}

static void chart_gaps(const Draft *draft, NumberStyle style)
{
    const Illusion *illusion = draft->illusion;
    g_autofree char *axis = template_fill(draft_text(draft, "chart_axis"), "metric",
                                          label(draft, "metrics", illusion->metric->name), NULL);
    Chart *chart = document_chart(
        draft->document, "sizes",
        &(ChartSpec){CHART_INTERVALS, draft_text(draft, "chart"), draft_text(draft, "chart_note"),
                     .value = {axis, style}, .guide_label = draft_text(draft, "no_gap")});

    for (int i = 0; i < illusion->size_count; i++) {
        GapSummary summary = illusion_summarise(&illusion->sizes[i]);
        g_autofree char *games = phrase_count(draft->language, "games", illusion->sizes[i].games);

        chart_add(
            chart,
            (Datum){games, .value = summary.gaps.mean, {summary.gaps.least, summary.gaps.most}});
    }
}

static void write_gaps(const Draft *draft)
{
    const Illusion *illusion = draft->illusion;
    const Experiment *experiment = illusion->experiment;
    NumberStyle style = {illusion->metric->style.kind, illusion->metric->style.decimals, false};
    g_autofree char *method = template_fill(
        draft_text(draft, "method"), "player", experiment_player_name(experiment, 0), "sets",
        number_count(illusion->sets).text, "metric",
        label(draft, "metrics", illusion->metric->name), "deals",
        draft_text(draft, experiment->pairing == PAIRING_NONE ? "own_deals" : "shared_deals"),
        NULL);

    document_paragraph(draft->document, method);
    chart_gaps(draft, style);

    Grid *grid = document_grid(draft->document, "sizes", 1);
    for (int i = 0; i < illusion->size_count; i++) {
        GapSummary summary = illusion_summarise(&illusion->sizes[i]);

        grid_row(grid);
        cell_set_number(cell(draft, grid, "games"), illusion->sizes[i].games, (NumberStyle){0});
        cell_set_number(cell(draft, grid, "mean_gap"), summary.gaps.mean, style);
        cell_set_number(cell(draft, grid, "min_gap"), summary.gaps.least, style);
        cell_set_number(cell(draft, grid, "p95_gap"), summary.usual_limit, style);
        cell_set_number(cell(draft, grid, "max_gap"), summary.gaps.most, style);
    }
}

static void write_widest_set(const Draft *draft)
{
    const Experiment *experiment = draft->illusion->experiment;
    const IllusionSize *size = &draft->illusion->sizes[0];
    const Metric *metrics = draft->scoreboard->metrics;
    g_autofree char *heading =
        template_fill(draft_text(draft, "widest"), "games", number_count(size->games).text, NULL);

    document_heading(draft->document, "widest", heading);

    Grid *grid = document_grid(draft->document, "widest", 1);
    for (int i = 0; metrics[i].name != NULL; i++) {
        if (metrics[i].table == NULL) {
            continue;
        }
        grid_row(grid);
        cell_set_term(cell(draft, grid, "metric"), metrics[i].name,
                      label(draft, "metrics", metrics[i].name));
        for (int player = 0; player < experiment->game->simulator->seats; player++) {
            const char *name = experiment_player_name(experiment, player);
            Fraction sum = size->widest.sums[player][i];

            cell_set_number(grid_cell(grid, name, name),
                            metrics[i].total ? sum.count : sum.count / sum.per, metrics[i].style);
        }
    }
}

static void write_seats(const Draft *draft)
{
    const Illusion *illusion = draft->illusion;
    const Metric *metric = illusion->metric;
    g_autofree char *heading = template_fill(draft_text(draft, "seats"), "games",
                                             number_count(illusion->experiment->games).text, NULL);

    document_heading(draft->document, "seats", heading);

    Grid *grid = document_grid(draft->document, "seats", 1);
    for (int seat = 0; seat < illusion->experiment->game->simulator->seats; seat++) {
        const char key[] = {(char)('0' + seat), '\0'};
        NumberStyle finer = {metric->style.kind, metric->style.decimals + 1, metric->style.plus};
        double mean;
        Interval interval = seat_interval(illusion, seat, &mean);

        grid_row(grid);
        cell_set_term(cell(draft, grid, "seat"), key, label(draft, "seats", key));
        cell_set_estimate(grid_cell(grid, metric->name, label(draft, "metrics", metric->name)),
                          mean, interval.low, interval.high, finer);
    }
}

Document *illusion_to_document(const Illusion *illusion, Language language)
{
    Draft draft = {illusion, illusion->experiment->game->scoreboard, language, NULL};
    g_autofree char *title =
        template_fill(draft_text(&draft, "title"), "game", label(&draft, "game", "name"), NULL);

    draft.document = document_new(title);
    write_gaps(&draft);
    write_widest_set(&draft);
    write_seats(&draft);
    return draft.document;
}

/* The studies' tables: by player, by seat and for the games as a whole. */
#include <math.h>

#include "experiment/tables.h"
#include "report/common/ranking.h"
#include "report/run/review.h"
#include "report/run/sections.h"

enum { MOST_PLAYERS_BY_PATTERN = 6 };

static void write_metrics(json_t *row, const Standing *standing, const Metric *metrics)
{
    json_t *intervals = json_object();
    json_t *counts = json_object();

    for (const Metric *metric = metrics; metric->name != NULL; metric++) {
        Fraction total = standing->measures[metric - metrics].total;
        Figure figure = measure_figure(&standing->measures[metric - metrics], metric);

        json_object_set_new(row, metric_key(metric),
                            metric->total ? json_integer((json_int_t)figure.value)
                                          : json_from_number(figure.value));
        if (!isnan(figure.interval.low)) {
            json_object_set_new(intervals, metric_key(metric), json_from_interval(figure.interval));
        }
        if (metric->style.kind == NUMBER_PERCENT && metric->count.kind != TERM_OUTPLACED) {
            json_object_set_new(counts, metric_key(metric),
                                json_pack("[II]", (json_int_t)total.count, (json_int_t)total.per));
        }
    }
    json_object_set_new(row, "intervals", intervals);
    json_object_set_new(row, "counts", counts);
}

static json_t *write_player(const Analysis *analysis, int place)
{
    int player = g_array_index(analysis->players, int, place);
    const Standing *standing = &analysis->standings->players[player];
    json_t *row =
        json_pack("{so sI sI sI}", "name", json_from_text(analysis->store->players->pdata[player]),
                  "games", (json_int_t)standing->games, "seats", (json_int_t)standing->seats,
                  "forfeits", (json_int_t)standing->forfeits);

    write_metrics(row, standing, analysis->store->game->scoreboard->metrics);
    if (place < analysis->rated && analysis->ratings[place].group > 0) {
        json_object_set_new(row, "rating_group", json_integer(analysis->ratings[place].group));
        json_object_set_new(row, "rating", json_from_number(analysis->ratings[place].value));
        json_object_set_new(json_object_get(row, "intervals"), "rating",
                            json_from_interval(analysis->ratings[place].interval));
    }
    return row;
}

static json_t *write_pattern(const Analysis *analysis, int pattern)
{
    const Standing *overall = &analysis->standings->overall;
    json_t *row =
        json_pack("{ss si so}", "name", analysis->store->game->tallies->pattern_names[pattern],
                  "count", overall->patterns[pattern], "rate",
                  json_from_number(overall->patterns[pattern] / overall->patterns_per));

    if (analysis->players->len > 1 && analysis->players->len <= MOST_PLAYERS_BY_PATTERN) {
        json_t *rates = json_array();

        for (guint i = 0; i < analysis->players->len; i++) {
            const Standing *standing =
                &analysis->standings->players[g_array_index(analysis->players, int, i)];

            json_array_append_new(
                rates, json_from_number(standing->patterns[pattern] / standing->patterns_per));
        }
        json_object_set_new(row, "rate_by_player", rates);
    }
    return row;
}

/* Those that occurred, commonest first. */
static json_t *write_patterns(const Analysis *analysis)
{
    const int32_t *counts = analysis->standings->overall.patterns;
    json_t *rows = json_array();

    for (int i = 0; analysis->store->game->tallies->pattern_names[i] != NULL; i++) {
        size_t place = 0;

        while (number_at(json_array_get(rows, place), "count") >= counts[i]) {
            place++;
        }
        if (counts[i] > 0) {
            json_array_insert_new(rows, place, write_pattern(analysis, i));
        }
    }
    return rows;
}

/* Whether each table seats one player against the field alone. */
static bool all_face_the_field(const Experiment *experiment)
{
    bool all = experiment->field >= 0;

    for (guint i = 0; all && i < experiment->tables->len; i++) {
        all = table_seats_held(experiment, experiment_table(experiment, i), experiment->field) ==
              experiment->game->simulator->seats - 1;
    }
    return all;
}

/* Raw results can be compared if all faced the field, or all met each other at equally long tables.
 */
static bool opponents_differ(const Analysis *analysis)
{
    const Experiment *experiment = analysis->experiment;
    const GArray *players = analysis->players;
    bool differ = false;

    if (experiment == NULL || all_face_the_field(experiment)) {
        return false;
    }
    for (guint i = 1; i < experiment->tables->len; i++) {
        differ |= analysis->games_by_table[i] != analysis->games_by_table[0];
    }
    for (guint a = 0; a < players->len; a++) {
        for (guint b = 0; !differ && b < a; b++) {
            differ = !tables_bring_together(experiment, g_array_index(players, int, a),
                                            g_array_index(players, int, b));
        }
    }
    return differ;
}

void results_write(const Analysis *analysis, guint most_players, json_t *report)
{
    const Game *game = analysis->store->game;
    const Scoreboard *scoreboard = game->scoreboard;
    json_t *players = json_array();
    json_t *seats = json_array();

    if (scoreboard->overall != NULL) {
        json_t *overall = json_object();

        write_metrics(overall, &analysis->standings->overall, scoreboard->overall);
        json_object_set_new(report, scoreboard->overall_key, overall);
    }
    for (guint i = 0; i < MIN(analysis->players->len, most_players); i++) {
        json_array_append_new(players, write_player(analysis, (int)i));
    }
    for (int seat = 0; seat < game->simulator->seats; seat++) {
        json_t *row = json_pack("{si}", "seat", seat);

        write_metrics(row, &analysis->standings->seats[seat], scoreboard->metrics);
        json_array_append_new(seats, row);
    }
    json_object_set_new(report, "player_count", json_integer(analysis->players->len));
    json_object_set_new(report, "opponents_differ", json_boolean(opponents_differ(analysis)));
    json_object_set_new(report, "players", players);
    json_object_set_new(report, "seats", seats);
    if (scoreboard->patterns_key != NULL) {
        json_object_set_new(report, scoreboard->patterns_key, write_patterns(analysis));
    }
    adjusted_write(analysis, report);
}

/* Fills columns for the metrics of one table. */
static void list_columns(const Page *page, const char *table, Column *columns)
{
    for (const Metric *metric = page->game->scoreboard->metrics; metric->name != NULL; metric++) {
        if (g_strcmp0(metric->table, table) == 0) {
            *columns++ = page_metric_column(page, metric);
        }
    }
}

void results_draw_main(const Page *page, const json_t *report)
{
    const json_t *players = json_object_get(report, "players");
    Column columns[MAX_METRICS + 3] = {{.key = "name"}, {.key = "games"}};
    g_autoptr(GString) note = g_string_new(page_label(page, "notes", "results"));

    page_heading(page, "results");
    list_columns(page, "results", columns + 2);
    page_table(page, "results", players, 1, columns);
    phrase_append(note, page->language,
                  g_strdup(words(page->language, "sentences", "results_note")));
    if (number_at(report, "player_count") > (double)json_array_size(players)) {
        phrase_append(note, page->language,
                      phrase(page->language, "more_players", "shown",
                             number_count((double)json_array_size(players)).text, "all",
                             number_count(number_at(report, "player_count")).text));
    }
    document_paragraph(page->document, note->str);
    if (flag_at(report, "opponents_differ")) {
        document_paragraph(page->document, ranking_word(page->language, "different_opponents"));
    }
}

static void draw_ratings(const Page *page, const json_t *players)
{
    double groups = 0;

    for (size_t i = 0; i < json_array_size(players); i++) {
        groups = fmax(groups, number_at(json_array_get(players, i), "rating_group"));
    }
    if (groups > 0) {
        const Column columns[] = {{.key = "name"},
                                  {"rating", {NUMBER_PLAIN, 0, true}, .interval = true},
                                  {.key = groups > 1 ? "rating_group" : NULL},
                                  {0}};

        page_heading(page, "ratings");
        page_table(page, "ratings", players, 1, columns);
        page_paragraph(
            page,
            phrase(page->language, groups > 1 ? "ratings_in_groups_note" : "ratings_note", "model",
                   page->game->simulator->seats == 2 ? "Bradley-Terry" : "Plackett-Luce"));
    }
}

static void draw_player_tables(const Page *page, const json_t *players)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new(g_str_hash, g_str_equal);

    g_hash_table_add(drawn, (char *)"results");
    for (const Metric *metric = page->game->scoreboard->metrics; metric->name != NULL; metric++) {
        if (metric->table != NULL && g_hash_table_add(drawn, (char *)metric->table)) {
            Column columns[MAX_METRICS + 2] = {{.key = "name"}};

            document_heading(page->document, metric->table,
                             page_label(page, "tables", metric->table));
            list_columns(page, metric->table, columns + 1);
            page_table(page, metric->table, players, 1, columns);
        }
    }
}

static void draw_seats(const Page *page, const json_t *seats)
{
    g_autoptr(json_t) rows = json_deep_copy(seats);
    Column columns[MAX_METRICS + 2] = {{.key = "seat"}};
    size_t seat;
    json_t *row;

    json_array_foreach (rows, seat, row) {
        json_object_set_new(
            row, "seat", json_string(page_label(page, "seats", number_count((double)seat).text)));
    }
    page_heading(page, "seats");
    list_columns(page, "results", columns + 1);
    page_table(page, "seats", rows, 1, columns);
}

static void draw_overall(const Page *page, const json_t *overall)
{
    const Scoreboard *scoreboard = page->game->scoreboard;

    document_heading(page->document, scoreboard->overall_key, page_label(page, "game", "overall"));

    Grid *grid = document_grid(page->document, scoreboard->overall_key, 1);
    for (const Metric *metric = scoreboard->overall; metric->name != NULL; metric++) {
        Interval interval = interval_at(metric->rare ? NULL : json_object_get(overall, "intervals"),
                                        metric_key(metric));

        grid_row(grid);
        cell_set_term(grid_cell(grid, "metric", words(page->language, "columns", "metric")),
                      metric_key(metric), page_label(page, "metrics", metric->name));
        cell_set_estimate(grid_cell(grid, "value", words(page->language, "columns", "value")),
                          number_at(overall, metric_key(metric)), interval.low, interval.high,
                          metric->style);
    }
}

static void draw_patterns(const Page *page, const json_t *patterns, const json_t *players)
{
    const char *key = page->game->scoreboard->patterns_key;
    NumberStyle style = {NUMBER_PERCENT, 2, false};
    size_t i;
    const json_t *row;

    document_heading(page->document, key, page_label(page, "game", "patterns"));

    Grid *grid = document_grid(page->document, key, 1);
    json_array_foreach (patterns, i, row) {
        size_t player;
        const json_t *rate;

        grid_row(grid);
        cell_set_term(grid_cell(grid, "name", page_label(page, "game", "pattern")),
                      text_at(row, "name"), page_label(page, "patterns", text_at(row, "name")));
        cell_set_number(grid_cell(grid, "count", words(page->language, "columns", "count")),
                        number_at(row, "count"), (NumberStyle){0});
        cell_set_number(grid_cell(grid, "rate", page_label(page, "game", "pattern_rate")),
                        number_at(row, "rate"), style);
        json_array_foreach (json_object_get(row, "rate_by_player"), player, rate) {
            const char *name = text_at(json_array_get(players, player), "name");
            g_autofree char *column = g_strconcat("rate / ", name, NULL);

            cell_set_number(grid_cell(grid, column, name), json_to_number(rate), style);
        }
    }
}

void results_draw_details(const Page *page, const json_t *report)
{
    const Scoreboard *scoreboard = page->game->scoreboard;
    const json_t *players = json_object_get(report, "players");

    draw_ratings(page, players);
    draw_player_tables(page, players);
    draw_seats(page, json_object_get(report, "seats"));
    if (scoreboard->overall != NULL) {
        draw_overall(page, json_object_get(report, scoreboard->overall_key));
    }
    if (scoreboard->patterns_key != NULL) {
        draw_patterns(page, json_object_get(report, scoreboard->patterns_key), players);
    }
}

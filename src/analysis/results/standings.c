#include "analysis/results/standings.h"

#include <math.h>

#include "analysis/verdicts/adjuster.h"

static const double alpha = 0.05;

Standings *standings_new(const Game *game, int player_count)
{
    Standings *standings = g_new0(Standings, 1);

    standings->game = game;
    standings->player_count = player_count;
    standings->players = g_new0(Standing, player_count);
    return standings;
}

void standings_free(Standings *standings)
{
    g_free(standings->players);
    g_free(standings);
}

void measure_close_deal(Measure *measure)
{
    if (measure->open.per > 0) {
        weighted_add(&measure->deals, measure->open.count / measure->open.per, measure->open.per);
    }
    measure->open = (Fraction){0, 0};
}

void measure_add(Measure *measure, Fraction part)
{
    fraction_add(&measure->total, part);
    fraction_add(&measure->open, part);
}

static void close_deal(Standing *standing)
{
    for (int i = 0; i < MAX_METRICS; i++) {
        measure_close_deal(&standing->measures[i]);
    }
    for (int i = 0; i < MAX_LUCK_METRICS; i++) {
        measure_close_deal(&standing->adjustments[i].raw);
        measure_close_deal(&standing->adjustments[i].adjusted);
    }
}

typedef struct {
    int count;
    Fraction values[MAX_METRICS];
} Reading;

static void read_seat(const Standings *standings, const Metric *metrics, const GameResult *result,
                      int seat, Reading *reading)
{
    int count = 0;

    for (; metrics != NULL && metrics[count].name != NULL; count++) {
        reading->values[count] = result_measure(standings->game, &metrics[count], result, seat);
    }
    reading->count = count;
}

static void add_reading(Standing *standing, const Reading *reading, const GameResult *result,
                        bool whole)
{
    if (whole && standing->open_deal != result->block) {
        close_deal(standing);
        standing->open_deal = result->block;
    }
    for (int i = 0; i < reading->count; i++) {
        if (whole) {
            measure_add(&standing->measures[i], reading->values[i]);
        } else {
            fraction_add(&standing->measures[i].total, reading->values[i]);
        }
    }
    standing->seats++;
    standing->games += standing->latest_game != result->id;
    standing->latest_game = result->id;
}

static void add_patterns(Standing *standing, const uint8_t *restrict patterns, double per)
{
    for (int i = 0; i < MAX_PATTERNS; i++) {
        standing->patterns[i] += patterns[i];
    }
    standing->patterns_per += per;
}

/* Follows the seat's reading, which opens the deal and counts the game. */
static void add_adjusted(const Game *game, Standing *standing, const GameResult *result, int seat)
{
    for (int i = 0; i < scoreboard_adjusted_count(game->scoreboard); i++) {
        const Metric *metric = &game->scoreboard->adjusted[i];

        measure_add(&standing->adjustments[i].raw, result_measure(game, metric->raw, result, seat));
        measure_add(&standing->adjustments[i].adjusted, result_measure(game, metric, result, seat));
        standing->adjustments[i].seats++;
    }
    standing->adjusted_games = standing->games;
    standing->has_luck |= result->has_luck;
}

static void add_game(Standings *standings, const Block *block, const GameResult *result)
{
    bool whole = block->count == block->size;
    const Scoreboard *scoreboard = standings->game->scoreboard;
    const Tallies *tallies = &result->tallies;
    int seats = standings->game->simulator->seats;
    Reading reading;

    for (int seat = 0; seat < seats; seat++) {
        Standing *player = &standings->players[result->players[seat]];

        read_seat(standings, scoreboard->metrics, result, seat, &reading);
        add_reading(player, &reading, result, whole);
        add_reading(&standings->seats[seat], &reading, result, whole);
        if (block->adjusted) {
            add_adjusted(standings->game, player, result, seat);
        }
        player->forfeits +=
            result->ending == ENDING_FORFEIT && tallies->counts[seat][TALLY_PLACEMENT] == seats;
        if (scoreboard->patterns_key != NULL) {
            double per = term_value(scoreboard->patterns_per, tallies, seats, seat);

            add_patterns(player, tallies->patterns[seat], per);
            add_patterns(&standings->overall, tallies->patterns[seat], per);
        }
    }
    read_seat(standings, scoreboard->overall, result, 0, &reading);
    add_reading(&standings->overall, &reading, result, whole);
    standings->cut_short += result->ending == ENDING_CUT_SHORT;
    standings->adjusted_games += block->adjusted;
    standings->unreviewed_games += !result->reviewed;
}

void standings_add(Standings *standings, const Block *block)
{
    for (int i = 0; i < block->count; i++) {
        add_game(standings, block, &block->games[i]);
    }
}

void standings_finish(Standings *standings)
{
    for (int player = 0; player < standings->player_count; player++) {
        close_deal(&standings->players[player]);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        close_deal(&standings->seats[seat]);
    }
    close_deal(&standings->overall);
}

/* A metric without bounds has an interval only if it is a share. */
static bool find_bounds(const Metric *metric, Bounds *bounds)
{
    *bounds = metric->direction != METRIC_DESCRIBES ? metric->bounds : (Bounds){0, 1, false};
    return metric->direction != METRIC_DESCRIBES || metric->style.kind == NUMBER_PERCENT;
}

Figure measure_figure(const Measure *measure, const Metric *metric)
{
    Figure figure = {NAN, NAN, {NAN, NAN}};
    Sample sample = weighted_pool(&measure->deals);
    Bounds bounds;

    if (metric->total) {
        figure.value = measure->total.count;
    } else if (measure->total.per > 0) {
        figure.value = measure->total.count / measure->total.per;
    }
    if (sample.most > sample.least) {
        figure.standard_error = sample_standard_error(&sample);
    }
    if (find_bounds(metric, &bounds) && sample.count >= (bounds.soft ? SAMPLE_FEWEST_FOR_T : 1)) {
        figure.interval = interval_span(sample_interval(&sample, bounds, alpha),
                                        (Interval){figure.value, figure.value});
    }
    return figure;
}

Figure adjustment_figure(const Adjustment *adjustment, const Metric *metric, int verdict_rules)
{
    const Sample *raw = &adjustment->raw.deals.values;
    Metric noisy = *metric;

    noisy.bounds =
        adjusted_bounds(metric->bounds, metric, raw,
                        (double)adjustment->seats / (double)MAX(raw->count, 1), verdict_rules);
    return measure_figure(&adjustment->adjusted, &noisy);
}

double adjustment_gain(const Adjustment *adjustment)
{
    Sample raw = weighted_pool(&adjustment->raw.deals);
    Sample adjusted = weighted_pool(&adjustment->adjusted.deals);

    return raw.count >= SAMPLE_FEWEST_FOR_T && raw.most > raw.least ? raw.squares / adjusted.squares
                                                                    : NAN;
}

#include "plan/estimate.h"

#include <math.h>

#include "analysis/verdicts/monitor.h"
#include "base/error.h"
#include "draw/number.h"
#include "experiment/tables.h"
#include "plan/dry_run.h"
#include "providers/model.h"
#include "store/answers.h"

/* Calls in flight that an account's limits are taken to allow, for a short and for a long run. */
static const Range ALLOWED_IN_FLIGHT = {1000, 100, 20};

/* A run reserves at most a tenth of the money that is left, which is half the budget on average. */
static const double RESERVABLE_SHARE = 0.05;

/* What `games: auto` allows for, above the likely cost. */
static const double ROOM_TO_SPARE = 1.25;

static const NumberStyle MONEY = {NUMBER_DOLLARS, 2, false};

struct Estimate {
    const Experiment *experiment;
    DryRun dry_run;
    int64_t *spared; /* by table; may be NULL */
};

Estimate *estimate_new(const Experiment *experiment)
{
    Estimate *estimate = g_new0(Estimate, 1);

    estimate->experiment = experiment;
    dry_run_play(experiment, &estimate->dry_run);
    return estimate;
}

void estimate_free(Estimate *estimate)
{
    g_free(estimate->spared);
    g_free(estimate);
}

bool estimate_learn(Estimate *estimate, const Store *pilot, GError **error)
{
    const Experiment *experiment = estimate->experiment;
    const Experiment *piloted = store_experiment(pilot);
    g_autofree SeatUsage *measured = g_new(SeatUsage, EXPERIMENT_MOST_PLAYERS);

    if (!usage_measure(pilot, measured, error)) {
        return false;
    }
    for (int player = 0; piloted != NULL && player < (int)experiment->players->len; player++) {
        int same = usage_find_same_player(piloted, experiment, player);

        if (same >= 0 && measured[same].seats > 0) {
            estimate->dry_run.players[player] = measured[same];
        }
    }
    return true;
}

typedef struct {
    Monitor *monitor;
    int64_t *games;
} Count;

static void count_game(const GameResult *result, void *context)
{
    Count *count = context;

    monitor_add(count->monitor, result);
    count->games[result->table]++;
}

/* For each table, the games that it will not play: those that are stored, or INT64_MAX if the table
 * has stopped. The caller frees the result. */
static int64_t *count_spared(const Store *store, const Experiment *experiment, GError **error)
{
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();

    g_ptr_array_extend(revisions, store->revisions, NULL, NULL);
    g_ptr_array_add(revisions, (Experiment *)experiment);

    g_autoptr(Monitor) monitor = monitor_new(revisions);
    g_autofree int64_t *games = g_new0(int64_t, experiment->tables->len);

    if (!store_each_finished(store, count_game, &(Count){monitor, games}, error)) {
        return NULL;
    }
    for (int table = 0; table < (int)experiment->tables->len; table++) {
        if (stopping_blocks_worth_playing(monitor_stopping(monitor), table) == 0) {
            games[table] = INT64_MAX;
        }
    }
    return g_steal_pointer(&games);
}

Estimate *estimate_remaining(const Estimate *whole, const Store *store, GError **error)
{
    g_autoptr(Estimate) rest = g_memdup2(whole, sizeof *whole);

    rest->spared = count_spared(store, whole->experiment, error);
    return rest->spared != NULL && estimate_learn(rest, store, error) ? g_steal_pointer(&rest)
                                                                      : NULL;
}

int64_t estimate_measured_seats(const Estimate *estimate, int player)
{
    return estimate->dry_run.players[player].seats;
}

enum { EVERY_PLAYER = -1 };

static void add_table(const Estimate *estimate, guint table, int player, int64_t games, Usage *sum)
{
    const Experiment *experiment = estimate->experiment;
    int seats = experiment_is_probe(experiment) ? 1 : experiment->game->simulator->seats;

    for (int seat = 0; games > 0 && seat < seats; seat++) {
        int seated = experiment_table(experiment, table)->players[seat];

        if (player == EVERY_PLAYER || player == seated) {
            usage_add(sum, &estimate->dry_run.players[seated].usage, range_exactly((double)games));
        }
    }
}

static int64_t games_at(const Estimate *estimate, guint table, int64_t games)
{
    const Experiment *experiment = estimate->experiment;
    int64_t spared = estimate->spared != NULL ? estimate->spared[table] : 0;

    return table_is_retired(experiment, experiment_table(experiment, table))
               ? 0
               : MAX(games * experiment_askings(experiment) - spared, 0);
}

int64_t estimate_games(const Estimate *estimate, int64_t games)
{
    int64_t sum = 0;

    for (guint table = 0; table < estimate->experiment->tables->len; table++) {
        sum += games_at(estimate, table, games);
    }
    return sum;
}

Usage estimate_player(const Estimate *estimate, int player, int64_t games)
{
    Usage sum = {0};

    for (guint table = 0; table < estimate->experiment->tables->len; table++) {
        add_table(estimate, table, player, games_at(estimate, table, games), &sum);
    }
    return sum;
}

Usage estimate_total(const Estimate *estimate, int64_t games)
{
    return estimate_player(estimate, EVERY_PLAYER, games);
}

static Usage block_usage(const Estimate *estimate, int table)
{
    Usage sum = {0};

    add_table(estimate, table, EVERY_PLAYER, experiment_block_size(estimate->experiment), &sum);
    return sum;
}

Range estimate_block_dollars(const Estimate *estimate, int table)
{
    return block_usage(estimate, table).of[USAGE_DOLLARS];
}

double estimate_block_decisions(const Estimate *estimate, int table)
{
    return block_usage(estimate, table).of[USAGE_DECISIONS].likely;
}

/* Makes `least` long enough for so many seconds of calls, so many at a time. */
static void allow_for(Range *least, Range seconds, Range at_once)
{
    least->low = fmax(least->low, seconds.low / at_once.low);
    least->likely = fmax(least->likely, seconds.likely / at_once.likely);
    least->high = fmax(least->high, seconds.high / at_once.high);
}

static double player_concurrency(const Player *player)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    double tightest = INFINITY;

    player_add_models(player, models);
    for (guint i = 0; i < models->len; i++) {
        int bound = model_concurrency(models->pdata[i]);

        tightest = bound > 0 ? fmin(tightest, bound) : tightest;
    }
    return tightest;
}

Range estimate_hours(const Estimate *estimate, int64_t games)
{
    const Experiment *experiment = estimate->experiment;
    const DryRun *dry_run = &estimate->dry_run;
    Range all = estimate_total(estimate, games).of[USAGE_SECONDS];
    double reservable = experiment_budget(experiment) * RESERVABLE_SHARE;
    Range seconds = {0};

    allow_for(&seconds, all,
              experiment->concurrency > 0 ? range_exactly(experiment->concurrency)
                                          : ALLOWED_IN_FLIGHT);
    if (dry_run->reserved_per_call > 0) {
        allow_for(&seconds, all, range_exactly(fmax(1, reservable / dry_run->reserved_per_call)));
    }
    for (guint table = 0; table < experiment->tables->len; table++) {
        Usage game = {0};

        add_table(estimate, table, EVERY_PLAYER, MIN(games_at(estimate, table, games), 1), &game);
        allow_for(&seconds, game.of[USAGE_SECONDS], range_exactly(1 / dry_run->longest_game));
    }
    for (int player = 0; player < (int)experiment->players->len; player++) {
        allow_for(&seconds, estimate_player(estimate, player, games).of[USAGE_SECONDS],
                  range_exactly(player_concurrency(experiment->players->pdata[player])));
    }
    return range_times(seconds, range_exactly(1.0 / 3600));
}

bool estimate_exceeds(const Estimate *estimate, int64_t games, double budget)
{
    return estimate_total(estimate, games).of[USAGE_DOLLARS].low > budget;
}

int estimate_games_afforded(const Estimate *estimate, double budget)
{
    int size = experiment_rotation_size(estimate->experiment);
    Range block = estimate_total(estimate, size).of[USAGE_DOLLARS];

    if (block.high == 0) {
        return EXPERIMENT_MOST_GAMES;
    }
    double games = floor(budget / fmin(block.high, block.likely * ROOM_TO_SPARE)) * size;
    return isnan(games) ? 0 : (int)fmin(games, EXPERIMENT_MOST_GAMES);
}

bool estimate_settle_games(const Estimate *estimate, int *games, GError **error)
{
    double budget = experiment_budget(estimate->experiment);
    double block = estimate_total(estimate, experiment_rotation_size(estimate->experiment))
                       .of[USAGE_DOLLARS]
                       .likely;

    if (*games > 0) {
        return true;
    }
    if (!(block > 0)) {
        return fail_input(error, "games: auto follows the budget, but %s; give a number of games",
                          isnan(block) ? "a model has no price" : "these players cost nothing");
    }
    *games = estimate_games_afforded(estimate, budget);
    return *games > 0 ||
           fail_input(error,
                      "games: auto needs a larger budget than %s: one rotation at every table "
                      "costs about %s",
                      number_text(budget, MONEY).text, number_text(block, MONEY).text);
}

char *estimate_summary(const Estimate *estimate, int64_t games)
{
    Usage total = estimate_total(estimate, games);
    Range dollars = total.of[USAGE_DOLLARS];
    double hours = estimate_hours(estimate, games).likely;
    GString *text = g_string_new(NULL);

    g_string_printf(text, "about %s calls, ",
                    number_count(range_rounded(total.of[USAGE_CALLS]).likely).text);
    if (dollars.high == 0) {
        /* The assumed latency is a hosted service's, and says nothing of a local program. */
        g_string_append(text, "at no cost");
        return g_string_free(text, FALSE);
    }
    if (dollars.high > 0) {
        g_string_append_printf(text, "%s (%s to %s)", number_text(dollars.likely, MONEY).text,
                               number_text(dollars.low, MONEY).text,
                               number_text(dollars.high, MONEY).text);
    } else {
        g_string_append(text, "an unknown cost");
    }
    if (hours < 2) {
        g_string_append_printf(text, " and %.0f min", ceil(hours * 60));
    } else {
        g_string_append_printf(text, " and %.0f h", hours);
    }
    return g_string_free(text, FALSE);
}

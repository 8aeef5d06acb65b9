#include "trials.h"

#include <math.h>

#include "probe/monitor.h"
#include "probe/rating_set.h"
#include "stats/race.h"

enum { WHOLE_SETS = 2 }; /* any later one is a part of the first */
enum {
    PAIR_TRIALS = 1000,
    EQUAL_TRIALS = 5000,
    RACE_TRIALS = 600,
    ENTRANTS = 8,
    MOST_PLAYERS = 256
};

/* Nearer to fourth place than this, placements hardly differ however much worse the play is. */
static const double worst_placement = 3.7;
static const double gap_tolerance = 0.025;

typedef struct {
    double placement, mean_loss, decisions;
    const char *placements; /* a digit for each game */
    GArray *losses;         /* double, over all sets */
} Tested;

struct Trials {
    const RatingScale *scale;
    Tested players[MOST_PLAYERS];
    int count;
    Rng rng; /* each experiment has a copy of its own */
};

static void add_player(Trials *trials, const json_t *played, const json_t *asked)
{
    Tested player = {json_number_value(json_array_get(json_object_get(played, "placement"), 0)), 0,
                     json_number_value(json_object_get(played, "decisions")),
                     json_string_value(json_object_get(played, "placements")),
                     g_array_new(FALSE, FALSE, sizeof(double))};
    const json_t *sets = json_object_get(asked, "sets");
    Sample sample = {};

    for (size_t set = 0; set < MIN(json_array_size(sets), WHOLE_SETS); set++) {
        const json_t *losses = json_object_get(json_array_get(sets, set), "losses");

        for (size_t i = 0; i < json_array_size(losses); i++) {
            double loss = json_number_value(json_array_get(losses, i));

            g_array_append_val(player.losses, loss);
            sample_add(&sample, loss);
        }
    }
    player.mean_loss = sample.mean;
    trials->players[trials->count++] = player;
}

static const Tested *any_player(Trials *trials)
{
    return &trials->players[rng_below(&trials->rng, trials->count)];
}

/* Two players whose real placements are this far apart, the better first. */
static void draw_pair(Trials *trials, double gap, double worst, const Tested *pair[2])
{
    do {
        pair[0] = any_player(trials);
        pair[1] = any_player(trials);
    } while (fabs(pair[1]->placement - pair[0]->placement - gap) > gap_tolerance ||
             pair[1]->placement > worst);
}

static Watch start_watch(const Trials *trials, const Rule *rule, int planned)
{
    double most = trials->scale->most_loss;

    return watch_start(rule, planned, (Bounds){-most, most, .soft = true});
}

static double loss_at(const Tested *player, guint position)
{
    return g_array_index(player->losses, double, position);
}

/* The first verdict, within so many positions. `shift` is taken off each difference. */
static Verdict compare(Trials *trials, const Rule *rule, const Tested *pair[2], double shift,
                       int planned, int positions)
{
    Watch watch = start_watch(trials, rule, planned);
    Verdict verdict = VERDICT_UNDECIDED;

    for (int i = 0; i < positions && verdict == VERDICT_UNDECIDED; i++) {
        guint position = rng_below(&trials->rng, pair[0]->losses->len);

        watch_add(&watch, loss_at(pair[0], position) - loss_at(pair[1], position) - shift);
        verdict = verdict_from(watch.interval, 0, true);
    }
    return verdict;
}

static char *tell_apart_by_positions(Trials *trials, int count)
{
    Rule rule = rule_for(1);
    int found[VERDICT_EQUIVALENT + 1] = {};

    for (int trial = 0; trial < PAIR_TRIALS; trial++) {
        const Tested *pair[2];

        draw_pair(trials, 0.2, worst_placement, pair);
        found[compare(trials, &rule, pair, 0, count, count)]++;
    }
    return g_strdup_printf("0.2 apart, %d positions: %.1f%% right, %.1f%% reversed", count,
                           100.0 * found[VERDICT_BETTER] / PAIR_TRIALS,
                           100.0 * found[VERDICT_WORSE] / PAIR_TRIALS);
}

/* As a run against a field would: both players get the same deal and seat. */
static char *tell_apart_by_games(Trials *trials, int count)
{
    Rule rule = rule_for(1);
    int right = 0;
    double calls = 0;

    for (int trial = 0; trial < PAIR_TRIALS; trial++) {
        Watch watch = watch_start(&rule, count, (Bounds){-3, 3});
        Verdict verdict = VERDICT_UNDECIDED;
        const Tested *pair[2];

        draw_pair(trials, 0.2, worst_placement, pair);
        for (size_t i = 0, played = strlen(pair[0]->placements);
             i < (size_t)count && verdict == VERDICT_UNDECIDED; i++) {
            guint game = rng_below(&trials->rng, played);

            watch_add(&watch, pair[0]->placements[game] - pair[1]->placements[game]);
            verdict = verdict_from(watch.interval, 0, true);
        }
        right += verdict == VERDICT_BETTER;
        calls += count * (pair[0]->decisions + pair[1]->decisions) / 2;
    }
    return g_strdup_printf("0.2 apart, %d games (%.0f calls): %.1f%% right", count,
                           calls / PAIR_TRIALS, 100.0 * right / PAIR_TRIALS);
}

static char *count_false_verdicts(Trials *trials, int planned)
{
    Rule rule = rule_for(1);
    int found = 0;

    for (int trial = 0; trial < EQUAL_TRIALS; trial++) {
        const Tested *pair[2];

        draw_pair(trials, 0.2, worst_placement, pair);
        found += compare(trials, &rule, pair, pair[0]->mean_loss - pair[1]->mean_loss, planned,
                         2 * planned) != VERDICT_UNDECIDED;
    }
    return g_strdup_printf(
        "equal loss, %d positions and then as many again, read after each: %.1f%% false", planned,
        100.0 * found / EQUAL_TRIALS);
}

typedef struct {
    double margin;
    Watch watches[ENTRANTS][ENTRANTS];
} RaceTrial;

static Verdict race_verdict(int a, int b, void *context)
{
    const RaceTrial *trial = context;

    return verdict_from(trial->watches[a][b].interval, trial->margin, true);
}

static double race_lead(int a, int b, void *context)
{
    const RaceTrial *trial = context;

    return a < b ? -trial->watches[a][b].sample.mean : trial->watches[b][a].sample.mean;
}

/* Returns whether entrant 0 leads at the end. */
static bool run_race(Trials *trials, const Rule *rule, const Tested *entrants[ENTRANTS],
                     int planned, int *calls)
{
    RaceTrial trial = {trials->scale->margin};
    Race race = {.running = (1U << ENTRANTS) - 1};
    int asked[ENTRANTS] = {};

    for (int i = 0; i < ENTRANTS * ENTRANTS; i++) {
        trial.watches[i / ENTRANTS][i % ENTRANTS] = start_watch(trials, rule, planned);
    }
    while (race.rounds < planned && !race.over) {
        guint position = rng_below(&trials->rng, entrants[0]->losses->len);

        for (int b = 0; b < ENTRANTS; b++) {
            for (int a = 0; a < b && race_is_running(&race, b); a++) {
                if (race_is_running(&race, a)) {
                    watch_add(&trial.watches[a][b],
                              loss_at(entrants[a], position) - loss_at(entrants[b], position));
                    asked[a] = asked[b] = MIN(probe_wave_end((int)race.rounds), planned);
                }
            }
        }
        race_add_round(&race, race_verdict, &trial);
    }
    for (int i = 0; i < ENTRANTS; i++) {
        *calls += asked[i];
    }
    return race_leader(&race, race_lead, &trial) == 0;
}

static char *find_the_best(Trials *trials, int planned)
{
    Rule rule = rule_for(ENTRANTS * (ENTRANTS - 1) / 2);
    int found = 0;
    int calls = 0;

    for (int trial = 0; trial < RACE_TRIALS; trial++) {
        const Tested *entrants[ENTRANTS];

        draw_pair(trials, 0.1, worst_placement - 0.5, entrants);
        for (int i = 2; i < ENTRANTS;) {
            entrants[i] = any_player(trials);
            i += entrants[i]->placement >= entrants[0]->placement + 0.4;
        }
        found += run_race(trials, &rule, entrants, planned, &calls);
    }
    return g_strdup_printf("best of eight, %d positions: found in %.1f%%, with %.1f%% of the calls",
                           planned, 100.0 * found / RACE_TRIALS,
                           100.0 * calls / RACE_TRIALS / ENTRANTS / planned);
}

static const struct {
    char *(*run)(Trials *trials, int count);
    int count;
} experiments[] = {
    {count_false_verdicts, 1000},    {find_the_best, 1000},
    {find_the_best, 2000},           {tell_apart_by_positions, 500},
    {tell_apart_by_positions, 750},  {tell_apart_by_positions, 1000},
    {tell_apart_by_positions, 1500}, {tell_apart_by_games, 300},
    {tell_apart_by_games, 400},      {tell_apart_by_games, 500},
};

int trials_count_experiments(void)
{
    return G_N_ELEMENTS(experiments);
}

char *trials_run(const Trials *trials, int experiment)
{
    Trials own = *trials;

    own.rng = rng_new(experiment);
    return experiments[experiment].run(&own, experiments[experiment].count);
}

Trials *trials_new(const RatingScale *scale, const json_t *games, const json_t *losses)
{
    Trials *trials = g_new0(Trials, 1);

    trials->scale = scale;
    for (size_t i = 0; i < MIN(json_array_size(games), MOST_PLAYERS); i++) {
        add_player(trials, json_array_get(games, i), json_array_get(losses, i));
    }
    g_assert(trials->count > 0);
    return trials;
}

void trials_free(Trials *trials)
{
    for (int i = 0; i < trials->count; i++) {
        g_array_unref(trials->players[i].losses);
    }
    g_free(trials);
}

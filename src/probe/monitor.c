#include "probe/monitor.h"

#include <math.h>

#include "stats/race.h"

/* Players are asked in waves, each at most a quarter of what came before, after the first few. */
enum { SHORTEST_WAVE = 25, WAVES_TO_DOUBLE = 4 };

struct ProbeMonitor {
    const Answers *answers;
    const Experiment *experiment;
    bool *independent;
    LossPair *pairs; /* those of player b with each earlier one follow those of b - 1 */
    PlayerSet asked;
    bool stops_early, races;
    Race race;
    int needed[EXPERIMENT_MOST_PLAYERS];
};

bool probe_is_monitored(const Experiment *experiment)
{
    return experiment_is_rating(experiment) || experiment->stop != STOP_AT_END;
}

static int pairs_among(int players)
{
    return players * (players - 1) / 2;
}

const LossPair *probe_monitor_pair(const ProbeMonitor *monitor, int a, int b)
{
    return monitor->pairs != NULL ? &monitor->pairs[pairs_among(b) + a] : NULL;
}

static void open_pairs(ProbeMonitor *monitor)
{
    const Answers *answers = monitor->answers;
    int b = 0;

    monitor->independent = positions_first_of_deal(monitor->experiment);
    monitor->pairs = g_new(LossPair, pairs_among(answers->players) + 1);
    for (guint i = 0; i < answers->revisions->len; i++) {
        const Experiment *revision = answers->revisions->pdata[i];
        int players = (int)revision->players->len;
        Rule rule = rule_for(pairs_among(players) - pairs_among(b));

        for (; b < players; b++) {
            for (int a = 0; a < b; a++) {
                monitor->pairs[pairs_among(b) + a] =
                    loss_pair_start((Answerer){answers, a}, (Answerer){answers, b}, &rule,
                                    revision->games, monitor->independent);
            }
        }
    }
}

static bool is_retired(const ProbeMonitor *monitor, int player)
{
    return player_set_has(monitor->experiment->retired, player);
}

ProbeMonitor *probe_monitor_new(const Answers *answers)
{
    ProbeMonitor *monitor = g_new0(ProbeMonitor, 1);
    const Experiment *experiment = answers->experiment;

    monitor->answers = answers;
    monitor->experiment = experiment;
    monitor->asked = (UINT64_MAX >> (64 - answers->players)) & ~answers->routers;
    monitor->stops_early =
        experiment->stop != STOP_AT_END && __builtin_popcountll(monitor->asked) > 1;
    monitor->races = monitor->stops_early && experiment->stop == STOP_BEST;
    monitor->race.running = monitor->asked;
    for (int player = 0; !monitor->stops_early && player < answers->players; player++) {
        bool is_asked = player_set_has(monitor->asked, player) && !is_retired(monitor, player);

        monitor->needed[player] = is_asked ? experiment->games : 0;
    }
    if (probe_is_monitored(experiment)) {
        open_pairs(monitor);
        probe_monitor_update(monitor);
    }
    return monitor;
}

void probe_monitor_free(ProbeMonitor *monitor)
{
    g_free(monitor->independent);
    g_free(monitor->pairs);
    g_free(monitor);
}

int probe_wave_end(int position)
{
    int length = SHORTEST_WAVE;

    while (2 * WAVES_TO_DOUBLE * length <= position) {
        length *= 2;
    }
    return (position / length + 1) * length;
}

/* A pair has no more positions than a retired player left it. */
static bool can_meet(const ProbeMonitor *monitor, const LossPair *pair, int position)
{
    return position < monitor->experiment->games &&
           (!is_retired(monitor, pair->a.player) || answerer_has_met(pair->a, position)) &&
           (!is_retired(monitor, pair->b.player) || answerer_has_met(pair->b, position));
}

static void ask_for(ProbeMonitor *monitor, const LossPair *pair, int position)
{
    int end = MIN(probe_wave_end(position), monitor->experiment->games);
    const int players[] = {pair->a.player, pair->b.player};

    for (size_t i = 0; i < G_N_ELEMENTS(players); i++) {
        if (!is_retired(monitor, players[i])) {
            monitor->needed[players[i]] = MAX(monitor->needed[players[i]], end);
        }
    }
}

static bool is_among(PlayerSet players, const LossPair *pair)
{
    return player_set_has(players, pair->a.player) && player_set_has(players, pair->b.player);
}

static void ask_for_open_pairs(ProbeMonitor *monitor)
{
    for (int i = 0; i < pairs_among(monitor->answers->players); i++) {
        const LossPair *pair = &monitor->pairs[i];
        bool goes_on = pair->settled_after == 0 && can_meet(monitor, pair, pair->positions);
        int last = pair->settled_after > 0 ? pair->settled_after - 1 : pair->positions - !goes_on;

        if (is_among(monitor->asked, pair) && last >= 0) {
            ask_for(monitor, pair, last);
        }
    }
}

static Verdict verdict_in_next_round(int a, int b, void *context)
{
    const ProbeMonitor *monitor = context;
    const LossPair *pair = probe_monitor_pair(monitor, a, b);

    return pair->settled_after <= monitor->race.rounds + 1 ? pair->first_verdict
                                                           : VERDICT_UNDECIDED;
}

/* Asks for the race's next position. Returns whether all its answers are in already. */
static bool ask_for_next_round(ProbeMonitor *monitor)
{
    int position = (int)monitor->race.rounds;
    bool any = false;
    bool all = true;

    for (int i = 0; i < pairs_among(monitor->answers->players); i++) {
        const LossPair *pair = &monitor->pairs[i];

        if (is_among(monitor->race.running, pair) && pair->positions >= position &&
            can_meet(monitor, pair, position)) {
            ask_for(monitor, pair, position);
            any = true;
            all &= pair->positions > position;
        }
    }
    return any && all;
}

void probe_monitor_update(ProbeMonitor *monitor)
{
    for (int i = 0; i < pairs_among(monitor->answers->players); i++) {
        while (loss_pair_advance(&monitor->pairs[i], monitor->independent)) {
        }
    }
    if (monitor->races) {
        while (!monitor->race.over && ask_for_next_round(monitor)) {
            race_add_round(&monitor->race, verdict_in_next_round, monitor);
        }
    } else if (monitor->stops_early) {
        ask_for_open_pairs(monitor);
    }
}

int probe_monitor_table_needs(const ProbeMonitor *monitor, int table)
{
    return monitor->needed[experiment_table(monitor->experiment, table)->players[0]];
}

bool probe_monitor_is_complete(const ProbeMonitor *monitor)
{
    bool complete = monitor->answers->ungraded == 0;

    for (int player = 0; player < monitor->answers->players; player++) {
        for (int position = 0; complete && position < monitor->needed[player]; position++) {
            complete = answerer_has_met((Answerer){monitor->answers, player}, position);
        }
    }
    return complete;
}

static double lead_over(int a, int b, void *monitor)
{
    const Sample *sample = &probe_monitor_pair(monitor, MIN(a, b), MAX(a, b))->watch.sample;

    return sample->count == 0 ? NAN : a < b ? -sample->mean : sample->mean;
}

char *probe_monitor_standing(const ProbeMonitor *monitor)
{
    int asked = __builtin_popcountll(monitor->asked);
    int settled = 0;

    if (monitor->races && monitor->race.rounds > 0) {
        return g_strdup_printf(
            "%s leads, %d of %d players left",
            experiment_player_name(monitor->experiment,
                                   race_leader(&monitor->race, lead_over, (void *)monitor)),
            __builtin_popcountll(monitor->race.running), asked);
    }
    for (int i = 0; monitor->stops_early && i < pairs_among(monitor->answers->players); i++) {
        settled += is_among(monitor->asked, &monitor->pairs[i]) && monitor->pairs[i].settled_after;
    }
    return settled > 0
               ? g_strdup_printf("%d of %d comparisons decided", settled, pairs_among(asked))
               : g_strdup("");
}

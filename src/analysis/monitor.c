#include "analysis/monitor.h"

#include "analysis/adjuster.h"
#include "experiment/schedule.h"
#include "experiment/tables.h"

/* A table's blocks count for this side of this contest. */
typedef struct {
    Contest *contest;
    Side side;
} Feed;

struct Monitor {
    const Experiment *experiment; /* the newest */
    Schedule *schedule;
    GPtrArray *contests;
    GPtrArray *feeds; /* by table: an array of Feed */
    GArray *looks;    /* int64_t: the counts of blocks at which any set looks */
    Block block;
    Adjuster *adjuster;
    bool needs_reviews;
    int64_t taken;
    int64_t next_look;
    guint undecided; /* a contest that lacked its verdict when last asked */
    bool decided;
};

static Contest *open_contest(const Experiment *experiment, const Terms *terms, Comparison pair)
{
    int fewest_a = 0;
    int fewest_b = 0;

    for (guint i = 0; i < experiment->tables->len; i++) {
        int a = table_seats_held(experiment, experiment_table(experiment, i), pair.a);
        int b = table_seats_held(experiment, experiment_table(experiment, i), pair.b);

        if (a > 0 && b > 0 && (fewest_a == 0 || a + b < fewest_a + fewest_b)) {
            fewest_a = a;
            fewest_b = b;
        }
    }
    return contest_new(terms, pair, fewest_a, fewest_b);
}

/* Whether the table shows `pair.a` against `pair.b` itself, or against opponents that both face. */
static bool table_counts(const Experiment *experiment, const Table *table, Comparison pair,
                         bool meet)
{
    if (!table_has(experiment, table, pair.a)) {
        return false;
    }
    if (meet) {
        return table_has(experiment, table, pair.b);
    }
    for (guint i = 0; i < experiment->tables->len; i++) {
        if (tables_are_twins(experiment, table, experiment_table(experiment, i), pair)) {
            return true;
        }
    }
    return false;
}

/* A contest keeps to the tables of the revision that began it. */
static void connect_tables(Monitor *monitor, const Experiment *experiment, Contest *contest)
{
    for (Side side = SIDE_A; side < SIDES; side++) {
        Comparison pair = {contest->sides[side].player, contest->sides[SIDE_B - side].player};

        for (guint i = 0; i < experiment->tables->len; i++) {
            if (table_counts(experiment, experiment_table(experiment, i), pair, contest->meet)) {
                g_array_append_vals(monitor->feeds->pdata[i], &(Feed){contest, side}, 1);
                contest->sides[side].tables++;
            }
        }
    }
}

static void open_set(Monitor *monitor, const Experiment *first, const Experiment *revision, int set)
{
    const GArray *comparisons = revision->comparisons;
    Terms terms = terms_new(first->game, first, (int)(comparisons->len - monitor->contests->len));

    terms.set = set;
    terms.planned_blocks = revision->games / monitor->block.size;

    Looks looks = rule_looks(&terms.rule, terms.planned_blocks);
    g_array_append_vals(monitor->looks, looks.blocks, looks.count);
    for (guint i = monitor->contests->len; i < comparisons->len; i++) {
        Contest *contest =
            open_contest(revision, &terms, g_array_index(comparisons, Comparison, i));

        connect_tables(monitor, revision, contest);
        g_ptr_array_add(monitor->contests, contest);
    }
}

static bool look_follows(const Monitor *monitor, int64_t id)
{
    int64_t block = schedule_fixture(monitor->schedule, id).block;

    for (guint i = 0; i < monitor->looks->len; i++) {
        if (g_array_index(monitor->looks, int64_t, i) == block + 1) {
            return schedule_fixture(monitor->schedule, id + 1).block != block;
        }
    }
    return false;
}

static void find_next_look(Monitor *monitor)
{
    int64_t last = monitor_games_scheduled(monitor);
    int64_t id = monitor->next_look + monitor->block.size;

    while (id < last && !look_follows(monitor, id)) {
        id += monitor->block.size;
    }
    monitor->next_look = MIN(id, last);
}

Monitor *monitor_new(const GPtrArray *revisions)
{
    Monitor *monitor = g_new0(Monitor, 1);
    int sets = 0;

    monitor->experiment = revisions->pdata[revisions->len - 1];
    monitor->schedule = schedule_new(revisions);
    monitor->contests = g_ptr_array_new_with_free_func((GDestroyNotify)contest_free);
    monitor->feeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    monitor->looks = g_array_new(FALSE, FALSE, sizeof(int64_t));
    monitor->block = block_for(monitor->experiment);
    monitor->adjuster = adjuster_new(monitor->experiment->game, monitor->experiment);
    monitor->needs_reviews = experiment_metric(monitor->experiment)->raw != NULL;
    for (guint i = 0; i < monitor->experiment->tables->len; i++) {
        g_ptr_array_add(monitor->feeds, g_array_new(FALSE, FALSE, sizeof(Feed)));
    }
    for (guint i = 0; i < revisions->len; i++) {
        const Experiment *revision = revisions->pdata[i];

        if (revision->comparisons->len > monitor->contests->len) {
            open_set(monitor, revisions->pdata[0], revision, sets++);
        }
    }
    find_next_look(monitor);
    return monitor;
}

void monitor_free(Monitor *monitor)
{
    schedule_free(monitor->schedule);
    adjuster_free(monitor->adjuster);
    g_ptr_array_unref(monitor->contests);
    g_ptr_array_unref(monitor->feeds);
    g_array_unref(monitor->looks);
    g_free(monitor);
}

static Finding primary_finding(const Contest *contest)
{
    return contest_finding(contest, contest->terms.primary);
}

/* Starts at the contest that was last found wanting, so that it usually asks only that one. */
static bool all_have_verdicts(Monitor *monitor)
{
    const GPtrArray *contests = monitor->contests;

    for (guint asked = 0; asked < contests->len; asked++) {
        if (primary_finding(contests->pdata[monitor->undecided]).verdict == VERDICT_UNDECIDED) {
            return false;
        }
        monitor->undecided = (monitor->undecided + 1) % contests->len;
    }
    return contests->len > 0;
}

void monitor_add(Monitor *monitor, const GameResult *result)
{
    if (result->id != monitor->taken + 1 || (monitor->needs_reviews && !result->reviewed)) {
        return;
    }
    monitor->taken++;
    if (!block_add(&monitor->block, result)) {
        return;
    }
    adjuster_take(monitor->adjuster, &monitor->block);

    const GArray *feeds = monitor->feeds->pdata[result->table];
    for (guint i = 0; i < feeds->len; i++) {
        Feed feed = g_array_index(feeds, Feed, i);

        contest_add(feed.contest, feed.side, &monitor->block);
    }
    monitor->decided = monitor->decided || all_have_verdicts(monitor);
    if (monitor->taken >= monitor->next_look) {
        find_next_look(monitor);
    }
}

bool monitor_decided(const Monitor *monitor)
{
    return monitor->decided;
}

int64_t monitor_next_look(const Monitor *monitor)
{
    return monitor->next_look;
}

static const char *side_name(const Monitor *monitor, const Contest *contest, Side side)
{
    return experiment_player_name(monitor->experiment, contest->sides[side].player);
}

char *monitor_standing(const Monitor *monitor)
{
    const GPtrArray *contests = monitor->contests;
    guint decided = 0;

    if (contests->len == 0 || monitor_games_counted(monitor) == 0) {
        return g_strdup("");
    }

    const Contest *first = contests->pdata[0];
    if (contests->len == 1) {
        const Metric *metric = first->terms.primary;

        return g_strdup_printf("%s %s, %s %s: %s", side_name(monitor, first, SIDE_A),
                               number_text(contest_mean(first, SIDE_A, metric), metric->style).text,
                               side_name(monitor, first, SIDE_B),
                               number_text(contest_mean(first, SIDE_B, metric), metric->style).text,
                               verdict_name(primary_finding(first).verdict));
    }
    for (guint i = 0; i < contests->len; i++) {
        decided += primary_finding(contests->pdata[i]).verdict != VERDICT_UNDECIDED;
    }
    return g_strdup_printf("%u of %u comparisons decided", decided, contests->len);
}

const GPtrArray *monitor_contests(const Monitor *monitor)
{
    return monitor->contests;
}

int64_t monitor_games_counted(const Monitor *monitor)
{
    return monitor->taken - monitor->taken % monitor->block.size;
}

int64_t monitor_games_scheduled(const Monitor *monitor)
{
    return schedule_game_count(monitor->schedule);
}

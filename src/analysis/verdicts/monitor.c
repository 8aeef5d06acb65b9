#include "analysis/verdicts/monitor.h"

#include "analysis/verdicts/adjuster.h"
#include "experiment/schedule.h"
#include "experiment/tables.h"

/* A table's blocks count for this side of this pair. */
typedef struct {
    PairEvidence *evidence;
    Side side;
} Feed;

typedef struct {
    GArray *feeds;
    int64_t next; /* the id of the game that it takes next */
    int64_t blocks;
    Block block;
} TableIntake;

struct Monitor {
    const Experiment *experiment; /* the newest */
    Schedule *schedule;
    GPtrArray *compared_pairs;
    TableIntake *tables;
    Stopping *stopping;
    Adjuster *adjuster;
    bool needs_reviews;
    int64_t games_taken, games_counted;
    guint undecided; /* a pair that lacked its verdict when last asked */
    bool decided;
};

static PairEvidence *open_pair_evidence(const Experiment *experiment, const Terms *terms,
                                        Comparison pair)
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
    return pair_evidence_new(terms, pair, fewest_a, fewest_b);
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

/* A pair keeps to the tables of the revision that began it. */
static void connect_tables(Monitor *monitor, const Experiment *experiment, PairEvidence *evidence)
{
    for (Side side = SIDE_A; side < SIDES; side++) {
        Comparison pair = {evidence->sides[side].player,
                           evidence->sides[side == SIDE_A ? SIDE_B : SIDE_A].player};

        for (guint i = 0; i < experiment->tables->len; i++) {
            if (table_counts(experiment, experiment_table(experiment, i), pair, evidence->meet)) {
                g_array_append_vals(monitor->tables[i].feeds, &(Feed){evidence, side}, 1);
                stopping_connect(monitor->stopping, (int)i, evidence);
                evidence->sides[side].tables++;
            }
        }
    }
}

static void open_set(Monitor *monitor, const Experiment *first, const Experiment *revision, int set)
{
    const GArray *comparisons = revision->comparisons;
    Terms terms =
        terms_new(first->game, first, (int)(comparisons->len - monitor->compared_pairs->len));

    terms.experiment = revision;
    terms.set = set;
    terms.verdict_rules = revision->verdict_rules;
    terms.planned_blocks = revision->games / experiment_block_size(revision);
    for (guint i = monitor->compared_pairs->len; i < comparisons->len; i++) {
        PairEvidence *evidence =
            open_pair_evidence(revision, &terms, g_array_index(comparisons, Comparison, i));

        connect_tables(monitor, revision, evidence);
        g_ptr_array_add(monitor->compared_pairs, evidence);
    }
}

Monitor *monitor_new(const GPtrArray *revisions)
{
    Monitor *monitor = g_new0(Monitor, 1);
    int sets = 0;

    monitor->experiment = revisions->pdata[revisions->len - 1];
    monitor->schedule = schedule_new(revisions);
    monitor->compared_pairs = g_ptr_array_new_with_free_func((GDestroyNotify)pair_evidence_free);
    monitor->tables = g_new0(TableIntake, monitor->experiment->tables->len);
    monitor->stopping = stopping_new(revisions);
    monitor->adjuster = adjuster_new(monitor->experiment->game, monitor->experiment);
    monitor->needs_reviews = experiment_metric(monitor->experiment)->raw != NULL;
    for (guint i = 0; i < monitor->experiment->tables->len; i++) {
        monitor->tables[i] = (TableIntake){
            .feeds = g_array_new(FALSE, FALSE, sizeof(Feed)),
            .next = schedule_next_block(monitor->schedule, (int)i, 0),
            .block = block_for(monitor->experiment),
        };
    }
    for (guint i = 0; i < revisions->len; i++) {
        const Experiment *revision = revisions->pdata[i];

        if (revision->comparisons->len > monitor->compared_pairs->len) {
            open_set(monitor, revisions->pdata[0], revision, sets++);
        }
    }
    return monitor;
}

void monitor_free(Monitor *monitor)
{
    schedule_free(monitor->schedule);
    adjuster_free(monitor->adjuster);
    g_ptr_array_unref(monitor->compared_pairs);
    stopping_free(monitor->stopping);
    for (guint i = 0; i < monitor->experiment->tables->len; i++) {
        g_array_unref(monitor->tables[i].feeds);
    }
    g_free(monitor->tables);
    g_free(monitor);
}

static Finding primary_finding(const PairEvidence *evidence)
{
    return pair_evidence_finding(evidence, evidence->terms.primary);
}

/* Starts at the pair that last lacked its verdict, so that it usually asks only that one. */
static bool all_have_verdicts(Monitor *monitor)
{
    const GPtrArray *compared_pairs = monitor->compared_pairs;

    for (guint asked = 0; asked < compared_pairs->len; asked++) {
        if (primary_finding(compared_pairs->pdata[monitor->undecided]).verdict ==
            VERDICT_UNDECIDED) {
            return false;
        }
        monitor->undecided = (monitor->undecided + 1) % compared_pairs->len;
    }
    return compared_pairs->len > 0;
}

bool monitor_waits_for_earlier(const Monitor *monitor, const GameResult *result)
{
    return monitor->experiment->verdict_rules == VERDICT_RULES_FIRST &&
           result->id != monitor->games_taken + 1;
}

void monitor_add(Monitor *monitor, const GameResult *result)
{
    TableIntake *table = &monitor->tables[result->table];

    if (result->id != table->next || (monitor->needs_reviews && !result->reviewed)) {
        return;
    }
    monitor->games_taken++;
    if (!block_add(&table->block, result)) {
        table->next++;
        return;
    }
    table->next = schedule_next_block(monitor->schedule, result->table, result->id);
    table->blocks++;
    monitor->games_counted += table->block.size;
    adjuster_take(monitor->adjuster, &table->block);
    for (guint i = 0; i < table->feeds->len; i++) {
        Feed feed = g_array_index(table->feeds, Feed, i);

        pair_evidence_add(feed.evidence, feed.side, &table->block);
    }
    stopping_add_block(monitor->stopping, result->table);
    monitor->decided = monitor->decided || all_have_verdicts(monitor);
}

bool monitor_decided(const Monitor *monitor)
{
    return monitor->decided;
}

bool monitor_has_ended(const Monitor *monitor)
{
    return monitor->experiment->verdict_rules == VERDICT_RULES_FIRST &&
           monitor->experiment->stop == STOP_DECIDED && monitor->decided;
}

Stopping *monitor_stopping(const Monitor *monitor)
{
    return monitor->stopping;
}

bool monitor_table_is_done(const Monitor *monitor, int table)
{
    const TableIntake *intake = &monitor->tables[table];

    return intake->next > schedule_game_count(monitor->schedule) || monitor_has_ended(monitor) ||
           intake->blocks >= stopping_blocks_needed(monitor->stopping, table);
}

static const char *side_name(const Monitor *monitor, const PairEvidence *evidence, Side side)
{
    return experiment_player_name(monitor->experiment, evidence->sides[side].player);
}

char *monitor_standing(const Monitor *monitor)
{
    const GPtrArray *compared_pairs = monitor->compared_pairs;
    guint decided = 0;

    if (compared_pairs->len == 0 || monitor_games_counted(monitor) == 0) {
        return g_strdup("");
    }

    for (guint i = 0; i < compared_pairs->len; i++) {
        const PairEvidence *evidence = compared_pairs->pdata[i];
        FieldFit fit = pair_evidence_field_fit(evidence);

        if (fit != FIELD_FITS) {
            return g_strdup_printf("the field is too %s to compare %s and %s",
                                   fit == FIELD_TOO_STRONG ? "strong" : "weak",
                                   side_name(monitor, evidence, SIDE_A),
                                   side_name(monitor, evidence, SIDE_B));
        }
    }

    const Race *race = stopping_race(monitor->stopping);
    if (race != NULL) {
        return g_strdup_printf(
            "%s leads, %d of %d players left",
            experiment_player_name(monitor->experiment, stopping_leader(monitor->stopping)),
            __builtin_popcountll(race->running),
            __builtin_popcountll(tables_contenders(monitor->experiment)));
    }

    const PairEvidence *first = compared_pairs->pdata[0];
    if (compared_pairs->len == 1) {
        const Metric *metric = first->terms.primary;

        return g_strdup_printf(
            "%s %s, %s %s: %s", side_name(monitor, first, SIDE_A),
            number_text(pair_evidence_mean(first, SIDE_A, metric), metric->style).text,
            side_name(monitor, first, SIDE_B),
            number_text(pair_evidence_mean(first, SIDE_B, metric), metric->style).text,
            verdict_name(primary_finding(first).verdict));
    }
    for (guint i = 0; i < compared_pairs->len; i++) {
        decided += primary_finding(compared_pairs->pdata[i]).verdict != VERDICT_UNDECIDED;
    }
    return g_strdup_printf("%u of %u comparisons decided", decided, compared_pairs->len);
}

const GPtrArray *monitor_pairs(const Monitor *monitor)
{
    return monitor->compared_pairs;
}

int64_t monitor_games_counted(const Monitor *monitor)
{
    return monitor->games_counted;
}

int64_t monitor_games_scheduled(const Monitor *monitor)
{
    return schedule_game_count(monitor->schedule);
}

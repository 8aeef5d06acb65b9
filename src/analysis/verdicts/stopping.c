#include "analysis/verdicts/stopping.h"

#include <math.h>

#include "experiment/tables.h"

static_assert(sizeof(PlayerSet) == sizeof((Race){}.running));

enum { FIRST_WAVE_BLOCKS = 16 };

typedef struct {
    int64_t deals;
    Verdict verdict;
} VerdictChange;

typedef struct {
    const PairEvidence *evidence;
    GArray *changes;        /* VerdictChange, in order */
    GArray *retired_tables; /* int: those of its tables that play no more */
    int64_t rounds_raced;
} Pair;

typedef struct {
    GPtrArray *pairs;
    guint revision; /* that added it */
    bool retired;
    int64_t blocks;
} TableState;

struct Stopping {
    const Experiment *experiment;
    TableState *tables;
    GPtrArray *pairs;
    Pair *by_players[EXPERIMENT_MOST_PLAYERS][EXPERIMENT_MOST_PLAYERS];
    Race race;
    bool race_may_advance;
};

static void pair_free(void *data)
{
    Pair *pair = data;

    g_array_unref(pair->changes);
    g_array_unref(pair->retired_tables);
    g_free(pair);
}

Stopping *stopping_new(const GPtrArray *revisions)
{
    Stopping *stopping = g_new0(Stopping, 1);
    const Experiment *experiment = revisions->pdata[revisions->len - 1];

    stopping->experiment = experiment;
    stopping->tables = g_new0(TableState, experiment->tables->len);
    stopping->pairs = g_ptr_array_new_with_free_func(pair_free);
    for (guint revision = 0, table = 0; revision < revisions->len; revision++) {
        for (; table < ((const Experiment *)revisions->pdata[revision])->tables->len; table++) {
            stopping->tables[table] = (TableState){
                .pairs = g_ptr_array_new(),
                .revision = revision,
                .retired = table_is_retired(experiment, experiment_table(experiment, table)),
            };
        }
    }
    if (experiment->stop == STOP_BEST) {
        stopping->race.running = tables_contenders(experiment);
    }
    return stopping;
}

void stopping_free(Stopping *stopping)
{
    for (guint i = 0; i < stopping->experiment->tables->len; i++) {
        g_ptr_array_unref(stopping->tables[i].pairs);
    }
    g_ptr_array_unref(stopping->pairs);
    g_free(stopping->tables);
    g_free(stopping);
}

void stopping_connect(Stopping *stopping, int table, const PairEvidence *evidence)
{
    int a = evidence->sides[SIDE_A].player;
    int b = evidence->sides[SIDE_B].player;
    Pair *pair = stopping->by_players[a][b];

    if (pair == NULL) {
        pair = stopping->by_players[a][b] = stopping->by_players[b][a] = g_new(Pair, 1);
        *pair = (Pair){evidence, g_array_new(FALSE, FALSE, sizeof(VerdictChange)),
                       g_array_new(FALSE, FALSE, sizeof(int))};
        g_ptr_array_add(stopping->pairs, pair);
    }
    if (!g_ptr_array_find(stopping->tables[table].pairs, pair, NULL)) {
        g_ptr_array_add(stopping->tables[table].pairs, pair);
        if (stopping->tables[table].retired) {
            g_array_append_val(pair->retired_tables, table);
        }
    }
}

static Verdict verdict_after(const Pair *pair, int64_t deals)
{
    for (guint i = pair->changes->len; i-- > 0;) {
        VerdictChange change = g_array_index(pair->changes, VerdictChange, i);

        if (change.deals <= deals) {
            return change.verdict;
        }
    }
    return VERDICT_UNDECIDED;
}

void stopping_add_block(Stopping *stopping, int table)
{
    TableState *state = &stopping->tables[table];

    state->blocks++;
    stopping->race_may_advance = stopping->experiment->stop == STOP_BEST;
    for (guint i = 0; stopping->experiment->stop != STOP_AT_END && i < state->pairs->len; i++) {
        const Pair *pair = state->pairs->pdata[i];
        const PairEvidence *evidence = pair->evidence;
        VerdictChange now = {evidence->deals_closed,
                             pair_evidence_finding(evidence, evidence->terms.primary).verdict};

        if (now.verdict != verdict_after(pair, now.deals)) {
            g_array_append_val(pair->changes, now);
        }
    }
}

/* A pair has no more deals than a retired player left it. */
static bool can_gain_deals(const Stopping *stopping, const Pair *pair)
{
    for (guint i = 0; i < pair->retired_tables->len; i++) {
        if (stopping->tables[g_array_index(pair->retired_tables, int, i)].blocks <=
            pair->evidence->deals_closed) {
            return false;
        }
    }
    return true;
}

static bool both_are_running(const Stopping *stopping, const Pair *pair)
{
    return race_is_running(&stopping->race, pair->evidence->sides[SIDE_A].player) &&
           race_is_running(&stopping->race, pair->evidence->sides[SIDE_B].player);
}

static bool next_round_is_in(const Stopping *stopping)
{
    bool any = false;

    for (guint i = 0; i < stopping->pairs->len; i++) {
        const Pair *pair = stopping->pairs->pdata[i];

        if (!both_are_running(stopping, pair)) {
            continue;
        }
        if (pair->evidence->deals_closed > stopping->race.rounds) {
            any = true;
        } else if (can_gain_deals(stopping, pair)) {
            return false;
        }
    }
    return any;
}

static Verdict verdict_on(const Stopping *stopping, int a, int b, int64_t deals)
{
    const Pair *pair = stopping->by_players[a][b];
    Verdict verdict = pair != NULL ? verdict_after(pair, deals) : VERDICT_UNDECIDED;

    if ((verdict != VERDICT_BETTER && verdict != VERDICT_WORSE) ||
        pair->evidence->sides[SIDE_A].player == a) {
        return verdict;
    }
    return verdict == VERDICT_BETTER ? VERDICT_WORSE : VERDICT_BETTER;
}

static Verdict verdict_in_next_round(int a, int b, void *context)
{
    const Stopping *stopping = context;

    return verdict_on(stopping, a, b, stopping->race.rounds + 1);
}

Verdict stopping_race_verdict(const Stopping *stopping, int a, int b)
{
    Verdict verdict = verdict_on(stopping, a, b, stopping->race.rounds);

    /* A floor or ceiling ends the race, as more games would show nothing, but proves no tie. */
    return verdict == VERDICT_EQUIVALENT &&
                   pair_evidence_field_fit(stopping->by_players[a][b]->evidence) != FIELD_FITS
               ? VERDICT_UNDECIDED
               : verdict;
}

const Race *stopping_race(Stopping *stopping)
{
    while (stopping->race_may_advance && !stopping->race.over && next_round_is_in(stopping)) {
        for (guint i = 0; i < stopping->pairs->len; i++) {
            Pair *pair = stopping->pairs->pdata[i];

            pair->rounds_raced += both_are_running(stopping, pair);
        }
        race_add_round(&stopping->race, verdict_in_next_round, stopping);
    }
    stopping->race_may_advance = false;
    return stopping->experiment->stop == STOP_BEST ? &stopping->race : NULL;
}

static double lead_over(int a, int b, void *context)
{
    const Pair *pair = ((const Stopping *)context)->by_players[a][b];

    if (pair == NULL || pair->evidence->deals_closed == 0) {
        return NAN;
    }

    const PairEvidence *evidence = pair->evidence;
    bool higher_is_better = evidence->terms.primary->direction == METRIC_HIGHER_IS_BETTER;
    double difference = evidence->watch.sample.mean;
    return (evidence->sides[SIDE_A].player == a) == higher_is_better ? difference : -difference;
}

int stopping_leader(Stopping *stopping)
{
    return race_leader(stopping_race(stopping), lead_over, stopping);
}

bool stopping_pair_goes_on(Stopping *stopping, const PairEvidence *evidence)
{
    const Race *race = stopping_race(stopping);
    const Pair *pair =
        stopping->by_players[evidence->sides[SIDE_A].player][evidence->sides[SIDE_B].player];

    return pair != NULL && can_gain_deals(stopping, pair) &&
           (race == NULL || (!race->over && both_are_running(stopping, pair)));
}

int64_t stopping_reach_ahead(const Looks *looks, int64_t deals, bool races)
{
    int64_t reach =
        MAX(FIRST_WAVE_BLOCKS, deals + (races ? MAX(FIRST_WAVE_BLOCKS / 2, deals / 4) : deals));

    for (int i = 0; i < looks->count; i++) {
        if (looks->blocks[i] > deals) {
            return MIN(reach, looks->blocks[i]);
        }
    }
    return reach;
}

/* The deals that the pair's present verdict took, or that it has raced for. */
static int64_t deals_used(const Pair *pair, bool races)
{
    int64_t deals = 0;

    for (guint i = pair->changes->len; i-- > 0;) {
        VerdictChange change = g_array_index(pair->changes, VerdictChange, i);

        if (change.verdict == VERDICT_UNDECIDED) {
            break;
        }
        deals = change.deals;
    }
    return races ? pair->rounds_raced : deals;
}

static int64_t blocks_for_own_pairs(Stopping *stopping, const TableState *table, bool ahead)
{
    const Race *race = stopping_race(stopping);
    int64_t blocks = 0;

    for (guint i = 0; !table->retired && i < table->pairs->len; i++) {
        const Pair *pair = table->pairs->pdata[i];
        int64_t deals = race != NULL ? race->rounds : pair->evidence->deals_closed;

        if (stopping_pair_goes_on(stopping, pair->evidence) &&
            (race != NULL || verdict_after(pair, deals) == VERDICT_UNDECIDED)) {
            blocks = MAX(blocks, ahead ? stopping_reach_ahead(&pair->evidence->watch.looks, deals,
                                                              race != NULL)
                                       : deals + 1);
        }
    }
    return blocks;
}

/* A table that is in no comparison keeps one block behind the tables that were added with it, and
 * plays all its games if there are none. */
static int64_t blocks_in_company(Stopping *stopping, const TableState *table, bool ahead)
{
    const Experiment *experiment = stopping->experiment;
    int64_t planned = experiment->games / experiment_block_size(experiment);
    int64_t blocks = -1;

    for (guint i = 0; i < experiment->tables->len; i++) {
        const TableState *other = &stopping->tables[i];

        if (other->revision == table->revision && other->pairs->len > 0) {
            int64_t wanted = blocks_for_own_pairs(stopping, other, ahead);
            int64_t played =
                wanted > planned && other->blocks == planned ? planned : other->blocks - 1;

            blocks = MAX(blocks, MAX(played, ahead ? wanted : 0));
        }
    }
    return blocks >= 0 ? blocks : INT64_MAX;
}

static int64_t blocks_for(Stopping *stopping, int table, bool ahead)
{
    const TableState *state = &stopping->tables[table];

    if (state->retired) {
        return 0;
    }
    if (stopping->experiment->stop == STOP_AT_END) {
        return INT64_MAX;
    }

    int64_t blocks = state->pairs->len > 0 ? blocks_for_own_pairs(stopping, state, ahead)
                                           : blocks_in_company(stopping, state, ahead);
    int rotation = experiment_rotation_size(stopping->experiment) /
                   experiment_block_size(stopping->experiment);
    int64_t used = state->pairs->len > 0 ? 0 : state->blocks;

    /* A table finishes the rotation in which its verdicts came, so that seats are shared evenly.
     * Games that were played ahead, and are counted late, must not begin another. */
    for (guint i = 0; rotation > 1 && i < state->pairs->len; i++) {
        used = MAX(used, deals_used(state->pairs->pdata[i], stopping_race(stopping) != NULL));
    }
    return rotation > 1 ? MAX(blocks, (used + rotation - 1) / rotation * rotation) : blocks;
}

int64_t stopping_blocks_needed(Stopping *stopping, int table)
{
    return blocks_for(stopping, table, false);
}

int64_t stopping_blocks_worth_playing(Stopping *stopping, int table)
{
    return blocks_for(stopping, table, true);
}

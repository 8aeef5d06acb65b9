#include "experiment/schedule.h"

/* From the one that varies fastest. */
enum { AXIS_TABLE, AXIS_ORDER, AXIS_REPEAT, AXIS_BLOCK, AXES };

/* Blocks in a row that run through one range along each axis. */
typedef struct {
    int64_t start, end; /* blocks scheduled before it, and up to its end */
    int64_t first[AXES], length[AXES];
} BlockSpan;

struct Schedule {
    const Experiment *experiment; /* the newest revision */
    GArray *spans;
    int64_t blocks;
};

/* The cyclic orders of four seats, each followed by its mirror image, so that over two rotations a
 * player is as often upstream of another as downstream. */
static const uint8_t arrangements[][MAX_SEATS] = {
    {0, 1, 2, 3}, {0, 3, 2, 1}, {0, 2, 3, 1}, {0, 1, 3, 2}, {0, 3, 1, 2}, {0, 2, 1, 3},
};

static void add_span(Schedule *schedule, const int64_t first[AXES], const int64_t end[AXES])
{
    BlockSpan span = {.start = schedule->blocks};
    int64_t blocks = 1;

    for (int axis = 0; axis < AXES; axis++) {
        span.first[axis] = first[axis];
        span.length[axis] = MAX(end[axis] - first[axis], 0);
        blocks *= span.length[axis];
    }
    if (blocks > 0) {
        span.end = schedule->blocks += blocks;
        g_array_append_val(schedule->spans, span);
    }
}

Schedule *schedule_new(const GPtrArray *revisions)
{
    Schedule *schedule = g_new0(Schedule, 1);
    int64_t reached[AXES] = {0};

    schedule->spans = g_array_new(FALSE, FALSE, sizeof(BlockSpan));
    for (guint i = 0; i < revisions->len; i++) {
        const Experiment *experiment = revisions->pdata[i];
        const int64_t ends[AXES] = {
            experiment->tables->len,
            MAX(experiment->probe.orders, 1),
            MAX(experiment->probe.repeats, 1),
            experiment->games / experiment_block_size(experiment),
        };

        /* New tables catch up, and then all go on together. */
        for (int axis = 0; axis < AXES; axis++) {
            int64_t first[AXES] = {0};

            first[axis] = reached[axis];
            reached[axis] = ends[axis];
            add_span(schedule, first, reached);
        }
        schedule->experiment = experiment;
    }
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_array_unref(schedule->spans);
    g_free(schedule);
}

int64_t schedule_game_count(const Schedule *schedule)
{
    return schedule->blocks * experiment_block_size(schedule->experiment);
}

int64_t schedule_next_block(const Schedule *schedule, int table, int64_t id)
{
    int size = experiment_block_size(schedule->experiment);
    int64_t from = (id + size - 1) / size;

    for (guint i = 0; i < schedule->spans->len; i++) {
        const BlockSpan *span = &g_array_index(schedule->spans, BlockSpan, i);
        int64_t tables = span->length[AXIS_TABLE];
        int64_t offset = table - span->first[AXIS_TABLE];
        int64_t place = span->start + offset;

        place += (MAX(from - place, 0) + tables - 1) / tables * tables;
        if (offset >= 0 && offset < tables && place < span->end) {
            return place * size + 1;
        }
    }
    return schedule_game_count(schedule) + 1;
}

/* `step` is the game's place in its rotation. Under `pairing: games` a rotation begins with the
 * very game that it would begin with in blocks, and shares no other deal with them, so runs of the
 * two kinds can be compared rotation by rotation. */
static uint64_t deal_of(Pairing pairing, const ScheduledGame *scheduled, int step)
{
    return pairing == PAIRING_NONE    ? scheduled->number
           : pairing == PAIRING_GAMES ? scheduled->rotation + (int64_t)step * EXPERIMENT_MOST_GAMES
                                      : scheduled->rotation;
}

ScheduledGame schedule_scheduled_game(const Schedule *schedule, int64_t id)
{
    g_assert(id >= 1 && id <= schedule_game_count(schedule));

    const Experiment *experiment = schedule->experiment;
    int seats = experiment->game->simulator->seats;
    int size = experiment_block_size(experiment);
    int64_t place = (id - 1) / size;
    int rotation_size = experiment_rotation_size(experiment);
    const BlockSpan *span = &g_array_index(schedule->spans, BlockSpan, 0);

    for (span += schedule->spans->len - 1; span->start > place;) {
        span--;
    }
    int64_t at[AXES];

    place -= span->start;
    for (int axis = 0; axis < AXES; axis++) {
        at[axis] = span->first[axis];
        if (span->length[axis] > 1) {
            at[axis] += place % span->length[axis];
            place /= span->length[axis];
        }
    }
    ScheduledGame scheduled = {
        .id = id,
        .table = (int)at[AXIS_TABLE],
        .block = at[AXIS_BLOCK],
        .number = at[AXIS_BLOCK] * size + (id - 1) % size,
        .order = (int)at[AXIS_ORDER],
        .repeat = (int)at[AXIS_REPEAT],
    };
    const Table *table = experiment_table(experiment, scheduled.table);
    int step = (int)(scheduled.number % rotation_size);

    scheduled.rotation = scheduled.number / rotation_size;
    scheduled.deal = deal_of(experiment->pairing, &scheduled, step);

    const uint8_t *order =
        arrangements[rotation_size == MAX_SEATS ? scheduled.rotation % G_N_ELEMENTS(arrangements)
                                                : 0];
    for (int seat = 0; seat < seats; seat++) {
        scheduled.players[(seat + step) % seats] = table->players[order[seat]];
    }
    return scheduled;
}

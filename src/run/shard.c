#include "run/shard.h"

#include "base/error.h"

enum { MOST_SHARDS = 100000 };

bool shard_read(const char *text, Shard *shard, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text != NULL ? text : "1/1", "/", 3);
    gint64 index;
    gint64 count;

    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_signed(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_signed(parts[0], 10, 1, count, &index, NULL)) {
        return fail_input(error, "--shard takes I/N with I from 1 to N, such as 2/8, not \"%s\"",
                          text);
    }
    *shard = (Shard){(int)index, (int)count};
    return true;
}

int64_t shard_next_block(Shard shard, const Schedule *schedule, int table, int64_t id)
{
    while ((id = schedule_next_block(schedule, table, id)) <= schedule_game_count(schedule) &&
           shard.count > 1) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);

        if (shard_holds(shard, &scheduled)) {
            break;
        }
    }
    return id;
}

double shard_fraction(Shard shard, const Experiment *experiment)
{
    int rotations = experiment->games / experiment_rotation_size(experiment);
    int held = rotations / shard.count + (shard.index <= rotations % shard.count);

    return (double)held / rotations;
}

char *shard_text(Shard shard)
{
    return shard.count > 1 ? g_strdup_printf("%d/%d", shard.index, shard.count) : NULL;
}

#include "play/bot_games.h"

#include "base/threads.h"
#include "play/match.h"

enum { BATCH_GAMES_PER_THREAD = 512, MOST_BATCH_GAMES = 16384 };

typedef struct {
    const Experiment *experiment;
    const Schedule *schedule;
    int64_t first_id;
    int count;
    GameResult *results;
} Batch;

static void play_game(int index, void *data)
{
    const Batch *batch = data;
    ScheduledGame scheduled = schedule_scheduled_game(batch->schedule, batch->first_id + index);
    MatchSetup setup = match_setup(batch->experiment, &scheduled);
    g_autoptr(Match) match = match_new(&setup, NULL);
    bool advanced = match_advance(match, NULL);

    g_assert(advanced && match_waiting(match) == 0);
    batch->results[index] = *match_result(match);
}

void bot_games_play(const Experiment *experiment, int threads, ResultVisitor visit, void *context)
{
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();

    g_ptr_array_add(revisions, (Experiment *)experiment);

    g_autoptr(Schedule) schedule = schedule_new(revisions);
    int64_t games = schedule_game_count(schedule);
    int size = MIN(threads * BATCH_GAMES_PER_THREAD, MOST_BATCH_GAMES);
    g_autofree GameResult *results = g_new(GameResult, size);

    for (int64_t done = 0; done < games; done += size) {
        Batch batch = {experiment, schedule, done + 1, (int)MIN(size, games - done), results};

        threads_share("bot-games", threads, batch.count, play_game, &batch);
        for (int i = 0; i < batch.count; i++) {
            visit(&results[i], context);
        }
    }
}

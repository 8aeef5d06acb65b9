#include "play/batch.h"

static void new_game_clear(void *game)
{
    g_clear_pointer(&((NewGame *)game)->history, history_free);
}

Batch *batch_new(const Experiment *experiment)
{
    Batch *batch = g_new0(Batch, 1);

    batch->experiment = experiment;
    batch->new_games = g_array_new(FALSE, FALSE, sizeof(NewGame));
    batch->finished = g_ptr_array_new_with_free_func(g_free);
    batch->waiting = g_ptr_array_new_with_free_func((GDestroyNotify)match_free);
    batch->decisions = g_array_new(FALSE, FALSE, sizeof(DecisionRow));
    g_array_set_clear_func(batch->new_games, new_game_clear);
    g_array_set_clear_func(batch->decisions, (GDestroyNotify)decision_row_clear);
    return batch;
}

void batch_free(Batch *batch)
{
    g_array_unref(batch->new_games);
    g_clear_pointer(&batch->resumed, match_free);
    g_ptr_array_unref(batch->finished);
    g_ptr_array_unref(batch->waiting);
    g_array_unref(batch->decisions);
    g_clear_error(&batch->error);
    g_free(batch);
}

static void advance(Batch *batch, Match *taken)
{
    g_autoptr(Match) match = taken;

    if (!match_advance(match, &batch->error)) {
        return;
    }
    match_take_decisions(match, batch->decisions);
    if (match_waiting(match) != 0) {
        g_ptr_array_add(batch->waiting, g_steal_pointer(&match));
    } else {
        Record record = match_record(match);

        g_ptr_array_add(batch->finished, game_row_new(match_result(match), &record));
    }
}

void batch_play(Batch *batch, const int *cancelled)
{
    gint64 started = g_get_monotonic_time();

    if (batch->resumed != NULL) {
        advance(batch, g_steal_pointer(&batch->resumed));
    }
    for (guint i = 0; i < batch->new_games->len && !batch->error && !g_atomic_int_get(cancelled);
         i++) {
        NewGame *game = &g_array_index(batch->new_games, NewGame, i);
        MatchSetup setup = match_setup(batch->experiment, &game->scheduled);

        advance(batch, match_new(&setup, g_steal_pointer(&game->history)));
    }
    batch->seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
}

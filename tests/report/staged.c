#include "report/staged.h"

#include <stdlib.h>

#include "base/terminal.h"
#include "experiment/texts.h"
#include "games/othello/tallies.h"
#include "store/games.h"
#include "store/reviews.h"
#include "store/sql.h"
#include "support/cli.h"

Store *stage_open(const char *path, const char *experiment, const char *shard)
{
    Experiment *first = experiment_from_text(experiment);
    Store *store = store_open_to_write(path, NULL);

    g_assert_true(sql_script(store, "BEGIN", NULL));
    g_assert_true(store_create(store, first->game, shard, NULL));
    g_assert_true(store_add_revision(store, first, NULL));
    return store;
}

void stage_extend(Store *store, const char *experiment)
{
    g_autoptr(Experiment) wanted = experiment_from_text(experiment);

    g_assert_true(
        store_add_revision(store, experiment_extend(store_experiment(store), wanted, NULL), NULL));
}

static void add_review(Store *store, const GameResult *result)
{
    g_autoptr(GArray) nothing = g_array_new(FALSE, FALSE, 1);

    g_assert_true(
        store_add_review(store, &(Review){*result, .grades = nothing, .luck = nothing}, NULL));
}

void stage_play(Store *store, Outcomes outcomes, const char *sql)
{
    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    g_autoptr(GError) error = NULL;
    int64_t ruleset = store_ruleset(store, store_experiment(store)->rules, NULL);

    for (int64_t id = 1; id <= schedule_game_count(schedule); id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);
        GameResult result = {
            .id = id, .table = scheduled.table, .block = scheduled.block, .digest = id};
        Record record = {store->game, .actions = (const Action *)&result.digest,
                         .action_count = sizeof result.digest};

        memcpy(result.players, scheduled.players, sizeof result.players);
        if (outcomes(&scheduled, &result)) {
            g_autofree GameRow *row = game_row_new(&result, &record);

            g_assert_true(store_add_game(store, row, ruleset, NULL, NULL));
            if (result.reviewed) {
                add_review(store, &result);
            }
        }
    }
    sql_script(store, sql != NULL ? sql : "", &error);
    g_assert_no_error(error);
    g_assert_true(sql_script(store, "COMMIT", NULL));
    g_clear_pointer(&schedule, schedule_free);
    store_close(store);
}

bool stage_othello(const ScheduledGame *scheduled, GameResult *result, int winner)
{
    for (int seat = 0; seat < 2; seat++) {
        int32_t *counts = result->tallies.counts[seat];
        bool won = scheduled->players[seat] == winner;
        bool lost = scheduled->players[1 - seat] == winner;

        counts[TALLY_PLACEMENT] = 1 + lost;
        counts[TALLY_SCORE] = 32 + 8 * (won - lost);
        counts[won ? OTHELLO_TALLY_WINS : lost ? OTHELLO_TALLY_LOSSES : OTHELLO_TALLY_DRAWS] = 1;
    }
    return true;
}

char *printed_words(const char *arguments)
{
    g_autoptr(Outcome) outcome = magure("%s", arguments);
    g_auto(GStrv) lines = g_strsplit(outcome->out, "\n", -1);
    g_autoptr(GRegex) spaces = g_regex_new("[ \n]+", 0, 0, NULL);

    assert_status(outcome, 0);
    for (char **line = lines; *line != NULL; line++) {
        g_assert_cmpint(terminal_width(*line), <=, 100);
    }
    return g_regex_replace_literal(spaces, outcome->out, -1, 0, " ", 0, NULL);
}

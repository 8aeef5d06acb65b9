#include "experiment/schedule.h"
#include "experiment/tables.h"
#include "experiment/texts.h"
#include "support/files.h"

#define FOUR "game: mahjong\nplayers: [random, random, random, random]\n"

static GPtrArray *revisions_from_text(const char *text)
{
    GPtrArray *revisions = g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);

    g_ptr_array_add(revisions, experiment_from_text(text));
    return revisions;
}

/* Each game as TABLE/BLOCK/DEAL:PLAYERS. Run files depend on these. */
static void assert_fixtures(const GPtrArray *revisions, const char *expected)
{
    g_autoptr(Schedule) schedule = schedule_new(revisions);
    g_autoptr(GString) text = g_string_new(NULL);
    const Experiment *experiment = revisions->pdata[0];

    for (int64_t id = 1; id <= schedule_game_count(schedule); id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);

        g_string_append_printf(text, " %d/%d/%llu:", scheduled.table, (int)scheduled.block,
                               (unsigned long long)scheduled.deal);
        for (int seat = 0; seat < experiment->game->simulator->seats; seat++) {
            g_string_append_c(text, 'a' + scheduled.players[seat]);
        }
    }
    g_assert_cmpstr(text->str + 1, ==, expected);
}

typedef struct {
    const char *name, *text, *expected;
} Case;

static const Case cases[] = {
    {"rotated", FOUR "games: 5\n",
     "0/0/0:abcd 0/0/0:dabc 0/0/0:cdab 0/0/0:bcda 0/1/1:adcb 0/1/1:badc 0/1/1:cbad 0/1/1:dcba"},
    {"unpaired", FOUR "games: 4\npairing: none\n", "0/0/0:abcd 0/0/1:dabc 0/0/2:cdab 0/0/3:bcda"},
    {"single-games", FOUR "games: 5\npairing: games\n",
     "0/0/0:abcd 0/1/1000000000:dabc 0/2/2000000000:cdab 0/3/3000000000:bcda "
     "0/4/1:adcb 0/5/1000000001:badc 0/6/2000000001:cbad 0/7/3000000001:dcba"},
    {"fixed", FOUR "games: 3\nseats: fixed\n", "0/0/0:abcd 0/1/1:abcd 0/2/2:abcd"},
    {"two-tables", "game: othello\nplayers: [random, random]\nfield: greedy\ngames: 4\n",
     "0/0/0:ac 0/0/0:ca 1/0/0:bc 1/0/0:cb 0/1/1:ac 0/1/1:ca 1/1/1:bc 1/1/1:cb"},
};

static void test_fixtures(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(GPtrArray) revisions = revisions_from_text(row->text);

    assert_fixtures(revisions, row->expected);
}

static void test_extension_appends(void)
{
    g_autoptr(GPtrArray) revisions =
        revisions_from_text("game: othello\nseats: fixed\nplayers: [random, greedy]\ngames: 2\n");
    g_autoptr(Experiment) wanted = experiment_from_text(
        "game: othello\nseats: fixed\nplayers: [random, greedy, random]\ngames: 3\n");

    g_ptr_array_add(revisions, experiment_extend(revisions->pdata[0], wanted, NULL));
    assert_fixtures(revisions, "0/0/0:ab 0/1/1:ab 1/0/0:ac 2/0/0:bc 1/1/1:ac 2/1/1:bc "
                               "0/2/2:ab 1/2/2:ac 2/2/2:bc");
}

static void test_six_blocks_hold_every_seating(void)
{
    g_autoptr(GPtrArray) revisions = revisions_from_text(FOUR "games: 24\n");
    g_autoptr(Schedule) schedule = schedule_new(revisions);
    bool seen[256] = {false};

    for (int64_t id = 1; id <= 24; id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);
        const int *players = scheduled.players;
        int seating = players[0] << 6 | players[1] << 4 | players[2] << 2 | players[3];

        g_assert_cmpint(1 << players[0] | 1 << players[1] | 1 << players[2] | 1 << players[3], ==,
                        15);
        g_assert_false(seen[seating]);
        g_assert_cmpint(scheduled.number, ==, id - 1);
        seen[seating] = true;
    }
}

static void test_longest_run(void)
{
    g_autoptr(GPtrArray) revisions =
        revisions_from_text(FOUR "games: 1,000,000,000\nfield: greedy\n");
    g_autoptr(Schedule) schedule = schedule_new(revisions);
    ScheduledGame last = schedule_scheduled_game(schedule, 4000000000);

    g_assert_cmpint(schedule_game_count(schedule), ==, 4000000000);
    g_assert_cmpint(last.table, ==, 3);
    g_assert_cmpint(last.number, ==, 999999999);
}

static int meetings(const Experiment *experiment, int a, int b)
{
    int count = 0;

    for (guint i = 0; i < experiment->tables->len; i++) {
        const Table *table = experiment_table(experiment, i);

        count += table_has(experiment, table, a) && table_has(experiment, table, b);
    }
    return count;
}

static void test_many_players_are_balanced(void)
{
    g_autoptr(GString) text = g_string_new("game: mahjong\nplayers:\n");

    for (int count = 1; count <= 20; count++) {
        g_string_append(text, "- random\n");
        if (count < 5) {
            continue;
        }
        g_autoptr(Experiment) experiment = experiment_from_text(text->str);
        int tables = (int)experiment->tables->len;
        double fair_share = tables * 12.0 / (count * (count - 1));

        g_assert_cmpint(tables, <=, count <= 13 ? count : 3 * count);
        for (int a = 0; a < count; a++) {
            g_assert_cmpint(meetings(experiment, a, a) * count, ==, tables * 4);
            for (int b = 0; b < a; b++) {
                g_assert_cmpint(meetings(experiment, a, b), >=, 1);
                g_assert_cmpfloat_with_epsilon(meetings(experiment, a, b), fair_share,
                                               count <= 13 ? 0.999 : 2);
            }
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/schedule/fixtures", cases, test_fixtures);
    g_test_add_func("/schedule/extension-appends", test_extension_appends);
    g_test_add_func("/schedule/six-blocks-hold-every-seating", test_six_blocks_hold_every_seating);
    g_test_add_func("/schedule/longest-run", test_longest_run);
    g_test_add_func("/schedule/many-players-are-balanced", test_many_players_are_balanced);
    return g_test_run();
}

/* Writes a run file of mahjong games by the test players with habits, for `magure review`. */
#include <stdlib.h>

#include "experiment/schedule.h"
#include "games/record.h"
#include "store/games.h"
#include "zoo.h"

enum { AT_PATH = 1, AT_SETTINGS, AT_PLAYERS };

/* By its family's name and its amount, such as "by eye 1.5". */
static Policy find_player(const GPtrArray *zoo, const char *name)
{
    for (guint i = 0; i < zoo->len; i++) {
        const ZooPlayer *player = zoo->pdata[i];
        g_autofree char *own = g_strdup_printf("%s %g", player->family->name, player->amount);

        if (g_str_equal(own, name)) {
            return zoo_policy(player);
        }
    }
    g_error("no test player is called \"%s\"", name);
}

/* In the file each is a bot with slips, which a review treats as it treats a model. */
static Experiment *read_experiment(const char *settings, char **names)
{
    g_autoptr(json_t) stored = json_loads(settings, 0, NULL);
    g_autoptr(GError) error = NULL;
    json_t *players = json_object();

    for (int i = 0; names[i] != NULL; i++) {
        json_object_set_new(players, (char[]){(char)('a' + i), '\0'},
                            json_pack("{ss sf}", "bot", "cautious", "slips", 0.5));
    }
    json_object_update_new(stored, json_pack("{ss so}", "game", "mahjong", "players", players));

    Experiment *experiment = experiment_from_json(stored, &error);
    g_assert_no_error(error);
    return experiment;
}

static GameRow *play(const Experiment *experiment, const ScheduledGame *scheduled,
                     const Policy *players)
{
    const Game *game = experiment->game;
    const Simulator *simulator = game->simulator;
    uint8_t dealt[MAX_DEALT_POSITION];
    Start start = game_deal(game, experiment->rules, experiment->seed, scheduled->deal, dealt);
    g_autofree void *state = g_malloc0(simulator->state_size);
    g_autoptr(GByteArray) actions = g_byte_array_new();
    GameResult result = {scheduled->id, scheduled->table, scheduled->block};
    Sink sink = tallies_sink(game->tallies, &result.tallies);
    Rng rng = rng_new(seed_mix(experiment->seed, scheduled->id));

    memcpy(result.players, scheduled->players, sizeof result.players);
    simulator->start(state, experiment->rules, &start, &sink);
    for (SeatSet acting; (acting = simulator->to_act(state)) != 0;) {
        int seat = seat_set_first(acting);
        Action action = policy_choose(&players[result.players[seat]], simulator, state, seat, &rng);

        g_byte_array_append(actions, &action, 1);
        simulator->apply(state, seat, action, &sink);
    }
    return game_row_new(&result,
                        &(Record){game, experiment->rules, start, actions->data, actions->len});
}

int main(int argc, char **argv)
{
    if (argc <= AT_PLAYERS) {
        g_printerr("usage: habit_games RUN.db '{\"games\": 100, \"field\": \"cautious\"}' "
                   "'by eye 1.5'...\n");
        return 2;
    }

    Experiment *experiment = read_experiment(argv[AT_SETTINGS], argv + AT_PLAYERS);
    g_autoptr(GPtrArray) zoo = zoo_players(experiment->game, false);
    Policy players[EXPERIMENT_MOST_PLAYERS];
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open_to_write(argv[AT_PATH], &error);

    for (int i = 0; i < (int)experiment->players->len; i++) {
        players[i] = i == experiment->field ? policy_of_bot(experiment->players->pdata[i])
                                            : find_player(zoo, argv[AT_PLAYERS + i]);
    }

    bool stored = store != NULL && store_begin(store, &error) &&
                  store_create(store, experiment->game, NULL, &error) &&
                  store_add_revision(store, experiment, &error);
    g_assert_no_error(error);

    int64_t ruleset = store_ruleset(store, experiment->rules, NULL);
    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    for (int64_t id = 1; stored && id <= schedule_game_count(schedule); id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);
        g_autofree GameRow *row = play(experiment, &scheduled, players);

        stored = store_add_game(store, row, ruleset, NULL, &error);
    }
    stored = stored && store_commit(store, &error);
    g_assert_no_error(error);
    return stored ? 0 : 1;
}

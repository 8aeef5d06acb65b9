#include "experiment/experiment.h"

#include <math.h>

#include "base/names.h"

enum { DEFAULT_BUDGET = 5 };

const Option experiment_options[] = {
    {"games", OPTION_INT, offsetof(Experiment, games),
     "games per table, rounded up so that seats are shared evenly; auto: as many as the budget "
     "affords",
     "100", .min = 1, .max = EXPERIMENT_MOST_GAMES, .change = OPTION_MAY_CHANGE},
    {"seed", OPTION_SEED, offsetof(Experiment, seed), "decides the deals", .initial = "1"},
    {"budget", OPTION_REAL, offsetof(Experiment, budget),
     "the most US dollars that the whole run may cost", .max = 1e7, .change = OPTION_MAY_CHANGE},
    {"concurrency", OPTION_INT, offsetof(Experiment, concurrency), "the most calls to send at once",
     .min = 1, .max = 100000, .change = OPTION_MAY_CHANGE},
    {"pairing", OPTION_CHOICE, offsetof(Experiment, pairing),
     "blocks: a block's games share a deal; none: each game has its own; games: each game has its "
     "own and is a block by itself, the default for paid players among bots, once luck is taken "
     "out",
     .choices = (const char *const[]){"blocks", "none", "games", NULL}},
    {"seats", OPTION_CHOICE, offsetof(Experiment, seats),
     "rotate: players take each seat in turn; fixed: they keep their seats",
     .choices = (const char *const[]){"rotate", "fixed", NULL}},
    {"stop", OPTION_CHOICE, offsetof(Experiment, stop),
     "at-end: play every game; decided: a table stops once its comparisons have verdicts; best: a "
     "player stops once it cannot be the best",
     .choices = (const char *const[]){"at-end", "decided", "best", NULL},
     .change = OPTION_MAY_CHANGE},
    {"primary", OPTION_TEXT, offsetof(Experiment, primary),
     .help = "the metric that verdicts rest on"},
    {"margin", OPTION_REAL, offsetof(Experiment, margin),
     "the largest gap in the primary metric that counts as equivalent", .max = 1e6},
    {"luck", OPTION_BOOL, offsetof(Experiment, measures_luck),
     "measure each game's luck as the run goes; on by default with a paid player",
     .change = OPTION_MAY_CHANGE},
    {0},
};

const Option probe_options[] = {
    {"repeats", OPTION_INT, offsetof(Probe, repeats), "times that each question is asked", "1",
     .min = 1, .max = PROBE_MOST_REPEATS},
    {"orders", OPTION_INT, offsetof(Probe, orders), "orders in which the options are shown", "1",
     .min = 1, .max = PROBE_MOST_REPEATS},
    {"source", OPTION_TEXT, offsetof(Probe, source), .help = "of the positions"},
    {"where", OPTION_TEXT, offsetof(Probe, conditions), .help = "conditions on the positions"},
    {"game", OPTION_INT, offsetof(Probe, game), "of the source", .min = 1, .max = G_MAXINT},
    {"rating_set", OPTION_INT, offsetof(Probe, rating_set), "its version", .min = 1,
     .max = G_MAXINT},
    {"rating_seed", OPTION_INT, offsetof(Probe, rating_seed), "of a fresh set", .min = 1,
     .max = G_MAXINT},
    {0},
};

const Option retired_option = {"retired", OPTION_BOOL,
                               .help = "keep the player's results, and give it no more games"};

int experiment_block_size(const Experiment *experiment)
{
    return experiment->pairing == PAIRING_GAMES ? 1 : experiment_rotation_size(experiment);
}

int experiment_rotation_size(const Experiment *experiment)
{
    return experiment->seats == SEATS_FIXED ? 1 : experiment->game->simulator->seats;
}

double experiment_budget(const Experiment *experiment)
{
    return isnan(experiment->budget) ? DEFAULT_BUDGET : experiment->budget;
}

const char *experiment_player_name(const Experiment *experiment, int player)
{
    return player_name(experiment->players->pdata[player]);
}

int experiment_find_player(const Experiment *experiment, const char *name, GError **error)
{
    const char *names[EXPERIMENT_MOST_PLAYERS + 1] = {NULL};

    for (guint i = 0; i < experiment->players->len; i++) {
        names[i] = experiment_player_name(experiment, (int)i);
    }
    return name_find("player", name, names, error);
}

int experiment_find_comparison(const Experiment *experiment, Comparison pair)
{
    for (guint i = 0; i < experiment->comparisons->len; i++) {
        Comparison other = g_array_index(experiment->comparisons, Comparison, i);

        if ((other.a == pair.a && other.b == pair.b) || (other.a == pair.b && other.b == pair.a)) {
            return (int)i;
        }
    }
    return -1;
}

static json_t *names_to_json(const Experiment *experiment, const int *players, int count)
{
    json_t *names = json_array();

    for (int i = 0; i < count; i++) {
        json_array_append_new(names, json_string(experiment_player_name(experiment, players[i])));
    }
    return names;
}

json_t *experiment_to_json(const Experiment *experiment)
{
    const Game *game = experiment->game;
    json_t *rules = json_pack("{ss}", "preset", experiment->preset);
    json_t *stored = json_pack("{ss so}", "game", game->name, "rules", rules);
    json_t *players = json_object();
    json_t *tables = json_array();
    json_t *comparisons = json_array();

    options_write(game->rule_options, experiment->rules, rules);
    options_write(experiment_options, experiment, stored);
    if (experiment->games == 0) {
        json_object_set_new(stored, "games", json_string("auto"));
    }
    if (experiment->field >= 0) {
        json_object_set_new(stored, "field",
                            json_string(experiment_player_name(experiment, experiment->field)));
    }
    for (guint i = 0; i < experiment->players->len; i++) {
        const Player *player = experiment->players->pdata[i];
        json_t *spec = player_to_json(player);

        if (player_set_has(experiment->retired, (int)i)) {
            json_object_set_new(spec, retired_option.name, json_true());
        }
        json_object_set_new(players, player_name(player), spec);
    }
    for (guint i = 0; i < experiment->tables->len; i++) {
        const Table *table = experiment_table(experiment, i);

        json_array_append_new(tables,
                              names_to_json(experiment, table->players, game->simulator->seats));
    }
    for (guint i = 0; i < experiment->comparisons->len; i++) {
        Comparison pair = g_array_index(experiment->comparisons, Comparison, i);

        json_array_append_new(comparisons, names_to_json(experiment, (int[]){pair.a, pair.b}, 2));
    }
    if (experiment_is_probe(experiment)) {
        json_object_set_new(stored, "probe", json_object());
        options_write(probe_options, &experiment->probe, json_object_get(stored, "probe"));
    }
    json_object_set_new(stored, "players", players);
    json_object_set_new(stored, "tables", tables);
    json_object_set_new(stored, "comparisons", comparisons);
    return stored;
}

void experiment_free(Experiment *experiment)
{
    for (guint i = 0; i < experiment->players->len; i++) {
        player_free(experiment->players->pdata[i]);
    }
    g_ptr_array_unref(experiment->players);
    g_array_unref(experiment->tables);
    g_array_unref(experiment->comparisons);
    g_clear_pointer(&experiment->probe.positions, g_ptr_array_unref);
    g_free(experiment->rules);
    g_free(experiment);
}

/* The steps of tools/rating/build. All but the last print lines of JSON.
 *
 *     rating_tool ladder GAME COUNT      each rung's lead over the one below
 *     rating_tool set GAME SEED COUNT    positions, with the value of every option
 *     rating_tool games GAME COUNT       each test player's results in real games
 *     rating_tool losses GAME SET...     each test player's losses on those sets
 *     rating_tool trials GAME GAMES LOSSES   the stopping rule, on the output of those two
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "games/registry.h"
#include "probe/rating_scale.h"
#include "probe/rating_set.h"
#include "real_games.h"
#include "trials.h"

/* A player that slips at random is asked this often, to find its true mean loss. */
enum { ASKINGS = 6, LARGEST_FILE = 1 << 30 };

static int number_in(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static void print_line(const json_t *row)
{
    g_autofree char *line = json_dumps(row, JSON_COMPACT | JSON_REAL_PRECISION(6));

    puts(line);
    fflush(stdout);
}

/* A fresh set is graded as `magure rate --seed` grades it, and the standard one with more care. */
static void print_set(const Game *game, const json_t *recipe, int seed, int count)
{
    const json_t *effort =
        json_object_get(recipe, seed == RATING_STANDARD_SEED ? "effort" : "fresh_effort");
    ReviewSettings settings = {.rollouts = number_in(effort, "rollouts"),
                               .exact_from = number_in(effort, "exact_from"),
                               .alone = true};
    g_autoptr(GPtrArray) positions = rating_set_draw(game, seed, count, 1);

    for (guint i = 0; i < positions->len; i++) {
        const Record *record = position_record(positions->pdata[i]);
        Choice choice;
        G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);
        Grade values;

        judge_moves(record, &settings, choice.legal, 1, &values);

        g_autofree char *line = rating_set_write_line(positions->pdata[i], &values);
        puts(line);
        grade_clear(&values);
    }
}

static void print_ladder(const Game *game, const json_t *recipe, int games)
{
    const json_t *ladder = json_object_get(recipe, "ladder");

    for (size_t i = 1; i < json_array_size(ladder); i++) {
        const json_t *rung = json_array_get(ladder, i);
        g_autoptr(ZooPlayer) player = zoo_bot(game, json_object_get(rung, "bot"));
        g_autoptr(ZooPlayer) below =
            zoo_bot(game, json_object_get(json_array_get(ladder, i - 1), "bot"));
        g_autoptr(json_t) row = json_pack("{sO so}", "name", json_object_get(rung, "name"), "lead",
                                          real_games_lead(game, player, below, games));

        print_line(row);
    }
}

static void print_games(const Game *game, const json_t *recipe, int games)
{
    g_autoptr(GPtrArray) players = zoo_players(game);

    for (guint i = 0; i < players->len; i++) {
        g_autoptr(json_t) row = zoo_player_to_json(players->pdata[i]);

        real_games_measure(game, recipe, players->pdata[i], games, row);
        print_line(row);
    }
}

typedef struct {
    void *state;
    Choice choice;
    Valuation valuation;
    double weight;
} OpenPosition;

static void open_position_clear(void *open)
{
    g_free(((OpenPosition *)open)->state);
}

static GBytes *read_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *text = file_read(path, LARGEST_FILE, &error);

    if (text == NULL) {
        g_error("%s: %s", path, error->message);
    }
    return text;
}

static GArray *open_set(const Game *game, const char *path)
{
    g_autoptr(GBytes) text = read_file(path);
    GPtrArray *positions = position_list_new(); /* kept, since states borrow from it */
    g_autoptr(GArray) values = grade_list_new();
    GArray *set = g_array_new(FALSE, FALSE, sizeof(OpenPosition));

    rating_set_read(game, g_bytes_get_data(text, NULL), positions, values);
    g_array_set_clear_func(set, open_position_clear);
    g_array_set_size(set, positions->len);
    for (guint i = 0; i < positions->len; i++) {
        const Position *position = positions->pdata[i];
        OpenPosition *open = &g_array_index(set, OpenPosition, i);

        open->state = position_open(position_record(position), REVEAL_NONE, &open->choice);
        open->weight = position->weight;
        valuation_read(game, &g_array_index(values, Grade, i), &open->choice, &open->valuation);
    }
    return set;
}

static void add_forecast(json_t *reading, const char *key, const LossCurve *curve, ClusterMean loss)
{
    if (curve->count > 0) {
        ClusterMean forecast = loss_curve_forecast(curve, loss);

        json_object_set_new(
            reading, key,
            json_pack("[fff]", forecast.value, forecast.interval.low, forecast.interval.high));
    }
}

/* "losses" are those of one asking, as is what `magure rate` would print from them. */
static json_t *read_player(const Game *game, const ZooPlayer *player, const GArray *set, Rng *rng)
{
    const RatingScale *scale = rating_scale_find(game);
    g_autoptr(Clusters) once = clusters_new();
    json_t *losses = json_array();
    json_t *means = json_array();

    for (guint i = 0; i < set->len; i++) {
        const OpenPosition *open = &g_array_index(set, OpenPosition, i);
        double total = 0;
        double loss = 0;

        for (int asking = 0; asking < ASKINGS; asking++) {
            Action move = zoo_choose(player, &open->choice, rng);

            loss = open->weight *
                   valuation_find_named(game, &open->valuation, &open->choice, move)->loss;
            total += loss;
        }
        clusters_add(once, i, loss);
        json_array_append_new(losses, json_real(loss));
        json_array_append_new(means, json_real(total / ASKINGS));
    }

    json_t *reading = json_pack("{so so}", "losses", losses, "means", means);
    if (scale != NULL) {
        ClusterMean loss = clusters_mean(once, (Bounds){0, scale->most_loss, .soft = true}, 0.05);

        add_forecast(reading, "rating", &scale->rating, loss);
        add_forecast(reading, "placement", &scale->placement, loss);
    }
    return reading;
}

static void print_losses(const Game *game, char **paths)
{
    g_autoptr(GPtrArray) players = zoo_players(game);
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    for (; *paths != NULL; paths++) {
        g_ptr_array_add(sets, open_set(game, *paths));
    }
    for (guint i = 0; i < players->len; i++) {
        g_autoptr(json_t) row = zoo_player_to_json(players->pdata[i]);
        json_t *readings = json_array();
        Rng rng = rng_new(i);

        for (guint set = 0; set < sets->len; set++) {
            json_array_append_new(readings,
                                  read_player(game, players->pdata[i], sets->pdata[set], &rng));
        }
        json_object_update_new(
            row, json_pack("{si so}", "judge_version", game->judge->version, "sets", readings));
        print_line(row);
    }
}

static json_t *read_lines(const char *path)
{
    g_autoptr(GBytes) text = read_file(path);
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(text, NULL), "\n", -1);
    json_t *rows = json_array();

    for (char **line = lines; *line != NULL && **line != '\0'; line++) {
        json_array_append_new(rows, json_loads(*line, 0, NULL));
    }
    return rows;
}

static void print_trials(const Game *game, char **paths)
{
    g_autoptr(json_t) games = read_lines(paths[0]);
    g_autoptr(json_t) losses = read_lines(paths[1]);
    const RatingScale *scale = rating_scale_find(game);

    if (scale == NULL || scale->placement.count == 0) {
        g_error("%s has no curve of placements", game->name);
    }
    trials_print(scale, games, losses);
}

static int read_number(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

int main(int argc, char **argv)
{
    const Game *game = argc > 3 ? registry_find(argv[2], NULL) : NULL;
    g_autoptr(json_t) recipe = game != NULL ? rating_file_read(game, "recipe.json") : NULL;

    if (recipe != NULL && argc == 5 && g_str_equal(argv[1], "set")) {
        print_set(game, recipe, read_number(argv[3]), read_number(argv[4]));
    } else if (recipe != NULL && g_str_equal(argv[1], "ladder")) {
        print_ladder(game, recipe, read_number(argv[3]));
    } else if (recipe != NULL && g_str_equal(argv[1], "games")) {
        print_games(game, recipe, read_number(argv[3]));
    } else if (recipe != NULL && g_str_equal(argv[1], "losses")) {
        print_losses(game, argv + 3);
    } else if (recipe != NULL && argc == 5 && g_str_equal(argv[1], "trials")) {
        print_trials(game, argv + 3);
    } else {
        fputs(
            "usage: rating_tool ladder|set|games|losses|trials GAME ...; see tools/rating/main.c\n",
            stderr);
        return 2;
    }
    return 0;
}

/* The steps of tools/rating/build. All but the last print lines of JSON. PLAYERS is "zoo" or
 * "held-out", and THREADS in the environment overrides the number of threads.
 *
 *     rating_tool ladder GAME COUNT             each rung's lead over the one below
 *     rating_tool set GAME SEED COUNT           positions, with the value of every option
 *     rating_tool games GAME PLAYERS COUNT      each test player's results in real games
 *     rating_tool losses GAME PLAYERS SET...    what `magure rate` reads of each on those sets
 *     rating_tool trials GAME GAMES LOSSES      the stopping rule, on the output of those two
 */
#include <math.h>
#include <stdio.h>

#include "base/file.h"
#include "games/registry.h"
#include "measure.h"
#include "probe/rating_set.h"
#include "trials.h"

/* The ladder is measured on other games than those that are rated by it. */
enum { LARGEST_FILE = 1 << 30, FIRST_LADDER_GAME = 1 << 20 };

static int read_number(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

static int number_in(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static int count_threads(void)
{
    const char *threads = g_getenv("THREADS");

    return threads != NULL ? MAX(1, read_number(threads)) : (int)g_get_num_processors();
}

/* A step whose lines are worked out side by side. */
typedef struct BuildStep {
    const Game *game;
    const json_t *recipe;
    char *(*make_line)(const struct BuildStep *step, int index);
    int number; /* of games, or a set's seed */
    const GPtrArray *items, *sets;
    const Trials *trials;
    char **lines;
} BuildStep;

static void make_one(void *number, void *context)
{
    const BuildStep *step = context;
    int index = GPOINTER_TO_INT(number) - 1;

    step->lines[index] = step->make_line(step, index);
}

static void print_lines(BuildStep step, int count)
{
    g_auto(GStrv) lines = step.lines = g_new0(char *, count + 1);
    GThreadPool *workers = g_thread_pool_new(make_one, &step, count_threads(), FALSE, NULL);

    for (int i = 0; i < count; i++) {
        g_thread_pool_push(workers, GINT_TO_POINTER(i + 1), NULL);
    }
    g_thread_pool_free(workers, FALSE, TRUE);
    for (int i = 0; i < count; i++) {
        puts(lines[i]);
    }
}

/* Takes over the row. */
static char *line_of(json_t *row)
{
    char *line = json_dumps(row, JSON_COMPACT | JSON_REAL_PRECISION(6));

    json_decref(row);
    return line;
}

/* A fresh set is graded as `magure rate --seed` grades it, and the standard one with more care. */
static char *grade_position(const BuildStep *step, int index)
{
    const json_t *effort = json_object_get(
        step->recipe, step->number == RATING_STANDARD_SEED ? "effort" : "fresh_effort");
    ReviewSettings settings = {.rollouts = number_in(effort, "rollouts"),
                               .exact_from = number_in(effort, "exact_from"),
                               .alone = true};
    const Record *record = position_record(step->items->pdata[index]);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);
    Grade values;

    judge_moves(record, &settings, choice.legal, 1, &values);

    char *line = rating_set_write_line(step->items->pdata[index], &values);
    grade_clear(&values);
    return line;
}

static char *measure_rung(const BuildStep *step, int index)
{
    const json_t *ladder = json_object_get(step->recipe, "ladder");
    const json_t *rung = json_array_get(ladder, index + 1);
    g_autoptr(Player) bot = ladder_bot_new(step->game, json_object_get(rung, "bot"));
    g_autoptr(Player) below =
        ladder_bot_new(step->game, json_object_get(json_array_get(ladder, index), "bot"));
    Sample shares = ladder_play(step->game, policy_of_bot(bot), policy_of_bot(below),
                                FIRST_LADDER_GAME, step->number)
                        .shares;

    return line_of(json_pack("{sO s[ff]}", "name", json_object_get(rung, "name"), "lead",
                             400 * log10(shares.mean / (1 - shares.mean)),
                             sample_standard_error(&shares) / ladder_slope_at(shares.mean)));
}

static char *play_games(const BuildStep *step, int index)
{
    return line_of(measure_games(step->game, json_object_get(step->recipe, "field"),
                                 step->items->pdata[index], step->number));
}

static char *answer_sets(const BuildStep *step, int index)
{
    return line_of(measure_answers(step->game, step->items->pdata[index], step->sets, index));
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

static void print_losses(BuildStep step, char **paths)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(graded_set_free);

    for (; *paths != NULL; paths++) {
        g_autoptr(GBytes) text = read_file(*paths);

        g_ptr_array_add(sets, graded_set_read(step.game, g_bytes_get_data(text, NULL)));
    }
    step.make_line = answer_sets;
    step.sets = sets;
    print_lines(step, (int)step.items->len);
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

static char *run_experiment(const BuildStep *step, int index)
{
    return trials_run(step->trials, index);
}

static void print_trials(const Game *game, char **paths)
{
    g_autoptr(json_t) games = read_lines(paths[0]);
    g_autoptr(json_t) losses = read_lines(paths[1]);
    const RatingScale *scale = rating_scale_find(game);

    if (scale == NULL || scale->placement.count == 0) {
        g_error("%s has no curve of placements", game->name);
    }

    Trials *trials = trials_new(scale, games, losses);
    print_lines((BuildStep){.make_line = run_experiment, .trials = trials},
                trials_count_experiments());
    trials_free(trials);
}

static bool run_step(const Game *game, const json_t *recipe, const char *name, int count,
                     char **arguments)
{
    bool held_out = g_str_equal(arguments[0], "held-out");
    bool names_players = held_out || g_str_equal(arguments[0], "zoo");
    g_autoptr(GPtrArray) players = zoo_players(game, held_out);

    if (count == 2 && g_str_equal(name, "set")) {
        int seed = read_number(arguments[0]);
        g_autoptr(GPtrArray) positions =
            rating_set_draw(game, seed, read_number(arguments[1]), count_threads());

        print_lines((BuildStep){game, recipe, grade_position, seed, positions},
                    (int)positions->len);
    } else if (count == 1 && g_str_equal(name, "ladder")) {
        print_lines((BuildStep){game, recipe, measure_rung, read_number(arguments[0])},
                    (int)json_array_size(json_object_get(recipe, "ladder")) - 1);
    } else if (count == 2 && names_players && g_str_equal(name, "games")) {
        print_lines((BuildStep){game, recipe, play_games, read_number(arguments[1]), players},
                    (int)players->len);
    } else if (names_players && g_str_equal(name, "losses")) {
        print_losses((BuildStep){game, recipe, .items = players}, arguments + 1);
    } else if (count == 2 && g_str_equal(name, "trials")) {
        print_trials(game, arguments);
    } else {
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    const Game *game = argc > 3 ? registry_find(argv[2], NULL) : NULL;
    g_autoptr(json_t) recipe = game != NULL ? rating_file_read(game, "recipe.json") : NULL;

    if (recipe == NULL || !run_step(game, recipe, argv[1], argc - 3, argv + 3)) {
        fputs(
            "usage: rating_tool ladder|set|games|losses|trials GAME ...; see tools/rating/main.c\n",
            stderr);
        return 2;
    }
    return 0;
}

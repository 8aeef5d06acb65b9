#include "probe/rating_set.h"

#include "base/assets.h"
#include "probe/position_draw.h"

typedef struct {
    GPtrArray *positions;
    GArray *values; /* Grade */
} StandardSet;

static const char *rating_asset(const Game *game, const char *name)
{
    g_autofree char *path = g_strdup_printf("games/%s/rating/%s", game->name, name);

    return asset_find(path, NULL);
}

json_t *rating_file_read(const Game *game, const char *name)
{
    const char *text = rating_asset(game, name);

    return text != NULL ? json_loads(text, 0, NULL) : NULL;
}

char *rating_set_write_line(const Position *position, const Grade *values)
{
    const Record *record = position_record(position);
    g_autofree char *start = g_base64_encode(record->start.position, record->start.position_size);
    g_autofree char *actions = g_base64_encode(record->actions, record->action_count);
    g_autoptr(json_t) line = json_pack("[I I f s s i b s]", (json_int_t)record->start.seed,
                                       (json_int_t)record->start.deal, position->weight, start,
                                       actions, values->best, values->exact, values->option_values);

    return json_to_line(line);
}

static void read_line(const Game *game, const void *rules, const json_t *line, GPtrArray *positions,
                      GArray *values)
{
    json_int_t seed;
    json_int_t deal;
    double weight;
    const char *texts[3];
    int best;
    int exact;
    int status = json_unpack((json_t *)line, "[I I F s s i b s]", &seed, &deal, &weight, &texts[0],
                             &texts[1], &best, &exact, &texts[2]);

    g_assert(status == 0);

    Record record = {game, rules, {seed, deal}};
    g_autofree uint8_t *start = g_base64_decode(texts[0], &record.start.position_size);
    g_autofree Action *actions = g_base64_decode(texts[1], &record.action_count);
    Grade grade = {.best = (Action)best, .exact = exact, .option_values = g_strdup(texts[2])};

    record.start.position = start;
    record.actions = actions;
    g_ptr_array_add(positions, position_of_draw(&record, weight));
    g_array_append_val(values, grade);
}

void rating_set_read(const Game *game, const char *text, GPtrArray *positions, GArray *values)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);

    for (const char *end; (end = strchr(text, '\n')) != NULL; text = end + 1) {
        g_autoptr(json_t) line = json_loadb(text, end - text, 0, NULL);

        read_line(game, rules, line, positions, values);
    }
}

static const StandardSet *standard_set(const Game *game)
{
    static GHashTable *sets;

    if (sets == NULL) {
        sets = g_hash_table_new(NULL, NULL);
    }

    StandardSet *set = g_hash_table_lookup(sets, game);
    if (set == NULL) {
        const char *text = rating_asset(game, "positions.txt");

        set = g_memdup2(&(StandardSet){position_list_new(), grade_list_new()}, sizeof *set);
        rating_set_read(game, text != NULL ? text : "", set->positions, set->values);
        g_hash_table_insert(sets, (Game *)game, set);
    }
    return set;
}

const Grade *rating_set_values(int index, const Position *position)
{
    const StandardSet *set = standard_set(position_record(position)->game);

    return index < (int)set->positions->len &&
                   position_equal(set->positions->pdata[index], position)
               ? &g_array_index(set->values, Grade, index)
               : NULL;
}

static void draw_the_rest(const Game *game, int seed, int count, int threads, GPtrArray *positions)
{
    g_autoptr(json_t) recipe = rating_file_read(game, "recipe.json");

    positions_draw(game, recipe, seed, count, threads, positions);
}

GPtrArray *rating_set_draw(const Game *game, int seed, int count, int threads)
{
    GPtrArray *positions = position_list_new();

    draw_the_rest(game, seed, count, threads, positions);
    return positions;
}

GPtrArray *rating_set_positions(const Game *game, int seed, int count, int threads)
{
    const GPtrArray *shipped = seed == RATING_STANDARD_SEED ? standard_set(game)->positions : NULL;
    GPtrArray *positions = position_list_new();

    for (int i = 0; shipped != NULL && i < MIN(count, (int)shipped->len); i++) {
        const Position *position = shipped->pdata[i];

        g_ptr_array_add(positions, position_of_draw(position_record(position), position->weight));
    }
    draw_the_rest(game, seed, count, threads, positions);
    return positions;
}

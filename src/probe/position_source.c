#include "probe/position_source.h"

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "experiment/probe.h"
#include "games/position_generator.h"
#include "probe/position_sample.h"

enum { USUAL_COUNT = 100, LARGEST_TEXT = 16 << 20 };

/* `store` is NULL unless the positions come from a run. */
static PositionFilter *read_conditions(const Game *game, const char *conditions, const Store *store,
                                       GradeFilter *grades, GError **error)
{
    g_autofree char *others = grade_filter_read(grades, conditions, store, error);
    PositionFilter *filter = others != NULL ? position_filter_new(game, others, error) : NULL;

    g_prefix_error(error, "--where: ");
    return filter;
}

static bool take_from_run(const Store *store, const Experiment *experiment,
                          const PositionQuery *query, GPtrArray *positions, GError **error)
{
    GradeFilter grades;

    if (store->game != experiment->game) {
        return fail_input(error, "%s holds %s, not %s", store->path, store->game->name,
                          experiment->game->name);
    }

    g_autoptr(PositionFilter) filter =
        read_conditions(store->game, query->conditions, store, &grades, error);
    PositionSample sample = {filter,
                             &grades,
                             seed_mix(experiment->seed, STREAM_POSITION),
                             query->count > 0 ? query->count : USUAL_COUNT,
                             query->game,
                             query->turn};
    return filter != NULL && positions_sample(store, &sample, positions, error);
}

static bool read_typed(const Experiment *experiment, const char *source, GPtrArray *positions,
                       GError **error)
{
    const Game *game = experiment->game;

    if (game->position_parser->read == NULL) {
        return fail_input(error, "--positions: %s is no run file, and %s has no typed positions",
                          source, game->name);
    }

    bool exists = g_file_test(source, G_FILE_TEST_EXISTS);
    g_autoptr(GBytes) text = exists ? file_read(source, LARGEST_TEXT, error)
                                    : g_bytes_new_static(source, strlen(source));

    if (text == NULL ||
        !game->position_parser->read(game, experiment->rules,
                                     g_bytes_get_size(text) > 0 ? g_bytes_get_data(text, NULL) : "",
                                     g_bytes_get_size(text), experiment->seed, positions, error)) {
        g_prefix_error(
            error, "%s: ", exists ? source : "--positions names no file, and read as a position");
        return false;
    }
    return positions->len <= PROBE_MOST_POSITIONS ||
           fail_input(error, "%s holds more than %d positions", source, PROBE_MOST_POSITIONS);
}

static bool is_database(const char *path)
{
    static const char magic[] = "SQLite format 3";
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;

    return file != NULL && g_mapped_file_get_length(file) >= sizeof magic &&
           memcmp(g_mapped_file_get_contents(file), magic, sizeof magic) == 0;
}

static bool take_positions(const Experiment *experiment, const PositionQuery *query,
                           GPtrArray *positions, GError **error)
{
    if (query->turn > 0 && query->game == 0) {
        return fail_input(error, "--turn needs --game");
    }
    if (is_database(query->source)) {
        g_autoptr(Store) store = store_open(query->source, error);

        return store != NULL && take_from_run(store, experiment, query, positions, error);
    }
    if (query->game != 0) {
        return fail_input(error, "--game needs a run file, and \"%s\" is not one", query->source);
    }
    if (name_equal(query->source, "generate")) {
        g_autoptr(PositionFilter) filter =
            read_conditions(experiment->game, query->conditions, NULL, &(GradeFilter){}, error);

        return filter != NULL &&
               positions_generate(experiment->game, filter, experiment->rules, experiment->seed,
                                  query->count > 0 ? query->count : USUAL_COUNT, positions, error);
    }
    if (query->conditions != NULL) {
        return fail_input(error,
                          "--where picks from a run file or from generate, and \"%s\" is neither",
                          query->source);
    }
    if (!read_typed(experiment, query->source, positions, error)) {
        return false;
    }
    if (query->count > 0) {
        g_ptr_array_set_size(positions, MIN(query->count, (int)positions->len));
    }
    return true;
}

GPtrArray *positions_find(const Experiment *experiment, const PositionQuery *query, GError **error)
{
    const Game *game = experiment->game;

    if (game->judge == NULL || game->position_parser == NULL) {
        fail_input(error, "%s cannot grade single positions; compare players with magure run",
                   game->name);
        return NULL;
    }

    g_autoptr(GPtrArray) positions = position_list_new();
    return take_positions(experiment, query, positions, error) ? g_steal_pointer(&positions) : NULL;
}

void position_query_remember(const PositionQuery *query, Probe *probe)
{
    bool from_run = is_database(query->source);
    g_autofree char *name = g_filename_display_basename(query->source);

    if (query->turn == 0 && (from_run || name_equal(query->source, "generate"))) {
        g_autofree char *conditions =
            query->conditions != NULL ? g_utf8_make_valid(query->conditions, -1) : NULL;

        probe->source = from_run ? g_intern_string(name) : "generate";
        probe->conditions =
            conditions != NULL && *conditions != '\0' ? g_intern_string(conditions) : NULL;
        probe->game = query->game;
    }
}

/* A probe from before sources were stored may have generated its positions without conditions. */
static char *find_source(const Probe *stored, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (stored->source == NULL || g_str_equal(stored->source, "generate")) {
        return g_strdup("generate");
    }

    g_autofree char *name = g_path_get_basename(stored->source);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return is_database(beside) ? g_steal_pointer(&beside)
           : is_database(name) ? g_steal_pointer(&name)
                               : NULL;
}

static bool begins_with(const GPtrArray *positions, const GPtrArray *start)
{
    bool same = positions->len >= start->len;

    for (guint i = 0; same && i < start->len; i++) {
        same = position_equal(positions->pdata[i], start->pdata[i]);
    }
    return same;
}

GPtrArray *positions_find_more(const Store *store, int count, GError **error)
{
    const Experiment *experiment = store_experiment(store);
    const Probe *stored = &experiment->probe;

    if (count <= experiment->games) {
        return g_ptr_array_ref(stored->positions);
    }

    g_autofree char *source = find_source(stored, store->path);
    PositionQuery query = {source, stored->conditions, count, stored->game};
    g_autoptr(GPtrArray) found = source != NULL ? positions_find(experiment, &query, error) : NULL;

    if (source != NULL && found == NULL) {
        return NULL;
    }
    if (found == NULL || !begins_with(found, stored->positions)) {
        fail_input(error,
                   "%s holds %d positions from %s; for more, say where that is with --positions",
                   store->path, experiment->games,
                   stored->source != NULL ? stored->source : "a source that it does not name");
        return NULL;
    }
    return g_steal_pointer(&found);
}

#include "probe/position_source.h"

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "experiment/probe.h"
#include "games/position_generator.h"
#include "probe/grade_filter.h"

enum { USUAL_COUNT = 100, LARGEST_TEXT = 16 << 20 };

/* A game of the run file. */
typedef struct {
    int64_t id, block;
    uint64_t lot;
    bool spent;
} Candidate;

typedef struct {
    const Store *store;
    const PositionFilter *filter;
    const GradeFilter *grades;
    uint64_t seed;
    GArray *candidates;
    GHashTable *taken; /* signatures of positions */
    GPtrArray *positions;
} Sampler;

static void add_candidate(const GameResult *result, void *context)
{
    const Sampler *sampler = context;
    Candidate game = {
        .id = result->id, .block = result->block, .lot = seed_mix(sampler->seed, result->id)};

    g_array_append_val(sampler->candidates, game);
}

static int compare_lots(const void *a, const void *b)
{
    uint64_t x = ((const Candidate *)a)->lot;
    uint64_t y = ((const Candidate *)b)->lot;

    return (x > y) - (x < y);
}

/* JSON's null unless the seat was a bot that saw only its own hand. */
static json_t *describe_seat(const Store *store, int index)
{
    const Experiment *experiment = store_experiment(store);
    const Player *player = experiment != NULL ? experiment->players->pdata[index] : NULL;

    return player != NULL && player_is_bot(player) && player_reveal(player) == REVEAL_NONE
               ? player_to_json(player)
               : json_null();
}

static void note_move_played(const Store *store, const StoredGame *game, Position *position)
{
    const Record *record = position_record(position);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);

    position->played = game->record.actions[record->action_count];
    position->played_by = g_strdup(store->players->pdata[game->players[choice.view.seat]]);
}

/* Games of one deal may begin alike; a position that has been taken is passed over. */
static void take_position(const Sampler *sampler, const Candidate *from, const StoredGame *game,
                          size_t actions)
{
    Record record = game->record;
    g_autofree char *label =
        g_strdup_printf("game %lld, turn %zu", (long long)from->id, actions + 1);

    record.action_count = actions;

    uint64_t signature = seed_mix(seed_mix(record_digest(&record), actions), from->block);
    if (g_hash_table_add(sampler->taken, g_memdup2(&signature, sizeof signature))) {
        Position *position = position_new(label, from->block);

        position_add_record(position, &record);
        note_move_played(sampler->store, game, position);
        for (int seat = 0; seat < record.game->simulator->seats; seat++) {
            json_array_append_new(position->bots,
                                  describe_seat(sampler->store, game->players[seat]));
        }
        g_ptr_array_add(sampler->positions, position);
    }
}

/* See position_filter_record(). NULL on failure. */
static GArray *list_turns(const Sampler *sampler, int64_t id, const StoredGame *game,
                          GError **error)
{
    g_autoptr(GArray) turns = position_filter_record(sampler->filter, &game->record);

    return grade_filter_apply(sampler->grades, sampler->store, id, game, turns, error)
               ? g_steal_pointer(&turns)
               : NULL;
}

/* Takes the decision that comes at `place` when the game's are shuffled. */
static bool sample_game(const Sampler *sampler, Candidate *from, guint place, GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(sampler->store, from->id, error);
    g_autoptr(GArray) turns = game != NULL ? list_turns(sampler, from->id, game, error) : NULL;

    if (turns == NULL) {
        return false;
    }

    size_t *list = &g_array_index(turns, size_t, 0);
    Rng rng = rng_new(from->lot);

    from->spent = place + 1 >= turns->len;
    for (guint i = 0; i <= place && place < turns->len; i++) {
        size_t *drawn = &list[i + rng_below(&rng, turns->len - i)];

        if (i == place) {
            take_position(sampler, from, game, *drawn);
        }
        *drawn = list[i];
    }
    return true;
}

/* Every game gives one position before any gives a second. */
static bool sample_games(const Sampler *sampler, guint count, GError **error)
{
    GArray *candidates = sampler->candidates;
    bool more = true;

    g_array_sort(candidates, compare_lots);
    for (guint place = 0; more; place++) {
        more = false;
        for (guint i = 0; i < candidates->len && sampler->positions->len < count; i++) {
            Candidate *game = &g_array_index(candidates, Candidate, i);

            if (!game->spent && !sample_game(sampler, game, place, error)) {
                return false;
            }
            more |= !game->spent;
        }
    }
    return sampler->positions->len > 0 ||
           fail_input(error, "%s holds no such decision", sampler->store->path);
}

static bool take_turn(const Sampler *sampler, const Candidate *from, int turn, GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(sampler->store, from->id, error);
    g_autoptr(GArray) turns = game != NULL ? list_turns(sampler, from->id, game, error) : NULL;

    if (turns == NULL) {
        return false;
    }

    size_t nearest = G_MAXINT;

    for (guint i = 0; i < turns->len; i++) {
        size_t each = g_array_index(turns, size_t, i) + 1;

        nearest = labs((long)each - turn) < labs((long)nearest - turn) || i == 0 ? each : nearest;
    }
    if (turns->len == 0) {
        return fail_input(error, "game %lld has no such decision", (long long)from->id);
    }
    if (nearest != (size_t)turn) {
        return fail_input(error,
                          "turn %d of game %lld is not a choice between moves; the nearest "
                          "that is, is turn %zu",
                          turn, (long long)from->id, nearest);
    }
    take_position(sampler, from, game, nearest - 1);
    return true;
}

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
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    GradeFilter grades;

    if (store->game != experiment->game) {
        return fail_input(error, "%s holds %s, not %s", store->path, store->game->name,
                          experiment->game->name);
    }

    g_autoptr(PositionFilter) filter =
        read_conditions(store->game, query->conditions, store, &grades, error);
    Sampler sampler = {store,      filter, &grades,  seed_mix(experiment->seed, STREAM_POSITION),
                       candidates, taken,  positions};
    if (filter == NULL) {
        return false;
    }
    if (query->game != 0) {
        GameResult result;

        if (!store_read_result(store, query->game, &result, error)) {
            return false;
        }
        add_candidate(&result, &sampler);
    } else if (!store_each_result(store, 1, add_candidate, &sampler, error)) {
        return false;
    }
    return query->turn > 0
               ? take_turn(&sampler, &g_array_index(candidates, Candidate, 0), query->turn, error)
               : sample_games(&sampler, query->count > 0 ? query->count : USUAL_COUNT, error);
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

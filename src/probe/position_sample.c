#include "probe/position_sample.h"

#include "base/error.h"
#include "games/position.h"

/* A game of the run file. */
typedef struct {
    int64_t id, block;
    uint64_t lot;
    bool spent;
} Candidate;

typedef struct {
    const Store *store;
    const PositionSample *sample;
    GArray *candidates;
    GHashTable *taken; /* signatures of positions */
    GPtrArray *positions;
} Sampler;

static void add_candidate(const GameResult *result, void *context)
{
    const Sampler *sampler = context;
    Candidate game = {.id = result->id,
                      .block = result->block,
                      .lot = seed_mix(sampler->sample->seed, result->id)};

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
    g_autoptr(GArray) turns = position_filter_record(sampler->sample->filter, &game->record);

    return grade_filter_apply(sampler->sample->grades, sampler->store, id, game, turns, error)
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

bool positions_sample(const Store *store, const PositionSample *sample, GPtrArray *positions,
                      GError **error)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Sampler sampler = {store, sample, candidates, taken, positions};

    if (sample->game != 0) {
        GameResult result;

        if (!store_read_result(store, sample->game, &result, error)) {
            return false;
        }
        add_candidate(&result, &sampler);
    } else if (!store_each_result(store, 1, add_candidate, &sampler, error)) {
        return false;
    }
    return sample->turn > 0
               ? take_turn(&sampler, &g_array_index(candidates, Candidate, 0), sample->turn, error)
               : sample_games(&sampler, sample->count, error);
}

#include "review/reference_fitter.h"

#include "analysis/verdicts/block.h"
#include "review/fitted_reference.h"
#include "review/rollouts.h"

enum { MOST_PREFIX_GAMES = 64 };

typedef struct {
    int64_t ids[MOST_PREFIX_GAMES]; /* of the table's first games; 0 until played */
    int played;                     /* without a gap */

    /* The preparing thread's. */
    int fitted;
    GHashTable *fits; /* FittedReference by fit_key(), for each prefix that a game may need */
} Prefix;

struct ReferenceFitter {
    const Game *game;
    const Experiment *experiment;
    int block_size, table_count;
    Prefix *prefixes;
};

ReferenceFitter *reference_fitter_new(const Store *store)
{
    ReferenceFitter *fitter = g_new(ReferenceFitter, 1);
    const Experiment *experiment = store_experiment(store);

    *fitter = (ReferenceFitter){store->game, experiment, block_for(experiment).size,
                                experiment != NULL ? (int)experiment->tables->len : 1, NULL};
    fitter->prefixes = g_new0(Prefix, fitter->table_count);
    return fitter;
}

void reference_fitter_free(ReferenceFitter *fitter)
{
    for (int i = 0; i < fitter->table_count; i++) {
        g_clear_pointer(&fitter->prefixes[i].fits, g_hash_table_unref);
    }
    g_free(fitter->prefixes);
    g_free(fitter);
}

/* The largest power of two of blocks that lie before this one. */
static int prefix_games(const ReferenceFitter *fitter, int64_t block)
{
    int games = fitter->block_size;

    if (block <= 0 || fitter->game->luck == NULL) {
        return 0;
    }
    while (2 * games <= MIN(block * fitter->block_size, MOST_PREFIX_GAMES)) {
        games *= 2;
    }
    return games;
}

bool reference_fitter_note_game(ReferenceFitter *fitter, const GameResult *result)
{
    Prefix *prefix = &fitter->prefixes[result->table];
    int64_t place = result->block * fitter->block_size + (result->id - 1) % fitter->block_size;

    if (place >= MOST_PREFIX_GAMES) {
        return false;
    }
    prefix->ids[place] = result->id;
    while (prefix->played < MOST_PREFIX_GAMES && prefix->ids[prefix->played] != 0) {
        prefix->played++;
    }
    return true;
}

bool reference_fitter_is_ready(const ReferenceFitter *fitter, int table, int64_t block)
{
    return fitter->prefixes[table].played >= prefix_games(fitter, block);
}

static void describe_players(const ReferenceFitter *fitter, const int *players,
                             ReviewSettings *review_settings)
{
    for (int seat = 0; fitter->experiment != NULL && seat < fitter->game->simulator->seats;
         seat++) {
        player_brief(fitter->experiment->players->pdata[players[seat]],
                     &review_settings->seats[seat]);
    }
}

static void *fit_key(int player, int games)
{
    return GSIZE_TO_POINTER((gsize)player * (MOST_PREFIX_GAMES + 1) + games);
}

/* The player's fit to the longest prefix of at most so many games; NULL if it played in none. */
static FittedReference *find_fit(const Prefix *prefix, int player, int games)
{
    FittedReference *fit = NULL;

    for (; fit == NULL && games > 0; games--) {
        fit = g_hash_table_lookup(prefix->fits, fit_key(player, games));
    }
    return fit;
}

/* A finished prefix's fit never changes, as other threads read it. The next one starts as a copy.
 */
static FittedReference *open_fit(const ReferenceFitter *fitter, Prefix *prefix, int player)
{
    int games = fitter->block_size;

    while (games <= prefix->fitted) {
        games *= 2;
    }

    FittedReference *fit = g_hash_table_lookup(prefix->fits, fit_key(player, games));
    if (fit == NULL) {
        fit = fitted_reference_new(fitter->game->luck, find_fit(prefix, player, games));
        g_hash_table_insert(prefix->fits, fit_key(player, games), fit);
    }
    return fit;
}

static bool fit_next_game(const ReferenceFitter *fitter, const Store *store, Prefix *prefix,
                          GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(store, prefix->ids[prefix->fitted], error);
    ReviewSettings settings = {0};

    if (game == NULL) {
        return false;
    }
    if (prefix->fits == NULL) {
        prefix->fits = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    describe_players(fitter, game->players, &settings);

    SeatSet known = rollouts_known_seats(&game->record, &settings);
    for (g_auto(RecordCursor) at = record_cursor(&game->record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        if (!(known >> at.seat & 1)) {
            fitted_reference_learn(open_fit(fitter, prefix, game->players[at.seat]), &at,
                                   settings.seats[at.seat].reveal);
        }
    }
    prefix->fitted++;
    return true;
}

bool reference_fitter_prepare(ReferenceFitter *fitter, const Store *store, const GameResult *result,
                              ReviewSettings *review_settings, GError **error)
{
    Prefix *prefix = &fitter->prefixes[result->table];
    int games = prefix_games(fitter, result->block);

    while (prefix->fitted < games) {
        if (!fit_next_game(fitter, store, prefix, error)) {
            return false;
        }
    }
    describe_players(fitter, result->players, review_settings);
    for (int seat = 0; seat < fitter->game->simulator->seats; seat++) {
        review_settings->seats[seat].reference = find_fit(prefix, result->players[seat], games);
    }
    review_settings->seed = seed_mix(fitter->experiment ? fitter->experiment->seed : 0, result->id);
    return true;
}

#include "arena/briefing.h"

#include "analysis/block.h"

enum { MOST_PREFIX_GAMES = 64 };

typedef struct {
    int players[MAX_SEATS];
    int64_t misfits[MAX_SEATS][MAX_REFERENCES];
} Fit;

typedef struct {
    int64_t ids[MOST_PREFIX_GAMES]; /* of the table's first games; 0 until played */
    int played;                     /* without a gap */

    /* The preparing thread's. */
    int fitted;
    Fit *fits;
} Prefix;

struct Briefing {
    const Game *game;
    const Experiment *experiment;
    int block_size, table_count;
    Prefix *prefixes;
};

Briefing *briefing_new(const Store *store)
{
    Briefing *briefing = g_new(Briefing, 1);
    const Experiment *experiment = store_experiment(store);

    *briefing = (Briefing){store->game, experiment, block_for(experiment).size,
                           experiment != NULL ? (int)experiment->tables->len : 1, NULL};
    briefing->prefixes = g_new0(Prefix, briefing->table_count);
    return briefing;
}

void briefing_free(Briefing *briefing)
{
    for (int i = 0; i < briefing->table_count; i++) {
        g_free(briefing->prefixes[i].fits);
    }
    g_free(briefing->prefixes);
    g_free(briefing);
}

/* The largest power of two of blocks that lie before this one. */
static int prefix_games(const Briefing *briefing, int64_t block)
{
    int games = briefing->block_size;

    if (block <= 0 || briefing->game->judge->references == NULL) {
        return 0;
    }
    while (2 * games <= MIN(block * briefing->block_size, MOST_PREFIX_GAMES)) {
        games *= 2;
    }
    return games;
}

bool briefing_note_game(Briefing *briefing, const GameResult *result)
{
    Prefix *prefix = &briefing->prefixes[result->table];
    int64_t place = result->block * briefing->block_size + (result->id - 1) % briefing->block_size;

    if (place >= MOST_PREFIX_GAMES) {
        return false;
    }
    prefix->ids[place] = result->id;
    while (prefix->played < MOST_PREFIX_GAMES && prefix->ids[prefix->played] != 0) {
        prefix->played++;
    }
    return true;
}

bool briefing_is_ready(const Briefing *briefing, int table, int64_t block)
{
    return briefing->prefixes[table].played >= prefix_games(briefing, block);
}

static void describe_players(const Briefing *briefing, const int *players, Hearing *hearing)
{
    for (int seat = 0; briefing->experiment != NULL && seat < briefing->game->engine->seats;
         seat++) {
        player_brief(briefing->experiment->players->pdata[players[seat]], &hearing->seats[seat]);
    }
}

static bool fit_next_game(const Briefing *briefing, const Store *store, Prefix *prefix,
                          GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(store, prefix->ids[prefix->fitted], error);
    Hearing hearing = {0};

    if (game == NULL) {
        return false;
    }
    if (prefix->fits == NULL) {
        prefix->fits = g_new0(Fit, MOST_PREFIX_GAMES);
    }

    Fit *fit = &prefix->fits[prefix->fitted++];
    memcpy(fit->players, game->players, sizeof fit->players);
    describe_players(briefing, game->players, &hearing);
    briefing->game->judge->fit_references(&game->record, &hearing, fit->misfits);
    return true;
}

static int best_reference(const Game *game, const Fit *fits, int count, int player)
{
    int64_t sums[MAX_REFERENCES] = {0};
    int best = 0;

    for (int i = 0; i < count; i++) {
        for (int seat = 0; seat < game->engine->seats; seat++) {
            for (int j = 0; fits[i].players[seat] == player && j < MAX_REFERENCES; j++) {
                sums[j] += fits[i].misfits[seat][j];
            }
        }
    }
    for (int j = 0; count > 0 && game->judge->references[j] != NULL; j++) {
        best = sums[j] < sums[best] ? j : best;
    }
    return best;
}

bool briefing_prepare(Briefing *briefing, const Store *store, const GameResult *result,
                      Hearing *hearing, GError **error)
{
    Prefix *prefix = &briefing->prefixes[result->table];
    int games = prefix_games(briefing, result->block);

    while (prefix->fitted < games) {
        if (!fit_next_game(briefing, store, prefix, error)) {
            return false;
        }
    }
    describe_players(briefing, result->players, hearing);
    for (int seat = 0; seat < briefing->game->engine->seats; seat++) {
        hearing->seats[seat].reference =
            best_reference(briefing->game, prefix->fits, games, result->players[seat]);
    }
    hearing->seed = seed_mix(briefing->experiment ? briefing->experiment->seed : 0, result->id);
    return true;
}

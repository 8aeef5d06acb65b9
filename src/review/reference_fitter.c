#include "review/reference_fitter.h"

#include "analysis/verdicts/block.h"
#include "games/luck.h"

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
        g_free(fitter->prefixes[i].fits);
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

/* Adds up how far each seat's decisions were from each reference's. */
static void add_misfits(const Record *record, const ReviewSettings *settings,
                        int64_t misfits[MAX_SEATS][MAX_REFERENCES])
{
    const Simulator *simulator = record->game->simulator;
    const LuckModel *model = record->game->luck;
    Rng unused = {0};

    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        int seat = at.seat;

        for (int i = 0; model->references[i].name != NULL; i++) {
            Policy policy =
                policy_of_reference(&model->references[i], settings->seats[seat].reveal);
            Action chosen = policy_choose(&policy, simulator, at.state, seat, &unused);

            if (!actions_play_alike(model, at.action, chosen)) {
                misfits[seat][i] +=
                    model->misfit != NULL ? model->misfit(at.state, seat, at.action, chosen) : 1;
            }
        }
    }
}

static bool fit_next_game(const ReferenceFitter *fitter, const Store *store, Prefix *prefix,
                          GError **error)
{
    g_autoptr(StoredGame) game = store_read_checked_game(store, prefix->ids[prefix->fitted], error);
    ReviewSettings review_settings = {0};

    if (game == NULL) {
        return false;
    }
    if (prefix->fits == NULL) {
        prefix->fits = g_new0(Fit, MOST_PREFIX_GAMES);
    }

    Fit *fit = &prefix->fits[prefix->fitted++];
    memcpy(fit->players, game->players, sizeof fit->players);
    describe_players(fitter, game->players, &review_settings);
    add_misfits(&game->record, &review_settings, fit->misfits);
    return true;
}

static int best_reference(const Game *game, const Fit *fits, int count, int player)
{
    int64_t sums[MAX_REFERENCES] = {0};
    int best = 0;

    for (int i = 0; i < count; i++) {
        for (int seat = 0; seat < game->simulator->seats; seat++) {
            for (int j = 0; fits[i].players[seat] == player && j < MAX_REFERENCES; j++) {
                sums[j] += fits[i].misfits[seat][j];
            }
        }
    }
    for (int j = 0; count > 0 && game->luck->references[j].name != NULL; j++) {
        best = sums[j] < sums[best] ? j : best;
    }
    return best;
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
        review_settings->seats[seat].reference =
            best_reference(fitter->game, prefix->fits, games, result->players[seat]);
    }
    review_settings->seed = seed_mix(fitter->experiment ? fitter->experiment->seed : 0, result->id);
    return true;
}

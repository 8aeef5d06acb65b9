#include "analysis/results/mistakes.h"

#include <math.h>

#include "store/reviews.h"

MistakeProfile *mistake_profile_new(const Game *game)
{
    MistakeProfile *profile = g_new(MistakeProfile, 1);

    *profile = (MistakeProfile){game, clusters_new(),
                                .mistakes = g_array_new(FALSE, FALSE, sizeof(Mistake))};
    for (int i = 0; game->judge->kinds[i] != NULL; i++) {
        profile->kinds[i].loss = clusters_new();
    }
    return profile;
}

void mistake_profile_free(MistakeProfile *profile)
{
    for (int i = 0; i < MAX_KINDS; i++) {
        g_clear_pointer(&profile->kinds[i].loss, clusters_free);
    }
    clusters_free(profile->loss);
    g_array_unref(profile->mistakes);
    g_free(profile);
}

static bool is_mistake(const MoveValue *value)
{
    return isfinite(value->loss) && !loss_is_within_noise(value->loss, value->standard_error);
}

static bool offers_mistake(const Valuation *valuation, const char *kind)
{
    for (int i = 0; i < valuation->count; i++) {
        if (is_mistake(&valuation->moves[i]) && g_strcmp0(valuation->moves[i].kind, kind) == 0) {
            return true;
        }
    }
    return false;
}

void mistake_profile_add(MistakeProfile *profile, const Choice *choice, Action move,
                         const Grade *grade, int64_t deal, double weight, Mistake where)
{
    const char *const *names = profile->game->judge->kinds;
    Valuation valuation;
    const MoveValue *played = valuation_read(profile->game, grade, choice, &valuation)
                                  ? valuation_find_named(profile->game, &valuation, choice, move)
                                  : NULL;

    if (played == NULL || !isfinite(played->loss)) {
        return;
    }
    clusters_add(profile->loss, deal, weight * played->loss);
    for (int i = 0; names[i] != NULL; i++) {
        MistakeKind *kind = &profile->kinds[i];
        bool is_kind = g_strcmp0(played->kind, names[i]) == 0;

        kind->occasions += offers_mistake(&valuation, names[i]);
        kind->mistakes += is_kind && is_mistake(played);
        clusters_add(kind->loss, deal, is_kind ? weight * played->loss : 0);
    }
    if (is_mistake(played)) {
        where.loss = played->loss;
        g_array_append_val(profile->mistakes, where);
    }
}

typedef struct {
    const Store *store;
    int player;
    MistakeProfile *profile;
    GError *error;
} Search;

static void add_graded_turns(const Search *search, const GameResult *result, const Record *record,
                             const GArray *grades)
{
    guint next = 0;

    for (g_auto(RecordCursor) at = record_cursor(record);
         record_cursor_has_action(&at) && next < grades->len; record_cursor_advance(&at)) {
        const Grade *grade = &g_array_index(grades, Grade, next);
        Choice choice;

        if ((size_t)grade->turn > at.played + 1) {
            continue;
        }
        next++;
        if (result->players[at.seat] == search->player &&
            grade->version == record->game->judge->version) {
            record_cursor_choice(&at, &choice);
            mistake_profile_add(search->profile, &choice, at.action, grade, result->block, 1,
                                (Mistake){.game = result->id, .turn = (int)at.played + 1});
        }
    }
}

static void add_game(const GameResult *result, void *context)
{
    Search *search = context;
    bool seated = false;

    for (int seat = 0; seat < search->store->game->simulator->seats; seat++) {
        seated |= result->players[seat] == search->player;
    }
    if (!seated || !result->reviewed || search->error != NULL) {
        return;
    }

    g_autoptr(StoredGame) game = store_read_checked_game(search->store, result->id, &search->error);
    g_autoptr(GArray) grades =
        game != NULL ? store_read_grades(search->store, result->id, &search->error) : NULL;
    if (grades != NULL) {
        add_graded_turns(search, result, &game->record, grades);
    }
}

MistakeProfile *mistake_profile_of_games(const Store *store, int player, GError **error)
{
    g_autoptr(MistakeProfile) profile = mistake_profile_new(store->game);
    Search search = {store, player, profile, NULL};

    if (!store_each_result(store, 1, add_game, &search, error)) {
        g_clear_error(&search.error);
        return NULL;
    }
    if (search.error != NULL) {
        g_propagate_error(error, search.error);
        return NULL;
    }
    return g_steal_pointer(&profile);
}

static int by_largest_loss(const void *a, const void *b)
{
    double x = ((const Mistake *)a)->loss;
    double y = ((const Mistake *)b)->loss;

    return (x < y) - (x > y);
}

void mistake_profile_keep_worst(MistakeProfile *profile, int most)
{
    g_array_sort(profile->mistakes, by_largest_loss);
    g_array_set_size(profile->mistakes, MIN(profile->mistakes->len, (guint)most));
}

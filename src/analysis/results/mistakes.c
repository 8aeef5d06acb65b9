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

/* The judge's kinds are static, so their addresses tell them apart. */
static bool offers_mistake(const Valuation *valuation, const char *kind)
{
    for (int i = 0; i < valuation->count; i++) {
        if (valuation->moves[i].kind == kind && is_mistake(&valuation->moves[i])) {
            return true;
        }
    }
    return false;
}

void mistake_profile_add(MistakeProfile *profile, const Choice *choice, Action move,
                         const Valuation *valuation, int64_t deal, double weight, Mistake where)
{
    const char *const *names = profile->game->judge->kinds;
    const MoveValue *played = valuation_find_named(profile->game, valuation, choice, move);

    if (played == NULL) {
        return;
    }
    clusters_add(profile->loss, deal, weight * played->loss);
    for (int i = 0; names[i] != NULL; i++) {
        MistakeKind *kind = &profile->kinds[i];
        bool is_kind = played->kind == names[i];

        kind->occasions += offers_mistake(valuation, names[i]);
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
    MistakeProfile *const *profiles;
    GError *error;
} Search;

static void add_graded_turns(const Search *search, const GameResult *result, const Record *record,
                             const GArray *grades)
{
    guint next = 0;

    for (g_auto(RecordCursor) at = record_cursor(record);
         record_cursor_has_action(&at) && next < grades->len; record_cursor_advance(&at)) {
        const Grade *grade = &g_array_index(grades, Grade, next);
        MistakeProfile *profile = search->profiles[result->players[at.seat]];
        Choice choice;
        Valuation valuation;

        if ((size_t)grade->turn > at.played + 1) {
            continue;
        }
        next++;
        if (profile == NULL || grade->version != record->game->judge->version) {
            continue;
        }
        record_cursor_choice(&at, &choice);
        if (valuation_read_losses(record->game, grade, &choice, &valuation)) {
            mistake_profile_add(profile, &choice, at.action, &valuation, result->block, 1,
                                (Mistake){.game = result->id, .turn = (int)at.played + 1});
        }
    }
}

static void add_game(const GameResult *result, void *context)
{
    Search *search = context;
    SeatSet seats = 0;

    for (int seat = 0; seat < search->store->game->simulator->seats; seat++) {
        seats |= (search->profiles[result->players[seat]] != NULL) << seat;
    }
    if (seats == 0 || !result->reviewed || search->error != NULL) {
        return;
    }

    g_autoptr(StoredGame) game = store_read_checked_game(search->store, result->id, &search->error);
    g_autoptr(GArray) grades =
        game != NULL ? store_read_seats_grades(search->store, result->id, seats, &search->error)
                     : NULL;
    if (grades != NULL) {
        add_graded_turns(search, result, &game->record, grades);
    }
}

bool mistake_profiles_add_games(MistakeProfile *const *profiles, const Store *store, GError **error)
{
    Search search = {store, profiles};

    if (!store_each_result(store, 1, add_game, &search, error)) {
        g_clear_error(&search.error);
        return false;
    }
    if (search.error != NULL) {
        g_propagate_error(error, search.error);
        return false;
    }
    return true;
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

#include "probe/rated_imitations.h"

#include <math.h>

#include "base/threads.h"
#include "probe/imitation.h"

typedef struct {
    GArray *picks;
    char *digest;
    bool is_stored;
    Imitation imitation;
} Subject;

typedef struct {
    const Game *game;
    int count;
    Subject subjects[EXPERIMENT_MOST_PLAYERS];
} Subjects;

static void subjects_clear(Subjects *all)
{
    for (int i = 0; i < all->count; i++) {
        g_array_unref(all->subjects[i].picks);
        g_free(all->subjects[i].digest);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subjects, subjects_clear)

static GArray *list_picks(const Answers *answers, int player)
{
    GArray *picks = g_array_new(FALSE, FALSE, sizeof(Pick));

    for (int position = 0; position < answers->experiment->games; position++) {
        const ProbeAnswer *answer = answer_of(answers, player, position);
        const Grade *values = answers_values(answers, position);

        if (answer != NULL && !isnan(answer->loss) && values != NULL) {
            g_array_append_vals(
                picks, &(Pick){answers_position(answers, position), values, (Action)answer->action},
                1);
        }
    }
    return picks;
}

/* A file's positions never change, but their values may, and another release may imitate otherwise.
 */
static char *digest_picks(const GArray *picks)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);

    g_checksum_update(sum, (const guchar *)MAGURE_VERSION, -1);
    for (guint i = 0; i < picks->len; i++) {
        const Pick *pick = &g_array_index(picks, Pick, i);

        g_checksum_update(sum, (const guchar *)pick->position->label, -1);
        g_checksum_update(sum, (const guchar *)pick->values->option_values, -1);
        g_checksum_update(sum, &pick->move, sizeof pick->move);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void imitate_unless_stored(int index, void *context)
{
    Subjects *all = context;
    Subject *subject = &all->subjects[index];

    if (!subject->is_stored) {
        subject->imitation = imitate(all->game, subject->picks);
    }
}

static void imitate_players(const Store *store, const Answers *answers, int threads, Subjects *all)
{
    all->game = store->game;
    for (; all->count < answers->players; all->count++) {
        Subject *subject = &all->subjects[all->count];

        subject->picks = list_picks(answers, all->count);
        subject->digest = digest_picks(subject->picks);
        subject->is_stored = store_find_imitation(store, subject->digest, &subject->imitation);
    }
    threads_share("imitation", threads, all->count, imitate_unless_stored, all);
}

Imitation *rated_imitations_read(const Store *store, const Answers *answers)
{
    g_auto(Subjects) all = {};
    Imitation *imitations = g_new(Imitation, answers->players);

    imitate_players(store, answers, (int)g_get_num_processors(), &all);
    for (int i = 0; i < all.count; i++) {
        imitations[i] = all.subjects[i].imitation;
    }
    return imitations;
}

bool rated_imitations_store(const char *path, int threads, GError **error)
{
    g_autoptr(Store) store = store_open_to_write(path, error);

    if (store == NULL || !store_is_probe(store) ||
        rating_scale_of(store_experiment(store)) == NULL) {
        return store != NULL;
    }

    g_autoptr(Answers) answers = answers_read(store, error);
    g_auto(Subjects) all = {};
    if (answers == NULL) {
        return false;
    }
    imitate_players(store, answers, threads, &all);
    for (const Subject *subject = all.subjects; subject < all.subjects + all.count; subject++) {
        if (!subject->is_stored && !isnan(subject->imitation.rating) &&
            !(store_begin(store, error) &&
              store_add_imitation(store, subject->digest, subject->imitation, error) &&
              store_commit(store, error))) {
            return false;
        }
    }
    return true;
}

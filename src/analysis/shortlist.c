#include "analysis/shortlist.h"

#include "stats/distributions.h"
#include "store/sql.h"

enum { SUSPECTS_PER_MISTAKE = 4 };

typedef struct {
    int64_t id;
    double interest;
    uint32_t digest;
    bool reviewed;
} Candidate;

double result_interest(const Game *game, const GameResult *result)
{
    return result->ending == ENDING_PLAYED_OUT ? game->highlighter->interest(&result->tallies) : -1;
}

Shortlist *shortlist_new(const Store *store)
{
    Shortlist *shortlist = g_new(Shortlist, 1);

    *shortlist = (Shortlist){store, g_array_new(FALSE, FALSE, sizeof(Candidate)), -1, 0,
                             g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    return shortlist;
}

void shortlist_free(Shortlist *shortlist)
{
    g_array_unref(shortlist->candidates);
    g_hash_table_unref(shortlist->damaged);
    g_free(shortlist);
}

static int by_most_promise(const void *a, const void *b)
{
    double of_a = ((const Candidate *)a)->interest;
    double of_b = ((const Candidate *)b)->interest;

    return (of_a < of_b) - (of_a > of_b);
}

static void trim(Shortlist *shortlist)
{
    guint most = shortlist->store->game->highlighter->most_games;

    g_array_sort(shortlist->candidates, by_most_promise);
    if (shortlist->candidates->len > most) {
        g_array_set_size(shortlist->candidates, most);
        shortlist->bar = g_array_index(shortlist->candidates, Candidate, most - 1).interest;
    }
}

void shortlist_offer(Shortlist *shortlist, const GameResult *result)
{
    const Game *game = shortlist->store->game;
    Candidate candidate = {result->id, result_interest(game, result), result->digest,
                           result->reviewed};

    shortlist->games += result->ending == ENDING_PLAYED_OUT;
    if (candidate.interest > shortlist->bar) {
        g_array_append_val(shortlist->candidates, candidate);
    }
    if ((int)shortlist->candidates->len == 2 * game->highlighter->most_games) {
        trim(shortlist);
    }
}

static bool add_grade(sqlite3_stmt *row, void *grades, G_GNUC_UNUSED GError **error)
{
    Grade grade = {
        .turn = sqlite3_column_int(row, 0),
        .seat = sqlite3_column_int(row, 1),
        .best = (Action)sqlite3_column_int(row, 2),
        .loss = sqlite3_column_double(row, 3),
        .marks = (uint8_t)sqlite3_column_int(row, 4),
    };

    g_array_append_val(grades, grade);
    return true;
}

/* Verdicts rest on tallies alone, so a record that does not replay must not cost the report. */
static StoredGame *read_game(Shortlist *shortlist, int64_t id)
{
    StoredGame *game = store_read_checked_game(shortlist->store, id, NULL);

    if (game == NULL) {
        g_hash_table_add(shortlist->damaged, g_memdup2(&id, sizeof id));
    }
    return game;
}

static bool search_game(Shortlist *shortlist, const Candidate *candidate, GArray *picks,
                        GError **error)
{
    const Store *store = shortlist->store;
    g_autoptr(StoredGame) game = read_game(shortlist, candidate->id);
    g_autoptr(GArray) grades = g_array_new(FALSE, FALSE, sizeof(Grade));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Highlight));

    if (game == NULL) {
        return true;
    }
    if (candidate->reviewed &&
        !sql_each(store, add_grade, grades, error,
                  "SELECT turn, seat, best, loss, marks FROM grades"
                  " WHERE game = ? AND seat BETWEEN 0 AND ? AND turn BETWEEN 1 AND ? ORDER BY turn",
                  "lil", candidate->id, store->game->engine->seats - 1,
                  (int64_t)game->record.action_count)) {
        return false;
    }
    store->game->highlighter->find(&game->record, grades, found);
    for (guint i = 0; i < found->len; i++) {
        g_array_append_vals(picks, &(Pick){candidate->id, g_array_index(found, Highlight, i)}, 1);
    }
    return true;
}

static bool add_mistake(sqlite3_stmt *row, void *picks, G_GNUC_UNUSED GError **error)
{
    Pick pick = {sqlite3_column_int64(row, 0),
                 {.kind = sqlite3_column_int(row, 1),
                  .seat = sqlite3_column_int(row, 2),
                  .turn = sqlite3_column_int(row, 3),
                  .interest = sqlite3_column_double(row, 4),
                  .amount = sqlite3_column_double(row, 4),
                  .of_move = true,
                  .best = (Action)sqlite3_column_int(row, 5)}};

    g_array_append_val(picks, pick);
    return true;
}

/* The largest of many rough grades is mostly noise, so the move is weighed again with care, on
 * other deals. Two digits are all that the result has. */
static double weigh_again(const Store *store, const StoredGame *game, const Pick *pick)
{
    const Experiment *experiment = store_experiment(store);
    Hearing hearing = {.seed = seed_mix(game->record.start.seed, ~(uint64_t)pick->game)};
    Record before = game->record;
    Grade grade;

    for (int seat = 0; experiment != NULL && seat < store->game->engine->seats; seat++) {
        player_brief(experiment->players->pdata[game->players[seat]], &hearing.seats[seat]);
    }
    before.action_count = pick->highlight.turn - 1;
    store->game->judge->grade_moves(&before, &hearing, &before.actions[before.action_count], 1,
                                    &grade);
    return grade.loss > 0 ? fprec(grade.loss, 2) : 0;
}

/* False if the stored grade does not fit its game, or the move turns out to lose nothing. */
static bool confirm_mistake(Shortlist *shortlist, Pick *pick)
{
    g_autoptr(StoredGame) game = read_game(shortlist, pick->game);
    Highlight *mistake = &pick->highlight;

    if (game == NULL || mistake->turn < 1 || (size_t)mistake->turn > game->record.action_count) {
        return false;
    }
    if (shortlist->store->game->judge->yardstick != NULL) {
        mistake->amount = mistake->interest = weigh_again(shortlist->store, game, pick);
    }
    return mistake->amount > 0;
}

/* From each reviewed game's worst. */
static bool add_mistakes(Shortlist *shortlist, int most, GArray *picks, GError **error)
{
    const Game *game = shortlist->store->game;
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Pick));
    bool read = sql_each(shortlist->store, add_mistake, suspects, error,
                         "SELECT game, ?, seat, turn, max(loss), best FROM grades"
                         " WHERE loss > 0 AND seat BETWEEN 0 AND ?"
                         " GROUP BY game ORDER BY 5 DESC, game LIMIT ?",
                         "iii", (int)g_strv_length((char **)game->highlighter->kinds) - 1,
                         game->engine->seats - 1, SUSPECTS_PER_MISTAKE * most);

    for (guint i = 0; read && i < suspects->len; i++) {
        if (confirm_mistake(shortlist, &g_array_index(suspects, Pick, i))) {
            g_array_append_val(picks, g_array_index(suspects, Pick, i));
        }
    }
    return read;
}

static int by_kind_then_interest(const void *a, const void *b)
{
    const Highlight *first = &((const Pick *)a)->highlight;
    const Highlight *second = &((const Pick *)b)->highlight;

    return first->kind != second->kind
               ? first->kind - second->kind
               : (first->interest < second->interest) - (first->interest > second->interest);
}

static bool has_room_for(const GArray *best, const Pick *pick, int most)
{
    for (guint i = 0; i < best->len; i++) {
        const Pick *other = &g_array_index(best, Pick, i);

        if (other->game == pick->game && other->highlight.turn == pick->highlight.turn &&
            other->highlight.of_move && pick->highlight.of_move) {
            return false;
        }
        most -= other->highlight.kind == pick->highlight.kind;
    }
    return most > 0;
}

GArray *shortlist_search(Shortlist *shortlist, int most, GError **error)
{
    g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(Pick));
    g_autoptr(GHashTable) digests = g_hash_table_new(g_int_hash, g_int_equal);

    trim(shortlist);
    for (guint i = 0; i < shortlist->candidates->len; i++) {
        Candidate *candidate = &g_array_index(shortlist->candidates, Candidate, i);

        /* Equal players repeat a game in each rotation of their seats. */
        if (g_hash_table_add(digests, &candidate->digest) &&
            !search_game(shortlist, candidate, picks, error)) {
            return NULL;
        }
    }
    if (!add_mistakes(shortlist, most, picks, error)) {
        return NULL;
    }

    GArray *best = g_array_new(FALSE, FALSE, sizeof(Pick));
    g_array_sort(picks, by_kind_then_interest);
    for (guint i = 0; i < picks->len; i++) {
        const Pick *pick = &g_array_index(picks, Pick, i);

        if (has_room_for(best, pick, most)) {
            g_array_append_vals(best, pick, 1);
        }
    }
    return best;
}

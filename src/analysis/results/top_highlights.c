#include "analysis/results/top_highlights.h"

#include "store/reviews.h"

typedef struct {
    int64_t id;
    double interest;
    uint32_t digest;
} Candidate;

double result_interest(const Game *game, const GameResult *result)
{
    return result->ending == ENDING_PLAYED_OUT ? highlighter_of(game)->interest(&result->tallies)
                                               : -1;
}

bool plays_as_bot(const Store *store, int player)
{
    const Experiment *experiment = store_experiment(store);

    return experiment != NULL && player_is_bot(experiment->players->pdata[player]);
}

TopHighlights *top_highlights_new(const Store *store)
{
    TopHighlights *top = g_new(TopHighlights, 1);

    *top = (TopHighlights){store, g_array_new(FALSE, FALSE, sizeof(Candidate)), -1, 0,
                           g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    return top;
}

void top_highlights_free(TopHighlights *top)
{
    g_array_unref(top->candidates);
    g_hash_table_unref(top->damaged);
    g_free(top);
}

static int by_most_promise(const void *a, const void *b)
{
    double of_a = ((const Candidate *)a)->interest;
    double of_b = ((const Candidate *)b)->interest;

    return (of_a < of_b) - (of_a > of_b);
}

static void trim(TopHighlights *top)
{
    guint most = highlighter_of(top->store->game)->most_games;

    g_array_sort(top->candidates, by_most_promise);
    if (top->candidates->len > most) {
        g_array_set_size(top->candidates, most);
        top->bar = g_array_index(top->candidates, Candidate, most - 1).interest;
    }
}

void top_highlights_offer(TopHighlights *top, const GameResult *result)
{
    const Game *game = top->store->game;
    Candidate candidate = {result->id, result_interest(game, result), result->digest};

    top->games += result->ending == ENDING_PLAYED_OUT;
    if (candidate.interest > top->bar) {
        g_array_append_val(top->candidates, candidate);
    }
    if ((int)top->candidates->len == 2 * highlighter_of(game)->most_games) {
        trim(top);
    }
}

/* Verdicts rest on tallies alone, so a record that does not replay must not cost the report. */
static StoredGame *read_game(TopHighlights *top, int64_t id)
{
    StoredGame *game = store_read_checked_game(top->store, id, NULL);

    if (game == NULL) {
        g_hash_table_add(top->damaged, g_memdup2(&id, sizeof id));
    }
    return game;
}

static bool has_turn(const StoredGame *game, int turn)
{
    return turn >= 1 && (size_t)turn <= game->record.action_count;
}

static void add_pick(const Store *store, const StoredGame *game, TopHighlight pick, GArray *picks)
{
    pick.by_a_bot = plays_as_bot(store, game->players[pick.highlight.seat]);
    g_array_append_val(picks, pick);
}

static bool search_game(TopHighlights *top, const Candidate *candidate, GArray *picks,
                        GError **error)
{
    const Store *store = top->store;
    g_autoptr(StoredGame) game = read_game(top, candidate->id);
    g_autoptr(GArray) grades = NULL;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Highlight));

    if (game == NULL) {
        return true;
    }
    grades = store_read_grades(store, candidate->id, error);
    if (grades == NULL) {
        return false;
    }
    for (guint i = grades->len; i > 0; i--) {
        if (!has_turn(game, g_array_index(grades, Grade, i - 1).turn)) {
            g_array_remove_index(grades, i - 1);
        }
    }
    highlighter_of(store->game)->find(&game->record, grades, found);
    for (guint i = 0; i < found->len; i++) {
        add_pick(store, game,
                 (TopHighlight){candidate->id, g_array_index(found, Highlight, i), false}, picks);
    }
    return true;
}

static TopHighlight pick_mistake(const Game *game, const GameGrade *found)
{
    const Grade *grade = &found->grade;

    return (TopHighlight){found->game,
                          {.kind = (int)g_strv_length((char **)highlighter_of(game)->kinds) - 1,
                           .seat = grade->seat,
                           .turn = grade->turn,
                           .interest = grade->loss,
                           .amount = grade->loss,
                           .of_move = true,
                           .best = grade->best},
                          false};
}

static void add_suspects(TopHighlights *top, const GArray *suspects, GArray *picks)
{
    for (guint i = 0; i < suspects->len; i++) {
        const GameGrade *found = &g_array_index(suspects, GameGrade, i);
        g_autoptr(StoredGame) game = read_game(top, found->game);

        if (game != NULL && has_turn(game, found->grade.turn)) {
            add_pick(top->store, game, pick_mistake(top->store->game, found), picks);
        }
    }
}

/* From each reviewed game's worst and, as a bot may have made all of those, from each player's. */
static void add_mistakes(TopHighlights *top, const Grades *grades, GArray *picks)
{
    add_suspects(top, grades->worst_of_games, picks);
    if (store_experiment(top->store) != NULL) {
        g_autoptr(GArray) of_players = grades_list_worst(grades);

        add_suspects(top, of_players, picks);
    }
}

static int by_kind_then_interest(const void *a, const void *b)
{
    const Highlight *first = &((const TopHighlight *)a)->highlight;
    const Highlight *second = &((const TopHighlight *)b)->highlight;

    if (first->kind != second->kind) {
        return first->kind - second->kind;
    }

    int bots = ((const TopHighlight *)a)->by_a_bot - ((const TopHighlight *)b)->by_a_bot;
    return bots != 0 ? bots
                     : (first->interest < second->interest) - (first->interest > second->interest);
}

static bool has_room_for(const GArray *best, const TopHighlight *pick, int most)
{
    for (guint i = 0; i < best->len; i++) {
        const TopHighlight *other = &g_array_index(best, TopHighlight, i);

        /* One move is told once, and a game gives one move of each kind. */
        if (other->game == pick->game && other->highlight.of_move && pick->highlight.of_move &&
            (other->highlight.turn == pick->highlight.turn ||
             other->highlight.kind == pick->highlight.kind)) {
            return false;
        }
        most -= other->highlight.kind == pick->highlight.kind;
    }
    return most > 0;
}

GArray *top_highlights_search(TopHighlights *top, const Grades *grades, int most, GError **error)
{
    g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(TopHighlight));
    g_autoptr(GHashTable) digests = g_hash_table_new(g_int_hash, g_int_equal);

    trim(top);
    for (guint i = 0; i < top->candidates->len; i++) {
        Candidate *candidate = &g_array_index(top->candidates, Candidate, i);

        /* Equal players repeat a game in each rotation of their seats. */
        if (g_hash_table_add(digests, &candidate->digest) &&
            !search_game(top, candidate, picks, error)) {
            return NULL;
        }
    }
    add_mistakes(top, grades, picks);

    GArray *best = g_array_new(FALSE, FALSE, sizeof(TopHighlight));
    g_array_sort(picks, by_kind_then_interest);
    for (guint i = 0; i < picks->len; i++) {
        const TopHighlight *pick = &g_array_index(picks, TopHighlight, i);

        if (has_room_for(best, pick, most)) {
            g_array_append_vals(best, pick, 1);
        }
    }
    return best;
}

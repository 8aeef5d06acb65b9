/* The best highlights of a run, from the games whose tallies promise most. */
#pragma once

#include "analysis/results/grades.h"
#include "games/highlights.h"
#include "store/store.h"

/* Negative for a game that was not played out. */
double result_interest(const Game *game, const GameResult *result);

/* False for every player of imported games. */
bool plays_as_bot(const Store *store, int player);

typedef struct {
    const Store *store;
    GArray *candidates;
    double bar;    /* the interest that a game must now exceed */
    int64_t games; /* offered and played out; only Highlighter.most_games of them are searched */
    GHashTable *damaged; /* the ids of games that the search could not replay, and left out */
} TopHighlights;

/* Borrows the store. */
TopHighlights *top_highlights_new(const Store *store);
void top_highlights_free(TopHighlights *top);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TopHighlights, top_highlights_free)

void top_highlights_offer(TopHighlights *top, const GameResult *result);

typedef struct {
    int64_t game;
    Highlight highlight;
    bool by_a_bot;
} TopHighlight;

/* Up to `most` Picks of each kind, by kind and the best first. A bot's come after all others, since
 * readers come for their models. The caller owns the array. */
GArray *top_highlights_search(TopHighlights *top, const Grades *grades, int most, GError **error);

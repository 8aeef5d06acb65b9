/* What a review is told of a game's players. Each player's reference is fitted to its decisions in
 * a fixed prefix of its table's earlier blocks: other deals, so that luck stays unbiased, and the
 * same ones however the run was stopped, resumed or sharded. */
#pragma once

#include "store/store.h"

typedef struct ReferenceFitter ReferenceFitter;

/* Borrows the store's game and experiment. */
ReferenceFitter *reference_fitter_new(const Store *store);
void reference_fitter_free(ReferenceFitter *fitter);

/* For every finished game. True if others may have been waiting for it. */
bool reference_fitter_note_game(ReferenceFitter *fitter, const GameResult *result);

/* Whether the prefix that this game needs has been played. */
bool reference_fitter_is_ready(const ReferenceFitter *fitter, int table, int64_t block);

/* Fills in the seats and the seed for a game that is ready. May run on another thread than the two
 * above, but always the same one. The references last as long as the fitter. */
bool reference_fitter_prepare(ReferenceFitter *fitter, const Store *store, const GameResult *result,
                              ReviewSettings *review_settings, GError **error);

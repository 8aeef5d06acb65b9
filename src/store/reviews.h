/* What a judge found in a game. A game's luck is read with its result; see store.h. */
#pragma once

#include "store/store.h"

typedef struct {
    GameResult result; /* with its luck */
    ReviewSettings review_settings;
    GArray *grades; /* Grade */
    GArray *luck;   /* Luck */
} Review;

/* Replaces the game's earlier review. */
bool store_add_review(Store *store, const Review *review, GError **error);

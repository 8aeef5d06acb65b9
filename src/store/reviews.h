/* What a judge found in a game. A game's luck is read with its result; see store.h. */
#pragma once

#include "store/store.h"

typedef struct {
    GameResult result; /* with its luck */
    ReviewSettings review_settings;
    GArray *grades; /* Grade */
    GArray *luck;   /* Luck */
} Review;

/* The caller owns what these readers return. */

/* Grade, in order of turn. */
GArray *store_read_grades(const Store *store, int64_t game, GError **error);

/* Luck, for each stretch in order. */
GArray *store_read_luck(const Store *store, int64_t game, GError **error);

/* Whether a review has graded the game, though it may have found no decision to grade. */
bool store_read_is_graded(const Store *store, int64_t game, bool *graded, GError **error);

typedef struct {
    int64_t game;
    Grade grade;
} GameGrade;

/* A GameGrade for the largest loss of each game, largest first. */
GArray *store_read_worst_grades(const Store *store, int most, GError **error);

/* The set of the ids (GSIZE_TO_POINTER) of games whose review falls short of the `rollouts`,
 * `exact_from` and `graded` that are wanted. */
GHashTable *store_read_outdated_reviews(const Store *store, const ReviewSettings *wanted,
                                        GError **error);

typedef struct {
    double confidence, loss;
    int64_t family; /* see Position */
} ConfidenceSample;

/* Of one player's graded decisions in a run. */
GArray *store_read_confidence_samples(const Store *store, int player, GError **error);

/* Replaces the game's earlier review. */
bool store_add_review(Store *store, const Review *review, GError **error);

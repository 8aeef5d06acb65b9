/* What a judge found in a game. A game's luck is read with its result; see store.h. */
#pragma once

#include "store/store.h"

typedef struct {
    GameResult result; /* with its luck */
    ReviewSettings review_settings;
    GArray *grades; /* Grade */
    GArray *luck;   /* Luck; NULL to keep the luck of the game's earlier review */
    SeatSet kept;   /* the seats whose earlier grades stay */
} Review;

/* The caller owns what these readers return. */

/* Grade, in order of turn. */
GArray *store_read_grades(const Store *store, int64_t game, GError **error);

/* These read less: the first only some seats' grades, and the second no `option_values`. */
GArray *store_read_seats_grades(const Store *store, int64_t game, SeatSet seats, GError **error);
GArray *store_read_losses(const Store *store, int64_t game, GError **error);

bool store_player_has_grades(const Store *store, int player);

/* Luck, for each stretch in order. */
GArray *store_read_luck(const Store *store, int64_t game, GError **error);

/* How a game was reviewed. All are 0 if it was not. */
typedef struct {
    int rollouts, exact_from; /* as asked for; see ReviewSettings */
    int judge_version;        /* 0 unless it was graded, be it without a decision to grade */
    SeatSet graded;
} StoredReview;

bool store_read_review(const Store *store, int64_t game, StoredReview *review, GError **error);

/* The version of the judge that has graded the most games, or of a probe's grades; the judge's own
 * if there are none. Figures over several games count only grades of this version. */
bool store_read_judge_version(const Store *store, int *version, GError **error);

/* Whether any such grade has a kind, and a loss that is beyond noise. */
bool store_holds_clear_mistake(const Store *store, bool *holds, GError **error);

/* The set of the ids (GSIZE_TO_POINTER) of games whose review falls short of the `rollouts`,
 * `exact_from` and `graded` that are wanted. If any grades are, that includes a review which leaves
 * a seat out, or is by another version of the judge. */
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

/* What an experiment will take in calls, tokens, money and time, found without calling a model. */
#pragma once

#include "plan/usage.h"

typedef struct Estimate Estimate;

/* Plays a few games with bots in the models' seats; immediate if no model plays. Borrows the
 * experiment and does not read its `games`. */
Estimate *estimate_new(const Experiment *experiment);
void estimate_free(Estimate *estimate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimate, estimate_free)

/* Puts what a run measured in the place of assumptions, for each player that has the same name,
 * settings and rules there and has finished games. */
bool estimate_learn(Estimate *estimate, const Store *pilot, GError **error);

/* For an experiment that continues the store's: a copy whose totals hold only the games still to be
 * played, and which has learnt from the store. The caller owns it. */
Estimate *estimate_remaining(const Estimate *whole, const Store *store, GError **error);

/* Seats, counted over finished games, that the player's figures were measured on; 0 if none. */
int64_t estimate_measured_seats(const Estimate *estimate, int player);

/* Here `games` is per table. The tables of retired players count for nothing. */
int64_t estimate_games(const Estimate *estimate, int64_t games);
Usage estimate_player(const Estimate *estimate, int player, int64_t games);
Usage estimate_total(const Estimate *estimate, int64_t games);
Range estimate_hours(const Estimate *estimate, int64_t games);

Range estimate_block_dollars(const Estimate *estimate, int table);

/* The likely number of decisions that take a call, paid or not. */
double estimate_block_decisions(const Estimate *estimate, int table);

/* Whether the budget clearly cannot pay for so many games: not even by the low estimate. */
bool estimate_exceeds(const Estimate *estimate, int64_t games, double budget);

/* Games per table, in whole rotations, that the budget should finish with some room to spare. 0 if
 * not even one; EXPERIMENT_MOST_GAMES if nothing costs money. */
int estimate_games_afforded(const Estimate *estimate, double budget);

/* Replaces a `*games` of 0, which is `auto`, by what the experiment's budget affords. Fails with
 * MAGURE_ERROR_INPUT if that is none at all, or if nothing costs money. */
bool estimate_settle_games(const Estimate *estimate, int *games, GError **error);

/* Such as "about 21,000 calls, $4.10 ($1.90 to $12.00) and 25 min". The caller owns it. */
char *estimate_summary(const Estimate *estimate, int64_t games);

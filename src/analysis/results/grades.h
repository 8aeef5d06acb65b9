/* The scoreboard's graded metrics for each player, over the whole game and by phase. Their spread
 * comes from one number per deal. */
#pragma once

#include "analysis/results/standings.h"
#include "games/judge.h"

/* The first stands for the whole game. */
enum { MAX_PHASES = 8 };

typedef struct {
    int64_t decisions;
    Measure measures[MAX_GRADED_METRICS];
} PhaseGrades;

/* The decisions whose loss is of one of the judge's kinds. */
typedef struct {
    int64_t decisions;
    int64_t mistakes; /* those whose loss is beyond noise */
    double loss;
} KindGrades;

typedef struct {
    int64_t game;
    Grade grade; /* without its options' values */
} GameGrade;

enum { WORST_OF_A_PLAYER = 3, WORST_GAMES = 12 };

typedef struct {
    int64_t open_deal;
    GArray *worst; /* GameGrade; see grades_list_worst() */
    KindGrades kinds[MAX_KINDS];
    PhaseGrades phases[MAX_PHASES];
} PlayerGrades;

typedef struct {
    const Store *store;
    int version;   /* of the judge; 0 until a game is added. Other versions' grades are left out. */
    int64_t games; /* that have grades */
    GPtrArray *phases;      /* names: "all", and the rest as they first came up */
    PlayerGrades **players; /* NULL for a player without grades */

    /* GameGrade: of each game's largest loss that is beyond noise, the WORST_GAMES largest. */
    GArray *worst_of_games;
} Grades;

/* Borrows the store. */
Grades *grades_new(const Store *store);
void grades_free(Grades *grades);

/* Reads the grades of a reviewed game. Takes games in order of id. */
bool grades_add(Grades *grades, const GameResult *result, GError **error);
void grades_finish(Grades *grades);

/* A GameGrade for each of a player's WORST_OF_A_PLAYER largest losses that have a kind and are
 * beyond noise, for all players, and largest first. The caller owns the result. */
GArray *grades_list_worst(const Grades *grades);

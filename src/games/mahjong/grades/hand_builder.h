/* Makes up one opponent's concealed tiles from those that are unseen, so that they suit its river
 * and melds. */
#pragma once

#include "games/mahjong/expert/opponents.h"

/* Tiles that have not been placed yet. */
typedef struct {
    uint8_t counts[KINDS]; /* red fives included */
    uint8_t reds;          /* bit n: suit n's red five is among them */
} TilePool;

/* The incomplete part of a hand in tenpai. */
typedef struct {
    KindSet waits;
    uint8_t held[2]; /* kinds; the second is KINDS for a single tile that waits for its pair */
    float weight;    /* among the opponent's shapes */
    float fit;       /* among those that have one wait in common */
} WaitShape;

/* A way for an open hand to have a yaku. */
typedef struct {
    KindSet kinds;
    bool value_triplet, only_triplets;
    float weight;
} YakuRoute;

enum { MAX_WAIT_SHAPES = 3 * (8 + 7) + 2 * KINDS, MAX_YAKU_ROUTES = 8 };

/* What stays the same from one made-up hand to the next. Borrows the table. */
typedef struct {
    const MahjongTable *table;
    int seat;
    float liking[KINDS]; /* how much likelier than by chance the seat is to hold each kind */
    float shanten[SHANTEN_GROUPS];
    int shape_count, route_count;
    WaitShape shapes[MAX_WAIT_SHAPES];
    YakuRoute routes[MAX_YAKU_ROUTES];
} HandBuilder;

void hand_builder_init(HandBuilder *builder, const MahjongTable *table, int seat,
                       const TilePool *pool, const OpponentEstimate *estimate);

/* A hand in tenpai that is not furiten and, if it is open, has a yaku. False, with the pool as it
 * was, if no such hand was found. */
bool hand_build_tenpai(const HandBuilder *builder, TilePool *pool, Rng *rng, Tiles *tiles);

/* A hand that is short of tenpai. */
void hand_build_unready(const HandBuilder *builder, TilePool *pool, Rng *rng, Tiles *tiles);

void tile_pool_add(TilePool *pool, Tile tile);
void tile_pool_remove(TilePool *pool, Tile tile);

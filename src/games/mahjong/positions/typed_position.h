/* A position as a person wrote it down, checked line by line. docs/probes.md gives the notation. */
#pragma once

#include "base/error.h"
#include "games/mahjong/positions/tile_text.h"

enum { TYPED_POSITION_NAME_SIZE = 160, ANY_SEAT = MAHJONG_SEATS };

/* In the order read, since each may depend on those before it. The last two are per seat. */
typedef enum {
    KEY_NAME,
    KEY_ROUND,
    KEY_SEAT,
    KEY_HONBA,
    KEY_STICKS,
    KEY_SCORES,
    KEY_TURN,
    KEY_DORA,
    KEY_INDICATOR,
    KEY_HAND,
    KEY_DRAW,
    KEY_OFFER,
    KEY_RIICHI,
    KEY_RIVER,
    KEY_MELDS,
    KEY_COUNT,
} TypedKey;

typedef struct {
    TileRow river;         /* without tiles that were called */
    Meld melds[MAX_MELDS]; /* in the order made; `from` may be ANY_SEAT */
    int meld_count;
    int river_line, melds_line, riichi_line; /* 0 for what was not given */
} TypedSeat;

typedef struct {
    int lines[KEY_COUNT]; /* 0 for a key that was not given */
    char name[TYPED_POSITION_NAME_SIZE];
    int round, honba, sticks;
    int seat;                      /* that decides */
    int turn;                      /* its discards so far, plus one; 0 if open */
    int32_t scores[MAHJONG_SEATS]; /* as the hand began */
    TileRow indicators;
    TileRow hand;     /* without the draw */
    Tile draw, offer; /* TILE_NONE if not given */
    int offered_by;
    TypedSeat seats[MAHJONG_SEATS];
    uint8_t unseen[TILE_FACES]; /* copies that it does not mention */
} TypedPosition;

#define fail_line(error, line, format, ...)                                                        \
    fail_input(error, "line %d: " format, line __VA_OPT__(, ) __VA_ARGS__)

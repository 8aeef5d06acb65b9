/* A hand as it stands on the table: sorted, with the drawn tile last and apart. */
#pragma once

#include "games/mahjong/picture/parts.h"

/* Where the nearest seat's rack stands, from the table's middle. */
enum { HAND_LEFT = -312, HAND_TOP = 338 };
static const double HAND_SCALE = 0.7;

typedef struct {
    Tile tiles[MAX_HAND_TILES];
    int count;
    bool has_drawn;
} Rack;

static inline Rack rack_of_hand(const MahjongHand *hand)
{
    Tiles tiles = hand->tiles;
    Rack rack = {.has_drawn = hand->drawn != TILE_NONE};

    if (rack.has_drawn) {
        tiles_remove(&tiles, hand->drawn);
    }
    rack.count = tiles_list(&tiles, rack.tiles);
    if (rack.has_drawn) {
        rack.tiles[rack.count++] = hand->drawn;
    }
    return rack;
}

static inline bool rack_is_drawn(const Rack *rack, int index)
{
    return rack->has_drawn && index == rack->count - 1;
}

/* Before scaling. */
static inline double rack_x(const Rack *rack, int index)
{
    return index * TILE_WIDTH + (rack_is_drawn(rack, index) ? DRAWN_GAP : 0);
}

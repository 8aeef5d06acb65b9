/* Rows of tiles as people type them: "123m 0p 11z", "東東南", "9s* 4p'". */
#pragma once

#include <glib.h>

#include "games/mahjong/rules/state.h"

enum { ROW_MOST_TILES = 30 };

typedef struct {
    int count;
    Tile tiles[ROW_MOST_TILES];
    uint8_t marks[ROW_MOST_TILES]; /* DISCARD_RIICHI for a *, DISCARD_DRAWN for a ' */
} TileRow;

/* Fails with MAGURE_ERROR_INPUT. */
bool tile_row_read(const char *text, TileRow *row, GError **error);

/* Such as "pon 555z", "chi 435m" (the called tile first) or "closed kan 1111p". Leaves `from`. */
bool meld_text_read(const char *text, Meld *meld, GError **error);

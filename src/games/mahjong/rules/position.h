/* A Start's position: where the game stands, then what is known of each coming hand's wall.
 * The encoding is part of the stored format. An empty position is East 1 with nothing known. */
#pragma once

#include "games/mahjong/rules/event.h"

enum { POSITION_HEADER_SIZE = 20, POSITION_MAX_WALLS = 255, POSITION_MAX_SCORE = 10000000 };

typedef struct {
    uint8_t round; /* within the rules' length, or its extension */
    uint8_t honba, sticks;
    int32_t scores[MAHJONG_SEATS]; /* whole hundreds, within POSITION_MAX_SCORE of zero */

    /* WALL_TILES tiles for each hand in the order played, laid out as WALL_* says, with TILE_NONE
     * where the seed is to decide. Later hands come from the seed alone. Borrowed. */
    const Tile *walls;
    size_t wall_count;
} MahjongPosition;

static inline size_t mahjong_position_size(const MahjongPosition *position)
{
    return POSITION_HEADER_SIZE + position->wall_count * WALL_TILES;
}

/* Writes mahjong_position_size() bytes. */
void mahjong_position_encode(const MahjongPosition *position, uint8_t *bytes);

/* NULL, with `position` borrowing from `bytes`; or a static sentence on what is wrong. */
const char *mahjong_position_decode(const uint8_t *bytes, size_t size, const MahjongRules *rules,
                                    MahjongPosition *position);

/* Fills the wall's tiles for the hand that the table is about to play. */
void mahjong_wall_build(MahjongWall *wall, const MahjongTable *table);

/* Whether a MahjongEvent shows tiles that a position with walls leaves to the seed. The simulator
 * deals on after the last action of a record that stops early, and so makes up a draw or a whole
 * hand. */
bool mahjong_event_is_made_up(const void *event);

/* Lists a whole set less the known ones among `tiles`, in a fixed order, and returns how many
 * remain; -1 if `tiles` are not all from one set. */
int mahjong_tiles_missing(const Tile *tiles, int count, bool red_fives, Tile missing[WALL_TILES]);

/* What the table and its panels share. Both are drawn around the table's middle. */
#pragma once

#include "draw/svg.h"
#include "games/mahjong/picture/faces.h"
#include "games/mahjong/rules/event.h"
#include "games/picture.h"

#define DIM_CHALK "#a9c2b8"

enum { TABLE_SIZE = 840, DRAWN_GAP = 14 };

const char *picture_word(const Frame *frame, const char *key);

/* Such as "East 2". The caller owns the result. */
char *picture_round_name(const Frame *frame);

/* Of a hand that nobody has won. Static. */
const char *picture_ending_name(const Frame *frame, HandEnding ending);

/* Rows of tiles at their full size, from x = 0 and y = 0 down; `dora` are tinted. */

/* Returns the width. */
double row_draw_tiles(GString *out, const Tile *tiles, int count, KindSet dora);

/* As `owner` lays them: the first furthest right, with the called tile turned toward its source.
 * An added tile is outlined if it is `offer`. */
void row_draw_melds(GString *out, double x, const Melds *melds, int owner, KindSet dora,
                    Tile offer);
double row_melds_width(const Melds *melds);

/* Five tiles of the dead wall, of which `count` are face up. */
void row_draw_indicators(GString *out, const Tile *indicators, int count);

/* A tile on its side, TILE_HEIGHT wide, with its lower left corner at (x, bottom). */
void row_draw_turned(GString *out, Tile tile, double x, double bottom, unsigned tints);

static inline unsigned dora_tint(Tile tile, KindSet dora)
{
    return tile != TILE_NONE && kinds_have(dora, tile_kind(tile)) ? TINT_DORA : 0;
}

/* A seat's wind on a disc, red for the dealer. */
void picture_draw_wind(GString *out, const MahjongTable *table, int seat, double x, double y);

void picture_write_controls(const Frame *frame, Controls *controls);

void picture_define_table(GString *out);
void picture_draw_table(const Frame *frame, const Marks *marks, GString *out);

/* Over the table: a win or a drawn hand, and the end of the game. */
void picture_draw_result(const Frame *frame, GString *out);
void picture_draw_standings(const Frame *frame, GString *out);

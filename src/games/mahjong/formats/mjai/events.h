/* The mjai vocabulary, for records and for live play alike. */
#pragma once

#include "base/json.h"
#include "games/mahjong/formats/step.h"
#include "games/mahjong/rules/event.h"

/* `kyoku_first`: akochan and mjai-reviewer count an East game's hands as the last of a South
 * game's. */
enum { MJAI_FIRST_OF_SOUTH_GAME = 0, MJAI_FIRST_OF_EAST_GAME = 4 };

/* "1m", "5pr", "E", "C"; "?" for TILE_NONE. Static. */
const char *mjai_tile_name(Tile tile);

/* TILE_NONE for NULL, "?" or any other text that names no tile. */
Tile mjai_tile_parse(const char *name);

/* The type of the event that makes such a meld. Static. */
const char *mjai_meld_name(MeldType type);

/* gimite's name for a kind of drawn hand. Static. */
const char *mjai_draw_reason(HandEnding ending);

/* These read a member of an object, and fail with MAGURE_ERROR_INPUT. mjai_read_tiles() returns
 * how many the list has, or -1. */
bool mjai_read_tile(const json_t *object, const char *key, Tile *tile, GError **error);
int mjai_read_tiles(const json_t *list, const char *key, Tile *tiles, int most, GError **error);

/* Reads a tsumo, dahai, chi, pon, daiminkan, kakan, ankan, hora, ryukyoku or none. Where `actor` or
 * `target` is missing, the given seat stands for it, unless that is -1. */
bool mjai_read_step(const json_t *object, int actor, int target, RecordedStep *step,
                    GError **error);

/* The legal action that a program's reply spells. A `reach` is half an action, and the caller's to
 * handle: pass the `dahai` that follows it with `riichi`. Fails with MAGURE_ERROR_INPUT, setting
 * `*action` to MOVE_UNREADABLE or MOVE_ILLEGAL (games/wording.h). */
bool mjai_read_action(const json_t *reply, const Choice *choice, bool riichi, int *action,
                      GError **error);

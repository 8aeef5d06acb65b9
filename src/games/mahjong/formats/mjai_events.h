/* The mjai vocabulary, for records and for live play alike. */
#pragma once

#include "base/json.h"
#include "games/mahjong/formats/step.h"
#include "games/mahjong/rules/event.h"

enum { MJAI_UNMASKED = -1 };

/* "1m", "5pr", "E", "C"; "?" for TILE_NONE. Static. */
const char *mjai_tile_name(Tile tile);

/* TILE_NONE for NULL, "?" or any other text that names no tile. */
Tile mjai_tile_parse(const char *name);

/* gimite's name for a kind of drawn hand. Static. */
const char *mjai_draw_reason(HandEnding ending);

/* Appends the event as JSON objects, each on a line with its newline: one, but `reach` and then
 * `dahai` for a riichi. `viewer` is MJAI_UNMASKED, or a seat that gets "?" for the others' deals
 * and draws. `start_game` is the caller's to write. */
void mjai_write_event(GString *out, const MahjongEvent *event, int viewer);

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

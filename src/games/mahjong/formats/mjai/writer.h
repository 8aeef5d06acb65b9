/* Writes mjai, for records and for live play alike. */
#pragma once

#include "games/format.h"
#include "games/mahjong/rules/event.h"

enum { MJAI_UNMASKED = -1 };

/* Appends the event as JSON objects, each on a line with its newline: one, but `reach` and then
 * `dahai` for a riichi. `viewer` is MJAI_UNMASKED, or a seat that gets "?" for the others' deals
 * and draws. `start_game` is the caller's to write. */
void mjai_write_event(GString *out, const MahjongEvent *event, int viewer);

/* Appends start_game's two members for the length and the red fives, with a comma before each. */
void mjai_write_rules(GString *out, const MahjongRules *rules);

/* A Format's write(). */
bool mjai_write_game(const CheckedGame *game, GString *out, GError **error);

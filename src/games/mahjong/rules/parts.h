/* How the simulator's files call each other. Others use mahjong_simulator. */
#pragma once

#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/event.h"
#include "games/mahjong/rules/shanten.h"

/* A hand's `claims`. Each of the six chi actions has a bit, from CLAIM_CHI up. */
enum { CLAIM_PASS = 1, CLAIM_RON = 2, CLAIM_PON = 4, CLAIM_CHI = 8 };

/* legal.c */
int mahjong_legal(const void *game, int seat, Action legal[MAX_LEGAL_ACTIONS]);
uint16_t mahjong_claims(const MahjongTable *table, int seat, const MahjongHand *hand);

/* play.c */
void mahjong_start_hand(MahjongState *state, const Sink *sink);
void mahjong_apply(void *game, int seat, Action action, const Sink *sink);

/* settle.c. Each pays, then starts the next hand or ends the game. */
void mahjong_settle_wins(MahjongState *state, SeatSet winners, const Sink *sink);
void mahjong_settle_exhaustion(MahjongState *state, const Sink *sink);
void mahjong_settle_abort(MahjongState *state, HandEnding ending, SeatSet shown, const Sink *sink);

/* Once a hand is paid: false if the game is over, or else sets the next round and honba. */
bool table_move_on(MahjongTable *table, const HandEnd *end);

/* hidden.c. A shuffle is uniform: it does not keep a seat in riichi in tenpai, and such a seat then
 * discards its draws without a wait. */
void mahjong_shuffle_hidden(void *game, int seat, Rng *rng);
const char *mahjong_audit(const void *game);

/* Replaces all that the viewer cannot see with `pool`: the other seats' tiles in seat order, then
 * the wall's. Later hands come from `seed`. */
void mahjong_deal_hidden(MahjongState *state, int viewer, const Tile *pool, uint64_t seed);

/* Lists the wall's places that still hold a face-down tile, and returns how many there are. */
int table_list_wall_places(const MahjongTable *table, uint8_t places[WALL_TILES]);

/* Brings `shanten` and `waits` up to date with 13 tiles. */
static inline void hand_refresh(MahjongHand *hand, int meld_count)
{
    hand->shanten = (int8_t)shanten_of(&hand->tiles, meld_count);
    hand->waits = hand->shanten == 0 ? shanten_accepted(&hand->tiles, meld_count).kinds : 0;
}

/* Four kans by more than one seat end the hand, unless the next discard is won. */
static inline bool table_kans_abort(const MahjongTable *table)
{
    if (table->kans < MAX_KANS || !table->rules.abortive_draws) {
        return false;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const Melds *melds = &table->seats[seat].melds;
        int kans = 0;

        for (int i = 0; i < melds->count; i++) {
            kans += meld_is_kan(&melds->items[i]);
        }
        if (kans == MAX_KANS) {
            return false;
        }
    }
    return true;
}

/* How tenhou.net/6 lays out a hand, and spells tiles, melds, yaku and endings. */
#pragma once

#include <glib.h>

#include "games/mahjong/rules/event.h"

/* The items of a hand's entry. Each seat has three in turn. */
enum {
    ENTRY_ROUND,
    ENTRY_SCORES,
    ENTRY_INDICATORS,
    ENTRY_URA_INDICATORS,
    ENTRY_DEAL,
    ENTRY_TAKES,
    ENTRY_DISCARDS,
    ENTRY_SEAT_ITEMS = 3,
    ENTRY_RESULT = ENTRY_DEAL + MAHJONG_SEATS * ENTRY_SEAT_ITEMS,
    ENTRY_ITEMS,
};

enum { CODE_AFTER_OPEN_KAN = 0, CODE_DRAWN_TILE = 60, TENHOU6_MELD_SIZE = 10 };

#define TENHOU6_UNFINISHED "不明"
#define TENHOU6_ALL_TENPAI "全員聴牌"
#define TENHOU6_ALL_NOTEN "全員不聴"

int tenhou6_code(Tile tile);

/* TILE_NONE if the code is no tile's. */
Tile tenhou6_tile(double code);

/* Such as "c275226" or "47p4747": the letter's place tells whose discard was called. */
void tenhou6_spell_meld(const Meld *meld, int seat, char text[TENHOU6_MELD_SIZE]);
bool tenhou6_parse_meld(const char *text, int seat, Meld *meld);

/* Static. That of a seat or round wind is followed by a space and the wind. */
const char *tenhou6_yaku_name(Yaku yaku);
const char *tenhou6_ending_name(HandEnding ending);

/* Other people's test data, most of it in the JSON of kobalab's Majiang. */
#pragma once

#include "base/json.h"
#include "games/mahjong/rules/score.h"

/* A file under shared_data(), unpacked. NULL, with the test skipped, if it is absent. */
GBytes *shared_bytes(const char *name);
json_t *shared_json(const char *name);

/* An integer member; 0 if absent or null. */
int member_int(const json_t *object, const char *key);

/* An array of tile names, which may be null. Returns how many there are. */
int majiang_indicators(const json_t *names, Tile tiles[MAX_INDICATORS]);

/* Adds each entry of a `hupai` list to the han by yaku, 13 for a yakuman. */
void majiang_han(const json_t *hupai, uint8_t han[YAKU_COUNT]);

/* An array that counts from the dealer, by seat. */
void majiang_by_seat(const json_t *array, int dealer, int32_t values[MAHJONG_SEATS]);

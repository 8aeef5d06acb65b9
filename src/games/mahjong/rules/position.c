#include "games/mahjong/rules/position.h"

#include <string.h>

enum { VERSION = 1, SCORES_AT = 4 };

void mahjong_position_encode(const MahjongPosition *position, uint8_t *bytes)
{
    bytes[0] = VERSION;
    bytes[1] = position->round;
    bytes[2] = position->honba;
    bytes[3] = position->sticks;
    for (int i = 0; i < 4 * MAHJONG_SEATS; i++) {
        bytes[SCORES_AT + i] = (uint32_t)position->scores[i / 4] >> (8 * (i % 4));
    }
    if (position->wall_count > 0) {
        memcpy(bytes + POSITION_HEADER_SIZE, position->walls, position->wall_count * WALL_TILES);
    }
}

static int32_t read_score(const uint8_t *bytes)
{
    return (int32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

static const char *find_fault(const MahjongPosition *position, const MahjongRules *rules)
{
    Tile missing[WALL_TILES];

    if (position->round > rules_final_round(rules)) {
        return "the round is past the end of the game";
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int32_t score = position->scores[seat];

        if (score % 100 != 0 || score > POSITION_MAX_SCORE || score < -POSITION_MAX_SCORE) {
            return "a score is out of range or not in whole hundreds";
        }
    }
    if (position->wall_count > POSITION_MAX_WALLS) {
        return "there are more than 255 hands";
    }
    for (size_t i = 0; i < position->wall_count; i++) {
        const Tile *wall = position->walls + i * WALL_TILES;

        if (mahjong_tiles_missing(wall, WALL_TILES, rules->red_fives, missing) < 0) {
            return "a hand has more copies of a tile than the set holds";
        }
    }
    return NULL;
}

const char *mahjong_position_decode(const uint8_t *bytes, size_t size, const MahjongRules *rules,
                                    MahjongPosition *position)
{
    *position = (MahjongPosition){0};
    if (size == 0) {
        for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
            position->scores[seat] = rules->starting_points;
        }
        return NULL;
    }
    if (size < POSITION_HEADER_SIZE || (size - POSITION_HEADER_SIZE) % WALL_TILES != 0) {
        return "the position has the wrong size";
    }
    if (bytes[0] != VERSION) {
        return "the position is of an unknown version";
    }
    position->round = bytes[1];
    position->honba = bytes[2];
    position->sticks = bytes[3];
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        position->scores[seat] = read_score(bytes + SCORES_AT + 4 * seat);
    }
    position->walls = bytes + POSITION_HEADER_SIZE;
    position->wall_count = (size - POSITION_HEADER_SIZE) / WALL_TILES;
    return find_fault(position, rules);
}

/* Four of each kind in order, a red five as the first of its four. */
static void list_set(bool red_fives, Tile set[WALL_TILES])
{
    for (int kind = 0; kind < KINDS; kind++) {
        memset(set + 4 * kind, kind, 4);
    }
    for (int suit = 0; red_fives && suit < SUIT_HONOURS; suit++) {
        set[4 * tile_kind(tile_red_five(suit))] = tile_red_five(suit);
    }
}

int mahjong_tiles_missing(const Tile *tiles, int count, bool red_fives, Tile missing[WALL_TILES])
{
    uint8_t known[UINT8_MAX + 1] = {0};
    int remaining = 0;

    for (int i = 0; i < count; i++) {
        known[tiles[i]]++;
    }
    list_set(red_fives, missing);
    for (int i = 0; i < WALL_TILES; i++) {
        Tile tile = missing[i];
        bool is_known = known[tile] > 0;

        known[tile] -= is_known;
        missing[remaining] = tile;
        remaining += !is_known;
    }
    return WALL_TILES - remaining == count - known[TILE_NONE] ? remaining : -1;
}

/* What the position has of the current hand's wall; NULL if nothing. */
static const Tile *known_wall(const Start *start, const MahjongTable *table)
{
    size_t offset = POSITION_HEADER_SIZE + (size_t)table->hands_played * WALL_TILES;

    return offset < start->position_size ? start->position + offset : NULL;
}

void mahjong_wall_build(MahjongWall *wall, const MahjongTable *table)
{
    uint64_t seed = seed_mix(seed_mix(wall->start.seed, STREAM_DEAL), wall->start.deal);
    Rng rng = rng_new(seed_mix(seed_mix(seed, table->round), table->honba));
    const Tile *known = known_wall(&wall->start, table);

    if (known == NULL) {
        list_set(table->rules.red_fives, wall->tiles);
        rng_shuffle(&rng, wall->tiles, WALL_TILES);
        return;
    }

    Tile missing[WALL_TILES];
    const Tile *next = missing;

    rng_shuffle(&rng, missing,
                mahjong_tiles_missing(known, WALL_TILES, table->rules.red_fives, missing));
    for (int i = 0; i < WALL_TILES; i++) {
        wall->tiles[i] = known[i] == TILE_NONE ? *next++ : known[i];
    }
}

/* Where in the wall the event's tile lay, or the first of its tiles; -1 if it takes none. */
static int place_taken(const MahjongEvent *event)
{
    const MahjongTable *table = &event->state->table;

    switch (event->type) {
    case EVENT_HAND_START:
        return WALL_DEALS;
    case EVENT_DRAW:
        return table->phase == PHASE_REPLACED ? WALL_REPLACEMENTS + table->kans - 1
                                              : table_next_draw(table) - 1;
    case EVENT_DORA:
        return WALL_DORA + table->indicator_count - 1;
    default:
        return -1;
    }
}

bool mahjong_event_is_made_up(const void *event)
{
    const MahjongState *state = ((const MahjongEvent *)event)->state;
    const Tile *known = known_wall(&state->wall.start, &state->table);
    int place = place_taken(event);

    return state->wall.start.position_size > POSITION_HEADER_SIZE && place >= 0 &&
           (known == NULL || known[place] == TILE_NONE);
}

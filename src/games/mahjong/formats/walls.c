#include "games/mahjong/formats/walls.h"

#include "base/error.h"
#include "games/mahjong/rules/position.h"

static bool is_kan(const RecordedStep *step)
{
    return step->type == STEP_MELD && meld_is_kan(&step->meld);
}

/* Each tile goes straight to its rank, which takes no branches and lets the compiler use vectors.
 */
static void sort_deal(const Tile deal[DEALT_TILES], Tile sorted[DEALT_TILES])
{
    constexpr uint8_t count = DEALT_TILES;
    constexpr uint8_t lanes = 16;
    Tile tiles[lanes] = {}, ranks[lanes] = {};

    memcpy(tiles, deal, DEALT_TILES);
    for (uint8_t other = 0; other < count; other++) {
        for (uint8_t i = 0; i < lanes; i++) {
            ranks[i] += tiles[other] < (Tile)(tiles[i] + (other < i));
        }
    }
    for (int i = 0; i < DEALT_TILES; i++) {
        sorted[ranks[i]] = tiles[i];
    }
}

/* Formats list a deal in different orders; sorted, one game has one position. */
static void lay_wall(const RecordedHand *hand, Tile wall[WALL_TILES])
{
    int live = WALL_LIVE, replacement = WALL_REPLACEMENTS;

    memset(wall, TILE_NONE, WALL_TILES);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        sort_deal(hand->deals[seat], wall + WALL_DEALS + seat * DEALT_TILES);
    }
    memcpy(wall + WALL_DORA, hand->indicators, hand->indicator_count);
    memcpy(wall + WALL_URA, hand->ura_indicators, hand->ura_count);

    /* Draws beyond the wall are left out: the replay stops at the first, and names it. */
    for (int i = 0; i < hand->step_count; i++) {
        bool replaces = i > 0 && is_kan(&hand->steps[i - 1]);
        int *next = replaces ? &replacement : &live;

        if (hand->steps[i].type == STEP_DRAW &&
            *next < (replaces ? WALL_DORA : WALL_REPLACEMENTS)) {
            wall[(*next)++] = hand->steps[i].tile;
        }
    }
}

GBytes *transcript_position(const Transcript *transcript)
{
    const RecordedHand *first = transcript_hand(transcript, 0);
    g_autofree Tile *walls = g_malloc_n(transcript->hands->len, WALL_TILES);
    MahjongPosition position = {.round = first->round,
                                .honba = first->honba,
                                .sticks = first->sticks,
                                .walls = walls,
                                .wall_count = transcript->hands->len};

    memcpy(position.scores, first->scores, sizeof position.scores);
    for (guint i = 0; i < transcript->hands->len; i++) {
        lay_wall(transcript_hand(transcript, i), walls + (size_t)i * WALL_TILES);
    }

    size_t size = mahjong_position_size(&position);
    uint8_t *bytes = g_malloc(size);
    mahjong_position_encode(&position, bytes);
    return g_bytes_new_take(bytes, size);
}

bool refuse_position(const Transcript *transcript, const Start *start, GError **error)
{
    const MahjongRules *rules = &transcript->rules;
    MahjongPosition position;
    Tile wall[WALL_TILES], unknown[WALL_TILES];

    for (guint i = 0; i < transcript->hands->len; i++) {
        lay_wall(transcript_hand(transcript, i), wall);
        if (mahjong_tiles_missing(wall, WALL_TILES, rules->red_fives, unknown) < 0) {
            fail_input(error, "it shows more copies of a tile than a set has");
            transcript_locate(transcript, i, -1, error);
            return false;
        }
    }
    fail_input(error, "%s",
               mahjong_position_decode(start->position, start->position_size, rules, &position));
    transcript_locate(transcript, 0, -1, error);
    return false;
}

/* Positions and walls, which are part of the stored format. */
#include "games/mahjong/rules/position.h"
#include "games/mahjong/self_play.h"
#include "support/files.h"

enum { SIZE = POSITION_HEADER_SIZE + WALL_TILES };

static void encode_example(uint8_t bytes[SIZE])
{
    Tile wall[WALL_TILES];

    memset(wall, TILE_NONE, sizeof wall);
    memset(wall + WALL_DEALS + 2 * DEALT_TILES, KIND_WHITE, 4);
    wall[WALL_LIVE] = tile_red_five(1);
    wall[WALL_DORA] = 8;
    mahjong_position_encode(&(MahjongPosition){2, 3, 1, {-100, 25600, 40000, 33500}, wall, 1},
                            bytes);
}

static bool start(MahjongState *state, uint64_t deal, const uint8_t *bytes, size_t size)
{
    g_autofree void *rules = game_new_rules(&mahjong_game, NULL, NULL);

    return mahjong_simulator.start(state, rules, &(Start){2025, deal, bytes, size}, NULL);
}

static void test_known_tiles_are_dealt(void)
{
    static const uint8_t header[] = {1, 2, 3, 1, 0x9c, 0xff, 0xff, 0xff, 0x00, 0x64, 0, 0};
    uint8_t bytes[SIZE];
    MahjongState state;

    encode_example(bytes);
    g_assert_cmpmem(bytes, sizeof header, header, sizeof header);
    g_assert_true(start(&state, 0, bytes, SIZE));
    g_assert_cmpstr(mahjong_simulator.audit(&state), ==, NULL);
    g_assert_cmpuint(state.to_act, ==, 1U << 2);
    g_assert_cmpint(state.table.honba, ==, 3);
    g_assert_cmpint(state.table.scores[0], ==, -100);
    g_assert_cmpint(state.hands[2].tiles.counts[KIND_WHITE], ==, 4);
    g_assert_cmpint(state.hands[2].drawn, ==, tile_red_five(1));
    g_assert_cmphex(state.table.dora, ==, kind_bit(0));
}

/* Run files hold seeds, not tiles: this may never change. */
static void test_wall_is_pinned(void)
{
    g_autoptr(GString) tiles = g_string_new("");
    MahjongState state;

    g_assert_true(start(&state, 7, NULL, 0));
    for (int i = 0; i < WALL_TILES; i += 9) {
        g_string_append(tiles, tile_name(state.wall.tiles[i]));
    }
    g_assert_cmpstr(tiles->str, ==, "8s5m6z6m6s4p6m7p9p3p6p7z2m7p2p9m");
}

/* So tables that play a deal differently still meet the same tiles wherever they can. */
static void test_wall_follows_round_and_honba(void)
{
    MahjongState state;

    g_assert_true(start(&state, 7, NULL, 0));

    MahjongWall other = state.wall;
    state.table.hands_played = 3;
    state.table.sticks = 2;
    mahjong_wall_build(&other, &state.table);
    g_assert_cmpmem(other.tiles, WALL_TILES, state.wall.tiles, WALL_TILES);
    state.table.honba = 1;
    mahjong_wall_build(&other, &state.table);
    g_assert_cmpint(memcmp(other.tiles, state.wall.tiles, WALL_TILES), !=, 0);
}

typedef struct {
    const char *name;
    size_t size;
    int offset;
    uint8_t byte;
} Damage;

static const Damage damages[] = {
    {"short-header", POSITION_HEADER_SIZE - 1, 0, 1},
    {"part-of-a-wall", SIZE - 1, 0, 1},
    {"version", SIZE, 0, 2},
    {"round", SIZE, 1, 4},
    {"odd-score", SIZE, 8, 1},
    {"huge-score", SIZE, 11, 100},
    {"fifth-copy", SIZE, POSITION_HEADER_SIZE, KIND_WHITE},
    {"second-red-five", SIZE, POSITION_HEADER_SIZE, TILE_RED_FIVES + 1},
    {"no-such-tile", SIZE, POSITION_HEADER_SIZE, 200},
};

static void test_refuses(gconstpointer data)
{
    const Damage *row = data;
    uint8_t bytes[SIZE];
    MahjongState state;

    encode_example(bytes);
    bytes[row->offset] = row->byte;
    g_assert_false(start(&state, 0, bytes, row->size));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/position/known-tiles-are-dealt", test_known_tiles_are_dealt);
    g_test_add_func("/position/wall-is-pinned", test_wall_is_pinned);
    g_test_add_func("/position/wall-follows-round-and-honba", test_wall_follows_round_and_honba);
    add_test_rows("/position/refuses", damages, test_refuses);
    return g_test_run();
}

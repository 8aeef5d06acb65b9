/* Which option a reply's spelling means, and what a player without a valid answer does. */
#include "games/mahjong/game.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/self_play.h"
#include "games/wording.h"
#include "players/seating.h"
#include "support/files.h"

enum { M3 = 2, M4, M5, M6, P5 = 13, S1 = 18, S5 = 22, SOUTH = KIND_EAST + 1, CHUN = KINDS - 1 };
enum { RED_M5 = TILE_RED_FIVES, RED_P5, RED_S5 };

typedef struct {
    MahjongPhase phase;
    Tile tile; /* drawn, or on offer */
    Tile hand[MAX_HAND_TILES];
    Action legal[16];
    Action default_move;
} Situation;

/* Lists end at the first zero, which would be 1m or its discard. */
static const Situation own_turn = {
    PHASE_DRAWN,
    M3,
    {M3, M3, M5, P5, RED_P5, S1, S1, S1, S1, RED_S5, SOUTH, KIND_WHITE, CHUN},
    {M3, M5, P5, S1, SOUTH, KIND_WHITE, CHUN, RED_P5, RED_S5, ACTION_DISCARD_DRAWN + M3,
     ACTION_RIICHI + M5, ACTION_RIICHI + CHUN, ACTION_CLOSED_KAN + S1},
    ACTION_DISCARD_DRAWN + M3,
};

static const Situation offer = {
    PHASE_CLAIM,
    M5,
    {M3, M4, M5, M5, RED_M5, M6},
    {ACTION_CHI + 1, ACTION_CHI + 2, ACTION_PON, ACTION_PON_RED, ACTION_OPEN_KAN, ACTION_RON,
     ACTION_PASS},
    ACTION_RON,
};

static const Situation one_chi = {
    PHASE_CLAIM, M3, {M4, RED_M5}, {ACTION_CHI_RED, ACTION_PASS}, ACTION_PASS,
};

static const Situation in_riichi = {
    PHASE_DRAWN, S5, {S5, S5}, {ACTION_DISCARD_DRAWN + S5, ACTION_TSUMO}, ACTION_TSUMO,
};

static const Situation after_call = {
    PHASE_CALLED, TILE_NONE, {RED_M5, S1, CHUN}, {S1, CHUN, RED_M5}, CHUN,
};

typedef struct {
    const char *name;
    const Situation *situation;
    int action;
    const char *spellings; /* between bars */
} Row;

static const Row rows[] = {
    {"plain", &own_turn, M5,
     "discard 5m|5m|5M|dama 5m|５ｍ|5萬|五萬|5万|5 man|5-man|m5|打5m|打 "
     "5m|5m切り|5mを切る|🀋|\"5m\"|**5m**|"
     "Discard 5m.|discard_5m|discard: 5m|「打 5m」|5 of characters| 5m "},
    {"red", &own_turn, RED_P5,
     "0p|5pr|r5p|赤5p|赤五筒|赤⑤|red 5p|discard 5p (red)|p0|5p赤|aka 5 pin"},
    {"plain-beside-red", &own_turn, P5, "5p|⑤|5筒|五ピン|🀝"},
    {"only-five-is-red", &own_turn, RED_S5, "5s|0s|5索|5sr|5 sou|🀔"},
    {"wind", &own_turn, SOUTH, "South|discard south|2z|南|S|打南|🀁|nan"},
    {"white", &own_turn, KIND_WHITE, "Haku|white dragon|5z|白|P|🀆"},
    {"dragon", &own_turn, CHUN, "Chun|red dragon|7z|中|C|🀄\uFE0F"},
    {"drawn", &own_turn, ACTION_DISCARD_DRAWN + M3, "3m|discard 3m|tsumogiri|ツモ切り|ﾂﾓ切り 3m"},
    {"riichi", &own_turn, ACTION_RIICHI + M5,
     "riichi 5m|Riichi, discard 5m|declare riichi and discard 5m|リーチ 5m|5m切りリーチ|立直 "
     "五萬|reach 5m"},
    {"closed-kan", &own_turn, ACTION_CLOSED_KAN + S1, "closed kan 1s|kan|ankan 1111s|暗槓 1s|カン"},
    {"not-held", &own_turn, MOVE_ILLEGAL,
     "9m|0m|riichi 5p|pass|tsumo|pon|open kan 1s|kan 2s|discard 5m 5p|tsumogiri 5m"},
    {"ambiguous", &own_turn, MOVE_UNREADABLE,
     "riichi|discard|declare 5m|call 5m|riichi dama 5m|5|五|red|5m 5p|5m or 5p"},
    {"prose", &own_turn, MOVE_UNREADABLE,
     "I discard 5m|don't discard 5m|not 5m|5mは切らない|5m?|discard 5m, no 5p|8z|0z|4mr|5x|55555m||"
     "\xff|kan discard 1s|5mm|option 1"},
    {"chi-low", &offer, ACTION_CHI + 2,
     "chi 3m 4m|chi 34m|chii 345m|チー 3m4m|chi 4m, 3m|chow 3m 4m 5m"},
    {"chi-middle", &offer, ACTION_CHI + 1, "chi 4m 6m|chi 456m|chi 5m with 4m 6m|4m6mでチー"},
    {"pon", &offer, ACTION_PON, "pon 5m 5m|pon 555m|ポン 5m 5m"},
    {"pon-red", &offer, ACTION_PON_RED, "pon 5mr 5m|pon 5m 0m|pon 055m|ポン 5m赤5m|pon 0m"},
    {"open-kan", &offer, ACTION_OPEN_KAN, "open kan 5m|kan|daiminkan|大明槓 5m|kan 0555m"},
    {"ron", &offer, ACTION_RON, "ron|RON!|ロン|win|ron 5m|和了"},
    {"pass", &offer, ACTION_PASS, "pass|skip|none|見送り|スルー|パス|鳴かない"},
    {"which-call", &offer, MOVE_UNREADABLE,
     "chi|pon|chi 5m|pon 5m|call|ron pass|no ron|ロンしない"},
    {"wrong-call", &offer, MOVE_ILLEGAL, "chi 6m 7m|tsumo|5m|ron 6m|pon 4m 4m|closed kan 5m"},
    {"only-chi", &one_chi, ACTION_CHI_RED,
     "chi|call chi|chi 3m|chi 4m 5mr|chi 4m 5m|chi 340m|チー 4m赤5m"},
    {"tsumo", &in_riichi, ACTION_TSUMO, "tsumo|ツモ|自摸|win"},
    {"declined-tsumo", &in_riichi, ACTION_DISCARD_DRAWN + S5, "discard|5s|ツモ切り"},
    {"after-call", &after_call, RED_M5, "5mr|5m"},
};

static void test_reads(gconstpointer data)
{
    const Row *row = data;
    const Situation *situation = row->situation;
    bool offered = situation->phase == PHASE_CLAIM;
    MahjongTable table = {.phase = situation->phase,
                          .turn = offered ? 3 : 0,
                          .offer = offered ? situation->tile : TILE_NONE};
    MahjongHand hand = {.drawn = offered ? TILE_NONE : situation->tile};
    Choice choice = {.view = {.public_part = &table, .hands = {&hand}}};
    g_auto(GStrv) spellings = g_strsplit(row->spellings, "|", -1);

    for (const Tile *tile = situation->hand; *tile != 0; tile++) {
        tiles_add(&hand.tiles, *tile);
    }
    for (const Action *action = situation->legal; *action != 0; action++) {
        choice.legal[choice.legal_count++] = *action;
    }
    for (char **spelling = spellings; *spelling != NULL; spelling++) {
        int action = mahjong_wording.read_move(&choice, *spelling);

        if (action != row->action) {
            g_test_fail_printf("\"%s\" was read as %d, not %d", *spelling, action, row->action);
        }
    }
    g_assert_cmpint(mahjong_wording.default_move(&choice), ==, situation->default_move);
}

/* Four melds and a pair without a yaku: either tile of the pair may go. */
static void test_twins_cost_no_call(void)
{
    g_autoptr(Player) player = seat_player(&mahjong_game, "{'model': 'openai/m'}");
    MahjongTable table = {.phase = PHASE_DRAWN};
    MahjongHand hand = {.drawn = M3};
    Decision decision = {
        .choice = {{.public_part = &table, .hands = {&hand}}, 2, {M3, ACTION_DISCARD_DRAWN + M3}}};
    Step step = player_step(player, &decision);

    g_assert_cmpint(step.kind, ==, STEP_ACT);
    g_assert_cmpint(step.action, ==, ACTION_DISCARD_DRAWN + M3);
    g_assert_null(step.explanation);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/mahjong/moves", rows, test_reads);
    g_test_add_func("/mahjong/moves/twins-cost-no-call", test_twins_cost_no_call);
    return g_test_run();
}

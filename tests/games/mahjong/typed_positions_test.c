/* Positions typed by hand. */
#include "games/mahjong/notation.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/state.h"
#include "games/position_generator.h"
#include "games/registry.h"
#include "support/cli.h"
#include "support/files.h"

static const char *const winds[] = {"east", "south", "west", "north"};

static const char against_riichi[] = "round: East 2\n"
                                     "seat: south\n"
                                     "dora: 5p\n"
                                     "hand: 2346m 3479p 2258s 1z\n"
                                     "draw: 7m\n"
                                     "scores: 25000 24000 26000 24000\n"
                                     "west river: 1m 9s 4z 2p 6m* 1z\n"
                                     "north melds: pon 555z from east\n";

static GPtrArray *read_text(const char *text, GError **error)
{
    const Game *game = registry_find("mahjong", NULL);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autoptr(GPtrArray) positions = position_list_new();

    return game->position_parser->read(game, rules, text, strlen(text), 1, positions, error)
               ? g_steal_pointer(&positions)
               : NULL;
}

static Position *read_one(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) positions = read_text(text, &error);

    g_test_message("%s", text);
    g_assert_no_error(error);
    g_assert_cmpuint(positions->len, ==, 1);
    return g_ptr_array_steal_index(positions, 0);
}

static MahjongState *open_record(const Position *position, guint index)
{
    Choice choice;
    MahjongState *state =
        position_open(&g_array_index(position->records, Record, index), REVEAL_NONE, &choice);

    g_assert_nonnull(state);
    g_assert_cmpstr(mahjong_simulator.audit(state), ==, NULL);
    return state;
}

static void check_record(const Position *position)
{
    g_autofree MahjongState *state = open_record(position, 0);

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (seat != seat_set_first(state->to_act) && state->table.seats[seat].riichi != 0) {
            g_assert_cmpint(state->hands[seat].shanten, ==, 0);
            g_assert_cmpuint(state->hands[seat].waits & table_genbutsu(&state->table, seat), ==, 0);
        }
    }
}

static void append_seat(GString *text, const MahjongTable *table, int seat)
{
    static const char *const verbs[] = {"chi", "pon", "kan", "kan", "closed kan"};
    const Melds *melds = &table->seats[seat].melds;
    const char *wind = winds[seat_after(seat, -table_dealer(table))];

    g_string_append_printf(text, "\n%s river:", wind);
    for (int i = 0; i < table->discard_count - table_has_offer(table); i++) {
        Discard discard = table->discards[i];

        if (discard.seat == seat && !(discard.marks & DISCARD_CALLED)) {
            g_string_append_printf(text, " %s%s%s", tile_name(discard.tile),
                                   discard.marks & DISCARD_DRAWN ? "'" : "",
                                   discard.marks & DISCARD_RIICHI ? "*" : "");
        }
    }
    g_string_append_printf(text, "\n%s melds:", wind);
    for (const Meld *meld = melds->items; meld < melds->items + melds->count; meld++) {
        Tile own[4];

        g_string_append_printf(text, " %s %s", verbs[meld->type],
                               meld->called != TILE_NONE ? tile_name(meld->called) : "");
        for (int i = meld_list_own(meld, own) - 1; i >= 0; i--) {
            g_string_append_printf(text, " %s", tile_name(own[i]));
        }
        if (meld->from != seat) {
            g_string_append_printf(text, " from %s",
                                   winds[seat_after(meld->from, -table_dealer(table))]);
        }
        g_string_append_c(text, ',');
    }
}

static char *write_down(const MahjongState *state)
{
    const MahjongTable *table = &state->table;
    int own = seat_set_first(state->to_act);
    int dealer = table_dealer(table);
    Tiles tiles = state->hands[own].tiles;
    Tile list[MAX_HAND_TILES];
    GString *text = g_string_new(NULL);

    g_string_printf(text, "round: E%d\nseat: %s\nhonba: %d\nscores:", table->round + 1,
                    winds[seat_after(own, -dealer)], table->honba);
    for (int wind = 0; wind < MAHJONG_SEATS; wind++) {
        g_string_append_printf(text, " %d", table->scores[seat_after(dealer, wind)]);
    }
    if (table_has_offer(table)) {
        g_string_append_printf(text, "\noffer: %s from %s", tile_name(table->offer),
                               winds[seat_after(table->turn, -dealer)]);
    } else {
        g_string_append_printf(text, "\ndraw: %s", tile_name(state->hands[own].drawn));
        tiles_remove(&tiles, state->hands[own].drawn);
    }
    g_string_append(text, "\nindicator: ");
    for (int i = 0; i < table->indicator_count; i++) {
        g_string_append(text, tile_name(table->indicators[i]));
    }
    g_string_append(text, "\nhand: ");
    for (int i = tiles_list(&tiles, list) - 1; i >= 0; i--) {
        g_string_append(text, tile_name(list[i]));
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        append_seat(text, table, seat);
    }
    return g_string_free(text, FALSE);
}

/* What the notation has no way to say. */
static bool can_be_written(const MahjongTable *table)
{
    bool writable = table->phase == PHASE_DRAWN || table->phase == PHASE_CLAIM;

    for (int i = 0; i < table->discard_count; i++) {
        bool on_offer = table_has_offer(table) && i == table->discard_count - 1;
        int marks = table->discards[i].marks;

        writable &= !(marks & DISCARD_RIICHI) || !(on_offer || marks & DISCARD_CALLED);
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        for (int i = 0; i < table->seats[seat].melds.count; i++) {
            writable &= table->seats[seat].melds.items[i].type != MELD_ADDED_KAN;
        }
    }
    return writable;
}

static void test_real_positions_survive_being_written_down(gconstpointer conditions)
{
    const Game *game = registry_find("mahjong", NULL);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autoptr(PositionFilter) filter = position_filter_new(game, conditions, NULL);
    g_autoptr(GPtrArray) real = position_list_new();
    int written = 0;

    g_assert_true(
        positions_generate(game, filter, rules, 7, g_test_thorough() ? 400 : 4, real, NULL));
    for (guint i = 0; i < real->len; i++) {
        g_autofree MahjongState *state = open_record(real->pdata[i], 0);

        if (can_be_written(&state->table)) {
            g_autofree char *text = write_down(state);
            g_autoptr(Position) typed = read_one(text);
            g_autofree MahjongState *rebuilt = open_record(typed, 0);
            g_autofree char *again = write_down(rebuilt);

            g_assert_cmpstr(again, ==, text);
            check_record(typed);
            written++;
        }
    }
    g_assert_cmpint(written, >, 1);
}

static void test_throwing_away_a_win_is_graded_as_a_loss(void)
{
    scratch_enter();

    g_autoptr(json_t) report =
        magure_json("probe mahjong cautious random --positions '111222333m 5566p 6p' --repeats 3"
                    " --rollouts 1 --format json");
    const json_t *position = json_array_get(json_object_get(report, "positions"), 0);

    g_assert_cmpstr(json_string_value(json_object_get(position, "best")), ==, "tsumo");
    g_assert_cmpfloat(json_number_value(json_object_get(position, "spread")), >, 20000);
}

static void test_the_hand_alone_is_enough(void)
{
    g_autoptr(GPtrArray) positions =
        read_text("123m456p789s1123z\n123m456p789s11234z\nriichi: left across\n---\n"
                  "hand: 1112m; melds: closed kan 7777z, 435p, kan 9999s; offer: 3m",
                  NULL);

    g_assert_cmpuint(positions->len, ==, 3);
    for (guint i = 0; i < positions->len; i++) {
        check_record(positions->pdata[i]);
    }

    g_autofree MahjongState *state = open_record(positions->pdata[1], 0);
    g_assert_cmpint(state->hands[0].drawn, ==, parse_tile("4z"));
    g_assert_cmpint(state->table.sticks, ==, 2);
    g_assert_cmpuint(state->table.dora & state->hands[0].tiles.over[0], ==, 0);
}

static void test_other_spellings_mean_the_same(void)
{
    static const char *const spellings[] = {
        "\uFEFFRound: E2\r\nSEAT: S\r\nIndicator: 4p\r\nHand: 2M3M4M6M 3P4P7P9P 2S2S5S8S E 7M\r\n"
        "Scores: 25,000, 24,000, 26,000, 24,000\r\nright_river: 1m, 9s, N, 2p, 6m (Riichi), "
        "East\r\n"
        "across melds: PPP from left # a note\r\n",
        "局：東２局\n自風：南\nドラ：５筒\n手牌：二三四六萬　３４７９筒　２２５８索東\nツモ：七萬\n"
        "点数：25000、24000、26000、24000\n下家 河：1m9s北2p6m（リーチ）東\n対面 副露：ポン 白白白 "
        "from "
        "上家\n",
    };
    g_autoptr(Position) clean = read_one(against_riichi);

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(Position) other = read_one(spellings[i]);

        g_assert_true(position_equal(clean, other));
    }
}

typedef struct {
    const char *name, *text, *message;
} Rejection;

#define HAND "hand: 123m456p789s1122z\n"

static const Rejection rejections[] = {
    {"empty", "# nothing\n", "holds no position"},
    {"no-hand", "\ndora: 1m\n", "line 2: this position has no hand"},
    {"short", "123m456p11z", "line 1: the hand has 8 tiles"},
    {"no-suit", "hand: 123m456p789s1122", "line 1: \"1122\" is not a tile"},
    {"eighth-honour", "hand: 123m456p789s1128z", "line 1: \"8z\" is not a tile"},
    {"fifth-copy", HAND "river: 111z", "line 2: this is one 1z more than the set holds"},
    {"fourth-plain-five", "5555m456p789s112z", "one five in four is red"},
    {"key", HAND "rivr: 1m", "line 2: unknown key \"rivr\"; did you mean \"river\"?"},
    {"twice", HAND HAND, "line 2: line 1 has given hand"},
    {"whose-dora", HAND "\ndora: 1p\n123m456p789s3344z", "line 4: line 1 has given hand"},
    {"round", HAND "round: South 1", "line 2: South 1 is past the end"},
    {"scores", HAND "scores: 25 25 25 25", "line 2: the score 25 is not in whole hundreds"},
    {"doras", HAND "dora: 1m 2m", "line 2: there is one dora"},
    {"meld", HAND "west melds: pon 123p", "line 2: \"pon 123p\" is not a meld"},
    {"run-over-suits", HAND "west melds: 89m1p", "line 2: \"89m1p\" is not a meld"},
    {"chi", HAND "west melds: chi 123p from north", "line 2: a chi is called only from"},
    {"open-riichi", HAND "riichi: west\nwest melds: pon 777z", "line 3: this seat is in riichi"},
    {"rivers", HAND "south river: 1p\nwest river: 1s 2s 3s", "line 3: no order of play fits"},
    {"turn", HAND "turn: 19", "line 2: no order of play fits"},
    {"useless-offer", HAND "offer: 9p", "line 2: the hand can neither call nor win"},
    {"own-riichi", "hand: 159m159p159s1234z\nriver: 2m*", "line 2: this riichi is not legal"},
    {"forced", HAND "river: 9p*\ndraw: 1p", "line 1: only one move is legal"},
    {"four-winds", HAND "river: 3z\nsouth river: 3z\nwest river: 3z\nnorth river: 3z",
     "line 1: the hand would end before this decision"},
    {"all-waits-furiten",
     HAND "south river: 3z* 4z 5z 6z 7z 1z 2z 1m 2m\nwest river: 3456789m 12p\n"
          "north river: 3456789p 12s\nriver: 3z 3456789s 4z",
     "line 2: the unseen tiles make no hand for this riichi"},
};

static void test_rejects(gconstpointer data)
{
    const Rejection *row = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) positions = read_text(row->text, &error);

    g_assert_null(positions);
    assert_contains(error->message, row->message);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/typed-positions/written-down/riichi", "opponent-riichi",
                         test_real_positions_survive_being_written_down);
    g_test_add_data_func("/typed-positions/written-down/melds", "melds=1+,kind=discard",
                         test_real_positions_survive_being_written_down);
    g_test_add_data_func("/typed-positions/written-down/calls", "kind=call",
                         test_real_positions_survive_being_written_down);
    g_test_add_func("/typed-positions/graded", test_throwing_away_a_win_is_graded_as_a_loss);
    g_test_add_func("/typed-positions/hand-alone", test_the_hand_alone_is_enough);
    g_test_add_func("/typed-positions/spellings", test_other_spellings_mean_the_same);
    add_test_rows("/typed-positions/rejects", rejections, test_rejects);
    return g_test_run();
}

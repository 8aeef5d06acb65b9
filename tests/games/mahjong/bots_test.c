/* Single decisions of the bots, and the hand analysis that they share with prompts. */
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/lapses.h"
#include "games/mahjong/bots/prospect.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/notation.h"
#include "games/mahjong/rules/parts.h"
#include "games/mahjong/self_play.h"
#include "games/mahjong/words.h"
#include "games/record.h"
#include "support/files.h"

enum { OWN = 1, LEFT = 0, ACROSS = 3 };

/* Seat 1 in the middle of East 1, with nothing for dora. */
typedef struct {
    const char *name;
    const char *hand;  /* the last tile is the drawn one, unless there is an offer */
    const char *offer; /* from the left */
    const char *riichi_river, *riichi_hand; /* of the seat across; its hand, if given, is shown */
    const char *greedy, *cautious;          /* the second is a glob */
} Decision;

static KindSet parse_kinds(const char *text)
{
    Tile tiles[KINDS];
    KindSet kinds = 0;

    for (int i = parse_tiles(text, tiles, KINDS) - 1; i >= 0; i--) {
        kinds |= kind_bit(tile_kind(tiles[i]));
    }
    return kinds;
}

static void seat_hand(MahjongState *state, int seat, const char *text, bool has_drawn)
{
    MahjongHand *hand = &state->hands[seat];
    Melds *melds = &state->table.seats[seat].melds;
    Tile last = parse_hand(text, &hand->tiles, melds);

    hand->drawn = has_drawn ? last : TILE_NONE;
    if (has_drawn) {
        tiles_remove(&hand->tiles, last);
    }
    hand_refresh(hand, melds->count);
    if (has_drawn) {
        tiles_add(&hand->tiles, last);
    }
}

static void set_up(const Decision *row, MahjongState *state, Choice *choice)
{
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, NULL, NULL);
    MahjongTable *table = &state->table;

    *state = (MahjongState){.table = {.rules = *rules,
                                      .scores = {25000, 25000, 25000, 25000},
                                      .turn = OWN,
                                      .draws_left = 40,
                                      .interrupted = true}};
    seat_hand(state, OWN, row->hand, row->offer == NULL);
    if (row->riichi_river != NULL) {
        table->seats[ACROSS].riichi = 1;
        table->seats[ACROSS].discarded = parse_kinds(row->riichi_river);
    }
    if (row->riichi_hand != NULL) {
        seat_hand(state, ACROSS, row->riichi_hand, false);
    }
    if (row->offer != NULL) {
        table->phase = PHASE_CLAIM;
        table->turn = LEFT;
        table->offer = parse_tile(row->offer);
        table->seen[tile_kind(table->offer)]++;
        state->hands[OWN].claims = mahjong_claims(table, OWN, &state->hands[OWN]);
    }
    choice_init(choice, &mahjong_simulator, state, OWN,
                row->riichi_hand ? REVEAL_HANDS : REVEAL_NONE);
    g_assert_cmpint(choice->legal_count, >, 1);
}

static const Decision decisions[] = {
    {"takes-a-win", "123m456m789p23s99s1s", .greedy = "tsumo", .cautious = "tsumo"},
    {"declares-riichi", "123m456m789p23s99s4z", .greedy = "riichi:4z", .cautious = "riichi:4z"},
    {"takes-the-wider-wait", "123m456m789p99s134s", .cautious = "riichi:1s"},
    {"keeps-the-red-five", "123m789m11z340p5p78s", .cautious = "riichi:5p"},
    {"folds-by-genbutsu", "456m25p2589s14z8m77p", .riichi_river = "5m9p", .greedy = "discard:1z",
     .cautious = "discard:5m"},
    {"folds-by-suji", "123m56m23568p3568s", .riichi_river = "4m1z", .cautious = "discard:1m"},
    {"pushes-a-good-hand", "234m067m340p67s88p5p", .riichi_river = "2m1z", .cautious = "*:5p"},
    {"holds-a-shown-wait", "123m456m789p123s9s4z", .riichi_river = "1p",
     .riichi_hand = "222p333p444p777s4z", .greedy = "riichi:4z", .cautious = "*:9s"},
    {"pons-a-dragon", "123m46m789p99s4z55z", "5z", .greedy = "pon:5z5z", .cautious = "pon:5z5z"},
    {"passes-without-a-yaku", "123m46m789p23s99s4z", "1s", .greedy = "pass", .cautious = "pass"},
    {"calls-toward-tanyao", "46m345p22s68s8p,m222=", "7s", .greedy = "pass",
     .cautious = "chi:6s8s"},
    {"sheds-what-spoils-tanyao", "123m46p22s68s8p7m,p333=", .cautious = "discard:1m"},
};

static char *choose(const Bot *bot, const MahjongState *state, const Choice *choice)
{
    return action_words(state, OWN, bot->choose(NULL, choice, NULL));
}

static void test_decides(gconstpointer data)
{
    const Decision *row = data;
    MahjongState state;
    Choice choice;

    set_up(row, &state, &choice);

    g_autofree char *greedy = choose(&mahjong_greedy_bot, &state, &choice);
    g_autofree char *cautious = choose(&mahjong_cautious_bot, &state, &choice);
    if (row->greedy != NULL) {
        g_assert_cmpstr(greedy, ==, row->greedy);
    }
    if (!g_pattern_match_simple(row->cautious, cautious)) {
        g_test_fail_printf("cautious chose %s", cautious);
    }
}

static void test_suji_and_shown_waits(void)
{
    Decision row = {.hand = "123m456m789p23s99s4z",
                    .riichi_river = "4m17p5s9s1z",
                    .riichi_hand = "222p333p888s23m55z"};
    MahjongState state;
    Choice choice;

    set_up(&row, &state, &choice);
    g_assert_cmpuint(safety_riichi_seats(&state.table, OWN), ==, 1U << ACROSS);
    g_assert_cmphex(safety_suji(&state.table, ACROSS), ==, parse_kinds("17m4p28s"));
    g_assert_cmphex(safety_ron_kinds(&choice.view, ACROSS), ==, 0);
    state.table.seats[ACROSS].discarded = 0;
    g_assert_cmphex(safety_ron_kinds(&choice.view, ACROSS), ==, parse_kinds("14m"));
}

static void test_prospect_of_a_call(void)
{
    Decision row = {.hand = "123m46m789p23s99s4z", .offer = "0m"};
    MahjongState state;
    Choice choice;
    Prospect after;
    Unseen unseen;

    set_up(&row, &state, &choice);
    unseen_init(&unseen, &choice.view);
    prospect_after(&after, &choice.view, ACTION_PASS);
    g_assert_cmpint(after.shanten, ==, 1);
    g_assert_cmpint(unseen_among(&unseen, after.accepted), ==, 3 + 4 + 4);
    g_assert_true(prospect_keeps_yaku(&after, &state.table, OWN));

    prospect_after(&after, &choice.view, ACTION_CHI + 1);
    g_assert_cmpstr(tile_name(after.discard), ==, "4z");
    g_assert_cmphex(after.accepted, ==, parse_kinds("14s"));
    g_assert_false(prospect_keeps_yaku(&after, &state.table, OWN));

    /* A win on the last tile is luck, not a yaku kept. */
    state.table.draws_left = 0;
    g_assert_false(prospect_keeps_yaku(&after, &state.table, OWN));
}

/* The kinds that `greedy` discards in many tries, and how often it declares riichi. */
static KindSet try_lapses(const Choice *choice, Lapses lapses, int *riichi)
{
    Rng rng = rng_new(1);
    KindSet kinds = 0;

    *riichi = 0;
    for (int i = 0; i < 1000; i++) {
        Rng before = rng;
        Action action = mahjong_greedy_bot.choose(&lapses, choice, &rng);

        g_assert_cmpint(memcmp(&before, &rng, sizeof rng) != 0, ==,
                        lapses.slips + lapses.blunders > 0);
        kinds |= kind_bit(tile_kind(action_tile(action)));
        *riichi += action_is_riichi(action);
    }
    return kinds;
}

static void test_lapses(void)
{
    MahjongState state;
    Choice choice;
    int riichi;

    set_up(&(Decision){.hand = "123m456m789p99s134s"}, &state, &choice);
    g_assert_cmphex(try_lapses(&choice, (Lapses){0}, &riichi), ==, parse_kinds("1s"));
    g_assert_cmphex(try_lapses(&choice, (Lapses){.slips = 0.5}, &riichi), ==, parse_kinds("14s"));
    g_assert_cmpint(riichi, ==, 1000);
    g_assert_cmphex(try_lapses(&choice, (Lapses){0.5, 0.2}, &riichi), ==,
                    state.hands[OWN].tiles.over[0]);
    g_assert_cmpfloat_with_epsilon(riichi, 800, 50);

    set_up(&(Decision){.hand = "123m456m789p23s99s1s"}, &state, &choice);
    g_assert_cmpint(mahjong_greedy_bot.choose(&(Lapses){1, 1}, &choice, NULL), ==, ACTION_TSUMO);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_test_rows("/bots/decides", decisions, test_decides);
    g_test_add_func("/bots/suji-and-shown-waits", test_suji_and_shown_waits);
    g_test_add_func("/bots/prospect-of-a-call", test_prospect_of_a_call);
    g_test_add_func("/bots/lapses", test_lapses);
    return g_test_run();
}

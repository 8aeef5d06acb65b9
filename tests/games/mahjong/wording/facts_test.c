/* Checks each fact against what the simulator does when the option is played. */
#include <string.h>

#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/shanten.h"
#include "games/mahjong/self_play.h"
#include "games/record.h"
#include "games/wording.h"
#include "players/seating.h"
#include "support/files.h"

/* How often each fact had each Truth. */
typedef struct {
    int met[MAX_FACTS][3];
} Census;

static Truth fact(const FactRow *row, const char *name)
{
    const char *const *names = wording_facts(mahjong_game.wording);
    int index = 0;

    while (!g_str_equal(names[index], name)) {
        index++;
    }
    return row->truths[index];
}

static bool may_ron(const MahjongState *state, int seat)
{
    Action legal[MAX_LEGAL_ACTIONS];

    return table_has_offer(&state->table) && (state->to_act & 1U << seat) &&
           memchr(legal, ACTION_RON, mahjong_simulator.legal(state, seat, legal)) != NULL;
}

/* The seat's next draw if everybody passes and cuts what they draw; TILE_NONE if the hand ends, or
 * a call that was already made stands. */
static Tile play_to_next_draw(MahjongState state, int seat, int hands_played)
{
    int kans = state.table.kans;

    while (state.table.hands_played == hands_played && state.table.phase != PHASE_CALLED &&
           state.table.kans == kans) {
        int actor = seat_set_first(state.to_act);
        Tile drawn = state.hands[actor].drawn;

        if (table_has_offer(&state.table)) {
            mahjong_simulator.apply(&state, actor, ACTION_PASS, NULL);
        } else if (actor == seat) {
            return drawn;
        } else {
            mahjong_simulator.apply(&state, actor, action_discard(drawn, true, false), NULL);
        }
    }
    return TILE_NONE;
}

static bool lowers(Tiles tiles, int meld_count, int kind)
{
    int before = shanten_of(&tiles, meld_count);

    if (tiles.counts[kind] == 4) {
        return false;
    }
    tiles_add(&tiles, kind);
    return shanten_of(&tiles, meld_count) < before;
}

/* Lower is better: the shanten first, then the unseen tiles that lower it. */
static int rank_discard(const MahjongState *state, int seat, Tile tile)
{
    Tiles tiles = state->hands[seat].tiles;
    int meld_count = state->table.seats[seat].melds.count;
    int accepted = 0;

    tiles_remove(&tiles, tile);
    for (int kind = 0; kind < KINDS; kind++) {
        int unseen = 4 - state->table.seen[kind];

        for (int other = 0; other < MAHJONG_SEATS; other++) {
            unseen -= state->hands[other].tiles.counts[kind];
        }
        accepted += lowers(tiles, meld_count, kind) ? unseen : 0;
    }
    return shanten_of(&tiles, meld_count) * 1000 + 999 - accepted;
}

static void check_safety(const MahjongState *before, const MahjongState *after, int seat, int kind,
                         const FactRow *row)
{
    static const char *const names[] = {"", "safe_right", "safe_across", "safe_left"};
    bool dealt_in = false;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int other = seat_after(seat, steps);
        const MahjongSeat *shown = &before->table.seats[other];
        Truth safe = fact(row, names[steps]);

        dealt_in |= may_ron(after, other);
        g_assert_cmpint(safe == TRUTH_MOOT, ==, shown->riichi == 0);
        g_assert_false(safe == TRUTH_YES && may_ron(after, other));
        g_assert_false(safe == TRUTH_NO && kinds_have(shown->discarded, kind));
        if (safe == TRUTH_NO && fact(row, "suji") == TRUTH_YES) {
            KindSet passed = table_genbutsu(&before->table, other);

            g_assert_true(kind < KIND_EAST && (kind % 9 < 3 || kinds_have(passed, kind - 3)) &&
                          (kind % 9 > 5 || kinds_have(passed, kind + 3)));
        }
    }
    g_assert_cmpint(fact(row, "deals_in"), ==, truth_of(dealt_in));
}

static void check_discard(const MahjongState *state, int seat, Action action, const FactRow *row)
{
    MahjongState after = *state;
    Tile tile = action_tile(action);
    bool dora = tile_is_red(tile);

    for (int i = 0; i < state->table.indicator_count; i++) {
        dora |= tile_indicated(state->table.indicators[i]) == tile_kind(tile);
    }
    g_assert_cmpint(fact(row, "gives_up_dora"), ==, truth_of(dora));
    mahjong_simulator.apply(&after, seat, action, NULL);
    check_safety(state, &after, seat, tile_kind(tile), row);
    if (after.table.hands_played != state->table.hands_played) {
        return;
    }
    const MahjongHand *hand = &after.hands[seat];
    const MahjongSeat *shown = &after.table.seats[seat];
    Tile next = play_to_next_draw(after, seat, state->table.hands_played);

    g_assert_cmpint(fact(row, "tenpai"), ==, truth_of(hand->shanten == 0));
    g_assert_cmpint(fact(row, "lowers_shanten"), ==,
                    truth_of(hand->shanten < state->hands[seat].shanten));
    g_assert_cmpint(fact(row, "furiten") == TRUTH_YES, ==,
                    hand->shanten == 0 && (hand->waits & shown->discarded) != 0);
    g_assert_true(shown->melds.open || fact(row, "keeps_yaku") == TRUTH_YES);
    if (next != TILE_NONE) {
        g_assert_cmpint(fact(row, "next_draw_helps"), ==,
                        truth_of(lowers(hand->tiles, shown->melds.count, tile_kind(next))));
    }
}

static void check_pass(const MahjongState *state, int seat, const FactRow *row)
{
    const Melds *melds = &state->table.seats[seat].melds;
    Tile next = play_to_next_draw(*state, seat, state->table.hands_played);

    g_assert_cmpint(fact(row, "lowers_shanten"), ==, TRUTH_NO);
    g_assert_cmpint(fact(row, "opens_hand"), !=, TRUTH_YES);
    g_assert_cmpint(fact(row, "deals_in"), ==, TRUTH_MOOT);
    if (next != TILE_NONE) {
        g_assert_cmpint(fact(row, "next_draw_helps"), ==,
                        truth_of(lowers(state->hands[seat].tiles, melds->count, tile_kind(next))));
    }
}

static void check_ranking(const MahjongState *state, int seat, const Action *moves, int count,
                          const FactRow *rows)
{
    int ranks[MAX_LEGAL_ACTIONS];
    int best = G_MAXINT;

    for (int i = 0; i < count; i++) {
        if (!action_is_discard(moves[i])) {
            return;
        }
        ranks[i] = rank_discard(state, seat, action_tile(moves[i]));
        best = MIN(best, ranks[i]);
    }
    for (int i = 0; i < count; i++) {
        g_assert_cmpint(fact(&rows[i], "most_accepted"), ==, truth_of(ranks[i] == best));
        g_assert_cmpint(fact(&rows[i], "lowest_shanten"), ==,
                        truth_of(ranks[i] / 1000 == best / 1000));
    }
}

/* A chi or pon has a good fact if one of the best discards after it has. */
static void check_call(const MahjongState *state, int seat, Action action, const FactRow *row)
{
    static const char *const names[] = {"lowers_shanten", "tenpai", "safe_right", "safe_left",
                                        "suji"};
    MahjongState after = *state;
    FactRow rows[MAX_LEGAL_ACTIONS] = {{{0}}};
    Choice choice;

    g_assert_cmpint(fact(row, "opens_hand"), ==,
                    state->table.seats[seat].melds.open ? TRUTH_MOOT : TRUTH_YES);
    if (state->to_act != 1U << seat) {
        return;
    }
    mahjong_simulator.apply(&after, seat, action, NULL);
    if (after.table.phase != PHASE_CALLED || after.table.turn != seat) {
        return;
    }
    choice_init(&choice, &mahjong_simulator, &after, seat, REVEAL_ALL);
    mahjong_game.wording->find_facts(&choice, choice.legal, choice.legal_count, rows);
    for (size_t name = 0; name < G_N_ELEMENTS(names); name++) {
        Truth best = TRUTH_MOOT;

        for (int i = 0; i < choice.legal_count; i++) {
            if (fact(&rows[i], "lowest_shanten") == TRUTH_YES) {
                best = MAX(best, fact(&rows[i], names[name]));
            }
        }
        if (fact(row, names[name]) != best) {
            g_test_fail_printf("%s differs from the discards after the call", names[name]);
        }
    }
}

static void check_decision(const void *state, int seat, void *context)
{
    Census *census = context;
    FactRow rows[MAX_LEGAL_ACTIONS] = {{{0}}};
    Action moves[MAX_LEGAL_ACTIONS];
    Choice choice;

    choice_init(&choice, &mahjong_simulator, state, seat, REVEAL_ALL);

    int count = wording_offered(mahjong_game.wording, &choice, moves);
    mahjong_game.wording->find_facts(&choice, moves, count, rows);
    check_ranking(state, seat, moves, count, rows);
    for (int i = 0; i < count; i++) {
        g_assert_cmpint(fact(&rows[i], "wins") == TRUTH_YES, ==, action_is_win(moves[i]));
        if (action_is_discard(moves[i])) {
            check_discard(state, seat, moves[i], &rows[i]);
        } else if (moves[i] == ACTION_PASS) {
            check_pass(state, seat, &rows[i]);
        } else if (moves[i] >= ACTION_CHI && moves[i] < ACTION_OPEN_KAN) {
            check_call(state, seat, moves[i], &rows[i]);
        }
        for (int index = 0; index < MAX_FACTS; index++) {
            census->met[index][rows[i].truths[index]]++;
        }
    }
}

static void test_agree_with_play(void)
{
    Census census = {{{0}}};

    each_decision(&mahjong_game, 20, 3, check_decision, &census);
    for (int i = 0; wording_facts(mahjong_game.wording)[i] != NULL; i++) {
        g_assert_cmpint(census.met[i][TRUTH_NO], >, 0);
        g_assert_cmpint(census.met[i][TRUTH_YES], >, 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/mahjong/facts/agree-with-play", test_agree_with_play);
    return g_test_run();
}

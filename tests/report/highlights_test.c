#include "games/mahjong/scenario.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/solver.h"
#include "report/common/page.h"
#include "report/staged.h"
#include "store/games.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"
#include "support/run_file.h"

/* The JSON report on a file that holds just this game, between A, B, C and D. */
static json_t *report_on(const Record *record)
{
    GameResult result = {.id = 1, .players = {0, 1, 2, 3}};

    scratch_enter();
    Store *store =
        stage_open("run.db",
                   "{game: mahjong, games: 4, players: {A: {bot: greedy}, B: {bot: greedy},"
                   " C: {bot: greedy}, D: {bot: greedy}}}",
                   NULL);
    g_assert_true(record_tally(record, &result.tallies, NULL));

    g_autofree GameRow *row = game_row_new(&result, record);
    g_assert_true(
        store_add_game(store, row, store_ruleset(store, record->rules, NULL), NULL, NULL));
    g_assert_true(store_commit(store, NULL));
    store_close(store);
    return magure_json("report run.db --format json");
}

static void check_story(const Record *record)
{
    g_autoptr(json_t) report = report_on(record);
    g_autofree char *text = printed_words("report run.db --all");
    g_autoptr(Outcome) page = magure("report run.db --format html --language ja");

    g_assert_cmpint(json_array_size(member(report, "highlights")), ==, 3);
    assert_member_text(report, "highlights.1.kind", "ura_dora");
    assert_member_number(report, "highlights.1.placement", 1);
    assert_member_number(report, "highlights.1.score", 31800);
    assert_member_text(report, "highlights.1.other_standings.2.player", "A");
    assert_member_number(report, "highlights.1.other_standings.2.score", 27800);
    assert_contains(
        text, "A was 16,000 behind the leader, fourth on 15,800, and finished first on 31,800.");
    assert_contains(text, "left A first on 31,800, instead of third on 27,800. "
                          "Had it missed: B 31,800, D 31,000, A 27,800, C 9,400.");
    assert_contains(text, "A and B both ended on 31,800.");
    assert_contains(page->out, "乗らなければ27,800点の3位");
    g_assert_cmpint(markup_count(page->out, "<div class='replay'"), ==, 3);
}

static void check_no_ura(const Record *record)
{
    g_autoptr(json_t) report = report_on(record);

    for (size_t i = 0; i < json_array_size(member(report, "highlights")); i++) {
        g_assert_cmpstr(text_at(json_array_get(member(report, "highlights"), i), "kind"), !=,
                        "ura_dora");
    }
}

static void check_yakuman(const Record *record)
{
    g_autoptr(json_t) report = report_on(record);

    assert_member_text(report, "highlights.1.sentence",
                       "A won 32,000 with a yakuman (daisangen) and finished first.");
}

#define STORY_HAND                                                                                 \
    .preset = "east", .hands = {"234m666m234p88p23s"}, .dora = "1p", .ura = "5m",                  \
    .script = "0 =9m +1z riichi:1z 2 =4s 0 ron",                                                   \
    .ending = "0 ron: riichi ippatsu tanyao sanshoku:2 dora ura_dora:3"

static const Scenario scenarios[] = {
    {"story", STORY_HAND, .round = EAST_4, .scores = {15800, 31800, 21400, 31000},
     .next = "over: 31800 31800 5400 31000", .inspect = check_story},
    {"ura-changes-no-place", STORY_HAND, .round = EAST_4, .scores = {24000, 25000, 26000, 25000},
     .next = "over: 40000 25000 10000 25000", .inspect = check_no_ura},
    {"play-would-have-gone-on", STORY_HAND, .round = EAST_2, .scores = {20000, 33000, 14000, 33000},
     .next = "over: 36000 33000 -2000 33000", .inspect = check_no_ura},
    {"yakuman", .preset = "east", .round = EAST_4, .hands = {"555z666z777z23s88p"},
     .script = "2 =4s 0 ron", .ending = "0 ron: daisangen", .inspect = check_yakuman},
};

/* The mover's final lead with best play after `move`. */
static int solve_after(const Record *record, int turn, const char *move)
{
    g_autofree OthelloTable *table = record_replay(record, turn - 1, NULL, NULL);

    return -solver_best(board_play(table->board, (move[1] - '1') * 8 + move[0] - 'a')).score;
}

static void test_thrown_games_were_won(void)
{
    scratch_enter();

    g_autoptr(json_t) report =
        magure_json("run othello greedy random --games 60 --out run.db --format json");
    g_autoptr(Store) store = store_open("run.db", NULL);
    size_t i;
    const json_t *entry;

    g_assert_cmpint(json_array_size(member(report, "highlights")), ==, 3);
    json_array_foreach (member(report, "highlights"), i, entry) {
        g_autoptr(StoredGame) game =
            store_read_game(store, (int64_t)number_at(entry, "game"), NULL);
        int played =
            solve_after(&game->record, (int)number_at(entry, "turn"), text_at(entry, "move"));
        int best =
            solve_after(&game->record, (int)number_at(entry, "turn"), text_at(entry, "best"));

        assert_member_text(entry, "kind", "thrown");
        assert_member_number(entry, "amount", best - played);
        g_assert_true(best > 0 && played <= 0 && number_at(entry, "score") <= 32);
    }
}

static void test_costliest_mistakes_keep_their_grades(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong random greedy --games 4 --out run.db");

    g_autoptr(json_t) report = magure_json("review run.db --rollouts 1 --format json");
    const json_t *entries = member(report, "highlights");
    const json_t *last = json_array_get(entries, json_array_size(entries) - 1);
    assert_member_text(last, "kind", "mistake");
    g_assert_cmpstr(text_at(last, "move"), !=, text_at(last, "best"));

    g_autofree char *query =
        g_strdup_printf("SELECT loss FROM grades WHERE game = %.0f AND turn = %.0f",
                        number_at(last, "game"), number_at(last, "turn"));
    g_autofree char *stored = run_file_query("run.db", query);
    assert_member_number(last, "amount", g_ascii_strtod(stored, NULL));
    g_free(run_file_query("run.db", "UPDATE grades SET turn = turn + 9999"));
    expect_magure(0, NULL, "report run.db --format html");
}

static void test_search_is_bounded_and_says_so(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello random random --games 700 --out run.db");

    g_autofree char *text = printed_words("report run.db --all");
    assert_contains(text, "Only the 300 games");
}

static void test_damaged_game_is_named_and_left_out(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 20 --out run.db");
    g_free(run_file_query("run.db", "UPDATE games SET actions = x'1b1b' WHERE id = 3"));

    g_autofree char *text = printed_words("report run.db --all");
    assert_contains(text, "do not replay (1 of those searched)");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/highlights/mahjong", scenarios, scenario_test);
    g_test_add_func("/highlights/thrown-games-were-won", test_thrown_games_were_won);
    g_test_add_func("/highlights/costliest-mistake", test_costliest_mistakes_keep_their_grades);
    g_test_add_func("/highlights/bounded", test_search_is_bounded_and_says_so);
    g_test_add_func("/highlights/damaged", test_damaged_game_is_named_and_left_out);
    return g_test_run();
}

/* A highlight and the replay under it tell the same story. */
#include "games/mahjong/rules/state.h"
#include "report/common/page.h"
#include "store/store.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"
#include "support/members.h"

static void test_comebacks_open_with_the_winner_ahead(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong greedy cautious --games 60 --out run.db");

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_autoptr(Outcome) page = magure("report run.db --format html");
    g_autoptr(Store) store = store_open("run.db", NULL);
    for (size_t i = 0; i < 3; i++) {
        const json_t *entry = json_array_get(member(report, "highlights"), i);
        g_autoptr(StoredGame) game = store_read_game(store, (int)number_at(entry, "game"), NULL);
        g_autofree MahjongState *state =
            record_replay(&game->record, (size_t)number_at(entry, "turn"), NULL, NULL);

        assert_member_text(entry, "kind", "comeback");
        g_assert_cmpint(table_placement(&state->table, (int)number_at(entry, "seat")), ==, 1);
    }
    g_assert_cmpint(markup_count(page->out, "\"chapter\":\"Final standings\""), ==,
                    markup_count(page->out, "<div class='replay'"));
}

static void test_losses_agree(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong random greedy --games 1 --pairing none --out run.db");

    g_autoptr(json_t) report = magure_json("review run.db --rollouts 1 --format json");
    g_autoptr(Outcome) page = magure("report run.db --format html");
    const json_t *entries = member(report, "highlights");
    const json_t *last = json_array_get(entries, json_array_size(entries) - 1);
    assert_member_text(last, "kind", "mistake");

    const char *loss = strstr(text_at(last, "sentence"), "about ") + strlen("about ");
    g_autofree char *shown =
        g_strdup_printf("<dd>%.*s<", (int)(strstr(loss, " points") - loss), loss);
    assert_contains(page->out, shown);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/excerpts/comebacks-open-with-the-winner-ahead",
                    test_comebacks_open_with_the_winner_ahead);
    g_test_add_func("/excerpts/losses-agree", test_losses_agree);
    return g_test_run();
}

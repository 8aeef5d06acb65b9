/* How often `search` blunders. */
#include "games/othello/rules/simulator.h"
#include "games/record.h"
#include "games/registry.h"
#include "support/files.h"

enum { TRIES = 4000 };

/* The share of moves other than the best, in a position with one best move among five. */
static double stray_share(double blunders)
{
    const Game *game = registry_find("othello", NULL);
    const Bot *bot = game_find_bot(game, "search", NULL);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autofree void *sound = g_malloc0(bot->settings_size);
    g_autofree void *erring = g_malloc0(bot->settings_size);
    g_autoptr(json_t) changes = json_pack("{sf}", "blunders", blunders);
    const Action opening[] = {square_parse("f5"), square_parse("d6")};
    g_autofree void *state = record_replay(&(Record){game, rules, {}, opening, 2}, 2, NULL, NULL);
    Rng rng = rng_new(1);
    Choice choice;
    int strays = 0;

    options_init(bot->options, sound);
    options_init(bot->options, erring);
    g_assert_true(options_read(bot->options, erring, changes, NULL));
    choice_init(&choice, game->simulator, state, OTHELLO_BLACK, REVEAL_NONE);
    g_assert_cmpint(choice.legal_count, ==, 5);

    Action best = bot->choose(sound, &choice, &rng);
    for (int i = 0; i < TRIES; i++) {
        Action move = bot->choose(erring, &choice, &rng);

        g_assert_true(choice_allows(&choice, move));
        strays += move != best;
    }
    return (double)strays / TRIES;
}

static void test_blunders(void)
{
    g_assert_cmpfloat(stray_share(0), ==, 0);
    g_assert_cmpfloat_with_epsilon(stray_share(0.25), 0.25 * 4 / 5, 0.02);
    g_assert_cmpfloat_with_epsilon(stray_share(1), 4.0 / 5, 0.02);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/othello/search/blunders", test_blunders);
    return g_test_run();
}

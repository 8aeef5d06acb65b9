/* Adjusted results rest on coefficients that are stored, so a change to the fit cannot move them.
 */
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"
#include "support/run_file.h"

/* So few points end a game with its first win, which leaves little to grade. */
#define RUN                                                                                        \
    "run mahjong cautious greedy --starting-points 100 --target-points 100 --luck true --primary " \
    "adjusted_placement --games"
#define COEFFICIENTS "SELECT game, coefficient_version, coefficients FROM reviews ORDER BY game"

static void assert_first_mean(const char *path, const char *equals)
{
    g_autoptr(json_t) report = magure_json("report %s --format json", path);

    assert_member_number(report, "comparisons.0.a_mean", member_number(report, equals));
}

static void test_stored_ones_count(void)
{
    scratch_enter();
    expect_magure(0, NULL, RUN " 4 --out a.db");

    g_autoptr(json_t) report = magure_json("report a.db --format json");
    g_assert_cmpfloat(member_number(report, "comparisons.0.a_mean"), !=,
                      member_number(report, "comparisons.0.raw.a_mean"));

    /* As if another fit had taken out no luck at all. */
    g_free(run_file_query("a.db", "UPDATE reviews SET coefficients = '[0,0,0,0,0,0,0,0]'"));
    assert_first_mean("a.db", "comparisons.0.raw.a_mean");
    expect_magure(0, NULL, RUN " 8 --out a.db");
    run_file_assert("a.db", "SELECT coefficients = '[0,0,0,0,0,0,0,0]' FROM reviews ORDER BY game",
                    "1\n1\n1\n1\n0\n0\n0\n0");

    g_free(run_file_query("a.db", "UPDATE reviews SET coefficients = '[0,x' WHERE game = 2"));
    expect_magure(2, "game 2 cannot be read", "report a.db");
}

static void test_every_way_stores_the_same(void)
{
    scratch_enter();
    expect_magure(0, NULL, RUN " 8 --out whole.db");
    expect_magure(3, NULL, RUN " 8 --pause-after 4 --out resumed.db");
    expect_magure(0, NULL, RUN " 8 --out resumed.db");
    expect_magure(0, NULL, RUN " 8 --shard 1/2 --out 1.db");
    expect_magure(0, NULL, RUN " 8 --shard 2/2 --out 2.db");
    expect_magure(0, NULL, "merge 1.db 2.db --out merged.db");
    expect_magure(0, NULL, "review merged.db --no-grades");

    g_autofree char *expected = run_file_query("whole.db", COEFFICIENTS);
    run_file_assert("whole.db", "SELECT count(coefficients) FROM reviews", "8");
    run_file_assert("resumed.db", COEFFICIENTS, expected);
    run_file_assert("merged.db", COEFFICIENTS, expected);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/coefficients/stored-ones-count", test_stored_ones_count);
    g_test_add_func("/coefficients/every-way", test_every_way_stores_the_same);
    return g_test_run();
}

/* Keeps the fuzz targets in working order. What they have found is tested beside its parser. */
#include "fuzz/targets.h"
#include "support/files.h"

static void test_seeds(gconstpointer target)
{
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);

    scratch_enter();
    g_assert_cmpuint(seeds->len, >, 0);
    for (guint i = 0; i < seeds->len; i++) {
        size_t size = 0;
        const char *seed = g_bytes_get_data(seeds->pdata[i], &size);

        fuzz_run(target, seed, size);
        fuzz_run(target, seed, size / 2);
    }
    fuzz_run(target, "", 0);
}

/* Otherwise a target that reads a file would see little but the rubbish of earlier inputs. */
static void test_an_input_replaces_a_longer_one(void)
{
    g_autofree char *text = NULL;

    scratch_enter();
    fuzz_write_file("input", "longer", 6);
    fuzz_write_file("input", "short", 5);
    g_assert_true(g_file_get_contents("input", &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "short");
}

int main(int argc, char **argv)
{
    g_autoptr(GArray) targets = fuzz_targets();

    test_init(&argc, &argv);
    g_test_add_func("/fuzz/files", test_an_input_replaces_a_longer_one);
    for (guint i = 0; i < targets->len; i++) {
        const FuzzTarget *target = &g_array_index(targets, FuzzTarget, i);
        g_autofree char *path = g_strconcat("/fuzz/seeds/", target->name, NULL);

        g_test_add_data_func(path, target, test_seeds);
    }
    return g_test_run();
}

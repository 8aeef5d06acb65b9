/* libFuzzer's entry points. $MAGURE_FUZZ names the target, whose seeds go into ./corpus; without it
 * the program lists the targets. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/targets.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static FuzzTarget chosen;

static void write_seeds(void)
{
    g_autoptr(GPtrArray) seeds = fuzz_seeds(&chosen);

    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("corpus/seed-%u", i);

        fuzz_write_file(path, g_bytes_get_data(seeds->pdata[i], NULL),
                        g_bytes_get_size(seeds->pdata[i]));
    }
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    g_autoptr(GArray) targets = fuzz_targets();
    const char *wanted = g_getenv("MAGURE_FUZZ");

    for (guint i = 0; i < targets->len; i++) {
        chosen = g_array_index(targets, FuzzTarget, i);
        if (wanted == NULL) {
            puts(chosen.name);
        } else if (g_str_equal(wanted, chosen.name)) {
            write_seeds();
            return 0;
        }
    }
    if (wanted != NULL) {
        fprintf(stderr, "there is no target \"%s\"\n", wanted);
    }
    exit(wanted != NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(&chosen, data, size);
    return 0;
}

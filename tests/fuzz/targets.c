#include "fuzz/targets.h"

#include <stdio.h>

#include "games/registry.h"

GArray *fuzz_targets(void)
{
    const FuzzTarget *const lists[] = {fuzz_input_targets, fuzz_reply_targets, fuzz_store_targets};
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(FuzzTarget));

    for (const Game *const *game = registered_games; *game != NULL; game++) {
        for (const Format *const *format = (*game)->formats; format && *format; format++) {
            FuzzTarget target = fuzz_format_target(*format);

            g_array_append_val(targets, target);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const FuzzTarget *target = lists[i]; target->name != NULL; target++) {
            g_array_append_vals(targets, target, 1);
        }
    }
    return targets;
}

GPtrArray *fuzz_seeds(const FuzzTarget *target)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);

    target->seed(target, seeds);
    return seeds;
}

void fuzz_run(const FuzzTarget *target, const void *data, size_t size)
{
    g_autofree char *text = g_malloc0(size + 1);

    if (size > 0) {
        memcpy(text, data, size);
    }
    target->run(target, text, size);
}

void fuzz_add_text(GPtrArray *seeds, const char *text)
{
    g_ptr_array_add(seeds, g_bytes_new_take(g_strdelimit(g_strdup(text), "'", '"'), strlen(text)));
}

/* g_file_set_contents_full() either syncs or, in GLib 2.74, leaves the tail of a longer file. */
void fuzz_write_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");

    g_assert_true(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

const Game *fuzz_pick_game(uint8_t number)
{
    int count = 1;

    while (registered_games[count] != NULL) {
        count++;
    }
    return registered_games[number % count];
}

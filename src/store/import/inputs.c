#include "store/import/inputs.h"

#include <glib/gstdio.h>
#include <string.h>

static void input_clear(void *data)
{
    Input *input = data;

    g_free(input->path);
    g_free(input->problem);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Leaves out hidden entries. */
static char *list_folder(const char *path, GPtrArray *entries)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &error);

    if (folder == NULL) {
        return g_strdup(error->message);
    }
    for (const char *name; (name = g_dir_read_name(folder)) != NULL;) {
        if (name[0] != '.') {
            g_ptr_array_add(entries, g_build_filename(path, name, NULL));
        }
    }
    g_ptr_array_sort(entries, compare_paths);
    return NULL;
}

static void add_input(GArray *inputs, const char *path, int depth)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    GStatBuf status;
    mode_t type = g_stat(path, &status) == 0 ? status.st_mode : 0;
    bool is_folder = S_ISDIR(type);
    Input input = {.in_folder = depth > 0};

    /* A pipe would block, and a link to a folder could lead in a circle. */
    if (input.in_folder && !S_ISREG(type) &&
        (!is_folder || g_file_test(path, G_FILE_TEST_IS_SYMLINK))) {
        return;
    }
    if (is_folder) {
        input.problem = depth < IMPORT_FOLDER_DEPTH_LIMIT
                            ? list_folder(path, entries)
                            : g_strdup_printf("more than %d folders deep", depth);
    }
    if (!is_folder || input.problem != NULL) {
        input.path = g_strdup(path);
        g_array_append_val(inputs, input);
    }
    for (guint i = 0; i < entries->len; i++) {
        add_input(inputs, entries->pdata[i], depth + 1);
    }
}

GArray *inputs_list(const char *const *paths)
{
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(Input));

    g_array_set_clear_func(inputs, input_clear);
    for (; *paths != NULL; paths++) {
        add_input(inputs, *paths, 0);
    }
    return inputs;
}

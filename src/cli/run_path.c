#include "cli/run_path.h"

#include <string.h>

enum { LONGEST_STEM = 120 };

static GString *stem_of_file(const char *source)
{
    GString *stem = g_string_new(source);
    const char *dot = strrchr(source, '.');

    if (dot != NULL && (!g_ascii_strcasecmp(dot, ".yaml") || !g_ascii_strcasecmp(dot, ".yml"))) {
        g_string_truncate(stem, dot - source);
    }
    return stem;
}

static GString *stem_of_names(const Experiment *experiment)
{
    GString *stem = g_string_new(experiment->game->name);

    for (int i = 0; i < (int)experiment->players->len; i++) {
        g_string_append_printf(stem, "-%s", experiment_player_name(experiment, i));
    }
    g_strcanon(stem->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '-');
    return g_string_truncate(stem, LONGEST_STEM);
}

bool run_file_suits(const Store *store, const Experiment *wanted)
{
    const Experiment *stored = store_experiment(store);
    g_autoptr(Experiment) joined = stored != NULL ? experiment_extend(stored, wanted, NULL) : NULL;

    return joined != NULL && joined->players->len == wanted->players->len;
}

static bool holds_another_experiment(const char *path, const Experiment *wanted)
{
    g_autoptr(Store) store = store_open(path, NULL);

    return store != NULL && !run_file_suits(store, wanted);
}

static bool is_plain_file(const char *source)
{
    return source != NULL && g_file_test(source, G_FILE_TEST_IS_REGULAR) &&
           !g_str_has_prefix(source, "/dev/");
}

char *probe_default_path(const Experiment *experiment, const char *source)
{
    GString *stem = is_plain_file(source) ? stem_of_file(source) : stem_of_names(experiment);

    if (experiment->probe.rating_seed > 0) {
        g_string_append_printf(stem, ".seed-%d", experiment->probe.rating_seed);
    }
    g_string_append(stem, experiment_is_rating(experiment) ? ".rating.db" : ".probe.db");
    return g_string_free(stem, FALSE);
}

static char *number_path(const char *stem, int number)
{
    return number > 1 ? g_strdup_printf("%s.%d.db", stem, number) : g_strconcat(stem, ".db", NULL);
}

char *run_numbered_path(const Experiment *experiment, int number)
{
    g_autoptr(GString) stem = stem_of_names(experiment);

    return number_path(stem->str, number);
}

char *run_default_path(const Experiment *experiment, const char *source, Shard shard)
{
    bool from_file = is_plain_file(source);
    g_autoptr(GString) stem = from_file ? stem_of_file(source) : stem_of_names(experiment);

    if (shard.count > 1) {
        g_string_append_printf(stem, ".%d-of-%d", shard.index, shard.count);
    }

    /* An edited file is refused with the difference, since it may be a slip. Other flags on the
     * command line plainly mean another run. */
    char *path = number_path(stem->str, 1);
    for (int number = 2; !from_file && holds_another_experiment(path, experiment); number++) {
        g_free(path);
        path = number_path(stem->str, number);
    }
    return path;
}

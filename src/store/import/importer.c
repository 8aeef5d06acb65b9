#include "store/import/importer.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/threads.h"
#include "games/format.h"
#include "games/registry.h"
#include "store/import/import_file.h"
#include "store/import/inputs.h"

/* Threads read and replay freely, but pass on what they find only during their input's turn. So
 * games are stored in order, and none waits in memory. */
typedef struct {
    GArray *inputs;
    const char *out;
    ImportProgress progress;
    gint next_input;
    gint stopped;

    GMutex mutex;
    GCond turn_passed;
    guint turn;

    /* These belong to the thread whose turn it is. */
    ImportFile *file;
    ImportSummary *summary;
    GError *error;
} Import;

typedef struct {
    Import *import;
    guint index;
    const char *path;
    int64_t accepted, rejected;
    const Game *other_game; /* set if the file's games are not the run file's */
} Reading;

static void rejection_clear(void *data)
{
    Rejection *rejection = data;

    g_free(rejection->file);
    g_free(rejection->reason);
}

static void await_turn(const Reading *reading)
{
    Import *import = reading->import;

    g_mutex_lock(&import->mutex);
    while (import->turn != reading->index) {
        g_cond_wait(&import->turn_passed, &import->mutex);
    }
    g_mutex_unlock(&import->mutex);
}

static void pass_turn(const Reading *reading)
{
    Import *import = reading->import;

    await_turn(reading);
    import->progress(reading->index + 1, import->inputs->len);
    g_mutex_lock(&import->mutex);
    import->turn++;
    g_cond_broadcast(&import->turn_passed);
    g_mutex_unlock(&import->mutex);
}

/* Takes over `reason`. */
static void add_rejection(const Reading *reading, char *reason)
{
    Rejection rejection = {g_strdup(reading->path), reason};

    await_turn(reading);
    g_array_append_val(reading->import->summary->rejected, rejection);
}

static void reject_game(void *context, int number, const char *reason)
{
    Reading *reading = context;

    if (++reading->rejected <= IMPORT_REJECTIONS_PER_FILE) {
        add_rejection(reading, number > 0 ? g_strdup_printf("game %d: %s", number, reason)
                                          : g_strdup(reason));
    }
}

static bool open_run_file(Import *import, const Game *game)
{
    import->summary->game = game;
    import->file = import_file_open(import->out, game, &import->error);
    return import->file != NULL;
}

static bool store_game(Import *import, const CheckedGame *game, const char *source)
{
    Ending ending = game->forfeited   ? ENDING_FORFEIT
                    : game->cut_short ? ENDING_CUT_SHORT
                                      : ENDING_PLAYED_OUT;
    bool added = false;

    if ((import->file == NULL && !open_run_file(import, game->record.game)) ||
        !import_file_add(import->file, &game->record, game->names, &game->tallies, ending, source,
                         &added, &import->error)) {
        return false;
    }
    import->summary->imported += added;
    import->summary->cut_short += added && game->cut_short;
    import->summary->duplicates += !added;
    return true;
}

static void accept_game(void *context, int number, const CheckedGame *game)
{
    Reading *reading = context;
    Import *import = reading->import;
    g_autofree char *name = g_filename_display_basename(reading->path);
    g_autofree char *source = number > 0 ? g_strdup_printf("%s#%d", name, number) : g_strdup(name);

    await_turn(reading);
    reading->accepted++;
    if (import->file != NULL && import->summary->game != game->record.game) {
        reading->other_game = game->record.game;
    } else if (import->error == NULL && !store_game(import, game, source)) {
        g_atomic_int_set(&import->stopped, true);
    }
}

static const Format *find_format(const RecordFile *file, GString *titles)
{
    for (const Game *const *game = registered_games; *game != NULL; game++) {
        for (const Format *const *format = (*game)->formats; format && *format; format++) {
            if ((*format)->recognises(file)) {
                return *format;
            }
            g_string_append_printf(titles, "%s%s", titles->len > 0 ? ", " : "", (*format)->title);
        }
    }
    return NULL;
}

static void read_games(Reading *reading, const Format *format, const RecordFile *file)
{
    format->read(file, &(GameReceiver){accept_game, reject_game, reading});
    if (reading->other_game != NULL) {
        add_rejection(reading,
                      g_strdup_printf("a record of %s, but this run file is for %s; import it "
                                      "with another --out",
                                      reading->other_game->name,
                                      reading->import->summary->game->name));
    }
    if (reading->rejected > IMPORT_REJECTIONS_PER_FILE) {
        add_rejection(reading, g_strdup_printf("%" G_GINT64_FORMAT " more games were rejected",
                                               reading->rejected - IMPORT_REJECTIONS_PER_FILE));
    } else if (reading->accepted + reading->rejected == 0) {
        add_rejection(reading, g_strdup("holds no games"));
    }
}

/* Why a file that no format recognises cannot be read. The caller owns the result. */
static char *explain_unknown(const RecordFile *file, const char *titles)
{
    static const char utf16[] = "the file is UTF-16 (\"Unicode\"); save it as UTF-8";
    static const char archive[] = "the file is an archive; unpack it, and import what it holds";
    static const char *const signatures[][2] = {
        {"\xff\xfe", utf16},
        {"\xfe\xff", utf16},
        {"PK\3\4", "the file is a zip archive or a workbook; unpack it, or save the sheet as CSV"},
        {"\xd0\xcf\x11\xe0", "the file is an Office document; save the sheet as CSV"},
        {"7z\xbc\xaf", archive},
        {"\3757zXZ", archive},
        {"BZh", archive},
        {"SQLite format 3", "the file is a database, such as a run file, and not a record"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        if (g_str_has_prefix(file->bytes, signatures[i][0])) {
            return g_strdup(signatures[i][1]);
        }
    }
    return g_strdup_printf("not a record in a known format (%s)", titles);
}

static void read_input(Reading *reading, const Input *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes =
        input->problem == NULL ? file_read(input->path, IMPORT_FILE_LIMIT, &error) : NULL;

    if (bytes == NULL) {
        add_rejection(reading, g_strdup(error != NULL ? error->message : input->problem));
        return;
    }

    RecordFile file = {input->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    g_autoptr(GString) titles = g_string_new(NULL);
    const Format *format = file.size > 0 ? find_format(&file, titles) : NULL;

    if (format != NULL) {
        read_games(reading, format, &file);
    } else if (file.size == 0) {
        add_rejection(reading, g_strdup("the file is empty"));
    } else if (input->in_folder) {
        await_turn(reading);
        g_ptr_array_add(reading->import->summary->skipped, g_strdup(input->path));
    } else {
        add_rejection(reading, explain_unknown(&file, titles->str));
    }
}

static void *read_inputs(void *context)
{
    Import *import = context;

    while (!g_atomic_int_get(&import->stopped)) {
        guint index = g_atomic_int_add(&import->next_input, 1);

        if (index >= import->inputs->len) {
            break;
        }

        const Input *input = &g_array_index(import->inputs, Input, index);
        Reading reading = {.import = import, .index = index, .path = input->path};

        read_input(&reading, input);
        pass_turn(&reading);
    }
    return NULL;
}

/* A file that is there already settles the game, and is refused before any work is done. */
static bool open_existing(Import *import)
{
    GStatBuf status;

    if (g_stat(import->out, &status) != 0 || status.st_size == 0) {
        return true;
    }

    Store *store = store_open(import->out, &import->error);
    if (store == NULL) {
        return false;
    }

    const Game *game = store->game;
    store_close(store);
    return open_run_file(import, game);
}

ImportSummary *import_paths(const char *const *paths, const char *out, int threads,
                            ImportProgress progress, GError **error)
{
    g_autoptr(ImportSummary) summary = g_new0(ImportSummary, 1);
    g_autoptr(GArray) inputs = inputs_list(paths);
    Import import = {.inputs = inputs, .out = out, .progress = progress, .summary = summary};

    summary->rejected = g_array_new(FALSE, FALSE, sizeof(Rejection));
    summary->skipped = g_ptr_array_new_with_free_func(g_free);
    g_array_set_clear_func(summary->rejected, rejection_clear);
    g_mutex_init(&import.mutex);
    g_cond_init(&import.turn_passed);
    if (open_existing(&import)) {
        threads_run("import", MIN(threads, (int)import.inputs->len), read_inputs, &import);
    }
    g_cond_clear(&import.turn_passed);
    g_mutex_clear(&import.mutex);

    g_autoptr(ImportFile) file = import.file;
    if (import.error != NULL) {
        g_propagate_error(error, import.error);
        return NULL;
    }
    return file == NULL || import_file_commit(file, error) ? g_steal_pointer(&summary) : NULL;
}

void import_summary_free(ImportSummary *summary)
{
    g_array_unref(summary->rejected);
    g_ptr_array_unref(summary->skipped);
    g_free(summary);
}

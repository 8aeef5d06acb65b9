#include <errno.h>
#include <stdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "base/terminal.h"
#include "base/text.h"
#include "cli/command.h"
#include "games/format.h"
#include "report/export/answer_rows.h"
#include "report/export/example.h"
#include "report/export/rows.h"
#include "store/games.h"

static const struct {
    const char *name;
    bool (*write)(const Store *store, const GameResult *result, GString *out, GError **error);
} tables[] = {{"decisions", rows_write_decisions}, {"games", rows_write_seats}};

typedef struct {
    Store *store;
    const Format *format; /* NULL for one of the tables */
    int table;
    const char *folder; /* NULL for standard output */
    int64_t written, left_out;
} Export;

static bool choose_format(Export *export, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) formats = g_ptr_array_new();

    for (const Format *const *format = export->store->game->formats; format && *format; format++) {
        if ((*format)->write != NULL) {
            g_ptr_array_add(names, (char *)(*format)->name);
            g_ptr_array_add(formats, (Format *)*format);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_ptr_array_add(names, (char *)tables[i].name);
    }
    g_ptr_array_add(names, NULL);

    g_autofree char *choices = g_strjoinv(", ", (char **)names->pdata);
    int index =
        name != NULL ? name_find("format", name, (const char *const *)names->pdata, NULL) : -1;
    if (index < 0) {
        return fail_input(error, "--format must be one of these for %s: %s",
                          export->store->game->name, choices);
    }
    export->table = index - (int)formats->len;
    export->format = export->table < 0 ? formats->pdata[index] : NULL;
    return true;
}

static bool write_record(const Export *export, const GameResult *result, GString *out,
                         GError **error)
{
    g_autoptr(StoredGame) stored = store_read_game(export->store, result->id, error);

    if (stored == NULL) {
        return false;
    }

    CheckedGame game = {stored->record, .tallies = result->tallies,
                        .cut_short = result->ending == ENDING_CUT_SHORT,
                        .forfeited = result->ending == ENDING_FORFEIT};
    for (int seat = 0; seat < export->store->game->simulator->seats; seat++) {
        game.names[seat] = export->store->players->pdata[result->players[seat]];
    }
    return export->format->write(&game, out, error);
}

static bool holds_text(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, strlen(text), NULL) : NULL;

    return bytes != NULL && g_bytes_get_size(bytes) == strlen(text) &&
           memcmp(g_bytes_get_data(bytes, NULL), text, strlen(text)) == 0;
}

/* A file that is there already stays, so exporting a run again adds only its new games. */
static bool save_text(const char *path, const char *text, GError **error)
{
    int cause = command_write_new_file(path, text);

    if (cause == EEXIST) {
        return holds_text(path, text) ||
               fail_input(
                   error,
                   "%s is there already, with other contents; remove it or choose another --out",
                   path);
    }
    return cause == 0 ||
           fail_with(error, MAGURE_ERROR_FAILED, "cannot write %s: %s", path, g_strerror(cause));
}

/* A file or a pipe reaches a terminal too, so controls are escaped wherever the text goes. */
static bool deliver(const Export *export, int64_t id, const char *raw, GError **error)
{
    size_t length = strlen(raw);
    g_autofree char *escaped = text_plain_length(raw, length) < length ? terminal_safe(raw) : NULL;
    const char *text = escaped != NULL ? escaped : raw;

    if (export->folder != NULL) {
        g_autofree char *path =
            g_strdup_printf("%s/%s-%06" G_GINT64_FORMAT ".%s", export->folder,
                            export->format != NULL ? "game" : tables[export->table].name, id,
                            export->format != NULL ? export->format->extension : "jsonl");

        return save_text(path, text, error);
    }
    return fputs(text, stdout) != EOF ||
           fail_with(error, MAGURE_ERROR_FAILED, "cannot write: %s", g_strerror(errno));
}

typedef struct {
    int64_t id;
    size_t start;    /* of its text */
    GError *problem; /* a game that cannot be written loses no other */
} BatchedGame;

typedef struct {
    GArray *games;
    GString *texts; /* with a NUL after each */
} Batch;

static void batched_game_clear(void *game)
{
    g_clear_error(&((BatchedGame *)game)->problem);
}

/* Takes games off the end of `ids`, until it has a good deal of text. */
static bool read_batch(const Export *export, GArray *ids, Batch batch, GError **error)
{
    enum { BATCH_BYTES = 65536, BATCH_GAMES = 512 };

    while (ids->len > 0 && batch.texts->len < BATCH_BYTES && batch.games->len < BATCH_GAMES) {
        GameResult result;

        if (!store_read_result(export->store, g_array_index(ids, int64_t, ids->len - 1), &result,
                               error)) {
            return false;
        }

        BatchedGame game = {result.id, batch.texts->len};
        if (export->format != NULL) {
            write_record(export, &result, batch.texts, &game.problem);
        } else {
            tables[export->table].write(export->store, &result, batch.texts, &game.problem);
        }
        g_string_append_c(batch.texts, '\0');
        g_array_append_val(batch.games, game);
        g_array_set_size(ids, ids->len - 1);
    }
    return true;
}

static bool deliver_batch(Export *export, Batch batch, GError **error)
{
    for (guint i = 0; i < batch.games->len; i++) {
        const BatchedGame *game = &g_array_index(batch.games, BatchedGame, i);

        if (game->problem != NULL) {
            export->left_out++;
            command_notice("game %" G_GINT64_FORMAT ": %s", game->id, game->problem->message);
        } else if (deliver(export, game->id, batch.texts->str + game->start, error)) {
            export->written++;
        } else {
            return false;
        }
    }
    return true;
}

/* The last id first. The file is let go of while text goes out, since a pager may take any time. */
static bool export_games(Export *export, GArray *ids, GError **error)
{
    g_autoptr(GArray) games = g_array_new(FALSE, FALSE, sizeof(BatchedGame));
    g_autoptr(GString) texts = g_string_new(NULL);

    g_array_set_clear_func(games, batched_game_clear);
    while (ids->len > 0) {
        Batch batch = {g_array_set_size(games, 0), g_string_truncate(texts, 0)};
        bool read = read_batch(export, ids, batch, error);

        store_release(export->store);
        if (!deliver_batch(export, batch, read ? error : NULL) || !read ||
            !store_resume(export->store, error)) {
            return false;
        }
    }
    return true;
}

static bool export_one(Export *export, const char *text, GError **error)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    int id = 0;

    return command_read_number("--game", text, G_MAXINT, &id, error) &&
           export_games(export, g_array_append_vals(ids, &(int64_t){id}, 1), error);
}

static bool export_all(Export *export, GError **error)
{
    g_autoptr(GArray) ids = store_read_latest_ids(export->store, G_MAXINT, error);
    GameCount count;

    if (ids == NULL || !store_count_games(export->store, &count, error)) {
        return false;
    }
    if (count.waiting > 0) {
        command_notice("unfinished games, which are left out: %" G_GINT64_FORMAT, count.waiting);
    }
    return export_games(export, ids, error);
}

/* A file in a folder holds the answers to one position. */
static bool export_answers(const Export *export, GError **error)
{
    g_autoptr(Answers) answers = answers_read(export->store, error);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(Player) default_player = example_default_player(export->store->game);
    bool written = answers != NULL;

    store_release(export->store);
    for (int position = 0; written && position < answers->experiment->games; position++) {
        answer_rows_write(answers, position, default_player, g_string_truncate(text, 0));
        written = text->len == 0 || deliver(export, position + 1, text->str, error);
    }
    return written;
}

static bool run_export(const Command *command, char **arguments, GError **error)
{
    g_autofree char *format = NULL;
    g_autofree char *game = NULL;
    g_autofree char *out = NULL;
    const GOptionEntry flags[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format,
         "a record format (mjai, tenhou6, ggf, transcript), or rows of JSON (decisions, games)",
         "FORMAT"},
        {"game", 0, 0, G_OPTION_ARG_STRING, &game, "only this game", "G"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out,
         "write a file for each game into this folder (default: standard output)", "DIR"},
        {0},
    };
    g_auto(GStrv) paths = command_parse(command, arguments, flags, 1, 1, error);
    g_autoptr(Store) store = paths != NULL ? store_open_any(paths[0], error) : NULL;
    Export export = {store, .folder = out};

    if (store == NULL || !choose_format(&export, format, error)) {
        return false;
    }
    if (store_is_probe(store) && (game != NULL || export.table != 0)) {
        return fail_input(
            error,
            "%s holds a probe, which has no games; --format decisions writes all its answers",
            store->path);
    }
    if (out != NULL && g_mkdir_with_parents(out, 0777) != 0) {
        return fail_input(error, "--out must be a folder; cannot make \"%s\" one: %s", out,
                          g_strerror(errno));
    }
    if (store_is_probe(store)) {
        return export_answers(&export, error);
    }
    if (!(game != NULL ? export_one(&export, game, error) : export_all(&export, error))) {
        return false;
    }
    if (out != NULL) {
        command_notice("games in %s: %" G_GINT64_FORMAT, out, export.written);
    }
    return export.left_out == 0 ||
           fail_input(error, "games that could not be written: %" G_GINT64_FORMAT, export.left_out);
}

const Command export_command = {
    .name = "export",
    .arguments = "RUN.db --format FORMAT",
    .summary = "Write games as records for other tools, or games and decisions as rows of data",
    .run = run_export,
};

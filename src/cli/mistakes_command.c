#include "analysis/results/top_highlights.h"
#include "base/error.h"
#include "cli/report_flags.h"
#include "cli/review_watch.h"
#include "probe/answers.h"
#include "report/mistakes/report.h"
#include "store/reviews.h"

enum { MOST_COUNT = 10000 };

/* Without a name it is the only player, or the only one that is no bot. */
static int find_subject(const Store *store, const char *name, GError **error)
{
    int found = 0;
    int others = 0;

    if (name != NULL) {
        return store_find_player(store, name, error);
    }
    for (int player = 0; player < (int)store->players->len; player++) {
        if (!plays_as_bot(store, player)) {
            found = player;
            others++;
        }
    }
    if (others != 1 && store->players->len != 1) {
        fail_input(error, "say whose mistakes to show, as in --player %s",
                   store->players->len > 0 ? (char *)store->players->pdata[found] : "NAME");
        return -1;
    }
    return found;
}

static void note_unreviewed(const GameResult *result, void *lacking)
{
    *(bool *)lacking |= !result->reviewed;
}

static bool find_lacking_grades(const Store *store, bool *lacking, GError **error)
{
    if (store_is_probe(store)) {
        g_autoptr(Answers) answers = answers_read(store, error);

        *lacking = answers != NULL && (answers->ungraded > 0 ||
                                       answers->terms.judge_version != store->game->judge->version);
        return answers != NULL;
    }

    g_autoptr(GHashTable) outdated =
        store_read_outdated_reviews(store, &(ReviewSettings){.graded = 1}, error);
    *lacking = outdated != NULL && g_hash_table_size(outdated) > 0;
    return outdated != NULL && store_each_result(store, 1, note_unreviewed, lacking, error);
}

/* A file that cannot be written, such as that of a live run, still has the grades that it had. */
static bool grade(const char *path, bool is_probe, int threads, GError **error)
{
    g_autoptr(GError) cause = NULL;

    command_notice("grading %s first, which calls no model", path);
    if ((is_probe ? grading_watched : review_watched)(path, &(ReviewOptions){.threads = threads},
                                                      &cause)) {
        return true;
    }
    if (cause->code == MAGURE_ERROR_INTERRUPTED) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    command_notice("showing only what is graded already: %s", cause->message);
    return true;
}

/* Opens the file once the names are checked and its grades are made. */
static Store *open_graded(const char *path, const char *player, const char *rival, int threads,
                          MistakesQuery *query, GError **error)
{
    g_autoptr(Store) store = store_open_any(path, error);
    bool lacking = false;

    if (store == NULL) {
        return NULL;
    }
    if (store->game->judge == NULL) {
        fail_input(error, "%s has no judge to grade its moves", store->game->name);
        return NULL;
    }
    query->player = find_subject(store, player, error);
    query->rival =
        query->player >= 0 && rival != NULL ? store_find_player(store, rival, error) : -1;
    if (query->player < 0 || (rival != NULL && query->rival < 0) ||
        !find_lacking_grades(store, &lacking, error)) {
        return NULL;
    }
    if (!lacking) {
        return g_steal_pointer(&store);
    }

    bool is_probe = store_is_probe(store);
    g_clear_pointer(&store, store_close);
    return grade(path, is_probe, threads, error) ? store_open_any(path, error) : NULL;
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_autofree char *player = NULL;
    g_autofree char *rival = NULL;
    g_autofree char *count = NULL;
    g_autofree char *threads_text = NULL;
    g_auto(ReportFlags) flags = {};
    const GOptionEntry entries[] = {
        {"player", 0, 0, G_OPTION_ARG_FILENAME, &player,
         "whose mistakes (default: the only player that is no bot)", "NAME"},
        {"rival", 0, 0, G_OPTION_ARG_FILENAME, &rival,
         "whom to set beside it (default: the best of the others)", "NAME"},
        {"count", 0, 0, G_OPTION_ARG_STRING, &count,
         "decisions to show (default: 3 in text, otherwise 10)", "N"},
        THREADS_FLAG_ENTRY(threads_text),
        REPORT_FLAG_ENTRIES(flags),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = command_parse(command, arguments, entries, 1, 1, error);
    MistakesQuery query = {};
    ReportStyle style;
    int threads;

    if (paths == NULL || !report_flags_read(&flags, &style, error) ||
        !command_read_threads(threads_text, &threads, error) ||
        !command_read_number("--count", count, MOST_COUNT, &query.count, error)) {
        return false;
    }

    g_autoptr(Store) store = open_graded(paths[0], player, rival, threads, &query, error);
    return store != NULL && mistakes_print(store, query, style, error);
}

const Command mistakes_command = {
    .name = "mistakes",
    .arguments = "FILE.db",
    .summary = "Where a player's loss comes from, and its worst decisions",
    .run = run,
};

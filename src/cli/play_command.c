#include <errno.h>
#include <gio/gio.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/error.h"
#include "base/names.h"
#include "cli/experiment_flags.h"
#include "cli/review_watch.h"
#include "cli/run_path.h"
#include "cli/run_session.h"
#include "cli/run_watch.h"
#include "games/registry.h"
#include "human/play_site.h"
#include "providers/transport/inbox.h"
#include "run/session.h"

/* A seed is printed as a JSON number, of which many readers keep only so many bits. */
enum { SEED_BITS = 53 };

typedef struct {
    RunFlags run;
    char *port_text;
    int port;
    gboolean no_browser;
    bool names_seed;
} PlayFlags;

static void play_flags_clear(PlayFlags *flags)
{
    run_flags_clear(&flags->run);
    g_free(flags->port_text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayFlags, play_flags_clear)

static uint64_t draw_unguessable(void)
{
    uint64_t bits;

    if (getentropy(&bits, sizeof bits) != 0) {
        g_error("no random numbers: %s", g_strerror(errno));
    }
    return bits;
}

/* The person takes the first seat unless named. The last name fills the seats that are left, so
 * that must be an opponent's. The caller owns the result. */
static GStrv add_human(char **operands)
{
    const Game *game = operands[1] != NULL ? registry_find(operands[0], NULL) : NULL;
    g_autoptr(GStrvBuilder) seated = g_strv_builder_new();
    int count = (int)g_strv_length(operands) - 1;
    bool is_named = false;

    for (int i = 1; i <= count; i++) {
        is_named |= name_equal(operands[i], HUMAN);
    }
    g_strv_builder_add(seated, operands[0]);
    if (game != NULL && !is_named) {
        g_strv_builder_add(seated, HUMAN);
    }
    g_strv_builder_addv(seated, (const char **)operands + 1);
    if (game != NULL && count > 1 && count < game->simulator->seats &&
        name_equal(operands[count], HUMAN)) {
        g_strv_builder_add(seated, operands[count - 1]);
    }
    return g_strv_builder_end(seated);
}

static bool find_seat(const Experiment *experiment, int *found, GError **error)
{
    int seats = experiment->game->simulator->seats;
    int held = 0;

    if (experiment->tables->len != 1) {
        return fail_input(error,
                          "these players make %u tables, and you can sit at one; %s seats you and "
                          "%d more",
                          experiment->tables->len, experiment->game->name, seats - 1);
    }
    for (int seat = 0; seat < seats; seat++) {
        if (player_is_human(
                experiment->players->pdata[experiment_table(experiment, 0)->players[seat]])) {
            *found = seat;
            held++;
        }
    }
    if (held == 0) {
        return fail_input(error, "no seat is yours; add \"me: human\" as the first of the players");
    }
    return held == 1 || fail_input(error,
                                   "human would hold %d seats, and can hold only one; name it "
                                   "once, before an opponent to fill the other seats",
                                   held);
}

static Experiment *read_arguments(const Command *command, char **arguments, PlayFlags *flags,
                                  GError **error)
{
    const GOptionEntry own[] = {
        {"port", 0, 0, G_OPTION_ARG_STRING, &flags->port_text, "on 127.0.0.1 (default: any)", "N"},
        {"no-browser", 0, 0, G_OPTION_ARG_NONE, &flags->no_browser, "only print the address", NULL},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &flags->run.out,
         "the run file (default: named after the players)", "RUN.db"},
        LANGUAGE_FLAG_ENTRY(flags->run.report.language),
        {"anyway", 0, 0, G_OPTION_ARG_NONE, &flags->run.anyway,
         "play although the budget is too small or an opponent's answers are nearly all invalid",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    /* No seat's question may wait for another's, or the wait would show that there was one. */
    g_autoptr(json_t) overrides = json_pack("{ss ss ss so}", "games", "1", "seats", "fixed", "stop",
                                            "at-end", "concurrency", json_sprintf("%d", MAX_SEATS));
    g_auto(GStrv) operands =
        experiment_flags_collect(command, arguments, own, G_MAXINT, overrides, error);

    if (operands == NULL || !run_flags_read(&flags->run, error) ||
        !command_read_port(flags->port_text, &flags->port, error)) {
        return NULL;
    }
    flags->names_seed = json_object_get(overrides, "seed") != NULL;

    g_auto(GStrv) seated = add_human(operands);
    return experiment_flags_read(command, seated, overrides, error);
}

/* -1 if the file holds no experiment. */
static int64_t stored_seed(const char *path)
{
    g_autoptr(Store) store = store_open(path, NULL);

    return store != NULL && store_experiment(store) != NULL ? store_experiment(store)->seed : -1;
}

static bool holds_unfinished_game(const char *path, Experiment wanted, bool names_seed)
{
    wanted.seed = names_seed ? wanted.seed : stored_seed(path);

    g_autoptr(Store) store = store_open(path, NULL);
    GameResult result;

    return store != NULL && run_file_suits(store, &wanted) &&
           !store_read_result(store, 1, &result, NULL);
}

/* Each game has a file and a seed of its own, since a finished game's report shows the seed. */
static bool settle_file_and_seed(Experiment *wanted, PlayFlags *flags, GError **error)
{
    for (int number = 1; flags->run.out == NULL; number++) {
        g_autofree char *path = run_numbered_path(wanted, number);

        if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
            holds_unfinished_game(path, *wanted, flags->names_seed)) {
            flags->run.out = g_steal_pointer(&path);
        }
    }

    int64_t stored = stored_seed(flags->run.out);
    if (!flags->names_seed) {
        wanted->seed = stored >= 0 ? stored : (int64_t)(draw_unguessable() >> (64 - SEED_BITS));
    }
    /* The usual list of differences would give the stored seed away. */
    return stored < 0 || stored == wanted->seed ||
           fail_input(error, "%s holds a game with another seed; leave --seed out to go on with it",
                      flags->run.out);
}

static bool weigh_cost(const Session *session, bool anyway, GError **error)
{
    Range dollars = estimate_total(session->estimate, 1).of[USAGE_DOLLARS];
    const NumberStyle money = {.kind = NUMBER_DOLLARS};
    double budget = session_budget(session);

    if (dollars.high > 0) {
        command_notice("the whole game should cost about %s; spending is capped at %s",
                       number_text(dollars.likely, money).text, number_text(budget, money).text);
    }
    return session->resumes || anyway || !estimate_exceeds(session->estimate, 1, budget) ||
           fail_input(error, "the budget clearly cannot pay for the game; raise --budget, or pass "
                             "--anyway to play until it runs out");
}

static void show_address(const char *address, const PlayFlags *flags, bool resumes)
{
    puts(address);
    fflush(stdout);
    command_notice("%s %s; open that address in a browser",
                   resumes ? "going on with" : "playing into", flags->run.out);
    if (!flags->no_browser && isatty(STDOUT_FILENO)) {
        g_app_info_launch_default_for_uri(address, NULL, NULL);
    }
}

/* Prints nothing about the game, not even at a stop: a report would show what the person's seat
 * cannot see. */
static bool play_game(const Experiment *wanted, const PlayFlags *flags, const char *address,
                      GError **error)
{
    RunnerOptions options = flags->run.options;
    g_autoptr(GError) reason = NULL;
    bool signalled;

    experiment_announce(wanted);
    inbox_open();

    g_autoptr(Session) session = session_open(flags->run.out, wanted, options.shard, error);
    if (session == NULL || !weigh_cost(session, options.anyway, error)) {
        return false;
    }

    g_autoptr(Runner) runner = session_start(session, options, error);
    if (runner == NULL) {
        return false;
    }
    show_address(address, flags, session->resumes);
    if (!run_watched_silently(runner, &signalled, &reason)) {
        return fail_with(
            error, reason->code, "%s%s", reason->message,
            reason->code != MAGURE_ERROR_INPUT ? "\nThe same command goes on from here." : "");
    }
    return !signalled || fail_with(error, MAGURE_ERROR_INTERRUPTED,
                                   "interrupted after the last move; the game is saved, and magure "
                                   "review %s reviews it",
                                   flags->run.out);
}

static gboolean quit(void *loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

static bool serve_review(PlaySite *site, const RunFlags *flags, GError **error)
{
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    guint sources[] = {g_unix_signal_add(SIGINT, quit, loop),
                       g_unix_signal_add(SIGTERM, quit, loop)};
    bool opened = play_site_open_review(site, error);

    if (opened) {
        command_notice("the game is over, and the page has your review; Ctrl-C ends it, and "
                       "magure view %s shows the game again",
                       flags->out);
        g_main_loop_run(loop);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_source_remove(sources[i]);
    }
    return opened;
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(PlayFlags) flags = {0};
    g_autoptr(Experiment) wanted = read_arguments(command, arguments, &flags, error);
    int seat = 0;

    if (wanted == NULL || !find_seat(wanted, &seat, error) ||
        !settle_file_and_seed(wanted, &flags, error)) {
        return false;
    }

    g_autofree char *secret =
        g_strdup_printf("%016llx%016llx", (unsigned long long)draw_unguessable(),
                        (unsigned long long)draw_unguessable());
    g_autoptr(PlaySite) site =
        play_site_new(flags.run.out, wanted->game, seat, flags.run.style.language, secret);
    g_autoptr(Server) server = server_start_with(play_site_handlers(site), flags.port, error);
    if (server == NULL) {
        return false;
    }

    g_autofree char *address =
        g_strdup_printf("http://127.0.0.1:%d/%s/", server_port(server), secret);
    const ReviewOptions review = {.threads = flags.run.options.threads};

    return play_game(wanted, &flags, address, error) &&
           (wanted->game->judge == NULL || review_watched(flags.run.out, &review, error)) &&
           serve_review(site, &flags.run, error);
}

const Command play_command = {
    .name = "play",
    .arguments = EXPERIMENT_ARGUMENTS,
    .summary = "Play a game yourself, in a browser",
    .ignored_keys = (const char *const[]){"games", "seats", "pairing", "stop", "primary", "margin",
                                          "luck", "field", "concurrency", NULL},
    .run = run,
};

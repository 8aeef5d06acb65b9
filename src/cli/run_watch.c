#include "cli/run_watch.h"

#include <glib-unix.h>
#include <math.h>

#include "cli/command.h"
#include "cli/progress.h"
#include "draw/number.h"

enum { TICK_MILLISECONDS = 100, TICKS_TO_MENTION_A_HOLD = 5 };

/* Wrappers such as timeout(1) pass one signal on twice. Nobody presses a key twice this fast. */
enum { ECHO_MICROSECONDS = 50000 };

typedef struct {
    Runner *runner;
    gint64 started;
    RunnerProgress before;
    bool silent;
    int ticks_held, ticks_reviewing, interrupts;
    bool hung_up;
} RunWatch;

/* One signal that asks the run to stop. */
typedef struct {
    RunWatch *watch;
    gint64 last_seen;
} StopSignal;

static double games_worth(const RunnerProgress *now, int64_t decisions)
{
    return now->due.decisions > 0 ? (double)(decisions * now->due.games) / now->due.decisions : 0;
}

/* Paid games advance together and finish late, so their decisions show the pace better. */
static double games_played(const RunWatch *watch, const RunnerProgress *now)
{
    return fmax((double)(now->games - watch->before.games), games_worth(now, now->decisions));
}

/* Reviews can fall behind the games, and the run then waits for them. */
static double seconds_to_review(const RunWatch *watch, const RunnerProgress *now)
{
    int64_t reviewed =
        now->games - now->unreviewed - (watch->before.games - watch->before.unreviewed);
    double seconds = watch->ticks_reviewing * (TICK_MILLISECONDS / 1000.0);

    return reviewed > 0 ? seconds / (double)reviewed * (double)now->unreviewed : 0;
}

static void append_calls(GString *line, const RunnerProgress *now)
{
    static const char *const holds[] = {
        [HOLD_NONE] = "",
        [HOLD_RATE_LIMIT] = ", waiting on the service",
        [HOLD_RESERVATIONS] = ", held by the budget's reservations",
    };
    NumberStyle dollars = {.kind = NUMBER_DOLLARS};

    g_string_append_printf(line, " | %d in flight%s", now->calls.in_flight, holds[now->calls.hold]);
    if (now->dollars + now->dollars_to_finish > 0) {
        g_string_append_printf(line, " | %s spent, %s projected",
                               number_text(now->dollars, dollars).text,
                               number_text(now->dollars + now->dollars_to_finish, dollars).text);
    }
}

static void show_progress(const RunWatch *watch, const RunnerProgress *now)
{
    double played = games_played(watch, now);
    double seconds = (double)(g_get_monotonic_time() - watch->started) / G_USEC_PER_SEC;
    double rate = played / seconds;
    double left =
        (double)(now->due.games - watch->before.games) - games_worth(now, now->replayed) - played;
    double playing = now->games < now->due.games ? fmax(left, 1) / rate : 0;
    g_autofree char *games = progress_describe(now->games, now->due.games, now->unit, rate,
                                               fmax(playing, seconds_to_review(watch, now)));
    g_autofree char *standing = runner_standing(watch->runner);
    g_autoptr(GString) line = g_string_new(games);

    if (now->due.decisions > 0) {
        append_calls(line, now);
    }
    if (now->unreviewed > 0) {
        g_string_append_printf(line, " | %lld to review", (long long)now->unreviewed);
    }
    if (standing[0] != '\0') {
        g_string_append_printf(line, " | %s", standing);
    }
    progress_show(line->str);
}

static gboolean tick(void *context)
{
    RunWatch *watch = context;
    RunnerProgress now = runner_progress(watch->runner);

    watch->ticks_reviewing += now.unreviewed > 0;
    if (now.calls.hold == HOLD_RESERVATIONS && progress_can_write() &&
        ++watch->ticks_held == TICKS_TO_MENTION_A_HOLD) {
        command_notice("the budget slows this run: calls in flight may reserve at most a tenth of "
                       "what is left; a higher budget or a lower max_tokens allows more at once");
    }
    if (progress_due()) {
        show_progress(watch, &now);
    }
    return G_SOURCE_CONTINUE;
}

static void stop_gently(RunWatch *watch)
{
    int in_flight = runner_progress(watch->runner).calls.in_flight;

    if (in_flight > 0 && !watch->silent && progress_can_write()) {
        command_notice("finishing %d calls in flight; another Ctrl-C gives them up", in_flight);
    }
    runner_interrupt(watch->runner);
}

static gboolean interrupt(void *context)
{
    StopSignal *stop = context;
    RunWatch *watch = stop->watch;
    gint64 now = g_get_monotonic_time();

    if (now - stop->last_seen < ECHO_MICROSECONDS) {
        return G_SOURCE_CONTINUE;
    }
    stop->last_seen = now;
    if (++watch->interrupts == 1) {
        stop_gently(watch);
    } else {
        signal(SIGINT, SIG_DFL); /* a third need not wait for a slow bot's game */
        runner_abandon(watch->runner);
    }
    return G_SOURCE_CONTINUE;
}

/* A closing terminal and its shell each send one, so no number of them gives up a call. */
static gboolean hang_up(void *context)
{
    RunWatch *watch = context;

    watch->hung_up = true;
    runner_interrupt(watch->runner);
    return G_SOURCE_CONTINUE;
}

static bool watch_run(Runner *runner, bool silent, bool *signalled, GError **error)
{
    RunWatch watch = {runner, g_get_monotonic_time(), runner_progress(runner), silent};
    StopSignal stops[] = {{&watch}, {&watch}};
    bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    guint sources[] = {
        silent ? 0 : g_timeout_add(TICK_MILLISECONDS, tick, &watch),
        g_unix_signal_add(SIGINT, interrupt, &stops[0]),
        g_unix_signal_add(SIGTERM, interrupt, &stops[1]),
        under_nohup ? 0 : g_unix_signal_add(SIGHUP, hang_up, &watch),
    };

    /* Neither a closed pipe nor a limit on file size may end the process with answers unsaved. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    progress_due();

    bool complete = runner_play(runner, error);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_clear_handle_id(&sources[i], g_source_remove);
    }
    if (watch.hung_up) {
        signal(SIGHUP, SIG_IGN); /* the run file has yet to be closed */
    }
    progress_clear();
    *signalled = watch.interrupts > 0 || watch.hung_up;
    return complete;
}

bool run_watched(Runner *runner, GError **error)
{
    return watch_run(runner, false, &(bool){}, error);
}

bool run_watched_silently(Runner *runner, bool *signalled, GError **error)
{
    return watch_run(runner, true, signalled, error);
}

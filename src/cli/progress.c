#include "cli/progress.h"

#include <glib.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/terminal.h"

enum { TERMINAL_MICROSECONDS = 200000, LOG_MICROSECONDS = 5000000 };

static bool line_is_showing;
static gint64 counting_since;

static bool on_terminal(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool progress_can_write(void)
{
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0;
}

bool progress_due(void)
{
    static gint64 next;
    gint64 now = g_get_monotonic_time();

    if (now < next) {
        return false;
    }

    bool started = next != 0;
    next = now + (on_terminal() ? TERMINAL_MICROSECONDS
                                : (started ? LOG_MICROSECONDS : LOG_MICROSECONDS / 5));
    return started && progress_can_write();
}

/* A line that wraps could not be rewritten. */
static void cut_to_terminal(char *line)
{
    struct winsize size = {0};

    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    while (size.ws_col > 0 && terminal_width(line) >= size.ws_col) {
        *g_utf8_prev_char(line + strlen(line)) = '\0';
    }
}

void progress_show(const char *line)
{
    g_autofree char *safe = terminal_line(line);

    if (on_terminal()) {
        cut_to_terminal(safe);
        fprintf(stderr, "\r%s\033[K", safe);
        line_is_showing = true;
    } else {
        fprintf(stderr, "%s\n", safe);
    }
}

void progress_clear(void)
{
    if (line_is_showing) {
        fputs("\r\033[K", stderr);
        line_is_showing = false;
    }
}

void progress_begin(void)
{
    counting_since = g_get_monotonic_time();
}

void progress_count(int64_t done, int64_t total, const char *unit)
{
    if (progress_due()) {
        double seconds = (double)(g_get_monotonic_time() - counting_since) / G_USEC_PER_SEC;
        double rate = (double)done / seconds;
        g_autofree char *line =
            progress_describe(done, total, unit, rate, (double)(total - done) / rate);

        progress_show(line);
    }
}

char *progress_describe(int64_t done, int64_t total, const char *unit, double rate,
                        double seconds_left)
{
    GString *line = g_string_new(NULL);

    g_string_printf(line, "%lld/%lld %s", (long long)done, (long long)total, unit);
    if (rate <= 0) {
        return g_string_free(line, FALSE);
    }
    if (rate >= 1) {
        g_string_append_printf(line, ", %.*f/s", rate < 10, rate);
    } else {
        g_string_append_printf(line, ", %.1f/min", rate * 60);
    }
    if (seconds_left >= 2 * 3600) {
        g_string_append_printf(line, ", %.1f h left", seconds_left / 3600);
    } else if (seconds_left >= 120) {
        g_string_append_printf(line, ", %.0f min left", seconds_left / 60);
    } else if (seconds_left > 0) {
        g_string_append_printf(line, ", %.0f s left", seconds_left);
    }
    return g_string_free(line, FALSE);
}

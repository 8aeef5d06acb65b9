#include "cli/review_watch.h"

#include <glib-unix.h>

#include "cli/command.h"
#include "cli/progress.h"
#include "probe/grader.h"
#include "review/review.h"

typedef struct {
    const char *unit;
    guint source; /* of Ctrl-C */
    bool interrupted;
} ReviewWatch;

static bool show_progress(int64_t done, int64_t total, void *context)
{
    const ReviewWatch *watch = context;

    progress_count(done, total, watch->unit);
    return !watch->interrupted;
}

static gboolean interrupt(void *watch)
{
    ((ReviewWatch *)watch)->interrupted = true;
    signal(SIGINT, SIG_DFL); /* a second need not wait for the games under review */
    return G_SOURCE_CONTINUE;
}

static void watch_begin(ReviewWatch *watch, const char *unit)
{
    *watch = (ReviewWatch){unit, g_unix_signal_add(SIGINT, interrupt, watch), false};
    progress_begin();
}

static void watch_end(ReviewWatch *watch)
{
    g_source_remove(watch->source);
    progress_clear();
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewWatch, watch_end)

bool review_watched(const char *path, const ReviewOptions *options, GError **error)
{
    g_auto(ReviewWatch) watch = {0};
    int64_t left = 0;

    watch_begin(&watch, "games reviewed");

    bool reviewed = review_run(path, options, show_progress, &watch, &left, error);
    if (reviewed && left > 0) {
        command_notice("%lld games cannot be reviewed until the run's earlier ones are finished",
                       (long long)left);
    }
    return reviewed;
}

bool grading_watched(const char *path, const ReviewOptions *options, GError **error)
{
    g_auto(ReviewWatch) watch = {0};

    watch_begin(&watch, "positions graded");
    return grading_run(path, options, show_progress, &watch, error);
}

bool review_read_effort(const char *rollouts, const char *exact_from, ReviewOptions *options,
                        GError **error)
{
    return command_read_number("--rollouts", rollouts, 1000000, &options->rollouts, error) &&
           command_read_number("--exact-from", exact_from, 30, &options->exact_from, error);
}

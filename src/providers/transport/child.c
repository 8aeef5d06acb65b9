#include "providers/transport/child.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

#include "base/platform.h"
#include "providers/transport/deadline.h"

typedef struct {
    Child *child;
    int descriptor;
    guint watch;
    GString *text;
} ChildPipe;

struct Child {
    GPid pid;     /* 0 if it never started */
    char *folder; /* made for it; may be NULL */
    ChildPipe in; /* what a program that stays has yet to be given */
    ChildPipe out, err;
    void (*listen)(const GString *output, void *context);
    guint exit_watch, failure_report;
    Deadline deadline;
    gint64 started_at;
    double timeout;
    ExchangeEnd end;
    char *trouble;
    ExchangeDone done;
    void *context;
};

static void close_stream(ChildPipe *stream)
{
    g_clear_handle_id(&stream->watch, g_source_remove);
    if (stream->descriptor >= 0) {
        close(stream->descriptor);
    }
    g_string_free(stream->text, TRUE);
}

static void child_free(Child *child)
{
    g_clear_handle_id(&child->failure_report, g_source_remove);
    deadline_clear(&child->deadline);
    close_stream(&child->in);
    close_stream(&child->out);
    close_stream(&child->err);
    if (child->folder != NULL) {
        g_rmdir(child->folder);
    }
    g_free(child->folder);
    g_free(child->trouble);
    g_free(child);
}

/* Takes `trouble`. The exit that follows reports it. */
static void break_off(Child *child, char *trouble)
{
    g_free(child->trouble);
    child->trouble = trouble;
    child->end = EXCHANGE_BROKEN;
    kill(-child->pid, SIGKILL);
}

void child_break_off(Child *child, const char *why)
{
    break_off(child, g_strdup(why));
}

bool child_is_ending(const Child *child)
{
    return child->end != EXCHANGE_COMPLETE;
}

static void pass_on_output(Child *child)
{
    if (child->listen != NULL && !child_is_ending(child)) {
        child->listen(child->out.text, child->context);
    }
}

/* Reads what is there. False once no more is to come. */
static bool drain(ChildPipe *stream)
{
    char buffer[16384];
    ssize_t size;

    while ((size = read(stream->descriptor, buffer, sizeof buffer)) > 0) {
        if (stream->text->len + size > EXCHANGE_MOST_BYTES) {
            break_off(stream->child, g_strdup_printf("the program wrote more than %d MB",
                                                     EXCHANGE_MOST_BYTES >> 20));
            return false;
        }
        g_string_append_len(stream->text, buffer, size);
    }
    return size < 0 && (errno == EAGAIN || errno == EINTR);
}

static gboolean on_output(G_GNUC_UNUSED int descriptor, G_GNUC_UNUSED GIOCondition condition,
                          void *data)
{
    ChildPipe *stream = data;

    if (!drain(stream)) {
        stream->watch = 0;
    }
    if (stream == &stream->child->out) {
        pass_on_output(stream->child);
    }
    return stream->watch != 0;
}

static void report(Child *child, int status)
{
    Exchange exchange = {
        .end = child->end,
        .status = status,
        .body = child->out.text,
        .trouble = child->trouble != NULL ? child->trouble : child->err.text->str,
        .seconds = (double)(deadline_now() - child->started_at) / 1e6,
    };

    child->done(&exchange, child->context);
    child_free(child);
}

static void on_exit_status(GPid pid, int status, void *data)
{
    Child *child = data;

    kill(-pid, SIGKILL); /* what it left running */
    drain(&child->out);
    drain(&child->err);
    pass_on_output(child);
    report(child, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

static gboolean report_failure(void *data)
{
    Child *child = data;

    child->failure_report = 0;
    report(child, 0);
    return G_SOURCE_REMOVE;
}

static void time_out(void *data)
{
    Child *child = data;

    break_off(child, g_strdup_printf("no reply within the timeout of %g s", child->timeout));
}

static void detach(G_GNUC_UNUSED void *data)
{
    setsid();
    platform_end_with_parent();
}

/* A file rather than a pipe, so that a program that does not read cannot block us. */
static int input_file(const char *input, GError **error)
{
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("magure-XXXXXX", &path, error);
    ssize_t size = (ssize_t)strlen(input);

    if (file < 0) {
        return -1;
    }
    g_unlink(path);
    if (pwrite(file, input, size, 0) == size) {
        return file;
    }
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, g_strerror(errno));
    close(file);
    return -1;
}

static bool spawn(Child *child, const ChildCommand *command, GError **error)
{
    g_auto(GStrv) arguments = g_strdupv(command->arguments);
    /* Found now, since PATH may hold folders relative to ours. */
    char *found = strchr(arguments[0], '/') == NULL ? g_find_program_in_path(arguments[0]) : NULL;
    const char *folder = command->folder;

    if (found != NULL) {
        g_free(arguments[0]);
        arguments[0] = found;
    }
    if (folder == NULL) {
        folder = child->folder = g_dir_make_tmp("magure-XXXXXX", error);
    }
    bool stays = command->listen != NULL;
    int file = folder != NULL && !stays ? input_file(command->input, error) : -1;
    if (folder == NULL || (file < 0 && !stays)) {
        return false;
    }
    bool started = g_spawn_async_with_pipes_and_fds(
        folder, (const char *const *)arguments, (const char *const *)command->environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, detach, NULL, file, -1, -1, NULL, NULL,
        0, &child->pid, stays ? &child->in.descriptor : NULL, &child->out.descriptor,
        &child->err.descriptor, error);
    if (!stays) {
        close(file);
    }
    return started;
}

static void watch_stream(ChildPipe *stream)
{
    g_unix_set_fd_nonblocking(stream->descriptor, TRUE, NULL);
    stream->watch = g_unix_fd_add(stream->descriptor, G_IO_IN | G_IO_HUP, on_output, stream);
}

static void start_clock(Child *child)
{
    deadline_set(&child->deadline, child->timeout, time_out, child);
}

void child_stop_clock(Child *child)
{
    deadline_clear(&child->deadline);
}

Child *child_start(const ChildCommand *command, ExchangeDone done, void *context)
{
    Child *child = g_new(Child, 1);
    g_autoptr(GError) error = NULL;

    *child = (Child){.in = {child, -1, 0, g_string_new(NULL)},
                     .listen = command->listen,
                     .out = {child, -1, 0, g_string_new(NULL)},
                     .err = {child, -1, 0, g_string_new(NULL)},
                     .started_at = deadline_now(),
                     .timeout = command->timeout,
                     .done = done,
                     .context = context};
    if (!spawn(child, command, &error)) {
        bool lasting = error->domain == G_SPAWN_ERROR && error->code != G_SPAWN_ERROR_FORK &&
                       error->code != G_SPAWN_ERROR_NOMEM && error->code != G_SPAWN_ERROR_TXTBUSY;

        child->end = lasting ? EXCHANGE_IMPOSSIBLE : EXCHANGE_UNSENT;
        child->trouble = g_strdup(error->message);
        child->failure_report = g_timeout_add(0, report_failure, child);
        return child;
    }
    watch_stream(&child->out);
    watch_stream(&child->err);
    child->exit_watch = g_child_watch_add(child->pid, on_exit_status, child);
    if (child->listen != NULL) {
        signal(SIGPIPE, SIG_IGN); /* the program may end before it has read */
        g_unix_set_fd_nonblocking(child->in.descriptor, TRUE, NULL);
    }
    start_clock(child);
    return child;
}

/* Input that cannot be written is dropped: the exit or the timeout that follows reports it. */
static gboolean feed(int descriptor, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    ChildPipe *in = data;
    ssize_t size = write(descriptor, in->text->str, in->text->len);

    if (size >= 0 || (errno != EAGAIN && errno != EINTR)) {
        g_string_erase(in->text, 0, size);
    }
    if (in->text->len == 0) {
        in->watch = 0;
    }
    return in->text->len > 0;
}

void child_tell(Child *child, const char *text, size_t heard)
{
    ChildPipe *in = &child->in;

    if (child_is_ending(child)) {
        return;
    }
    g_string_erase(child->out.text, 0, (gssize)heard);
    g_string_truncate(child->err.text, 0);
    g_string_append(in->text, text);
    start_clock(child);
    if (in->watch == 0 && feed(in->descriptor, G_IO_OUT, in)) {
        in->watch = g_unix_fd_add(in->descriptor, G_IO_OUT, feed, in);
    }
}

void child_abandon(Child *child)
{
    if (child->pid != 0) {
        g_source_remove(child->exit_watch);
        kill(-child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    child_free(child);
}

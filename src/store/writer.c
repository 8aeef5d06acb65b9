#include "store/writer.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/platform.h"
#include "store/file/connection.h"

enum { COMMIT_MICROSECONDS = 500000, LARGEST_GROUP = 512 };

typedef struct {
    WriteUrgency urgency;
    WriteFunction write; /* NULL ends the thread */
    WriteDone done;
    void *data;
} Write;

struct Writer {
    Store *store;
    GAsyncQueue *queue;
    GThread *thread;
    int log;        /* the write-ahead log, on which SQLite holds no lock, or -1 */
    off_t log_room; /* its size can reach this however full the disk is */

    /* The writer thread's. */
    gint64 commit_by; /* 0 outside a transaction */
    GError *failure;
};

typedef struct {
    GPtrArray *writes;
    const GError *failure;
} Group;

static gboolean report_group(void *data)
{
    Group *group = data;

    for (guint i = 0; i < group->writes->len; i++) {
        const Write *write = group->writes->pdata[i];

        write->done(write->data, group->failure);
    }
    g_ptr_array_unref(group->writes);
    g_free(group);
    return G_SOURCE_REMOVE;
}

static void perform(Writer *writer, const Write *write)
{
    if (writer->failure == NULL && writer->commit_by == 0) {
        store_begin(writer->store, &writer->failure);
        writer->commit_by = g_get_monotonic_time() + COMMIT_MICROSECONDS;
    }
    if (writer->failure == NULL) {
        write->write(writer->store, write->data, &writer->failure);
    }
}

static void commit(Writer *writer)
{
    if (writer->failure == NULL && writer->commit_by != 0) {
        store_commit(writer->store, &writer->failure);
    }
    writer->commit_by = 0;
}

/* NULL if the open transaction falls due first. */
static Write *await_write(Writer *writer)
{
    if (writer->commit_by == 0) {
        return g_async_queue_pop(writer->queue);
    }
    return g_async_queue_timeout_pop(writer->queue,
                                     MAX(writer->commit_by - g_get_monotonic_time(), 0));
}

static void *write_until_told(void *data)
{
    Writer *writer = data;

    for (bool ending = false; !ending;) {
        g_autoptr(GPtrArray) writes = g_ptr_array_new_with_free_func(g_free);
        bool urgent = false;

        for (Write *write = await_write(writer); write != NULL;
             write = writes->len < LARGEST_GROUP ? g_async_queue_try_pop(writer->queue) : NULL) {
            g_ptr_array_add(writes, write);
            ending = write->write == NULL;
            urgent |= write->urgency == WRITE_SYNCED;
            if (!ending) {
                perform(writer, write);
            }
        }
        if (urgent || g_get_monotonic_time() >= writer->commit_by) {
            commit(writer);
        }
        if (!ending && writes->len > 0) {
            Group group = {g_steal_pointer(&writes), writer->failure};

            g_idle_add_full(G_PRIORITY_DEFAULT, report_group, g_memdup2(&group, sizeof group),
                            NULL);
        }
    }
    return NULL;
}

Writer *writer_new(Store *store)
{
    Writer *writer = g_new0(Writer, 1);

    writer->store = store;
    writer->queue = g_async_queue_new();
    return writer;
}

void writer_free(Writer *writer)
{
    g_async_queue_unref(writer->queue);
    g_free(writer);
}

bool writer_start(Writer *writer, GError **error)
{
    if (!connection_start_log(writer->store, &writer->log, error)) {
        return false;
    }
    writer->thread = g_thread_new("writer", write_until_told, writer);
    return true;
}

void writer_submit(Writer *writer, WriteUrgency urgency, WriteFunction write, WriteDone done,
                   void *data)
{
    Write queued = {urgency, write, done, data};

    g_async_queue_push(writer->queue, g_memdup2(&queued, sizeof queued));
}

bool writer_reserve_room(Writer *writer, int64_t bytes, GError **error)
{
    struct stat log;

    if (fstat(writer->log, &log) != 0 || log.st_size + bytes <= writer->log_room) {
        return true;
    }
    /* Where the file system cannot set space aside, a full disk shows at the write instead. */
    writer->log_room = log.st_size + bytes;
    return platform_reserve_room(writer->log, log.st_size, bytes) ||
           (errno != ENOSPC && errno != EDQUOT) ||
           fail_with(error, MAGURE_ERROR_STOPPED, "%s: the disk is nearly full; make room on it",
                     writer->store->path);
}

bool writer_finish(Writer *writer, GError **error)
{
    writer_submit(writer, WRITE_SYNCED, NULL, NULL, NULL);
    g_thread_join(writer->thread);
    if (writer->log >= 0) {
        close(writer->log);
    }

    bool written = writer->failure == NULL;
    if (!written) {
        g_propagate_error(error, writer->failure);
    }
    return written;
}

#include "base/threads.h"

#include <stdatomic.h>

void threads_run(const char *name, int count, GThreadFunc work, void *context)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    for (int i = 1; i < count; i++) {
        g_ptr_array_add(others, g_thread_new(name, work, context));
    }
    work(context);
    for (guint i = 0; i < others->len; i++) {
        g_thread_join(others->pdata[i]);
    }
}

typedef struct {
    int count;
    void (*work)(int index, void *context);
    void *context;
    atomic_int taken;
} Indexes;

static void *take_indexes(void *data)
{
    Indexes *indexes = data;

    for (int index; (index = indexes->taken++) < indexes->count;) {
        indexes->work(index, indexes->context);
    }
    return NULL;
}

void threads_share(const char *name, int threads, int count, void (*work)(int index, void *context),
                   void *context)
{
    threads_run(name, MIN(threads, count), take_indexes, &(Indexes){count, work, context});
}

#include "games/othello/search/searcher.h"

#include <glib.h>

#include "base/assets.h"

extern const Kernel othello_kernel_portable, othello_kernel_avx2, othello_kernel_pext,
    othello_kernel_avx512;

static void *list_kernels(void *storage)
{
    const Kernel **next = storage;

#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");

    if (avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2") &&
        __builtin_cpu_supports("avx512vpopcntdq")) {
        *next++ = &othello_kernel_avx512;
    }
    /* AMD's pext instruction was very slow until Zen 3, which also brought vpclmulqdq. */
    if (avx2 && (__builtin_cpu_is("intel") || __builtin_cpu_supports("vpclmulqdq"))) {
        *next++ = &othello_kernel_pext;
    }
    if (avx2) {
        *next++ = &othello_kernel_avx2;
    }
#endif
    *next = &othello_kernel_portable;
    return storage;
}

const Kernel *const *searcher_kernels(void)
{
    static const Kernel *kernels[5];
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, list_kernels, kernels);
}

static Searcher *searcher_new(void)
{
    Searcher *searcher = g_new0(Searcher, 1);
    size_t size = 0;

    searcher->kernel = searcher_kernels()[0];
    searcher->weights = (const Weights *)asset_get("games/othello/search/weights.bin", &size);
    searcher->patterns = patterns_get();
    g_assert(size == sizeof(Weights));
    return searcher;
}

Searcher *searcher_get(void)
{
    static GPrivate own = G_PRIVATE_INIT(g_free);

    if (g_private_get(&own) == NULL) {
        g_private_set(&own, searcher_new());
    }
    return g_private_get(&own);
}

/* Writes a network's inputs one after another. The weights depend on their order and scale. */
#pragma once

#include <glib.h>

#include "games/mahjong/expert/network.h"
#include "games/mahjong/expert/portable_math.h"

typedef struct {
    int16_t *next, *end;
} InputWriter;

/* Zeros all `count` inputs first. */
static inline InputWriter input_writer(int16_t *inputs, int count)
{
    /* In steps, because compilers turn one long memset into an instruction that starts slowly. */
    for (int i = 0; i < count; i += 16) {
        memset(inputs + i, 0, 16 * sizeof *inputs);
        __asm__("" ::: "memory");
    }
    return (InputWriter){inputs, inputs + count};
}

static inline void input_writer_finish(const InputWriter *writer)
{
    g_assert(writer->next <= writer->end);
}

static inline void put_flag(InputWriter *writer, bool flag)
{
    *writer->next++ = flag * NETWORK_ONE;
}

/* `count` / `unit`, which must lie between -32 and 32. */
static inline void put_count(InputWriter *writer, int count, int unit)
{
    *writer->next++ = count * (NETWORK_ONE / unit);
}

static inline void put_real(InputWriter *writer, float value)
{
    *writer->next++ = (int16_t)(clamp_float(value, -6, 6) * NETWORK_ONE);
}

/* `count` flags, of which the one nearest to `index` is set. */
static inline void put_one_of(InputWriter *writer, int index, int count)
{
    writer->next[CLAMP(index, 0, count - 1)] = NETWORK_ONE;
    writer->next += count;
}

static inline void put_zeros(InputWriter *writer, int count)
{
    writer->next += count;
}

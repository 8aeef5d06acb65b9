#include "base/memo.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

#include "base/random.h"

typedef struct {
    size_t length;
    alignas(max_align_t) char value[]; /* and then the text */
} Entry;

/* Not a GHashTable, whose division and two indirect calls are much of the cost of finding a text.
 */
struct Memo {
    size_t value_size;
    unsigned count, most;
    unsigned slot_count; /* a power of two, and so many that most are free */
    Entry *slots[];      /* an entry is in the first free one from where its hash points */
};

/* Eight bytes at a time; GLib's own hashes take one. */
static unsigned hash_text(const char *text, size_t length)
{
    constexpr uint64_t mixer = 0x9e3779b97f4a7c15;
    uint64_t hash = length, word = 0;

    for (size_t done = 0; done < length; done += sizeof word) {
        if (length < sizeof word) {
            memcpy(&word, text, length);
        } else {
            memcpy(&word, text + MIN(done, length - sizeof word), sizeof word);
        }
        hash = rotate_left(hash, 23) + word * mixer;
    }
    return (unsigned)((hash ^ hash >> 32) * mixer >> 32);
}

/* The text's own, or else the free one that it would take. */
static unsigned find_slot(const Memo *memo, const char *text, size_t length)
{
    for (unsigned slot = hash_text(text, length);; slot++) {
        const Entry *entry = memo->slots[slot &= memo->slot_count - 1];

        if (entry == NULL || (entry->length == length &&
                              memcmp(entry->value + memo->value_size, text, length) == 0)) {
            return slot;
        }
    }
}

static void forget_all(Memo *memo)
{
    for (unsigned slot = 0; slot < memo->slot_count; slot++) {
        g_clear_pointer(&memo->slots[slot], g_free);
    }
    memo->count = 0;
}

Memo *memo_new(size_t value_size, unsigned most)
{
    unsigned slot_count = 2U << g_bit_storage(most);
    Memo *memo = g_malloc0(sizeof *memo + slot_count * sizeof(Entry *));

    *memo = (Memo){value_size, 0, most, slot_count};
    return memo;
}

void memo_free(Memo *memo)
{
    forget_all(memo);
    g_free(memo);
}

const void *memo_find(const Memo *memo, const char *text, size_t length)
{
    const Entry *entry = memo->slots[find_slot(memo, text, length)];

    return entry != NULL ? entry->value : NULL;
}

void memo_add(Memo *memo, const char *text, size_t length, const void *value)
{
    if (memo->count >= memo->most) {
        forget_all(memo);
    }

    Entry **slot = &memo->slots[find_slot(memo, text, length)];
    if (*slot == NULL) {
        *slot = g_malloc(sizeof(Entry) + memo->value_size + length);
        (*slot)->length = length;
        memcpy((*slot)->value + memo->value_size, text, length);
        memo->count++;
    }
    memcpy((*slot)->value, value, memo->value_size);
}

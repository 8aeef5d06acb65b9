#include "base/memo.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

struct Memo {
    GHashTable *entries;
    size_t value_size;
    unsigned most;
};

typedef struct {
    const char *text;
    size_t length;
    alignas(max_align_t) char value[]; /* and then the text */
} Entry;

/* Eight bytes at a time; GLib's own hashes take one. */
static guint hash_entry(const void *data)
{
    const Entry *entry = data;
    uint64_t hash = entry->length, word = 0;

    for (size_t done = 0; done < entry->length; done += sizeof word) {
        if (entry->length < sizeof word) {
            memcpy(&word, entry->text, entry->length);
        } else {
            memcpy(&word, entry->text + MIN(done, entry->length - sizeof word), sizeof word);
        }
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return (guint)hash;
}

static gboolean same_text(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;

    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

Memo *memo_new(size_t value_size, unsigned most)
{
    Memo memo = {g_hash_table_new_full(hash_entry, same_text, g_free, NULL), value_size, most};

    return g_memdup2(&memo, sizeof memo);
}

void memo_free(Memo *memo)
{
    g_hash_table_unref(memo->entries);
    g_free(memo);
}

const void *memo_find(const Memo *memo, const char *text, size_t length)
{
    const Entry *entry = g_hash_table_lookup(memo->entries, &(Entry){text, length});

    return entry != NULL ? entry->value : NULL;
}

void memo_add(Memo *memo, const char *text, size_t length, const void *value)
{
    Entry *entry = g_malloc(sizeof *entry + memo->value_size + length);

    if (g_hash_table_size(memo->entries) >= memo->most) {
        g_hash_table_remove_all(memo->entries);
    }
    memcpy(entry->value, value, memo->value_size);
    entry->text = memcpy(entry->value + memo->value_size, text, length);
    entry->length = length;
    g_hash_table_add(memo->entries, entry);
}

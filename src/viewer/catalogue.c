#include "viewer/catalogue.h"

#include <string.h>

#include "analysis/results/top_highlights.h"

typedef struct {
    const Game *game;
    GArray *entries;
} Reader;

static void add_entry(const GameResult *result, void *context)
{
    const Reader *reader = context;
    Entry entry = {.id = result->id, .interest = (float)result_interest(reader->game, result)};

    memcpy(entry.players, result->players, sizeof entry.players);
    g_array_append_val(reader->entries, entry);
}

static int compare_interest(gconstpointer a, gconstpointer b, gpointer entries)
{
    float first = g_array_index((GArray *)entries, Entry, *(const guint *)a).interest;
    float second = g_array_index((GArray *)entries, Entry, *(const guint *)b).interest;

    return (first < second) - (first > second);
}

/* The sort is stable, so equal games stay in order of id. */
static void rank(GArray *entries)
{
    g_autoptr(GArray) order = g_array_sized_new(FALSE, FALSE, sizeof(guint), entries->len);

    for (guint i = 0; i < entries->len; i++) {
        g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_interest, entries);
    for (guint i = 0; i < entries->len; i++) {
        g_array_index(entries, Entry, i).by_interest = g_array_index(order, guint, i);
    }
}

GArray *catalogue_read(const Store *store, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    Reader reader = {store->game, entries};

    if (!store_each_result(store, 1, add_entry, &reader, error)) {
        return NULL;
    }
    rank(entries);
    return g_steal_pointer(&entries);
}

static bool seats_player(const Entry *entry, int seats, int player)
{
    for (int seat = 0; seat < seats; seat++) {
        if (entry->players[seat] == player) {
            return true;
        }
    }
    return false;
}

int64_t catalogue_select(const GArray *catalogue, int seats, const Selection *selection,
                         GArray *ids)
{
    int64_t total = 0;

    for (guint i = 0; i < catalogue->len; i++) {
        guint index = selection->by_interest ? g_array_index(catalogue, Entry, i).by_interest : i;
        const Entry *entry = &g_array_index(catalogue, Entry, index);
        bool fits = selection->player < 0 || seats_player(entry, seats, selection->player);

        if (fits && total++ >= selection->skip && ids->len < selection->most) {
            g_array_append_val(ids, entry->id);
        }
    }
    return total;
}

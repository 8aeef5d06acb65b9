/* Prints src/games/othello/openings.txt: of all positions after OPENING_MOVES moves, the ones that
 * the search finds most nearly even. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/othello/openings.h"
#include "games/othello/search/search.h"

typedef struct {
    Board board;
    char moves[2 * OPENING_MOVES + 1];
    int imbalance;
} Opening;

/* Each search is deeper, and is spent on fewer openings. */
static const struct {
    int depth;
    guint kept;
} filters[] = {{4, 4 * OPENING_COUNT}, {7, 3 * OPENING_COUNT / 2}, {10, OPENING_COUNT}};

static void collect(Opening opening, int played, GHashTable *seen, GArray *openings)
{
    Squares moves = board_moves(opening.board);

    if (played == OPENING_MOVES) {
        Board canonical = board_canonical(opening.board);

        if (moves != 0 && g_hash_table_add(seen, g_bytes_new(&canonical, sizeof canonical))) {
            g_array_append_val(openings, opening);
        }
        return;
    }
    /* The four first moves are reflections of each other, and custom picks this one. */
    moves = played == 0 ? square_bit(square_parse("f5")) : moves;
    while (moves != 0) {
        int square = squares_pop(&moves);
        Opening next = opening;

        next.board = board_play(opening.board, square);
        g_strlcat(next.moves, square_name(square), sizeof next.moves);
        collect(next, played + 1, seen, openings);
    }
}

static int by_moves(const void *a, const void *b)
{
    return strcmp(((const Opening *)a)->moves, ((const Opening *)b)->moves);
}

static int by_imbalance(const void *a, const void *b)
{
    return ((const Opening *)a)->imbalance - ((const Opening *)b)->imbalance;
}

int main(void)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GArray) openings = g_array_new(false, false, sizeof(Opening));

    collect((Opening){.board = board_initial()}, 0, seen, openings);
    for (size_t filter = 0; filter < G_N_ELEMENTS(filters); filter++) {
        Opening *all = &g_array_index(openings, Opening, 0);
        guint kept = filters[filter].kept;

        for (guint i = 0; i < openings->len; i++) {
            all[i].imbalance = abs(search_score(all[i].board, filters[filter].depth));
        }
        g_array_sort(openings, by_imbalance);
        fprintf(stderr, "depth %d: %u of %u openings are within %.2f discs\n",
                filters[filter].depth, kept, openings->len,
                (double)all[kept - 1].imbalance / EVAL_DISC);
        g_array_set_size(openings, kept);
    }
    g_array_sort(openings, by_moves);
    for (guint i = 0; i < openings->len; i++) {
        puts(g_array_index(openings, Opening, i).moves);
    }
    return fflush(stdout) != 0;
}

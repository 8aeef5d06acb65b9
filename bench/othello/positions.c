/* How many positions the solver visits for each position of a file, on one thread or on
 * several. Unlike a time, the count for one thread is the same in every run. */
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static thread_local uint64_t visited;

#define COUNT_POSITIONS(count) (visited += (count))
#define KERNEL_PATH counting
#include "games/othello/search/kernel/kernel.c" // NOLINT(bugprone-suspicious-include)

#include "base/threads.h"
#include "games/othello/formats/positions.h"
#include "games/othello/search/solver.h"

typedef struct {
    Board board;
    Team team;
    int score;
    _Atomic uint64_t visited;
} Task;

static void *work(void *data)
{
    Task *task = data;

    searcher_get()->kernel = &othello_kernel_counting;
    searcher_get()->team = &task->team;
    task->team.members++;
    int score = solver_best(task->board).score;

    if (!atomic_exchange(&task->team.done, true)) {
        task->score = score;
    }
    task->visited += visited;
    visited = 0;
    return NULL;
}

static void solve(Board board, int threads)
{
    Task task = {.board = board};
    clock_t started = clock();

    threads_run("solver", threads, work, &task);
    printf("%d empty, score %+d: %" PRIu64 " positions, %.2f CPU seconds\n",
           squares_count(board_empties(board)), task.score, task.visited,
           (double)(clock() - started) / CLOCKS_PER_SEC);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) positions = NULL;
    g_autofree char *text = NULL;
    size_t size = 0;

    if (argc < 2) {
        fprintf(stderr, "usage: othello_count_positions FILE [THREADS]\n");
        return 2;
    }
    if (g_file_get_contents(argv[1], &text, &size, &error)) {
        positions = othello_read_positions(text, size, &error);
    }
    if (positions == NULL) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    for (guint i = 0; i < positions->len; i++) {
        solve(g_array_index(positions, WrittenPosition, i).board,
              argc > 2 ? (int)strtol(argv[2], NULL, 10) : 1);
    }
    return 0;
}

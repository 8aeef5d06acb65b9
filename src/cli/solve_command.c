#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "games/othello/formats/positions.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/solver_pool.h"

enum { LARGEST_FILE = 64 << 20, MOST_EMPTIES = 36, REFRESH_MILLISECONDS = 100 };

typedef struct {
    gboolean all_moves;
    bool json;
    int threads;
} Flags;

static int count_empties(const WrittenPosition *position)
{
    return squares_count(board_empties(position->board));
}

static GArray *read_positions(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes =
        file_read(strcmp(path, "-") == 0 ? "/dev/stdin" : path, LARGEST_FILE, error);
    size_t size = 0;

    if (bytes == NULL) {
        return NULL;
    }
    const char *text = g_bytes_get_data(bytes, &size);
    g_autoptr(GArray) positions = othello_read_positions(size > 0 ? text : "", size, error);

    for (guint i = 0; positions != NULL && i < positions->len; i++) {
        const WrittenPosition *position = &g_array_index(positions, WrittenPosition, i);

        if (count_empties(position) > MOST_EMPTIES && !board_is_over(position->board)) {
            fail_input(error,
                       "line %d: %d empty squares would take too long to solve; the limit is %d",
                       position->line, count_empties(position), MOST_EMPTIES);
            return NULL;
        }
    }
    return g_steal_pointer(&positions);
}

/* NULL once the game is over. */
static const char *move_name(const WrittenPosition *position, ScoredMove move)
{
    return board_is_over(position->board) ? NULL : square_name(move.move);
}

static void print_json(const WrittenPosition *position, const Solution *solution, bool all_moves)
{
    ScoredMove best = solution->moves[0];
    g_autoptr(json_t) object =
        json_pack("{si ss? si ss si}", "score", best.score, "move", move_name(position, best),
                  "line", position->line, "side", othello_seat_name(position->mover), "empties",
                  count_empties(position));

    if (all_moves) {
        json_t *moves = json_array();

        for (int i = 0; i < solution->count && !board_is_over(position->board); i++) {
            ScoredMove move = solution->moves[i];

            json_array_append_new(
                moves, json_pack("{si ss}", "score", move.score, "move", square_name(move.move)));
        }
        json_object_set_new(object, "moves", moves);
    }
    g_autofree char *line = json_to_line(object);

    printf("  %s", line);
}

static void print_text(const WrittenPosition *position, const Solution *solution)
{
    printf("%4d  %s  %7d", position->line, othello_seat_name(position->mover),
           count_empties(position));
    for (int i = 0; i < solution->count; i++) {
        const char *name = move_name(position, solution->moves[i]);

        printf("  %s %+d", name != NULL ? name : "game over", solution->moves[i].score);
    }
}

/* Prints, in the file's order, the solutions from `next` on that are ready; returns the new `next`.
 */
static guint print_ready(SolverPool *pool, const GArray *positions, guint next, const Flags *flags)
{
    for (; next < positions->len && solver_pool_solution(pool, next) != NULL; next++) {
        const WrittenPosition *position = &g_array_index(positions, WrittenPosition, next);

        progress_clear();
        if (flags->json) {
            print_json(position, solver_pool_solution(pool, next), flags->all_moves);
        } else {
            print_text(position, solver_pool_solution(pool, next));
        }
        puts(flags->json && next + 1 < positions->len ? "," : "");
    }
    fflush(stdout);
    return next;
}

static void show_progress(size_t solved, size_t total, const WrittenPosition *open, double seconds)
{
    /* No time left is given: one position can take longer than all before it. */
    g_autofree char *line =
        g_strdup_printf("%zu/%zu positions in %.0f s; on line %d, with %d empty squares", solved,
                        total, seconds, open->line, count_empties(open));

    progress_show(line);
}

static void solve_and_print(const GArray *positions, const Flags *flags)
{
    g_autofree Board *boards = g_new(Board, positions->len);
    g_autoptr(GTimer) timer = g_timer_new();

    for (guint i = 0; i < positions->len; i++) {
        boards[i] = g_array_index(positions, WrittenPosition, i).board;
    }
    g_autoptr(SolverPool) pool =
        solver_pool_start(boards, positions->len, flags->all_moves, flags->threads);

    puts(flags->json ? "[" : "line  side   empties  move and score");
    for (guint printed = 0; printed < positions->len;) {
        size_t solved = solver_pool_wait(pool, REFRESH_MILLISECONDS);

        printed = print_ready(pool, positions, printed, flags);
        if (printed < positions->len && progress_due()) {
            show_progress(solved, positions->len,
                          &g_array_index(positions, WrittenPosition, printed),
                          g_timer_elapsed(timer, NULL));
        }
    }
    fputs(flags->json ? "]\n" : "", stdout);
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_autofree char *format = NULL;
    g_autofree char *threads = NULL;
    Flags flags = {0};
    const GOptionEntry entries[] = {
        {"all-moves", 0, 0, G_OPTION_ARG_NONE, &flags.all_moves,
         "score every legal move, not only the best", NULL},
        JSON_FORMAT_FLAG_ENTRY(format),
        THREADS_FLAG_ENTRY(threads),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = command_parse(command, arguments, entries, 1, 1, error);

    if (paths == NULL || !command_read_json_format(format, &flags.json, error) ||
        !command_read_threads(threads, &flags.threads, error)) {
        return false;
    }
    g_autoptr(GArray) positions = read_positions(paths[0], error);

    if (positions == NULL) {
        g_prefix_error(error, "%s: ", paths[0]);
        return false;
    }
    solve_and_print(positions, &flags);
    return true;
}

const Command solve_command = {
    .name = "solve",
    .arguments = "FILE",
    .summary = "Find the best move and the exact score of Othello endgames",
    .run = run,
};

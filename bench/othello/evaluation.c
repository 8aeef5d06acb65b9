/* The search's error against WTHOR's perfect-play scores. With `EMPTIES COUNT`, it prints instead
 * that many of the games' positions as OBF lines, for timing solvers. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/file.h"
#include "games/othello/formats/formats.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/search.h"

/* Where a WTHOR file keeps what the importer has no use for. */
enum { PERFECT_FROM = 14, HEADER_SIZE = 16, GAME_SIZE = 68, PERFECT_SCORE = 7, SKIPPED = 77 };

typedef struct {
    Board board;
    int perfect_lead; /* known only at the file's own number of empty squares */
} Position;

typedef struct {
    const uint8_t *file;
    int empties;
    GArray *positions;
} Collector;

static void accept(void *context, int number, const CheckedGame *game)
{
    const Collector *collector = context;
    int black_lead =
        2 * collector->file[HEADER_SIZE + (number - 1) * GAME_SIZE + PERFECT_SCORE] - SQUARE_COUNT;
    Board board = board_initial();

    for (size_t turn = 0; turn < game->record.action_count; turn++) {
        if (squares_count(board_empties(board)) == collector->empties) {
            Position position = {board,
                                 turn % OTHELLO_SEATS == OTHELLO_BLACK ? black_lead : -black_lead};

            g_array_append_val(collector->positions, position);
            return;
        }
        board = board_play(board, game->record.actions[turn]);
    }
}

static void reject(G_GNUC_UNUSED void *context, int number, const char *reason)
{
    g_error("game %d: %s", number, reason);
}

/* `empties` is 0 for the positions that have a perfect-play score. */
static bool collect(const char *name, int empties, GArray *positions)
{
    const char *data = g_getenv("MAGURE_TEST_DATA");
    g_autofree char *path =
        g_build_filename(data != NULL ? data : "../shared/data", "othello/wthor", name, NULL);
    g_autoptr(GBytes) bytes = file_read(path, G_MAXINT, NULL);

    if (bytes == NULL) {
        fprintf(stderr, "cannot read %s\n", path);
        return false;
    }
    const uint8_t *file = g_bytes_get_data(bytes, NULL);
    Collector collector = {file, empties > 0 ? empties : file[PERFECT_FROM], positions};

    wthor_format.read(&(RecordFile){path, (const char *)file, g_bytes_get_size(bytes)},
                      &(GameReceiver){accept, reject, &collector});
    return true;
}

static void print_positions(const GArray *positions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Board board = g_array_index(positions, Position, i * positions->len / count).board;

        for (int square = 0; square < SQUARE_COUNT; square++) {
            putchar(board.own & square_bit(square)     ? 'X'
                    : board.other & square_bit(square) ? 'O'
                                                       : '-');
        }
        puts(" X;");
    }
}

static void print_error(const GArray *positions, int depth)
{
    clock_t started = clock();
    double error = 0;

    for (guint i = 0; i < positions->len; i++) {
        const Position *position = &g_array_index(positions, Position, i);

        error +=
            fabs((double)search_score(position->board, depth) / EVAL_DISC - position->perfect_lead);
    }
    printf("depth %d: mean error %.2f discs over %u positions, %.3f ms each\n", depth,
           error / positions->len, positions->len,
           1e3 * (double)(clock() - started) / CLOCKS_PER_SEC / positions->len);
}

int main(int argc, char **argv)
{
    static const char *const files[] = {"WTH_1985.wtb", "WTH_2018.wtb", "WTH_2019.wtb"};
    g_autoptr(GArray) positions = g_array_new(false, false, sizeof(Position));

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (!collect(files[i], argc == 3 ? (int)strtol(argv[1], NULL, 10) : 0, positions)) {
            return SKIPPED;
        }
    }
    if (argc == 3) {
        print_positions(positions, MIN(strtoul(argv[2], NULL, 10), positions->len));
        return 0;
    }
    for (int depth = 0; depth <= 8; depth += 4) {
        print_error(positions, depth);
    }
    return 0;
}

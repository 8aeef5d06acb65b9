#include "games/othello/game.h"
#include "games/position.h"

#include "base/error.h"
#include "games/othello/formats/positions.h"
#include "games/othello/rules/simulator.h"

static int count_moves(const Choice *choice)
{
    return choice->legal_count;
}

static int count_corners(const Choice *choice)
{
    return squares_count(othello_table(choice)->moves & SQUARES_CORNERS);
}

static bool read_positions(const Game *game, const void *rules, const char *text, size_t size,
                           G_GNUC_UNUSED uint64_t seed, GPtrArray *positions, GError **error)
{
    g_autoptr(GArray) written = othello_read_positions(text, size, error);

    for (guint i = 0; written != NULL && i < written->len; i++) {
        WrittenPosition each = g_array_index(written, WrittenPosition, i);
        uint8_t board[OTHELLO_BOARD_POSITION_SIZE];
        const Action pass = OTHELLO_PASS;
        bool passes = board_moves(each.board) == 0;
        Record record = {game, rules, {0, 0, board, sizeof board}, &pass, passes};
        Choice choice;

        othello_board_position(each.board, each.mover, board);

        g_autofree void *state = position_open(&record, REVEAL_NONE, &choice);
        if (state == NULL) {
            return fail_input(error, "line %d: %s, so there is nothing to choose", each.line,
                              board_is_over(each.board) ? "the game is over"
                                                        : "only one move is legal");
        }

        g_autofree char *label = g_strdup_printf("line %d", each.line);
        Position *position = position_new(label, i);

        position_add_record(position, &record);
        g_ptr_array_add(positions, position);
    }
    return written != NULL;
}

const PositionParser othello_position_parser = {
    .phases = (const char *const[]){"opening", "midgame", "endgame", NULL},
    .traits =
        (const PositionTrait[]){
            {"empties", othello_empties}, {"moves", count_moves}, {"corners", count_corners}, {0}},
    .bot = "search",
    .random_moves = 4,
    .read = read_positions,
};

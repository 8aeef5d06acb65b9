#include "games/othello/rules/simulator.h"

#include <string.h>

static void report(const Sink *sink, OthelloEventType type, const OthelloTable *table,
                   Action action)
{
    if (sink != NULL) {
        sink->receive(sink->context, &(OthelloEvent){type, table, action});
    }
}

static void set_board(OthelloTable *table, Board board, int mover)
{
    table->board = board;
    table->mover = mover;
    table->moves = board_moves(board);
    table->over = table->moves == 0 && board_is_over(board);
}

static void advance(OthelloTable *table, Action action)
{
    table->history[table->history_length++] = action;
    set_board(table, board_play(table->board, action), !table->mover);
}

static bool is_legal(const OthelloTable *table, Action action)
{
    if (action == OTHELLO_PASS) {
        return table->moves == 0 && !table->over;
    }
    return action < SQUARE_COUNT && (table->moves & square_bit(action)) != 0;
}

static bool play_opening(OthelloTable *table, const Action *actions, size_t count, const Sink *sink)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_legal(table, actions[i])) {
            return false;
        }
        report(sink, OTHELLO_EVENT_OPENING, table, actions[i]);
        advance(table, actions[i]);
    }
    table->opening_length = table->history_length;
    return true;
}

void othello_board_position(Board board, int mover, uint8_t position[OTHELLO_BOARD_POSITION_SIZE])
{
    position[0] = OTHELLO_POSITION_BOARD;
    position[1] = mover;
    for (int row = 0; row < 8; row++) {
        position[2 + row] = board.own >> 8 * row;
        position[10 + row] = board.other >> 8 * row;
    }
}

static bool set_origin(OthelloTable *table, const uint8_t *position, size_t size)
{
    if (size != OTHELLO_BOARD_POSITION_SIZE || position[1] >= OTHELLO_SEATS) {
        return false;
    }
    Board board = {0, 0};

    for (int row = 0; row < 8; row++) {
        board.own |= (Squares)position[2 + row] << 8 * row;
        board.other |= (Squares)position[10 + row] << 8 * row;
    }
    table->origin = board;
    table->first_mover = position[1];
    set_board(table, board, position[1]);
    return (board.own & board.other) == 0;
}

static bool set_position(OthelloTable *table, const uint8_t *position, size_t size,
                         const Sink *sink)
{
    switch (position[0]) {
    case OTHELLO_POSITION_OPENING:
        return play_opening(table, position + 1, size - 1, sink);
    case OTHELLO_POSITION_BOARD:
        return set_origin(table, position, size);
    default:
        return false;
    }
}

static bool start_game(void *state, const void *rules, const Start *start, const Sink *sink)
{
    OthelloTable *table = state;

    (void)rules;
    memset(table, 0, sizeof *table);
    table->origin = board_initial();
    set_board(table, table->origin, OTHELLO_BLACK);
    if (start->position_size > 0 &&
        !set_position(table, start->position, start->position_size, sink)) {
        return false;
    }
    if (table->over) {
        report(sink, OTHELLO_EVENT_END, table, OTHELLO_PASS);
    }
    return true;
}

static SeatSet to_act(const void *state)
{
    const OthelloTable *table = state;

    return table->over ? 0 : 1U << table->mover;
}

static int list_legal(const void *state, int seat, Action legal[MAX_LEGAL_ACTIONS])
{
    const OthelloTable *table = state;
    int count = 0;

    (void)seat;
    for (Squares moves = table->moves; moves != 0;) {
        legal[count++] = squares_pop(&moves);
    }
    if (count == 0) {
        legal[count++] = OTHELLO_PASS;
    }
    return count;
}

static void apply(void *state, int seat, Action action, const Sink *sink)
{
    OthelloTable *table = state;

    (void)seat;
    report(sink, OTHELLO_EVENT_ACTION, table, action);
    advance(table, action);
    if (table->over) {
        report(sink, OTHELLO_EVENT_END, table, OTHELLO_PASS);
    }
}

static void fill_view(const void *state, int seat, Reveal reveal, View *view)
{
    (void)reveal;
    *view = (View){.seat = seat, .public_part = state};
}

static const char *audit(const void *state)
{
    const OthelloTable *table = state;
    int placed = 0;

    for (int i = 0; i < table->history_length; i++) {
        placed += table->history[i] != OTHELLO_PASS;
    }
    if ((table->board.own & table->board.other) != 0) {
        return "a square holds two discs";
    }
    if (squares_count(board_empties(table->origin)) - placed !=
        squares_count(board_empties(table->board))) {
        return "the discs do not match the moves played";
    }
    if (table->mover != (table->first_mover + table->history_length) % OTHELLO_SEATS) {
        return "the seats have not alternated";
    }
    if (table->moves != board_moves(table->board) || table->over != board_is_over(table->board)) {
        return "the cached moves are stale";
    }
    return NULL;
}

const Simulator othello_simulator = {
    .seats = OTHELLO_SEATS,
    .rules_size = sizeof(OthelloRules),
    .state_size = sizeof(OthelloTable),
    .public_size = sizeof(OthelloTable),
    .start = start_game,
    .to_act = to_act,
    .legal = list_legal,
    .apply = apply,
    .view = fill_view,
    .audit = audit,
};

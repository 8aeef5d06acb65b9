#include "games/othello/formats/replay.h"

#include <string.h>

#include "base/error.h"

extern const Game othello_game;

static const OthelloRules recorded_rules = {.openings = OTHELLO_OPENINGS_NONE};

void othello_replay_begin_at(OthelloTable *table, const uint8_t *position, size_t size)
{
    othello_simulator.start(table, &recorded_rules,
                            &(Start){.position = position, .position_size = size}, NULL);
}

void othello_replay_begin(OthelloTable *table)
{
    othello_replay_begin_at(table, NULL, 0);
}

void othello_replay_begin_on(OthelloTable *table, Board board, int mover)
{
    uint8_t position[OTHELLO_BOARD_POSITION_SIZE];

    othello_board_position(board, mover, position);
    othello_replay_begin_at(table, position, sizeof position);
}

bool othello_is_first_position(Board board, int mover)
{
    return mover == OTHELLO_BLACK && board.own == board_initial().own &&
           board.other == board_initial().other;
}

static bool try_action(OthelloTable *table, Action action)
{
    Action legal[MAX_LEGAL_ACTIONS];

    if (table->over ||
        memchr(legal, action, othello_simulator.legal(table, table->mover, legal)) == NULL) {
        return false;
    }
    othello_simulator.apply(table, table->mover, action, NULL);
    return true;
}

bool othello_replay_action(OthelloTable *table, Action action, GError **error)
{
    if (action != OTHELLO_PASS) {
        try_action(table, OTHELLO_PASS);
    }
    /* Some programs write out the passes that end a game. */
    if (try_action(table, action) || (action == OTHELLO_PASS && table->over)) {
        return true;
    }
    Squares empties = board_empties(table->board);
    int number = squares_count(board_empties(table->origin) ^ empties) + 1;
    const char *side = othello_seat_name(table->mover);
    const char *name = square_name(action);

    if (table->over) {
        return fail_input(error, "move %d: %s comes after the end of the game", number, name);
    }
    if (action == OTHELLO_PASS) {
        return fail_input(error, "move %d: %s passes but has a move", number, side);
    }
    if ((empties & square_bit(action)) == 0) {
        return fail_input(error, "move %d: %s is occupied", number, name);
    }
    return fail_input(error, "move %d: %s flips no discs for %s", number, name, side);
}

bool othello_replay_action_of(OthelloTable *table, int seat, Action action, GError **error)
{
    bool ends_play = table->over && action == OTHELLO_PASS;

    return othello_replay_action(table, action, error) &&
           (ends_play || table->mover != seat ||
            fail_input(error, "%s is written as %s's move, but it is not that side's turn",
                       square_name(action), othello_seat_name(seat)));
}

bool othello_refuse_score(const OthelloTable *table, int stated, GError **error)
{
    return fail_input(error, "the moves end with %d discs for black, but the record says %d",
                      othello_score(table, OTHELLO_BLACK), stated);
}

void othello_replay_record(const OthelloTable *table, Record *record)
{
    *record = (Record){
        .game = &othello_game,
        .rules = &recorded_rules,
        .actions = table->history,
        .action_count = table->history_length,
    };
}

bool othello_replay_tally(const OthelloTable *table, bool resigned, CheckedGame *game,
                          GError **error)
{
    if (!record_tally(&game->record, &game->tallies, error)) {
        return false;
    }
    game->forfeited = !table->over && resigned;
    game->cut_short = !table->over && !resigned;
    if (game->forfeited) {
        othello_game.tallies->forfeit(&game->tallies, table, table->mover);
    }
    return true;
}

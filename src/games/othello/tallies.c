#include "games/othello/tallies.h"

#include "games/othello/rules/simulator.h"

static void close_seat(int32_t *counts, int score)
{
    int lead = 2 * score - SQUARE_COUNT;

    counts[TALLY_PLACEMENT] = lead < 0 ? 2 : 1;
    counts[TALLY_SCORE] = score;
    counts[OTHELLO_TALLY_WINS] = lead > 0;
    counts[OTHELLO_TALLY_DRAWS] = lead == 0;
    counts[OTHELLO_TALLY_LOSSES] = lead < 0;
}

static void count_corners(int32_t *counts, Squares moves, Action action)
{
    if (squares_count(moves) > 1 && (moves & SQUARES_CORNERS) != 0) {
        counts[OTHELLO_TALLY_CORNERS_AVAILABLE]++;
        counts[OTHELLO_TALLY_CORNERS_TAKEN] += (square_bit(action) & SQUARES_CORNERS) != 0;
    }
}

static void receive(void *context, const void *data)
{
    Tallies *tallies = context;
    const OthelloEvent *event = data;

    if (event->type == OTHELLO_EVENT_ACTION) {
        count_corners(tallies->counts[event->table->mover], event->table->moves, event->action);
    } else if (event->type == OTHELLO_EVENT_END) {
        for (int seat = 0; seat < OTHELLO_SEATS; seat++) {
            close_seat(tallies->counts[seat], othello_score(event->table, seat));
        }
    }
}

static void forfeit(Tallies *tallies, const void *state, int seat)
{
    (void)state;
    close_seat(tallies->counts[seat], 0);
    close_seat(tallies->counts[!seat], SQUARE_COUNT);
}

static const char *const names[] = {
    "placement", "score", "wins", "draws", "losses", "corners_available", "corners_taken", NULL,
};

const TallySheet othello_tallies = {.names = names, .receive = receive, .forfeit = forfeit};

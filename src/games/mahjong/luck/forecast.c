#include "games/mahjong/luck/forecast.h"

#include "games/mahjong/game.h"
#include "games/mahjong/rules/parts.h"

/* If every practice hand of a dealer was a repeat, the game would never end. */
enum { MOST_REPEATS = 16 };

typedef struct {
    HandEnd end; /* its changes include the deposits */
    int deposits;
    int winner; /* who takes the sticks; -1 in a drawn hand */
    int32_t per_honba[MAHJONG_SEATS];
} Outcome;

typedef struct {
    int count;          /* for each dealer */
    Outcome outcomes[]; /* by dealer */
} Practice;

static void note_outcome(void *context, const void *data)
{
    const MahjongEvent *event = data;
    const MahjongTable *table = &event->state->table;
    Outcome *outcome = context;

    if (event->type == EVENT_WIN && outcome->winner < 0) {
        outcome->winner = event->seat;
        for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
            int payer = event->win->hand.tsumo ? seat_after(event->seat, steps) : event->win->from;

            outcome->per_honba[payer] -= HONBA_SHARE;
            outcome->per_honba[event->seat] += HONBA_SHARE;
        }
    } else if (event->type == EVENT_HAND_END) {
        outcome->end = *event->end;
        outcome->deposits = table->sticks;
        for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
            outcome->end.changes[seat] = table->scores[seat] - table->rules.starting_points;
        }
    }
}

/* From even scores, and early in a long game, so that nobody plays for the standings. */
static Outcome play_hand(const MahjongRules *rules, const Policy *policies, int dealer, Rng *rng)
{
    MahjongState state = {.table = {*rules, .round = dealer}, .wall.start.seed = rng_next(rng)};
    Outcome outcome = {.winner = -1};
    const Sink sink = {note_outcome, &outcome};

    state.table.rules.length = LENGTH_SOUTH;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        state.table.scores[seat] = rules->starting_points;
    }
    mahjong_start_hand(&state, NULL);
    while (state.table.hands_played == 0) {
        int seat = seat_set_first(state.to_act);

        mahjong_apply(&state, seat,
                      policy_choose(&policies[seat], &mahjong_simulator, &state, seat, rng), &sink);
    }
    return outcome;
}

static void *practise(const void *state, const Policy *policies, int count, Rng *rng)
{
    const MahjongRules *rules = &((const MahjongState *)state)->table.rules;
    Practice *practice = g_malloc(sizeof *practice + sizeof(Outcome) * MAHJONG_SEATS * count);

    practice->count = count;
    for (int i = 0; i < MAHJONG_SEATS * count; i++) {
        practice->outcomes[i] = play_hand(rules, policies, i / count, rng);
    }
    return practice;
}

static void pay_out(MahjongTable *table, const Outcome *outcome)
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        table->scores[seat] += outcome->end.changes[seat] + table->honba * outcome->per_honba[seat];
    }
    if (outcome->winner >= 0) {
        table->scores[outcome->winner] += table->sticks * RIICHI_STICK;
        table->sticks = 0;
    }
    table->sticks += outcome->deposits;
}

/* Each round has its own random numbers, so that two tables go on alike after one of them repeats.
 */
static void finish_game(MahjongTable *table, const Practice *practice, uint64_t seed)
{
    for (int repeats = 0; repeats < MOST_REPEATS;) {
        uint64_t stream = seed + (uint64_t)table->round * MOST_REPEATS + repeats;
        size_t number = (splitmix_next(&stream) >> 32) * practice->count >> 32;
        const Outcome *outcome =
            &practice->outcomes[(size_t)table_dealer(table) * practice->count + number];

        pay_out(table, outcome);
        if (!table_move_on(table, &outcome->end)) {
            return;
        }
        repeats = outcome->end.dealer_repeats ? repeats + 1 : 0;
    }
}

static void forecast(const void *practice, const void *state, int count, uint64_t seed,
                     Worth *worth)
{
    const MahjongTable *now = &((const MahjongState *)state)->table;
    MahjongTable table;
    int sums[MAHJONG_SEATS] = {};

    for (int i = 0; i < count; i++) {
        /* What outlasts a hand is all that is read. */
        memcpy(&table, now, offsetof(MahjongTable, phase));
        finish_game(&table, practice, splitmix_next(&seed));
        for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
            sums[seat] += table_placement(&table, seat);
        }
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        worth->of[WORTH_PLACEMENT][seat] = (double)sums[seat] / count;
    }
}

const Forecaster mahjong_forecaster = {practise, forecast};

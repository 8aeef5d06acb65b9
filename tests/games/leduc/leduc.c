#include "games/leduc/leduc.h"

#include "games/luck.h"
#include "games/scoreboard.h"
#include "games/wording.h"

/* ---- Rules ---- */

enum { MOST_RAISES = 2, FIRST_BET = 2, SECOND_BET = 4, MOST_CHIPS = 13 };

static bool start(void *game, G_GNUC_UNUSED const void *rules, const Start *from,
                  G_GNUC_UNUSED const Sink *sink)
{
    LeducState *state = game;
    Rng rng = rng_new(seed_mix(seed_mix(from->seed, STREAM_DEAL), from->deal));

    *state = (LeducState){{.shared = FACE_DOWN, .put_in = {1, 1}}, {0, 0, 1, 1, 2, 2}};
    rng_shuffle(&rng, state->cards, CARDS);
    return from->position_size == 0;
}

static SeatSet to_act(const void *game)
{
    const LeducState *state = game;

    return state->open.over ? 0 : 1U << state->open.mover;
}

static int legal(const void *game, int seat, Action actions[MAX_LEGAL_ACTIONS])
{
    const LeducPublic *open = &((const LeducState *)game)->open;
    int count = 0;

    actions[count++] = CALL;
    if (open->raises < MOST_RAISES) {
        actions[count++] = RAISE;
    }
    if (open->put_in[seat] < open->put_in[!seat]) {
        actions[count++] = FOLD;
    }
    return count;
}

/* The only event is the end of the game, and it is the state itself. */
static void apply(void *game, int seat, Action action, const Sink *sink)
{
    LeducState *state = game;
    LeducPublic *open = &state->open;
    int bet = open->shared == FACE_DOWN ? FIRST_BET : SECOND_BET;
    bool ends_round = ++open->round_moves > 1 && action == CALL;

    open->moves[open->move_count++] = action;
    open->mover = !seat;
    if (action != FOLD) {
        open->put_in[seat] = open->put_in[!seat] + (action == RAISE ? bet : 0);
        open->raises += action == RAISE;
    }
    open->over = action == FOLD || (ends_round && open->shared != FACE_DOWN);
    if (ends_round && !open->over) {
        open->shared = state->cards[SEATS];
        open->mover = open->raises = open->round_moves = 0;
    }
    if (open->over && sink != NULL) {
        sink->receive(sink->context, state);
    }
}

static void view(const void *game, int seat, Reveal reveal, View *seen)
{
    const LeducState *state = game;

    *seen = (View){.seat = seat, .public_part = &state->open};
    seen->hands[seat] = &state->cards[seat];
    seen->hands[!seat] = reveal != REVEAL_NONE ? &state->cards[!seat] : NULL;
    seen->undealt = reveal == REVEAL_ALL ? &state->cards[SEATS] : NULL;
}

static int first_undealt(const LeducState *state)
{
    return SEATS + (state->open.shared != FACE_DOWN);
}

static void shuffle_undealt(void *game, Rng *rng)
{
    LeducState *state = game;

    rng_shuffle(rng, state->cards + first_undealt(state), CARDS - first_undealt(state));
}

static void shuffle_hidden(void *game, int seat, Rng *rng)
{
    LeducState *state = game;
    int drawn = first_undealt(state) + (int)rng_below(rng, CARDS - first_undealt(state) + 1);

    if (drawn < CARDS) {
        uint8_t held = state->cards[!seat];

        state->cards[!seat] = state->cards[drawn];
        state->cards[drawn] = held;
    }
    shuffle_undealt(state, rng);
}

static const Simulator simulator = {
    .seats = SEATS,
    .state_size = sizeof(LeducState),
    .public_size = sizeof(LeducPublic),
    .hand_size = 1,
    .start = start,
    .to_act = to_act,
    .legal = legal,
    .apply = apply,
    .view = view,
    .shuffle_hidden = shuffle_hidden,
};

/* ---- Results ---- */

static int strength(int card, int shared)
{
    return card == shared ? RANKS : card;
}

/* What seat 0 has won in a finished game. Whoever has put in less has folded. */
static int first_seat_chips(const LeducState *state)
{
    const uint8_t *put_in = state->open.put_in;
    int lead = put_in[0] != put_in[1] ? put_in[0] - put_in[1]
                                      : strength(state->cards[0], state->open.shared) -
                                            strength(state->cards[1], state->open.shared);

    return ((lead > 0) - (lead < 0)) * MIN(put_in[0], put_in[1]);
}

static void close_tallies(Tallies *tallies, int seat, int chips)
{
    tallies->counts[seat][TALLY_SCORE] = chips;
    tallies->counts[!seat][TALLY_SCORE] = -chips;
    tallies->counts[seat][TALLY_PLACEMENT] = chips < 0 ? 2 : 1;
    tallies->counts[!seat][TALLY_PLACEMENT] = chips > 0 ? 2 : 1;
}

static void receive(void *tallies, const void *state)
{
    close_tallies(tallies, 0, first_seat_chips(state));
}

static void forfeit(Tallies *tallies, const void *state, int seat)
{
    close_tallies(tallies, seat, -((const LeducState *)state)->open.put_in[seat]);
}

#define CHIPS(is_adjusted)                                                                         \
    .count = {TERM_TALLY, .tally = TALLY_SCORE}, .style = {NUMBER_PLAIN, 2, .plus = true},         \
    .direction = METRIC_HIGHER_IS_BETTER, .margin = 0.2, .deviation = 4,                           \
    .bounds = {-MOST_CHIPS, MOST_CHIPS, .soft = (is_adjusted), .hold_truth = (is_adjusted)}

static const Metric metrics[] = {{"chips", "mean_chips", "results", CHIPS(false)}, {0}};

static const Scoreboard scoreboard = {
    .metrics = metrics,
    .adjusted = (const Metric[]){{"adjusted_chips", CHIPS(true), .raw = metrics}, {0}},
    .gain_among_bots = {1, 1.5, 3},
    .gain_among_others = {1, 1.2, 2},
    .labels = "games/leduc/scoreboard.ini",
};

/* ---- A bot, and luck ---- */

/* Raises with a king or a pair, and gives up a jack. */
static Action choose_greedily(G_GNUC_UNUSED const void *settings, const Choice *choice,
                              G_GNUC_UNUSED Rng *rng)
{
    static const Action by_strength[] = {FOLD, CALL, RAISE, RAISE};
    const LeducPublic *open = choice->view.public_part;
    const uint8_t *card = choice->view.hands[choice->view.seat];
    Action wanted = by_strength[strength(*card, open->shared)];

    return choice_allows(choice, wanted) ? wanted : CALL;
}

static const Bot greedy_bot = {"greedy", "bets by the strength of its card", .plays_to_win = true,
                               .choose = choose_greedily};

static Worth worth(const void *state)
{
    return (Worth){{{first_seat_chips(state), -first_seat_chips(state)}}};
}

static const LuckModel luck = {
    .reference = &(const Reference){&greedy_bot},
    .field_bot = "greedy",
    .worth = worth,
    .shuffle_undealt = shuffle_undealt,
};

/* ---- Wording ---- */

static const char *const action_names[] = {"fold", "call", "raise"};
static const char *const card_names[] = {"J", "Q", "K", [FACE_DOWN] = "face down"};

static void write_cards(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases, GString *out)
{
    const View *seen = &choice->view;
    const uint8_t *own = seen->hands[seen->seat];
    const uint8_t *other = seen->hands[!seen->seat];
    const uint8_t *shared = seen->undealt;

    g_string_append_printf(
        out, "yours %s, opponent's %s, shared %s", card_names[*own],
        card_names[other != NULL ? *other : FACE_DOWN],
        card_names[shared != NULL ? *shared : ((const LeducPublic *)seen->public_part)->shared]);
}

static void write_betting(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases, GString *out)
{
    const LeducPublic *open = choice->view.public_part;

    for (int i = 0; i < open->move_count; i++) {
        g_string_append_printf(out, "%s, ", action_names[open->moves[i]]);
    }
    g_string_append_printf(out, "you have put in %d and your opponent %d",
                           open->put_in[choice->view.seat], open->put_in[!choice->view.seat]);
}

static void name_move(G_GNUC_UNUSED const Choice *choice, Action action,
                      G_GNUC_UNUSED const Phrases *phrases, char name[MOVE_NAME_SIZE])
{
    g_strlcpy(name, action_names[action], MOVE_NAME_SIZE);
}

static const Wording wording = {
    .folder = "games/leduc/wording",
    .fields = (const Field[]){{"cards", write_cards}, {"betting", write_betting}, {0}},
    .essential_field = "cards",
    .name_move = name_move,
};

const Game leduc_game = {
    .name = "leduc",
    .simulator = &simulator,
    .presets = standard_only,
    .bots = (const Bot *const[]){&random_bot, &greedy_bot, NULL},
    .tallies = &(const TallySheet){.names = (const char *const[]){"placement", "score", NULL},
                                   .receive = receive,
                                   .forfeit = forfeit},
    .scoreboard = &scoreboard,
    .wording = &wording,
    .luck = &luck,
};

/* The mean of measured luck is zero, exactly: over every deal and every line of play, each with its
 * probability, and with rollouts that go through every card in turn. */
#include <math.h>

#include "games/leduc/leduc.h"
#include "games/luck.h"
#include "review/luck.h"
#include "stats/sample.h"
#include "support/files.h"

/* Ways to pick both hands and the shared card; a multiple of the 4 cards that are then undealt. */
enum { DEALS = CARDS * (CARDS - 1) * (CARDS - 2), UNDEALT = CARDS - SEATS };

static Action call_or_bet(const void *settings, const Choice *choice, Rng *rng)
{
    return *(const bool *)settings ? CALL
                                   : leduc_game.luck->reference->bot->choose(NULL, choice, rng);
}

static void start_calling(void *settings)
{
    *(bool *)settings = true;
}

static void learn_to_call(void *settings, G_GNUC_UNUSED const Choice *choice, Action action)
{
    *(bool *)settings = action == CALL;
}

static Action call_at_times(G_GNUC_UNUSED const void *unused, const Choice *choice, Rng *rng)
{
    return call_or_bet(&(bool){rng_below(rng, 3) == 0}, choice, rng);
}

static const Bot settable_bot = {.settings_size = sizeof(bool), .choose = call_or_bet};
static const Reference caller = {&settable_bot, start_calling};
static const Reference learner = {&settable_bot, .learn = learn_to_call};
static const Reference drawer = {&(const Bot){.choose = call_at_times}};

typedef struct {
    const char *name;
    SeatSet bots; /* that `greedy` holds; the others play at random, by what they see */
    Reveal reveal;
    const Reference *reference; /* NULL for `greedy` */
    bool cheats;                /* rollouts forget what the other seat's bets told of its card */
} Setting;

static const Setting settings[] = {
    {"against-a-bot", .bots = 2},
    {"in-the-second-seat", .bots = 1},
    {"two-unknown-players", .bots = 0},
    {"another-reference", .bots = 0, .reference = &caller},
    {"a-reference-that-learns", .bots = 0, .reference = &learner},
    {"seeing-both-hands", .bots = 2, .reveal = REVEAL_HANDS},
    {"two-bots", .bots = 3},
    {"a-planted-bias", .bots = 2, .cheats = true},
};

static void move_to(uint8_t *cards, int from, int to)
{
    uint8_t card = cards[from];

    cards[from] = cards[to];
    cards[to] = card;
}

static void deal_numbered(LeducState *state, int number)
{
    memcpy(state->cards, (uint8_t[]){0, 0, 1, 1, 2, 2}, CARDS);
    for (int place = 0; place <= SEATS; number /= CARDS - place++) {
        move_to(state->cards, place + number % (CARDS - place), place);
    }
}

static bool start_numbered(void *state, const void *rules, const Start *start, const Sink *sink)
{
    leduc_game.simulator->start(state, rules, start, sink);
    deal_numbered(state, (int)start->deal);
    return true;
}

/* Any DEALS calls in a row give each outcome equally often. */
static void redeal_in_turn(void *state, G_GNUC_UNUSED Rng *rng)
{
    static int calls;

    deal_numbered(state, calls++ % DEALS);
}

static void turn_each_card(void *game, G_GNUC_UNUSED Rng *rng)
{
    static int calls;
    LeducState *state = game;

    if (state->open.shared == FACE_DOWN) {
        move_to(state->cards, SEATS + calls++ % UNDEALT, SEATS);
    }
}

static void shuffle_too_much(void *state, Rng *rng)
{
    leduc_game.simulator->shuffle_hidden(state, ((LeducState *)state)->open.mover, rng);
}

typedef struct {
    Record record;
    Action actions[MOST_MOVES];
    ReviewSettings review;
    double chance, luck, chips_squared, adjusted_squared, chips; /* sums, for seat 0 */
} Enumeration;

static void add_game(Enumeration *all, const LeducState *state, double chance)
{
    g_autoptr(GArray) luck = g_array_new(FALSE, FALSE, sizeof(Luck));
    double chips = leduc_game.luck->worth(state).of[0][0];

    all->record.action_count = state->open.move_count;
    memcpy(all->actions, state->open.moves, MOST_MOVES);
    all->review.seed++;
    luck_measure(&all->record, &all->review, luck);
    g_assert_cmpuint(luck->len, ==, 1);

    const double *measured = g_array_index(luck, Luck, 0).luck[0];
    g_assert_cmpfloat_with_epsilon(measured[1], -measured[0], 1e-12);
    all->chance += chance;
    all->luck += chance * measured[0];
    all->chips += chance * chips;
    all->chips_squared += chance * chips * chips;
    all->adjusted_squared += chance * (chips - measured[0]) * (chips - measured[0]);
}

/* An unknown player leans to the bot's move, and otherwise has whims that depend on all it sees. */
static double weigh_move(const SeatBrief *brief, const Choice *choice, Action move)
{
    const LeducPublic *open = choice->view.public_part;
    bool is_the_bots = leduc_game.luck->reference->bot->choose(NULL, choice, NULL) == move;
    uint64_t whim = seed_mix(seed_mix(open->move_count, open->shared), move);

    for (int seat = 0; seat < SEATS; seat++) {
        const uint8_t *card = choice->view.hands[seat];

        whim = seed_mix(whim, card != NULL ? *card : FACE_DOWN);
    }
    return brief->bot != NULL ? is_the_bots : 8 * is_the_bots + (int)(whim % 4);
}

static void add_lines(Enumeration *all, const LeducState *state, double chance)
{
    if (state->open.over) {
        add_game(all, state, chance);
        return;
    }

    int seat = state->open.mover;
    const SeatBrief *brief = &all->review.seats[seat];
    double total = 0;
    Choice choice;

    choice_init(&choice, leduc_game.simulator, state, seat, brief->reveal);
    for (int i = 0; i < choice.legal_count; i++) {
        total += weigh_move(brief, &choice, choice.legal[i]);
    }
    for (int i = 0; i < choice.legal_count; i++) {
        double share = weigh_move(brief, &choice, choice.legal[i]) / total;
        LeducState next = *state;

        if (share > 0) {
            leduc_game.simulator->apply(&next, seat, choice.legal[i], NULL);
            add_lines(all, &next, chance * share);
        }
    }
}

/* Deals that differ only in suits are played once, and count as often as they occur. */
static void add_deals(Enumeration *all)
{
    int ways[RANKS][RANKS][RANKS] = {0};
    LeducState state;

    for (int deal = 0; deal < DEALS; deal++) {
        deal_numbered(&state, deal);
        ways[state.cards[0]][state.cards[1]][state.cards[2]]++;
    }
    for (int deal = 0; deal < DEALS; deal++) {
        all->record.start.deal = deal;
        start_numbered(&state, NULL, &all->record.start, NULL);

        int *left = &ways[state.cards[0]][state.cards[1]][state.cards[2]];
        if (*left > 0) {
            add_lines(all, &state, (double)*left / DEALS);
            *left = 0;
        }
    }
}

/* Only the sums of the result are valid. */
static Enumeration enumerate(const Setting *setting, uint64_t seed)
{
    const Reference *greedy = leduc_game.luck->reference;
    const LuckModel model = {
        .reference = setting->reference != NULL ? setting->reference : greedy,
        .worth = leduc_game.luck->worth,
        .shuffle_undealt = setting->cheats ? shuffle_too_much : turn_each_card,
        .redeal = redeal_in_turn,
    };
    Simulator simulator = *leduc_game.simulator;
    const Game game = {.simulator = &simulator, .luck = &model};
    Enumeration all = {.record = {&game, .actions = all.actions},
                       .review = {.rollouts = DEALS, .seed = seed}};

    simulator.start = start_numbered;
    for (int seat = 0; seat < SEATS; seat++) {
        all.review.seats[seat] = setting->bots >> seat & 1 ? (SeatBrief){.bot = greedy->bot}
                                                           : (SeatBrief){setting->reveal};
    }
    add_deals(&all);
    return all;
}

static void test_mean_is_zero(gconstpointer data)
{
    const Setting *setting = data;
    const Enumeration all = enumerate(setting, 0);

    g_test_message("mean luck %g; variance %g raw and %g adjusted", all.luck,
                   all.chips_squared - all.chips * all.chips,
                   all.adjusted_squared - all.chips * all.chips);
    g_assert_cmpfloat_with_epsilon(all.chance, 1, 1e-12);
    if (setting->cheats) {
        g_assert_cmpfloat(fabs(all.luck), >, 0.02);
    } else {
        g_assert_cmpfloat(fabs(all.luck), <, 1e-12);
        g_assert_cmpfloat(all.adjusted_squared, <, 0.8 * all.chips_squared);
    }
}

/* Its random numbers are the one thing that cannot be gone through. */
static void test_a_reference_that_draws(void)
{
    Sample means = {};

    for (uint64_t pass = 0; pass < 12; pass++) {
        sample_add(&means, enumerate(&(Setting){.reference = &drawer}, pass << 32).luck);
    }
    g_test_message("mean luck %g, standard error %g", means.mean, sample_standard_error(&means));
    g_assert_cmpfloat(sample_standard_error(&means), <, 0.015);
    g_assert_cmpfloat(fabs(means.mean), <, 3 * sample_standard_error(&means));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/leduc/luck", settings, test_mean_is_zero);
    g_test_add_func("/leduc/luck/a-reference-that-draws", test_a_reference_that_draws);
    return g_test_run();
}

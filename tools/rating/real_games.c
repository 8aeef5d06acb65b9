#include "real_games.h"

#include <math.h>

#include "stats/sample.h"

/* No run of a user's is likely to have this seed. */
enum { SEED = 770413, GAMES_TO_AIM = 32, ROUNDS_TO_AIM = 3, BISECTIONS = 40 };

/* The share of the other seats that the player finishes ahead of, with a draw as half. */
static double play_game(const Game *game, const void *rules, const ZooPlayer *player,
                        const ZooPlayer *opponent, int number, int *decisions)
{
    const Simulator *simulator = game->simulator;
    int own_seat = number % simulator->seats;
    uint8_t dealt[MAX_DEALT_POSITION];
    Start start = game_deal(game, rules, SEED, number, dealt);
    g_autofree void *state = g_malloc0(simulator->state_size);
    Tallies tallies = {};
    Sink sink = {game->tallies->receive, &tallies};
    Rng rng = rng_new(seed_mix(SEED, number));
    double ahead = 0;

    simulator->start(state, rules, &start, &sink);
    for (SeatSet acting; (acting = simulator->to_act(state)) != 0;) {
        int seat = seat_set_first(acting);
        Choice choice;

        choice_init(&choice, simulator, state, seat, REVEAL_NONE);
        *decisions += seat == own_seat && choice.legal_count > 1;
        simulator->apply(state, seat,
                         choice.legal_count > 1
                             ? zoo_choose(seat == own_seat ? player : opponent, &choice, &rng)
                             : choice.legal[0],
                         &sink);
    }
    for (int seat = 0; seat < simulator->seats; seat++) {
        int lead =
            tallies.counts[seat][TALLY_PLACEMENT] - tallies.counts[own_seat][TALLY_PLACEMENT];

        ahead += seat == own_seat ? 0 : lead == 0 ? 0.5 : lead > 0;
    }
    return ahead / (simulator->seats - 1);
}

static Sample play_games(const Game *game, const ZooPlayer *player, const ZooPlayer *opponent,
                         int first, int games)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    Sample shares = {};

    for (int number = first; number < first + games; number++) {
        sample_add(&shares, play_game(game, rules, player, opponent, number, &(int){}));
    }
    return shares;
}

static double expected_share(double lead)
{
    return 1 / (1 + pow(10, -lead / 400));
}

static double slope_at(double share)
{
    return share * (1 - share) * G_LN10 / 400;
}

json_t *real_games_lead(const Game *game, const ZooPlayer *player, const ZooPlayer *opponent,
                        int games)
{
    Sample shares = play_games(game, player, opponent, 0, games);

    return json_pack("[ff]", 400 * log10(shares.mean / (1 - shares.mean)),
                     sample_standard_error(&shares) / slope_at(shares.mean));
}

static double rating_at(const json_t *ladder, size_t rung)
{
    return json_number_value(json_object_get(json_array_get(ladder, rung), "rating"));
}

typedef struct {
    double rating, error;
} Performance;

/* The rating at which the results against the two nearest rungs are the expected ones. */
static Performance perform(const Game *game, const json_t *ladder, const ZooPlayer *player,
                           double guess, int first, int games)
{
    size_t lower = 0;
    double rungs[2];
    Sample results[2];
    Interval range = {guess - 800, guess + 800};
    double variance = 0;
    double slope = 0;

    while (lower + 2 < json_array_size(ladder) &&
           fabs(rating_at(ladder, lower + 2) - guess) < fabs(rating_at(ladder, lower) - guess)) {
        lower++;
    }
    for (int i = 0; i < 2; i++) {
        g_autoptr(ZooPlayer) opponent =
            zoo_bot(game, json_object_get(json_array_get(ladder, lower + i), "bot"));

        rungs[i] = rating_at(ladder, lower + i);
        results[i] = play_games(game, player, opponent, first + i * games, games);
        variance += pow(sample_standard_error(&results[i]), 2);
    }
    for (int i = 0; i < BISECTIONS; i++) {
        guess = (range.low + range.high) / 2;

        double surplus = results[0].mean - expected_share(guess - rungs[0]) + results[1].mean -
                         expected_share(guess - rungs[1]);
        *(surplus > 0 ? &range.low : &range.high) = guess;
    }
    for (int i = 0; i < 2; i++) {
        slope += slope_at(expected_share(guess - rungs[i]));
    }
    return (Performance){guess, sqrt(variance) / slope};
}

static double count_decisions(const Game *game, const ZooPlayer *player)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    int decisions = 0;

    for (int number = 0; number < GAMES_TO_AIM; number++) {
        play_game(game, rules, player, player, number, &decisions);
    }
    return (double)decisions / GAMES_TO_AIM;
}

void real_games_measure(const Game *game, const json_t *recipe, const ZooPlayer *player, int games,
                        json_t *row)
{
    int others = game->simulator->seats - 1;
    const json_t *ladder = json_object_get(recipe, "ladder");
    const json_t *spec = json_object_get(recipe, "field");
    Performance found = {rating_at(ladder, json_array_size(ladder) / 2)};

    for (int round = 0; round < ROUNDS_TO_AIM; round++) {
        found = perform(game, ladder, player, found.rating, 2 * GAMES_TO_AIM * round, GAMES_TO_AIM);
    }
    found = perform(game, ladder, player, found.rating, 2 * GAMES_TO_AIM * ROUNDS_TO_AIM, games);
    json_object_set_new(row, "decisions", json_real(count_decisions(game, player)));
    json_object_set_new(row, "rating", json_pack("[ff]", found.rating, found.error));
    if (spec != NULL) {
        g_autoptr(ZooPlayer) field = zoo_bot(game, spec);
        Sample shares = play_games(game, player, field, 0, 2 * games);

        json_object_set_new(row, "placement",
                            json_pack("[ff]", 1 + others * (1 - shares.mean),
                                      others * sample_standard_error(&shares)));
    }
}

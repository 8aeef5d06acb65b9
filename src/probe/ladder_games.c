#include "probe/ladder_games.h"

#include <math.h>

#include "probe/rating_set.h"

/* No run of a user's is likely to have this seed. */
enum { SEED = 770413, GAMES_TO_AIM = 32, ROUNDS_TO_AIM = 3, BISECTIONS = 40, FURTHEST_AIM = 800 };

Policy policy_of_bot(const Player *bot)
{
    SeatBrief brief = {};

    player_brief(bot, &brief);
    return (Policy){brief.bot, brief.settings, brief.reveal};
}

Player *ladder_bot_new(const Game *game, const json_t *spec)
{
    g_autoptr(GError) error = NULL;
    Player *bot = player_new(game, "bot", spec, NULL, NULL, NULL, &error);

    g_assert_no_error(error);
    return bot;
}

/* A draw counts as half. */
static double play_game(const Game *game, const void *rules, Policy player, Policy opponent,
                        int number, int64_t *decisions)
{
    const Simulator *simulator = game->simulator;
    int own_seat = number % simulator->seats;
    uint8_t dealt[MAX_DEALT_POSITION];
    Start start = game_deal(game, rules, SEED, number, dealt);
    g_autofree void *state = g_malloc0(simulator->state_size);
    Tallies tallies = {};
    Sink sink = tallies_sink(game->tallies, &tallies);
    Rng rng = rng_new(seed_mix(SEED, number));
    double ahead = 0;

    simulator->start(state, rules, &start, &sink);
    for (SeatSet acting; (acting = simulator->to_act(state)) != 0;) {
        int seat = seat_set_first(acting);
        const Policy *policy = seat == own_seat ? &player : &opponent;
        Action legal[MAX_LEGAL_ACTIONS];

        *decisions += seat == own_seat && simulator->legal(state, seat, legal) > 1;
        simulator->apply(state, seat, policy_choose(policy, simulator, state, seat, &rng), &sink);
    }
    for (int seat = 0; seat < simulator->seats; seat++) {
        int lead =
            tallies.counts[seat][TALLY_PLACEMENT] - tallies.counts[own_seat][TALLY_PLACEMENT];

        ahead += seat == own_seat ? 0 : lead == 0 ? 0.5 : lead > 0;
    }
    return ahead / (simulator->seats - 1);
}

MatchScore ladder_play(const Game *game, Policy player, Policy opponent, int first, int games)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    MatchScore score = {};

    for (int number = first; number < first + games; number++) {
        sample_add(&score.shares,
                   play_game(game, rules, player, opponent, number, &score.decisions));
    }
    return score;
}

static double expected_share(double lead)
{
    return 1 / (1 + pow(10, -lead / 400));
}

double ladder_slope_at(double share)
{
    return share * (1 - share) * G_LN10 / 400;
}

static double rating_at(const json_t *ladder, size_t rung)
{
    return json_number_value(json_object_get(json_array_get(ladder, rung), "rating"));
}

static Performance perform(const Game *game, const json_t *ladder, Policy player, double guess,
                           int first, int games)
{
    size_t lower = 0;
    double rungs[2];
    Interval range = {guess - FURTHEST_AIM, guess + FURTHEST_AIM};
    double shares = 0;
    double decisions = 0;
    double variance = 0;
    double slope = 0;

    while (lower + 2 < json_array_size(ladder) &&
           fabs(rating_at(ladder, lower + 2) - guess) < fabs(rating_at(ladder, lower) - guess)) {
        lower++;
    }
    for (int i = 0; i < 2; i++) {
        g_autoptr(Player) bot =
            ladder_bot_new(game, json_object_get(json_array_get(ladder, lower + i), "bot"));
        MatchScore score = ladder_play(game, player, policy_of_bot(bot), first + i * games, games);

        rungs[i] = rating_at(ladder, lower + i);
        shares += score.shares.mean;
        decisions += (double)score.decisions;
        variance += pow(sample_standard_error(&score.shares), 2);
    }
    for (int i = 0; i < BISECTIONS; i++) {
        guess = (range.low + range.high) / 2;

        double expected = expected_share(guess - rungs[0]) + expected_share(guess - rungs[1]);
        *(shares > expected ? &range.low : &range.high) = guess;
    }
    for (int i = 0; i < 2; i++) {
        slope += ladder_slope_at(expected_share(guess - rungs[i]));
    }
    return (Performance){guess, sqrt(variance) / slope, decisions / games / 2};
}

Performance ladder_performance(const Game *game, Policy player, int games)
{
    g_autoptr(json_t) recipe = rating_file_read(game, "recipe.json");
    json_t *ladder = json_object_get(recipe, "ladder");

    for (json_int_t slow = json_integer_value(json_object_get(recipe, "slow_rungs")); slow > 0;
         slow--) {
        json_array_remove(ladder, json_array_size(ladder) - 1);
    }

    Performance found = {rating_at(ladder, json_array_size(ladder) / 2)};
    for (int round = 0; round < ROUNDS_TO_AIM; round++) {
        found = perform(game, ladder, player, found.rating, 2 * GAMES_TO_AIM * round, GAMES_TO_AIM);
    }
    return perform(game, ladder, player, found.rating, 2 * GAMES_TO_AIM * ROUNDS_TO_AIM, games);
}

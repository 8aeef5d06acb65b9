/* What a game supplies to have its luck measured; review/luck.h measures it. All hooks take the
 * simulator's state, are thread-safe, and depend on their arguments alone. */
#pragma once

#include "games/judge.h"

/* Of the estimator, stored with each game. All are unbiased, so one run may hold several. */
enum { LUCK_VERSION = 2 };

/* A figure for each seat in each of Scoreboard.adjusted, in the unit of that metric's `count`. */
typedef struct {
    double of[MAX_LUCK_METRICS][MAX_SEATS];
} Worth;

/* Plays in rollouts for a player whose choices cannot be computed. Any bot leaves luck unbiased,
 * and the best one draws each move with the chance that the player would make it. */
typedef struct {
    const Bot *bot;

    /* Both may be NULL. The first fills in the bot's settings for a player of whom nothing is
     * known, and the second fits them to one more decision. Settings are copied with memcpy. */
    void (*start)(void *settings);
    void (*learn)(void *settings, const Choice *choice, Action action);
} Reference;

/* The reference's settings for one player. */
struct FittedReference {
    int decisions; /* that it has learned from */
    int foreseen;  /* those at which it drew the same move, before it learned from them */
    alignas(max_align_t) char settings[];
};

/* Who plays a seat in a rollout: the seat's own bot, or a reference. */
typedef struct {
    const Bot *bot;
    const void *settings;
    Reveal reveal;
} Policy;

/* Varies the hands of known bots as well as what is undealt, which removes more luck. Each sample
 * must be as likely as it really is, given all that the other seats have seen. */
typedef struct {
    size_t size; /* of the `sampler` below, which starts uninitialised */

    /* These follow the game: every event, and every action just before it is applied. */
    void (*receive)(void *sampler, const void *event);
    void (*note_action)(void *sampler, int seat, Action action);

    /* Borrows both. The `hidden` seats are played by their policies, and no seat sees their hands.
     */
    void (*begin)(void *sampler, const void *state, const Policy *policies, SeatSet hidden);
    void (*sample)(void *sampler, Rng *rng, void *state);
} HandSampler;

/* Tells what a game will come to from the end of a stretch. Any forecast leaves luck unbiased, and
 * a better one removes more of it. */
typedef struct {
    /* Learns how stretches end among these policies, from a number of them in proportion to
     * `count`. Of the state it reads only the rules. Free the result with g_free(). */
    void *(*practise)(const void *state, const Policy *policies, int count, Rng *rng);

    /* Replaces figures of `worth` with a mean over `count` random ways for the game to go on. */
    void (*forecast)(const void *practice, const void *state, int count, uint64_t seed,
                     Worth *worth);
} Forecaster;

struct LuckModel {
    const Reference *reference;
    const char *field_bot; /* the bot that plans suggest as an opponent */

    /* The results once the game is over, and between stretches those so far. */
    Worth (*worth)(const void *state);

    /* The rest may be NULL. A game in which chance still acts after the deal has one of these two.
     * The first deals afresh what no seat has seen yet. */
    void (*shuffle_undealt)(void *state, Rng *rng);
    const HandSampler *sampler;

    /* For a game of several deals: how many stretches, such as hands, have ended, and how to deal
     * afresh the one that has just begun. Without them the whole game is one stretch. */
    int (*stretches_ended)(const void *state);
    void (*redeal)(void *state, Rng *rng);
    const Forecaster *forecaster;

    /* How many times as long as the reference a bot takes over a decision, and at least 1. */
    int (*slowness)(const Bot *bot);

    /* Whether different actions lead to the same play among bots, which saves their rollouts. */
    bool (*play_alike)(Action a, Action b);

    /* A number below 2^16 that none of the stretch's other decisions has. Where two rollouts that
     * are compared reach the same number, the reference gets the same random numbers. If NULL,
     * actions are counted. */
    int (*decision_number)(const void *state, int seat);
};

static inline const char *luck_field_bot(const Game *game)
{
    return game->luck->field_bot;
}

static inline int luck_slowness(const Game *game, const Bot *bot)
{
    return game->luck != NULL && game->luck->slowness != NULL ? game->luck->slowness(bot) : 1;
}

/* Such a bot would leave so few rollouts that a reference does better in its place, unless every
 * seat is a bot that can play itself. */
static inline bool luck_is_too_slow(const Game *game, const Bot *bot)
{
    enum { MOST_SLOWNESS = 30 };

    return luck_slowness(game, bot) > MOST_SLOWNESS;
}

/* For a seat that is to act. A bot that draws a random number advances `rng`. */
static inline Action policy_choose(const Policy *policy, const Simulator *simulator,
                                   const void *state, int seat, Rng *rng)
{
    Choice choice;

    choice_init(&choice, simulator, state, seat, policy->reveal);
    return choice.legal_count > 1 ? policy->bot->choose(policy->settings, &choice, rng)
                                  : choice.legal[0];
}

static inline bool actions_play_alike(const LuckModel *model, Action a, Action b)
{
    return a == b || (model->play_alike != NULL && model->play_alike(a, b));
}

static inline void worth_add(Worth *sum, const Worth *worth, double factor)
{
    for (int metric = 0; metric < MAX_LUCK_METRICS; metric++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            sum->of[metric][seat] += factor * worth->of[metric][seat];
        }
    }
}

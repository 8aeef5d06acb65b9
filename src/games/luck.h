/* What a game supplies to have its luck measured; review/luck.h measures it. All hooks take the
 * simulator's state, are thread-safe, and depend on their arguments alone. */
#pragma once

#include "games/judge.h"

enum { MAX_REFERENCES = 16 };

/* A figure for each seat in each of Scoreboard.adjusted, in the unit of that metric's `count`. */
typedef struct {
    double of[MAX_LUCK_METRICS][MAX_SEATS];
} Worth;

/* A bot that plays in rollouts for a player whose choices cannot be computed. It must draw no
 * random number. */
typedef struct {
    const char *name; /* stored */
    const Bot *bot;
    const void *settings;
} Reference;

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

struct LuckModel {
    /* Ends with a NULL name. The first is for a player of whom nothing is known, and is the game's
     * bot of the same name. */
    const Reference *references;

    /* The results once the game is over. Between stretches, a forecast of them: any forecast leaves
     * luck unbiased, and a better one removes more of it. */
    Worth (*worth)(const void *state);

    /* The rest may be NULL. A game in which chance still acts after the deal has one of these two.
     * The first deals afresh what no seat has seen yet. */
    void (*shuffle_undealt)(void *state, Rng *rng);
    const HandSampler *sampler;

    /* For a game of several deals: how many stretches, such as hands, have ended, and how to deal
     * afresh the one that has just begun. Without them the whole game is one stretch. */
    int (*stretches_ended)(const void *state);
    void (*redeal)(void *state, Rng *rng);

    /* Whether different actions lead to the same play among bots, which saves their rollouts. */
    bool (*play_alike)(Action a, Action b);

    /* How much it counts against a reference that it chose otherwise than the seat; 1 if NULL. */
    int (*misfit)(const void *state, int seat, Action taken, Action chosen);
};

/* The bot that plans suggest as an opponent, since luck is measured best against it. */
static inline const char *luck_field_bot(const Game *game)
{
    return game->luck->references[0].name;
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

static inline Policy policy_of_reference(const Reference *reference, Reveal reveal)
{
    return (Policy){reference->bot, reference->settings, reveal};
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

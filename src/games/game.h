/* A game as the rest of the program knows it. Each folder under games/ defines one, named
 * FOLDER_game, in its game.c. Everything here is static. */
#pragma once

#include "base/options.h"
#include "games/simulator.h"
#include "games/tallies.h"

enum { MAX_DEALT_POSITION = 64, MOVE_TRAITS = 28 };

typedef struct {
    const char *name;
    const char *help;
    const Option *options;
    size_t settings_size;

    /* Makes use of its luck, so that rollouts foresee much of a game among such bots. */
    bool plays_to_win;

    /* One of the legal actions; there are at least two. Thread-safe, and a function of its
     * arguments alone. With given settings it draws from `rng` at every choice or at none, so that
     * whether it may play itself in rollouts does not depend on the deal. */
    Action (*choose)(const void *settings, const Choice *choice, Rng *rng);
} Bot;

typedef struct {
    const char *name;
    const char *changes; /* to the rule options' initial values, as a JSON object */
} Preset;

typedef struct Wording Wording;               /* games/wording.h */
typedef struct Scoreboard Scoreboard;         /* games/scoreboard.h */
typedef struct LuckModel LuckModel;           /* games/luck.h */
typedef struct Judge Judge;                   /* games/judge.h */
typedef struct Highlighter Highlighter;       /* games/highlights.h */
typedef struct Format Format;                 /* games/format.h */
typedef struct Picture Picture;               /* games/picture.h */
typedef struct PositionParser PositionParser; /* games/position.h */
typedef struct Protocol Protocol;             /* games/protocol.h */

typedef struct {
    const char *name;
    const Simulator *simulator;
    const Preset *presets;  /* ends with a NULL name; the first is the default */
    const Bot *const *bots; /* NULL-terminated; `random` and a `greedy` are among them */

    const TallySheet *tallies;
    const Scoreboard *scoreboard;
    const Wording *wording;

    /* All the rest may be NULL. */
    const Option *rule_options;

    /* Checks rule options against each other. */
    bool (*check_rules)(const void *rules, GError **error);

    /* Writes the position that a deal starts from, such as an opening, and returns its size. */
    size_t (*deal)(const void *rules, uint64_t seed, uint64_t deal,
                   uint8_t position[MAX_DEALT_POSITION]);

    /* Writes what a player may go by in each legal move, so that a rating can imitate its habits;
     * see stats/choice_model.h. Returns how far the game has come, from about -1 to 1. */
    double (*describe_moves)(const Choice *choice, float traits[][MOVE_TRAITS]);

    const LuckModel *luck;
    const Judge *judge;
    const Highlighter *highlighter; /* read it through highlighter_of() */
    const Picture *picture;         /* read it through picture_of() */
    const PositionParser *position_parser;
    const Format *const *formats;     /* NULL-terminated */
    const Protocol *const *protocols; /* of outside engines; NULL-terminated */
} Game;

/* For a game with one set of rules. */
extern const Preset standard_only[];

/* By a name as users type it. Fails with MAGURE_ERROR_INPUT and a suggestion. */
const Bot *game_find_bot(const Game *game, const char *name, GError **error);

/* The bot's settings, with every option at its initial value. Free with g_free(). */
void *bot_new_settings(const Bot *bot);

/* The preset's rules, or the default's if `preset` is NULL. Free with g_free(). */
void *game_new_rules(const Game *game, const char *preset, GError **error);

/* The start of a seeded deal; it borrows `position`. */
Start game_deal(const Game *game, const void *rules, uint64_t seed, uint64_t deal,
                uint8_t position[MAX_DEALT_POSITION]);

/* What `magure init` writes: the starter.txt in the game's folder, or else a general one. The
 * caller owns the result. */
char *game_starter(const Game *game);

/* Any legal action, with equal chance. Every game lists it. */
extern const Bot random_bot;

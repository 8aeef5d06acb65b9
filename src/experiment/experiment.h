/* An experiment, checked. Immutable once read. */
#pragma once

#include "games/scoreboard.h"
#include "players/player.h"

enum { EXPERIMENT_MOST_PLAYERS = 64, EXPERIMENT_MOST_GAMES = 1000000000 };
enum { PROBE_MOST_POSITIONS = 100000, PROBE_MOST_REPEATS = 100, PROBE_MOST_ASKINGS = 1000000 };

typedef enum { PAIRING_BLOCKS, PAIRING_NONE, PAIRING_GAMES } Pairing;
typedef enum { SEATS_ROTATE, SEATS_FIXED } Seating;
typedef enum { STOP_AT_END, STOP_DECIDED, STOP_BEST } StopRule;

/* Versions of the rules by which verdicts are made. A published verdict must not move, so each
 * revision of a run keeps its own; monitor.h says what follows which. */
enum { VERDICT_RULES_FIRST = 1, VERDICT_RULES_PRESENT = 2 };

/* Bit n stands for player n. */
typedef uint64_t PlayerSet;

static inline PlayerSet player_set_of(int player)
{
    return (PlayerSet)1 << player;
}

static inline bool player_set_has(PlayerSet players, int player)
{
    return (players & player_set_of(player)) != 0;
}

/* Players here and in comparisons are indexes into Experiment.players. */
typedef struct {
    int players[MAX_SEATS];
} Table;

typedef struct {
    int a, b;
} Comparison;

/* See probe.h. All zeros in an experiment that plays games. */
typedef struct {
    int repeats, orders;
    GPtrArray *positions; /* Position; as many as `games`. A run file's older revisions lack them */

    /* Where more positions can be found; see PositionQuery. A run file is named without its folder,
     * and typed positions have no source. */
    const char *source, *conditions;
    int game;

    int rating_set, rating_seed; /* the version and seed of a rating's set; 0 in another probe */
} Probe;

typedef struct {
    const Game *game;
    const char *preset;
    void *rules;
    int games; /* per table, in whole rotations; 0 for `auto` until a run settles it */
    int64_t seed;
    double budget;   /* dollars; NAN if not given */
    int concurrency; /* 0 if not given */
    Pairing pairing;
    Seating seats;
    StopRule stop;
    bool measures_luck;  /* each game is reviewed as the run goes */
    const char *primary; /* a metric's name, the game's default if not given */
    double margin;       /* that metric's default if not given */
    int field;           /* a player, or -1 */
    GPtrArray *players;  /* Player; some may sit at no table, such as a router's parts */
    PlayerSet retired;   /* they keep their results, and their tables play no more */
    GArray *tables;      /* Table */
    GArray *comparisons; /* Comparison; each pair meets or sits at twin tables (tables.h) */
    bool arranged;       /* the tables were not listed, but follow from the players */
    int verdict_rules;   /* the present version, unless a run file gives another */

    /* These keys were given, and do not follow from the players. */
    bool names_primary, names_margin, names_luck, names_pairing;
    Probe probe;
} Experiment;

/* The keys that are plain settings of an Experiment. */
extern const Option experiment_options[];

/* The settings of a Probe. */
extern const Option probe_options[];

/* The one key of a player that is the experiment's business. Its settings are a single bool. */
extern const Option retired_option;

/* These fail with MAGURE_ERROR_INPUT. `overrides` is NULL or an object of top-level keys, from
 * flags, that replace the file's. The caller owns the result. */
Experiment *experiment_read_file(const char *path, const json_t *overrides, GError **error);
Experiment *experiment_from_names(const char *game, char *const *players, const json_t *overrides,
                                  GError **error);

/* The stored form: complete, with every default written out. */
json_t *experiment_to_json(const Experiment *experiment);
Experiment *experiment_from_json(const json_t *stored, GError **error);

/* `wanted` as a continuation of `stored`: the stored players, tables and comparisons keep their
 * indexes and new ones follow. Fewer games, `auto` and an absent budget keep what is stored. If it
 * is another experiment, fails with a list of the differences, worded to follow a file's name. */
Experiment *experiment_extend(const Experiment *stored, const Experiment *wanted, GError **error);

/* The same, but the stored players in `changeable` may take any new settings. */
Experiment *experiment_amend(const Experiment *stored, const Experiment *wanted,
                             PlayerSet changeable, GError **error);

static inline const Table *experiment_table(const Experiment *experiment, guint index)
{
    return &g_array_index(experiment->tables, Table, index);
}

static inline bool experiment_is_probe(const Experiment *experiment)
{
    return experiment->probe.repeats > 0;
}

static inline bool experiment_is_rating(const Experiment *experiment)
{
    return experiment->probe.rating_set > 0;
}

/* What its schedule counts, for messages. */
static inline const char *experiment_unit(const Experiment *experiment)
{
    return experiment_is_probe(experiment) ? "answers" : "games";
}

/* Times that a table meets each block number: once, except in a probe. */
static inline int experiment_askings(const Experiment *experiment)
{
    return MAX(experiment->probe.repeats * experiment->probe.orders, 1);
}

/* Games in one block of one table. */
int experiment_block_size(const Experiment *experiment);

/* Games in which each player of a table takes each of its seats once. */
int experiment_rotation_size(const Experiment *experiment);

/* The cap in dollars: the budget, or a small one if none is given. */
double experiment_budget(const Experiment *experiment);

/* The primary metric. */
const Metric *experiment_metric(const Experiment *experiment);

/* A player at some table that sees everything, so that luck cannot be measured there; or -1. */
int experiment_find_wall_viewer(const Experiment *experiment);

const char *experiment_player_name(const Experiment *experiment, int player);

/* The player's index, or -1 with MAGURE_ERROR_INPUT and a suggestion. */
int experiment_find_player(const Experiment *experiment, const char *name, GError **error);

/* The index of the comparison of these two, in either order, or -1. */
int experiment_find_comparison(const Experiment *experiment, Comparison pair);

void experiment_free(Experiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Experiment, experiment_free)

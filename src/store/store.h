/* The run file, opened. Reading works while another process writes. */
#pragma once

#include "experiment/experiment.h"
#include "games/judge.h"

typedef struct SharedTexts SharedTexts;

typedef struct {
    struct sqlite3 *db;        /* for this folder alone; see schema.sql and sql.h */
    GHashTable *statements;    /* sql.c's cache */
    GHashTable *known_rules;   /* a stored text -> its rules; read_games.c's cache */
    SharedTexts *shared_texts; /* those that this writer has added, or NULL; see requests.h */
    char *path;
    const Game *game;
    char *program_version; /* that created the file; NULL for one that this writer created */
    GPtrArray *players;    /* names, by index */
    GPtrArray *revisions;  /* Experiment, oldest first; none if the games were imported */
    char *shard;           /* "I/N" if the file holds one share of the blocks, or NULL */
    int lock;              /* a writer's descriptor, or -1 */
    bool created;          /* by this writer; such a file is removed if it is closed empty */
    bool found_index;      /* a reader found RUN.db-shm beside the file */
    bool outdated;         /* of an older format, until its first write; see file/upgrade.h */
} Store;

/* Opens for reading, as of one moment. A newer, foreign or damaged file is a MAGURE_ERROR_INPUT,
 * and so is a probe's. */
Store *store_open(const char *path, GError **error);

/* The same, but a probe's file is accepted too. */
Store *store_open_any(const char *path, GError **error);

bool store_is_probe(const Store *store);

/* Fails with MAGURE_ERROR_INPUT for a probe. */
bool store_check_holds_games(const Store *store, GError **error);

/* The same for a file that store_open() has accepted. Use this while other threads have it open:
 * looking at its header takes a descriptor, and closing that would drop their locks. */
Store *store_reopen(const char *path, GError **error);

/* Ends a reader's moment. Until then it can keep a run waiting, so do this before anything that may
 * take any time, such as writing to a pager. */
void store_release(const Store *store);

/* The same for every reader that this thread has open. */
void store_release_all(void);

/* Begins another moment. The experiment and the players stay as they were when the file was opened.
 */
bool store_resume(Store *store, GError **error);

/* Opens as the only writer, creating the file if there is none. `game` is NULL until the file has
 * been given to store_create(). */
Store *store_open_to_write(const char *path, GError **error);

/* A writer's transaction. Beginning one brings a file of an older format up to date, and closing
 * the store before the commit leaves the file as it was. */
bool store_begin(Store *store, GError **error);
bool store_commit(Store *store, GError **error);

/* Sets the error for a file that is not as this program left it, and returns false. */
bool store_fail_damaged(const Store *store, const char *cause, GError **error);

/* Gives an empty file its tables, inside the caller's transaction. `shard` may be NULL. */
bool store_create(Store *store, const Game *game, const char *shard, GError **error);

/* Appends a revision, which the store then owns, and the players that it adds. The file gets no
 * secrets or folders. If it differs from the last revision in nothing else, it takes that one's
 * place in memory, since only it can start the players' programs. */
bool store_add_revision(Store *store, Experiment *experiment, GError **error);
bool store_add_player(Store *store, const char *name, GError **error);

/* The number under which these rules are stored, adding them if they are new. -1 on failure. */
int64_t store_ruleset(Store *store, const void *rules, GError **error);

/* On the thread that opened it. */
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* The newest revision, or NULL for imported games. Borrowed. */
const Experiment *store_experiment(const Store *store);

/* The index of the player that a user names. Otherwise -1, and a MAGURE_ERROR_INPUT. */
int store_find_player(const Store *store, const char *name, GError **error);

typedef enum {
    ENDING_PLAYED_OUT,
    ENDING_FORFEIT,   /* placements are set, with the forfeiting seat last */
    ENDING_CUT_SHORT, /* an imported record that stops early: it has no placements */
} Ending;

/* A finished game, as a report reads it. */
typedef struct {
    int64_t id;
    int table;     /* 0 for imported games */
    int64_t block; /* an imported game is a block of its own */
    int players[MAX_SEATS];
    Ending ending;
    uint32_t digest; /* record_digest() */
    Tallies tallies;
    bool reviewed, has_luck;
    double luck[MAX_LUCK_METRICS][MAX_SEATS]; /* of the whole game, in whole steps */

    /* The share of each luck that adjusted results take out, if it is stored; see adjuster.h. */
    bool has_coefficients;
    int coefficient_version; /* of the fit that gave them, or is to */
    double coefficients[MAX_LUCK_METRICS][MAX_SEATS];
} GameResult;

/* Of the fit that new reviews ask for. */
enum { COEFFICIENT_VERSION = 2 };

/* A game's luck is stored in these parts of its unit. */
enum { LUCK_STEPS = 1000 };

typedef void (*ResultVisitor)(const GameResult *result, void *context);

/* Visits finished games in order of id, from `first_id`. A live or stopped run has gaps. */
bool store_each_result(const Store *store, int64_t first_id, ResultVisitor visit, void *context,
                       GError **error);

/* Fails with MAGURE_ERROR_INPUT unless that game is finished. */
bool store_read_result(const Store *store, int64_t id, GameResult *result, GError **error);

/* A finished game, or a waiting one as far as it has got. Owns what its record points to. */
typedef struct {
    Record record;
    int players[MAX_SEATS];
    bool finished;
    Ending ending; /* if finished */
    char *source;  /* NULL unless it was imported */
} StoredGame;

StoredGame *store_read_game(const Store *store, int64_t id, GError **error);

/* The same for a game that must also replay. */
StoredGame *store_read_checked_game(const Store *store, int64_t id, GError **error);

void stored_game_free(StoredGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredGame, stored_game_free)

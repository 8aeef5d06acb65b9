/* What mjai and tenhou.net/6 files share: each is a series of JSON objects, some of which begin a
 * game. */
#pragma once

#include "games/json_series.h"
#include "games/mahjong/formats/doubts.h"

/* A game while it is being read. */
typedef struct {
    Transcript *transcript;
    Doubts doubts;
    bool rules_carried; /* the file holds all of them, and there is no doubt */
    bool end_doubtful;  /* if no rules end the game where the record does, it is cut short */
    SeatSet reaching;   /* have declared riichi, and not yet discarded */
} JsonGame;

typedef struct {
    enum { SUMMARY_STEP, SUMMARY_RIICHI, SUMMARY_NOTHING } kind;
    RecordedStep step; /* of a riichi, only the seat; seats are in the record's numbering */
} ObjectSummary;

typedef struct {
    /* `game` is the one being read, or NULL before the first and after a faulty one. */
    bool (*begins_game)(const JsonGame *game, const json_t *object);

    /* `first` is true for an object that begins a game. Fails with MAGURE_ERROR_INPUT. */
    bool (*read)(JsonGame *game, const json_t *object, bool first, GError **error);

    /* These may be NULL. Most objects of a record have been seen before, letter for letter, so what
     * an object says is remembered wherever summarise() can tell that from the object alone. When
     * it recurs, read_summary() stands in for parsing and read(). It fails, with no effect, at any
     * fault, which read() then words. */
    bool (*summarise)(const json_t *object, ObjectSummary *summary);
    bool (*read_summary)(JsonGame *game, const ObjectSummary *summary);
} JsonDialect;

/* Whether its first or second line begins as JSON does, and has `key`, with its quotes, near its
 * start. */
bool json_games_glance(const RecordFile *file, const char *key);

/* A Format's read(). A fault loses only the game that it is in. */
void json_games_read(const RecordFile *file, const JsonDialect *dialect,
                     const GameReceiver *receiver);

/* Takes the names under `names_key`, and the rules if magure wrote the object. */
bool json_game_read_header(JsonGame *game, const json_t *object, const char *names_key,
                           GError **error);

/* Takes the starting points from the first hand, if that is the game's first. */
void json_game_infer_start(JsonGame *game);

/* Appends the two members that json_game_read_header() reads, with a comma before each. */
void json_game_write_header(GString *out, const CheckedGame *game, const char *names_key);

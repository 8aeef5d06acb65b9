/* What a record says of one game of mahjong, whatever its format. A parser fills one in and judges
 * nothing; replay.h finds out whether it is true. Seat 0 is the dealer of East 1. */
#pragma once

#include <glib.h>

#include "games/game.h"
#include "games/mahjong/formats/step.h"
#include "games/mahjong/rules/event.h"

extern const Game mahjong_game;

/* A hand has at most 70 draws, 86 discards, 20 melds and 3 wins. */
enum { TRANSCRIPT_MAX_STEPS = 200, TRANSCRIPT_MAX_WINS = MAHJONG_SEATS - 1 };

enum { TRANSCRIPT_LAST_ROUND = 15 }; /* North 4 */

#define THREE_PLAYER_REFUSAL "a three-player game; only four-player mahjong is supported"

/* What a format leaves out, and so cannot be checked. */
enum {
    UNSTATED_TILES = 1 << 0, /* of a win, as the next four */
    UNSTATED_YAKU = 1 << 1,
    UNSTATED_FU = 1 << 2,
    UNSTATED_POINTS = 1 << 3,
    UNSTATED_CHANGES = 1 << 4, /* also of a drawn hand */
    UNSTATED_SCORES = 1 << 5,  /* at a deal, or at the game's end */
    UNSTATED_STICKS = 1 << 6,
    UNSTATED_KIND_OF_DRAW = 1 << 7,
    UNSTATED_TENPAI = 1 << 8,
    UNSTATED_SCORES_AFTER = 1 << 9,
    UNSTATED_RESULTS = 1 << 10,
};

typedef struct {
    unsigned unstated;
    int seat, from;
    uint8_t tiles[TILE_FACES]; /* how many of each are concealed, the winning one included */
    uint8_t han[YAKU_COUNT];   /* of each yaku; 13 for a yakuman */
    int fu;
    int32_t points;                 /* without honba and sticks */
    int32_t changes[MAHJONG_SEATS]; /* with them, without this hand's deposits */
} RecordedWin;

typedef struct {
    unsigned unstated;
    int round, honba, sticks;
    int32_t scores[MAHJONG_SEATS];
    Tile deals[MAHJONG_SEATS][DEALT_TILES];
    int indicator_count, ura_count;
    Tile indicators[MAX_INDICATORS], ura_indicators[MAX_INDICATORS];
    int step_count;
    RecordedStep steps[TRANSCRIPT_MAX_STEPS]; /* no passes, nor claims that abort the hand */

    bool ended; /* without which the rest is unset */
    HandEnding ending;
    int win_count;
    RecordedWin wins[TRANSCRIPT_MAX_WINS];
    SeatSet shown;                  /* in a drawn hand, as in HandEnd */
    int32_t changes[MAHJONG_SEATS]; /* in a drawn hand */
    int32_t scores_after[MAHJONG_SEATS];
} RecordedHand;

typedef struct {
    MahjongRules rules;
    char *names[MAHJONG_SEATS]; /* UTF-8, owned; NULL where the record has none */
    GArray *hands;              /* RecordedHand */
    int first_dealer;           /* in the record's own numbering of seats */

    bool excerpt; /* some hands of a game, which give no placements even if they reach its end */

    bool ended; /* without which the rest is unset */
    unsigned unstated;
    int32_t scores[MAHJONG_SEATS];
    int32_t results[MAHJONG_SEATS]; /* with uma, in points; exact, or rounded to thousands */
} Transcript;

/* Starts from the rules of the preset tenhou-south. */
Transcript *transcript_new(void);
void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)

/* Appends a hand of zeros, which is valid until the next. NULL if there are too many. */
RecordedHand *transcript_add_hand(Transcript *transcript, GError **error);

/* For each hand of a record in whose own numbering any seat may deal first. The first hand settles
 * that, and moves the names to their seats. False if `dealer` is not that of the last hand's round.
 */
bool transcript_seat_dealer(Transcript *transcript, int dealer);

/* The seat that such a record calls `who`. */
static inline int transcript_seat(const Transcript *transcript, int who)
{
    return seat_after(who, -transcript->first_dealer);
}

/* These fail if there is no room, which no legal hand lacks. */
bool recorded_hand_add_step(RecordedHand *hand, RecordedStep step, GError **error);
bool recorded_hand_add_indicator(RecordedHand *hand, Tile indicator, GError **error);

/* Adds the win, its step and the hand's ending. */
bool recorded_hand_add_win(RecordedHand *hand, const RecordedWin *win, Tile tile, GError **error);

static inline RecordedHand *transcript_hand(const Transcript *transcript, guint index)
{
    return &g_array_index(transcript->hands, RecordedHand, index);
}

/* Puts a place such as "hand 3 (East 2, 1 honba), action 17: " before the error's message. `hand`
 * and `step` count from 0, and a negative step is left out. */
void transcript_locate(const Transcript *transcript, guint hand, int step, GError **error);

/* "East 2, 1 honba". The caller owns the result. */
char *transcript_round_name(int round, int honba);

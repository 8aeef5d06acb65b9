/* A Tenhou log while it is being read, and its ways of writing seats, tiles and points. */
#pragma once

#include "base/error.h"
#include "games/mahjong/formats/tenhou/attributes.h"
#include "games/mahjong/formats/tenhou/codes.h"
#include "games/mahjong/formats/transcript.h"
#include "games/mahjong/rules/position.h"

enum { TENHOU_TILE_IDS = 136, TENHOU_SCORE_UNIT = 100, TENHOU_RESULT_UNIT = 1000 };

/* Starts as zeros but for the transcript. */
typedef struct {
    Transcript *transcript;
    bool has_rules;
    bool custom_rules; /* a tournament lobby's, which the log spells out only in part */

    /* Of the current hand. */
    RecordedHand *hand; /* NULL before the first */
    bool seen[TENHOU_TILE_IDS];
    int drawn_id;     /* if the last step was a draw; otherwise -1 */
    SeatSet reaching; /* have declared riichi, and not yet discarded */
} TenhouLog;

static inline const char *tenhou_hand_attribute(int who)
{
    static const char *const names[] = {"hai0", "hai1", "hai2", "hai3"};

    return names[who];
}

static inline NumberList tenhou_ids(int fewest, int most)
{
    return (NumberList){fewest, most, 0, TENHOU_TILE_IDS - 1, 1};
}

static inline NumberList tenhou_points(int count, int scale)
{
    return (NumberList){count, count, -POSITION_MAX_SCORE, POSITION_MAX_SCORE, scale};
}

static inline int log_seat(const TenhouLog *log, int who)
{
    return transcript_seat(log->transcript, who);
}

static inline Tile log_tile(const TenhouLog *log, int id)
{
    return tenhou_tile(id, log->transcript->rules.red_fives);
}

static inline bool log_read_seat(const TenhouLog *log, Attributes attributes, const char *name,
                                 int *seat, GError **error)
{
    int who = 0;
    bool read = attribute_number(attributes, name, MAHJONG_SEATS - 1, &who, error);

    *seat = log_seat(log, who);
    return read;
}

/* Each of the 136 leaves the wall at most once in a hand. */
static inline bool log_take_tile(TenhouLog *log, int id, Tile *tile, GError **error)
{
    *tile = log_tile(log, id);
    if (log->seen[id]) {
        return fail_input(error, "tile %d (%s) comes from the wall twice", id, tile_name(*tile));
    }
    log->seen[id] = true;
    return true;
}

/* Adds an element to the transcript. `attributes` holds names and values in turn, then NULL.
 * Elements that say nothing of play are ignored. The error does not name the place. */
bool tenhou_read_element(TenhouLog *log, const char *name, Attributes attributes, GError **error);

/* For the elements that end a hand, and perhaps the game. The log must have a hand. */
bool tenhou_read_win(TenhouLog *log, Attributes attributes, GError **error);
bool tenhou_read_drawn_hand(TenhouLog *log, Attributes attributes, GError **error);

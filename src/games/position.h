/* Positions to put to players: a record that ends at a decision, that of the lowest seat to act. */
#pragma once

#include "base/messages.h"
#include "games/record.h"

enum { NO_ACTION = -1 };

/* Owns all that it points to. */
typedef struct {
    char *label;    /* where it came from, such as "game 3, turn 57" */
    int64_t family; /* positions that share a deal share this, and are not independent */

    /* Record: ways that the position may have come about, which look alike to the seat that
     * decides. Players and the judge get the first. */
    GArray *records;

    /* By seat: the player that made its moves if that was a bot, or else null. Empty if typed. */
    json_t *bots;

    double weight;   /* in a mean; 1 unless some positions were likelier to be drawn than others */
    int played;      /* in the stored game that it was taken from; otherwise NO_ACTION */
    char *played_by; /* may be NULL */
} Position;

Position *position_new(const char *label, int64_t family);
void position_free(Position *position);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Position, position_free)

/* An empty array that owns its Positions. */
GPtrArray *position_list_new(void);

/* Copies the record. */
void position_add_record(Position *position, const Record *source);

static inline const Record *position_record(const Position *position)
{
    return &g_array_index(position->records, Record, 0);
}

static inline bool position_is_typed(const Position *position)
{
    return json_array_size(position->bots) == 0;
}

/* Returns the state, which `choice` points into, or NULL unless the record replays and ends at a
 * choice between moves. Free it with g_free(). */
void *position_open(const Record *record, Reveal reveal, Choice *choice);

/* Whether they put the same decision, with the same history. */
bool position_equal(const Position *a, const Position *b);

/* The lines that tell a reader the position, as a list of strings. The caller owns the result. */
json_t *position_lines(const Game *game, const Choice *choice, Language language);

/* Something to count in a decision, that positions can be picked by. */
typedef struct {
    const char *name;
    int (*count)(const Choice *choice);
} PositionTrait;

/* A game's part in making positions. Probes need this and a Judge. */
struct PositionParser {
    const char *const *phases;   /* all that Wording.phase() gives; NULL-terminated */
    const PositionTrait *traits; /* ends with a NULL name; may be NULL */

    /* Generated positions come from games of this bot, after so many random moves. */
    const char *bot;
    int random_moves;

    /* Appends the positions that a person wrote down; `seed` decides whatever they left open.
     * `text` has a NUL after its `size` bytes. Fails with MAGURE_ERROR_INPUT, naming the line.
     * NULL if the game's positions cannot be typed. */
    bool (*read)(const Game *game, const void *rules, const char *text, size_t size, uint64_t seed,
                 GPtrArray *positions, GError **error);
};

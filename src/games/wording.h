/* How a game is put into words for a model, and how a model's move is read. Every function sees
 * one seat's Choice and nothing else, so no prompt or fact can hold what that seat may not know. */
#pragma once

#include "base/messages.h"
#include "games/game.h"

enum { MOVE_NAME_SIZE = 48, MAX_FACTS = 16 };

/* What read_move() returns in place of an action. */
enum { MOVE_ILLEGAL = -1, MOVE_UNREADABLE = -2 };

/* A game's short texts in one language. */
typedef struct {
    const Messages *messages;
    Language language;
    bool for_readers; /* in a report, which uses the marks of typed positions and not of prompts */
} Phrases;

typedef enum { TRUTH_MOOT, TRUTH_NO, TRUTH_YES } Truth;

/* The Truth of each of the game's facts about one move. A moot fact is left unsaid. */
typedef struct {
    uint8_t truths[MAX_FACTS];
} FactRow;

/* A part of the position that a template names as {name}. */
typedef struct {
    const char *name;
    void (*write)(const Choice *choice, const Phrases *phrases, GString *out);
} Field;

/* Lists of names end with NULL. */
struct Wording {
    /* Holds phrases.ini and, in a folder per language, the long texts. Only en/system.txt and
     * en/position.txt are needed; the others are summary.txt (the position without board or hand),
     * principles.txt and principles-v1.txt. phrases.ini has a group for the question of each kind,
     * and one each for any phases, facts, labels of facts and viewpoints. */
    const char *folder;
    const Field *fields;
    const char *essential_field; /* without which a model plays blind */
    void (*name_move)(const Choice *choice, Action action, const Phrases *phrases,
                      char name[MOVE_NAME_SIZE]);

    /* All the rest may be left out. Call the hooks through the functions below, which know the
     * defaults. */
    const char *reveal_field; /* shows what `reveal` uncovers */

    const char *const *kinds; /* of decision; the first is the commonest */
    int (*kind)(const Choice *choice);
    const char *(*phase)(const Choice *choice);

    json_t *(*state)(const Choice *choice, bool whole);
    bool state_for_models; /* decision models get that in place of the text */

    /* False for a legal action that another stands for, under the same name. */
    bool (*is_offered)(const Choice *choice, Action action);
    int (*read_move)(const Choice *choice, const char *text);

    Action (*default_move)(const Choice *choice);
    bool forfeits; /* by default, a player without a valid answer loses the game */

    const char *const *facts;
    void (*find_facts)(const Choice *choice, const Action *moves, int count, FactRow *rows);
    const char *const *viewpoints; /* that vote */
};

Phrases wording_phrases(const Wording *wording, Language language);

/* Static, or NULL if the game has no such text. `name` is such as "system.txt". */
const char *wording_text(const Wording *wording, Language language, const char *name);

/* By default there is one kind, "move". */
const char *const *wording_kinds(const Wording *wording);
int wording_kind(const Wording *wording, const Choice *choice);
const char *wording_kind_name(const Wording *wording, const Choice *choice);

/* Static. By default there is one phase, "play". */
const char *wording_phase(const Wording *wording, const Choice *choice);

/* The position for programs; unless `whole`, only what summary.txt holds. By default it has the
 * English text of each field. The caller owns it. */
json_t *wording_state(const Wording *wording, const Choice *choice, bool whole);

/* The one offered action that the whole of `text` spells, in either language. By default `text`
 * must be a move's name, apart from what wording_fold() removes. */
int wording_read_move(const Wording *wording, const Choice *choice, const char *text);

/* What is played for a player without a valid answer; by default the first legal action. */
Action wording_default_move(const Wording *wording, const Choice *choice);

/* Never NULL. */
const char *const *wording_facts(const Wording *wording);

/* The legal actions that a model chooses among, in the simulator's order. */
int wording_offered(const Wording *wording, const Choice *choice, Action moves[MAX_LEGAL_ACTIONS]);

/* A reply's move in lower case and ordinary width, without the quotes, emphasis or full stop
 * around it. The caller owns the result. */
char *wording_fold(const char *text);

static inline const char *phrases_text(const Phrases *phrases, const char *group, const char *key)
{
    return messages_text(phrases->messages, phrases->language, group, key);
}

static inline Truth truth_of(bool holds)
{
    return holds ? TRUTH_YES : TRUTH_NO;
}

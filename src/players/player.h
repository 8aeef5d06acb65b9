/* A player does no I/O: it is a function of its view and the replies so far, and gives an action or
 * its next request. Immutable once made, so threads share it. */
#pragma once

#include "games/judge.h"
#include "providers/request.h"

typedef struct Player Player;

/* Finds another player of the same experiment, for a router. Borrowed. */
typedef const Player *(*PlayerFinder)(const char *name, void *context, GError **error);

/* `spec` is the player's mapping in an experiment, whose scalars may all be strings, or one string:
 * a bot, HUMAN or SERVICE/MODEL. Needs no key and starts no program. Fails with MAGURE_ERROR_INPUT,
 * and then points `*bad_key` at the key of `spec` that is at fault, if one is. */
Player *player_new(const Game *game, const char *name, const json_t *spec, PlayerFinder find,
                   void *context, const char **bad_key, GError **error);
void player_free(Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

/* For a spec from an experiment file in `folder`, before player_new(), which reads no file: puts
 * the text that a key such as `template_file` names under `template`, and digests of a program's
 * files under `sources`. Fails as player_new() does. */
bool player_load_files(json_t *spec, const char *folder, const char **bad_key, GError **error);

/* The JSON Schema of a spec, in which `inner` stands for any player. The caller owns the result. */
json_t *player_schema(const Game *game, json_t *inner);

const char *player_name(const Player *player);
Reveal player_reveal(const Player *player);

bool player_is_bot(const Player *player);

/* The name, in the place of a bot's, of the player that a person plays. */
#define HUMAN "human"
bool player_is_human(const Player *player);

/* Tells a judge what the player sees and, for a bot, how it plays. Borrows from the player. */
void player_brief(const Player *player, SeatBrief *brief);

/* Whether a model of the player's is given principles of good play, or facts that code worked out.
 */
bool player_has_principles(const Player *player);
bool player_has_facts(const Player *player);

/* Every setting, defaults included, such that player_new() makes the same player. Caller owns. */
json_t *player_to_json(const Player *player);

/* Takes secrets and the user's folders out of such a spec. What is left still tells one player from
 * another, but cannot start a program. */
void player_redact(json_t *spec);

/* The same for each member of an experiment's `players`. */
void player_redact_each(json_t *specs);

/* Appends a line for each change that would alter play; see options_list_conflicts(). */
void player_list_conflicts(const Player *before, const Player *after, GString *conflicts);

/* Before a player goes on with a run: where a default has changed since the run began, and the
 * player does not name that setting, it keeps the stored one. */
void player_continue_from(Player *player, const Player *stored);

/* For a player made from player_to_json(): gives it what that leaves out, which is how the original
 * would go on from a stored player. */
void player_copy_unwritten(Player *copy, const Player *original);

/* Writes out, in a stored spec, how it played in settings that did not exist when it was stored. */
void player_upgrade_stored(json_t *spec);

/* Appends each model (const Model *) that the player may call; none for a bot. */
void player_add_models(const Player *player, GPtrArray *models);

typedef struct {
    Choice choice; /* with at least two legal actions */
    Rng *rng;      /* the seat's own stream; drawn from only by the step that ends the decision */
    uint64_t order_seed;  /* shuffles the options */
    char *const *replies; /* to this decision's requests so far, in order */
    int reply_count;

    /* For each reply, whether it was taken as invalid when the game was first played. A chat
     * model's then stays so, though it could be read today. May be NULL. */
    const bool *rejected;

    /* The game so far, only for a Protocol to tell an engine what its seat has seen. May be NULL in
     * a preview. */
    const Record *record;
} Decision;

/* How a player that was sent replies came to its action; stored with the decision. */
typedef struct {
    const char *phase; /* static */
    char *move;        /* the action as the prompt spelt it */
    char *reason;      /* may be NULL */
    double confidence; /* NAN if none was given */
    int option_count;  /* as shown: legal actions that differ in nothing but their looks are one */
    int option_picked; /* its place in the list as shown, from 0; -1 if the model picked none */
    bool handed_over;  /* by a router */
    bool defaulted;    /* on_invalid chose the action */
    int illegal, unreadable, cut_off, refused; /* invalid replies on the way */
    json_t *details; /* may be NULL: options as shown, probabilities, yes/no answers and truths */
} Explanation;

void explanation_free(Explanation *explanation);

typedef struct {
    const Player *first, *then; /* NULL unless the player is a router */
    double threshold;
} RouterParts;

RouterParts player_router_parts(const Player *player);

/* A router's rule: its first player keeps a move that it was sure enough of, or was not asked for.
 */
static inline bool router_keeps(bool asked, double confidence, double threshold)
{
    return !asked || confidence >= threshold;
}

typedef enum { STEP_ACT, STEP_ASK, STEP_FORFEIT } StepKind;

typedef struct {
    StepKind kind;
    Action action;            /* STEP_ACT */
    Request *request;         /* STEP_ASK; the caller owns it */
    Explanation *explanation; /* otherwise, if there were replies; the caller owns it */
} Step;

/* A step that asks does not touch the random stream. A decision whose options are all one to a
 * model is made without a request. */
Step player_step(const Player *player, const Decision *decision);

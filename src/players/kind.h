/* What each kind of player provides; kind.c serves player.h and preview.h through it. Private to
 * players/. */
#pragma once

#include "players/preview.h"

/* Collects the requests, in place of waiting for their replies. */
typedef struct {
    GPtrArray *requests;
    ProgramRunner run;
    void *context;
} Preview;

/* A decision's requests and replies, gone through from the start at every step. */
typedef struct {
    const Decision *decision;
    Rng *rng;
    int replies_read;
    const Preview *preview; /* NULL in play */
} Conversation;

/* Of the reply that was read last; see Decision.rejected. */
static inline bool conversation_was_rejected(const Conversation *conversation)
{
    const bool *rejected = conversation->decision->rejected;

    return rejected != NULL && rejected[conversation->replies_read - 1];
}

/* The reply to the request that comes next, or NULL if that has yet to be sent. */
static inline const char *conversation_next_reply(Conversation *conversation)
{
    const Decision *decision = conversation->decision;

    if (conversation->preview != NULL || conversation->replies_read == decision->reply_count) {
        return NULL;
    }
    return decision->replies[conversation->replies_read++];
}

/* The step that sends a request whose reply is the move. A preview only collects it. */
static inline Step conversation_ask(const Conversation *conversation, Request *request,
                                    const Choice *choice)
{
    if (conversation->preview == NULL) {
        return (Step){.kind = STEP_ASK, .request = request};
    }
    g_ptr_array_add(conversation->preview->requests, request);
    return (Step){.kind = STEP_ACT, .action = choice->legal[0]};
}

typedef struct PlayerKind PlayerKind;

/* The first member of every kind's own struct. */
struct Player {
    const PlayerKind *kind;
    const Game *game;
    char *name;
    Reveal reveal;
    bool gives_confidence, has_principles, has_facts;
    json_t *sources;           /* see sources_find(); may be NULL */
    const char *accepted_edit; /* likewise */
};

/* A player's mapping, being read. */
typedef struct {
    const json_t *members;
    PlayerFinder find;
    void *find_context;
    const char **bad_key;
} Spec;

struct PlayerKind {
    const char *key; /* a mapping with this key is of this kind */
    size_t size;

    /* Fills a zeroed player from its spec. clear() follows even if this fails. */
    bool (*read)(Player *player, const Spec *spec, GError **error);

    /* Adds its keys to the properties of a JSON Schema. `inner` stands for any player. */
    void (*describe)(const Game *game, json_t *inner, json_t *properties);

    void (*clear)(Player *player);
    void (*write)(const Player *player, json_t *members);
    void (*list_conflicts)(const Player *before, const Player *after, const char *prefix,
                           GString *conflicts);
    void (*continue_from)(Player *player, const Player *stored);  /* may be NULL */
    void (*copy_unwritten)(Player *copy, const Player *original); /* may be NULL */
    void (*add_models)(const Player *player, GPtrArray *models);  /* may be NULL */
    Step (*step)(const Player *player, const Choice *choice, Conversation *conversation);
};

extern const PlayerKind bot_player_kind, model_player_kind, router_kind, engine_player_kind,
    human_player_kind;

/* The option `reveal`, whose settings are a Player. */
extern const Option reveal_options[];

/* The value under a key as users may spell it, or NULL. Marks that key as the one at fault, should
 * the caller fail next. */
const json_t *spec_find(const Spec *spec, const char *key);

/* The same for a value that must be one piece of text. */
const char *spec_text(const Spec *spec, const char *key, GError **error);

typedef struct {
    const Option *table;
    void *settings;
} OptionGroup;

/* Gives the groups their initial values, then sets each member of the spec in the group that has
 * it. Any other key is an error, apart from the NULL-terminated `handled`. */
bool spec_read_options(const Spec *spec, const OptionGroup *groups, size_t group_count,
                       const char *const *handled, GError **error);

/* A player that another names or spells out, such as a router's first. */
typedef struct {
    const Player *player;
    Player *owned; /* the same, unless it is one of the experiment's own players */
} InnerPlayer;

bool inner_player_read(InnerPlayer *inner, const Player *whole, const Spec *spec, const char *key,
                       GError **error);
json_t *inner_player_to_json(const InnerPlayer *inner);
void inner_player_list_conflicts(const InnerPlayer *before, const InnerPlayer *after,
                                 const char *prefix, const char *key, GString *conflicts);

/* The inner player's step, from no more of the view than its own `reveal` allows. */
Step inner_player_step(const InnerPlayer *inner, const Choice *choice, Conversation *conversation);

/* player_list_conflicts() with each line's beginning given. */
void player_list_conflicts_as(const Player *before, const Player *after, const char *prefix,
                              GString *conflicts);

/* Makes a command or its set-up lines as player_redact() does. Two players are compared so, since
 * one of them may be a stored one. */
void words_redact(OptionTexts *words);

/* The key `sources` holds digests of the code that a player's program runs, by name, so that a run
 * never mixes the play of two versions.
 *
 * Digests the program, the files that its arguments name, and the scripts and Python modules beside
 * them that they use. Names hold no folder. The caller owns the result. */
json_t *sources_find(const char *const *command, const char *folder);

/* As the functions of a PlayerKind, for `sources` and `accept_edit`. */
bool sources_read(Player *player, const Spec *spec, GError **error);
void sources_describe(json_t *properties);
void sources_write(const Player *player, json_t *members);
void sources_list_conflicts(const Player *before, const Player *after, const char *prefix,
                            GString *conflicts);

/* With no move, no confidence and empty details. */
Explanation *explanation_new(const char *phase, int option_count);

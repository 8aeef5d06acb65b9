/* The key `on_invalid`: what becomes of a decision without a valid answer. Private to players/. */
#pragma once

#include "games/wording.h"
#include "players/kind.h"

typedef struct {
    enum { FALLBACK_FORFEIT, FALLBACK_DEFAULT_MOVE, FALLBACK_BOT } kind;
    InnerPlayer bot;
} Fallback;

/* As the functions of a PlayerKind. */
bool fallback_read(Fallback *fallback, const Player *player, const Spec *spec, GError **error);
void fallback_describe(json_t *inner, json_t *properties);
void fallback_clear(Fallback *fallback);
void fallback_write(const Fallback *fallback, json_t *members);
void fallback_list_conflicts(const Fallback *before, const Fallback *after, const char *prefix,
                             GString *conflicts);

/* Ends a decision with `action`, or as the fallback has it if that is negative. The step takes over
 * the explanation, with the move named in `phrases`. */
Step fallback_conclude(const Fallback *fallback, const Player *player, const Choice *choice,
                       Conversation *conversation, int action, Explanation *explanation,
                       const Phrases *phrases);

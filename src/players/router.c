/* Two players in a chain: the second decides whenever the first is not confident. */
#include "players/kind.h"

#include "base/error.h"
#include "base/schema.h"
#include "games/wording.h"
#include "players/model_player.h"

typedef struct {
    Player base;
    InnerPlayer first, then;
    double threshold;
} Router;

static const Option router_options[] = {
    {"threshold", OPTION_REAL, offsetof(Router, threshold),
     "the least confidence with which the first player keeps a move", "0.5", .min = 0, .max = 1},
    {0},
};

/* A chat model gives a confidence only if it is asked to. The experiment is still being read, so
 * its players may yet change. */
static bool require_confidence(Player *player)
{
    ModelPlayer *asked = player->kind == &model_player_kind ? (ModelPlayer *)player : NULL;

    if (asked != NULL && !asked->prompt.method->votes) {
        model_require_confidence(asked->model);
        player->gives_confidence = true;
    }
    return player->gives_confidence;
}

static bool read_router(Player *player, const Spec *spec, GError **error)
{
    static const char *const handled[] = {"first", "then", NULL};
    Router *self = (Router *)player;
    const OptionGroup group = {router_options, self};

    if (!spec_read_options(spec, &group, 1, handled, error) ||
        !inner_player_read(&self->first, player, spec, "first", error)) {
        return false;
    }
    if (!require_confidence((Player *)self->first.player)) {
        return fail_input(
            error,
            "first: \"%s\" gives no confidence, so the router could not tell when to "
            "hand over; use a model with any method but vote, or an engine that speaks jsonl",
            self->first.player->name);
    }
    if (spec_find(spec, "then") == NULL) {
        return fail_input(error, "a router needs the key then: the player to hand over to");
    }
    if (!inner_player_read(&self->then, player, spec, "then", error)) {
        return false;
    }
    const Player *first = self->first.player;
    const Player *then = self->then.player;

    player->reveal = MAX(first->reveal, then->reveal);
    player->gives_confidence = then->gives_confidence;
    player->has_principles = first->has_principles || then->has_principles;
    player->has_facts = first->has_facts || then->has_facts;
    return true;
}

static void describe_router(G_GNUC_UNUSED const Game *game, json_t *inner, json_t *properties)
{
    schema_add(properties, "first", "keeps the moves of which it is confident", json_copy(inner));
    schema_add(properties, "then", "decides the rest", json_copy(inner));
    schema_add_options(properties, router_options);
}

static void clear_router(Player *player)
{
    player_free(((Router *)player)->first.owned);
    player_free(((Router *)player)->then.owned);
}

static void write_router(const Player *player, json_t *members)
{
    const Router *self = (const Router *)player;

    json_object_set_new(members, "first", inner_player_to_json(&self->first));
    json_object_set_new(members, "then", inner_player_to_json(&self->then));
    options_write(router_options, self, members);
}

static void list_router_conflicts(const Player *before, const Player *after, const char *prefix,
                                  GString *conflicts)
{
    const Router *old = (const Router *)before;
    const Router *new = (const Router *)after;

    inner_player_list_conflicts(&old->first, &new->first, prefix, "first", conflicts);
    inner_player_list_conflicts(&old->then, &new->then, prefix, "then", conflicts);
    options_list_conflicts(router_options, old, new, prefix, conflicts);
}

static void continue_router(Player *player, const Player *stored)
{
    const Router *old = (const Router *)stored;
    Router *self = (Router *)player;

    if (self->first.owned != NULL) {
        player_continue_from(self->first.owned, old->first.player);
    }
    if (self->then.owned != NULL) {
        player_continue_from(self->then.owned, old->then.player);
    }
}

/* The copy's experiment is still being made, so its players may yet change. */
static void copy_unwritten(Player *copy, const Player *original)
{
    const Router *old = (const Router *)original;
    Router *self = (Router *)copy;

    player_copy_unwritten((Player *)self->first.player, old->first.player);
    player_copy_unwritten((Player *)self->then.player, old->then.player);
}

static void add_router_models(const Player *player, GPtrArray *models)
{
    player_add_models(((const Router *)player)->first.player, models);
    player_add_models(((const Router *)player)->then.player, models);
}

RouterParts player_router_parts(const Player *player)
{
    const Router *self = (const Router *)player;

    return player->kind == &router_kind
               ? (RouterParts){self->first.player, self->then.player, self->threshold}
               : (RouterParts){};
}

/* For a second player that sent no request, and so explained nothing. */
static Explanation *explain_silent(const Player *player, const Choice *choice, Action action,
                                   const Explanation *first)
{
    const Wording *wording = player->game->wording;
    Phrases phrases = wording_phrases(wording, LANGUAGE_ENGLISH);
    Explanation *explanation = explanation_new(first->phase, first->option_count);
    char name[MOVE_NAME_SIZE];

    wording->name_move(choice, action, &phrases, name);
    explanation->move = g_strdup(name);
    return explanation;
}

static void note_hand_over(Explanation *explanation, const Explanation *first)
{
    json_t *earlier =
        json_pack("{ss* so* ss*}", "move", first->defaulted ? NULL : first->move, "confidence",
                  json_real(first->confidence), "reason", first->reason);

    json_object_update(earlier, first->details);
    json_object_set_new(explanation->details, "first", earlier);
    explanation->handed_over = true;
    explanation->illegal += first->illegal;
    explanation->unreadable += first->unreadable;
    explanation->cut_off += first->cut_off;
    explanation->refused += first->refused;
}

static Step step_router(const Player *player, const Choice *choice, Conversation *conversation)
{
    const Router *self = (const Router *)player;

    /* A first player without a valid answer hands over, so its fallback must leave no trace. */
    Rng *rng = conversation->rng;
    Rng scratch = *rng;
    conversation->rng = &scratch;
    Step first = inner_player_step(&self->first, choice, conversation);
    conversation->rng = rng;

    if (router_keeps(first.explanation != NULL,
                     first.explanation != NULL ? first.explanation->confidence : 0,
                     self->threshold)) {
        return first;
    }
    Step then = inner_player_step(&self->then, choice, conversation);

    if (then.kind != STEP_ASK) {
        if (then.explanation == NULL) {
            then.explanation = explain_silent(player, choice, then.action, first.explanation);
        }
        note_hand_over(then.explanation, first.explanation);
    }
    explanation_free(first.explanation);
    return then;
}

const PlayerKind router_kind = {
    .key = "first",
    .size = sizeof(Router),
    .read = read_router,
    .describe = describe_router,
    .clear = clear_router,
    .write = write_router,
    .list_conflicts = list_router_conflicts,
    .continue_from = continue_router,
    .copy_unwritten = copy_unwritten,
    .add_models = add_router_models,
    .step = step_router,
};

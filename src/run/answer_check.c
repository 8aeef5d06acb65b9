#include "run/answer_check.h"

#include "base/error.h"
#include "store/discard.h"
#include "store/totals.h"

enum { VALID_TO_TRUST = 5, INVALID_TO_STOP = 40, NOBODY = -1 };

typedef struct {
    int valid, invalid;
    int cut_off, refused, illegal; /* of this session */
} PlayerAnswers;

struct AnswerCheck {
    const Experiment *experiment;
    PlayerAnswers *players;
    int failing;
};

static void note_if_failing(AnswerCheck *answer_check, int player)
{
    const PlayerAnswers *answers = &answer_check->players[player];

    if (answer_check->failing == NOBODY && answers->valid < VALID_TO_TRUST &&
        answers->invalid >= INVALID_TO_STOP) {
        answer_check->failing = player;
    }
}

AnswerCheck *answer_check_new(const Store *store, GError **error)
{
    g_autoptr(GArray) counts = store_read_answer_counts(store, VALID_TO_TRUST, error);

    if (counts == NULL) {
        return NULL;
    }

    AnswerCheck *answer_check = g_new(AnswerCheck, 1);
    *answer_check =
        (AnswerCheck){store_experiment(store), g_new0(PlayerAnswers, counts->len), NOBODY};
    for (int player = 0; player < (int)counts->len; player++) {
        AnswerCount count = g_array_index(counts, AnswerCount, player);

        if (!player_set_has(answer_check->experiment->retired, player)) {
            answer_check->players[player] = (PlayerAnswers){count.valid, count.invalid};
            note_if_failing(answer_check, player);
        }
    }
    return answer_check;
}

void answer_check_free(AnswerCheck *answer_check)
{
    g_free(answer_check->players);
    g_free(answer_check);
}

void answer_check_add(AnswerCheck *answer_check, const DecisionRow *decision)
{
    const Explanation *why = decision->explanation;
    PlayerAnswers *answers = &answer_check->players[decision->player];

    if (why == NULL || decision->replayed || answers->valid >= VALID_TO_TRUST) {
        return;
    }
    answers->valid += why->move != NULL && !why->defaulted;
    answers->invalid += explanation_invalid_answers(why);
    answers->cut_off += why->cut_off;
    answers->refused += why->refused;
    answers->illegal += why->illegal;
    note_if_failing(answer_check, decision->player);
}

static const char *likely_cure(const Player *player, const PlayerAnswers *answers)
{
    g_autoptr(json_t) settings = player_to_json(player);

    if (2 * answers->cut_off > answers->invalid) {
        return "The token cap cut them off: raise the player's max_tokens.";
    }
    if (2 * answers->refused > answers->invalid) {
        return "The model refused to answer: reword the player's prompt, or take another model.";
    }
    if (json_is_false(json_object_get(settings, "schema"))) {
        return "Try schema: true with constrain: true, if the server can enforce a JSON schema.";
    }
    if (2 * answers->illegal > answers->invalid) {
        return "They named no legal move: try constrain: true, or schema: false if the server "
               "does not enforce JSON schemas.";
    }
    return "Some servers mishandle the JSON schema that is sent with each call: try schema: false.";
}

bool answer_check_passes(const AnswerCheck *answer_check, GError **error)
{
    if (answer_check->failing == NOBODY) {
        return true;
    }

    const Player *player = answer_check->experiment->players->pdata[answer_check->failing];
    return fail_with(
        error, MAGURE_ERROR_STOPPED,
        "%s: nearly all of its first answers were invalid. %s\n"
        "magure prompt shows what it is sent, and the run file's call_log has its replies. They "
        "stay charged but do not count: you may change this player's settings, and its games are "
        "played again. Pass --anyway to accept such answers as its play.",
        player_name(player), likely_cure(player, &answer_check->players[answer_check->failing]));
}

bool answer_check_discard(const AnswerCheck *answer_check, Store *store, GError **error)
{
    bool written = store_begin(store, error);

    for (int player = 0; written && player < (int)answer_check->experiment->players->len;
         player++) {
        const PlayerAnswers *answers = &answer_check->players[player];

        if (player == answer_check->failing ||
            (answers->valid < VALID_TO_TRUST && answers->invalid > answers->valid)) {
            written = store_discard_answers(store, player, error);
        }
    }
    return written && store_commit(store, error);
}

static GPtrArray *models_of(const Experiment *experiment, PlayerSet players)
{
    GPtrArray *models = g_ptr_array_new();

    for (int player = 0; player < (int)experiment->players->len; player++) {
        if (player_set_has(players, player)) {
            player_add_models(experiment->players->pdata[player], models);
        }
    }
    return models;
}

static bool have_one_in_common(GPtrArray *some, GPtrArray *others)
{
    for (guint i = 0; i < some->len; i++) {
        if (g_ptr_array_find(others, some->pdata[i], NULL)) {
            return true;
        }
    }
    return false;
}

/* It goes by their models, since a router answers with those of its parts. */
bool answer_check_find_curable(const Store *store, PlayerSet *curable, GError **error)
{
    const Experiment *experiment = store_experiment(store);
    Answerers answerers;

    if (!store_read_answerers(store, &answerers, error)) {
        return false;
    }

    g_autoptr(GPtrArray) in_use = models_of(experiment, answerers.in_use);
    g_autoptr(GPtrArray) discarded = models_of(experiment, answerers.discarded);
    *curable = 0;
    for (int player = 0; player < (int)experiment->players->len; player++) {
        g_autoptr(GPtrArray) own = models_of(experiment, player_set_of(player));

        if (have_one_in_common(own, discarded) && !have_one_in_common(own, in_use)) {
            *curable |= player_set_of(player);
        }
    }
    return true;
}

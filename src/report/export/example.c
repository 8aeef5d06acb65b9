#include "report/export/example.h"

#include <math.h>

#include "games/wording.h"
#include "players/preview.h"
#include "providers/question.h"
#include "report/common/move_values.h"

Player *example_default_player(const Game *game)
{
    g_autoptr(json_t) spec = json_pack("{ss}", "model", "ollama/any");

    return player_new(game, "model", spec, NULL, NULL, NULL, NULL);
}

char *example_prompt(const Record *record, const void *state, int seat, const Player *player,
                     uint64_t order_seed)
{
    if (player == NULL || player_is_bot(player)) {
        return NULL;
    }

    const Simulator *simulator = record->game->simulator;
    Decision decision = {.order_seed = order_seed, .record = record};

    choice_init(&decision.choice, simulator, state, seat, player_reveal(player));

    g_autoptr(GPtrArray) requests = player_preview(player, &decision, NULL, NULL);
    for (guint i = 0; i < requests->len; i++) {
        const Request *request = requests->pdata[i];

        if (request->cap > 0) {
            g_autofree char *text = request_describe(request);
            const char *messages = strstr(text, "\n--- "); /* after the address and settings */

            return g_strdup(messages != NULL ? messages + 1 : text);
        }
    }
    return NULL;
}

json_t *example_feedback(const Game *game, const Choice *choice, int move, const Grade *grade)
{
    Phrases phrases = wording_phrases(game->wording, LANGUAGE_ENGLISH);
    char played[MOVE_NAME_SIZE];
    char best[MOVE_NAME_SIZE];

    if (grade == NULL || isnan(grade->loss) || move < 0 || !choice_allows(choice, (Action)move) ||
        !choice_allows(choice, grade->best)) {
        return json_null();
    }
    game->wording->name_move(choice, (Action)move, &phrases, played);
    game->wording->name_move(choice, grade->best, &phrases, best);
    if (g_str_equal(played, best)) {
        return json_sprintf("\"%s\" is the best move.", played);
    }
    if (loss_is_within_noise(grade->loss, grade->standard_error)) {
        return json_sprintf("\"%s\" is about as good as the best move, \"%s\".", played, best);
    }

    g_autofree char *loss = loss_text(grade->loss, grade->standard_error, LANGUAGE_ENGLISH);
    return json_sprintf("\"%s\" loses %s %s against the best move, \"%s\"%s%s.", played, loss,
                        game->judge->unit, best, grade->kind != NULL ? ". The mistake: " : "",
                        grade->kind != NULL
                            ? judge_label(game->judge, LANGUAGE_ENGLISH, "kinds", grade->kind)
                            : "");
}

/* Each player's costliest decisions, with what the judge made of every move there. */
#include "games/position.h"
#include "report/common/move_values.h"
#include "report/run/review.h"
#include "store/reviews.h"

enum { MOST_OF_A_PLAYER = 3, MOST_DECISIONS = 12 };

/* NULL if the grade does not fit its game. The caller owns the result. */
static json_t *write_decision(const Store *store, const GameGrade *found, Language language)
{
    const Game *game = store->game;
    const Grade *grade = &found->grade;
    g_autoptr(StoredGame) stored = store_read_checked_game(store, found->game, NULL);
    Valuation valuation;
    Choice choice;

    if (stored == NULL || grade->turn < 1 || (size_t)grade->turn > stored->record.action_count) {
        return NULL;
    }

    g_autofree void *state = record_replay(&stored->record, grade->turn - 1, NULL, NULL);
    choice_init(&choice, game->simulator, state, seat_set_first(game->simulator->to_act(state)),
                REVEAL_NONE);
    if (!valuation_read(game, grade, &choice, &valuation)) {
        return NULL;
    }

    const MoveValue *played =
        valuation_find_named(game, &valuation, &choice, stored->record.actions[grade->turn - 1]);
    if (played == NULL) {
        return NULL;
    }

    json_t *moves = valuation_to_json(game, &valuation, &choice, language);
    json_t *decision =
        json_pack("{so sI si si sO so so}", "name",
                  json_from_text(store->players->pdata[stored->players[choice.view.seat]]), "game",
                  (json_int_t)found->game, "turn", grade->turn, "seat", choice.view.seat, "best",
                  json_object_get(json_array_get(moves, 0), "move"), "position",
                  position_lines(game, &choice, language), "option_values", moves);
    json_object_update(decision, json_array_get(moves, played - valuation.moves));
    return decision;
}

bool worst_decisions_write(const Store *store, Language language, json_t *report, GError **error)
{
    json_t *grades = json_object_get(report, "grades");

    if (grades == NULL) {
        return true;
    }

    g_autoptr(GArray) found =
        store_read_clear_mistakes(store, MOST_OF_A_PLAYER, MOST_DECISIONS, error);
    json_t *decisions = json_array();

    json_object_set_new(grades, "worst", decisions);
    for (guint i = 0; found != NULL && i < found->len; i++) {
        json_t *decision = write_decision(store, &g_array_index(found, GameGrade, i), language);

        if (decision != NULL) {
            json_array_append_new(decisions, decision);
        }
    }
    return found != NULL;
}

void worst_decisions_draw(const Page *page, const json_t *grades)
{
    const json_t *decisions = json_object_get(grades, "worst");

    if (json_array_size(decisions) == 0) {
        return;
    }
    page_heading(page, "worst_decisions");
    page_note(page, "worst_decisions");
    document_paragraph(page->document,
                       judge_label(page->game->judge, page->language, "judge", "figures"));
    for (size_t i = 0; i < json_array_size(decisions); i++) {
        const json_t *decision = json_array_get(decisions, i);
        const json_t *lines = json_object_get(decision, "position");
        g_autofree char *game = g_strdup_printf("%.0f", number_at(decision, "game"));
        g_autofree char *key = g_strdup_printf("worst_decision_%zu", i + 1);

        page_paragraph(page, phrase(page->language, "worst_decision", "game", game, "turn",
                                    number_count(number_at(decision, "turn")).text, "name",
                                    text_at(decision, "name"), "move", text_at(decision, "move"),
                                    "best", text_at(decision, "best")));
        for (size_t line = 0; line < json_array_size(lines); line++) {
            document_item(page->document, json_string_value(json_array_get(lines, line)));
        }
        move_values_draw(page, g_intern_string(key), json_object_get(decision, "option_values"),
                         (const char *const[]){text_at(decision, "move"), NULL});
    }
}

#include "report/common/graded_decision.h"

#include <math.h>

#include "games/picture.h"
#include "games/position.h"
#include "report/common/move_values.h"

const char *mistakes_word(Language language, const char *key)
{
    return messages_text(messages_get("report/common/mistakes.ini"), language, "mistakes", key);
}

/* What the move lost and why, and the judge's figures in which the best move differs. */
static json_t *explain(const Judge *judge, const json_t *played, const json_t *best,
                       Language language)
{
    const char *kind = text_at(played, "kind");
    g_autofree char *loss =
        loss_text(number_at(played, "loss"), number_at(played, "standard_error"), language);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) figures = g_string_new(NULL);

    phrase_append(text, language,
                  mistakes_phrase(language, kind != NULL ? "loss_of_kind" : "loss", "loss", loss,
                                  "unit", judge_label(judge, language, "judge", "loss"), "kind",
                                  kind != NULL ? judge_label(judge, language, "kinds", kind) : ""));
    for (const MoveFigure *figure = judge->figures; figure->name != NULL; figure++) {
        NumberText own = number_text(number_at(played, figure->name), figure->style);
        NumberText better = number_text(number_at(best, figure->name), figure->style);

        if (isfinite(number_at(played, figure->name) + number_at(best, figure->name)) &&
            !g_str_equal(own.text, better.text)) {
            g_autofree char *change = mistakes_phrase(
                language, "change", "figure", judge_label(judge, language, "figures", figure->name),
                "own", own.text, "better", better.text);

            g_string_append_printf(
                figures, "%s%s", figures->len > 0 ? mistakes_word(language, "comma") : "", change);
        }
    }
    if (figures->len > 0) {
        phrase_append(text, language,
                      mistakes_phrase(language, "changes", "best", text_at(best, "move"), "changes",
                                      figures->str));
    }
    return json_string(text->str);
}

static json_t *write_picture(const GradedDecision *decision, const Choice *choice, Action best,
                             const MoveValue *played, Language language)
{
    Viewpoint viewpoint = {choice->view.seat, REVEAL_NONE, language, {"", "", "", ""}};
    Frame frame = {decision->record->game, &viewpoint,
                   choice->view,           .choice = choice,
                   .move = decision->move, .turn = (int)decision->record->action_count + 1};
    Marks marks = {2, {{best, "0", 1}, {decision->move, "", 0.3}}};

    for (int seat = 0; decision->seat_names != NULL && seat < frame.game->simulator->seats;
         seat++) {
        viewpoint.names[seat] = decision->seat_names[seat];
    }
    g_strlcpy(marks.items[1].text, loss_number(played->loss, played->standard_error).text,
              MARK_TEXT_SIZE);

    g_autofree char *svg = picture_still(&frame, &marks);
    return json_string(svg);
}

json_t *graded_decision_write(const GradedDecision *decision, ReportStyle style)
{
    const Game *game = decision->record->game;
    Valuation valuation;
    Choice choice;
    g_autofree void *state = position_open(decision->record, REVEAL_NONE, &choice);
    const MoveValue *played =
        state != NULL && valuation_read(game, decision->grade, &choice, &valuation)
            ? valuation_find_named(game, &valuation, &choice, decision->move)
            : NULL;

    if (played == NULL) {
        return NULL;
    }

    json_t *moves = valuation_to_json(game, &valuation, &choice, style.language);
    json_t *own = json_array_get(moves, played - valuation.moves);
    json_t *row =
        json_pack("{so si sO}", "name", json_from_text(decision->name), "seat", choice.view.seat,
                  "best", json_object_get(json_array_get(moves, 0), "move"));

    json_object_update(row, own);
    if (picture_of(game)->move_number != NULL) {
        json_object_set_new(row, "move_number",
                            json_integer(picture_of(game)->move_number(&choice.view)));
    }
    json_object_update_new(
        row,
        json_pack("{so? sb so so so}", "reason",
                  decision->reason != NULL ? json_from_text(decision->reason) : NULL, "defaulted",
                  decision->defaulted, "explanation",
                  explain(game->judge, own, json_array_get(moves, 0), style.language), "situation",
                  position_lines(game, &choice, style.language), "option_values", moves));
    if (style.format == REPORT_HTML || style.figures != NULL) {
        json_object_set_new(
            row, "picture",
            write_picture(decision, &choice, valuation.moves[0].move, played, style.language));
    }
    return row;
}

static void draw_decision(const Page *page, const json_t *decision, const char *key,
                          ReportFormat format)
{
    Language language = page->language;
    bool in_game = !isnan(number_at(decision, "game"));
    bool numbered = !isnan(number_at(decision, "move_number"));
    g_autofree char *number =
        g_strdup_printf("%.0f", number_at(decision, in_game ? "game" : "position"));
    g_autofree char *subject =
        mistakes_phrase(language,
                        !in_game   ? "at_position"
                        : numbered ? "in_game_at_move"
                                   : "in_game",
                        "number", number, "turn",
                        number_count(number_at(decision, numbered ? "move_number" : "turn")).text,
                        "name", text_at(decision, "name"), "move", text_at(decision, "move"),
                        "best", text_at(decision, "best"));

    document_subject(page->document, key, subject);
    if (format != REPORT_HTML) {
        page_position(page, json_object_get(decision, "situation"));
    }
    if (text_at(decision, "picture") != NULL) {
        document_picture(page->document, key, text_at(decision, "picture"),
                         mistakes_word(language, "picture"));
    }
    if (flag_at(decision, "defaulted")) {
        document_item(page->document, mistakes_word(language, "defaulted"));
    } else if (text_at(decision, "reason") != NULL) {
        page_item(page, mistakes_phrase(language, "reason", "reason", text_at(decision, "reason")));
    }
    document_item(page->document, text_at(decision, "explanation"));

    /* A terminal has no room for the kinds, and the explanation names that of the chosen move. */
    g_autoptr(json_t) moves = json_deep_copy(json_object_get(decision, "option_values"));
    for (size_t i = 0; format == REPORT_TEXT && i < json_array_size(moves); i++) {
        json_object_del(json_array_get(moves, i), "kind");
    }
    move_values_draw(page, key, moves, (const char *const[]){text_at(decision, "move"), NULL});
}

void graded_decisions_draw(const Page *page, json_t *decisions, size_t most, ReportFormat format)
{
    size_t i;
    json_t *decision;

    json_array_foreach (decisions, i, decision) {
        g_autofree char *key = g_strdup_printf("worst_decision_%zu", i + 1);

        if (i == 0) {
            g_autoptr(GString) note = g_string_new(mistakes_word(page->language, "moves_note"));

            phrase_append(
                note, page->language,
                g_strdup(judge_label(page->game->judge, page->language, "judge", "figures")));
            page_heading(page, "worst_decisions");
            document_paragraph(page->document, note->str);
            if (format != REPORT_HTML) {
                page_position_legend(page);
            }
        }
        if (i < most) {
            draw_decision(page, decision, key, format);
        }
        json_object_del(decision, "picture");
    }
}

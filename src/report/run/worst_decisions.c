/* Each player's costliest decisions, with what the judge made of every move there. */
#include "analysis/results/top_highlights.h"
#include "report/common/graded_decision.h"
#include "report/replay/commentary.h"
#include "report/run/review.h"

enum { MOST_DECISIONS = 12 };

static const Grade *find_grade(const Commentary *commentary, int turn)
{
    for (guint i = 0; i < commentary->grades->len; i++) {
        if (g_array_index(commentary->grades, Grade, i).turn == turn) {
            return &g_array_index(commentary->grades, Grade, i);
        }
    }
    return NULL;
}

json_t *worst_decision_write(const Store *store, int64_t game, int turn, ReportStyle style)
{
    g_autoptr(Commentary) commentary = commentary_read(store, game, style.language, NULL);
    const Grade *grade = commentary != NULL ? find_grade(commentary, turn) : NULL;

    if (grade == NULL || turn < 1 || (size_t)turn > commentary->game->record.action_count) {
        return NULL;
    }

    Record before = commentary->game->record;
    GradedDecision decision = {&before, before.actions[turn - 1], grade,
                               commentary->names[grade->seat], .seat_names = commentary->names};
    before.action_count = turn - 1;
    for (guint i = 0; i < commentary->decisions->len; i++) {
        const DecisionRow *row = &g_array_index(commentary->decisions, DecisionRow, i);

        if (row->turn == turn) {
            decision.reason = row->explanation->reason;
            decision.defaulted = row->explanation->defaulted;
        }
    }

    json_t *row = graded_decision_write(&decision, style);
    json_object_update_new(row, json_pack("{sI si}", "game", (json_int_t)game, "turn", turn));
    return row;
}

static void add_decisions(const Store *store, const GArray *found, bool of_bots, ReportStyle style,
                          json_t *decisions)
{
    for (guint i = 0; i < found->len && json_array_size(decisions) < MOST_DECISIONS; i++) {
        const GameGrade *mistake = &g_array_index(found, GameGrade, i);
        GameResult result;

        if (store_read_result(store, mistake->game, &result, NULL) &&
            plays_as_bot(store, result.players[mistake->grade.seat]) == of_bots) {
            json_array_append_new(
                decisions, worst_decision_write(store, mistake->game, mistake->grade.turn, style));
        }
    }
}

void worst_decisions_write(const Grades *grades, ReportStyle style, json_t *report)
{
    const Store *store = grades->store;
    g_autoptr(GArray) found = grades_list_worst(grades);

    if (grades->games == 0) {
        return;
    }

    /* Readers come for their models' mistakes, so a bot's are shown only where there are no others.
     */
    json_t *decisions = json_array();
    add_decisions(store, found, false, style, decisions);
    if (json_array_size(decisions) == 0) {
        add_decisions(store, found, true, style, decisions);
    }
    json_object_set_new(json_object_get(report, "grades"), "worst", decisions);
}

#include "report/replay/grade_note.h"

#include <math.h>

#include "base/template.h"
#include "draw/svg.h"
#include "games/wording.h"
#include "report/common/move_values.h"
#include "report/replay/commentary.h"

/* Such a grade only compares the move with that of a bot. */
static bool is_by_a_bot(const Judge *judge, const Grade *grade)
{
    return judge_yardstick(judge, grade->version) != NULL && grade->option_values == NULL;
}

char *grade_loss_text(const Judge *judge, const Grade *grade, Language language)
{
    return is_by_a_bot(judge, grade) ? g_strdup(number_count(grade->loss).text)
                                     : loss_text(grade->loss, grade->standard_error, language);
}

static void append_best(GString *out, const Frame *frame, const Grade *grade, Language language)
{
    const Phrases phrases = wording_phrases(frame->game->wording, language);
    const char *yardstick = judge_yardstick(frame->game->judge, grade->version);
    bool by_a_bot = is_by_a_bot(frame->game->judge, grade);
    g_autofree char *title = template_fill(replay_word(language, by_a_bot ? "yardstick" : "best"),
                                           "name", yardstick, NULL);
    char best[MOVE_NAME_SIZE];

    frame->game->wording->name_move(frame->choice, grade->best, &phrases, best);
    markup_append(out, "<div><dt>%s</dt><dd>%s</dd></div>", title, best);
    if (isfinite(grade->loss)) {
        g_autofree char *loss = grade_loss_text(frame->game->judge, grade, language);

        markup_append(out, "<div><dt>%s (%s)</dt><dd>%s</dd></div>",
                      judge_label(frame->game->judge, language, "judge", "loss"),
                      replay_word(language, grade->exact ? "exact"
                                            : by_a_bot   ? "rough"
                                                         : "estimated"),
                      loss);
    }
}

static void append_mistakes(GString *out, const Judge *judge, const Grade *grade, Language language)
{
    static const char form[] = "<div><dd class='mistake'>%s</dd></div>";

    if (grade->kind != NULL && !loss_is_within_noise(grade->loss, grade->standard_error)) {
        markup_append(out, form, judge_label(judge, language, "kinds", grade->kind));
    }
    for (int mark = 0; judge->marks[mark] != NULL; mark++) {
        if (grade->marks >> mark & 1) {
            markup_append(out, form, judge_label(judge, language, "marks", judge->marks[mark]));
        }
    }
}

static void append_move(GString *out, const Frame *frame, const MoveValue *value, bool played,
                        Language language)
{
    const Judge *judge = frame->game->judge;
    const Phrases phrases = wording_phrases(frame->game->wording, language);
    g_autofree char *loss = loss_text(value->loss, value->standard_error, language);
    bool worse = value->kind != NULL && !loss_is_within_noise(value->loss, value->standard_error);
    char name[MOVE_NAME_SIZE];

    frame->game->wording->name_move(frame->choice, value->move, &phrases, name);
    markup_append(out, played ? "<tr class='picked'><td>%s<td>%s" : "<tr><td>%s<td>%s", name, loss);
    if (worse) {
        markup_append(out, "<small>%s</small>", judge_label(judge, language, "kinds", value->kind));
    }
    for (int i = 0; judge->figures[i].name != NULL; i++) {
        markup_append(out, "<td>%s", number_text(value->figures[i], judge->figures[i].style).text);
    }
}

static void append_moves(GString *out, const Frame *frame, const Valuation *valuation,
                         Language language)
{
    const Judge *judge = frame->game->judge;
    const MoveValue *played =
        valuation_find_named(frame->game, valuation, frame->choice, (Action)frame->move);

    markup_append(out, "<div class='options values'><table><tr><th>%s<th>%s",
                  replay_word(language, "move_values"),
                  judge_label(judge, language, "judge", "loss"));
    for (int i = 0; judge->figures[i].name != NULL; i++) {
        markup_append(out, "<th>%s",
                      judge_label(judge, language, "figures", judge->figures[i].name));
    }
    for (int i = 0; i < valuation->count; i++) {
        append_move(out, frame, &valuation->moves[i], &valuation->moves[i] == played, language);
    }
    g_string_append(out, "</table></div>");
}

void grade_note_append(GString *out, const Frame *frame, const Grade *grade, Language language)
{
    g_string_append(out, "<dl class='figures grade'>");
    append_best(out, frame, grade, language);
    append_mistakes(out, frame->game->judge, grade, language);
    g_string_append(out, "</dl>");
}

bool grade_note_append_moves(GString *out, const Frame *frame, const Grade *grade,
                             Language language)
{
    Valuation valuation;

    if (!valuation_read(frame->game, grade, frame->choice, &valuation)) {
        return false;
    }
    append_moves(out, frame, &valuation, language);
    return true;
}

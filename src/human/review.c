#include "human/review.h"

#include <math.h>

#include "base/template.h"
#include "draw/svg.h"
#include "games/wording.h"
#include "human/frames.h"
#include "report/common/move_values.h"

enum { MOST_LISTED = 5 };

typedef struct {
    const Grade *grade;
    char *chapter; /* may be NULL */
    int number;
    char played[MOVE_NAME_SIZE], best[MOVE_NAME_SIZE];
} OwnMistake;

typedef struct {
    const Commentary *commentary;
    int decisions;
    GArray *mistakes;
} OwnGrades;

static void mistake_clear(void *mistake)
{
    g_free(((OwnMistake *)mistake)->chapter);
}

static int compare_losses(const void *a, const void *b)
{
    double first = ((const OwnMistake *)a)->grade->loss;
    double second = ((const OwnMistake *)b)->grade->loss;

    return (first < second) - (first > second);
}

static void collect_grade(const Frame *frame, void *context)
{
    OwnGrades *own = context;
    const Grade *grade = commentary_grade(own->commentary, frame);
    const Picture *picture = picture_of(frame->game);
    const Phrases phrases = wording_phrases(frame->game->wording, frame->viewpoint->language);

    if (grade == NULL || frame->event != NULL || grade->seat != frame->viewpoint->seat) {
        return;
    }
    own->decisions++;
    if (grade_is_mistake(grade)) {
        OwnMistake mistake = {grade, picture->chapter != NULL ? picture->chapter(frame) : NULL,
                              picture_move_number(frame->game, &frame->view, frame->turn)};

        frame->game->wording->name_move(frame->choice, frame->move, &phrases, mistake.played);
        frame->game->wording->name_move(frame->choice, grade->best, &phrases, mistake.best);
        g_array_append_val(own->mistakes, mistake);
    }
}

static void append_luck(GString *out, const Commentary *commentary, const Viewpoint *viewpoint)
{
    const GArray *scores = commentary->running_scores;
    const NumberStyle style = {.plus = true};

    if (scores->len == 0) {
        return;
    }

    const RunningScore *score = &g_array_index(scores, RunningScore, scores->len - 1);
    double gain = score->gain[viewpoint->seat];
    double luck = round(score->luck[viewpoint->seat]);
    g_autofree char *text = template_fill(
        human_word(viewpoint->language, "luck"), "gain", number_text(gain, style).text, "luck",
        number_text(luck, style).text, "play", number_text(gain - luck, style).text, NULL);

    markup_append(out, "<p>%s</p><p class='hint'>%s</p>", text,
                  replay_word(viewpoint->language, "split_means"));
}

static void append_mistakes(GString *out, const Judge *judge, const GArray *mistakes,
                            Language language, const char *replay)
{
    markup_append(out, "<table><tr><th>%s<th>%s<th>%s<th>%s", human_word(language, "when"),
                  human_word(language, "played"), replay_word(language, "best"),
                  judge_label(judge, language, "judge", "loss"));
    for (guint i = 0; i < MIN(mistakes->len, (guint)MOST_LISTED); i++) {
        const OwnMistake *mistake = &g_array_index(mistakes, OwnMistake, i);
        const Grade *grade = mistake->grade;
        g_autofree char *address = g_strdup_printf("%s#%d", replay, grade->turn);
        g_autofree char *loss = loss_text(grade->loss, grade->standard_error, language);
        g_autofree char *move = template_fill(human_word(language, "move"), "number",
                                              number_count(mistake->number).text, NULL);

        markup_append(out, "<tr><td><a href='%s'>%s</a><td>%s<td>%s<td>%s", address,
                      mistake->chapter != NULL ? mistake->chapter : move, mistake->played,
                      mistake->best, loss);
    }
    g_string_append(out, "</table>");
}

void human_review_append(GString *out, const Commentary *commentary, const Viewpoint *viewpoint)
{
    const Record *record = &commentary->game->record;
    Language language = viewpoint->language;
    g_autoptr(GArray) mistakes = g_array_new(FALSE, FALSE, sizeof(OwnMistake));
    OwnGrades own = {commentary, 0, mistakes};
    g_autofree char *replay =
        g_strdup_printf("/replay?game=%lld&seat=%d&lang=%s", (long long)commentary->id,
                        viewpoint->seat, language_codes[language]);

    g_array_set_clear_func(mistakes, mistake_clear);
    picture_each_frame(record, viewpoint, collect_grade, &own, NULL);
    g_array_sort(mistakes, compare_losses);
    markup_append(out, "<h2>%s</h2>", human_word(language, "review"));
    append_luck(out, commentary, viewpoint);
    if (own.decisions > 0) {
        g_autofree char *text = template_fill(human_word(language, "graded"), "mistakes",
                                              number_count(mistakes->len).text, "decisions",
                                              number_count(own.decisions).text, NULL);

        markup_append(out, "<p>%s</p>", text);
    }
    if (mistakes->len > 0) {
        append_mistakes(out, record->game->judge, mistakes, language, replay);
    }
    markup_append(out, "<p><a href='%s'>%s</a> · <a href='/standings?lang=%s'>%s</a></p>", replay,
                  human_word(language, "replay"), language_codes[language],
                  human_word(language, "report"));
}

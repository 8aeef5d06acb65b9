#include "report/replay/note.h"

#include <math.h>

#include "base/template.h"
#include "draw/number.h"
#include "draw/svg.h"
#include "games/wording.h"
#include "report/replay/grade_note.h"

static const NumberStyle PERCENT = {.kind = NUMBER_PERCENT};

typedef struct {
    GString *out;
    Phrases phrases; /* the game's */
} Note;

static const char *word(const Note *note, const char *key)
{
    return replay_word(note->phrases.language, key);
}

/* A key that a run file holds, in the game's words if it has any. */
static const char *game_word(const Note *note, const char *group, const char *key)
{
    const char *text = messages_find(note->phrases.messages, note->phrases.language, group, key);

    return text != NULL ? text : key;
}

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static void append_figure(const Note *note, const char *key, double value, NumberStyle style)
{
    if (isfinite(value)) {
        markup_append(note->out, "<div><dt>%s</dt><dd>%s</dd></div>", word(note, key),
                      number_text(value, style).text);
    }
}

static void append_reason(const Note *note, const char *reason)
{
    if (reason != NULL && *reason != '\0') {
        markup_append(note->out, "<blockquote>%s</blockquote>", reason);
    }
}

/* The model's answer, flagged if the truth is otherwise. */
static void append_check(const Note *note, const json_t *check, size_t option)
{
    const json_t *answer = json_array_get(json_object_get(check, "answers"), option);
    bool truth = json_is_true(json_array_get(json_object_get(check, "truths"), option));
    bool yes = json_number_value(answer) >= 0.5;

    if (!json_is_number(answer)) {
        g_string_append(note->out, "<td></td>");
        return;
    }
    markup_append(note->out, yes == truth ? "<td>%s</td>" : "<td class='wrong'>%s</td>",
                  word(note, yes ? "yes" : "no"));
}

static void append_probability(const Note *note, const json_t *probability)
{
    double value = json_is_number(probability) ? json_number_value(probability) : NAN;

    markup_append(note->out, "<td class='share'><meter value='%s'></meter>%s</td>",
                  number_text(value, (NumberStyle){.decimals = 2}).text,
                  number_text(value, PERCENT).text);
}

static void append_moves(const Note *note, const json_t *names, const char *played)
{
    const json_t *name;
    size_t index;

    markup_append(note->out, "<h4>%s</h4><ul class='moves'>", word(note, "options"));
    json_array_foreach (names, index, name) {
        markup_append(note->out,
                      g_strcmp0(text_of(name), played) == 0 ? "<li class='picked'>%s" : "<li>%s",
                      text_of(name));
    }
    g_string_append(note->out, "</ul>");
}

/* The checks that were asked of any option. The caller owns the result. */
static json_t *asked_checks(const json_t *details)
{
    json_t *asked = json_object();
    const char *fact;
    json_t *check;

    json_object_foreach (json_object_get(details, "checks"), fact, check) {
        const json_t *answer;
        size_t index;

        json_array_foreach (json_object_get(check, "answers"), index, answer) {
            if (json_is_number(answer)) {
                json_object_set(asked, fact, check);
            }
        }
    }
    return asked;
}

/* In the order shown to the model. */
static void append_options(const Note *note, const json_t *details, const char *move)
{
    const json_t *probabilities = json_object_get(details, "probabilities");
    g_autoptr(json_t) checks = asked_checks(details);
    const json_t *option;
    const char *fact;
    json_t *check;
    size_t index;

    if (probabilities == NULL && json_object_size(checks) == 0) {
        append_moves(note, json_object_get(details, "options"), move);
        return;
    }
    markup_append(note->out, "<div class='options'><table><tr><th>%s</th>", word(note, "options"));
    if (probabilities != NULL) {
        markup_append(note->out, "<th>%s</th>", word(note, "probability"));
    }
    json_object_foreach (checks, fact, check) {
        markup_append(note->out, "<th class='fact'>%s</th>", game_word(note, "label", fact));
    }
    json_array_foreach (json_object_get(details, "options"), index, option) {
        markup_append(note->out,
                      g_strcmp0(text_of(option), move) == 0 ? "<tr class='picked'><td>%s</td>"
                                                            : "<tr><td>%s</td>",
                      text_of(option));
        if (probabilities != NULL) {
            append_probability(note, json_array_get(probabilities, index));
        }
        json_object_foreach (checks, fact, check) {
            append_check(note, check, index);
        }
    }
    g_string_append(note->out, "</table></div>");
    if (json_object_size(checks) > 0) {
        markup_append(note->out, "<p class='hint'>%s</p>", word(note, "checks_hint"));
    }
}

static void append_votes(const Note *note, json_t *votes)
{
    const char *viewpoint;
    json_t *move;

    if (json_object_size(votes) == 0) {
        return;
    }
    markup_append(note->out, "<h4>%s</h4><dl class='figures'>", word(note, "votes"));
    json_object_foreach (votes, viewpoint, move) {
        markup_append(note->out, "<div><dt>%s</dt><dd>%s</dd></div>", viewpoint, text_of(move));
    }
    g_string_append(note->out, "</dl>");
}

/* What a router's first player would have done. */
static void append_hand_over(const Note *note, const json_t *first)
{
    const json_t *move = json_object_get(first, "move");
    const json_t *confidence = json_object_get(first, "confidence");
    g_autofree char *text =
        template_fill(word(note, move == NULL         ? "first_failed"
                                 : confidence == NULL ? "first_chose"
                                                      : "first_was_unsure"),
                      "move", text_of(move), "confidence",
                      number_text(json_number_value(confidence), PERCENT).text, NULL);

    markup_append(note->out, "<details data-name='first' class='hand-over'><summary>%s</summary>",
                  text);
    append_reason(note, json_string_value(json_object_get(first, "reason")));
    append_options(note, first, json_string_value(move));
    append_votes(note, json_object_get(first, "votes"));
    g_string_append(note->out, "</details>");
}

static void append_decision(const Note *note, const DecisionRow *decision)
{
    const Explanation *why = decision->explanation;
    int invalid = explanation_invalid_answers(why);
    const json_t *first = json_object_get(why->details, "first");

    if (why->move == NULL || why->defaulted) {
        markup_append(note->out, "<p class='warning'>%s</p>",
                      word(note, why->move == NULL ? "forfeited" : "defaulted"));
    }
    append_reason(note, why->reason);
    g_string_append(note->out, "<dl class='figures'>");
    append_figure(note, "confidence", why->confidence, PERCENT);
    append_figure(note, "seconds", decision->seconds, (NumberStyle){.decimals = 2});
    append_figure(note, "cost", decision->cost, (NumberStyle){.kind = NUMBER_DOLLARS});
    append_figure(note, "invalid", invalid > 0 ? invalid : NAN, (NumberStyle){0});
    g_string_append(note->out, "</dl>");
    if (first != NULL) {
        append_hand_over(note, first);
    }
    if (json_object_get(why->details, "options") != NULL) {
        append_options(note, why->details, why->move);
    }
    append_votes(note, json_object_get(why->details, "votes"));
}

/* For a bot or an imported player, whose options the run file does not hold. */
static void append_legal_moves(const Note *note, const Frame *frame)
{
    const Wording *wording = frame->game->wording;
    Action moves[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, frame->choice, moves);
    g_autoptr(json_t) names = json_array();
    char played[MOVE_NAME_SIZE] = "";

    if (frame->move != NO_MOVE) {
        wording->name_move(frame->choice, frame->move, &note->phrases, played);
    }
    for (int i = 0; i < count; i++) {
        char name[MOVE_NAME_SIZE];

        wording->name_move(frame->choice, moves[i], &note->phrases, name);
        json_array_append_new(names, json_string(name));
    }
    append_moves(note, names, played);
}

static void append_running_score(const Note *note, char *const *labels, const RunningScore *score)
{
    const NumberStyle style = {.plus = true};

    markup_append(note->out, "<table class='running'><tr><th>%s<th>%s<th>%s<th>%s",
                  word(note, "so_far"), word(note, "gain"), word(note, "from_luck"),
                  word(note, "from_play"));
    for (int seat = 0; labels[seat] != NULL; seat++) {
        double luck = round(score->luck[seat]);

        markup_append(note->out, "<tr><td>%s<td>%s<td>%s<td>%s", labels[seat],
                      number_text(score->gain[seat], style).text, number_text(luck, style).text,
                      number_text(score->gain[seat] - luck, style).text);
    }
    markup_append(note->out, "</table><p class='hint'>%s</p>", word(note, "split_means"));
}

/* A part that a server sends once it is unfolded. One with a name stays unfolded from turn to turn.
 */
static void append_more(const Note *note, const char *url, int turn, const char *key,
                        const char *name)
{
    if (url != NULL) {
        g_autofree char *address = g_strdup_printf("%s%d", url, turn);

        markup_append(
            note->out,
            "<details data-name='%s' data-more='%s'><summary>%s</summary><div>…</div></details>",
            name, address, word(note, key));
    }
}

void note_append(GString *out, const Commentary *commentary, const Frame *frame,
                 const ReplayOptions *options)
{
    const Note note = {out, wording_phrases(frame->game->wording, options->language)};
    const DecisionRow *decision = commentary_decision(commentary, frame);
    const Grade *grade = commentary_grade(commentary, frame);
    const RunningScore *score = commentary_running_score(commentary, frame);

    bool lists_moves = grade != NULL && grade_note_append(out, frame, grade, options->language);

    if (decision != NULL) {
        append_decision(&note, decision);
        append_more(&note, options->calls_url, frame->turn, "calls", "calls");
    } else if (frame->choice != NULL && !lists_moves) {
        append_legal_moves(&note, frame);
    }
    if (frame->choice != NULL && frame->choice->legal_count > 1 && frame->game->judge != NULL) {
        append_more(&note, options->scores_url, frame->turn, "scores", "");
    }
    if (score != NULL) {
        append_running_score(&note, commentary->labels[options->language], score);
    }
}

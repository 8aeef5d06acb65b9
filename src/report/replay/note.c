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
    const Commentary *commentary;
    const Frame *frame;
    bool lists_moves; /* a grade's table will, so a plain list of them can be left out */
} Note;

static const char *word(const Note *note, const char *key)
{
    return replay_word(note->phrases.language, key);
}

/* A key that a run file holds, in the game's words if it has any. The caller owns the result. */
static char *game_word(const Note *note, const char *group, const char *key)
{
    const char *text = messages_find(note->phrases.messages, note->phrases.language, group, key);

    return g_strdelimit(g_strdup(text != NULL ? text : key), "_", ' ');
}

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

typedef struct {
    char text[MOVE_NAME_SIZE];
} MoveName;

/* The run file spells moves in the player's language, and this in the page's. */
static MoveName translate_move(const Note *note, const json_t *spelt)
{
    const Wording *wording = note->frame->game->wording;
    int action = wording_read_move(wording, note->frame->choice, text_of(spelt));
    MoveName name = {"?"};

    if (action >= 0) {
        wording->name_move(note->frame->choice, action, &note->phrases, name.text);
    }
    return name;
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
    double value = json_to_number(probability);

    markup_append(note->out, "<td class='share'><meter value='%s'></meter>%s</td>",
                  number_text(value, (NumberStyle){.decimals = 2}).text,
                  number_text(value, PERCENT).text);
}

static void append_moves(const Note *note, const json_t *names, const char *played)
{
    const json_t *name;
    size_t index;

    if (note->lists_moves) {
        return;
    }
    markup_append(note->out, "<h4>%s</h4><ul class='moves'>", word(note, "options"));
    json_array_foreach (names, index, name) {
        markup_append(note->out,
                      g_strcmp0(text_of(name), played) == 0 ? "<li class='picked'>%s" : "<li>%s",
                      translate_move(note, name).text);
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
        g_autofree char *label = game_word(note, "label", fact);

        markup_append(note->out, "<th class='fact'>%s</th>", label);
    }
    json_array_foreach (json_object_get(details, "options"), index, option) {
        markup_append(note->out,
                      g_strcmp0(text_of(option), move) == 0 ? "<tr class='picked'><td>%s</td>"
                                                            : "<tr><td>%s</td>",
                      translate_move(note, option).text);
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
        g_autofree char *label = game_word(note, "viewpoint_label", viewpoint);

        markup_append(note->out, "<div><dt>%s</dt><dd>%s</dd></div>", label,
                      translate_move(note, move).text);
    }
    g_string_append(note->out, "</dl>");
}

/* What a router's first player would have done. */
static void append_hand_over(const Note *note, const json_t *first)
{
    const json_t *move = json_object_get(first, "move");
    const json_t *confidence = json_object_get(first, "confidence");
    int seat = note->frame->choice->view.seat;
    const char *from = note->commentary->first_players[seat];
    const char *to = note->commentary->second_players[seat];
    g_autofree char *text = template_fill(
        word(note, move == NULL         ? "first_failed"
                   : confidence == NULL ? "first_chose"
                                        : "first_was_unsure"),
        "first", from != NULL ? from : word(note, "first_player"), "second",
        to != NULL ? to : word(note, "second_player"), "move", translate_move(note, move).text,
        "confidence", number_text(json_number_value(confidence), PERCENT).text, NULL);

    markup_append(note->out, "<details data-name='first' class='hand-over'><summary>%s</summary>",
                  text);
    append_reason(note, json_string_value(json_object_get(first, "reason")));
    append_options(note, first, json_string_value(move));
    append_votes(note, json_object_get(first, "votes"));
    g_string_append(note->out, "</details>");
}

/* `choice` may be NULL. */
static void append_invalid(GString *out, const char *cause, const char *choice, Language language)
{
    const char *form =
        messages_find(messages_get("report/replay/replay.ini"), language, "invalid", cause);
    g_autofree char *text =
        template_fill(form != NULL ? form : "", "choice", choice != NULL ? choice : "", NULL);

    markup_append(out, "<p class='warning'>%s</p>", text);
}

/* Returns how many invalid replies the details tell of. */
static size_t append_noted_invalid(GString *out, const json_t *details, int step, Language language)
{
    const json_t *replies = json_object_get(details, "invalid");
    const json_t *reply;
    size_t index;

    json_array_foreach (replies, index, reply) {
        if (step == ANY_STEP || json_integer_value(json_object_get(reply, "step")) == step) {
            append_invalid(out, text_of(json_object_get(reply, "cause")),
                           text_of(json_object_get(reply, "choice")), language);
        }
    }
    return json_array_size(replies);
}

void note_append_invalid(GString *out, const Explanation *why, int step, Language language)
{
    const struct {
        const char *cause;
        int count;
    } counted[] = {{"illegal", why->illegal},
                   {"unreadable", why->unreadable},
                   {"refused", why->refused},
                   {"cut_off", why->cut_off}};
    size_t noted =
        append_noted_invalid(out, json_object_get(why->details, "first"), step, language);

    noted += append_noted_invalid(out, why->details, step, language);
    /* An older run file has only the counts. */
    for (size_t i = 0; noted == 0 && step == ANY_STEP && i < G_N_ELEMENTS(counted); i++) {
        if (counted[i].count > 0) {
            append_invalid(out, counted[i].cause, NULL, language);
        }
    }
}

static void append_decision(const Note *note, const DecisionRow *decision)
{
    const Explanation *why = decision->explanation;
    int invalid = explanation_invalid_answers(why);
    const json_t *first = json_object_get(why->details, "first");

    note_append_invalid(note->out, why, ANY_STEP, note->phrases.language);
    if (why->move == NULL || why->defaulted) {
        g_autofree char *text =
            template_fill(word(note, why->move == NULL ? "forfeited" : "defaulted"), "player",
                          note->commentary->names[decision->key.seat], NULL);

        markup_append(note->out, "<p class='warning'>%s</p>", text);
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
static void append_legal_moves(const Note *note)
{
    const Frame *frame = note->frame;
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
    const DecisionRow *decision = commentary_decision(commentary, frame);
    const Grade *grade = commentary_grade(commentary, frame);
    const RunningScore *score = commentary_running_score(commentary, frame);
    g_autoptr(GString) values = g_string_new(NULL);
    const Note note = {
        out, wording_phrases(frame->game->wording, commentary->language), commentary, frame,
        grade != NULL && grade_note_append_moves(values, frame, grade, commentary->language)};

    if (grade != NULL) {
        grade_note_append(out, frame, grade, commentary->language);
    }
    if (decision != NULL) {
        append_decision(&note, decision);
        append_more(&note, options->calls_url, frame->turn, "calls", "calls");
    } else if (frame->choice != NULL) {
        append_legal_moves(&note);
    }
    g_string_append(out, values->str);
    if (!note.lists_moves && frame->choice != NULL && frame->choice->legal_count > 1 &&
        frame->game->judge != NULL) {
        append_more(&note, options->scores_url, frame->turn, "scores", "");
    }
    /* Luck is reckoned from every hand, so it would tell of the covered ones. */
    if (score != NULL && !options->covered) {
        append_running_score(&note, commentary->labels, score);
    }
}

/* Finds a chat model's final answer. The text is read once, from its start, as objects and
 * sentences. Each may give an answer, take the standing one back, or put it in doubt. */
#include <string.h>

#include "providers/chat/chat.h"
#include "providers/chat/reading.h"

/* Of a longer sentence only both ends are read, which bounds the work of the cues. */
enum { LONGEST_SENTENCE = 300 };

/* An answer replaces one in a weaker form. Any other that differs must be marked as a correction.
 */
typedef enum { FORM_NONE, FORM_PROSE, FORM_LABEL, FORM_OBJECT } Form;

typedef struct {
    const Query *query;
    json_t *answers; /* that stand; NULL if none do */
    Form form;
    bool is_final;      /* it was marked as final, so that no stronger form replaces it */
    bool in_doubt;      /* another answer competes with it */
    bool questioned;    /* by the words after it, until an answer is given again */
    bool explaining;    /* those words have begun a reason */
    bool answered_last; /* no words have followed the answer */
    json_t *pieces;     /* answers to several questions, given one at a time */
    char *previous;     /* sentence; empty at the start and after an object */
    bool has_begun;
} Reader;

static void withdraw(Reader *reader)
{
    g_clear_pointer(&reader->answers, json_decref);
    reader->form = FORM_NONE;
    reader->in_doubt = false;
}

static void propose(Reader *reader, json_t *answers, Form form, bool corrects)
{
    bool agrees = reader->answers != NULL && answers_agree(reader->query, reader->answers, answers);
    bool whole = answers_are_whole(reader->query, answers);

    reader->answered_last = true;
    reader->questioned = reader->explaining = false;
    if (agrees && !reader->in_doubt && form <= reader->form) {
        return;
    }
    reader->in_doubt = reader->answers != NULL && !corrects &&
                       (form <= reader->form || !whole || (reader->is_final && !agrees));
    reader->is_final = corrects;
    reader->form = !whole ? FORM_NONE : reader->in_doubt ? reader->form : form;
    json_decref(reader->answers);
    reader->answers = json_incref(answers);
}

static int find_option(const Reader *reader, const char *text)
{
    return answers_find_option(reader->query, reader->query->questions, text);
}

static bool propose_value(Reader *reader, const char *value, Form form, bool corrects)
{
    const Question *question = reader->query->questions;
    g_autofree char *move = answers_extract(reader->query, question, value);
    g_autoptr(json_t) answers = json_object();
    g_autoptr(json_t) text = json_string(move);

    /* Everyday words such as "I win" spell moves that nobody meant. */
    if (move == NULL ||
        (form == FORM_PROSE && reader->answers != NULL && find_option(reader, move) < 0)) {
        return false;
    }
    answers_add(answers, question->id, text);
    propose(reader, answers, form, corrects);
    return true;
}

static void weigh_sequel(Reader *reader, const char *sentence)
{
    g_autofree char *id = g_ascii_strdown(reader->query->questions->id, -1);
    const char *standing = json_string_value(json_object_get(reader->answers, id));
    int option = standing != NULL && reader->query->question_count == 1
                     ? find_option(reader, standing)
                     : OPTION_UNREADABLE;

    if (reader->answers == NULL) {
        return;
    }
    Sequel sequel = sequel_weigh(reader->query, option, sentence, reader->explaining);

    reader->explaining |= sequel == SEQUEL_EXPLAINS;
    reader->questioned |= sequel == SEQUEL_DOUBTS;
    if (sequel == SEQUEL_WITHDRAWS) {
        withdraw(reader);
    }
}

static bool leads_in(const char *sentence)
{
    return g_str_has_suffix(sentence, ":") || g_str_has_suffix(sentence, "：");
}

/* Whether a bare move goes on with a list, answers another question, or is one to avoid. */
static bool is_beside_the_point(const Reader *reader)
{
    g_autofree char *lead = g_strdelimit(g_strdup(reader->previous), ":", ' ');

    return find_option(reader, reader->previous) >= 0 || g_str_has_suffix(lead, "?") ||
           (leads_in(reader->previous) && cue_find(CUE_NEGATION, lead, NULL));
}

/* `at_edge`: it is the reply's first or last sentence, or it follows a withdrawal. */
static void read_lone_answer(Reader *reader, const char *sentence, bool at_edge)
{
    const char *lead = leads_in(reader->previous) ? reader->previous : "";
    bool final = cue_find(CUE_FINAL, sentence, NULL) || cue_find(CUE_FINAL, lead, NULL);
    g_auto(CueMatch) match = {0};

    if (lead_introduces_a_mention(lead)) {
        return;
    }
    for (Cue cue = CUE_LABEL; cue <= CUE_DECLARATION; cue++) {
        if (cue_find(cue, sentence, &match) && !cue_find(CUE_CONDITION, match.before, NULL) &&
            !lead_introduces_a_mention(match.before) &&
            propose_value(reader, match.first, cue == CUE_LABEL ? FORM_LABEL : FORM_PROSE, final)) {
            return;
        }
    }
    bool labelled = cue_find(CUE_LABEL, reader->previous, &match) && *match.first == '\0';

    if (cue_find(CUE_BARE, sentence, &match) &&
        (labelled || find_option(reader, match.first) != OPTION_UNREADABLE) &&
        propose_value(reader, match.first, labelled ? FORM_LABEL : FORM_PROSE, final)) {
        /* In the middle of a reply, it may be a heading. */
        reader->in_doubt |= reader->form == FORM_PROSE && (!at_edge || is_beside_the_point(reader));
    }
}

static void read_sentence(Reader *reader, const char *sentence, bool is_last)
{
    g_auto(CueMatch) match = {0};
    bool withdraws = cue_find(CUE_WITHDRAWAL, sentence, &match);

    reader->answered_last = false;
    if (withdraws) {
        withdraw(reader);
        json_object_clear(reader->pieces);
    }
    weigh_sequel(reader, sentence);
    if (reader->query->question_count > 1) {
        if (cue_find(CUE_KEY_VALUE, sentence, &match)) {
            g_autoptr(json_t) value = json_string(match.second);

            answers_add(reader->pieces, match.first, value);
        }
        return;
    }
    read_lone_answer(reader, withdraws ? match.first : sentence,
                     is_last || withdraws || !reader->has_begun);
}

/* Without Markdown's marks; empty for a line that only opens or closes a block of code. */
static char *plain_sentence(const char *start, const char *end)
{
    GString *out = g_string_new(NULL);

    for (const char *at = start; at < end; at++) {
        if (strncmp(at, "```", 3) == 0) {
            at += 2 + (g_ascii_strncasecmp(at + 3, "json", 4) == 0 ? 4 : 0);
        } else if (strchr("*`#$", *at) == NULL) {
            g_string_append_c(out, *at);
        }
    }
    if (out->len > LONGEST_SENTENCE) {
        const char *from = g_utf8_find_next_char(out->str + LONGEST_SENTENCE / 2 - 4, NULL);
        const char *to = g_utf8_find_next_char(out->str + out->len - LONGEST_SENTENCE / 2, NULL);
        gssize kept = from - out->str;

        g_string_insert(g_string_erase(out, kept, to - from), kept, " … ");
    }
    return g_strstrip(g_string_free(out, FALSE));
}

static bool only_fences_follow(const char *text)
{
    return text[strspn(text, " \t\r\n`")] == '\0';
}

/* False if there are no words. */
static bool take_sentence(Reader *reader, const char *start, const char *end)
{
    g_autofree char *sentence = plain_sentence(start, end);

    if (sentence[strspn(sentence, "[],.。")] == '\0') {
        return false;
    }
    read_sentence(reader, sentence, only_fences_follow(end));
    g_free(reader->previous);
    reader->previous = g_steal_pointer(&sentence);
    reader->has_begun = true;
    return true;
}

/* `inline_lead`: words of its own sentence come before the object. */
static bool is_mentioned(const Reader *reader, bool inline_lead, const char *after)
{
    const char *line_end = after + strnlen(after, LONGEST_SENTENCE);
    const char *lead = inline_lead || leads_in(reader->previous) ? reader->previous : "";
    g_autofree char *rest = g_utf8_make_valid(after, line_end - after);

    rest[strcspn(rest, "\n")] = '\0';
    /* A block of code that ends the reply is the form that was asked for. */
    if (only_fences_follow(after) && strstr(after, "```") != NULL && reader->answers == NULL &&
        !cue_find(CUE_UNREAL, lead, NULL)) {
        return false;
    }
    return object_is_mentioned(lead, inline_lead, rest);
}

static void read_object(Reader *reader, const json_t *object, bool inline_lead, const char *after)
{
    g_autoptr(json_t) answers = answers_from_object(reader->query, object);
    const char *id = json_string_value(json_object_get(object, "id"));

    if (id != NULL) {
        answers_add(reader->pieces, id, json_object_get(object, "yes"));
    }
    if (answers != NULL && !is_mentioned(reader, inline_lead, after)) {
        propose(reader, answers, FORM_OBJECT,
                cue_find(CUE_FINAL, reader->previous, NULL) ||
                    cue_find(CUE_CONCLUSION, reader->previous, NULL));
    }
    *reader->previous = '\0';
    reader->has_begun = true;
}

static bool ends_sentence(const char *start, const char *at)
{
    bool abbreviates = at - start >= 2 && at[-2] == '.'; /* "e.g." */

    return g_utf8_strchr("\n。！？", -1, g_utf8_get_char(at)) != NULL ||
           (strchr(".!?", *at) != NULL && at[1] == ' ' && !abbreviates);
}

static void read_text(Reader *reader, const char *text)
{
    gssize allowance = reading_allowance(strlen(text));
    const char *start = text;

    for (const char *at = text; *at != '\0' && allowance >= 0;) {
        const char *end = at;
        bool opens = *at == '{' || strncmp(at, "｛", strlen("｛")) == 0;
        g_autoptr(json_t) object = opens ? loose_object_take(&end) : NULL;

        if (object != NULL) {
            read_object(reader, object, take_sentence(reader, start, at), end);
            start = at = end;
            continue;
        }
        allowance -= end - at;
        if (opens && *end == '\0') {
            withdraw(reader); /* another answer was begun */
        }
        end = g_utf8_next_char(at);
        if (ends_sentence(start, at)) {
            take_sentence(reader, start, end);
            start = end;
        }
        at = end;
    }
    take_sentence(reader, start, start + strlen(start));
    reader->in_doubt |= allowance < 0;
}

static bool read_final_answer(const char *text, bool is_thinking, const Query *query, Reply *reply)
{
    Reader reader = {.query = query, .pieces = json_object(), .previous = g_strdup("")};

    read_text(&reader, text);
    if (reader.answers == NULL) {
        reader.answers = answers_from_object(query, reader.pieces);
    }
    /* Thinking that goes on after an answer may have left it behind. */
    bool read = reader.answers != NULL && !reader.in_doubt && !reader.questioned &&
                (!is_thinking || reader.answered_last) &&
                answers_fill_reply(query, reader.answers, reply);

    json_decref(reader.answers);
    json_decref(reader.pieces);
    g_free(reader.previous);
    return read;
}

bool chat_read_parts(const char *text, const char *thinking, const Query *query, Reply *reply)
{
    g_autoptr(json_t) quoted = *text == '"' ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    g_autoptr(GString) said = g_string_new(NULL);
    g_autoptr(GString) thought = g_string_new(thinking);

    if (!thinking_separate(quoted != NULL ? json_string_value(quoted) : text, said, thought)) {
        return false;
    }
    bool only_thought = *g_strstrip(said->str) == '\0';

    return read_final_answer(only_thought ? thought->str : said->str, only_thought, query, reply);
}

bool chat_read_text(const char *text, const Query *query, Reply *reply)
{
    return chat_read_parts(text, "", query, reply);
}

bool chat_read_object(const json_t *object, const Query *query, Reply *reply)
{
    g_autoptr(json_t) answers = answers_from_object(query, object);

    return answers != NULL && answers_fill_reply(query, answers, reply);
}

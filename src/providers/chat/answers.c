/* A reply's answers, held as an object from question id to value. */
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "providers/chat/reading.h"

enum { LONGEST_VALUE = 400, DEEPEST_WRAPPER = 3 };

/* Where a model puts a lone question's answer, or all its answers, if not where it was told to. */
static const char *const other_keys[] = {
    "final_answer", "final_move", "answer", "best_move", "choice",    "action",     "reply",
    "response",     "result",     "output", "function",  "arguments", "parameters", "input",
    "properties",   "着手",       "打牌",   "手",        "回答",      "答え",       "選択",
};

int answers_find_option(const Query *query, const Question *question, const char *text)
{
    static const char *const words[] = {"no", "yes", "false", "true", "いいえ", "はい"};

    if (strlen(text) > LONGEST_VALUE) {
        return OPTION_UNREADABLE;
    }
    if (question->type == QUESTION_YES_NO) {
        for (int i = 0; i < (int)G_N_ELEMENTS(words); i++) {
            if (name_equal(words[i], text)) {
                return i % 2;
            }
        }
        return OPTION_UNREADABLE;
    }
    if (query->find_option != NULL) {
        return query->find_option(text, query->context);
    }
    for (int i = 0; i < question->option_count; i++) {
        if (name_equal(question->options[i].name, text)) {
            return i;
        }
    }
    return OPTION_UNREADABLE;
}

char *answers_extract(const Query *query, const Question *question, const char *value)
{
    g_auto(CueMatch) parts = {0};
    g_auto(CueMatch) next = {0};

    if (answers_find_option(query, question, value) != OPTION_UNREADABLE) {
        return g_strdup(value);
    }
    if (strlen(value) > LONGEST_VALUE || !cue_find(CUE_EXPLANATION, value, &parts) ||
        answers_find_option(query, question, parts.first) == OPTION_UNREADABLE) {
        return NULL;
    }
    /* A reason may say anything, but an aside may add a move or a condition. */
    const char *aside = g_utf8_next_char(g_strchug(parts.second));
    bool is_reason =
        strstr(parts.second, "because ") != NULL || strstr(parts.second, "since ") != NULL;
    g_autofree char *added =
        g_strstrip(g_strdup(cue_find(CUE_EXPLANATION, aside, &next) ? next.first : aside));

    if (answers_find_option(query, question, added) >= 0 ||
        (!is_reason && (cue_find(CUE_CONDITION, parts.second, NULL) ||
                        (!g_ascii_isalpha(*parts.second) && cue_find(CUE_TURN, aside, NULL))))) {
        return NULL;
    }
    return g_steal_pointer(&parts.first);
}

void answers_add(json_t *answers, const char *id, json_t *value)
{
    g_autofree char *key = g_ascii_strdown(id, -1);
    const json_t *earlier = json_object_get(answers, key);

    json_object_set(answers, key,
                    value == NULL || (earlier != NULL && !json_equal(earlier, value)) ? json_null()
                                                                                      : value);
}

static json_t *member(const json_t *answers, const char *id)
{
    g_autofree char *key = g_ascii_strdown(id, -1);

    return json_object_get(answers, key);
}

/* With keys in lower case, and the members of `answers` beside the rest. */
static json_t *flatten(const json_t *object)
{
    const json_t *list = json_object_get(object, "answers");
    json_t *flat = json_object();
    const char *key;
    size_t index;
    json_t *value;

    json_object_foreach ((json_t *)object, key, value) {
        answers_add(flat, key, value);
    }
    json_object_foreach ((json_t *)list, key, value) {
        answers_add(flat, key, value);
    }
    json_array_foreach (list, index, value) {
        key = json_string_value(json_object_get(value, "id"));
        if (key != NULL) {
            answers_add(flat, key, json_object_get(value, "yes"));
        }
    }
    return flat;
}

static json_t *read_value(const Query *query, const Question *question, const json_t *value)
{
    value = json_array_size(value) == 1 ? json_array_get(value, 0) : value;
    if (question->type == QUESTION_YES_NO && json_is_boolean(value)) {
        return json_string(json_is_true(value) ? "yes" : "no");
    }
    if (!json_is_string(value)) {
        return json_null();
    }
    g_autofree char *move = answers_extract(query, question, json_string_value(value));

    return json_string(move != NULL ? move : json_string_value(value));
}

static json_t *search_object(const Query *query, const json_t *object, int depth)
{
    g_autoptr(json_t) flat = flatten(object);
    g_autoptr(json_t) answers = json_object();
    bool answered = false;

    for (int i = 0; i < query->question_count; i++) {
        const json_t *value = member(flat, query->questions[i].id);
        g_autoptr(json_t) read = read_value(query, &query->questions[i], value);

        answered |= value != NULL;
        answers_add(answers, query->questions[i].id, read);
    }
    for (size_t i = 0; !answered && depth < DEEPEST_WRAPPER && i < G_N_ELEMENTS(other_keys); i++) {
        json_t *value = json_object_get(flat, other_keys[i]);
        const char *text = json_string_value(value);
        g_autoptr(json_t) inner = text == NULL   ? json_incref(value)
                                  : *text == '{' ? loose_object_take(&text)
                                                 : json_pack("{sO}", query->questions->id, value);
        json_t *found = json_is_object(inner) ? search_object(query, inner, depth + 1) : NULL;

        if (found != NULL) {
            json_decref(answers);
            answers = found;
            answered = answers_are_whole(query, found);
        }
    }
    if (json_is_string(json_object_get(flat, "reason"))) {
        json_object_set(answers, "reason", json_object_get(flat, "reason"));
    }
    json_object_set(answers, "confidence", json_object_get(flat, "confidence"));
    return answered ? g_steal_pointer(&answers) : NULL;
}

json_t *answers_from_object(const Query *query, const json_t *object)
{
    return search_object(query, object, 0);
}

static int option_of(const Query *query, const json_t *answers, int index)
{
    const char *text = json_string_value(member(answers, query->questions[index].id));

    return text != NULL ? answers_find_option(query, &query->questions[index], text)
                        : OPTION_UNREADABLE;
}

bool answers_are_whole(const Query *query, const json_t *answers)
{
    for (int i = 0; i < query->question_count; i++) {
        if (option_of(query, answers, i) == OPTION_UNREADABLE) {
            return false;
        }
    }
    return true;
}

bool answers_agree(const Query *query, const json_t *a, const json_t *b)
{
    for (int i = 0; i < query->question_count; i++) {
        if (option_of(query, a, i) != option_of(query, b, i)) {
            return false;
        }
    }
    return true;
}

/* Models write 0.8, "0.8", "80%" or 80. NAN for anything else. */
static double stated_confidence(const json_t *value)
{
    const char *text = json_string_value(value);
    char *end = (char *)"";
    double number = json_is_number(value)                    ? json_number_value(value)
                    : text != NULL && g_ascii_isdigit(*text) ? g_ascii_strtod(text, &end)
                                                             : NAN;
    bool is_percent = g_str_equal(end, "%") || (*end == '\0' && number > 10);

    number /= is_percent ? 100 : 1;
    return (is_percent || *end == '\0') && number >= 0 && number <= 1 ? number : NAN;
}

bool answers_fill_reply(const Query *query, const json_t *answers, Reply *reply)
{
    reply->reason = g_strdup(json_string_value(json_object_get(answers, "reason")));
    for (int i = 0; i < query->question_count; i++) {
        const Question *question = &query->questions[i];
        Answer *answer = &reply->answers[i];

        if (question->type == QUESTION_YES_NO) {
            answer->yes = option_of(query, answers, i);
        } else {
            answer->choice = g_strdup(json_string_value(member(answers, question->id)));
            answer->confidence = stated_confidence(json_object_get(answers, "confidence"));
        }
        if (question->type == QUESTION_YES_NO ? answer->yes < 0 : answer->choice == NULL) {
            return false;
        }
    }
    return true;
}

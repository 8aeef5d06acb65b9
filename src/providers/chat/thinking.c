/* Parts a model's thinking from what it says, where the server has left both in one text. */
#include <string.h>

#include "providers/chat/reading.h"

enum { LONGEST_SPECIAL_TOKEN = 40 };

typedef struct {
    const char *open, *close;
} MarkPair;

#define TAG(name) {"<" name ">", "</" name ">"}

/* A chat template may put the opening mark in the prompt, so a closing one counts by itself. */
static const MarkPair thinking_marks[] = {
    TAG("think"),
    TAG("thinking"),
    TAG("thought"),
    TAG("thoughts"),
    TAG("reasoning"),
    TAG("analysis"),
    TAG("reflection"),
    TAG("scratchpad"),
    TAG("seed:think"),
    TAG("思考"),
    {"[THINK]", "[/THINK]"},
    {"◁think▷", "◁/think▷"},
    {"<|begin_of_thought|>", "<|end_of_thought|>"},
    {"<|START_THINKING|>", "<|END_THINKING|>"},
    {"<|channel>thought", "<channel|>"},
    {"<|channel|>analysis", "<|channel|>final"},
    {"<|channel|>analysis", "<|channel|>commentary"},
    {"<|channel|>analysis", "assistantfinal"}, /* from a server that drops special tokens */
};

static const MarkPair answer_marks[] = {TAG("answer"), TAG("final_answer"), TAG("final"),
                                        TAG("move"), TAG("回答")};

static bool take(const char **text, const char *mark)
{
    bool found = g_ascii_tolower(**text) == g_ascii_tolower(*mark) &&
                 g_ascii_strncasecmp(*text, mark, strlen(mark)) == 0;

    *text += found ? strlen(mark) : 0;
    return found;
}

static const MarkPair *take_opening(const char **text, const MarkPair *marks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (take(text, marks[i].open)) {
            return &marks[i];
        }
    }
    return NULL;
}

/* Of any marks if `opened` is NULL. */
static bool take_closing(const char **text, const MarkPair *marks, size_t count,
                         const MarkPair *opened)
{
    for (size_t i = 0; i < count; i++) {
        if ((opened == NULL || g_str_equal(opened->open, marks[i].open)) &&
            take(text, marks[i].close)) {
            return true;
        }
    }
    return false;
}

/* Such as <|im_end|>. */
static bool take_special_token(const char **text)
{
    const char *end =
        strncmp(*text, "<|", 2) == 0 ? g_strstr_len(*text, LONGEST_SPECIAL_TOKEN, "|>") : NULL;

    *text = end != NULL ? end + strlen("|>") : *text;
    return end != NULL;
}

/* A reason may quote any mark, so a sound object is copied whole. */
static bool copy_object(const char **text, const char *end, gssize *allowance, GString *out)
{
    json_error_t where;

    if (**text != '{' || *allowance < 0) {
        return false;
    }
    g_autoptr(json_t) object = json_loadb(*text, end - *text, JSON_DISABLE_EOF_CHECK, &where);

    if (object == NULL) {
        *allowance -= where.position;
        return false;
    }
    g_string_append_len(out, *text, where.position);
    *text += where.position;
    return true;
}

static void copy_next(const char **text, GString *out)
{
    if (**text == '<' && take_opening(text, answer_marks, G_N_ELEMENTS(answer_marks)) != NULL) {
        g_string_append(out, "\nAnswer: ");
    } else if (**text == '<' &&
               (take_closing(text, answer_marks, G_N_ELEMENTS(answer_marks), NULL) ||
                take_special_token(text))) {
        g_string_append_c(out, '\n');
    } else {
        g_string_append_c(out, *(*text)++);
    }
}

bool thinking_separate(const char *text, GString *said, GString *thought)
{
    const size_t count = G_N_ELEMENTS(thinking_marks);
    const char *end = text + strlen(text);
    gssize allowance = reading_allowance(end - text);
    const MarkPair *opened = NULL;

    while (*text != '\0') {
        if (take_closing(&text, thinking_marks, count, opened)) {
            if (opened == NULL) {
                g_string_append_len(thought, said->str, (gssize)said->len);
                g_string_truncate(said, 0);
            }
            g_string_append_c(said, '\n');
            opened = NULL;
        } else if (opened != NULL) {
            copy_next(&text, thought);
        } else {
            opened = take_opening(&text, thinking_marks, count);
            if (opened == NULL && !copy_object(&text, end, &allowance, said)) {
                copy_next(&text, said);
            }
        }
    }
    return opened == NULL && allowance >= 0;
}

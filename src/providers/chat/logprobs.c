/* How sure a chat model was of its choice, from the probabilities of the tokens that spell it.
 *
 * The walk follows the tokens that the model wrote. At each one, the other tokens that it might
 * have written take their share of the probability to the options that they would have begun.
 * Tokens that lead to no option are left out, since servers give the probabilities before any
 * schema applies. */
#include "providers/chat/chat.h"
#include "providers/wire/fields.h"

/* A token may hold a part of a character, which only its bytes show. */
static void append_token(GString *out, const json_t *token)
{
    const json_t *bytes = json_object_get(token, "bytes");
    size_t index;
    const json_t *byte;

    json_array_foreach (bytes, index, byte) {
        g_string_append_c(out, (char)json_integer_value(byte));
    }
    if (json_array_size(bytes) == 0 && field_text(token, "token") != NULL) {
        g_string_append(out, field_text(token, "token"));
    }
}

static double probability_of(const json_t *token)
{
    const json_t *logprob = json_object_get(token, "logprob");

    return json_is_number(logprob) ? exp(fmin(json_number_value(logprob), 0)) : 0;
}

typedef struct {
    GPtrArray *spellings; /* for each option, the text up to its closing quote had it been chosen */
    double *probabilities;
    double left; /* of the path that the model took */
} Walk;

/* Spreads `share` evenly over the options that `text` could begin. False if there are none. */
static bool spread(const Walk *walk, const GString *text, double share, double *shares)
{
    bool fits[UINT8_MAX + 1];
    int count = 0;

    for (guint i = 0; i < walk->spellings->len; i++) {
        const char *spelling = walk->spellings->pdata[i];

        fits[i] = memcmp(spelling, text->str, MIN(strlen(spelling), text->len)) == 0;
        count += fits[i];
    }
    for (guint i = 0; i < walk->spellings->len; i++) {
        shares[i] += fits[i] ? share / count : 0;
    }
    return count > 0;
}

/* `written` ends with the token, which begins at `start`. */
static void take_step(Walk *walk, const GString *written, size_t start, const json_t *token)
{
    g_autofree double *shares = g_new0(double, walk->spellings->len);
    double own = fmax(probability_of(token), G_MINDOUBLE);
    double total = own;
    size_t index;
    const json_t *other;

    json_array_foreach (json_object_get(token, "top_logprobs"), index, other) {
        g_autoptr(GString) text = g_string_new_len(written->str, (gssize)start);

        append_token(text, other);
        if (text->len > start && !g_string_equal(text, written) &&
            spread(walk, text, probability_of(other), shares)) {
            total += probability_of(other);
        }
    }
    for (guint i = 0; i < walk->spellings->len; i++) {
        walk->probabilities[i] += walk->left * shares[i] / total;
    }
    walk->left *= own / total;
}

void chat_read_logprobs(const json_t *tokens, const Question *question, Answer *answer)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *quoted = g_strconcat("\"", answer->choice, "\"", NULL);
    size_t index;
    const json_t *token;
    int chosen = -1;

    json_array_foreach (tokens, index, token) {
        append_token(text, token);
    }
    for (int i = 0; i < question->option_count; i++) {
        chosen = g_str_equal(question->options[i].name, answer->choice) ? i : chosen;
    }
    const char *found = g_strrstr(text->str, quoted);
    if (found == NULL || chosen < 0) {
        return;
    }
    int start = (int)(found - text->str) + 1;
    g_autoptr(GPtrArray) spellings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) written = g_string_new(NULL);
    Walk walk = {spellings, g_new0(double, question->option_count), 1};

    for (int i = 0; i < question->option_count; i++) {
        g_ptr_array_add(spellings,
                        g_strdup_printf("%.*s%s\"", start, text->str, question->options[i].name));
    }
    for (index = 0; written->len < strlen(spellings->pdata[chosen]); index++) {
        size_t length = written->len;

        token = json_array_get(tokens, index);
        append_token(written, token);
        if (written->len > (size_t)start) {
            take_step(&walk, written, length, token);
        }
    }
    walk.probabilities[chosen] += walk.left;
    answer->probabilities = walk.probabilities;
    answer->confidence = fmin(walk.probabilities[chosen], 1);
}

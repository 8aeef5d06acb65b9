/* What the words before and after an answer make of it. A wrong move is far worse than a retry, so
 * words leave an answer standing only if their shape is known to be harmless. */
#include <string.h>

#include "providers/chat/reading.h"

static int find_option(const Query *query, const char *text)
{
    return answers_find_option(query, query->questions, text);
}

/* The option in one or two words, of which either may be none of it. */
static int option_in(const Query *query, char *words)
{
    g_auto(GStrv) each = g_strsplit(g_strdelimit(words, ",;:", ' '), " ", 3);
    int option = find_option(query, g_strstrip(words));

    for (char **word = each; option < 0 && *word != NULL; word++) {
        option = find_option(query, *word);
    }
    /* Japanese leaves no space after a word. */
    for (const char *at = words; option < 0 && *at != '\0'; at = g_utf8_next_char(at)) {
        option = g_ascii_isprint(*at) ? option : find_option(query, g_utf8_next_char(at));
    }
    return option;
}

/* Only spellings with a digit are sought: others, such as "pass" or "white", are everyday words. */
static bool names_another(const Query *query, const char *sentence, int option)
{
    for (const char *at = sentence; (at = strpbrk(at, "0123456789")) != NULL; at++) {
        const char *starts[] = {at > sentence && g_ascii_isalpha(at[-1]) ? at - 1 : at, at};
        const char *ends[] = {at + 1, at[1] != '\0' ? g_utf8_next_char(at + 1) : at + 1};

        for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
            g_autofree char *word = g_strndup(starts[i], ends[i] - starts[i]);
            int named = find_option(query, word);

            if (named >= 0 && named != option) {
                return true;
            }
        }
    }
    return false;
}

/* The option that a cue captures; negative if there is none. */
static int option_at(const Query *query, Cue cue, const char *sentence)
{
    g_auto(CueMatch) match = {0};

    return cue_find(cue, sentence, &match) ? option_in(query, match.first) : OPTION_UNREADABLE;
}

/* A reason may name other moves, but a sentence that starts from one may be choosing it. */
static bool starts_from_another(const Query *query, const char *sentence, int option)
{
    g_auto(CueMatch) aside = {0};

    return names_another(query, cue_find(CUE_ASIDE, sentence, &aside) ? aside.before : sentence,
                         option);
}

Sequel sequel_weigh(const Query *query, int option, const char *sentence, bool explaining)
{
    if (option >= 0) {
        int preferred = option_at(query, CUE_PREFERENCE, sentence);
        int rejected = option_at(query, CUE_REJECTION, sentence);

        if ((preferred >= 0 && preferred != option) || rejected == option) {
            return SEQUEL_WITHDRAWS;
        }
        if (rejected >= 0 && explaining) {
            return cue_find(CUE_TURN, sentence, NULL) ? SEQUEL_DOUBTS : SEQUEL_EXPLAINS;
        }
        if (starts_from_another(query, sentence, option)) {
            return SEQUEL_DOUBTS;
        }
    }
    if (cue_find(CUE_COURTESY, sentence, NULL) ||
        (g_str_has_suffix(sentence, ":") && lead_introduces_a_mention(sentence))) {
        return SEQUEL_NOTHING;
    }
    if (cue_find(CUE_TURN, sentence, NULL)) {
        return SEQUEL_DOUBTS;
    }
    return explaining || cue_find(CUE_SUPPORT, sentence, NULL) ? SEQUEL_EXPLAINS : SEQUEL_DOUBTS;
}

bool lead_introduces_a_mention(const char *lead)
{
    const char *comma = strrchr(lead, ',');

    return cue_find(CUE_UNREAL, lead, NULL) ||
           (cue_find(CUE_EXAMPLE, lead, NULL) && !cue_find(CUE_FINAL, lead, NULL) &&
            (comma == NULL || !cue_find(CUE_CONCLUSION, comma, NULL)));
}

bool object_is_mentioned(const char *lead, bool inline_lead, const char *rest)
{
    return (*rest != '\0' && !cue_find(CUE_CLOSES, rest, NULL)) ||
           lead_introduces_a_mention(lead) ||
           (inline_lead &&
            (cue_find(CUE_NEGATION, lead, NULL) || !cue_find(CUE_HANDS_OVER, lead, NULL)));
}

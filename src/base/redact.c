#include "base/redact.h"

#include <string.h>

/* A shorter value is a setting, as in --eos-token 2, and a change to it must stay visible. */
enum { SHORTEST_SECRET = 6 };

#define HIDDEN "***"
#define NAME "(?:(?<![a-z])|api|access)(?:key|token|secret|passw(?:or)?d|credentials?|auth)"
#define VALUE "\\K[^\\s\"'&,;-][^\\s\"'&,;]{5,}"

typedef enum { PATTERN_FLAG, PATTERN_SECRET, PATTERN_FOLDER, PATTERN_COUNT } Pattern;

static const char *const patterns[PATTERN_COUNT] = {
    [PATTERN_FLAG] = "^-[\\w.-]*" NAME "$",
    [PATTERN_SECRET] = "\\b(?:bearer|authorization[\"']?:\\s*[\"']?\\w+) " VALUE "|" NAME
                       "[\"']?\\s*[=:]\\s*[\"']?(?!bearer )" VALUE "|(?:-" NAME
                       "|[_-]key|password)[\"',]*\\s+[\"']?" VALUE "|://\\K[^/\\s@]+(?=@)"
                       "|\\b(?-i:sk-|sk_|hf_|gsk_|xai-|gh[pousr]_|github_pat_|AIza)[\\w.-]{8,}",
    [PATTERN_FOLDER] =
        "(?:^|(?<=[\\s=:,\"'(\\[@])|(?<=^-\\w)|(?<=file://))/[^\\s/:\"'][^\\s:\"']*/",
};

static const GRegex *regex(Pattern pattern)
{
    static GRegex *compiled[PATTERN_COUNT];

    if (g_once_init_enter(&compiled[pattern])) {
        g_once_init_leave(&compiled[pattern],
                          g_regex_new(patterns[pattern], G_REGEX_CASELESS, 0, NULL));
    }
    return compiled[pattern];
}

static char *replace(Pattern pattern, const char *text, const char *replacement)
{
    return g_regex_replace_literal(regex(pattern), text, -1, 0, replacement, 0, NULL);
}

static bool follows_secret_flag(const char *const *words, int index)
{
    return index > 0 && *words[index] != '-' && strlen(words[index]) >= SHORTEST_SECRET &&
           g_regex_match(regex(PATTERN_FLAG), words[index - 1], 0, NULL);
}

bool redact_word_holds_secret(const char *const *words, int index)
{
    return follows_secret_flag(words, index) ||
           g_regex_match(regex(PATTERN_SECRET), words[index], 0, NULL);
}

char *redact_word(const char *const *words, int index)
{
    if (follows_secret_flag(words, index)) {
        return g_strdup(HIDDEN);
    }
    g_autofree char *word = replace(PATTERN_SECRET, words[index], HIDDEN);
    const char *equals = strchr(word, '=');
    const char *path = *word == '/' ? word : *word == '-' && equals != NULL ? equals + 1 : "";
    const char *name = strrchr(path, '/');

    /* Where a whole value is a path, and not a line for a shell, its folders may hold spaces. */
    if (*path == '/' && name > path && strstr(path, " -") == NULL && strstr(path, " /") == NULL) {
        return g_strdup_printf("%.*s...%s", (int)(path - word), word, name);
    }
    return replace(PATTERN_FOLDER, word, ".../");
}

char *redact_reply(const char *text, const char *const *command)
{
    GString *out = g_string_new(text);

    for (int i = 0; command[i] != NULL; i++) {
        g_autoptr(GMatchInfo) match = NULL;

        if (follows_secret_flag(command, i)) {
            g_string_replace(out, command[i], HIDDEN, 0);
        }
        for (g_regex_match(regex(PATTERN_SECRET), command[i], 0, &match);
             g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *secret = g_match_info_fetch(match, 0);

            if (strlen(secret) >= SHORTEST_SECRET) {
                g_string_replace(out, secret, HIDDEN, 0);
            }
        }
    }
    return g_string_free(out, FALSE);
}

char *redact_complaint(const char *text, const char *const *command, const char *folder)
{
    g_autofree char *reply = redact_reply(text, command);
    g_autofree char *plain = replace(PATTERN_SECRET, reply, HIDDEN);
    g_autoptr(GString) out = g_string_new(plain);
    const char *const known[] = {folder, g_get_home_dir()};

    /* These may hold spaces, at which the pattern would stop. */
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strrchr(known[i], '/') > known[i]) {
            g_string_replace(out, known[i], "/.../...", 0);
        }
    }
    return replace(PATTERN_FOLDER, out->str, ".../");
}

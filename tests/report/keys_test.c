/* Reports are drawn from JSON, and a member that is absent prints as a blank. So this test reads
 * the source: every key that a page reads by name must be a key that some code writes, and every
 * message that the code names must be in a file of messages. Keys built at run time escape it. */
#include <glib.h>

#include "support/files.h"

/* Functions, by name, whose literal arguments are of each kind. A Column counts as a reader. */
#define READERS "\\w+_at|json_object_get|any_nonzero|(number|total)_of|probe_(loss_column|datum)"
#define WRITERS "json_pack|json_(object_)?set\\w*|put\\w*"
#define MESSAGES                                                                                   \
    "(\\w+_)?(words?|phrase|label)|phrase_count|(page|probe)_(heading|note)|(draft|phrases)_text|" \
    "messages_(text|find)"

/* One token of C. Comments, characters and a Column's other texts are matched only to skip them. */
#define TOKEN                                                                                      \
    "(?s)/\\*.*?\\*/|'(?:\\\\.|[^'])+'|\\.(?:terms|label) = \"\\w*\""                              \
    "|\"(?<text>(?:\\\\.|[^\"\\\\])*)\""                                                           \
    "|(?<call>\\w+)\\("                                                                            \
    "|(?<column>\\bColumn(?: \\w+)?(?:\\[\\w*\\])?(?: =\\s+|\\))\\{)"                              \
    "|(?<row>\\{(?=\"))|(?<open>[({])|(?<close>[)}])"

typedef enum { USE_OTHER, USE_READ, USE_COLUMN, USE_WRITTEN, USE_MESSAGE } Use;

typedef struct {
    GHashTable *read, *named;       /* JSON keys and messages -> a file that asks for each */
    GHashTable *written, *messages; /* sets */
} Keys;

static GHashTable *table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static Keys keys_new(void)
{
    return (Keys){table_new(), table_new(), table_new(), table_new()};
}

static void keys_clear(Keys *keys)
{
    g_hash_table_unref(keys->read);
    g_hash_table_unref(keys->named);
    g_hash_table_unref(keys->written);
    g_hash_table_unref(keys->messages);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keys, keys_clear)

static bool took_part(const GMatchInfo *match, const char *group)
{
    int start;

    return g_match_info_fetch_named_pos(match, group, &start, NULL) && start >= 0;
}

static Use use_by(const char *function)
{
    static GRegex *kinds;
    g_autoptr(GMatchInfo) match = NULL;

    if (kinds == NULL) {
        kinds = g_regex_new("^(?:(?<read>" READERS ")|(?<written>" WRITERS ")|" MESSAGES ")$", 0, 0,
                            NULL);
    }
    if (!g_regex_match(kinds, function, 0, &match)) {
        return USE_OTHER;
    }
    if (took_part(match, "read")) {
        return USE_READ;
    }
    return took_part(match, "written") ? USE_WRITTEN : USE_MESSAGE;
}

static void add_literal(Keys *keys, const char *path, Use use, const char *text)
{
    bool draws_pages = g_str_has_prefix(path, "report/") || g_str_has_prefix(path, "viewer/");
    bool is_name =
        g_ascii_islower(*text) && text[strspn(text, G_CSET_a_2_z G_CSET_DIGITS "_")] == '\0';

    if (!is_name || g_str_has_suffix(text, "_")) { /* or only the start of one */
        return;
    }
    if (use == USE_WRITTEN || g_str_has_prefix(path, "store/totals/")) {
        g_hash_table_insert(keys->written, g_strdup(text), NULL);
    } else if (use == USE_MESSAGE) {
        g_hash_table_insert(keys->named, g_strdup(text), g_strdup(path));
    } else if (use != USE_OTHER && draws_pages) {
        g_hash_table_insert(keys->read, g_strdup(text), g_strdup(path));
    }
}

static void scan_c(Keys *keys, const char *path, const char *source)
{
    g_autoptr(GRegex) token = g_regex_new(TOKEN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Use brackets[64] = {}; /* the use of a literal inside each open bracket */
    size_t depth = 0;

    for (g_regex_match(token, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *whole = g_match_info_fetch(match, 0);
        Use outer = brackets[depth];

        g_assert_cmpuint(depth + 1, <, G_N_ELEMENTS(brackets));
        whole[strlen(whole) - 1] = '\0';
        if (took_part(match, "text")) {
            add_literal(keys, path, outer, whole + 1);
        } else if (took_part(match, "call")) {
            brackets[++depth] = use_by(whole);
        } else if (took_part(match, "column")) {
            /* A compound literal's match has also closed the bracket around its type. */
            depth -= g_str_has_suffix(whole, ")");
            brackets[++depth] = USE_COLUMN;
        } else if (took_part(match, "row")) {
            /* A report may list the keys that it writes in a table. */
            brackets[++depth] =
                outer == USE_OTHER && g_str_has_prefix(path, "report/") ? USE_WRITTEN : outer;
        } else if (took_part(match, "open")) {
            brackets[++depth] = outer;
        } else if (took_part(match, "close")) {
            g_assert_cmpuint(depth--, >, 0);
        }
    }
    g_assert_cmpuint(depth, ==, 0);
}

static void add_matches(GHashTable *set, const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_hash_table_insert(set, g_match_info_fetch(match, 1), NULL);
    }
}

/* `path` is relative to src/. */
static void scan(Keys *keys, const char *path, const char *text)
{
    if (g_str_has_suffix(path, ".ini")) {
        add_matches(keys->messages, "(?:^\\[?|\\{)(\\w+)", text); /* groups, keys, placeholders */
    } else if (g_str_has_suffix(path, ".sql")) {
        add_matches(keys->written, "(?:\\bAS |^SELECT |, )(\\w+)(?=,|$| FROM)", text);
    } else {
        scan_c(keys, path, text);
    }
}

static void scan_tree(Keys *keys, const char *path)
{
    g_autofree char *full = g_build_filename(SOURCE_DIR "/src", path, NULL);
    g_autoptr(GDir) folder = g_dir_open(full, 0, NULL);
    g_autofree char *text = NULL;

    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *inner = g_build_filename(path, name, NULL);

        scan_tree(keys, inner);
    }
    if (g_regex_match_simple("\\.(c|h|ini)$|^store/totals/.*\\.sql$", path, 0, 0)) {
        g_assert_true(g_file_get_contents(full, &text, NULL, NULL));
        scan(keys, path, text);
    }
}

static void list_missing(GHashTable *wanted, GHashTable *known, const char *problem, GString *out)
{
    GHashTableIter each;
    void *key;
    void *path;

    for (g_hash_table_iter_init(&each, wanted); g_hash_table_iter_next(&each, &key, &path);) {
        if (!g_hash_table_contains(known, key)) {
            g_string_append_printf(out, "%s: %s %s; ", (char *)path, problem, (char *)key);
        }
    }
}

static char *list_faults(const Keys *keys)
{
    GString *faults = g_string_new(NULL);

    list_missing(keys->read, keys->written, "nothing writes", faults);
    list_missing(keys->named, keys->messages, "no message", faults);
    return g_string_free(faults, FALSE);
}

static void test_every_key_exists(void)
{
    g_auto(Keys) keys = keys_new();

    scan_tree(&keys, "");

    g_autofree char *faults = list_faults(&keys);
    g_assert_cmpstr(faults, ==, "");
    g_assert_cmpuint(g_hash_table_size(keys.read), >, 100);
    g_assert_cmpuint(g_hash_table_size(keys.named), >, 100);
}

typedef struct {
    const char *name;
    const char *source;
    const char *faults;
} Planted;

static const Planted planted[] = {
    {"spelt-right", "number_at(row, \"games\"); page_note(page, \"legend\");", ""},
    {"member", "f(number_at(json_array_get(rows, 0), \"gmaes\"));",
     "report/a.c: nothing writes gmaes; "},
    {"column", "const Column columns[] = {{\"games\", .terms = \"x\"}, {.key = \"wnis\"}, {}};",
     "report/a.c: nothing writes wnis; "},
    {"column-literal", "draw((const Column[]){{a ? \"wnis\" : NULL}, {}}, \"other\");",
     "report/a.c: nothing writes wnis; "},
    {"message", "phrase(language, \"legned\", \"count\", text);",
     "report/a.c: no message legned; "},
    {"placeholder", "phrase(language, \"legend\", \"cuont\", text);",
     "report/a.c: no message cuont; "},
};

static void test_planted(gconstpointer data)
{
    const Planted *row = data;
    g_auto(Keys) keys = keys_new();

    scan(&keys, "analysis/a.c", "json_pack(\"{s:i, s:i}\", \"games\", 1, \"wins\", 2);");
    scan(&keys, "report/a.ini", "[sentences]\nlegend={count} games\n");
    scan(&keys, "report/a.c", row->source);

    g_autofree char *faults = list_faults(&keys);
    g_assert_cmpstr(faults, ==, row->faults);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/keys/exist", test_every_key_exists);
    add_test_rows("/keys/planted", planted, test_planted);
    return g_test_run();
}

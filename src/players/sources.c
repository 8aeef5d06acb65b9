/* Finds and digests the files that a command runs, and compares them with a stored player's. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/redact.h"
#include "base/schema.h"
#include "players/kind.h"

enum {
    DIGEST_LENGTH = 12,
    EDIT_CODE_LENGTH = 8,
    BLOCK_BYTES = 1 << 16,
    MOST_BLOCKS = 1024, /* of a larger file, such as a net's weights, evenly spaced ones are read */
    LONGEST_CODE = 1 << 20,
};

/* These run the user's code and are not part of it: an upgrade of Python is no edit. */
#define INTERPRETER                                                                                \
    "^(python|pypy|sh|bash|dash|zsh|env|node|deno|bun|ruby|perl|lua|java|julia|Rscript|uv|"        \
    "dotnet|docker|podman|ssh|nice|taskset|timeout|stdbuf)[\\d.]*$"
/* A program writes these, so they differ after every run. */
#define OUTPUT_FLAG                                                                                \
    "^-(o|[\\w-]*(?<![a-z])(log|out|output|cache|save|trace)[_-]?(file|path|dir|to)?)(=|$)"
#define OUTPUT_FILE "\\.log$"
#define IMPORT "^[ \\t]*(?:from[ \\t]+([\\w.]+)[ \\t]+)?import[ \\t]+(\\([^()]*\\)|[\\w., \\t]+)"
#define SCRIPT_NAME "[\\w./-]+\\.(?:py|sh|js|mjs)\\b"

typedef struct {
    const char *folder;
    json_t *sources;
    GHashTable *seen; /* paths */
} Search;

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* Two sources of one name share a digest. */
static void add_digest(Search *search, const char *name, GChecksum *checksum)
{
    const char *earlier = json_string_value(json_object_get(search->sources, name));

    if (earlier != NULL) {
        g_checksum_update(checksum, (const guchar *)earlier, -1);
    }
    json_object_set_new(search->sources, name,
                        json_stringn(g_checksum_get_string(checksum), DIGEST_LENGTH));
}

static void digest_file(const char *path, off_t size, GChecksum *checksum)
{
    FILE *file = fopen(path, "rbe");
    g_autofree guchar *block = g_malloc(BLOCK_BYTES);
    g_autofree char *size_text = g_strdup_printf("%lld", (long long)size);
    off_t stride = MAX(size / MOST_BLOCKS, BLOCK_BYTES);

    g_checksum_update(checksum, (const guchar *)size_text, -1);
    for (off_t at = 0; file != NULL && at < size && fseeko(file, at, SEEK_SET) == 0; at += stride) {
        g_checksum_update(checksum, block, (gssize)fread(block, 1, BLOCK_BYTES, file));
    }
    g_clear_pointer(&file, fclose);
}

static bool add_file(Search *search, const char *name, const char *base);

/* A dotted name, with the packages that it lies in. */
static void add_module(Search *search, const char *module, const char *base)
{
    g_auto(GStrv) parts = g_strsplit(module, ".", -1);
    g_autoptr(GString) path = g_string_new(".");

    for (char **part = parts; *part != NULL; part++) {
        /* Each leading dot but the first climbs a folder. */
        g_string_append_printf(path, "/%s", **part == '\0' && part > parts ? ".." : *part);

        static const char *const endings[] = {".py", "/__init__.py", "/__main__.py"};
        for (size_t i = 0; **part != '\0' && i < G_N_ELEMENTS(endings); i++) {
            g_autofree char *name = g_strconcat(path->str, endings[i], NULL);

            add_file(search, name, base);
        }
    }
}

static void follow_import(Search *search, const GMatchInfo *match, const char *own_folder)
{
    g_autofree char *package = g_match_info_fetch(match, 1);
    g_autofree char *list = g_match_info_fetch(match, 2);
    g_auto(GStrv) names = g_strsplit_set(list, "(), \t\r\n", -1);
    const char *dot = *package == '\0' || g_str_has_suffix(package, ".") ? "" : ".";

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *module = g_strconcat(package, dot, *name, NULL);
        g_autofree char *root = g_strdup(own_folder);

        if (**name == '\0') {
            continue;
        }
        add_module(search, module, own_folder);
        add_module(search, module, search->folder);

        /* Inside a package, a full name starts from the folder above it. */
        for (char *slash; *module != '.' && (slash = strrchr(root, '/')) != NULL;) {
            g_autofree char *marker = g_build_filename(root, "__init__.py", NULL);

            if (!g_file_test(marker, G_FILE_TEST_EXISTS)) {
                break;
            }
            *slash = '\0';
            add_module(search, module, *root != '\0' ? root : "/");
        }
    }
}

/* Its path may begin with a variable, as in "$HERE/bot.py". */
static void follow_script(Search *search, const char *name, const char *own_folder)
{
    const char *slash = strchr(name, '/');

    if (!add_file(search, name, own_folder) && !add_file(search, name, search->folder) &&
        slash != NULL) {
        add_file(search, slash + 1, own_folder);
    }
}

static void follow_code(Search *search, const char *path)
{
    g_autofree char *bytes = NULL;

    if (!g_file_get_contents(path, &bytes, NULL, NULL) ||
        !(matches(SCRIPT_NAME "$", path) || g_str_has_prefix(bytes, "#!"))) {
        return;
    }
    g_autofree char *code = g_utf8_make_valid(bytes, -1);
    g_autofree char *own_folder = g_path_get_dirname(path);
    g_autoptr(GRegex) uses =
        g_regex_new(IMPORT "|(?<![\\w./-])" SCRIPT_NAME, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(uses, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);

        if (g_match_info_get_match_count(match) > 1) {
            follow_import(search, match, own_folder);
        } else {
            follow_script(search, name, own_folder);
        }
    }
}

/* False if there is no such file. */
static bool add_file(Search *search, const char *name, const char *base)
{
    g_autofree char *path = g_canonicalize_filename(name, base);
    g_autofree char *inside = g_strconcat(search->folder, "/", NULL);
    g_autofree char *shown = g_utf8_make_valid(
        g_str_has_prefix(path, inside) ? path + strlen(inside) : strrchr(path, '/') + 1, -1);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    struct stat status;

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    if (g_hash_table_add(search->seen, g_strdup(path))) {
        digest_file(path, status.st_size, checksum);
        add_digest(search, shown, checksum);
        if (status.st_size <= LONGEST_CODE) {
            follow_code(search, path);
        }
    }
    return true;
}

static void add_program(Search *search, const char *program)
{
    g_autofree char *name = g_path_get_basename(program);
    g_autofree char *path =
        strchr(program, '/') != NULL ? g_strdup(program) : g_find_program_in_path(program);

    if (path != NULL && !matches(INTERPRETER, name)) {
        add_file(search, path, search->folder);
    }
}

static void add_argument(Search *search, const char *const *command, int index)
{
    const char *word = command[index];
    const char *equals = strchr(word, '=');
    g_autofree char *shown = redact_word(command, index);
    g_auto(GStrv) parts = g_strsplit_set(word, " =,;", -1); /* as in a line for sh -c */
    bool found = false;

    if (matches(OUTPUT_FLAG, word) || matches(OUTPUT_FLAG "$", command[index - 1]) ||
        matches(OUTPUT_FILE, word)) {
        return;
    }
    if (g_str_equal(command[index - 1], "-m")) {
        add_module(search, word, search->folder);
    }
    bool secret = redact_word_holds_secret(command, index);

    if (!secret && (add_file(search, word, search->folder) ||
                    (equals != NULL && add_file(search, equals + 1, search->folder)))) {
        return;
    }
    for (char **part = parts; parts[1] != NULL && *part != NULL; part++) {
        found |= !matches(OUTPUT_FILE, *part) && add_file(search, *part, search->folder);
    }
    /* The stored command leaves folders out, yet another folder may hold other weights. */
    if (!found && !secret && !g_str_equal(shown, word)) {
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);

        g_checksum_update(checksum, (const guchar *)word, -1);
        add_digest(search, shown, checksum);
    }
}

json_t *sources_find(const char *const *command, const char *folder)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {folder, json_object(), seen};

    add_program(&search, command[0]);
    for (int i = 1; command[i] != NULL; i++) {
        if (*command[i] != '\0') {
            add_argument(&search, command, i);
        }
    }
    return search.sources;
}

static bool holds_only_texts(const json_t *object)
{
    const char *name;
    json_t *digest;

    json_object_foreach ((json_t *)object, name, digest) {
        if (!json_is_string(digest)) {
            return false;
        }
    }
    return json_is_object(object);
}

bool sources_read(Player *player, const Spec *spec, GError **error)
{
    const json_t *sources = spec_find(spec, "sources");

    if (sources != NULL && !holds_only_texts(sources)) {
        return fail_input(error, "sources maps names to versions, such as {weights: v2}");
    }
    player->sources = json_deep_copy(sources);
    if (spec_find(spec, "accept_edit") == NULL) {
        return true;
    }
    player->accepted_edit = g_intern_string(spec_text(spec, "accept_edit", error));
    return player->accepted_edit != NULL;
}

void sources_describe(json_t *properties)
{
    schema_add(properties, "sources",
               "versions of what the program depends on; by default, digests of its files",
               json_pack("{ss so}", "type", "object", "additionalProperties", schema_text()));
    schema_add(properties, "accept_edit",
               "the code from a refusal: says that this edit of the program cannot alter play",
               schema_text());
}

void sources_write(const Player *player, json_t *members)
{
    if (json_object_size(player->sources) > 0) {
        json_object_set_new(members, "sources", json_deep_copy(player->sources));
    }
    if (player->accepted_edit != NULL) {
        json_object_set_new(members, "accept_edit", json_string(player->accepted_edit));
    }
}

/* Stands for these very versions, so that accepting one edit does not accept the next. It begins
 * with a letter, lest another YAML tool take it for a number. */
static char *edit_code(const json_t *sources)
{
    g_autofree char *text = json_dumps(sources, JSON_SORT_KEYS);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

    return g_strdup_printf("v%.*s", EDIT_CODE_LENGTH, digest);
}

/* A source that only one side has is no edit: whatever began to use it has changed too. */
void sources_list_conflicts(const Player *before, const Player *after, const char *prefix,
                            GString *conflicts)
{
    g_autoptr(GString) edited = g_string_new(NULL);
    const char *name;
    json_t *digest;

    json_object_foreach (after->sources, name, digest) {
        const json_t *stored = json_object_get(before->sources, name);

        if (stored != NULL && !json_equal(stored, digest)) {
            g_string_append_printf(edited, "%s%s", edited->len > 0 ? ", " : "", name);
        }
    }
    g_autofree char *code = edited->len > 0 ? edit_code(after->sources) : NULL;

    if (code != NULL && g_strcmp0(code, after->accepted_edit) != 0) {
        g_string_append_printf(conflicts,
                               "%ssources: %s changed; if that cannot alter play, add "
                               "\"accept_edit: %s\" to this player\n",
                               prefix, edited->str, code);
    }
}

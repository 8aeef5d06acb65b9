#include "experiment/yaml_text.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"

enum { MOST_BYTES = 1 << 20 };

/* JSON escapes an emoji as a pair of surrogates, which libyaml refuses. In a file that is JSON
 * throughout, every backslash is inside a string, so each pair can be safely written out. */
static GString *join_surrogates(const char *text, size_t size)
{
    enum { ESCAPE = sizeof "\\ud83d" - 1 };
    size_t mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    g_autoptr(json_t) json = json_loadb(text + mark, size - mark, 0, NULL);
    GString *joined = g_string_sized_new(size);

    for (size_t i = 0, length = 0; i < size; i += length) {
        bool escapes = json != NULL && text[i] == '\\';

        if (escapes && text[i + 1] == 'u' && g_ascii_xdigit_value(text[i + 2]) == 0xd &&
            g_ascii_xdigit_value(text[i + 3]) >= 8) {
            g_autofree char *quoted = g_strdup_printf("\"%.*s\"", 2 * ESCAPE, text + i);
            g_autoptr(json_t) character = json_loads(quoted, JSON_DECODE_ANY, NULL);

            length = 2 * (size_t)ESCAPE;
            g_string_append_printf(joined, "\\U%08x",
                                   g_utf8_get_char(json_string_value(character)));
        } else {
            length = 1 + escapes;
            g_string_append_len(joined, text + i, (gssize)length);
        }
    }
    return joined;
}

GString *yaml_text_read(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = file_read(path, MOST_BYTES, error);

    return contents != NULL
               ? join_surrogates(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents))
               : NULL;
}

static bool fail_on_bytes(const GString *text, const yaml_parser_t *parser, int *line,
                          GError **error)
{
    *line = 1;
    if (g_str_has_prefix(text->str, "SQLite format 3")) {
        return fail_input(error, "this is a run file; name the experiment's file here, and the "
                                 "run file with --out");
    }
    for (size_t i = 0; i < MIN(parser->problem_offset, text->len); i++) {
        *line += text->str[i] == '\n';
    }
    return fail_input(error, "%s; save the file as UTF-8 text", parser->problem);
}

/* Web pages and Japanese keyboards give characters that look like YAML's own. */
static const char *find_look_alike(const char *line)
{
    static const char *const characters[][2] = {
        {"\u00a0", "a no-break space"},
        {"\u3000", "a full-width space"},
        {"\uff1a", "a full-width colon"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        if (g_strstr_len(line, (gssize)strcspn(line, "#\n"), characters[i][0]) != NULL) {
            return characters[i][1];
        }
    }
    return NULL;
}

/* The parser may notice one only on the next line. */
static const char *find_look_alike_near_fault(const char *text, int *fault_line)
{
    for (int line = 1; text != NULL && line <= *fault_line; line++) {
        if (line >= *fault_line - 1 && find_look_alike(text) != NULL) {
            *fault_line = line;
            return find_look_alike(text);
        }
        text = strchr(text, '\n');
        text = text != NULL ? text + 1 : NULL;
    }
    return NULL;
}

static bool fail_on_syntax(const char *text, const yaml_parser_t *parser, int *line, GError **error)
{
    int next = parser->buffer.pointer < parser->buffer.last ? *parser->buffer.pointer : '\0';
    int context_line = (int)parser->context_mark.line + 1;

    *line = (int)parser->problem_mark.line + 1;

    const char *look_alike = find_look_alike_near_fault(text, line);
    if (look_alike != NULL) {
        return fail_input(error, "this line has %s; type a plain one", look_alike);
    }
    if (g_strcmp0(parser->problem, "found invalid Unicode character escape code") == 0) {
        return fail_input(error, "this escape is no whole character; type the character itself, "
                                 "or its number in eight digits, as in \\U0001F600");
    }
    if (next == '\t') {
        return fail_input(error, "a tab is not allowed here; indent with spaces");
    }
    if (next == '`' || next == '@') {
        return fail_input(error, "text cannot start with %c; remove it, or quote the text", next);
    }
    if (g_strcmp0(parser->context, "while scanning a simple key") == 0) {
        *line = context_line;
        return fail_input(error, "expected \"key: value\", with a space after the colon");
    }
    if (parser->context == NULL) {
        return fail_input(error, "%s; check the indentation, and the space after each colon",
                          parser->problem);
    }
    return fail_input(error, "%s, %s that starts on line %d", parser->problem, parser->context,
                      context_line);
}

bool yaml_text_explain(const GString *text, const yaml_parser_t *parser, int *line, GError **error)
{
    return parser->error == YAML_READER_ERROR ? fail_on_bytes(text, parser, line, error)
                                              : fail_on_syntax(text->str, parser, line, error);
}

#include "experiment/yaml_tree.h"

#include "base/error.h"
#include "base/names.h"
#include "experiment/yaml_text.h"

enum { MOST_DEPTH = 32, MOST_VALUES = 100000, MOST_EXPANDED = 4 << 20 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

struct YamlTree {
    json_t *root;
    GHashTable *lines; /* place_name() to line */
    GPtrArray *values; /* all of them, so that no address in `lines` is used twice */
};

/* How much the document would hold with its aliases written out. */
typedef struct {
    size_t values, bytes;
} Extent;

typedef struct {
    json_t *value;
    Extent extent;
} AnchoredValue;

typedef struct {
    YamlTree *yaml;
    const GString *text;
    yaml_parser_t parser;
    GHashTable *anchors;
    Extent extent;
    int line; /* of the latest event, or of the fault */
} Loader;

static char *place_name(const json_t *container, const char *key, size_t index)
{
    return g_strdup_printf("%p %zu %s", (const void *)container, index, key);
}

static int find_line(const YamlTree *yaml, const json_t *container, const char *key, size_t index)
{
    g_autofree char *place = place_name(container, key, index);

    return GPOINTER_TO_INT(g_hash_table_lookup(yaml->lines, place));
}

static void note_line(YamlTree *yaml, const json_t *container, const char *key, size_t index,
                      int line)
{
    g_hash_table_insert(yaml->lines, place_name(container, key, index), GINT_TO_POINTER(line));
}

int yaml_tree_key_line(const YamlTree *yaml, const json_t *mapping, const char *key)
{
    return find_line(yaml, mapping, key, 0);
}

int yaml_tree_item_line(const YamlTree *yaml, const json_t *list, size_t index)
{
    return find_line(yaml, list, "", index);
}

void yaml_tree_set_key_line(YamlTree *yaml, const json_t *mapping, const char *key, int line)
{
    note_line(yaml, mapping, key, 0, line);
}

void yaml_tree_set_item_line(YamlTree *yaml, const json_t *list, size_t index, int line)
{
    note_line(yaml, list, "", index, line);
}

/* Replaces `event`, which may be all zeros. */
static bool next_event(Loader *loader, yaml_event_t *event, GError **error)
{
    yaml_event_delete(event);
    if (!yaml_parser_parse(&loader->parser, event)) {
        return yaml_text_explain(loader->text, &loader->parser, &loader->line, error);
    }
    loader->line = (int)event->start_mark.line + 1;
    return true;
}

static bool grow(Loader *loader, Extent extent, GError **error)
{
    loader->extent.values += extent.values;
    loader->extent.bytes += extent.bytes;
    if (loader->extent.values > MOST_VALUES || loader->extent.bytes > MOST_EXPANDED) {
        return fail_input(error, "more than %d values or %d MiB, with aliases written out",
                          MOST_VALUES, MOST_EXPANDED >> 20);
    }
    return true;
}

/* These return a value that the document owns. */
static json_t *load_value(Loader *loader, const yaml_event_t *event, int depth, GError **error);

static json_t *keep(Loader *loader, json_t *value)
{
    g_ptr_array_add(loader->yaml->values, value);
    return value;
}

static json_t *load_scalar(Loader *loader, const yaml_event_t *event, GError **error)
{
    static const char *const nothing[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = (const char *)event->data.scalar.value;

    if (!g_utf8_validate_len(text, event->data.scalar.length, NULL)) {
        fail_input(error, "text cannot hold a NUL character");
        return NULL;
    }
    if (!grow(loader, (Extent){.bytes = event->data.scalar.length}, error)) {
        return NULL;
    }
    if (event->data.scalar.plain_implicit && g_strv_contains(nothing, text)) {
        return json_null();
    }
    return keep(loader, json_string(text));
}

static json_t *load_list(Loader *loader, int depth, GError **error)
{
    json_t *list = keep(loader, json_array());
    g_auto(yaml_event_t) event = {0};

    while (next_event(loader, &event, error)) {
        if (event.type == YAML_SEQUENCE_END_EVENT) {
            return list;
        }
        note_line(loader->yaml, list, "", json_array_size(list), loader->line);

        json_t *item = load_value(loader, &event, depth + 1, error);
        if (item == NULL) {
            break;
        }
        json_array_append(list, item);
    }
    return NULL;
}

/* Adds what `mapping` lacks; `seen` holds its folded keys. */
static bool merge(Loader *loader, json_t *mapping, json_t *source, GHashTable *seen, GError **error)
{
    const char *key;
    json_t *value;

    if (!json_is_object(source)) {
        return fail_input(error, "<< takes a mapping, such as *name, or a list of them");
    }
    json_object_foreach (source, key, value) {
        if (g_hash_table_insert(seen, name_fold(key), NULL)) {
            json_object_set(mapping, key, value);
            note_line(loader->yaml, mapping, key, 0, yaml_tree_key_line(loader->yaml, source, key));
        }
    }
    return true;
}

static bool resolve_merge_key(Loader *loader, json_t *mapping, GHashTable *seen, GError **error)
{
    json_t *sources = json_object_get(mapping, "<<");
    json_t *source;
    size_t index;

    if (sources == NULL) {
        return true;
    }
    loader->line = yaml_tree_key_line(loader->yaml, mapping, "<<");
    json_object_del(mapping, "<<");
    json_array_foreach (sources, index, source) {
        if (!merge(loader, mapping, source, seen, error)) {
            return false;
        }
    }
    return json_is_array(sources) || merge(loader, mapping, sources, seen, error);
}

static bool load_member(Loader *loader, yaml_event_t *event, json_t *mapping, GHashTable *seen,
                        int depth, GError **error)
{
    int line = loader->line;
    const json_t *key_value = load_value(loader, event, depth + 1, error);
    const char *key = json_string_value(key_value);

    if (key == NULL) {
        return key_value != NULL && fail_input(error, "a key must be a word or a name");
    }
    char *folded = name_fold(key);
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(seen, folded));

    if (!g_hash_table_insert(seen, folded, GINT_TO_POINTER(line))) {
        return fail_input(error, "\"%s\" is already given on line %d", key, earlier);
    }
    note_line(loader->yaml, mapping, key, 0, line);
    return next_event(loader, event, error) &&
           json_object_set(mapping, key, load_value(loader, event, depth + 1, error)) == 0;
}

static json_t *load_mapping(Loader *loader, int depth, GError **error)
{
    json_t *mapping = keep(loader, json_object());
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(yaml_event_t) event = {0};

    while (next_event(loader, &event, error)) {
        if (event.type == YAML_MAPPING_END_EVENT) {
            return resolve_merge_key(loader, mapping, seen, error) ? mapping : NULL;
        }
        if (!load_member(loader, &event, mapping, seen, depth, error)) {
            break;
        }
    }
    return NULL;
}

static json_t *load_alias(Loader *loader, const char *name, GError **error)
{
    const AnchoredValue *anchor = g_hash_table_lookup(loader->anchors, name);

    if (anchor == NULL) {
        fail_input(error, "*%s refers to no complete &%s above it", name, name);
        return NULL;
    }
    return grow(loader, anchor->extent, error) ? anchor->value : NULL;
}

static json_t *load_value(Loader *loader, const yaml_event_t *event, int depth, GError **error)
{
    if (event->type == YAML_ALIAS_EVENT) {
        return load_alias(loader, (const char *)event->data.alias.anchor, error);
    }
    /* Scalars, lists and mappings all begin with these two members. */
    const char *name = (const char *)event->data.scalar.anchor;
    const char *tag = (const char *)event->data.scalar.tag;
    Extent before = loader->extent;

    if (tag != NULL && !g_str_has_prefix(tag, "tag:yaml.org,2002:")) {
        fail_input(error, "the tag %s is not supported; quote text that starts with !", tag);
        return NULL;
    }
    if (depth > MOST_DEPTH) {
        fail_input(error, "nested more than %d levels deep", MOST_DEPTH);
        return NULL;
    }
    if (!grow(loader, (Extent){.values = 1}, error)) {
        return NULL;
    }
    json_t *value = event->type == YAML_SCALAR_EVENT           ? load_scalar(loader, event, error)
                    : event->type == YAML_SEQUENCE_START_EVENT ? load_list(loader, depth, error)
                                                               : load_mapping(loader, depth, error);
    if (value != NULL && name != NULL) {
        AnchoredValue anchor = {
            value, {loader->extent.values - before.values, loader->extent.bytes - before.bytes}};

        g_hash_table_insert(loader->anchors, g_strdup(name), g_memdup2(&anchor, sizeof anchor));
    }
    return value;
}

/* Empty documents, such as a closing "---" leaves, do not count. */
static bool load_stream(Loader *loader, GError **error)
{
    g_auto(yaml_event_t) event = {0};

    while (next_event(loader, &event, error)) {
        if (event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        if (event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        int line = loader->line;
        json_t *root =
            next_event(loader, &event, error) ? load_value(loader, &event, 1, error) : NULL;

        if (root == NULL) {
            break;
        }
        if (json_is_null(loader->yaml->root)) {
            loader->yaml->root = root;
        } else if (!json_is_null(root)) {
            loader->line = line;
            return fail_input(error, "a second document starts here; a file holds one experiment");
        }
    }
    return false;
}

YamlTree *yaml_tree_read(const char *path, GError **error)
{
    g_autoptr(GString) text = yaml_text_read(path, error);

    if (text == NULL) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autoptr(YamlTree) yaml = g_new(YamlTree, 1);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Loader loader = {.yaml = yaml, .text = text, .anchors = anchors};

    yaml->root = json_null();
    yaml->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    yaml->values = g_ptr_array_new_with_free_func(json_destroy);
    yaml_parser_initialize(&loader.parser);
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text->str, text->len);

    bool loaded = load_stream(&loader, error);
    yaml_parser_delete(&loader.parser);
    if (!loaded) {
        g_prefix_error(error, "%s:%d: ", path, loader.line);
        return NULL;
    }
    return g_steal_pointer(&yaml);
}

void yaml_tree_free(YamlTree *yaml)
{
    g_hash_table_unref(yaml->lines);
    g_ptr_array_unref(yaml->values);
    g_free(yaml);
}

json_t *yaml_tree_root(const YamlTree *yaml)
{
    return yaml->root;
}

#include "experiment/source.h"

#include "base/error.h"
#include "base/names.h"

/* What a sweep wrote has no lines of its own. */
static int line_or(int line, Given container)
{
    return line > 0 ? line : container.line;
}

Given source_member(const Source *source, Given mapping, const char *key)
{
    Given member = {.line = mapping.line, .is_flag = mapping.is_flag};
    const char *typed;
    json_t *value;

    json_object_foreach (mapping.value, typed, value) {
        if (g_str_equal(typed, key) || name_equal(typed, key)) {
            member.key = typed;
            member.value = value;
            member.line =
                source->yaml
                    ? line_or(yaml_tree_key_line(source->yaml, mapping.value, typed), mapping)
                    : 0;
            break;
        }
    }
    return member;
}

Given source_get(const Source *source, const char *key)
{
    Given flag = source_member(source, (Given){.value = source->flags, .is_flag = true}, key);

    return flag.value != NULL ? flag
                              : source_member(source, (Given){.value = source->document}, key);
}

Given source_item(const Source *source, Given list, size_t index)
{
    return (Given){
        .value = json_array_get(list.value, index),
        .line =
            source->yaml ? line_or(yaml_tree_item_line(source->yaml, list.value, index), list) : 0,
    };
}

bool source_blame(Source *source, Given given)
{
    if (source->fault.line == 0 && !source->fault.is_flag) {
        source->fault = given;
    }
    return false;
}

const char *source_text(Source *source, Given given, const char *what, GError **error)
{
    if (!json_is_string(given.value)) {
        source_blame(source, given);
        fail_input(error, "%s must be a name%s", what,
                   json_is_null(given.value) ? "" : ", not a list or a mapping");
    }
    return json_string_value(given.value);
}

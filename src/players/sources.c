#include "players/sources.h"

#include "base/error.h"
#include "base/schema.h"

enum { TOKEN_LENGTH = 8 };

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

    return g_strdup_printf("v%.*s", TOKEN_LENGTH, digest);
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

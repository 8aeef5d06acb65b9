#include "experiment/sweep.h"

#include "base/error.h"
#include "base/names.h"
#include "experiment/experiment.h"

enum { MOST_AXES = 8, LONGEST_LABEL = 40, MOST_ROWS = 4096 };

typedef struct {
    Source *source;
    Given players;  /* being refilled */
    json_t *sweeps; /* folded name -> list of its players' names */
} Expansion;

/* The values of `{each: VALUES}`, or NULL if this is something else. */
static json_t *each_values(json_t *value)
{
    void *only = json_object_size(value) == 1 ? json_object_iter(value) : NULL;

    return only != NULL && name_equal(json_object_iter_key(only), "each")
               ? json_object_iter_value(only)
               : NULL;
}

/* The values of the first `each` in the spec, or NULL. */
static json_t *find_each(json_t *spec)
{
    json_t *values = each_values(spec);

    for (void *at = json_object_iter(spec); at && !values; at = json_object_iter_next(spec, at)) {
        values = find_each(json_object_iter_value(at));
    }
    return values;
}

/* A copy of the spec with `choice` in the place of its first `each`. */
static json_t *with_choice(json_t *spec, const json_t *choice)
{
    if (each_values(spec) != NULL) {
        return json_deep_copy(choice);
    }

    json_t *copy = json_object();
    const char *key;
    json_t *value;

    json_object_foreach (spec, key, value) {
        bool is_first = choice != NULL && find_each(value) != NULL;

        json_object_set_new(copy, key,
                            is_first ? with_choice(value, choice) : json_deep_copy(value));
        choice = is_first ? NULL : choice;
    }
    return copy;
}

static bool is_label(const json_t *value)
{
    const char *text = json_string_value(value);

    return text != NULL && text[0] != '\0' && g_utf8_strlen(text, -1) <= LONGEST_LABEL &&
           strpbrk(text, " \t\r\n") == NULL;
}

/* An object of the values under their labels: a mapping's keys, or else the values themselves if
 * all are single words, or else their numbers. */
static json_t *label_values(json_t *values)
{
    if (json_is_object(values)) {
        return json_incref(values);
    }

    json_t *labelled = json_object();
    bool are_labels = true;
    json_t *value;
    size_t i;

    json_array_foreach (values, i, value) {
        are_labels &= is_label(value);
    }
    json_array_foreach (values, i, value) {
        g_autofree char *number = g_strdup_printf("%zu", i + 1);

        json_object_set(labelled, are_labels ? json_string_value(value) : number, value);
    }
    return labelled;
}

static bool add_player(Expansion *expansion, const char *name, Given spec, GError **error)
{
    Source *source = expansion->source;

    if (source_member(source, expansion->players, name).value != NULL) {
        return source_fail(source, spec, error,
                           "with each written out, two players are called \"%s\"", name);
    }
    if (json_object_size(expansion->players.value) == EXPERIMENT_MOST_PLAYERS) {
        return source_fail(source, spec, error, "more than %d players", EXPERIMENT_MOST_PLAYERS);
    }
    json_object_set(expansion->players.value, name, spec.value);
    yaml_tree_set_key_line(source->yaml, expansion->players.value, name, spec.line);
    return true;
}

/* Adds the players that `spec` stands for, and appends their names to `names`. */
static bool add_variants(Expansion *expansion, const char *name, Given spec, int axes,
                         json_t *names, GError **error)
{
    json_t *values = find_each(spec.value);

    if (values == NULL) {
        json_array_append_new(names, json_string(name));
        return add_player(expansion, name, spec, error);
    }

    g_autoptr(json_t) labelled = label_values(values);
    const char *label;
    json_t *value;

    if (json_object_size(labelled) == 0 || json_object_size(labelled) < json_array_size(values)) {
        return source_fail(expansion->source, spec, error,
                           "each takes a list of different values, as in {each: [low, high]}");
    }
    if (axes == MOST_AXES) {
        return source_fail(expansion->source, spec, error, "a player may use each at most %d times",
                           MOST_AXES);
    }
    json_object_foreach (labelled, label, value) {
        g_autofree char *longer = g_strconcat(name, "-", label, NULL);
        g_autoptr(json_t) variant = with_choice(spec.value, value);

        if (!add_variants(expansion, longer, (Given){.value = variant, .line = spec.line}, axes + 1,
                          names, error)) {
            return false;
        }
    }
    return true;
}

static bool expand_players(Expansion *expansion, GError **error)
{
    json_t *players = expansion->players.value;
    g_autoptr(json_t) written = json_copy(players);
    const char *name;
    json_t *spec;

    json_object_clear(players);
    json_object_foreach (written, name, spec) {
        Given given = {name, spec, yaml_tree_key_line(expansion->source->yaml, players, name)};
        g_autofree char *folded = name_fold(name);
        g_autoptr(json_t) names = json_array();

        if (!add_variants(expansion, name, given, 0, names, error)) {
            return false;
        }
        if (find_each(spec) != NULL) {
            json_object_set(expansion->sweeps, folded, names);
        }
    }
    return true;
}

static json_t *sweep_named(const Expansion *expansion, const json_t *name)
{
    g_autofree char *folded = json_is_string(name) ? name_fold(json_string_value(name)) : NULL;

    return folded != NULL ? json_object_get(expansion->sweeps, folded) : NULL;
}

/* A sweep that is named twice in one row stands for the same player both times. */
static bool add_rows(const Expansion *expansion, json_t *rows, Given row, GError **error)
{
    size_t size = json_array_size(row.value);
    json_t *names = NULL;

    for (size_t i = 0; names == NULL && size <= MAX_SEATS && i < size; i++) {
        names = sweep_named(expansion, json_array_get(row.value, i));
    }
    if (names == NULL) {
        yaml_tree_set_item_line(expansion->source->yaml, rows, json_array_size(rows), row.line);
        json_array_append(rows, row.value);
        return json_array_size(rows) <= MOST_ROWS ||
               source_fail(expansion->source, row, error,
                           "with each written out, this list has more than %d entries", MOST_ROWS);
    }
    for (size_t choice = 0; choice < json_array_size(names); choice++) {
        g_autoptr(json_t) chosen = json_copy(row.value);

        for (size_t i = 0; i < size; i++) {
            if (sweep_named(expansion, json_array_get(chosen, i)) == names) {
                json_array_set(chosen, i, json_array_get(names, choice));
            }
        }
        if (!add_rows(expansion, rows, (Given){.value = chosen, .line = row.line}, error)) {
            return false;
        }
    }
    return true;
}

static bool expand_rows(const Expansion *expansion, const char *key, GError **error)
{
    Given rows = source_get(expansion->source, key);
    g_autoptr(json_t) written = json_copy(rows.value);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Given));
    bool expanded = true;

    for (size_t i = 0; i < json_array_size(written); i++) {
        Given item = source_item(expansion->source, rows, i);

        g_array_append_val(items, item);
    }
    json_array_clear(rows.value);
    for (guint i = 0; expanded && i < items->len; i++) {
        expanded = add_rows(expansion, rows.value, g_array_index(items, Given, i), error);
    }
    return expanded;
}

/* In a table, such a name could mean either. */
static bool check_sweep_names(const Expansion *expansion, GError **error)
{
    const char *name;
    json_t *names;

    json_object_foreach (expansion->sweeps, name, names) {
        Given player = source_member(expansion->source, expansion->players, name);

        if (player.value != NULL) {
            return source_fail(expansion->source, player, error,
                               "with each written out, \"%s\" names both one player and several",
                               player.key);
        }
    }
    return true;
}

bool sweep_expand(Source *source, GError **error)
{
    g_autoptr(json_t) sweeps = json_object();
    Expansion expansion = {source, source_get(source, "players"), sweeps};

    return find_each(expansion.players.value) == NULL ||
           (expand_players(&expansion, error) && check_sweep_names(&expansion, error) &&
            expand_rows(&expansion, "tables", error) &&
            expand_rows(&expansion, "comparisons", error));
}

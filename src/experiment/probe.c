#include "experiment/probe.h"

#include "base/error.h"
#include "games/position.h"

/* Gives a router's unnamed parts names of their own among the players. */
static bool name_parts(json_t *players, const char *name, GError **error)
{
    static const char *const keys[] = {"first", "then"};
    json_t *spec = json_object_get(players, name);

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_t *part = json_object_get(spec, keys[i]);
        g_autofree char *part_name = g_strconcat(name, ".", keys[i], NULL);

        if (!json_is_object(part)) {
            continue;
        }
        if (json_object_get(players, part_name) != NULL) {
            return fail_input(error, "a probe needs the name \"%s\" for a part of %s", part_name,
                              name);
        }
        json_object_set(players, part_name, part);
        json_object_set_new(spec, keys[i], json_string(part_name));
        if (!name_parts(players, part_name, error)) {
            return false;
        }
    }
    return true;
}

void probe_drop_game_keys(json_t *stored)
{
    static const char *const keys[] = {"games",  "field", "pairing", "seats",      "primary",
                                       "margin", "luck",  "tables",  "comparisons"};

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_object_del(stored, keys[i]);
    }
}

Experiment *probe_from_experiment(const Experiment *experiment, const Probe *probe, GError **error)
{
    g_autoptr(json_t) stored = experiment_to_json(experiment);
    json_t *players = json_object_get(stored, "players");
    const char *name;
    json_t *spec;

    for (int i = 0; i < (int)experiment->players->len; i++) {
        if (!name_parts(players, experiment_player_name(experiment, i), error)) {
            return NULL;
        }
    }
    probe_drop_game_keys(stored);
    json_object_update_new(stored, json_pack("{si ss sb s[] s[] s{}}", "games",
                                             (int)probe->positions->len, "seats", "fixed", "luck",
                                             false, "tables", "comparisons", "probe"));
    options_write(probe_options, probe, json_object_get(stored, "probe"));
    json_object_foreach (players, name, spec) {
        if (json_object_get(spec, "first") == NULL) {
            json_array_append_new(json_object_get(stored, "tables"), json_pack("[s]", name));
        }
    }

    Experiment *result = experiment_from_json(stored, error);
    if (result != NULL) {
        result->probe.positions = g_ptr_array_ref(probe->positions);
    }
    for (guint i = 0; result != NULL && i < experiment->players->len; i++) {
        player_copy_unwritten(result->players->pdata[i], experiment->players->pdata[i]);
    }
    return result;
}

static guint count_positions(const Probe *probe)
{
    return probe->positions != NULL ? probe->positions->len : 0;
}

static char *describe_set(const Probe *probe)
{
    if (probe->rating_set == 0) {
        return g_strdup("a probe's own");
    }
    return probe->rating_seed == 0 ? g_strdup_printf("standard rating set %d", probe->rating_set)
                                   : g_strdup_printf("rating set %d with --seed %d",
                                                     probe->rating_set, probe->rating_seed);
}

void probe_join(const Probe *stored, const Probe *wanted, Probe *joined, GString *conflicts)
{
    if (stored->rating_set != wanted->rating_set || stored->rating_seed != wanted->rating_seed) {
        g_autofree char *before = describe_set(stored);
        g_autofree char *after = describe_set(wanted);

        g_string_append_printf(conflicts, "positions: %s -> %s\n", before, after);
        return;
    }
    for (guint i = 0; i < MIN(count_positions(stored), count_positions(wanted)); i++) {
        const Position *before = stored->positions->pdata[i];
        const Position *after = wanted->positions->pdata[i];

        if (!position_equal(before, after)) {
            g_string_append_printf(conflicts, "position %u (%s): replaced by another (%s)\n", i + 1,
                                   before->label, after->label);
            break;
        }
    }

    /* The revisions of a run file are joined before any has its positions. */
    bool keeps_stored =
        wanted->positions != NULL && count_positions(wanted) <= count_positions(stored);

    *joined = keeps_stored ? *stored : *wanted;
    joined->repeats = MAX(stored->repeats, wanted->repeats);
    joined->orders = MAX(stored->orders, wanted->orders);
}

static int find_part(const Experiment *experiment, const Player *part)
{
    guint index;

    return g_ptr_array_find(experiment->players, part, &index) ? (int)index : -1;
}

bool experiment_routing(const Experiment *experiment, int player, Routing *routing)
{
    RouterParts parts = player_router_parts(experiment->players->pdata[player]);

    *routing = (Routing){find_part(experiment, parts.first), find_part(experiment, parts.then),
                         parts.threshold};
    return routing->first >= 0 && routing->then >= 0;
}

#include <math.h>

#include "base/error.h"
#include "base/names.h"
#include "experiment/experiment.h"
#include "experiment/primary.h"
#include "experiment/probe.h"
#include "experiment/tables.h"

typedef struct {
    const Experiment *stored, *wanted;
    Experiment joined;                   /* borrows its players and rules; has its own lists */
    int places[EXPERIMENT_MOST_PLAYERS]; /* of wanted's players among the joined ones */
    PlayerSet changeable;
    GString *conflicts;
} Extension;

static const char *field_name(const Experiment *experiment)
{
    return experiment->field >= 0 ? experiment_player_name(experiment, experiment->field) : "unset";
}

static void join_settings(Extension *extension)
{
    const Experiment *stored = extension->stored;
    Experiment settings = *extension->wanted;
    const Experiment *wanted = &settings;

    primary_keep(stored, &settings);
    options_list_conflicts(stored->game->rule_options, stored->rules, wanted->rules, "rules.",
                           extension->conflicts);
    options_list_conflicts(experiment_options, stored, wanted, "", extension->conflicts);
    if (!name_equal(field_name(stored), field_name(wanted))) {
        g_string_append_printf(extension->conflicts, "field: %s -> %s\n", field_name(stored),
                               field_name(wanted));
    }
    extension->joined.games = MAX(stored->games, wanted->games);
    extension->joined.budget = isnan(wanted->budget) ? stored->budget : wanted->budget;
    extension->joined.concurrency = wanted->concurrency;
    extension->joined.stop = wanted->stop;
    probe_join(&stored->probe, &wanted->probe, &extension->joined.probe, extension->conflicts);
    extension->joined.measures_luck = wanted->measures_luck;
}

static bool join_players(Extension *extension, GError **error)
{
    const Experiment *stored = extension->stored;
    GPtrArray *players = extension->joined.players;

    for (guint i = 0; i < extension->wanted->players->len; i++) {
        Player *player = extension->wanted->players->pdata[i];
        int place = experiment_find_player(stored, player_name(player), NULL);

        if (place >= 0) {
            /* A probe's routers are never asked, so they are free to change. */
            if (!player_set_has(extension->changeable, place) &&
                (!experiment_is_probe(stored) || tables_bring_together(stored, place, place))) {
                player_list_conflicts(stored->players->pdata[place], player, extension->conflicts);
            }
            players->pdata[place] = player;
        } else if (players->len == EXPERIMENT_MOST_PLAYERS) {
            return fail_input(error, "the run would have more than %d players",
                              EXPERIMENT_MOST_PLAYERS);
        } else {
            place = (int)players->len;
            g_ptr_array_add(players, player);
        }
        extension->places[i] = place;
        extension->joined.retired &= ~player_set_of(place);
        if (player_set_has(extension->wanted->retired, (int)i)) {
            extension->joined.retired |= player_set_of(place);
        }
    }
    for (int i = 0; i < (int)stored->players->len; i++) {
        const char *name = experiment_player_name(stored, i);

        if (experiment_find_player(extension->wanted, name, NULL) < 0 &&
            tables_bring_together(stored, i, i)) {
            g_string_append_printf(extension->conflicts,
                                   "players.%s: removed (keep it, with retired: true)\n", name);
        }
    }
    return true;
}

static bool seats_strangers(const Experiment *experiment, const Table *table)
{
    for (int i = 0; i < experiment->game->simulator->seats; i++) {
        for (int j = 0; j < i; j++) {
            if (!tables_bring_together(experiment, table->players[i], table->players[j])) {
                return true;
            }
        }
    }
    return false;
}

static int seated_count(const Experiment *experiment)
{
    int count = 0;

    for (int i = 0; i < (int)experiment->players->len; i++) {
        count += tables_bring_together(experiment, i, i);
    }
    return count;
}

/* Tables that follow from the players come out otherwise when there are more players. The old ones
 * then stay, and only those that bring new pairs together are added. */
static void join_tables(Extension *extension)
{
    const Experiment *stored = extension->stored;
    const Experiment *wanted = extension->wanted;
    g_autofree bool *kept = g_new0(bool, stored->tables->len);
    int seated = seated_count(wanted);

    for (guint i = 0; i < wanted->tables->len; i++) {
        Table table = *experiment_table(wanted, i);

        for (int seat = 0; seat < wanted->game->simulator->seats; seat++) {
            table.players[seat] = extension->places[table.players[seat]];
        }
        int old = tables_find(stored, &table);
        if (old >= 0) {
            kept[old] = true;
        } else if (!wanted->arranged || seats_strangers(stored, &table)) {
            g_array_append_val(extension->joined.tables, table);
        }
    }
    for (guint i = 0; i < stored->tables->len; i++) {
        const Table *table = experiment_table(stored, i);

        if (!kept[i] && !(wanted->arranged && seated > table_player_count(stored, table))) {
            g_autofree char *players = table_describe(stored, table);

            g_string_append_printf(extension->conflicts, "table %s: removed\n", players);
        }
    }
}

static void note_comparison(Extension *extension, Comparison pair, const char *change)
{
    g_string_append_printf(extension->conflicts, "comparison [%s, %s]: %s\n",
                           experiment_player_name(extension->stored, pair.a),
                           experiment_player_name(extension->stored, pair.b), change);
}

/* A pair that could have been compared from the start may not be picked once its games are seen. */
static void join_comparisons(Extension *extension)
{
    const Experiment *stored = extension->stored;
    const GArray *wanted = extension->wanted->comparisons;
    g_autofree bool *kept = g_new0(bool, stored->comparisons->len);

    for (guint i = 0; i < wanted->len; i++) {
        Comparison pair = g_array_index(wanted, Comparison, i);

        pair = (Comparison){extension->places[pair.a], extension->places[pair.b]};

        int old = experiment_find_comparison(stored, pair);
        if (old >= 0) {
            kept[old] = true;
        } else if (tables_can_compare(stored, pair)) {
            note_comparison(extension, pair, "added after its games began");
        } else {
            g_array_append_val(extension->joined.comparisons, pair);
        }
    }
    for (guint i = 0; i < stored->comparisons->len; i++) {
        if (!kept[i]) {
            note_comparison(extension, g_array_index(stored->comparisons, Comparison, i),
                            "removed");
        }
    }
}

static bool join(Extension *extension, GError **error)
{
    if (experiment_is_probe(extension->stored) != experiment_is_probe(extension->wanted)) {
        return fail_input(error, "holds %s",
                          experiment_is_probe(extension->stored) ? "a probe, not a run of games"
                                                                 : "a run of games, not a probe");
    }
    if (extension->stored->game != extension->wanted->game) {
        g_string_append_printf(extension->conflicts, "game: %s -> %s\n",
                               extension->stored->game->name, extension->wanted->game->name);
    } else {
        join_settings(extension);
        if (!join_players(extension, error)) {
            return false;
        }
    }
    /* Each of these would only repeat a difference that is already listed. */
    if (extension->conflicts->len == 0) {
        join_tables(extension);
    }
    if (extension->conflicts->len == 0) {
        join_comparisons(extension);
    }
    if (extension->conflicts->len == 0) {
        return true;
    }
    g_string_truncate(extension->conflicts, extension->conflicts->len - 1);
    g_string_replace(extension->conflicts, "\n", "\n  ", 0);
    return fail_input(error, "holds another experiment; these would change:\n  %s",
                      extension->conflicts->str);
}

/* On the result's own players: `wanted` may yet be played in another file. */
static void continue_players(const Extension *extension, const Experiment *result)
{
    for (guint i = 0; i < extension->wanted->players->len; i++) {
        guint place = extension->places[i];
        Player *player = result->players->pdata[place];

        player_copy_unwritten(player, extension->wanted->players->pdata[i]);
        if (place < extension->stored->players->len) {
            player_continue_from(player, extension->stored->players->pdata[place]);
        }
    }
}

Experiment *experiment_extend(const Experiment *stored, const Experiment *wanted, GError **error)
{
    return experiment_amend(stored, wanted, 0, error);
}

Experiment *experiment_amend(const Experiment *stored, const Experiment *wanted,
                             PlayerSet changeable, GError **error)
{
    g_autoptr(GString) conflicts = g_string_new(NULL);
    g_autoptr(GPtrArray) players = g_ptr_array_copy(stored->players, NULL, NULL);
    g_autoptr(GArray) tables = g_array_copy(stored->tables);
    g_autoptr(GArray) comparisons = g_array_copy(stored->comparisons);
    Extension extension = {stored, wanted, *stored, .changeable = changeable,
                           .conflicts = conflicts};

    extension.joined.players = players;
    extension.joined.tables = tables;
    extension.joined.comparisons = comparisons;
    if (!join(&extension, error)) {
        return NULL;
    }
    g_autoptr(json_t) joined = experiment_to_json(&extension.joined);
    Experiment *result = experiment_from_json(joined, error);

    if (result == NULL) {
        return NULL;
    }
    continue_players(&extension, result);
    if (extension.joined.probe.positions != NULL) {
        result->probe.positions = g_ptr_array_ref(extension.joined.probe.positions);
    }
    return result;
}

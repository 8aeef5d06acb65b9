#include "experiment/lineup.h"

#include "base/error.h"
#include "experiment/roster.h"
#include "experiment/tables.h"

enum { MOST_TABLES = 2048 };

static bool read_table(Roster *roster, Given given, GError **error)
{
    Experiment *experiment = roster->experiment;
    size_t seats = experiment->game->simulator->seats;
    size_t named = json_array_size(given.value);
    Table table = {0};

    if (named == 0 || named > seats) {
        return source_fail(roster->source, given, error,
                           "a table is a list of 1 to %zu players, as in tables: [[a, b]]", seats);
    }
    for (size_t seat = 0; seat < seats; seat++) {
        Given name = source_item(roster->source, given, MIN(seat, named - 1));

        table.players[seat] = roster_resolve(roster, name, error);
        if (table.players[seat] < 0) {
            return false;
        }
    }
    int earlier = tables_find(experiment, &table);
    if (earlier >= 0) {
        return source_fail(roster->source, given, error,
                           "this is table %d again, on the same deals; raise games instead",
                           earlier + 1);
    }
    g_array_append_val(experiment->tables, table);
    return true;
}

static bool read_tables(Roster *roster, GError **error)
{
    Source *source = roster->source;
    Experiment *experiment = roster->experiment;
    Given field = source_get(source, "field");
    Given tables = source_get(source, "tables");
    size_t count = json_array_size(tables.value);

    if (field.value != NULL && (experiment->field = roster_resolve(roster, field, error)) < 0) {
        return false;
    }
    if (tables.value == NULL) {
        if (roster->declared == 0) {
            return source_fail(source, source_get(source, "players"), error,
                               "there are no players; name them under \"players\"");
        }
        tables_arrange(experiment, roster->declared);
        return experiment->tables->len > 0 ||
               source_fail(source, field, error, "no other player is there to face the field");
    }
    if (field.value != NULL && !source->stored) {
        return source_fail(source, field, error, "give either field or tables, not both");
    }
    if (count == 0 || count > MOST_TABLES) {
        return source_fail(source, tables, error,
                           "tables must be a list of 1 to %d tables, such as [[a, b], [a, c]]",
                           MOST_TABLES);
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_table(roster, source_item(source, tables, i), error)) {
            return false;
        }
    }
    return true;
}

static bool read_comparison(Roster *roster, Given given, GError **error)
{
    Source *source = roster->source;
    Experiment *experiment = roster->experiment;
    Comparison pair;

    if (json_array_size(given.value) != 2) {
        return source_fail(source, given, error,
                           "a comparison is a pair of players, as in comparisons: [[a, b]]");
    }
    if ((pair.a = roster_resolve(roster, source_item(source, given, 0), error)) < 0 ||
        (pair.b = roster_resolve(roster, source_item(source, given, 1), error)) < 0) {
        return false;
    }
    const char *problem = NULL;
    if (pair.a == pair.b) {
        problem = "are the same player";
    } else if (experiment_find_comparison(experiment, pair) >= 0) {
        problem = "are compared twice";
    } else if (!tables_can_compare(experiment, pair)) {
        problem = "cannot be compared: they neither meet nor face the same opponents";
    }
    if (problem != NULL) {
        return source_fail(source, given, error, "\"%s\" and \"%s\" %s",
                           experiment_player_name(experiment, pair.a),
                           experiment_player_name(experiment, pair.b), problem);
    }
    g_array_append_val(experiment->comparisons, pair);
    return true;
}

static void compare_every_pair(Experiment *experiment)
{
    int count = (int)experiment->players->len;

    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            /* A verdict is said of its first player, which should not be the yardstick. */
            Comparison pair = a == experiment->field ? (Comparison){b, a} : (Comparison){a, b};

            if (tables_can_compare(experiment, pair)) {
                g_array_append_val(experiment->comparisons, pair);
            }
        }
    }
}

static bool read_comparisons(Roster *roster, GError **error)
{
    Given comparisons = source_get(roster->source, "comparisons");

    if (comparisons.value == NULL) {
        compare_every_pair(roster->experiment);
    } else if (!json_is_array(comparisons.value)) {
        return source_fail(roster->source, comparisons, error,
                           "comparisons must be a list of pairs, such as [[a, b], [a, c]]");
    }
    for (size_t i = 0; i < json_array_size(comparisons.value); i++) {
        if (!read_comparison(roster, source_item(roster->source, comparisons, i), error)) {
            return false;
        }
    }
    return true;
}

static bool check_race(Source *source, const Experiment *experiment, GError **error)
{
    PlayerSet contenders = tables_contenders(experiment);
    Given stop = source_get(source, "stop");

    if (__builtin_popcountll(contenders) < 2) {
        return source_fail(source, stop, error, "stop: best needs two players to choose between%s",
                           experiment->field >= 0 ? ", besides the field" : "");
    }
    for (int a = 0; !source->stored && a < (int)experiment->players->len; a++) {
        for (int b = 0; b < a && player_set_has(contenders, a); b++) {
            if (player_set_has(contenders, b) &&
                experiment_find_comparison(experiment, (Comparison){a, b}) < 0) {
                return source_fail(source, stop, error,
                                   "stop: best needs every two players compared, and \"%s\" and "
                                   "\"%s\" are not; use field in place of tables and comparisons",
                                   experiment_player_name(experiment, b),
                                   experiment_player_name(experiment, a));
            }
        }
    }
    return true;
}

bool lineup_read(Source *source, Experiment *experiment, GError **error)
{
    Roster roster = {.source = source, .experiment = experiment};

    if (!roster_read(&roster, error) || !read_tables(&roster, error) ||
        !read_comparisons(&roster, error)) {
        return false;
    }
    if (experiment_is_probe(experiment)) {
        return true; /* it compares every pair, on positions */
    }
    if (experiment->stop == STOP_DECIDED && experiment->comparisons->len == 0) {
        return source_fail(source, source_get(source, "stop"), error,
                           "stop: decided needs two players to compare");
    }
    return experiment->stop != STOP_BEST || check_race(source, experiment, error);
}

#include "report/common/summary.h"

#include <math.h>

#include "base/terminal.h"
#include "report/common/comparisons.h"

enum { WIDEST_LIST = 90 };

/* A smaller ratio of costs or times is not worth a sentence. */
static const double least_ratio = 1.5;

static const char *word(Language language, const char *key)
{
    return messages_text(messages_get("report/common/ranking.ini"), language, "summary", key);
}

static const char *name_in(const Relations *relations, int row)
{
    return text_at(json_array_get(relations->rows, row), "name");
}

static Relation relation_of(const Relations *relations, int a, int b)
{
    return relations->relations[a * relations->count + b];
}

/* A rating's verdict is on loss, in which equally strong styles can differ, so its `strength`
 * decides. */
static Relation read_verdict(const json_t *entry, bool reversed)
{
    const char *verdict =
        text_at(entry, text_at(entry, "strength") != NULL ? "strength" : "verdict");
    bool wins = g_str_equal(verdict, "better") || g_str_equal(verdict, "stronger");

    if (wins || g_str_equal(verdict, "worse") || g_str_equal(verdict, "weaker")) {
        return wins != reversed ? RELATION_BEATS : RELATION_LOSES;
    }
    return g_str_equal(verdict, "equivalent") ? RELATION_EQUIVALENT : RELATION_OPEN;
}

Relations relations_read(const json_t *rows, const json_t *comparisons)
{
    int count = (int)json_array_size(rows);
    Relations relations = {rows, count, g_new0(Relation, count * count + 1)};
    size_t i;
    const json_t *entry;

    json_array_foreach (comparisons, i, entry) {
        int a = find_named(rows, text_at(entry, "a"));
        int b = find_named(rows, text_at(entry, "b"));

        if (a >= 0 && b >= 0 && relation_of(&relations, a, b) == RELATION_UNTESTED) {
            relations.relations[a * count + b] = read_verdict(entry, false);
            relations.relations[b * count + a] = read_verdict(entry, true);
        }
    }
    return relations;
}

void relations_clear(Relations *relations)
{
    g_free(relations->relations);
}

int relations_count(const Relations *relations, int row, Relation relation)
{
    int count = 0;

    for (int other = 0; other < relations->count; other++) {
        count += other != row && relation_of(relations, other, row) == relation;
    }
    return count;
}

char *summary_join(const GPtrArray *names, Language language)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < names->len; i++) {
        guint left = names->len - i;

        if (i > 0 && left > 1 &&
            terminal_width(text->str) + terminal_width(names->pdata[i]) > WIDEST_LIST) {
            g_autofree char *rest =
                template_fill(word(language, "and_others"), "count", number_count(left).text, NULL);

            return g_string_free(g_string_append(text, rest), FALSE);
        }
        g_string_append(text, i == 0 ? "" : word(language, left > 1 ? "comma" : "and"));
        g_string_append(text, names->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

typedef struct {
    const Relations *relations;
    int count;
    Language language;
    GArray *leaders; /* int: the rows that nobody beats */
    GString *text;
} Summary;

static int leader(const Summary *summary, guint index)
{
    return g_array_index(summary->leaders, int, index);
}

static void say(const Summary *summary, const char *key, const GPtrArray *names)
{
    g_autofree char *list = names != NULL ? summary_join(names, summary->language) : g_strdup("");
    const char *first =
        summary->leaders->len > 0 ? name_in(summary->relations, leader(summary, 0)) : "";

    phrase_append(summary->text, summary->language,
                  template_fill(word(summary->language, key), "names", list, "first", first, NULL));
}

/* The names of those that each of the first so many leaders beats. The caller owns the array. */
static GPtrArray *list_beaten(const Summary *summary, guint leaders)
{
    GPtrArray *names = g_ptr_array_new();

    for (int row = 0; row < summary->count; row++) {
        guint beaten_by = 0;

        for (guint i = 0; i < leaders; i++) {
            beaten_by += relation_of(summary->relations, leader(summary, i), row) == RELATION_BEATS;
        }
        if (beaten_by == leaders) {
            g_ptr_array_add(names, (char *)name_in(summary->relations, row));
        }
    }
    return names;
}

static void tell_of_one_leader(const Summary *summary)
{
    g_autoptr(GPtrArray) beaten = list_beaten(summary, 1);

    say(summary,
        summary->count == 1                     ? "alone"
        : beaten->len == 0                      ? "unbeaten"
        : (int)beaten->len < summary->count - 1 ? "unbeaten_and_beats"
        : summary->count == 2                   ? "beats"
                                                : "best",
        beaten);
}

static const char *leaders_key(const Summary *summary)
{
    guint count = summary->leaders->len;
    bool all = (int)count == summary->count;
    bool equivalent = true;

    for (guint i = 0; i < count; i++) {
        for (guint j = 0; j < i; j++) {
            Relation relation =
                relation_of(summary->relations, leader(summary, i), leader(summary, j));

            if (relation == RELATION_UNTESTED) {
                return "untested";
            }
            equivalent &= relation == RELATION_EQUIVALENT;
        }
    }
    if (leader(summary, count - 1) >= (int)count) {
        return "any_may_be_best";
    }
    return equivalent ? (all ? "all_equivalent" : "lead_equivalent")
           : all      ? "all_open"
                      : "lead_open";
}

static void tell_of_leaders(const Summary *summary)
{
    guint count = summary->leaders->len;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) beaten_by_all = list_beaten(summary, count);
    g_autoptr(GPtrArray) beaten_by_first = list_beaten(summary, 1);

    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(names, (char *)name_in(summary->relations, leader(summary, i)));
    }
    say(summary, leaders_key(summary), names);
    if (beaten_by_all->len > 0) {
        say(summary, count == 2 ? "both_beat" : "all_beat", beaten_by_all);
    }
    for (guint i = 0; i < beaten_by_all->len; i++) {
        g_ptr_array_remove(beaten_by_first, beaten_by_all->pdata[i]);
    }
    if (beaten_by_first->len > 0) {
        say(summary, beaten_by_all->len > 0 ? "also_beats" : "beats", beaten_by_first);
    }
}

/* Among the leaders, or else between the two best players that have such a figure. */
static void tell_ratio(const Summary *summary, const char *key)
{
    const json_t *least = NULL;
    const json_t *most = NULL;
    int found = 0;

    for (int row = 0; row < summary->count; row++) {
        const json_t *player = json_array_get(summary->relations->rows, row);
        double value = number_at(player, key);

        if (value > 0 &&
            (found < 2 || relations_count(summary->relations, row, RELATION_BEATS) == 0)) {
            least = number_at(least, key) <= value ? least : player;
            most = number_at(most, key) >= value ? most : player;
            found++;
        }
    }

    double ratio = number_at(most, key) / number_at(least, key);
    if (ratio >= least_ratio) {
        phrase_append(summary->text, summary->language,
                      template_fill(word(summary->language, key), "most", text_at(most, "name"),
                                    "least", text_at(least, "name"), "ratio",
                                    number_text(ratio, (NumberStyle){.decimals = ratio < 10}).text,
                                    NULL));
    }
}

static bool any_has(const json_t *comparisons, const char *key)
{
    size_t i;
    const json_t *entry;

    for (i = 0; (entry = comparison_leading(comparisons, i)) != NULL; i++) {
        if (flag_at(entry, key) || text_at(entry, key) != NULL) {
            return true;
        }
    }
    return false;
}

static void add_cautions(const Summary *summary, const json_t *report)
{
    static const char *const flags[] = {"exploratory", "withheld", "field"};
    g_autoptr(GPtrArray) faulty = g_ptr_array_new();
    size_t i;
    const json_t *player;

    for (i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (any_has(json_object_get(report, "comparisons"), flags[i])) {
            say(summary, flags[i], NULL);
        }
    }
    if (summary->count < summary->relations->count) {
        say(summary, "groups", NULL);
    }
    json_array_foreach (json_object_get(report, "players"), i, player) {
        if (player_has_many_faults(player)) {
            g_ptr_array_add(faulty, (char *)text_at(player, "name"));
        }
    }
    if (faulty->len > 0) {
        say(summary, "faults", faulty);
    }
}

char *summary_text(const Relations *relations, int count, const char *opening, const json_t *report,
                   Language language)
{
    g_autoptr(GArray) leaders = g_array_new(FALSE, FALSE, sizeof(int));
    Summary summary = {relations, count, language, leaders, g_string_new(opening)};
    const json_t *best = json_object_get(json_array_get(relations->rows, 0), "strength");

    for (int row = 0; row < count; row++) {
        if (relations_count(relations, row, RELATION_BEATS) == 0) {
            g_array_append_val(leaders, row);
        }
    }
    if (opening == NULL) {
        if (count != 1 && isnan(number_at(best, "mean"))) {
            say(&summary, "nothing", NULL);
        } else if (leaders->len == 0) {
            say(&summary, "circle", NULL);
        } else {
            (leaders->len == 1 ? tell_of_one_leader : tell_of_leaders)(&summary);
        }
    }
    tell_ratio(&summary, "usd_per_1000_decisions");
    tell_ratio(&summary, "mean_seconds");
    add_cautions(&summary, report);
    return g_string_free(summary.text, FALSE);
}

#include "games/position_filter.h"

#include "base/error.h"
#include "base/names.h"
#include "games/wording.h"

/* A condition's subject is one of these, or a trait after them. */
enum { SUBJECT_PHASE, SUBJECT_KIND, SUBJECT_FIRST_TRAIT };

typedef struct {
    int subject;
    int least, most; /* for a phase or kind, its index */
} Condition;

struct PositionFilter {
    const Game *game;
    GArray *conditions;
};

void position_filter_free(PositionFilter *filter)
{
    g_array_unref(filter->conditions);
    g_free(filter);
}

static int find_subject(const Game *game, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    g_ptr_array_add(names, (char *)"phase");
    g_ptr_array_add(names, (char *)"kind");
    for (const PositionTrait *trait = game->position_parser->traits;
         trait != NULL && trait->name != NULL; trait++) {
        g_ptr_array_add(names, (char *)trait->name);
    }
    g_ptr_array_add(names, NULL);
    return name_find("condition", name, (const char *const *)names->pdata, error);
}

/* "2", "1-3" or "2+". A name alone means "1+". */
static bool read_range(const char *name, const char *text, Condition *condition, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^([0-9]{1,6}) *(?:(\\+)|- *([0-9]{1,6}))?$",
                                               text != NULL ? text : "1+", 0, 0);
    guint count = g_strv_length(parts);

    if (count >= 3) {
        condition->least = (int)g_ascii_strtoll(parts[1], NULL, 10);
        condition->most = parts[2][0] == '+' ? G_MAXINT
                          : count > 4        ? (int)g_ascii_strtoll(parts[3], NULL, 10)
                                             : condition->least;
    }
    return (count >= 3 && condition->least <= condition->most) ||
           fail_input(error, "%s takes a number or a range, such as 2, 1-3 or 2+, not \"%s\"", name,
                      text);
}

static bool add_condition(PositionFilter *filter, const char *text, GError **error)
{
    const Game *game = filter->game;
    g_auto(GStrv) parts = g_strsplit_set(text, "=:", 2);
    const char *name = g_strstrip(parts[0]);
    const char *value = parts[1] != NULL ? g_strstrip(parts[1]) : NULL;
    Condition condition = {.subject = find_subject(game, name, error)};

    if (condition.subject < 0) {
        return false;
    }
    if (condition.subject < SUBJECT_FIRST_TRAIT) {
        condition.least = condition.most =
            name_find(name, value != NULL ? value : "",
                      condition.subject == SUBJECT_PHASE ? game->position_parser->phases
                                                         : wording_kinds(game->wording),
                      error);
    } else if (!read_range(name, value, &condition, error)) {
        return false;
    }
    g_array_append_val(filter->conditions, condition);
    return condition.least >= 0;
}

PositionFilter *position_filter_new(const Game *game, const char *conditions, GError **error)
{
    g_autoptr(PositionFilter) filter = g_new(PositionFilter, 1);
    g_autofree char *valid = g_utf8_make_valid(conditions != NULL ? conditions : "", -1);
    g_auto(GStrv) parts = g_strsplit(valid, ",", -1);

    *filter = (PositionFilter){game, g_array_new(FALSE, FALSE, sizeof(Condition))};
    for (char **part = parts; *part != NULL; part++) {
        if (*g_strstrip(*part) != '\0' && !add_condition(filter, *part, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&filter);
}

static bool meets(const Game *game, const Choice *choice, const Condition *condition)
{
    if (condition->subject == SUBJECT_PHASE) {
        return g_str_equal(wording_phase(game->wording, choice),
                           game->position_parser->phases[condition->least]);
    }
    int count =
        condition->subject == SUBJECT_KIND
            ? wording_kind(game->wording, choice)
            : game->position_parser->traits[condition->subject - SUBJECT_FIRST_TRAIT].count(choice);

    return count >= condition->least && count <= condition->most;
}

static bool passes(const PositionFilter *filter, const Choice *choice)
{
    Action offered[MAX_LEGAL_ACTIONS];
    bool passing = wording_offered(filter->game->wording, choice, offered) > 1;

    for (guint i = 0; passing && i < filter->conditions->len; i++) {
        passing = meets(filter->game, choice, &g_array_index(filter->conditions, Condition, i));
    }
    return passing;
}

GArray *position_filter_record(const PositionFilter *filter, const Record *record)
{
    GArray *turns = g_array_new(FALSE, FALSE, sizeof(size_t));

    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        Choice choice;

        record_cursor_choice(&at, &choice);
        if (passes(filter, &choice)) {
            g_array_append_val(turns, at.played);
        }
    }
    return turns;
}

#include "probe/grade_filter.h"

#include <math.h>

#include "base/error.h"
#include "base/names.h"
#include "store/reviews.h"

static bool read_player(GradeFilter *filter, const char *value, const Store *store, GError **error)
{
    filter->player = store_find_player(store, value != NULL ? value : "", error);
    return filter->player >= 0;
}

/* "8" and "8+" both mean at least 8, as an estimate is seldom exactly anything. */
static bool read_loss(GradeFilter *filter, const char *value, GError **error)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^([0-9]{1,9}(?:\\.[0-9]+)?) *(?:\\+|- *([0-9]{1,9}(?:\\.[0-9]+)?))?$",
                             value != NULL ? value : "", 0, 0);
    guint count = g_strv_length(parts);

    if (count >= 3) {
        filter->least_loss = g_ascii_strtod(parts[1], NULL);
        filter->most_loss = count > 3 ? g_ascii_strtod(parts[2], NULL) : INFINITY;
    }
    return (count >= 3 && filter->least_loss <= filter->most_loss) ||
           fail_input(error, "loss takes a least loss or a range, such as 8+ or 2-8, not \"%s\"",
                      value != NULL ? value : "");
}

static bool read_kind(GradeFilter *filter, const char *value, const Judge *judge, GError **error)
{
    int kind = value != NULL ? name_find("kind of mistake", value, judge->kinds, error) : 0;

    filter->mistakes_only = true;
    filter->kind = value != NULL && kind >= 0 ? judge->kinds[kind] : NULL;
    return kind >= 0;
}

static bool needs_grades(const GradeFilter *filter)
{
    return filter->mistakes_only || !isnan(filter->least_loss);
}

static bool check_is_graded(const Store *store, GError **error)
{
    bool holds;

    return store_holds_clear_mistake(store, &holds, error) &&
           (holds ||
            fail_input(error,
                       "%s holds no graded mistake; magure review %s grades it, and calls no model",
                       store->path, store->path));
}

char *grade_filter_read(GradeFilter *filter, const char *conditions, const Store *store,
                        GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(conditions != NULL ? conditions : "", -1);
    g_auto(GStrv) list = g_strsplit(valid, ",", -1);
    g_autoptr(GString) others = g_string_new(NULL);

    *filter = (GradeFilter){.player = -1, .least_loss = NAN, .most_loss = NAN};
    for (char **condition = list; *condition != NULL; condition++) {
        g_auto(GStrv) parts = g_strsplit_set(*condition, "=:", 2);
        const char *name = parts[0] != NULL ? g_strstrip(parts[0]) : "";
        const char *value = parts[0] != NULL && parts[1] != NULL ? g_strstrip(parts[1]) : NULL;

        if (!name_equal(name, "player") && !name_equal(name, "loss") &&
            !name_equal(name, "mistake")) {
            g_string_append_printf(others, "%s,", *condition);
        } else if (store == NULL) {
            fail_input(error, "%s picks from the games of a run file; name one with --positions",
                       name);
            return NULL;
        } else if (name_equal(name, "player") ? !read_player(filter, value, store, error)
                   : name_equal(name, "loss")
                       ? !read_loss(filter, value, error)
                       : !read_kind(filter, value, store->game->judge, error)) {
            return NULL;
        }
    }
    return !needs_grades(filter) || check_is_graded(store, error) ? g_strdup(others->str) : NULL;
}

static bool grade_passes(const GradeFilter *filter, const GArray *grades, size_t turn)
{
    for (guint i = 0; i < grades->len; i++) {
        const Grade *grade = &g_array_index(grades, Grade, i);

        if ((size_t)grade->turn == turn && isfinite(grade->loss)) {
            return (isnan(filter->least_loss) ||
                    (grade->loss >= filter->least_loss && grade->loss <= filter->most_loss)) &&
                   (!filter->mistakes_only ||
                    !loss_is_within_noise(grade->loss, grade->standard_error)) &&
                   (filter->kind == NULL || g_strcmp0(grade->kind, filter->kind) == 0);
        }
    }
    return false;
}

bool grade_filter_apply(const GradeFilter *filter, const Store *store, int64_t id,
                        const StoredGame *game, GArray *turns, GError **error)
{
    g_autoptr(GArray) grades = needs_grades(filter) ? store_read_grades(store, id, error) : NULL;
    g_auto(RecordCursor) at = record_cursor(&game->record);
    guint kept = 0;

    if (needs_grades(filter) && grades == NULL) {
        return false;
    }
    for (guint i = 0; i < turns->len; i++) {
        size_t played = g_array_index(turns, size_t, i);

        while (filter->player >= 0 && at.played < played) {
            record_cursor_advance(&at);
        }
        if ((filter->player < 0 || game->players[at.seat] == filter->player) &&
            (grades == NULL || grade_passes(filter, grades, played + 1))) {
            g_array_index(turns, size_t, kept++) = played;
        }
    }
    g_array_set_size(turns, kept);
    return true;
}

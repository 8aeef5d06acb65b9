#include "games/position.h"

#include "base/template.h"
#include "games/wording.h"

#include <string.h>

Position *position_new(const char *label, int64_t family)
{
    Position *position = g_new(Position, 1);

    *position = (Position){g_utf8_make_valid(label, -1),
                           family,
                           g_array_new(FALSE, FALSE, sizeof(Record)),
                           json_array(),
                           .weight = 1,
                           .played = NO_ACTION};
    g_array_set_clear_func(position->records, (GDestroyNotify)record_clear);
    return position;
}

void position_free(Position *position)
{
    g_free(position->label);
    g_free(position->played_by);
    g_array_unref(position->records);
    json_decref(position->bots);
    g_free(position);
}

GPtrArray *position_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)position_free);
}

void position_add_record(Position *position, const Record *source)
{
    Record record = record_copy(source);

    g_array_append_val(position->records, record);
}

void *position_open(const Record *record, Reveal reveal, Choice *choice)
{
    const Simulator *simulator = record->game->simulator;
    g_autofree void *state = record_replay(record, record->action_count, NULL, NULL);

    if (state == NULL || simulator->to_act(state) == 0) {
        return NULL;
    }
    choice_init(choice, simulator, state, seat_set_first(simulator->to_act(state)), reveal);
    return choice->legal_count > 1 ? g_steal_pointer(&state) : NULL;
}

static bool same_bytes(const void *a, size_t a_size, const void *b, size_t b_size)
{
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

bool position_equal(const Position *a, const Position *b)
{
    const Record *x = position_record(a);
    const Record *y = position_record(b);
    g_autoptr(GString) conflicts = g_string_new(NULL);

    options_list_conflicts(x->game->rule_options, x->rules, y->rules, "", conflicts);
    return conflicts->len == 0 && x->start.seed == y->start.seed &&
           x->start.deal == y->start.deal &&
           same_bytes(x->actions, x->action_count, y->actions, y->action_count) &&
           same_bytes(x->start.position, x->start.position_size, y->start.position,
                      y->start.position_size);
}

typedef struct {
    const Wording *wording;
    const Choice *choice;
    Phrases phrases;
} Telling;

static bool tell_field(const char *name, GString *out, void *context)
{
    const Telling *telling = context;

    /* The hand or board is what a reader looks for first, so it begins a line of its own. */
    if (g_strcmp0(name, telling->wording->essential_field) == 0 && out->len > 0 &&
        !g_str_has_suffix(out->str, "\n\n")) {
        g_string_append_c(out, '\n');
    }
    for (const Field *field = telling->wording->fields; field->name != NULL; field++) {
        if (g_str_equal(field->name, name)) {
            field->write(telling->choice, &telling->phrases, out);
        }
    }
    return true;
}

json_t *position_lines(const Game *game, const Choice *choice, Language language)
{
    Telling telling = {game->wording, choice, wording_phrases(game->wording, language)};
    const char *template = wording_text(game->wording, language, "position.txt");
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *lines = json_array();

    telling.phrases.for_readers = true;
    template_expand(
        template != NULL ? template : wording_text(game->wording, LANGUAGE_ENGLISH, "position.txt"),
        tell_field, &telling, text, NULL);

    g_auto(GStrv) blocks = g_strsplit(text->str, "\n\n", -1);
    for (char **block = blocks; *block != NULL; block++) {
        /* An indented block is laid out in columns, as a board is, and keeps its line breaks. */
        g_auto(GStrv) parts = g_strsplit(g_strchomp(*block), "\n", -1);
        g_autofree char *line = g_strjoinv(**block == ' ' ? "\n" : " / ", parts);

        if (line[0] != '\0') {
            json_array_append_new(lines, json_string(line));
        }
    }
    return lines;
}

/* Fills a prompt's placeholders for one decision. */
#include "players/prompt_texts.h"

#include <string.h>

#include "base/template.h"

enum { USUAL_TEXT_SIZE = 4000 };

static void append_expanded(const PromptFields *fields, const char *text, GString *out);

static const char *phase_text(const PromptFields *fields)
{
    const Wording *wording = fields->prompt->wording;
    const char *phase = wording_phase(wording, fields->choice);

    return wording->phase != NULL ? phrases_text(&fields->prompt->phrases, "phase", phase) : phase;
}

static bool is_moot_for_all(const OptionMenu *menu, int fact)
{
    for (int i = 0; i < menu->count; i++) {
        if (menu->facts[i].truths[fact] != TRUTH_MOOT) {
            return false;
        }
    }
    return true;
}

static void append_legend(const PromptFields *fields, GString *out)
{
    const PromptTexts *prompt = fields->prompt;

    for (int i = 0; i < prompt->fact_count; i++) {
        if (!is_moot_for_all(fields->menu, prompt->facts[i])) {
            g_string_append(g_string_append_c(out, '\n'), prompt->fact_legend[i]);
        }
    }
}

static void append_fact(const char *name, const char *value, size_t row_start, GString *out)
{
    if (out->len > row_start) {
        g_string_append(out, ", ");
    }
    g_string_append(out, name);
    g_string_append_c(out, '=');
    g_string_append(out, value);
}

/* "corner=no, quiet=yes" */
static void append_row(const PromptFields *fields, int move, GString *out)
{
    const PromptTexts *prompt = fields->prompt;
    const char *yes = phrases_text(&prompt->common, "word", "yes");
    const char *no = phrases_text(&prompt->common, "word", "no");
    json_t *added = json_object_get(fields->menu->user_facts, fields->menu->names[move]);
    size_t start = out->len;
    const char *name;
    json_t *value;

    for (int i = 0; i < prompt->fact_count; i++) {
        Truth truth = fields->menu->facts[move].truths[prompt->facts[i]];

        if (truth != TRUTH_MOOT) {
            append_fact(prompt->fact_labels[i], truth == TRUTH_YES ? yes : no, start, out);
        }
    }
    json_object_foreach (added, name, value) {
        g_autofree char *text = json_to_line(value);

        append_fact(name, json_is_boolean(value) ? (json_is_true(value) ? yes : no) : text, start,
                    out);
    }
    if (out->len == start) {
        g_string_append_c(out, '-');
    }
}

static void append_facts(const PromptFields *fields, GString *out)
{
    const PromptTexts *prompt = fields->prompt;

    if (prompt->fact_count > 0) {
        g_string_append(out, phrases_text(&prompt->common, "heading", "questions"));
        append_legend(fields, out);
        g_string_append(out, "\n\n");
    }
    g_string_append(out, phrases_text(&prompt->common, "heading", "answers"));
    for (int move = 0; move < fields->menu->count; move++) {
        g_string_append_c(out, '\n');
        g_string_append(out, fields->menu->names[move]);
        g_string_append(out, ": ");
        append_row(fields, move, out);
    }
}

static void append_options(const Query *query, GString *out)
{
    if (query->question_count == 1 && g_str_equal(query->questions->id, "move")) {
        question_append_options(query->questions, out);
    } else {
        query_append_questions(query, out);
    }
}

static bool append_common(const char *name, const PromptFields *fields, GString *out)
{
    if (g_str_equal(name, "phase")) {
        g_string_append(out, phase_text(fields));
    } else if (g_str_equal(name, "facts")) {
        append_facts(fields, out);
    } else if (g_str_equal(name, "options")) {
        append_options(fields->query, out);
    } else if (g_str_equal(name, "position")) {
        append_expanded(fields, fields->prompt->position, out);
    } else if (g_str_equal(name, "summary")) {
        append_expanded(fields, fields->prompt->summary, out);
    } else if (g_str_equal(name, "principles")) {
        append_expanded(fields, fields->prompt->principles, out);
    } else if (g_str_equal(name, "question")) {
        append_expanded(fields, prompt_fields_question(fields), out);
    } else if (g_str_equal(name, "legal_moves")) {
        for (int i = 0; i < fields->menu->count; i++) {
            g_string_append(out, i > 0 ? ", " : "");
            g_string_append(out, fields->menu->names[i]);
        }
    } else {
        return false;
    }
    return true;
}

static bool append_placeholder(const char *name, GString *out, void *context)
{
    const PromptFields *fields = context;

    for (const Field *field = fields->prompt->wording->fields; field->name != NULL; field++) {
        if (g_str_equal(name, field->name)) {
            field->write(fields->choice, &fields->prompt->phrases, out);
            return true;
        }
    }
    return append_common(name, fields, out);
}

static void append_expanded(const PromptFields *fields, const char *text, GString *out)
{
    g_autoptr(GError) unchecked = NULL;

    template_expand(text, append_placeholder, (void *)fields, out, &unchecked);
    g_assert_no_error(unchecked);
}

char *prompt_fields_text(const PromptFields *fields, const char *text)
{
    GString *out = g_string_sized_new(USUAL_TEXT_SIZE);

    append_expanded(fields, text, out);
    return g_string_free(out, FALSE);
}

const char *prompt_fields_question(const PromptFields *fields)
{
    const PromptTexts *prompt = fields->prompt;

    if (prompt->settings.question != NULL) {
        return prompt->settings.question;
    }
    return phrases_text(&prompt->phrases, "question",
                        wording_kind_name(prompt->wording, fields->choice));
}

json_t *menu_to_json(const OptionMenu *menu)
{
    json_t *names = json_array();

    for (int i = 0; i < menu->count; i++) {
        json_array_append_new(names, json_string_nocheck(menu->names[i]));
    }
    return names;
}

static void add_facts_to_state(const PromptFields *fields, json_t *state)
{
    const PromptTexts *prompt = fields->prompt;
    g_autoptr(GString) row = g_string_new(NULL);
    json_t *legend = json_array();
    json_t *rows = json_object();

    for (int i = 0; i < prompt->fact_count; i++) {
        if (!is_moot_for_all(fields->menu, prompt->facts[i])) {
            json_array_append_new(legend, json_string_nocheck(prompt->fact_legend[i]));
        }
    }
    for (int move = 0; move < fields->menu->count; move++) {
        append_row(fields, move, g_string_truncate(row, 0));
        json_object_set_new(rows, fields->menu->names[move], json_string_nocheck(row->str));
    }
    json_object_set_new(state, "fact_questions", legend);
    json_object_set_new(state, "facts", rows);
}

json_t *prompt_fields_state(const PromptFields *fields, bool choosing)
{
    const PromptTexts *prompt = fields->prompt;

    if (!prompt->wording->state_for_models || (choosing && prompt->settings.template != NULL)) {
        return NULL;
    }
    json_t *state = wording_state(prompt->wording, fields->choice,
                                  !choosing || prompt->method->facts == FACTS_NONE);

    json_object_set_new(state, "legal_moves", menu_to_json(fields->menu));
    if (choosing && prompt->method->shows_phase) {
        json_object_set_new(state, "phase", json_string(phase_text(fields)));
    }
    if (choosing && prompt->shows_facts) {
        add_facts_to_state(fields, state);
    }
    return state;
}

/* OpenAI's Decisions. */
#include "providers/wire/fields.h"
#include "providers/wire/typed.h"

static json_t *question_value(const Question *question)
{
    bool is_choice = question->type == QUESTION_CHOICE;
    json_t *choices = is_choice ? json_array() : NULL;

    for (int i = 0; is_choice && i < question->option_count; i++) {
        const QuestionOption *option = &question->options[i];

        json_array_append_new(choices, json_pack("{ss ss*}", "value", option->name, "description",
                                                 option->description));
    }
    return json_pack("{ss ss ss so*}", "type", is_choice ? "choice" : "predicate", "name",
                     question->id, "instructions", question->text, "choices", choices);
}

static void write_body(G_GNUC_UNUSED const Model *model, const Query *query, json_t *body)
{
    g_autoptr(GString) input = g_string_new(query->system);
    json_t *questions = json_array();

    g_string_append(g_string_append(input, input->len > 0 ? "\n\n" : ""), query->text);
    for (int i = 0; i < query->question_count; i++) {
        json_array_append_new(questions, question_value(&query->questions[i]));
    }
    json_object_set_new(body, "input", json_string(input->str));
    json_object_set_new(body, "questions", questions);
}

/* By default the whole input is stored at a surcharge, though no later call begins with it. */
static void write_delivery(const Model *model, G_GNUC_UNUSED int cap, json_t *body)
{
    if (model->facts.charges_for_cache) {
        json_object_set_new(body, "prompt_cache_options", json_pack("{ss}", "mode", "explicit"));
    }
}

static json_t *probabilities_by_name(const json_t *answer)
{
    json_t *by_name = json_object();
    size_t index;
    const json_t *entry;

    json_array_foreach (json_object_get(answer, "probabilities"), index, entry) {
        json_object_set(by_name, field_text(entry, "value"), json_object_get(entry, "probability"));
    }
    return by_name;
}

static bool read_answers(const json_t *body, const Query *query, Reply *reply)
{
    for (int i = 0; i < query->question_count; i++) {
        const Question *question = &query->questions[i];
        const json_t *value = json_array_get(json_object_get(body, "answers"), i);
        g_autoptr(json_t) probabilities = probabilities_by_name(value);

        if ((field_text(value, "name") != NULL && !field_is(value, "name", question->id)) ||
            !typed_read_answer(value, "probability", probabilities, question, &reply->answers[i])) {
            return false;
        }
    }
    return true;
}

const Wire decisions_wire = {
    .path = "/decisions",
    .key_header = "Authorization: Bearer ",
    .write = write_body,
    .write_delivery = write_delivery,
    .inspect = typed_inspect,
    .read = read_answers,
};

#include "mock/format.h"

static bool is_content(const json_t *value)
{
    return json_is_string(value) || json_is_object(value) || json_is_array(value);
}

static const char *read_question(const char *id, json_t *question, MockRequest *request)
{
    json_t *criteria = json_object_get(question, "criteria");
    bool is_choice = g_strcmp0(text_at(question, "type"), "choice") == 0;
    MockQuestion *added = mock_request_add_question(request, id, text_at(question, "instructions"));
    g_autofree char *line = json_to_line(question); /* the model never sees the id */
    const char *name;
    json_t *description;

    mock_request_add_text(request, line);
    if (!mock_has_only(question, MOCK_NAMES("type", "instructions", "criteria")) ||
        !is_content(json_object_get(question, "instructions"))) {
        return "A question holds a type, instructions and criteria";
    }
    if (!is_choice) {
        return g_strcmp0(text_at(question, "type"), "noul") == 0 &&
                       mock_has_only(criteria, MOCK_NAMES("true", "false"))
                   ? NULL
                   : "Unknown type of question";
    }
    json_object_foreach (criteria, name, description) {
        if (!is_content(description) && !json_is_null(description)) {
            return "A description is a string, an object, an array or null";
        }
        g_ptr_array_add(added->options, (char *)name);
    }
    return added->options->len < 1 || added->options->len > 255 ? "A choice has 1 to 255 options"
                                                                : NULL;
}

static const char *read_body(const json_t *body, MockRequest *request)
{
    json_t *questions = json_object_get(body, "questions");
    const char *id;
    json_t *question;

    if (!mock_has_only(body, MOCK_NAMES("model", "state", "questions")) ||
        !is_content(json_object_get(body, "state")) || json_object_size(questions) == 0) {
        return "A request holds a model, a state and questions";
    }
    g_autofree char *state = json_to_line(json_object_get(body, "state"));
    mock_request_add_text(request, state);
    json_object_foreach (questions, id, question) {
        const char *flaw = read_question(id, question, request);

        if (flaw != NULL) {
            return flaw;
        }
    }
    return NULL;
}

static json_t *question_answer(const MockRequest *request, const MockQuestion *question)
{
    if (question->options->len == 0) {
        return json_pack("{ss sf}", "type", "noul", "noul", question->yes);
    }
    json_t *probabilities = json_object();

    /* Last first: a client must look them up by name. */
    for (guint i = question->options->len; i-- > 0;) {
        json_object_set_new(probabilities, question->options->pdata[i],
                            json_real(mock_probability(question, i)));
    }
    return json_pack("{ss ss sf so}", "type", "choice", "choice", mock_choice(request, question),
                     "confidence", question->confidence, "probabilities", probabilities);
}

static json_t *answer(const MockRequest *request)
{
    json_t *answers = json_object();

    for (int i = 0; request->call.act != MOCK_ERROR_IN_200 && i < request->call.question_count;
         i++) {
        const MockQuestion *question = &request->call.questions[i];

        json_object_set_new(answers, question->id, question_answer(request, question));
    }
    return json_pack("{ss so s{si si}}", "model", request->version, "answers", answers, "usage",
                     "input_tokens", request->input_tokens, "output_tokens",
                     request->output_tokens);
}

static json_t *error_body(const MockError *error)
{
    if (error->status == 422) {
        return json_pack("{s[{s[s] ss ss}]}", "detail", "loc", "body", "msg", error->message,
                         "type", "value_error");
    }
    return json_pack("{s{ss ss}}", "detail", "error_type",
                     error->status == 401   ? "authentication_error"
                     : error->status == 402 ? "billing_error"
                                            : "api_error",
                     "message", error->message);
}

static const MockError no_credit[] = {{402, NULL, "No credit is left."}, {0}};

const MockFormat mock_typesafe = {"/v1/systemone", NULL,   422,       no_credit,
                                  read_body,       answer, error_body};

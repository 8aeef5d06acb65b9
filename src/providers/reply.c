#include "providers/reply.h"

#include "providers/chat/chat.h"
#include "providers/wire/fields.h"

json_t *reply_parse(const char *body)
{
    return json_loads(body, JSON_ALLOW_NUL, NULL);
}

/* With the user's own key at the vendor, OpenRouter's cost is only its fee on top of that bill. */
static double stated_cost(const json_t *usage)
{
    double cost = field_number(usage, "cost", FIELD_MOST);

    if (json_is_true(json_object_get(usage, "is_byok"))) {
        cost += field_number(json_object_get(usage, "cost_details"), "upstream_inference_cost",
                             FIELD_MOST);
    }
    return cost;
}

Receipt reply_inspect(const Model *model, const json_t *body)
{
    const json_t *error = json_object_get(body, "error");
    Receipt receipt = {
        .version = field_text(body, "model"),
        .cost = stated_cost(json_object_get(body, "usage")),
        .seconds = NAN,
    };

    model->service->wire->inspect(body, &receipt);
    /* No prompt is empty: a gateway that does not count tokens fills in zeros. */
    receipt.has_usage &= receipt.tokens.input > 0;
    if (body == NULL) {
        receipt.failure = "the reply is not JSON";
    } else if (json_object_size(error) + json_string_length(error) > 0) {
        receipt.failure = "the reply holds an error";
    }
    return receipt;
}

Reply *reply_read(const Model *model, const Query *query, const char *body)
{
    g_autoptr(json_t) parsed = reply_parse(body);
    Receipt receipt = reply_inspect(model, parsed);
    Reply *reply = g_new0(Reply, 1);

    reply->answer_count = query->question_count;
    reply->answers = g_new(Answer, reply->answer_count);
    for (int i = 0; i < reply->answer_count; i++) {
        reply->answers[i] = (Answer){.confidence = NAN, .yes = NAN};
    }
    reply->status = receipt.failure != NULL ? REPLY_UNREADABLE : receipt.status;
    if (reply->status == REPLY_ANSWERED && !model->service->wire->read(parsed, query, reply)) {
        reply->status = REPLY_UNREADABLE;
    }
    /* One that nobody asked for would come with only some of the answers. */
    for (int i = 0; !model_gives_confidence(model) && i < reply->answer_count; i++) {
        reply->answers[i].confidence = NAN;
    }
    return reply;
}

void reply_describe(const char *body, GString *said, GString *thought)
{
    g_autoptr(json_t) parsed = reply_parse(body);
    const json_t *message = json_object_get(field_first_choice(parsed), "message");
    const json_t *answers = json_object_get(parsed, "answers");

    chat_describe_message(message != NULL ? message : parsed, said, thought);
    if (said->len + thought->len == 0) {
        g_autofree char *indented = answers != NULL ? json_to_indented(answers) : NULL;

        g_string_append(said, indented != NULL ? indented : body);
    }
}

void reply_free(Reply *reply)
{
    if (reply == NULL) {
        return;
    }
    for (int i = 0; i < reply->answer_count; i++) {
        g_free(reply->answers[i].choice);
        g_free(reply->answers[i].probabilities);
    }
    g_free(reply->answers);
    g_free(reply->reason);
    g_free(reply);
}

/* Typed questions as a conversation, for the wire formats of models that write text. */
#pragma once

#include "providers/question.h"
#include "providers/service.h"

/* New JSON values. The system text ends by saying how to reply. */
json_t *chat_system(const Model *model, const Query *query);
json_t *chat_user(const Query *query);
json_t *chat_schema(const Model *model, const Query *query);

/* These fill in a reply with the model's final answer; false unless there is exactly one.
 *
 * A message is OpenAI's or Anthropic's: its text, its tool calls and its thinking. */
bool chat_read_message(const json_t *message, const Query *query, Reply *reply);
bool chat_read_parts(const char *text, const char *thinking, const Query *query, Reply *reply);
bool chat_read_text(const char *text, const Query *query, Reply *reply);
bool chat_read_object(const json_t *object, const Query *query, Reply *reply);

/* Appends what such a message says, and what it thinks on the way, for a person to read. */
void chat_describe_message(const json_t *message, GString *said, GString *thought);

/* Whether the reply to this query is to say how sure the model is. */
static inline bool chat_asks_confidence(const Model *model, const Query *query)
{
    return model->settings.confidence != CONFIDENCE_NONE && query->question_count == 1 &&
           query->questions->type == QUESTION_CHOICE;
}

/* Sets the probabilities of a choice's options, and the confidence to that of the chosen one, from
 * the end of OpenAI's `logprobs.content`. Does nothing unless the tokens spell an option in quotes.
 */
void chat_read_logprobs(const json_t *tokens, const Question *question, Answer *answer);

/* Asking a model: its request is made by request_new(), and its reply is read here. */
#pragma once

#include "providers/model.h"
#include "providers/request.h"

/* By RetryCause, as run files store them. */
extern const char *const retry_cause_names[];

/* For a text that asks. The first appends a line for each option: `- "d3"` or `- "d3": about it`.
 * The second appends every question with its options, as request_new() would. Neither ends its last
 * line. */
void question_append_options(const Question *question, GString *out);
void query_append_questions(const Query *query, GString *out);

/* Reads `body`, an attempt's reply to the query; any text is safe. Never NULL.
 *
 * A chat model's answer is its final one, wherever exactly one can be identified;
 * docs/methods/replies.md gives the rules. */
Reply *reply_read(const Model *model, const Query *query, const char *body);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

/* Models, queries and attempts for the tests of providers/. */
#pragma once

#include "providers/question.h"
#include "providers/transport/transport.h"

/* A choice among f5, d3 and c4, with a reason; and the same after two yes/no questions. */
extern const Query move_query, mixed_query;

/* `settings` is a JSON object in which ' stands for ", or NULL. NULL if a setting is refused. */
Model *model_try(const char *name, const char *settings, GError **error);

/* The same for settings that must be accepted. `base_url` may be NULL. */
Model *model_at(const char *name, const char *base_url, const char *settings);

/* JSON in which ' stands for ". The caller owns the result. */
char *quoted(const char *text);

/* Sends one attempt and waits for it. The result owns its texts. */
Attempt *attempt_on(Transport *transport, const Request *request);
Attempt *attempt_once(const Model *model, const Query *query);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

/* Removes the keys and base URLs of whoever runs the tests. */
void forget_services(void);

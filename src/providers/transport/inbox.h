/* Where a question to a person waits for its answer; see model_new_human(). One person sits at a
 * process, so it has one inbox, which holds one question at a time. */
#pragma once

#include "providers/attempt.h"
#include "providers/request.h"

/* Says that something will show the questions to a person. Until then no run may seat one. */
void inbox_open(void);
bool inbox_is_open(void);

/* As transport_send(). The request's body is a JSON object whose `answers` lists the replies that
 * may be given. */
void inbox_ask(const Request *request, AttemptDone done, void *context);

/* Takes the question back, if there is one, without calling back. On the main thread. */
void inbox_withdraw(void);

/* The other two are for any thread. Questions count from 1; this is 0 while none waits. */
int inbox_waiting(void);

/* False, and nothing happens, unless that question waits and takes this reply. */
bool inbox_answer(int question, const char *reply);

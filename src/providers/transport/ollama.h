/* Ollama drops the start of a prompt that does not fit its context, and says nothing of it. A move
 * made without the rules or the hand must not count as the model's play. */
#pragma once

#include "providers/request.h"
#include "providers/service.h"

/* If the token counts show that the model lost a part of the prompt, the cause and the cure as a
 * new string; else NULL. */
char *ollama_describe_loss(const Request *request, const Receipt *receipt);

/* The first look at a reply, shared by the transport and by reply_read() so that they agree. */
#pragma once

#include "providers/service.h"

/* NULL if it is not JSON. */
json_t *reply_parse(const char *body);

/* `body` may be NULL. */
Receipt reply_inspect(const Model *model, const json_t *body);

/* Appends what a stored reply says and thinks, for a person to read. One that is no chat message
 * says its answers, or else its whole body. */
void reply_describe(const char *body, GString *said, GString *thought);

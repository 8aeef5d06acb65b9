/* Decides where a model's calls go and which key goes with them. */
#pragma once

#include "providers/service.h"

/* These check what a user wrote. Their messages never repeat it, since it may be a key. */
bool endpoint_check_url(const char *url, GError **error);
bool endpoint_check_variable(const char *name, GError **error);

/* Reads the service's base URL variable. */
Endpoint endpoint_resolve(const Model *model);

/* The key without the space around it; NULL if there is none, or if it may not go to this host. The
 * caller owns the result. */
char *endpoint_key(const Endpoint *endpoint);

/* False if the variable is a vendor's own and the host is another's, unless the environment allows
 * it. No file can. */
bool endpoint_may_have_key(const Endpoint *endpoint);

/* Fails with MAGURE_ERROR_INPUT if the URL or a key that is needed is missing or malformed, or
 * if the key may not be sent. */
bool endpoint_check_ready(const Model *model, GError **error);

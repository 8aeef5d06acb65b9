/* What tokens cost. prices.json lists the vendors' prices; a player's `price` replaces them. */
#pragma once

#include "base/options.h"
#include "providers/transport/transport.h"

/* Dollars per million tokens. */
typedef struct {
    double input, output;
    double cached, cache_write; /* NAN: as input */
    int long_prompt;            /* above so many input tokens, every price is multiplied; or 0 */
    double long_factor;
} Price;

/* Reads a mapping such as {input: 0.1, output: 0.5}. Fails with MAGURE_ERROR_INPUT. */
bool price_read(const json_t *mapping, Price *price, GError **error);
json_t *price_to_json(const Price *price);

/* False if the list lacks the model. */
bool price_look_up(const char *vendor, const char *model, Price *price);

/* The vendor's listed models, between commas, as a new string that may be empty. */
char *price_list_models(const char *vendor);

bool price_is_free(const Price *price);

/* `written` of the input tokens went into the prompt cache. */
double price_of(const Price *price, const TokenCounts *tokens, int written);

/* The most that so many tokens can cost, however the cache treats them. */
double price_at_worst(const Price *price, int input_tokens, int output_tokens);

/* See base/schema.h. */
json_t *price_schema(void);

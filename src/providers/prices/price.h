/* What tokens cost. prices.json lists the vendors' prices; a player's `price` replaces them. */
#pragma once

#include "base/options.h"
#include "providers/attempt.h"

/* Dollars per million tokens. */
typedef struct {
    double input, output;
    double cached, cache_write; /* NAN: as input */
    int long_prompt;            /* above so many input tokens, every price is multiplied; or 0 */
    double long_factor;
    double flex_factor, priority_factor; /* multiply every price; NAN if unknown */
} Price;

/* Flex is slow and cheap, priority quick and dear. Auto leaves the choice to the account. */
typedef enum { TIER_STANDARD, TIER_AUTO, TIER_FLEX, TIER_PRIORITY } Tier;

extern const char *const tier_names[];

/* Reads a mapping such as {input: 0.1, output: 0.5}. Fails with MAGURE_ERROR_INPUT. */
bool price_read(const json_t *mapping, Price *price, GError **error);
json_t *price_to_json(const Price *price);

bool price_is_free(const Price *price);

/* `written` of the input tokens went into the prompt cache. */
double price_of(const Price *price, const TokenCounts *tokens, int written);

/* The most that so many tokens can cost, however the cache treats them. */
double price_at_worst(const Price *price, int input_tokens, int output_tokens);

/* What multiplies every price in this tier. */
double price_tier_factor(const Price *price, Tier tier);

/* See base/schema.h. */
json_t *price_schema(void);

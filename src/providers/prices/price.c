#include "providers/prices/price.h"

#include <math.h>

#include "base/error.h"
#include "base/schema.h"

#define PER_MILLION(field, text)                                                                   \
    {.name = #field,                                                                               \
     .type = OPTION_REAL,                                                                          \
     .offset = offsetof(Price, field),                                                             \
     .help = (text),                                                                               \
     .max = 1e6}

const char *const tier_names[] = {"default", "auto", "flex", "priority", NULL};

static const Option price_options[] = {
    PER_MILLION(input, "input tokens"),
    PER_MILLION(output, "output tokens, reasoning included"),
    PER_MILLION(cached, "input tokens read from the prompt cache"),
    PER_MILLION(cache_write, "input tokens written to the prompt cache"),
    {"long_prompt", OPTION_INT, offsetof(Price, long_prompt),
     "input tokens above which long_factor applies", .min = 1, .max = 1e9},
    {"long_factor", OPTION_REAL, offsetof(Price, long_factor),
     "multiplies every price of a long prompt", .min = 1, .max = 100},
    {"flex_factor", OPTION_REAL, offsetof(Price, flex_factor),
     "multiplies every price under service_tier: flex", .min = 0.01, .max = 1},
    {"priority_factor", OPTION_REAL, offsetof(Price, priority_factor),
     "multiplies every price under service_tier: priority", .min = 1, .max = 100},
    {0},
};

bool price_read(const json_t *mapping, Price *price, GError **error)
{
    Price read = {0};

    options_init(price_options, &read);
    if (!options_read(price_options, &read, mapping, error)) {
        g_prefix_error(error, "price: ");
        return false;
    }
    if (isnan(read.input) || isnan(read.output)) {
        return fail_input(error, "price needs input and output, in dollars per million tokens, "
                                 "such as {input: 0.1, output: 0.5}");
    }
    if ((read.long_prompt == 0) != (bool)isnan(read.long_factor)) {
        return fail_input(error, "price needs long_prompt and long_factor together");
    }
    *price = read;
    return true;
}

json_t *price_to_json(const Price *price)
{
    json_t *mapping = json_object();

    options_write(price_options, price, mapping);
    return mapping;
}

bool price_is_free(const Price *price)
{
    return price_at_worst(price, 1, 1) == 0;
}

static double or_input(const Price *price, double rate)
{
    return isnan(rate) ? price->input : rate;
}

static double scale(const Price *price, int input_tokens)
{
    bool is_long = price->long_prompt > 0 && input_tokens > price->long_prompt;

    return (is_long ? price->long_factor : 1) / 1e6;
}

double price_of(const Price *price, const TokenCounts *tokens, int written)
{
    int plain = MAX(tokens->input - tokens->cached - written, 0);

    return (plain * price->input + tokens->cached * or_input(price, price->cached) +
            written * or_input(price, price->cache_write) + tokens->output * price->output) *
           scale(price, tokens->input);
}

double price_at_worst(const Price *price, int input_tokens, int output_tokens)
{
    double input = fmax(price->input, fmax(price->cached, price->cache_write));

    return (input_tokens * input + output_tokens * price->output) * scale(price, input_tokens);
}

/* A factor that nobody gave errs on the side of the budget. */
double price_tier_factor(const Price *price, Tier tier)
{
    if (tier == TIER_FLEX) {
        return isnan(price->flex_factor) ? 1 : price->flex_factor;
    }
    if (tier == TIER_PRIORITY) {
        return isnan(price->priority_factor) ? 2 : price->priority_factor;
    }
    return 1;
}

json_t *price_schema(void)
{
    json_t *properties = json_object();

    schema_add_options(properties, price_options);
    return schema_mapping(properties);
}

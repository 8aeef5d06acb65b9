#include "providers/prices/price.h"

#include <math.h>

#include "base/assets.h"
#include "base/error.h"
#include "base/schema.h"

#define PER_MILLION(field, text)                                                                   \
    {.name = #field,                                                                               \
     .type = OPTION_REAL,                                                                          \
     .offset = offsetof(Price, field),                                                             \
     .help = (text),                                                                               \
     .max = 1e6}

static const Option price_options[] = {
    PER_MILLION(input, "input tokens"),
    PER_MILLION(output, "output tokens, reasoning included"),
    PER_MILLION(cached, "input tokens read from the prompt cache"),
    PER_MILLION(cache_write, "input tokens written to the prompt cache"),
    {"long_prompt", OPTION_INT, offsetof(Price, long_prompt),
     "input tokens above which long_factor applies", .min = 1, .max = 1e9},
    {"long_factor", OPTION_REAL, offsetof(Price, long_factor),
     "multiplies every price of a long prompt", .min = 1, .max = 100},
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

static json_t *vendor_prices(const char *vendor)
{
    g_autoptr(json_t) list = json_loads(asset_get("providers/prices/prices.json", NULL), 0, NULL);

    return json_incref(json_object_get(list, vendor));
}

bool price_look_up(const char *vendor, const char *model, Price *price)
{
    g_autoptr(json_t) prices = vendor_prices(vendor);
    const json_t *entry = json_object_get(prices, model);

    return entry != NULL && price_read(entry, price, NULL);
}

char *price_list_models(const char *vendor)
{
    g_autoptr(json_t) prices = vendor_prices(vendor);
    GString *names = g_string_new(NULL);
    const char *name;
    json_t *entry;

    json_object_foreach (prices, name, entry) {
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
    }
    return g_string_free(names, FALSE);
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

json_t *price_schema(void)
{
    json_t *properties = json_object();

    schema_add_options(properties, price_options);
    return schema_mapping(properties);
}

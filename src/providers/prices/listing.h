/* The models that prices.json lists: their prices, and what else a request must know of them. */
#pragma once

#include "providers/prices/price.h"

typedef enum {
    EFFORT_DEFAULT,
    EFFORT_NONE,
    EFFORT_MINIMAL,
    EFFORT_LOW,
    EFFORT_MEDIUM,
    EFFORT_HIGH,
    EFFORT_XHIGH,
    EFFORT_MAX,
} Effort;

extern const char *const effort_names[];

/* All zeros for a model that is not listed. */
typedef struct {
    Effort default_effort;
    unsigned refused_efforts; /* a bit for each */
    int most_output;          /* tokens; 0 if unknown */
    bool thinks_on_request;   /* only if it is sent `thinking`, whatever the effort */
    bool charges_for_cache;   /* storing a prompt costs more than reading it */
} ModelFacts;

/* False if the list lacks the model. A name that ends in a date is looked up without it. `price`
 * may be NULL. */
bool listing_find(const char *vendor, const char *model, Price *price, ModelFacts *facts);

/* The vendor's listed models, between commas, as a new string that may be empty. */
char *listing_names(const char *vendor);

/* Inside providers/: the services, the wire formats that they speak, and what a Model holds. */
#pragma once

#include "providers/prices/price.h"
#include "providers/question.h"

/* What a successful reply says about itself. Texts are borrowed from the reply. */
typedef struct {
    const char *failure; /* why this is not the model's reply after all; NULL if it is */
    ReplyStatus status;  /* REPLY_ANSWERED unless the service says otherwise */
    const char *version;
    bool has_usage;
    TokenCounts tokens;
    int cache_written;
    bool may_drop_input; /* the server shortens a long prompt without saying so */
    double cost;         /* NAN unless the service names it */
    double seconds;      /* likewise */
} Receipt;

typedef struct {
    const char *path; /* after the base URL; NULL for a program */
    const char *key_header;
    const char *fixed_header; /* may be NULL */

    /* Adds everything that shapes the answer to a body that names the model. */
    void (*write)(const Model *model, const Query *query, json_t *body);
    /* Adds the bounds on a call's cost, which a resumed run may change. NULL if there are none. */
    void (*write_bounds)(const Model *model, json_t *bounds);

    void (*inspect)(const json_t *body, Receipt *receipt);
    /* Fills in the answers of a reply that inspect() passed. False if it is unreadable. */
    bool (*read)(const json_t *body, const Query *query, Reply *reply);
} Wire;

extern const Wire anthropic_wire, claude_cli_wire, decisions_wire, openai_wire, typesafe_wire;

typedef enum {
    TRAIT_HTTP = 1 << 0,
    TRAIT_CHAT = 1 << 1, /* writes text; the others answer typed questions */
    TRAIT_CLAUDE = 1 << 2,
    TRAIT_OPENAI_CHAT = 1 << 3,
    TRAIT_JSON_STATE = 1 << 4,
    TRAIT_ROUTER = 1 << 5, /* picks among vendors, at their prices */
    TRAIT_STATES_COST = 1 << 6,
} Trait;

typedef struct {
    const char *name;
    const Wire *wire;
    unsigned traits;
    const char *base_url;
    const char *url_variable; /* may be NULL, like the next */
    const char *key_variable;
    const char *vendor; /* its part of the price list */
    int timeout;
    int concurrency;
} Service;

/* Fails with MAGURE_ERROR_INPUT. */
const Service *service_find(const char *name, GError **error);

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

typedef enum { CAP_AUTO, CAP_MAX_TOKENS, CAP_MAX_COMPLETION_TOKENS } CapField;
typedef enum { CUT_OFF_STOPS, CUT_OFF_INVALID } CutOffRule;

extern const char *const cap_field_names[];

typedef struct {
    const char *base_url;
    const char *api_key_env;
    double timeout;
    int concurrency;
    Effort effort;
    int max_tokens;
    CapField max_tokens_field;
    double temperature;
    int context;
    bool schema;
    bool constrain;
    CutOffRule on_cut_off;
} ModelSettings;

/* Where a model's calls go, and with which key. Strings are interned. */
typedef struct {
    const char *url;          /* NULL for a program, or if the service's variable holds no URL */
    const char *origin;       /* scheme, host and port: fit to show */
    const char *key_variable; /* NULL if no key is sent */
    const char *account;
    bool is_loopback;
    bool is_vendor;
} Endpoint;

typedef struct Program Program;

struct Model {
    const Service *service;
    char *name;
    const char *id; /* the name without the service */
    ModelSettings settings;
    bool cap_given;
    Endpoint endpoint;
    enum { PRICE_UNKNOWN, PRICE_LOCAL, PRICE_LISTED, PRICE_GIVEN } price_source;
    bool is_listed;
    Price price;      /* zero if unknown */
    Program *program; /* NULL unless made by model_new_command() */
};

static inline bool model_has(const Model *model, unsigned traits)
{
    return (model->service->traits & traits) == traits;
}

/* Inside providers/: the services, the wire formats that they speak, and what a Model holds. */
#pragma once

#include <math.h>

#include "base/dialect.h"
#include "providers/prices/listing.h"
#include "providers/query.h"
#include "providers/wire/stream.h"

/* What a successful reply says about itself. Texts are borrowed from the reply. */
typedef struct {
    const char *failure; /* why this is not the model's reply after all; NULL if it is */
    ReplyStatus status;  /* REPLY_ANSWERED unless the service says otherwise */
    const char *version;
    const char *provider; /* that OpenRouter passed the call to */
    const char *tier;     /* that the call was billed in, if the reply says so */
    bool has_usage;
    TokenCounts tokens;
    int cache_written;
    bool is_hollow;      /* it failed by holding no output and no reason for ending */
    bool may_drop_input; /* the server shortens a long prompt without saying so */
    double cost;         /* NAN unless the service names it */
    double seconds;      /* likewise */
} Receipt;

typedef struct {
    const char *path; /* after the base URL; NULL for a program */
    const char *key_header;
    const char *fixed_header; /* may be NULL */

    /* Adds the question to a body that names the model. Run files find their stored answers by a
     * hash of this, so for the same query and settings it must never change. */
    void (*write)(const Model *model, const Query *query, json_t *body);
    /* Adds how the question is put to the service: the token cap, streaming, caching, routing. All
     * this may change between the sessions of a run. Works on its own result too. May be NULL. */
    void (*write_delivery)(const Model *model, int cap, json_t *body);

    const StreamFormat *stream; /* NULL if replies come in one piece */
    /* A new body in the usual form, for a reply that came in another; else NULL. May be NULL. */
    json_t *(*unwrap)(const json_t *body);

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
    TRAIT_NO_SCHEMA = 1 << 7,      /* can be told to reply in JSON, but not in which form */
    TRAIT_SCHEMA_AT_ONCE = 1 << 8, /* cannot stream a reply that has a schema */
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

/* The traits of the services whose own server has this host name. */
unsigned service_traits_at(const char *host);

/* The host that issued the key in this variable, if it is a vendor's own; else NULL. `url_variable`
 * is set to the variable with which users move that vendor's calls, or NULL. */
const char *service_key_home(const char *variable, const char **url_variable);

typedef enum { CAP_AUTO, CAP_MAX_TOKENS, CAP_MAX_COMPLETION_TOKENS } CapField;
typedef enum { CUT_OFF_STOPS, CUT_OFF_INVALID, CUT_OFF_RAISES } CutOffRule;

typedef enum {
    CONFIDENCE_NONE,
    CONFIDENCE_AUTO,
    CONFIDENCE_LOGPROBS,
    CONFIDENCE_STATED,
} ConfidenceSource;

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
    bool ask_to_think;
    CutOffRule on_cut_off;
    ConfidenceSource confidence;
    bool stream;
    Tier service_tier;
    const char *provider;
} ModelSettings;

/* Where a model's calls go, and with which key. Strings are interned. */
typedef struct {
    const char *url;          /* NULL for a program, or if the service's variable holds no URL */
    const char *origin;       /* scheme, host and port: fit to show */
    const char *host;         /* in lower case; NULL if `url` is */
    const char *key_variable; /* NULL if no key is sent */
    const char *account;
    unsigned traits; /* of the vendor at that host, whichever service the model names */
    bool is_loopback;
    bool is_vendor;
    bool is_azure;
} Endpoint;

/* With a schema, `claude`'s answer is a tool call and may be followed by a closing turn or one
 * repair. */
enum { CLAUDE_MOST_TURNS = 3 };

/* The user's own; see model_new_command() and model_new_engine(). */
typedef struct {
    GStrv arguments;
    char *folder;
    bool (*check)(const char *body, const char *reply, GError **error); /* of a command */
    const Dialect *dialect;                                             /* of an engine */
} Program;

struct Model {
    const Service *service;
    char *name;
    const char *id; /* the name without the service */
    ModelSettings settings;
    bool cap_given, rule_given, timeout_given, thinking_given;
    Endpoint endpoint;
    enum { PRICE_UNKNOWN, PRICE_LOCAL, PRICE_LISTED, PRICE_GIVEN } price_source;
    bool is_listed;
    ModelFacts facts;
    Price price;      /* zero if unknown */
    Program *program; /* NULL unless it is a command or an engine */
};

/* Gives a new model, whose service and facts are known, its default settings. */
void model_init_settings(Model *model);

static inline bool model_has(const Model *model, unsigned traits)
{
    return ((model->service->traits | model->endpoint.traits) & traits) == traits;
}

/* Whether the model has an effort that it uses for thinking only if it is asked to think. */
static inline bool model_awaits_request_to_think(const Model *model)
{
    return model_has(model, TRAIT_HTTP | TRAIT_CLAUDE) && model->facts.thinks_on_request &&
           model->settings.effort > EFFORT_NONE;
}

static inline bool model_is_of(const Model *model, const char *service)
{
    return g_str_equal(model->service->name, service);
}

/* The effort that is set, or else the model's own. EFFORT_DEFAULT if that is unknown. */
static inline Effort model_effort(const Model *model)
{
    return model->settings.effort != EFFORT_DEFAULT ? model->settings.effort
                                                    : model->facts.default_effort;
}

/* Seconds that even a slow service needs for so many tokens; Anthropic reckons 128,000 an hour. */
static inline double seconds_to_write(int tokens)
{
    return ceil(tokens / 32.0);
}

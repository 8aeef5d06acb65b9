/* Inside the mock: the services' side of each wire format. It shares no code with the product. */
#pragma once

#include "mock/mock.h"

typedef struct {
    MockCall call;
    GArray *questions;     /* of MockQuestion; `call` points into it */
    GStringChunk *strings; /* of the questions */
    const json_t *schema;  /* NULL if none was sent */
    uint64_t hash;         /* of the model and the question; not of the token cap */
    int cap;               /* 0 if there is none */
    int input_tokens, output_tokens;
    const char *version;
} MockRequest;

void mock_request_init(MockRequest *request);
void mock_request_clear(MockRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MockRequest, mock_request_clear)

/* Counts `text`, which may be NULL, as part of the question. */
void mock_request_add_text(MockRequest *request, const char *text);
MockQuestion *mock_request_add_question(MockRequest *request, const char *id, const char *text);

/* Gives each question its answer. */
void mock_request_decide(MockRequest *request);

/* Finds the questions and options in a chat prompt. Returns what is wrong with the schema, or NULL.
 */
const char *mock_chat_read(MockRequest *request, const char *system, const char *user);

/* What a chat model writes. The caller owns the result. */
char *mock_chat_content(const MockRequest *request);

/* The choice as the call's act has it. */
const char *mock_choice(const MockRequest *request, const MockQuestion *question);

/* To two decimals, as TypeSafe gives them. */
double mock_probability(const MockQuestion *question, guint option);

/* `names` is NULL-terminated. */
bool mock_has_only(const json_t *object, const char *const *names);
#define MOCK_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    int status;
    const char *code;
    const char *message;
} MockError;

typedef struct {
    const char *path; /* how the request's path ends */
    const char *needed_header;
    int malformed_status;
    const MockError *no_credit; /* ends with a status of 0 */

    /* Returns why the service rejects the body, or NULL. */
    const char *(*read)(const json_t *body, MockRequest *request);
    json_t *(*answer)(const MockRequest *request);
    json_t *(*error)(const MockError *error);
    /* Appends a reply to a request that asked for a stream. NULL if the format has none. */
    void (*events)(const json_t *reply, const json_t *request, GString *out);
} MockFormat;

extern const MockFormat mock_anthropic, mock_decisions, mock_gemini, mock_openai, mock_openrouter,
    mock_typesafe;

void mock_anthropic_events(const json_t *reply, const json_t *request, GString *out);
void mock_openai_events(const json_t *reply, const json_t *request, GString *out);

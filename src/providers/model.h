/* A model at a service, with its settings. Making one needs no key and does no I/O. Once its keys
 * are set it is immutable, so threads share it. */
#pragma once

#include "base/dialect.h"
#include "base/json.h"

typedef struct Model Model;

/* `name` is SERVICE/MODEL; the service may be in any letter case. Fails with MAGURE_ERROR_INPUT. */
Model *model_new(const char *name, GError **error);

/* Judges a program's reply to a request's body. */
typedef bool (*ReplyCheck)(const char *body, const char *reply, GError **error);

/* The user's own program as a free model, which has no keys to set and takes request_new_line()
 * only. Each attempt starts it in `folder` (NULL: ours), without a shell or API keys, and gives it
 * the line; its output is the reply. A failing exit status or check is fatal. */
Model *model_new_command(const char *const *arguments, const char *folder, double timeout,
                         ReplyCheck check);

/* Likewise, but for request_new_script(), and its processes stay from one attempt to the next. A
 * crash, hang or flood is a fault. A `concurrency` of 0 is the number of cores. */
Model *model_new_engine(const char *const *arguments, const char *folder, double timeout,
                        int concurrency, const Dialect *dialect);

/* A person as a free model, who takes request_new_line() only; see transport/inbox.h. */
Model *model_new_human(void);
bool model_is_human(const Model *model);

void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Whether `key`, as users type it, is a setting of any service. model_set() explains when this
 * model's service does not take it. */
bool model_is_key(const char *key);

/* Appends the static names of the model's settings, for a suggestion from name_find(). */
void model_add_keys(const Model *model, GPtrArray *names);

/* Adds the settings of every service to the properties of a JSON Schema. */
void model_describe(json_t *properties);

/* Keys may come in any order, and scalars may be strings. Fails with MAGURE_ERROR_INPUT. */
bool model_set(Model *model, const char *key, const json_t *value, GError **error);

/* Adds "model" and every setting, defaults included, to a player's mapping. */
void model_write(const Model *model, json_t *object);

/* Gives a model's settings, as a run file of format 1 stored them, the values that make it play as
 * it did then. */
void model_upgrade_stored(json_t *object);

/* Takes such values, and OpenRouter's provider, over from the model that it continues, where it
 * gives none itself. */
void model_continue_from(Model *model, const Model *stored);

/* Appends a line for each change that would alter play; see options_list_conflicts(). */
void model_list_conflicts(const Model *before, const Model *after, const char *prefix,
                          GString *conflicts);

/* For settings that a user has just written, once all are set; stored ones must open even so. Fails
 * with MAGURE_ERROR_INPUT if the model is known to refuse one of them. */
bool model_check_settings(const Model *model, GError **error);

/* Asks OpenRouter which provider is to serve the model, and at what price, and adds both to its
 * settings. Does nothing for other services, or while the key is missing. Runs the default main
 * context while it waits. Fails with MAGURE_ERROR_INPUT. */
bool model_look_up(Model *model, GError **error);

/* Fails with MAGURE_ERROR_INPUT, naming the cure, if a key, a price or a program is missing. The
 * caller says which player it is. */
bool model_check_ready(const Model *model, GError **error);

/* What asking the model reaches, as a new string that continues a sentence about its player:
 * "calls https://HOST with the key in VARIABLE" or "runs the program ...". */
char *model_describe_reach(const Model *model);

/* SERVICE/MODEL. */
const char *model_name(const Model *model);

/* Equal for models that share rate limits. Not for showing: an engine's is its whole command. */
const char *model_account(const Model *model);

bool model_is_free(const Model *model);

/* Where a call's cost comes from: "listed" or "given" prices, "reported" by the service, "local"
 * and so free, or "unknown". */
const char *model_price_basis(const Model *model);

/* Seconds that one attempt may take. */
double model_timeout(const Model *model);

/* The bound on calls in flight; 0 if there is none. */
int model_concurrency(const Model *model);

/* Whether a cut-off reply is given to the player, as an invalid answer. If not, it is asked again
 * and stops the run if it keeps happening. */
bool model_counts_cut_off(const Model *model);

/* The token cap with which each question starts. */
int model_cap(const Model *model);

/* Whether a question whose reply was cut off is asked again with a higher token cap, and the
 * highest that the model is thought to take. */
bool model_raises_cap(const Model *model);
int model_highest_cap(const Model *model);

/* Whether calls go in the service's slow tier, where they are often turned away for a while. */
bool model_is_flex(const Model *model);

/* Whether it answers typed questions, and writes no text. */
bool model_is_decision_model(const Model *model);

/* Whether answers to a lone choice come with a confidence. The second makes it so; it changes a
 * setting, as model_set() does. */
bool model_gives_confidence(const Model *model);
void model_require_confidence(Model *model);

/* Whether a query's `state` is sent in place of its `text`. */
bool model_reads_json(const Model *model);

/* Dollars for so many uncached tokens; NAN if the price is unknown. */
double model_cost(const Model *model, double input_tokens, double output_tokens);

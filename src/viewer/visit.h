/* One request, as the code that writes a page sees it. */
#pragma once

#include "draw/svg.h"
#include "store/store.h"
#include "viewer/cache.h"

typedef struct {
    char *path;
    Language language;
    bool holds_probe;
    Cache catalogue;
    Cache standings[LANGUAGE_COUNT];
    Cache decisions;
    Cache ranking; /* for the players' colours */
} Site;

typedef struct {
    Site *site;
    const char *path;
    GHashTable *query;
    Language language;
    const Store *store;
    Version version; /* of the file, from before it was opened */
    GString *out;
} Visit;

/* A text of viewer/viewer.ini. */
const char *visit_word(const Visit *visit, const char *key);

/* NULL if absent. */
const char *visit_text(const Visit *visit, const char *key);
bool visit_has(const Visit *visit, const char *key, const char *value);

/* Leaves `*number` alone if the key is absent. Fails with MAGURE_ERROR_INPUT. */
bool visit_number(const Visit *visit, const char *key, int64_t least, int64_t most, int64_t *number,
                  GError **error);

/* The index of the player that the address names, or -1 if it names none. */
bool visit_player(const Visit *visit, int *player, GError **error);

/* `path` with this visit's query, in which `key`, unless NULL, is set to `value`. The caller owns
 * the result. */
char *visit_address(const Visit *visit, const char *path, const char *key, const char *value);

/* A link to this page with one key changed, which the script keeps at the turn on show. */
void visit_append_switch(const Visit *visit, const char *key, const char *value, const char *label,
                         bool current);

/* An element that the script fills from `path` and keeps up to date. */
void visit_append_later(const Visit *visit, const char *path);

/* Around a page's content. */
void visit_open_page(const Visit *visit, const char *title);
void visit_close_page(const Visit *visit);

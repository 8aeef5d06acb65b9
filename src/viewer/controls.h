/* The filters and page links that lists share. */
#pragma once

#include "viewer/visit.h"

/* Opens a form that sends the visitor to this page again, with other filters. */
void controls_open_form(const Visit *visit);

/* One entry of the menu that sets `key`. */
void controls_append_option(const Visit *visit, const char *key, const char *value,
                            const char *label);

void controls_append_players(const Visit *visit);

typedef struct {
    const char *path;
    const char *range, *empty; /* keys of viewer.ini */
    int64_t page, skipped, shown, total;
} Pager;

void controls_append_pager(const Visit *visit, const Pager *pager);

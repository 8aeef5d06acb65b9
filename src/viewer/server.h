/* Serves a site to this machine alone, on threads of its own. */
#pragma once

#include "viewer/site.h"

typedef struct Server Server;

/* Listens on 127.0.0.1; port 0 is any free one. Borrows the site. */
Server *server_start(Site *site, int port, GError **error);

/* Another site than the viewer. Each function answers as site_serve() does. */
typedef struct {
    void *context;
    Served (*get)(void *context, const char *path, GHashTable *query);

    /* Gets only what a page from this very server sends. May be NULL. */
    Served (*post)(void *context, const char *path, GHashTable *query);
} Handlers;

Server *server_start_with(Handlers handlers, int port, GError **error);

int server_port(const Server *server);

/* Waits for the answers under way. */
void server_stop(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_stop)

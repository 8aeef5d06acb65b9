#include "viewer/server.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <microhttpd.h>
#include <string.h>

#include "base/error.h"

enum { MOST_CONNECTIONS = 64, IDLE_SECONDS = 60 };

struct Server {
    struct MHD_Daemon *daemon;
    Handlers handlers;
};

static const char *const fixed_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self';"
     " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-store"},
};

/* Another site can point its own name at this address, but cannot make a browser send one of these
 * names. Any port will do, since a tunnel may change it. */
static bool names_this_machine(const char *host)
{
    return host != NULL &&
           g_regex_match_simple("(?i)^(127\\.0\\.0\\.1|localhost|\\[::1\\])(:[0-9]+)?\\z", host,
                                G_REGEX_RAW, 0);
}

/* A browser names the sending page's site in every POST, and no page can change that. */
static bool comes_from_own_page(struct MHD_Connection *connection, const char *host)
{
    g_autofree char *own = g_strconcat("http://", host, NULL);

    return g_strcmp0(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin"), own) == 0;
}

static enum MHD_Result keep_argument(void *query, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                     const char *key, const char *value)
{
    if (value != NULL && *value != '\0') {
        g_hash_table_insert(query, g_strdup(key), g_utf8_make_valid(value, -1));
    }
    return MHD_YES;
}

static Served refusal(unsigned status, const char *text)
{
    return (Served){.status = status, .type = "text/plain", .body = g_strdup(text)};
}

static Served serve(const Handlers *handlers, struct MHD_Connection *connection, const char *path,
                    const char *method)
{
    const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    bool posts = handlers->post != NULL && g_str_equal(method, "POST");

    if (!names_this_machine(host)) {
        return refusal(MHD_HTTP_FORBIDDEN, "Open this page as localhost or 127.0.0.1.\n");
    }
    if (posts && !comes_from_own_page(connection, host)) {
        return refusal(MHD_HTTP_FORBIDDEN, "Only this server's own page may send that.\n");
    }
    if (!posts && !g_str_equal(method, "GET") && !g_str_equal(method, "HEAD")) {
        return refusal(MHD_HTTP_METHOD_NOT_ALLOWED, "The viewer only reads.\n");
    }

    g_autoptr(GHashTable) query = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, keep_argument, query);
    return (posts ? handlers->post : handlers->get)(handlers->context, path, query);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method,
                                  G_GNUC_UNUSED const char *protocol,
                                  G_GNUC_UNUSED const char *upload,
                                  G_GNUC_UNUSED size_t *upload_size, void **seen)
{
    const Handlers *handlers = context;

    /* An answer to the first call, which has only the headers, would close the connection. */
    if (*seen == NULL && g_str_equal(method, "GET")) {
        *seen = context;
        return MHD_YES;
    }

    Served served = serve(handlers, connection, path, method);
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback(
        strlen(served.body), served.body, g_free);

    for (size_t i = 0; i < G_N_ELEMENTS(fixed_headers); i++) {
        MHD_add_response_header(response, fixed_headers[i][0], fixed_headers[i][1]);
    }
    MHD_add_response_header(response, "Allow", handlers->post ? "GET, HEAD, POST" : "GET, HEAD");
    MHD_add_response_header(response, "Content-Type", served.type);
    if (served.version.text[0] != '\0') {
        MHD_add_response_header(response, "Magure-Version", served.version.text);
    }

    enum MHD_Result queued = MHD_queue_response(connection, served.status, response);
    MHD_destroy_response(response);
    return queued;
}

/* Not left to libmicrohttpd, which does not say why it failed. */
static GSocket *listen_on_loopback(int port, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string("127.0.0.1", port);
    g_autoptr(GSocket) listener =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, &cause);

    if (listener != NULL) {
        g_socket_set_listen_backlog(listener, MOST_CONNECTIONS);
        if (g_socket_bind(listener, address, TRUE, &cause) && g_socket_listen(listener, &cause)) {
            return g_steal_pointer(&listener);
        }
    }
    fail_with(error, MAGURE_ERROR_FAILED, "cannot listen on port %d: %s", port, cause->message);
    return NULL;
}

Server *server_start_with(Handlers handlers, int port, GError **error)
{
    g_autoptr(GSocket) listener = listen_on_loopback(port, error);
    if (listener == NULL) {
        return NULL;
    }

    g_autofree Server *server = g_new(Server, 1);
    int descriptor =
        fcntl(g_socket_get_fd(listener), F_DUPFD_CLOEXEC, 0); /* the daemon closes it */

    server->handlers = handlers;
    server->daemon =
        MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD, port, NULL,
                         NULL, on_request, &server->handlers, MHD_OPTION_LISTEN_SOCKET, descriptor,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon == NULL) {
        fail_with(error, MAGURE_ERROR_FAILED, "cannot start the server on port %d", port);
        return NULL;
    }
    return g_steal_pointer(&server);
}

static Served get_from_viewer(void *site, const char *path, GHashTable *query)
{
    return site_serve(site, path, query);
}

Server *server_start(Site *site, int port, GError **error)
{
    return server_start_with((Handlers){site, get_from_viewer, NULL}, port, error);
}

int server_port(const Server *server)
{
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void server_stop(Server *server)
{
    MHD_stop_daemon(server->daemon);
    g_free(server);
}

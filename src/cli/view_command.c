#include <signal.h>
#include <stdio.h>

#include "cli/command.h"
#include "viewer/server.h"

/* Tried first, so that a link to a turn still works the next time. */
enum { USUAL_PORT = 8642, ANY_PORT = 0 };

static Server *listen_on(Site *site, const char *port_text, GError **error)
{
    int port = ANY_PORT;

    if (port_text == NULL) {
        Server *server = server_start(site, USUAL_PORT, NULL);

        return server != NULL ? server : server_start(site, ANY_PORT, error);
    }
    return command_read_port(port_text, &port, error) ? server_start(site, port, error) : NULL;
}

static bool serve_until_signalled(Site *site, const char *port, GError **error)
{
    sigset_t endings;
    int received;

    /* Before the server's threads start, since they inherit this. */
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);

    g_autoptr(Server) server = listen_on(site, port, error);
    if (server == NULL) {
        return false;
    }
    printf("http://127.0.0.1:%d/\n", server_port(server));
    fflush(stdout);
    command_notice("open that address in a browser; Ctrl-C ends the viewer");
    sigwait(&endings, &received);

    /* A second signal need not wait for a long count of games. */
    pthread_sigmask(SIG_UNBLOCK, &endings, NULL);
    return true;
}

static bool run(const Command *command, char **arguments, GError **error)
{
    g_autofree char *port = NULL;
    g_autofree char *code = NULL;
    const GOptionEntry flags[] = {
        {"port", 0, 0, G_OPTION_ARG_STRING, &port,
         "the port on 127.0.0.1; 0 picks a free one (default: 8642 if free)", "N"},
        LANGUAGE_FLAG_ENTRY(code),
        {0},
    };
    g_auto(GStrv) paths = command_parse(command, arguments, flags, 1, 1, error);
    int language;

    if (paths == NULL || !command_read_choice("language", code, language_codes, &language, error)) {
        return false;
    }

    g_autoptr(Site) site = site_new(paths[0], (Language)language, error);
    return site != NULL && serve_until_signalled(site, port, error);
}

const Command view_command = {
    .name = "view",
    .arguments = "RUN.db",
    .summary = "Replay a run, or watch it live, in a browser",
    .run = run,
};

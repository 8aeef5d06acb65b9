/* The mock as a program: prints its URL, then serves until it is signalled. */
#include <signal.h>
#include <stdio.h>

#include "mock/mock.h"

#define FLAG(name, type, target, help) {name, 0, 0, G_OPTION_ARG_##type, &(target), help, NULL}

static void print_body(MockCall *call, G_GNUC_UNUSED void *context)
{
    g_autofree char *line = json_to_line(call->body);

    puts(line);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    static MockSettings settings;
    gboolean echo = FALSE;
    const GOptionEntry flags[] = {
        FLAG("port", INT, settings.port, "Listen here, not on a free port"),
        FLAG("delay-ms", INT, settings.delay_ms, "Time that an answer takes"),
        FLAG("seed", INT64, settings.seed, "Decides which calls meet a fault"),
        FLAG("fault-share", DOUBLE, settings.fault_share, "Share of calls that meet a fault"),
        FLAG("hang-ms", INT, settings.hang_ms, "Length of a hang"),
        FLAG("retry-after-ms", INT, settings.retry_after_ms, "Wait that an injected 429 names"),
        FLAG("illegal-share", DOUBLE, settings.illegal_share, "Share of illegal answers"),
        FLAG("unreadable-share", DOUBLE, settings.unreadable_share, "Share of unreadable answers"),
        FLAG("refused-share", DOUBLE, settings.refused_share, "Share of refusals"),
        FLAG("cut-off-share", DOUBLE, settings.cut_off_share, "Share of cut-off answers"),
        FLAG("output-tokens", INT, settings.output_tokens, "Tokens that an answer takes"),
        FLAG("input-price", DOUBLE, settings.input_price, "Dollars per million input tokens"),
        FLAG("output-price", DOUBLE, settings.output_price, "Dollars per million output tokens"),
        FLAG("key", STRING, settings.key, "The one key accepted"),
        FLAG("credit-calls", INT, settings.credit_calls, "Billed calls until credit runs out"),
        FLAG("rate-limit", INT, settings.rate_limit, "Requests allowed in each window"),
        FLAG("rate-window-ms", INT, settings.rate_window_ms, "Length of that window"),
        FLAG("new-version-call", INT, settings.new_version_call, "First call of a newer model"),
        FLAG("echo", NONE, echo, "Print the body of each valid request"),
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- counters are at GET /counters");
    g_autoptr(GError) error = NULL;
    sigset_t endings;
    int received;

    g_option_context_add_main_entries(context, flags, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        g_printerr("%s\n", error->message);
        return 2;
    }
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    settings.script = echo ? print_body : NULL;

    g_autoptr(Mock) mock = mock_start(&settings);
    puts(mock_url(mock));
    fflush(stdout);
    return sigwait(&endings, &received);
}

/* The mock's HTTP side. One thread runs the server and holds delayed replies in a queue. */
#include "mock/mock.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "mock/service.h"

enum { MOST_CONNECTIONS = 20000 };

struct Mock {
    struct MHD_Daemon *daemon;
    GThread *thread;
    int stop_event;
    char *url;
    GSequence *delayed; /* of Exchange, the earliest first */
    GMutex mutex;       /* guards `service` */
    MockService service;
};

typedef struct {
    struct MHD_Connection *connection;
    GString *body;
    MockResponse response; /* its headers are NULL until the request is whole */
    gint64 due;
} Exchange;

static void add_in_flight(Mock *mock, int change)
{
    MockCounters *counters = &mock->service.counters;

    g_mutex_lock(&mock->mutex);
    counters->in_flight += change;
    counters->peak_in_flight = MAX(counters->peak_in_flight, counters->in_flight);
    g_mutex_unlock(&mock->mutex);
}

static ssize_t give_a_third(void *body, uint64_t position, char *buffer, size_t size)
{
    size_t count = MIN(size, strlen(body) / 3 - position);

    // NOLINTNEXTLINE(bugprone-not-null-terminated-result): these are bytes for the wire
    memcpy(buffer, (const char *)body + position, count);
    return count > 0 ? (ssize_t)count : MHD_CONTENT_READER_END_WITH_ERROR;
}

static enum MHD_Result send_response(const Exchange *exchange)
{
    const MockResponse *response = &exchange->response;

    if (response->status == 0) {
        return MHD_NO;
    }
    size_t size = strlen(response->body);
    struct MHD_Response *made =
        response->cut
            ? MHD_create_response_from_callback(size, 1024, give_a_third, response->body, NULL)
            : MHD_create_response_from_buffer(size, response->body, MHD_RESPMEM_MUST_COPY);

    MHD_add_response_header(made, "Content-Type",
                            response->is_stream ? "text/event-stream" : "application/json");
    for (guint i = 0; i < response->headers->len; i += 2) {
        MHD_add_response_header(made, response->headers->pdata[i], response->headers->pdata[i + 1]);
    }
    enum MHD_Result result = MHD_queue_response(exchange->connection, response->status, made);
    MHD_destroy_response(made);
    return result;
}

static char *counters_text(Mock *mock)
{
    MockCounters c = mock_counters(mock);
    g_autoptr(json_t) object = json_pack(
        "{si si si si si si si si sf}", "calls", c.calls, "answered", c.answered, "repeated",
        c.repeated, "faults", c.faults, "rate_limited", c.rate_limited, "rejected", c.rejected,
        "in_flight", c.in_flight, "peak_in_flight", c.peak_in_flight, "dollars", c.dollars);

    return json_to_line(object);
}

static const char *find_header(void *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static int by_due(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    gint64 gap = ((const Exchange *)a)->due - ((const Exchange *)b)->due;

    return (gap > 0) - (gap < 0);
}

static void prepare_response(Mock *mock, Exchange *exchange, const char *method, const char *path)
{
    MockResponse *response = &exchange->response;

    response->headers = g_ptr_array_new_with_free_func(g_free);
    if (g_str_has_suffix(path, "/endpoints")) {
        g_mutex_lock(&mock->mutex);
        const char *endpoints = mock->service.settings.endpoints;
        g_mutex_unlock(&mock->mutex);

        response->status = endpoints != NULL ? 200 : 404;
        response->body = g_strdup(endpoints != NULL ? endpoints : "{}");
        return;
    }
    if (!g_str_equal(method, "POST")) {
        response->status = g_str_equal(path, "/counters") ? 200 : 404;
        response->body = counters_text(mock);
        return;
    }
    g_mutex_lock(&mock->mutex);
    mock_service_respond(&mock->service,
                         &(MockPost){path, exchange->body->str, find_header, exchange->connection},
                         response);
    g_mutex_unlock(&mock->mutex);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method,
                                  G_GNUC_UNUSED const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    Mock *mock = context;
    Exchange *exchange = *state;

    if (exchange == NULL) {
        *state = exchange = g_new(Exchange, 1);
        *exchange = (Exchange){.connection = connection, .body = g_string_new(NULL)};
        return MHD_YES;
    }
    if (*upload_size > 0) {
        g_string_append_len(exchange->body, upload, (gssize)*upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (exchange->response.headers == NULL) {
        prepare_response(mock, exchange, method, path);
        if (exchange->response.delay_ms > 0) {
            exchange->due = g_get_monotonic_time() + exchange->response.delay_ms * 1000L;
            g_sequence_insert_sorted(mock->delayed, exchange, by_due, NULL);
            add_in_flight(mock, 1);
            MHD_suspend_connection(connection);
            return MHD_YES;
        }
    }
    return send_response(exchange);
}

static void on_completed(G_GNUC_UNUSED void *context,
                         G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                         G_GNUC_UNUSED enum MHD_RequestTerminationCode code)
{
    Exchange *exchange = *state;

    if (exchange != NULL) {
        g_string_free(exchange->body, TRUE);
        g_free(exchange->response.body);
        g_clear_pointer(&exchange->response.headers, g_ptr_array_unref);
        g_free(exchange);
    }
}

/* Resumes the replies that are due by `time`. Returns milliseconds to the next, at most 1,000. */
static int resume_until(Mock *mock, gint64 time)
{
    int wait_ms = 1000;

    while (!g_sequence_is_empty(mock->delayed)) {
        GSequenceIter *first = g_sequence_get_begin_iter(mock->delayed);
        const Exchange *exchange = g_sequence_get(first);

        if (exchange->due > time) {
            return (int)MIN((exchange->due - time + 999) / 1000, wait_ms);
        }
        g_sequence_remove(first);
        add_in_flight(mock, -1);
        MHD_resume_connection(exchange->connection);
        wait_ms = 0;
    }
    return wait_ms;
}

static void *serve(void *data)
{
    Mock *mock = data;
    struct pollfd watched[] = {
        {mock->stop_event, POLLIN, 0},
        {MHD_get_daemon_info(mock->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
    };

    while (watched[0].revents == 0) {
        MHD_UNSIGNED_LONG_LONG wanted_ms = G_MAXINT;

        MHD_run(mock->daemon);
        MHD_get_timeout(mock->daemon, &wanted_ms);
        int wait_ms = resume_until(mock, g_get_monotonic_time());
        poll(watched, G_N_ELEMENTS(watched), MIN(wait_ms, (int)wanted_ms));
    }
    resume_until(mock, G_MAXINT64);
    MHD_stop_daemon(mock->daemon);
    return NULL;
}

Mock *mock_start(const MockSettings *settings)
{
    Mock *mock = g_new0(Mock, 1);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(settings->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct rlimit files;

    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, (rlim_t)MOST_CONNECTIONS));
    setrlimit(RLIMIT_NOFILE, &files);
    g_mutex_init(&mock->mutex);
    mock->service.settings = *settings;
    mock->service.answered = g_hash_table_new(NULL, NULL);
    mock->delayed = g_sequence_new(NULL);
    mock->stop_event = eventfd(0, EFD_CLOEXEC);
    mock->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, mock,
        MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)8192, MHD_OPTION_NOTIFY_COMPLETED, on_completed,
        NULL, MHD_OPTION_END);
    if (mock->daemon == NULL) {
        g_error("the mock cannot listen on port %d", settings->port);
    }
    mock->url = g_strdup_printf("http://127.0.0.1:%d",
                                MHD_get_daemon_info(mock->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    mock->thread = g_thread_new("mock", serve, mock);
    return mock;
}

void mock_stop(Mock *mock)
{
    eventfd_write(mock->stop_event, 1);
    g_thread_join(mock->thread);
    close(mock->stop_event);
    g_sequence_free(mock->delayed);
    g_hash_table_unref(mock->service.answered);
    g_mutex_clear(&mock->mutex);
    g_free(mock->url);
    g_free(mock);
}

const char *mock_url(const Mock *mock)
{
    return mock->url;
}

void mock_configure(Mock *mock, const MockSettings *settings)
{
    g_mutex_lock(&mock->mutex);
    mock->service.settings = *settings;
    g_mutex_unlock(&mock->mutex);
}

MockCounters mock_counters(Mock *mock)
{
    g_mutex_lock(&mock->mutex);
    MockCounters counters = mock->service.counters;
    g_mutex_unlock(&mock->mutex);
    return counters;
}

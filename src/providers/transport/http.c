/* Two things would make each call dearer as more are in flight. GLib visits every watched socket on
 * each turn of its loop, so the sockets sit behind one descriptor. libcurl searches all of a
 * multi handle's connections for an idle one, so calls are spread over small groups. */
#include "providers/transport/http.h"

#include <curl/curl.h>
#include <string.h>
#include <unistd.h>

#include "base/platform.h"
#include "providers/transport/deadline.h"

enum {
    GROUP_SIZE = 64, /* also within the streams that one HTTP/2 connection allows */
    CONNECT_TIMEOUT_MS = 30000,
};

typedef struct {
    Http *http;
    uint32_t index;
    CURLM *multi;
    GQueue transfers;
    gint64 due; /* when libcurl wants to be called, on the monotonic clock */
} Group;

struct Http {
    GSource source;
    int sockets; /* see socket_set_new() */
    CURLSH *share;
    const char *certificates; /* a file; NULL if libcurl has another source */
    GPtrArray *groups;
    GPtrArray *roomy; /* groups that are not full, the latest last, so connections are reused */
};

typedef struct {
    GList link;
    Group *group;
    CURL *easy;
    struct curl_slist *request_headers;
    GString *body;
    ReplyStream *stream; /* may be NULL */
    Headers headers;
    gint64 sent_at; /* 0 until then */
    double timeout;
    Deadline deadline; /* libcurl's own would not read what has arrived */
    bool too_long;
    ExchangeDone done;
    void *context;
} Transfer;

static size_t take_body(char *data, G_GNUC_UNUSED size_t one, size_t size, void *context)
{
    Transfer *transfer = context;

    transfer->too_long =
        transfer->stream != NULL && !reply_stream_feed(transfer->stream, data, size);
    if (transfer->stream == NULL || !reply_stream_has_begun(transfer->stream)) {
        g_string_append_len(transfer->body, data, (gssize)size);
        transfer->too_long |= transfer->body->len > EXCHANGE_MOST_BYTES;
    }
    return transfer->too_long ? 0 : size;
}

static size_t take_header(char *line, G_GNUC_UNUSED size_t one, size_t size, void *context)
{
    headers_add_line(&((Transfer *)context)->headers, line, size);
    return size;
}

/* When a reused connection dies, libcurl sends the request again, which may be billed again. */
static int allow_once(void *context, G_GNUC_UNUSED char *peer, G_GNUC_UNUSED char *local,
                      G_GNUC_UNUSED int peer_port, G_GNUC_UNUSED int local_port)
{
    Transfer *transfer = context;

    if (transfer->sent_at != 0) {
        return CURL_PREREQFUNC_ABORT;
    }
    transfer->sent_at = deadline_now();
    return CURL_PREREQFUNC_OK;
}

static void transfer_free(Transfer *transfer)
{
    Group *group = transfer->group;

    if (group->transfers.length == GROUP_SIZE) {
        g_ptr_array_add(group->http->roomy, group);
    }
    g_queue_unlink(&group->transfers, &transfer->link);
    curl_multi_remove_handle(group->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->request_headers);
    g_string_free(transfer->body, TRUE);
    g_clear_pointer(&transfer->stream, reply_stream_free);
    deadline_clear(&transfer->deadline);
    g_free(transfer);
}

static char *describe_trouble(const Transfer *transfer, CURLcode code)
{
    if (transfer->too_long) {
        return g_strdup_printf("the reply is longer than %d MB", EXCHANGE_MOST_BYTES >> 20);
    }
    if (transfer->sent_at != 0 && code == CURLE_OPERATION_TIMEDOUT) {
        return g_strdup_printf("no reply within the timeout of %g s", transfer->timeout);
    }
    if (transfer->sent_at != 0) {
        return g_strdup("the connection was cut");
    }
    return g_strdup(curl_easy_strerror(code));
}

static ExchangeEnd end_of(const Transfer *transfer, CURLcode code)
{
    if (code == CURLE_OK) {
        return EXCHANGE_COMPLETE;
    }
    if (transfer->sent_at != 0) {
        return EXCHANGE_BROKEN;
    }
    bool lasting = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE ||
                   code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL;
    return lasting ? EXCHANGE_IMPOSSIBLE : EXCHANGE_UNSENT;
}

static void finish(Transfer *transfer, CURLcode code)
{
    /* Only its events say whether a streamed reply is whole, however the connection ended. */
    if (transfer->stream != NULL && reply_stream_has_begun(transfer->stream) &&
        !transfer->too_long) {
        code = reply_stream_finish(transfer->stream, transfer->body) ? CURLE_OK
               : code != CURLE_OK                                    ? code
                                                                     : CURLE_PARTIAL_FILE;
    }
    g_autofree char *trouble = code != CURLE_OK ? describe_trouble(transfer, code) : NULL;
    long status = 0;

    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
    Exchange exchange = {
        .end = end_of(transfer, code),
        .status = (int)status,
        .body = transfer->body,
        .trouble = trouble,
        .seconds = transfer->sent_at != 0 ? (double)(deadline_now() - transfer->sent_at) / 1e6 : 0,
        .headers = transfer->headers,
    };
    transfer->done(&exchange, transfer->context);
    transfer_free(transfer);
}

static void time_out(void *transfer)
{
    finish(transfer, CURLE_OPERATION_TIMEDOUT);
}

static void drive(Group *group, curl_socket_t socket, int events)
{
    int count;

    curl_multi_socket_action(group->multi, socket, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(group->multi, &count)) != NULL;) {
        char *transfer = NULL;

        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        finish((Transfer *)transfer, message->data.result);
    }
}

static int watch_socket(G_GNUC_UNUSED CURL *easy, curl_socket_t socket, int what, void *context,
                        G_GNUC_UNUSED void *unused)
{
    const Group *group = context;

    socket_set_watch(group->http->sockets, socket,
                     (SocketEvent){.tag = (uint64_t)group->index << 32 | (uint32_t)socket,
                                   .reads = what == CURL_POLL_IN || what == CURL_POLL_INOUT,
                                   .writes = what == CURL_POLL_OUT || what == CURL_POLL_INOUT});
    return 0;
}

static int set_timer(G_GNUC_UNUSED CURLM *multi, long milliseconds, void *context)
{
    Group *group = context;

    group->due = milliseconds < 0 ? G_MAXINT64 : g_get_monotonic_time() + milliseconds * 1000;
    return 0;
}

static void add_group(Http *http)
{
    Group *group = g_new(Group, 1);

    *group = (Group){http, http->groups->len, curl_multi_init(), G_QUEUE_INIT, G_MAXINT64};
    curl_multi_setopt(group->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(group->multi, CURLMOPT_SOCKETDATA, group);
    curl_multi_setopt(group->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(group->multi, CURLMOPT_TIMERDATA, group);
    curl_multi_setopt(group->multi, CURLMOPT_MAXCONNECTS, 2L * GROUP_SIZE);
    g_ptr_array_add(http->groups, group);
    g_ptr_array_add(http->roomy, group);
}

static void group_free(void *data)
{
    Group *group = data;

    while (group->transfers.head != NULL) {
        transfer_free(group->transfers.head->data);
    }
    curl_multi_cleanup(group->multi);
    g_free(group);
}

static gboolean prepare(GSource *source, int *timeout_ms)
{
    const Http *http = (Http *)source;
    gint64 wait = G_TIME_SPAN_HOUR;
    gint64 now = g_get_monotonic_time();

    for (guint i = 0; i < http->groups->len; i++) {
        wait = MIN(wait, ((Group *)http->groups->pdata[i])->due - now);
    }
    *timeout_ms = (int)((MAX(wait, 0) + 999) / 1000);
    return *timeout_ms == 0;
}

static gboolean check(GSource *source)
{
    int timeout_ms;

    return prepare(source, &timeout_ms);
}

static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc callback,
                         G_GNUC_UNUSED void *data)
{
    const Http *http = (Http *)source;
    SocketEvent ready[SOCKET_EVENTS_AT_ONCE];
    int count = socket_set_poll(http->sockets, ready);

    for (int i = 0; i < count; i++) {
        drive(http->groups->pdata[ready[i].tag >> 32], (int)(uint32_t)ready[i].tag,
              (ready[i].reads ? CURL_CSELECT_IN : 0) | (ready[i].writes ? CURL_CSELECT_OUT : 0));
    }
    gint64 now = g_get_monotonic_time();
    for (guint i = 0; i < http->groups->len; i++) {
        Group *group = http->groups->pdata[i];

        if (group->due <= now) {
            group->due = G_MAXINT64;
            drive(group, CURL_SOCKET_TIMEOUT, 0);
        }
    }
    return G_SOURCE_CONTINUE;
}

Http *http_new(void)
{
    static GSourceFuncs functions = {.prepare = prepare, .check = check, .dispatch = dispatch};
    Http *http = (Http *)g_source_new(&functions, sizeof(Http));
    const char *chosen = g_getenv("SSL_CERT_FILE");

    curl_global_init(CURL_GLOBAL_DEFAULT);
    http->sockets = socket_set_new();
    http->certificates = g_intern_string(
        chosen != NULL && *chosen != '\0' ? chosen : curl_version_info(CURLVERSION_NOW)->cainfo);
    http->share = curl_share_init();
    curl_share_setopt(http->share, CURLSHOPT_SHARE, CURL_LOCK_DATA_DNS);
    curl_share_setopt(http->share, CURLSHOPT_SHARE, CURL_LOCK_DATA_SSL_SESSION);
    http->groups = g_ptr_array_new_with_free_func(group_free);
    http->roomy = g_ptr_array_new();
    g_source_add_unix_fd(&http->source, http->sockets, G_IO_IN);
    g_source_attach(&http->source, NULL);
    return http;
}

static void configure(Transfer *transfer, const HttpPost *post)
{
    CURL *easy = transfer->easy;

    for (const char *const *line = post->headers; *line != NULL; line++) {
        transfer->request_headers = curl_slist_append(transfer->request_headers, *line);
    }
    /* Otherwise a long body waits a round trip for permission. */
    transfer->request_headers = curl_slist_append(transfer->request_headers, "Expect:");
    curl_easy_setopt(easy, CURLOPT_URL, post->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->request_headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "magure/" MAGURE_VERSION);
    if (post->body != NULL) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, post->body);
    }
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_PIPEWAIT, (long)g_str_has_prefix(post->url, "https:"));
    curl_easy_setopt(easy, CURLOPT_BUFFERSIZE, 4096L);
    curl_easy_setopt(easy, CURLOPT_UPLOAD_BUFFERSIZE, 16384L);
    curl_easy_setopt(easy, CURLOPT_SHARE, transfer->group->http->share);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, allow_once);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
    if (transfer->group->http->certificates != NULL) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, transfer->group->http->certificates);
        /* With a folder too, libcurl parses the whole file again for each connection. */
        curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    }
    if (post->bypass_proxy) {
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    }
}

void http_post(Http *http, const HttpPost *post, ExchangeDone done, void *context)
{
    if (http->roomy->len == 0) {
        add_group(http);
    }
    Group *group = http->roomy->pdata[http->roomy->len - 1];
    Transfer *transfer = g_new(Transfer, 1);

    *transfer = (Transfer){.link.data = transfer,
                           .group = group,
                           .easy = curl_easy_init(),
                           .body = g_string_new(NULL),
                           .timeout = post->timeout,
                           .done = done,
                           .context = context};
    if (post->stream != NULL) {
        transfer->stream = reply_stream_new(post->stream, EXCHANGE_MOST_BYTES);
    }
    deadline_set(&transfer->deadline, post->timeout, time_out, transfer);
    configure(transfer, post);
    g_queue_push_tail_link(&group->transfers, &transfer->link);
    if (group->transfers.length == GROUP_SIZE) {
        g_ptr_array_set_size(http->roomy, (int)http->roomy->len - 1);
    }
    curl_multi_add_handle(group->multi, transfer->easy);
}

void http_free(Http *http)
{
    g_source_destroy(&http->source);
    g_ptr_array_unref(http->groups);
    g_ptr_array_unref(http->roomy);
    curl_share_cleanup(http->share);
    curl_global_cleanup();
    close(http->sockets);
    g_source_unref(&http->source);
}

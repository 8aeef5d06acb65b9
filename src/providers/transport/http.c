/* Two things would make each call dearer as more are in flight. GLib visits every watched socket on
 * each turn of its loop, so the sockets sit behind one descriptor. libcurl searches all of a
 * multi handle's connections for an idle one, so calls are spread over small lanes. */
#include "providers/transport/http.h"

#include <curl/curl.h>
#include <string.h>
#include <unistd.h>

#include "base/platform.h"
#include "providers/transport/deadline.h"

enum {
    LANE_CALLS = 64, /* also within the streams that one HTTP/2 connection allows */
    CONNECT_TIMEOUT_MS = 30000,
};

typedef struct {
    Http *http;
    uint32_t index;
    CURLM *multi;
    GQueue calls;
    gint64 due; /* when libcurl wants to be called, on the monotonic clock */
} Lane;

struct Http {
    GSource source;
    int sockets; /* see socket_set_new() */
    CURLSH *share;
    const char *certificates; /* a file; NULL if libcurl has another source */
    GPtrArray *lanes;
    GPtrArray *roomy; /* lanes that are not full, the latest last, so connections are reused */
};

typedef struct {
    GList link;
    Lane *lane;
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
} Call;

static size_t take_body(char *data, G_GNUC_UNUSED size_t one, size_t size, void *context)
{
    Call *call = context;

    call->too_long = call->stream != NULL && !reply_stream_feed(call->stream, data, size);
    if (call->stream == NULL || !reply_stream_has_begun(call->stream)) {
        g_string_append_len(call->body, data, (gssize)size);
        call->too_long |= call->body->len > EXCHANGE_MOST_BYTES;
    }
    return call->too_long ? 0 : size;
}

static size_t take_header(char *line, G_GNUC_UNUSED size_t one, size_t size, void *context)
{
    headers_add_line(&((Call *)context)->headers, line, size);
    return size;
}

/* When a reused connection dies, libcurl sends the request again, which may be billed again. */
static int allow_once(void *context, G_GNUC_UNUSED char *peer, G_GNUC_UNUSED char *local,
                      G_GNUC_UNUSED int peer_port, G_GNUC_UNUSED int local_port)
{
    Call *call = context;

    if (call->sent_at != 0) {
        return CURL_PREREQFUNC_ABORT;
    }
    call->sent_at = deadline_now();
    return CURL_PREREQFUNC_OK;
}

static void call_free(Call *call)
{
    Lane *lane = call->lane;

    if (lane->calls.length == LANE_CALLS) {
        g_ptr_array_add(lane->http->roomy, lane);
    }
    g_queue_unlink(&lane->calls, &call->link);
    curl_multi_remove_handle(lane->multi, call->easy);
    curl_easy_cleanup(call->easy);
    curl_slist_free_all(call->request_headers);
    g_string_free(call->body, TRUE);
    g_clear_pointer(&call->stream, reply_stream_free);
    deadline_clear(&call->deadline);
    g_free(call);
}

static char *describe_trouble(const Call *call, CURLcode code)
{
    if (call->too_long) {
        return g_strdup_printf("the reply is longer than %d MB", EXCHANGE_MOST_BYTES >> 20);
    }
    if (call->sent_at != 0 && code == CURLE_OPERATION_TIMEDOUT) {
        return g_strdup_printf("no reply within the timeout of %g s", call->timeout);
    }
    if (call->sent_at != 0) {
        return g_strdup("the connection was cut");
    }
    return g_strdup(curl_easy_strerror(code));
}

static ExchangeEnd end_of(const Call *call, CURLcode code)
{
    if (code == CURLE_OK) {
        return EXCHANGE_COMPLETE;
    }
    if (call->sent_at != 0) {
        return EXCHANGE_BROKEN;
    }
    bool lasting = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE ||
                   code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL;
    return lasting ? EXCHANGE_IMPOSSIBLE : EXCHANGE_UNSENT;
}

static void finish(Call *call, CURLcode code)
{
    /* Only its events say whether a streamed reply is whole, however the connection ended. */
    if (call->stream != NULL && reply_stream_has_begun(call->stream) && !call->too_long) {
        code = reply_stream_finish(call->stream, call->body) ? CURLE_OK
               : code != CURLE_OK                            ? code
                                                             : CURLE_PARTIAL_FILE;
    }
    g_autofree char *trouble = code != CURLE_OK ? describe_trouble(call, code) : NULL;
    long status = 0;

    curl_easy_getinfo(call->easy, CURLINFO_RESPONSE_CODE, &status);
    Exchange exchange = {
        .end = end_of(call, code),
        .status = (int)status,
        .body = call->body,
        .trouble = trouble,
        .seconds = call->sent_at != 0 ? (double)(deadline_now() - call->sent_at) / 1e6 : 0,
        .headers = call->headers,
    };
    call->done(&exchange, call->context);
    call_free(call);
}

static void time_out(void *call)
{
    finish(call, CURLE_OPERATION_TIMEDOUT);
}

static void drive(Lane *lane, curl_socket_t socket, int events)
{
    int count;

    curl_multi_socket_action(lane->multi, socket, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(lane->multi, &count)) != NULL;) {
        char *call = NULL;

        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &call);
        finish((Call *)call, message->data.result);
    }
}

static int watch_socket(G_GNUC_UNUSED CURL *easy, curl_socket_t socket, int what, void *context,
                        G_GNUC_UNUSED void *unused)
{
    const Lane *lane = context;

    socket_set_watch(lane->http->sockets, socket,
                     (SocketEvent){.tag = (uint64_t)lane->index << 32 | (uint32_t)socket,
                                   .reads = what == CURL_POLL_IN || what == CURL_POLL_INOUT,
                                   .writes = what == CURL_POLL_OUT || what == CURL_POLL_INOUT});
    return 0;
}

static int set_timer(G_GNUC_UNUSED CURLM *multi, long milliseconds, void *context)
{
    Lane *lane = context;

    lane->due = milliseconds < 0 ? G_MAXINT64 : g_get_monotonic_time() + milliseconds * 1000;
    return 0;
}

static void add_lane(Http *http)
{
    Lane *lane = g_new(Lane, 1);

    *lane = (Lane){http, http->lanes->len, curl_multi_init(), G_QUEUE_INIT, G_MAXINT64};
    curl_multi_setopt(lane->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(lane->multi, CURLMOPT_SOCKETDATA, lane);
    curl_multi_setopt(lane->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(lane->multi, CURLMOPT_TIMERDATA, lane);
    curl_multi_setopt(lane->multi, CURLMOPT_MAXCONNECTS, 2L * LANE_CALLS);
    g_ptr_array_add(http->lanes, lane);
    g_ptr_array_add(http->roomy, lane);
}

static void lane_free(void *data)
{
    Lane *lane = data;

    while (lane->calls.head != NULL) {
        call_free(lane->calls.head->data);
    }
    curl_multi_cleanup(lane->multi);
    g_free(lane);
}

static gboolean prepare(GSource *source, int *timeout_ms)
{
    const Http *http = (Http *)source;
    gint64 wait = G_TIME_SPAN_HOUR;
    gint64 now = g_get_monotonic_time();

    for (guint i = 0; i < http->lanes->len; i++) {
        wait = MIN(wait, ((Lane *)http->lanes->pdata[i])->due - now);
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
        drive(http->lanes->pdata[ready[i].tag >> 32], (int)(uint32_t)ready[i].tag,
              (ready[i].reads ? CURL_CSELECT_IN : 0) | (ready[i].writes ? CURL_CSELECT_OUT : 0));
    }
    gint64 now = g_get_monotonic_time();
    for (guint i = 0; i < http->lanes->len; i++) {
        Lane *lane = http->lanes->pdata[i];

        if (lane->due <= now) {
            lane->due = G_MAXINT64;
            drive(lane, CURL_SOCKET_TIMEOUT, 0);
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
    http->lanes = g_ptr_array_new_with_free_func(lane_free);
    http->roomy = g_ptr_array_new();
    g_source_add_unix_fd(&http->source, http->sockets, G_IO_IN);
    g_source_attach(&http->source, NULL);
    return http;
}

static void configure(Call *call, const HttpPost *post)
{
    CURL *easy = call->easy;

    for (const char *const *line = post->headers; *line != NULL; line++) {
        call->request_headers = curl_slist_append(call->request_headers, *line);
    }
    /* Otherwise a long body waits a round trip for permission. */
    call->request_headers = curl_slist_append(call->request_headers, "Expect:");
    curl_easy_setopt(easy, CURLOPT_URL, post->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, call->request_headers);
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
    curl_easy_setopt(easy, CURLOPT_SHARE, call->lane->http->share);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, call);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, call);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, call);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, allow_once);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, call);
    if (call->lane->http->certificates != NULL) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, call->lane->http->certificates);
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
        add_lane(http);
    }
    Lane *lane = http->roomy->pdata[http->roomy->len - 1];
    Call *call = g_new(Call, 1);

    *call = (Call){.link.data = call,
                   .lane = lane,
                   .easy = curl_easy_init(),
                   .body = g_string_new(NULL),
                   .timeout = post->timeout,
                   .done = done,
                   .context = context};
    if (post->stream != NULL) {
        call->stream = reply_stream_new(post->stream, EXCHANGE_MOST_BYTES);
    }
    deadline_set(&call->deadline, post->timeout, time_out, call);
    configure(call, post);
    g_queue_push_tail_link(&lane->calls, &call->link);
    if (lane->calls.length == LANE_CALLS) {
        g_ptr_array_set_size(http->roomy, (int)http->roomy->len - 1);
    }
    curl_multi_add_handle(lane->multi, call->easy);
}

void http_free(Http *http)
{
    g_source_destroy(&http->source);
    g_ptr_array_unref(http->lanes);
    g_ptr_array_unref(http->roomy);
    curl_share_cleanup(http->share);
    curl_global_cleanup();
    close(http->sockets);
    g_source_unref(&http->source);
}

#include "store/requests.h"

#include <string.h>

#include "base/json_text.h"
#include "store/sql.h"

/* These bound the writer's memory. A piece that it has forgotten is stored again when it recurs. */
enum { MOST_BASE_REQUESTS = 64, MOST_PIECES = 100000, MOST_PIECE_BYTES = 8 << 20 };

/* A shorter piece would save less than its number and its lookup cost. */
enum { SHORTEST_PIECE = 8 };

typedef struct {
    int64_t id;
    char body[];
} BaseRequest;

struct SharedTexts {
    GPtrArray *base_requests;
    GHashTable *pieces; /* text -> its id, less first_piece */
    int64_t first_piece;
    size_t piece_bytes;
};

static SharedTexts *shared_texts(Store *store)
{
    if (store->shared_texts == NULL) {
        store->shared_texts = g_new0(SharedTexts, 1);
        store->shared_texts->base_requests = g_ptr_array_new_with_free_func(g_free);
        store->shared_texts->pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    return store->shared_texts;
}

void shared_texts_free(SharedTexts *texts)
{
    g_ptr_array_unref(texts->base_requests);
    g_hash_table_unref(texts->pieces);
    g_free(texts);
}

/* In whole characters. */
static size_t shared_bytes(const char *a, const char *b)
{
    size_t shared = 0;

    while (a[shared] != '\0' && a[shared] == b[shared]) {
        shared++;
    }
    while (shared > 0 && (a[shared] & 0xc0) == 0x80) {
        shared--;
    }
    return shared;
}

/* Finds a base request that begins as `body` does, or makes `body` one. */
static bool find_base(Store *store, const char *body, int64_t *id, size_t *shared, GError **error)
{
    GPtrArray *bases = shared_texts(store)->base_requests;
    size_t size = strlen(body);

    for (guint i = 0; i < bases->len && *shared <= size / 2; i++) {
        const BaseRequest *base = bases->pdata[i];
        size_t common = shared_bytes(body, base->body);

        if (common >= *shared) {
            *shared = common;
            *id = base->id;
        }
    }
    if (*shared > size / 4 || bases->len == MOST_BASE_REQUESTS) {
        return true;
    }
    if (!sql_execute(store, error, "INSERT INTO base_requests VALUES (NULL, ?)", "b", body, size)) {
        return false;
    }

    BaseRequest *base = g_malloc(sizeof *base + size + 1);
    base->id = *id = sqlite3_last_insert_rowid(store->db);
    memcpy(base->body, body, size + 1);
    g_ptr_array_add(bases, base);
    *shared = size;
    return true;
}

/* A body is JSON. A piece ends with a line of a prompt, or with an object or a list. Any other cut
 * between characters would be as correct, but fewer pieces would recur. */
static size_t piece_length(const char *text)
{
    size_t length = strnlen(text, SHORTEST_PIECE);

    for (; text[length] != '\0'; length++) {
        char before = text[length - 2], last = text[length - 1];

        if ((last == 'n' && before == '\\' && strncmp(text + length, "\\n", 2) != 0) ||
            (last == ',' && (before == '}' || before == ']'))) {
            break;
        }
    }
    return length;
}

/* Numbers count from the first piece that the writer remembers, which keeps them short. */
static bool renew_pieces(Store *store, GError **error)
{
    SharedTexts *texts = shared_texts(store);
    guint count = g_hash_table_size(texts->pieces);

    if (count > 0 && count < MOST_PIECES && texts->piece_bytes < MOST_PIECE_BYTES) {
        return true;
    }
    g_hash_table_remove_all(texts->pieces);
    texts->piece_bytes = 0;
    return sql_each(store, sql_keep_integer, &texts->first_piece, error,
                    "SELECT coalesce(max(id), 0) + 1 FROM pieces", "");
}

/* Stores the piece if it is new. -1 on failure. */
static int piece_number(Store *store, const GString *piece, GError **error)
{
    SharedTexts *texts = shared_texts(store);
    int number = (int)g_hash_table_size(texts->pieces);
    void *found;

    if (g_hash_table_lookup_extended(texts->pieces, piece->str, NULL, &found)) {
        return GPOINTER_TO_INT(found);
    }
    if (!sql_execute(store, error, "INSERT INTO pieces VALUES (?, ?)", "lt",
                     texts->first_piece + number, piece->str)) {
        return -1;
    }
    g_hash_table_insert(texts->pieces, g_strdup(piece->str), GINT_TO_POINTER(number));
    texts->piece_bytes += piece->len;
    return number;
}

static bool add_pieces(Store *store, int64_t call, const char *text, GError **error)
{
    g_autoptr(GString) numbers = g_string_new(NULL);
    g_autoptr(GString) piece = g_string_new(NULL);

    if (!renew_pieces(store, error)) {
        return false;
    }
    for (; *text != '\0'; text += piece->len) {
        g_string_append_len(g_string_truncate(piece, 0), text, (gssize)piece_length(text));

        int number = piece_number(store, piece, error);
        if (number < 0) {
            return false;
        }
        put_number(numbers, numbers->len == 0 ? "[" : ",", number);
    }
    put(numbers, "]");
    return sql_execute(store, error, "INSERT INTO request_pieces VALUES (?,?,?)", "llt", call,
                       shared_texts(store)->first_piece, numbers->str);
}

bool store_add_request(Store *store, int64_t call, const char *body, GError **error)
{
    int64_t base = 0;
    size_t shared = 0;

    if (!find_base(store, body, &base, &shared, error)) {
        return false;
    }

    const char *rest = body + shared;
    bool in_pieces = rest[piece_length(rest)] != '\0';
    return sql_execute(store, error, "INSERT INTO request_parts VALUES (?,?,?,?)", "lllt", call,
                       base, (int64_t)shared, in_pieces ? "" : rest) &&
           (!in_pieces || add_pieces(store, call, rest, error));
}

bool store_remove_request(Store *store, int64_t call, GError **error)
{
    return sql_execute(store, error, "DELETE FROM request_parts WHERE call = ?", "l", call) &&
           sql_execute(store, error, "DELETE FROM request_pieces WHERE call = ?", "l", call);
}

#include "human/play_site.h"

#include "base/assets.h"
#include "human/frames.h"
#include "human/review.h"
#include "providers/transport/inbox.h"

enum { OK = 200, NO_CONTENT = 204, NOT_FOUND = 404, CONFLICT = 409 };
enum { ONLY_GAME = 1 };

struct PlaySite {
    char *path;
    char *prefix; /* "/SECRET/" */
    const Game *game;
    int seat;
    Language language;
    Site *viewer; /* atomic; NULL until the game is over */
};

static const struct {
    const char *name, *type;
} assets[] = {
    {"play.js", "text/javascript; charset=utf-8"},
    {"play.css", "text/css; charset=utf-8"},
    {"icon.svg", "image/svg+xml"},
};

PlaySite *play_site_new(const char *path, const Game *game, int seat, Language language,
                        const char *secret)
{
    PlaySite site = {g_strdup(path), g_strdup_printf("/%s/", secret), game, seat, language};

    return g_memdup2(&site, sizeof site);
}

void play_site_free(PlaySite *site)
{
    g_clear_pointer(&site->viewer, site_free);
    g_free(site->prefix);
    g_free(site->path);
    g_free(site);
}

bool play_site_open_review(PlaySite *site, GError **error)
{
    Site *viewer = site_new(site->path, site->language, error);

    g_atomic_pointer_set(&site->viewer, viewer);
    return viewer != NULL;
}

static Served serve_text(unsigned status, const char *text)
{
    return (Served){status, "text/plain; charset=utf-8", .body = g_strdup(text)};
}

static Served serve_not_found(void)
{
    return serve_text(NOT_FOUND, "Open the whole address that magure play printed.\n");
}

static Served serve_page(const PlaySite *site)
{
    static const char *const statuses[] = {"asked",     "declaring", "waiting", "paused",
                                           "reviewing", "over",      "offline"};
    const Picture *picture = picture_of(site->game);
    GString *out = g_string_new(NULL);

    markup_append(out,
                  "<!doctype html>\n<html lang='%s'><meta charset='utf-8'>"
                  "<meta name='viewport' content='width=device-width, initial-scale=1'>"
                  "<title>%s · magure</title><link rel='icon' href='icon.svg'>"
                  "<link rel='stylesheet' href='play.css'><script src='play.js' defer></script>\n",
                  language_codes[site->language], site->game->name);
    g_string_append_printf(out,
                           "<main><section id='seat'><svg id='table' viewBox='0 0 %d %d'>%s"
                           "<g id='picture'></g><g id='targets'></g></svg>\n"
                           "<div id='bar'><p id='status' role='status'",
                           picture->width, picture->height, picture_definitions(site->game));
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
        markup_append(out, " data-%s='%s'", statuses[i], human_word(site->language, statuses[i]));
    }
    markup_append(out,
                  "></p><div id='buttons'></div><button id='continue' hidden>%s</button></div>"
                  "<div id='hand'></div></section>\n<aside><div id='review'></div>"
                  "<div id='notes'></div><p id='keys' class='hint'>%s</p></aside></main></html>\n",
                  human_word(site->language, "continue"), human_word(site->language, "keys"));
    return (Served){OK, "text/html; charset=utf-8", .body = g_string_free(out, FALSE)};
}

static int read_number(GHashTable *query, const char *key, int otherwise)
{
    const char *text = g_hash_table_lookup(query, key);
    guint64 number;

    return text != NULL && g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &number, NULL)
               ? (int)number
               : otherwise;
}

/* NULL until the game has begun, and while the file cannot be read. */
static json_t *read_state(PlaySite *site, int seen)
{
    /* A question is asked only once the file holds the game up to it, so look in this order. */
    bool reviewed = g_atomic_pointer_get(&site->viewer) != NULL;
    int question = inbox_waiting();
    g_autoptr(Store) store = store_reopen(site->path, NULL);
    g_autoptr(Commentary) commentary =
        store != NULL ? commentary_read(store, ONLY_GAME, site->language, NULL) : NULL;

    if (commentary == NULL) {
        return NULL;
    }
    store_release(store);

    Viewpoint viewpoint = commentary_viewpoint(commentary, site->seat, REVEAL_NONE);
    json_t *state = frames_to_json(commentary, &viewpoint, seen, question, NULL);
    g_autoptr(GString) review = g_string_new(NULL);

    if (state == NULL) {
        return NULL;
    }
    if (reviewed) {
        human_review_append(review, commentary, &viewpoint);
    }
    json_object_set_new(state, "over", json_boolean(commentary->finished));
    json_object_set_new(state, "review", json_string(review->str));
    return state;
}

static Served serve_state(PlaySite *site, GHashTable *query)
{
    g_autoptr(json_t) state = read_state(site, read_number(query, "seen", SEEN_NOTHING));

    return state != NULL ? (Served){OK, "application/json", .body = json_to_line(state)}
                         : serve_text(NO_CONTENT, "");
}

/* What follows the secret, or NULL if the path lacks it. */
static const char *after_secret(const PlaySite *site, const char *path)
{
    return g_str_has_prefix(path, site->prefix) ? path + strlen(site->prefix) : NULL;
}

static Served get(void *context, const char *path, GHashTable *query)
{
    PlaySite *site = context;
    Site *viewer = g_atomic_pointer_get(&site->viewer);
    const char *name = after_secret(site, path);

    if (name == NULL) {
        return viewer != NULL ? site_serve(viewer, path, query) : serve_not_found();
    }
    for (size_t i = 0; i < G_N_ELEMENTS(assets); i++) {
        if (g_str_equal(name, assets[i].name)) {
            g_autofree char *asset = g_strconcat("web/", name, NULL);

            return (Served){OK, assets[i].type, .body = g_strdup(asset_get(asset, NULL))};
        }
    }
    return *name == '\0'                ? serve_page(site)
           : g_str_equal(name, "state") ? serve_state(site, query)
                                        : serve_not_found();
}

static Served post(void *site, const char *path, GHashTable *query)
{
    const char *action = g_hash_table_lookup(query, "action");

    if (g_strcmp0(after_secret(site, path), "move") != 0) {
        return serve_not_found();
    }
    return action != NULL && inbox_answer(read_number(query, "question", 0), action)
               ? serve_text(NO_CONTENT, "")
               : serve_text(CONFLICT, "That move cannot be played now.\n");
}

Handlers play_site_handlers(PlaySite *site)
{
    return (Handlers){site, get, post};
}

#include "viewer/site.h"

#include "base/assets.h"
#include "base/error.h"
#include "viewer/pages.h"

#define HTML "text/html; charset=utf-8"

enum { OK = 200, NO_CONTENT = 204, NOT_FOUND = 404, SERVER_ERROR = 500 };

static const struct {
    const char *path, *asset, *type;
} assets[] = {
    {"/dom.js", "web/dom.js", "text/javascript; charset=utf-8"},
    {"/replay.js", "web/replay.js", "text/javascript; charset=utf-8"},
    {"/viewer.js", "web/viewer.js", "text/javascript; charset=utf-8"},
    {"/viewer.css", "web/viewer.css", "text/css; charset=utf-8"},
    {"/replay.css", "web/replay.css", "text/css; charset=utf-8"},
    {"/report.css", "web/report.css", "text/css; charset=utf-8"},
    {"/icon.svg", "web/icon.svg", "image/svg+xml"},
};

static const struct {
    const char *path;
    bool (*write)(Visit *visit, GError **error);
} routes[] = {
    {"/", viewer_games_page},
    {"/part/latest", viewer_latest_part},
    {"/part/list", viewer_list_part},
    {"/part/stop", viewer_stop_part},
    {"/decisions", viewer_decisions_page},
    {"/part/decisions", viewer_decisions_part},
    {"/standings", viewer_standings_page},
    {"/part/standings", viewer_standings_part},
    {"/replay", viewer_replay_page},
    {"/part/replay", viewer_replay_part},
    {"/part/scores", viewer_scores_part},
    {"/part/calls", viewer_calls_part},
};

Site *site_new(const char *path, Language language, GError **error)
{
    g_autoptr(Store) store = store_open_any(path, error);

    if (store == NULL) {
        return NULL;
    }

    Site *site = g_new0(Site, 1);
    site->path = g_strdup(path);
    site->language = language;
    site->holds_probe = store_is_probe(store);
    site->catalogue.free_value = (GDestroyNotify)g_array_unref;
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        site->standings[i].free_value = g_free;
    }
    site->decisions.free_value = (GDestroyNotify)g_array_unref;
    site->ranking.free_value = json_destroy;
    return site;
}

void site_free(Site *site)
{
    cache_clear(&site->catalogue);
    cache_clear(&site->decisions);
    cache_clear(&site->ranking);
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        cache_clear(&site->standings[i]);
    }
    g_free(site->path);
    g_free(site);
}

/* A probe has no games, so its report is its front page and its only one. */
static bool write_route(Visit *visit, bool (*write)(Visit *visit, GError **error), GError **error)
{
    if (!visit->site->holds_probe || write == viewer_standings_part || write == viewer_stop_part) {
        return write(visit, error);
    }
    return write == viewer_games_page || write == viewer_standings_page
               ? viewer_standings_page(visit, error)
               : fail_input(error, "%s", visit_word(visit, "no_page"));
}

/* The file is open only meanwhile, so a run can go on, end and fold its log away. */
static bool follow_route(Visit *visit, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        if (g_str_equal(visit->path, routes[i].path)) {
            g_autoptr(Store) store = store_reopen(visit->site->path, error);

            visit->store = store;
            return store != NULL && write_route(visit, routes[i].write, error);
        }
    }
    return fail_input(error, "%s", visit_word(visit, "no_page"));
}

static Served serve_error(Visit *visit, const GError *error)
{
    bool whole_page = !g_str_has_prefix(visit->path, "/part/");

    g_string_truncate(visit->out, 0);
    if (whole_page) {
        visit->path = "/";
        visit_open_page(visit, "magure");
    }
    markup_append(visit->out, "<p class='problem'>%s</p>", error->message);
    if (whole_page) {
        visit_close_page(visit);
    }
    return (Served){error->code == MAGURE_ERROR_INPUT ? NOT_FOUND : SERVER_ERROR, HTML,
                    g_strdup(visit->out->str), visit->version};
}

Served site_serve(Site *site, const char *path, GHashTable *query)
{
    for (size_t i = 0; i < G_N_ELEMENTS(assets); i++) {
        if (g_str_equal(path, assets[i].path)) {
            return (Served){OK, assets[i].type, .body = g_strdup(asset_get(assets[i].asset, NULL))};
        }
    }

    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    Visit visit = {site, path, query, site->language, NULL, version_of_file(site->path), out};

    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        visit.language =
            visit_has(&visit, "lang", language_codes[language]) ? language : visit.language;
    }
    if (!visit_has(&visit, "version", visit.version.text) && !follow_route(&visit, &error)) {
        return serve_error(&visit, error);
    }
    /* A cache may have set the version back to the one that the page has. */
    if (visit_has(&visit, "version", visit.version.text)) {
        return (Served){NO_CONTENT, HTML, g_strdup(""), visit.version};
    }
    return (Served){OK, HTML, g_string_free(g_steal_pointer(&out), FALSE), visit.version};
}

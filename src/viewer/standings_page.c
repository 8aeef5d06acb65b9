/* The run's report, as it stands. */
#include "draw/writers.h"
#include "report/run/report.h"
#include "viewer/pages.h"

bool viewer_standings_page(Visit *visit, G_GNUC_UNUSED GError **error)
{
    visit_open_page(visit, visit_word(visit, "standings"));
    visit_append_later(visit, "/part/standings");
    visit_close_page(visit);
    return true;
}

static void *write_standings(void *context, GError **error)
{
    const Visit *visit = context;
    g_autofree char *replays = g_strconcat("/replay?lang=", language_codes[visit->language], NULL);
    const ReportStyle style = {REPORT_HTML, visit->language, .replay_address = replays};
    g_autoptr(Document) document = report_document(visit->store, style, error);

    return document != NULL ? document_to_html_fragment(document) : NULL;
}

bool viewer_standings_part(Visit *visit, GError **error)
{
    Cache *cache = &visit->site->standings[visit->language];
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    const char *html = cache_get(cache, &visit->version, write_standings, visit, error);

    if (html != NULL) {
        g_string_append(visit->out, html);
    }
    return html != NULL;
}

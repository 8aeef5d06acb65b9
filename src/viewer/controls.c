#include "viewer/controls.h"

#include "base/template.h"
#include "draw/number.h"

enum { MOST_PLAYERS_IN_MENU = 200 };

/* A browser would otherwise bring back a menu's last choice, which does not fit the page. */
void controls_open_form(const Visit *visit)
{
    markup_append(visit->out,
                  "<form action='%s' autocomplete='off'>"
                  "<input type='hidden' name='lang' value='%s'>",
                  visit->path, language_codes[visit->language]);
}

void controls_append_option(const Visit *visit, const char *key, const char *value,
                            const char *label)
{
    markup_append(visit->out, "<option value='%s'%s>%s</option>", value,
                  visit_has(visit, key, value) ? " selected" : "", label);
}

void controls_append_players(const Visit *visit)
{
    const GPtrArray *players = visit->store->players;
    const char *label = visit_word(visit, "player");

    if (players->len > MOST_PLAYERS_IN_MENU) {
        markup_append(
            visit->out, "<input name='player' aria-label='%s' placeholder='%s' value='%s'>", label,
            label, visit_text(visit, "player") != NULL ? visit_text(visit, "player") : "");
        return;
    }
    markup_append(visit->out, "<select name='player' aria-label='%s'>", label);
    controls_append_option(visit, "player", "", visit_word(visit, "any_player"));
    for (guint i = 0; i < players->len; i++) {
        controls_append_option(visit, "player", players->pdata[i], players->pdata[i]);
    }
    g_string_append(visit->out, "</select>");
}

static void append_page_link(const Visit *visit, const char *path, int64_t page, const char *key)
{
    g_autofree char *number = g_strdup_printf("%lld", (long long)page);
    g_autofree char *address = visit_address(visit, path, "page", number);

    markup_append(visit->out, "<a href='%s' data-key='%s'>%s</a>", address, key,
                  visit_word(visit, key));
}

void controls_append_pager(const Visit *visit, const Pager *pager)
{
    int64_t last = pager->skipped + pager->shown;
    g_autofree char *range = template_fill(
        visit_word(visit, pager->shown > 0 ? pager->range : pager->empty), "first",
        number_count((double)pager->skipped + 1).text, "last", number_count((double)last).text,
        "total", number_count((double)pager->total).text, NULL);

    g_string_append(visit->out, "<p class='pager'>");
    if (pager->page > 1) {
        append_page_link(visit, pager->path, pager->page - 1, "previous");
    }
    markup_append(visit->out, "<span>%s</span>", range);
    if (last < pager->total) {
        append_page_link(visit, pager->path, pager->page + 1, "next");
    }
    g_string_append(visit->out, "</p>");
}

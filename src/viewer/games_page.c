/* The first page. What it shows at once takes a few look-ups, however long the run is. */
#include "base/error.h"
#include "base/template.h"
#include "draw/number.h"
#include "games/scoreboard.h"
#include "store/games.h"
#include "viewer/catalogue.h"
#include "viewer/pages.h"

enum { LATEST_GAMES = 4, WAITING_GAMES = 8, GAMES_A_PAGE = 24, MOST_PLAYERS_IN_MENU = 200 };

static void open_card(const Visit *visit, int64_t id, const char *remark, const char *kind)
{
    g_autofree char *number = g_strdup_printf("%lld", (long long)id);
    g_autofree char *title = template_fill(visit_word(visit, "game"), "number", number, NULL);

    markup_append(visit->out,
                  "<a class='card %s' href='/replay?lang=%s&amp;game=%s'><span class='title'>"
                  "<b>%s</b><i>%s</i></span>",
                  kind, language_codes[visit->language], number, title, remark);
}

static const char *name_of(const Visit *visit, int player)
{
    return visit->store->players->pdata[player];
}

static void append_finished(const Visit *visit, const GameResult *result)
{
    static const char *const endings[] = {[ENDING_FORFEIT] = "forfeit",
                                          [ENDING_CUT_SHORT] = "cut_short"};
    int seats = visit->store->game->simulator->seats;

    open_card(visit, result->id,
              result->ending != ENDING_PLAYED_OUT ? visit_word(visit, endings[result->ending]) : "",
              "finished");
    for (int placement = 0; placement <= seats; placement++) {
        for (int seat = 0; seat < seats; seat++) {
            const int32_t *counts = result->tallies.counts[seat];
            const char *name = name_of(visit, result->players[seat]);

            if (counts[TALLY_PLACEMENT] == placement) {
                markup_append(visit->out,
                              "<span class='seat%s'><span class='place'>%s</span>"
                              "<span class='name'>%s</span><span>%s</span></span>",
                              visit_has(visit, "player", name) ? " sought" : "",
                              placement > 0 ? number_count(placement).text : "", name,
                              placement > 0 ? number_count(counts[TALLY_SCORE]).text : "");
            }
        }
    }
    g_string_append(visit->out, "</a>");
}

static bool append_finished_by_id(const Visit *visit, int64_t id, GError **error)
{
    GameResult result;

    if (!store_read_result(visit->store, id, &result, error)) {
        return false;
    }
    append_finished(visit, &result);
    return true;
}

static bool append_waiting(const Visit *visit, int64_t id, GError **error)
{
    g_autoptr(StoredGame) game = store_read_game(visit->store, id, error);

    if (game == NULL) {
        return false;
    }

    g_autofree char *turn = template_fill(visit_word(visit, "at_turn"), "turn",
                                          number_count(game->record.action_count + 1.0).text, NULL);
    open_card(visit, id, turn, "waiting");
    for (int seat = 0; seat < visit->store->game->simulator->seats; seat++) {
        markup_append(visit->out, "<span class='seat'><span class='name'>%s</span></span>",
                      name_of(visit, game->players[seat]));
    }
    g_string_append(visit->out, "</a>");
    return true;
}

typedef bool (*CardWriter)(const Visit *visit, int64_t id, GError **error);

/* Nothing, if there is no game. */
static bool append_cards(const Visit *visit, const char *key, CardWriter append, const GArray *ids,
                         GError **error)
{
    bool read = true;

    if (ids->len > 0) {
        markup_append(visit->out, "<h2>%s</h2><div class='cards'>", visit_word(visit, key));
        for (guint i = 0; read && i < ids->len; i++) {
            read = append(visit, g_array_index(ids, int64_t, i), error);
        }
        g_string_append(visit->out, "</div>");
    }
    return read;
}

bool viewer_latest_part(Visit *visit, GError **error)
{
    g_autoptr(GArray) waiting = store_read_waiting_ids(visit->store, WAITING_GAMES, error);
    g_autoptr(GArray) latest =
        waiting != NULL ? store_read_latest_ids(visit->store, LATEST_GAMES, error) : NULL;

    return latest != NULL && append_cards(visit, "waiting", append_waiting, waiting, error) &&
           append_cards(visit, "latest", append_finished_by_id, latest, error);
}

static void append_option(const Visit *visit, const char *key, const char *value, const char *label)
{
    markup_append(visit->out, "<option value='%s'%s>%s</option>", value,
                  visit_has(visit, key, value) ? " selected" : "", label);
}

static void append_filters(const Visit *visit)
{
    const GPtrArray *players = visit->store->players;
    const char *language = language_codes[visit->language];

    markup_append(visit->out,
                  "<div class='heading'><h2>%s</h2><form action='/'>"
                  "<input type='hidden' name='lang' value='%s'>",
                  visit_word(visit, "all_games"), language);
    if (players->len > MOST_PLAYERS_IN_MENU) {
        markup_append(visit->out,
                      "<input name='player' aria-label='%s' placeholder='%s' value='%s'>",
                      visit_word(visit, "player"), visit_word(visit, "player"),
                      visit_text(visit, "player") != NULL ? visit_text(visit, "player") : "");
    } else {
        markup_append(visit->out, "<select name='player' aria-label='%s'>",
                      visit_word(visit, "player"));
        append_option(visit, "player", "", visit_word(visit, "any_player"));
        for (guint i = 0; i < players->len; i++) {
            append_option(visit, "player", players->pdata[i], players->pdata[i]);
        }
        g_string_append(visit->out, "</select>");
    }
    markup_append(visit->out, "<select name='order' aria-label='%s'>", visit_word(visit, "order"));
    append_option(visit, "order", "interest", visit_word(visit, "by_interest"));
    append_option(visit, "order", "number", visit_word(visit, "by_number"));
    markup_append(visit->out,
                  "</select></form><form action='/replay'><input type='hidden' name='lang'"
                  " value='%s'><input name='game' inputmode='numeric' size='12' aria-label='%s'"
                  " placeholder='%s'></form></div>",
                  language, visit_word(visit, "go_to"), visit_word(visit, "go_to"));
}

bool viewer_games_page(Visit *visit, GError **error)
{
    g_autofree char *latest = visit_address(visit, "/part/latest", NULL, NULL);

    visit_open_page(visit, visit_word(visit, "games"));
    markup_append(visit->out, "<div class='latest' data-load='%s'>", latest);
    if (!viewer_latest_part(visit, error)) {
        return false;
    }
    g_string_append(visit->out, "</div>");
    append_filters(visit);
    visit_append_later(visit, "/part/list");
    visit_close_page(visit);
    return true;
}

static void *read_catalogue(void *visit, GError **error)
{
    return catalogue_read(((const Visit *)visit)->store, error);
}

static void append_page_link(const Visit *visit, int64_t page, const char *key)
{
    g_autofree char *number = g_strdup_printf("%lld", (long long)page);
    g_autofree char *address = visit_address(visit, "/", "page", number);

    markup_append(visit->out, "<a href='%s'>%s</a>", address, visit_word(visit, key));
}

static void append_pager(const Visit *visit, int64_t page, guint shown, int64_t total)
{
    int64_t skipped = (page - 1) * GAMES_A_PAGE;
    g_autofree char *range =
        template_fill(visit_word(visit, shown > 0 ? "range" : "no_games"), "first",
                      number_count(skipped + 1).text, "last", number_count(skipped + shown).text,
                      "total", number_count(total).text, NULL);

    g_string_append(visit->out, "<p class='pager'>");
    if (page > 1) {
        append_page_link(visit, page - 1, "previous");
    }
    markup_append(visit->out, "<span>%s</span>", range);
    if (skipped + shown < total) {
        append_page_link(visit, page + 1, "next");
    }
    g_string_append(visit->out, "</p>");
}

static bool read_player(const Visit *visit, int *player, GError **error)
{
    const char *name = visit_text(visit, "player");
    guint index = 0;
    bool found = name != NULL &&
                 g_ptr_array_find_with_equal_func(visit->store->players, name, g_str_equal, &index);

    *player = found ? (int)index : -1;
    return found || name == NULL || fail_input(error, "there is no player \"%s\"", name);
}

bool viewer_list_part(Visit *visit, GError **error)
{
    Selection selection = {.by_interest = !visit_has(visit, "order", "number"),
                           .most = GAMES_A_PAGE};
    int64_t page = 1;

    if (!visit_number(visit, "page", 1, G_MAXINT, &page, error) ||
        !read_player(visit, &selection.player, error)) {
        return false;
    }
    selection.skip = (page - 1) * GAMES_A_PAGE;

    Cache *cache = &visit->site->catalogue;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    const GArray *catalogue = cache_get(cache, &visit->version, read_catalogue, visit, error);
    if (catalogue == NULL) {
        return false;
    }

    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
    int64_t total =
        catalogue_select(catalogue, visit->store->game->simulator->seats, &selection, ids);
    g_string_append(visit->out, "<div class='cards list'>");
    for (guint i = 0; i < ids->len; i++) {
        if (!append_finished_by_id(visit, g_array_index(ids, int64_t, i), error)) {
            return false;
        }
    }
    g_string_append(visit->out, "</div>");
    append_pager(visit, page, ids->len, total);
    return true;
}

/* The first page. What it shows at once takes a few look-ups, however long the run is. */
#include "base/template.h"
#include "draw/number.h"
#include "report/replay/commentary.h"
#include "store/browse/stop.h"
#include "store/games.h"
#include "viewer/catalogue.h"
#include "viewer/controls.h"
#include "viewer/pages.h"

enum { LATEST_GAMES = 4, MOST_WAITING_GAMES = 96, GAMES_A_PAGE = 24 };

static void open_card(const Visit *visit, int64_t id, const char *remark, const char *kind)
{
    g_autofree char *number = g_strdup_printf("%lld", (long long)id);
    g_autofree char *title = template_fill(visit_word(visit, "game"), "number", number, NULL);

    markup_append(
        visit->out,
        "<a class='card %s' data-key='%s' href='/replay?lang=%s&amp;game=%s'><span class='title'>"
        "<b>%s</b><i>%s</i></span>",
        kind, number, language_codes[visit->language], number, title, remark);
}

static const char *name_of(const Visit *visit, int player)
{
    return visit->store->players->pdata[player];
}

static void append_seat(const Visit *visit, const GameResult *result, int seat)
{
    const Picture *picture = picture_of(visit->store->game);
    const int32_t *counts = result->tallies.counts[seat];
    const char *name = name_of(visit, result->players[seat]);
    bool placed = counts[TALLY_PLACEMENT] > 0;

    markup_append(visit->out,
                  "<span class='seat%s'><span class='place'>%s</span><span class='name'>%s</span>",
                  visit_has(visit, "player", name) ? " sought" : "",
                  placed ? number_count(counts[TALLY_PLACEMENT]).text : "", name);
    if (picture->describe_seat != NULL) {
        g_autofree char *record = picture->describe_seat(&result->tallies, seat, visit->language);

        markup_append(visit->out, "<small>%s</small>", record);
    }
    markup_append(visit->out, "<span>%s</span></span>",
                  placed ? number_count(counts[TALLY_SCORE]).text : "");
}

static void append_finished(const Visit *visit, const GameResult *result)
{
    static const char *const endings[] = {[ENDING_FORFEIT] = "forfeit",
                                          [ENDING_CUT_SHORT] = "cut_short"};
    int seats = visit->store->game->simulator->seats;
    g_autofree char *remark = template_fill(
        result->ending != ENDING_PLAYED_OUT ? visit_word(visit, endings[result->ending]) : "",
        "player", name_of(visit, result->players[result_forfeiter(result, seats)]), NULL);

    open_card(visit, result->id, remark, "finished");
    for (int placement = 0; placement <= seats; placement++) {
        for (int seat = 0; seat < seats; seat++) {
            if (result->tallies.counts[seat][TALLY_PLACEMENT] == placement) {
                append_seat(visit, result, seat);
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

/* How far a game has got, in its players' own terms. The caller owns the result. */
static char *describe_progress(const Visit *visit, const Record *record, const void *state)
{
    const Picture *picture = picture_of(record->game);
    const Viewpoint viewpoint = {.language = visit->language};
    Frame frame = {record->game, &viewpoint, .turn = (int)record->action_count + 1};

    record->game->simulator->view(state, 0, REVEAL_NONE, &frame.view);
    if (picture->chapter != NULL) {
        return picture->chapter(&frame);
    }
    return template_fill(
        visit_word(visit, picture->move_number != NULL ? "at_move" : "at_turn"), "turn",
        number_count(picture_move_number(record->game, &frame.view, frame.turn)).text, NULL);
}

static bool append_waiting(const Visit *visit, int64_t id, GError **error)
{
    g_autoptr(StoredGame) game = store_read_game(visit->store, id, error);
    g_autofree void *state =
        game != NULL ? record_replay(&game->record, game->record.action_count, NULL, error) : NULL;

    if (state == NULL) {
        return false;
    }

    g_autofree char *progress = describe_progress(visit, &game->record, state);
    open_card(visit, id, progress, visit->version.is_live ? "waiting" : "stopped");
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
        markup_append(visit->out, "<section data-key='%s'><h2>%s</h2><div class='cards'>",
                      append == append_waiting ? "unfinished" : key, visit_word(visit, key));
        for (guint i = 0; read && i < ids->len; i++) {
            read = append(visit, g_array_index(ids, int64_t, i), error);
        }
        g_string_append(visit->out, "</div></section>");
    }
    return read;
}

static bool append_all_waiting(const Visit *visit, GError **error)
{
    g_autoptr(GArray) ids = store_read_waiting_ids(visit->store, G_MAXINT, error);

    if (ids == NULL) {
        return false;
    }

    guint left_out = ids->len - MIN(ids->len, MOST_WAITING_GAMES);
    g_autofree char *more = template_fill(visit_word(visit, "more_waiting"), "count",
                                          number_count(left_out).text, NULL);
    g_array_set_size(ids, ids->len - left_out);
    if (!append_cards(visit, visit->version.is_live ? "waiting" : "stopped", append_waiting, ids,
                      error)) {
        return false;
    }
    if (left_out > 0) {
        markup_append(visit->out, "<p class='pending'>%s</p>", more);
    }
    return true;
}

bool viewer_latest_part(Visit *visit, GError **error)
{
    g_autoptr(GArray) latest = store_read_latest_ids(visit->store, LATEST_GAMES, error);

    return latest != NULL && append_all_waiting(visit, error) &&
           append_cards(visit, "latest", append_finished_by_id, latest, error);
}

bool viewer_stop_part(Visit *visit, GError **error)
{
    static const char *const keys[] = {[STOP_KILLED] = "stop_killed",
                                       [STOP_SERVICE] = "stop_service",
                                       [STOP_BUDGET] = "stop_budget",
                                       [STOP_ASKED] = "stop_asked"};
    g_auto(RunStop) stop = {};

    if (!visit->version.is_live && !store_read_stop(visit->store, &stop, error)) {
        return false;
    }
    if (stop.cause != STOP_NONE) {
        g_autofree char *why = template_fill(
            visit_word(visit, keys[stop.cause]), "model", stop.model != NULL ? stop.model : "",
            "problem", stop.problem != NULL ? stop.problem : "", "dollars",
            number_text(stop.dollars, (NumberStyle){.kind = NUMBER_DOLLARS}).text, NULL);

        markup_append(visit->out, "<p class='stop'><b>%s</b> %s <span>%s</span></p>",
                      visit_word(visit, "stop"), why, visit_word(visit, "stop_cure"));
    }
    return true;
}

static void append_filters(const Visit *visit)
{
    markup_append(visit->out, "<div class='heading'><h2>%s</h2>", visit_word(visit, "all_games"));
    controls_open_form(visit);
    controls_append_players(visit);
    markup_append(visit->out, "<select name='order' aria-label='%s'>", visit_word(visit, "order"));
    controls_append_option(visit, "order", "interest", visit_word(visit, "by_interest"));
    controls_append_option(visit, "order", "number", visit_word(visit, "by_number"));
    markup_append(
        visit->out,
        "</select></form><form action='/replay' autocomplete='off'><input type='hidden' name='lang'"
        " value='%s'><input name='game' inputmode='numeric' size='12' aria-label='%s'"
        " placeholder='%s'></form></div>",
        language_codes[visit->language], visit_word(visit, "go_to"), visit_word(visit, "go_to"));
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

bool viewer_list_part(Visit *visit, GError **error)
{
    Selection selection = {.by_interest = !visit_has(visit, "order", "number"),
                           .most = GAMES_A_PAGE};
    int64_t page = 1;

    if (!visit_number(visit, "page", 1, G_MAXINT, &page, error) ||
        !visit_player(visit, &selection.player, error)) {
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
    controls_append_pager(
        visit, &(Pager){"/", "range", "no_games", page, selection.skip, ids->len, total});
    return true;
}

/* One game. */
#include "analysis/results/analysis.h"
#include "base/error.h"
#include "base/template.h"
#include "draw/number.h"
#include "report/replay/replay.h"
#include "viewer/pages.h"

static Commentary *read_game(const Visit *visit, GError **error)
{
    int64_t id = 1;

    return visit_number(visit, "game", 1, G_MAXINT64, &id, error)
               ? commentary_read(visit->store, id, visit->language, error)
               : NULL;
}

/* The first seat that no bot plays, since that is the one to watch. */
static int default_seat(const Store *store, const StoredGame *game)
{
    const Experiment *experiment = store_experiment(store);

    for (int seat = 0; experiment != NULL && seat < store->game->simulator->seats; seat++) {
        guint player = (guint)game->players[seat];

        if (player < experiment->players->len &&
            !player_is_bot(experiment->players->pdata[player])) {
            return seat;
        }
    }
    return 0;
}

static bool read_options(const Visit *visit, const Commentary *commentary, ReplayOptions *options,
                         GError **error)
{
    int64_t seat = default_seat(visit->store, commentary->game);
    bool read =
        visit_number(visit, "seat", 0, visit->store->game->simulator->seats - 1, &seat, error);

    *options = (ReplayOptions){
        .seat = (int)seat,
        .covered = visit_has(visit, "hands", "covered") &&
                   visit->store->game->simulator->shuffle_hidden != NULL,
        .stopped = !visit->version.is_live,
        .turn = commentary->finished ? 0 : G_MAXINT,
    };
    return read;
}

/* As a report whose ranking has only the names, which needs no pass over calls or grades. */
static void *write_ranking(void *store, GError **error)
{
    g_autoptr(Analysis) analysis = analysis_new(store, error);

    if (analysis == NULL) {
        return NULL;
    }

    json_t *rows = json_array();
    for (guint i = 0; i < analysis->order->players->len; i++) {
        int player = g_array_index(analysis->order->players, RankedPlayer, i).player;

        json_array_append_new(
            rows,
            json_pack("{so}", "name", json_from_text(analysis->store->players->pdata[player])));
    }
    return json_pack("{so}", "ranking", rows);
}

/* The ranking by which the standings colour the players. NULL if there is none yet, or if it cannot
 * be made, which is no reason to withhold a game. The caller owns the result. */
static json_t *read_ranking(const Visit *visit)
{
    Cache *cache = &visit->site->ranking;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    Version version = version_of_file(visit->site->path);
    const json_t *report = cache_get(cache, &version, write_ranking, (void *)visit->store, NULL);

    return json_array_size(json_object_get(report, "ranking")) > 0 ? json_deep_copy(report) : NULL;
}

static bool append_replay(const Visit *visit, const Commentary *commentary, ReplayOptions options,
                          GError **error)
{
    g_autofree char *calls = visit_address(visit, "/part/calls", "turn", "");
    g_autofree char *scores = visit_address(visit, "/part/scores", "turn", "");
    g_autoptr(json_t) ranking = read_ranking(visit);

    options.report = ranking;
    options.calls_url = calls;
    options.scores_url = scores;
    return replay_append(visit->out, commentary, &options, error);
}

static void append_viewpoints(const Visit *visit, const Commentary *commentary,
                              const ReplayOptions *options)
{
    markup_append(visit->out, "<span class='switch' role='group' aria-label='%s'>",
                  visit_word(visit, "seat"));
    for (int seat = 0; seat < visit->store->game->simulator->seats; seat++) {
        visit_append_switch(visit, "seat", number_count(seat).text, commentary->labels[seat],
                            seat == options->seat);
    }
    g_string_append(visit->out, "</span>");
    if (visit->store->game->simulator->shuffle_hidden == NULL) {
        return;
    }
    g_string_append(visit->out, "<span class='switch'>");
    visit_append_switch(visit, "hands", NULL, visit_word(visit, "shown"), !options->covered);
    visit_append_switch(visit, "hands", "covered", visit_word(visit, "covered"), options->covered);
    g_string_append(visit->out, "</span>");
}

/* A replay is long, so it is sent again only when its own game has changed. */
static Version version_of_game(const Visit *visit, const Commentary *commentary)
{
    const Record *record = &commentary->game->record;
    const uint64_t parts[] = {record_digest(record), record->start.seed, commentary->decisions->len,
                              commentary->running_scores->len,
                              commentary->finished ? 2 : visit->version.is_live};
    Version version = {.is_live = visit->version.is_live};
    uint64_t hash = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        hash = seed_mix(hash, parts[i]);
    }
    for (guint i = 0; i < commentary->grades->len; i++) {
        double loss = g_array_index(commentary->grades, Grade, i).loss;

        hash = seed_mix(hash, g_str_hash(number_count(loss).text));
    }
    g_snprintf(version.text, sizeof version.text, "%llx", (unsigned long long)hash);
    return version;
}

bool viewer_replay_page(Visit *visit, GError **error)
{
    g_autoptr(Commentary) commentary = read_game(visit, error);
    ReplayOptions options;

    if (commentary == NULL || !read_options(visit, commentary, &options, error)) {
        return false;
    }

    g_autofree char *number = g_strdup_printf("%lld", (long long)commentary->id);
    g_autofree char *title = template_fill(visit_word(visit, "game"), "number", number, NULL);
    g_autofree char *updates = visit_address(visit, "/part/replay", NULL, NULL);

    visit_open_page(visit, title);
    markup_append(visit->out, "<div class='heading'><h1>%s</h1>", title);
    append_viewpoints(visit, commentary, &options);
    markup_append(visit->out, "<span class='keys'>%s</span></div>", visit_word(visit, "keys"));
    replay_append_definitions(visit->out, visit->store->game);
    markup_append(visit->out, "<div class='sole-replay' data-load='%s' data-version='%s'>", updates,
                  version_of_game(visit, commentary).text);
    if (!append_replay(visit, commentary, options, error)) {
        return false;
    }
    g_string_append(visit->out, "</div>");
    visit_close_page(visit);
    return true;
}

bool viewer_replay_part(Visit *visit, GError **error)
{
    g_autoptr(Commentary) commentary = read_game(visit, error);
    ReplayOptions options;

    if (commentary == NULL || !read_options(visit, commentary, &options, error)) {
        return false;
    }
    visit->version = version_of_game(visit, commentary);
    return visit_has(visit, "version", visit->version.text) ||
           append_replay(visit, commentary, options, error);
}

typedef struct {
    const Commentary *commentary;
    int64_t turn;
    GString *out;
} Scoring;

static void append_scores(const Frame *frame, void *context)
{
    const Scoring *scoring = context;
    const Picture *picture = picture_of(frame->game);
    Marks marks;

    if (frame->turn == scoring->turn && frame->event == NULL) {
        commentary_judge(scoring->commentary, frame, &marks);
        svg_open(scoring->out, picture->width, picture->height, NULL);
        picture_draw(frame, &marks, scoring->out);
        svg_close(scoring->out);
    }
}

bool viewer_scores_part(Visit *visit, GError **error)
{
    g_autoptr(Commentary) commentary = read_game(visit, error);
    Scoring scoring = {commentary, 1, visit->out};
    ReplayOptions options;

    if (commentary == NULL || !read_options(visit, commentary, &options, error) ||
        !visit_number(visit, "turn", 1, G_MAXINT, &scoring.turn, error)) {
        return false;
    }

    if (visit->store->game->judge == NULL) {
        return fail_input(error, "%s", visit_word(visit, "no_page"));
    }

    const Viewpoint viewpoint = replay_viewpoint(commentary, &options);

    markup_append(visit->out, "<p class='hint'>%s</p>", visit_word(visit, "against_best"));
    return picture_each_frame(&commentary->game->record, &viewpoint, append_scores, &scoring,
                              error);
}

/* One game, and the requests and replies behind each of its turns. */
#include "base/error.h"
#include "base/template.h"
#include "draw/number.h"
#include "providers/model.h"
#include "providers/question.h"
#include "report/replay/replay.h"
#include "store/read_calls.h"
#include "viewer/pages.h"

static Commentary *read_game(const Visit *visit, GError **error)
{
    int64_t id = 1;

    return visit_number(visit, "game", 1, G_MAXINT64, &id, error)
               ? commentary_read(visit->store, id, error)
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
        .covered = visit_has(visit, "hands", "covered"),
        .language = visit->language,
        .turn = commentary->finished ? 0 : G_MAXINT,
    };
    return read;
}

static bool append_replay(const Visit *visit, const Commentary *commentary, ReplayOptions options,
                          GError **error)
{
    g_autofree char *calls = visit_address(visit, "/part/calls", "turn", "");
    g_autofree char *scores = visit_address(visit, "/part/scores", "turn", "");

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
        visit_append_switch(visit, "seat", number_count(seat).text,
                            commentary->labels[visit->language][seat], seat == options->seat);
    }
    g_string_append(visit->out, "</span><span class='switch'>");
    visit_append_switch(visit, "hands", NULL, visit_word(visit, "shown"), !options->covered);
    visit_append_switch(visit, "hands", "covered", visit_word(visit, "covered"), options->covered);
    g_string_append(visit->out, "</span>");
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
    if (visit->store->game->simulator->shuffle_hidden != NULL) {
        append_viewpoints(visit, commentary, &options);
    }
    markup_append(visit->out, "<span class='keys'>%s</span></div>", visit_word(visit, "keys"));
    replay_append_definitions(visit->out, visit->store->game);
    if (commentary->finished) {
        g_string_append(visit->out, "<div class='sole-replay'>");
    } else {
        markup_append(visit->out, "<div class='sole-replay' data-load='%s'>", updates);
    }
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
    if (commentary->finished) {
        visit->version = (Version){"final"};
    }
    return append_replay(visit, commentary, options, error);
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

/* The body as a person reads it. NULL if the player has no such model. */
static char *describe_request(const Store *store, int player, const char *model, const char *body)
{
    const Experiment *experiment = store_experiment(store);
    g_autoptr(GPtrArray) models = g_ptr_array_new();

    if (experiment != NULL && (guint)player < experiment->players->len) {
        player_add_models(experiment->players->pdata[player], models);
    }
    for (guint i = 0; i < models->len; i++) {
        if (g_str_equal(model_name(models->pdata[i]), model)) {
            return request_describe(&(Request){models->pdata[i], .body = (char *)body});
        }
    }
    return NULL;
}

static void append_call(const Visit *visit, int player, const StoredCall *call)
{
    const char *request = call->request != NULL ? call->request : "";
    g_autofree char *prompt = describe_request(visit->store, player, call->model, request);
    g_autofree char *title =
        template_fill(visit_word(visit, "request"), "number", number_count(call->step + 1.0).text,
                      "model", call->model, NULL);

    markup_append(visit->out,
                  "<h4>%s</h4><pre>%s</pre><details><summary>%s</summary><pre>%s</pre></details>",
                  title, prompt != NULL ? prompt : request, visit_word(visit, "as_sent"), request);
    if (!g_str_equal(call->result, "replied")) {
        markup_append(visit->out, "<p class='warning'>%s %s</p>", call->result,
                      call->problem != NULL ? call->problem : "");
    }
    if (call->reply != NULL && call->reply[0] != '\0') {
        markup_append(visit->out, "<h4>%s</h4><pre>%s</pre>", visit_word(visit, "reply"),
                      call->reply);
    }
}

static bool append_calls(const Visit *visit, const DecisionRow *decision, GError **error)
{
    g_autoptr(GArray) calls = store_read_calls(visit->store, &decision->key, error);

    for (guint i = 0; calls != NULL && i < calls->len; i++) {
        append_call(visit, decision->player, &g_array_index(calls, StoredCall, i));
    }
    return calls != NULL;
}

bool viewer_calls_part(Visit *visit, GError **error)
{
    int64_t game = 1;
    int64_t turn = 1;

    if (!visit_number(visit, "game", 1, G_MAXINT64, &game, error) ||
        !visit_number(visit, "turn", 1, G_MAXINT, &turn, error)) {
        return false;
    }

    g_autoptr(GArray) decisions = store_read_decisions(visit->store, game, error);
    bool read = decisions != NULL;
    for (guint i = 0; read && i < decisions->len; i++) {
        const DecisionRow *decision = &g_array_index(decisions, DecisionRow, i);

        read = decision->turn != turn || append_calls(visit, decision, error);
    }
    return read;
}

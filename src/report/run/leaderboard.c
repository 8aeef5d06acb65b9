/* One ranking of the players of several files. */
#include <math.h>

#include "base/error.h"
#include "report/common/comparisons.h"
#include "report/common/ranking.h"
#include "report/common/summary.h"
#include "report/probe/page.h"
#include "report/probe/report.h"
#include "report/run/report.h"
#include "report/run/sections.h"
#include "stats/distributions.h"
#include "store/fingerprints.h"

typedef struct {
    const Store *store;
    json_t *report;
    json_t *terms;     /* what its strengths depend on; NULL if they have no fixed zero */
    char *fingerprint; /* of a run's anchor; else empty */
} Source;

static void source_clear(void *data)
{
    Source *source = data;

    json_decref(source->report);
    json_decref(source->terms);
    g_free(source->fingerprint);
}

static const char *word(Language language, const char *key)
{
    return messages_text(messages_get("report/common/ranking.ini"), language, "leaderboard", key);
}

static const char *anchor_of(const Source *source)
{
    return text_at(json_array_get(json_object_get(source->report, "ranking"), 0), "anchor");
}

/* The keys are in the order in which they are compared, and each is a reason in ranking.ini. */
static bool read_terms(Source *source, GError **error)
{
    const json_t *report = source->report;
    const json_t *experiment = json_object_get(json_object_get(report, "conditions"), "experiment");
    const Game *game = source->store->game;
    json_t *set = json_object_get(report, "rating_set");

    if (set == NULL && anchor_of(source) == NULL) {
        return true;
    }
    source->terms = json_pack("{ss sb sO? sO? sO?}", "game", game->name, "kind", set != NULL,
                              "rules", json_object_get(experiment, "rules"), "set", set, "judge",
                              json_object_get(report, "judge_version"));
    if (set != NULL) {
        return true;
    }

    const Experiment *run = store_experiment(source->store);
    g_autoptr(GPtrArray) fingerprints = store_read_fingerprints(source->store, error);
    json_object_update_new(
        source->terms,
        json_pack("{ss si sO?}", "metric", metric_raw(experiment_metric(run))->name, "seats",
                  run->seats, "anchor",
                  json_object_get(json_object_get(experiment, "players"), anchor_of(source))));
    if (fingerprints != NULL) {
        g_free(source->fingerprint);
        source->fingerprint = g_strdup(
            fingerprints->pdata[store_find_player(source->store, anchor_of(source), NULL)]);
    }
    return fingerprints != NULL;
}

/* Why `source` cannot share a ranking with `other`, or NULL if it can. */
static const char *find_obstacle(const Source *source, const Source *other)
{
    const char *key;
    json_t *value;

    if (source->terms == NULL || other->terms == NULL) {
        return store_is_probe(source->store) ? "probe" : "no_anchor";
    }
    json_object_foreach (source->terms, key, value) {
        if (!json_equal(value, json_object_get(other->terms, key))) {
            return key;
        }
    }
    return fingerprints_agree(source->fingerprint, other->fingerprint) ? NULL : "anchor";
}

/* The earliest of those that the most files can be ranked with; NULL if no file can be ranked. */
static const Source *choose_standard(const GArray *sources)
{
    const Source *standard = NULL;
    int most = 0;

    for (guint i = 0; i < sources->len; i++) {
        int fellows = 0;

        for (guint j = 0; j < sources->len; j++) {
            fellows += find_obstacle(&g_array_index(sources, Source, j),
                                     &g_array_index(sources, Source, i)) == NULL;
        }
        if (fellows > most) {
            most = fellows;
            standard = &g_array_index(sources, Source, i);
        }
    }
    return standard;
}

typedef struct {
    const GArray *sources;
    const Source *standard;
    json_t *report;
    GPtrArray *rows;
} Board;

/* The files' anchors are one player. Any other name that several files use gets its file's. */
static json_t *board_name(const Board *board, const Source *source, const char *name)
{
    int uses = 0;

    if (g_strcmp0(name, anchor_of(source)) == 0) {
        return json_string(anchor_of(board->standard));
    }
    for (guint i = 0; i < board->sources->len; i++) {
        const Source *other = &g_array_index(board->sources, Source, i);

        uses += find_obstacle(other, board->standard) == NULL &&
                find_named(json_object_get(other->report, "ranking"), name) >= 0;
    }

    g_autofree char *longer = g_strdup_printf("%s (%s)", name, source->store->path);
    return json_from_text(uses > 1 ? longer : name);
}

static void add_players(const Board *board, const Source *source)
{
    const json_t *players = json_object_get(source->report, "players");
    const char *obstacle = find_obstacle(source, board->standard);
    size_t i;
    json_t *ranked;

    json_array_foreach (json_object_get(source->report, "ranking"), i, ranked) {
        const char *name = text_at(ranked, "name");
        const char *reason = obstacle != NULL ? obstacle
                             : isnan(number_at(json_object_get(ranked, "strength"), "mean"))
                                 ? "no_strength"
                             : number_at(ranked, "group") > 1 ? "no_link"
                                                              : NULL;

        if (reason != NULL) {
            json_array_append_new(json_object_get(board->report, "not_ranked"),
                                  json_pack("{so ss ss}", "file",
                                            json_from_text(source->store->path), "name", name,
                                            "reason", reason));
        } else if (source == board->standard || g_strcmp0(name, anchor_of(source)) != 0) {
            json_t *row = json_copy(ranked);
            json_t *player = json_copy(json_array_get(players, find_named(players, name)));

            json_object_del(row, "group");
            json_object_update_new(row,
                                   json_pack("{so so}", "name", board_name(board, source, name),
                                             "file", json_from_text(source->store->path)));
            if (anchor_of(source) != NULL) {
                json_object_set_new(row, "anchor", json_string(anchor_of(board->standard)));
            }
            json_object_set(player, "name", json_object_get(row, "name"));
            json_array_append_new(json_object_get(board->report, "players"), player);
            g_ptr_array_add(board->rows, row);
        }
    }
}

static void add_verdicts_of_run(const Board *board, const Source *source)
{
    const json_t *entry;

    for (size_t i = 0;
         (entry = comparison_leading(json_object_get(source->report, "comparisons"), i)) != NULL;
         i++) {
        json_array_append_new(
            json_object_get(board->report, "comparisons"),
            json_pack("{so so ss sb}", "a", board_name(board, source, text_at(entry, "a")), "b",
                      board_name(board, source, text_at(entry, "b")), "verdict",
                      text_at(entry, "verdict"), "exploratory", flag_at(entry, "exploratory")));
    }
}

/* Players of one rating met the same positions, which tells more than their two intervals do. */
static void add_verdicts_of_rating(const Board *board, const Source *source)
{
    size_t i;
    json_t *entry;

    json_array_foreach (json_object_get(source->report, "comparisons"), i, entry) {
        json_array_append_new(json_object_get(board->report, "comparisons"),
                              json_pack("{so so sO sO*}", "a",
                                        board_name(board, source, text_at(entry, "a")), "b",
                                        board_name(board, source, text_at(entry, "b")), "verdict",
                                        json_object_get(entry, "verdict"), "strength",
                                        json_object_get(entry, "strength")));
    }
}

/* Takes the two strengths as independent and normal; `bound` is in standard errors. */
static bool is_clearly_stronger(const json_t *row, const json_t *other, double bound)
{
    const json_t *a = json_object_get(row, "strength");
    const json_t *b = json_object_get(other, "strength");
    double below = number_at(a, "mean") - interval_at(a, "interval").low;
    double above = interval_at(b, "interval").high - number_at(b, "mean");

    return number_at(a, "mean") - number_at(b, "mean") >
               fmax(below + above,
                    hypot(below, above) * bound / qnorm(0.025, 0, 1, UPPER_TAIL, 0)) &&
           !isnan(below + above);
}

/* For each pair that no run has a verdict on. They share a 5% risk. */
static void compare_strengths(const json_t *rows, json_t *comparisons)
{
    g_auto(Relations) known = relations_read(rows, comparisons);
    double bound =
        qnorm(0.025 / MAX(known.count * (known.count - 1) / 2.0, 1), 0, 1, UPPER_TAIL, 0);

    for (int a = 0; a < known.count; a++) {
        for (int b = a + 1; b < known.count; b++) {
            const json_t *row = json_array_get(rows, a);
            const json_t *other = json_array_get(rows, b);

            if (known.relations[a * known.count + b] == RELATION_UNTESTED) {
                json_array_append_new(
                    comparisons,
                    json_pack("{ss ss ss sb}", "a", text_at(row, "name"), "b",
                              text_at(other, "name"), "verdict",
                              is_clearly_stronger(row, other, bound) ? "better" : "undecided",
                              "exploratory", true));
            }
        }
    }
}

static int by_strength(const void *a, const void *b)
{
    double x = number_at(json_object_get(*(const json_t *const *)a, "strength"), "mean");
    double y = number_at(json_object_get(*(const json_t *const *)b, "strength"), "mean");

    return (x < y) - (x > y);
}

static json_t *write_board(const GArray *sources, const Source *standard, Language language)
{
    const Game *game = standard->store->game;
    bool of_ratings = store_is_probe(standard->store);
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    json_t *rows = json_array();
    json_t *report = json_pack(
        "{ss sn sn s[] s[] s[] s{ss sb sb}}", "game", game->name, "summary", "ranking",
        "not_ranked", "comparisons", "players", "strength_scale", "metric",
        of_ratings ? game->scoreboard->metrics->name : text_at(standard->terms, "metric"), "elo",
        of_ratings || flag_at(json_object_get(standard->report, "strength_scale"), "elo"), "ladder",
        of_ratings);
    Board board = {sources, standard, report, ranked};

    for (guint i = 0; i < sources->len; i++) {
        const Source *source = &g_array_index(sources, Source, i);

        add_players(&board, source);
        if (find_obstacle(source, standard) == NULL) {
            (of_ratings ? add_verdicts_of_rating : add_verdicts_of_run)(&board, source);
        }
    }
    g_ptr_array_sort(ranked, by_strength);
    for (guint i = 0; i < ranked->len; i++) {
        json_array_append_new(rows, ranked->pdata[i]);
    }
    compare_strengths(rows, json_object_get(report, "comparisons"));
    ranking_write(rows, NULL, language, report);
    return report;
}

/* One item for each run of entries with the same file and reason. */
static void draw_not_ranked(const Page *page, const json_t *entries)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    size_t i;
    const json_t *entry;

    document_heading(page->document, "not_ranked", word(page->language, "not_ranked"));
    json_array_foreach (entries, i, entry) {
        const json_t *next = json_array_get(entries, i + 1);

        g_ptr_array_add(names, (char *)text_at(entry, "name"));
        if (g_strcmp0(text_at(entry, "file"), text_at(next, "file")) != 0 ||
            g_strcmp0(text_at(entry, "reason"), text_at(next, "reason")) != 0) {
            g_autofree char *list = summary_join(names, page->language);

            page_item(page, template_fill(word(page->language, "left_out"), "names", list, "file",
                                          text_at(entry, "file"), "reason",
                                          word(page->language, text_at(entry, "reason")), NULL));
            g_ptr_array_set_size(names, 0);
        }
    }
}

static void draw_cautions(const Page *page, const json_t *report)
{
    g_autoptr(json_t) players = json_deep_copy(json_object_get(report, "players"));
    size_t i;
    json_t *player;

    json_array_foreach (players, i, player) {
        json_flatten_mean(player, "rating");
    }
    probe_cautions_draw(page, players);
}

static Document *draw_board(const Game *game, const json_t *report, ReportStyle style)
{
    g_autofree char *title =
        template_fill(word(style.language, "title"), "game",
                      scoreboard_label(game->scoreboard, style.language, "game", "name"), NULL);
    Page page = {document_new(title), game, style.language};

    document_paragraph(page.document, text_at(report, "summary"));
    if (strengths_are_known(report)) {
        strengths_draw_table(&page, report, style.format != REPORT_TEXT);
        if (flag_at(json_object_get(report, "strength_scale"), "ladder")) {
            draw_cautions(&page, report);
        }
        strengths_draw_note(&page, report);
        document_paragraph(page.document, word(style.language, "note"));
        strengths_draw_chart(&page, report);
        strengths_draw_trade_off(&page, report, false);
    }
    draw_not_ranked(&page, json_object_get(report, "not_ranked"));
    return page.document;
}

bool report_print_leaderboard(const GPtrArray *stores, ReportStyle style, GError **error)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));

    g_array_set_clear_func(sources, source_clear);
    for (guint i = 0; i < stores->len; i++) {
        Source source = {stores->pdata[i], report_outline(stores->pdata[i], error), NULL,
                         g_strdup("")};
        bool read = source.report != NULL && read_terms(&source, error);

        g_array_append_val(sources, source);
        if (!read) {
            return false;
        }
    }

    const Source *standard = choose_standard(sources);
    if (standard == NULL) {
        return fail_input(error, "these files share no scale: a ranking across files needs "
                                 "ratings, or runs with the same "
                                 "bot in each; magure compare pairs two files on the deals or "
                                 "positions that they share");
    }

    g_autoptr(json_t) report = write_board(sources, standard, style.language);
    g_autoptr(Document) document = draw_board(standard->store->game, report, style);
    return report_print_parts(document, report, style, error);
}

/* All decisions of a run as one table, the costliest first. */
#include <math.h>

#include "base/error.h"
#include "base/template.h"
#include "games/wording.h"
#include "report/replay/commentary.h"
#include "report/replay/grade_note.h"
#include "store/browse/decisions.h"
#include "viewer/controls.h"
#include "viewer/pages.h"

enum { DECISIONS_A_PAGE = 50 };

/* As the address has them, and as keys of viewer.ini after "order_" and "only_". */
static const char *const orders[] = {
    [ORDER_BY_LOSS] = "loss",       [ORDER_BY_TURN] = "turn", [ORDER_BY_CONFIDENCE] = "confidence",
    [ORDER_BY_SECONDS] = "seconds", [ORDER_BY_COST] = "cost", NULL};
static const char *const subsets[] = {[ONLY_ANY] = "all",
                                      [ONLY_MISTAKES] = "mistakes",
                                      [ONLY_INVALID] = "invalid",
                                      [ONLY_HANDED_OVER] = "handed_over",
                                      NULL};

static const char *prefixed_word(const Visit *visit, const char *prefix, const char *name)
{
    g_autofree char *key = g_strconcat(prefix, name, NULL);

    return visit_word(visit, key);
}

/* 0 if the key is absent, and -1 if it has none of the names. */
static int find_name(const Visit *visit, const char *key, const char *const *names)
{
    for (int i = 0; names[i] != NULL; i++) {
        if (visit_text(visit, key) == NULL || visit_has(visit, key, names[i])) {
            return i;
        }
    }
    return -1;
}

static bool read_query(const Visit *visit, DecisionQuery *query, GError **error)
{
    const Judge *judge = visit->store->game->judge;
    int order = find_name(visit, "order", orders);
    int subset = find_name(visit, "only", subsets);
    int64_t page = 1;

    *query = (DecisionQuery){.subset = subset < 0 ? ONLY_MISTAKES : (DecisionSubset)subset,
                             .kind = subset < 0 ? visit_text(visit, "only") : NULL,
                             .order = (DecisionOrder)MAX(order, 0),
                             .reversed = visit_has(visit, "reverse", "yes"),
                             .most = DECISIONS_A_PAGE};
    if (order < 0) {
        return fail_input(error, "there is no order \"%s\"", visit_text(visit, "order"));
    }
    if (query->kind != NULL && (judge == NULL || !g_strv_contains(judge->kinds, query->kind))) {
        return fail_input(error, "there is no kind of mistake \"%s\"", query->kind);
    }

    bool read = visit_player(visit, &query->player, error) &&
                visit_number(visit, "page", 1, G_MAXINT, &page, error);
    query->skip = (page - 1) * DECISIONS_A_PAGE;
    return read;
}

static void append_subset_menu(const Visit *visit)
{
    const Judge *judge = visit->store->game->judge;

    markup_append(visit->out, "<select name='only' aria-label='%s'>", visit_word(visit, "only"));
    for (const char *const *subset = subsets; *subset != NULL; subset++) {
        controls_append_option(visit, "only", *subset, prefixed_word(visit, "only_", *subset));
    }
    if (judge != NULL) {
        markup_append(visit->out, "<optgroup label='%s'>", visit_word(visit, "kind"));
        for (const char *const *kind = judge->kinds; *kind != NULL; kind++) {
            controls_append_option(visit, "only", *kind,
                                   judge_label(judge, visit->language, "kinds", *kind));
        }
        g_string_append(visit->out, "</optgroup>");
    }
    g_string_append(visit->out, "</select>");
}

bool viewer_decisions_page(Visit *visit, G_GNUC_UNUSED GError **error)
{
    visit_open_page(visit, visit_word(visit, "decisions"));
    markup_append(visit->out, "<div class='heading'><h1>%s</h1>", visit_word(visit, "decisions"));
    controls_open_form(visit);
    controls_append_players(visit);
    append_subset_menu(visit);
    markup_append(visit->out, "<select name='order' aria-label='%s'>", visit_word(visit, "order"));
    for (const char *const *order = orders; *order != NULL; order++) {
        controls_append_option(visit, "order", *order, prefixed_word(visit, "order_", *order));
    }
    markup_append(visit->out,
                  "</select><label><input type='checkbox' name='reverse' value='yes'%s>%s</label>"
                  "</form></div>",
                  visit_has(visit, "reverse", "yes") ? " checked" : "",
                  visit_word(visit, "reverse"));
    visit_append_later(visit, "/part/decisions");
    visit_close_page(visit);
    return true;
}

/* A heading that sorts by its column, and the other way round if the table already is. */
static void append_sorting_heading(const Visit *visit, const DecisionQuery *query,
                                   DecisionOrder order, const char *label)
{
    bool current = query->order == order;
    bool rises = query->reversed != (order == ORDER_BY_TURN);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    Visit sorted = *visit;

    g_hash_table_insert(keys, (char *)"player", (char *)visit_text(visit, "player"));
    g_hash_table_insert(keys, (char *)"only", (char *)visit_text(visit, "only"));
    g_hash_table_insert(keys, (char *)"reverse",
                        current && !query->reversed ? (char *)"yes" : NULL);
    sorted.query = keys;

    g_autofree char *address = visit_address(&sorted, "/decisions", "order", orders[order]);
    markup_append(visit->out, "<th class='%s' aria-sort='%s'><a href='%s'>%s</a>",
                  order != ORDER_BY_TURN ? "number" : "",
                  !current ? "none"
                  : rises  ? "ascending"
                           : "descending",
                  address, label);
}

static void append_headings(const Visit *visit, const DecisionQuery *query)
{
    const Judge *judge = visit->store->game->judge;
    Language language = visit->language;

    g_string_append(visit->out, "<thead><tr>");
    append_sorting_heading(visit, query, ORDER_BY_TURN, visit_word(visit, "where"));
    markup_append(visit->out, "<th>%s<th>%s<th>%s", visit_word(visit, "player"),
                  visit_word(visit, "played"), replay_word(language, "best"));
    append_sorting_heading(visit, query, ORDER_BY_LOSS,
                           judge != NULL ? judge_label(judge, language, "judge", "loss") : "");
    markup_append(visit->out, "<th>%s", visit_word(visit, "kind"));
    append_sorting_heading(visit, query, ORDER_BY_CONFIDENCE, replay_word(language, "confidence"));
    append_sorting_heading(visit, query, ORDER_BY_SECONDS, replay_word(language, "seconds"));
    append_sorting_heading(visit, query, ORDER_BY_COST, replay_word(language, "cost"));
    markup_append(visit->out, "<th>%s</thead>", visit_word(visit, "reason"));
}

/* What only a game's record can tell. The names are empty if it does not reach the turn. */
typedef struct {
    char played[MOVE_NAME_SIZE], best[MOVE_NAME_SIZE];
    int number;
} Moves;

static Moves read_moves(const Visit *visit, const ListedDecision *decision)
{
    const Game *game = visit->store->game;
    const Grade *grade = &decision->grade;
    const Phrases phrases = wording_phrases(game->wording, visit->language);
    g_autoptr(StoredGame) stored = store_read_checked_game(visit->store, decision->game, NULL);
    Moves moves = {.number = grade->turn};
    Choice choice;

    if (stored == NULL || grade->turn < 1 ||
        (size_t)grade->turn > stored->record.action_count + 1) {
        return moves;
    }

    g_autofree void *state = record_replay(&stored->record, grade->turn - 1, NULL, NULL);
    if (!(game->simulator->to_act(state) >> grade->seat & 1)) {
        return moves;
    }
    choice_init(&choice, game->simulator, state, grade->seat, REVEAL_NONE);
    moves.number = picture_move_number(game, &choice.view, grade->turn);
    if ((size_t)grade->turn <= stored->record.action_count &&
        choice_allows(&choice, stored->record.actions[grade->turn - 1])) {
        game->wording->name_move(&choice, stored->record.actions[grade->turn - 1], &phrases,
                                 moves.played);
    }
    if (decision->graded && choice_allows(&choice, grade->best)) {
        game->wording->name_move(&choice, grade->best, &phrases, moves.best);
    }
    return moves;
}

static void append_number(const Visit *visit, const char *key, double value, NumberStyle style)
{
    markup_append(visit->out, "<td class='number' data-label='%s'>%s</td>",
                  replay_word(visit->language, key),
                  isfinite(value) ? number_text(value, style).text : "");
}

static void append_verdict(const Visit *visit, const ListedDecision *decision)
{
    const Judge *judge = visit->store->game->judge;
    const Grade *grade = &decision->grade;
    bool graded = judge != NULL && isfinite(grade->loss);
    g_autofree char *loss = graded ? grade_loss_text(judge, grade, visit->language) : g_strdup("");

    markup_append(visit->out, "<td class='number loss' data-label='%s'>%s</td><td class='tags'>",
                  graded ? judge_label(judge, visit->language, "judge", "loss") : "", loss);
    if (graded && grade->kind != NULL && grade_is_mistake(grade)) {
        markup_append(visit->out, "<span class='mistake'>%s</span>",
                      judge_label(judge, visit->language, "kinds", grade->kind));
    }
    if (decision->invalid_answers > 0) {
        markup_append(visit->out, "<span>%s</span>", visit_word(visit, "tag_invalid"));
    }
    if (decision->handed_over) {
        markup_append(visit->out, "<span>%s</span>", visit_word(visit, "tag_handed_over"));
    }
    g_string_append(visit->out, "</td>");
}

static void append_row(const Visit *visit, const ListedDecision *decision)
{
    const Grade *grade = &decision->grade;
    const Moves moves = read_moves(visit, decision);
    g_autofree char *number = g_strdup_printf("%lld", (long long)decision->game);
    g_autofree char *place =
        g_strdup_printf("game=%s&seat=%d#%d", number, grade->seat, grade->turn);
    g_autofree char *label = template_fill(
        visit_word(visit, picture_of(visit->store->game)->move_number != NULL ? "game_and_move"
                                                                              : "game_and_turn"),
        "game", number, "turn", number_count(moves.number).text, NULL);

    markup_append(visit->out,
                  "<tr data-key='%s'><td class='where'><a href='/replay?lang=%s&amp;%s'>%s</a></td>"
                  "<td class='name'>%s</td><td data-label='%s'>%s</td><td data-label='%s'>%s</td>",
                  place, language_codes[visit->language], place, label,
                  (const char *)visit->store->players->pdata[decision->player],
                  visit_word(visit, "played"), moves.played, replay_word(visit->language, "best"),
                  moves.best);
    append_verdict(visit, decision);
    append_number(visit, "confidence", decision->confidence, (NumberStyle){.kind = NUMBER_PERCENT});
    append_number(visit, "seconds", decision->seconds, (NumberStyle){.decimals = 2});
    append_number(visit, "cost", decision->cost, (NumberStyle){.kind = NUMBER_DOLLARS});
    markup_append(visit->out, "<td class='reason'><p>%s</p></td></tr>\n",
                  decision->reason != NULL ? decision->reason : "");
}

static bool append_table(const Visit *visit, const GArray *index, const DecisionQuery *query,
                         GError **error)
{
    int64_t total = 0;
    g_autoptr(GArray) decisions = store_list_decisions(visit->store, index, query, &total, error);

    if (decisions == NULL) {
        return false;
    }
    if (decisions->len > 0) {
        g_string_append(visit->out, "<div class='decisions'><table>");
        append_headings(visit, query);
        g_string_append(visit->out, "<tbody>");
        for (guint i = 0; i < decisions->len; i++) {
            append_row(visit, &g_array_index(decisions, ListedDecision, i));
        }
        g_string_append(visit->out, "</tbody></table></div>");
    }
    controls_append_pager(visit, &(Pager){"/decisions", "decision_range", "no_decisions",
                                          query->skip / DECISIONS_A_PAGE + 1, query->skip,
                                          decisions->len, total});
    return true;
}

static void *read_index(void *visit, GError **error)
{
    return store_index_decisions(((const Visit *)visit)->store, error);
}

bool viewer_decisions_part(Visit *visit, GError **error)
{
    Cache *cache = &visit->site->decisions;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    DecisionQuery query;
    const GArray *index = read_query(visit, &query, error)
                              ? cache_get(cache, &visit->version, read_index, visit, error)
                              : NULL;

    return index != NULL && (visit_has(visit, "version", visit->version.text) ||
                             append_table(visit, index, &query, error));
}

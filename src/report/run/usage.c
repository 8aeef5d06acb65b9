/* What the models' calls cost, how long they took and how well they were answered. */
#include <math.h>

#include "games/wording.h"
#include "report/run/sections.h"
#include "store/totals.h"

/* The player's entry, or NULL. It takes the number out of the row. */
static json_t *take_player(const Analysis *analysis, const json_t *report, json_t *row)
{
    json_int_t player = json_integer_value(json_object_get(row, "player"));

    json_object_del(row, "player");
    for (guint i = 0; i < analysis->players->len; i++) {
        if (g_array_index(analysis->players, int, i) == player) {
            return json_array_get(json_object_get(report, "players"), i);
        }
    }
    return NULL;
}

/* Each player gets its rows of the query, as a list of the query's name. */
static bool add_query(const Analysis *analysis, json_t *report, const char *name, GError **error)
{
    g_autoptr(json_t) rows = store_read_totals(analysis->store, name, error);
    size_t i;
    json_t *row;

    json_array_foreach (rows, i, row) {
        json_t *player = take_player(analysis, report, row);

        if (json_object_get(player, name) == NULL) {
            json_object_set_new(player, name, json_pack("[O]", row));
        } else {
            json_array_append(json_object_get(player, name), row);
        }
    }
    return rows != NULL;
}

static bool is_router(const Player *player)
{
    g_autoptr(json_t) spec = player_to_json(player);

    return json_object_get(spec, "then") != NULL;
}

static bool has_router(const Experiment *experiment)
{
    for (guint i = 0; i < experiment->players->len; i++) {
        if (is_router(experiment->players->pdata[i])) {
            return true;
        }
    }
    return false;
}

/* Every model has the promised keys, called or not, and only a router hands over. */
static void fit_to_players(const Analysis *analysis, const json_t *report)
{
    for (guint i = 0; i < analysis->players->len; i++) {
        const Player *player =
            analysis->experiment->players->pdata[g_array_index(analysis->players, int, i)];
        json_t *entry = json_array_get(json_object_get(report, "players"), i);
        g_autoptr(GPtrArray) models = g_ptr_array_new();

        player_add_models(player, models);
        if (models->len > 0) {
            json_object_update_missing_new(entry,
                                           json_pack("{si sf si sn}", "calls", 0, "cost_usd", 0.0,
                                                     "invalid_answers", 0, "first_option_rate"));
        }
        if (!is_router(player)) {
            json_object_del(entry, "hand_overs");
        }
    }
}

static double total_of(const json_t *report, const char *key)
{
    double total = 0;
    size_t i;
    const json_t *player;

    json_array_foreach (json_object_get(report, "players"), i, player) {
        total += json_number_value(json_object_get(player, key));
    }
    return total;
}

static void add_totals(const Analysis *analysis, const CallTotals *totals, const json_t *report)
{
    for (guint i = 0; i < analysis->players->len; i++) {
        int player = g_array_index(analysis->players, int, i);
        json_t *entry = json_array_get(json_object_get(report, "players"), i);

        json_object_update(entry, json_array_get(totals->spending, player));
        json_object_update(entry, json_array_get(totals->decisions, player));
    }
}

bool usage_write(const Analysis *analysis, const CallTotals *totals, json_t *report, GError **error)
{
    static const char *const summed[] = {"cost_usd", "failed_usd", "possibly_billed_usd"};

    if (analysis->experiment != NULL) {
        add_totals(analysis, totals, report);
        if ((has_router(analysis->experiment) &&
             !add_query(analysis, report, "hand_overs", error)) ||
            !add_query(analysis, report, "yes_no", error)) {
            return false;
        }
        fit_to_players(analysis, report);
    }
    json_object_set_new(report, "calls", json_integer((json_int_t)total_of(report, "calls")));
    for (size_t i = 0; i < G_N_ELEMENTS(summed); i++) {
        json_object_set_new(report, summed[i], json_real(total_of(report, summed[i])));
    }
    return true;
}

void usage_draw_faults(const Page *page, const json_t *report)
{
    static const Column columns[] = {
        {.key = "name"},
        {"decisions", .quiet = true},
        {"illegal_answers", .quiet = true},
        {"unreadable_answers", .quiet = true},
        {"cut_off_answers", .quiet = true},
        {"refused_answers", .quiet = true},
        {"default_moves", .quiet = true},
        {"default_move_deal_ins", .quiet = true},
        {"forfeits", .quiet = true},
        {0},
    };

    if (total_of(report, "invalid_answers") + total_of(report, "cut_off_answers") +
            total_of(report, "forfeits") >
        0) {
        page_heading(page, "faults");
        page_table(page, "faults", json_object_get(report, "players"), 1, columns);
        if (total_of(report, "invalid_answers") > 0) {
            page_note(page, "faults_note");
        }
        if (total_of(report, "cut_off_answers") > 0) {
            page_note(page, "cut_off_note");
        }
    }
}

/* The prompt's short name for a fact, as words. */
static json_t *name_question(const Page *page, const char *key)
{
    Phrases phrases = wording_phrases(page->game->wording, page->language);
    const char *label = messages_find(phrases.messages, page->language, "label", key);
    g_autofree char *name = g_strdelimit(g_strdup(label != NULL ? label : key), "_", ' ');

    return json_from_text(name);
}

/* One table of every player's list of that name. Returns whether it has rows. */
static bool draw_lists(const Page *page, const json_t *report, const char *name,
                       const Column *columns)
{
    g_autoptr(json_t) rows = json_array();
    size_t i;
    const json_t *player;

    json_array_foreach (json_object_get(report, "players"), i, player) {
        size_t j;
        json_t *entry;

        json_array_foreach (json_object_get(player, name), j, entry) {
            json_t *row = json_copy(entry);

            json_object_set(row, "name", json_object_get(player, "name"));
            if (text_at(row, "question") != NULL) {
                json_object_set_new(row, "question_name",
                                    name_question(page, text_at(row, "question")));
            }
            json_array_append_new(rows, row);
        }
    }
    page_heading(page, name);
    page_table(page, name, rows, 2, columns);
    return json_array_size(rows) > 0;
}

#define DOLLARS .style = {.kind = NUMBER_DOLLARS}
#define SECONDS .style = {NUMBER_PLAIN, 2, false}
#define PERCENT .style = {NUMBER_PERCENT, 1, false}

static const Column spending_columns[] = {
    {.key = "name"},
    {.key = "calls"},
    {"failed_calls", .quiet = true},
    {"in_flight_calls", .quiet = true},
    {"cost_usd", DOLLARS},
    {"failed_usd", DOLLARS, .quiet = true},
    {"possibly_billed_usd", DOLLARS, .quiet = true},
    {"input_tokens", .quiet = true},
    {"cached_tokens", .quiet = true},
    {"output_tokens", .quiet = true},
    {"reasoning_tokens", .quiet = true},
    {0},
};

static const Column decision_columns[] = {
    {.key = "name"},
    {.key = "decisions"},
    {"usd_per_1000_decisions", DOLLARS, .quiet = true},
    {"mean_seconds", SECONDS},
    {"median_seconds", SECONDS},
    {"p95_seconds", SECONDS},
    {"first_option_rate", PERCENT},
    {"first_option_chance", PERCENT},
    {0},
};

static const Column hand_over_columns[] = {
    {.key = "name"},
    {"phase", .terms = "phases"},
    {.key = "decisions"},
    {.key = "handed_over"},
    {"hand_over_rate", PERCENT},
    {"kept_seconds", SECONDS},
    {"handed_over_seconds", SECONDS},
    {0},
};

static const Column yes_no_columns[] = {
    {.key = "name"},       {"question", .shown = "question_name"}, {.key = "answers"},
    {"accuracy", PERCENT}, {"commoner_answer_rate", PERCENT},      {0},
};

void usage_draw(const Page *page, const json_t *report)
{
    const json_t *players = json_object_get(report, "players");

    if (number_at(report, "calls") == 0) {
        return;
    }
    page_heading(page, "spending");
    page_table(page, "spending", players, 1, spending_columns);
    if (number_at(report, "possibly_billed_usd") > 0) {
        page_note(page, "possibly_billed_note");
    }
    if (total_of(report, "decisions") > 0) {
        g_autoptr(GString) note =
            g_string_new(words(page->language, "sentences", "decisions_note"));

        if (any_nonzero(players, "first_option_chance")) {
            phrase_append(note, page->language,
                          g_strdup(words(page->language, "sentences", "first_option_note")));
        }
        page_heading(page, "decisions");
        page_table(page, "decisions", players, 1, decision_columns);
        document_paragraph(page->document, note->str);
    }
    draw_lists(page, report, "hand_overs", hand_over_columns);
    if (draw_lists(page, report, "yes_no", yes_no_columns)) {
        page_note(page, "yes_no_note");
    }
}

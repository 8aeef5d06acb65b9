/* Highlights: told in a sentence each, and in HTML replayed. */
#include <math.h>

#include "draw/svg.h"
#include "games/wording.h"
#include "report/replay/grade_note.h"
#include "report/replay/replay.h"
#include "report/run/sections.h"
#include "store/reviews.h"

enum { MOST_OF_A_KIND = 3 };

/* Models' notes can make replays large. The best of each kind shows its whole game if that fits in
 * the first size, and the others are left out once all replays together pass the second. */
enum { WHOLE_GAME_BYTES = 500000, REPLAY_BYTES = 2500000 };

typedef struct {
    const Store *store;
    Language language;
    const Highlight *highlight;
    GameResult result;
    char move[MOVE_NAME_SIZE], best[MOVE_NAME_SIZE];
    int move_number;
    char amount[2 * sizeof(NumberText)];
    char **names; /* by seat */
} Story;

static const char *word(Language language, const char *key)
{
    return messages_text(messages_get("report/run/highlights.ini"), language, "highlights", key);
}

static const char *game_word(const Game *game, Language language, const char *group,
                             const char *kind)
{
    return messages_text(messages_get(highlighter_of(game)->words), language, group, kind);
}

static const char *player_at(const Story *story, int seat)
{
    return story->store->players->pdata[story->result.players[seat]];
}

static const char *name_at(const Story *story, int seat)
{
    return story->names[seat];
}

static const char *place_name(const Story *story, int placement)
{
    return word(story->language, number_count(CLAMP(placement, 1, MAX_SEATS)).text);
}

static bool name_moves(Story *story, GError **error)
{
    const Game *game = story->store->game;
    const Highlight *highlight = story->highlight;
    const Phrases phrases = wording_phrases(game->wording, story->language);
    g_autoptr(StoredGame) stored = store_read_checked_game(story->store, story->result.id, error);
    Choice choice;

    if (stored == NULL) {
        return false;
    }

    g_autofree void *state = record_replay(&stored->record, highlight->turn - 1, NULL, NULL);
    choice_init(&choice, game->simulator, state, seat_set_first(game->simulator->to_act(state)),
                REVEAL_NONE);
    game->wording->name_move(&choice, stored->record.actions[highlight->turn - 1], &phrases,
                             story->move);
    story->move_number = picture_move_number(game, &choice.view, highlight->turn);
    if (choice_allows(&choice, highlight->best)) {
        game->wording->name_move(&choice, highlight->best, &phrases, story->best);
    }
    return true;
}

/* A graded move's loss is worded as its replay words it, so that the two agree. */
static bool word_amount(Story *story, GError **error)
{
    const Highlight *highlight = story->highlight;
    g_autoptr(GArray) grades = store_read_grades(story->store, story->result.id, error);

    g_strlcpy(story->amount, number_count(highlight->amount).text, sizeof story->amount);
    for (guint i = 0; grades != NULL && highlight->of_move && i < grades->len; i++) {
        const Grade *grade = &g_array_index(grades, Grade, i);

        if (grade->turn == highlight->turn) {
            g_autofree char *loss =
                grade_loss_text(story->store->game->judge, grade, story->language);

            g_strlcpy(story->amount, loss, sizeof story->amount);
        }
    }
    return grades != NULL;
}

/* Lists the other standings, first place first, in `rows` and in the result, which the caller owns.
 */
static char *list_other_standings(const Story *story, json_t *rows)
{
    const Scoreline *other = &story->highlight->other;
    GString *text = g_string_new(NULL);

    for (int placement = 1; placement <= MAX_SEATS; placement++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (other->placements[seat] == placement) {
                g_string_append_printf(
                    text, "%s%s %s", text->len > 0 ? word(story->language, "comma") : "",
                    name_at(story, seat), number_count(other->scores[seat]).text);
                json_array_append_new(rows, json_pack("{so si si si}", "player",
                                                      json_from_text(player_at(story, seat)),
                                                      "seat", seat, "placement", placement, "score",
                                                      other->scores[seat]));
            }
        }
    }
    return g_string_free(text, FALSE);
}

static json_t *write_entry(const Story *story)
{
    const Game *game = story->store->game;
    const Highlight *highlight = story->highlight;
    const char *kind = highlighter_of(game)->kinds[highlight->kind];
    const int32_t *own = story->result.tallies.counts[highlight->seat];
    const int32_t *rival = story->result.tallies.counts[highlight->rival];
    g_autoptr(json_t) rows = json_array();
    g_autofree char *standings = list_other_standings(story, rows);
    g_autofree char *sentence = template_fill(
        game_word(game, story->language, "stories", kind), "player",
        name_at(story, highlight->seat), "place", place_name(story, own[TALLY_PLACEMENT]), "score",
        number_count(own[TALLY_SCORE]).text, "rival", name_at(story, highlight->rival),
        "rival_score", number_count(rival[TALLY_SCORE]).text, "other_place",
        place_name(story, highlight->other.placements[highlight->seat]), "other_score",
        number_count(highlight->other.scores[highlight->seat]).text, "other_standings", standings,
        "amount", story->amount, "turn", number_count(story->move_number).text, "move", story->move,
        "best", story->best, "pattern",
        highlight->pattern != NULL
            ? scoreboard_label(game->scoreboard, story->language, "patterns", highlight->pattern)
            : "",
        NULL);

    return json_pack("{ss sI si si so si si sf sO* ss* ss* ss* so}", "kind", kind, "game",
                     (json_int_t)story->result.id, "turn", highlight->turn, "seat", highlight->seat,
                     "player", json_from_text(player_at(story, highlight->seat)), "placement",
                     own[TALLY_PLACEMENT], "score", own[TALLY_SCORE], "amount", highlight->amount,
                     "other_standings", json_array_size(rows) > 0 ? rows : NULL, "pattern",
                     highlight->pattern, "move", highlight->of_move ? story->move : NULL, "best",
                     highlight->of_move ? story->best : NULL, "sentence", json_from_text(sentence));
}

bool highlights_write(TopHighlights *top, const Grades *grades, Language language, json_t *report,
                      GError **error)
{
    const Store *store = top->store;
    g_autoptr(GArray) picks = top_highlights_search(top, grades, MOST_OF_A_KIND, error);
    json_t *entries = json_array();

    json_object_set_new(report, "highlights", entries);
    for (guint i = 0; picks != NULL && i < picks->len; i++) {
        const TopHighlight *pick = &g_array_index(picks, TopHighlight, i);
        Story story = {store, language, &pick->highlight, .move_number = pick->highlight.turn};

        if (!store_read_result(store, pick->game, &story.result, error) ||
            !word_amount(&story, error) ||
            (pick->highlight.of_move && !name_moves(&story, error))) {
            return false;
        }

        g_auto(GStrv) names = seat_labels(store, story.result.players, language);
        story.names = names;
        json_array_append_new(entries, write_entry(&story));
    }
    if (top->games > highlighter_of(store->game)->most_games) {
        json_object_set_new(report, "games_searched_for_highlights",
                            json_integer(highlighter_of(store->game)->most_games));
    }
    if (g_hash_table_size(top->damaged) > 0) {
        json_object_set_new(report, "games_that_do_not_replay",
                            json_integer(g_hash_table_size(top->damaged)));
    }
    return picks != NULL;
}

/* These two return markup, which the caller owns. */
static char *link_to_replay(const json_t *entry, ReportStyle style)
{
    g_autofree char *address =
        g_strdup_printf("%s&game=%.0f&seat=%.0f#%.0f%s", style.replay_address,
                        number_at(entry, "game"), number_at(entry, "seat"),
                        number_at(entry, "turn"), text_at(entry, "move") == NULL ? ".1" : "");
    GString *out = g_string_new(NULL);

    markup_append(out, "<a href='%s'>%s</a>", address, word(style.language, "replay"));
    return g_string_free(out, FALSE);
}

static char *embed_replay(const Store *store, const json_t *report, const json_t *entry,
                          Language language, bool best, GError **error)
{
    g_autoptr(Commentary) commentary =
        commentary_read(store, (int64_t)number_at(entry, "game"), language, error);
    g_autoptr(GString) replay = g_string_new(NULL);
    ReplayOptions options = {
        .seat = (int)number_at(entry, "seat"),
        .turn = (int)number_at(entry, "turn"),
        .at_result = text_at(entry, "move") == NULL,
        .excerpt = !best,
        .report = report,
    };
    bool drawn = commentary != NULL && replay_append(replay, commentary, &options, error);

    if (drawn && best && replay->len > WHOLE_GAME_BYTES) {
        options.excerpt = true;
        drawn = replay_append(g_string_truncate(replay, 0), commentary, &options, error);
    }
    if (!drawn) {
        return NULL;
    }

    GString *out = g_string_new(NULL);
    markup_append(out, "<details%s><summary>%s</summary>", best ? " open" : "",
                  word(language, "replay"));
    g_string_append_printf(out, "%s</details>", replay->str);
    return g_string_free(out, FALSE);
}

static DocumentPart *draw_entry(const Page *page, const json_t *entry)
{
    const char *kind = text_at(entry, "kind");
    g_autofree char *key = g_strconcat("highlight-", kind, NULL);
    g_autofree char *number = g_strdup_printf("%.0f", number_at(entry, "game"));
    g_autofree char *text = template_fill(word(page->language, "item"), "game", number, "story",
                                          text_at(entry, "sentence"), NULL);

    return document_tagged_item(page->document, key,
                                game_word(page->game, page->language, "tags", kind), text);
}

static void draw_note(const Page *page, const json_t *report)
{
    double searched = number_at(report, "games_searched_for_highlights");
    g_autoptr(GString) note = g_string_new(word(page->language, "note"));

    if (!isnan(searched)) {
        phrase_append(note, page->language,
                      template_fill(word(page->language, "bounded"), "games",
                                    number_count(searched).text, NULL));
    }
    document_paragraph(page->document, note->str);
}

bool highlights_draw(const Page *page, const Store *store, const json_t *report, ReportStyle style,
                     GError **error)
{
    const json_t *entries = json_object_get(report, "highlights");
    double damaged = number_at(report, "games_that_do_not_replay");
    size_t bytes = 0;

    document_heading(page->document, "highlights", word(page->language, "heading"));
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        bool best = i == 0 || !g_str_equal(text_at(entry, "kind"),
                                           text_at(json_array_get(entries, i - 1), "kind"));

        if (style.replay_address != NULL) {
            draw_entry(page, entry)->exhibit = link_to_replay(entry, style);
        } else if (style.format == REPORT_HTML && (best || bytes < REPLAY_BYTES)) {
            char *replay = embed_replay(store, report, entry, page->language, best, error);

            if (replay == NULL) {
                return false;
            }
            draw_entry(page, entry)->exhibit = replay;
            bytes += strlen(replay);
        } else if (best || style.format == REPORT_CSV || style.format == REPORT_HTML) {
            draw_entry(page, entry);
        }
    }
    if (bytes > 0) {
        page->document->exhibits_need = replay_page_needs(page->game);
    }
    if (json_array_size(entries) > 0) {
        draw_note(page, report);
    }
    if (damaged > 0) {
        page_paragraph(page, template_fill(word(page->language, "damaged"), "games",
                                           number_count(damaged).text, NULL));
    }
    return true;
}

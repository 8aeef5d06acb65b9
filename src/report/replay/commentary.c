#include "report/replay/commentary.h"

#include <math.h>

#include "base/template.h"
#include "draw/number.h"
#include "games/highlights.h"
#include "games/scoreboard.h"
#include "games/wording.h"
#include "store/sql.h"

static void account_free(void *data)
{
    Account *account = data;

    g_free(account->move);
    g_free(account->reason);
    json_decref(account->details);
    g_free(account);
}

static bool read_account(sqlite3_stmt *row, void *accounts, G_GNUC_UNUSED GError **error)
{
    const Account account = {
        .move = g_strdup((const char *)sqlite3_column_text(row, 1)),
        .reason = g_strdup((const char *)sqlite3_column_text(row, 2)),
        .confidence = sql_real(row, 3),
        .seconds = sqlite3_column_double(row, 4),
        .cost = sqlite3_column_double(row, 5),
        .defaulted = sqlite3_column_int(row, 6),
        .invalid_answers = sqlite3_column_int(row, 7),
        .details = json_loads(sql_text(row, 8), 0, NULL),
    };

    g_hash_table_insert(accounts, GINT_TO_POINTER(sqlite3_column_int(row, 0)),
                        g_memdup2(&account, sizeof account));
    return true;
}

static bool read_grade(sqlite3_stmt *row, void *grades, G_GNUC_UNUSED GError **error)
{
    const Grade grade = {
        .turn = sqlite3_column_int(row, 0),
        .best = (Action)sqlite3_column_int(row, 1),
        .loss = sql_real(row, 2),
        .exact = sqlite3_column_int(row, 3),
        .marks = (uint8_t)sqlite3_column_int(row, 4),
    };

    g_hash_table_insert(grades, GINT_TO_POINTER(grade.turn), g_memdup2(&grade, sizeof grade));
    return true;
}

/* Luck is measured in the terms of the scoreboard's first adjusted metric. */
static bool measure_gains(const Record *record, RunningScore *score, GError **error)
{
    const Game *game = record->game;
    Record so_far = *record;
    Tallies tallies;

    so_far.action_count = MIN((size_t)score->last_turn, record->action_count);
    if (!record_tally(&so_far, &tallies, error)) {
        return false;
    }
    for (int seat = 0; seat < game->simulator->seats; seat++) {
        score->gain[seat] =
            term_value(game->scoreboard->adjusted->count, &tallies, game->simulator->seats, seat);
    }
    return true;
}

static bool read_stretch(sqlite3_stmt *row, void *context, GError **error)
{
    const Commentary *commentary = context;
    GArray *scores = commentary->running_scores;
    int last_turn = sqlite3_column_int(row, 0);
    RunningScore score =
        scores->len > 0 ? g_array_index(scores, RunningScore, scores->len - 1) : (RunningScore){0};

    if (scores->len == 0 || score.last_turn != last_turn) {
        score.last_turn = last_turn;
        if (!measure_gains(&commentary->game->record, &score, error)) {
            return false;
        }
        g_array_append_val(scores, score);
    }
    g_array_index(scores, RunningScore, scores->len - 1).luck[sqlite3_column_int(row, 1)] +=
        sqlite3_column_double(row, 2);
    return true;
}

static bool read_review(const Store *store, Commentary *commentary, GError **error)
{
    return sql_each(store, read_grade, commentary->grades, error,
                    "SELECT turn, best, loss, exact, marks FROM grades WHERE game = ?", "l",
                    commentary->id) &&
           (store->game->scoreboard->adjusted == NULL ||
            sql_each(store, read_stretch, commentary, error,
                     "SELECT last_turn, seat, score_luck FROM stretches"
                     " WHERE game = ? AND seat BETWEEN 0 AND ? ORDER BY last_turn",
                     "li", commentary->id, store->game->simulator->seats - 1));
}

const char *replay_word(Language language, const char *key)
{
    return messages_text(messages_get("report/replay/replay.ini"), language, "replay", key);
}

GStrv seat_labels(const Store *store, const int players[MAX_SEATS], Language language)
{
    const Messages *words = messages_get(store->game->highlighter->words);
    int seats = store->game->simulator->seats;
    GStrv labels = g_new0(char *, seats + 1);

    for (int seat = 0; seat < seats; seat++) {
        int held = 0;

        for (int other = 0; other < seats; other++) {
            held += players[other] == players[seat];
        }
        labels[seat] =
            template_fill(held > 1 ? replay_word(language, "in_seat") : "{player}", "player",
                          store->players->pdata[players[seat]], "seat",
                          messages_text(words, language, "seats", number_count(seat).text), NULL);
    }
    return labels;
}

Commentary *commentary_read(const Store *store, int64_t id, GError **error)
{
    g_autoptr(Commentary) commentary = g_new0(Commentary, 1);
    int64_t ending = -1;

    commentary->id = id;
    commentary->accounts = g_hash_table_new_full(NULL, NULL, NULL, account_free);
    commentary->grades = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    commentary->running_scores = g_array_new(FALSE, FALSE, sizeof(RunningScore));
    commentary->game = store_read_game(store, id, error);
    if (commentary->game == NULL || !read_review(store, commentary, error) ||
        !sql_each(store, sql_keep_integer, &ending, error, "SELECT ending FROM games WHERE id = ?",
                  "l", id) ||
        !sql_each(store, read_account, commentary->accounts, error,
                  "SELECT turn, move, reason, confidence, seconds, cost_usd, defaulted,"
                  " illegal + unreadable + cut_off + refused, details FROM decisions"
                  " WHERE game = ?",
                  "l", id)) {
        return NULL;
    }
    commentary->finished = ending >= 0;
    commentary->ending = (Ending)MAX(ending, 0);
    for (int seat = 0; seat < store->game->simulator->seats; seat++) {
        commentary->names[seat] = store->players->pdata[commentary->game->players[seat]];
    }
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        commentary->labels[language] = seat_labels(store, commentary->game->players, language);
    }
    return g_steal_pointer(&commentary);
}

void commentary_free(Commentary *commentary)
{
    g_clear_pointer(&commentary->game, stored_game_free);
    g_hash_table_unref(commentary->accounts);
    g_hash_table_unref(commentary->grades);
    g_array_unref(commentary->running_scores);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        g_strfreev(commentary->labels[language]);
    }
    g_free(commentary);
}

Viewpoint commentary_viewpoint(const Commentary *commentary, int seat, Reveal reveal,
                               Language language)
{
    Viewpoint viewpoint = {.seat = seat, .reveal = reveal, .language = language};

    memcpy(viewpoint.names, commentary->names, sizeof viewpoint.names);
    return viewpoint;
}

static const void *look_up(GHashTable *by_turn, const Frame *frame)
{
    return frame->choice != NULL ? g_hash_table_lookup(by_turn, GINT_TO_POINTER(frame->turn))
                                 : NULL;
}

const Account *commentary_account(const Commentary *commentary, const Frame *frame)
{
    return look_up(commentary->accounts, frame);
}

const Grade *commentary_grade(const Commentary *commentary, const Frame *frame)
{
    const Grade *grade = look_up(commentary->grades, frame);

    return grade != NULL && frame->move != NO_MOVE && choice_allows(frame->choice, grade->best)
               ? grade
               : NULL;
}

const RunningScore *commentary_running_score(const Commentary *commentary, const Frame *frame)
{
    int played = frame->event != NULL ? frame->turn : frame->turn - 1;

    for (guint i = commentary->running_scores->len; i > 0; i--) {
        const RunningScore *score = &g_array_index(commentary->running_scores, RunningScore, i - 1);

        if (score->last_turn <= played) {
            return score;
        }
    }
    return NULL;
}

static void add_mark(Marks *marks, Action action, const char *text, double weight)
{
    if (marks->count < MAX_LEGAL_ACTIONS) {
        Mark *mark = &marks->items[marks->count++];

        *mark = (Mark){action, .weight = weight};
        g_strlcpy(mark->text, text, sizeof mark->text);
    }
}

static void mark_probabilities(const json_t *details, const Frame *frame, Marks *marks)
{
    const json_t *probabilities = json_object_get(details, "probabilities");
    const json_t *option;
    size_t index;

    json_array_foreach (json_object_get(details, "options"), index, option) {
        const json_t *probability = json_array_get(probabilities, index);
        double share = CLAMP(json_number_value(probability), 0, 1);
        int action = json_is_string(option) && json_is_number(probability)
                         ? frame->game->wording->read_move(frame->choice, json_string_value(option))
                         : MOVE_UNREADABLE;

        if (action >= 0) {
            add_mark(marks, action, number_text(share, (NumberStyle){.kind = NUMBER_PERCENT}).text,
                     share);
        }
    }
}

/* The move's score against the best one. */
static void mark_loss(Marks *marks, Action action, const Grade *grade)
{
    NumberStyle style = {.decimals = !grade->exact && fabs(grade->loss) < 10, .plus = true};

    if (isfinite(grade->loss)) {
        add_mark(marks, action, grade->loss != 0 ? number_text(-grade->loss, style).text : "0",
                 grade->loss <= 0);
    }
}

void commentary_mark(const Commentary *commentary, const Frame *frame, Marks *marks)
{
    const Account *account = commentary_account(commentary, frame);
    const Grade *grade = commentary_grade(commentary, frame);

    marks->count = 0;
    if (account != NULL) {
        mark_probabilities(account->details, frame, marks);
    }
    if (marks->count == 0 && grade != NULL && grade->best != frame->move &&
        game_has_solver(frame->game)) {
        add_mark(marks, grade->best, "0", 1);
        mark_loss(marks, frame->move, grade);
    }
}

void commentary_judge(const Commentary *commentary, const Frame *frame, Marks *marks)
{
    Record before = commentary->game->record;
    Action moves[MAX_LEGAL_ACTIONS];
    Grade grades[MAX_LEGAL_ACTIONS];
    int count =
        frame->choice != NULL ? wording_offered(frame->game->wording, frame->choice, moves) : 0;

    marks->count = 0;
    if (count > 1) {
        before.action_count = frame->turn - 1;
        frame->game->judge->grade_moves(&before, &(ReviewSettings){0}, moves, count, grades);
        for (int i = 0; i < count; i++) {
            mark_loss(marks, moves[i], &grades[i]);
        }
    }
}

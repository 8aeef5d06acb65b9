#include "report/replay/commentary.h"

#include <math.h>

#include "base/template.h"
#include "draw/number.h"
#include "games/highlights.h"
#include "games/scoreboard.h"
#include "store/reviews.h"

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

static bool read_running_scores(const Store *store, Commentary *commentary, GError **error)
{
    g_autoptr(GArray) stretches = store_read_luck(store, commentary->id, error);
    RunningScore score = {};

    for (guint i = 0; stretches != NULL && i < stretches->len; i++) {
        const Luck *stretch = &g_array_index(stretches, Luck, i);

        score.last_turn = stretch->last_turn;
        for (int seat = 0; seat < store->game->simulator->seats; seat++) {
            score.luck[seat] += stretch->luck[0][seat];
        }
        if (!measure_gains(&commentary->game->record, &score, error)) {
            return false;
        }
        g_array_append_val(commentary->running_scores, score);
    }
    return stretches != NULL;
}

const char *replay_word(Language language, const char *key)
{
    return messages_text(messages_get("report/replay/replay.ini"), language, "replay", key);
}

GStrv seat_labels(const Store *store, const int players[MAX_SEATS], Language language)
{
    const Messages *words = messages_get(highlighter_of(store->game)->words);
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

/* A router names another player of the experiment, or spells one out in place. */
static char *inner_player_name(const json_t *spec)
{
    const char *name = json_string_value(spec);

    name = name != NULL ? name : text_at(spec, "model");
    return g_strdup(name != NULL ? name : text_at(spec, "bot"));
}

static void name_inner_players(const Experiment *experiment, Commentary *commentary, int seat)
{
    g_autoptr(json_t) spec =
        player_to_json(experiment->players->pdata[commentary->game->players[seat]]);

    commentary->first_players[seat] = inner_player_name(json_object_get(spec, "first"));
    commentary->second_players[seat] = inner_player_name(json_object_get(spec, "then"));
}

int result_forfeiter(const GameResult *result, int seats)
{
    int last = 0;

    for (int seat = 1; seat < seats; seat++) {
        if (result->tallies.counts[seat][TALLY_PLACEMENT] >
            result->tallies.counts[last][TALLY_PLACEMENT]) {
            last = seat;
        }
    }
    return last;
}

Commentary *commentary_read(const Store *store, int64_t id, Language language, GError **error)
{
    g_autoptr(Commentary) commentary = g_new0(Commentary, 1);

    commentary->id = id;
    commentary->language = language;
    commentary->running_scores = g_array_new(FALSE, FALSE, sizeof(RunningScore));
    commentary->game = store_read_game(store, id, error);
    commentary->decisions =
        commentary->game != NULL ? store_read_decisions(store, id, error) : NULL;
    commentary->grades = commentary->decisions != NULL ? store_read_grades(store, id, error) : NULL;
    if (commentary->grades == NULL || (store->game->scoreboard->adjusted != NULL &&
                                       !read_running_scores(store, commentary, error))) {
        return NULL;
    }
    commentary->finished = commentary->game->finished;
    commentary->ending = commentary->game->ending;
    for (int seat = 0; seat < store->game->simulator->seats; seat++) {
        commentary->names[seat] = store->players->pdata[commentary->game->players[seat]];
        if (store_experiment(store) != NULL) {
            name_inner_players(store_experiment(store), commentary, seat);
        }
    }
    if (commentary->ending == ENDING_FORFEIT) {
        GameResult result;

        if (!store_read_result(store, id, &result, error)) {
            return NULL;
        }
        commentary->forfeiter = result_forfeiter(&result, store->game->simulator->seats);
    }
    commentary->labels = seat_labels(store, commentary->game->players, language);
    return g_steal_pointer(&commentary);
}

void commentary_free(Commentary *commentary)
{
    g_clear_pointer(&commentary->game, stored_game_free);
    g_clear_pointer(&commentary->decisions, g_array_unref);
    g_clear_pointer(&commentary->grades, g_array_unref);
    g_array_unref(commentary->running_scores);
    g_strfreev(commentary->labels);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        g_free(commentary->first_players[seat]);
        g_free(commentary->second_players[seat]);
    }
    g_free(commentary);
}

Viewpoint commentary_viewpoint(const Commentary *commentary, int seat, Reveal reveal)
{
    Viewpoint viewpoint = {.seat = seat, .reveal = reveal, .language = commentary->language};

    memcpy(viewpoint.names, commentary->names, sizeof viewpoint.names);
    return viewpoint;
}

const DecisionRow *commentary_decision(const Commentary *commentary, const Frame *frame)
{
    for (guint i = commentary->decisions->len; frame->choice != NULL && i > 0; i--) {
        const DecisionRow *decision = &g_array_index(commentary->decisions, DecisionRow, i - 1);

        if (decision->turn == frame->turn && decision->key.seat == frame->choice->view.seat) {
            return decision;
        }
    }
    return NULL;
}

const Grade *commentary_grade(const Commentary *commentary, const Frame *frame)
{
    for (guint i = 0;
         frame->choice != NULL && frame->move != NO_MOVE && i < commentary->grades->len; i++) {
        const Grade *grade = &g_array_index(commentary->grades, Grade, i);

        if (grade->turn == frame->turn) {
            return choice_allows(frame->choice, grade->best) ? grade : NULL;
        }
    }
    return NULL;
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

bool grade_is_mistake(const Grade *grade)
{
    return isfinite(grade->loss) && !loss_is_within_noise(grade->loss, grade->standard_error);
}

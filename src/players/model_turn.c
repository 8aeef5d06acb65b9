#include "players/model_turn.h"

#include <string.h>

#include "players/user_facts.h"

enum { MOST_TRIES = 4 }; /* the first, and three more */

Explanation *model_turn_explanation(ModelTurn *turn)
{
    if (turn->explanation == NULL) {
        const OptionMenu *menu = &turn->menu;
        const char *phase = wording_phase(turn->player->prompt.wording, turn->choice);

        turn->explanation = explanation_new(phase, menu->count);
        json_object_set_new(turn->explanation->details, "options", menu_to_json(menu));
    }
    return turn->explanation;
}

static Request *make_request(const ModelTurn *turn, Query query)
{
    const PromptTexts *prompt = &turn->player->prompt;
    const Model *model = turn->player->model;
    const PromptFields fields = {prompt, turn->choice, &turn->menu, &query};
    bool choosing = query.questions->type == QUESTION_CHOICE;
    g_autoptr(json_t) state =
        model_reads_json(model) ? prompt_fields_state(&fields, choosing) : NULL;
    g_autofree char *system =
        prompt_fields_text(&fields, choosing ? prompt->system : prompt->check_system);
    g_autofree char *text =
        state == NULL ? prompt_fields_text(&fields, choosing ? prompt->layout : prompt->position)
                      : NULL;

    query.system = *system != '\0' ? system : NULL;
    query.state = state;
    query.text = text;
    query.text_asks = choosing && prompt->settings.template != NULL;
    return request_new(model, &query);
}

/* An index into the turn's menu, OPTION_ILLEGAL or OPTION_UNREADABLE. */
static int find_option(const char *text, const void *context)
{
    const ModelTurn *turn = context;
    const OptionMenu *menu = &turn->menu;
    int action = wording_read_move(turn->player->prompt.wording, turn->choice, text);

    if (action < 0) {
        return action == MOVE_ILLEGAL ? OPTION_ILLEGAL : OPTION_UNREADABLE;
    }
    const Action *found = memchr(menu->actions, action, menu->count);
    g_assert(found != NULL);
    return (int)(found - menu->actions);
}

/* A reply that is not valid is counted in the explanation, and described in the query's retry,
 * which then borrows from it. */
static bool read_answers(ModelTurn *turn, Query *query, const Reply *reply,
                         ValidAnswer *valid_answers)
{
    Explanation *explanation = model_turn_explanation(turn);

    query->retry.choice = NULL;
    for (int i = 0; reply->status == REPLY_ANSWERED && i < query->question_count; i++) {
        if (query->questions[i].type == QUESTION_YES_NO) {
            valid_answers[i].yes = reply->answers[i].yes;
            continue;
        }
        valid_answers[i].option = find_option(reply->answers[i].choice, turn);
        if (valid_answers[i].option < 0) {
            explanation->illegal += valid_answers[i].option == OPTION_ILLEGAL;
            explanation->unreadable += valid_answers[i].option == OPTION_UNREADABLE;
            query->retry.cause = RETRY_NOT_AN_OPTION;
            query->retry.choice = reply->answers[i].choice;
            return false;
        }
    }
    /* A player with a confidence may be a router's first, and the same request that followed its
     * valid reply the second's. No such player's replies were ever read otherwise. */
    bool was_rejected = conversation_was_rejected(turn->conversation) &&
                        !model_gives_confidence(turn->player->model);

    if (reply->status == REPLY_REFUSED) {
        explanation->refused++;
        query->retry.cause = RETRY_REFUSED;
    } else if (reply->status == REPLY_CUT_OFF) {
        explanation->cut_off++;
        query->retry.cause = RETRY_CUT_OFF;
    } else if (reply->status == REPLY_UNREADABLE || was_rejected) {
        explanation->unreadable++;
        query->retry.cause = RETRY_UNREADABLE;
    } else {
        return true;
    }
    return false;
}

/* So that whoever reads the calls later is told which reply failed, and why. */
static void note_invalid_reply(ModelTurn *turn, const Query *query)
{
    json_t *details = turn->explanation->details;

    if (json_object_get(details, "invalid") == NULL) {
        json_object_set_new(details, "invalid", json_array());
    }
    json_array_append_new(json_object_get(details, "invalid"),
                          json_pack("{si ss ss*}", "step", turn->conversation->replies_read - 1,
                                    "cause", retry_cause_names[query->retry.cause], "choice",
                                    query->retry.choice));
}

static void note_choice(ModelTurn *turn, Reply *reply)
{
    Explanation *explanation = turn->explanation;
    const Answer *answer = reply->answers;

    g_free(explanation->reason);
    explanation->reason = g_steal_pointer(&reply->reason);
    if (turn->player->prompt.method->votes) {
        return;
    }
    explanation->confidence = answer->confidence;
    if (answer->probabilities != NULL) {
        json_t *list = json_array();

        for (int i = 0; i < turn->menu.count; i++) {
            json_t *number = json_real(answer->probabilities[i]);

            json_array_append_new(list, number != NULL ? number : json_null());
        }
        json_object_set_new(explanation->details, "probabilities", list);
    }
}

static bool ask_together(ModelTurn *turn, const Question *questions, int count,
                         ValidAnswer *valid_answers)
{
    const ModelPlayer *player = turn->player;
    const Preview *preview = turn->conversation->preview;
    bool choosing = questions->type == QUESTION_CHOICE;
    g_autoptr(Reply) reply = NULL;
    Query query = {
        .language = player->prompt.settings.language,
        .questions = questions,
        .question_count = count,
        .reason = choosing && player->reason,
        .find_option = find_option,
        .context = turn,
    };

    if (preview != NULL) {
        g_ptr_array_add(preview->requests, make_request(turn, query));
        return true;
    }
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const char *body = conversation_next_reply(turn->conversation);

        if (body == NULL) {
            query.retry.invalid_replies = player->retry == RETRY_EXPLAIN ? tries : 0;
            turn->request = make_request(turn, query);
            return false;
        }
        reply_free(reply);
        reply = reply_read(player->model, &query, body);
        if (read_answers(turn, &query, reply, valid_answers)) {
            if (choosing) {
                note_choice(turn, reply);
            }
            return true;
        }
        note_invalid_reply(turn, &query);
    }
    return false;
}

bool model_turn_ask(ModelTurn *turn, Question *questions, int count, ValidAnswer *valid_answers)
{
    QuestionOption options[MAX_LEGAL_ACTIONS];
    int most = turn->player->max_questions;

    for (int i = 0; i < turn->menu.count; i++) {
        options[i] = (QuestionOption){.name = turn->menu.names[i]};
    }
    for (int i = 0; i < count && questions[i].type == QUESTION_CHOICE; i++) {
        questions[i].options = options;
        questions[i].option_count = turn->menu.count;
    }
    for (int done = 0; done < count; done += most) {
        if (!ask_together(turn, questions + done, MIN(most, count - done), valid_answers + done)) {
            return false;
        }
    }
    return true;
}

bool model_turn_fetch_user_facts(ModelTurn *turn)
{
    const ModelPlayer *player = turn->player;
    const Preview *preview = turn->conversation->preview;
    const char *body = conversation_next_reply(turn->conversation);
    g_autofree char *dry_run = NULL;

    if (body == NULL) {
        Request *request = user_facts_request(player->facts_program, &player->base, turn->choice,
                                              &turn->menu, player->prompt.settings.language);
        if (preview == NULL) {
            turn->request = request;
            return false;
        }
        g_ptr_array_add(preview->requests, request);
        body = dry_run = preview->run != NULL ? preview->run(request, preview->context) : NULL;
    }
    turn->menu.user_facts = body != NULL ? json_loads(body, 0, NULL) : NULL;
    return true;
}

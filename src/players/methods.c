/* The methods: which questions a model is asked, and how its answers become a move. */
#include "players/model_turn.h"

#include "base/template.h"

enum { MAX_VIEWPOINTS = 8, NO_OPTION = -1 };

static void fill_menu(OptionMenu *menu, const ModelPlayer *player, const Choice *choice,
                      uint64_t seed)
{
    const PromptTexts *prompt = &player->prompt;

    if (player->shuffle) {
        Rng rng = rng_new(seed);

        rng_shuffle(&rng, menu->actions, menu->count);
    }
    for (int i = 0; i < menu->count; i++) {
        prompt->wording->name_move(choice, menu->actions[i], &prompt->phrases, menu->names[i]);
    }
    if (prompt->fact_count > 0) {
        prompt->wording->find_facts(choice, menu->actions, menu->count, menu->facts);
    }
}

static const char *word_check(const PromptTexts *prompt, int fact, const char *name,
                              GStringChunk *texts)
{
    g_autofree char *move =
        template_fill(phrases_text(&prompt->common, "word", "move"), "move", name, NULL);
    g_autofree char *text =
        template_fill(phrases_text(&prompt->phrases, "fact", wording_facts(prompt->wording)[fact]),
                      "move", move, NULL);

    return g_string_chunk_insert(texts, text);
}

/* Puts the model's answers in the menu in place of the truth, and keeps both in the details.
 * The answers go option by option, leaving out moot facts. */
static void adopt_answers(ModelTurn *turn, const ValidAnswer *valid_answers)
{
    const PromptTexts *prompt = &turn->player->prompt;
    OptionMenu *menu = &turn->menu;
    json_t *checks = json_object();

    for (int i = 0; i < prompt->fact_count; i++) {
        json_object_set_new(checks, wording_facts(prompt->wording)[prompt->facts[i]],
                            json_pack("{s[] s[]}", "answers", "truths"));
    }
    for (int move = 0; move < menu->count; move++) {
        for (int i = 0; i < prompt->fact_count; i++) {
            json_t *check =
                json_object_get(checks, wording_facts(prompt->wording)[prompt->facts[i]]);
            uint8_t *truth = &menu->facts[move].truths[prompt->facts[i]];
            bool asked = *truth != TRUTH_MOOT;

            json_array_append_new(json_object_get(check, "answers"),
                                  asked ? json_real(valid_answers->yes) : json_null());
            json_array_append_new(json_object_get(check, "truths"),
                                  asked ? json_boolean(*truth == TRUTH_YES) : json_null());
            if (asked) {
                *truth = truth_of((valid_answers++)->yes >= 0.5);
            }
        }
    }
    json_object_set_new(model_turn_explanation(turn)->details, "checks", checks);
}

static bool ask_for_facts(ModelTurn *turn)
{
    const PromptTexts *prompt = &turn->player->prompt;
    const OptionMenu *menu = &turn->menu;
    g_autofree Question *questions = g_new0(Question, menu->count * prompt->fact_count);
    g_autofree ValidAnswer *valid_answers = g_new0(ValidAnswer, menu->count * prompt->fact_count);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    int count = 0;

    for (int move = 0; move < menu->count; move++) {
        for (int i = 0; i < prompt->fact_count; i++) {
            Truth truth = menu->facts[move].truths[prompt->facts[i]];
            char id[16];

            if (truth == TRUTH_MOOT) {
                continue;
            }
            g_snprintf(id, sizeof id, "q%d", count + 1);
            valid_answers[count].yes = truth == TRUTH_YES;
            questions[count++] = (Question){
                .type = QUESTION_YES_NO,
                .id = g_string_chunk_insert(texts, id),
                .text = word_check(prompt, prompt->facts[i], menu->names[move], texts),
            };
        }
    }
    if (!model_turn_ask(turn, questions, count, valid_answers)) {
        return false;
    }
    adopt_answers(turn, valid_answers);
    return true;
}

static char *word_question(const ModelTurn *turn)
{
    const PromptFields fields = {&turn->player->prompt, turn->choice, &turn->menu, NULL};

    return prompt_fields_text(&fields, prompt_fields_question(&fields));
}

static int ask_for_move(ModelTurn *turn)
{
    g_autofree char *text = word_question(turn);
    Question question = {.type = QUESTION_CHOICE, .id = "move", .text = text};
    ValidAnswer valid = {0};

    return model_turn_ask(turn, &question, 1, &valid) ? valid.option : NO_OPTION;
}

/* A tie goes to the earliest viewpoint's option. */
static int count_votes(ModelTurn *turn, const Question *questions, const ValidAnswer *valid_answers,
                       int count)
{
    json_t *record = json_object();
    int votes[MAX_LEGAL_ACTIONS] = {0};
    int winner = valid_answers[0].option;

    for (int i = 0; i < count; i++) {
        votes[valid_answers[i].option]++;
        json_object_set_new(record, questions[i].id,
                            json_string(turn->menu.names[valid_answers[i].option]));
    }
    for (int i = 0; i < count; i++) {
        if (votes[valid_answers[i].option] > votes[winner]) {
            winner = valid_answers[i].option;
        }
    }
    json_object_set_new(model_turn_explanation(turn)->details, "votes", record);
    return winner;
}

static int ask_for_votes(ModelTurn *turn)
{
    const PromptTexts *prompt = &turn->player->prompt;
    const char *const *viewpoints = prompt->wording->viewpoints;
    g_autofree char *question = word_question(turn);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    Question questions[MAX_VIEWPOINTS];
    ValidAnswer valid_answers[MAX_VIEWPOINTS] = {{0}};
    int count = 0;

    for (; count < MAX_VIEWPOINTS && viewpoints[count] != NULL; count++) {
        char *text = template_fill(
            phrases_text(&prompt->common, "layout", "viewpoint"), "question", question, "viewpoint",
            phrases_text(&prompt->phrases, "viewpoint", viewpoints[count]), NULL);

        g_ptr_array_add(texts, text);
        questions[count] =
            (Question){.type = QUESTION_CHOICE, .id = viewpoints[count], .text = text};
    }
    if (!model_turn_ask(turn, questions, count, valid_answers)) {
        return NO_OPTION;
    }
    return count_votes(turn, questions, valid_answers, count);
}

/* NO_OPTION if there is a request to send, or the model gave no valid answer. */
static int choose_option(ModelTurn *turn)
{
    const ModelPlayer *player = turn->player;
    const Method *method = player->prompt.method;

    if ((player->facts_program != NULL && !model_turn_fetch_user_facts(turn)) ||
        (method->facts == FACTS_ASKED && !ask_for_facts(turn))) {
        return NO_OPTION;
    }
    return method->votes ? ask_for_votes(turn) : ask_for_move(turn);
}

static Step conclude(ModelTurn *turn, int option)
{
    const ModelPlayer *player = turn->player;
    Explanation *explanation = model_turn_explanation(turn);

    explanation->option_picked = option;
    return fallback_conclude(&player->fallback, &player->base, turn->choice, turn->conversation,
                             option != NO_OPTION ? turn->menu.actions[option] : MOVE_UNREADABLE,
                             explanation, &player->prompt.phrases);
}

Step model_player_step(const Player *player, const Choice *choice, Conversation *conversation)
{
    const ModelPlayer *self = (const ModelPlayer *)player;
    ModelTurn turn = {.player = self, .choice = choice, .conversation = conversation};
    OptionMenu *menu = &turn.menu;

    menu->count = wording_offered(self->prompt.wording, choice, menu->actions);
    if (menu->count == 1) {
        return (Step){.kind = STEP_ACT, .action = menu->actions[0]};
    }
    fill_menu(menu, self, choice, conversation->decision->order_seed);

    int option = choose_option(&turn);
    json_decref(menu->user_facts);
    if (turn.request != NULL) {
        explanation_free(turn.explanation);
        return (Step){.kind = STEP_ASK, .request = turn.request};
    }
    return conclude(&turn, option);
}

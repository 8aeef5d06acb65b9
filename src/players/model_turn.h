/* One decision of a model player: puts questions, and asks again after an invalid answer. */
#pragma once

#include "players/model_player.h"

typedef struct {
    const ModelPlayer *player;
    const Choice *choice;
    Conversation *conversation;
    OptionMenu menu;
    Explanation *explanation; /* made with the first reply */
    Request *request;         /* set when the turn must wait for its reply */
} ModelTurn;

/* A valid answer to one question. */
typedef struct {
    int option; /* of a choice: an index into the menu */
    double yes; /* of a yes/no */
} ValidAnswer;

/* Puts questions of one type, over as many requests as max_questions needs. A choice is among the
 * menu's options, which this fills in. False if there is a request to send first, or if the model
 * kept answering invalidly. A preview leaves `valid_answers` as they are. */
bool model_turn_ask(ModelTurn *turn, Question *questions, int count, ValidAnswer *valid_answers);

/* Adds a facts_command's facts to the menu. False if there is a request to send first. */
bool model_turn_fetch_user_facts(ModelTurn *turn);

/* The explanation so far, borrowed. */
Explanation *model_turn_explanation(ModelTurn *turn);

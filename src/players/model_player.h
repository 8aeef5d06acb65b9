/* A model, asked by one of the methods. Private to players/. */
#pragma once

#include "players/fallback.h"
#include "players/prompt_texts.h"

typedef struct {
    Player base;
    Model *model;
    PromptTexts prompt;
    bool reason, shuffle;
    int max_questions;
    Fallback fallback;
    Model *facts_program; /* NULL without a facts_command */
    const char *facts_folder;
} ModelPlayer;

Step model_player_step(const Player *player, const Choice *choice, Conversation *conversation);

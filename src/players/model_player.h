/* A model, asked by one of the methods. Private to players/. */
#pragma once

#include "players/fallback.h"
#include "players/prompt_texts.h"

typedef enum { RETRY_EXPLAIN, RETRY_SAME } RetryRule;

typedef struct {
    Player base;
    Model *model;
    PromptTexts prompt;
    bool reason, shuffle;
    int max_questions;
    RetryRule retry;
    bool names_retry; /* if not, it takes the rule of a stored player that it continues */
    Fallback fallback;
    Model *facts_program; /* NULL without a facts_command */
    const char *facts_folder;
} ModelPlayer;

Step model_player_step(const Player *player, const Choice *choice, Conversation *conversation);

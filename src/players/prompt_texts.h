/* What a player says to its model: the built-in wording, with the user's in place of any part. */
#pragma once

#include "games/wording.h"
#include "players/kind.h"
#include "providers/question.h"

enum { LONGEST_WORDING = 128 << 10 }; /* in bytes, of one of the user's texts */

/* Where a method's facts come from. */
typedef enum { FACTS_NONE, FACTS_ASKED, FACTS_COMPUTED } FactSource;

typedef struct {
    const char *principles; /* one of the game's texts, or NULL */
    bool shows_phase;
    bool votes;
    FactSource facts; /* a method with facts decides from them alone, without the position */
} Method;

/* As the user wrote it; NULL or unset where the built-in wording stands. */
typedef struct {
    int method, language;
    const char *system, *question, *principles, *template;
    OptionTexts template_omits, facts, facts_command;
} PromptTextsSettings;

extern const Option prompt_texts_options[];

/* Texts are static. */
typedef struct {
    PromptTextsSettings settings;
    const Wording *wording;
    const Method *method;
    Phrases phrases, common; /* the game's, and those of players/prompts.ini */
    const char *position, *summary, *principles;
    const char *check_system;    /* for the yes/no questions */
    const char *system, *layout; /* for the choice of move */
    bool shows_principles, shows_facts;
    int fact_count;
    uint8_t facts[MAX_FACTS]; /* indexes into the game's */
    const char *fact_labels[MAX_FACTS], *fact_legend[MAX_FACTS];
} PromptTexts;

/* Completes the texts once their settings are read, and checks the user's wording. */
bool prompt_texts_init(PromptTexts *prompt, const Player *player, const Spec *spec, GError **error);

/* The options of one decision, in the order shown. */
typedef struct {
    int count;
    Action actions[MAX_LEGAL_ACTIONS];
    char names[MAX_LEGAL_ACTIONS][MOVE_NAME_SIZE];
    FactRow facts[MAX_LEGAL_ACTIONS];
    json_t *user_facts; /* from facts_command; may be NULL */
} OptionMenu;

/* The names as a list. The caller owns it. */
json_t *menu_to_json(const OptionMenu *menu);

/* What placeholders are filled from. */
typedef struct {
    const PromptTexts *prompt;
    const Choice *choice;
    const OptionMenu *menu;
    const Query *query; /* for {options} */
} PromptFields;

/* Expands one of the prompt's texts. The caller owns the result. */
char *prompt_fields_text(const PromptFields *fields, const char *text);

/* The question that asks for the move, unexpanded. */
const char *prompt_fields_question(const PromptFields *fields);

/* The state for a model that reads JSON, or NULL if it is to get the text. The caller owns it. */
json_t *prompt_fields_state(const PromptFields *fields, bool choosing);

/* Typed questions about a state, and their answers. Knows no game and does no I/O. */
#pragma once

#include "base/json.h"
#include "base/messages.h"

typedef struct Model Model; /* providers/model.h */

typedef enum { QUESTION_CHOICE, QUESTION_YES_NO } QuestionType;

typedef struct {
    const char *name;        /* what a reply spells to pick it */
    const char *description; /* may be NULL */
} QuestionOption;

typedef struct {
    QuestionType type;
    /* Unique in its query; not "reason" or "answers". Decision models never see it. A choice's id
     * is a key of the reply's schema, so keep it the same from turn to turn: "move". */
    const char *id;
    const char *text;
    const QuestionOption *options; /* of a choice: 2 to 255, in the order shown */
    int option_count;
} Question;

enum { OPTION_ILLEGAL = -1, OPTION_UNREADABLE = -2 };

typedef enum { RETRY_UNREADABLE, RETRY_NOT_AN_OPTION, RETRY_REFUSED, RETRY_CUT_OFF } RetryCause;

/* Everything is borrowed, and valid UTF-8. */
typedef struct {
    Language language;   /* of the sentences that say how to reply */
    const char *system;  /* the same from turn to turn, so that it is cached; may be NULL */
    const json_t *state; /* an object, for model_reads_json(); if NULL, `text` is sent */
    const char *text;    /* the state in words; may be NULL if `state` is sent */
    bool text_asks;      /* `text` puts the questions and options itself: none is appended */
    const Question *questions;
    int question_count;
    bool reason; /* ask a chat model for a short one */

    /* Tells a chat model's answer from its other words: a number that is the same for every
     * spelling of an option, OPTION_ILLEGAL or OPTION_UNREADABLE. If NULL, only the options' names
     * count. */
    int (*find_option)(const char *text, const void *context);
    const void *context;

    /* In a retry, what was wrong with the last reply. Only a chat model is told. */
    struct {
        int invalid_replies; /* so far; 0 if there is nothing to tell */
        RetryCause cause;
        const char *choice; /* of RETRY_NOT_AN_OPTION, as the model spelt it */
    } retry;
} Query;

typedef enum { REPLY_ANSWERED, REPLY_UNREADABLE, REPLY_REFUSED, REPLY_CUT_OFF } ReplyStatus;

typedef struct {
    char *choice;          /* of a choice, as the model spelt it: maybe none of the options */
    double *probabilities; /* one for each option in the order shown; NULL if none were given */
    double confidence;     /* NAN if none was given */
    double yes;            /* of a yes/no: P(yes); a chat model's is 0 or 1 */
} Answer;

typedef struct {
    ReplyStatus status;
    Answer *answers; /* one for each question, in order; to be read only if answered */
    int answer_count;
    char *reason; /* may be NULL */
} Reply;

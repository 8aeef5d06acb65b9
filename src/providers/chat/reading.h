/* Inside chat/: the parts of reading a model's text. All text is valid UTF-8. */
#pragma once

#include "providers/question.h"

/* Appends what the model says to `said`, and what it marked as thinking to `thought`. A chat
 * template's special tokens become line ends. False if the thinking never ends. */
bool thinking_separate(const char *text, GString *said, GString *thought);

/* The object that begins at `*text`, read as a person would: with any quotes or none, comments,
 * and a comma too many or too few. A key given two values has null. Moves `*text` as far as it
 * read, also if it returns NULL. */
json_t *loose_object_take(const char **text);

/* Searching a text for objects reads parts of it again. Past this much, a reply is unreadable. */
static inline gssize reading_allowance(size_t length)
{
    return 8 * (gssize)length + 4096;
}

/* Words that tell an answer from a draft or a mention, in English and Japanese. */
typedef enum {
    CUE_LABEL,       /* "Move: d3"; captures the value */
    CUE_DECLARATION, /* "I play d3"; likewise */
    CUE_BARE,        /* "d3", "d3, because"; likewise */
    CUE_EXPLANATION, /* what may follow a value; captures the value and the rest */
    CUE_KEY_VALUE,   /* "q1: yes"; captures both */
    CUE_PREFERENCE,  /* "d3 is better"; captures the value */
    CUE_REJECTION,   /* "d3 is bad"; likewise */
    CUE_WITHDRAWAL,  /* "No, wait"; captures what follows */
    CUE_TURN,        /* "However", "I", "?": the writer may be turning against what stands */
    CUE_SUPPORT,     /* "This keeps", "because": a reason begins */
    CUE_ASIDE,       /* "than", "next turn": other moves may be named from here on */
    CUE_COURTESY,    /* "Good luck!", or a row of a board */
    CUE_FINAL,       /* "final answer" */
    CUE_CONCLUSION,  /* "So:" */
    CUE_EXAMPLE,     /* "For example:" */
    CUE_CONDITION,   /* "if", "maybe" */
    CUE_NEGATION,    /* "I will not answer", leading straight into something */
    CUE_UNREAL,      /* "A beginner would", "Last turn": about another player, time or case */
    CUE_HANDS_OVER,  /* "I choose", ":", straight before an answer */
    CUE_CLOSES,      /* "is my answer", or the sentence's end, straight after one */
    CUE_COUNT,
} Cue;

/* Where a cue was found in a sentence. */
typedef struct {
    char *before;
    char *first, *second; /* what it captures; empty if nothing */
} CueMatch;

/* `match` may be NULL, and is otherwise zeroed or cleared beforehand. Time is bounded only if the
 * sentence's length is. */
bool cue_find(Cue cue, const char *sentence, CueMatch *match);
void cue_match_clear(CueMatch *match);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CueMatch, cue_match_clear)

/* What a sentence that follows an answer does to it. Ways to take an answer back cannot all be
 * listed, so a sentence leaves it standing only if it has the shape of a reason. */
typedef enum { SEQUEL_NOTHING, SEQUEL_EXPLAINS, SEQUEL_DOUBTS, SEQUEL_WITHDRAWS } Sequel;

/* `option` is the answer's, or negative. `explaining`: an earlier sentence has begun a reason. */
Sequel sequel_weigh(const Query *query, int option, const char *sentence, bool explaining);

/* Whether an object is only talked about. `lead` is the words that lead into it, `inline_lead` says
 * that they are of its own sentence, and `rest` is the rest of its line. */
bool object_is_mentioned(const char *lead, bool inline_lead, const char *rest);
bool lead_introduces_a_mention(const char *lead);

/* The option that the whole of `text` names, as Query.find_option gives it. For a yes/no question,
 * 0 or 1. */
int answers_find_option(const Query *query, const Question *question, const char *text);

/* The move in a value such as "d3 (it takes the corner)". NULL if it names none, or leaves room for
 * another. The caller owns the result. */
char *answers_extract(const Query *query, const Question *question, const char *value);

/* The object's answers by question id, and its reason; they may be inside a wrapper such as a tool
 * call. NULL if it answers nothing. An answer that is missing or cannot be read is null. */
json_t *answers_from_object(const Query *query, const json_t *object);

/* Adds a value to such an object. One that contradicts an earlier value leaves null. */
void answers_add(json_t *answers, const char *id, json_t *value);

/* Whether every question has an answer that could be an option. */
bool answers_are_whole(const Query *query, const json_t *answers);
bool answers_agree(const Query *query, const json_t *a, const json_t *b);
bool answers_fill_reply(const Query *query, const json_t *answers, Reply *reply);

/* One graded decision as reports show it: the position, the player's reason and the better move. */
#pragma once

#include "games/judge.h"
#include "report/common/output.h"
#include "report/common/page.h"

typedef struct {
    const Record *record; /* ends at the decision */
    Action move;
    const Grade *grade; /* with every option's value */
    const char *name;
    const char *reason;            /* may be NULL */
    bool defaulted;                /* the move stands in for an invalid answer */
    const char *const *seat_names; /* may be NULL */
} GradedDecision;

/* NULL if the grade does not fit the position. The caller adds `game` and `turn`, or `position`,
 * and owns the result. */
json_t *graded_decision_write(const GradedDecision *decision, ReportStyle style);

/* Draws the first `most` of a list of them, and takes the pictures out of the JSON. */
void graded_decisions_draw(const Page *page, json_t *decisions, size_t most, ReportFormat format);

/* Static text from mistakes.ini. */
const char *mistakes_word(Language language, const char *key);

/* The same with its placeholders filled. The caller owns the result. */
#define mistakes_phrase(language, key, ...)                                                        \
    template_fill(mistakes_word(language, key), __VA_ARGS__, NULL)

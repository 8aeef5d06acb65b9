/* What the verdicts say of ranked players, as a table and in words. */
#pragma once

#include "report/common/page.h"

typedef enum {
    RELATION_UNTESTED,
    RELATION_OPEN,
    RELATION_EQUIVALENT,
    RELATION_BEATS,
    RELATION_LOSES
} Relation;

typedef struct {
    const json_t *rows; /* best first */
    int count;
    Relation *relations; /* of row a to row b, at a * count + b */
} Relations;

/* Borrows the rows. Where a pair has several comparisons, the first one counts. */
Relations relations_read(const json_t *rows, const json_t *comparisons);
void relations_clear(Relations *relations);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Relations, relations_clear)

/* The players that stand in this relation to the one in `row`. */
int relations_count(const Relations *relations, int row, Relation relation);

/* Sentences on the first `count` rows; see ranking_write(). The caller owns the result. */
char *summary_text(const Relations *relations, int count, const char *opening, const json_t *report,
                   Language language);

/* Such as "a, b and c", or "a, b and 7 others" if that would be long. The caller owns the result.
 */
char *summary_join(const GPtrArray *names, Language language);

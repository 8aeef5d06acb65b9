/* What the sections of a probe's report share. Their words are in probe.ini. */
#pragma once

#include "report/common/page.h"
#include "stats/clusters.h"

#define PROBE_PERCENT ((NumberStyle){NUMBER_PERCENT, 1, false})
#define PROBE_FRACTION ((NumberStyle){NUMBER_PLAIN, 2, false})
#define PROBE_DOLLARS ((NumberStyle){NUMBER_DOLLARS, 2, false})

/* Static. */
const char *probe_words(Language language, const char *group, const char *key);

#define probe_phrase(language, key, ...)                                                           \
    template_fill(probe_words(language, "sentences", key), __VA_ARGS__, NULL)

void probe_heading(const Page *page, const char *key);

/* A paragraph from probe.ini. */
void probe_note(const Page *page, const char *key);

/* As page_table(), taking a column's label from probe.ini where it has one. */
void probe_table(const Page *page, const char *key, const json_t *rows, int key_columns,
                 const Column *columns);

/* A column of losses, in the unit of the game's judge. */
Column probe_loss_column(const Page *page, const char *key);

/* A row's member with its interval, as a chart takes it. */
Datum probe_datum(const json_t *row, const char *key);

/* Sets the member, and its entry in the row's "intervals". */
void json_set_mean(json_t *row, const char *key, ClusterMean mean);

/* Makes a member with a `mean` and an `interval` one that a table can show. */
void json_flatten_mean(json_t *row, const char *key);

/* JSON's null for what is not one of the choice's moves. The caller owns the result. */
json_t *probe_move_name(const Game *game, const Choice *choice, int action, Language language);

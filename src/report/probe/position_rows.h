/* Every position and answer of a probe, as data. Together they would fill the memory, so a report
 * holds none, and each is made when it is needed. */
#pragma once

#include "probe/answers.h"
#include "report/common/page.h"

/* An entry of "positions", with its answers. The caller owns the result. */
json_t *probe_position_json(const Answers *answers, int index, Language language);

/* These print to standard output: the report with its empty "positions" filled, and the CSV records
 * of the table "answers". */
void probe_positions_print_json(const Answers *answers, const json_t *report, Language language);
void probe_answers_print_csv(const Answers *answers, Language language);

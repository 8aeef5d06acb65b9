/* A probe's answers as JSON lines, for tables of data. docs/probes.md lists the keys. */
#pragma once

#include "probe/answers.h"

/* Appends a line for each answer to the position, routers' included. */
void answer_rows_write(const Answers *answers, int position, GString *out);

/* A probe's answers as JSON lines, for tables of data. docs/probes.md lists the keys. */
#pragma once

#include "probe/answers.h"

/* Appends a line for each answer to the position, routers' included. `default_player` is
 * example_default_player(), which takes as long to make as a position's rows do. */
void answer_rows_write(const Answers *answers, int position, const Player *default_player,
                       GString *out);

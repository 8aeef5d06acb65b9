/* Games of Othello as the rows of a spreadsheet, with any separator and order of columns. */
#pragma once

#include "games/format.h"

/* The separator if the text is such a sheet, and otherwise 0. A plain list of games is none. */
char sheet_separator(const char *text);

void sheet_read(const char *text, char separator, const GameReceiver *receiver);

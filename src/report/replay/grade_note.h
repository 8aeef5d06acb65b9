/* The part of a frame's note that tells how good its move was, and why. */
#pragma once

#include "games/judge.h"
#include "games/picture.h"

/* A grade's loss, as every page and sentence gives it. The caller owns the result. */
char *grade_loss_text(const Judge *judge, const Grade *grade, Language language);

/* Appends the best move, the loss and the kind of mistake, as markup. */
void grade_note_append(GString *out, const Frame *frame, const Grade *grade, Language language);

/* Appends a table of every move. False, with nothing appended, if the grade is too old for one. */
bool grade_note_append_moves(GString *out, const Frame *frame, const Grade *grade,
                             Language language);

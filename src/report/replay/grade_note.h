/* The part of a frame's note that tells how good its move was, and why. */
#pragma once

#include "games/judge.h"
#include "games/picture.h"

/* Appends markup. Returns whether that lists every move, as it does unless the grade is too old. */
bool grade_note_append(GString *out, const Frame *frame, const Grade *grade, Language language);

/* What stands beside a replay's frame, as HTML. */
#pragma once

#include "report/replay/replay.h"

/* Appends nothing if there is nothing to say. */
void note_append(GString *out, const Commentary *commentary, const Frame *frame,
                 const ReplayOptions *options);

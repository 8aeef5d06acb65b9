/* What a person reads after the game: how much was luck, and which moves cost most. */
#pragma once

#include "report/replay/commentary.h"

/* Appends HTML that links to the viewer's pages. The game is finished and reviewed, and replays. */
void human_review_append(GString *out, const Commentary *commentary, const Viewpoint *viewpoint);

/* A replay's frames, with their notes, as web/replay.js reads them. */
#pragma once

#include "report/replay/graph.h"
#include "report/replay/note.h"

/* Also adds each frame to the graph, and sets `still` to the drawing of the one that the replay
 * opens at. NULL if the game does not replay. The caller owns the result. */
json_t *frame_list_write(const Commentary *commentary, const ReplayOptions *options,
                         const Viewpoint *viewpoint, GameGraph *graph, GString *still,
                         GError **error);

/* The course of a game in one strip: the scores as lines, and each mistake as a bar below them. */
#pragma once

#include "report/replay/commentary.h"

typedef struct GameGraph GameGraph;

/* Borrows all three. The graph is about the viewpoint's seat. A player has its colour from the
 * report's ranking or, if `report` is NULL, from its place in the run file. */
GameGraph *game_graph_new(const Commentary *commentary, const Viewpoint *viewpoint,
                          const json_t *report);
void game_graph_free(GameGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameGraph, game_graph_free)

/* For each frame in order. `caption` names the frame where it has a mistake. */
void game_graph_add(GameGraph *graph, const Frame *frame, const char *caption, bool new_chapter);

/* Appends markup, in which x counts frames. Nothing, if there is nothing to draw. */
void game_graph_append(GString *out, const GameGraph *graph);

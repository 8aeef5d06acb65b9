#include "games/highlights.h"

static double no_interest(G_GNUC_UNUSED const Tallies *tallies)
{
    return -1;
}

static void find_nothing(G_GNUC_UNUSED const Record *record, G_GNUC_UNUSED const GArray *grades,
                         G_GNUC_UNUSED GArray *highlights)
{
}

static const Highlighter mistakes_only = {
    .kinds = (const char *const[]){"mistake", NULL},
    .words = "games/defaults.ini",
    .most_games = G_MAXINT / 2,
    .interest = no_interest,
    .find = find_nothing,
};

const Highlighter *highlighter_of(const Game *game)
{
    return game->highlighter != NULL ? game->highlighter : &mistakes_only;
}

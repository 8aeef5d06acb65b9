/* Draws runs from a reviewed run's blocks, and prints how their intervals did as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/resampling.h"

enum { AT_PATH = 1, AT_METRIC, AT_PLANNED, AT_PLAYED, AT_RUNS, AT_MODE, ARGUMENTS };

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc < ARGUMENTS) {
        g_printerr("usage: resample RUN.db METRIC PLANNED PLAYED RUNS"
                   " primary|gap=G|equal|twins|exploratory [blocks|games]\n");
        return 2;
    }

    g_autoptr(ReviewedPool) pool = reviewed_pool_read(argv[AT_PATH]);
    if (g_str_has_prefix(argv[AT_MODE], "gap=")) {
        reviewed_pool_set_gap(pool, g_ascii_strtod(argv[AT_MODE] + strlen("gap="), NULL));
    }
    if (g_str_equal(argv[AT_MODE], "equal")) {
        reviewed_pool_mirror(pool);
    }

    TrialRates rates = reviewed_pool_try(
        pool, (PoolTrial){argv[AT_METRIC], number(argv[AT_PLANNED]), number(argv[AT_PLAYED]),
                          number(argv[AT_RUNS]), g_str_equal(argv[AT_MODE], "exploratory"),
                          .single_games = g_strcmp0(argv[ARGUMENTS], "games") == 0,
                          .twins = g_str_equal(argv[AT_MODE], "twins")});
    printf("{\"missed\": %g, \"correct\": %g, \"mean_games\": %g, \"squared_error\": %g}\n",
           rates.missed, rates.correct, rates.mean_games, rates.squared_error);
    return 0;
}

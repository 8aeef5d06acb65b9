#include "games/scoreboard.h"
#include "games/othello/game.h"

#include "games/othello/tallies.h"

#define GAMES(metric, index)                                                                       \
    {.name = (metric),                                                                             \
     .table = "results",                                                                           \
     .count = {TERM_TALLY, .tally = (index)},                                                      \
     .total = true,                                                                                \
     .outcome = true}

static const Metric metrics[] = {
    {
        .name = "score_rate",
        .table = "results",
        .count = {.kind = TERM_OUTPLACED},
        .style = {NUMBER_PERCENT, .decimals = 1},
        .direction = METRIC_HIGHER_IS_BETTER,
        .bounds = {.low = 0, .high = 1},
        .margin = 0.05,
        .deviation = 0.49,
    },
    {
        .name = "discs",
        .key = "mean_discs",
        .table = "results",
        .count = {TERM_TALLY, .tally = TALLY_SCORE},
        .style = {NUMBER_PLAIN, .decimals = 1},
        .direction = METRIC_HIGHER_IS_BETTER,
        .bounds = {.low = 0, .high = 64},
        .margin = 2,
        .deviation = 10,
    },
    GAMES("wins", OTHELLO_TALLY_WINS),
    GAMES("draws", OTHELLO_TALLY_DRAWS),
    GAMES("losses", OTHELLO_TALLY_LOSSES),
    {
        .name = "corner_rate",
        .table = "results",
        .count = {TERM_TALLY, .tally = OTHELLO_TALLY_CORNERS_TAKEN},
        .per = {TERM_TALLY, .tally = OTHELLO_TALLY_CORNERS_AVAILABLE},
        .style = {NUMBER_PERCENT, .decimals = 1},
    },
    {
        .name = "corners_taken",
        .count = {TERM_TALLY, .tally = OTHELLO_TALLY_CORNERS_TAKEN},
        .total = true,
    },
    {
        .name = "corners_available",
        .count = {TERM_TALLY, .tally = OTHELLO_TALLY_CORNERS_AVAILABLE},
        .total = true,
    },
    {0},
};

#define DISCS_LOST(metric)                                                                         \
    {                                                                                              \
        (metric), .style = {NUMBER_PLAIN, .decimals = 2}, .direction = METRIC_LOWER_IS_BETTER,     \
            .bounds = {                                                                            \
                .low = 0,                                                                          \
                .high = 32,                                                                        \
                .soft = true                                                                       \
            }                                                                                      \
    }

static const GradedMetric graded[] = {
    {DISCS_LOST("searched_discs_lost"), .kind = GRADED_SEARCHED_LOSS},
    {DISCS_LOST("exact_discs_lost"), .kind = GRADED_EXACT_LOSS},
    {{"blunder_rate", .style = {NUMBER_PERCENT, .decimals = 1}}, GRADED_MARK, "blunder"},
    {{"thrown_game_rate", .style = {NUMBER_PERCENT, .decimals = 1}}, GRADED_MARKED_GAME, "thrown"},
    {.mark = NULL},
};

const Scoreboard othello_scoreboard = {
    .metrics = metrics,
    .graded = graded,
    .labels = "games/othello/scoreboard.ini",
};

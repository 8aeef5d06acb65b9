#include "games/scoreboard.h"
#include "games/mahjong/game.h"

#include "games/mahjong/tallies.h"

#define SHARE_OF_GAMES(metric, kind, index, value)                                                 \
    .name = (metric), .count = {(kind), (index), (value)}, .style = {NUMBER_PERCENT, .decimals = 1}

#define SHARE_OF_HANDS(metric, index, digits)                                                      \
    .name = (metric), .count = {TERM_TALLY, .tally = (index)},                                     \
    .per = {TERM_TALLY, .tally = MAHJONG_HANDS}, .style = {NUMBER_PERCENT, .decimals = (digits)}

#define PLACEMENT(is_adjusted)                                                                     \
    .count = {TERM_TALLY, .tally = TALLY_PLACEMENT}, .style = {NUMBER_PLAIN, .decimals = 2},       \
    .direction = METRIC_LOWER_IS_BETTER,                                                           \
    .bounds = {.low = 1, .high = 4, .soft = (is_adjusted), .hold_truth = (is_adjusted)},           \
    .ranks = true, .margin = 0.1, .deviation = 1.118

#define POINTS_PER_HAND                                                                            \
    .count = {TERM_TALLY, .tally = MAHJONG_NET_POINTS},                                            \
    .per = {TERM_TALLY, .tally = MAHJONG_HANDS}, .style = {NUMBER_PLAIN, 0, .plus = true},         \
    .direction = METRIC_HIGHER_IS_BETTER, .bounds = {.low = -12000, .high = 24000, .soft = true},  \
    .margin = 200, .deviation = 2400

enum { AT_PLACEMENT, AT_SCORE, AT_POINTS_PER_HAND };

static const Metric metrics[] = {
    [AT_PLACEMENT] = {"placement", "mean_placement", "results", PLACEMENT(false)},
    [AT_SCORE] =
        {
            .name = "score",
            .key = "mean_score",
            .table = "results",
            .count = {TERM_TALLY, .tally = TALLY_SCORE},
            .direction = METRIC_HIGHER_IS_BETTER,
            .bounds = {.low = -25000, .high = 100000, .soft = true},
            .margin = 1000,
            .deviation = 13500,
        },
    [AT_POINTS_PER_HAND] = {"points_per_hand", "mean_points_per_hand", "results", POINTS_PER_HAND},
    {
        SHARE_OF_HANDS("win_rate", MAHJONG_WINS, 1),
        .table = "play",
        .direction = METRIC_HIGHER_IS_BETTER,
        .bounds = {.low = 0, .high = 1},
        .margin = 0.02,
        .deviation = 0.18,
    },
    {
        SHARE_OF_HANDS("deal_in_rate", MAHJONG_DEAL_INS, 1),
        .table = "play",
        .direction = METRIC_LOWER_IS_BETTER,
        .bounds = {.low = 0, .high = 1},
        .margin = 0.02,
        .deviation = 0.16,
    },
    {SHARE_OF_HANDS("riichi_rate", MAHJONG_RIICHI, 1), .table = "play"},
    {SHARE_OF_HANDS("call_rate", MAHJONG_CALLED_HANDS, 1), .table = "play"},
    {
        .name = "mean_win",
        .table = "play",
        .count = {TERM_TALLY, .tally = MAHJONG_WON_POINTS},
        .per = {TERM_TALLY, .tally = MAHJONG_WINS},
    },
    {
        .name = "mean_deal_in",
        .table = "play",
        .count = {TERM_TALLY, .tally = MAHJONG_DEALT_POINTS},
        .per = {TERM_TALLY, .tally = MAHJONG_DEAL_INS},
    },
    {SHARE_OF_GAMES("first_rate", TERM_TALLY_IS, TALLY_PLACEMENT, 1), .table = "placements",
     .outcome = true},
    {SHARE_OF_GAMES("second_rate", TERM_TALLY_IS, TALLY_PLACEMENT, 2), .table = "placements",
     .outcome = true},
    {SHARE_OF_GAMES("third_rate", TERM_TALLY_IS, TALLY_PLACEMENT, 3), .table = "placements",
     .outcome = true},
    {SHARE_OF_GAMES("fourth_rate", TERM_TALLY_IS, TALLY_PLACEMENT, 4), .table = "placements",
     .outcome = true},
    {
        .name = "mean_result",
        .table = "placements",
        .count = {TERM_TALLY, .tally = MAHJONG_RESULT},
        .style = {NUMBER_PLAIN, 0, .plus = true},
    },
    {SHARE_OF_GAMES("clean_game_rate", TERM_TALLY_IS, MAHJONG_DEAL_INS, 0), .table = "placements"},
    {0},
};

static const Metric adjusted[] = {
    {"adjusted_points_per_hand", POINTS_PER_HAND, .raw = &metrics[AT_POINTS_PER_HAND]},
    {"adjusted_placement", PLACEMENT(true), .raw = &metrics[AT_PLACEMENT]},
    {0},
};

static const GradedMetric graded[] = {
    {.metric = {"points_lost_per_hand", .per = {TERM_TALLY, .tally = MAHJONG_HANDS},
                .direction = METRIC_LOWER_IS_BETTER,
                .bounds = {.low = -4000, .high = 4000, .soft = true}},
     .kind = GRADED_LOSS},
    {{"needless_shanten_loss_rate", .style = {NUMBER_PERCENT, .decimals = 1}},
     GRADED_MARK,
     "needless_shanten_loss"},
    {{"dangerous_discard_rate", .style = {NUMBER_PERCENT, .decimals = 1}},
     GRADED_MARK,
     "dangerous_discard"},
    {.mark = NULL},
};

static const Metric overall[] = {
    {
        .name = "count",
        .count = {TERM_TALLY, .tally = MAHJONG_HANDS},
        .per = {TERM_TALLY, .tally = MAHJONG_HANDS},
        .total = true,
    },
    {.name = "per_game",
     .count = {TERM_TALLY, .tally = MAHJONG_HANDS},
     .style = {NUMBER_PLAIN, .decimals = 2}},
    {SHARE_OF_HANDS("ron_rate", MAHJONG_RON_HANDS, 1), .outcome = true},
    {SHARE_OF_HANDS("tsumo_rate", MAHJONG_TSUMO_HANDS, 1), .outcome = true},
    {
        .name = "draw_rate",
        .outcome = true,
        .count = {TERM_TALLY_SUM, MAHJONG_EXHAUSTIVE_HANDS, MAHJONG_ABORTIVE_HANDS},
        .per = {TERM_TALLY, .tally = MAHJONG_HANDS},
        .style = {NUMBER_PERCENT, .decimals = 1},
    },
    {SHARE_OF_HANDS("abortive_rate", MAHJONG_ABORTIVE_HANDS, 1), .rare = true},
    {SHARE_OF_HANDS("yakuman_rate", MAHJONG_YAKUMAN_HANDS, 2), .rare = true},
    {
        .name = "no_deal_in_game_rate",
        .count = {TERM_TALLY_IS, MAHJONG_RON_HANDS, 0},
        .style = {NUMBER_PERCENT, .decimals = 2},
        .rare = true,
    },
    {0},
};

const Scoreboard mahjong_scoreboard = {
    .metrics = metrics,
    .adjusted = adjusted,
    .primary_in_field = &adjusted[0],
    .gain_among_bots = {6, 15, 25},
    .gain_among_others = {1.5, 2.5, 3.5},
    .graded = graded,
    .overall = overall,
    .overall_key = "hands",
    .patterns_key = "yaku",
    .patterns_per = {TERM_TALLY, .tally = MAHJONG_WINS},
    .labels = "games/mahjong/scoreboard.ini",
};

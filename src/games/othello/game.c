#include "games/game.h"

#include "games/othello/bots/bots.h"
#include "games/othello/formats/formats.h"
#include "games/othello/game.h"
#include "games/othello/openings.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/tallies.h"

static const Option rule_options[] = {
    {
        .name = "openings",
        .type = OPTION_CHOICE,
        .offset = offsetof(OthelloRules, openings),
        .help =
            "balanced: each deal starts from its own even opening; none: from the first position",
        .initial = "balanced",
        .choices = (const char *const[]){"balanced", "none", NULL},
    },
    {0},
};

static const Bot *const bots[] = {&random_bot, &othello_greedy_bot, &othello_search_bot, NULL};
static const Format *const formats[] = {&wthor_format,      &sgf_format,         &ggf_format,
                                        &json_moves_format, &transcripts_format, NULL};
static const Protocol *const protocols[] = {&gtp_protocol, &nboard_protocol, NULL};

const Game othello_game = {
    .name = "othello",
    .simulator = &othello_simulator,
    .rule_options = rule_options,
    .presets = standard_only,
    .deal = othello_deal,
    .describe_moves = othello_describe_moves,
    .bots = bots,
    .tallies = &othello_tallies,
    .scoreboard = &othello_scoreboard,
    .wording = &othello_wording,
    .picture = &othello_picture,
    .judge = &othello_judge,
    .highlighter = &othello_highlighter,
    .position_parser = &othello_position_parser,
    .formats = formats,
    .protocols = protocols,
};

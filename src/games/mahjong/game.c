#include "games/game.h"

#include "base/error.h"
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/expert/expert.h"
#include "games/mahjong/formats/formats.h"
#include "games/mahjong/game.h"
#include "games/mahjong/tallies.h"

#define RULE(field, kind) .name = #field, .type = (kind), .offset = offsetof(MahjongRules, field)

static const char *const lengths[] = {[LENGTH_EAST] = "east", [LENGTH_SOUTH] = "south", NULL};

static const Option rule_options[] = {
    {RULE(length, OPTION_CHOICE), .initial = "east", .choices = lengths,
     .help = "the last round that is always played"},
    {RULE(red_fives, OPTION_BOOL), .initial = "true", .help = "one red five in each suit"},
    {RULE(open_tanyao, OPTION_BOOL), .initial = "true", .help = "tanyao counts in an open hand"},
    {RULE(multiple_ron, OPTION_BOOL), .initial = "true",
     .help = "several seats may win one discard; otherwise only the nearest"},
    {RULE(abortive_draws, OPTION_BOOL), .initial = "true",
     .help = "nine terminals, four winds, four riichi, four kans and triple ron end the hand"},
    {RULE(busting, OPTION_BOOL), .initial = "true", .help = "a score below zero ends the game"},
    {RULE(extension, OPTION_BOOL), .initial = "false",
     .help = "play up to one more wind until someone has the target points"},
    {RULE(extension_repeats, OPTION_BOOL), .initial = "true",
     .help = "a dealer who repeats keeps an extension going, even if another seat has the target "
             "points"},
    {RULE(tenpai_stop, OPTION_BOOL), .initial = "true",
     .help = "the last dealer, when leading, ends the game after a draw in tenpai too"},
    {RULE(starting_points, OPTION_INT), .initial = "25000", .min = 100, .max = 1000000,
     .help = "each seat's first score"},
    {RULE(target_points, OPTION_INT), .initial = "30000", .min = 100, .max = 1000000,
     .help = "the score that results count from, and that lets the game end"},
    {RULE(uma, OPTION_INTS), .initial = "[20, 10, -10, -20]", .min = -LARGEST_UMA,
     .max = LARGEST_UMA, .count = MAHJONG_SEATS,
     .help = "thousands added to the result, from first place to fourth"},
    {RULE(oka, OPTION_BOOL), .initial = "true",
     .help = "results count from target_points, and first place takes the surplus; otherwise they "
             "count from starting_points"},
    {RULE(ura_dora, OPTION_BOOL), .initial = "true", .help = "a win after riichi counts ura dora"},
    {0},
};

static const Preset presets[] = {
    {"east", "{}"},
    {"tenhou-east", "{\"extension\": true}"},
    {"tenhou-south", "{\"extension\": true, \"length\": \"south\"}"},
    {0},
};

static bool check_rules(const void *settings, GError **error)
{
    const MahjongRules *rules = settings;
    const int *uma = rules->uma;

    if (rules->starting_points % 100 != 0 || rules->target_points % 100 != 0) {
        return fail_input(error, "starting_points and target_points must be whole hundreds");
    }
    if (rules->target_points < rules->starting_points) {
        return fail_input(error, "starting_points (%d) is above target_points (%d); raise that too",
                          rules->starting_points, rules->target_points);
    }
    if (uma[0] + uma[1] + uma[2] + uma[3] != 0 || uma[0] < uma[1] || uma[1] < uma[2] ||
        uma[2] < uma[3]) {
        return fail_input(error, "uma must fall from first place to fourth and add up to zero, "
                                 "such as [20, 10, -10, -20]");
    }
    return true;
}

static const Bot *const bots[] = {&random_bot,
                                  &mahjong_tsumogiri_bot,
                                  &mahjong_greedy_bot,
                                  &mahjong_cautious_bot,
                                  &mahjong_expert_quick_bot,
                                  &mahjong_expert_bot,
                                  NULL};

static const Format *const formats[] = {&tenhou_format, &mjai_format, &tenhou6_format, NULL};
static const Protocol *const protocols[] = {&mjai_protocol, &mjai_app_protocol, NULL};

const Game mahjong_game = {
    .name = "mahjong",
    .simulator = &mahjong_simulator,
    .rule_options = rule_options,
    .presets = presets,
    .check_rules = check_rules,
    .bots = bots,
    .tallies = &mahjong_tallies,
    .scoreboard = &mahjong_scoreboard,
    .wording = &mahjong_wording,
    .picture = &mahjong_picture,
    .luck = &mahjong_luck,
    .judge = &mahjong_judge,
    .highlighter = &mahjong_highlighter,
    .position_parser = &mahjong_position_parser,
    .formats = formats,
    .protocols = protocols,
};

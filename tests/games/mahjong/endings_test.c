/* Draws, repeats and the end of the game, and what each rule option changes. */
#include "games/mahjong/scenario.h"
#include "support/files.h"

#define EXHAUSTIVE "an exhaustive draw"
#define NAGASHI "a nagashi mangan"
#define NINE_TERMINALS "19m19p19s123z2345m"
#define ORPHANS "=111122223333444455z"
#define ALL_RIICHI "0 +5z riichi:5z 1 +6z riichi:6z 2 +7z riichi:7z 3 +7z riichi:7z"
#define FOUR_TENPAI {"123m456p789s1122z", PINFU, PINFU_2, PINFU_3}

static const Scenario draws[] = {
    {"nobody-tenpai", .script = "exhaust", .ending = EXHAUSTIVE, .payments = "0 0 0 0",
     .next = "East 2, 1 honba"},
    {"dealer-tenpai", .hands = {PINFU}, .script = "exhaust", .ending = EXHAUSTIVE,
     .payments = "3000 -1000 -1000 -1000", .next = "East 1, 1 honba"},
    {"two-tenpai", .honba = 1, .hands = {NULL, PINFU, PINFU_2}, .script = "1 +1z riichi:1z exhaust",
     .ending = EXHAUSTIVE, .payments = "-1500 1500 1500 -1500",
     .next = "East 2, 2 honba, sticks 1"},
    {"three-tenpai", .hands = {NULL, PINFU, PINFU_2, PINFU_3}, .script = "exhaust",
     .ending = EXHAUSTIVE, .payments = "-3000 1000 1000 1000"},
    {"all-tenpai", .hands = FOUR_TENPAI, .script = "exhaust", .ending = EXHAUSTIVE,
     .payments = "0 0 0 0", .next = "East 1, 1 honba"},
    {"four-winds", .script = "0 =3z 1 =3z 2 =3z 3 =3z", .ending = "an abort for four winds",
     .next = "East 1, 1 honba"},
    {"four-dragons-play-on", .script = "0 =5z 1 =5z 2 =5z 3 =5z"},
    {"a-closed-kan-spoils-four-winds", .hands = {"7777z"},
     .script = "0 kan:7z =3z 1 =3z 2 =3z 3 =3z"},
    {"four-riichi", .hands = FOUR_TENPAI, .script = ALL_RIICHI,
     .ending = "an abort for four riichi", .next = "East 1, 1 honba, sticks 4"},
    {"the-fourth-riichi-can-be-won", .hands = FOUR_TENPAI,
     .script = "0 +5z riichi:5z 1 +6z riichi:6z 2 +7z riichi:7z 3 +1z riichi:1z 0 ron",
     .ending = "0 ron: double_riichi:2 ippatsu seat_wind round_wind",
     .payments = "15000 0 0 -12000"},
    {"nagashi-replaces-draw-payments", .honba = 1, .sticks = 1, .hands = {NULL, NULL, PINFU},
     .script = "1 " ORPHANS " exhaust", .ending = NAGASHI, .payments = "-4000 8000 -2000 -2000",
     .next = "East 2, 2 honba, sticks 1"},
    {"after-nagashi-a-tenpai-dealer-repeats", .hands = {PINFU}, .script = "1 " ORPHANS " exhaust",
     .ending = NAGASHI, .next = "East 1, 1 honba"},
    {"after-its-own-nagashi-a-noten-dealer-does-not", .script = "0 " ORPHANS " exhaust",
     .ending = NAGASHI, .payments = "12000 -4000 -4000 -4000", .next = "East 2, 1 honba"},
    {"a-called-discard-spoils-nagashi", .hands = {NULL, NULL, "77z6z"},
     .script = "1 =7z 2 pon -6z 1 =11112222333344445z exhaust", .ending = EXHAUSTIVE},
};

static const Scenario last_hands[] = {
    {"an-abort-repeats-the-last-hand", .round = SOUTH_4, .scores = {20000, 20000, 20000, 40000},
     .hands = {[3] = NINE_TERMINALS}, .script = "3 nine-terminals",
     .ending = "an abort for nine terminals", .next = "South 4, 1 honba"},
    {"the-last-dealer-stops-when-first-with-30000", .round = SOUTH_4,
     .scores = {24000, 24000, 23500, 28500}, .hands = {[3] = PINFU}, .script = "0 =1s 3 ron",
     .ending = "3 ron: pinfu", .next = "over: 22500 24000 23500 30000",
     .results = "-27500 4000 -16500 40000"},
    {"the-last-dealer-plays-on-when-first-with-less", .round = SOUTH_4,
     .scores = {24000, 24000, 23600, 28400}, .hands = {[3] = PINFU}, .script = "0 =1s 3 ron",
     .ending = "3 ron: pinfu", .next = "South 4, 1 honba"},
    {"the-last-dealer-plays-on-when-second", .round = SOUTH_4,
     .scores = {15000, 40000, 15000, 30000}, .hands = {[3] = PINFU}, .script = "0 =1s 3 ron",
     .ending = "3 ron: pinfu", .next = "South 4, 1 honba"},
    {"the-last-dealer-stops-in-tenpai", .round = SOUTH_4, .scores = {20000, 20000, 20000, 40000},
     .hands = {[3] = PINFU}, .script = "exhaust", .ending = EXHAUSTIVE,
     .next = "over: 19000 19000 19000 43000"},
    {"collected-sticks-count-for-the-stop", .round = SOUTH_4, .sticks = 1,
     .scores = {24000, 24000, 23500, 27500}, .hands = {[3] = PINFU}, .script = "0 =1s 3 ron",
     .ending = "3 ron: pinfu", .next = "over: 22500 24000 23500 30000"},
    {"sticks-on-the-table-do-not-count", .round = SOUTH_4, .sticks = 1,
     .scores = {29500, 24000, 23000, 22500}, .script = "exhaust", .ending = EXHAUSTIVE,
     .next = "West 1, 1 honba, sticks 1"},
    {"sudden-death", .round = WEST_1, .scores = {24000, 24000, 23000, 29000},
     .hands = {[3] = PINFU}, .script = "0 =1s 3 ron", .ending = "3 ron: pinfu",
     .next = "over: 23000 24000 23000 30000"},
    {"a-repeat-outranks-sudden-death", .round = WEST_1, .scores = {20000, 29000, 26000, 25000},
     .hands = {PINFU, PINFU_2}, .script = "exhaust", .ending = EXHAUSTIVE,
     .next = "West 1, 1 honba"},
    {"a-repeat-outranks-the-end-of-west-4", .round = WEST_4, .hands = {[3] = PINFU},
     .script = "0 =1s 3 ron", .ending = "3 ron: pinfu", .next = "West 4, 1 honba"},
    {"west-4-ends-without-30000", .round = WEST_4, .hands = {NULL, PINFU}, .script = "0 =1s 1 ron",
     .ending = "1 ron: pinfu", .next = "over: 24000 26000 25000 25000"},
    {"ties-go-by-first-hand-seating", .round = WEST_4, .script = "exhaust", .ending = EXHAUSTIVE,
     .next = "over: 25000 25000 25000 25000", .results = "35000 5000 -15000 -25000"},
    {"a-tied-last-dealer-is-not-first", .round = SOUTH_4, .scores = {15000, 35000, 16500, 33500},
     .hands = {[3] = PINFU}, .script = "0 =1s 3 ron", .ending = "3 ron: pinfu",
     .next = "South 4, 1 honba"},
    {"a-tied-first-dealer-is-first", .round = WEST_1, .scores = {28500, 30000, 21500, 20000},
     .hands = {PINFU}, .script = "2 =1s 0 ron", .ending = "0 ron: pinfu",
     .next = "over: 30000 30000 20000 20000"},
    {"leftover-sticks-after-the-last-hand", .round = SOUTH_4, .sticks = 2,
     .scores = {18000, 31000, 31000, 18000}, .script = "exhaust", .ending = EXHAUSTIVE,
     .next = "over: 18000 33000 31000 18000"},
    {"leftover-sticks-after-a-stop-in-tenpai", .round = SOUTH_4,
     .scores = {20000, 20000, 20000, 40000}, .hands = {[3] = PINFU},
     .script = "3 +1z riichi:1z exhaust", .ending = EXHAUSTIVE,
     .next = "over: 19000 19000 19000 43000"},
    {"leftover-sticks-after-a-bust", .sticks = 1, .scores = {900, 40000, 30000, 28100},
     .hands = {[2] = PINFU}, .script = "exhaust", .ending = EXHAUSTIVE,
     .next = "over: -100 40000 33000 27100"},
    {"leftover-sticks-after-west-4", .round = WEST_4, .sticks = 1,
     .scores = {24000, 25000, 26000, 24000}, .script = "exhaust", .ending = EXHAUSTIVE,
     .next = "over: 24000 25000 27000 24000"},
    {"zero-points-play-on", .scores = {1000, 33000, 33000, 33000}, .hands = {NULL, PINFU},
     .script = "0 =1s 1 ron", .ending = "1 ron: pinfu", .next = "East 2"},
};

/* A study's last hand: the first dealer, far behind, ties the leader thanks to three ura dora. */
#define STORY_GAME                                                                                 \
    .preset = "east", .round = EAST_4, .scores = {15800, 31800, 21400, 31000},                     \
    .hands = {"234m234p24s666p88s"}, .dora = "1m", .script = "0 =1z +2z riichi:2z 2 =3s 0 ron"

static const Scenario story[] = {
    {"three-ura-tie-for-first", STORY_GAME, .ura = "5p",
     .ending = "0 ron: riichi ippatsu tanyao sanshoku:2 dora ura_dora:3",
     .next = "over: 31800 31800 5400 31000", .results = "41800 11800 -44600 -9000"},
    {"no-ura-ends-third", STORY_GAME, .ending = "0 ron: riichi ippatsu tanyao sanshoku:2 dora",
     .next = "over: 27800 31800 9400 31000", .results = "-12200 41800 -40600 11000"},
};

#define OPEN_TANYAO .hands = {NULL, "234m678p23s55s66p1z"}
#define NO_ABORTS .rules = "{\"abortive_draws\": false}"
#define ONE_RON .rules = "{\"multiple_ron\": false}"

static const Scenario options[] = {
    {"east-ends-after-east-4", .preset = "east", .round = EAST_4, .script = "exhaust",
     .ending = EXHAUSTIVE, .next = "over: 25000 25000 25000 25000"},
    {"tenhou-east-extends-into-south", .preset = "tenhou-east", .round = EAST_4,
     .script = "exhaust", .ending = EXHAUSTIVE, .next = "South 1, 1 honba"},
    {"tenhou-east-ends-after-south-4", .preset = "tenhou-east", .round = SOUTH_4,
     .script = "exhaust", .ending = EXHAUSTIVE, .next = "over: 25000 25000 25000 25000"},
    {"tenhou-south-plays-south", .round = EAST_4, .scores = {40000, 20000, 20000, 20000},
     .script = "exhaust", .ending = EXHAUSTIVE, .next = "South 1, 1 honba"},
    {"no-extension", .rules = "{\"extension\": false}", .round = SOUTH_4, .script = "exhaust",
     .ending = EXHAUSTIVE, .next = "over: 25000 25000 25000 25000"},
    {"open-tanyao", OPEN_TANYAO, .script = "0 =6p 1 pon -1z 2 =4s 1 ron",
     .ending = "1 ron: tanyao"},
    {"no-open-tanyao", .rules = "{\"open_tanyao\": false}", OPEN_TANYAO,
     .script = "0 =6p 1 pon -1z 2 =4s 1 furiten-or-no-yaku 1 +4s cannot tsumo"},
    {"closed-tanyao-counts-regardless", .rules = "{\"open_tanyao\": false}",
     .hands = {NULL, "234m678p23s55s666p"}, .script = "0 =4s 1 ron", .ending = "1 ron: tanyao"},
    {"only-the-nearest-of-two", ONE_RON, .hands = {NULL, PINFU, NULL, PINFU_2},
     .script = "2 =1s 1 ron 3 ron", .ending = "3 ron: pinfu", .payments = "0 0 -1000 1000"},
    {"only-the-nearest-of-three", ONE_RON, .hands = {NULL, PINFU, PINFU_2, PINFU_3},
     .script = "0 =1s 1 ron 2 ron 3 ron", .ending = "1 ron: pinfu"},
    {"no-abort-for-a-triple-ron", NO_ABORTS, .hands = {NULL, PINFU, PINFU_2, PINFU_3},
     .script = "0 =1s 1 ron 2 ron 3 ron", .ending = "1 ron: pinfu; 2 ron: pinfu; 3 ron: pinfu",
     .payments = "-3000 1000 1000 1000"},
    {"no-abort-for-nine-terminals", NO_ABORTS, .hands = {NINE_TERMINALS},
     .script = "0 cannot nine-terminals"},
    {"no-abort-for-four-winds", NO_ABORTS, .script = "0 =3z 1 =3z 2 =3z 3 =3z"},
    {"no-abort-for-four-riichi", NO_ABORTS, .hands = FOUR_TENPAI, .script = ALL_RIICHI},
    {"no-abort-for-four-kans", NO_ABORTS, .hands = {"1111z2222z3333z9m", "7777z", "99p"},
     .script = "0 =8m 1 kan:7z 0 kan:1z kan:2z kan:3z =9p 2 can pon"},
    {"busting", .scores = {900, 33100, 33000, 33000}, .hands = {NULL, PINFU},
     .script = "0 =1s 1 ron", .ending = "1 ron: pinfu", .next = "over: -100 34100 33000 33000"},
    {"no-busting", .rules = "{\"busting\": false}", .scores = {900, 33100, 33000, 33000},
     .hands = {NULL, PINFU}, .script = "0 =1s 1 ron", .ending = "1 ron: pinfu", .next = "East 2"},
    {"no-stop-in-tenpai", .rules = "{\"tenpai_stop\": false}", .round = SOUTH_4,
     .scores = {20000, 20000, 20000, 40000}, .hands = {[3] = PINFU}, .script = "exhaust",
     .ending = EXHAUSTIVE, .next = "South 4, 1 honba"},
    {"no-repeat-in-sudden-death", .rules = "{\"extension_repeats\": false}", .round = WEST_1,
     .scores = {20000, 29000, 26000, 25000}, .hands = {PINFU, PINFU_2}, .script = "exhaust",
     .ending = EXHAUSTIVE, .next = "over: 21500 30500 24500 23500"},
    {"starting-points-and-uma", .rules = "{\"starting_points\": 30000, \"uma\": [15, 5, -5, -15]}",
     .round = SOUTH_4, .hands = {NULL, PINFU}, .script = "0 =1s 1 ron", .ending = "1 ron: pinfu",
     .next = "over: 29000 31000 30000 30000", .results = "-16000 16000 5000 -5000"},
    {"target-points", .rules = "{\"target_points\": 26000}", .round = SOUTH_4,
     .hands = {NULL, PINFU}, .script = "0 =1s 1 ron", .ending = "1 ron: pinfu",
     .next = "over: 24000 26000 25000 25000", .results = "-22000 24000 9000 -11000"},
};

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/mahjong/checklist/draws", draws, scenario_test);
    add_test_rows("/mahjong/checklist/last-hands", last_hands, scenario_test);
    add_test_rows("/mahjong/story", story, scenario_test);
    add_test_rows("/mahjong/options", options, scenario_test);
    return g_test_run();
}

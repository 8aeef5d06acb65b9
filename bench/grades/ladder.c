/* Seats each of a ladder of mahjong bots against three `cautious`, and grades its first games.
 * Arguments: [GAMES [GRADED_GAMES]]. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/lapses.h"
#include "games/mahjong/expert/expert.h"
#include "games/position_generator.h"
#include "games/registry.h"
#include "stats/sample.h"

/* The expert thinks so much longer that it plays fewer games. */
enum { SEED = 11, EXPERT_SHARE = 10 };

typedef struct {
    const Bot *bot;
    Lapses lapses;
} Rung;

static const Rung rungs[] = {
    {&random_bot},
    {&mahjong_cautious_bot, {.blunders = 0.4}},
    {&mahjong_cautious_bot, {.slips = 0.5, .blunders = 0.15}},
    {&mahjong_greedy_bot},
    {&mahjong_cautious_bot, {.slips = 0.3}},
    {&mahjong_cautious_bot},
    {&mahjong_expert_bot, {.slips = 0.05}},
    {&mahjong_expert_bot},
};

/* Fills the record's actions and returns the last table. */
static MahjongTable play(const Rung *rung, int seat, Record *record, GByteArray *actions)
{
    Rng rng = rng_new(seed_mix(SEED, record->start.deal));
    SeatBrief seats[MAX_SEATS];

    for (int other = 0; other < MAX_SEATS; other++) {
        seats[other] = (SeatBrief){.bot = &mahjong_cautious_bot};
    }
    seats[seat] = (SeatBrief){.bot = rung->bot, .settings = &rung->lapses};
    position_play_deal(record, seats, 0, &rng, actions);

    g_autofree MahjongState *end = record_replay(record, record->action_count, NULL, NULL);
    return end->table;
}

static double total_loss(const Record *record, int seat)
{
    g_autoptr(GArray) grades = grade_list_new();
    double loss = 0;

    judge_game(record, &(ReviewSettings){.graded = 1U << seat}, grades);
    for (guint i = 0; i < grades->len; i++) {
        loss += g_array_index(grades, Grade, i).loss;
    }
    return loss;
}

static void measure(const Rung *rung, int games, int graded)
{
    const Game *game = registry_find("mahjong", NULL);
    g_autofree void *rules = game_new_rules(game, "east", NULL);
    Sample placements = {};
    Sample losses = {};
    double seconds = 0;

    for (int deal = 0; deal < games; deal++) {
        g_autoptr(GByteArray) actions = g_byte_array_new();
        Record record = {game, rules, {SEED, deal}};
        int seat = deal % MAHJONG_SEATS;
        MahjongTable end = play(rung, seat, &record, actions);

        sample_add(&placements, table_placement(&end, seat));
        if (deal < graded) {
            clock_t started = clock();

            sample_add(&losses, total_loss(&record, seat) / end.hands_played);
            seconds += (double)(clock() - started) / CLOCKS_PER_SEC;
        }
    }
    printf("%-9s %5.2f %8.2f %6d %7.3f %6.3f %8.0f %5.0f %7.2f\n", rung->bot->name,
           rung->lapses.slips, rung->lapses.blunders, games, placements.mean,
           sample_standard_error(&placements), losses.mean, sample_standard_error(&losses),
           seconds / graded);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    int graded = argc > 2 ? MAX((int)strtol(argv[2], NULL, 10), 2) : 20;
    int games = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 20000;

    puts("bot       slips blunders  games   place     se  lost/hand  se  s/game");
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        int share = rungs[i].bot == &mahjong_expert_bot ? EXPERT_SHARE : 1;

        measure(&rungs[i], MAX(games / share, graded), graded);
    }
    return 0;
}

#include "games/mahjong/expert/placement.h"

#include <math.h>

#include "games/mahjong/expert/portable_math.h"

/* One seat ends above another with a chance that is logistic in their gap. These are the maximum
 * likelihood values, in points, over 20,000 games of `cautious`. */
static const float last_round_scale = 4300;
static const float scale_per_round = 4850;
enum { DEAL_WORTH = 300 };

static bool game_reaches(const MahjongRules *rules, int round, const int32_t scores[MAHJONG_SEATS])
{
    bool on_target = false;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (rules->busting && scores[seat] < 0) {
            return false;
        }
        on_target |= scores[seat] >= rules->target_points;
    }
    return round <= rules_last_round(rules) || (!on_target && round <= rules_final_round(rules));
}

static int deals_left(int seat, int round, int rounds_after)
{
    return (rounds_after - seat_after(seat, -round) + MAHJONG_SEATS) / MAHJONG_SEATS;
}

static float likely_placement(const MahjongRules *rules, int round,
                              const int32_t scores[MAHJONG_SEATS], int seat)
{
    int rounds_after = round < rules_last_round(rules) ? rules_last_round(rules) - round : 0;
    float scale = sqrtf(last_round_scale * last_round_scale +
                        (float)rounds_after * scale_per_round * scale_per_round);
    float placement = 1;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int other = seat_after(seat, steps);
        int deals = deals_left(other, round, rounds_after) - deals_left(seat, round, rounds_after);

        placement += logistic((float)(scores[other] - scores[seat] + deals * DEAL_WORTH) / scale);
    }
    return placement;
}

/* Before a hand of `round`. Exact if the game cannot go on to that round. */
static float placement_forecast(const MahjongRules *rules, int round,
                                const int32_t scores[MAHJONG_SEATS], int seat)
{
    return game_reaches(rules, round, scores) ? likely_placement(rules, round, scores, seat)
                                              : (float)scores_placement(scores, seat);
}

float placement_now(const MahjongTable *table, int seat)
{
    return table->phase == PHASE_OVER
               ? (float)table_placement(table, seat)
               : likely_placement(&table->rules, table->round, table->scores, seat);
}

float placement_after_win(const MahjongTable *table, int seat, int winner, int payer, int points)
{
    int dealer = table_dealer(table);
    int total = points + table->honba * HONBA_POINTS;
    int32_t scores[MAHJONG_SEATS];

    for (int other = 0; other < MAHJONG_SEATS; other++) {
        int tsumo_share = winner == dealer ? total / 3 : other == dealer ? total / 2 : total / 4;

        scores[other] = table->scores[other];
        if (other == winner) {
            scores[other] += total + table->sticks * RIICHI_STICK;
        } else {
            scores[other] -= payer == winner ? tsumo_share : other == payer ? total : 0;
        }
    }

    /* A dealer's win repeats the round, unless it leaves the last dealer in the lead. */
    bool repeats = winner == dealer && (table->round < rules_last_round(&table->rules) ||
                                        scores_placement(scores, dealer) > 1);
    return placement_forecast(&table->rules, table->round + !repeats, scores, seat);
}

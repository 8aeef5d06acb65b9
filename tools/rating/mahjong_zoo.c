/* Ways to play mahjong badly. */
#include <math.h>

#include "mahjong_habits.h"

static double score_safe(const Choice *choice, Action move)
{
    double score = score_by_eye(choice, move);

    for (SeatSet seats = safety_riichi_seats(table_of(choice), choice->view.seat);
         seats != 0 && score > -INFINITY; seats &= seats - 1) {
        score +=
            20 * kinds_have(table_genbutsu(table_of(choice), seat_set_first(seats)), kind_of(move));
    }
    return score;
}

static double score_keeping_honours(const Choice *choice, Action move)
{
    return score_keeping(choice, move, KINDS_HONOURS);
}

static double score_keeping_simples(const Choice *choice, Action move)
{
    return score_keeping(choice, move, ~KINDS_ORPHANS);
}

static double score_keeping_pairs(const Choice *choice, Action move)
{
    return score_keeping(choice, move, hand_of(choice)->tiles.over[1]);
}

static double score_shedding_dora(const Choice *choice, Action move)
{
    return score_keeping(choice, move, ~table_of(choice)->dora);
}

static double score_keeping_a_suit(const Choice *choice, Action move)
{
    KindSet held = hand_of(choice)->tiles.over[0];
    KindSet longest = 0;

    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        if (kinds_count(held & KINDS_OF_SUIT(suit)) > kinds_count(held & longest)) {
            longest = KINDS_OF_SUIT(suit);
        }
    }
    return score_keeping(choice, move, longest);
}

static Action by_eye(const Choice *choice, Action usual, double noise, Rng *rng)
{
    return discard_by(choice, score_by_eye, noise, usual, rng);
}

static Action by_eye_and_folds(const Choice *choice, Action usual, double noise, Rng *rng)
{
    return discard_by(choice, score_safe, noise, usual, rng);
}

AT_TIMES(keeps_honours, score_keeping_honours)
AT_TIMES(keeps_simples, score_keeping_simples)
AT_TIMES(keeps_pairs, score_keeping_pairs)
AT_TIMES(keeps_a_suit, score_keeping_a_suit)
AT_TIMES(sheds_dora, score_shedding_dora)

static Action always_folds(const Choice *choice, Action usual, double chance, Rng *rng)
{
    bool threatened = safety_riichi_seats(table_of(choice), choice->view.seat) != 0;

    return threatened && action_is_discard(usual) && rng_real(rng) < chance
               ? habit_best_by(choice, score_safe, usual_noise, usual, rng)
               : usual;
}

static Action shuns_calls(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return action_is_meld(usual) ? instead(choice, ACTION_PASS, usual, chance, rng) : usual;
}

static Action calls_anything(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return usual == ACTION_PASS ? instead(choice, choice->legal[0], usual, chance, rng) : usual;
}

static Action shuns_riichi(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return action_is_riichi(usual) ? instead(choice, usual - ACTION_RIICHI, usual, chance, rng)
                                   : usual;
}

static Action discards_the_draw(const Choice *choice, Action usual, double chance, Rng *rng)
{
    Tile drawn = hand_of(choice)->drawn;

    return action_is_discard(usual) && drawn != TILE_NONE
               ? instead(choice, action_discard(drawn, true, false), usual, chance, rng)
               : usual;
}

static Action picks_first(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return instead(choice, choice->legal[0], usual, chance, rng);
}

static Action overlooks_ron(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return usual == ACTION_RON ? instead(choice, ACTION_PASS, usual, chance, rng) : usual;
}

const Family mahjong_zoo[] = {
    {"random", BOT("random")},
    {"expert-quick, any move", BOT("expert-quick"), habit_any_move, {0, 0.05}},
    {"cautious, any move", BOT("cautious"), habit_any_move, {0, 0.05, 0.12, 0.3}},
    {"greedy, any move", BOT("greedy"), habit_any_move, {0, 0.08, 0.2, 0.5}},
    {"cautious, few slips", SLIPPING("cautious", 0.2)},
    {"cautious, many slips", SLIPPING("cautious", 0.6)},
    {"greedy, all slips", SLIPPING("greedy", 1)},
    {"by eye", BOT("greedy"), by_eye, {0.3, 1.5, 3, 6}},
    {"by eye, folds", BOT("cautious"), by_eye_and_folds, {0.3, 1.5, 3, 5}},
    {"by eye, expert-quick", BOT("expert-quick"), by_eye, {0.3, 1, 2.2}},
    {"greedy, calls anything", BOT("greedy"), calls_anything, {0.2, 0.6}},
    {"greedy, shuns calls", SLIPPING("greedy", 0.3), shuns_calls, {1}},
    {"slips, shuns riichi", SLIPPING("cautious", 0.4), shuns_riichi, {0.7}},
    {"slips, any move", SLIPPING("cautious", 0.5), habit_any_move, {0.1, 0.35, 0.7}},
    {"always folds", BOT("cautious"), always_folds, {1}},
    {"shuns calls", BOT("cautious"), shuns_calls, {1}},
    {"calls anything", BOT("cautious"), calls_anything, {0.15, 0.4, 1}},
    {"shuns riichi", BOT("cautious"), shuns_riichi, {0.5, 1}},
    {"discards the draw", BOT("cautious"), discards_the_draw, {0.1, 0.3, 0.6}},
    {"keeps honours", BOT("cautious"), keeps_honours, {0.3, 0.7, 1}},
    {"keeps simples", BOT("greedy"), keeps_simples, {0.3, 1}},
    {"keeps pairs", BOT("cautious"), keeps_pairs, {0.4, 1}},
    {"keeps a suit", BOT("cautious"), keeps_a_suit, {0.3, 0.7, 1}},
    {"sheds dora", BOT("cautious"), sheds_dora, {0.3, 1}},
    {"picks first", BOT("cautious"), picks_first, {0.05, 0.15, 0.4}},
    {"overlooks ron", BOT("cautious"), overlooks_ron, {0.3, 0.8}},
    {},
};

/* Mahjong players that the curves are checked on. */
#include "mahjong_habits.h"

static double score_keeping_terminals(const Choice *choice, Action move)
{
    return score_keeping(choice, move, KINDS_TERMINALS);
}

static double score_keeping_low_tiles(const Choice *choice, Action move)
{
    return score_keeping(choice, move, KINDS_OF_RANKS(0x00f));
}

static double score_keeping_value(const Choice *choice, Action move)
{
    const MahjongTable *table = table_of(choice);

    return score_keeping(choice, move,
                         kinds_within(table->dora, 1) | table->dora |
                             table_value_kinds(table, choice->view.seat));
}

static double score_following(const Choice *choice, Action move)
{
    double score = score_by_eye(choice, move);

    return score > -INFINITY ? score + 2.5 * table_of(choice)->seen[kind_of(move)] : score;
}

static double score_splitting_pairs(const Choice *choice, Action move)
{
    return score_keeping(choice, move, ~hand_of(choice)->tiles.over[1]);
}

AT_TIMES(keeps_terminals, score_keeping_terminals)
AT_TIMES(keeps_low_tiles, score_keeping_low_tiles)
AT_TIMES(keeps_value, score_keeping_value)
AT_TIMES(follows_others, score_following)
AT_TIMES(splits_pairs, score_splitting_pairs)

/* The same rank in the next suit. */
static Action mixes_up_suits(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return action_is_discard(usual) && kind_of(usual) < KIND_EAST
               ? instead(choice, action_discard((kind_of(usual) + 9) % KIND_EAST, false, false),
                         usual, chance, rng)
               : usual;
}

static Action picks_the_next_option(const Choice *choice, Action usual, double chance, Rng *rng)
{
    int place = 0;

    while (choice->legal[place] != usual) {
        place++;
    }
    return instead(choice, choice->legal[(place + 1) % choice->legal_count], usual, chance, rng);
}

static Action slips_early(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return habit_any_move(choice, usual, table_of(choice)->draws_left > 46 ? chance : 0, rng);
}

static Action panics_at_riichi(const Choice *choice, Action usual, double chance, Rng *rng)
{
    bool threatened = safety_riichi_seats(table_of(choice), choice->view.seat) != 0;

    return habit_any_move(choice, usual, threatened ? chance : 0, rng);
}

static Action takes_every_pon(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return usual == ACTION_PASS ? instead(choice, ACTION_PON, usual, chance, rng) : usual;
}

static Action loses_the_thread_when_open(const Choice *choice, Action usual, double chance,
                                         Rng *rng)
{
    bool is_open = table_of(choice)->seats[choice->view.seat].melds.count > 0;

    return habit_any_move(choice, usual, is_open ? chance : 0, rng);
}

const Family mahjong_held_out[] = {
    {"keeps terminals", BOT("cautious"), keeps_terminals, {0.2, 0.5, 1}},
    {"keeps low tiles", BOT("greedy"), keeps_low_tiles, {0.2, 0.5, 1}},
    {"keeps value", BOT("cautious"), keeps_value, {0.3, 0.7, 1}},
    {"follows others", BOT("expert-quick"), follows_others, {0.2, 0.5, 1}},
    {"splits pairs", BOT("cautious"), splits_pairs, {0.1, 0.3, 0.7}},
    {"mixes up suits", BOT("cautious"), mixes_up_suits, {0.3, 0.8}},
    {"next option", BOT("expert-quick"), picks_the_next_option, {0.05, 0.15, 0.4}},
    {"slips early", BOT("cautious"), slips_early, {0.15, 0.4, 0.9}},
    {"panics at riichi", BOT("cautious"), panics_at_riichi, {0.3, 0.9}},
    {"takes every pon", BOT("greedy"), takes_every_pon, {0.4, 1}},
    {"lost when open", BOT("cautious"), loses_the_thread_when_open, {0.2, 0.6, 1}},
    {},
};

#include "zoo.h"

#include <math.h>

static void zoo_player_free(void *player)
{
    player_free(((ZooPlayer *)player)->bot);
    g_free(player);
}

GPtrArray *zoo_players(const Game *game, bool held_out)
{
    const Family *othello = held_out ? othello_held_out : othello_zoo;
    const Family *mahjong = held_out ? mahjong_held_out : mahjong_zoo;
    GPtrArray *players = g_ptr_array_new_with_free_func(zoo_player_free);

    for (const Family *family = g_str_equal(game->name, "othello") ? othello : mahjong;
         family->name != NULL; family++) {
        g_autoptr(json_t) spec = json_loads(family->bot, JSON_DECODE_ANY, NULL);

        for (int i = 0; i < MOST_AMOUNTS && (i == 0 || family->amounts[i] > 0); i++) {
            Player *bot = ladder_bot_new(game, spec);
            ZooPlayer player = {family, family->amounts[i], bot, policy_of_bot(bot)};

            g_ptr_array_add(players, g_memdup2(&player, sizeof player));
        }
    }
    return players;
}

static Action choose(const void *settings, const Choice *choice, Rng *rng)
{
    const ZooPlayer *player = settings;
    Action usual = player->usual.bot->choose(player->usual.settings, choice, rng);
    Habit habit = player->family->habit;

    return habit != NULL ? habit(choice, usual, player->amount, rng) : usual;
}

Policy zoo_policy(const ZooPlayer *player)
{
    static const Bot with_habit = {.choose = choose};

    return (Policy){&with_habit, player};
}

Action habit_any_move(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return rng_real(rng) < chance ? choice->legal[rng_below(rng, choice->legal_count)] : usual;
}

static double draw_normal(Rng *rng)
{
    double radius = sqrt(-2 * log1p(-rng_real(rng)));

    return radius * cos(2 * G_PI * rng_real(rng));
}

Action habit_best_by(const Choice *choice, MoveScore score, double noise, Action usual, Rng *rng)
{
    double highest = -INFINITY;

    for (int i = 0; i < choice->legal_count; i++) {
        double value = score(choice, choice->legal[i]) + noise * draw_normal(rng);

        if (value > highest) {
            highest = value;
            usual = choice->legal[i];
        }
    }
    return usual;
}

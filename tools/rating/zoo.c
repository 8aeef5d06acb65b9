#include "zoo.h"

#include <math.h>

ZooPlayer *zoo_bot(const Game *game, const json_t *spec)
{
    g_autoptr(GError) error = NULL;
    ZooPlayer *player = g_new0(ZooPlayer, 1);

    player->bot = player_new(game, "bot", spec, NULL, NULL, NULL, &error);
    if (player->bot == NULL) {
        g_error("%s", error->message);
    }
    player_brief(player->bot, &player->brief);
    return player;
}

GPtrArray *zoo_players(const Game *game)
{
    GPtrArray *players = g_ptr_array_new_with_free_func((GDestroyNotify)zoo_player_free);

    for (const Family *family = g_str_equal(game->name, "othello") ? othello_zoo : mahjong_zoo;
         family->name != NULL; family++) {
        g_autoptr(json_t) spec = json_loads(family->bot, JSON_DECODE_ANY, NULL);

        for (int i = 0; i < MOST_AMOUNTS && (i == 0 || family->amounts[i] > 0); i++) {
            ZooPlayer *player = zoo_bot(game, spec);

            player->family = family;
            player->amount = family->amounts[i];
            g_ptr_array_add(players, player);
        }
    }
    return players;
}

void zoo_player_free(ZooPlayer *player)
{
    player_free(player->bot);
    g_free(player);
}

json_t *zoo_player_to_json(const ZooPlayer *player)
{
    return json_pack("{so sb}", "name", json_sprintf("%s %g", player->family->name, player->amount),
                     "held_out", player->family->held_out);
}

Action zoo_choose(const ZooPlayer *player, const Choice *choice, Rng *rng)
{
    Action usual = player->brief.bot->choose(player->brief.settings, choice, rng);
    Habit habit = player->family != NULL ? player->family->habit : NULL;

    return habit != NULL ? habit(choice, usual, player->amount, rng) : usual;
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

#include "measure.h"

#include <math.h>

#include "probe/imitation.h"
#include "probe/rating_set.h"

static json_t *name_player(const ZooPlayer *player)
{
    return json_pack("{so}", "name", json_sprintf("%s %g", player->family->name, player->amount));
}

/* "placements" has a digit for each game, so that the trials can draw on them. */
static void measure_placement(const Game *game, Policy player, Policy field, int games, json_t *row)
{
    g_autofree char *digits = g_malloc0(games + 1);
    Sample placements = {};
    double decisions = 0;

    for (int number = 0; number < games; number++) {
        MatchScore score = ladder_play(game, player, field, number, 1);
        double placement = ladder_placement(game, score);

        sample_add(&placements, placement);
        digits[number] = (char)('0' + lround(placement));
        decisions += (double)score.decisions;
    }
    json_object_update_new(row, json_pack("{s[ff] sf ss}", "placement", placements.mean,
                                          sample_standard_error(&placements), "decisions",
                                          decisions / games, "placements", digits));
}

json_t *measure_games(const Game *game, const json_t *field, const ZooPlayer *player, int games)
{
    Performance found = ladder_performance(game, zoo_policy(player), games);
    json_t *row = name_player(player);

    json_object_update_new(row,
                           json_pack("{s[ff] sf}", "rating", found.rating, found.standard_error,
                                     "decisions", found.decisions_per_game));
    if (field != NULL) {
        g_autoptr(Player) bot = ladder_bot_new(game, field);

        measure_placement(game, zoo_policy(player), policy_of_bot(bot), 2 * games, row);
    }
    return row;
}

struct GradedSet {
    GPtrArray *positions;
    GArray *values; /* Grade */
};

GradedSet *graded_set_read(const Game *game, const char *text)
{
    GradedSet set = {position_list_new(), grade_list_new()};

    rating_set_read(game, text, set.positions, set.values);
    return g_memdup2(&set, sizeof set);
}

void graded_set_free(void *set)
{
    g_ptr_array_unref(((GradedSet *)set)->positions);
    g_array_unref(((GradedSet *)set)->values);
    g_free(set);
}

/* Sets the pick's move, and returns its loss times the position's weight. */
static double answer(const Game *game, Policy player, Pick *pick, Rng *rng)
{
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(pick->position), REVEAL_NONE, &choice);
    Valuation valuation;

    valuation_read(game, pick->values, &choice, &valuation);
    pick->move = player.bot->choose(player.settings, &choice, rng);
    return pick->position->weight *
           valuation_find_named(game, &valuation, &choice, pick->move)->loss;
}

static json_t *write_mean(ClusterMean mean)
{
    return json_pack("[fff]", mean.value, mean.interval.low, mean.interval.high);
}

/* The forecasts are those of the curves that this build has, if it has any. */
static json_t *answer_set(const Game *game, Policy player, const GradedSet *set, Rng *rng)
{
    const RatingScale *scale = rating_scale_find(game);
    g_autoptr(Clusters) sums = clusters_new();
    g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(Pick));
    json_t *losses = json_array();

    for (guint i = 0; i < set->positions->len; i++) {
        Pick pick = {set->positions->pdata[i], &g_array_index(set->values, Grade, i)};
        double loss = answer(game, player, &pick, rng);

        clusters_add(sums, i, loss);
        json_array_append_new(losses, json_real(loss));
        g_array_append_val(picks, pick);
    }

    double most = scale != NULL ? scale->most_loss : game->judge->most_loss;
    ClusterMean loss = clusters_mean(sums, (Bounds){0, most, .soft = true}, 0.05);
    Imitation imitation = imitate(game, picks);
    json_t *reading = json_pack("{so so}", "loss", write_mean(loss), "losses", losses);

    if (!isnan(imitation.rating)) {
        /* json_real() gives NULL for NAN, which leaves the key out. */
        json_object_set_new(reading, "imitation",
                            json_pack("{sf sf so*}", "loss", imitation.loss, "rating",
                                      imitation.rating, "placement",
                                      json_real(imitation.placement)));
    }
    if (scale == NULL) {
        return reading;
    }

    HabitCorrection habits = imitation_correction(imitation, scale);
    json_object_set_new(reading, "rating",
                        write_mean(loss_curve_forecast(&scale->rating, loss, habits.rating)));
    if (scale->placement.count > 0) {
        json_object_set_new(
            reading, "placement",
            write_mean(loss_curve_forecast(&scale->placement, loss, habits.placement)));
    }
    return reading;
}

json_t *measure_answers(const Game *game, const ZooPlayer *player, const GPtrArray *sets,
                        uint64_t seed)
{
    json_t *row = name_player(player);
    json_t *readings = json_array();
    Rng rng = rng_new(seed);

    for (guint i = 0; i < sets->len; i++) {
        json_array_append_new(readings, answer_set(game, zoo_policy(player), sets->pdata[i], &rng));
    }
    json_object_update_new(row, json_pack("{ss si so}", "game", game->name, "judge_version",
                                          game->judge->version, "sets", readings));
    return row;
}

#include "probe/position_draw.h"

#include <math.h>

#include "games/position_generator.h"
#include "players/player.h"

enum { WEIGHT_STEPS = 1024 };

typedef struct {
    const Game *game;
    const void *rules;
    uint64_t seed;
    GPtrArray *bots; /* Player */
    int candidates;
    double least_stake;
    PositionFilter *choices; /* passes any decision with two options */
    GPtrArray *positions;
} Draw;

Position *position_of_draw(const Record *record, double weight)
{
    Position *position = position_of_deal(record, json_null());

    position->weight = weight;
    return position;
}

/* How widely the options' losses spread, at a rough look. It is never zero, so that any decision
 * can be drawn, and a poor guess costs precision but brings no bias. */
static double find_stake(const Draw *draw, Record record, size_t actions)
{
    Valuation valuation;
    double squares = 0;

    record.action_count = actions;
    judge_position(&record, &(ReviewSettings){.rollouts = 1, .rough = true}, &valuation);
    for (int i = 0; i < valuation.count; i++) {
        squares += pow(fmax(valuation.moves[i].loss, 0), 2);
    }
    return draw->least_stake + sqrt(squares / valuation.count);
}

/* One of a few random decisions, with a chance in proportion to its stake. The weight undoes that
 * preference, so it is 1 on average. */
static Position *pick_decision(const Draw *draw, Record record, const GArray *turns, Rng *rng)
{
    double total = 0;
    double picked_stake = 1;

    for (int i = 0; i < draw->candidates; i++) {
        size_t actions = g_array_index(turns, size_t, rng_below(rng, turns->len));
        double stake = find_stake(draw, record, actions);

        total += stake;
        if (rng_real(rng) * total < stake) {
            record.action_count = actions;
            picked_stake = stake;
        }
    }
    return position_of_draw(&record, round(WEIGHT_STEPS * total / draw->candidates / picked_stake) /
                                         WEIGHT_STEPS);
}

static void draw_one(void *number, void *context)
{
    const Draw *draw = context;
    int index = GPOINTER_TO_INT(number) - 1;
    Rng rng = rng_new(seed_mix(seed_mix(draw->seed, STREAM_POSITION), index));
    uint8_t dealt[MAX_DEALT_POSITION];
    Record record = {draw->game, draw->rules,
                     game_deal(draw->game, draw->rules, draw->seed, index, dealt)};
    g_autoptr(GByteArray) actions = g_byte_array_new();
    SeatBrief seats[MAX_SEATS] = {};

    for (int seat = 0; seat < draw->game->simulator->seats; seat++) {
        player_brief(draw->bots->pdata[rng_below(&rng, draw->bots->len)], &seats[seat]);
    }
    position_play_deal(&record, seats, 0, &rng, actions);

    g_autoptr(GArray) turns = position_filter_record(draw->choices, &record);
    draw->positions->pdata[index] = pick_decision(draw, record, turns, &rng);
}

void positions_draw(const Game *game, const json_t *recipe, int seed, int count, int threads,
                    GPtrArray *positions)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autoptr(GPtrArray) bots = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);
    g_autoptr(PositionFilter) choices = position_filter_new(game, NULL, NULL);
    const json_t *specs = json_object_get(recipe, "players");
    int version = (int)json_integer_value(json_object_get(recipe, "version"));
    int first = (int)positions->len;
    Draw draw = {
        .game = game,
        .rules = rules,
        .seed = seed_mix(seed_mix(STREAM_POSITION, version), seed) >> 16,
        .bots = bots,
        .candidates = (int)json_integer_value(json_object_get(recipe, "candidates")),
        .least_stake = json_number_value(json_object_get(recipe, "least_stake")),
        .choices = choices,
        .positions = positions,
    };

    for (size_t i = 0; i < json_array_size(specs); i++) {
        g_ptr_array_add(bots,
                        player_new(game, "bot", json_array_get(specs, i), NULL, NULL, NULL, NULL));
    }
    g_ptr_array_set_size(positions, MAX(count, first));

    GThreadPool *workers = g_thread_pool_new(draw_one, &draw, threads, FALSE, NULL);
    for (int index = first; index < count; index++) {
        g_thread_pool_push(workers, GINT_TO_POINTER(index + 1), NULL);
    }
    g_thread_pool_free(workers, FALSE, TRUE);
}

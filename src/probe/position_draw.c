#include "probe/position_draw.h"

#include <math.h>

#include "games/position_filter.h"
#include "games/wording.h"
#include "players/player.h"

enum { MOST_CANDIDATES = 64, WEIGHT_STEPS = 1024 };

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
    g_autofree char *label = g_strdup_printf(
        "deal %lld, turn %zu", (long long)record->start.deal + 1, record->action_count + 1);
    Position *position = position_new(label, (int64_t)record->start.deal);

    position->weight = weight;
    position_add_record(position, record);
    for (int seat = 0; seat < record->game->simulator->seats; seat++) {
        json_array_append_new(position->bots, json_null());
    }
    return position;
}

/* Plays a record without actions to its end. It then borrows `actions`. */
static void play_out(const Draw *draw, Record *record, Rng *rng, GByteArray *actions)
{
    const Simulator *simulator = draw->game->simulator;
    g_autofree void *state = record_replay(record, 0, NULL, NULL);
    SeatBrief seats[MAX_SEATS] = {};

    for (int seat = 0; seat < simulator->seats; seat++) {
        player_brief(draw->bots->pdata[rng_below(rng, draw->bots->len)], &seats[seat]);
    }
    for (SeatSet acting; (acting = simulator->to_act(state)) != 0;) {
        int seat = seat_set_first(acting);
        Choice choice;

        choice_init(&choice, simulator, state, seat, REVEAL_NONE);

        Action action = choice.legal_count > 1
                            ? seats[seat].bot->choose(seats[seat].settings, &choice, rng)
                            : choice.legal[0];
        g_byte_array_append(actions, &action, 1);
        simulator->apply(state, seat, action, NULL);
    }
    record->actions = actions->data;
    record->action_count = actions->len;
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
    size_t candidates[MOST_CANDIDATES];
    double stakes[MOST_CANDIDATES];
    double total = 0;
    int picked = 0;

    for (int i = 0; i < draw->candidates; i++) {
        candidates[i] = g_array_index(turns, size_t, rng_below(rng, turns->len));
        stakes[i] = find_stake(draw, record, candidates[i]);
        total += stakes[i];
        picked = rng_real(rng) * total < stakes[i] ? i : picked;
    }
    record.action_count = candidates[picked];
    return position_of_draw(
        &record, round(WEIGHT_STEPS * total / draw->candidates / stakes[picked]) / WEIGHT_STEPS);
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

    play_out(draw, &record, &rng, actions);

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

    g_assert(draw.candidates >= 1 && draw.candidates <= MOST_CANDIDATES);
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

/* Usage: mahjong_trace random|eager|crowded HANDS SEED
 * Plays tenhou-south and prints a JSON line for each hand: its wall, every legal list and choice,
 * the payments and what comes next. compare.py plays the same hands in another engine. */
#include <stdio.h>

#include "base/names.h"
#include "games/mahjong/formats/agreement.h"
#include "games/mahjong/formats/tenhou/codes.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/position.h"
#include "games/mahjong/words.h"
#include "games/record.h"

/* Eager play is the greedy bot's, with most kans and a few random moves. Crowded play is the same
 * on walls of few kinds at a time, where kans, yakuman and shared waits are common. */
typedef enum { POLICY_RANDOM, POLICY_EAGER, POLICY_CROWDED } Policy;

enum { CROWDED_WALLS = 8, LEAST_SPREAD = 8, MOST_SPREAD = 64 };

typedef struct {
    json_t *hand;
    int hands_left;
} Trace;

static json_t *points_json(const int32_t points[MAHJONG_SEATS])
{
    return json_pack("[iiii]", points[0], points[1], points[2], points[3]);
}

static json_t *standing_json(const MahjongTable *table)
{
    return json_pack("{si si si so}", "round", table->round, "honba", table->honba, "sticks",
                     table->sticks, "scores", points_json(table->scores));
}

/* Takes over `next`. */
static void print_hand(Trace *trace, json_t *next)
{
    json_object_set_new(trace->hand, "next", next);

    g_autofree char *line = json_to_line(trace->hand);
    puts(line);
    g_clear_pointer(&trace->hand, json_decref);
    trace->hands_left--;
}

static void start_hand(Trace *trace, const MahjongState *state)
{
    json_t *wall = json_array();

    if (trace->hand != NULL) {
        print_hand(trace, standing_json(&state->table));
    }
    for (int i = 0; i < WALL_TILES; i++) {
        json_array_append_new(wall, json_string(tile_name(state->wall.tiles[i])));
    }
    trace->hand = json_pack("{so so s[] s[]}", "start", standing_json(&state->table), "wall", wall,
                            "decisions", "wins");
}

static void receive(void *context, const void *data)
{
    Trace *trace = context;
    const MahjongEvent *event = data;

    if (event->type == EVENT_HAND_START) {
        start_hand(trace, event->state);
    } else if (event->type == EVENT_WIN) {
        const WinResult *win = event->win;

        json_array_append_new(json_object_get(trace->hand, "wins"),
                              json_pack("{si sb sb so}", "seat", event->seat, "yakuman",
                                        win->score.base >= BASE_YAKUMAN, "pao",
                                        win->liable != event->seat, "changes",
                                        points_json(win->changes)));
    } else if (event->type == EVENT_HAND_END) {
        json_object_set_new(trace->hand, "ending",
                            json_string(hand_ending_name(event->end->ending)));
        json_object_set_new(trace->hand, "changes", points_json(event->end->changes));
    } else if (event->type == EVENT_GAME_END) {
        print_hand(trace, json_pack("{so}", "scores", points_json(event->state->table.scores)));
    }
}

static json_t *action_json(const MahjongState *state, int seat, Action action)
{
    g_autofree char *words = action_words(state, seat, action);

    return json_string(words);
}

static void note_decision(Trace *trace, const MahjongState *state, const Choice *choice,
                          Action action)
{
    int seat = choice->view.seat;
    json_t *legal = json_array();

    for (int i = 0; i < choice->legal_count; i++) {
        json_array_append_new(legal, action_json(state, seat, choice->legal[i]));
    }
    json_array_append_new(json_object_get(trace->hand, "decisions"),
                          json_pack("{si so so si}", "seat", seat, "action",
                                    action_json(state, seat, action), "legal", legal, "together",
                                    kinds_count(mahjong_simulator.to_act(state))));
}

static Action choose(Policy policy, const Bot *greedy, const Choice *choice, Rng *rng)
{
    if (policy == POLICY_RANDOM || choice->legal_count == 1 || rng_below(rng, 16) == 0) {
        return choice->legal[rng_below(rng, choice->legal_count)];
    }
    for (int i = 0; i < choice->legal_count; i++) {
        Action action = choice->legal[i];
        bool is_kan = action_is_meld(action) && (action < ACTION_CHI || action == ACTION_OPEN_KAN);

        if (is_kan && rng_below(rng, 4) != 0) {
            return action;
        }
    }

    g_autofree void *settings = bot_new_settings(greedy);
    return greedy->choose(settings, choice, rng);
}

/* A sorted set, turned by a random amount and then shuffled only among near neighbours. */
static void crowd_wall(Tile wall[WALL_TILES], Rng *rng)
{
    Tile set[WALL_TILES];
    uint32_t turn = rng_below(rng, WALL_TILES);
    int spread = LEAST_SPREAD + rng_below(rng, MOST_SPREAD - LEAST_SPREAD);

    for (int id = 0; id < WALL_TILES; id++) {
        set[(id + turn) % WALL_TILES] = tenhou_tile(id, true);
    }
    for (int i = 0; i < WALL_TILES; i++) {
        int other = i + rng_below(rng, MIN(spread, WALL_TILES - i));

        wall[i] = set[other];
        set[other] = set[i];
    }
}

static void play_game(Trace *trace, const MahjongRules *rules, Policy policy, Rng *rng)
{
    const Bot *greedy = game_find_bot(&mahjong_game, "greedy", NULL);
    Tile walls[CROWDED_WALLS][WALL_TILES];
    uint8_t bytes[POSITION_HEADER_SIZE + sizeof walls];
    MahjongPosition position = {.scores = {25000, 25000, 25000, 25000},
                                .walls = walls[0],
                                .wall_count = policy == POLICY_CROWDED ? CROWDED_WALLS : 0};
    Start start = {rng_next(rng), 0, bytes, mahjong_position_size(&position)};
    Sink sink = {receive, trace};
    MahjongState state;

    for (size_t i = 0; i < position.wall_count; i++) {
        crowd_wall(walls[i], rng);
    }
    mahjong_position_encode(&position, bytes);
    mahjong_simulator.start(&state, rules, &start, &sink);
    while (trace->hands_left > 0 && mahjong_simulator.to_act(&state) != 0) {
        int seat = seat_set_first(mahjong_simulator.to_act(&state));
        Choice choice;

        choice_init(&choice, &mahjong_simulator, &state, seat, REVEAL_NONE);

        Action action = choose(policy, greedy, &choice, rng);
        note_decision(trace, &state, &choice, action);
        mahjong_simulator.apply(&state, seat, action, &sink);
    }
}

int main(int argc, char **argv)
{
    static const char *const policies[] = {"random", "eager", "crowded", NULL};
    int policy = argc == 4 ? name_find("policy", argv[1], policies, NULL) : -1;

    if (policy < 0) {
        fputs("usage: mahjong_trace random|eager|crowded HANDS SEED\n", stderr);
        return 2;
    }

    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, "tenhou-south", NULL);
    Trace trace = {.hands_left = (int)g_ascii_strtoll(argv[2], NULL, 10)};
    Rng rng = rng_new(g_ascii_strtoull(argv[3], NULL, 10));

    while (trace.hands_left > 0) {
        play_game(&trace, rules, policy, &rng);
    }
    json_decref(trace.hand);
    return 0;
}

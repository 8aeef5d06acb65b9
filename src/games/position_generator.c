#include "games/position_generator.h"

#include "base/error.h"
#include "games/luck.h"

enum { MOST_GAMES_IN_VAIN = 2000 };

void position_play_deal(Record *record, const SeatBrief seats[MAX_SEATS], int random_moves,
                        Rng *rng, GByteArray *actions)
{
    const Simulator *simulator = record->game->simulator;
    g_autofree void *state = record_replay(record, 0, NULL, NULL);

    while (simulator->to_act(state) != 0) {
        int seat = seat_set_first(simulator->to_act(state));
        const Policy policy = {(int)actions->len < random_moves ? &random_bot : seats[seat].bot,
                               seats[seat].settings};
        Action action = policy_choose(&policy, simulator, state, seat, rng);

        g_byte_array_append(actions, &action, 1);
        simulator->apply(state, seat, action, NULL);
    }
    record->actions = actions->data;
    record->action_count = actions->len;
}

Position *position_of_deal(const Record *record, json_t *bot)
{
    int64_t deal = (int64_t)record->start.deal;
    g_autofree char *label =
        g_strdup_printf("deal %lld, turn %zu", (long long)deal + 1, record->action_count + 1);
    Position *position = position_new(label, deal);

    position_add_record(position, record);
    for (int seat = 0; seat < record->game->simulator->seats; seat++) {
        json_array_append(position->bots, bot);
    }
    json_decref(bot);
    return position;
}

/* NULL if no decision of that game passes. */
static Position *generate_one(const Game *game, const PositionFilter *filter, const void *rules,
                              uint64_t seed, int64_t deal)
{
    uint8_t dealt[MAX_DEALT_POSITION];
    Record record = {game, rules, game_deal(game, rules, seed, deal, dealt), NULL, 0};
    Rng rng = rng_new(seed_mix(seed_mix(seed, STREAM_POSITION), deal));
    g_autoptr(GByteArray) actions = g_byte_array_new();
    const Bot *bot = game_find_bot(game, game->position_parser->bot, NULL);
    g_autofree void *settings = bot_new_settings(bot);
    SeatBrief seats[MAX_SEATS];

    for (int seat = 0; seat < MAX_SEATS; seat++) {
        seats[seat] = (SeatBrief){.bot = bot, .settings = settings};
    }
    position_play_deal(&record, seats, game->position_parser->random_moves, &rng, actions);

    g_autoptr(GArray) turns = position_filter_record(filter, &record);
    if (turns->len == 0) {
        return NULL;
    }
    record.action_count = g_array_index(turns, size_t, rng_below(&rng, turns->len));
    return position_of_deal(&record, json_string(game->position_parser->bot));
}

/* What the deciding seat sees. */
static GBytes *seen_bytes(const Position *position)
{
    const Simulator *simulator = position_record(position)->game->simulator;
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);
    GByteArray *seen = g_byte_array_new();

    g_byte_array_append(seen, choice.view.public_part, simulator->public_size);
    g_byte_array_append(seen, choice.view.hands[choice.view.seat], simulator->hand_size);
    return g_byte_array_free_to_bytes(seen);
}

bool positions_generate(const Game *game, const PositionFilter *filter, const void *rules,
                        uint64_t seed, int count, GPtrArray *positions, GError **error)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    int in_vain = 0;

    for (int64_t deal = 0; (int)positions->len < count; deal++) {
        g_autoptr(Position) position = generate_one(game, filter, rules, seed, deal);

        if (position != NULL && g_hash_table_add(known, seen_bytes(position))) {
            g_ptr_array_add(positions, g_steal_pointer(&position));
            in_vain = 0;
        } else if (++in_vain == MOST_GAMES_IN_VAIN) {
            return fail_input(error,
                              "after %u of %d positions, %d games in a row had no new one that "
                              "meets the conditions; loosen them",
                              positions->len, count, MOST_GAMES_IN_VAIN);
        }
    }
    return true;
}

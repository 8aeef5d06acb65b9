#include "games/mahjong/game.h"
#include "games/position.h"

#include "games/mahjong/bots/safety.h"
#include "games/mahjong/positions/hidden_tiles.h"
#include "games/mahjong/positions/typed_reader.h"
#include "games/mahjong/rules/shanten.h"

static const MahjongTable *table_of(const Choice *choice)
{
    return choice->view.public_part;
}

static int count_own_melds(const Choice *choice)
{
    return table_of(choice)->seats[choice->view.seat].melds.count;
}

/* After the best discard, on the seat's own turn. */
static int count_shanten(const Choice *choice)
{
    const MahjongHand *hand = choice->view.hands[choice->view.seat];

    return MAX(shanten_of(&hand->tiles, count_own_melds(choice)), 0);
}

static int count_opponents_in_riichi(const Choice *choice)
{
    return kinds_count(safety_riichi_seats(table_of(choice), choice->view.seat));
}

static int count_dealer(const Choice *choice)
{
    return choice->view.seat == table_dealer(table_of(choice));
}

static int count_tiles_left(const Choice *choice)
{
    return table_of(choice)->draws_left;
}

static int count_round(const Choice *choice)
{
    return table_of(choice)->round + 1;
}

static int count_placement(const Choice *choice)
{
    return table_placement(table_of(choice), choice->view.seat);
}

static bool read_positions(const Game *game, const void *rules, const char *text, size_t size,
                           uint64_t seed, GPtrArray *positions, GError **error)
{
    g_autoptr(GArray) typed_positions = typed_positions_read(text, size, rules, error);

    for (guint i = 0; typed_positions != NULL && i < typed_positions->len; i++) {
        const TypedPosition *typed = &g_array_index(typed_positions, TypedPosition, i);
        g_autofree char *line = g_strdup_printf("line %d", typed->lines[KEY_HAND]);
        Position *position = position_new(typed->name[0] != '\0' ? typed->name : line, i);
        Rng rng = rng_new(seed_mix(seed_mix(seed, STREAM_POSITION), i));
        HandHistory history;

        g_ptr_array_add(positions, position);
        if (!hand_history_invent(&history, typed, rules, &rng, error) ||
            !hidden_tiles_add_record(&history, game, &rng, position, error)) {
            return false;
        }
    }
    return typed_positions != NULL;
}

const PositionParser mahjong_position_parser = {
    .phases = (const char *const[]){"early", "middle", "late", NULL},
    .traits = (const PositionTrait[]){{"shanten", count_shanten},
                                      {"opponent-riichi", count_opponents_in_riichi},
                                      {"melds", count_own_melds},
                                      {"dealer", count_dealer},
                                      {"tiles-left", count_tiles_left},
                                      {"round", count_round},
                                      {"placement", count_placement},
                                      {0}},
    .bot = "cautious",
    .read = read_positions,
};

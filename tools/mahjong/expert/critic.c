#include "critic.h"

#include "games/mahjong/bots/safety.h"
#include "games/mahjong/expert/input_writer.h"
#include "games/mahjong/expert/placement.h"
#include "games/mahjong/rules/score.h"

const NetworkShape critic_shape = {CRITIC_SHARED_INPUTS, CRITIC_ROW_INPUTS, 128, 32, 16};

/* One seat's hand; the deciding seat's as its best move leaves it. */
typedef struct {
    int shanten;
    KindSet accepted, rons;
    bool riichi;
    float tsumo, deal_in; /* the deciding seat's change of placement by its tsumo, and by its ron */
} Outlook;

static float likely_points(const MahjongTable *table, int seat, const Tiles *tiles,
                           const Melds *melds, const Outlook *outlook)
{
    int han = 2 + count_dora(tiles, melds, table->indicators, table->indicator_count) +
              count_red_fives(tiles, melds) - melds->open;
    Score score;

    if (outlook->shanten == 0 && outlook->accepted != 0 &&
        table_ron_scores(table, seat, tiles, melds, kinds_first(outlook->accepted), &score)) {
        han = score.han + outlook->riichi;
    }
    return (float)score_points(score_basic_points(han, 30), seat == table_dealer(table), false);
}

static void look_at_hands(const MahjongState *state, const Analysis *analysis,
                          Outlook outlooks[MAHJONG_SEATS])
{
    const MahjongTable *table = &state->table;
    const MoveCandidate *best = &analysis->candidates.items[analysis->best];
    int own = analysis->candidates.view->seat;
    float now = placement_now(table, own);
    View view;

    mahjong_simulator.view(state, own, REVEAL_HANDS, &view);
    for (int steps = 0; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(own, steps);
        const Tiles *tiles = steps == 0 ? &best->after.tiles : &state->hands[seat].tiles;
        const Melds *melds = steps == 0 ? &best->after.melds : &table->seats[seat].melds;
        ShantenKinds accepted = shanten_accepted(tiles, melds->count);
        Outlook *outlook = &outlooks[steps];

        *outlook = (Outlook){
            .shanten = accepted.shanten,
            .accepted = accepted.kinds,
            .rons = steps > 0 ? safety_ron_kinds(&view, seat)
                              : accepted.kinds * (accepted.shanten == 0),
            .riichi =
                table->seats[seat].riichi != 0 || (steps == 0 && action_is_riichi(best->action)),
        };

        int points = (int)likely_points(table, seat, tiles, melds, outlook);
        outlook->tsumo = placement_after_win(table, own, seat, seat, points) - now;
        outlook->deal_in = placement_after_win(table, own, seat, own, points) - now;
    }
}

static void write_hands(const MahjongState *state, int seat, const Prospect *own,
                        const Outlook outlooks[MAHJONG_SEATS], int16_t *inputs)
{
    const MahjongTable *table = &state->table;
    InputWriter writer = input_writer(inputs, CRITIC_SHARED_INPUTS - TABLE_INPUTS - MOVE_INPUTS);
    Unseen wall = {};
    float dealt_in = 0;

    for (int i = 0; i < table->draws_left; i++) {
        wall.counts[tile_kind(state->wall.tiles[table_next_draw(table) + i])]++;
    }
    for (int steps = 0; steps < MAHJONG_SEATS; steps++) {
        const Outlook *outlook = &outlooks[steps];
        float live = portable_log(1.F + unseen_among(&wall, outlook->accepted));
        bool deals_in = steps > 0 && own->discard != TILE_NONE &&
                        kinds_have(outlook->rons, tile_kind(own->discard));

        put_one_of(&writer, outlook->shanten, 4);
        put_real(&writer, outlook->shanten == 0 ? live : 0);
        put_real(&writer, outlook->shanten == 0 ? 3 * live * outlook->tsumo : 0);
        put_real(&writer, outlook->shanten == 1 ? live / 2 : 0);
        put_real(&writer, outlook->shanten >= 2 ? live / 3 : 0);
        put_real(&writer, 4 * outlook->tsumo / (1.F + outlook->shanten));
        put_real(&writer, 2 * outlook->deal_in / (1.F + outlook->shanten));
        put_real(&writer, (outlook->rons & own->tiles.over[0]) != 0 ? 2 * outlook->deal_in : 0);
        put_flag(&writer, outlook->rons != 0);
        put_flag(&writer, deals_in);
        dealt_in += deals_in ? outlook->deal_in : 0;
    }
    put_real(&writer, 3 * dealt_in);
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        const Tiles *tiles = &state->hands[seat_after(seat, steps)].tiles;

        put_count(&writer, kinds_count(outlooks[0].rons & tiles->over[0]), 1);
    }
    input_writer_finish(&writer);
}

/* Who draws what if nobody calls, up to the first tsumo. */
static void write_draws(const MahjongState *state, int own, const Outlook outlooks[MAHJONG_SEATS],
                        int16_t *inputs)
{
    const MahjongTable *table = &state->table;
    InputWriter writer = input_writer(inputs, CRITIC_ROW_INPUTS);
    bool over = false;

    put_flag(&writer, true);
    for (int i = 0; i < 2 * MAHJONG_SEATS && i < table->draws_left && !over; i++) {
        int steps = seat_after(table->turn + 1 + i, -own);
        const Outlook *drawer = &outlooks[steps];
        Tile tile = state->wall.tiles[table_next_draw(table) + i];
        bool accepted = kinds_have(drawer->accepted, tile_kind(tile));
        float feeds = 0;

        for (int other = 0; other < MAHJONG_SEATS; other++) {
            if (other != steps && kinds_have(outlooks[other].rons, tile_kind(tile))) {
                feeds += steps == 0 ? outlooks[other].deal_in : outlooks[other].tsumo;
            }
        }
        over = accepted && drawer->shanten == 0;
        writer.next = inputs + 2 + 7 * (i / MAHJONG_SEATS * MAHJONG_SEATS + steps);
        put_flag(&writer, over);
        put_real(&writer, over ? 3 * drawer->tsumo : 0);
        put_flag(&writer, accepted && drawer->shanten == 1);
        put_flag(&writer, accepted && drawer->shanten > 1);
        put_real(&writer, !over && drawer->riichi ? 3 * feeds : 0);
        put_real(&writer, !over && !drawer->riichi ? 3 * feeds : 0);
        put_count(&writer, table_tile_dora(table, tile), 1);
    }
    input_writer_finish(&writer);
}

void critic_run(Critique *critique, const Network *critic, const MahjongState *state,
                const Analysis *analysis)
{
    Outlook outlooks[MAHJONG_SEATS];
    int seat = analysis->candidates.view->seat;

    look_at_hands(state, analysis, outlooks);
    memcpy(critique->shared, analysis->table_inputs, sizeof analysis->table_inputs);
    memcpy(critique->shared + TABLE_INPUTS, analysis->move_inputs[analysis->best],
           MOVE_INPUTS * sizeof(int16_t));
    write_hands(state, seat, &analysis->candidates.items[analysis->best].after, outlooks,
                critique->shared + TABLE_INPUTS + MOVE_INPUTS);
    memset(critique->rows[CRITIC_BEFORE_LUCK], 0, sizeof critique->rows[0]);
    write_draws(state, seat, outlooks, critique->rows[CRITIC_AFTER_LUCK]);
    network_run(critic, critique->shared, critique->rows[0], CRITIC_ROW_INPUTS, CRITIC_ROWS,
                critique->activations);
}

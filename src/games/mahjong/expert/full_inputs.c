#include "games/mahjong/expert/full_inputs.h"

#include <math.h>

#include "games/mahjong/bots/safety.h"
#include "games/mahjong/expert/input_writer.h"
#include "games/mahjong/expert/placement.h"

enum { OPPONENTS = MAHJONG_SEATS - 1, SAFEST_TILES = 3, SOLO_INPUTS = 14, DANGER_INPUTS = 11 };

/* What all rows of one decision have in common. */
typedef struct {
    const Analysis *analysis;
    const MahjongTable *table;
    int seat;
    float placement;
    float mean_points[OPPONENTS];    /* of each one's ron */
    float placement_loss[OPPONENTS]; /* by dealing into that */
    float loss[KINDS];               /* expected from a discard, in thousands of points */
    float exposure[KINDS];           /* its chance to deal in, were every opponent in tenpai */
    float in_wall[KINDS];            /* unseen copies that no opponent is thought to hold */
    float wall_share;                /* of all unseen tiles */
    float least_loss;                /* among the discards */
    SoloValue best;                  /* the most of each figure */
} Context;

static float placement_change(const Context *context, int winner, int payer, float points)
{
    return placement_after_win(context->table, context->seat, winner, payer, (int)points) -
           context->placement;
}

static void weigh_opponents(Context *context)
{
    const Unseen *unseen = &context->analysis->candidates.unseen;
    float in_wall = 0;

    for (int kind = 0; kind < KINDS; kind++) {
        context->in_wall[kind] = unseen->counts[kind];
    }
    for (int i = 0; i < OPPONENTS; i++) {
        const OpponentEstimate *opponent = &context->analysis->opponents[i];
        int seat = seat_after(context->seat, i + 1);
        bool shown = context->analysis->candidates.view->hands[seat] != NULL;
        float rons = 1e-6F;
        float points = 0;

        for (int kind = 0; kind < KINDS; kind++) {
            float loss = opponent->rons[kind] * opponent->ron_points[kind];

            context->loss[kind] += opponent->shanten[0] * loss / 1000;
            context->exposure[kind] += opponent->rons[kind];
            context->in_wall[kind] -= shown ? 0 : opponent->held[kind];
            rons += opponent->rons[kind];
            points += loss;
        }
        context->mean_points[i] = points / rons;
        context->placement_loss[i] = placement_change(context, seat, context->seat, points / rons);
    }
    for (int kind = 0; kind < KINDS; kind++) {
        in_wall += context->in_wall[kind];
    }
    context->wall_share = MAX(in_wall, 1) / (float)unseen_among(unseen, KINDS_ALL);
}

static void find_extremes(Context *context)
{
    const Candidates *candidates = &context->analysis->candidates;

    context->least_loss = 6;
    for (int i = 0; i < candidates->count; i++) {
        const SoloValue *solo = &context->analysis->solo[i];
        Tile discard = candidates->items[i].after.discard;
        float loss = discard != TILE_NONE ? context->loss[tile_kind(discard)] : 0;

        context->least_loss = MIN(context->least_loss, loss);
        context->best.tenpai = MAX(context->best.tenpai, solo->tenpai);
        context->best.win = MAX(context->best.win, solo->win);
        context->best.points = MAX(context->best.points, solo->points);
        context->best.worth = MAX(context->best.worth, solo->worth);
    }
}

static void write_table(const Context *context, int16_t *inputs)
{
    static const float wins[] = {1100, 2700, 5200, 8000, 12000};
    const MahjongTable *table = context->table;
    const Unseen *unseen = &context->analysis->candidates.unseen;
    InputWriter writer = input_writer(inputs, TABLE_INPUTS - BASIC_TABLE_INPUTS);
    float tenpai = 0;
    float draw_loss = 0;

    for (int i = 0; i < OPPONENTS; i++) {
        const OpponentEstimate *opponent = &context->analysis->opponents[i];
        int seat = seat_after(context->seat, i + 1);
        float points = context->mean_points[i];

        put_real(&writer, opponent->shanten[0]);
        put_real(&writer, opponent->shanten[1]);
        put_flag(&writer, table->seats[seat].riichi != 0);
        put_count(&writer, table->seats[seat].melds.count, 2);
        put_real(&writer, points / 6000);
        put_real(&writer, opponent->shanten[0] * points / 6000);
        put_real(&writer, 2 * context->placement_loss[i]);
        put_real(&writer, 2 * opponent->shanten[0] * context->placement_loss[i]);
        put_real(&writer, 3 * placement_change(context, seat, seat, points));
        put_real(&writer, (float)(table->scores[seat] - table->scores[context->seat]) / 20000);
        tenpai += opponent->shanten[0];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(wins); i++) {
        put_real(&writer, 2 * placement_change(context, context->seat, context->seat, wins[i]));
    }
    for (int kind = 0; kind < KINDS; kind++) {
        draw_loss += unseen->counts[kind] * context->loss[kind];
    }
    put_real(&writer, context->placement - 2.5F);
    put_real(&writer, tenpai);
    put_real(&writer, 3 * draw_loss / (float)unseen_among(unseen, KINDS_ALL));
    put_real(&writer, 3 * context->least_loss);
    put_real(&writer, 2 * context->best.win);
    put_real(&writer, sqrtf(context->best.worth / 1000));
    put_flag(&writer, context->analysis->depth == DEPTH_FULL);
    put_flag(&writer, table->rules.extension && table->round >= rules_last_round(&table->rules));
    put_one_of(&writer, seat_after(table->turn, -context->seat), MAHJONG_SEATS);
    input_writer_finish(&writer);
}

/* 0 for the best, and down to -1. */
static float shortfall(float value, float best)
{
    return best > 0 ? value / best - 1 : 0;
}

static void put_solo(InputWriter *writer, const Context *context, int index)
{
    const SoloValue *solo = &context->analysis->solo[index];
    float behind = shortfall(solo->worth, context->best.worth);
    float win_points = solo->win > 0 ? solo->points / solo->win : 0;

    if (!context->analysis->calculated[index]) {
        put_zeros(writer, SOLO_INPUTS);
        return;
    }

    float gain = -placement_change(context, context->seat, context->seat, 0.8F * win_points);
    put_flag(writer, true);
    put_flag(writer, solo->win == 0);
    put_real(writer, solo->tenpai);
    put_real(writer, 2 * sqrtf(solo->win));
    put_real(writer, sqrtf(solo->worth / 1000));
    put_real(writer, solo->worth / 2000);
    put_real(writer, win_points / 8000);
    put_real(writer, 2 * gain);
    put_real(writer, 6 * gain * solo->win);
    put_real(writer, 3 * behind);
    put_real(writer, MAX(15 * behind, -1.5F) + 1.5F);
    put_real(writer, 3 * shortfall(solo->win, context->best.win));
    put_real(writer, 3 * shortfall(solo->points, context->best.points));
    put_real(writer, 3 * shortfall(solo->tenpai, context->best.tenpai));
}

static void put_danger(InputWriter *writer, const Context *context, Tile discard)
{
    float placement_loss = 0;

    if (discard == TILE_NONE) {
        put_zeros(writer, DANGER_INPUTS);
        return;
    }

    int kind = tile_kind(discard);
    for (int i = 0; i < OPPONENTS; i++) {
        const OpponentEstimate *opponent = &context->analysis->opponents[i];
        float chance = opponent->shanten[0] * opponent->rons[kind];

        put_real(writer, 10 * chance);
        put_real(writer, opponent->held[kind]);
        placement_loss += chance * context->placement_loss[i];
    }
    put_real(writer, 2 * context->loss[kind]);
    put_real(writer, 2 * sqrtf(context->loss[kind]));
    put_real(writer, MIN(10 * (context->loss[kind] - context->least_loss), 1.5F));
    put_real(writer, 30 * placement_loss);
    put_real(writer, 5 * context->exposure[kind]);
}

/* How well the hand could fold afterwards, and what its loose tiles would cost to let go. */
static void put_defence(InputWriter *writer, const Context *context, const Tiles *tiles)
{
    KindSet held = tiles->over[0];
    KindSet loose = held & ~tiles->over[1] & ~kinds_within(held, 1);
    float safest[SAFEST_TILES] = {1, 1, 1};
    float least_rons[OPPONENTS] = {0.2F, 0.2F, 0.2F};
    float total = 0;
    float loose_loss = 0;
    float loose_exposure = 0;

    for (KindSet kinds = held; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);
        float loss = context->loss[kind] / tiles->counts[kind];

        total += context->loss[kind];
        loose_loss += kinds_have(loose, kind) * context->loss[kind];
        loose_exposure += kinds_have(loose, kind) * context->exposure[kind];
        for (int i = 0; i < SAFEST_TILES; i++) {
            float higher = MAX(safest[i], loss);

            safest[i] = MIN(safest[i], loss);
            loss = higher;
        }
        for (int i = 0; i < OPPONENTS; i++) {
            least_rons[i] = MIN(least_rons[i], context->analysis->opponents[i].rons[kind]);
        }
    }
    for (int i = 0; i < SAFEST_TILES; i++) {
        put_real(writer, 2 * sqrtf(safest[i]));
    }
    for (int i = 0; i < OPPONENTS; i++) {
        put_real(writer, 5 * sqrtf(least_rons[i]));
    }
    put_real(writer, total / 3);
    put_real(writer, loose_loss);
    put_real(writer, 3 * loose_exposure);
}

/* How readily the accepted tiles will come: from the wall, by a call, or as a careless discard. */
static void put_supply(InputWriter *writer, const Context *context, const MoveCandidate *candidate)
{
    const Unseen *unseen = &context->analysis->candidates.unseen;
    const Prospect *after = &candidate->after;
    KindSet held = after->tiles.over[0];
    KindSet river = context->table->seats[context->seat].discarded;
    float width = (float)MAX(candidate->width, 1);
    float in_wall = 0;
    float loss = 0;

    for (KindSet kinds = after->accepted; kinds != 0; kinds &= kinds - 1) {
        in_wall += context->in_wall[kinds_first(kinds)];
        loss += unseen->counts[kinds_first(kinds)] * context->loss[kinds_first(kinds)];
    }
    river |= after->discard != TILE_NONE ? kind_bit(tile_kind(after->discard)) : 0;

    KindSet waits = after->shanten == 0 ? after->accepted : 0;
    put_real(writer, 4 * (in_wall / context->wall_share - (float)candidate->width) / width);
    put_real(writer, 2 * loss / width);
    put_count(writer, unseen_among(unseen, after->accepted & after->tiles.over[1]), 4);
    put_count(writer, unseen_among(unseen, after->accepted & kinds_making_runs(held)), 16);
    put_count(writer, unseen_among(unseen, after->accepted & river), 4);
    put_count(writer, unseen_among(unseen, waits & kinds_suji(river)), 4);
    put_count(writer, unseen_among(unseen, waits & KINDS_HONOURS), 2);
    put_count(writer, unseen_among(unseen, waits & KINDS_OF_RANKS(0x038)), 4);
    put_count(writer, unseen_among(unseen, kinds_within(held, 2) & ~held) - 48, 16);
    put_count(writer, unseen_among(unseen, held & ~after->tiles.over[1] & KINDS_HONOURS), 4);
}

/* The unseen tiles that advance a hand that keeps only these kinds. */
static int width_within(const Prospect *after, const Unseen *unseen, KindSet kinds)
{
    if ((after->melds.kinds & ~kinds) != 0 || kinds_count(after->tiles.over[0] & ~kinds) > 4) {
        return 0;
    }

    Tiles kept = tiles_keys_within(&after->tiles, kinds);
    return unseen_among(unseen, shanten_accepted(&kept, after->melds.count).kinds & kinds);
}

/* Yaku that are further off than the calculator looks. */
static void put_distant_yaku(InputWriter *writer, const Context *context, const Prospect *after)
{
    const Unseen *unseen = &context->analysis->candidates.unseen;
    KindSet flush = flush_kinds(&after->tiles, &after->melds);
    KindSet all = after->tiles.over[0] | after->melds.kinds;
    KindSet pairs = after->tiles.over[1];
    int colours = 0;
    int straight = 0;

    for (int rank = 0; rank < 7; rank++) {
        colours = MAX(colours, kinds_count(all & KINDS_OF_RANKS(7 << rank)));
    }
    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        straight = MAX(straight, kinds_count(all & KINDS_OF_SUIT(suit)));
    }
    put_count(writer, MAX(0, colours - 5), 2);
    put_flag(writer, colours == 9);
    put_count(writer, MAX(0, straight - 5), 2);
    put_flag(writer, straight == 9);
    put_count(writer, width_within(after, unseen, KINDS_ALL & ~KINDS_ORPHANS), 32);
    put_count(writer, width_within(after, unseen, flush), 16);
    put_count(writer, kinds_count(all & ~flush), 4);
    put_count(writer, kinds_count(all & KINDS_OF_RANKS(0x038)), 4);
    put_count(writer, kinds_count(pairs & kinds_within(pairs, 1)), 2);
    put_count(writer, kinds_count(pairs & KINDS_ORPHANS), 2);
    put_count(writer, kinds_count(all & kinds_within(context->table->dora, 1)), 2);
    put_flag(writer, !prospect_keeps_yaku(after, context->table, context->seat));
}

void full_inputs_write(Analysis *analysis)
{
    const Candidates *candidates = &analysis->candidates;
    Context context = {
        .analysis = analysis,
        .table = candidates->view->public_part,
        .seat = candidates->view->seat,
    };

    context.placement = placement_now(context.table, context.seat);
    weigh_opponents(&context);
    find_extremes(&context);
    write_table(&context, analysis->table_inputs + BASIC_TABLE_INPUTS);
    for (int i = 0; i < candidates->count; i++) {
        const MoveCandidate *candidate = &candidates->items[i];
        InputWriter writer = input_writer(analysis->move_inputs[i] + BASIC_MOVE_INPUTS,
                                          MOVE_INPUTS - BASIC_MOVE_INPUTS);

        put_solo(&writer, &context, i);
        put_danger(&writer, &context, candidate->after.discard);
        put_defence(&writer, &context, &candidate->after.tiles);
        put_supply(&writer, &context, candidate);
        put_distant_yaku(&writer, &context, &candidate->after);
        input_writer_finish(&writer);
    }
}

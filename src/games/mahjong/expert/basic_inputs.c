#include "games/mahjong/expert/basic_inputs.h"

#include "games/mahjong/expert/input_writer.h"
#include "games/mahjong/rules/score.h"

enum { OUT_OF_REACH = 8, DISCARD_INPUTS = 27, THREAT_INPUTS = 6 };

/* An opponent who may be in tenpai, judged by rule of thumb. */
typedef struct {
    bool riichi;
    float weight;      /* how likely and how dear its tenpai is */
    float wait_weight; /* the same, shared among the waits that remain possible */
    KindSet live, near_river, flush;
} Threat;

/* What all rows of one decision have in common. */
typedef struct {
    const MahjongTable *table;
    int seat;
    const Unseen *unseen;
    KindSet value_kinds, flush;
    int least_shanten, widest;
    int threat_count;
    Threat threats[MAHJONG_SEATS - 1];
} Context;

int table_meld_han(const MahjongTable *table, int seat)
{
    const Melds *melds = &table->seats[seat].melds;
    int han = 0;

    for (const Meld *meld = melds->items; meld < melds->items + melds->count; meld++) {
        int dora = kinds_count(meld_kinds(meld) & table->dora);

        han += meld->red + dora * (meld->type == MELD_CHI ? 1 : 3) +
               kinds_have(table_value_kinds(table, seat), meld->kind);
    }
    return han;
}

KindSet flush_kinds(const Tiles *tiles, const Melds *melds)
{
    int best = 0;
    int longest = -1;

    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        int length = tiles_suit_length(tiles, suit) +
                     MAX_HAND_TILES * ((melds->kinds & KINDS_OF_SUIT(suit)) != 0);

        best = length > longest ? suit : best;
        longest = MAX(longest, length);
    }
    return KINDS_OF_SUIT(best) | KINDS_HONOURS;
}

static void find_threats(Context *context)
{
    const MahjongTable *table = context->table;
    float late = 1 - (float)table->draws_left / LIVE_DRAWS;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(context->seat, steps);
        const MahjongSeat *other = &table->seats[seat];
        KindSet live = ~table_genbutsu(table, seat);
        float weight = 0.3F * late * late;

        if (other->riichi != 0) {
            weight = 1;
        } else if (other->melds.open) {
            weight = late * other->melds.count * (0.25F + 0.12F * table_meld_han(table, seat));
        }
        if (weight < 0.08F) {
            continue;
        }
        weight *= seat == table_dealer(table) ? 1.4F : 1;

        KindSet flush = flush_kinds(&(Tiles){}, &other->melds);
        context->threats[context->threat_count++] = (Threat){
            .riichi = other->riichi != 0,
            .weight = weight,
            .wait_weight = weight * 16 / (4 + kinds_count(live & live >> 3 & KINDS_OF_RANKS(0x3f))),
            .live = live,
            .near_river = kinds_within(other->discarded, 1),
            .flush = other->melds.open && (other->melds.kinds & ~flush) == 0 ? flush : 0,
        };
    }
}

static void put_opponents(InputWriter *writer, const MahjongTable *table, int seat)
{
    int dealer = table_dealer(table);
    int riichi = 0;
    int melds = 0;
    int most_melds = 0;
    int most_han = 0;
    bool ippatsu = false;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        const MahjongSeat *other = &table->seats[seat_after(seat, steps)];
        int han = table_meld_han(table, seat_after(seat, steps));

        riichi += other->riichi != 0;
        ippatsu |= other->ippatsu;
        melds += other->melds.count;
        most_melds = MAX(most_melds, other->melds.count);
        most_han = MAX(most_han, han);
    }
    put_one_of(writer, riichi, 3);
    put_flag(writer, ippatsu);
    put_flag(writer, seat != dealer && table->seats[dealer].riichi != 0);
    put_count(writer, seat != dealer ? table->seats[dealer].melds.count : 0, 2);
    put_one_of(writer, most_melds, 4);
    put_count(writer, melds, 4);
    put_count(writer, most_han, 4);
}

static void put_standing(InputWriter *writer, const MahjongTable *table, int seat)
{
    int rounds_after = rules_last_round(&table->rules) - table->round;
    int place = table_placement(table, seat) - 1;
    int above = INT32_MAX;
    int below = INT32_MAX;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int gap = table->scores[seat_after(seat, steps)] - table->scores[seat];

        above = gap > 0 ? MIN(above, gap) : above;
        below = gap <= 0 ? MIN(below, -gap) : below;
    }
    put_one_of(writer, rounds_after, 5);
    put_one_of(writer, place, 4);
    put_one_of(writer, rounds_after <= 0 ? place : 4, 5);
    for (int scale = 2500; scale <= 10000; scale *= 4) {
        put_real(writer, (float)scale / ((float)scale + (float)above));
        put_real(writer, (float)scale / ((float)scale + (float)below));
    }
    put_real(writer, (float)(table->scores[seat] - table->rules.starting_points) / 15000);
    put_one_of(writer, table_seat_wind(table, seat) - KIND_EAST, MAHJONG_SEATS);
}

static void write_table(const Context *context, int16_t *inputs)
{
    const MahjongTable *table = context->table;
    InputWriter writer = input_writer(inputs, BASIC_TABLE_INPUTS);
    int draws = table->draws_left;

    put_flag(&writer, true);
    put_count(&writer, draws - LIVE_DRAWS / 2, 32);
    put_one_of(&writer, draws < 8 ? draws / 4 : draws / 8 + 1, 10);
    put_real(&writer, 0.5F * table->sticks + 0.15F * table->honba);
    put_count(&writer, table->indicator_count - 1, 1);
    put_flag(&writer, table_has_offer(table));
    put_flag(&writer, table->seats[context->seat].riichi != 0);
    put_one_of(&writer, context->least_shanten, 5);
    put_opponents(&writer, table, context->seat);
    put_standing(&writer, table, context->seat);
    input_writer_finish(&writer);
}

static int action_class(Action action)
{
    enum { DISCARD, RIICHI, CHI, PON, OPEN_KAN, OWN_KAN, PASS };

    if (action_is_discard(action)) {
        return action_is_riichi(action) ? RIICHI : DISCARD;
    }
    if (action < ACTION_OPEN_KAN) {
        return action < ACTION_CHI ? OWN_KAN : action_is_chi(action) ? CHI : PON;
    }
    return action == ACTION_OPEN_KAN ? OPEN_KAN : PASS;
}

static void put_speed(InputWriter *writer, const Context *context, const MoveCandidate *candidate)
{
    const Prospect *after = &candidate->after;
    const Tiles *tiles = &after->tiles;
    const MahjongSeat *own = &context->table->seats[context->seat];
    KindSet held = tiles->over[0];
    int steps = MIN(after->shanten, 3);
    bool least = after->shanten == context->least_shanten;

    put_one_of(writer, action_class(candidate->action), 7);
    put_count(writer, after->shanten - context->least_shanten, 1);
    put_one_of(writer, after->shanten, 6);
    put_zeros(writer, steps);
    put_real(writer, portable_log(1.F + candidate->width) - 0.6F * steps - 1.6F);
    put_zeros(writer, 3 - steps);
    put_real(writer,
             least ? 4.F * (candidate->width - context->widest) / (context->widest + 1) : 0);
    put_count(writer, shanten_standard(tiles, after->melds.count) - after->shanten, 1);
    put_count(writer, after->melds.count, 2);
    put_flag(writer, after->melds.open);
    put_flag(writer, after->melds.open && !own->melds.open);
    put_flag(writer, (after->accepted & own->discarded) != 0);
    put_one_of(writer, tiles->kinds_over[1], 6);
    put_count(writer, tiles->kinds_over[2], 1);
    put_count(writer, kinds_count(held & held >> 1 & KINDS_OF_RANKS(0x07e)), 2);
    put_count(writer, kinds_count(held & held >> 1 & held >> 2 & KINDS_OF_RANKS(0x07f)), 2);
    put_count(writer, unseen_among(context->unseen, kinds_within(held, 1) & ~held) - 32, 16);
}

/* How much further from tenpai the hand is if it keeps only these kinds. */
static int extra_shanten(const Prospect *after, KindSet kinds)
{
    if ((after->melds.kinds & ~kinds) != 0) {
        return OUT_OF_REACH;
    }

    Tiles kept = tiles_keys_within(&after->tiles, kinds);
    return shanten_standard(&kept, after->melds.count) - after->shanten;
}

static void put_yaku(InputWriter *writer, const Context *context, const Prospect *after)
{
    const MahjongTable *table = context->table;
    const Tiles *tiles = &after->tiles;
    KindSet value = context->value_kinds;
    KindSet singles = tiles->over[0] & ~tiles->over[1];
    KindSet triplets = (tiles->over[2] | after->melds.kinds) & value;
    int dora = count_dora(tiles, &after->melds, table->indicators, table->indicator_count) +
               count_red_fives(tiles, &after->melds);
    bool tanyao = table->rules.open_tanyao || !after->melds.open;
    int simples = tanyao ? extra_shanten(after, ~KINDS_ORPHANS) : OUT_OF_REACH;
    int flush = extra_shanten(after, context->flush);
    int sets = tiles->kinds_over[1] + tiles->kinds_over[2] + 2 * after->melds.count;

    for (int i = 0; i < after->melds.count; i++) {
        sets = after->melds.items[i].type == MELD_CHI ? 0 : sets;
    }
    put_count(writer, MIN(dora, 8), 2);
    put_flag(writer, (after->accepted & table->dora) != 0);
    put_one_of(writer, dora, 4);
    put_count(writer, kinds_count(triplets), 1);
    put_flag(writer, triplets != 0);
    put_count(writer, unseen_among(context->unseen, tiles->over[1] & ~tiles->over[2] & value), 2);
    put_count(writer, unseen_among(context->unseen, singles & value), 4);
    put_count(writer, tiles->orphans_over[0], 4);
    put_flag(writer, after->melds.open && triplets == 0 && simples > 1 && flush > 1);
    put_one_of(writer, simples, 4);
    put_one_of(writer, flush, 4);
    put_count(writer, MAX(0, 4 - flush - after->shanten), 2);
    put_count(writer, MAX(0, sets - 4), 2);
    put_count(writer, after->melds.count == 0 ? MAX(0, 5 - shanten_orphans(tiles)) : 0, 2);
    put_count(writer, after->melds.count == 0 ? MAX(0, 3 - shanten_seven_pairs(tiles)) : 0, 2);
}

static void put_waits(InputWriter *writer, const Context *context, const MoveCandidate *candidate)
{
    const Prospect *after = &candidate->after;
    KindSet river = context->table->seats[context->seat].discarded;
    float with_yaku = 0;
    float points = 0;
    float han = 0;

    if (after->shanten > 0) {
        put_zeros(writer, 6);
        return;
    }
    for (KindSet waits = after->accepted; waits != 0; waits &= waits - 1) {
        int kind = kinds_first(waits);
        float share = context->unseen->counts[kind] / (float)MAX(candidate->width, 1);
        Score score;

        if (table_ron_scores(context->table, context->seat, &after->tiles, &after->melds, kind,
                             &score)) {
            with_yaku += share;
            points += share * (float)MIN(score.base, 4000) / 1000;
            han += share * (float)MIN(score.han, 7) / 3;
        }
    }
    river |= after->discard != TILE_NONE ? kind_bit(tile_kind(after->discard)) : 0;
    put_flag(writer, (after->accepted & river) != 0);
    put_flag(writer, after->melds.open && with_yaku == 0);
    put_real(writer, with_yaku);
    put_real(writer, points);
    put_real(writer, han);
    put_count(writer, unseen_among(context->unseen, after->accepted & KINDS_ORPHANS), 4);
}

/* The discard and what is held around it, seen so that a 2 and an 8 look alike. */
static void put_discard(InputWriter *writer, const Context *context, const Prospect *after)
{
    if (after->discard == TILE_NONE) {
        put_zeros(writer, DISCARD_INPUTS);
        return;
    }

    const MahjongTable *table = context->table;
    int kind = tile_kind(after->discard);
    int rank = kind_rank(kind);
    int from_edge = MIN(rank, 8 - rank);
    int inward = rank <= 4 ? 1 : -1;
    bool honour = kind >= KIND_EAST;
    KindSet one = kinds_within(kind_bit(kind), 1);
    KindSet two = kinds_within(kind_bit(kind), 2) & ~one;

    put_one_of(writer, honour ? 5 + kinds_have(context->value_kinds, kind) : from_edge, 7);
    put_count(writer, table_tile_dora(table, after->discard), 1);
    put_one_of(writer, context->unseen->counts[kind], 4);
    put_flag(writer, after->tiles.counts[kind] >= 1);
    put_flag(writer, after->tiles.counts[kind] >= 2);
#pragma GCC unroll 8
    for (int step = -3; step <= 4; step++) {
        bool exists = !honour & (from_edge + step >= 0);

        if (step != 0) {
            put_count(writer, exists * after->tiles.counts[kind + exists * step * inward], 2);
        }
    }
    put_flag(writer, kinds_have(table->seats[context->seat].discarded, kind));
    put_flag(writer, (one & table->dora) != 0);
    put_flag(writer, (two & table->dora) != 0);
    put_count(writer, unseen_among(context->unseen, one), 4);
    put_flag(writer, (after->tiles.over[0] & one) != 0);
    put_flag(writer, (after->tiles.over[0] & (one | two)) != 0);
}

/* Against seats in riichi, then against the others. */
static void put_threats(InputWriter *writer, const Context *context, const Prospect *after)
{
    float sums[2][THREAT_INPUTS] = {};
    int kind = after->discard != TILE_NONE ? tile_kind(after->discard) : -1;

    if (context->threat_count == 0) {
        put_zeros(writer, 2 * THREAT_INPUTS);
        return;
    }
    for (int i = 0; i < context->threat_count; i++) {
        const Threat *threat = &context->threats[i];
        float *sum = sums[!threat->riichi];
        int safe_kinds = kinds_count(after->tiles.over[0] & ~threat->live);

        sum[0] += threat->weight * (float)MIN(safe_kinds, 3) / 3;
        if (kind >= 0 && kinds_have(threat->live, kind)) {
            float weight = threat->wait_weight;
            int copies = context->unseen->counts[kind];

            sum[1] += weight;
            sum[2] += weight * (float)two_sided_ways(context->unseen, kind, threat->live) / 12;
            sum[3] += weight * (float)(copies * (copies + 1)) / 12;
            sum[4] += weight * kinds_have(threat->near_river, kind);
            sum[5] += weight * kinds_have(threat->riichi ? KINDS_ORPHANS : threat->flush, kind);
        }
    }
    for (int i = 0; i < 2 * THREAT_INPUTS; i++) {
        put_real(writer, sums[i / THREAT_INPUTS][i % THREAT_INPUTS]);
    }
}

void basic_inputs_write(const Candidates *candidates, int16_t *table_inputs, int16_t *rows,
                        size_t stride)
{
    const View *view = candidates->view;
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    const MoveCandidate *items = candidates->items;
    Context context = {
        .table = table,
        .seat = view->seat,
        .unseen = &candidates->unseen,
        .value_kinds = table_value_kinds(table, view->seat),
        .flush = flush_kinds(&hand->tiles, &table->seats[view->seat].melds),
        .least_shanten = OUT_OF_REACH,
    };

    for (int i = 0; i < candidates->count; i++) {
        context.least_shanten = MIN(context.least_shanten, items[i].after.shanten);
    }
    for (int i = 0; i < candidates->count; i++) {
        bool least = items[i].after.shanten == context.least_shanten;

        context.widest = MAX(context.widest, least * items[i].width);
    }
    find_threats(&context);
    write_table(&context, table_inputs);
    for (int i = 0; i < candidates->count; i++) {
        InputWriter writer = input_writer(rows + i * stride, BASIC_MOVE_INPUTS);

        put_speed(&writer, &context, &items[i]);
        put_yaku(&writer, &context, &items[i].after);
        put_waits(&writer, &context, &items[i]);
        put_discard(&writer, &context, &items[i].after);
        put_threats(&writer, &context, &items[i].after);
        input_writer_finish(&writer);
    }
}

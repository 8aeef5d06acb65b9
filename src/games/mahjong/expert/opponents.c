#include "games/mahjong/expert/opponents.h"

#include "games/mahjong/bots/safety.h"
#include "games/mahjong/expert/basic_inputs.h"
#include "games/mahjong/expert/input_writer.h"
#include "games/mahjong/rules/score.h"

#define KINDS_MIDDLE KINDS_OF_RANKS(0x07c)

enum { EARLY_DISCARDS = 6 };

/* One seat's discards. A "cut" came from the hand and was not the tile just drawn. */
typedef struct {
    KindSet early, late_cuts, last_cut, previous_cut, riichi_tile;
    int count, cuts, middles, middle_cuts, early_middles, dora;
    int since_cut, riichi_turn;
    int pushes, folds; /* since another's riichi: discards unsafe against it, and safe cuts */
    int in_suit[SUITS], cuts_in_suit[SUITS];
} River;

static void river_add(River *river, const Discard *discard, KindSet dora)
{
    int kind = tile_kind(discard->tile);
    KindSet bit = kind_bit(kind);
    bool early = river->count++ < EARLY_DISCARDS;
    bool middle = (bit & KINDS_MIDDLE) != 0;

    river->early |= early ? bit : 0;
    river->middles += middle;
    river->early_middles += middle && early;
    river->dora += (bit & dora) != 0 || tile_is_red(discard->tile);
    river->in_suit[kind_suit(kind)]++;
    river->since_cut++;
    if (discard->marks & DISCARD_RIICHI) {
        river->riichi_tile = bit;
        river->riichi_turn = river->count;
    }
    if (!(discard->marks & DISCARD_DRAWN)) {
        river->late_cuts |= early ? 0 : bit;
        river->previous_cut = river->last_cut;
        river->last_cut = bit;
        river->cuts++;
        river->middle_cuts += middle;
        river->cuts_in_suit[kind_suit(kind)]++;
        river->since_cut = 0;
    }
}

static River read_river(const MahjongTable *table, int seat)
{
    River river = {};
    KindSet safe[MAHJONG_SEATS] = {};
    int first_riichi = -1;

    for (int i = 0; i < table->discard_count; i++) {
        const Discard *discard = &table->discards[i];
        KindSet bit = kind_bit(tile_kind(discard->tile));

        if (discard->seat == seat) {
            river_add(&river, discard, table->dora);
        }
        if (first_riichi >= 0) {
            bool was_safe = (safe[first_riichi] & bit) != 0;

            if (discard->seat == seat && river.riichi_turn == 0) {
                river.pushes += !was_safe && (bit & KINDS_HONOURS) == 0;
                river.folds += was_safe && !(discard->marks & DISCARD_DRAWN);
            }
            safe[first_riichi] |= bit;
        } else if ((discard->marks & DISCARD_RIICHI) && discard->seat != seat) {
            first_riichi = discard->seat;
        }
        safe[discard->seat] |= bit;
    }
    return river;
}

static void put_melds(InputWriter *writer, const MahjongTable *table, int seat)
{
    const Melds *melds = &table->seats[seat].melds;
    int han = table_meld_han(table, seat);
    int runs = 0;

    for (int i = 0; i < melds->count; i++) {
        runs += melds->items[i].type == MELD_CHI;
    }
    put_one_of(writer, melds->count, MAX_MELDS + 1);
    put_flag(writer, melds->open);
    put_count(writer, runs, 2);
    put_one_of(writer, han, 5);
    put_flag(writer, (melds->kinds & table_value_kinds(table, seat)) != 0);
    put_flag(writer, melds->open && (melds->kinds & KINDS_ORPHANS) == 0);
    put_flag(writer, melds->open && (melds->kinds & ~flush_kinds(&(Tiles){}, melds)) == 0);
}

static void put_river(InputWriter *writer, const River *river)
{
    KindSet last = river->last_cut;

    put_one_of(writer, river->count, 19);
    put_count(writer, river->cuts, 8);
    put_count(writer, river->middles, 4);
    put_count(writer, river->middle_cuts, 4);
    put_count(writer, river->early_middles, 2);
    put_count(writer, river->dora, 2);
    put_count(writer, river->riichi_turn, 8);
    put_count(writer, river->in_suit[SUIT_HONOURS], 4);
    put_count(writer, MIN(river->in_suit[0], MIN(river->in_suit[1], river->in_suit[2])), 2);
    put_one_of(writer, river->since_cut, 6);
    put_flag(writer, (last & KINDS_HONOURS) != 0);
    put_flag(writer, (last & KINDS_TERMINALS) != 0);
    put_flag(writer, (last & KINDS_MIDDLE) != 0);
    put_flag(writer, (river->previous_cut & KINDS_MIDDLE) != 0);
    put_one_of(writer, river->pushes, 4);
    put_one_of(writer, river->folds, 4);
}

static void write_shared(const View *view, const Unseen *unseen, int seat, const River *river,
                         int16_t *inputs)
{
    const MahjongTable *table = view->public_part;
    InputWriter writer = input_writer(inputs, OPPONENT_SHARED_INPUTS);
    KindSet live = ~table_genbutsu(table, seat);
    int ways = 0;

    for (int kind = 0; kind < KIND_EAST; kind++) {
        ways += kinds_have(live, kind) * two_sided_ways(unseen, kind, live);
    }
    put_flag(&writer, true);
    put_flag(&writer, table->seats[seat].riichi != 0);
    put_flag(&writer, table->seats[seat].ippatsu);
    put_flag(&writer, seat == table_dealer(table));
    put_one_of(&writer, kinds_count(safety_riichi_seats(table, seat)), 3);
    put_count(&writer, table->draws_left - LIVE_DRAWS / 2, 32);
    put_count(&writer, table->indicator_count - 1, 1);
    put_count(&writer, unseen_among(unseen, table->dora), 4);
    put_real(&writer, portable_log((float)(ways + 20) / 120));
    put_count(&writer, unseen_among(unseen, KINDS_ALL) - 80, 32);
    put_one_of(&writer, table_placement(table, seat) - 1, MAHJONG_SEATS);
    put_one_of(&writer, rules_last_round(&table->rules) - table->round, 3);
    put_real(&writer, (float)(table->scores[seat] - table->rules.starting_points) / 15000);
    put_one_of(&writer, seat_after(seat, -view->seat) - 1, MAHJONG_SEATS - 1);
    put_melds(&writer, table, seat);
    put_river(&writer, river);
    input_writer_finish(&writer);
}

/* The numbered suits share their weights; the honours have the second half of the inputs. */
static void write_suit(const MahjongTable *table, const Unseen *unseen, int seat,
                       const River *river, int suit, int16_t *inputs)
{
    const MahjongSeat *other = &table->seats[seat];
    const Melds *melds = &other->melds;
    InputWriter writer = input_writer(inputs, OPPONENT_ROW_INPUTS);
    KindSet genbutsu = table_genbutsu(table, seat);
    KindSet last_meld = melds->count > 0 ? meld_kinds(&melds->items[melds->count - 1]) : 0;
    const KindSet sets[] = {
        genbutsu,        other->discarded,    river->early,       river->late_cuts,
        river->last_cut, river->previous_cut, river->riichi_tile, melds->kinds,
        last_meld,       table->dora,
    };

    put_zeros(&writer, suit == SUIT_HONOURS ? OPPONENT_ROW_INPUTS / 2 : 0);
    put_flag(&writer, true);
    put_count(&writer, river->in_suit[suit], 4);
    put_count(&writer, river->cuts_in_suit[suit], 4);
    put_flag(&writer, river->in_suit[suit] == 0);
    put_flag(&writer, melds->open && (melds->kinds & ~KINDS_OF_SUIT(suit) & ~KINDS_HONOURS) == 0);
    put_flag(&writer, (melds->kinds & KINDS_OF_SUIT(suit)) != 0);
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        for (KindSet kinds = sets[i] & KINDS_OF_SUIT(suit); kinds != 0; kinds &= kinds - 1) {
            writer.next[kinds_first(kinds) - 9 * suit] = NETWORK_ONE;
        }
        put_zeros(&writer, 9);
    }
    for (int kind = 9 * suit; kind < MIN(9 * suit + 9, KINDS); kind++) {
        int ways = suit == SUIT_HONOURS ? 8 * kinds_have(table_value_kinds(table, seat), kind)
                                        : two_sided_ways(unseen, kind, ~genbutsu);

        put_count(&writer, unseen->counts[kind] - 2, 2);
        put_count(&writer, kinds_have(genbutsu, kind) ? 0 : ways, 16);
        put_flag(&writer, unseen->counts[kind] == 0);
        put_flag(&writer, unseen->counts[kind] == 1);
    }
    input_writer_finish(&writer);
}

void opponent_inputs_write(const View *view, const Unseen *unseen, int seat, OpponentInputs *inputs)
{
    River river = read_river(view->public_part, seat);

    write_shared(view, unseen, seat, &river, inputs->shared);
    for (int suit = 0; suit < SUITS; suit++) {
        write_suit(view->public_part, unseen, seat, &river, suit, inputs->rows[suit]);
    }
    memset(inputs->rows[SUITS], 0, sizeof inputs->rows[SUITS]);
}

static void read_shown_hand(const View *view, int seat, OpponentEstimate *estimate)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[seat];

    *estimate = (OpponentEstimate){};
    estimate->shanten[CLAMP(hand->shanten, 0, SHANTEN_GROUPS - 1)] = 1;
    for (int kind = 0; kind < KINDS; kind++) {
        estimate->waits[kind] = kinds_have(hand->waits, kind);
        estimate->held[kind] = hand->tiles.counts[kind];
    }
    for (KindSet rons = safety_ron_kinds(view, seat); rons != 0; rons &= rons - 1) {
        int kind = kinds_first(rons);
        Score score;

        table_ron_scores(table, seat, &hand->tiles, &table->seats[seat].melds, kind, &score);
        estimate->rons[kind] = 1;
        estimate->ron_points[kind] = score_points(score.base, seat == table_dealer(table), false);
    }
}

/* Only a pair or a triplet waits on an honour, and either needs a copy in the hand. Thirteen
 * orphans is too rare to count. */
static bool can_wait_on(const Unseen *unseen, int kind)
{
    return kind < KIND_EAST || unseen->counts[kind] > 0;
}

void opponent_estimate(const Network *network, const View *view, const Unseen *unseen, int seat,
                       OpponentEstimate *estimate)
{
    const MahjongTable *table = view->public_part;
    OpponentInputs inputs;
    Activations rows[OPPONENT_ROWS];
    float chances[SUITS][OPPONENT_SHANTEN];

    if (view->hands[seat] != NULL) {
        read_shown_hand(view, seat, estimate);
        return;
    }
    opponent_inputs_write(view, unseen, seat, &inputs);
    network_run(network, inputs.shared, inputs.rows[0], OPPONENT_ROW_INPUTS, OPPONENT_ROWS, rows);
    for (int suit = 0; suit < SUITS; suit++) {
        for (int i = 0; i < OPPONENT_SHANTEN; i++) {
            chances[suit][i] = logistic(rows[suit].outputs[i]);
        }
    }
    for (int kind = 0; kind < KINDS; kind++) {
        const float *chance = chances[kind_suit(kind)] + kind_rank(kind);
        float points = rows[kind_suit(kind)].outputs[OPPONENT_POINTS + kind_rank(kind)];
        float wait = can_wait_on(unseen, kind) ? chance[OPPONENT_WAITS] : 0;
        bool genbutsu = kinds_have(table_genbutsu(table, seat), kind);

        estimate->waits[kind] = wait;
        estimate->rons[kind] = genbutsu ? 0 : wait * chance[OPPONENT_RONS];
        estimate->ron_points[kind] = MAX(points * OPPONENT_POINTS_UNIT, 1000);
        estimate->held[kind] = unseen->counts[kind] * chance[OPPONENT_HELD];
    }
    memcpy(estimate->shanten, rows[SUITS].outputs + OPPONENT_SHANTEN, sizeof estimate->shanten);
    softmax(estimate->shanten, SHANTEN_GROUPS);
    for (int i = 0; table->seats[seat].riichi != 0 && i < SHANTEN_GROUPS; i++) {
        estimate->shanten[i] = i == 0;
    }
}

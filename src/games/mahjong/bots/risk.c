#include "games/mahjong/bots/risk.h"

#include "games/mahjong/bots/safety.h"
#include "games/mahjong/bots/weights.h"

enum { CERTAIN_LOSS = 50000, DRAWS_PER_MELD = 22 };

static void add_guess(Threats *threats, const MahjongTable *table, int own_seat, int seat,
                      const float *weights)
{
    const MahjongSeat *other = &table->seats[seat];
    KindSet genbutsu = table_genbutsu(table, seat);
    int open_suji = kinds_count(~(genbutsu | genbutsu >> 3) & KINDS_OF_RANKS(0x3f));
    float weight = factor_if(other->riichi == 0, weights[W_RISK_OPEN] * other->melds.count) *
                   factor_if(other->ippatsu, weights[W_RISK_IPPATSU]) *
                   factor_if(seat == table_dealer(table), weights[W_RISK_DEALER]);

    if (table->round >= rules_last_round(&table->rules)) {
        weight *= weights[W_RISK_PLACEMENT + table_placement(table, own_seat) - 1];
    }
    threats->riichi |= other->riichi != 0;
    threats->safe &= genbutsu;
    threats->guesses[threats->count++] = (Guess){
        .genbutsu = genbutsu,
        .near_discards = kinds_within(other->discarded, 1),
        .weight = weight / (open_suji + weights[W_RISK_SUJI_FLOOR]),
    };
}

void threats_init(Threats *threats, const View *view, const float *weights)
{
    const MahjongTable *table = view->public_part;
    SeatSet feared = 0;

    threats->count = 0;
    threats->certain = 0;
    threats->riichi = false;
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(view->seat, steps);
        const MahjongSeat *other = &table->seats[seat];

        if (view->hands[seat] != NULL) {
            threats->certain |= safety_ron_kinds(view, seat);
        } else {
            /* Each meld makes a hand likely to be ready so many draws sooner. */
            bool late = table->draws_left < DRAWS_PER_MELD * other->melds.count;

            feared |= (SeatSet)((other->riichi != 0) | late) << seat;
        }
    }
    threats->safe = ~threats->certain;
    for (; feared != 0; feared &= feared - 1) {
        add_guess(threats, table, view->seat, seat_set_first(feared), weights);
    }
}

/* The ways to hold the two kinds at these distances from `kind`, if it is one of `ranks`. */
static inline int ways(const Unseen *unseen, int kind, int ranks, int first, int second)
{
    int fits = kinds_have(KINDS_OF_RANKS(ranks), kind);

    return fits * unseen->counts[kind + fits * first] * unseen->counts[kind + fits * second];
}

float threats_risk(const Threats *threats, const Unseen *unseen, const float *weights, int kind,
                   bool dora)
{
    int copies = unseen->counts[kind];
    int narrow = ways(unseen, kind, 0x0fe, -1, 1) + ways(unseen, kind, 0x004, -2, -1) +
                 ways(unseen, kind, 0x040, 1, 2);
    float fixed = weights[W_RISK_NARROW] * narrow +
                  weights[W_RISK_PAIR + (kind >= KIND_EAST)] * (copies * (copies + 1)) / 2;
    int above = ways(unseen, kind, 0x03f, 1, 2);
    int below = ways(unseen, kind, 0x1f8, -2, -1);
    float risk = 0;

    for (int i = 0; i < threats->count; i++) {
        KindSet live = ~threats->guesses[i].genbutsu;
        int two_sided = above * kinds_have(live >> 3, kind) + below * kinds_have(live << 3, kind);

        risk += threats->guesses[i].weight * kinds_have(live, kind) *
                factor_if(kinds_have(threats->guesses[i].near_discards, kind),
                          weights[W_RISK_NEAR_DISCARD]) *
                (fixed + weights[W_RISK_TWO_SIDED] * two_sided);
    }
    return risk * factor_if(dora, weights[W_RISK_DORA]) +
           CERTAIN_LOSS * kinds_have(threats->certain, kind);
}

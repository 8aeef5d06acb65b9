#include "games/mahjong/bots/appraisal.h"

#include <math.h>

#include "games/mahjong/bots/plan.h"
#include "games/mahjong/bots/weights.h"
#include "games/mahjong/rules/score.h"

void appraiser_init(Appraiser *appraiser, const View *view, const float *weights)
{
    const MahjongTable *table = view->public_part;

    appraiser->weights = weights;
    appraiser->table = table;
    appraiser->seat = view->seat;
    appraiser->value_kinds = table_value_kinds(table, view->seat);
    appraiser->near_dora = kinds_within(table->dora, 2);
    unseen_init(&appraiser->unseen, view);
    threats_init(&appraiser->threats, view, weights);
}

/* The han that no single discard changes, unless it is a dora. */
static float settled_han(const Appraiser *appraiser, const Candidate *hand)
{
    const MahjongTable *table = appraiser->table;
    const float *weights = appraiser->weights;
    KindSet triplets = hand->tiles->over[2] | hand->melds->kinds;
    bool flush = hand->plan != KINDS_ALL && (hand->plan & KINDS_HONOURS) != 0;

    return count_dora(hand->tiles, hand->melds, table->indicators, table->indicator_count) +
           count_red_fives(hand->tiles, hand->melds) +
           kinds_count(triplets & appraiser->value_kinds) +
           !hand->melds->open * weights[W_CLOSED_HAN] + flush * weights[W_FLUSH_HAN];
}

/* The han that the shape promises, once one of `discarded` (a kind's bit, or none) is gone. */
static inline float shape_han(const Appraiser *appraiser, const Candidate *hand, KindSet discarded)
{
    const Tiles *tiles = hand->tiles;
    KindSet pairs = tiles->over[1] & ~tiles->over[2] & ~discarded;
    int orphans = tiles->orphans_over[0] + tiles->orphans_over[1] -
                  ((discarded & KINDS_ORPHANS) != 0) +
                  2 * ((hand->melds->kinds & KINDS_ORPHANS) != 0);

    return (orphans < 2) * factor_if(orphans == 1, appraiser->weights[W_NEAR_TANYAO_HAN]) +
           ((pairs & appraiser->value_kinds) != 0) * appraiser->weights[W_VALUE_PAIR_HAN];
}

static inline float win_points(float han)
{
    static const float points[] = {600, 1200, 2300, 4400, 7300, 9000, 11500, 13000, 15000, 16000};
    float capped = han < 8 ? han : 8;
    int whole = (int)capped;

    return points[whole] + (capped - whole) * (points[whole + 1] - points[whole]);
}

/* The parts of a hand's worth that all discards of one shanten share. */
typedef struct {
    int shanten;
    float half_width; /* the width that gives half the chance */
    float scale, extra_points, bonus;
} Curve;

static Curve curve_of(const Appraiser *appraiser, const Candidate *hand, int shanten)
{
    const MahjongTable *table = appraiser->table;
    const float *weights = appraiser->weights;
    int step = shanten < FAR_SHANTEN ? shanten : FAR_SHANTEN;
    int draws = table->draws_left - MAHJONG_SEATS * shanten;
    float turns = (draws > 0 ? draws + 1 : 1) * 0.25F;
    float scale = weights[W_CHANCE + step] * turns /
                  ((turns + weights[W_TURNS + step]) * (1 + shanten - step));

    scale *= factor_if(appraiser->threats.riichi, weights[W_PRESSED + step]);
    scale *= factor_if(hand->melds->open & (shanten > 0), weights[W_OPEN_SPEED]);
    scale *= factor_if(appraiser->seat == table_dealer(table), weights[W_DEALER]);
    return (Curve){
        .shanten = shanten,
        .half_width = weights[W_WIDTH + step],
        .scale = scale,
        .extra_points =
            weights[W_ANY_WIN] + RIICHI_STICK * table->sticks + HONBA_POINTS * table->honba,
        .bonus = (shanten == 0) * weights[W_TENPAI] / (1 + 0.5F * turns),
    };
}

/* `gone` is what the seat cannot ron. */
static inline float worth_of(const Appraiser *appraiser, const Curve *curve, KindSet accepted,
                             KindSet plan, KindSet gone, float han)
{
    const float *weights = appraiser->weights;
    float width = unseen_among(&appraiser->unseen, accepted & plan);

    if (curve->shanten == 0) {
        width += weights[W_OUTSIDE_WAIT] *
                 unseen_among(&appraiser->unseen, accepted & plan & KINDS_ORPHANS);
        width *= (accepted & gone) != 0 ? weights[W_FURITEN] : 1;
    }
    return curve->bonus + curve->scale * width / (width + curve->half_width) *
                              (win_points(han) + curve->extra_points);
}

float appraise_hand(const Appraiser *appraiser, const Candidate *hand)
{
    Tiles tiles = *hand->tiles;
    Candidate kept = {&tiles, hand->melds, hand->plan};

    plan_drop_strays(&tiles, hand->plan);

    ShantenKinds accepted = shanten_accepted(&tiles, hand->melds->count);
    Curve curve = curve_of(appraiser, &kept, accepted.shanten);
    float han = settled_han(appraiser, &kept) + shape_han(appraiser, &kept, 0);
    return worth_of(appraiser, &curve, accepted.kinds, hand->plan,
                    appraiser->table->seats[appraiser->seat].discarded, han);
}

/* In percent of the hand's worth. */
static inline float keep_value(const Appraiser *appraiser, KindSet held, int kind)
{
    static const uint8_t sorts[KINDS] = {2, 3, 4, 4, 4, 4, 4, 3, 2, 2, 3, 4, 4, 4,
                                         4, 4, 3, 2, 2, 3, 4, 4, 4, 4, 4, 3, 2};
    const float *weights = appraiser->weights;
    KindSet suji = (held << 3 & KINDS_OF_RANKS(0x180)) | (held >> 3 & KINDS_OF_RANKS(0x003));
    int sort = W_KEEP_GUEST_WIND + sorts[kind] + kinds_have(appraiser->value_kinds, kind);
    int draws = appraiser->unseen.counts[kind] + 2 * (kind < KIND_EAST) - kinds_have(suji, kind);

    return weights[sort] * draws +
           weights[W_KEEP_NEAR_DORA] * kinds_have(appraiser->near_dora, kind) +
           weights[W_KEEP_TWO_SIDED] * kinds_have(kinds_two_sided(held), kind);
}

static inline float risk_of(const Appraiser *appraiser, int kind)
{
    if (!threats_any(&appraiser->threats)) {
        return 0;
    }
    return threats_risk(&appraiser->threats, &appraiser->unseen, appraiser->weights, kind,
                        kinds_have(appraiser->table->dora, kind));
}

static inline void keep_better(DiscardPick *best, int kind, float worth)
{
    best->kind += (kind - best->kind) & -(worth > best->worth);
    best->worth = worth > best->worth ? worth : best->worth;
}

static int least_kept(const Appraiser *appraiser, const Tiles *tiles, KindSet kinds)
{
    DiscardPick best = {.worth = -INFINITY};

    for (; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);

        keep_better(&best, kind, -keep_value(appraiser, tiles->over[0], kind));
    }
    return best.kind;
}

/* Weighs each discard that keeps the shanten, and returns the greatest worth before any risk. */
static float weigh_spare(const Appraiser *appraiser, const Candidate *hand, ShantenKinds spare,
                         DiscardPick *best)
{
    const Tiles *tiles = hand->tiles;
    Curve curve = curve_of(appraiser, hand, spare.shanten);
    float han = settled_han(appraiser, hand);
    float percent = spare.shanten > 0 ? 0.01F : 0;
    KindSet lone_reds = tiles_red_kinds(tiles) & ~tiles->over[1];
    KindSet discarded = appraiser->table->seats[appraiser->seat].discarded;
    KindSet accepted[KINDS];
    DiscardPick pick = *best;
    float most = 0;

    shanten_accepted_after(tiles, hand->melds->count, spare, accepted);
    for (KindSet kinds = spare.kinds; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);
        int lost = kinds_have(lone_reds, kind) + kinds_have(appraiser->table->dora, kind);
        float worth =
            (1 - percent * keep_value(appraiser, tiles->over[0], kind)) *
            worth_of(appraiser, &curve, accepted[kind], hand->plan, discarded | kind_bit(kind),
                     han - lost + shape_han(appraiser, hand, kind_bit(kind)));

        most = worth > most ? worth : most;
        keep_better(&pick, kind, worth - risk_of(appraiser, kind));
    }
    pick.waits = spare.shanten == 0 ? accepted[pick.kind] : 0;
    *best = pick;
    return most;
}

/* Weighs discards that all leave the hand the same worth. */
static void weigh_alike(const Appraiser *appraiser, const Tiles *tiles, KindSet kinds, float worth,
                        DiscardPick *best)
{
    DiscardPick pick = *best;

    for (kinds = best->worth < worth ? kinds : 0; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);
        float kept = worth * (1 - 0.01F * keep_value(appraiser, tiles->over[0], kind));

        keep_better(&pick, kind, kept - risk_of(appraiser, kind));
    }
    pick.waits = pick.kind == best->kind ? best->waits : 0;
    *best = pick;
}

/* Tiles with no partner and no dora among them. They add so little width that counting it would not
 * pay. */
static inline KindSet lone_kinds(const Tiles *tiles, KindSet dora)
{
    return tiles->over[0] &
           ~(tiles->over[1] | kinds_within(tiles->over[0], 2) | dora | tiles_red_kinds(tiles));
}

/* Far from tenpai, pairs, two-sided shapes and dora are broken up last. */
static inline KindSet prefer_loose(const Tiles *tiles, KindSet kinds, KindSet dora)
{
    kinds = kinds_prefer(kinds, ~kinds_two_sided(tiles->over[0]) | tiles->over[1]);
    kinds = kinds_prefer(kinds, ~(dora | tiles_red_kinds(tiles)));
    return kinds_prefer(kinds, ~tiles->over[1]);
}

DiscardPick appraise_discards(const Appraiser *appraiser, const Candidate *hand, KindSet allowed)
{
    KindSet held = hand->tiles->over[0] & allowed;
    ShantenKinds spare = {FAR_SHANTEN, held & ~hand->plan};
    DiscardPick best = {.worth = -INFINITY};
    float worth;

    if (spare.kinds != 0) {
        worth = appraise_hand(appraiser, hand);
        weigh_alike(appraiser, hand->tiles, spare.kinds, worth, &best);
    } else {
        spare = shanten_best_discards(hand->tiles, hand->melds->count, held);
        if (spare.shanten >= 2 && threats_any(&appraiser->threats)) {
            Curve curve = curve_of(appraiser, hand, spare.shanten);

            worth = curve.scale * appraiser->weights[W_FAR_SHARE] *
                    (win_points(settled_han(appraiser, hand)) + curve.extra_points);
            weigh_alike(appraiser, hand->tiles, spare.kinds, worth, &best);
        } else {
            worth = weigh_spare(appraiser, hand, spare, &best);
        }
    }
    if (threats_any(&appraiser->threats)) {
        weigh_alike(appraiser, hand->tiles, held & ~spare.kinds,
                    worth * appraiser->weights[W_STEP_BACK], &best);
    }
    return best;
}

DiscardPick appraise_turn(const Appraiser *appraiser, const Candidate *hand, KindSet allowed,
                          int shanten_before)
{
    enum { ORPHANS_IN_REACH = 9 };
    const Tiles *tiles = hand->tiles;
    KindSet dora = appraiser->table->dora;
    KindSet held = tiles->over[0] & allowed;
    KindSet strays = held & ~hand->plan;
    bool far = shanten_before >= 2 && tiles->orphans_over[0] < ORPHANS_IN_REACH;
    KindSet idle = strays != 0 ? strays : lone_kinds(tiles, dora) & held;
    KindSet safe = appraiser->threats.safe;

    /* Two steps from tenpai a lone tile is as good as always spare, so shanten is not asked. */
    if ((far || strays != 0) && (idle & safe) != 0) {
        return (DiscardPick){.kind = least_kept(appraiser, tiles, idle & safe)};
    }
    if (threats_any(&appraiser->threats)) {
        return appraise_discards(appraiser, hand, held);
    }

    ShantenKinds spare = shanten_best_discards(tiles, hand->melds->count, held);
    DiscardPick best = {.worth = -INFINITY};

    if (spare.shanten >= 2) {
        spare.kinds = prefer_loose(tiles, spare.kinds, dora);
    }
    if (spare.shanten >= 1 && ((spare.kinds & idle) != 0 || spare.shanten >= FAR_SHANTEN ||
                               (spare.kinds & (spare.kinds - 1)) == 0)) {
        return (DiscardPick){.kind = least_kept(appraiser, tiles, kinds_prefer(spare.kinds, idle))};
    }
    weigh_spare(appraiser, hand, spare, &best);
    return best;
}

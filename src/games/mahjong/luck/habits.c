#include "games/mahjong/luck/habits.h"

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/expert/portable_math.h"
#include "games/mahjong/luck/menus.h"

/* Rollouts add up scores in 16 bits, eight options at once. */
enum { SCORE_ONE = 64, LANES = 8, VECTORS = (KINDS + LANES - 1) / LANES, NOISE_BITS = 12 };
typedef int16_t Lanes [[gnu::vector_size(LANES * sizeof(int16_t))]];

/* With this, no sum of weights and noise overflows. */
static const float largest_weight = 10;

/* How far a weight in one situation strays from that in all, as a share of its spread. */
static const float situation_share = 0.35F;

/* A feature's weight in a player of whom nothing is known, in natural logarithms of odds, and by
 * how much players differ in it. These are rounded from fits to scripted players. */
typedef struct {
    float weight, spread;
} Prior;

static const Prior priors[FEATURES] = {
    [CALL_ADVISED] = {2.9F, 2},
    [CALL_LISTED_FIRST] = {0.1F, 0.8F},
    [CALL_WIN] = {3.8F, 0.8F},
    [CALL_NINE_TERMINALS] = {-0.5F, 0.8F},
    [CALL_OWN_KAN] = {-1.1F, 0.8F},
    [CALL_OPEN_KAN] = {-2, 0.8F},
    [CALL_CHI_OR_PON] = {-1.8F, 0.8F},
    [CALL_PON] = {0.1F, 0.8F},
    [CALL_VALUE_HONOUR] = {1.1F, 0.8F},
    [CALL_ADVANCES] = {0.7F, 0.8F},
    [CALL_NO_YAKU] = {-1.2F, 0.8F},
    [CALL_ALREADY_OPEN] = {0.2F, 0.8F},
    [CALL_ADVANCES_OPEN_HAND] = {1.1F, 0.8F},
    [CALL_ADVANCES_WITH_YAKU] = {1, 0.8F},
    [CALL_TOWARD_FLUSH] = {0.1F, 0.8F},
    [CALL_SIMPLES] = {-1.6F, 0.8F},
    [CALL_DORA] = {0, 0.8F},
    [TILE_ADVISED] = {1, 0.5F},
    [TILE_KEEPS_SHANTEN] = {2.1F, 1.7F},
    [TILE_ADVISED_AND_KEEPS_SHANTEN] = {-0.2F, 0.4F},
    [TILE_ALLOWS_RIICHI] = {2.8F, 1.1F},
    [TILE_ADVISED_FOR_RIICHI] = {1.1F, 2.4F},
    [TILE_LOOSEST] = {0.2F, 0.7F},
    [TILE_WIDEST] = {0.2F, 0.4F},
    [TILE_NARROW] = {-0.1F, 0.4F},
    [TILE_JUST_DRAWN] = {0.2F, 0.4F},
    [TILE_LOWEST] = {0, 0.4F},
    [TILE_HIGHEST] = {-0.1F, 0.4F},
    [TILE_PAIR] = {-1.4F, 1.6F},
    [TILE_TRIPLET] = {-0.9F, 0.9F},
    [TILE_ONE_AWAY] = {-1.1F, 1},
    [TILE_ONE_AWAY_TWICE] = {-0.6F, 0.7F},
    [TILE_TWO_AWAY] = {-0.3F, 0.4F},
    [TILE_TWO_AWAY_TWICE] = {-0.6F, 0.7F},
    [TILE_ISOLATED] = {0.5F, 0.5F},
    [TILE_IN_TWO_SIDED] = {-0.1F, 0.4F},
    [TILE_IN_RUN] = {-0.4F, 0.5F},
    [TILE_BESIDE_PAIR] = {0.1F, 0.4F},
    [TILE_PAIR_WITH_NEIGHBOUR] = {0.5F, 0.4F},
    [TILE_MAN] = {0, 0.4F},
    [TILE_PIN] = {0, 0.4F},
    [TILE_LOW] = {0, 0.4F},
    [TILE_HONOUR] = {0, 0.4F},
    [TILE_VALUE_HONOUR] = {-0.1F, 0.4F},
    [TILE_VALUE_PAIR] = {-0.1F, 0.4F},
    [TILE_HONOUR_SEEN] = {0.1F, 0.4F},
    [TILE_SEEN_TWICE] = {0, 0.4F},
    [TILE_ORPHAN] = {0.8F, 0.4F},
    [TILE_TWO_OR_EIGHT] = {0.1F, 0.4F},
    [TILE_ORPHAN_AMONG_SIMPLES] = {0, 0.4F},
    [TILE_DORA] = {-0.3F, 0.6F},
    [TILE_RED_FIVE] = {-0.7F, 0.5F},
    [TILE_NEAR_DORA] = {-0.1F, 0.4F},
    [TILE_DISCARDED_BEFORE] = {0.1F, 0.4F},
    [TILE_IN_LONGEST_SUIT] = {0.1F, 0.4F},
    [TILE_OUTSIDE_FAR_FLUSH] = {0.1F, 0.4F},
    [TILE_OUTSIDE_NEAR_FLUSH] = {0.2F, 0.4F},
    [TILE_OUTSIDE_PLAN] = {0, 0.4F},
    [TILE_SAFE_FROM_MELDS] = {0.3F, 0.4F},
    [TILE_SAFE_FROM_ALL] = {1.9F, 1.3F},
    [TILE_SAFE_FROM_ONE] = {0.8F, 1.4F},
    [TILE_SAFE_AND_ADVISED] = {-0.2F, 0.4F},
    [TILE_SAFE_AND_KEEPS_SHANTEN] = {-0.5F, 0.4F},
    [TILE_SUJI] = {0.2F, 0.4F},
    [RIICHI_ANY] = {-1.2F, 2.1F},
    [RIICHI_ADVISED] = {4.6F, 0.8F},
    [RIICHI_FEW_WAITS] = {-0.3F, 0.8F},
    [RIICHI_FURITEN] = {0, 0.8F},
    [RIICHI_LATE] = {-0.6F, 0.8F},
};

typedef struct {
    float mean, precision;
} Belief;

typedef struct {
    Belief overall[FEATURES];
    Belief added[SITUATIONS][FEATURES];
    int16_t weights[SITUATIONS][FEATURES]; /* their sum, rounded */
} Habits;

static Lanes lane_masks[1 << LANES];

/* Gumbel's distribution: with it added, each score is the highest with its logit's chance. */
static int16_t noises[1 << NOISE_BITS];
static uint64_t noise_factors[KINDS];

static void *fill_tables(G_GNUC_UNUSED void *unused)
{
    for (int bits = 0; bits < 1 << LANES; bits++) {
        for (int lane = 0; lane < LANES; lane++) {
            lane_masks[bits][lane] = (int16_t)-(bits >> lane & 1);
        }
    }
    for (int i = 0; i < 1 << NOISE_BITS; i++) {
        float odds = (1 << NOISE_BITS) / ((float)i + 0.5F);

        noises[i] = (int16_t)(-SCORE_ONE * portable_log(portable_log(odds)));
    }
    for (int option = 0; option < KINDS; option++) {
        noise_factors[option] = seed_mix(0, option) | 1;
    }
    return NULL;
}

static void round_weights(Habits *habits, Feature first, Feature end)
{
    for (int situation = 0; situation < SITUATIONS; situation++) {
        for (Feature i = first; i < end; i++) {
            float weight = habits->overall[i].mean + habits->added[situation][i].mean;

            habits->weights[situation][i] =
                (int16_t)(SCORE_ONE * clamp_float(weight, -largest_weight, largest_weight));
        }
    }
}

static void start(void *settings)
{
    static GOnce once = G_ONCE_INIT;
    Habits *habits = settings;

    g_once(&once, fill_tables, NULL);
    for (Feature i = 0; i < FEATURES; i++) {
        float precision = 1 / (priors[i].spread * priors[i].spread);

        habits->overall[i] = (Belief){priors[i].weight, precision};
        for (int situation = 0; situation < SITUATIONS; situation++) {
            habits->added[situation][i] =
                (Belief){0, precision / situation_share / situation_share};
        }
    }
    round_weights(habits, 0, FEATURES);
}

static void score_options(const Habits *habits, const Menu *menu, int16_t scores[VECTORS * LANES])
{
    const int16_t *weights = habits->weights[menu->situation];
    Lanes sums[VECTORS] = {};

    for (Feature i = menu->first; i < menu->end; i++) {
#pragma GCC unroll 8
        for (int vector = 0; vector < VECTORS; vector++) {
            sums[vector] += lane_masks[(uint8_t)(menu->features[i] >> LANES * vector)] & weights[i];
        }
    }
    memcpy(scores, sums, sizeof sums);
}

/* An option's noise does not depend on which others there are, so that rollouts of two moves go on
 * alike for as long as they can. */
static int draw_option(const Habits *habits, const Menu *menu, uint64_t random)
{
    enum { OPTION_BITS = 6 };
    int16_t scores[VECTORS * LANES];
    int highest = INT32_MIN;

    score_options(habits, menu, scores);
    for (KindSet options = menu->options; options != 0; options &= options - 1) {
        int option = kinds_first(options);
        int noise = noises[random * noise_factors[option] >> (64 - NOISE_BITS)];

        highest = MAX(highest, (scores[option] + noise) * (1 << OPTION_BITS) + option);
    }
    return highest & ((1 << OPTION_BITS) - 1);
}

static Action choose(const void *habits, const Choice *choice, Rng *rng)
{
    uint64_t for_call = rng_next(rng);
    uint64_t for_discard = rng_next(rng);
    uint64_t for_riichi = rng_next(rng);
    Action calls[KINDS];
    MenuContext context;
    Menu menu;

    menu_context_init(&context, choice);
    if (menu_of_calls(&menu, &context, calls) > 1) {
        Action call = calls[draw_option(habits, &menu, for_call)];

        if (call != ACTION_PASS || table_has_offer(context.table)) {
            return call;
        }
    }
    if (context.own->riichi != 0 || choice->legal_count == 1) {
        return choice->legal[0];
    }
    menu_of_discards(&menu, &context);

    int kind = draw_option(habits, &menu, for_discard);
    return hand_discard(context.hand, kind,
                        menu_of_riichi(&menu, &context, kind) &&
                            draw_option(habits, &menu, for_riichi) == 1);
}

/* Zero for what is no option. */
static void find_chances(const Habits *habits, const Menu *menu, float chances[KINDS])
{
    int16_t scores[VECTORS * LANES];

    score_options(habits, menu, scores);
    for (int option = 0; option < KINDS; option++) {
        chances[option] =
            kinds_have(menu->options, option) ? (float)scores[option] / SCORE_ONE : -1e9F;
    }
    softmax(chances, KINDS);
}

static float sum_over(const float values[KINDS], KindSet options)
{
    float sum = 0;

    for (; options != 0; options &= options - 1) {
        sum += values[kinds_first(options)];
    }
    return sum;
}

static float variance_of(const float values[KINDS], const float chances[KINDS])
{
    float mean = 0;
    float variance = 0;

    for (int option = 0; option < KINDS; option++) {
        mean += chances[option] * values[option];
    }
    for (int option = 0; option < KINDS; option++) {
        variance += chances[option] * (values[option] - mean) * (values[option] - mean);
    }
    return variance;
}

/* Each weight moves along its slope of the log likelihood, the further the less sure it is. One
 * step of Newton's method then says how far all should go together. */
static void learn_option(Habits *habits, const Menu *menu, int taken)
{
    Belief *beliefs[] = {habits->overall, habits->added[menu->situation]};
    float chances[KINDS];
    float slopes[FEATURES];
    float curvatures[FEATURES];
    float shifts[KINDS] = {};
    float rise = 1e-9F;

    find_chances(habits, menu, chances);
    for (Feature i = menu->first; i < menu->end; i++) {
        KindSet options = menu->features[i] & menu->options;
        float expected = sum_over(chances, options);

        slopes[i] = (float)kinds_have(options, taken) - expected;
        curvatures[i] = expected * (1 - expected);

        float step = slopes[i] / beliefs[0][i].precision + slopes[i] / beliefs[1][i].precision;
        rise += step * slopes[i];
        for (; options != 0; options &= options - 1) {
            shifts[kinds_first(options)] += step;
        }
    }

    float share = rise / (rise + variance_of(shifts, chances));
    for (size_t level = 0; level < G_N_ELEMENTS(beliefs); level++) {
        for (Feature i = menu->first; i < menu->end; i++) {
            beliefs[level][i].mean += share * slopes[i] / beliefs[level][i].precision;
            beliefs[level][i].precision += curvatures[i];
        }
    }
    round_weights(habits, menu->first, menu->end);
}

static void learn(void *habits, const Choice *choice, Action action)
{
    Action calls[KINDS];
    MenuContext context;
    Menu menu;

    menu_context_init(&context, choice);

    int count = menu_of_calls(&menu, &context, calls);
    if (count > 1) {
        const Action *taken = memchr(calls, action, count);

        learn_option(habits, &menu, taken != NULL ? (int)(taken - calls) : count - 1);
    }
    if (!action_is_discard(action) || context.own->riichi != 0) {
        return;
    }

    int kind = tile_kind(action_tile(action));
    menu_of_discards(&menu, &context);
    learn_option(habits, &menu, kind);
    if (menu_of_riichi(&menu, &context, kind)) {
        learn_option(habits, &menu, action_is_riichi(action));
    }
}

const Reference mahjong_reference = {
    .bot = &(const Bot){.settings_size = sizeof(Habits), .choose = choose},
    .start = start,
    .learn = learn,
};

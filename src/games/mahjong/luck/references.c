#include "games/mahjong/luck/references.h"

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/bots/weights.h"
#include "games/mahjong/rules/action.h"

/* A call, a riichi or a discard under threat moves the result more than another discard does. */
enum { WEIGHTY_MISFIT = 4 };

enum { CALLS_AS_USUAL, CALLS_NEVER, CALLS_EAGERLY, CALL_STYLES };
enum { FOLDS_AS_USUAL, FOLDS_NEVER, FOLDS_LATE, FOLDS_EARLY, FOLD_STYLES };
static const float fears[FOLD_STYLES] = {1, 0.01F, 0.35F, 3};

typedef struct {
    int folds, calls;
} BotStyle;

typedef float StyleWeights[CALL_STYLES][WEIGHT_COUNT];

static void *make_weights(G_GNUC_UNUSED void *unused)
{
    static StyleWeights styles[FOLD_STYLES];

    for (int folds = 0; folds < FOLD_STYLES; folds++) {
        for (int calls = 0; calls < CALL_STYLES; calls++) {
            float *weights = styles[folds][calls];

            memcpy(weights, cautious_weights, sizeof cautious_weights);
            for (int risk = W_RISK_TWO_SIDED; risk <= W_RISK_HONOUR_PAIR; risk++) {
                weights[risk] *= fears[folds];
            }
            weights[W_CALL] *= calls == CALLS_EAGERLY ? 3 : 1;
        }
    }
    return styles;
}

static Action choose_in_style(const void *settings, const Choice *choice, G_GNUC_UNUSED Rng *rng)
{
    static GOnce once = G_ONCE_INIT;
    StyleWeights *styles = g_once(&once, make_weights, NULL);
    const BotStyle *style = settings;

    return style->calls == CALLS_NEVER && table_has_offer(choice->view.public_part)
               ? choice_win(choice)
               : cautious_choose(styles[style->folds][style->calls], choice);
}

static const Bot styled_bot = {.choose = choose_in_style};

#define STYLE(folds, calls)                                                                        \
    &styled_bot, &(const BotStyle)                                                                 \
    {                                                                                              \
        FOLDS_##folds, CALLS_##calls                                                               \
    }

const Reference mahjong_references[] = {
    {"cautious", STYLE(AS_USUAL, AS_USUAL)},
    {"cautious, never calls", STYLE(AS_USUAL, NEVER)},
    {"cautious, calls eagerly", STYLE(AS_USUAL, EAGERLY)},
    {"cautious, never folds", STYLE(NEVER, AS_USUAL)},
    {"cautious, never folds, never calls", STYLE(NEVER, NEVER)},
    {"cautious, never folds, calls eagerly", STYLE(NEVER, EAGERLY)},
    {"cautious, folds late", STYLE(LATE, AS_USUAL)},
    {"cautious, folds late, never calls", STYLE(LATE, NEVER)},
    {"cautious, folds late, calls eagerly", STYLE(LATE, EAGERLY)},
    {"cautious, folds early", STYLE(EARLY, AS_USUAL)},
    {"cautious, folds early, never calls", STYLE(EARLY, NEVER)},
    {"cautious, folds early, calls eagerly", STYLE(EARLY, EAGERLY)},
    {"greedy", &mahjong_greedy_bot},
    {"tsumogiri", &mahjong_tsumogiri_bot},
    {0},
};

/* No bot heeds which of two like tiles is discarded. */
bool mahjong_play_alike(Action a, Action b)
{
    return action_is_discard(a) && action_is_discard(b) && action_tile(a) == action_tile(b) &&
           action_is_riichi(a) == action_is_riichi(b);
}

int mahjong_misfit(const void *state, int seat, Action taken, Action chosen)
{
    const MahjongTable *table = &((const MahjongState *)state)->table;

    return MAX(taken, chosen) >= ACTION_RIICHI || safety_riichi_seats(table, seat) != 0
               ? WEIGHTY_MISFIT
               : 1;
}

#include "games/mahjong/judge/policy.h"

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/bots/weights.h"

/* A call, a riichi or a discard under threat moves the result more than another discard does. */
enum { WEIGHTY_MISFIT = 4 };

enum { CALLS_AS_USUAL, CALLS_NEVER, CALLS_EAGERLY, CALL_STYLES };
static const float fears[] = {1, 0.01F, 0.35F, 3};
enum { BOT_STYLES = G_N_ELEMENTS(fears) * CALL_STYLES };

const char *const mahjong_references[] = {
    "cautious",
    "cautious, never calls",
    "cautious, calls eagerly",
    "cautious, never folds",
    "cautious, never folds, never calls",
    "cautious, never folds, calls eagerly",
    "cautious, folds late",
    "cautious, folds late, never calls",
    "cautious, folds late, calls eagerly",
    "cautious, folds early",
    "cautious, folds early, never calls",
    "cautious, folds early, calls eagerly",
    [BOT_STYLES] = "greedy",
    "tsumogiri",
    NULL,
};

enum { REFERENCES = G_N_ELEMENTS(mahjong_references) - 1 };
_Static_assert((int)REFERENCES <= (int)MAX_REFERENCES, "misfits have a place for each");

typedef struct {
    bool never_calls;
    float weights[WEIGHT_COUNT];
} BotStyle;

static Action choose_with_bot_style(const void *settings, const Choice *choice,
                                    G_GNUC_UNUSED Rng *rng)
{
    const BotStyle *style = settings;

    return style->never_calls && table_has_offer(choice->view.table)
               ? choice_win(choice)
               : cautious_choose(style->weights, choice);
}

static void *make_bot_styles(G_GNUC_UNUSED void *unused)
{
    static BotStyle styles[BOT_STYLES];

    for (int i = 0; i < BOT_STYLES; i++) {
        float *weights = styles[i].weights;

        memcpy(weights, cautious_weights, sizeof cautious_weights);
        for (int risk = W_RISK_TWO_SIDED; risk <= W_RISK_HONOUR_PAIR; risk++) {
            weights[risk] *= fears[i / CALL_STYLES];
        }
        weights[W_CALL] *= i % CALL_STYLES == CALLS_EAGERLY ? 3 : 1;
        styles[i].never_calls = i % CALL_STYLES == CALLS_NEVER;
    }
    return styles;
}

Policy policy_of_reference(int reference, Reveal reveal)
{
    static const Bot tempered = {.choose = choose_with_bot_style};
    static GOnce once = G_ONCE_INIT;
    const BotStyle *styles = g_once(&once, make_bot_styles, NULL);

    g_assert(reference >= 0 && reference < REFERENCES);
    if (reference < BOT_STYLES) {
        return (Policy){&tempered, &styles[reference], reveal};
    }
    return (Policy){reference == BOT_STYLES ? &mahjong_greedy_bot : &mahjong_tsumogiri_bot, NULL,
                    reveal};
}

SeatSet policy_known_seats(const Record *record, const ReviewSettings *review_settings)
{
    const Rng untouched = rng_new(0);
    SeatSet known = 0;
    MahjongState state;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        known |= (SeatSet)(review_settings->seats[seat].bot != NULL) << seat;
    }
    mahjong_simulator.start(&state, record->rules, &record->start, NULL);
    for (size_t turn = 0; turn < record->action_count && known != 0; turn++) {
        int seat = seat_set_first(state.to_act);
        const SeatBrief *brief = &review_settings->seats[seat];
        Policy own = {brief->bot, brief->settings, brief->reveal};
        Rng rng = untouched;

        if ((known >> seat & 1) &&
            (policy_choose(&own, &state, seat, &rng) != record->actions[turn] ||
             memcmp(&rng, &untouched, sizeof rng) != 0)) {
            known &= ~(1U << seat);
        }
        mahjong_simulator.apply(&state, seat, record->actions[turn], NULL);
    }
    return known;
}

static int misfit(const MahjongTable *table, int seat, Action taken, Action reference)
{
    if (actions_play_alike(taken, reference)) {
        return 0;
    }
    return MAX(taken, reference) >= ACTION_RIICHI || safety_riichi_seats(table, seat) != 0
               ? WEIGHTY_MISFIT
               : 1;
}

void policy_fit_references(const Record *record, const ReviewSettings *review_settings,
                           int64_t misfits[MAX_SEATS][MAX_REFERENCES])
{
    MahjongState state;
    Rng unused = {0};

    mahjong_simulator.start(&state, record->rules, &record->start, NULL);
    for (size_t turn = 0; turn < record->action_count; turn++) {
        int seat = seat_set_first(state.to_act);

        for (int reference = 0; reference < REFERENCES; reference++) {
            Policy policy = policy_of_reference(reference, review_settings->seats[seat].reveal);

            misfits[seat][reference] += misfit(&state.table, seat, record->actions[turn],
                                               policy_choose(&policy, &state, seat, &unused));
        }
        mahjong_simulator.apply(&state, seat, record->actions[turn], NULL);
    }
}

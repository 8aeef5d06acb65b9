/* Weighs what its hand is worth against what each discard risks. */
#include "games/mahjong/bots/appraisal.h"
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/foresight.h"
#include "games/mahjong/bots/lapses.h"
#include "games/mahjong/bots/plan.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/bots/weights.h"
#include "games/mahjong/rules/score.h"

static Candidate own_candidate(const View *view)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    const Melds *melds = &table->seats[view->seat].melds;
    KindSet plan = plan_kinds(&hand->tiles, melds, table, view->seat);

    return (Candidate){&hand->tiles, melds, plan != 0 ? plan : KINDS_ALL};
}

static bool leads_last_hand(const MahjongTable *table, int seat)
{
    return table->round >= rules_last_round(&table->rules) && table_placement(table, seat) == 1;
}

/* The shanten of the tiles that the plan keeps. */
static int planned_shanten(const Tiles *tiles, int meld_count, KindSet plan)
{
    if ((tiles->over[0] & ~plan) == 0) {
        return shanten_of(tiles, meld_count);
    }

    Tiles kept = *tiles;
    plan_drop_strays(&kept, plan);
    return shanten_of(&kept, meld_count);
}

/* Whether a hand with a yaku is nearer after the call than `now`. */
static bool call_advances(const Candidate *now, int shanten, const Candidate *after)
{
    /* An open hand's own shanten may count on tiles that its plan must give up. */
    if (now->melds->open) {
        shanten = planned_shanten(now->tiles, now->melds->count, after->plan);
    }
    return planned_shanten(after->tiles, after->melds->count, after->plan) < shanten;
}

/* False for most offers to a closed hand, before any meld is tried. */
static bool may_open_for(const MahjongTable *table, int seat, const MahjongHand *hand)
{
    const Tiles *tiles = &hand->tiles;
    KindSet offer = kind_bit(tile_kind(table->offer));
    Melds least = {.kinds = offer, .open = true};

    if (plan_kinds(tiles, &least, table, seat) == 0) {
        return false;
    }

    /* No meld helps more than the tile would if it were drawn. */
    Tiles with_offer = *tiles;
    tiles_add(&with_offer, table->offer);
    return shanten_of(&with_offer, table->seats[seat].melds.count) < hand->shanten;
}

static Action choose_claim(const float *weights, const Choice *choice)
{
    const View *view = &choice->view;
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    Appraiser appraiser;
    Action best = ACTION_PASS;
    bool appraised = false;
    float most = 0;

    /* The sure yaku is worth having even when it brings the hand no nearer. */
    if (kinds_have(table_value_kinds(table, view->seat) & ~hand->tiles.over[2], table->offer) &&
        hand->shanten > 0 && safety_riichi_seats(table, view->seat) == 0) {
        return ACTION_PON;
    }
    if (!table->seats[view->seat].melds.open && !may_open_for(table, view->seat, hand)) {
        return ACTION_PASS;
    }

    Candidate now = own_candidate(view);
    for (int i = 0; choice->legal[i] < ACTION_OPEN_KAN; i++) {
        Meld meld = table_meld(table, view->seat, &hand->tiles, choice->legal[i]);
        Tiles tiles = hand->tiles;
        Melds melds = *now.melds;

        tiles_give(&tiles, &meld);
        melds_add(&melds, &meld);

        Candidate after = {&tiles, &melds, plan_kinds(&tiles, &melds, table, view->seat)};
        if (after.plan == 0 || !call_advances(&now, hand->shanten, &after)) {
            continue;
        }
        if (!appraised) {
            appraised = true;
            appraiser_init(&appraiser, view, weights);
            most = appraise_hand(&appraiser, &now);
        }

        float worth = appraise_discards(&appraiser, &after, ~meld_bans(&meld)).worth *
                      weights[kinds_have(appraiser.value_kinds, meld.kind) ? W_CALL_VALUE : W_CALL];
        if (leads_last_hand(table, view->seat)) {
            worth *= weights[W_CALL_LEADING];
        }
        if (worth > most) {
            most = worth;
            best = choice->legal[i];
        }
    }
    return best;
}

/* A kan that sets a nearly ready hand back by nothing, or ACTION_PASS. */
static Action choose_kan(const Choice *choice)
{
    const View *view = &choice->view;
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    Action last = choice->legal[choice->legal_count - 1];
    Prospect after;

    if (!action_is_meld(last)) {
        return ACTION_PASS;
    }
    prospect_after(&after, view, last);

    int shanten = shanten_of(&hand->tiles, table->seats[view->seat].melds.count);
    return after.shanten <= shanten && shanten <= !after.melds.open ? last : ACTION_PASS;
}

/* Riichi, unless the wait is all but gone, or every wait wins without it and more han would add
 * little. */
static bool wants_riichi(const Appraiser *appraiser, const Candidate *hand, DiscardPick pick)
{
    const MahjongTable *table = appraiser->table;
    bool content = leads_last_hand(table, appraiser->seat) || appraiser->threats.certain != 0;
    Tiles tiles = *hand->tiles;
    Score score;

    if (unseen_among(&appraiser->unseen, pick.waits) < 2) {
        return false;
    }
    tiles_remove(&tiles, tiles_plainest(&tiles, pick.kind));
    for (KindSet waits = pick.waits; waits != 0; waits &= waits - 1) {
        if (!table_ron_scores(table, appraiser->seat, &tiles, hand->melds, kinds_first(waits),
                              &score) ||
            (!content && score.han < appraiser->weights[W_QUIET_HAN])) {
            return true;
        }
    }
    return false;
}

/* With the wall in view: a safe discard that keeps the soonest win, or ACTION_PASS. */
static Action choose_foreseen(const Appraiser *appraiser, const Choice *choice,
                              const Candidate *own)
{
    const MahjongHand *hand = choice->view.hands[choice->view.seat];
    Foresight foresight = foresee(&choice->view);
    KindSet safe = foresight.spare & ~appraiser->threats.certain;

    if (safe == 0) {
        return ACTION_PASS;
    }

    DiscardPick pick = appraise_discards(appraiser, own, safe);
    return hand_discard(hand, pick.kind,
                        kinds_have(pick.waits, foresight.last) && choice_has_riichi(choice));
}

static Action choose_on_turn(const float *weights, const Choice *choice)
{
    const View *view = &choice->view;
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    Candidate own = own_candidate(view);
    Appraiser appraiser;
    Action action = ACTION_PASS;

    appraiser_init(&appraiser, view, weights);
    if (view->undealt != NULL && !own.melds->open) {
        action = choose_foreseen(&appraiser, choice, &own);
    }
    if (action == ACTION_PASS && !threats_any(&appraiser.threats)) {
        action = choose_kan(choice);
    }
    if (action != ACTION_PASS) {
        return action;
    }

    DiscardPick pick = appraise_turn(&appraiser, &own, ~table->banned, hand->shanten);
    bool riichi =
        pick.waits != 0 && choice_has_riichi(choice) && wants_riichi(&appraiser, &own, pick);
    return hand_discard(hand, pick.kind, riichi);
}

Action cautious_choose(const float *weights, const Choice *choice)
{
    enum { ORPHANS_WORTH_PLAYING = 11 };
    const MahjongTable *table = choice->view.public_part;
    const MahjongHand *hand = choice->view.hands[choice->view.seat];
    Action last = choice->legal[choice->legal_count - 1];
    Action win = choice_win(choice);

    if (win != ACTION_PASS) {
        return win;
    }
    if (table_has_offer(table)) {
        /* A call would shift the draws that a view of the wall has planned on. */
        return choice->view.undealt != NULL ? ACTION_PASS : choose_claim(weights, choice);
    }
    if (table->seats[choice->view.seat].riichi != 0 ||
        (last == ACTION_NINE_TERMINALS && hand->tiles.orphans_over[0] < ORPHANS_WORTH_PLAYING)) {
        return last;
    }
    return choose_on_turn(weights, choice);
}

static Action choose(const void *settings, const Choice *choice, Rng *rng)
{
    return lapses_apply(settings, choice, cautious_choose(cautious_weights, choice), rng);
}

const Bot mahjong_cautious_bot = {
    .name = "cautious",
    .help = "counts accepted tiles, calls only toward a yaku, and folds when the risk outweighs "
            "its hand",
    .options = lapse_options,
    .settings_size = sizeof(Lapses),
    .plays_to_win = true,
    .choose = choose,
};

#include "games/mahjong/expert/candidates.h"

#include "games/mahjong/bots/plan.h"

void candidate_change_discard(MoveCandidate *candidate, const Unseen *unseen, int kind)
{
    Prospect *after = &candidate->after;

    tiles_add(&after->tiles, after->discard);
    after->discard = tiles_plainest(&after->tiles, kind);
    tiles_remove(&after->tiles, after->discard);

    ShantenKinds accepted = shanten_accepted(&after->tiles, after->melds.count);
    after->shanten = accepted.shanten;
    after->accepted = accepted.kinds;
    candidate->width = unseen_among(unseen, accepted.kinds);
}

KindSet candidate_discards(const MoveCandidate *candidate)
{
    const Prospect *after = &candidate->after;

    return (after->tiles.over[0] | kind_bit(tile_kind(after->discard))) &
           ~meld_bans(&after->melds.items[after->melds.count - 1]);
}

/* The widest discard after a call may keep a tile that stands in the way of its only yaku. */
static void discard_toward_yaku(MoveCandidate *call, const Candidates *candidates)
{
    const View *view = candidates->view;
    KindSet plan =
        plan_kinds(&call->after.tiles, &call->after.melds, view->public_part, view->seat);
    KindSet strays = plan != 0 ? candidate_discards(call) & ~plan : 0;
    MoveCandidate other = *call;

    for (bool first = true; strays != 0; strays &= strays - 1, first = false) {
        candidate_change_discard(&other, &candidates->unseen, kinds_first(strays));
        if (first || other.after.shanten < call->after.shanten ||
            (other.after.shanten == call->after.shanten && other.width > call->width)) {
            *call = other;
        }
    }
}

static bool is_listed(Action action, const MahjongHand *hand, KindSet kinds)
{
    if (!action_is_discard(action)) {
        return !action_ends_hand(action);
    }
    return kinds_have(kinds, tile_kind(action_tile(action))) &&
           (action_tile(action) != hand->drawn || action_is_drawn(action));
}

void candidates_list(Candidates *candidates, const Choice *choice, KindSet kinds)
{
    const View *view = &choice->view;

    candidates->view = view;
    candidates->count = 0;
    unseen_init(&candidates->unseen, view);
    for (int i = 0; i < choice->legal_count; i++) {
        if (!is_listed(choice->legal[i], view->hands[view->seat], kinds)) {
            continue;
        }

        MoveCandidate *candidate = &candidates->items[candidates->count++];
        candidate->action = choice->legal[i];
        prospect_after(&candidate->after, view, candidate->action);
        candidate->width = unseen_among(&candidates->unseen, candidate->after.accepted);
        if (candidate_is_call(candidate)) {
            discard_toward_yaku(candidate, candidates);
        }
    }
}

int candidates_find(const Candidates *candidates, Action action)
{
    for (int i = 0; i < candidates->count; i++) {
        Action listed = candidates->items[i].action;

        if (listed == action || (action_is_discard(action) && !action_is_drawn(action) &&
                                 listed == action + ACTION_DISCARD_DRAWN)) {
            return i;
        }
    }
    return -1;
}

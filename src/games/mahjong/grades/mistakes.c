#include "games/mahjong/grades/mistakes.h"

#include "games/mahjong/bots/safety.h"
#include "games/mahjong/rules/action.h"

enum { MARK_SHANTEN_LOSS, MARK_DANGEROUS_DISCARD };

typedef enum {
    EFFICIENCY,
    VALUE,
    PUSHING,
    FOLDING,
    WRONG_SAFE_TILE,
    RIICHI,
    BAD_CALL,
    MISSED_CALL,
    MISSED_WIN,
    PLACEMENT,
} MistakeKind;

const char *const mahjong_marks[] = {"needless_shanten_loss", "dangerous_discard", NULL};

const char *const mahjong_mistake_kinds[] = {
    [EFFICIENCY] = "efficiency",
    [VALUE] = "value",
    [PUSHING] = "pushing_too_far",
    [FOLDING] = "folding_too_soon",
    [WRONG_SAFE_TILE] = "wrong_safe_tile",
    [RIICHI] = "riichi_choice",
    [BAD_CALL] = "bad_call",
    [MISSED_CALL] = "missed_call",
    [MISSED_WIN] = "missed_win",
    [PLACEMENT] = "last_hand_placement",
    NULL,
};

/* Whether the first of two discards leaves the faster hand. */
static bool is_faster(const MoveEstimate *a, const MoveEstimate *b)
{
    if (a->solo_win != b->solo_win) {
        return a->solo_win > b->solo_win;
    }
    return a->option.shanten != b->option.shanten
               ? a->option.shanten < b->option.shanten
               : a->option.accepted_tiles > b->option.accepted_tiles;
}

/* A hand this unlikely to win is being given up, whatever its shape. */
static bool is_given_up(const MoveEstimate *move)
{
    return move->option.shanten > 0 && move->option.win_chance < 0.08;
}

static MistakeKind kind_of_discard(const Estimates *estimates, const MoveEstimate *move,
                                   const MoveEstimate *best, double loss)
{
    double added_risk = move_risk(move) - move_risk(best);
    bool both_in_tenpai = move->option.shanten == 0 && best->option.shanten == 0;
    bool riichi_differs =
        action_is_riichi(move->option.action) != action_is_riichi(best->option.action);

    if (riichi_differs && both_in_tenpai) {
        return RIICHI;
    }
    if (added_risk > (estimates->threatened ? 0 : loss / 2)) {
        bool keeps_more = move->option.shanten < best->option.shanten ||
                          (!is_given_up(move) && is_faster(move, best));

        if (keeps_more || added_risk > loss / 3 || is_given_up(best)) {
            return keeps_more ? PUSHING : WRONG_SAFE_TILE;
        }
    }
    if (estimates->threatened && added_risk < 0 && is_faster(best, move)) {
        return FOLDING;
    }
    if (estimates->threatened && is_given_up(best) && is_given_up(move)) {
        return WRONG_SAFE_TILE;
    }
    if (action_is_riichi(move->option.action) && riichi_differs) {
        return RIICHI;
    }

    /* A move that is no slower loses by what it wins, unless the two hands are worth the same. */
    bool wins_less = best->option.win_points > 1.02 * move->option.win_points;
    return is_faster(move, best) || (wins_less && !is_faster(best, move)) ? VALUE : EFFICIENCY;
}

static MistakeKind find_kind(const Estimates *estimates, const Values *values, int index,
                             double loss)
{
    const MoveEstimate *move = &estimates->moves[index];
    const MoveEstimate *best = &estimates->moves[values->best];
    double points_lost =
        values->outcomes[values->best][OUTCOME_POINTS] - values->outcomes[index][OUTCOME_POINTS];

    if (action_is_win(best->option.action)) {
        return MISSED_WIN;
    }
    if (estimates->situation == SITUATION_LAST_HAND &&
        (points_lost < loss / 4 || action_is_win(move->option.action))) {
        return PLACEMENT;
    }
    if (action_is_win(move->option.action)) {
        return VALUE;
    }
    if (move->ends_hand || best->ends_hand) {
        return move->ends_hand ? FOLDING : PUSHING; /* nine terminals */
    }
    if (action_is_meld(move->option.action) || action_is_meld(best->option.action)) {
        return action_is_meld(move->option.action) ? BAD_CALL : MISSED_CALL;
    }
    return kind_of_discard(estimates, move, best, loss);
}

static void find_marks(const View *view, const MoveEstimate *move, const MoveEstimate *best,
                       MoveValue *value)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];
    SeatSet threats = safety_riichi_seats(table, view->seat);
    KindSet safe = hand->tiles.over[0] & ~table->banned;

    if (!action_is_discard(move->option.action) || table->seats[view->seat].riichi != 0) {
        return;
    }
    /* A step back is needless if nobody is in riichi and the best move does not take it either. */
    if (threats == 0 && action_is_discard(best->option.action)) {
        move_value_mark(value, MARK_SHANTEN_LOSS, move->option.shanten > best->option.shanten);
    }
    for (SeatSet seats = threats; seats != 0; seats &= seats - 1) {
        safe &= table_genbutsu(table, seat_set_first(seats));
    }
    if (threats != 0 && safe != 0) {
        move_value_mark(value, MARK_DANGEROUS_DISCARD,
                        !kinds_have(safe, tile_kind(action_tile(move->option.action))));
    }
}

void mistakes_find(const Estimates *estimates, const Values *values, int index, MoveValue *value)
{
    if (index != values->best) {
        value->kind = mahjong_mistake_kinds[find_kind(estimates, values, index, value->loss)];
    }
    find_marks(estimates->view, &estimates->moves[index], &estimates->moves[values->best], value);
}

#include "games/mahjong/formats/step.h"

static Action meld_action(const Meld *meld)
{
    bool gives_red = meld->red && !tile_is_red(meld->called);

    switch (meld->type) {
    case MELD_CHI:
        return (gives_red ? ACTION_CHI_RED : ACTION_CHI) + tile_kind(meld->called) - meld->kind;
    case MELD_PON:
        return gives_red ? ACTION_PON_RED : ACTION_PON;
    case MELD_OPEN_KAN:
        return ACTION_OPEN_KAN;
    case MELD_ADDED_KAN:
        return ACTION_ADDED_KAN + meld->kind;
    default:
        return ACTION_CLOSED_KAN + meld->kind;
    }
}

/* An action leaves the tile in play unsaid, so the legal list cannot tell if it is the step's. */
static Action spelt_action(const RecordedStep *step, const MahjongTable *table,
                           const MahjongHand *hand)
{
    const Meld *meld = &step->meld;

    switch (step->type) {
    case STEP_DISCARD:
        return action_discard(step->tile, step->marks & DISCARD_DRAWN,
                              step->marks & DISCARD_RIICHI);
    case STEP_MELD:
        return !step_is_claim(step) || (meld->called == table->offer && meld->from == table->turn)
                   ? meld_action(meld)
                   : ACTION_CODES;
    case STEP_RON:
        return step->tile == TILE_NONE || step->tile == table->offer ? ACTION_RON : ACTION_CODES;
    case STEP_TSUMO:
        /* Any tile of a dealt hand may be written as the winning one. */
        return step->tile == TILE_NONE || step->tile == hand->drawn || table->discard_count == 0
                   ? ACTION_TSUMO
                   : ACTION_CODES;
    case STEP_NINE_TERMINALS:
        return ACTION_NINE_TERMINALS;
    case STEP_PASS:
        return ACTION_PASS;
    default:
        return ACTION_CODES;
    }
}

Action step_action(const RecordedStep *step, const Choice *choice)
{
    Action action =
        spelt_action(step, choice->view.public_part, choice->view.hands[choice->view.seat]);

    if (step->type == STEP_DISCARD && !choice_allows(choice, action)) {
        action = action_discard(step->tile, !action_is_drawn(action), action_is_riichi(action));
    }
    return choice_allows(choice, action) ? action : ACTION_CODES;
}

bool meld_from_tiles(Meld *meld, const Tile *tiles, int count)
{
    KindSet kinds = 0;
    int reds = 0;

    if (count != (meld_is_kan(meld) ? 4 : 3)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        kinds |= kind_bit(tile_kind(tiles[i]));
        reds += tile_is_red(tiles[i]);
    }
    meld->kind = kinds_first(kinds);
    meld->red = reds > 0;
    return reds <= 1 && kinds == meld_kinds(meld) &&
           (meld->type != MELD_CHI || kinds_have(KINDS_OF_RANKS(0x7f), meld->kind));
}

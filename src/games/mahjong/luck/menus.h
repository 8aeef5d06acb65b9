/* A decision as up to three choices in turn, each among options with features that a player may
 * care about: whether to call, win or make a kan, then what to discard, then whether to riichi. */
#pragma once

#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/state.h"

/* "Advised" is what `cautious` would do. */
typedef enum {
    /* Of a call, a win or a kan. */
    CALL_ADVISED,
    CALL_LISTED_FIRST,
    CALL_WIN,
    CALL_NINE_TERMINALS,
    CALL_OWN_KAN,
    CALL_OPEN_KAN,
    CALL_CHI_OR_PON, /* the rest are for these two alone */
    CALL_PON,
    CALL_VALUE_HONOUR,
    CALL_ADVANCES,
    CALL_NO_YAKU,
    CALL_ALREADY_OPEN,
    CALL_ADVANCES_OPEN_HAND,
    CALL_ADVANCES_WITH_YAKU,
    CALL_TOWARD_FLUSH,
    CALL_SIMPLES,
    CALL_DORA,

    /* Of a kind to discard. */
    TILE_ADVISED,
    TILE_KEEPS_SHANTEN,
    TILE_ADVISED_AND_KEEPS_SHANTEN,
    TILE_ALLOWS_RIICHI,
    TILE_ADVISED_FOR_RIICHI,
    TILE_LOOSEST, /* the one that `greedy` would discard */
    TILE_WIDEST,
    TILE_NARROW,
    TILE_JUST_DRAWN,
    TILE_LOWEST,
    TILE_HIGHEST,
    TILE_PAIR,
    TILE_TRIPLET,
    TILE_ONE_AWAY, /* another tile of the hand is */
    TILE_ONE_AWAY_TWICE,
    TILE_TWO_AWAY,
    TILE_TWO_AWAY_TWICE,
    TILE_ISOLATED,
    TILE_IN_TWO_SIDED,
    TILE_IN_RUN,
    TILE_BESIDE_PAIR,
    TILE_PAIR_WITH_NEIGHBOUR,
    TILE_MAN,
    TILE_PIN,
    TILE_LOW,
    TILE_HONOUR,
    TILE_VALUE_HONOUR,
    TILE_VALUE_PAIR,
    TILE_HONOUR_SEEN,
    TILE_SEEN_TWICE,
    TILE_ORPHAN,
    TILE_TWO_OR_EIGHT,
    TILE_ORPHAN_AMONG_SIMPLES,
    TILE_DORA,
    TILE_RED_FIVE,
    TILE_NEAR_DORA,
    TILE_DISCARDED_BEFORE,
    TILE_IN_LONGEST_SUIT,
    TILE_OUTSIDE_FAR_FLUSH,
    TILE_OUTSIDE_NEAR_FLUSH,
    TILE_OUTSIDE_PLAN,
    TILE_SAFE_FROM_MELDS,
    TILE_SAFE_FROM_ALL, /* from here on, of the seats in riichi */
    TILE_SAFE_FROM_ONE,
    TILE_SAFE_AND_ADVISED,
    TILE_SAFE_AND_KEEPS_SHANTEN,
    TILE_SUJI,

    /* Of declaring riichi. */
    RIICHI_ANY,
    RIICHI_ADVISED,
    RIICHI_FEW_WAITS,
    RIICHI_FURITEN,
    RIICHI_LATE,
    FEATURES,
} Feature;

/* Each feature has a weight for all situations and one more for each. A situation is the shanten
 * (0, 1 or more) or that riichi is legal, with or without a riichi against the seat. */
enum { SITUATIONS = 8 };

/* Options are numbered below KINDS, so that a KindSet holds a set of them. */
typedef struct {
    int situation;
    KindSet options;
    Feature first, end;         /* of the features that are filled in */
    KindSet features[FEATURES]; /* the options that have each; other bits are arbitrary */
} Menu;

/* What the menus of one decision share. */
typedef struct {
    const Choice *choice;
    const MahjongTable *table;
    const MahjongHand *hand;
    const MahjongSeat *own;
    Action advice;           /* what `cautious` would do */
    KindSet advised_discard; /* its kind; none if it would not discard */
    bool may_riichi;
    SeatSet threats; /* the other seats that are in riichi */
} MenuContext;

/* Borrows the choice. */
void menu_context_init(MenuContext *context, const Choice *choice);

/* Option n is `actions[n]`. These are the legal actions other than discards, and last of all
 * ACTION_PASS, which on the seat's own turn stands for a discard. Returns how many there are; the
 * menu is filled in only if there are several. */
int menu_of_calls(Menu *menu, const MenuContext *context, Action actions[KINDS]);

/* The options are kinds. Not for a seat that is in riichi. */
void menu_of_discards(Menu *menu, const MenuContext *context);

/* Option 1 is to discard this kind with riichi, and option 0 without. False if that riichi is not
 * legal. */
bool menu_of_riichi(Menu *menu, const MenuContext *context, int kind);

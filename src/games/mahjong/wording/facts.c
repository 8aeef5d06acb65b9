/* Facts about each option, from the view alone. docs/prompts.md defines them. */
#include "games/mahjong/wording/parts.h"

#include "games/mahjong/bots/prospect.h"
#include "games/mahjong/bots/safety.h"

enum {
    WINS,
    LOWERS_SHANTEN,
    LOWEST_SHANTEN,
    MOST_ACCEPTED,
    TENPAI,
    FURITEN,
    KEEPS_YAKU,
    OPENS_HAND,
    GIVES_UP_DORA,
    SAFE_RIGHT, /* then across and left */
    SUJI = SAFE_RIGHT + 3,
    DEALS_IN,
    NEXT_DRAW_HELPS,
};

const char *const mahjong_fact_names[] = {
    "wins",          "lowers_shanten", "lowest_shanten",  "most_accepted",
    "tenpai",        "furiten",        "keeps_yaku",      "opens_hand",
    "gives_up_dora", "safe_right",     "safe_across",     "safe_left",
    "suji",          "deals_in",       "next_draw_helps", NULL,
};

/* What the opponents make of each kind, were it discarded. */
typedef struct {
    SeatSet riichi;
    KindSet genbutsu[MAHJONG_SEATS];
    KindSet suji;
    bool hands_shown;
    KindSet deals_in;
} Danger;

static Danger find_danger(View view)
{
    MahjongTable table = *(const MahjongTable *)view.public_part;
    Danger danger = {.riichi = safety_riichi_seats(&table, view.seat), .suji = KINDS_ALL};
    KindSet safe = KINDS_ALL;

    view.public_part = &table;
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(view.seat, steps);

        /* A call stands only if nobody wins the tile, so by its discard that tile has passed. */
        if (table_has_offer(&table)) {
            table.seats[seat].passed |= kind_bit(tile_kind(table.offer));
        }
        danger.genbutsu[seat] = table_genbutsu(&table, seat);
        if (danger.riichi & 1U << seat) {
            safe &= danger.genbutsu[seat];
            danger.suji &= danger.genbutsu[seat] | safety_suji(&table, seat);
        }
        if (view.hands[seat] != NULL) {
            danger.hands_shown = true;
            danger.deals_in |= safety_ron_kinds(&view, seat);
        }
    }
    danger.suji &= ~safe;
    return danger;
}

/* The action's own discard, or after a chi or pon all that would leave the least shanten. */
static KindSet find_discards(const Prospect *prospect, Action action)
{
    if (action_is_discard(action)) {
        return kind_bit(tile_kind(prospect->discard));
    }
    const Meld *meld = &prospect->melds.items[prospect->melds.count - 1];
    Tiles tiles = prospect->tiles;

    tiles_add(&tiles, prospect->discard);
    return shanten_best_discards(&tiles, prospect->melds.count, KINDS_ALL & ~meld_bans(meld)).kinds;
}

static bool gives_up_dora(const MahjongTable *table, const Prospect *prospect, KindSet discards)
{
    for (; discards != 0; discards &= discards - 1) {
        int kind = kinds_first(discards);
        Tile tile = kind == tile_kind(prospect->discard) ? prospect->discard
                                                         : tiles_plainest(&prospect->tiles, kind);
        if (table_tile_dora(table, tile) == 0) {
            return false;
        }
    }
    return true;
}

static void judge_discard(const View *view, const Danger *danger, const Prospect *prospect,
                          Action action, uint8_t *truths)
{
    KindSet discards = find_discards(prospect, action);

    truths[GIVES_UP_DORA] = truth_of(gives_up_dora(view->public_part, prospect, discards));
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(view->seat, steps);

        if (danger->riichi & 1U << seat) {
            truths[SAFE_RIGHT + steps - 1] = truth_of(discards & danger->genbutsu[seat]);
        }
    }
    if (danger->riichi != 0) {
        truths[SUJI] = truth_of(discards & danger->suji);
    }
    if (danger->hands_shown) {
        truths[DEALS_IN] = truth_of((discards & ~danger->deals_in) == 0);
    }
}

/* If nobody calls. TILE_NONE if the wall runs out first. */
static Tile find_next_draw(const View *view, const Prospect *prospect, Action action)
{
    const MahjongTable *table = view->public_part;
    const Tile *wall = ((const MahjongWall *)view->undealt)->tiles;

    if (action_is_meld(action) && prospect->discard == TILE_NONE) {
        return wall[WALL_REPLACEMENTS + table->kans];
    }
    int before =
        action == ACTION_PASS ? seat_after(view->seat, -table->turn - 1) : MAHJONG_SEATS - 1;
    int left = table->draws_left - (table->phase == PHASE_ROB);

    return before < left ? wall[table_next_draw(table) + before] : TILE_NONE;
}

static bool is_furiten(const View *view, const Prospect *prospect)
{
    KindSet discarded = ((const MahjongTable *)view->public_part)->seats[view->seat].discarded;

    if (prospect->discard != TILE_NONE) {
        discarded |= kind_bit(tile_kind(prospect->discard));
    }
    return prospect->shanten == 0 && (prospect->accepted & discarded) != 0;
}

static void judge_hand(const Choice *choice, const Prospect *prospect, Action action,
                       uint8_t *truths)
{
    const View *view = &choice->view;
    const MahjongTable *table = view->public_part;

    truths[LOWERS_SHANTEN] = truth_of(prospect->shanten < choice_hand(choice)->shanten);
    truths[TENPAI] = truth_of(prospect->shanten == 0);
    truths[KEEPS_YAKU] = truth_of(prospect_keeps_yaku(prospect, table, view->seat));
    if (table->phase == PHASE_CLAIM && !table->seats[view->seat].melds.open) {
        truths[OPENS_HAND] = truth_of(prospect->melds.open);
    }
    if (view->undealt != NULL) {
        Tile next = find_next_draw(view, prospect, action);

        truths[NEXT_DRAW_HELPS] =
            truth_of(next != TILE_NONE && kinds_have(prospect->accepted, tile_kind(next)));
    }
}

void mahjong_find_facts(const Choice *choice, const Action *moves, int count, FactRow *rows)
{
    const View *view = &choice->view;
    Danger danger = find_danger(*view);
    Prospect prospects[MAX_LEGAL_ACTIONS];
    int accepted[MAX_LEGAL_ACTIONS];
    int lowest = MAX_HAND_TILES;
    int most = 0;
    bool may_win = false;
    Unseen unseen;

    unseen_init(&unseen, view);
    for (int i = 0; i < count; i++) {
        may_win |= action_is_win(moves[i]);
        if (action_ends_hand(moves[i])) {
            continue;
        }
        prospect_after(&prospects[i], view, moves[i]);
        accepted[i] = unseen_among(&unseen, prospects[i].accepted);
        if (prospects[i].shanten < lowest ||
            (prospects[i].shanten == lowest && accepted[i] > most)) {
            lowest = prospects[i].shanten;
            most = accepted[i];
        }
    }
    for (int i = 0; i < count; i++) {
        uint8_t *truths = rows[i].truths;

        truths[WINS] = may_win ? truth_of(action_is_win(moves[i])) : TRUTH_MOOT;
        if (action_ends_hand(moves[i])) {
            continue;
        }
        judge_hand(choice, &prospects[i], moves[i], truths);
        truths[LOWEST_SHANTEN] = truth_of(prospects[i].shanten == lowest);
        truths[MOST_ACCEPTED] = truth_of(prospects[i].shanten == lowest && accepted[i] == most);
        truths[FURITEN] = lowest == 0 ? truth_of(is_furiten(view, &prospects[i])) : TRUTH_MOOT;
        if (prospects[i].discard != TILE_NONE) {
            judge_discard(view, &danger, &prospects[i], moves[i], truths);
        }
    }
}

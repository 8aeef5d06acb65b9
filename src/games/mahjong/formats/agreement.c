#include "games/mahjong/formats/agreement.h"

#include <stdlib.h>

#include "base/error.h"

enum { THOUSAND = 1000 };

static bool same_number(const char *what, int recorded, int actual, GError **error)
{
    return recorded == actual ||
           fail_input(error, "%s: the record has %d, the rules give %d", what, recorded, actual);
}

static bool same_by_seat(const char *what, const int32_t recorded[MAHJONG_SEATS],
                         const int32_t actual[MAHJONG_SEATS], GError **error)
{
    return memcmp(recorded, actual, MAHJONG_SEATS * sizeof *actual) == 0 ||
           fail_input(error, "%s: the record has %d %d %d %d, the rules give %d %d %d %d", what,
                      recorded[0], recorded[1], recorded[2], recorded[3], actual[0], actual[1],
                      actual[2], actual[3]);
}

bool agree_on_hand_start(const RecordedHand *hand, const MahjongTable *table, GError **error)
{
    if (hand->round != table->round || hand->honba != table->honba) {
        g_autofree char *due = transcript_round_name(table->round, table->honba);

        return fail_input(error, "by the rules this hand is %s", due);
    }
    return ((hand->unstated & UNSTATED_STICKS) ||
            same_number("riichi sticks on the table", hand->sticks, table->sticks, error)) &&
           ((hand->unstated & UNSTATED_SCORES) ||
            same_by_seat("scores at the deal", hand->scores, table->scores, error));
}

/* A dealt hand has no winning tile, so scorers differ on its wait. The payment is the same. */
static Yaku yaku_without_wait(Yaku yaku)
{
    switch (yaku) {
    case YAKU_SUUANKOU_TANKI:
        return YAKU_SUUANKOU;
    case YAKU_CHUUREN_NINE_WAIT:
        return YAKU_CHUUREN;
    case YAKU_KOKUSHI_THIRTEEN_WAIT:
        return YAKU_KOKUSHI;
    default:
        return yaku;
    }
}

static bool agree_on_yaku(const RecordedWin *recorded, const Score *score, GError **error)
{
    bool dealt = score->yaku & yaku_bit(YAKU_TENHOU);
    int claimed[YAKU_COUNT] = {0}, actual[YAKU_COUNT] = {0};

    for (Yaku yaku = 0; yaku < YAKU_COUNT; yaku++) {
        Yaku counted = dealt ? yaku_without_wait(yaku) : yaku;

        claimed[counted] += recorded->han[yaku];
        actual[counted] += score->yaku & yaku_bit(yaku) ? score_yaku_han(score, yaku) : 0;
    }
    for (Yaku yaku = 0; yaku < YAKU_COUNT; yaku++) {
        if (!same_number(yaku_names[yaku], claimed[yaku], actual[yaku], error)) {
            g_prefix_error(error, "han for ");
            return false;
        }
    }
    return true;
}

static bool agree_on_tiles(const RecordedWin *recorded, const WinResult *win, GError **error)
{
    for (int tile = 0; tile < TILE_FACES; tile++) {
        if (!same_number(tile_name(tile), recorded->tiles[tile], tiles_count(win->hand.tiles, tile),
                         error)) {
            g_prefix_error(error, "the winner's copies of ");
            return false;
        }
    }
    return true;
}

bool agree_on_win(const RecordedHand *hand, const RecordedWin *recorded, const WinResult *win,
                  GError **error)
{
    unsigned unstated = recorded->unstated | (win->score.yakuman > 0 ? UNSTATED_FU : 0);
    bool riichi = win->score.yaku & (yaku_bit(YAKU_RIICHI) | yaku_bit(YAKU_DOUBLE_RIICHI));

    /* The seed would make up those that are missing, and with them the score. */
    if (riichi && hand->ura_count < win->hand.indicator_count &&
        (win->hand.ura_indicators != NULL || recorded->han[YAKU_URA_DORA] > 0)) {
        return fail_input(error, "the record leaves out the ura dora indicators");
    }
    return ((unstated & UNSTATED_TILES) || agree_on_tiles(recorded, win, error)) &&
           same_number("the seat that dealt in", recorded->from, win->from, error) &&
           ((unstated & UNSTATED_YAKU) || agree_on_yaku(recorded, &win->score, error)) &&
           ((unstated & UNSTATED_FU) || same_number("fu", recorded->fu, win->score.fu, error)) &&
           ((unstated & UNSTATED_POINTS) ||
            same_number("the hand's value", recorded->points, win->points, error)) &&
           ((unstated & UNSTATED_CHANGES) ||
            same_by_seat("payments", recorded->changes, win->changes, error));
}

const char *hand_ending_name(HandEnding ending)
{
    static const char *const names[] = {
        [END_RON] = "a ron",
        [END_TSUMO] = "a tsumo",
        [END_EXHAUSTIVE] = "an exhaustive draw",
        [END_NAGASHI] = "a nagashi mangan",
        [END_NINE_TERMINALS] = "an abort for nine terminals",
        [END_FOUR_WINDS] = "an abort for four winds",
        [END_FOUR_RIICHI] = "an abort for four riichi",
        [END_FOUR_KANS] = "an abort for four kans",
        [END_TRIPLE_RON] = "an abort for a triple ron",
    };

    return names[ending];
}

const char *recorded_ending_name(const RecordedHand *hand)
{
    return hand->unstated & UNSTATED_KIND_OF_DRAW ? "a draw" : hand_ending_name(hand->ending);
}

static bool agree_on_tenpai(SeatSet recorded, SeatSet actual, GError **error)
{
    if (recorded == actual) {
        return true;
    }

    int seat = seat_set_first(recorded ^ actual);
    bool tenpai = (actual >> seat) & 1;
    return fail_input(error, "seat %d is %s, but the record has it %s", seat,
                      tenpai ? "tenpai" : "noten", tenpai ? "noten" : "tenpai");
}

/* When a kan that follows another is robbed, some records show the first one's indicator. Had it
 * counted, the win would have differed. */
static bool agree_on_indicators(const RecordedHand *hand, const MahjongTable *table, GError **error)
{
    return (table->phase == PHASE_ROB && hand->indicator_count == table->kans + 1) ||
           same_number("dora indicators", hand->indicator_count, table->indicator_count, error);
}

bool agree_on_hand_end(const RecordedHand *hand, const HandEnd *end, const MahjongTable *table,
                       GError **error)
{
    bool exhausted = end->ending == END_EXHAUSTIVE || end->ending == END_NAGASHI;
    unsigned unstated = hand->unstated;

    if (unstated & UNSTATED_KIND_OF_DRAW ? end->ending <= END_TSUMO : hand->ending != end->ending) {
        return fail_input(error, "the record has %s, the rules give %s", recorded_ending_name(hand),
                          hand_ending_name(end->ending));
    }
    return agree_on_indicators(hand, table, error) &&
           (!exhausted || (unstated & UNSTATED_TENPAI) ||
            agree_on_tenpai(hand->shown, end->shown, error)) &&
           (hand->win_count > 0 || (unstated & UNSTATED_CHANGES) ||
            same_by_seat("payments", hand->changes, end->changes, error)) &&
           ((unstated & UNSTATED_SCORES_AFTER) ||
            same_by_seat("scores after the hand", hand->scores_after, table->scores, error));
}

/* Older records round each result to thousands, and first place takes up the difference. */
static bool is_rounding(const int32_t recorded[MAHJONG_SEATS], const int32_t exact[MAHJONG_SEATS],
                        const MahjongTable *table)
{
    int64_t surplus = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int difference = recorded[seat] - exact[seat];

        if (recorded[seat] % THOUSAND != 0 ||
            (table_placement(table, seat) > 1 && abs(difference) > THOUSAND / 2)) {
            return false;
        }
        surplus += difference;
    }
    return surplus == 0;
}

bool agree_on_game_end(const Transcript *transcript, const MahjongTable *table, GError **error)
{
    int32_t results[MAHJONG_SEATS];

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        results[seat] =
            mahjong_result(&table->rules, table->scores[seat], table_placement(table, seat));
    }
    return ((transcript->unstated & UNSTATED_SCORES) ||
            same_by_seat("final scores", transcript->scores, table->scores, error)) &&
           ((transcript->unstated & UNSTATED_RESULTS) ||
            is_rounding(transcript->results, results, table) ||
            same_by_seat("results with uma", transcript->results, results, error));
}

static char *describe_step(const RecordedStep *step)
{
    static const char *const melds[] = {
        [MELD_CHI] = "calls chi on",
        [MELD_PON] = "calls pon on",
        [MELD_OPEN_KAN] = "calls kan on",
        [MELD_ADDED_KAN] = "adds to its pon of",
        [MELD_CLOSED_KAN] = "makes a closed kan of",
    };
    static const char *const verbs[] = {
        [STEP_DRAW] = "draws",
        [STEP_DISCARD] = "discards",
        [STEP_RON] = "calls ron on",
        [STEP_TSUMO] = "calls tsumo on",
    };
    const char *verb = step->marks & DISCARD_RIICHI ? "declares riichi with" : verbs[step->type];
    Tile tile = step->tile;

    if (step->type == STEP_MELD) {
        verb = melds[step->meld.type];
        tile = step->meld.type <= MELD_OPEN_KAN ? step->meld.called : step->meld.kind;
    }
    return g_strdup_printf("seat %d %s %s", step->seat, verb,
                           tile != TILE_NONE ? tile_name(tile) : "the last tile");
}

/* NULL where there is nothing more exact to say than that the rules forbid it. */
static const char *find_cause(const RecordedStep *step, const MahjongState *state)
{
    const MahjongTable *table = &state->table;
    const MahjongHand *hand = &state->hands[step->seat];
    bool on_turn = table->turn == step->seat && !table_has_offer(table);

    if (step->type == STEP_MELD) {
        return NULL;
    }
    if (step->type != STEP_RON && !on_turn) {
        return "it is not that seat's turn";
    }
    if (step->type == STEP_DRAW) {
        return "it has a discard to make first";
    }
    if (step->type != STEP_DISCARD) {
        return step->tile == TILE_NONE ? "its hand is not complete, is furiten or has no yaku"
               : kinds_have(hand->waits, tile_kind(step->tile))
                   ? "that tile was not on offer, or the hand is furiten or has no yaku"
                   : "that tile does not complete its hand";
    }
    if (tiles_count(&hand->tiles, step->tile) == 0) {
        return "it does not hold that tile";
    }
    if (table->phase == PHASE_CALLED && kinds_have(table->banned, tile_kind(step->tile))) {
        return "swap-calling is banned";
    }
    return table->seats[step->seat].riichi ? "it is in riichi" : NULL;
}

bool refuse_step(const RecordedStep *step, const MahjongState *state, GError **error)
{
    g_autofree char *action = describe_step(step);
    const char *cause = find_cause(step, state);

    return fail_input(error, "%s, but %s", action,
                      cause != NULL ? cause : "the rules do not allow that here");
}

#include "games/mahjong/tallies.h"

#include "games/mahjong/rules/event.h"

static const char *const names[MAHJONG_TALLY_COUNT + 1] = {
    [TALLY_PLACEMENT] = "placement",
    [TALLY_SCORE] = "score",
    [MAHJONG_RESULT] = "result",
    [MAHJONG_HANDS] = "hands",
    [MAHJONG_WINS] = "wins",
    [MAHJONG_RON_WINS] = "ron_wins",
    [MAHJONG_TSUMO_WINS] = "tsumo_wins",
    [MAHJONG_DEAL_INS] = "deal_ins",
    [MAHJONG_RIICHI] = "riichi",
    [MAHJONG_CALLED_HANDS] = "called_hands",
    [MAHJONG_WON_POINTS] = "won_points",
    [MAHJONG_DEALT_POINTS] = "dealt_points",
    [MAHJONG_NET_POINTS] = "net_points",
    [MAHJONG_RON_HANDS] = "ron_hands",
    [MAHJONG_TSUMO_HANDS] = "tsumo_hands",
    [MAHJONG_EXHAUSTIVE_HANDS] = "exhaustive_hands",
    [MAHJONG_ABORTIVE_HANDS] = "abortive_hands",
    [MAHJONG_YAKUMAN_HANDS] = "yakuman_hands",
};

static void count_win(Tallies *tallies, int seat, const WinResult *win)
{
    int32_t *counts = tallies->counts[seat];

    counts[MAHJONG_WINS]++;
    counts[win->hand.tsumo ? MAHJONG_TSUMO_WINS : MAHJONG_RON_WINS]++;
    counts[MAHJONG_WON_POINTS] += win->points;
    if (!win->hand.tsumo) {
        tallies->counts[win->from][MAHJONG_DEALT_POINTS] += win->points;
    }
    for (YakuSet yaku = win->score.yaku; yaku != 0; yaku &= yaku - 1) {
        uint8_t *count = &tallies->patterns[seat][kinds_first(yaku)];

        *count += *count < UINT8_MAX;
    }
}

static int ending_tally(HandEnding ending)
{
    switch (ending) {
    case END_RON:
        return MAHJONG_RON_HANDS;
    case END_TSUMO:
        return MAHJONG_TSUMO_HANDS;
    case END_EXHAUSTIVE:
    case END_NAGASHI:
        return MAHJONG_EXHAUSTIVE_HANDS;
    default:
        return MAHJONG_ABORTIVE_HANDS;
    }
}

static void count_hand(Tallies *tallies, const MahjongTable *table, const HandEnd *end)
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int32_t *counts = tallies->counts[seat];

        counts[MAHJONG_HANDS]++;
        counts[ending_tally(end->ending)]++;
        counts[MAHJONG_YAKUMAN_HANDS] += end->yakuman;
        counts[MAHJONG_RIICHI] += table->seats[seat].riichi != 0;
        counts[MAHJONG_CALLED_HANDS] += table->seats[seat].melds.open;
        counts[MAHJONG_NET_POINTS] += end->changes[seat];
    }
    tallies->counts[table->turn][MAHJONG_DEAL_INS] += end->ending == END_RON;
}

/* `last` is a seat that has given up, or -1. */
static void close_game(Tallies *tallies, const MahjongTable *table, int last)
{
    int vacated = last < 0 ? MAHJONG_SEATS : table_placement(table, last);

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int32_t *counts = tallies->counts[seat];
        int placement = table_placement(table, seat);

        placement = seat == last ? MAHJONG_SEATS : placement - (placement > vacated);
        counts[TALLY_PLACEMENT] = placement;
        counts[TALLY_SCORE] = table->scores[seat];
        counts[MAHJONG_RESULT] = mahjong_result(&table->rules, table->scores[seat], placement);
    }
}

static void receive(void *context, const void *received)
{
    Tallies *tallies = context;
    const MahjongEvent *event = received;

    if (event->type == EVENT_RIICHI_ACCEPTED) {
        tallies->counts[event->seat][MAHJONG_NET_POINTS] -= RIICHI_STICK;
    } else if (event->type == EVENT_WIN) {
        count_win(tallies, event->seat, event->win);
    } else if (event->type == EVENT_HAND_END) {
        count_hand(tallies, &event->state->table, event->end);
    } else if (event->type == EVENT_GAME_END) {
        close_game(tallies, &event->state->table, -1);
    }
}

static void forfeit(Tallies *tallies, const void *state, int seat)
{
    close_game(tallies, &((const MahjongState *)state)->table, seat);
}

const TallySheet mahjong_tallies = {
    .names = names,
    .pattern_names = yaku_names,
    .wins_given = MAHJONG_DEAL_INS,
    .receive = receive,
    .forfeit = forfeit,
};

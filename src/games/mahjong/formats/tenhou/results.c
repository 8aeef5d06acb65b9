/* The elements that end a hand of a Tenhou log. */
#include "games/mahjong/formats/tenhou/log.h"

enum { SEAT_PAIRS = 2 * MAHJONG_SEATS };

static bool read_final_result(TenhouLog *log, Attributes attributes, GError **error)
{
    int pairs[SEAT_PAIRS];

    if (attribute_text(attributes, "owari") == NULL) {
        return true;
    }
    if (attribute_numbers(attributes, "owari", tenhou_points(SEAT_PAIRS, TENHOU_SCORE_UNIT), pairs,
                          error) < 0) {
        return false;
    }
    log->transcript->ended = true;
    for (int who = 0; who < MAHJONG_SEATS; who++) {
        log->transcript->scores[log_seat(log, who)] = pairs[2 * who];
        log->transcript->results[log_seat(log, who)] =
            pairs[2 * who + 1] * (TENHOU_RESULT_UNIT / TENHOU_SCORE_UNIT);
    }
    return true;
}

static bool read_payments(TenhouLog *log, Attributes attributes, int32_t changes[MAHJONG_SEATS],
                          GError **error)
{
    int pairs[SEAT_PAIRS];

    if (attribute_numbers(attributes, "sc", tenhou_points(SEAT_PAIRS, TENHOU_SCORE_UNIT), pairs,
                          error) < 0) {
        return false;
    }
    for (int who = 0; who < MAHJONG_SEATS; who++) {
        changes[log_seat(log, who)] = pairs[2 * who + 1];
        log->hand->scores_after[log_seat(log, who)] = pairs[2 * who] + pairs[2 * who + 1];
    }
    return read_final_result(log, attributes, error);
}

/* `yaku` lists ids and their han in turn; `yakuman` lists ids alone. */
static bool read_yaku(Attributes attributes, const char *name, int stride, RecordedWin *win,
                      GError **error)
{
    int numbers[2 * YAKU_COUNT];
    NumberList list = {0, G_N_ELEMENTS(numbers), 0, G_MAXUINT8, 1};
    int count = attribute_numbers(attributes, name, list, numbers, error);

    for (int i = 0; i < count; i += stride) {
        Yaku yaku = tenhou_yaku(numbers[i]);

        if (yaku == YAKU_COUNT || i + stride > count) {
            return fail_input(error, "yaku %d is unknown or has no han", numbers[i]);
        }
        win->han[yaku] = stride == 2 ? numbers[i + 1] : YAKUMAN_HAN;
    }
    return count >= 0;
}

static bool check_indicators(const TenhouLog *log, Attributes attributes, GError **error)
{
    int ids[MAX_INDICATORS];
    int count = attribute_numbers(attributes, "doraHai", tenhou_ids(0, MAX_INDICATORS), ids, error);

    for (int i = 0; i < count; i++) {
        if (i >= log->hand->indicator_count || log_tile(log, ids[i]) != log->hand->indicators[i]) {
            return fail_input(error, "doraHai is not the indicators that were turned over");
        }
    }
    return count >= 0;
}

/* Both winners of a double ron may list them. */
static bool read_ura_indicators(TenhouLog *log, Attributes attributes, GError **error)
{
    RecordedHand *hand = log->hand;
    int ids[MAX_INDICATORS];
    int count =
        attribute_numbers(attributes, "doraHaiUra", tenhou_ids(0, MAX_INDICATORS), ids, error);

    for (; hand->ura_count < count; hand->ura_count++) {
        if (!log_take_tile(log, ids[hand->ura_count], &hand->ura_indicators[hand->ura_count],
                           error)) {
            return false;
        }
    }
    return count >= 0;
}

/* Tenhou lists the winning tile among the rest; some tools that write its format do not. */
static bool read_winning_hand(const TenhouLog *log, Attributes attributes, int winning_id,
                              RecordedWin *win, GError **error)
{
    int ids[MAX_HAND_TILES];
    int count = attribute_numbers(attributes, "hai", tenhou_ids(1, MAX_HAND_TILES), ids, error);

    win->tiles[log_tile(log, winning_id)]++;
    for (int i = 0; i < count; i++) {
        win->tiles[log_tile(log, ids[i])] += ids[i] != winning_id;
    }
    return count >= 0;
}

bool tenhou_read_win(TenhouLog *log, Attributes attributes, GError **error)
{
    enum { FU, POINTS, LIMIT, FIELDS };
    RecordedWin win = {0};
    int value[FIELDS], id = 0;

    if (!log_read_seat(log, attributes, "who", &win.seat, error) ||
        !log_read_seat(log, attributes, "fromWho", &win.from, error) ||
        !attribute_number(attributes, "machi", TENHOU_TILE_IDS - 1, &id, error) ||
        attribute_numbers(attributes, "ten", tenhou_points(FIELDS, 1), value, error) < 0) {
        return false;
    }
    win.fu = value[FU];
    win.points = value[POINTS];
    return read_winning_hand(log, attributes, id, &win, error) &&
           read_yaku(attributes, "yaku", 2, &win, error) &&
           read_yaku(attributes, "yakuman", 1, &win, error) &&
           check_indicators(log, attributes, error) &&
           read_ura_indicators(log, attributes, error) &&
           read_payments(log, attributes, win.changes, error) &&
           recorded_hand_add_win(log->hand, &win, log_tile(log, id), error);
}

bool tenhou_read_drawn_hand(TenhouLog *log, Attributes attributes, GError **error)
{
    static const char *const types[] = {
        [END_EXHAUSTIVE] = "",      [END_NAGASHI] = "nm",         [END_NINE_TERMINALS] = "yao9",
        [END_FOUR_WINDS] = "kaze4", [END_FOUR_RIICHI] = "reach4", [END_FOUR_KANS] = "kan4",
        [END_TRIPLE_RON] = "ron3",
    };
    const char *type = attribute_text(attributes, "type");
    RecordedHand *hand = log->hand;

    /* Tools that save a game in progress close it with an empty result. */
    if (g_strcmp0(attribute_text(attributes, "owari"), "") == 0 &&
        attribute_text(attributes, "sc") == NULL) {
        return true;
    }
    for (int who = 0; who < MAHJONG_SEATS; who++) {
        const char *tiles = attribute_text(attributes, tenhou_hand_attribute(who));

        hand->shown |= (SeatSet)(tiles != NULL && *tiles != '\0') << log_seat(log, who);
    }
    for (HandEnding ending = END_EXHAUSTIVE; ending <= END_TRIPLE_RON; ending++) {
        if (g_str_equal(type != NULL ? type : "", types[ending])) {
            hand->ended = true;
            hand->ending = ending;
            return read_payments(log, attributes, hand->changes, error);
        }
    }
    return fail_input(error, "its type is no known kind of draw");
}

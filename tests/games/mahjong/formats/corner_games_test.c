/* Majiang's 37 games, each picked for a corner of the rules, through the replayer. */
#include "games/mahjong/formats/replay.h"
#include "games/mahjong/majiang.h"
#include "games/mahjong/notation.h"
#include "support/files.h"

static int seat_in(const RecordedHand *hand, const json_t *event, const char *key)
{
    return seat_after(hand->round, member_int(event, key));
}

static void read_deal(RecordedHand *hand, const json_t *event)
{
    hand->round = MAHJONG_SEATS * member_int(event, "zhuangfeng") + member_int(event, "jushu");
    hand->honba = member_int(event, "changbang");
    hand->sticks = member_int(event, "lizhibang");
    majiang_by_seat(json_object_get(event, "defen"), hand->round, hand->scores);
    memcpy(hand->scores_after, hand->scores, sizeof hand->scores);
    for (int i = 0; i < MAHJONG_SEATS; i++) {
        parse_tiles(json_string_value(json_array_get(json_object_get(event, "shoupai"), i)),
                    hand->deals[seat_after(hand->round, i)], DEALT_TILES);
    }
}

/* The format leaves deposits unsaid. A riichi pays unless its discard is won. */
static void pay_deposits(RecordedHand *hand, bool last_is_won)
{
    for (int i = 0; i < hand->step_count - last_is_won; i++) {
        if (hand->steps[i].marks & DISCARD_RIICHI) {
            hand->scores_after[hand->steps[i].seat] -= RIICHI_STICK;
        }
    }
}

static void read_payments(RecordedHand *hand, const json_t *event, int32_t changes[MAHJONG_SEATS])
{
    majiang_by_seat(json_object_get(event, "fenpei"), hand->round, changes);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        hand->scores_after[seat] += changes[seat];
    }
}

static void read_win(RecordedHand *hand, const json_t *event)
{
    bool ron = json_is_integer(json_object_get(event, "baojia"));
    RecordedWin win = {.seat = seat_in(hand, event, "l"),
                       .from = seat_in(hand, event, ron ? "baojia" : "l"),
                       .fu = member_int(event, "fu"),
                       .points = member_int(event, "defen")};
    Tile tiles[MAX_HAND_TILES] = {0};
    int count = parse_tiles(text_at(event, "shoupai"), tiles, MAX_HAND_TILES);
    int ura_count = majiang_indicators(json_object_get(event, "fubaopai"), hand->ura_indicators);

    for (int i = 0; i < count; i++) {
        win.tiles[tiles[i]]++;
    }
    hand->ura_count = MAX(hand->ura_count, ura_count);
    if (!hand->ended) {
        pay_deposits(hand, ron);
    }
    majiang_han(json_object_get(event, "hupai"), win.han);
    read_payments(hand, event, win.changes);
    g_assert_true(recorded_hand_add_win(hand, &win, tiles[MAX(count - 1, 0)], NULL));
}

static void read_drawn_hand(RecordedHand *hand, const json_t *event)
{
    static const char *const names[] = {
        [END_EXHAUSTIVE] = "荒牌平局",
        "流し満貫",
        "九種九牌",
        "四風連打",
        "四家立直",
        "四開槓",
        "三家和",
    };

    for (HandEnding ending = END_EXHAUSTIVE; ending <= END_TRIPLE_RON; ending++) {
        if (g_str_equal(text_at(event, "name"), names[ending])) {
            hand->ended = true;
            hand->ending = ending;
        }
    }
    for (int i = 0; i < MAHJONG_SEATS; i++) {
        bool shown = json_string_length(json_array_get(json_object_get(event, "shoupai"), i)) > 0;

        hand->shown |= (SeatSet)shown << seat_after(hand->round, i);
    }
    pay_deposits(hand, hand->ending == END_TRIPLE_RON);
    read_payments(hand, event, hand->changes);
}

static void read_step(RecordedHand *hand, const char *type, const json_t *event)
{
    const char *tile = text_at(event, "p");
    RecordedStep step = {.type = STEP_MELD, .seat = seat_in(hand, event, "l")};

    if (tile != NULL) {
        step.type = g_str_equal(type, "dapai") ? STEP_DISCARD : STEP_DRAW;
        step.tile = parse_tile(tile);
        step.marks =
            (strchr(tile, '_') ? DISCARD_DRAWN : 0) | (strchr(tile, '*') ? DISCARD_RIICHI : 0);
    } else {
        step.meld = parse_meld(text_at(event, "m"), step.seat);
    }
    g_assert_true(recorded_hand_add_step(hand, step, NULL));
}

static void read_event(RecordedHand *hand, json_t *wrapper)
{
    const char *type = json_object_iter_key(json_object_iter(wrapper));
    const json_t *event = json_object_get(wrapper, type);

    if (g_str_equal(type, "qipai")) {
        read_deal(hand, event);
    }
    if (text_at(event, "baopai") != NULL) {
        recorded_hand_add_indicator(hand, parse_tile(text_at(event, "baopai")), NULL);
    } else if (g_str_equal(type, "hule")) {
        read_win(hand, event);
    } else if (g_str_equal(type, "pingju")) {
        read_drawn_hand(hand, event);
    } else {
        read_step(hand, type, event);
    }
}

static Transcript *read_game(const json_t *game)
{
    Transcript *transcript = transcript_new();
    const json_t *hands = json_object_get(game, "log");
    int rotation = -member_int(game, "qijia");

    for (size_t i = 0; i < json_array_size(hands); i++) {
        RecordedHand *hand = transcript_add_hand(transcript, NULL);
        const json_t *events = json_array_get(hands, i);

        for (size_t j = 0; j < json_array_size(events); j++) {
            read_event(hand, json_array_get(events, j));
        }
    }
    /* Majiang's sudden death does not wait for a dealer's repeat, which one game shows. */
    transcript->rules.extension_repeats = !strstr(text_at(game, "title"), "西入サドンデス");
    transcript->ended = true;
    majiang_by_seat(json_object_get(game, "defen"), rotation, transcript->scores);
    for (int i = 0; i < MAHJONG_SEATS; i++) {
        const char *result = json_string_value(json_array_get(json_object_get(game, "point"), i));

        transcript->results[seat_after(i, rotation)] = 1000 * g_ascii_strtoll(result, NULL, 10);
    }
    return transcript;
}

static void check_placements(void *context, G_GNUC_UNUSED int number, const CheckedGame *checked)
{
    const json_t *game = context;
    int32_t placements[MAHJONG_SEATS];

    majiang_by_seat(json_object_get(game, "rank"), -member_int(game, "qijia"), placements);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        g_assert_cmpint(checked->tallies.counts[seat][TALLY_PLACEMENT], ==, placements[seat]);
    }
}

static void test_corner_games(void)
{
    g_autoptr(json_t) games = shared_json("mahjong/majiang/script.json.gz");

    g_assert_true(games == NULL || json_array_size(games) == 37);
    for (size_t i = 0; i < json_array_size(games); i++) {
        json_t *game = json_array_get(games, i);
        g_autoptr(Transcript) transcript = read_game(game);
        GameReceiver receiver = {.accept = check_placements, .context = game};
        g_autoptr(GError) error = NULL;

        if (!transcript_replay(transcript, &receiver, 0, &(ReplayFailure){0}, &error)) {
            g_error("game %zu: %s", i + 1, error->message);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/mahjong/replay/corner-games", test_corner_games);
    return g_test_run();
}

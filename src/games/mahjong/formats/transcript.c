#include "games/mahjong/formats/transcript.h"

#include "base/error.h"
#include "games/mahjong/rules/position.h"

enum { USUAL_HANDS = 16 };

static void *new_usual_rules(G_GNUC_UNUSED void *nothing)
{
    return game_new_rules(&mahjong_game, "tenhou-south", NULL);
}

Transcript *transcript_new(void)
{
    static GOnce usual_rules = G_ONCE_INIT;
    Transcript *transcript = g_new0(Transcript, 1);

    transcript->rules = *(const MahjongRules *)g_once(&usual_rules, new_usual_rules, NULL);
    transcript->hands = g_array_sized_new(FALSE, TRUE, sizeof(RecordedHand), USUAL_HANDS);
    return transcript;
}

void transcript_free(Transcript *transcript)
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        g_free(transcript->names[seat]);
    }
    g_array_unref(transcript->hands);
    g_free(transcript);
}

RecordedHand *transcript_add_hand(Transcript *transcript, GError **error)
{
    guint count = transcript->hands->len;

    if (count == POSITION_MAX_WALLS) {
        fail_input(error, "more than the limit of %d hands", POSITION_MAX_WALLS);
        return NULL;
    }
    g_array_set_size(transcript->hands, count + 1);
    return transcript_hand(transcript, count);
}

bool transcript_seat_dealer(Transcript *transcript, int dealer)
{
    int round = transcript_hand(transcript, transcript->hands->len - 1)->round;
    char *names[MAHJONG_SEATS];

    if (transcript->hands->len == 1) {
        transcript->first_dealer = seat_after(dealer, -round);
        memcpy(names, transcript->names, sizeof names);
        for (int who = 0; who < MAHJONG_SEATS; who++) {
            transcript->names[transcript_seat(transcript, who)] = names[who];
        }
    }
    return transcript_seat(transcript, dealer) == round % MAHJONG_SEATS;
}

bool recorded_hand_add_step(RecordedHand *hand, RecordedStep step, GError **error)
{
    if (hand->step_count == TRANSCRIPT_MAX_STEPS) {
        return fail_input(error, "more actions than a hand can have");
    }
    hand->steps[hand->step_count++] = step;
    return true;
}

bool recorded_hand_add_indicator(RecordedHand *hand, Tile indicator, GError **error)
{
    if (hand->indicator_count == MAX_INDICATORS) {
        return fail_input(error, "more than %d dora indicators", MAX_INDICATORS);
    }
    hand->indicators[hand->indicator_count++] = indicator;
    return true;
}

bool recorded_hand_add_win(RecordedHand *hand, const RecordedWin *win, Tile tile, GError **error)
{
    bool tsumo = win->from == win->seat;
    RecordedStep step = {.type = tsumo ? STEP_TSUMO : STEP_RON, .seat = win->seat, .tile = tile};

    if (hand->ended && (tsumo || hand->ending != END_RON)) {
        return fail_input(error, "a win after the hand has ended");
    }
    if (hand->win_count == TRANSCRIPT_MAX_WINS) {
        return fail_input(error, "more than %d winners", TRANSCRIPT_MAX_WINS);
    }
    hand->ended = true;
    hand->ending = tsumo ? END_TSUMO : END_RON;
    hand->wins[hand->win_count++] = *win;
    return recorded_hand_add_step(hand, step, error);
}

char *transcript_round_name(int round, int honba)
{
    static const char *const winds[] = {"East", "South", "West", "North"};
    const char *wind = winds[round / MAHJONG_SEATS % G_N_ELEMENTS(winds)];
    int number = round % MAHJONG_SEATS + 1;

    return honba > 0 ? g_strdup_printf("%s %d, %d honba", wind, number, honba)
                     : g_strdup_printf("%s %d", wind, number);
}

void transcript_locate(const Transcript *transcript, guint hand, int step, GError **error)
{
    const RecordedHand *recorded = transcript_hand(transcript, hand);
    g_autofree char *round = transcript_round_name(recorded->round, recorded->honba);

    if (step >= 0) {
        g_prefix_error(error, "hand %u (%s), action %d: ", hand + 1, round, step + 1);
    } else {
        g_prefix_error(error, "hand %u (%s): ", hand + 1, round);
    }
}

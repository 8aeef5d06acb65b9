#include "games/mahjong/formats/doubts.h"

static void reverse_rules(MahjongRules *rules, Doubts which)
{
    rules->length ^= (which & DOUBT_LENGTH) != 0;
    rules->tenpai_stop ^= (which & DOUBT_TENPAI_STOP) != 0;
    rules->extension_repeats ^= (which & DOUBT_EXTENSION_REPEATS) != 0;
    rules->extension ^= (which & DOUBT_EXTENSION) != 0;
    rules->busting ^= (which & DOUBT_BUSTING) != 0;
    rules->red_fives ^= (which & DOUBT_RED_FIVES) != 0;
    rules->open_tanyao ^= (which & DOUBT_OPEN_TANYAO) != 0;
    rules->abortive_draws ^= (which & DOUBT_ABORTIVE_DRAWS) != 0;
    rules->ura_dora ^= (which & DOUBT_URA_DORA) != 0;
    if (which & DOUBT_TARGET) {
        rules->target_points = rules->starting_points;
    }
}

/* Only payments can tell a game without ura dora from a record that leaves them out. */
static bool may_lack_ura_dora(const Transcript *transcript)
{
    for (guint i = 0; i < transcript->hands->len; i++) {
        const RecordedHand *hand = transcript_hand(transcript, i);

        for (int win = 0; win < hand->win_count; win++) {
            if (hand->ura_count > 0 || (hand->wins[win].unstated & UNSTATED_CHANGES)) {
                return false;
            }
        }
    }
    return true;
}

bool replay_with_doubts(Transcript *transcript, Doubts doubts, const GameReceiver *receiver,
                        int number, GError **error)
{
    g_autoptr(GError) best = NULL;
    size_t furthest = 0;
    const MahjongRules stated = transcript->rules;

    doubts &= stated.oka ? ~DOUBT_TARGET : DOUBTS_ALL;
    doubts &= may_lack_ura_dora(transcript) ? DOUBTS_ALL : ~DOUBT_URA_DORA;
    for (Doubts which = 0; which <= doubts; which++) {
        g_autoptr(GError) cause = NULL;
        ReplayFailure failure;

        if ((which & ~doubts) != 0) {
            continue;
        }
        reverse_rules(&transcript->rules, which);
        bool agrees = transcript_replay(transcript, receiver, number, &failure, &cause);
        transcript->rules = stated;
        if (agrees) {
            return true;
        }
        if (best == NULL || failure.actions > furthest) {
            furthest = failure.actions;
            g_clear_error(&best);
            best = g_steal_pointer(&cause);
        }
        /* No rule of the game's length mends a fault within a hand. */
        if (!failure.on_length && (which & DOUBTS_ON_LENGTH) == 0) {
            which |= DOUBTS_ON_LENGTH;
        }
    }
    g_propagate_error(error, g_steal_pointer(&best));
    return false;
}

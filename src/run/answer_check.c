#include "run/answer_check.h"

#include "base/error.h"
#include "store/totals.h"

enum { VALID_TO_TRUST = 5, INVALID_TO_STOP = 40, INVALID_ON_A_SECOND_CHANCE = 8 };

typedef struct {
    int valid, invalid, cut_off;
} Answers;

struct AnswerCheck {
    const Experiment *experiment;
    Answers *players;
};

AnswerCheck *answer_check_new(const Store *store, GError **error)
{
    g_autoptr(GArray) counts = store_read_answer_counts(store, error);

    if (counts == NULL) {
        return NULL;
    }

    AnswerCheck *answer_check = g_new(AnswerCheck, 1);
    answer_check->experiment = store_experiment(store);
    answer_check->players = g_new0(Answers, counts->len);
    for (guint i = 0; i < counts->len; i++) {
        AnswerCount count = g_array_index(counts, AnswerCount, i);

        answer_check->players[i] = (Answers){
            count.valid, MIN(count.invalid, INVALID_TO_STOP - INVALID_ON_A_SECOND_CHANCE), 0};
    }
    return answer_check;
}

void answer_check_free(AnswerCheck *answer_check)
{
    g_free(answer_check->players);
    g_free(answer_check);
}

bool answer_check_add(AnswerCheck *answer_check, const DecisionRow *decision, GError **error)
{
    const Explanation *why = decision->explanation;
    Answers *answers = &answer_check->players[decision->player];

    if (why == NULL || decision->replayed || answers->valid >= VALID_TO_TRUST) {
        return true;
    }
    answers->valid += why->move != NULL && !why->defaulted;
    answers->invalid += explanation_invalid_answers(why);
    answers->cut_off += why->cut_off;
    if (answers->invalid < INVALID_TO_STOP) {
        return true;
    }

    const char *name = player_name(answer_check->experiment->players->pdata[decision->player]);
    return fail_with(
        error, MAGURE_ERROR_STOPPED,
        "%s: nearly all of its first answers were invalid; %s. The forfeits and default moves so "
        "far "
        "stay in this run, so after a cure start another run file; or pass --anyway to play on",
        name,
        answers->cut_off > 0 ? "raise its token cap, max_tokens"
                             : "read what it is sent with magure prompt and its replies in the run "
                               "file's call_log");
}

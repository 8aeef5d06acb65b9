#include "run/answer_check.h"

#include "base/error.h"
#include "store/sql.h"

enum { VALID_TO_TRUST = 5, INVALID_TO_STOP = 40, INVALID_ON_A_SECOND_CHANCE = 8 };

typedef struct {
    int valid, invalid, cut_off;
} Answers;

struct AnswerCheck {
    const Experiment *experiment;
    Answers *players;
};

static bool read_answers(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    AnswerCheck *answer_check = context;
    guint player = sqlite3_column_int(row, 0);

    if (player < answer_check->experiment->players->len) {
        answer_check->players[player] = (Answers){
            sqlite3_column_int(row, 1),
            MIN(sqlite3_column_int(row, 2), INVALID_TO_STOP - INVALID_ON_A_SECOND_CHANCE), 0};
    }
    return true;
}

AnswerCheck *answer_check_new(const Store *store, GError **error)
{
    AnswerCheck *answer_check = g_new(AnswerCheck, 1);

    answer_check->experiment = store_experiment(store);
    answer_check->players = g_new0(Answers, answer_check->experiment->players->len);
    if (!sql_each(store, read_answers, answer_check, error,
                  "SELECT player, sum(move NOT NULL AND NOT defaulted),"
                  " sum(illegal + unreadable + refused + cut_off) FROM decisions GROUP BY player",
                  "")) {
        g_clear_pointer(&answer_check, answer_check_free);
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
    answers->invalid += why->illegal + why->unreadable + why->refused + why->cut_off;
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

/* Discs lost against the best move: exact near the end, and by search before that. */
#include "games/judge.h"
#include "games/othello/game.h"

#include "games/othello/rules/simulator.h"
#include "games/othello/search/solver.h"
#include "games/wording.h"

/* Empty squares from which a move is solved. One position deserves more time than a whole game's.
 */
enum { EXACT_IN_A_GAME = 18, EXACT_IN_ONE_POSITION = 22 };
enum { SEARCH_DEPTH = 8, BLUNDER_DISCS = 8 };
enum { MARK_BLUNDER, MARK_THROWN };

static const char *const marks[] = {[MARK_BLUNDER] = "blunder", [MARK_THROWN] = "thrown", NULL};

static double score_move(Board board, int move, bool exact)
{
    Board after = board_play(board, move);

    return exact ? -solver_best(after).score
                 : -search_score(after, SEARCH_DEPTH - 1) / (double)EVAL_DISC;
}

static void grade_position(const OthelloTable *table, size_t turn, int exact_from,
                           const Action *moves, int count, Grade *grades)
{
    bool exact = squares_count(board_empties(table->board)) <= exact_from;
    ScoredMove best =
        exact ? solver_best(table->board) : search_best(table->board, SEARCH_DEPTH, NULL);
    double best_score = exact ? best.score : best.score / (double)EVAL_DISC;
    Choice choice;

    choice_init(&choice, &othello_simulator, table, table->mover, REVEAL_NONE);
    for (int i = 0; i < count; i++) {
        double score =
            moves[i] == best.move ? best_score : score_move(table->board, moves[i], exact);

        grades[i] = (Grade){
            .turn = (int)turn + 1,
            .seat = table->mover,
            .phase = othello_wording.phase(&choice),
            .best = score == best_score ? moves[i] : (Action)best.move,
            .loss = best_score - score,
            .exact = exact,
        };
        grade_mark(&grades[i], MARK_BLUNDER, best_score - score >= BLUNDER_DISCS);
        if (exact && best_score > 0) {
            grade_mark(&grades[i], MARK_THROWN, score <= 0);
        }
    }
}

static void grade_game(const Record *record, const ReviewSettings *review_settings, GArray *grades)
{
    OthelloTable table;

    othello_simulator.start(&table, record->rules, &record->start, NULL);
    for (size_t turn = 0; turn < record->action_count; turn++) {
        if ((review_settings->graded >> table.mover & 1) && squares_count(table.moves) > 1) {
            Grade grade;

            grade_position(&table, turn,
                           review_settings->exact_from > 0 ? review_settings->exact_from
                                                           : EXACT_IN_A_GAME,
                           &record->actions[turn], 1, &grade);
            g_array_append_val(grades, grade);
        }
        othello_simulator.apply(&table, table.mover, record->actions[turn], NULL);
    }
}

static void grade_moves(const Record *record, const ReviewSettings *review_settings,
                        const Action *moves, int count, Grade *grades)
{
    g_autofree OthelloTable *table = record_replay(record, record->action_count, NULL, NULL);

    grade_position(table, record->action_count,
                   review_settings->exact_from > 0 ? review_settings->exact_from
                                                   : EXACT_IN_ONE_POSITION,
                   moves, count, grades);
}

const Judge othello_judge = {
    .unit = "discs",
    .marks = marks,
    .grade_game = grade_game,
    .grade_moves = grade_moves,
};

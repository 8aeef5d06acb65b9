#include "games/highlights.h"
#include "games/othello/game.h"

#include "games/judge.h"
#include "games/othello/rules/simulator.h"

enum { THROWN };

/* Without a review, only so many moves from the end are solved: a report must stay quick. */
enum { MOVES_SOLVED = 10 };

static const char *const kinds[] = {"thrown", "mistake", NULL};

static bool gave_up_a_win(const Grade *grade)
{
    int mark = 0;

    while (!g_str_equal(othello_judge.marks[mark], "thrown")) {
        mark++;
    }
    return grade->marks >> mark & 1;
}

static void grade_ending(const Record *record, GArray *grades)
{
    const ReviewSettings review_settings = {.exact_from = MOVES_SOLVED};
    Record before = *record;
    OthelloTable table;

    othello_simulator.start(&table, record->rules, &record->start, NULL);
    for (before.action_count = 0; before.action_count < record->action_count;
         before.action_count++) {
        const Action *move = &record->actions[before.action_count];

        if (squares_count(board_empties(table.board)) <= MOVES_SOLVED &&
            squares_count(table.moves) > 1) {
            Grade grade;

            judge_moves(&before, &review_settings, move, 1, &grade);
            g_array_append_val(grades, grade);
        }
        othello_simulator.apply(&table, table.mover, *move, NULL);
    }
}

/* The last move with which a seat that did not win let a forced win go. */
static void find(const Record *record, const GArray *grades, GArray *highlights)
{
    g_autofree OthelloTable *end = record_replay(record, record->action_count, NULL, NULL);
    g_autoptr(GArray) ending = grade_list_new();

    if (grades->len == 0) {
        grade_ending(record, ending);
        grades = ending;
    }
    for (guint i = grades->len; i-- > 0;) {
        const Grade *grade = &g_array_index(grades, Grade, i);

        if (gave_up_a_win(grade) && othello_score(end, grade->seat) <= SQUARE_COUNT / 2) {
            Highlight thrown = {THROWN,          grade->seat,        grade->turn,
                                grade->loss,     grade->loss,        .rival = !grade->seat,
                                .of_move = true, .best = grade->best};

            g_array_append_val(highlights, thrown);
            return;
        }
    }
}

/* The closer the better. */
static double interest(const Tallies *tallies)
{
    double lead = (double)tallies->counts[0][TALLY_SCORE] - tallies->counts[1][TALLY_SCORE];

    return 1 / (1 + ABS(lead));
}

const Highlighter othello_highlighter = {
    .kinds = kinds,
    .words = "games/othello/judge/highlights.ini",
    .most_games = 300,
    .interest = interest,
    .find = find,
};

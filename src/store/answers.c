#include "store/answers.h"

#include <math.h>

#include "experiment/schedule.h"
#include "store/sql.h"

bool store_add_answer(Store *store, const GameRow *row, GError **error)
{
    const GameResult *result = &row->result;

    return sql_execute(store, error, "INSERT INTO answers VALUES (?, ?, ?, nullif(?, -1))", "llii",
                       result->id, result->block + 1, result->players[0],
                       row->action_count > 0 ? row->actions[0] : NO_ACTION);
}

static bool is_position(const Store *store, int position)
{
    return position >= 0 && position < store_experiment(store)->games;
}

static bool read_answer(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *item)
{
    StoredAnswer *answer = item;

    *answer = (StoredAnswer){
        .id = sqlite3_column_int64(row, 0),
        .position = sqlite3_column_int(row, 1),
        .player = sqlite3_column_int(row, 2),
        .action = sqlite3_column_int(row, 3),
        .confidence = sql_real(row, 4),
        .seconds = sqlite3_column_double(row, 5),
        .cost = sqlite3_column_double(row, 6),
        .options = sqlite3_column_int(row, 7),
        .place = sqlite3_column_int(row, 8),
        .defaulted = sqlite3_column_int(row, 9),
        .reason = sql_text(row, 10)[0] != '\0' ? g_utf8_make_valid(sql_text(row, 10), -1) : NULL,
    };
    return answer->action >= NO_ACTION && answer->action <= UINT8_MAX;
}

static void clear_answer(void *answer)
{
    g_free(((StoredAnswer *)answer)->reason);
}

static bool is_scheduled(const Schedule *schedule, const StoredAnswer *answer)
{
    if (answer->id < 1 || answer->id > schedule_game_count(schedule)) {
        return false;
    }

    ScheduledGame scheduled = schedule_scheduled_game(schedule, answer->id);
    return scheduled.block == answer->position && scheduled.players[0] == answer->player;
}

GArray *store_read_answers(const Store *store, GError **error)
{
    static const SqlList list = {sizeof(StoredAnswer), read_answer, "an answer cannot be read",
                                 clear_answer};
    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    g_autoptr(GArray) answers =
        sql_list(store, &list, error,
                 "SELECT id, position - 1, answers.player, coalesce(action, -1), confidence,"
                 " seconds, cost_usd, options, option_picked + 1, defaulted, reason"
                 " FROM answers LEFT JOIN decisions ON game = id GROUP BY id ORDER BY id",
                 "");

    for (guint i = 0; answers != NULL && i < answers->len; i++) {
        if (!is_scheduled(schedule, &g_array_index(answers, StoredAnswer, i))) {
            store_fail_damaged(store, "an answer belongs to no position", error);
            return NULL;
        }
    }
    return g_steal_pointer(&answers);
}

bool store_each_finished(const Store *store, ResultVisitor visit, void *context, GError **error)
{
    if (!store_is_probe(store)) {
        return store_each_result(store, 1, visit, context, error);
    }

    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    g_autoptr(GArray) answers = store_read_answers(store, error);

    for (guint i = 0; answers != NULL && i < answers->len; i++) {
        ScheduledGame scheduled =
            schedule_scheduled_game(schedule, g_array_index(answers, StoredAnswer, i).id);

        visit(&(GameResult){scheduled.id, scheduled.table, scheduled.block}, context);
    }
    return answers != NULL;
}

static bool read_move_grade(const Store *store, sqlite3_stmt *row, void *item)
{
    MoveGrade *move = item;

    *move = (MoveGrade){
        .position = sqlite3_column_int(row, 0),
        .action = (Action)sqlite3_column_int(row, 1),
        .grade.best = (Action)sqlite3_column_int(row, 2),
        .grade.loss = sql_real(row, 3),
        .grade.exact = sqlite3_column_int(row, 4),
        .grade.version = sqlite3_column_int(row, 5),
        .grade.standard_error = sql_real(row, 6),
        .grade.placement_loss = sql_real(row, 7),
        .grade.kind = sql_intern_text(row, 8),
        .grade.option_values = sql_copy_text(row, 9),
    };
    return is_position(store, move->position);
}

static void clear_move_grade(void *move)
{
    grade_clear(&((MoveGrade *)move)->grade);
}

static bool read_terms(sqlite3_stmt *row, void *terms, G_GNUC_UNUSED GError **error)
{
    *(GradingTerms *)terms = (GradingTerms){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                                            sqlite3_column_int(row, 2)};
    return true;
}

GArray *store_read_move_grades(const Store *store, GradingTerms *terms, GError **error)
{
    static const SqlList list = {sizeof(MoveGrade), read_move_grade, "a grade cannot be read",
                                 clear_move_grade};

    return sql_each(store, read_terms, terms, error,
                    "SELECT judge_version, rollouts, exact_from FROM move_grades LIMIT 1", "")
               ? sql_list(store, &list, error,
                          "SELECT position - 1, action, best, loss, exact, judge_version,"
                          " standard_error, placement_loss, kind, option_values FROM move_grades",
                          "")
               : NULL;
}

bool store_add_move_grade(Store *store, const MoveGrade *move, GradingTerms terms, GError **error)
{
    const Grade *grade = &move->grade;

    return sql_execute(store, error,
                       "INSERT OR REPLACE INTO move_grades (position, action, best, loss, exact,"
                       " rollouts, exact_from, judge_version, standard_error, placement_loss, kind,"
                       " option_values) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
                       "iiiriiiirrtt", move->position + 1, move->action, grade->best, grade->loss,
                       (int)grade->exact, terms.rollouts, terms.exact_from, terms.judge_version,
                       grade->standard_error, grade->placement_loss, grade->kind,
                       grade->option_values);
}

bool store_clear_move_grades(Store *store, GError **error)
{
    return sql_execute(store, error, "DELETE FROM move_grades", "");
}

static bool read_imitation(sqlite3_stmt *row, void *imitation, G_GNUC_UNUSED GError **error)
{
    *(Imitation *)imitation = (Imitation){sql_real(row, 0), sql_real(row, 1), sql_real(row, 2)};
    return true;
}

bool store_find_imitation(const Store *store, const char *digest, Imitation *imitation)
{
    *imitation = (Imitation){NAN, NAN, NAN};
    return sql_each(store, read_imitation, imitation, NULL,
                    "SELECT loss, rating, placement FROM imitations WHERE digest = ?", "t",
                    digest) &&
           isfinite(imitation->loss) && isfinite(imitation->rating);
}

bool store_add_imitation(Store *store, const char *digest, Imitation imitation, GError **error)
{
    return sql_execute(store, error, "INSERT OR REPLACE INTO imitations VALUES (?, ?, ?, ?)",
                       "trrr", digest, imitation.loss, imitation.rating, imitation.placement);
}

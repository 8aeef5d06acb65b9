#include "probe/grader.h"

#include "base/error.h"
#include "experiment/probe.h"
#include "probe/rating_set.h"

struct Grader {
    Answers *answers;
    GradingTerms terms;
    bool clears_file; /* of grades on other terms, with the next write */
    GraderListener listener;
    ReviewPool *pool;
    GQueue waiting; /* positions */
    bool *due;      /* by position: waiting, or under way */
};

/* The moves of one position. */
typedef struct {
    Grader *grader;
    const Position *position;
    int index, count;
    Action moves[MAX_LEGAL_ACTIONS];
    Grade grades[MAX_LEGAL_ACTIONS];
    Grade values; /* of every option, if they are known already */
} GradingJob;

static void ask_judge(GradingJob *job)
{
    const GradingTerms *terms = &job->grader->terms;
    ReviewSettings settings = {.rollouts = terms->rollouts,
                               .exact_from = terms->exact_from,
                               .alone = true,
                               .typed = position_is_typed(job->position)};

    judge_moves(position_record(job->position), &settings, job->moves, job->count, job->grades);
}

/* False if the values do not fit the position. */
static bool look_up_grades(GradingJob *job, const Grade *values)
{
    const Record *record = position_record(job->position);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);
    Valuation valuation;

    if (!valuation_read(record->game, values, &choice, &valuation)) {
        return false;
    }
    for (int i = 0; i < job->count; i++) {
        const MoveValue *value =
            valuation_find_named(record->game, &valuation, &choice, job->moves[i]);

        if (value == NULL) {
            return false;
        }
        grade_clear(&job->grades[i]);
        job->grades[i] = (Grade){
            .best = value->kind == NULL ? job->moves[i] : valuation.moves[0].move,
            .loss = value->loss,
            .standard_error = value->standard_error,
            .placement_loss = value->placement_loss,
            .kind = value->kind,
            .exact = valuation.exact,
            .version = job->grader->terms.judge_version,
            .option_values = g_strdup(values->option_values),
        };
    }
    return true;
}

/* Fresh values are read back too, so that a grade is the same whichever move was chosen first. */
static void judge_job(void *data)
{
    GradingJob *job = data;

    if (!look_up_grades(job, &job->values)) {
        for (int i = 0; i < job->count; i++) {
            grade_clear(&job->grades[i]);
        }
        ask_judge(job);
        grade_clear(&job->values);
        job->values = job->grades[0];
        job->values.option_values = g_strdup(job->values.option_values);
        look_up_grades(job, &job->values);
    }
}

static bool write_job(Store *store, void *data, GError **error)
{
    const GradingJob *job = data;
    Grader *grader = job->grader;
    bool written = !grader->clears_file || store_clear_move_grades(store, error);

    grader->clears_file = false;
    for (int i = 0; written && i < job->count; i++) {
        written = store_add_move_grade(
            store, &(MoveGrade){job->index, job->moves[i], job->grades[i]}, grader->terms, error);
    }
    return written;
}

static void close_job(void *data, bool stored, const GError *error)
{
    g_autofree GradingJob *job = data;
    Grader *grader = job->grader;
    const GraderListener *listener = &grader->listener;

    for (int i = 0; i < job->count; i++) {
        MoveGrade move = {job->index, job->moves[i], job->grades[i]};

        if (stored) {
            answers_add_grade(grader->answers, &move);
        }
        grade_clear(&move.grade);
    }
    grade_clear(&job->values);
    grader->due[job->index] = false;
    grader_add(grader, job->index);
    if (error != NULL && listener->failed != NULL) {
        listener->failed(error, listener->context);
    } else if (listener->graded != NULL) {
        listener->graded(listener->context);
    }
}

static void *next_job(void *owner)
{
    Grader *grader = owner;
    const Answers *answers = grader->answers;

    if (g_queue_is_empty(&grader->waiting)) {
        return NULL;
    }

    GradingJob *job = g_new0(GradingJob, 1);
    job->grader = grader;
    job->index = GPOINTER_TO_INT(g_queue_pop_head(&grader->waiting));
    job->position = answers_position(answers, job->index);
    job->count = answers_ungraded_moves(answers, job->index, job->moves);

    const Grade *values = answers_values(answers, job->index);
    if (values == NULL && experiment_is_rating(answers->experiment)) {
        values = rating_set_values(job->index, job->position);
    }
    if (values != NULL) {
        job->values = *values;
        job->values.option_values = g_strdup(values->option_values);
    }
    return job;
}

static int64_t count_waiting(const void *grader)
{
    return ((const Grader *)grader)->waiting.length;
}

static const ReviewSteps steps = {next_job, NULL, judge_job, write_job, close_job, count_waiting};

void grader_add(Grader *grader, int position)
{
    Action moves[MAX_LEGAL_ACTIONS];

    if (!grader->due[position] && answers_ungraded_moves(grader->answers, position, moves) > 0) {
        grader->due[position] = true;
        g_queue_push_tail(&grader->waiting, GINT_TO_POINTER(position));
    }
}

Grader *grader_new(Answers *answers, Writer *writer, const ReviewOptions *options,
                   GraderListener listener)
{
    Grader *grader = g_new(Grader, 1);
    GradingTerms stored = answers->terms;
    GradingTerms wanted = {answers->experiment->game->judge->version,
                           options->rollouts > 0 ? options->rollouts : stored.rollouts,
                           options->exact_from > 0 ? options->exact_from : stored.exact_from};
    bool is_complete =
        answers->ungraded == 0 && answers->stored == schedule_game_count(answers->schedule);

    *grader = (Grader){answers, wanted, .listener = listener,
                       .pool = review_pool_new(writer, options, &steps, grader),
                       .due = g_new0(bool, answers->experiment->games)};
    grader->clears_file = wanted.rollouts != stored.rollouts ||
                          wanted.exact_from != stored.exact_from ||
                          (wanted.judge_version != stored.judge_version && !is_complete);
    if (grader->clears_file) {
        answers->terms = wanted;
        answers_forget_grades(answers);
    }
    for (int position = 0; position < answers->experiment->games; position++) {
        grader_add(grader, position);
    }
    return grader;
}

void grader_free(Grader *grader)
{
    review_pool_free(grader->pool);
    g_queue_clear(&grader->waiting);
    g_free(grader->due);
    g_free(grader);
}

ReviewPool *grader_pool(const Grader *grader)
{
    return grader->pool;
}

bool grading_run(const char *path, const ReviewOptions *options, ReviewWatcher watch, void *context,
                 GError **error)
{
    g_autoptr(Store) store = store_open_to_write(path, error);

    if (store == NULL) {
        return false;
    }
    if (!store_is_probe(store)) {
        return fail_input(error, "%s holds no probe", path);
    }

    g_autoptr(Answers) answers = answers_read(store, error);
    if (answers == NULL) {
        return false;
    }

    Writer *writer = writer_new(store);
    Grader *grader = grader_new(answers, writer, options, (GraderListener){});
    bool graded =
        review_pool_backlog(grader->pool) == 0 ||
        review_pool_drain(grader->pool, watch, context, "the same command grades the rest", error);

    grader_free(grader);
    writer_free(writer);
    return graded;
}

#include "probe/grading.h"

#include "base/error.h"
#include "store/probes.h"

typedef struct {
    int position, count;
    Action moves[MAX_LEGAL_ACTIONS];
    Grade *grades; /* one for each move, once it is done */
} Task;

typedef struct {
    Store *store;
    const Experiment *experiment;
    ReviewOptions options;
    GPtrArray *tasks;
    GPtrArray *finished; /* tasks that have yet to be stored */
    int cancelled;       /* read by the workers */
    guint returned;
} Grading;

typedef struct {
    Grading *grading;
    Task *task; /* NULL if it was cancelled */
} Return;

static const Position *position_at(const Grading *grading, int index)
{
    return grading->experiment->probe.positions->pdata[index];
}

static void task_free(void *data)
{
    Task *task = data;

    for (int i = 0; task->grades != NULL && i < task->count; i++) {
        grade_clear(&task->grades[i]);
    }
    g_free(task->grades);
    g_free(task);
}

static void grade_position(const Grading *grading, Task *task)
{
    const Position *position = position_at(grading, task->position);
    const ReviewSettings settings = {.rollouts = grading->options.rollouts,
                                     .exact_from = grading->options.exact_from,
                                     .alone = true,
                                     .typed = position_is_typed(position)};

    task->grades = g_new(Grade, task->count);
    judge_moves(position_record(position), &settings, task->moves, task->count, task->grades);
}

static gboolean take_back(void *data)
{
    g_autofree Return *back = data;

    back->grading->returned++;
    if (back->task != NULL) {
        g_ptr_array_add(back->grading->finished, back->task);
    }
    return G_SOURCE_REMOVE;
}

static void work(void *task, void *context)
{
    Grading *grading = context;
    Return back = {grading, g_atomic_int_get(&grading->cancelled) ? NULL : task};

    if (back.task != NULL) {
        grade_position(grading, task);
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, take_back, g_memdup2(&back, sizeof back), NULL);
}

static bool is_legal(const Position *position, Action action)
{
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);

    return choice_allows(&choice, action);
}

static bool add_move(const Grading *grading, const MoveGrade *move, GError **error)
{
    GPtrArray *tasks = grading->tasks;
    int position = move->position;

    if (!is_legal(position_at(grading, position), move->action)) {
        return store_fail_damaged(grading->store, "an answer is not a legal move", error);
    }
    if (tasks->len == 0 || ((Task *)tasks->pdata[tasks->len - 1])->position != position) {
        g_ptr_array_add(tasks, g_memdup2(&(Task){.position = position}, sizeof(Task)));
    }

    Task *task = tasks->pdata[tasks->len - 1];
    task->moves[task->count++] = move->action;
    return true;
}

static bool find_tasks(Grading *grading, GError **error)
{
    ReviewOptions *options = &grading->options;

    if (!store_settle_move_grades(grading->store, &options->rollouts, &options->exact_from,
                                  error)) {
        return false;
    }

    g_autoptr(GArray) moves = store_read_ungraded_moves(grading->store, error);
    bool found = moves != NULL;
    for (guint i = 0; found && i < moves->len; i++) {
        found = add_move(grading, &g_array_index(moves, MoveGrade, i), error);
    }
    return found;
}

static bool store_finished(Grading *grading, GError **error)
{
    bool stored = store_begin(grading->store, error);

    for (guint i = 0; stored && i < grading->finished->len; i++) {
        const Task *task = grading->finished->pdata[i];

        for (int move = 0; stored && move < task->count; move++) {
            const MoveGrade graded = {task->position, task->moves[move], task->grades[move],
                                      grading->options.rollouts, grading->options.exact_from};

            stored = store_add_move_grade(grading->store, &graded, error);
        }
    }
    g_ptr_array_set_size(grading->finished, 0);
    return stored && store_commit(grading->store, error);
}

static bool run_tasks(Grading *grading, ReviewWatcher watch, void *context, GError **error)
{
    GThreadPool *workers = g_thread_pool_new(work, grading, grading->options.threads, FALSE, NULL);
    guint total = grading->tasks->len;
    gint64 stored_at = g_get_monotonic_time();
    bool stored = true;

    for (guint i = 0; i < total; i++) {
        g_thread_pool_push(workers, grading->tasks->pdata[i], NULL);
    }
    while (grading->returned < total) {
        g_main_context_iteration(NULL, TRUE);
        if (stored &&
            (grading->returned == total || g_get_monotonic_time() > stored_at + G_USEC_PER_SEC)) {
            stored = store_finished(grading, error);
            stored_at = g_get_monotonic_time();
        }
        if (!stored || !watch(grading->returned, total, context)) {
            g_atomic_int_set(&grading->cancelled, true);
        }
    }
    g_thread_pool_free(workers, FALSE, TRUE);
    return stored &&
           (!grading->cancelled || fail_with(error, MAGURE_ERROR_INTERRUPTED,
                                             "interrupted; the same command grades the rest"));
}

bool grading_run(const char *path, const ReviewOptions *options, ReviewWatcher watch, void *context,
                 GError **error)
{
    g_autoptr(Store) store = store_open_to_write(path, error);
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(task_free);
    g_autoptr(GPtrArray) finished = g_ptr_array_new();

    if (store == NULL) {
        return false;
    }
    if (!store_is_probe(store)) {
        return fail_input(error, "%s holds no probe", path);
    }
    Grading grading = {store, store_experiment(store), *options, tasks, finished, false, 0};

    return store_begin(store, error) && find_tasks(&grading, error) && store_commit(store, error) &&
           run_tasks(&grading, watch, context, error);
}

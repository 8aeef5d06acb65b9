#include "probe/grading.h"

#include "base/error.h"
#include "store/probes.h"

/* Shared among a position's worlds, if it has several and no number is asked for. */
enum { ROLLOUTS_OVER_RECORDS = 1024 };

typedef struct {
    int position, count;
    Action moves[MAX_LEGAL_ACTIONS];
    MoveGrade grades[MAX_LEGAL_ACTIONS];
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

/* Tells the judge of the seats' bots, which `bots` then owns. */
static void brief_seats(const Game *game, const Position *position, ReviewSettings *review_settings,
                        GPtrArray *bots)
{
    for (int seat = 0; seat < game->simulator->seats; seat++) {
        const json_t *spec = json_array_get(position->bots, seat);
        Player *player = spec != NULL && !json_is_null(spec)
                             ? player_new(game, "bot", spec, NULL, NULL, NULL, NULL)
                             : NULL;

        if (player != NULL) {
            player_brief(player, &review_settings->seats[seat]);
            g_ptr_array_add(bots, player);
        }
    }
}

static void grade_position(const Grading *grading, Task *task)
{
    const Game *game = grading->experiment->game;
    const Position *position = position_at(grading, task->position);
    const ReviewOptions *options = &grading->options;
    int records = (int)position->records->len;
    int rollouts =
        options->rollouts == 0 && records > 1 ? ROLLOUTS_OVER_RECORDS : options->rollouts;
    ReviewSettings review_settings = {.rollouts = (rollouts + records - 1) / records,
                                      .exact_from = options->exact_from};
    g_autoptr(GPtrArray) bots = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);

    brief_seats(game, position, &review_settings, bots);
    for (int record = 0; record < records; record++) {
        Grade grades[MAX_LEGAL_ACTIONS];

        review_settings.seed =
            seed_mix(seed_mix(grading->experiment->seed, task->position), record);
        game->judge->grade_moves(&g_array_index(position->records, Record, record),
                                 &review_settings, task->moves, task->count, grades);
        for (int i = 0; i < task->count; i++) {
            task->grades[i] = (MoveGrade){
                task->position,      task->moves[i],
                grades[i].best,      task->grades[i].loss + grades[i].loss / records,
                grades[i].exact,     options->rollouts,
                options->exact_from,
            };
        }
    }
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
            stored = store_add_move_grade(grading->store, &task->grades[move], error);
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
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(g_free);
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

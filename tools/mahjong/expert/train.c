/* One stage of the expert's training; train-weights runs the stages. */
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/error.h"
#include "base/threads.h"
#include "lessons.h"
#include "optimiser.h"

enum { MAX_THREADS = 256, REPORTS = 10 };

typedef struct {
    char *from, *to, *weights;
    int threads, batch, seed, seconds;
    gint64 hands;
    double first_rate, last_rate;
    Method method;
} Stage;

/* macOS has no pthread_barrier_t. */
typedef struct {
    GMutex mutex;
    GCond opened;
    gint64 arrivals;
} Barrier;

static void barrier_wait(Barrier *barrier, int threads)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&barrier->mutex);
    gint64 opens_at = (barrier->arrivals++ / threads + 1) * threads;

    if (barrier->arrivals == opens_at) {
        g_cond_broadcast(&barrier->opened);
    }
    while (barrier->arrivals < opens_at) {
        g_cond_wait(&barrier->opened, &barrier->mutex);
    }
}

typedef struct {
    Stage stage;
    Model *model;
    Learner *learners[MAX_THREADS];
    float *gradients[MAX_THREADS];
    Barrier barrier;
    atomic_int threads_started, axes_started, hands_started, parts_started;

    /* Written by thread 0 while the others wait. */
    gint64 start_time, hands;
    double done; /* from 0 to 1 */
    int reports;
    double rate;
} Training;

static void report(Training *training)
{
    Progress sum = {};

    for (int i = 0; i < training->stage.threads; i++) {
        Progress *part = &training->learners[i]->progress;

        sum.hands += part->hands;
        sum.decisions += part->decisions;
        sum.entropy += part->entropy;
        sum.advantages += part->advantages;
        sum.quick_agreements += part->quick_agreements;
        sum.quick_lessons += part->quick_lessons;
        sum.wins += part->wins;
        sum.deal_ins += part->deal_ins;
        sum.riichi += part->riichi;
        sum.calls += part->calls;
        *part = (Progress){};
    }

    double seats = MAHJONG_SEATS * sum.hands;
    printf("%9" G_GINT64_FORMAT " hands %5.0f s: entropy %.3f, noise %.4f, quick agrees %.3f, "
           "wins %.3f, deal-ins %.3f, riichi %.3f, calls %.3f\n",
           training->hands, (double)(g_get_monotonic_time() - training->start_time) / 1e6,
           sum.entropy / sum.decisions, sqrt(sum.advantages / sum.decisions),
           sum.quick_agreements / sum.quick_lessons, sum.wins / seats, sum.deal_ins / seats,
           sum.riichi / seats, sum.calls / seats);
    fflush(stdout);
}

static void prepare_step(Training *training)
{
    const Stage *stage = &training->stage;
    double seconds = (double)(g_get_monotonic_time() - training->start_time) / 1e6;

    training->hands += stage->batch;
    training->axes_started = training->hands_started = training->parts_started = 0;
    training->model->steps++;
    training->done = MAX((double)training->hands / (double)stage->hands, seconds / stage->seconds);
    training->rate =
        stage->first_rate + MIN(training->done, 1) * (stage->last_rate - stage->first_rate);
    if (training->done * REPORTS >= training->reports + 1) {
        training->reports++;
        report(training);
        /* Only in case the run is cut short: the last save reports any error. */
        model_save(training->model, stage->to, NULL);
    }
}

static void *work(void *context)
{
    Training *training = context;
    int index = training->threads_started++;
    Learner *learner = training->learners[index];
    int parts = optimiser_step_parts(training->model);

    while (training->done < 1) {
        for (int part; (part = training->axes_started++) < OPTIMISER_AXES_PARTS;) {
            optimiser_turn_axes(training->model, part);
        }
        while (training->hands_started++ < training->stage.batch) {
            self_play_hand(learner);
            teach_from_hand(learner);
        }
        barrier_wait(&training->barrier, training->stage.threads);
        if (index == 0) {
            prepare_step(training);
        }
        barrier_wait(&training->barrier, training->stage.threads);
        for (int part; (part = training->parts_started++) < parts;) {
            optimiser_step(training->model, part, training->gradients, training->stage.threads,
                           (float)training->rate);
        }
        barrier_wait(&training->barrier, training->stage.threads);
    }
    return NULL;
}

static bool train(const Stage *stage, GError **error)
{
    g_autoptr(Model) model = model_new(stage->seed);
    Training training = {.stage = *stage, .model = model, .start_time = g_get_monotonic_time()};

    if (stage->from != NULL && !model_load(model, stage->from, error)) {
        return false;
    }
    for (int i = 0; i < stage->threads; i++) {
        Learner *learner = training.learners[i] = g_new0(Learner, 1);

        learner->model = model;
        learner->method = stage->method;
        learner->rng = rng_new(seed_mix(seed_mix(stage->seed, model->steps), i));
        learner->gradient = training.gradients[i] = model_new_floats(model);
    }
    g_mutex_init(&training.barrier.mutex);
    g_cond_init(&training.barrier.opened);
    threads_run("train", stage->threads, work, &training);
    g_cond_clear(&training.barrier.opened);
    g_mutex_clear(&training.barrier.mutex);
    for (int i = 0; i < stage->threads; i++) {
        g_aligned_free(training.gradients[i]);
        g_free(training.learners[i]);
    }
    return model_save(model, stage->to, error) &&
           (stage->weights == NULL || model_export(model, stage->weights, error));
}

static bool read_stage(Stage *stage, int argc, char **argv, GError **error)
{
    gboolean copying = false;
    const GOptionEntry entries[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &stage->from, "Checkpoint to go on from", "FILE"},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &stage->to, "Checkpoint to write", "FILE"},
        {"weights", 0, 0, G_OPTION_ARG_FILENAME, &stage->weights, "Weights file to write", "FILE"},
        {"copy", 0, 0, G_OPTION_ARG_NONE, &copying, "Copy cautious and the calculator"},
        {"hands", 0, 0, G_OPTION_ARG_INT64, &stage->hands, "Length of the stage", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &stage->seconds, "Shorten it to this time", "N"},
        {"batch", 0, 0, G_OPTION_ARG_INT, &stage->batch, "Hands for each step", "N"},
        {"first-rate", 0, 0, G_OPTION_ARG_DOUBLE, &stage->first_rate, "Learning rate", "X"},
        {"last-rate", 0, 0, G_OPTION_ARG_DOUBLE, &stage->last_rate, "The same at the end", "X"},
        {"entropy", 0, 0, G_OPTION_ARG_DOUBLE, &stage->method.entropy, "Entropy bonus", "X"},
        {"full-depth", 0, 0, G_OPTION_ARG_DOUBLE, &stage->method.full_depth,
         "Share of hands with the whole calculator", "X"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &stage->threads, "Default: one for each core", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &stage->seed, "Of the first weights and the deals", "N"},
        {},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- train the expert mahjong bot");

    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error)) {
        return false;
    }
    stage->method.copying = copying;
    if (argc > 1 || stage->to == NULL || stage->hands < 1 || stage->seconds < 1 ||
        stage->batch < 1 || stage->threads < 1 || stage->threads > MAX_THREADS) {
        return fail_input(error, "give --to and --hands, and counts above zero; see --help");
    }
    return true;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    Stage stage = {
        .threads = MIN((int)g_get_num_processors(), MAX_THREADS),
        .batch = 128,
        .seed = 1,
        .seconds = G_MAXINT,
        .first_rate = 5e-4,
        .last_rate = 5e-4,
    };

    if (!read_stage(&stage, argc, argv, &error) || !train(&stage, &error)) {
        fprintf(stderr, "expert_train: %s\n", error->message);
        return 1;
    }
    return 0;
}

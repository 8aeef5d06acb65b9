/* The allowance of calls in flight, against simulated servers and a simulated clock. */
#include "calls/throttle.h"
#include "providers/model.h"
#include "support/files.h"

enum { CALLS = 5000, MANY = 100000 };

typedef struct {
    const char *name;
    double seconds; /* for one reply, once the server takes the call up */
    int slots;      /* it queues the rest */
    int least_peak;
} Server;

static const Server servers[] = {
    {"quick", 5, MANY, 1000},    {"80-seconds", 80, MANY, 1000}, {"400-seconds", 400, MANY, 1000},
    {"queues-for-one", 5, 1, 8}, {"queues-for-four", 20, 4, 8},  {"slow-and-queues", 80, 8, 8},
};

static gint64 microseconds(double seconds)
{
    return (gint64)(seconds * G_USEC_PER_SEC);
}

static void test_the_allowance_grows_short_of_a_timeout(gconstpointer data)
{
    const Server *server = data;
    g_autoptr(Model) model = model_new("openai/mock", NULL);
    Request request = {.model = model};
    Throttle throttle = throttle_new();
    g_autofree Sending *sendings = g_new0(Sending, CALLS);
    g_autofree double *ends = g_new0(double, CALLS);
    double now = 1;
    int peak = 0;

    for (int sent = 0, answered = 0; answered < CALLS; answered++) {
        for (; sent < CALLS && throttle_has_room(&throttle); sent++) {
            double slot_free = sent >= server->slots ? ends[sent - server->slots] : 0;

            sendings[sent] = throttle_take(&throttle, &request, microseconds(now));
            ends[sent] = MAX(now, slot_free) + server->seconds;
        }
        peak = MAX(peak, throttle.in_flight);
        now = ends[answered];

        Attempt reply = {.seconds = now - (double)sendings[answered].at / G_USEC_PER_SEC};
        g_assert_cmpfloat(reply.seconds, <, model_timeout(model));
        throttle_release(&throttle, &request, &reply, sendings[answered], microseconds(now));
    }
    g_assert_cmpint(peak, >=, server->least_peak);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/throttle/grows", servers, test_the_allowance_grows_short_of_a_timeout);
    return g_test_run();
}

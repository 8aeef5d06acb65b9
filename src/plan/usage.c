#include "plan/usage.h"

#include <math.h>

#include "providers/model.h"
#include "stats/distributions.h"
#include "stats/interval.h"
#include "store/totals.h"

/* How far a request's own likely figures may be off. Tokenizers differ and caches help; how long a
 * model thinks is the least certain of all. */
static const Range INPUT_SPREAD = {0.6, 1, 1.4};
static const Range OUTPUT_SPREAD = {0.25, 1, 3};
static const Range SLOWNESS = {0.5, 1, 2};

/* These give the Othello study's 0.24 s for a decision model and 6.85 s for Haiku. */
static const double SECONDS_PER_CALL = 0.25;
static const double TOKENS_PER_SECOND = 75;

Range range_rounded(Range range)
{
    return (Range){fprec(range.low, 2), fprec(range.likely, 2), fprec(range.high, 2)};
}

void usage_add(Usage *sum, const Usage *part, Range times)
{
    for (int kind = 0; kind < USAGE_KINDS; kind++) {
        Range added = range_times(part->of[kind], times);

        sum->of[kind].low += added.low;
        sum->of[kind].likely += added.likely;
        sum->of[kind].high += added.high;
    }
}

static double request_dollars(const Request *request, double input, double output)
{
    double dollars = model_cost(request->model, input, output);

    return dollars > request->worst_cost ? request->worst_cost : dollars;
}

static double request_seconds(const Request *request, double output)
{
    /* A decision model writes no text, token by token. */
    return SECONDS_PER_CALL +
           (model_is_decision_model(request->model) ? 0 : output / TOKENS_PER_SECOND);
}

Usage usage_of_request(const Request *request)
{
    Range input = range_times(range_exactly(request->input_tokens), INPUT_SPREAD);
    Range output = range_times(range_exactly(request->output_tokens), OUTPUT_SPREAD);
    Range seconds = {request_seconds(request, output.low), request_seconds(request, output.likely),
                     request_seconds(request, output.high)};

    return (Usage){{
        [USAGE_CALLS] = range_exactly(1),
        [USAGE_INPUT_TOKENS] = input,
        [USAGE_OUTPUT_TOKENS] = output,
        [USAGE_DOLLARS] = {request_dollars(request, input.low, output.low),
                           request_dollars(request, input.likely, output.likely),
                           request_dollars(request, input.high, output.high)},
        [USAGE_SECONDS] = range_times(seconds, SLOWNESS),
    }};
}

typedef struct {
    Sample of[EXPERIMENT_MOST_PLAYERS][USAGE_KINDS];
} Samples;

static void add_seat(Samples *samples, const SeatCalls *seat)
{
    const double figures[USAGE_KINDS] = {
        [USAGE_CALLS] = seat->calls,
        [USAGE_INPUT_TOKENS] = seat->input_tokens,
        [USAGE_OUTPUT_TOKENS] = seat->output_tokens,
        [USAGE_DOLLARS] = seat->dollars,
        [USAGE_SECONDS] = seat->seconds,
        [USAGE_DECISIONS] = seat->decisions,
    };

    for (int kind = 0; seat->player < EXPERIMENT_MOST_PLAYERS && kind < USAGE_KINDS; kind++) {
        sample_add(&samples->of[seat->player][kind], figures[kind]);
    }
}

bool usage_measure(const Store *store, SeatUsage measured[EXPERIMENT_MOST_PLAYERS], GError **error)
{
    g_autoptr(GArray) seats = store_read_seat_calls(store, error);
    g_autofree Samples *samples = g_new0(Samples, 1);

    if (seats == NULL) {
        return false;
    }
    for (guint i = 0; i < seats->len; i++) {
        add_seat(samples, &g_array_index(seats, SeatCalls, i));
    }
    for (int player = 0; player < EXPERIMENT_MOST_PLAYERS; player++) {
        measured[player] = (SeatUsage){0};
        for (int kind = 0; kind < USAGE_KINDS && samples->of[player][kind].count >= 2; kind++) {
            const Sample *sample = &samples->of[player][kind];
            Interval interval = sample_t_interval(sample, 0.05);

            measured[player].seats = sample->count;
            measured[player].usage.of[kind] =
                (Range){fmax(interval.low, 0), sample->mean, interval.high};
        }
    }
    return true;
}

int usage_find_same_player(const Experiment *pilot, const Experiment *experiment, int player)
{
    g_autoptr(GString) differences = g_string_new(NULL);
    int same = experiment_find_player(pilot, experiment_player_name(experiment, player), NULL);

    if (same < 0 || pilot->game != experiment->game) {
        return -1;
    }
    options_list_conflicts(pilot->game->rule_options, pilot->rules, experiment->rules, "",
                           differences);
    player_list_conflicts(pilot->players->pdata[same], experiment->players->pdata[player],
                          differences);
    return differences->len == 0 ? same : -1;
}

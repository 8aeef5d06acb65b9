#include "games/scoreboard.h"

#include "base/error.h"
#include "base/names.h"

static double share_outplaced(const Tallies *tallies, int seats, int seat)
{
    int placement = tallies->counts[seat][TALLY_PLACEMENT];
    int halves = -1;

    for (int other = 0; other < seats; other++) {
        int theirs = tallies->counts[other][TALLY_PLACEMENT];

        halves += (placement <= theirs) + (placement < theirs);
    }
    return halves / (2.0 * (seats - 1));
}

double term_value(Term term, const Tallies *tallies, int seats, int seat)
{
    switch (term.kind) {
    case TERM_TALLY:
        return tallies->counts[seat][term.tally];
    case TERM_TALLY_IS:
        return tallies->counts[seat][term.tally] == term.value;
    case TERM_OUTPLACED:
        return share_outplaced(tallies, seats, seat);
    case TERM_TALLY_SUM:
        return (double)tallies->counts[seat][term.tally] + tallies->counts[seat][term.value];
    default:
        return 1;
    }
}

Fraction metric_measure(const Metric *metric, const Tallies *tallies, int seats, int seat,
                        bool finished)
{
    if (!finished && metric->per.kind == TERM_GAME) {
        return (Fraction){0, 0};
    }
    return (Fraction){term_value(metric->count, tallies, seats, seat),
                      term_value(metric->per, tallies, seats, seat)};
}

Bounds metric_difference_bounds(const Metric *metric, int seats_of_a, int seats_of_b)
{
    double most = metric->bounds.high - metric->bounds.low;

    if (metric->ranks && seats_of_a > 0) {
        most -= (seats_of_a - 1 + seats_of_b - 1) / 2.0;
    }
    return (Bounds){-most, most, metric->bounds.soft, metric->bounds.hold_truth};
}

const char *metric_key(const Metric *metric)
{
    return metric->key != NULL ? metric->key : metric->name;
}

static int raw_compared_count(const Scoreboard *scoreboard)
{
    int count = 0;

    while (scoreboard->metrics[count].direction != METRIC_DESCRIBES) {
        count++;
    }
    return count;
}

int scoreboard_adjusted_count(const Scoreboard *scoreboard)
{
    int count = 0;

    while (scoreboard->adjusted != NULL && scoreboard->adjusted[count].name != NULL) {
        count++;
    }
    return count;
}

int scoreboard_compared_count(const Scoreboard *scoreboard)
{
    return raw_compared_count(scoreboard) + scoreboard_adjusted_count(scoreboard);
}

const Metric *scoreboard_compared(const Scoreboard *scoreboard, int index)
{
    int raw = raw_compared_count(scoreboard);

    return index < raw ? &scoreboard->metrics[index] : &scoreboard->adjusted[index - raw];
}

int scoreboard_index(const Scoreboard *scoreboard, const Metric *compared)
{
    return compared->raw == NULL
               ? (int)(compared - scoreboard->metrics)
               : raw_compared_count(scoreboard) + (int)(compared - scoreboard->adjusted);
}

const Metric *metric_raw(const Metric *metric)
{
    return metric->raw != NULL ? metric->raw : metric;
}

const Metric *scoreboard_adjusted(const Scoreboard *scoreboard, const Metric *metric)
{
    for (int i = 0; i < scoreboard_adjusted_count(scoreboard); i++) {
        if (scoreboard->adjusted[i].raw == metric_raw(metric)) {
            return &scoreboard->adjusted[i];
        }
    }
    return NULL;
}

MetricNames scoreboard_names(const Scoreboard *scoreboard, bool with_keys)
{
    MetricNames list = {};

    for (int i = 0, count = 0; i < scoreboard_compared_count(scoreboard); i++) {
        const Metric *metric = scoreboard_compared(scoreboard, i);

        list.names[count++] = metric->name;
        if (with_keys && metric->key != NULL) {
            list.names[count++] = metric->key;
        }
    }
    return list;
}

const Metric *scoreboard_find(const Scoreboard *scoreboard, const char *name, GError **error)
{
    for (int i = 0; i < scoreboard_compared_count(scoreboard); i++) {
        const Metric *metric = scoreboard_compared(scoreboard, i);

        if (name == NULL || name_equal(name, metric_key(metric))) {
            return metric;
        }
    }

    int index = name_find("metric", name, scoreboard_names(scoreboard, false).names, error);
    return index >= 0 ? scoreboard_compared(scoreboard, index) : NULL;
}

bool metric_check_margin(const Metric *metric, double margin, GError **error)
{
    double range = metric->bounds.high - metric->bounds.low;

    return margin < range ||
           fail_input(error,
                      "a margin of %g would make any two players equivalent: %s runs from %g to "
                      "%g, and its usual margin is %g",
                      margin, metric->name, metric->bounds.low, metric->bounds.high,
                      metric->margin);
}

const char *scoreboard_label(const Scoreboard *scoreboard, Language language, const char *group,
                             const char *key)
{
    const char *label = messages_find(messages_get(scoreboard->labels), language, group, key);

    if (label == NULL) {
        label = messages_find(messages_get("games/defaults.ini"), language, group, key);
    }
    return label != NULL ? label : key;
}

/* What reports measure in a game, as data over its tallies. Everything here is static. */
#pragma once

#include "base/messages.h"
#include "draw/number.h"
#include "games/game.h"
#include "stats/interval.h"

typedef enum {
    TERM_GAME,      /* 1 */
    TERM_TALLY,     /* the tally */
    TERM_TALLY_IS,  /* 1 if the tally equals `value` */
    TERM_TALLY_SUM, /* the tally plus the one that `value` names */
    TERM_OUTPLACED, /* the share of other seats that finished below, a draw counting half */
} TermKind;

/* A number for one seat in one game. */
typedef struct {
    TermKind kind;
    int tally;
    int value;
} Term;

typedef enum { METRIC_DESCRIBES, METRIC_HIGHER_IS_BETTER, METRIC_LOWER_IS_BETTER } Direction;

/* The sum of `count` over the sum of `per`, over a player's seats. Lists end with a NULL name. */
typedef struct Metric {
    const char *name;
    const char *key;   /* in JSON, if not the name */
    const char *table; /* the report's table that shows it, if one does */
    Term count, per;
    bool total; /* reported as the sum of `count` alone */
    NumberStyle style;
    bool outcome; /* one of the ways that a game or hand can end; listed from best to worst */
    bool rare;    /* its interval would dwarf it, and is given in JSON only */
    const struct Metric *raw; /* if this is that metric with luck taken out */

    /* Players are compared on the metrics that have a direction. Only those have the rest. */
    Direction direction;
    Bounds bounds;
    bool ranks; /* the seats of one game take each whole number within the bounds once */
    double margin;
    double deviation; /* typical of one seat in one game between equal players; for plans */
} Metric;

typedef enum {
    GRADED_LOSS,          /* the mean of Grade.loss */
    GRADED_EXACT_LOSS,    /* the same over the decisions that were solved */
    GRADED_SEARCHED_LOSS, /* and over the rest */
    GRADED_MARK,          /* the share of a mark's occasions that earned it */
    GRADED_MARKED_GAME,   /* the share of games with an occasion that earned it and were not won */
} GradedKind;

/* A figure from a judge's grades. Lists end with a NULL name. */
typedef struct {
    Metric metric; /* a loss is per decision, unless `per` names a tally */
    GradedKind kind;
    const char *mark; /* one of Judge.marks */
} GradedMetric;

enum { MAX_METRICS = 20, MAX_COMPARED_METRICS = 7, MAX_GRADED_METRICS = 4 };

/* How many times less variance is left once luck is taken out. */
typedef struct {
    double low, likely, high;
} Gain;

struct Scoreboard {
    /* Those with a direction come first, and the very first is the default primary one. */
    const Metric *metrics;

    /* One for each figure of a Worth (games/luck.h), in that order; NULL without a LuckModel. */
    const Metric *adjusted;

    /* One of those, or NULL: the default for models that are compared through their opponents. Both
     * may nearly always come last, and this metric still tells them apart. */
    const Metric *primary_in_field;

    /* What plans assume for a player among bots, and for a table of several that are not bots. */
    Gain gain_among_bots, gain_among_others;

    const GradedMetric *graded; /* NULL without a Judge */

    /* Of the games as a whole, read from the first seat, and the JSON key that holds them. These
     * and the patterns may be absent. */
    const Metric *overall;
    const char *overall_key;

    /* The JSON key for patterns, and what a pattern's frequency is a share of. */
    const char *patterns_key;
    Term patterns_per;

    /* An asset with the groups [game], [metrics], [tables], [notes], [seats] and [patterns]. */
    const char *labels;
};

typedef struct {
    double count, per;
} Fraction;

static inline void fraction_add(Fraction *sum, Fraction part)
{
    sum->count += part.count;
    sum->per += part.per;
}

double term_value(Term term, const Tallies *tallies, int seats, int seat);

/* `finished` is false for a game cut short, which counts in nothing that is taken per game. */
Fraction metric_measure(const Metric *metric, const Tallies *tallies, int seats, int seat,
                        bool finished);

/* Where one block's difference lies, between players that hold so many seats of one table. Players
 * that do not meet pass 0 for both. */
Bounds metric_difference_bounds(const Metric *metric, int seats_of_a, int seats_of_b);

const char *metric_key(const Metric *metric);

/* The metrics that have a direction are numbered from 0, the adjusted ones last. */
int scoreboard_compared_count(const Scoreboard *scoreboard);
const Metric *scoreboard_compared(const Scoreboard *scoreboard, int index);
int scoreboard_index(const Scoreboard *scoreboard, const Metric *compared);

int scoreboard_adjusted_count(const Scoreboard *scoreboard);

/* The metric with luck taken out, or NULL if the game has no such version of it. */
const Metric *scoreboard_adjusted(const Scoreboard *scoreboard, const Metric *metric);

/* The metric with luck left in. */
const Metric *metric_raw(const Metric *metric);

typedef struct {
    const char *names[2 * MAX_COMPARED_METRICS + 1]; /* NULL-terminated */
} MetricNames;

/* Of the metrics that have a direction, in order; if asked, each followed by its JSON key. */
MetricNames scoreboard_names(const Scoreboard *scoreboard, bool with_keys);

/* A metric with a direction, by a name as users type it; the default one for NULL. Fails with
 * MAGURE_ERROR_INPUT and a suggestion. */
const Metric *scoreboard_find(const Scoreboard *scoreboard, const char *name, GError **error);

/* Refuses a margin so wide that it would call any two players equivalent, as when 5 points of
 * a rate are written as 5. */
bool metric_check_margin(const Metric *metric, double margin, GError **error);

/* Static text; from games/defaults.ini if the game has no such label, and else the key itself. */
const char *scoreboard_label(const Scoreboard *scoreboard, Language language, const char *group,
                             const char *key);

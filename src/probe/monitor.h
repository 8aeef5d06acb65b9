/* A probe's comparisons as its answers come in, and how many positions each player has to answer
 * under `stop` and `retired`. That depends on the answers alone, so a probe and its report agree.
 *
 * The players of each revision form their new pairs into a set with its own 5% of risk. Routers are
 * compared too, but they ask nothing and so have no say in the stopping. */
#pragma once

#include "probe/loss_pair.h"

typedef struct ProbeMonitor ProbeMonitor;

/* Whether the probe's comparisons follow the stopping rule, and not a count fixed beforehand. */
bool probe_is_monitored(const Experiment *experiment);

/* Borrows the answers. */
ProbeMonitor *probe_monitor_new(const Answers *answers);
void probe_monitor_free(ProbeMonitor *monitor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProbeMonitor, probe_monitor_free)

/* Takes what the answers have gained. */
void probe_monitor_update(ProbeMonitor *monitor);

/* The positions, from the first on, that the player at this table is known to need. */
int probe_monitor_table_needs(const ProbeMonitor *monitor, int table);

/* A player that needs this position, counted from 0, is asked so many. */
int probe_wave_end(int position);

/* Whether every answer that is needed has been given and graded. */
bool probe_monitor_is_complete(const ProbeMonitor *monitor);

/* For a < b. Borrowed; NULL unless the probe is monitored. */
const LossPair *probe_monitor_pair(const ProbeMonitor *monitor, int a, int b);

/* A few words in English for the progress line. The caller owns the result. */
char *probe_monitor_standing(const ProbeMonitor *monitor);

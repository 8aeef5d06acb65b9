/* Values that come in correlated groups, such as the decisions of one deal. The groups, not the
 * values, are the units of evidence. */
#pragma once

#include <glib.h>

#include "stats/interval.h"

typedef struct Clusters Clusters;

Clusters *clusters_new(void);
void clusters_free(Clusters *clusters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clusters, clusters_free)

/* A NAN is left out. */
void clusters_add(Clusters *clusters, int64_t group, double value);

/* The same for a value that counts `weight` times in the mean, which is above zero. */
void clusters_add_weighted(Clusters *clusters, int64_t group, double value, double weight);

typedef struct {
    int64_t count;     /* of values */
    double value;      /* NAN without any */
    Interval interval; /* NANs with too few groups, or if soft bounds are all there is to go by */
} ClusterMean;

ClusterMean clusters_mean(const Clusters *clusters, Bounds bounds, double alpha);

#include "stats/clusters.h"

#include <math.h>

typedef struct {
    int64_t group, count;
    double weight, sum;
} Cluster;

struct Clusters {
    GHashTable *by_group;
    GPtrArray *in_order;
};

Clusters *clusters_new(void)
{
    Clusters *clusters = g_new(Clusters, 1);

    *clusters = (Clusters){g_hash_table_new(g_int64_hash, g_int64_equal),
                           g_ptr_array_new_with_free_func(g_free)};
    return clusters;
}

void clusters_free(Clusters *clusters)
{
    g_hash_table_unref(clusters->by_group);
    g_ptr_array_unref(clusters->in_order);
    g_free(clusters);
}

void clusters_add(Clusters *clusters, int64_t group, double value)
{
    clusters_add_weighted(clusters, group, value, 1);
}

void clusters_add_weighted(Clusters *clusters, int64_t group, double value, double weight)
{
    if (isnan(value)) {
        return;
    }
    Cluster *cluster = g_hash_table_lookup(clusters->by_group, &group);

    if (cluster == NULL) {
        cluster = g_memdup2(&(Cluster){.group = group}, sizeof *cluster);
        g_hash_table_add(clusters->by_group, cluster);
        g_ptr_array_add(clusters->in_order, cluster);
    }
    cluster->count++;
    cluster->weight += weight;
    cluster->sum += weight * value;
}

ClusterMean clusters_mean(const Clusters *clusters, Bounds bounds, double alpha)
{
    ClusterMean mean = {0, NAN, {NAN, NAN}};
    WeightedSample sample = {0};

    for (guint i = 0; i < clusters->in_order->len; i++) {
        const Cluster *cluster = clusters->in_order->pdata[i];

        weighted_add(&sample, cluster->sum / cluster->weight, cluster->weight);
        mean.count += cluster->count;
    }
    if (mean.count > 0) {
        mean.value = sample.total / sample.weight;
    }
    if (sample.values.count >= SAMPLE_FEWEST_FOR_T &&
        (!bounds.soft || sample.values.least < sample.values.most)) {
        Sample pooled = weighted_pool(&sample);

        mean.interval = sample_interval(&pooled, bounds, alpha);
    }
    return mean;
}

#include "stats/clusters.h"

#include <math.h>

typedef struct {
    int64_t group, count;
    double weight, sum;
} Cluster;

struct Clusters {
    GArray *in_order;   /* Cluster */
    GHashTable *places; /* from a group to its place there, from 1 */
    guint latest;       /* such a place, or 0; a group's values mostly come in a row */
};

Clusters *clusters_new(void)
{
    Clusters *clusters = g_new(Clusters, 1);

    *clusters =
        (Clusters){g_array_new(FALSE, FALSE, sizeof(Cluster)), g_hash_table_new(NULL, NULL)};
    return clusters;
}

void clusters_free(Clusters *clusters)
{
    g_array_unref(clusters->in_order);
    g_hash_table_unref(clusters->places);
    g_free(clusters);
}

static Cluster *find_cluster(Clusters *clusters, int64_t group)
{
    GArray *all = clusters->in_order;

    if (clusters->latest == 0 || g_array_index(all, Cluster, clusters->latest - 1).group != group) {
        clusters->latest =
            GPOINTER_TO_UINT(g_hash_table_lookup(clusters->places, GSIZE_TO_POINTER(group)));
    }
    if (clusters->latest == 0) {
        clusters->latest = g_array_append_vals(all, &(Cluster){.group = group}, 1)->len;
        g_hash_table_insert(clusters->places, GSIZE_TO_POINTER(group),
                            GUINT_TO_POINTER(clusters->latest));
    }
    return &g_array_index(all, Cluster, clusters->latest - 1);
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

    Cluster *cluster = find_cluster(clusters, group);
    cluster->count++;
    cluster->weight += weight;
    cluster->sum += weight * value;
}

ClusterMean clusters_mean(const Clusters *clusters, Bounds bounds, double alpha)
{
    ClusterMean mean = {0, NAN, {NAN, NAN}};
    WeightedSample sample = {0};

    for (guint i = 0; i < clusters->in_order->len; i++) {
        const Cluster *cluster = &g_array_index(clusters->in_order, Cluster, i);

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

#include "stats/clusters.h"

#include <math.h>

typedef struct {
    int64_t group, count;
    double weight, sum;
} Cluster;

struct Clusters {
    GArray *in_order; /* Cluster */

    /* From a group to its place there, from 1. Groups mostly come in rising order, and it is NULL
     * for as long as they do. */
    GHashTable *places;
};

Clusters *clusters_new(void)
{
    Clusters *clusters = g_new0(Clusters, 1);

    clusters->in_order = g_array_new(FALSE, FALSE, sizeof(Cluster));
    return clusters;
}

void clusters_free(Clusters *clusters)
{
    g_array_unref(clusters->in_order);
    g_clear_pointer(&clusters->places, g_hash_table_unref);
    g_free(clusters);
}

/* From 1; 0 for a group that is new. */
static guint find_place(Clusters *clusters, int64_t group)
{
    const GArray *all = clusters->in_order;

    if (all->len == 0 || g_array_index(all, Cluster, all->len - 1).group == group) {
        return all->len;
    }
    if (clusters->places == NULL) {
        if (g_array_index(all, Cluster, all->len - 1).group < group) {
            return 0;
        }
        clusters->places = g_hash_table_new(NULL, NULL);
    }
    for (guint known = g_hash_table_size(clusters->places); known < all->len; known++) {
        g_hash_table_insert(clusters->places,
                            GSIZE_TO_POINTER(g_array_index(all, Cluster, known).group),
                            GUINT_TO_POINTER(known + 1));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(clusters->places, GSIZE_TO_POINTER(group)));
}

static Cluster *find_cluster(Clusters *clusters, int64_t group)
{
    guint place = find_place(clusters, group);

    if (place == 0) {
        place = g_array_append_vals(clusters->in_order, &(Cluster){.group = group}, 1)->len;
    }
    return &g_array_index(clusters->in_order, Cluster, place - 1);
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
